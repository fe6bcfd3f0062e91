"""Where a passage that one side alone has could lie in several places, the natural one."""

from docsim_xml.align.runs import Run, joined
from docsim_xml.align.sides import Side, ends_of

_LONGEST_SLIDE = 100
"""In items. Only a repetitive text allows more, and there every place is as good."""
# What a place earns, on the scale of the Pause at each of the passage's ends.
_AGREEING_JOINT = 2
_MERGING_GAPS = 5
"""One gap reads better than two, unless that costs more than the edge of a block."""
_FACING_LACUNA = 100
"""Where the other side is known to have lost something, nothing else counts."""


def slid(runs: list[Run], a: Side, b: Side) -> list[Run]:
    start, end = ends_of(a, b)
    done = [start]
    for right in [*runs, end]:
        left = done.pop()
        if left.b_end == right.b:
            shift = _best_shift(left, right, a, b)
        elif left.a_end == right.a:
            shift = _best_shift(left.flipped(), right.flipped(), b, a)
        else:
            shift = 0
        if left.size + shift or not done:
            done.append(Run(left.a, left.b, left.size + shift))
        done.append(Run(right.a + shift, right.b + shift, right.size - shift))
    return joined(done)


def _best_shift(left: Run, right: Run, longer: Side, other: Side) -> int:
    """How far to move the items between two runs, which `longer` alone has."""
    items, start, end = longer.items, left.a_end, right.a
    back = on = 0
    while (
        back < min(left.size, _LONGEST_SLIDE) and items[start - back - 1] == items[end - back - 1]
    ):
        back += 1
    while on < min(right.size, _LONGEST_SLIDE) and items[start + on] == items[end + on]:
        on += 1
    if not back and not on:
        return 0

    # A shift that uses up a run merges this gap with the one beyond that run, if there is one.
    merging = set()
    if left.size and left.a + left.b > 0:
        merging.add(-left.size)
    if right.size and right.a_end + right.b_end < len(items) + len(other.items):
        merging.add(right.size)

    scores, agreeing = {}, 0
    for shift in range(-back, on + 1):
        first, last, facing = start + shift, end + shift, right.b + shift
        agrees_first = longer.joints[first] == other.joints[facing]
        agrees_last = longer.joints[last] == other.joints[facing]
        # Each step hands one joint over from the run after the passage to the run before it.
        agreeing -= agrees_last
        score = _AGREEING_JOINT * (agreeing + (agrees_first or agrees_last))
        agreeing += agrees_first
        score += longer.pauses[first] + longer.pauses[last]
        score += _MERGING_GAPS * (shift in merging)
        score += _FACING_LACUNA * len(other.lacunae_in(facing, facing))
        scores[shift] = score
    return max(scores, key=lambda shift: (scores[shift], shift))
