"""Where a shared passage ends: at a block that the other side lacks, or at a long insertion."""

from itertools import pairwise

import numpy as np

from docsim_xml.align.local import Pairs
from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.collate.running_text import RunningText

_ANSWERED_SHARE = 0.5
"""A block with so many of its words paired belongs to the passage, however common they are."""
_ANSWERED_WEIGHT = 7.0
"""So does one whose paired words weigh so many nats more than the others cost."""
_UNPAIRED_COST, _MOST_UNPAIRED = 0.4, 15
"""Only so many unpaired words count, since a quotation may be a small part of its paragraph."""
_LONG_INSERTION, _LONG_REWORDING = 15, 25
"""So many more words on one side, or so many unpaired on either, end a passage in mid-block."""
_INSERTED_BLOCK, _REWRITTEN_BLOCK = 4, 10
"""The same, where those words hold a whole block."""
_LIGHTEST = 12.0
"""What is cut off from a passage is none itself unless it weighs so many nats: a few words."""


def pieces(pairs: Pairs, whole: RunningText) -> list[Pairs]:
    """The passages that an alignment holds."""
    is_answered = _in_answered_block(pairs.a, pairs.weights, whole)
    pairs = pairs.taken(is_answered & _in_answered_block(pairs.b, pairs.weights, whole))
    cuts = [0, *(np.flatnonzero(breaks(pairs.a, pairs.b, whole)) + 1).tolist(), len(pairs.a)]
    found = (pairs.taken(slice(start, end)) for start, end in pairwise(cuts))
    return [each for each in found if each.weights.sum() >= _LIGHTEST]


def breaks(a: Ints, b: Ints, whole: RunningText) -> Flags:
    """Whether a passage ends between each pair of words and the next."""
    here, there = np.diff(a) - 1, np.diff(b) - 1
    skips_block = np.maximum(np.diff(whole.block_at(a)), np.diff(whole.block_at(b))) > 1
    is_inserted = abs(here - there) >= np.where(skips_block, _INSERTED_BLOCK, _LONG_INSERTION)
    is_unlike = np.maximum(here, there) >= np.where(skips_block, _REWRITTEN_BLOCK, _LONG_REWORDING)
    return np.asarray(is_inserted | is_unlike | (np.minimum(here, there) < 0))


def _in_answered_block(places: Ints, weights: Floats, whole: RunningText) -> Flags:
    """False for the odd 'and he said' by which an alignment strays into an unrelated verse."""
    blocks, numbers, paired = np.unique(
        whole.block_at(places), return_inverse=True, return_counts=True
    )
    sizes = whole.block_starts[blocks + 1] - whole.block_starts[blocks]
    costs = _UNPAIRED_COST * np.minimum(sizes - paired, _MOST_UNPAIRED)
    is_heavy = np.bincount(numbers, weights, len(blocks)) - costs >= _ANSWERED_WEIGHT
    return np.asarray(is_heavy | (paired >= _ANSWERED_SHARE * sizes))[numbers]
