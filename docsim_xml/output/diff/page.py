"""A collation side by side, as one HTML file with no script."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.difference import Difference, Kind
from docsim_xml.collate.rows import Segment, rows, segments
from docsim_xml.output.diff.summary import Summary
from docsim_xml.output.terminal import safe
from docsim_xml.read.discover import OWN_OUTPUT
from docsim_xml.text.reading import BREAK


class Mark(NamedTuple):
    """Text in runs, each with whether its very characters differ."""

    tag: str
    runs: list[tuple[str, bool]]
    line: int | None = None
    """Its source line, where that is not the last one given."""


class Cell(NamedTuple):
    line: int | None
    pieces: list[tuple[list[Mark], int, bool]]
    """The marks of each segment, the move that it belongs to, and whether it starts that move."""


class Row(NamedTuple):
    cells: tuple[Cell, Cell]
    differs: bool
    markup: list[list[Difference]]
    """Those of one kind together."""
    asides: list[Difference]


def page(collation: Collation, summary: Summary) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    source = files(__package__).joinpath("page.html.jinja").read_text(encoding="utf-8")
    return environment.from_string(source).render(
        mark=OWN_OUTPUT, summary=summary, kinds=Kind, rows=_rows(collation),
        files=[safe(each.document.file).plain for each in collation.witnesses],
        units=["¶" if each.is_word_processed else "line" for each in collation.witnesses],
    )  # fmt: skip


def _rows(collation: Collation) -> Iterator[Row]:
    found = list(rows(collation)) or [[Segment("", "", 1, 1)]]
    starts = [[row[0].a_start for row in found], [row[0].b_start for row in found]]
    remarks = defaultdict(list)
    for each in collation.differences:
        if each.is_markup or each.within:
            side = each.kind.side
            place = each.transcript if side else each.exemplar
            remarks[max(0, bisect_right(starts[side], place.start + 1) - 1)].append(each)
    moved = [_Moved(collation, number) for number in range(1, len(collation.parallels))]
    for number, row in enumerate(found):
        cells = _cell(collation, moved, row, 0), _cell(collation, moved, row, 1)
        kinds = defaultdict(list)
        for each in remarks[number]:
            if each.is_markup:
                kinds[each.detail, each.within].append(each)
        asides = [each for each in remarks[number] if not each.is_markup]
        differs = bool(asides) or any(each.differs or each.lost_in is not None for each in row)
        yield Row(cells, differs, list(kinds.values()), asides)


class _Moved:
    """The segments of a moved passage, to be found by where they start on either side."""

    def __init__(self, collation: Collation, number: int) -> None:
        self.segments = list(segments(collation, collation.parallels[number]))
        self.starts = (
            [each.a_start for each in self.segments],
            [each.b_start for each in self.segments],
        )

    def within(self, side: int, start: int, size: int) -> list[Segment]:
        starts = self.starts[side]
        return self.segments[bisect_left(starts, start) : bisect_left(starts, start + size)]


def _cell(collation: Collation, moved: list[_Moved], row: list[Segment], side: int) -> Cell:
    witness = collation.witnesses[side]
    first_line = last_line = witness.line_of(row[0].on(side)[0])

    def mark(segment: Segment) -> Mark:
        nonlocal last_line
        start, text = segment.on(side)
        if not segment.is_violation:
            tag = "" if segment.lost_in is None else "i"
            return Mark(tag, [(text.replace(BREAK, " "), False)])
        given, last_line = last_line, witness.line_of(start, text)
        line = None if last_line == given else last_line
        return Mark(("del", "ins")[side], segment.spelled(side), line)

    pieces = []
    for segment in row:
        start, text = segment.on(side)
        if text and segment.move:
            passage = moved[segment.move - 1]
            marks = list(map(mark, passage.within(side, start, len(text))))
            pieces.append((marks, segment.move, start == passage.starts[side][0]))
        elif text or segment.lost_in == side:
            pieces.append(([mark(segment)], 0, False))
    return Cell(first_line if pieces else None, pieces)
