"""Chaining: the most of some matches that stands in one order on both sides."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from docsim_xml.align.runs import Run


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
