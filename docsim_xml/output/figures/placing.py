"""Finds room for labels on the map: near what they name, clear of each other and of nodes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Points
from docsim_xml.groups.territories import SIDES, reach_of, within
from docsim_xml.output.figures.geometry import (
    DIRECTIONS,
    crossings,
    distance_to_boxes,
)
from docsim_xml.output.figures.lettering import ASCENT, LINE, width_of
from docsim_xml.output.figures.palette import INK
from docsim_xml.output.figures.scene import MARGIN, Text

_EVERY = 3  # of the directions, try every third
_BESIDE = 6.0  # a label further than this from its subject gets a leader line
_STEPS = (1.8, 5.0, 10.0, 16.0, 25.0, 36.0, 50.0, 68.0, 90.0, 120.0)
_CLEARANCE = np.array([-4, -0.8, 4, 0.8])
LINK_CLEARANCE = np.array([-1, -0.2, 1, 0])
_LINKS_HEEDED = 500


class Label(NamedTuple):
    lines: Sequence[str]
    colour: str = INK
    bold: bool = False


class Board:
    """The labels placed so far, within a frame that runs from `top` to `bottom`."""

    def __init__(
        self,
        frame: tuple[float, float, float],
        nodes: tuple[Points, Floats],
        links: tuple[Points, Points],
        hulls: Sequence[Points],
    ) -> None:
        self._width, self._top, self._bottom = frame
        self._places, self._radii = nodes
        sample = slice(None, None, len(links[0]) // _LINKS_HEEDED + 1)
        self._links = links[0][sample], links[1][sample]
        self._reaches = np.array([reach_of(hull) for hull in hulls]).reshape(-1, len(SIDES))
        self.boxes: Floats = np.empty((0, 4))
        self.leaders: Points = np.empty((0, 2), dtype=complex)
        self.texts: list[Text] = []
        self.costs: list[float] = []

    def place(self, label: Label, outline: Points, budget: float, node: int | None = None) -> bool:
        """Put the label by the outline of a node or a group, unless that costs too much."""
        width = max(width_of(line, label.bold) for line in label.lines)
        half = complex(width, LINE * len(label.lines)) / 2
        steps = np.array([step for step in _STEPS if step <= budget])[:, None]
        direction = np.tile(DIRECTIONS[::_EVERY], len(steps))
        start = np.tile(outline[::_EVERY], len(steps))
        end = (outline[::_EVERY] + steps * DIRECTIONS[::_EVERY]).ravel()
        # The box touches `end` with the side or corner that faces back.
        facing = np.clip(2.5 * direction.real, -1, 1), np.clip(1.5 * direction.imag, -1, 1)
        centre = end + facing[0] * half.real + 1j * facing[1] * half.imag
        corners = centre - half, centre + half
        boxes = np.column_stack([part for c in corners for part in (c.real, c.imag)])

        free = np.flatnonzero(self._has_room(boxes, start, end))
        costs = self._costs(boxes[free], start[free], end[free], outline, node)
        if not (costs <= budget).any():
            return False
        best = free[
            np.argmin(costs + 1.5 * np.abs(direction[free].imag) - 0.1 * direction[free].real)
        ]
        self.costs.append(float(costs.min()))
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
        room &= (top >= self._top) & (bottom <= self._bottom)
        room &= _overlaps(boxes, self.boxes + _CLEARANCE) == 0
        room &= ~crossings(start, end, self.boxes + _CLEARANCE / 3).any(axis=0)
        room &= ~crossings(self.leaders[:, 0], self.leaders[:, 1], boxes + _CLEARANCE / 3).any(
            axis=1
        )
        return np.asarray(room)

    def _costs(
        self, boxes: Floats, start: Points, end: Points, outline: Points, node: int | None
    ) -> Floats:
        """In points of leader line that would be as bad; infinite where a node is in the way."""
        others = np.arange(len(self._places)) != node
        places, radii = self._places[others], self._radii[others]
        clearance = (distance_to_boxes(places, boxes) - radii).min(axis=1, initial=np.inf)
        costs = np.full(len(boxes), np.inf)
        clear = clearance > 1
        boxes, start, end, clearance = boxes[clear], start[clear], end[clear], clearance[clear]

        length = np.abs(end - start)
        has_leader = length > _BESIDE
        cost = np.where(has_leader, length + 6, 0.7 * length)
        if node is None:  # beside a node, a group's name could be taken for that node's
            cost += 2 * np.maximum(0, 11 - clearance)
        else:  # and so could any label without a leader
            wanted = np.where(has_leader, 5, 3 + 1.5 * length)
            cost += np.where(has_leader, 1.5, 7) * np.maximum(0, wanted - clearance)
        cost += 8 * np.sqrt(crossings(*self._links, boxes + LINK_CLEARANCE).sum(axis=1))
        # Labels set line under line would read as one.
        cost += 7 * _overlaps(boxes, self.boxes + np.array([-7, -4, 7, 4]))
        along = (places - start[:, None]) / (end - start)[:, None]
        struck = (np.abs(along.imag) * length[:, None] < radii + 1) & (
            np.abs(along.real - 0.5) < 0.5
        )
        cost += 14 * np.sqrt(struck.sum(axis=1)) * has_leader
        cost += 20 * _meetings(start, end, self.leaders)
        # Touching another group's shade, a label seems to belong to that group.
        own = within(outline.mean(keepdims=True), self._reaches)[0]
        corners = (boxes[:, [0, 0, 2, 2]] + 1j * boxes[:, [1, 3, 1, 3]]).ravel()
        shaded = within(corners, self._reaches[~own] + 2).any(axis=1)
        cost += 7 * shaded.reshape(-1, 4).sum(axis=1)
        # A label on the rim of its own shade looks untidy.
        shaded = within(corners, self._reaches[own]).any(axis=1).reshape(-1, 4)
        cost += 4 * (shaded.any(axis=1) & ~shaded.all(axis=1))
        if node is None:
            cost += 0.05 * (np.abs(start - outline.mean()) - np.abs(outline - outline.mean()).min())
        costs[clear] = cost
        return costs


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
