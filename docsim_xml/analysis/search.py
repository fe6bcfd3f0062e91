"""The documents nearest to one, and those that hold a typed passage."""

from dataclasses import replace

import numpy as np

from docsim_xml.analysis.study import Study
from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.ngrams import chains
from docsim_xml.features.tokens import Tokens
from docsim_xml.recipe.options import Recipe

_RUNS = range(2, 4)


def nearest(studied: Study, query: int, others: Ints, top: int) -> tuple[Ints, Floats]:
    links = next(studied.scorer.nearest(np.array([query]), others, top))
    return links.b, links.similarity


def for_passage(recipe: Recipe) -> Recipe | None:
    """Under `versions` as it stands, the recipe that gives `holding` its words."""
    family, *others = recipe.families
    if others or (recipe.name, family.walk, family.measure, family.ngrams) != (
        "versions",
        "words",
        "Hs",
        "2",
    ):
        return None
    return replace(recipe, families=(replace(family, ngrams="", edges=False),))


def holding(words: Tokens, query: int, others: Ints, top: int) -> tuple[Ints, Floats]:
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
