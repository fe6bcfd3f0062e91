"""Small tables as spreadsheets save them and people type them: CSV and .xlsx."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from docsim_xml.errors import UnreadableError, UsageError
from docsim_xml.progress import notice
from docsim_xml.read import limits
from docsim_xml.read.archives import opened_zip
from docsim_xml.read.discover import resolved
from docsim_xml.read.sandbox import read_bytes
from docsim_xml.recipe.files import LARGEST_FILE, decoded

Rows = list[tuple[int, list[str]]]
# The comma is last, since it is the likeliest to stand in every row without parting any.
_SEPARATORS = "\t;|,"
_MOST_JOINED = 200_000
"""Merged or linked cells in a workbook: a few seconds' reading."""


class Sheet(NamedTuple):
    rows: Rows
    """Each row that is not empty, after its line."""
    separator: str = ""
    """Empty in a workbook."""
    prose_commas: frozenset[int] = frozenset()
    """The lines in which only some commas have a space after them, as in `a.xml,Eliot, George`."""
    margin: int = 0
    """How many empty columns stood on the left."""


def read_rows(path: str | Path, kind: str) -> Rows:
    """The rows of a CSV file, or of a workbook's first sheet."""
    return next(read_sheets(path, kind), Sheet([])).rows


def read_sheets(path: str | Path, kind: str) -> Iterator[Sheet]:
    """Each sheet of a workbook, or a CSV file under each separator, the likeliest first."""
    place = f"The {kind} {path}"
    try:
        data = read_bytes(resolved(str(path)), LARGEST_FILE)
    except UnreadableError as error:
        raise UsageError(f"Cannot read the {kind} {path}: {error}.") from None
    is_zip = data.startswith(b"PK\x03\x04")
    for sheet in _workbook(data, place) if is_zip else _separated(_text(data, place), place):
        rows = [(line, row) for line, row in sheet.rows if any(row)]
        if rows:
            margin = min(next(n for n, cell in enumerate(row) if cell) for _, row in rows)
            yield sheet._replace(rows=[(line, row[margin:]) for line, row in rows], margin=margin)


def _text(data: bytes, place: str) -> str:
    try:
        return decoded(data)
    except UnicodeError:
        pass
    try:
        text = decoded(data.decode("cp1252").encode())
    except UnicodeError:
        raise _unknown_format(place) from None
    example = re.findall(r"\w*[^\0-\x7f]\w*", text)[0]
    notice(
        f"{place} was read as Windows-1252, as Excel saves CSV. If '{example}' is misspelt, "
        "save it as .xlsx or as CSV UTF-8."
    )
    return text


def _unknown_format(place: str) -> UsageError:
    return UsageError(f"{place} cannot be read. Save it again as .xlsx or as CSV UTF-8.")


def _separated(text: str, place: str) -> Iterator[Sheet]:
    lines = list(io.StringIO(text))

    def parted(separator: str) -> Sheet:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows, start = [], 1
        try:
            for row in reader:
                rows.append((start, list(map(_cell, row))))
                start = reader.line_num + 1
        except csv.Error:  # A cell past the module's limit: see _refuse_open_quotes.
            rows.append((start, []))
        return Sheet(rows, separator)

    def regularity(sheet: Sheet) -> tuple[int, int]:
        widths = [len(row) for _, row in sheet.rows if len(row) > 1 and any(row)]
        return len(widths), -len(set(widths))

    for sheet in sorted(map(parted, _SEPARATORS), key=regularity, reverse=True):
        _refuse_open_quotes(sheet, lines, place)
        unquoted = (re.sub(r'"[^"]*"', '""', line) for line in lines if sheet.separator == ",")
        mixed = (n for n, line in enumerate(unquoted, 1) if re.search(r",[^\s,].*, +\S", line))
        yield sheet._replace(prose_commas=frozenset(mixed))


def _refuse_open_quotes(sheet: Sheet, lines: list[str], place: str) -> None:
    """A row may run over several lines only inside quotes that close at the end of a cell."""
    starts = [line for line, _ in sheet.rows]
    for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=False):
        if end - start > 1:
            row = lines[start - 1 : end - 1]
            try:
                list(csv.reader(row, delimiter=sheet.separator, skipinitialspace=True, strict=True))
            except csv.Error:
                raise UsageError(
                    f'{place}, line {start}: a quotation mark (") is opened and never closed.'
                ) from None


def _workbook(data: bytes, place: str) -> Iterator[Sheet]:
    import openpyxl

    try:
        with opened_zip(data, LARGEST_FILE) as package, warnings.catch_warnings(action="ignore"):
            if sum(map(_cells_in_ranges, map(package.read, package.namelist()))) > _MOST_JOINED:
                raise UnreadableError(f"it merges or links over {_MOST_JOINED:,} cells")
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    except UnreadableError as error:
        raise UsageError(f"{place} cannot be read: {error}. Save it as .xlsx or CSV.") from None
    except (OSError, TypeError, SyntaxError):
        raise _unknown_format(place) from None
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            if sheet.max_row * sheet.max_column > limits.CELLS:
                raise UsageError(f"{place} has over {limits.CELLS:,} cells. Save it as CSV.")
            rows = [list(map(_shown, row)) for row in sheet.iter_rows(values_only=True)]
            for merged in sheet.merged_cells.ranges:  # One label, set beside several rows.
                for row in rows[merged.min_row : merged.max_row]:
                    row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
            yield Sheet(list(enumerate(rows, 1)))


def _cells_in_ranges(part: bytes) -> int:
    """openpyxl makes an object of each merged or linked cell, though whole columns be empty."""
    from openpyxl.worksheet.cell_range import CellRange

    ranges = re.findall(rb"[<:](?:mergeCell|hyperlink)\s[^<>]*?\bref=.([\w$:]+)", part)
    return sum(prod(CellRange(each.decode()).size.values()) for each in ranges)


def _shown(value: Any) -> str:
    """A workbook's value as it would stand in a CSV file."""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, float):
        value = f"{value:.15g}"
    return "" if value is None else _cell(str(value))


def _cell(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from seeing a formula."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text
