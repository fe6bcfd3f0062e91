"""Fits a layout to the page by turning, scaling and shifting it. Lengths are in points."""

import numpy as np

from docsim_xml.arrays import Floats, Points
from docsim_xml.groups.places import Layout
from docsim_xml.output.figures.style import Style

NAMES_UP_TO = 80  # nodes; a map of more has no room for all their names

_SIDE_FOR_NAMES, _SIDE = 0.1, 0.04  # shares of the width, left free on each side
_HEADROOM = 28  # above the highest node: a group's name on two lines
_TALLEST = 1.25  # times the width; a narrow map may stand upright
_SHARE_OF_PAGE = 0.6  # of its height; the rest is the legend's
_REST_OF_LEGEND, _NOTES_AREA = 90, 2.5e4  # its fixed height, and what its notes cover
_ROOM_OF_A_NODE = 140 + 80j  # across and down at 170 mm, so that a few nodes do not sprawl
_FULL_WIDTH = 480
_LARGEST_RADIUS = 3  # of a node of one document
_CLEARANCE = 0.9  # of the radius at which nodes would touch
_TURNS = np.exp(1j * np.radians(sorted(range(-75, 91, 15), key=abs)))
_WORTH_TURNING = 0.93  # The map stays level unless that shrinks it below this share.


def room_for_key(style: Style, map_bottom: float) -> float:
    """The height that the page is sure to have left for a key."""
    return style.page_height - map_bottom - _REST_OF_LEGEND - _NOTES_AREA / style.page_width


def fit(layout: Layout, style: Style) -> tuple[Points, Floats]:
    """The places and radii of the nodes, on a page whose top left corner is at 0."""
    width, size = style.page_width, len(layout.places)
    side = max(
        width * (_SIDE_FOR_NAMES if size <= NAMES_UP_TO else _SIDE),
        _LARGEST_RADIUS * (layout.sizes.max() + 2),
    )
    room = _ROOM_OF_A_NODE * np.sqrt(size) * max(1, width / _FULL_WIDTH)
    across = min(width - 2 * side, room.real)
    down = min(_TALLEST * width, _SHARE_OF_PAGE * style.page_height, room.imag)

    turned = layout.places * _TURNS[:, None]
    widths, heights = (np.ptp(axis, axis=1) + 1e-9 for axis in (turned.real, turned.imag))
    scales = np.minimum(across / widths, down / heights)
    turn = int(np.argmax(scales >= _WORTH_TURNING * scales.max()))
    places = turned[turn] * scales[turn]
    radii = layout.sizes * min(_LARGEST_RADIUS, _CLEARANCE * layout.radius * scales[turn])
    middle, top = (places.real.min() + places.real.max()) / 2, (places.imag - radii).min()
    return places + complex(width / 2 - middle, _HEADROOM - top), radii
