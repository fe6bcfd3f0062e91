"""`matrix`: every document against every other."""

from functools import cached_property, partial
from pathlib import Path
from typing import Any, BinaryIO, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray
from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, prepare_overview
from docsim_xml.api.keywords import Options
from docsim_xml.api.result import StudyResult
from docsim_xml.arrays import Floats
from docsim_xml.errors import DocsimError
from docsim_xml.measures.budget import refuse_if_too_big
from docsim_xml.output.exports import MATRIX_WRITERS
from docsim_xml.output.matrix import MatrixView
from docsim_xml.output.scores import refuse_if_no_room, write_matrix
from docsim_xml.output.tables import Table
from docsim_xml.scoring.matrix import corner, matrix_rows, whole_matrix
from docsim_xml.scoring.recipes import RecipeSource
from docsim_xml.scoring.study import study

MOST_DOCUMENTS = 20_000
"""Their CSV is 3.6 GB, and wider than any spreadsheet."""
_WRITERS = {".csv": write_matrix, **MATRIX_WRITERS}
_INSTEAD = "For the scores that matter, use: pairs --top 10"


class Matrix(StudyResult):
    """`similarity[i, j]` is the score of `names[i]` and `names[j]`."""

    SUFFIXES = tuple(_WRITERS)

    @property
    def names(self) -> list[str]:
        return self.study.names

    @cached_property
    def similarity(self) -> Floats:
        """A NumPy array in the order of `names`; `numpy.asarray` of the result gives it too."""
        size = len(self.names)
        refuse_if_too_big(f"A matrix of {size:,} documents", 10 * size**2, _INSTEAD)
        return whole_matrix(self.study)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.similarity, dtype, copy=copy)

    def table(self) -> Table:
        rows = zip(self.names, matrix_rows(self.study), strict=True)
        return Table(["document", *self.names], ([name, *row.tolist()] for name, row in rows))

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix in _WRITERS:
            _WRITERS[suffix](self.study, stream)
        else:
            super().write(suffix, stream)

    def check_room(self, path: Path) -> None:
        size = len(self.names)
        refuse_if_no_room(path, f"A matrix of {size:,} documents", 8 * size**2, _INSTEAD)

    def __rich__(self) -> RenderableType:
        return MatrixView(self.study, partial(corner, self.study))


def matrix(sources: Sources, recipe: RecipeSource = None, **options: Unpack[Options]) -> Matrix:
    """The similarity of every pair of documents.

    A transform turns each document into features, and a measure scores two sets or bags of those
    from 0 to 1. Jaccard's, for an intersection of size i and sides of sizes a and b, is

        i / (a + b - i)

    A recipe of several families of features takes the weighted mean of their scores.

    Parameters
    ----------
    sources, recipe, **options
        See `docsim_xml`. The default recipe is `form`, or `versions` for ``witness="all"``.

    Returns
    -------
    Matrix
        Without the documents that have no features, which its `notes` name.

    Raises
    ------
    DocsimError
        For fewer than two documents with features, or more than 20,000: use `pairs`.

    Examples
    --------
    >>> matrix("testbed:articles", "versions").similarity.shape
    (12, 12)

    References
    ----------
    The paper; see `docsim_xml`.
    """
    corpus, chosen = prepare_overview(sources, recipe, options)
    if (size := len(corpus)) > MOST_DOCUMENTS:
        raise DocsimError(
            f"A matrix of {size:,} documents would hold {size**2:,} scores "
            f"({9 * size**2 / 1e9:,.1f} GB); the limit is {MOST_DOCUMENTS:,} documents. {_INSTEAD}"
        )
    return Matrix(study(corpus, chosen))
