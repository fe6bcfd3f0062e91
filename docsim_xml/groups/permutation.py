"""Whether an editor's labels differ more than shuffled ones would (Anderson's PERMANOVA, 2001)."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints

SHUFFLES = 999
LEVEL = 0.05
MOST_DOCUMENTS = 1200
"""The work grows as their square, and so many show any difference that is worth reporting."""
_LARGE_LABEL = 1 / 8
"""From this share of the corpus, a matrix product sums a label's pairs sooner than indexing."""
_CELLS_AT_ONCE = 4_000_000
_TIE = 1e-9


class LabelTest(NamedTuple):
    explained: float
    """The share of all variation that lies between the labels."""
    by_chance: float
    """The mean of that share under shuffled labels."""
    p_value: float
    stands_out: Flags
    """For each label, whether it differs from the rest, with allowance for testing them all."""


def fixed_sample(labels: Ints, most: int) -> Ints:
    """All documents or, of more than `most`, a sample in which small labels stay whole."""
    random = np.random.default_rng(0)
    order = random.permutation(len(labels))
    order = order[np.argsort(labels[order], kind="stable")]
    ranks = np.arange(len(labels)) - labels[order].searchsorted(labels[order])
    turns = random.permutation(labels.max() + 1)[labels[order]]
    # Two at a time, so that each document has one of its kind to be near.
    return np.sort(order[np.lexsort((turns, ranks // 2))[:most]])


def permutation_test(similarity: Floats, labels: Ints, blocks: Ints) -> LabelTest:
    """Documents of one block share a label, and are shuffled as one.

    1 - similarity is taken for the squared distance, as it is, but for a factor, under cosine.
    """
    order = np.argsort(blocks, kind="stable")
    firsts = np.flatnonzero(np.diff(blocks[order], prepend=-1))
    distance = 1 - similarity[np.ix_(order, order)]
    sums = np.add.reduceat(np.add.reduceat(distance, firsts), firsts, axis=1)
    sizes, of_blocks = np.diff(firsts, append=len(order)), labels[order][firsts]
    shuffles = np.tile(np.arange(len(firsts)), (1 + SHUFFLES, 1))
    shuffles[1:] = np.random.default_rng(0).permuted(shuffles[1:], axis=1)

    total, size, row_sums = sums.sum(), len(order), sums.sum(1)
    present = np.unique(labels)
    within, against_rest = np.zeros(len(shuffles)), np.zeros((len(shuffles), len(present)))
    for column, label in enumerate(present):
        members = shuffles[:, of_blocks == label]
        inside, count = _sums_within(sums, members), sizes[members].sum(1)
        rest = total - 2 * row_sums[members].sum(1) + inside
        within += inside / count
        against_rest[:, column] = inside / count + rest / (size - count)
    explained = 1 - within * size / total if total > _TIE else np.zeros_like(within)
    p_value = float(np.mean(explained >= explained[0] - _TIE))

    # Westfall and Young: a label must beat the most striking label of nearly every shuffle.
    deviations = (against_rest.mean(0) - against_rest) / (against_rest.std(0) + _TIE)
    beaten = deviations.max(1, keepdims=True) >= deviations[0] - _TIE
    stands_out = np.zeros(labels.max() + 1, bool)
    stands_out[present] = (beaten.mean(0) <= LEVEL) & (p_value <= LEVEL)
    return LabelTest(float(explained[0]), float(explained[1:].mean()), p_value, stands_out)


def _sums_within(sums: Floats, members: Ints) -> Floats:
    """For each row of members, the sum over all their pairs."""
    if members.shape[1] > _LARGE_LABEL * len(sums):
        flags = np.zeros((len(members), len(sums)))
        np.put_along_axis(flags, members, 1, axis=1)
        return np.asarray(((flags @ sums) * flags).sum(1))
    parts = np.array_split(members, members.size * members.shape[1] // _CELLS_AT_ONCE + 1)
    return np.concatenate([sums[each[:, :, None], each[:, None, :]].sum((1, 2)) for each in parts])
