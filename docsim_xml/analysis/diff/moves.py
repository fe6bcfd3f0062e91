"""Passages that both witnesses have, in different places."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.diff.chance import least_telling, weight
from docsim_xml.analysis.diff.conventions import BLOCK
from docsim_xml.analysis.diff.sequences import Run, aligned, gaps_between, items_of, joined
from docsim_xml.analysis.diff.side import Side, ends_of, is_sure, seeds
from docsim_xml.analysis.diff.words import with_respelled

_LONGEST_REVISION = 8
"""So many changed words in a row do not end a moved passage."""
_LONGEST_HOP = 8


class Move(NamedTuple):
    """The words between two empty runs, and those among them that pair off."""

    start: Run
    end: Run
    runs: list[Run]


def find_moves(settled: Sequence[Run], a: Side, b: Side) -> list[Move]:
    """The moves among the words that `settled` leaves unpaired."""
    free = _Free(settled, a, b)
    if not any(free.in_a) or not any(free.in_b):
        return []
    least = least_telling(sum(free.in_a), sum(free.in_b))
    x = np.where(free.in_a[:-1], a.numbers, -1 - np.arange(len(a.numbers)))
    y = np.where(free.in_b[:-1], b.numbers, -1 - len(x) - np.arange(len(b.numbers)))
    moves = []
    found = sorted(seeds(a, b, x, y), key=lambda run: -run.size)
    free.promise([seed for seed in found if is_sure(seed, a, b)])
    for seed in found:
        if free.holds(seed):
            move = free.grown(seed)
            if weight(move.runs, a, b) >= least:
                moves.append(free.taken(move))
    for hop in _hops(settled, a, b):
        if free.holds(hop):
            moves.append(
                free.taken(Move(hop._replace(size=0), Run(hop.a_end, hop.b_end, 0), [hop]))
            )
    return moves


def _hops(settled: Sequence[Run], a: Side, b: Side) -> Iterator[Run]:
    """Words that changed places round their neighbours: said he, he said."""
    for (before, run), (_, after) in pairwise(gaps_between(settled, *ends_of(a, b))):
        size = after.a - before.a_end
        has_shifted = run.a - before.a_end != run.b - before.b_end
        if has_shifted and size == after.b - before.b_end <= _LONGEST_HOP:
            here = [*range(before.a_end, run.a), *range(run.a_end, after.a)]
            there = [*range(before.b_end, run.b), *range(run.b_end, after.b)]
            here.sort(key=a.numbers.__getitem__)
            there.sort(key=b.numbers.__getitem__)
            if [a.numbers[word] for word in here] == [b.numbers[word] for word in there]:
                yield from joined(sorted(Run(i, j, 1) for i, j in zip(here, there, strict=True)))


class _Free:
    """The words that are still unpaired."""

    def __init__(self, settled: Sequence[Run], a: Side, b: Side) -> None:
        self.a, self.b = a, b
        # One more than there are words, so that a step past either end finds nothing free.
        flags = np.ones(len(a.numbers) + 1, bool), np.ones(len(b.numbers) + 1, bool)
        for side, paired in zip(flags, items_of(settled), strict=True):
            side[paired] = side[-1] = False
        self.in_a: list[bool] = flags[0].tolist()
        self.in_b: list[bool] = flags[1].tolist()
        self._promised: tuple[dict[int, int], ...] = {}, {}

    def promise(self, runs: Sequence[Run]) -> None:
        """Keep these words for their own partners, out of reach of a neighbouring move."""
        here, there = items_of(runs)
        shifts = (there - here).tolist()
        for promised, words in zip(self._promised, (here, there), strict=True):
            promised.update(zip(words.tolist(), shifts, strict=True))

    def _is_open(self, side: int, word: int, shift: int) -> bool:
        """Whether a passage that has moved by `shift` words may take this one."""
        is_free = (self.in_b if side else self.in_a)[word]
        return is_free and abs(self._promised[side].get(word, shift) - shift) <= _LONGEST_REVISION

    def _ahead(self, side: int, word: int, step: int, shift: int) -> range:
        """The next few words that it may take."""
        end = word
        while abs(end - word) < _LONGEST_REVISION + 2 and self._is_open(side, end, shift):
            end += step
        return range(word, end, step)

    def holds(self, run: Run) -> bool:
        return all(self.in_a[run.a : run.a_end]) and all(self.in_b[run.b : run.b_end])

    def taken(self, move: Move) -> Move:
        start, end, _ = move
        self.in_a[start.a : end.a] = [False] * (end.a - start.a)
        self.in_b[start.b : end.b] = [False] * (end.b - start.b)
        return move

    def grown(self, seed: Run) -> Move:
        """The whole passage round a seed, with any revisions in it."""
        i, j = self._reach(seed.a - 1, seed.b - 1, -1)
        start, end = Run(i + 1, j + 1, 0), Run(*self._reach(seed.a_end, seed.b_end, 1), 0)
        inner = aligned(self.a.numbers[start.a : end.a], self.b.numbers[start.b : end.b])
        runs = [Run(start.a + x, start.b + y, size) for x, y, size in inner]
        return Move(start, end, with_respelled(runs, self.a, self.b, start, end))

    def _reach(self, i: int, j: int, step: int) -> tuple[int, int]:
        """The first words past the passage, going from words i and j in one direction."""
        a, b = self.a, self.b
        while True:
            here, there = self._ahead(0, i, step, j - i), self._ahead(1, j, step, j - i)
            if here and there and a.numbers[i] == b.numbers[j]:
                i, j = i + step, j + step
                continue
            pairs = {(b.numbers[y], b.numbers[y + step]): y for y in there[-2::-1]}
            resumed = [x for x in here[:-1] if (a.numbers[x], a.numbers[x + step]) in pairs]
            if not resumed:
                break
            i, j = resumed[0], pairs[a.numbers[resumed[0]], a.numbers[resumed[0] + step]]
        # A line that moved with its last word or two changed has moved whole.
        x, y = _past_block(a, here, step), _past_block(b, there, step)
        return (i, j) if x is None or y is None else (x, y)


def _past_block(side: Side, ahead: range, step: int) -> int | None:
    """The first word of the next block, if few and only free words lie before it."""
    near = [*ahead, ahead.stop][:3]
    return next((word for word in near if BLOCK in side.gaps[word + (step < 0)]), None)
