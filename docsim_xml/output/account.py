"""The account of a reading, for the terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType

from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, shown_table
from docsim_xml.text.account import READ, Entry

_MOST_SHOWN = 25
_COLUMNS = ("characters", "first at", "example")


def shown_account(entries: Sequence[Entry]) -> RenderableType:
    total = sum(each.characters for each in entries)
    read = [each for each in entries if each.fate == READ]
    left_out = [each for each in entries if each.fate != READ]
    left_out.sort(key=lambda each: -each.characters)

    def view(most: int) -> RenderableType:
        return Group(
            _table("Read", read, total, ("element", *_COLUMNS), most),
            "",
            _table("Left out", left_out, total, ("element", "why", *_COLUMNS), most),
        )

    return Screenful(view, _MOST_SHOWN)


def _table(
    title: str, entries: list[Entry], total: int, header: Sequence[str], most: int
) -> RenderableType:
    size = sum(each.characters for each in entries)
    if not size:
        return f"{title}: nothing."
    title += f": {size:,} characters, {size / total:.0%} of the text in the files"
    if len(entries) > most:
        title += f" (the first {most} kinds; -o FILE.csv has all)"
    rows = []
    for each in entries:
        place = f"{each.document}:{each.line}" if each.line else each.document
        cells = each._asdict() | {"why": each.fate, "first at": place}
        rows.append([cells[column] for column in header])
    return shown_table(Table(header, rows), title, most)
