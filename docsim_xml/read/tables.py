"""Small tables as spreadsheets save them."""

import csv
import io
import unicodedata
from pathlib import Path

from docsim_xml.errors import UsageError
from docsim_xml.read.discover import resolved
from docsim_xml.recipe.files import read_text

_SEPARATORS = ",;\t|"


def read_rows(path: str | Path, kind: str) -> list[tuple[int, list[str]]]:
    """Each row that is not empty, after its line, in the separator that parts most rows."""
    text = unicodedata.normalize("NFC", read_text(resolved(str(path)), kind))

    def parted(separator: str) -> list[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = ((reader.line_num, [_cell(cell) for cell in row]) for row in reader)
        return [(line, row) for line, row in rows if any(row)]

    def regularity(rows: list[tuple[int, list[str]]]) -> tuple[int, int]:
        widths = [len(row) for _, row in rows if len(row) > 1]
        return len(widths), -len(set(widths))

    try:
        rows = max(map(parted, _SEPARATORS), key=regularity)
    except csv.Error as error:
        raise UsageError(f"The {kind} {path} is not a CSV file: {error}.") from None
    margin = min((next(n for n, cell in enumerate(row) if cell) for _, row in rows), default=0)
    return [(line, row[margin:]) for line, row in rows]


def _cell(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from seeing a formula."""
    text = " ".join(text.split())
    return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text
