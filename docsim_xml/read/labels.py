"""A labels file: a column of documents' names or file names, and a column of their labels."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from docsim_xml.errors import UsageError, counted, some, unknown
from docsim_xml.model import Document
from docsim_xml.read.discover import kind_of, resolved
from docsim_xml.read.naming import Candidates, Finder, Lookup
from docsim_xml.read.tables import Rows, Sheet, read_sheets
from docsim_xml.read.years import in_periods
from docsim_xml.text.words import normalised


class LabelColumn(NamedTuple):
    """A labels file, and the heading or number of the column to use."""

    path: str | Path
    column: str = ""


LabelSource = str | Path | Mapping[str, str] | LabelColumn
_NAME_HEADING = re.compile(r"\b(doc(ument)?|file(name)?|name|id|path)s?\b", re.IGNORECASE)
_LABEL_HEADING = re.compile(r"labels?", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"(no|nr|n|number|#|id|index|row|title|titel|titre|titolo|título|incipit|file ?(name)?|path"
    r"|url|note|comment|remark)s?\.?",
    re.IGNORECASE,
)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# A column describes its rows, and does not group them, if this many are nearly all different.
_ROWS_TO_JUDGE = 10
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Labels:
    values: tuple[str | None, ...]
    """For each document, its label if it has one."""
    notes: tuple[str, ...] = ()
    """The column used, if there were others; the names that matched no document, or several."""


class _Labelled(NamedTuple):
    name: str
    label: str
    candidates: Candidates


def in_column(source: LabelSource | None, column: str | int | None) -> LabelSource | None:
    """The labels in one column of a file, if a column is asked for."""
    if column is None:
        return source
    if not isinstance(source, str | Path):
        raise UsageError("--label-column needs a labels file, given as --labels.")
    return LabelColumn(source, str(column))


def files_of(source: LabelSource | None) -> list[str]:
    """The labels file, if the labels come from one."""
    path = source.path if isinstance(source, LabelColumn) else source
    return [resolved(str(path))] if isinstance(path, str | Path) else []


def read_labels(
    source: LabelSource | None, documents: Sequence[Document], bin_years: int = 0
) -> Labels:
    """The labels of a file or mapping or, with none, those taken from the documents' headers."""
    stated = _stated_labels(source, documents)
    values, notes = in_periods(stated.values, bin_years)
    return Labels(values, (*stated.notes, *notes))


def _stated_labels(source: LabelSource | None, documents: Sequence[Document]) -> Labels:
    if source is None:
        return Labels(tuple(document.label or None for document in documents))
    finder = Finder(documents)
    if isinstance(source, Mapping):
        place = "the labels"
        sheets = iter([Sheet([(0, [str(name), str(label)]) for name, label in source.items()])])
    else:
        source = source if isinstance(source, LabelColumn) else LabelColumn(source)
        place, sheets = str(source.path), read_sheets(source.path, "labels file")
    for sheet in sheets:
        names, lookup = _name_column(sheet.rows, finder)
        if any(each and sum(map(bool, row)) > 1 for (_, row), each in _paired(sheet, lookup)):
            break
    else:
        raise UsageError(
            f"No name in {place} matches a document. Each row needs a name, such as "
            f"'{documents[0].name}', and then a label."
        )
    start, labels = 0, 1 - names
    notes: list[str] = []
    if isinstance(source, LabelColumn):
        start, header = _header(sheet, names, lookup)
        _refuse_split_cells(sheet, start, header, place)
        labels, notes = _label_column(sheet, start, header, names, source)
    if lookup.moved_from:
        notes.append(f"In {place}, names were matched without their folder {lookup.moved_from}/.")
    entries = [
        _Labelled(_at(row, names), _at(row, labels), candidates)
        for (_, row), candidates in _paired(sheet, lookup)[start:]
        if _at(row, names) and _at(row, labels)
    ]
    for what, strays in (
        ("no document", [each.name for each in entries if not each.candidates]),
        ("several documents", [each.name for each in entries if len(each.candidates) > 1]),
    ):
        if strays:
            count = counted(len(strays), "name")
            notes.append(f"In {place}, {count} matched {what}: {some(strays, 20)}.")
    return Labels(_assigned(entries, len(documents), place), tuple(notes))


