"""Fits a layout to the page, and moves nodes off each other."""

import numpy as np

from docsim_xml.output.figures.subject import Floats, Integers, Points

NAMES_UP_TO = 80  # nodes; a map of more has no room for all their names
_TURNS = np.exp(1j * np.radians([0, 15, -15, 30, -30, 45, -45, 60, -60, 75, -75, 90]))


def fit(
    places: Points, counts: Integers, width: float, parted: Integers | None
) -> tuple[Points, Floats]:
    """Places and radii in points, for nodes of so many documents on a page so wide.

    `parted` gives each node's group, if the groups are to be kept off each other too.
    """
    size = len(places)
    named = size <= NAMES_UP_TO
    margin = 0.13 * width if named else 0.05 * width + 4
    across = min(width - 2 * margin, 120 * np.sqrt(size) * max(1, width / 480))
    down = min(max(0.7 * width, min(1.15 * width, 290)), 0.13 * max(width, 440) * np.sqrt(size))
    room = np.sqrt(across * down / size)
    growth = counts ** min(0.3, np.log(4) / np.log(counts.max() + 1))
    radii = growth * np.clip(0.125 * room / np.mean(growth**2) ** 0.4, 0.65, 3)
    gap = float(min(0.3 * room, 24) if named else np.clip(0.1 * room, 0.25, 5))

    turned = places * _TURNS[:, None]
    scales = np.minimum(
        across / (np.ptp(turned.real, axis=1) + 1e-9), down / (np.ptp(turned.imag, axis=1) + 1e-9)
    )
    turn = int(np.argmax(scales >= 0.93 * scales.max()))  # level, unless turning gains much
    edge = float(radii.max()) + 6
    frame = complex(width - 2 * edge, down + 2 * margin)
    places = _centred(turned[turn] * scales[turn], frame)
    if parted is not None:
        places = _spread_groups(places, radii + gap / 2, parted, frame)
    places = _centred(_spread(places, radii, gap, frame), frame)
    return places + complex(edge, margin - places.imag.min()), radii


def _centred(places: Points, frame: complex) -> Points:
    x, y = places.real, places.imag
    return places + (frame - complex(x.min() + x.max(), y.min() + y.max())) / 2


def _spread_groups(places: Points, radii: Floats, group: Integers, frame: complex) -> Points:
    """Move whole groups, until each has a disc of its own that its nodes can fill."""
    _, group, sizes = np.unique(group, return_inverse=True, return_counts=True)
    centres = np.zeros(len(sizes), dtype=complex)
    np.add.at(centres, group, places / sizes[group])
    needed = 1.25 * np.sqrt(np.bincount(group, radii**2))
    extent = np.zeros(len(sizes))
    np.maximum.at(extent, group, np.abs(places - centres[group]) + radii)
    discs = np.clip(extent, needed, 1.5 * needed) + np.minimum(radii.min(), 4)
    discs *= min(1, np.sqrt(0.15 * frame.real * frame.imag / (discs**2).sum()))
    return np.asarray(places + (_spread(centres, discs, 0, frame) - centres)[group])


def _spread(places: Points, radii: Floats, gap: float, frame: complex) -> Points:
    """Put each node, the largest first, on the free spot nearest to its place."""
    cell = min((2 * radii.min() + gap) / 5, 2)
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
