"""`features`: what a transform sees in a document."""

from collections import Counter
from typing import Any

import numpy as np
from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for, settings_for
from docsim_xml.api.result import StudyResult
from docsim_xml.features.extract import extract
from docsim_xml.features.tokens import Tokens
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import shown_table
from docsim_xml.scoring.recipes import RecipeSource, choose_recipe
from docsim_xml.scoring.study import study

_MOST_SHOWN = 200


class FeatureCounts(StudyResult):
    """Features and how often they occur."""

    @property
    def counts(self) -> Counter[str]:
        """Over all the documents."""
        counts: Counter[str] = Counter()
        for feature, count in self.table().rows:
            counts[feature] += count
        return counts

    @property
    def matrix(self) -> Any:
        """A SciPy sparse array of documents by `vocabulary`, for the recipe's first family."""
        return self.study.tokens[0].counts

    @property
    def vocabulary(self) -> list[str]:
        return list(self.study.tokens[0].vocabulary)

    def table(self) -> Table:
        rows = []
        for family, tokens in zip(self.recipe.families, self.study.tokens, strict=True):
            counts, columns, _ = tokens.count_arrays
            totals = np.bincount(columns, counts).astype(int)
            prefix = f"{family.transform}: " if len(self.study.tokens) > 1 else ""
            found = [
                (prefix + tokens.vocabulary[f], int(totals[f]))
                for f in np.flatnonzero(totals).tolist()
            ]
            rows += sorted(found, key=lambda row: (-row[1], row[0]))
        return Table(("feature", "count"), rows)

    def __rich__(self) -> RenderableType:
        header, rows = self.table()
        rows = list(rows)
        transforms = self.recipe.name or self.recipe.families[0].transform
        total = sum(count for _, count in rows)
        title = f"{total:,} features under {transforms}, {len(rows):,} distinct"
        if len(rows) > _MOST_SHOWN:
            title += f" (the first {_MOST_SHOWN}; -o FILE.csv has all)"
        return shown_table(Table(header, rows), title, _MOST_SHOWN)


def count_features(sources: Sources, recipe: RecipeSource = None, **options: Any) -> FeatureCounts:
    """The features of one or more documents; under `e` unless told otherwise.

    >>> count_features("<lg><l>it</l><l>falls</l></lg>", transform="p").counts
    Counter({'lg/l': 2})
    """
    settings = settings_for(sources, options)
    chosen = choose_recipe(recipe, settings, "")
    tokens: list[Tokens] = []

    def count_while_reading(documents: Any) -> None:
        tokens.append(extract(documents, chosen.families[0]))

    # Words are found in one pass, so an archive need never be in memory whole.
    if [family.walk for family in chosen.families] == ["words"]:
        corpus = corpus_for(sources, chosen.reading, settings, count_while_reading)
        if tokens and len(tokens[0]) == len(
            corpus
        ):  # Unless one file proved to be part of another.
            return FeatureCounts(study(corpus, chosen, at_least=0, tokens=tokens))
        sources = corpus.sources if tokens else corpus
    return FeatureCounts(study(corpus_for(sources, chosen.reading, settings), chosen, at_least=0))
