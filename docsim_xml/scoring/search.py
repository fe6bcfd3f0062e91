"""The documents nearest to one, and those that hold a typed passage."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.errors import DocsimError
from docsim_xml.features.extract import walk_named
from docsim_xml.features.ngrams import chains
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.model import Corpus, Document
from docsim_xml.recipe.options import Recipe
from docsim_xml.scoring.index import index_of
from docsim_xml.scoring.study import Study, without_features

_RUNS = range(2, 4)


class Nearest(NamedTuple):
    """The documents nearest to the query, nearest first, by their numbers in the study."""

    study: Study
    query: int
    documents: list[int]
    similarities: list[float]


def nearest(
    corpus: Corpus,
    recipe: Recipe,
    query: Document,
    *,
    same: Sequence[int],
    top: int,
    is_typed: bool,
) -> Nearest:
    """The `top` nearest to a query, but for those of the corpus that are it or its parts."""
    of_words = _for_passage(recipe) if is_typed else None
    index = index_of(corpus, of_words or recipe)
    if len(same) == 1:  # It must not count twice in the corpus's statistics.
        studied, place = index.study, same[0]
    else:
        studied, place = index.with_query(query), len(corpus)
    if not studied.has_score[place]:
        raise DocsimError(without_features([studied.corpus[place]], studied.recipe))
    number = int(studied.has_score[:place].sum())
    is_other = np.ones_like(studied.has_score)
    is_other[[place, *same]] = False
    others = np.flatnonzero(is_other[studied.has_score])
    if not len(others):
        cause = studied.unscored and without_features(studied.unscored, recipe)
        raise DocsimError(cause or "There is nothing to search but the query itself.")
    if of_words:
        found, scores = _holding(studied.tokens[0], number, others, top)
        recipe = replace(recipe, title=f"{recipe}, by the share of the passage found")
    else:
        _, found, scores = next(studied.scorer.nearest(np.array([number]), others, top))
    return Nearest(replace(studied, recipe=recipe), number, found.tolist(), scores.tolist())


def _for_passage(recipe: Recipe) -> Recipe | None:
    """If the recipe scores as `versions` does, the one that gives `_holding` its words."""
    family, *others = recipe.families
    measure = measure_named(family.measure)
    of_word_pairs = walk_named(family.walk).reads == "words" and family.lengths == range(2, 3)
    if others or not (
        of_word_pairs and family.edges and measure.averages_shares and measure.counts_once
    ):
        return None
    return replace(recipe, families=(replace(family, ngrams="", edges=False),))


def _holding(words: Tokens, query: int, others: Ints, top: int) -> tuple[Ints, Floats]:
    """The documents with the largest share of a passage's runs of two and three words.

    This is one half of Hs. The other, the share of the document that is in the passage, would
    put a short paragraph with two of its words above the long one from which it comes.
    """
    is_asked = np.zeros(len(words.vocabulary), bool)
    is_asked[words[query]] = True
    kept = is_asked.take(words.ids)
    is_of_runs = len(words[query]) > 1
    if is_of_runs:  # A word with none of the passage's beside it is in no run.
        paired = kept[1:] & kept[:-1]
        kept = np.append(paired, False) | np.append(False, paired)
    places = np.flatnonzero(kept)
    runs = words.taken(places, places.searchsorted(words.starts))
    if is_of_runs:
        following = np.arange(1, len(places) + 1)
        following[np.diff(places, append=-1) != 1] = -1
        following[runs.starts[1:][runs.lengths > 0] - 1] = -1
        runs = chains(runs, following, _RUNS, " ".join)
    wanted = np.unique(runs[query])
    _, _, starts = runs.where(np.isin(runs.ids, wanted)).count_arrays
    shares = np.diff(starts)[others] / len(wanted)
    order = np.lexsort((words.lengths[others], -shares))[:top]
    return others[order], shares[order]
