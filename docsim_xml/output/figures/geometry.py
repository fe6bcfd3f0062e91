"""Rounded hulls, and where lines pass through boxes. A box is (left, top, right, bottom)."""

import numpy as np

from docsim_xml.arrays import Flags, Floats, Points
from docsim_xml.groups.territories import along

DIRECTIONS = np.exp(2j * np.pi * np.arange(72) / 72)
_LINES_AT_ONCE = 2000


def hull(points: Points, radii: Floats) -> Points:
    """The convex outline of some discs: their outermost point in each of the directions."""
    outermost = np.argmax(along(points, DIRECTIONS) + radii[:, None], axis=0)
    return np.asarray(points[outermost] + radii[outermost] * DIRECTIONS)


def distance_to_boxes(points: Points, boxes: Floats) -> Floats:
    """A row for each box, a column for each point; 0 inside."""
    left, top, right, bottom = boxes.T[:, :, None]
    across = np.clip(points.real, left, right) - points.real
    down = np.clip(points.imag, top, bottom) - points.imag
    return np.asarray(np.sqrt(across**2 + down**2))


def _clipped(starts: Points, ends: Points, boxes: Floats) -> tuple[Floats, Floats]:
    """At what share of its length each line (a column) enters and leaves each box (a row).

    A line misses a box if it does not enter before it leaves (Liang and Barsky's clipping).
    """
    left, top, right, bottom = boxes.T[:, :, None]
    run = ends - starts + (1e-9 + 1e-9j)  # no line is then exactly level or upright
    x0, x1 = (left - starts.real) / run.real, (right - starts.real) / run.real
    y0, y1 = (top - starts.imag) / run.imag, (bottom - starts.imag) / run.imag
    enter = np.maximum(np.minimum(x0, x1), np.minimum(y0, y1))
    leave = np.minimum(np.maximum(x0, x1), np.maximum(y0, y1))
    return np.maximum(enter, 0), np.minimum(leave, 1)


def crossings(starts: Points, ends: Points, boxes: Floats) -> Flags:
    enter, leave = _clipped(starts, ends, boxes)
    return enter < leave


def cut_around(starts: Points, ends: Points, boxes: Floats) -> list[list[tuple[complex, complex]]]:
    """For each line, the pieces that lie outside all the boxes."""
    gaps: list[list[tuple[float, float]]] = [[] for _ in starts]
    for first in range(0, len(starts), _LINES_AT_ONCE):
        some = slice(first, first + _LINES_AT_ONCE)
        enter, leave = _clipped(starts[some], ends[some], boxes)
        for box, line in np.argwhere(enter < leave).tolist():
            gaps[first + line].append((float(enter[box, line]), float(leave[box, line])))
    lines = []
    for start, run, its_gaps in zip(starts.tolist(), (ends - starts).tolist(), gaps, strict=True):
        pieces, done = [], 0.0
        for gap_start, gap_end in [*sorted(its_gaps), (1.0, 1.0)]:
            if gap_start > done:
                pieces.append((start + run * done, start + run * gap_start))
            done = max(done, gap_end)
        lines.append(pieces)
    return lines
