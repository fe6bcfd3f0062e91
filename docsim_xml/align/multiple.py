"""Many sides in one alignment: each in turn is aligned with the columns of those before it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from docsim_xml.align.anchors import phrases
from docsim_xml.align.columns import Column, best_columns
from docsim_xml.align.moves import find_moves
from docsim_xml.align.pairwise import align
from docsim_xml.align.runs import UNPAIRED, Alignment, positions
from docsim_xml.align.scraps import align_torn, is_torn
from docsim_xml.align.sides import Pause, Side
from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.progress import track

_SHORTEST_MOVE = 4
"""In items. Fewer that change places stay where they stand, as in an editor's table."""
_LONGEST_REVISION = 100
"""So many unpaired items in a row do not end a moved passage."""
_LONG_GAP = 6
"""Where the nearest side lacks so many items in a row, the next nearest stands in for it."""
_LEAST_SHARED = 0.15
"""Of the shorter of two sides. Unrelated prose in one language pairs under a tenth."""


class Placement(NamedTuple):
    """Where one side's items stand."""

    columns: Ints
    """Of each item. They rise, but for those of the moved passages."""
    moves: list[range]
    """The items that the side has out of the columns' order."""

    def in_order(self) -> Flags:
        """Whether each item is outside the moved passages."""
        found = np.ones(len(self.columns), bool)
        for move in self.moves:
            found[move.start : move.stop] = False
        return found


def align_all(sides: Sequence[Side]) -> dict[int, Placement]:
    """The placement of each side, by its number, but for those unrelated to the main body.

    The order of work follows from what the sides share; only ties go by their numbers.
    """
    shared = _shared_phrases(sides)
    profile = _Profile(sides, shared, first=int((shared.sum(axis=1) - shared.diagonal()).argmax()))
    # The first side sets the order of the columns, and should not be the odd one out.
    if (rival := profile.side_with_the_usual_order()) is not None:
        profile = min(profile, _Profile(sides, shared, rival), key=_Profile.moved_items)
    return dict(sorted(profile.placed.items()))


def _shared_phrases(sides: Sequence[Side]) -> Floats:
    """For each two sides, how many distinct pairs of neighbouring items both have."""
    found = [np.unique(phrases(np.array(side.items, np.int64), 2)) for side in sides]
    distinct, numbers = np.unique(np.concatenate(found), return_inverse=True)
    has = np.zeros((len(sides), len(distinct)), bool)
    has[np.repeat(np.arange(len(sides)), list(map(len, found))), numbers] = True
    return np.array([has[:, row].sum(axis=1) for row in has], float)


class _Profile:
    """The columns so far, and the sides that stand in them."""

    def __init__(self, sides: Sequence[Side], shared: Floats, first: int) -> None:
        self._sides = sides
        sizes = shared.diagonal()
        self._nearness = shared / np.minimum.outer(sizes, sizes).clip(1)
        self.placed = {first: Placement(np.arange(len(sides[first].items)), [])}
        self._spellings = [{spelling} for spelling in sides[first].spellings]
        waiting = [number for number in range(len(sides)) if number != first]
        for _ in track(range(len(waiting)), "Aligning", len(waiting)):
            number = waiting.pop(int(shared[np.ix_(waiting, list(self.placed))].max(1).argmax()))
            self._add(number)

    def moved_items(self) -> int:
        return sum(len(move) for each in self.placed.values() for move in each.moves)

    def side_with_the_usual_order(self) -> int | None:
        """One that has moved what most of the sides have moved, if there is any such passage."""
        votes = np.zeros(len(self._spellings), int)
        for each in self.placed.values():
            votes[each.columns] += np.where(each.in_order(), -1, 1)
        agreed = {
            number: int((votes[each.columns[~each.in_order()]] > 0).sum())
            for number, each in self.placed.items()
        }
        best = max(agreed, key=agreed.__getitem__)
        return best if agreed[best] >= _SHORTEST_MOVE else None

    def _add(self, number: int) -> None:
        side = self._sides[number]
        guide, guide_columns = self._guide(number)
        whole = align_torn(guide, side) if is_torn(side) else align(guide, side)
        moves = [
            move
            for move in ([] if is_torn(side) else find_moves(whole.runs, guide, side))
            if sum(run.size for run in move.runs) >= _SHORTEST_MOVE
        ]
        paired = sum(run.size for each in (whole, *moves) for run in each.runs)
        intact = len(side.items) - len(side.lacunae)  # Each lacuna may have cut an item short.
        if not paired or paired < _LEAST_SHARED * min(intact, len(guide.items)):
            return
        placer = _Placer(side, self._spellings, guide, guide_columns)
        for move in _whole_passages(moves, whole):
            placer.place_move(move)
        placer.place_rest(whole)
        self._insert(number, placer.columns, sorted(placer.moves, key=lambda move: move.start))

    def _guide(self, number: int) -> tuple[Side, Ints]:
        """The columns as one more side, read wherever possible as the nearest side reads them."""
        count = len(self._spellings)
        owners, items = np.full(count, UNPAIRED), np.zeros(count, int)
        is_open = np.ones(count, bool)
        for other in sorted(self.placed, key=lambda other: -self._nearness[number, other]):
            columns = self.placed[other].columns
            taken = np.flatnonzero(is_open[columns])
            owners[columns[taken]], items[columns[taken]] = other, taken
            is_open &= ~_spanned(np.sort(columns), count)
        columns = np.flatnonzero(owners != UNPAIRED)
        sources = list(zip(owners[columns].tolist(), items[columns].tolist(), strict=True))
        sides = self._sides
        guide = Side(
            [sides[owner].items[item] for owner, item in sources],
            [sides[owner].spellings[item] for owner, item in sources],
            [*(sides[owner].joints[item] for owner, item in sources), None],
            [*(sides[owner].pauses[item] for owner, item in sources), Pause.BLOCK],
        )
        return guide, columns

    def _insert(self, number: int, columns: Ints, moves: list[range]) -> None:
        """Give each unpaired item a new column, after that of the item before it."""
        count, new = len(self._spellings), np.flatnonzero(columns == UNPAIRED)
        after = columns.copy()
        in_order = np.flatnonzero(Placement(columns, moves).in_order())
        for items in (in_order, *map(np.array, moves)):
            after[items] = np.maximum.accumulate(columns[items])
        # Items before the first that is paired belong just before that one.
        paired = columns[in_order][columns[in_order] != UNPAIRED]
        after[after == UNPAIRED] = paired[0] - 1 if len(paired) else UNPAIRED
        order = np.argsort(np.concatenate((np.arange(count), after[new])), kind="stable")
        renumbered = np.argsort(order)
        columns[new] = count + np.arange(len(new))
        self._spellings += [set() for _ in new]
        for column, spelling in zip(columns.tolist(), self._sides[number].spellings, strict=True):
            self._spellings[column].add(spelling)
        self._spellings = [self._spellings[column] for column in order.tolist()]
        self.placed[number] = Placement(columns, moves)
        for other, each in self.placed.items():
            self.placed[other] = each._replace(columns=renumbered[each.columns])


