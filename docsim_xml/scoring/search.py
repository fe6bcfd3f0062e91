"""The documents nearest to one, and those that hold a typed passage."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.errors import DocsimError
from docsim_xml.features.extract import extract, walk_named
from docsim_xml.features.ngrams import chains
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.wording import Wording
from docsim_xml.model import Corpus, Document
from docsim_xml.recipe.options import Recipe
from docsim_xml.scoring.index import SearchIndex, folded_words, index_of, is_each_alone
from docsim_xml.scoring.study import Study, without_features

_RUNS = range(2, 4)
_CACHED_TOKENS = 1 << 16
"""So many are looked at together, which keeps them in the processor's cache."""


class Nearest(NamedTuple):
    """The documents nearest to the query, nearest first, by their numbers in the study."""

    study: Study
    query: Document
    documents: list[int]
    similarities: list[float]
    with_query: Callable[[], tuple[Study, int]]
    """For explanations: a study that holds the query as well, and its number there."""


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
    with_query = partial(_with_query, index, query, same)
    if of_words:
        studied, passage = _passage_words(index, query)
        others = _others(studied, len(corpus), same)
        shares = _shares_found(index, studied, passage)[others]
        order = np.lexsort((studied.tokens[0].lengths[others], -shares))[:top]
        found, scores = others[order], shares[order]
        recipe = replace(recipe, title=f"{recipe}, by the share of the passage found")
    elif not same and (all_scores := _scores_as_it_stands(index, query)) is not None:
        studied = index.study
        others = _others(studied, len(corpus), same)
        found = others[np.argsort(-all_scores[others], kind="stable")[:top]]
        scores = all_scores[found]
    else:
        studied, number = with_query()
        others = _others(studied, len(corpus), same)
        _, found, scores = next(studied.scorer.nearest(np.array([number]), others, top))
    studied = replace(studied, recipe=recipe)
    return Nearest(studied, query, found.tolist(), scores.tolist(), with_query)


def _with_query(index: SearchIndex, query: Document, same: Sequence[int]) -> tuple[Study, int]:
    if len(same) == 1:  # It must not count twice in the corpus's statistics.
        studied, place = index.study, same[0]
    else:
        studied, place = index.with_query(query), -1
    if not studied.has_score[place]:
        raise DocsimError(without_features([studied.corpus[place]], studied.recipe))
    return studied, int(studied.has_score[:place].sum())


def _scores_as_it_stands(index: SearchIndex, query: Document) -> Floats | None:
    """The query's scores from the corpus's own scorer, if that can take in one more document."""
    family, *others = index.recipe.families
    if others or not (measure_named(family.measure).folds_spelling and is_each_alone(family)):
        return None
    words = extract([query], family)
    scorer = index.study.scorer if len(words.ids) and index.study.documents else None
    return scorer.with_query(words) if isinstance(scorer, Wording) else None


def _others(studied: Study, size: int, same: Sequence[int]) -> Ints:
    """Those with a score among the first `size` documents, but for `same`."""
    is_other = np.arange(len(studied.corpus)) < size
    is_other[list(same)] = False
    others = np.flatnonzero(is_other[studied.has_score])
    if not len(others):
        cause = studied.unscored and without_features(studied.unscored, studied.recipe)
        raise DocsimError(cause or "There is nothing to search but the query itself.")
    return others


def _passage_words(index: SearchIndex, query: Document) -> tuple[Study, Tokens]:
    """The study to search, and the passage's words. They join it only if that changes it."""
    (family,) = index.recipe.families
    if is_each_alone(family) and len((passage := extract([query], family)).ids):
        return index.study, passage
    studied, number = _with_query(index, query, ())
    words = studied.tokens[0]
    return studied, Tokens.of([[words.vocabulary[each] for each in words[number]]])


def _for_passage(recipe: Recipe) -> Recipe | None:
    """If the recipe scores as `versions` does, the one that gives `_holding` its words."""
    family, *others = recipe.families
    measure = measure_named(family.measure)
    if others or walk_named(family.walk).reads != "words":
        return None
    if measure.folds_spelling and family.lengths == range(1, 2):
        return recipe
    of_word_pairs = family.lengths == range(2, 3) and family.edges
    if not (of_word_pairs and measure.averages_shares and measure.counts_once):
        return None
    return replace(recipe, families=(replace(family, ngrams="", edges=False),))


def _shares_found(index: SearchIndex, studied: Study, passage: Tokens) -> Floats:
    """Where spelling is folded, what is found by its skeleton alone counts half."""
    (family,), (words,) = index.recipe.families, studied.tokens
    if not measure_named(family.measure).folds_spelling:
        return _holding(words, passage)
    ours = index.folded_words if studied is index.study else folded_words(words, family)
    return np.asarray(np.mean(list(map(_holding, ours, folded_words(passage, family))), axis=0))


def _holding(words: Tokens, passage: Tokens) -> Floats:
    """The share of a passage's runs of two and three words that each document has.

    The share of the document that is in the passage plays no part: it would put a short
    paragraph with two of the words above the long one from which they come.
    """
    passage = Tokens.of([[passage.vocabulary[each] for each in passage.ids]])
    numbers = {word: number for number, word in enumerate(passage.vocabulary)}
    in_passage = np.fromiter(map(numbers.get, words.vocabulary, repeat(-1)), np.int32)
    is_of_runs = len(passage.ids) > 1
    if is_of_runs:
        places = _places_of_pairs(words.ids, in_passage, passage.ids)
    else:
        places = np.flatnonzero(in_passage[words.ids] >= 0)
    # The words at those places, and the passage as a last document.
    ids = np.append(in_passage[words.ids[places]], passage.ids)
    runs = Tokens(ids, np.append(places.searchsorted(words.starts), len(ids)), passage.vocabulary)
    if is_of_runs:
        following = np.arange(1, len(ids) + 1)
        following[np.flatnonzero(np.diff(places) != 1)] = -1
        following[runs.starts[1:][runs.lengths > 0] - 1] = -1
        runs = chains(runs, following, _RUNS, " ".join)
    wanted = np.unique(runs[len(words)])
    _, _, starts = runs.where(np.isin(runs.ids, wanted)).count_arrays
    return np.asarray(np.diff(starts)[:-1] / len(wanted))


def _places_of_pairs(ids: Ints, in_passage: Ints, passage: Ints) -> Ints:
    """Where two neighbouring words of the passage stand side by side."""
    is_asked, found = in_passage >= 0, [np.empty(0, int)]
    for start in range(0, len(ids), _CACHED_TOKENS):
        flags = is_asked.take(ids[start : start + _CACHED_TOKENS + 1])
        found.append(start + np.flatnonzero(flags[:-1] & flags[1:]))
    firsts, base = np.concatenate(found), np.int64(len(passage))
    pairs = in_passage[ids[firsts]] * base + in_passage[ids[firsts + 1]]
    firsts = firsts[np.isin(pairs, passage[:-1] * base + passage[1:])]
    both = np.column_stack((firsts, firsts + 1)).ravel()
    return both[np.diff(both, prepend=-1) > 0]
