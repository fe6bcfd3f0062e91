"""Rhymes that come back from further than the ear reaches."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from docsim_xml.verse.rhyme.endings import Ending, Pair

_FAR_REACH, _NEXT_TO_NONE = 20, 0.1
"""How far back a partner is sought where so small a share of the lines lack one."""
_BURDEN_LINES = 4


def far_returns(
    linked: Sequence[Pair], endings: Sequence[Ending], sizes: Sequence[int], reach: int
) -> list[Pair]:
    """In a poem that leaves next to no line unrhymed, the partners of those few, out of reach.

    A line that closes a stanza may go back to any other, as in a ballata; the rest only to one
    that is alone too.
    """
    lone = set(range(len(endings))).difference(*linked)
    if len(lone) > max(2, _NEXT_TO_NONE * len(endings)):
        return []
    closing = {end - 1 for end in accumulate(sizes)}
    pairs = []
    for line in sorted(lone):
        for earlier in range(line - reach - 1, max(line - _FAR_REACH, 0) - 1, -1):
            if (earlier in lone or line in closing) and endings[earlier].full & endings[line].full:
                pairs.append((earlier, line))
                break
    return pairs


def burden(linked: Sequence[Pair], endings: Sequence[Ending]) -> list[Pair]:
    """The rhyme of the opening lines, if it returns at even steps to the very last.

    A single return may be chance.
    """
    last = endings[-1].full
    if not any(last & ending.full for ending in endings[: min(_BURDEN_LINES, len(endings) - 1)]):
        return []
    rhymed = set().union(*linked)
    lines = [line for line, ending in enumerate(endings) if last & ending.full and line in rhymed]
    leaps = [(line, later) for line, later in pairwise(lines) if later - line > _BURDEN_LINES]
    steps = {later - line for line, later in leaps}
    is_even = len(steps) == 1 and max(steps) <= _FAR_REACH and lines[-1] == len(endings) - 1
    return leaps if is_even and len(leaps) > 1 else []