def _whole_passages(moves: Sequence[Alignment], settled: Alignment) -> list[Alignment]:
    """With those moves made one that follow each other on both sides, past a revision."""
    in_a, in_b = positions([run for each in (settled, *moves) for run in each.runs])
    in_a, in_b = np.sort(in_a), np.sort(in_b)
    found: list[Alignment] = []
    for move in moves:
        if found and 0 <= move.start.b - (end := found[-1].end).b <= _LONGEST_REVISION:
            between = np.ptp(in_a.searchsorted([end.a, move.start.a]))
            if not between and not np.ptp(in_b.searchsorted([end.b, move.start.b])):
                found[-1] = Alignment(found[-1].start, move.end, found[-1].runs + move.runs)
                continue
        found.append(move)
    return found


def _spanned(columns: Ints, count: int) -> Flags:
    """The columns that a side has, and the short gaps between them."""
    following = np.searchsorted(columns, np.arange(count))
    is_short = np.concatenate(([False], np.diff(columns) <= _LONG_GAP, [False]))
    found: Flags = is_short[following]
    found[columns] = True
    return found


class _Placer:
    """From a side's alignment with the guide to its columns.

    The guide has one reading of each column, so what lies round its gaps is aligned anew with all.
    """

    def __init__(
        self, side: Side, spellings: list[set[str]], guide: Side, guide_columns: Ints
    ) -> None:
        self._side, self._spellings = side, spellings
        self._guide, self._guide_columns = guide, guide_columns
        is_usual = np.zeros(len(spellings), bool)
        is_usual[guide_columns] = True
        self._is_usual: list[bool] = is_usual.tolist()
        self._is_taken = np.zeros(len(spellings), bool)
        self.columns = np.full(len(side.items), UNPAIRED)
        self.moves: list[range] = []

    def place_move(self, move: Alignment) -> None:
        first, last = self._guide_columns[[move.start.a, move.end.a - 1]].tolist()
        items = range(move.start.b, move.end.b)
        self._place(move, items, range(first, last + 1))
        paired = np.flatnonzero(self.columns[items] != UNPAIRED)
        if len(paired):
            self.moves.append(items[paired[0] : paired[-1] + 1])
            self._is_taken[first : last + 1] = True

    def place_rest(self, whole: Alignment) -> None:
        self._place(whole, range(len(self.columns)), range(len(self._spellings)))

    def _place(self, alignment: Alignment, items: range, columns: range) -> None:
        in_guide, firm = self._firm_pairs(alignment)
        self.columns[firm] = self._guide_columns[in_guide]
        firm_items = [items.start - 1, *firm.tolist(), items.stop]
        firm_columns = [columns.start - 1, *self.columns[firm].tolist(), columns.stop]
        for (item, end), (column, stop) in zip(
            pairwise(firm_items), pairwise(firm_columns), strict=True
        ):
            if item + 1 < end:
                self._fill(range(item + 1, end), range(column + 1, stop))

    def _firm_pairs(self, alignment: Alignment) -> tuple[Ints, Ints]:
        """The pairs of equal items whose neighbours are paired in step with them."""
        ours, theirs = positions(alignment.runs)
        if is_torn(self._side):
            return ours, theirs
        shifts = np.concatenate(([alignment.start.a - alignment.start.b], ours - theirs,
                                 [alignment.end.a - alignment.end.b]))  # fmt: skip
        is_firm = (shifts[1:-1] == shifts[:-2]) & (shifts[1:-1] == shifts[2:])
        is_firm &= np.array(self._guide.items)[ours] == np.array(self._side.items)[theirs]
        return ours[is_firm], theirs[is_firm]

    def _fill(self, items: range, columns: range) -> None:
        for part in self._unmoved(items):
            free = (columns.start + np.flatnonzero(~self._is_taken[columns])).tolist()
            offered = [Column(self._spellings[each], self._is_usual[each]) for each in free]
            for item, found in zip(part, best_columns(self._side, part, offered), strict=True):
                if found != UNPAIRED:
                    self.columns[item] = free[found]
                    columns = range(free[found] + 1, columns.stop)

    def _unmoved(self, items: range) -> Iterator[range]:
        inside = sorted((move.start, move.stop) for move in self.moves if move.start in items)
        for (_, start), (stop, _) in pairwise([(0, items.start), *inside, (items.stop, 0)]):
            if start < stop:
                yield range(start, stop)
