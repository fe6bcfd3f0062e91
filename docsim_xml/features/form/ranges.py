"""Numbers as features. Each falls in several overlapping ranges, so near ones share most."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

Placed = Iterable[tuple[int, Sequence[str]]]
"""Features, in runs, each after the node that it describes."""


@dataclass(frozen=True)
class Ranges:
    wording: str
    """A feature, with {} for the range."""
    ratio: float
    """Of a range's end to its start: numbers this far apart share nothing."""
    overlap: int
    least: float = 1
    most: float = math.inf
    """Numbers beyond these two count as them."""
    _known: dict[int, list[str]] = field(default_factory=dict, compare=False)

    def __call__(self, number: float) -> list[str]:
        number = min(max(number, self.least), self.most)
        step = math.floor(math.log(number, self.ratio) * self.overlap)
        if step not in self._known:
            starts = (self.ratio ** ((step - back) / self.overlap) for back in range(self.overlap))
            self._known[step] = [
                self.wording.format(f"{_rounded(start)} to {_rounded(start * self.ratio)}")
                for start in starts
            ]
        return self._known[step]


def _rounded(number: float) -> str:
    """A whole number, of two figures."""
    return f"{round(float(f'{number:.2g}')):,}"
