"""A collation in rows, each of which is a block or more in both witnesses."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from docsim_xml.analysis.diff.collation import Collation
from docsim_xml.analysis.diff.conventions import BLOCK, BREAK
from docsim_xml.analysis.diff.edits import Passage
from docsim_xml.analysis.diff.stretches import Edit, Span


class Part(NamedTuple):
    """Text that the witnesses share, or as much of an edit as lies in one block."""

    a: str
    b: str
    a_start: int
    b_start: int
    edit: Edit | None

    @property
    def move(self) -> int:
        return self.edit.move if self.edit else 0

    @property
    def differs(self) -> bool:
        return bool(self.edit and (self.edit.is_violation or self.edit.move))


def rows(collation: Collation) -> Iterator[list[Part]]:
    """A row ends where a block does on one side, and at least a line on the other."""
    a, b = (each.text for each in collation.witnesses)
    whole = collation.passages[0]
    row: list[Part] = []
    for part in parts(collation, whole):
        row.append(part)
        ends = a[part.a_start + len(part.a) - 1] + b[part.b_start + len(part.b) - 1]
        if ends in (BLOCK + BLOCK, BLOCK + BREAK, BREAK + BLOCK):
            if any(each.a.strip() or each.b.strip() for each in row):
                yield row
            row = []


def parts(collation: Collation, passage: Passage) -> Iterator[Part]:
    a, b = (each.text for each in collation.witnesses)
    i, j = passage.a[0], passage.b[0]
    for edit in [*passage.edits, None]:
        for line in _lines(a, (i, edit.a[0] if edit else passage.a[1])):
            yield Part(line, line, i, j, None)
            i, j = i + len(line), j + len(line)
        if edit:
            for old, new in zip_longest(_lines(a, edit.a), _lines(b, edit.b), fillvalue=""):
                yield Part(old, new, i, j, edit)
                i, j = i + len(old), j + len(new)


def merged(row: Iterable[Part]) -> list[Part]:
    """With changes that touch made one, as a reader sees them: '. And' for ', and'."""
    found: list[Part] = []
    for part in row:
        last = found[-1] if found else None
        touches = last and last.differs and part.differs and BLOCK not in last.a + last.b
        if last and touches and not last.move and not part.move:
            edit = part.edit if part.edit and any(part.edit.words) else last.edit
            found[-1] = last._replace(a=last.a + part.a, b=last.b + part.b, edit=edit)
        else:
            found.append(part)
    return found


def _lines(text: str, span: Span) -> list[str]:
    return text[span[0] : span[1]].splitlines(keepends=True)
