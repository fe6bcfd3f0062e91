"""Telling shared text from the items that any two passages have in common."""

from collections.abc import Sequence
from math import log10

from docsim_xml.align.runs import Run
from docsim_xml.align.sides import Side, ends_of, is_whole

_SHORT_PHRASE = 3
"""Unrelated passages often share up to so many items in a row."""
_CERTAIN = 8
"""So many equal items in a row are no accident."""
_WHOLE_BLOCK_WEIGHT = 3
"""Lets a line of one word weigh as much as a short phrase."""
_WIDE_GAP = 12
"""So many changed items in a row, a line or more, part one cluster of runs from the next."""


def is_certain(run: Run, a: Side, b: Side) -> bool:
    """Whether a run belongs together wherever it stands."""
    return run.size >= _CERTAIN or is_whole(run, a, b)


def threshold(here: int, there: int) -> int:
    """The `weight` that shows passages of these lengths to be related.

    The longest run that they share by chance grows with the logarithm of their pairs of items.
    """
    return max(_SHORT_PHRASE, round(log10(max(1, here * there))))


def weight(runs: Sequence[Run], a: Side, b: Side) -> int:
    """Their items, less one for each interruption."""
    items = sum(run.size * (_WHOLE_BLOCK_WEIGHT if is_whole(run, a, b) else 1) for run in runs)
    return items - (len(runs) - 1)


def significant(runs: Sequence[Run], a: Side, b: Side) -> list[Run]:
    """Without the odd 'the', and the odd phrase, in the midst of text that is otherwise unlike."""
    start, end = ends_of(a, b)
    kept = [start]
    for right in [*runs, end]:
        while len(kept) > 1 and _is_stray(kept[-2], kept[-1], right, a, b):
            kept.pop()
        kept.append(right)
    clusters = [[start]]
    for right in kept[1:]:
        while len(clusters) > 1 and _is_stray_cluster(clusters[-2][-1], clusters[-1], right, a, b):
            clusters.pop()
        if _changed(clusters[-1][-1], right, a, b) >= _WIDE_GAP:
            clusters.append([])
        clusters[-1].append(right)
    return [run for cluster in clusters for run in cluster if run.size]


def _changed(left: Run, right: Run, a: Side, b: Side) -> int:
    """The items between two runs. Those that face a lacuna are no sign of change."""
    here = 0 if b.lacunae and b.lacunae_in(left.b_end, right.b) else right.a - left.a_end
    there = 0 if a.lacunae and a.lacunae_in(left.a_end, right.a) else right.b - left.b_end
    return max(here, there)


def _is_stray(left: Run, run: Run, right: Run, a: Side, b: Side) -> bool:
    """Whether the changes on both sides of a short run outweigh its items and its letters."""
    if run.size > _SHORT_PHRASE or is_whole(run, a, b):
        return False
    around = _changed(left, run, a, b), _changed(run, right, a, b)
    # Nothing differs opposite a lacuna, which is no sign of kinship either.
    is_by_lacuna = a.lacunae_in(left.a_end, right.a) or b.lacunae_in(left.b_end, right.b)
    changed = max(around) if is_by_lacuna and max(around) >= _WIDE_GAP else min(around)
    letters = sum(map(len, a.spellings[run.a : run.a_end]))
    return changed > 2 * run.size and changed >= letters - 1


def _is_stray_cluster(left: Run, cluster: list[Run], right: Run, a: Side, b: Side) -> bool:
    if _changed(cluster[-1], right, a, b) < _WIDE_GAP:
        return False
    size = sum(run.size for run in cluster)
    here, there = right.a - left.a_end - size, right.b - left.b_end - size
    return min(here, there) >= size and weight(cluster, a, b) < threshold(here, there)
