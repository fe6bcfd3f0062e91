"""Breaks in any attribute that is seen to count: pages, lines, ids."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from docsim_xml.explain.slips.departure import Departure, Slip, times
from docsim_xml.explain.slips.survey import IDS, Column, Survey, grouped, quoted

_NUMBER = re.compile(r"(.*?)(\d{1,9})(\D*)", re.DOTALL)
_ROMAN = re.compile(r"(?=.)M{0,3}(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_ID_BITS = -4
"""An id is kept when its element is moved, and a new one is taken from the end."""
_FEWEST_VALUES = 3
"""Two values alternate, and do not count."""
_FEWEST_STEPS, _USES_A_STEP = 5, 10
"""A counter takes so many regular steps, and one for so many of its uses. Fewer are chance."""
_NEW_VOLUME = 4
"""A count that falls to so many times less, and runs on, has begun again."""
_REGULAR = 0.8
"""The share of its steps that must be the usual one, for an attribute to be a counter."""


class _Number(NamedTuple):
    series: tuple[str, str]
    """What stands before and after it."""
    value: int
    width: int = 0

    def plus(self, step: int) -> str:
        if not self.width:
            return f"the numeral for {self.value + step}"
        return quoted(f"{self.series[0]}{self.value + step:0{self.width}}{self.series[1]}")


class _Counted(NamedTuple):
    node: int
    parent: int
    rank: int
    """Its place among the elements of its series, numbered or not."""
    text: str
    number: _Number


def _number(text: str) -> _Number | None:
    if match := _NUMBER.fullmatch(text):
        before, digits, after = match.groups()
        return _Number((before, after), int(digits), len(digits) if digits[0] == "0" else 1)
    if _ROMAN.fullmatch(text.upper()):
        digits = [_ROMAN_DIGITS[each] for each in text.upper()]
        signed = (-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True))
        return _Number(("", "roman"), sum(signed))
    return None


def numbering_breaks(survey: Survey, column: Column) -> Iterator[Departure]:
    codes = np.unique(column.values).tolist()
    if len(column.nodes) <= _FEWEST_STEPS or len(codes) < _FEWEST_VALUES:
        return
    numbers = {code: number for code in codes if (number := _number(survey.values[code]))}
    if len(numbers) < len(codes) / 2:
        return
    # Stanzas may count on through their types, and acts and scenes each by themselves.
    ways = (False, True) if survey.type[column.nodes].any() else (False,)
    tried = [list(_runs(survey, column, numbers, by_type=each)) for each in ways]
    steps = [Counter(step for run in runs for step in _steps(run) if step) for runs in tried]
    if not any(steps):
        return
    step = (steps[0] + steps[-1]).most_common(1)[0][0]
    runs = tried[steps[-1][step] > steps[0][step]]
    runs = [run for run in runs if _is_regular(run, step)]
    regular = sum(_steps(run).count(step) for run in runs)
    if step < 0 or regular < max(_FEWEST_STEPS, len(column.nodes) / _USES_A_STEP):
        return
    found: dict[tuple[Slip, str], dict[int, tuple[str, str]]] = defaultdict(dict)
    for run in runs:
        for slip, sort, each, what, cure in _breaks(run, step):
            found[slip, sort][each.node] = f"{column.quoted(each.text)} {what}", cure
    among = np.sort([each.node for run in runs for each in run])
    for (slip, _), wording in found.items():
        yield Departure(
            slip, np.array(sorted(wording)), among, "", f"in step {times(regular)}",
            "Renumber it", attribute=column.attribute, wording=wording, is_counted=False,
            bits=_ID_BITS * (column.attribute in IDS),
        )  # fmt: skip


def _runs(
    survey: Survey, column: Column, numbers: dict[int, _Number], *, by_type: bool
) -> Iterator[list[_Counted]]:
    """The elements that count together: those of one file and depth of nesting, in order."""
    nodes = survey.kinds[int(survey.kind[column.nodes[0]])]
    if np.bincount(survey.file[column.nodes]).max() < 2:
        return
    ends = np.sort(survey.end[nodes])
    depths = np.arange(len(nodes)) - np.searchsorted(ends, nodes, side="right")
    keys = survey.file[nodes] * (depths.max() + 1) + depths
    if by_type:
        keys = keys * (len(survey.values) + 1) + survey.type[nodes]
    ranks = np.empty(len(nodes), np.int64)
    ranks[np.argsort(keys, kind="stable")] = np.arange(len(nodes))
    rows = np.searchsorted(nodes, column.nodes)
    table = np.column_stack((column.nodes, survey.parent[column.nodes], ranks[rows], column.values))
    for _, some in grouped(keys[rows], table):
        if len(some) > 1:
            yield [
                _Counted(node, parent, rank, survey.values[code], numbers[code])
                for node, parent, rank, code in some.tolist()
                if code in numbers
            ]


def _step(first: _Counted, second: _Counted) -> int | None:
    a, b = first.number, second.number
    return b.value - a.value if a.series == b.series else None


def _steps(run: list[_Counted]) -> list[int | None]:
    return list(map(_step, run, run[1:]))


def _starts_afresh(before: _Counted, each: _Counted, step: int) -> bool:
    if before.number.series != each.number.series:
        return True
    return each.number.value <= step and (
        each.parent != before.parent or before.number.value > step
    )


def _is_regular(run: list[_Counted], step: int) -> bool:
    """Whether it keeps the step, but for what one wrong number would upset."""
    steps = [_step(a, b) for a, b in pairwise(run) if not _starts_afresh(a, b, step)]
    return step in steps and steps.count(step) >= _REGULAR * (len(steps) - 2)


def _breaks(run: list[_Counted], step: int) -> Iterator[tuple[Slip, str, _Counted, str, str]]:
    steps = [*_steps(run), None, None]
    settled = 0
    for place in (place for place, each in enumerate(steps[:-2], 1) if each != step):
        if place <= settled:
            continue
        before, each, made = run[place - 1], run[place], steps[place - 1]
        after = run[place + 1] if place + 1 < len(run) else None
        follows, cure = f"follows {quoted(before.text)}", f"Write {before.number.plus(step)}"
        if after and _step(before, after) == 2 * step:
            settled = place + 1
            if made is None and each.number.value == before.number.value:
                continue  # As 12b after 12a.
            between = f"stands between {quoted(before.text)} and {quoted(after.text)}"
            yield Slip.WRONG_NUMBER, "between", each, between, cure
        elif after and made == 2 * step and steps[place] == -step:
            settled = place + 2
            yield Slip.WRONG_NUMBER, "swap", each, f"comes before {quoted(after.text)}", "Swap them"
        elif after and _step(before, after) == step and made != 0:
            settled = place + 1
            if made is not None:  # Otherwise a leaf was put in, as 12a after 12.
                yield Slip.NUMBERING, "jump", each, follows, "Remove or renumber it"
        elif made is None:
            continue
        elif (
            each.number.value == 2 * step
            and (place == 1 or run[place - 2].parent != before.parent == each.parent)
            and before.number.value > step
        ):
            precedes = f"is followed by {quoted(each.text)}"
            yield Slip.WRONG_NUMBER, "first", before, precedes, f"Write {each.number.plus(-step)}"
        elif _starts_afresh(before, each, step) or 0 < made <= step * (each.rank - before.rank):
            continue
        elif steps[place] == step and each.number.value < before.number.value / _NEW_VOLUME:
            continue  # A new volume, whose first pages have no number.
        elif after and each.parent != before.parent and after.number.value == 2 * step:
            continue  # The next step shows that this one should have begun a new count.
        elif made > 0 and steps[place] == step:
            sort = "long gap" if made > 2 * step else "gap"
            yield Slip.GAP, sort, each, follows, "Add what is lost, or renumber"
        else:
            yield Slip.NUMBERING, "again" if made == 0 else "jump", each, follows, cure
