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
from docsim_xml.scoring.study import Study, study, without_features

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
    barred: Sequence[Document],
    top: int,
    is_typed: bool,
) -> Nearest:
    """The `top` nearest to a query, which is one of the corpus; never it, nor those `barred`."""
    of_words = _for_passage(recipe) if is_typed else None
    studied = study(corpus, of_words or recipe, at_least=0)
    numbers = {id(each): number for number, each in enumerate(studied.documents)}
    if id(query) not in numbers:
        raise DocsimError(without_features([query], studied.recipe))
    number = numbers.pop(id(query))
    for each in barred:
        numbers.pop(id(each), None)
    if not numbers:
        cause = studied.unscored and without_features(studied.unscored, recipe)
        raise DocsimError(cause or "There is nothing to search but the query itself.")
    others = np.fromiter(numbers.values(), int)
    if of_words:
        found, scores = _holding(studied.tokens[0], number, others, top)
        title = f"{recipe}, by the share of the passage found"
        studied = replace(studied, recipe=replace(recipe, title=title))
    else:
        _, found, scores = next(studied.scorer.nearest(np.array([number]), others, top))
    return Nearest(studied, number, found.tolist(), scores.tolist())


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
    kept = is_asked[words.ids]
    runs = words.where(kept)
    if len(words[query]) > 1:
        places = np.flatnonzero(kept)
        following = np.arange(1, len(places) + 1)
        following[np.diff(places, append=-1) != 1] = -1
        following[runs.starts[1:][runs.lengths > 0] - 1] = -1
        runs = chains(runs, following, _RUNS, " ".join)
    wanted = np.unique(runs[query])
    _, _, starts = runs.where(np.isin(runs.ids, wanted)).count_arrays
    shares = np.diff(starts)[others] / len(wanted)
    order = np.lexsort((words.lengths[others], -shares))[:top]
    return others[order], shares[order]
