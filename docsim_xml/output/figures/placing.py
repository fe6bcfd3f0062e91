"""Finds room for labels on the map: near what they name, clear of each other and of nodes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Points
from docsim_xml.groups.territories import SIDES, reach_of, within
from docsim_xml.output.figures.geometry import DIRECTIONS, crossings, distance_to_boxes
from docsim_xml.output.figures.lettering import ASCENT, LINE, width_of
from docsim_xml.output.figures.palette import INK
from docsim_xml.output.figures.scene import MARGIN, Text

# Lengths in points. Margins round a box are given as changes to its left, top, right and bottom.
_EVERY = 3  # of the directions, try every third
_STEPS = (1.8, 5.0, 10.0, 16.0, 25.0, 36.0, 50.0, 68.0, 90.0, 120.0)  # distances that are tried
_FURTHER_STEPS = (150.0, 190.0, 240.0)  # for a name that must be drawn
_BESIDE = 6.0  # a label further than this from its subject gets a leader line
_CLEARANCE = np.array([-4, -0.8, 4, 0.8])  # from other labels
_LEADER_CLEARANCE = _CLEARANCE / 3
LINK_CLEARANCE = np.array([-1, -0.2, 1, 0])
_NODE_CLEARANCE, _SHADE_CLEARANCE = 1, 2
_READS_AS_ONE = np.array([-7, -4, 7, 4])  # Labels within this margin of each other seem one.
_FACING = 2.5, 1.5  # How soon, off the vertical and the horizontal, a box touches by its corner.
_LINKS_HEEDED = 500  # Of more, a sample shows where they are dense.

# Costs, in points of leader line that would be as bad.
_A_LEADER = 6
_A_POINT_AWAY = 0.7  # without a leader
_OVER_LINKS, _LEADER_OVER_NODES = 8, 14  # times the root of their number
_LEADERS_CROSS = 20
_BESIDE_A_LABEL = 7
_CORNER_IN_OTHER_SHADE = 7  # There a label seems to belong to that group.
_ON_OWN_RIM = 4
_ASTRAY, _MOST_ASTRAY = 0.5, 20  # a point by which a group's name is nearer to another's nodes
_FAR_FROM_MIDDLE = 0.05  # a point, for a group's name
_NOT_LEVEL, _TO_THE_LEFT = 1.5, 0.1  # Of equal places, the one to the right is taken.

# Near another node, a label could be taken for that node's: the room wanted, and a point's cost.
_ROOM_OF_GROUP_NAME = 11, 2
_ROOM_WITH_LEADER = 5, 1.5
_ROOM_WITHOUT_LEADER = 3, 7
_NODES_MATTER_WITHIN = 12  # the most room that any label wants
_NEARER_THAN_OTHERS = 1.5  # Without a leader, the room grows so with the distance from its own.
# Where other nodes have no names, a label would be taken for theirs: less room is refused.
_SURE_WITH_LEADER, _SURE_WITHOUT_LEADER = 6, 3


class Label(NamedTuple):
    lines: Sequence[str]
    colour: str = INK
    bold: bool = False


class Board:
    """The labels placed so far, on a page of this width, down to `bottom`.

    While it `is_strict`, no label lies nearly as close to another node as to its own.
    """

    def __init__(
        self,
        width: float,
        bottom: float,
        nodes: tuple[Points, Floats],
        links: tuple[Points, Points],
        hulls: Sequence[Points],
    ) -> None:
        self._width, self._bottom = width, bottom
        self._places, self._radii = nodes
        sample = slice(None, None, len(links[0]) // _LINKS_HEEDED + 1)
        self._links = links[0][sample], links[1][sample]
        self._reaches = np.array([reach_of(hull) for hull in hulls]).reshape(-1, len(SIDES))
        self.boxes: Floats = np.empty((0, 4))
        self.leaders: Points = np.empty((0, 2), dtype=complex)
        self.texts: list[Text] = []
        self.costs: list[float] = []
        self.groups_named = 0
        self.is_strict = False

    def place(self, label: Label, outline: Points, budget: float, node: int | None = None) -> bool:
        """Put the label by the outline of a node or a group, unless that costs too much."""
        width = max(width_of(line, label.bold) for line in label.lines)
        half = complex(width, LINE * len(label.lines)) / 2
        steps = np.array([step for step in _STEPS if step <= budget])[:, None]
        if budget == np.inf:
            steps = np.vstack([steps, np.array(_FURTHER_STEPS)[:, None]])
        direction = np.tile(DIRECTIONS[::_EVERY], len(steps))
        start = np.tile(outline[::_EVERY], len(steps))
        end = (outline[::_EVERY] + steps * DIRECTIONS[::_EVERY]).ravel()
        # The box touches `end` with the side or corner that faces back.
        facing = np.clip([_FACING[0] * direction.real, _FACING[1] * direction.imag], -1, 1)
        centre = end + facing[0] * half.real + 1j * facing[1] * half.imag
        corners = centre - half, centre + half
        boxes = np.column_stack([part for c in corners for part in (c.real, c.imag)])

        free = np.flatnonzero(self._has_room(boxes, start, end))
        costs = self._costs(boxes[free], start[free], end[free], outline, node)
        if label.bold:
            costs += self._astray(centre[free], outline)
        if not (np.isfinite(costs) & (costs <= budget)).any():
            return False
        taste = _NOT_LEVEL * np.abs(direction.imag) - _TO_THE_LEFT * direction.real
        best = free[np.argmin(costs + taste[free])]
        self.costs.append(float(costs.min()))
        self.groups_named += label.bold
        self.boxes = np.vstack([self.boxes, boxes[best]])
        if abs(end[best] - start[best]) > _BESIDE:
            self.leaders = np.vstack([self.leaders, [start[best], end[best] - direction[best]]])
        side = round(facing[0][best])
        x = centre[best].real - side * half.real
        anchor, kind = ("middle", "start", "end")[side], "group-name" if label.bold else "name"
        for number, line in enumerate(label.lines):
            at = complex(x, boxes[best, 1] + ASCENT + number * LINE)
            self.texts.append(Text(at, line, anchor, label.colour, label.bold, kind))
        return True

    def _has_room(self, boxes: Floats, start: Points, end: Points) -> Flags:
        left, top, right, bottom = boxes.T
        room = (left >= MARGIN) & (right <= self._width - MARGIN)
        room &= (top >= MARGIN) & (bottom <= self._bottom)
        room &= _overlaps(boxes, self.boxes + _CLEARANCE) == 0
        room &= ~crossings(start, end, self.boxes + _LEADER_CLEARANCE).any(axis=0)
        starts, ends = self.leaders.T
        room &= ~crossings(starts, ends, boxes + _LEADER_CLEARANCE).any(axis=1)
        return np.asarray(room)

    def _costs(
        self, boxes: Floats, start: Points, end: Points, outline: Points, node: int | None
    ) -> Floats:
        """Infinite where a node is in the way."""
        others = np.arange(len(self._places)) != node
        others &= self._near(np.vstack([boxes, np.column_stack([start.real, start.imag] * 2)]))
        places, radii = self._places[others], self._radii[others]
        clearance = (distance_to_boxes(places, boxes) - radii).min(axis=1, initial=np.inf)
        costs = np.full(len(boxes), np.inf)
        clear = clearance > _NODE_CLEARANCE
        boxes, start, end, clearance = boxes[clear], start[clear], end[clear], clearance[clear]

        length = np.abs(end - start)
        has_leader = length > _BESIDE
        cost = np.where(has_leader, length + _A_LEADER, _A_POINT_AWAY * length)
        if node is None:
            from_middle = np.abs(start - outline.mean()) - np.abs(outline - outline.mean()).min()
            cost += _FAR_FROM_MIDDLE * from_middle + _cramped(clearance, *_ROOM_OF_GROUP_NAME)
        else:
            beside = _cramped(clearance - _NEARER_THAN_OTHERS * length, *_ROOM_WITHOUT_LEADER)
            cost += np.where(has_leader, _cramped(clearance, *_ROOM_WITH_LEADER), beside)
            if self.is_strict:
                sure = np.where(has_leader, _SURE_WITH_LEADER, length + _SURE_WITHOUT_LEADER)
                cost[clearance < sure] = np.inf
        cost += _OVER_LINKS * np.sqrt(crossings(*self._links, boxes + LINK_CLEARANCE).sum(axis=1))
        cost += _BESIDE_A_LABEL * _overlaps(boxes, self.boxes + _READS_AS_ONE)
        cost += _LEADER_OVER_NODES * np.sqrt(_struck(start, end, places, radii)) * has_leader
        cost += _LEADERS_CROSS * _meetings(start, end, self.leaders)
        costs[clear] = cost + self._shade_costs(boxes, outline)
        return costs

    def _astray(self, centres: Points, outline: Points) -> Floats:
        """A long name that only ends at its group is taken for the group beside its middle."""
        others = self._places[~within(self._places, reach_of(outline)[None])[:, 0]]
        to_own, to_other = (
            np.abs(centres[:, None] - points).min(axis=1, initial=np.inf)
            for points in (outline, others)
        )
        return np.asarray(np.clip(_ASTRAY * (to_own - to_other), 0, _MOST_ASTRAY))

    def _near(self, boxes: Floats) -> Flags:
        """The nodes that could matter to any of these boxes; on a large map, few."""
        low = boxes[:, :2].min(axis=0, initial=np.inf)
        high = boxes[:, 2:].max(axis=0, initial=-np.inf)
        distances = distance_to_boxes(self._places, np.r_[low, high][None])[0]
        return np.asarray(distances - self._radii < _NODES_MATTER_WITHIN)

    def _shade_costs(self, boxes: Floats, outline: Points) -> Floats:
        own = within(outline.mean(keepdims=True), self._reaches)[0]
        corners = (boxes[:, [0, 0, 2, 2]] + 1j * boxes[:, [1, 3, 1, 3]]).ravel()
        in_other, in_own = (
            within(corners, reaches).any(axis=1).reshape(-1, 4)
            for reaches in (self._reaches[~own] + _SHADE_CLEARANCE, self._reaches[own])
        )
        on_rim = in_own.any(axis=1) & ~in_own.all(axis=1)
        return np.asarray(_CORNER_IN_OTHER_SHADE * in_other.sum(axis=1) + _ON_OWN_RIM * on_rim)


def _cramped(clearance: Floats, wanted: float, cost_of_a_point: float) -> Floats:
    return cost_of_a_point * np.maximum(0, wanted - clearance)


def _struck(starts: Points, ends: Points, places: Points, radii: Floats) -> Floats:
    """How many nodes each line passes through."""
    run = (ends - starts)[:, None]
    relative = (places - starts[:, None]) / run  # The line then runs from 0 to 1.
    near = np.abs(relative.imag * np.abs(run)) < radii + _NODE_CLEARANCE
    return np.asarray((near & (relative.real > 0) & (relative.real < 1)).sum(axis=1))


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """How many of the others each box overlaps."""
    begins_before_end = boxes[:, None, :2] < others[:, 2:]
    ends_after_start = boxes[:, None, 2:] > others[:, :2]
    return np.asarray((begins_before_end & ends_after_start).all(axis=2).sum(axis=1))


def _meetings(starts: Points, ends: Points, lines: Points) -> Floats:
    """How many of the lines each of some others crosses."""
    a, b = ((lines[:, k] - starts[:, None]) / (ends - starts)[:, None] for k in (0, 1))
    straddles = a.imag * b.imag < 0
    at = a.real + (b.real - a.real) * a.imag / np.where(straddles, a.imag - b.imag, 1)
    return np.asarray((straddles & (at > 0) & (at < 1)).sum(axis=1))
