"""Text for a terminal, in which users' words are never markup or control codes."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from rich import box
from rich.table import Table as RichTable
from rich.text import Text

from docsim_xml.output.tables import Table

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: object, style: str = "") -> Text:
    return Text(_CONTROLS.sub("\ufffd", str(text)), style)


def shown_table(table: Table, title: str = "", most: int | None = None) -> RichTable:
    """The table, or its first rows, with numbers aligned and scores to three places."""
    rows = list(islice(table.rows, most))
    shown = RichTable(
        title=safe(title, "bold") if title else None, title_justify="left", box=box.SIMPLE_HEAD,
        pad_edge=False, show_edge=False, min_width=len(title),
    )  # fmt: skip
    for column, name in enumerate(table.header):
        is_number = any(isinstance(row[column], int | float) for row in rows[:20])
        shown.add_column(safe(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        shown.add_row(*_cells(row))
    return shown


def _cells(row: Sequence[object]) -> Iterable[Text]:
    return (safe(f"{v:.3f}" if isinstance(v, float) else "" if v is None else v) for v in row)
