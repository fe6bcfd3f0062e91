"""What two sequences share, in whatever order and however often, and what one alone has."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.align.anchors import phrases
from docsim_xml.align.runs import UNPAIRED, Run
from docsim_xml.arrays import Ints

_LOOK_AHEAD = (0, 1, 3)
"""A phrase that recurs is paired where it goes on for the most of these further items."""


def shared_runs(a: Ints, b: Ints, shortest: int) -> list[Run]:
    """Runs of at least `shortest` equal items, in the order of `a`.

    They cover each item of `a` that lies in any such run. Neighbours may overlap by fewer than
    `shortest` items, and one place in `b` may serve many. To cover `b`, swap the arguments.

    >>> shared_runs(np.array([1, 2, 3, 9, 4, 5]), np.array([4, 5, 1, 2, 3]), shortest=2)
    [Run(a=0, b=2, size=3), Run(a=4, b=0, size=2)]
    """
    partners = np.full(len(a), UNPAIRED)
    for further in _LOOK_AHEAD:
        here, there = _first_occurrences(a, b, shortest + further)
        partners[here] = there
    ours, theirs = a.tolist(), b.tolist()
    runs, covered = [], 0
    for start, partner in enumerate(partners.tolist()):
        if partner == UNPAIRED or start + shortest <= covered:
            continue
        size, most = 0, min(len(ours) - start, len(theirs) - partner)
        while size < most and ours[start + size] == theirs[partner + size]:
            size += 1
        if size >= shortest:
            runs.append(Run(start, partner, size))
            covered = start + size
    return runs


def unshared(runs: Sequence[Run], length: int) -> list[tuple[int, int]]:
    """The start and end of each part of `a`, of that length, which its shared runs leave out."""
    starts = [0, *(run.a_end for run in runs)]
    ends = [*(run.a for run in runs), length]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


def _first_occurrences(a: Ints, b: Ints, length: int) -> tuple[Ints, Ints]:
    """Where phrases of `a` start that `b` has too, and where each first starts in `b`."""
    ours = phrases(a, length)
    theirs, firsts = np.unique(phrases(b, length), return_index=True)
    here = np.flatnonzero(np.isin(ours, theirs))
    return here, firsts[theirs.searchsorted(ours[here])]
