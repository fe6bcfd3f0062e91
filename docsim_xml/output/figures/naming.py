"""Decides which nodes and groups of the map are named, and how fully."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from docsim_xml.errors import counted
from docsim_xml.output.figures.fitting import NAMES_UP_TO
from docsim_xml.output.figures.geometry import DIRECTIONS
from docsim_xml.output.figures.legend import Entry, most_columns
from docsim_xml.output.figures.lettering import LINE, clean, shorten, width_of, wrap_evenly
from docsim_xml.output.figures.map_marks import colours_of
from docsim_xml.output.figures.palette import QUIET_INK
from docsim_xml.output.figures.placing import Board, Label
from docsim_xml.output.figures.similarity_map import SimilarityMap
from docsim_xml.output.figures.subject import FEW_GROUPS, Points

_OPEN_NAMES_UP_TO = 400  # nodes
# The board counts a label's cost in points of leader line.
_TIDY, _CROWDED, _AWKWARD = 9.0, 24.0, 90.0
_LETTERS = [letter for letter in ascii_letters if letter not in "lIO"]


class Naming(NamedTuple):
    """`key` explains the letters of nodes whose names found no room."""

    board: Board
    key: Sequence[Entry] = ()
    ringed: Sequence[int] = ()
    complete: bool = True


def name_map(chart: SimilarityMap, hulls: dict[int, Points]) -> Naming:
    """Name every node if there is room, else letter them, else name those that stand for many."""
    namer = _Namer(chart, hulls)
    if chart.subject.node_is_group:
        return namer.group_nodes()
    if len(chart.members) > NAMES_UP_TO:
        return namer.chosen_nodes()
    nodes = _by_crowding(chart)
    return namer.every_node(nodes) or namer.lettered(nodes) or namer.chosen_nodes()


def _by_crowding(chart: SimilarityMap) -> list[int]:
    """The nodes, those with the most others around them first."""
    crowding = np.exp(-np.abs(chart.places[:, None] - chart.places) / 30).sum(axis=1)
    return [int(node) for node in np.argsort(-crowding, kind="stable")]


def key_room(chart: SimilarityMap) -> float:
    """The height that the page is sure to have left for a key of names."""
    rest_of_legend = 90 + 2.5e4 / chart.style.page_width
    return float(chart.style.page_height - np.ptp(chart.places.imag) - rest_of_legend)


class _Namer:
    def __init__(self, chart: SimilarityMap, hulls: dict[int, Points]) -> None:
        self.chart, self.subject, self.hulls = chart, chart.subject, hulls
        self.width = chart.style.page_width
        self.measure = min(0.45 * self.width, 150)  # the longest line of a label
        self.few_groups = len(self.subject.groups) <= FEW_GROUPS

    def every_node(self, nodes: Sequence[int]) -> Naming | None:
        chart = self.chart
        area = self.width * (np.ptp(chart.places.imag) + 80)
        needed = sum(width_of(self.subject.name_of(m)) + 8 for m in chart.members) * LINE
        if needed < 0.35 * area:
            merged = len(chart.members) < len(self.subject.names)
            for brief, limit in [(False, _TIDY)] * merged + [(True, _CROWDED)]:
                cost, board = self._best_names(nodes, brief)
                if cost <= limit or (brief and len(nodes) <= 8 and cost < np.inf):
                    return Naming(board)
        return None

    def lettered(self, nodes: Sequence[int]) -> Naming | None:
        chart, board = self.chart, self._new_board()
        if len(nodes) > most_columns(self.width) * (key_room(chart) // LINE):
            return None
        alphabet = chain(_LETTERS, map("".join, product(_LETTERS, repeat=2)))
        in_reading_order = sorted(
            nodes, key=lambda n: (chart.group[n] < 0, chart.group[n], chart.places[n].imag)
        )
        letters = dict(zip(in_reading_order, alphabet, strict=False))
        if not all(self._put(board, node, [Label([letters[node]])], _AWKWARD) for node in nodes):
            return None
        self._name_groups(board)
        key = [
            Entry(letter, [self.subject.name_of(chart.members[node])], QUIET_INK)
            for node, letter in letters.items()
        ]
        return Naming(board, key)

    def chosen_nodes(self) -> Naming:
        """Typical members, outliers, the nodes of most documents, and any that lie in the open."""
        subject, members, board = self.subject, self.chart.members, self._new_board()
        self._name_groups(board)
        node_of = {document: node for node, row in enumerate(members) for document in row}
        typical = [node_of[group.typical] for group in subject.groups if self.few_groups]
        by_size = sorted(range(len(members)), key=lambda node: -len(members[node]))
        budgets = dict.fromkeys(typical, self.width**2 / 1900)
        for node in (node_of[document] for document in subject.outliers):
            budgets.setdefault(node, 1.5 * _CROWDED)
        for node in (node for node in by_size[:3] if len(members[node]) > 4):
            budgets.setdefault(node, 2 * _CROWDED)
        if self.few_groups and len(members) <= _OPEN_NAMES_UP_TO:
            for node in _by_crowding(self.chart)[::-1][: len(members) // 6]:
                budgets.setdefault(node, _TIDY)
        named = [
            node
            for node, budget in islice(budgets.items(), int(self.width**2 / 9000) + len(typical))
            if self._put(board, node, self._names(node, True), budget)
        ]
        return Naming(board, ringed=[node for node in named if node in typical], complete=False)

    def group_nodes(self) -> Naming:
        board = self._new_board()
        for node in _by_crowding(self.chart):
            group = int(self.chart.group[node])
            labels = self._group_names(group) if group >= 0 else self._names(node, True)
            self._put(board, node, labels, _AWKWARD)
        return Naming(board)

    def _new_board(self) -> Board:
        chart = self.chart
        frame = self.width, chart.places.imag.min() - 60, chart.places.imag.max() + 60
        return Board(frame, (chart.places, chart.radii), chart.link_ends, list(self.hulls.values()))

    def _best_names(self, nodes: Sequence[int], brief: bool) -> tuple[float, Board]:
        """The best of a few rounds; the nodes that fared worst in one go first in the next."""
        trouble, rounds = dict.fromkeys(nodes, 0.0), []
        for attempt in range(min(4, 1 + 100 // len(nodes))):
            board, groups_first = self._new_board(), attempt % 2
            lost = self._name_groups(board) if groups_first else 0
            for node in sorted(nodes, key=lambda node: -trouble[node]):
                placed = self._put(board, node, self._names(node, brief), _AWKWARD)
                trouble[node] += board.costs[-1] if placed else 2 * _AWKWARD
                lost += 0 if placed else np.inf
            lost += 0 if groups_first else self._name_groups(board)
            rounds.append(((sum(board.costs) + lost) / max(1, len(board.costs)), board))
            if rounds[-1][0] < _TIDY / 2:
                break
        return min(rounds, key=lambda result: result[0])

    def _put(self, board: Board, node: int, labels: Iterable[Label], budget: float) -> bool:
        outline = self.chart.places[node] + self.chart.radii[node] * DIRECTIONS
        group = int(self.chart.group[node])
        if group in self.hulls and np.count_nonzero(self.chart.group == group) == 1:
            outline = self.hulls[group]
        return any(board.place(label, outline, budget, node) for label in labels)

    def _name_groups(self, board: Board) -> float:
        """Returns the cost of the names that had to be cut down or left out."""
        lost = 0.0
        for number, hull in self.hulls.items():
            *full, bare = self._group_names(number)
            for label in full:
                if board.place(label, hull, 1.8 * _CROWDED):
                    lost += 1.5 * _CROWDED * (label is full[-1] and len(full) > 1)
                    break
            else:
                placed = board.place(bare, hull, 3 * _AWKWARD if self.few_groups else 2 * _CROWDED)
                lost += 1.5 * _CROWDED * bool(full) if placed else np.inf
        return lost

    def _names(self, node: int, brief: bool) -> Iterator[Label]:
        """Ways to write a node's name, the best first."""
        documents = self.chart.members[node]
        if len(documents) > 1 and not brief:
            names = [shorten(self.subject.titles[d], self.measure) + "," for d in documents[:2]]
            names[1] = f"{names[1]} …" if len(documents) > 2 else names[1][:-1]
            yield Label([f"{counted(len(documents), 'document')}:", *names])
        name = self.subject.name_of(documents)
        yield Label(wrap_evenly(name, self.measure))
        if 60 < (width := width_of(name)) < 2 * self.measure:
            yield Label(wrap_evenly(name, 0.65 * min(width, self.measure)))

    def _group_names(self, number: int) -> Iterator[Label]:
        """Ways to write a group's name, the best first; the last is its number alone."""
        marks, colour = self.subject.groups[number].marks, colours_of(self.chart, number).text
        if self.few_groups:
            name = f"Group {number + 1}"
            if marks and width_of(f"{name} ({marks[0]})", bold=True) <= self.measure:
                yield Label([clean(f"{name} ({marks[0]})")], colour, bold=True)
            for width in (0.8 * self.measure, 48) if marks else ():
                lines = wrap_evenly(marks[0], width, bold=True)
                if len(lines) <= 2 and " ".join(lines) == marks[0]:  # no word is broken
                    yield Label([name, *lines], colour, bold=True)
            yield Label([name], colour, bold=True)
        yield Label([str(number + 1)], colour, bold=True)
