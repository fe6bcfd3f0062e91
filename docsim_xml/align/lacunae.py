"""What faces a lacuna: the other side's items, less those that answer to its surviving edges."""

from collections.abc import Sequence

from docsim_xml.align.runs import Alignment, Run, joined
from docsim_xml.align.sides import Side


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
