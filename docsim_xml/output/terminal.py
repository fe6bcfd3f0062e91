"""Text for a terminal, in which users' words are never markup or control codes."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.table import Table as RichTable
from rich.text import Text

from docsim_xml.output.tables import Table

MOST_LINES = 70
"""Two screens of 40 lines, less a command's notes."""
LONGEST_CELL = 32
"""A wider cell is better wrapped or cut than given the room of another column."""
_GUTTER = 3
_ROWS_SAMPLED = 20  # to tell whether a column holds numbers
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: object, style: str = "") -> Text:
    return Text(_CONTROLS.sub("\ufffd", str(text)), style)


@dataclass
class Screenful:
    """`view(n)` shows n items and says where the rest are. This finds an n that fits."""

    view: Callable[[int], RenderableType]
    most: int
    is_data: bool = False
    """Whether a file or a pipe gets the `most` in any case."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self.is_data and not options.is_terminal:
            yield self.view(self.most)
            return
        count = min(self.most, MOST_LINES)
        while True:
            segments = list(console.render(self.view(count), options))
            lengths = map(Segment.get_line_length, Segment.split_lines(segments))
            height = sum(ceil(each / options.max_width) or 1 for each in lengths)
            if height <= MOST_LINES or count <= 1:
                break
            count = max(count * MOST_LINES // height, 1)
        yield from segments


@dataclass
class Fitted:
    """A table without its empty columns. The `lesser` give way in turn where room is short."""

    table: Table
    lesser: Sequence[str]
    title: str = ""

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        columns = {
            name: cells
            for name, *cells in zip(self.table.header, *self.table.rows, strict=True)
            if any(cells)
        }
        widths = {
            name: min(max(cell_len(each.plain) for each in _cells((name, *cells))), LONGEST_CELL)
            for name, cells in columns.items()
        }
        for name in self.lesser:
            if sum(widths[each] + _GUTTER for each in columns) - _GUTTER > options.max_width:
                columns.pop(name, None)
        yield shown_table(Table(list(columns), zip(*columns.values(), strict=True)), self.title)


def empty_table(**look: Any) -> RichTable:
    """In the look that all our tables share."""
    return RichTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, **look)


def shown_table(table: Table, title: str = "", most: int | None = None) -> RichTable:
    """The table, or its first rows, with numbers aligned and scores to three places."""
    rows = list(islice(table.rows, most))
    heading = safe(title, "bold") if title else None
    shown = empty_table(title=heading, title_justify="left", min_width=len(title))
    for column, name in enumerate(table.header):
        is_number = any(isinstance(row[column], int | float) for row in rows[:_ROWS_SAMPLED])
        shown.add_column(safe(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        shown.add_row(*_cells(row))
    return shown


def _cells(row: Sequence[object]) -> Iterable[Text]:
    return (safe(f"{v:.3f}" if isinstance(v, float) else "" if v is None else v) for v in row)
