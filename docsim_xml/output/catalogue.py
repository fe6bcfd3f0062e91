"""A catalogue as the terminal shows it: the answer, and then its first rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, islice

from rich.console import Group, RenderableType

from docsim_xml.errors import counted, shortened
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import (
    LONGEST_CELL,
    MOST_LINES,
    Fitted,
    Screenful,
    safe,
    shown_table,
)
from docsim_xml.verse.catalogue import Disagreement, Entry, LineEntry

_MOST_FORMS, _MOST_ENTRIES = 12, 30
_CUT_SHORT = ("title", "rhyme", "syllables", "metre")
_Rows = Sequence[Entry | LineEntry | Disagreement]
_ALL = "-o FILE.xlsx, .csv or .json has all"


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
    # A poem in an anthology is known by its title, not by its number.
    are_units = any("#" in each.document and each.title for each in entries)
    lesser = ("syllables", "metre", "rhyme") if are_units else ("title", "syllables", "metre")

    def view(count: int) -> RenderableType:
        shown = entries[:count]
        rest = _rest(len(shown), len(entries), "document", "with every column")
        return Group(*parts, _table(header, lesser, shown), *_key(header, shown), *rest)

    return Screenful(view, _MOST_ENTRIES)


def shown_lines(lines: Iterable[LineEntry], total: int) -> RenderableType:
    shown = list(islice(lines, MOST_LINES))
    if not shown:
        return safe("No verse was found.")
    header = ("line", "stanza", "rhyme", "syllables", "stress", "text")

    def view(count: int) -> RenderableType:
        parts: list[RenderableType] = []
        for name, own in groupby(shown[:count], key=lambda each: each.document):
            parts += [_table(header, ("stanza",), list(own), name), ""]
        rest = _rest(count, total, "line", "with each line's metre")
        return Group(*parts, *_key(header, shown[:count]), *rest)

    return Screenful(view, len(shown))


def shown_disagreements(found: Sequence[Disagreement], stating: int) -> RenderableType:
    """`stating` is the number of documents that state a metre or a rhyme."""
    if not stating:
        return safe("No document states @met, @real or @rhyme, so there is nothing to check.")
    among = f"{counted(stating, 'document')} with @met, @real or @rhyme"
    title = safe(f"{counted(len(found), 'disagreement')} in {among}", "bold")
    header = ("document", "line", "attribute", "stated", "heard", "text")

    def view(count: int) -> RenderableType:
        rest = _rest(count, len(found), "disagreement", "with source lines")
        return Group(title, _table(header, (), found[:count]), *rest)

    return Screenful(view, min(len(found), _MOST_ENTRIES)) if found else title


def _table(header: Sequence[str], lesser: Sequence[str], shown: _Rows, title: str = "") -> Fitted:
    """With a ? after each doubtful value."""
    cells = [[_cell(row, name) for name in header] for row in shown]
    if header[0] == "document":
        for row, before in zip(cells[1:], shown, strict=False):
            row[0] = "" if row[0] == before.document else row[0]
    return Fitted(Table(header, cells), lesser, title)


def _cell(row: Entry | LineEntry | Disagreement, column: str) -> object:
    value = getattr(row, column)
    if column in _CUT_SHORT and isinstance(value, str):
        value = shortened(value, LONGEST_CELL - len("…?"))
    return f"{value}?" if column in getattr(row, "doubtful", "").split() else value


def _key(header: Sequence[str], shown: Sequence[Entry | LineEntry]) -> list[str]:
    is_needed = any(set(row.doubtful.split()) & set(header) for row in shown)
    return ["? marks a doubtful value."] * is_needed


def _rest(count: int, total: int, noun: str, extras: str) -> list[str]:
    return [f"The first {count} of {counted(total, noun)}; {_ALL}, {extras}."] * (total > count)
