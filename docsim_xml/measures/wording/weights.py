"""What each term weighs in a corpus, and how much each document shares with others by chance."""

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.measures.wording.formula import RARE_WEIGHT

FAMILY = 10
"""A term of no more documents may belong to the versions of one text, and has its full weight."""
FALL = 0.75
"""Beyond that its weight falls by this power of its spread. A logarithm, as in TF-IDF, would leave
nothing of the words that all witnesses of one work share."""
STRETCH_WORDS = 1000
"""A long text counts as a document for each so many words, so two novels show what is common."""
CHANCE_FACTOR = 1.25
"""Makes up for the terms that are too rare to be counted towards chance."""
ONCE = 16
"""What one occurrence counts for. The rest of RARE_WEIGHT is the term's rarity."""


def rarities(worths: Floats, spreads: Floats) -> Ints:
    weights = worths * (FAMILY / np.maximum(spreads, FAMILY)) ** FALL
    return np.asarray(np.ceil(weights * (RARE_WEIGHT // ONCE)), np.int32)


def repeats(counts: Ints) -> Ints:
    """A refrain counts for more than a single line, but not for every time that it is sung."""
    table = np.rint(ONCE * (1 + np.log(np.arange(counts.max(initial=0) + 1).clip(1))))
    return np.asarray(table.astype(np.int32)[counts])


def stretches(lengths: Ints) -> Ints:
    return np.asarray(-(-lengths // STRETCH_WORDS), np.int32)


def met_by_chance(rarity: Ints, holders: Floats) -> Floats:
    """The weight in which a document's term meets all the others, unless they may be its family."""
    return np.asarray(np.where(holders > FAMILY, ONCE * (holders - 1) * rarity, 0))


def chance_roots(met: Floats, is_distinct: Flags) -> Floats:
    """A number for each document. The product of two is the weight that they share by chance.

    That is what they would share if all meetings were dealt out anew, as in a contingency table.
    """
    return np.asarray(met * np.sqrt(CHANCE_FACTOR / max(1, met[is_distinct].sum())))
