"""A collation in rows, each of which is a block or more in both witnesses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.parallels import Parallel
from docsim_xml.collate.variants import Variant
from docsim_xml.collate.witness import Span
from docsim_xml.text.reading import BLOCK, BREAK

_ROW_ENDS = (BLOCK + BLOCK, BLOCK + BREAK, BREAK + BLOCK)
_LONGEST_SPELLED, _LEAST_ALIKE = 60, 0.5
"""In longer or less similar readings, the letters that agree do so by chance."""
_PAUSE = re.compile(rf"[^\w\s] |[。，{BREAK}]")


class Segment(NamedTuple):
    """Text that the witnesses share, or as much of a variant as lies in one block."""

    a: str
    b: str
    a_start: int
    b_start: int
    variant: Variant | None = None

    def on(self, side: int) -> tuple[int, str]:
        return (self.b_start, self.b) if side else (self.a_start, self.a)

    @property
    def move(self) -> int:
        return self.variant.move if self.variant else 0

    @property
    def lost_in(self) -> int | None:
        return self.variant.lost_in if self.variant else None

    @property
    def is_violation(self) -> bool:
        return bool(self.variant and self.variant.is_violation)

    @property
    def continues(self) -> bool:
        """Whether it is a further block of a violation that began in an earlier one."""
        began = (self.variant.a[0], self.variant.b[0]) if self.variant else None
        return self.is_violation and began != (self.a_start, self.b_start)

    @property
    def differs(self) -> bool:
        return self.is_violation or bool(self.move)

    def spelled(self, side: int) -> list[tuple[str, bool]]:
        """One side of a violation in runs, each with whether it is what a reader must notice."""
        old, new = self.a.replace(BREAK, " "), self.b.replace(BREAK, " ")
        is_short = old and new and max(len(old), len(new)) <= _LONGEST_SPELLED
        if is_short and Levenshtein.normalized_similarity(old.lower(), new.lower()) >= _LEAST_ALIKE:
            steps = Levenshtein.opcodes(old, new).as_list()
            runs = [
                (new[b_start:b_end] if side else old[a_start:a_end], operation != "equal")
                for operation, a_start, a_end, b_start, b_end in steps
            ]
            return [run for run in runs if run[0]]
        is_punctuation = not any(map(str.isalnum, old + new))  # A comma is easily overlooked.
        return [(new if side else old, is_punctuation)]


def rows(collation: Collation) -> Iterator[list[Segment]]:
    """A row ends where a block does on one side, and at least a line on the other."""
    a, b = (each.text for each in collation.witnesses)
    row: list[Segment] = []
    for segment in segments(collation, collation.parallels[0]):
        row.append(segment)
        a_end, b_end = segment.a_start + len(segment.a), segment.b_start + len(segment.b)
        if a[a_end - 1] + b[b_end - 1] in _ROW_ENDS:
            if any(each.a.strip() or each.b.strip() for each in row):
                yield row
            row = []


def shorter_rows(whole: Iterable[list[Segment]], size: int) -> Iterator[list[Segment]]:
    """Rows cut within shared text: at a pause after so many characters, or a space after twice."""
    for segments_of_row in whole:
        row: list[Segment] = []
        room = size
        for segment in segments_of_row:
            text, start = segment.a, 0
            while not segment.variant and (end := _cut(text, start, room, size)):
                yield [*row, _part(segment, start, end)]
                row, room, start = [], size, end
            row.append(_part(segment, start, len(text)) if start else segment)
            room -= max(len(text), len(segment.b)) - start
        yield row


def _cut(text: str, start: int, room: int, leeway: int) -> int:
    """Where to cut, or 0. Something must be left, for the next row to start with."""
    first, last = (start + max(0, each) for each in (room, room + leeway))
    end = len(text.rstrip()) - 1
    pause = _PAUSE.search(text, first, min(last, end))
    return pause.end() if pause else text.find(" ", last, max(0, end)) + 1


def _part(shared: Segment, start: int, end: int) -> Segment:
    text = shared.a[start:end]
    return Segment(text, text, shared.a_start + start, shared.b_start + start)


def segments(collation: Collation, parallel: Parallel) -> Iterator[Segment]:
    a, b = (each.text for each in collation.witnesses)
    here, there = parallel.a[0], parallel.b[0]
    for variant in [*parallel.variants, None]:
        for shared in _blocks(a, (here, variant.a[0] if variant else parallel.a[1])):
            yield Segment(shared, shared, here, there)
            here, there = here + len(shared), there + len(shared)
        if variant:
            for old, new in zip_longest(_blocks(a, variant.a), _blocks(b, variant.b), fillvalue=""):
                yield Segment(old, new, here, there, variant)
                here, there = here + len(old), there + len(new)


def merged(row: Iterable[Segment]) -> Sequence[Segment]:
    """With violations that touch made one, as a reader sees them: '. And' for ', and'."""
    found: list[Segment] = []
    for segment in row:
        last = found[-1] if found else None
        if last and last.is_violation and segment.is_violation and BLOCK not in last.a + last.b:
            has_words = segment.variant and any(segment.variant.words)
            variant = segment.variant if has_words else last.variant
            found[-1] = last._replace(a=last.a + segment.a, b=last.b + segment.b, variant=variant)
        else:
            found.append(segment)
    return found


def _blocks(text: str, span: Span) -> list[str]:
    return text[span[0] : span[1]].splitlines(keepends=True)
