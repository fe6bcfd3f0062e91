"""A result as rows, in each format that holds a table."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from docsim_xml.errors import DocsimError

About = Callable[[], dict[str, Any]]
"""Gives what a result holds beside its rows, for a format that has room for it."""

_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel's limits.
_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 16_384
_CELL_CHARACTERS = 32_767
_SHEET_CELLS = 5_000_000
"""Ours: about a minute's writing."""


class Table(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[Any]]
    """Of str, int, float or None."""


def csv_cell(value: object) -> str:
    """A value as CSV. An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, float):
        return f"{value:.6f}"
    if not isinstance(value, str):
        return "" if value is None else str(value)
    if value.startswith(("=", "+", "-", "@", "\t", "\r")):
        value = f"'{value}"
    return (
        '"' + value.replace('"', '""') + '"'
        if _NEEDS_QUOTES.search(value) or value.isspace()
        else value
    )


def utf8(text: str) -> bytes:
    """An old file's name may be no Unicode at all; what is not becomes a question mark."""
    return text.encode(errors="replace")


def distinct(names: Iterable[str], key: Callable[[str], str] = str) -> list[str]:
    """The names, with a number after any that a reader would take for an earlier one."""
    wanted = list(names)
    reserved, given = set(map(key, wanted)), {}
    for name in wanted:
        unique, number = name, 1
        while key(unique) in given or (number > 1 and key(unique) in reserved):
            number += 1
            unique = f"{name}~{number}"
        given[key(unique)] = unique
    return list(given.values())


def csv_line(row: Iterable[object]) -> bytes:
    return utf8(",".join(map(csv_cell, row)) + "\n")


def write_csv(table: Table, about: About, stream: BinaryIO) -> None:
    stream.write(csv_line(table.header))
    stream.writelines(map(csv_line, table.rows))


def write_json(table: Table, about: About, stream: BinaryIO) -> None:
    """An object with the keys of `about()` and "rows", written a row at a time."""
    keys = distinct(table.header)
    stream.write(utf8(json.dumps(about(), ensure_ascii=False)[:-1]) + b', "rows": [')
    for number, row in enumerate(table.rows):
        record = json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False)
        stream.write(utf8((",\n" if number else "\n") + record))
    stream.write(b"\n]}\n")


def write_xlsx(table: Table, about: About, stream: BinaryIO) -> None:
    """One sheet, in which text is never a formula, a number or a date."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        _check_fits(len(value), _CELL_CHARACTERS, "characters in a cell")
        text = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", value))
        text.data_type = "s"
        return text

    _check_fits(len(table.header), _SHEET_COLUMNS, "columns")
    rows = list(islice(table.rows, _SHEET_CELLS // len(table.header) + 1))
    _check_fits(len(rows) + 1, _SHEET_ROWS, "rows")
    _check_fits(len(rows) * len(table.header), _SHEET_CELLS, "cells")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("docsim-xml")
    sheet.freeze_panes = "A2"
    with closing(sheet):
        for row in (table.header, *rows):
            sheet.append(list(map(cell, row)))
    book.save(stream)


def _check_fits(number: int, most: int, what: str) -> None:
    if number > most:
        raise DocsimError(f"An .xlsx file is limited to {most:,} {what}. Write .csv instead.")


TABLE_WRITERS: dict[str, Callable[[Table, About, BinaryIO], None]] = {
    ".csv": write_csv,
    ".json": write_json,
    ".xlsx": write_xlsx,
}
"""Every command's table can be written in each of these."""
