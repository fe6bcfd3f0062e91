"""Runs of paired items, of which every alignment is made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Ints, ranges

UNPAIRED = -1


class Run(NamedTuple):
    """Items that pair off, one after the other, from `a` on one side and `b` on the other.

    An empty run marks a point on both sides, such as the start of a passage.
    """

    a: int
    b: int
    size: int = 0

    @property
    def a_end(self) -> int:
        return self.a + self.size

    @property
    def b_end(self) -> int:
        return self.b + self.size

    def flipped(self) -> "Run":
        return Run(self.b, self.a, self.size)


def runs_of(partners: Ints) -> list[Run]:
    """From each item's partner on the other side, or UNPAIRED."""
    here = np.flatnonzero(partners != UNPAIRED)
    there = partners[here]
    jumps = (np.diff(here, prepend=-2) != 1) | (np.diff(there, prepend=-2) != 1)
    firsts = np.flatnonzero(jumps)
    sizes = np.diff(firsts, append=len(here))
    return list(map(Run, here[firsts].tolist(), there[firsts].tolist(), sizes.tolist()))


def positions(runs: Sequence[Run]) -> tuple[Ints, Ints]:
    """The positions that some runs cover, on each side."""
    a, b, sizes = np.array(runs, np.int64).reshape(-1, 3).T
    return ranges(a, sizes), ranges(b, sizes)


def shifted(runs: Iterable[tuple[int, int, int]], a: int, b: int) -> list[Run]:
    """Runs that were found in slices from `a` and `b` on, as runs of the whole sequences."""
    return [Run(a + here, b + there, size) for here, there, size in runs]


def joined(runs: Iterable[Run]) -> list[Run]:
    """With runs that touch made one, and empty ones left out."""
    found: list[Run] = []
    for run in runs:
        if found and (last := found[-1]).a_end == run.a and last.b_end == run.b:
            found[-1] = Run(last.a, last.b, last.size + run.size)
        elif run.size:
            found.append(run)
    return found


def gaps_between(runs: Sequence[Run], start: Run, end: Run) -> Iterator[tuple[Run, Run]]:
    """The runs to the left and right of each gap, from `start` to `end`."""
    return zip([start, *runs], [*runs, end], strict=True)


class Alignment(NamedTuple):
    """The items between two points, and those among them that pair off, in order."""

    start: Run
    end: Run
    runs: list[Run]

    def gaps(self) -> Iterator[tuple[Run, Run]]:
        return gaps_between(self.runs, self.start, self.end)
