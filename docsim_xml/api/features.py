"""`features`: what a transform sees in a document."""

from collections import Counter
from functools import cached_property
from typing import Any, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for, settings_for
from docsim_xml.api.keywords import Options
from docsim_xml.api.result import StudyResult
from docsim_xml.features.extract import extract, walk_named
from docsim_xml.features.tokens import Tokens
from docsim_xml.output.features import HEADER, shown_features
from docsim_xml.output.tables import Table
from docsim_xml.scoring.counts import feature_names, feature_totals
from docsim_xml.scoring.recipes import RecipeSource, choose_recipe
from docsim_xml.scoring.study import study


class FeatureCounts(StudyResult):
    """Features and how often they occur."""

    @property
    def counts(self) -> Counter[str]:
        """Over all the documents."""
        counts: Counter[str] = Counter()
        for feature, count in feature_totals(self.study):
            counts[feature] += count
        return counts

    @cached_property
    def matrix(self) -> Any:
        """A SciPy sparse array, with a row for each of `names` and a column for each feature."""
        from scipy.sparse import hstack

        return hstack([tokens.counts for tokens in self.study.tokens], format="csr")

    @property
    def names(self) -> list[str]:
        """The documents that have features."""
        return self.study.names

    @cached_property
    def vocabulary(self) -> list[str]:
        """The columns of `matrix`."""
        return feature_names(self.study)

    def table(self) -> Table:
        return Table(HEADER, feature_totals(self.study))

    def __rich__(self) -> RenderableType:
        return shown_features(list(feature_totals(self.study)), self.recipe)


def count_features(
    sources: Sources, recipe: RecipeSource = None, **options: Unpack[Options]
) -> FeatureCounts:
    """What a transform sees in some documents, and how often.

    Parameters
    ----------
    sources, recipe, **options
        See `docsim_xml`. The default transform is `e`.

    Returns
    -------
    FeatureCounts
        Under a recipe of several families, each feature begins with its family's transform.

    Raises
    ------
    UsageError
        For an option that the transform does not heed, such as `stem` with `p`.

    Examples
    --------
    >>> count_features("<lg><l>it</l><l>falls</l></lg>", transform="p").counts
    Counter({'lg/l': 2})
    """
    settings = settings_for(sources, options)
    chosen = choose_recipe(recipe, settings, "")
    tokens: list[Tokens] = []

    def count_while_reading(documents: Any) -> None:
        tokens.append(extract(documents, chosen.families[0]))

    # In one pass, an archive need never be in memory whole.
    if len(chosen.families) == 1 and walk_named(chosen.families[0].walk).is_one_pass:
        corpus = corpus_for(sources, chosen.reading, settings, count_while_reading)
        # The numbers differ if one file proved to be part of another.
        if tokens and len(tokens[0]) == len(corpus):
            return FeatureCounts(study(corpus, chosen, at_least=0, tokens=tokens))
        sources = corpus.sources if tokens else corpus
    return FeatureCounts(study(corpus_for(sources, chosen.reading, settings), chosen, at_least=0))
