"""A result as rows: CSV and JSON."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO, NamedTuple

_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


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


def csv_line(row: Iterable[object]) -> bytes:
    return (",".join(map(csv_cell, row)) + "\n").encode()


def write_csv(table: Table, stream: BinaryIO) -> None:
    stream.write(csv_line(table.header))
    stream.writelines(map(csv_line, table.rows))


def write_json(table: Table, about: dict[str, Any], stream: BinaryIO) -> None:
    """An object with `about`'s keys and "rows", written a row at a time."""
    stream.write(json.dumps(about, ensure_ascii=False)[:-1].encode() + b', "rows": [')
    for number, row in enumerate(table.rows):
        record = json.dumps(dict(zip(table.header, row, strict=True)), ensure_ascii=False)
        stream.write((",\n" if number else "\n").encode() + record.encode())
    stream.write(b"\n]}\n")
