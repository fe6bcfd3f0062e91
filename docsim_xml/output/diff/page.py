"""Two texts side by side, with each difference numbered and listed beside its row."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.difference import Difference, Kind, Place
from docsim_xml.collate.rows import Segment, rows, segments, shorter_rows
from docsim_xml.collate.witness import Span
from docsim_xml.errors import shortened
from docsim_xml.output.diff.summary import Summary
from docsim_xml.output.pages import VARIANTS, render
from docsim_xml.output.terminal import safe
from docsim_xml.text.reading import BLOCK, BREAK

_ROW_SIZE = 240
"""In characters: a few lines, so that both texts and their differences stay level."""
_LONGEST_READING, _LONGEST_QUOTATION, _LONGEST_CONTEXT = 100, 24, 30
"""In characters: of changed text, of the text that a tag holds, and of the word before."""


class Mark(NamedTuple):
    """Text in runs, each with whether its very characters differ."""

    tag: str
    runs: list[tuple[str, bool]]
    number: int = 0
    """Of the difference that it shows, if any."""


class Piece(NamedTuple):
    """One segment of a row, or all that a moved passage has within it."""

    marks: list[Mark]
    move: int = 0
    """The number of the difference that moved it."""
    starts_move: bool = False


class Cell(NamedTuple):
    line: int | None
    pieces: list[Piece]


class Entry(NamedTuple):
    """A difference as it is listed."""

    number: int
    difference: Difference
    context: str
    """The word before, where the readings alone would not tell the place."""
    readings: tuple[str, str]


class Row(NamedTuple):
    cells: tuple[Cell, Cell]
    entries: list[Entry]
    differs: bool
    """In more than markup."""
    is_identical: bool
    runs_on: bool
    """It continues the paragraph of the row before."""


def page(collation: Collation, summary: Summary) -> str:
    return render(
        "diff/page.html.jinja",
        VARIANTS,
        summary=summary,
        kinds=Kind,
        count=len(collation.differences),
        has_markup=any(each.is_markup for each in collation.differences),
        rows=_Table(collation).rows(),
        files=_short_names(*(safe(each.document.file).plain for each in collation.witnesses)),
        units=["¶" if each.is_word_processed else "line" for each in collation.witnesses],
    )


def _short_names(*files: str) -> list[str]:
    """The page may be mailed, so it has only as much of each path as tells the two apart."""
    paths = [PurePath(file).parts for file in files]
    depths = range(1, max(map(len, paths)) + 1)
    depth = next((each for each in depths if len({path[-each:] for path in paths}) > 1), 1)
    return [str(PurePath(*path[-depth:])) for path in paths]


class _Table:
    """Differences are numbered down the page, each in the row of the first side that has it."""

    def __init__(self, collation: Collation) -> None:
        self._collation = collation
        self._rows = list(shorter_rows(rows(collation), _ROW_SIZE)) or [[Segment("", "", 1, 1)]]
        self._moved = [list(segments(collation, each)) for each in collation.parallels[1:]]
        starts = [[row[0].on(side)[0] for row in self._rows] for side in (0, 1)]

        def row_of(each: Difference) -> int:
            start, _ = _span(each.transcript if each.kind.side else each.exemplar)
            return max(0, bisect_right(starts[each.kind.side], start) - 1)

        self._entries: list[list[Entry]] = [[] for _ in self._rows]
        self._numbers: dict[tuple[Span, Span, bool], int] = {}
        for number, each in enumerate(sorted(collation.differences, key=row_of), 1):
            self._entries[row_of(each)].append(self._entry(number, each))
            if not (each.is_markup or each.within):
                spans = _span(each.exemplar), _span(each.transcript)
                self._numbers[*spans, each.kind.is_move] = number

    def rows(self) -> Iterator[Row]:
        a, b = self._collation.witnesses
        for row, entries in zip(self._rows, self._entries, strict=True):
            differs = any(each.differs or each.lost_in is not None for each in row)
            differs |= any(not each.difference.is_markup for each in entries)
            is_identical = not any(each.variant for each in row)
            runs_on = BLOCK not in a.text[row[0].a_start - 1] + b.text[row[0].b_start - 1]
            cells = self._cell(row, 0), self._cell(row, 1)
            yield Row(cells, entries, differs, is_identical, runs_on)

    def _entry(self, number: int, difference: Difference) -> Entry:
        # Where a tag has moved, the words at its edge are the difference itself.
        is_quotation = difference.is_markup and not difference.kind.is_move
        most = _LONGEST_QUOTATION if is_quotation else _LONGEST_READING
        old, new = (
            shortened(each.text.strip(), most) or "␣" * bool(each.text)
            for each in (difference.exemplar, difference.transcript)
        )
        context = ""
        is_in_text = not (difference.is_markup or difference.within)
        if is_in_text and not (any(map(str.isalnum, old)) and any(map(str.isalnum, new))):
            start, _ = _span(difference.exemplar)
            before = self._collation.witnesses[0].text[max(0, start - _LONGEST_CONTEXT) : start]
            context = "".join(before.rpartition(BLOCK)[2].replace(BREAK, " ").split()[-1:])
        return Entry(number, difference, context, (old, new))

    def _cell(self, row: list[Segment], side: int) -> Cell:
        pieces = []
        for segment in row:
            start, text = segment.on(side)
            if text and segment.move:
                pieces.append(self._moved_piece(segment.move, side, start, start + len(text)))
            # Where the other side alone has words, an empty mark shows their place, once.
            elif (
                text or segment.lost_in == side or (segment.is_violation and not segment.continues)
            ):
                pieces.append(Piece([self._mark(segment, side)]))
        start, text = next((each.on(side) for each in row if each.on(side)[1]), row[0].on(side))
        return Cell(
            self._collation.witnesses[side].line_of(start, text) if pieces else None, pieces
        )

    def _moved_piece(self, move: int, side: int, start: int, end: int) -> Piece:
        parallel, passage = self._collation.parallels[move], self._moved[move - 1]
        first, last = (
            bisect_left(passage, offset, key=lambda each: each.on(side)[0])
            for offset in (start, end)
        )
        marks = [self._mark(each, side) for each in passage[first:last]]
        return Piece(marks, self._numbers[parallel.a, parallel.b, True], first == 0)

    def _mark(self, segment: Segment, side: int) -> Mark:
        if segment.variant and segment.is_violation:
            number = self._numbers[segment.variant.a, segment.variant.b, False]
            runs = [run for run in segment.spelled(side) if run[0]]
            return Mark(("del", "ins")[side], runs, number)
        tag = "" if segment.lost_in is None else "i"
        return Mark(tag, [(segment.on(side)[1].replace(BREAK, " "), False)])


def _span(place: Place) -> Span:
    """In the witness's own text, which starts with a separator."""
    return place.start + 1, place.end + 1
