"""Chaining: the most of some matches that stands in one order on both sides.

Between two whole texts a gap is free, and there is one chain. Passages pay for their gaps.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from docsim_xml.align.runs import Run, joined
from docsim_xml.arrays import Floats, Ints

# In nats, what a copy that keeps about half of its words spends on a gap, and on each item in it.
_INTERRUPTION, _REPLACED = 2.4, 0.3
_SHIFT, _INSERTED = 1.0, 0.3

WIDEST_GAP = 40
"""A passage goes on over so many unpaired items."""
_LOOK_BACK = 40
"""How many of the runs before it a run may follow. It bounds the time on repetitive text."""


def heaviest_chain(places: Sequence[int], weights: Sequence[int]) -> list[int]:
    """The indices of the rising subsequence of `places` that weighs most."""
    # The best chains found so far: both their last places and their weights rise.
    lasts, totals, tips = [-1], [0], [-1]
    before = []
    for index, (place, weight) in enumerate(zip(places, weights, strict=True)):
        slot = bisect_left(lasts, place)
        total = totals[slot - 1] + weight
        before.append(tips[slot - 1])
        outdone = slice(slot, bisect_right(totals, total, slot))
        lasts[outdone], totals[outdone], tips[outdone] = [place], [total], [index]
    chain, tip = [], tips[-1]
    while tip >= 0:
        chain.append(tip)
        tip = before[tip]
    return chain[::-1]


def in_order(runs: Sequence[Run]) -> list[Run]:
    """As much of some runs, sorted by `a`, as starts in the same order on both sides."""
    chain = heaviest_chain([run.b for run in runs], [run.size for run in runs])
    return [runs[index] for index in chain]


def gap_cost(here: Ints, there: Ints) -> Floats:
    """What it weighs against a passage that so many items on each side go unpaired."""
    shift = abs(here - there)
    replaced = (here + there - shift) / 2
    opening = _INTERRUPTION * (here + there > 0) + _SHIFT * (shift > 0)
    return np.asarray(opening + _REPLACED * replaced + _INSERTED * shift)


_COSTS = gap_cost(*np.indices((WIDEST_GAP + 1, WIDEST_GAP + 1))).tolist()


def local_chains(runs: Sequence[Run], weights: Sequence[float]) -> Iterator[list[Run]]:
    """Of runs sorted by `a`, the chain that most outweighs its gaps; then those among the rest."""
    totals: list[float] = []
    before: list[int] = []
    ends = [(run.a_end, run.b_end) for run in runs]
    nearest = 0
    for index, ((a, b, size), weight) in enumerate(zip(runs, weights, strict=True)):
        while nearest < index and ends[nearest][0] < a - WIDEST_GAP:
            nearest += 1
        best, parent = 0.0, -1
        for earlier in range(index - 1, max(nearest, index - _LOOK_BACK) - 1, -1):
            total = totals[earlier]
            if total <= best:
                continue
            here, there = a - ends[earlier][0], b - ends[earlier][1]
            if here < 0 or there < 0:
                overlap = -min(here, there)
                if overlap >= size:
                    continue
                here, there = here + overlap, there + overlap
                total -= weight * overlap / size
            if here <= WIDEST_GAP >= there and (total := total - _COSTS[here][there]) > best:
                best, parent = total, earlier
        totals.append(best + weight)
        before.append(parent)
    is_free = [True] * len(runs)
    for tip in sorted(range(len(runs)), key=totals.__getitem__, reverse=True):
        chain = []
        while tip >= 0 and is_free[tip]:
            chain.append(runs[tip])
            is_free[tip], tip = False, before[tip]
        if chain:
            yield _without_overlaps(chain[::-1])


def _without_overlaps(chain: list[Run]) -> list[Run]:
    found = chain[:1]
    for left, run in pairwise(chain):
        overlap = max(0, left.a_end - run.a, left.b_end - run.b)
        found.append(Run(run.a + overlap, run.b + overlap, run.size - overlap))
    return joined(found)
