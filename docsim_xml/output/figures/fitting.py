"""Fits a layout to the page, and moves nodes off each other."""

import numpy as np

from docsim_xml.output.figures.subject import FEW_GROUPS, Floats, Integers, Points

NAMES_UP_TO = 80  # nodes; a map of more has no room for all their names
LINKS_UP_TO = 1200  # nodes; more lie too close for a link between neighbours to be seen
_TURNS = np.exp(1j * np.radians([0, 15, -15, 30, -30, 45, -45, 60, -60, 75, -75, 90]))


def fit(
    places: Points, counts: Integers, group: Integers, width: float, part_groups: bool
) -> tuple[Points, Floats]:
    """Places and radii in points, for nodes of so many documents on a page so wide."""
    size = len(places)
    named = size <= NAMES_UP_TO
    margin = 0.13 * width if named else 0.05 * width + 4
    across = min(width - 2 * margin, 120 * np.sqrt(size) * max(1, width / 480))
    down = min(max(0.7 * width, min(1.15 * width, 290)), 0.13 * max(width, 440) * np.sqrt(size))
    room = np.sqrt(across * down / size)
    growth = counts ** min(0.3, np.log(4) / np.log(counts.max() + 1))
    boldness = 0.125 if size <= LINKS_UP_TO else 0.17
    radii = growth * np.clip(boldness * room / np.mean(growth**2) ** 0.4, 0.5, 3)
    gap = float(min(0.3 * room, 24) if named else np.clip(0.1 * room, 0.25, 5))

    turned = places * _TURNS[:, None]
    scales = np.minimum(
        across / (np.ptp(turned.real, axis=1) + 1e-9), down / (np.ptp(turned.imag, axis=1) + 1e-9)
    )
    turn = int(np.argmax(scales >= 0.93 * scales.max()))  # level, unless turning gains much
    edge = float(radii.max()) + 6
    frame = complex(width - 2 * edge, down + 2 * margin)
    places = _centred(turned[turn] * scales[turn], frame)
    _, group = np.unique(group, return_inverse=True)
    for number in range(group.max() + 1):
        places[group == number] = _loosen(places[group == number], radii[group == number] + gap / 2)
    if part_groups:
        places = _spread_groups(places, radii + gap / 2, group, frame)
    places = _centred(_spread(places, radii, gap, frame), frame)
    return places + complex(edge, margin - places.imag.min()), radii


def _centred(places: Points, frame: complex) -> Points:
    x, y = places.real, places.imag
    return places + (frame - complex(x.min() + x.max(), y.min() + y.max())) / 2


def _loosen(places: Points, radii: Floats) -> Points:
    """Push nodes out from their middle until the inner ones have room; neighbours stay so."""
    offsets = places - complex(np.median(places.real), np.median(places.imag))
    order = np.argsort(np.abs(offsets), kind="stable")
    needed = np.empty(len(places))
    needed[order] = 1.15 * np.sqrt(np.cumsum(radii[order] ** 2) - radii[order] ** 2)
    push = np.maximum(needed - np.abs(offsets), 0)
    return np.asarray(places + push * np.exp(1j * np.angle(offsets)))


def _spread_groups(places: Points, radii: Floats, group: Integers, frame: complex) -> Points:
    """Move whole groups, until each has a disc of its own that its nodes can fill."""
    sizes = np.bincount(group)
    centres = np.zeros(len(sizes), dtype=complex)
    np.add.at(centres, group, places / sizes[group])
    needed = 1.25 * np.sqrt(np.bincount(group, radii**2))
    extent = np.zeros(len(sizes))
    np.maximum.at(extent, group, np.abs(places - centres[group]) + radii)
    discs, offsets = needed, places - centres[group]
    if (
        np.count_nonzero(sizes > 1) > FEW_GROUPS
    ):  # none may sprawl, and each needs room for a number
        discs = np.clip(extent, needed, 1.6 * needed + 2 * (sizes > 1))
        offsets *= np.minimum(discs / extent, 1)[group]
        discs += 5
    discs *= min(1, np.sqrt(0.15 * frame.real * frame.imag / (discs**2).sum()))
    return np.asarray(_spread(centres, discs, 0, frame)[group] + offsets)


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
