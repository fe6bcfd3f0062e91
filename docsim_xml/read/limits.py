"""How much input is too much. Each is far above what real editions reach."""

from docsim_xml.errors import UnreadableError

FILE_BYTES = 500_000_000
"""One file, or all that is unzipped from one docx, odt or epub."""
ARCHIVE_BYTES = 4_000_000_000
"""All that is unzipped from a zip of documents."""
COMPRESSION = 200
"""How many times its zipped size a member may be, once it is over BOMB_BYTES."""
DEPTH = 500
BOMB_BYTES = 10_000_000
"""What XInclude may add by including files again."""
INCLUDES = 20_000
INCLUDE_DEPTH = 40
CELLS = 5_000_000
"""In one sheet of a workbook, empty ones included."""


def check_size(size: int, what: str = "the file", limit: int = FILE_BYTES) -> None:
    if size > limit:
        raise UnreadableError(
            f"{what} has {size / 1e6:,.0f} MB, over the limit of {limit / 1e6:,.0f} MB; split it"
        )


def too_deep(line: int | None) -> UnreadableError:
    return UnreadableError(f"elements are nested over {DEPTH} deep; is an end tag missing?", line)
