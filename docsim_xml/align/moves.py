"""Passages that both sides have out of order: seeds, extended through small revisions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from docsim_xml.align.anchors import seeds
from docsim_xml.align.gaps import equal_runs, with_respelled
from docsim_xml.align.runs import Alignment, Run, gaps_between, joined, positions, shifted
from docsim_xml.align.sides import Pause, Side, ends_of
from docsim_xml.align.significance import is_certain, threshold, weight
from docsim_xml.arrays import Ints

_LONGEST_REVISION = 8
"""So many changed items in a row, less than a line, do not end a passage."""
_LOOK_AHEAD = _LONGEST_REVISION + 2
"""A revision, and the pair of equal items that carries the passage on."""
_RAGGED_END = 2
"""A block that moved with so many of its first or last items changed has moved whole."""
_LONGEST_SWAP = 8
"""Items change places round their neighbours within a clause."""


def find_moves(settled: Sequence[Run], a: Side, b: Side) -> list[Alignment]:
    """The passages among the items that `settled` leaves unpaired, in the order of `a`."""
    in_a, in_b = positions(settled)
    if len(in_a) == len(a.items) or len(in_b) == len(b.items):
        return []
    least = threshold(len(a.items) - len(in_a), len(b.items) - len(in_b))
    ours, theirs = np.array(a.items), np.array(b.items)
    # Each paired item gets a negative number of its own, which matches nothing.
    ours[in_a] = -1 - in_a
    theirs[in_b] = -1 - len(ours) - in_b
    found = sorted(seeds(ours, theirs, a.pauses, b.pauses), key=lambda run: -run.size)
    certain_a, certain_b = positions([seed for seed in found if is_certain(seed, a, b)])
    shifts = certain_b - certain_a
    here, there = _Unpaired(a, in_a, certain_a, shifts), _Unpaired(b, in_b, certain_b, shifts)
    moves = []

    def is_free(run: Run) -> bool:
        return all(here.is_free[run.a : run.a_end]) and all(there.is_free[run.b : run.b_end])

    def take(move: Alignment) -> None:
        here.take(move.start.a, move.end.a)
        there.take(move.start.b, move.end.b)
        moves.append(move)

    for seed in filter(is_free, found):
        move = _extended(seed, here, there)
        if weight(move.runs, a, b) >= least:
            take(move)
    for swap in filter(is_free, _swaps(settled, a, b)):
        take(Alignment(Run(swap.a, swap.b), Run(swap.a_end, swap.b_end), [swap]))
    return sorted(moves)


def _swaps(settled: Sequence[Run], a: Side, b: Side) -> Iterator[Run]:
    """Items that changed places round their neighbours: said he, he said."""
    for (before, run), (_, after) in pairwise(gaps_between(settled, *ends_of(a, b))):
        size = after.a - before.a_end
        has_shifted = run.a - before.a_end != run.b - before.b_end
        if has_shifted and size == after.b - before.b_end <= _LONGEST_SWAP:
            here = [*range(before.a_end, run.a), *range(run.a_end, after.a)]
            there = [*range(before.b_end, run.b), *range(run.b_end, after.b)]
            here.sort(key=a.items.__getitem__)
            there.sort(key=b.items.__getitem__)
            if [a.items[i] for i in here] == [b.items[j] for j in there]:
                yield from joined(sorted(Run(i, j, 1) for i, j in zip(here, there, strict=True)))


class _Unpaired:
    """The items of one side that a passage may still take."""

    def __init__(self, side: Side, paired: Ints, reserved: Ints, shifts: Ints) -> None:
        self.side = side
        # One more than there are items, so that a step past either end finds nothing free.
        is_free = np.ones(len(side.items) + 1, bool)
        is_free[paired] = is_free[-1] = False
        self.is_free: list[bool] = is_free.tolist()
        # An item with a certain partner is kept for a passage that has moved about as far.
        self._reserved = dict(zip(reserved.tolist(), shifts.tolist(), strict=True))

    def take(self, start: int, end: int) -> None:
        self.is_free[start:end] = [False] * (end - start)

    def ahead(self, item: int, step: int, shift: int) -> range:
        """The next few items that a passage may take, if it has moved by `shift` items."""
        end = item
        while abs(end - item) < _LOOK_AHEAD and self.is_free[end]:
            if abs(self._reserved.get(end, shift) - shift) > _LONGEST_REVISION:
                break
            end += step
        return range(item, end, step)

    def past_block(self, ahead: range) -> int | None:
        """The first item of the next block, if few and only free items lie before it."""
        is_backward = ahead.step < 0
        for item in [*ahead, ahead.stop][: _RAGGED_END + 1]:
            if self.side.pauses[item + is_backward] == Pause.BLOCK:
                return item
        return None


def _extended(seed: Run, here: _Unpaired, there: _Unpaired) -> Alignment:
    """The whole passage round a seed, with any revisions in it."""
    a, b = here.side, there.side
    before_a, before_b = _reach(here, there, seed.a - 1, seed.b - 1, step=-1)
    start = Run(before_a + 1, before_b + 1)
    end = Run(*_reach(here, there, seed.a_end, seed.b_end, step=1))
    runs = equal_runs(a.items[start.a : end.a], b.items[start.b : end.b])
    return with_respelled(Alignment(start, end, shifted(runs, start.a, start.b)), a, b)


def _reach(here: _Unpaired, there: _Unpaired, i: int, j: int, step: int) -> tuple[int, int]:
    """The first items past the passage, going from items i and j in one direction."""
    a, b = here.side.items, there.side.items
    while True:
        ours, theirs = here.ahead(i, step, j - i), there.ahead(j, step, j - i)
        if ours and theirs and a[i] == b[j]:
            i, j = i + step, j + step
        elif resumed := _first_shared_pair(a, ours, b, theirs):
            i, j = resumed
        else:
            break
    past_a, past_b = here.past_block(ours), there.past_block(theirs)
    return (i, j) if past_a is None or past_b is None else (past_a, past_b)


def _first_shared_pair(
    a: list[int], ours: range, b: list[int], theirs: range
) -> tuple[int, int] | None:
    places: dict[tuple[int, int], int] = {}
    for j, following in pairwise(theirs):
        places.setdefault((b[j], b[following]), j)
    for i, following in pairwise(ours):
        if (a[i], a[following]) in places:
            return i, places[a[i], a[following]]
    return None
