"""Telling shared text from the words that any two passages have in common."""

from collections.abc import Sequence
from math import log10

from docsim_xml.analysis.diff.sequences import Run
from docsim_xml.analysis.diff.side import Side, ends_of, is_whole

_FEW = 3
_WIDE = 12
"""So many changed words in a row part one group of runs from the next."""


def least_telling(here: int, there: int) -> int:
    """How many words two passages of these lengths must share in one place to be related."""
    return max(_FEW, round(log10(max(1, here * there))))


def weight(runs: Sequence[Run], a: Side, b: Side) -> int:
    """Their words. Those of a whole line tell more, and each interruption costs one."""
    return sum(run.size * (3 if is_whole(run, a, b) else 1) - 1 for run in runs) + 1


def without_chance(runs: Sequence[Run], a: Side, b: Side) -> list[Run]:
    """Without the odd 'the', and the odd phrase, in the midst of text that is otherwise unlike."""
    start, end = ends_of(a, b)
    kept = [start]
    for right in [*runs, end]:
        while len(kept) > 1 and _is_stray(kept[-2], kept[-1], right, a, b):
            kept.pop()
        kept.append(right)
    groups = [[start]]
    for right in kept[1:]:
        while len(groups) > 1 and _is_stray_group(groups[-2][-1], groups[-1], right, a, b):
            groups.pop()
        if _changed(groups[-1][-1], right) >= _WIDE:
            groups.append([])
        groups[-1].append(right)
    return [run for group in groups for run in group if run.size]


def _changed(left: Run, right: Run) -> int:
    return max(right.a - left.a_end, right.b - left.b_end)


def _is_stray(left: Run, run: Run, right: Run, a: Side, b: Side) -> bool:
    if run.size > _FEW or is_whole(run, a, b):
        return False
    letters = sum(map(len, a.outlines[run.a : run.a_end]))
    return min(_changed(left, run), _changed(run, right)) >= max(2 * run.size + 1, letters - 1)


def _is_stray_group(left: Run, group: list[Run], right: Run, a: Side, b: Side) -> bool:
    if _changed(group[-1], right) < _WIDE:
        return False
    size = sum(run.size for run in group)
    here, there = right.a - left.a_end - size, right.b - left.b_end - size
    return min(here, there) >= size and weight(group, a, b) < least_telling(here, there)
