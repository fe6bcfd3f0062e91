"""Fits a layout to the page, and moves nodes off each other."""

import numpy as np

from docsim_xml.output.figures.subject import Floats, Integers, Points

NAMES_UP_TO = 80  # nodes; a map of more has no room for all their names
_TURNS = np.exp(1j * np.radians([0, 15, -15, 30, -30, 45, -45, 60, -60, 75, -75, 90]))


def fit(places: Points, counts: Integers, width: float) -> tuple[Points, Floats]:
    """Places and radii in points, for nodes of so many documents on a page so wide."""
    size = len(places)
    margin = 0.12 * width if size <= NAMES_UP_TO else 0.05 * width + 4
    across = min(width - 2 * margin, 120 * np.sqrt(size) * max(1, width / 480))
    down = min(max(0.66 * width, min(1.1 * width, 280)), 0.13 * max(width, 400) * np.sqrt(size))
    room = np.sqrt(across * down / size)
    radius = np.clip(0.125 * room, 0.65, 3)
    radii = radius * np.minimum(counts**0.3, 3.5)
    gap = min(0.3 * room, 15) if size <= NAMES_UP_TO else np.clip(0.1 * room, 0.25, 5)

    turned = places * _TURNS[:, None]
    scales = np.minimum(
        across / (np.ptp(turned.real, axis=1) + 1e-9), down / (np.ptp(turned.imag, axis=1) + 1e-9)
    )
    turn = int(np.argmax(scales >= 0.93 * scales.max()))  # level, unless turning gains much
    places = turned[turn] * scales[turn]
    centre = (
        complex(places.real.min() + places.real.max(), places.imag.min() + places.imag.max()) / 2
    )
    frame = complex(width - 16, down + 2 * margin)
    places = _spread(places - centre + frame / 2, radii, float(gap), frame)
    return places + complex(8, margin - places.imag.min()), radii


def _spread(places: Points, radii: Floats, gap: float, frame: complex) -> Points:
    """Put each node, the largest first, on the free spot nearest to its place."""
    cell = (2 * radii.min() + gap) / 6
    xs, ys = np.arange(0, frame.real, cell), np.arange(0, frame.imag, cell)
    grid = xs + 1j * ys[:, None]
    # For each spot, the radius of the largest node that it can still take.
    free = np.minimum(np.minimum(xs, frame.real - xs), np.minimum(ys, frame.imag - ys)[:, None])

    def around(point: complex, reach: float) -> tuple[slice, slice]:
        y, x, cells = round(point.imag / cell), round(point.real / cell), int(reach / cell) + 1
        return slice(max(0, y - cells), y + cells + 1), slice(max(0, x - cells), x + cells + 1)

    spread = places.copy()
    for node in np.argsort(-radii, kind="stable").tolist():
        place, radius = complex(places[node]), float(radii[node])
        reach = 2 * radius + gap
        while True:
            window = around(place, reach)
            spots = grid[window][free[window] >= radius]
            detours = np.abs(spots - place)
            if len(spots) and detours.min() <= reach:
                place = complex(spots[detours.argmin()])
                break
            if reach > abs(frame):  # the page is full
                break
            reach *= 2
        spread[node] = place
        window = around(place, 2 * radius + gap)
        np.minimum(free[window], np.abs(grid[window] - place) - radius - gap, out=free[window])
    return spread
