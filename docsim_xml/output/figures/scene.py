"""A figure as shapes and lines of text, in points, with y running down the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import docsim_xml
from docsim_xml.output.figures.palette import INK, WHITE, Mark

MARGIN = 3.0
_HANDLE = 0.5523  # of the radius: the Bézier curve that is nearest to a quarter of a circle
_HOLLOW_RADIUS = 0.85  # Its line brings a hollow mark up to the size of the others.
_HOLLOW_LINE, _HOLLOW_LINE_SHARE = 0.9, 0.35  # at most, in points and of the radius
_RIM, _RIM_FROM = 0.35, 1.5  # A white rim sets a node of this radius off from its links.


class Shape(NamedTuple):
    """`path` is SVG path data; `kind` and `tip` become the SVG's class and tooltip."""

    path: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.5
    dash: tuple[float, ...] = ()
    kind: str = ""
    tip: str = ""


class Text(NamedTuple):
    """One clean line. `at` is on its baseline; `anchor` is start, middle or end."""

    at: complex
    text: str
    anchor: str = "start"
    colour: str = INK
    bold: bool = False
    kind: str = ""


class Raster(NamedTuple):
    """A square of RGB pixels."""

    corner: complex
    side: float
    pixels: NDArray[np.uint8]


Item = Shape | Text | Raster


@dataclass(frozen=True, eq=False)
class Scene:
    """Text lies above all else."""

    width: float
    bottom: float
    items: Sequence[Item]
    title: str
    alt: str
    caption: str
    recipe_toml: str

    @property
    def height(self) -> float:
        return float(np.ceil(self.bottom))

    @property
    def texts(self) -> list[Text]:
        return [item for item in self.items if isinstance(item, Text)]


def software() -> str:
    return f"docsim-xml {docsim_xml.__version__}"


def provenance(recipe_toml: str) -> str:
    """A recipe file that names our version in a comment."""
    return f"# {software()}\n{recipe_toml}"


def _pair(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def polyline(points: Iterable[complex]) -> str:
    return "M" + "L".join(map(_pair, points))


def polygon(points: Iterable[complex]) -> str:
    return polyline(points) + "Z"


def rectangle(left: float, top: float, right: float, bottom: float) -> str:
    return f"M{left:.2f} {top:.2f}H{right:.2f}V{bottom:.2f}H{left:.2f}Z"


def _regular(corners: int, turn: float, *radii: float) -> list[complex]:
    return [
        radii[k % len(radii)] * np.exp(2j * np.pi * (k + turn) / corners) * -1j
        for k in range(corners)
    ]


# Corners for a radius of 1, such that each shape looks as heavy as the circle.
_PLUS = [corner * 1j**k for k in range(4) for corner in (1.15 - 0.4j, 1.15 + 0.4j, 0.4 + 0.4j)]
_CORNERS = {
    "square": _regular(4, 0.5, 1.22),
    "triangle": _regular(3, 0, 1.35),
    "diamond": _regular(4, 0, 1.27),
    "plus": _PLUS,
    "nabla": _regular(3, 0.5, 1.35),
    "star": _regular(10, 0, 1.4, 0.62),
    "cross": [corner * 1j**0.5 for corner in _PLUS],
}


@cache
def _outline(shape: str, radius: float) -> str:
    """Path data that starts from the shape's centre."""
    if shape == "ring":  # the inner circle runs backwards, which leaves a hole
        return _outline("circle", radius) + f"m{-radius:.2f} 0" + _circle(0.5 * radius, -1j)
    if shape == "circle":
        return _circle(radius, 1j)
    corners = np.array(_CORNERS[shape]) * radius
    return f"m{_pair(corners[0])}" + "".join(f"l{_pair(step)}" for step in np.diff(corners)) + "z"


def _circle(radius: float, turn: complex) -> str:
    quarter = radius * np.array([_HANDLE * turn, turn + _HANDLE - 1, turn - 1])
    curves = ("c" + " ".join(map(_pair, quarter * turn**k)) for k in range(4))
    return f"m{radius:.2f} 0{''.join(curves)}z"


def marker(mark: Mark, at: complex, radius: float, kind: str = "", tip: str = "") -> Shape:
    drawn_radius = round(radius * (_HOLLOW_RADIUS if mark.hollow else 1), 2)
    path = f"M{_pair(at)}{_outline(mark.shape, drawn_radius)}"
    if mark.hollow:
        line = min(_HOLLOW_LINE, _HOLLOW_LINE_SHARE * radius)
        return Shape(path, WHITE, mark.colour, line, kind=kind, tip=tip)
    return Shape(path, mark.colour, WHITE if radius > _RIM_FROM else None, _RIM, kind=kind, tip=tip)
