"""A catalogue as the terminal shows it: the answer, and then its first rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from rich.console import Group, RenderableType

from docsim_xml.errors import counted, shortened
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table
from docsim_xml.verse.catalogue import Disagreement, Entry, LineEntry

_MOST_FORMS, _MOST_ENTRIES, _MOST_LINES = 12, 30, 60
_LONGEST_TITLE = 30
_ALL = "-o FILE.xlsx, .csv or .json has all"


def shown_entries(entries: Sequence[Entry], forms: Counter[str]) -> RenderableType:
    """`forms` has the number of documents of each form."""
    parts: list[RenderableType] = []
    if len(entries) > 1:
        ranked = sorted(forms.items(), key=lambda each: (-each[1], each[0]))
        rows = [(number, form) for form, number in ranked[:_MOST_FORMS]]
        if rest := ranked[_MOST_FORMS:]:
            rows.append((sum(number for _, number in rest), counted(len(rest), "other form")))
        parts += [shown_table(Table(("documents", "form"), rows)), ""]
    shown = entries[:_MOST_ENTRIES]
    header = ("document", "title", "lines", "rhyme", "syllables", "metre", "form")
    shown = [each._replace(title=shortened(each.title, _LONGEST_TITLE)) for each in shown]
    return Group(*parts, *_rows(header, shown, len(entries), "document", "with author and date"))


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
    return [shown_table(Table(header, cells)), *map(safe, notes)]
