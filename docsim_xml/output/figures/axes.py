"""Scales with round ticks, shared by the charts."""

import math
from typing import NamedTuple

from docsim_xml.output.figures.lettering import width_of
from docsim_xml.output.figures.palette import QUIET_INK, RULE
from docsim_xml.output.figures.scene import MARGIN, Item, Shape, Text, polyline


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


def grid_across(scale: Scale, top: float, bottom: float, title: str) -> list[Item]:
    """Upright grid lines, with their values and the title in the 24 points below."""
    items: list[Item] = []
    for value in scale.ticks(24):
        x = scale(value)
        items.append(Shape(polyline([complex(x, top), complex(x, bottom + 2)]), None, RULE, 0.4))
        items.append(Text(complex(x, bottom + 11), f"{value:g}", "middle", QUIET_INK))
    middle = max((scale.start + scale.end) / 2, MARGIN + width_of(title) / 2)
    return [*items, Text(complex(middle, bottom + 22), title, "middle")]
