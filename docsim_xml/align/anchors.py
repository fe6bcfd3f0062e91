"""Anchors: phrases so rare that, where two sequences both have them, they belong together."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from docsim_xml.align.runs import UNPAIRED, Run, positions, runs_of
from docsim_xml.align.sides import Pause
from docsim_xml.arrays import Ints

_PHRASE_LENGTHS = (3, 12)
"""Three words are rare in ordinary text; a litany or a table needs more."""
_REPEATS = (1, 12)
"""How often a rare phrase may occur: once, or else as often as a text may be repeated whole."""
_LEAST_RARE_SHARE = 0.6
"""If fewer phrases are rare, the rare ones are mostly errors in a repetitive text, and mislead."""
_MIXER = np.int64(0x2545F4914F6CDD1D)
_MIXER_SHIFT = 29


def phrases(items: Ints, length: int) -> Ints:
    """A hash of the phrase that starts at each item, the same in every sequence.

    Hashes only propose pairs. Whatever is reported is checked against the items.
    """
    count = max(0, len(items) - length + 1)
    hashes = np.zeros(count, np.int64)
    for offset in range(length):
        hashes = (hashes ^ (hashes >> _MIXER_SHIFT)) * _MIXER + items[offset : offset + count]
    return hashes


def anchors(a: Ints, b: Ints) -> Ints:
    """The partner in `b` of each item of `a` that starts a rare phrase; UNPAIRED for the rest."""
    partners = np.full(len(a), UNPAIRED)
    for length in _PHRASE_LENGTHS:
        if min(len(a), len(b)) < length:
            break
        ours, theirs = phrases(a, length), phrases(b, length)
        for repeats in _REPEATS:
            found, rare_share = rare_partners(ours, theirs, repeats)
            if rare_share >= _LEAST_RARE_SHARE:
                partners[: len(found)] = found
                return partners
    return partners


def seeds(a: Ints, b: Ints, a_pauses: Sequence[Pause], b_pauses: Sequence[Pause]) -> list[Run]:
    """The unique blocks, and then the rare phrases, that both have, in whatever order."""
    (a_starts, a_blocks), (b_starts, b_blocks) = _blocks(a, a_pauses), _blocks(b, b_pauses)
    block_partners, _ = rare_partners(a_blocks, b_blocks, repeats=1)
    same_blocks = [
        Run(a_starts[here], b_starts[there], a_starts[here + 1] - a_starts[here])
        for here, there in enumerate(block_partners.tolist())
        if there != UNPAIRED
    ]
    ours, theirs = positions(same_blocks)
    partners = anchors(a, b)
    partners[np.isin(partners, theirs)] = UNPAIRED
    partners[ours] = theirs
    return runs_of(partners)


def _blocks(items: Ints, pauses: Sequence[Pause]) -> tuple[list[int], Ints]:
    """Where each block starts and the last one ends, and a hash of each."""
    block, listed = Pause.BLOCK, items.tolist()
    starts = [joint for joint, pause in enumerate(pauses) if pause is block]
    hashes = [hash(tuple(listed[start:end])) for start, end in pairwise(starts)]
    return starts, np.array(hashes, np.int64)


def rare_partners(a: Ints, b: Ints, repeats: int) -> tuple[Ints, float]:
    """Pair, in order, the items that both sides have equally often, and at most `repeats` times.

    Also gives the share of all items that are so rare.
    """
    distinct, numbers = np.unique(np.concatenate((a, b)), return_inverse=True)
    ours, theirs = numbers[: len(a)], numbers[len(a) :]
    in_a = np.bincount(ours, minlength=len(distinct))
    in_b = np.bincount(theirs, minlength=len(distinct))
    is_rare = np.maximum(in_a, in_b) <= repeats
    pairs_off = is_rare & (in_a == in_b)

    def by_item(side: Ints) -> Ints:
        places = np.flatnonzero(pairs_off[side])
        return places[np.argsort(side[places], kind="stable")]

    partners = np.full(len(a), UNPAIRED)
    partners[by_item(ours)] = by_item(theirs)
    return partners, is_rare[numbers].sum() / max(1, len(numbers))
