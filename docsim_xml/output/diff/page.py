"""A collation side by side, as one HTML file with no script."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from rapidfuzz.distance import Levenshtein

from docsim_xml.analysis.diff.collation import Collation
from docsim_xml.analysis.diff.conventions import BREAK
from docsim_xml.analysis.diff.difference import Difference
from docsim_xml.output.diff.rows import Part, parts, rows
from docsim_xml.output.diff.summary import COLUMNS, Summary
from docsim_xml.output.terminal import safe
from docsim_xml.read.discover import OWN_OUTPUT

_LONGEST_SPELLED = 60
_ALIKE = 0.5


class Mark(NamedTuple):
    """Text in runs, each with whether its very characters differ."""

    tag: str
    runs: list[tuple[str, bool]]


class Cell(NamedTuple):
    line: int | None
    pieces: list[tuple[list[Mark], int, bool]]
    """The marks of each part, the move that it belongs to, and whether it starts that move."""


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
        mark=OWN_OUTPUT, summary=summary, columns=COLUMNS, rows=_rows(collation),
        files=[safe(each.document.file).plain for each in collation.witnesses],
        units=["¶" if each.is_word_processed else "line" for each in collation.witnesses],
    )  # fmt: skip


def _rows(collation: Collation) -> Iterator[Row]:
    found = list(rows(collation)) or [[Part("", "", 1, 1, None)]]
    starts = [[row[0].a_start for row in found], [row[0].b_start for row in found]]
    remarks = defaultdict(list)
    for each in collation.differences:
        if each.detail or each.within:
            side = each.kind == "added"
            place = each.transcript if side else each.exemplar
            remarks[max(0, bisect_right(starts[side], place.start + 1) - 1)].append(each)
    moved = [_Moved(collation, number) for number in range(1, len(collation.passages))]
    for number, row in enumerate(found):
        cells = _cell(collation, moved, row, 0), _cell(collation, moved, row, 1)
        kinds = defaultdict(list)
        for each in remarks[number]:
            kinds[each.detail and (each.detail, each.within)].append(each)
        asides = kinds.pop("", [])
        differs = bool(asides) or any(part.differs for part in row)
        yield Row(cells, differs, list(kinds.values()), asides)


class _Moved:
    """The parts of a moved passage, to be found by where they start on either side."""

    def __init__(self, collation: Collation, number: int) -> None:
        self.parts = list(parts(collation, collation.passages[number]))
        self.starts = [each.a_start for each in self.parts], [each.b_start for each in self.parts]

    def within(self, side: int, start: int, size: int) -> list[Part]:
        starts = self.starts[side]
        return self.parts[bisect_left(starts, start) : bisect_left(starts, start + size)]


def _cell(collation: Collation, moved: list[_Moved], row: list[Part], side: int) -> Cell:
    pieces = []
    for part in row:
        text, start = (part.b, part.b_start) if side else (part.a, part.a_start)
        if text and (move := part.move):
            inner = moved[move - 1].within(side, start, len(text))
            is_first = start == moved[move - 1].starts[side][0]
            pieces.append(([_mark(each, side) for each in inner], move, is_first))
        elif text:
            pieces.append(([_mark(part, side)], 0, False))
    start = row[0].b_start if side else row[0].a_start
    return Cell(collation.witnesses[side].line_of(start, "") if pieces else None, pieces)


def _mark(part: Part, side: int) -> Mark:
    old, new = part.a.replace(BREAK, " "), part.b.replace(BREAK, " ")
    text = new if side else old
    if not part.differs:
        return Mark("", [(text, False)])
    runs = [(text, not any(map(str.isalnum, old + new)))]  # A comma is easily overlooked.
    is_short = old and new and max(len(old), len(new)) <= _LONGEST_SPELLED
    if is_short and Levenshtein.normalized_similarity(old.lower(), new.lower()) >= _ALIKE:
        runs = [
            (new[j:y] if side else old[i:x], tag != "equal")
            for tag, i, x, j, y in Levenshtein.opcodes(old, new).as_list()
        ]
    return Mark(("del", "ins")[side], [run for run in runs if run[0]])
