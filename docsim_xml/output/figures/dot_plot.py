"""The passages of two texts as strokes, each at its place in both."""

from collections.abc import Sequence
from typing import NamedTuple

from docsim_xml.collate.reuse import SharedPassage
from docsim_xml.collate.running_text import Excerpt
from docsim_xml.errors import counted
from docsim_xml.output.figures.axes import AXIS_HEIGHT, LABEL_GAP, Scale, axis_across, axis_up
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import Legend, Sample
from docsim_xml.output.figures.lettering import ASCENT, LINE, isolated, shorten, width_of
from docsim_xml.output.figures.palette import INK, QUIET_INK, group_colours
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Shape,
    Text,
    polyline,
    rectangle,
)
from docsim_xml.output.figures.style import Style

_FEWEST_LINES = 20
"""A file with fewer lines is measured in words."""
_FLATTEST, _TALLEST = 0.5, 1.0  # the plot's height for its width
# Lengths in points.
_TICKS_APART, _FRAME = 36, 0.5
_SHORTEST_STROKE, _SAMPLE_WIDTH = 2.2, 12
_NAME_SHARE = 0.7  # of the page's width


class _Pen(NamedTuple):
    """The width tells the degrees of similarity apart where there is no colour."""

    least: float
    meaning: str
    colour: str
    width: float

    def stroke(self, start: complex, end: complex, kind: str = "", tip: str = "") -> Shape:
        return Shape(polyline([start, end]), None, self.colour, self.width, kind=kind, tip=tip)

    def sample(self) -> Sample:
        return Sample(self.meaning, _SAMPLE_WIDTH, lambda at: [self.stroke(at, at + _SAMPLE_WIDTH)])


_PENS = (
    _Pen(0.8, "0.8 or more", INK, 2.0),
    _Pen(0.6, "0.6 to 0.8", group_colours(0).node, 1.5),
    _Pen(0.0, "under 0.6", group_colours(1).node, 1.1),
)


class _Axis:
    """One text, measured in source lines as the table is."""

    def __init__(self, excerpt: Excerpt, style: Style) -> None:
        first, last = excerpt.document_lines
        self._is_in_lines = last - first >= _FEWEST_LINES
        self.first = first if self._is_in_lines else 0
        self.end: int = last + 1 if self._is_in_lines else excerpt.document_words
        self.name = isolated(shorten(excerpt.document.shown_name, _NAME_SHARE * style.page_width))
        self.title = f"{self.name}, {'source line' if self._is_in_lines else 'word'}"

    def extent(self, excerpt: Excerpt) -> tuple[int, int]:
        if self._is_in_lines:
            return excerpt.first_line, excerpt.last_line + 1
        return excerpt.words.start, excerpt.words.stop


def draw_dot_plot(passages: Sequence[SharedPassage], notes: Sequence[str], style: Style) -> Figure:
    """The first text runs across and the second down, so a copy falls along the diagonal."""
    a, b = passages[0].a, passages[0].b
    ours, theirs = _Axis(a, style), _Axis(b, style)
    value_width = width_of(f"{theirs.end:,}")
    left, top = MARGIN + value_width + LABEL_GAP, MARGIN + LINE + LABEL_GAP
    right = style.page_width - MARGIN - width_of(f"{ours.end:,}") / 2
    shape = min(max(b.document_words / a.document_words, _FLATTEST), _TALLEST)
    bottom = top + shape * (right - left)
    across = Scale(ours.first, ours.end, left, right)
    down = Scale(theirs.first, theirs.end, top, bottom)

    items: list[Item] = [Text(complex(MARGIN, MARGIN + ASCENT), theirs.title)]
    items += axis_across(
        across.whole_ticks(_TICKS_APART), (left + right) / 2, top, bottom, ours.title
    )
    items += axis_up(down.whole_ticks(_TICKS_APART), left, right)
    items.append(Shape(rectangle(left, top, right, bottom), None, QUIET_INK, _FRAME))
    pens = [pen._replace(colour=INK) if style.greyscale else pen for pen in _PENS]
    for passage in sorted(passages, key=lambda each: each.similarity):
        here, there = ours.extent(passage.a), theirs.extent(passage.b)
        start, end = (complex(across(x), down(y)) for x, y in zip(here, there, strict=True))
        middle, half = (start + end) / 2, (end - start) / 2
        half *= max(1, _SHORTEST_STROKE / abs(end - start))
        pen = next(each for each in pens if passage.similarity >= each.least)
        lines = (f"{each.first_line}-{each.last_line}" for each in (passage.a, passage.b))
        tip = f"Lines {' and '.join(lines)}: {passage.similarity:.2f}"
        items.append(pen.stroke(middle - half, middle + half, "passage", tip))

    said = ["Each stroke is a passage; the shortest are drawn longer than they are.", *notes]
    legend = Legend(style, bottom + AXIS_HEIGHT)
    legend.samples("Similarity", [pen.sample() for pen in pens])
    legend.notes(said)
    texts = (
        f"within {ours.name}" if a.document is b.document else f"of {ours.name} and {theirs.name}"
    )
    alt = f"Dot plot of {counted(len(passages), 'shared passage')} {texts}."
    return legend.figure(items, "Shared passages", alt, [alt, *said])
