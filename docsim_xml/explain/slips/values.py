"""Values outside a closed set, or unlike the pattern of their fellows."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.explain.slips.departure import NEVER_SEEN, RARE_SHARE, Departure, Slip, times
from docsim_xml.explain.slips.survey import FEWEST_PEERS, IDS, Column, Survey, grouped, quoted

_FEW = 3
"""A value or shape that is no commoner shows that its attribute is given to exceptions."""
_MOST_MEMBERS = 40
"""A set with more values is not closed."""
_USUAL_SHAPE = 0.4
"""The share of the values that have the commonest shape, if there is a pattern at all."""
_KIND_NOVELTY, _FELLOW_NOVELTY = 0.25, 0.5
"""What each kind of value, and each use of a rare one, adds to the count for one more."""
_USUAL_NAMED = 3
"""So many of the commonest values are quoted."""
_YEAR_DIGITS = 4
_ID_BITS = -3
"""An id may have any form."""
_LOOK_ALIKES = str.maketrans("OolI", "0011")
_LOOK_ALIKE_BITS = -5
"""A letter may also be meant, as in 12l for the left of a spread."""
_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)")
_LAST_DAYS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class _Classes(dict[int, str]):
    """For `str.translate`: 9 for a digit, a for a letter, and any other character itself."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = "9" if character.isdigit() else "a" if character.isalpha() else character
        return self[code]


_CLASSES = _Classes()


@cache
def _layout(classes: str) -> str:
    """Numbers keep their length, as in a date."""
    return re.sub("a+", "a", classes)


@cache
def _outline(classes: str) -> str:
    return re.sub(r"([a9])\1+", r"\1", classes)


@cache
def _signs(classes: str) -> str:
    return "".join(sorted(set(classes)))


_SHAPES: tuple[Callable[[str], str], ...] = (_signs, _outline, _layout)


def odd_values(survey: Survey, column: Column) -> Iterator[Departure]:
    if len(column.nodes) < FEWEST_PEERS:
        return
    codes, which, counts = np.unique(column.values, return_inverse=True, return_counts=True)
    values = [survey.values[code] for code in codes.tolist()]
    is_blank = np.array([not each.strip() for each in values])[which]
    if 0 < is_blank.sum() <= RARE_SHARE * len(which):
        yield Departure(
            Slip.BLANK, column.nodes[is_blank], column.nodes, column.quoted(""),
            f"with a value {times(int((~is_blank).sum()))}", "Fill or remove it",
            attribute=column.attribute,
        )  # fmt: skip
    if len(values) <= _MOST_MEMBERS and not values[counts.argmax()].isdigit():
        yield from _outside_the_set(survey, column, values, which, "")
        parents = survey.parent[column.nodes]
        for _, rows in grouped(survey.sort[parents]):
            if FEWEST_PEERS <= len(rows) < len(which):
                part = column._replace(nodes=column.nodes[rows])
                where = survey.label(parents[rows[0]])
                yield from _outside_the_set(survey, part, values, which[rows], f" in {where}")
        if len(which) >= FEWEST_PEERS * len(values):
            return
    classes = [value.translate(_CLASSES) for value in values]
    rows = np.arange(len(which))
    for shape in _SHAPES:
        numbers: dict[str, int] = {}
        shapes = np.array([numbers.setdefault(shape(each), len(numbers)) for each in classes])
        shapes = shapes[which[rows]]
        part = column._replace(nodes=column.nodes[rows], values=column.values[rows])
        yield from _unlike_the_pattern(survey, part, shapes, is_of_length=shape is _layout)
        # What is rare in a coarse shape is not split into yet rarer fine ones.
        rows = rows[~_are_rare(np.bincount(shapes))[shapes]]
        if len(rows) < FEWEST_PEERS:
            break
    yield from _letters_for_digits(column, values, which)
    yield from _impossible_dates(survey, column, values, which)


