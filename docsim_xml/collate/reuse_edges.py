"""Where a shared passage ends: at a block that the other side lacks, or at a long insertion."""

from itertools import pairwise, starmap

import numpy as np

from docsim_xml.align.local import Pairs
from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.collate.running_text import RunningText

_ANSWERED_SHARE = 0.5
"""A block with so many of its words paired belongs to the passage, however common they are."""
_ANSWERED, _REWORDED = 10.0, 0.0
"""So does one whose paired words weigh so many nats more than the others cost. Less will do for
two blocks that face each other in the midst of a passage."""
_UNPAIRED_COST, _MOST_UNPAIRED = 0.4, 15
"""Only so many unpaired words count, since a quotation may be a small part of its paragraph."""
_LONG_INSERTION, _LONG_REWORDING = 15, 25
"""So many more words on one side, or so many unpaired on either, end a passage in mid-block."""
_INSERTED_BLOCK, _REWRITTEN_BLOCK = 4, 10
"""The same, where those words hold a whole block."""
_LIGHTEST = 18.0
"""What is cut off from a passage is none itself unless it weighs so many nats: a few words."""
_FEWEST_WORDS = 6
"""Fewer paired words are a phrase and no passage, unless they are most of a verse."""
_RAGGED_END = 3
"""A passage that comes within so many words of a block's edge on both sides takes them in."""


def pieces(pairs: Pairs, whole: RunningText) -> list[Pairs]:
    """The passages that an alignment holds."""
    support = np.array([_support(side, pairs.weights, whole) for side in (pairs.a, pairs.b)])
    is_sure = support.min(axis=0) >= _ANSWERED
    if not is_sure.any():
        return []
    is_amid = np.maximum.accumulate(is_sure) & np.maximum.accumulate(is_sure[::-1])[::-1]
    is_reworded = is_amid & ((support >= _REWORDED) & (support < _ANSWERED)).all(axis=0)
    is_kept = np.flatnonzero(is_sure | is_reworded)
    pairs, fills_verses = pairs.taken(is_kept), np.isinf(support.min(axis=0)[is_kept])
    cuts = [0, *(np.flatnonzero(breaks(pairs.a, pairs.b, whole)) + 1).tolist(), len(pairs.a)]
    return [
        pairs.taken(own)
        for own in starmap(slice, pairwise(cuts))
        if pairs.weights[own].sum() >= _LIGHTEST
        and (own.stop - own.start >= _FEWEST_WORDS or fills_verses[own].any())
    ]


def breaks(a: Ints, b: Ints, whole: RunningText) -> Flags:
    """Whether a passage ends between each pair of words and the next."""
    here, there = np.diff(a) - 1, np.diff(b) - 1
    blocks = whole.verse_starts.searchsorted([a, b], "right")
    skips_block = np.diff(blocks).max(axis=0) > 1
    is_inserted = abs(here - there) >= np.where(skips_block, _INSERTED_BLOCK, _LONG_INSERTION)
    is_unlike = np.maximum(here, there) >= np.where(skips_block, _REWRITTEN_BLOCK, _LONG_REWORDING)
    return np.asarray(is_inserted | is_unlike | (np.minimum(here, there) < 0))


def extents(pairs: Pairs, whole: RunningText) -> tuple[range, range]:
    """The places of a passage's words on each side."""
    starts, ends = np.array([pairs.a[0], pairs.b[0]]), np.array([pairs.a[-1], pairs.b[-1]]) + 1
    bounds = whole.verse_starts
    block_starts = bounds[bounds.searchsorted(starts, "right") - 1]
    block_ends = bounds[bounds.searchsorted(ends)]
    starts = block_starts if (starts - block_starts).max() <= _RAGGED_END else starts
    ends = block_ends if (block_ends - ends).max() <= _RAGGED_END else ends
    return range(starts[0], ends[0]), range(starts[1], ends[1])


def _support(places: Ints, weights: Floats, whole: RunningText) -> Floats:
    """For each word, that of its block: little where an alignment strays over 'and he said'."""
    bounds = whole.verse_starts
    ends, numbers, paired = np.unique(
        bounds.searchsorted(places, "right"), return_inverse=True, return_counts=True
    )
    sizes = bounds[ends] - bounds[ends - 1]
    costs = _UNPAIRED_COST * np.minimum(sizes - paired, _MOST_UNPAIRED)
    support = np.bincount(numbers, weights, len(ends)) - costs
    return np.where(paired >= _ANSWERED_SHARE * sizes, np.inf, support)[numbers]
