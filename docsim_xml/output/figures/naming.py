"""Decides which nodes and groups of the map are named, and how fully."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Points
from docsim_xml.errors import DocsimError
from docsim_xml.output.figures.fitting import NAMES_UP_TO, room_for_key
from docsim_xml.output.figures.geometry import DIRECTIONS
from docsim_xml.output.figures.legend import Entry, most_columns
from docsim_xml.output.figures.lettering import (
    LINE,
    clean,
    shorten,
    width_of,
    wrap_evenly,
)
from docsim_xml.output.figures.map_marks import colours_of, outer_radii
from docsim_xml.output.figures.palette import QUIET_INK
from docsim_xml.output.figures.placing import Board, Label
from docsim_xml.output.figures.similarity_map import SimilarityMap
from docsim_xml.output.figures.subject import FEW_GROUPS

# What a label may cost. The board counts in points of leader line.
_TIDY, _CROWDED, _AWKWARD = 9.0, 24.0, 90.0
_GROUP_NAME = 1.8 * _CROWDED  # Past this, a shorter name is tried.
_SHORTENED = 1.5 * _CROWDED  # The cost of a group's name that lost its marks.

# Lengths in points.
_LONGEST_LINE, _LONGEST_SHARE = 150, 0.45  # of a label, and as a share of the page
_NARROW_LINE = 48  # for a group's marks, where the wide line finds no room
_WORTH_BREAKING = 60  # A shorter name stays on one line.
_RING_ROOM = 1.2  # that the ring of a typical member takes
_BELOW_NODES = 60  # Labels may hang so far below the lowest node.
_CROWDING_REACH = 30  # Nodes so near compete for the room of a name.

_MOST_COVERED = 0.35  # of the picture; names that need more are not tried
_NAME_ANYHOW = 8  # So few nodes are named however awkwardly.
_LETTER_ANYHOW = 40  # nodes; of more, crowded letters are a thicket of leader lines
_MOST_ROUNDS, _LABELS_RETRIED = 4, 100
_AREA_OF_A_NAME = 9000  # square points; on a large map, more names would hide the nodes
_OPEN_NAMES_UP_TO = 400  # nodes
_OPEN_SHARE = 1 / 6  # Of a large map's nodes, so many lie in the open.
_LARGE_NODE, _LARGE_NODES_NAMED = 5, 3  # documents; nodes
_LARGE_GROUP = 1 / FEW_GROUPS  # of the documents; only a few can be so large, and they are named
_GROUPS_NUMBERED = 110
_NEW_NAMED = 25  # nodes; the names of more new ones would hide the map
_SHORT_LABEL = 2  # lines; a longer name is not worth its room unless it is asked for


class Naming(NamedTuple):
    """`key` explains the letters of nodes whose names found no room."""

    board: Board
    key: Sequence[Entry] = ()
    ringed: Sequence[int] = ()
    complete: bool = True


def name_map(chart: SimilarityMap, hulls: dict[int, Points]) -> Naming:
    """Name every node if there is room, else letter them, else name as many as fit."""
    namer = _Namer(chart, hulls)
    if chart.subject.node_is_group:
        return namer.group_nodes()
    if len(chart.members) > NAMES_UP_TO:
        return namer.chosen_nodes()
    nodes = _by_crowding(chart)
    return namer.every_node(nodes) or namer.lettered(nodes) or namer.chosen_nodes()


def _by_crowding(chart: SimilarityMap, some: Sequence[int] | None = None) -> list[int]:
    """The nodes, or some, those with the most others around them first."""
    nodes = list(range(len(chart.places)) if some is None else some)
    apart = np.abs(chart.places[nodes, None] - chart.places)
    crowding = np.exp(-apart / _CROWDING_REACH).sum(axis=1)
    return [nodes[place] for place in np.argsort(-crowding, kind="stable")]


def key_room(chart: SimilarityMap) -> float:
    return room_for_key(chart.style, float(chart.places.imag.max()))


class _Namer:
    def __init__(self, chart: SimilarityMap, hulls: dict[int, Points]) -> None:
        self.chart, self.subject, self.hulls = chart, chart.subject, hulls
        self.width, self.height = chart.style.page_width, chart.places.imag.max() + _BELOW_NODES
        self.measure = min(_LONGEST_SHARE * self.width, _LONGEST_LINE)
        self.few_groups = len(self.subject.groups) <= FEW_GROUPS
        self.say, self.radii = self.subject.wording, outer_radii(chart)
        self.chosen = chart.nodes_with(self.subject.chosen)
        self.node_of = {
            document: node for node, row in enumerate(chart.members) for document in row
        }

    def every_node(self, nodes: Sequence[int]) -> Naming | None:
        members = self.chart.members
        needed = sum(width_of(self.subject.name_of(each)) + LINE for each in members) * LINE
        if needed > _MOST_COVERED * self.width * self.height:
            return None
        if len(members) < len(self.subject.names):
            cost, board = self._best_names(nodes, brief=False)
            if cost <= _TIDY:
                return Naming(board)
        cost, board = self._best_names(nodes, brief=True)
        anyhow = len(nodes) <= _NAME_ANYHOW and cost < np.inf
        return Naming(board) if cost <= _CROWDED or anyhow else None

    def lettered(self, nodes: Sequence[int]) -> Naming | None:
        chart, board = self.chart, self._new_board()
        nodes = [node for node in nodes if node not in self.chosen]
        names = {node: self.subject.name_of(chart.members[node]) for node in nodes}
        if len(nodes) > most_columns(self.width, names.values()) * (key_room(chart) // LINE):
            return None
        self._name_chosen(board)
        singles = self.say("letters")
        alphabet = chain(singles, map("".join, product(singles, repeat=2)))
        in_reading_order = sorted(
            nodes, key=lambda n: (chart.group[n] < 0, chart.group[n], chart.places[n].imag)
        )
        letters = dict(zip(in_reading_order, alphabet, strict=False))
        if not all(self._put(board, node, [Label([letters[node]])], _AWKWARD) for node in nodes):
            return None
        if len(nodes) > _LETTER_ANYHOW and np.mean(board.costs) > _TIDY:
            return None
        self._name_shades(board)
        self._name_unshaded(board)
        key = [Entry(letter, [names[node]], QUIET_INK) for node, letter in letters.items()]
        return Naming(board, key)

    def chosen_nodes(self) -> Naming:
        """The editor's choice, typical members, new and large nodes, and those in the open."""
        chart, members, board = self.chart, self.chart.members, self._new_board()
        typical = [self._typical(group) for group in chart.shaded if self.few_groups]
        self.radii[[*typical, *map(self._typical, chart.unshaded)]] += _RING_ROOM
        self._name_chosen(board)
        self._name_shades(board)
        pointed_at = self._name_unshaded(board)
        board.is_strict = True
        named = [
            node
            for node in typical
            if node in self.chosen or self._put(board, node, self._names(node), _AWKWARD)
        ]
        new = chart.new_nodes if len(chart.new_nodes) <= _NEW_NAMED else []
        for node in new:
            if node not in (*typical, *self.chosen):
                self._put(board, node, self._names(node), _AWKWARD)
        ringed = [*named, *pointed_at] if self.few_groups else []

        by_size = sorted(range(len(members)), key=lambda node: -len(members[node]))
        large = [node for node in by_size[:_LARGE_NODES_NAMED] if len(members[node]) >= _LARGE_NODE]
        budgets = dict.fromkeys(large if self.few_groups else (), 2 * _CROWDED)
        small_map = len(members) <= NAMES_UP_TO
        most = len(members) if small_map else int(self.width * self.height / _AREA_OF_A_NAME)
        if len(self.subject.outliers) <= most:  # Of more, the few named would be arbitrary.
            for document in self.subject.outliers:
                budgets.setdefault(self.node_of[document], _CROWDED)
        if small_map:
            budgets |= dict.fromkeys(_by_crowding(chart)[::-1], 2 * _CROWDED)
        elif len(chart.shaded) <= FEW_GROUPS and len(members) <= _OPEN_NAMES_UP_TO:
            for node in _by_crowding(chart)[::-1][: int(_OPEN_SHARE * len(members))]:
                budgets.setdefault(node, _TIDY)
        for node in list(budgets)[:most]:
            if node not in (*typical, *self.chosen, *new):
                short = (each for each in self._names(node) if len(each.lines) <= _SHORT_LABEL)
                self._put(board, node, short, budgets[node])
        return Naming(board, ringed=ringed, complete=False)

    def group_nodes(self) -> Naming:
        board, groups = self._new_board(), self.chart.group.tolist()
        self._name_chosen(board)
        by_crowding = _by_crowding(self.chart)
        for node in sorted(by_crowding, key=lambda n: groups[n] not in self.subject.group_names):
            group = groups[node]
            labels = self._group_names(group) if group >= 0 else self._names(node)
            self._put(board, node, labels, _AWKWARD)
        return Naming(board)

    def _new_board(self) -> Board:
        chart, hulls = self.chart, list(self.hulls.values())
        return Board(self.width, self.height, (chart.places, self.radii), chart.link_ends, hulls)

    def _name_chosen(self, board: Board) -> None:
        """These come first, and may lie as far off as they must."""
        for node in _by_crowding(self.chart, self.chosen):
            for is_strict in (True, False):
                board.is_strict = is_strict
                if self._put(board, node, self._names(node), np.inf):
                    break
            else:
                name = self.subject.name_of(self.chart.members[node])
                raise DocsimError(
                    f"The map has no room left for '{name}'. "
                    "Name fewer documents, give them shorter titles, or raise --width."
                )
        board.is_strict = False

    def _typical(self, group: int) -> int:
        return self.node_of[self.subject.groups[group].typical]

    def _best_names(self, nodes: Sequence[int], brief: bool) -> tuple[float, Board]:
        """The best of a few rounds; the nodes that fared worst in one go first in the next."""
        trouble, rounds = dict.fromkeys(nodes, 0.0), []
        for attempt in range(min(_MOST_ROUNDS, 1 + _LABELS_RETRIED // len(nodes))):
            board, groups_first = self._new_board(), attempt % 2
            lost = self._name_shades(board) if groups_first else 0
            for node in sorted(nodes, key=lambda node: -trouble[node]):
                placed = self._put(board, node, self._names(node, brief), _AWKWARD)
                trouble[node] += board.costs[-1] if placed else 2 * _AWKWARD
                lost += 0 if placed else np.inf
            lost += 0 if groups_first else self._name_shades(board)
            rounds.append(((sum(board.costs) + lost) / max(1, len(board.costs)), board))
            if rounds[-1][0] < _TIDY / 2:
                break
        cost, board = min(rounds, key=lambda result: result[0])
        self._name_unshaded(board)
        return cost, board

    def _put(self, board: Board, node: int, labels: Iterable[Label], budget: float) -> bool:
        outline = self.chart.places[node] + self.radii[node] * DIRECTIONS
        group = int(self.chart.group[node])
        if group in self.hulls and np.count_nonzero(self.chart.group == group) == 1:
            outline = self.hulls[group]
        return any(board.place(label, outline, budget, node) for label in labels)

    def _numbered(self, groups: Iterable[int]) -> list[int]:
        """As many as a map can tell apart, those with the editor's names first."""
        return sorted(groups, key=lambda n: n not in self.subject.group_names)[:_GROUPS_NUMBERED]

    def _name_shades(self, board: Board) -> float:
        """Returns the cost of the names that had to be cut down or left out."""
        lost, last_resort = 0.0, 3 * _AWKWARD if self.few_groups else 2 * _CROWDED
        for number in self._numbered(self.hulls):
            hull, (*full, bare) = self.hulls[number], self._group_names(number)
            budget = 3 * _AWKWARD if number in self.subject.group_names else _GROUP_NAME
            label = next((each for each in full if board.place(each, hull, budget)), None)
            if label is None and not board.place(bare, hull, last_resort):
                lost = np.inf
            elif full and (label is None or (label is full[-1] and len(full) > 1)):
                lost += _SHORTENED
        return lost

    def _name_unshaded(self, board: Board) -> list[int]:
        """A group without a shade is named at its typical member. Returns those nodes."""
        budget, named = 2 * _AWKWARD if self.few_groups else _AWKWARD, []
        for number in self._numbered(self.chart.unshaded):
            if self._put(board, self._typical(number), self._group_names(number), budget):
                named.append(self._typical(number))
        return named

    def _names(self, node: int, brief: bool = True) -> Iterator[Label]:
        """Ways to write a node's name, the best first."""
        documents = self.chart.members[node]
        if len(documents) > 1 and not brief and node not in (*self.chosen, *self.chart.new_nodes):
            first, second = (shorten(self.subject.titles[d], self.measure) for d in documents[:2])
            size, comma = self.say.counted("documents", len(documents)), self.say("comma")
            more = f"{comma}…" if len(documents) > 2 else ""
            lines = self.say("described", group=size, description=""), first + comma, second + more
            yield Label(list(map(clean, lines)))
        name = self.subject.name_of(documents)
        yield Label(wide := wrap_evenly(name, self.measure))
        if _WORTH_BREAKING < (width := width_of(name)) < 2 * self.measure:
            narrower = wrap_evenly(name, 2 / 3 * min(width, self.measure))
            if len(narrower) <= len(wide) + 1:
                yield Label(narrower)

    def _group_names(self, number: int) -> Iterator[Label]:
        """Ways to write a group's name, the best first; the last is its number alone.

        Only a stable group is named by what marks it out.
        """
        subject, colour = self.subject, colours_of(self.chart, number).text
        name = clean(self.say("group", number=subject.number_of(number)))
        marks = subject.described(number) if subject.groups[number].is_stable else ()
        is_large = len(subject.groups[number].members) >= _LARGE_GROUP * len(subject.names)
        if own := subject.group_names.get(number):
            yield Label(wrap_evenly(own, self.measure, bold=True), colour, bold=True)
        elif marks and (self.few_groups or is_large):
            one_line = clean(
                self.say("described", group=name, description=self.say.inset(marks[0]))
            )
            if width_of(one_line, bold=True) <= self.measure:
                yield Label([one_line], colour, bold=True)
            for width in (self.measure, _NARROW_LINE):
                lines = wrap_evenly(marks[0], width, bold=True)
                if len(lines) <= 2 and " ".join(lines) == marks[0]:  # no word is broken
                    yield Label([name, *lines], colour, bold=True)
        if self.few_groups and not own:
            yield Label([name], colour, bold=True)
        yield Label([subject.number_of(number)], colour, bold=True)
