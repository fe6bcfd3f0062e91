"""The choices that a user can make about any figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from docsim_xml.errors import UsageError
from docsim_xml.recipe.options import FIGURE_WIDTH

MILLIMETRE = 72 / 25.4
NARROWEST, WIDEST = 60, 600
_JOURNAL_PAGE = 222  # millimetres of height
_POSTER_SHAPE = 1.17  # A wider figure may be as tall for its width as a journal's of 190 mm.
PAPER_THRESHOLDS = (0.9, 0.8, 0.7, 0.5, 0.3)


@dataclass(frozen=True)
class Style:
    """How a figure is drawn. `width` is in millimetres; type is 8 pt at any width."""

    width: float = FIGURE_WIDTH
    greyscale: bool = False
    thresholds: Sequence[float] = PAPER_THRESHOLDS
    links: str = "auto"

    def __post_init__(self) -> None:
        if not NARROWEST <= self.width <= WIDEST:
            raise UsageError(
                f"A figure is {NARROWEST} to {WIDEST} mm wide, not {self.width:g}. "
                "One column of a journal is about 85, a page about 170."
            )
        falling = all(a > b for a, b in pairwise([1, *self.thresholds]))
        if len(self.thresholds) != len(PAPER_THRESHOLDS) or not falling or self.thresholds[-1] < 0:
            raise UsageError(
                "The thresholds are five falling numbers, below 1 and not below 0, such as "
                + ",".join(map(str, PAPER_THRESHOLDS))
                + "."
            )
        if self.links not in ("auto", "all"):
            raise UsageError(f"The links are 'auto' or 'all', not {self.links!r}.")

    @property
    def page_width(self) -> float:
        """In points, rounded down so that no viewer scales the type below its size."""
        return int(self.width * MILLIMETRE * 100) / 100

    @property
    def page_height(self) -> float:
        """The most that a figure may take: a journal's page, unless it is wider than one."""
        return max(_JOURNAL_PAGE, _POSTER_SHAPE * self.width) * MILLIMETRE


def read_thresholds(thresholds: Sequence[float] | str) -> list[float]:
    """As a user gives them, in any order; `Style` checks them."""
    listed = thresholds.replace(",", " ").split() if isinstance(thresholds, str) else thresholds
    try:
        return sorted(map(float, listed), reverse=True)
    except (TypeError, ValueError):
        raise UsageError(f"--thresholds takes five numbers, not '{thresholds}'.") from None
