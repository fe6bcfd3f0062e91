"""A few items against a few columns of an alignment of many sides: the best of all pairings."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel, Prefix

from docsim_xml.align.runs import UNPAIRED
from docsim_xml.align.sides import Pause, Side

# Scores, on a scale on which opening a gap costs 1.
_EQUAL = 2.0
_UNLIKE = -0.4
"""An unlike item takes the place of another, rather than leave two gaps."""
_UNLIKE_AT_BREAK = -2.0
"""But not where a side breaks off: it would take the place of some item at random."""
_LIKENESS_BY_CHANCE = 0.5
_STEM, _FIRST_LETTER = 3, 0.2
"""Each of so many first letters that agree makes up this share of what two spellings lack."""
_OPENING, _OPENING_AT_BLOCK, _WIDENING = 1.0, 0.6, 0.1
_WIDENING_AT_LACUNA = 0.02
"""Little, but enough that the scraps of a torn leaf stay together."""
_RARE_COLUMN = 0.1
"""Taken off a pairing with a column that most sides lack, to break ties."""
_BREAK = 12
"""With so many more columns than items, or the reverse, one side has broken off."""
_MOST_CELLS = 40_000
"""Passages of 200 items a side with no anchor are not the same text."""
_REMEMBERED_PAIRS = 2**16
_NEVER = float("-inf")
_PAIRED, _PASSED, _ADDED = range(3)
_PREFERRED = _PAIRED, _ADDED, _PASSED
"""On a tie, from the end back. So of two items that change places, the later column is new."""


class Column(NamedTuple):
    spellings: Collection[str]
    is_usual: bool
    """The side to be placed is expected to have an item here. Other columns are passed freely."""


def best_columns(side: Side, items: range, columns: Sequence[Column]) -> list[int]:
    """For each item its column, or UNPAIRED: Gotoh's alignment, with affine gaps."""
    reach = _MOST_CELLS // (2 * len(items))
    if len(columns) > 2 * reach > len(items):
        # Few items in a wide gap belong to one of its edges, if anywhere.
        edges = [*range(reach), *range(len(columns) - reach, len(columns)), UNPAIRED]
        return [edges[each] for each in best_columns(side, items, [columns[n] for n in edges[:-1]])]
    if not columns or len(columns) > 2 * reach:
        return [UNPAIRED] * len(items)
    if len(items) == len(columns) == 1:
        return [0]
    surplus = sum(column.is_usual for column in columns) - len(items)
    unlike = _UNLIKE_AT_BREAK if abs(surplus) >= _BREAK else _UNLIKE
    # For each number of items and of columns used, the best score that ends in each kind of step.
    table: list[list[tuple[float, float, float]]] = []
    for joint in range(items.start, items.stop + 1):
        opening, widening = _cost_of_passing(side, joint)
        above = table[-1] if table else None
        row = [(_NEVER, _NEVER, _adding(above[0])) if above else (0.0, _NEVER, _NEVER)]
        for number, (spellings, is_usual) in enumerate(columns):
            paired, passed, added = row[-1]
            if is_usual:
                passed = max(paired - opening, added - opening, passed - widening)
                paired = added = _NEVER
            if above:
                score = _score(side.spellings[joint - 1], spellings, unlike)
                paired = max(paired, max(above[number]) + score - _RARE_COLUMN * (not is_usual))
                added = max(added, _adding(above[number + 1]))
            row.append((paired, passed, added))
        table.append(row)
    return _traced(table, side, items, columns)


def _cost_of_passing(side: Side, joint: int) -> tuple[float, float]:
    """What it costs to open a gap at a joint, and to widen it by a column."""
    if side.lacunae and side.lacunae_in(joint, joint):
        return 0.0, _WIDENING_AT_LACUNA
    return _OPENING_AT_BLOCK if side.pauses[joint] == Pause.BLOCK else _OPENING, _WIDENING


def _adding(scores: tuple[float, float, float]) -> float:
    paired, passed, added = scores
    return max(paired - _OPENING, passed - _OPENING, added - _WIDENING)


def _score(spelling: str, others: Collection[str], unlike: float) -> float:
    if spelling in others:
        return _EQUAL
    likeness = max([_likeness(spelling, other) for other in others])
    share = max(0.0, likeness - _LIKENESS_BY_CHANCE) / (1 - _LIKENESS_BY_CHANCE)
    return unlike + share * (_EQUAL - unlike)


@lru_cache(_REMEMBERED_PAIRS)
def _likeness(a: str, b: str) -> float:
    """Winkler's idea: a shared start says more than a shared ending, which may be an inflection."""
    likeness = Indel.normalized_similarity(a, b)
    return likeness + _FIRST_LETTER * min(_STEM, Prefix.similarity(a, b)) * (1 - likeness)


def _traced(
    table: list[list[tuple[float, float, float]]],
    side: Side,
    items: range,
    columns: Sequence[Column],
) -> list[int]:
    found = [UNPAIRED] * len(items)
    item, column = len(items), len(columns)
    scores: Sequence[float] = table[item][column]
    while item and column:
        step = max(_PREFERRED, key=scores.__getitem__)
        here, left = table[item][column], table[item][column - 1]
        if not columns[column - 1].is_usual and left[step] == here[step]:
            column -= 1
            scores = [score if kind == step else _NEVER for kind, score in enumerate(left)]
        elif step == _PAIRED:
            item, column = item - 1, column - 1
            found[item] = column
            scores = table[item][column]
        elif step == _PASSED:
            opening, widening = _cost_of_passing(side, items.start + item)
            column -= 1
            scores = [left[_PAIRED] - opening, left[_PASSED] - widening, left[_ADDED] - opening]
        else:
            item -= 1
            paired, passed, added = table[item][column]
            scores = [paired - _OPENING, passed - _OPENING, added - _WIDENING]
    return found
