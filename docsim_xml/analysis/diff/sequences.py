"""Aligning two sequences of numbers in close to linear time, however long or repetitive."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from docsim_xml.arrays import Ints, ranges

_SHORT = 60
"""Up to this length a plain longest common subsequence does not stray."""
_WINDOW = 2000
_RARE = 12
_GRAM_LENGTHS = (3, 12)
_DEPTH = 4
_MIXER = np.int64(0x2545F4914F6CDD1D)


class Run(NamedTuple):
    """Items that pair off, one after the other, from `a` on one side and `b` on the other."""

    a: int
    b: int
    size: int

    @property
    def a_end(self) -> int:
        return self.a + self.size

    @property
    def b_end(self) -> int:
        return self.b + self.size


def runs_of(partners: Ints) -> list[Run]:
    """From each item's partner on the other side, or -1."""
    paired = np.flatnonzero(partners >= 0)
    others = partners[paired]
    firsts = np.flatnonzero((np.diff(paired, prepend=-2) != 1) | (np.diff(others, prepend=-2) != 1))
    sizes = np.diff(firsts, append=len(paired))
    return list(map(Run, paired[firsts].tolist(), others[firsts].tolist(), sizes.tolist()))


def items_of(runs: Sequence[Run]) -> tuple[Ints, Ints]:
    """The positions that some runs cover, on each side."""
    a, b, sizes = np.array(runs, np.int64).reshape(-1, 3).T
    return ranges(a, sizes), ranges(b, sizes)


def rare_partners(a: Ints, b: Ints, most: int) -> tuple[Ints, float]:
    """Pair, in order, the items that occur on both sides equally often, and at most `most` times.

    Also gives the share of all items that are so rare.
    """
    numbers = np.unique(np.concatenate((a, b)), return_inverse=True)[1]
    sides = numbers[: len(a)], numbers[len(a) :]
    in_a, in_b = (np.bincount(side, minlength=len(numbers)) for side in sides)
    is_rare = np.maximum(in_a, in_b) <= most
    chosen = [np.flatnonzero((is_rare & (in_a == in_b))[side]) for side in sides]
    here, there = (
        each[np.argsort(side[each], kind="stable")]
        for each, side in zip(chosen, sides, strict=True)
    )
    partners = np.full(len(a), -1)
    partners[here] = there
    return partners, is_rare[numbers].sum() / max(1, len(numbers))


def anchors(a: Ints, b: Ints) -> Ints:
    """Partners for the items that start a rare phrase; none if hardly any phrase is rare."""
    partners = np.full(len(a), -1)
    for length in _GRAM_LENGTHS:
        if min(len(a), len(b)) >= length:
            grams = _grams(a, length), _grams(b, length)
            for most in (1, _RARE):
                found, share = rare_partners(*grams, most)
                if share >= 0.6:
                    partners[: len(found)] = found
                    return partners
    return partners


def _grams(items: Ints, length: int) -> Ints:
    """A hash of each phrase. A collision could spoil an alignment, but never hide a difference."""
    count = len(items) - length + 1
    hashes = np.zeros(count, np.int64)
    for offset in range(length):
        hashes = (hashes ^ (hashes >> 29)) * _MIXER + items[offset : offset + count]
    return hashes


def heaviest_chain(places: Sequence[int], weights: Sequence[int]) -> list[int]:
    """The indices of the rising subsequence of `places` that weighs most."""
    # The best chains found so far: both their last places and their weights rise.
    lasts, totals, tips = [-1], [0], [-1]
    before = []
    for index, (place, weight) in enumerate(zip(places, weights, strict=True)):
        slot = bisect_left(lasts, place)
        total = totals[slot - 1] + weight
        before.append(tips[slot - 1])
        outdone = slice(slot, bisect_left(totals, total + 1, slot))
        lasts[outdone], totals[outdone], tips[outdone] = [place], [total], [index]
    chain, tip = [], tips[-1]
    while tip >= 0:
        chain.append(tip)
        tip = before[tip]
    return chain[::-1]


def in_order(runs: Sequence[Run]) -> list[Run]:
    """As much of some runs, sorted by `a`, as is in the same order on both sides."""
    chain = heaviest_chain([run.b for run in runs], [run.size for run in runs])
    return [runs[index] for index in chain]


def gaps_between(runs: Sequence[Run], start: Run, end: Run) -> Iterator[tuple[Run, Run]]:
    """Each run with the next, between two that mark the ends."""
    return zip([start, *runs], [*runs, end], strict=True)


def aligned(a: list[int], b: list[int], fixed: Sequence[Run] = (), depth: int = 0) -> list[Run]:
    """Runs of equal items, in order, that include the `fixed` ones."""
    found: list[Run] = []
    for left, right in gaps_between(fixed, Run(0, 0, 0), Run(len(a), len(b), 0)):
        i, j = left.a_end, left.b_end
        if i < right.a and j < right.b:
            inner = _common(a[i : right.a], b[j : right.b], depth)
            found += [Run(i + x, j + y, size) for x, y, size in inner]
        found.append(right)
    return joined(found)


def joined(runs: Sequence[Run]) -> list[Run]:
    """With runs that touch made one, and empty ones left out."""
    found: list[Run] = []
    for run in runs:
        if found and (last := found[-1]).a_end == run.a and last.b_end == run.b:
            found[-1] = Run(last.a, last.b, last.size + run.size)
        elif run.size:
            found.append(run)
    return found


def _common(a: list[int], b: list[int], depth: int) -> list[Run]:
    if a == b:
        return [Run(0, 0, len(a))]
    needs_anchors = max(len(a), len(b)) > _SHORT and depth < _DEPTH
    if needs_anchors and (fixed := in_order(runs_of(anchors(np.array(a), np.array(b))))):
        return aligned(a, b, fixed, depth + 1)
    if len(a) * len(b) <= _SHORT * _WINDOW:
        return [Run(*block) for block in Indel.editops(a, b).as_matching_blocks()]
    return list(_windowed(a, b))


def _windowed(a: list[int], b: list[int]) -> Iterator[Run]:
    """Align a window at a time, and keep the half of each that its end cannot have bent."""
    i = j = 0
    while i < len(a) and j < len(b):
        here, there = a[i : i + _WINDOW], b[j : j + _WINDOW]
        is_last = i + _WINDOW >= len(a) and j + _WINDOW >= len(b)
        half = _WINDOW if is_last else _WINDOW // 2
        x = y = 0
        for start, other, size in Levenshtein.editops(here, there).as_matching_blocks():
            if max(start, other) >= half:
                break
            size = min(size, half - max(start, other))
            yield Run(i + start, j + other, size)
            x, y = start + size, other + size
        rest = half - max(x, y)
        i, j = i + x + rest, j + y + rest