def _at(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _paired(sheet: Sheet, lookup: Lookup) -> list[tuple[tuple[int, list[str]], Candidates]]:
    return list(zip(sheet.rows, lookup.candidates, strict=True))


def _name_column(rows: Rows, finder: Finder) -> tuple[int, Lookup]:
    """The column that names most documents. Numbers may do so by chance, and come last."""

    def merit(column: int) -> tuple[bool, int, int]:
        named = {each[0][0] for each in found[column].candidates if each}
        numbers = sum(bool(re.fullmatch(r"[1-9]\d*", cell)) for cell in cells[column])
        is_numbering = 2 * numbers >= len(rows) and has_file_names
        return not is_numbering, len(named), -numbers

    width = max((len(row) for _, row in rows), default=1)
    cells = [[_at(row, column) for _, row in rows] for column in range(width)]
    has_file_names = any(2 * list(map(kind_of, each)).count("XML") >= len(rows) for each in cells)
    found = list(map(finder.find_all, cells))
    best = max(range(width), key=merit)
    return best, found[best]


def _header(sheet: Sheet, names: int, lookup: Lookup) -> tuple[int, list[str]]:
    """Where the entries start, and the headings. Above these there may be a title."""
    above = takewhile(
        lambda each: not each[1] and not kind_of(_at(each[0][1], names)), _paired(sheet, lookup)
    )
    rows = {
        number: row
        for number, ((_, row), _) in enumerate(above)
        if any(row[:names] + row[names + 1 :]) and len(row) > max(names, 1)
    }
    if not rows:
        return 0, []
    headed = [number for number, row in rows.items() if _NAME_HEADING.search(row[names])]
    number = headed[-1] if headed else max(rows, key=lambda each: sum(map(bool, rows[each])))
    return number + 1, rows[number]


def _refuse_split_cells(sheet: Sheet, start: int, header: list[str], place: str) -> None:
    """A row with a cell too many has a separator in its text, and we cannot tell in which cell."""
    rows = [(line, row) for line, row in sheet.rows[start:] if sum(map(bool, row)) > 1]
    width = len(header) or min(len(row) for _, row in rows)
    for line, row in rows if sheet.separator else ():
        if any(row[width:]) or (not header and line in sheet.prose_commas):
            raise UsageError(
                f"{place}, line {line}: '{sheet.separator.join(row)}' has a cell too many. Put "
                f"quotation marks round a cell that has '{sheet.separator}' in it, as in "
                '"Eliot, George", or give each column a heading.'
            )


def _label_column(
    sheet: Sheet, start: int, header: list[str], names: int, source: LabelColumn
) -> tuple[int, list[str]]:
    """The column asked for, or else the first after the names that may group them; and a note."""
    rows = [row for _, row in sheet.rows[start:] if _at(row, names)]
    width = max(map(len, rows))
    filled = {
        column: cells
        for column in (*range(names + 1, width), *reversed(range(names)))
        if (cells := [row[column] for row in rows if _at(row, column)])
    }
    numbers = {column: str(sheet.margin + column + 1) for column in sorted(filled)}
    headings = {column: _at(header, column) or number for column, number in numbers.items()}
    if source.column:
        for column, spelling in (*headings.items(), *numbers.items()):
            if normalised(spelling) == normalised(source.column.strip()):
                return column, []
        raise unknown(f"column of labels in {source.path} called", source.column, headings.values())

    def demerit(column: int) -> tuple[bool, bool, bool]:
        cells, heading = filled[column], headings[column]
        all_differ = len(cells) >= _ROWS_TO_JUDGE and len(set(cells)) > _NEARLY_ALL * len(cells)
        return (
            not _LABEL_HEADING.fullmatch(heading),
            bool(_OTHER_HEADING.fullmatch(heading)),
            all_differ,
        )

    chosen = min(filled, key=demerit)
    others = [heading for column, heading in headings.items() if column != chosen]
    note = (
        f"The labels are column '{headings[chosen]}' of {source.path}. "
        f"--label-column takes another: {some(others)}."
    )
    return chosen, [note] if others else []


def _label_key(label: str) -> str:
    """Letter case, full-width letters and a final stop make no other label."""
    return normalised(label.translate(_FULL_WIDTH)).removesuffix(".")


def _assigned(entries: list[_Labelled], count: int, place: str) -> tuple[str | None, ...]:
    """Each document's label, in its commonest spelling. A unit's own overrides its file's."""
    entries = [each for each in entries if len(each.candidates) == 1]
    spellings: dict[str, str] = {}
    for label, _ in Counter(each.label for each in entries).most_common():
        spellings.setdefault(_label_key(label), label)
    values: list[str | None] = [None] * count
    stated_for: dict[int, int] = {}
    for name, label, [numbers] in sorted(entries, key=lambda each: -len(each.candidates[0])):
        label = spellings[_label_key(label)]
        for number in numbers:
            if stated_for.get(number) == len(numbers) and values[number] != label:
                raise UsageError(f"In {place}, {name} is both '{values[number]}' and '{label}'.")
            values[number], stated_for[number] = label, len(numbers)
    return tuple(values)
