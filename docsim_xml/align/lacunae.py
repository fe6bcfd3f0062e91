"""What faces a lacuna: the other side's items, less those that answer to its surviving edges."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from docsim_xml.align.runs import Alignment, Run, joined
from docsim_xml.align.sides import Side, ends_of

_LONGEST_REPEAT = 8
"""A heading or a refrain. Longer runs are placed by their own anchors."""


def clear_of_lacunae(runs: list[Run], a: Side, b: Side) -> list[Run]:
    """Where a short run beside a lacuna recurs, pair it so that the surplus faces the lacuna."""
    if not a.lacunae and not b.lacunae:
        return runs
    start, end = ends_of(a, b)
    done = [start]
    for run, right in pairwise([*_cut_at_lacunae(runs, a, b), end]):
        if run.size <= _LONGEST_REPEAT:
            left = done[-1]
            run = _nearest_repeat(left, run, right, a, b)
            run = _nearest_repeat(left.flipped(), run.flipped(), right.flipped(), b, a).flipped()
        done.append(run)
    return joined(done)


def _cut_at_lacunae(runs: Sequence[Run], a: Side, b: Side) -> Iterator[Run]:
    for run in runs:
        cuts = {joint - run.a for joint in a.lacunae_in(run.a, run.a_end)}
        cuts |= {joint - run.b for joint in b.lacunae_in(run.b, run.b_end)}
        for start, end in pairwise(sorted({0, *cuts, run.size})):
            yield Run(run.a + start, run.b + start, end - start)


def _nearest_repeat(left: Run, run: Run, right: Run, damaged: Side, other: Side) -> Run:
    is_lost_before = bool(damaged.lacunae_in(left.a_end, run.a))
    is_lost_after = bool(damaged.lacunae_in(run.a_end, right.a))
    if is_lost_before == is_lost_after:
        return run
    neighbour = right if is_lost_before else left
    expected = run.a + neighbour.b - neighbour.a
    items, starts = other.items[run.b : run.b_end], range(left.b_end, right.b - run.size + 1)
    repeats = (start for start in starts if other.items[start : start + run.size] == items)
    return run._replace(b=min(repeats, key=lambda start: abs(start - expected)))


def up_to_lacunae(whole: Alignment, moves: Sequence[Alignment], a: Side, b: Side) -> Alignment:
    """Also pair, one for one, the items that survive between a run and a lacuna.

    What is left of such a gap then faces the lacuna itself.
    """
    if not a.lacunae and not b.lacunae:
        return whole
    a_moved, b_moved = {move.start.a for move in moves}, {move.start.b for move in moves}
    found = []
    for left, right in whole.gaps():
        ours, theirs = range(left.a_end, right.a), range(left.b_end, right.b)
        edges = [*_surviving(a, ours), *_surviving(b, theirs)]
        if edges and a_moved.isdisjoint(ours) and b_moved.isdisjoint(theirs):
            heads, tails = zip(*edges, strict=True)
            room = min(len(ours), len(theirs))
            head = min(room, *heads)
            tail = min(room - head, *tails)
            found += [Run(left.a_end, left.b_end, head), Run(right.a - tail, right.b - tail, tail)]
        found.append(right)
    return whole._replace(runs=joined(found))


def _surviving(side: Side, gap: range) -> list[tuple[int, int]]:
    """How many of a gap's items lie before its last lacuna, and how many after; [] with none."""
    last = side.lacunae_in(gap.start, gap.stop)[-1:]
    return [(joint - gap.start, gap.stop - joint) for joint in last]
