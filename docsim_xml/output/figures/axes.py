"""Scales with round ticks, shared by the charts."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from docsim_xml.output.figures.lettering import CENTRE, width_of
from docsim_xml.output.figures.palette import QUIET_INK, RULE
from docsim_xml.output.figures.scene import MARGIN, Item, Shape, Text, polyline
from docsim_xml.output.figures.wording import ENGLISH, Wording

# Lengths in points.
_GRID_LINE = 0.4
LABEL_GAP = 4  # between a chart and the names beside it
AXIS_HEIGHT = 30  # from a chart's foot to the legend: the values and the title
NAMES_SHARE = 0.42  # of the page's width, at most, for names beside a chart
_TICK, _TICKS_APART = 2, 24
_AXIS_LINE = 11  # from the foot to the values, and from these to the title


class Scale(NamedTuple):
    """Maps the values from `low` to `high` onto the page from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self, spacing: float) -> list[float]:
        """Round values, at least so many points apart."""
        least = (self.high - self.low) * spacing / abs(self.end - self.start)
        decade = 10.0 ** math.floor(math.log10(least))
        step = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= least)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [round(step * k, 12) for k in range(first, last + 1)]

    def whole_ticks(self, spacing: float) -> dict[str, float]:
        """The places of round whole numbers, by their labels."""
        return {f"{tick:,.0f}": self(tick) for tick in self.ticks(spacing) if tick % 1 == 0}


def _grid_line(start: complex, end: complex) -> Shape:
    return Shape(polyline([start, end]), None, RULE, _GRID_LINE)


def grid_across(
    scale: Scale, top: float, bottom: float, title: str, wording: Wording = ENGLISH
) -> list[Item]:
    """Upright grid lines at round values."""
    ticks = {wording.number(value): scale(value) for value in scale.ticks(_TICKS_APART)}
    return axis_across(ticks, (scale.start + scale.end) / 2, top, bottom, title)


def axis_across(
    ticks: dict[str, float], middle: float, top: float, bottom: float, title: str
) -> list[Item]:
    """Upright grid lines, with their values and the title below."""
    items: list[Item] = []
    for label, x in ticks.items():
        items.append(_grid_line(complex(x, top), complex(x, bottom + _TICK)))
        items.append(Text(complex(x, bottom + _AXIS_LINE), label, "middle", QUIET_INK))
    middle = max(middle, MARGIN + width_of(title) / 2)
    return [*items, Text(complex(middle, bottom + 2 * _AXIS_LINE), title, "middle")]


def axis_up(ticks: dict[str, float], left: float, right: float) -> Iterator[Item]:
    """Level grid lines, with their values at the left."""
    for label, y in ticks.items():
        yield _grid_line(complex(left, y), complex(right, y))
        yield Text(complex(left - LABEL_GAP, y + CENTRE), label, "end", QUIET_INK)


def scale_start(lowest_score: float) -> float:
    """Where a scale that ends at 1 begins: at a whole tenth."""
    return min(math.floor(lowest_score * 10), 9) / 10
