"""Anchors: phrases so rare that, where two sequences both have them, they belong together."""

import numpy as np

from docsim_xml.align.runs import UNPAIRED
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
