"""Decides which nodes and groups of the map are named, and how fully."""

from collections.abc import Iterable, Iterator
from itertools import chain, product
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from docsim_xml.errors import counted
from docsim_xml.output.figures.fitting import NAMES_UP_TO
from docsim_xml.output.figures.geometry import DIRECTIONS
from docsim_xml.output.figures.legend import Entry
from docsim_xml.output.figures.lettering import LINE, shorten, width_of, wrap
from docsim_xml.output.figures.palette import QUIET_INK, GroupColours
from docsim_xml.output.figures.placing import Board, Label
from docsim_xml.output.figures.similarity_map import SimilarityMap
from docsim_xml.output.figures.subject import Points

_FULL_GROUP_NAMES_UP_TO = 12
_GROUPS_NUMBERED = 150
_NEAR, _FAR = 40.0, 120.0


class Naming(NamedTuple):
    """`key` explains the letters of nodes whose names found no room."""

    board: Board
    key: list[Entry]
    unnamed: int


def name_map(
    chart: SimilarityMap, hulls: dict[int, Points], colours: dict[int, GroupColours]
) -> Naming:
    """Name every node if there is room, else the ones that stand for the rest."""
    namer = _Namer(chart, hulls, colours)
    size = len(chart.members)
    if size <= NAMES_UP_TO and (naming := namer.every_node()):
        return naming
    return namer.chosen_nodes()


class _Namer:
    def __init__(
        self, chart: SimilarityMap, hulls: dict[int, Points], colours: dict[int, GroupColours]
    ) -> None:
        self.chart, self.subject, self.hulls, self.colours = chart, chart.subject, hulls, colours
        self.width = chart.style.page_width
        self.measure = min(0.45 * self.width, 150)  # the longest line of a label

    def _new_board(self) -> Board:
        chart = self.chart
        ends = np.array([link[:2] for link in chart.links], dtype=int).reshape(-1, 2)
        frame = self.width, chart.places.imag.min() - 60, chart.places.imag.max() + 60
        links = chart.places[ends[:, 0]], chart.places[ends[:, 1]]
        return Board(frame, (chart.places, chart.radii), links, list(self.hulls.values()))

    def _put(self, board: Board, node: int, labels: Iterable[Label], reach: float) -> bool:
        outline = self.chart.places[node] + self.chart.radii[node] * DIRECTIONS
        return any(board.place(label, outline, reach, node) for label in labels)

    def _names(self, node: int, brief: bool) -> Iterator[Label]:
        """Ways to write a node's name, the best first."""
        documents = self.chart.members[node]
        if self.subject.node_is_group:
            yield from self._group_names(int(self.chart.group[node]))
            return
        if len(documents) > 1 and not brief:
            shown = 2 if len(documents) != 3 else 3
            names = [shorten(self.subject.titles[d], self.measure) for d in documents[:shown]]
            if len(documents) > shown:
                names[-1] += ", …"
            yield Label([f"{counted(len(documents), 'document')}:", *names])
        name = self.subject.name_of(documents)
        yield Label(wrap(name, self.measure))
        if 60 < width_of(name) < 3 * self.measure:
            yield Label(
                wrap(name, max(0.62 * min(width_of(name), self.measure), width_of(name) / 3))
            )

    def _group_names(self, number: int, in_full: bool = True) -> Iterator[Label]:
        marks, colour = self.subject.groups[number].marks, self.colours[number].text
        if marks and in_full and len(self.subject.groups) <= _FULL_GROUP_NAMES_UP_TO:
            lines = wrap(f"{number + 1} · {marks[0]}", 0.8 * self.measure, bold=True, most=3)
            if len(lines) < 3:
                yield Label(lines, colour, bold=True)
        yield Label([str(number + 1)], colour, bold=True)

    def _name_groups(self, board: Board, in_full: bool) -> bool:
        named = []
        for number, hull in list(self.hulls.items())[:_GROUPS_NUMBERED]:
            *full, bare = self._group_names(number, in_full)
            named.append(
                any(board.place(label, hull, 10) for label in full)
                or board.place(bare, hull, _NEAR if len(self.hulls) > 30 else _FAR)
            )
        return all(named)

    def every_node(self) -> Naming | None:
        """Names, and letters for the nodes that have no room for theirs; or nothing."""
        chart = self.chart
        crowding = np.exp(-np.abs(chart.places[:, None] - chart.places) / 30).sum(axis=1)
        nodes = np.argsort(-crowding, kind="stable").tolist()
        area = self.width * (np.ptp(chart.places.imag) + 80)
        needed = sum(width_of(self.subject.name_of(m)) + 8 for m in chart.members) * LINE
        if needed < 0.4 * area:
            # A node that found no room goes first in the next round.
            for brief, groups_first in [(False, True), (False, False), *[(True, False)] * 3]:
                board = self._new_board()
                if groups_first:
                    self._name_groups(board, in_full=True)
                missed = [n for n in nodes if not self._put(board, n, self._names(n, brief), _NEAR)]
                if not missed and (groups_first or self._name_groups(board, in_full=True)):
                    return Naming(board, [], 0)
                nodes = missed + [node for node in nodes if node not in missed]
        return None if self.subject.node_is_group else self._lettered(nodes)

    def _lettered(self, nodes: list[int]) -> Naming | None:
        chart, board = self.chart, self._new_board()
        typical = set(self._chosen()[: len(self.subject.groups)]) if len(self.hulls) <= 8 else set()
        self._name_groups(board, in_full=False)
        rest = [
            node
            for node in nodes
            if node not in typical or not self._put(board, node, self._names(node, True), 20)
        ]
        in_reading_order = sorted(rest, key=lambda n: (chart.group[n], chart.places[n].imag))
        alphabet = chain(ascii_lowercase, map("".join, product(ascii_lowercase, repeat=2)))
        letters = dict(zip(in_reading_order, alphabet, strict=False))
        key = [
            Entry(letter, self.subject.name_of(chart.members[node]), QUIET_INK)
            for node, letter in letters.items()
        ]
        key_height = LINE * len(key) / max(1, int(self.width / 115))
        if key_height > 0.33 * chart.style.page_height:
            return None
        if all(self._put(board, node, [Label([letters[node]])], _NEAR) for node in rest):
            return Naming(board, key, 0)
        return None

    def _chosen(self) -> list[int]:
        """The nodes of typical members, then of outliers, then of many documents."""
        members = self.chart.members
        node_of = {
            document: node for node, documents in enumerate(members) for document in documents
        }
        documents = [*(group.typical for group in self.subject.groups), *self.subject.outliers]
        by_size = sorted(range(len(members)), key=lambda node: -len(members[node]))
        large = [node for node in by_size[:4] if len(members[node]) > 2]
        return list(dict.fromkeys([*(node_of[document] for document in documents), *large]))

    def chosen_nodes(self) -> Naming:
        chart, board = self.chart, self._new_board()
        self._name_groups(board, in_full=True)
        if self.subject.node_is_group:
            nodes, reach = list(range(min(len(chart.members), _GROUPS_NUMBERED))), _NEAR
        else:
            nodes, reach = self._chosen()[: int(self.width**2 / 16000) + 5], _FAR
        named = sum(self._put(board, node, self._names(node, True), reach) for node in nodes)
        return Naming(board, [], len(chart.members) - named)
