"""`matrix`: every document against every other."""

from functools import cached_property
from typing import Any

import numpy as np
from rich.console import RenderableType

from docsim_xml.analysis.recipes import RecipeSource
from docsim_xml.api.corpus import Sources, study_of
from docsim_xml.api.result import StudyResult
from docsim_xml.arrays import Floats
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import shown_table


class Matrix(StudyResult):
    """`similarity[i, j]` is the score of `names[i]` and `names[j]`."""

    @property
    def names(self) -> list[str]:
        return self.study.names

    @cached_property
    def similarity(self) -> Floats:
        index = self.study.distinct.index
        return self.study.distinct_matrix[np.ix_(index, index)]

    def table(self) -> Table:
        rows = ([n, *row.tolist()] for n, row in zip(self.names, self.similarity, strict=True))
        return Table(["document", *self.names], rows)

    def __rich__(self) -> RenderableType:
        return shown_table(self.table(), f"Similarity under {self.recipe}")


def matrix(sources: Sources, recipe: RecipeSource = None, **options: Any) -> Matrix:
    """The similarity of every pair of documents; under `form` unless told otherwise."""
    return Matrix(study_of(sources, recipe, options, "form"))