def _outside_the_set(
    survey: Survey, column: Column, values: list[str], which: Ints, where: str
) -> Iterator[Departure]:
    counts = np.bincount(which, minlength=len(values))
    commonest = Counter(dict(zip(values, counts.tolist(), strict=True))).most_common(_USUAL_NAMED)
    for row in np.flatnonzero(_are_rare(counts)).tolist():
        usual = ", ".join(
            f"{quoted(value)} {times(number)}"
            for value, number in commonest
            if number > counts[row]
        )
        if not usual:
            continue
        yield Departure(
            Slip.RARE_VALUE, column.nodes[which == row], column.nodes,
            column.quoted(values[row]) + where, usual, "Use a usual value",
            novelty=_novelty(counts, row),
            attribute=column.attribute, settings=survey.parent_name,
        )  # fmt: skip


def _are_rare(counts: Ints) -> Flags:
    return (counts > 0) & (counts <= RARE_SHARE**2 * int(counts.sum()) + 1)


def _novelty(counts: Ints, own: int) -> float:
    """Each value was once new (Witten and Bell), and those about as rare as this one count more."""
    fellows = counts[counts <= _FEW * counts[own]].sum() - counts[own]
    return float(_KIND_NOVELTY * np.count_nonzero(counts) + _FELLOW_NOVELTY * fellows)


def _unlike_the_pattern(
    survey: Survey, column: Column, shapes: Ints, *, is_of_length: bool
) -> Iterator[Departure]:
    counts = np.bincount(shapes)
    usual, rare = int(counts.argmax()), _are_rare(counts)
    least = 1 - RARE_SHARE if is_of_length else _USUAL_SHAPE
    if not rare.any() or counts[usual] < least * len(shapes):
        return
    models, numbers = np.unique(column.values[shapes == usual], return_counts=True)
    if len(models) < _FEW:  # So few values make a set, and no pattern.
        return
    model = survey.values[models[numbers.argmax()]]
    if is_of_length and len(model) < _YEAR_DIGITS:  # A counter grows longer; a year does not.
        return
    rows, bits = np.flatnonzero(rare[shapes]), _ID_BITS * (column.attribute in IDS)
    for shape, some in grouped(shapes[rows], rows):
        texts = [survey.values[code] for code in column.values[some].tolist()]
        yield Departure(
            Slip.PATTERN, column.nodes[some], column.nodes, column.quoted(texts[0]),
            f"values like {quoted(model)} {times(int(counts[usual]))}", "Follow their pattern",
            novelty=_novelty(counts, shape), attribute=column.attribute,
            settings=survey.setting, is_counted=False, bits=bits,
            wording={
                node: (f"{column.quoted(text)} breaks the pattern", "")
                for node, text in zip(column.nodes[some].tolist(), texts, strict=True)
            },
        )  # fmt: skip


def _letters_for_digits(column: Column, values: list[str], which: Ints) -> Iterator[Departure]:
    numbers = int(np.array([each.isdigit() for each in values])[which].sum())
    if numbers < len(which) / 2:
        return
    for row, value in enumerate(values):
        meant = value.translate(_LOOK_ALIKES)
        if meant != value and meant.isdigit() and any(map(str.isdigit, value)):
            yield Departure(
                Slip.MISSPELT_VALUE, column.nodes[which == row], column.nodes,
                f"{column.quoted(value)} has a letter for a digit", f"numbers {times(numbers)}",
                f"Write {quoted(meant)}", attribute=column.attribute, is_counted=False,
                bits=_LOOK_ALIKE_BITS,
            )  # fmt: skip


def _impossible_dates(
    survey: Survey, column: Column, values: list[str], which: Ints
) -> Iterator[Departure]:
    dates = {row: match for row, value in enumerate(values) if (match := _DATE.fullmatch(value))}
    wrong = [row for row, match in dates.items() if not _is_a_day(int(match[1]), int(match[2]))]
    if not wrong or len(wrong) > len(dates) / 2:
        return
    sound = np.isin(which, list(dates.keys() - set(wrong))).sum()
    for row in wrong:
        yield Departure(
            Slip.WRONG_NUMBER, column.nodes[which == row], column.nodes,
            f"{column.quoted(values[row])} is no day of the calendar",
            f"real dates {times(int(sound))}", "Write year-month-day",
            novelty=len(wrong) - NEVER_SEEN, attribute=column.attribute, is_counted=False,
        )  # fmt: skip


def _is_a_day(month: int, day: int) -> bool:
    return 1 <= month <= len(_LAST_DAYS) and 1 <= day <= _LAST_DAYS[month - 1]
