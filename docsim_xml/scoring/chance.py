"""The score from which a pair stands out from its corpus. docs/archives.md gives the method."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.scorer import Scorer

USUAL_LEVEL = 0.5
FEWEST_DOCUMENTS, FEW_DOCUMENTS = 6, 20
"""With fewer than the one, the level is the usual one; with fewer than the other, no higher."""
SMALL_CORPUS = 100
"""Below this, kin may reach the ranks that are taken for strangers, and so raise the level."""
RISK = 0.05
"""That any pair of strangers in a small corpus is listed."""
SURE_LENGTH = 16
"""A shorter text can match a stranger wholly, whatever its measure is sure of."""
FEWEST_IN_BAND = 30
SAMPLED_ROWS, SAMPLED_COLUMNS = 100, 16_000
"""For each band of lengths."""
NEAR_RANK, FAR_RANK = 60, 240
"""A document's neighbours at these ranks are taken for strangers; its kin come before."""
NEAR_SHARE, FAR_SHARE = 0.2, 0.5
"""In a small corpus, those at these shares of it."""
FAR_OUT_POWER, BODY_POWER = 0.55, 0.75
"""Among strangers, this power of the score rises about evenly as the rank halves: the first far out
in the tail, where a large corpus is measured, and the second at NEAR_SHARE."""
CHANCE_PAIRS = np.geomspace(0.002, 2, 31)
"""How many pairs by chance a document may be allowed: the fewest unless more bring real ones."""
COST_OF_CHANCE = 2
"""A lower level must list so many more pairs for each that chance would add."""
LEAST_GAIN = 0.5
"""And so many more for each document. Stock phrases give a novel's paragraphs far fewer."""
LEAST_LEAD, LEAST_WORDS = 0.03, 1.5
"""However little strangers vary, a pair leads the median by this share and so many words more."""


class Chance(NamedTuple):
    levels: dict[int, float]
    """By rising length in features: the level for documents from that length to the next."""
    is_measured: bool

    def floors(self, lengths: Ints) -> Floats:
        bands = np.searchsorted(list(self.levels)[1:], lengths, "right")
        return np.array(list(self.levels.values()))[bands]


def chance_in(
    scorer: Scorer, documents: Ints, lengths: Ints, files: Ints | None, sure_of: float
) -> Chance:
    """The levels among some distinct documents; with `files`, across files.

    `lengths` and `files` are of all the scorer's documents.
    """
    usual = min(USUAL_LEVEL, sure_of)
    if len(documents) < FEWEST_DOCUMENTS:
        return Chance({1: usual}, is_measured=False)
    random = np.random.default_rng(0)
    columns = np.sort(random.permutation(documents)[:SAMPLED_COLUMNS])
    groups = np.arange(scorer.size) if files is None else files
    candidates, listed = {}, np.zeros(len(CHANCE_PAIRS))
    for shortest, band in _bands(documents, lengths[documents]).items():
        rows = random.permutation(band)[:SAMPLED_ROWS]
        scores = np.sort(scorer.block(rows, columns)[groups[rows, None] != groups[columns]])
        if not len(scores):
            return Chance({1: usual}, is_measured=False)
        others = len(scores) / len(rows) * len(documents) / len(columns)
        length = np.median(lengths[band])
        highest = sure_of if shortest >= SURE_LENGTH or length >= 2 * SURE_LENGTH else 1
        highest = usual if len(documents) < FEW_DOCUMENTS else highest
        lowest = np.median(scores) + LEAST_LEAD + LEAST_WORDS / length
        tail = _tail(scores, others)
        if len(documents) < SMALL_CORPUS:
            tail = np.minimum(tail, _from_lower_half(scores, others * len(documents) / 2))
        levels = np.maximum(tail, lowest)
        candidates[shortest] = levels = np.minimum(levels, highest)
        reached = 1 - scores.searchsorted(levels) / len(scores)
        listed += reached * others * len(band) / len(documents)
    gains = listed - COST_OF_CHANCE * CHANCE_PAIRS
    best = gains.argmax() if gains.max() - gains[0] >= LEAST_GAIN else 0
    return Chance({key: float(f"{each[best]:.2g}") for key, each in candidates.items()}, True)


def _bands(documents: Ints, lengths: Ints) -> dict[int, Ints]:
    """The documents by their least length, which doubles. A sparse band joins the next."""
    starts = [1]
    for edge in (2**power for power in range(1, int(lengths.max()).bit_length())):
        below = np.count_nonzero((starts[-1] <= lengths) & (lengths < edge))
        if min(below, np.count_nonzero(lengths >= edge)) >= FEWEST_IN_BAND:
            starts.append(edge)
    bands = np.searchsorted(starts, lengths, "right") - 1
    return {start: documents[bands == band] for band, start in enumerate(starts)}


def _from_lower_half(scores: Floats, pairs: float) -> float:
    """The highest score among so many pairs of strangers, whose roots are about normal."""
    quartile, median = np.quantile(scores, [0.25, 0.5]) ** 0.5
    if not quartile:  # Too many share nothing for the spread to show.
        return 1
    deviation = (quartile - median) / NormalDist().inv_cdf(0.25)
    return float(median + deviation * NormalDist().inv_cdf(1 - RISK / pairs)) ** 2


def _tail(scores: Floats, others: float) -> Floats:
    """The scores that a document would reach with each of CHANCE_PAIRS among so many strangers.

    They are carried on from two ranks, and never past half a pair in the whole corpus.
    """
    near, far = min(NEAR_RANK / others, NEAR_SHARE), min(FAR_RANK / others, FAR_SHARE)
    power = np.interp(near, [NEAR_SHARE / 2, NEAR_SHARE], [FAR_OUT_POWER, BODY_POWER])
    at_near, at_far = np.quantile(scores, [1 - near, 1 - far]) ** power
    slope = (at_near - at_far) / np.log(far / near)
    return np.asarray(
        (at_near + slope * np.log(near * others / np.maximum(CHANCE_PAIRS, 1 / others)).clip(0))
        ** (1 / power)
    )
