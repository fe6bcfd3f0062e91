"""A catalogue as the terminal shows it: the answer, and then its first rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult

from docsim_xml.errors import counted, shortened
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table
from docsim_xml.verse.catalogue import Disagreement, Entry, LineEntry

_MOST_FORMS, _MOST_ENTRIES, _MOST_LINES = 12, 30, 60
_LONGEST_CELL, _CUT_SHORT = 32, ("title", "rhyme", "syllables", "metre")
_LESSER_COLUMNS = ("title", "syllables", "metre")
"""Of a table of documents, the first to go first."""
_GUTTER = 3
_ALL = "-o FILE.xlsx, .csv or .json has all"


@dataclass
class _Fitted:
    """A table with a row to a line. Where the terminal is narrow, the lesser columns give way."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        columns = {
            name: [
                shortened(c, _LONGEST_CELL) if name in _CUT_SHORT and isinstance(c, str) else c
                for c in cells
            ]
            for name, *cells in zip(self.header, *self.rows, strict=True)
        }
        widths = {
            name: max(cell_len(str(cell)) for cell in (name, *cells)) + _GUTTER
            for name, cells in columns.items()
        }
        for name in _LESSER_COLUMNS if "form" in columns else ():
            width = sum(map(widths.__getitem__, columns)) - _GUTTER
            if name in columns and width > options.max_width:
                del columns[name]
        yield shown_table(Table(list(columns), zip(*columns.values(), strict=True)))


def shown_entries(entries: Sequence[Entry], forms: Counter[str]) -> RenderableType:
    """`forms` has the number of documents of each form."""
    parts: list[RenderableType] = []
    if len(entries) > 1:
        ranked = sorted(forms.items(), key=lambda each: (-each[1], each[0]))
        tally = [(number, form) for form, number in ranked[:_MOST_FORMS]]
        if rest := ranked[_MOST_FORMS:]:
            tally.append((sum(number for _, number in rest), counted(len(rest), "other form")))
        parts += [shown_table(Table(("documents", "form"), tally)), ""]
    header = ("document", "title", "lines", "form", "rhyme", "syllables", "metre")
    rows = _rows(header, entries[:_MOST_ENTRIES], len(entries), "document", "with every column")
    return Group(*parts, *rows)


def shown_lines(lines: Iterable[LineEntry], total: int) -> RenderableType:
    shown = list(islice(lines, _MOST_LINES))
    if not shown:
        return safe("No verse was found.")
    header = ("document", "line", "stanza", "rhyme", "syllables", "stress", "text")
    return Group(*_rows(header, shown, total, "line", "with each line's metre"))


def shown_disagreements(found: Sequence[Disagreement], stating: int) -> RenderableType:
    """`stating` is the number of documents that state a metre or a rhyme."""
    if not stating:
        return safe("No document states @met, @real or @rhyme, so there is nothing to check.")
    among = f"{counted(stating, 'document')} with @met, @real or @rhyme"
    title = safe(f"{counted(len(found), 'disagreement')} in {among}", "bold")
    header = ("document", "line", "attribute", "stated", "heard", "text")
    rows = _rows(header, found[:_MOST_ENTRIES], len(found), "disagreement", "with source lines")
    return Group(title, *rows) if found else title


def _rows(
    header: Sequence[str],
    shown: Sequence[Entry | LineEntry | Disagreement],
    total: int,
    noun: str,
    extras: str,
) -> list[RenderableType]:
    """The columns that say something, with a ? after each doubtful value; and what is left out."""
    header = [name for name in header if any(getattr(row, name) for row in shown)]
    doubts = [getattr(row, "doubtful", "").split() for row in shown]
    cells = [
        [f"{getattr(row, name)}?" if name in own else getattr(row, name) for name in header]
        for row, own in zip(shown, doubts, strict=True)
    ]
    for row, before in zip(cells[1:], shown, strict=False):
        row[0] = "" if row[0] == before.document else row[0]
    notes = ["? marks a doubtful value."] if any(set(own) & set(header) for own in doubts) else []
    if total > len(shown):
        notes.append(f"The first {len(shown)} of {counted(total, noun)}; {_ALL}, {extras}.")
    return [_Fitted(header, cells), *map(safe, notes)]
