"""The two reading texts as one TEI text, with an apparatus in parallel segmentation."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.rows import Segment, merged, rows
from docsim_xml.collate.witness import Witness
from docsim_xml.output.apparatus import content_of, entry, escaped, tei
from docsim_xml.text.reading import SEPARATORS

_GAP = '<gap reason="lost"/>'


def apparatus(collation: Collation, conventions: str) -> str:
    """The exemplar is witness E and the lemma; the transcript is witness T."""
    a, b = collation.witnesses
    blocks = [_Blocks(a), _Blocks(b)]
    written: list[tuple[int, str]] = []
    for row in rows(collation):
        side = 0 if any(segment.a.strip() for segment in row) else 1
        name, group = blocks[side].at(row[0].b_start if side else row[0].a_start)
        if side and written and name == "l":  # An added line stays in its stanza.
            group = written[-1][0]
        content = "".join(_content(merged(row), a.text, b.text)).strip()
        written.append((group, f"<{name}>{content}</{name}>"))
    lines = []
    for group, members in groupby(written, key=lambda each: each[0]):
        texts = [text for _, text in members]
        lines += ["<lg>", *(f"  {text}" for text in texts), "</lg>"] if group else texts
    exemplar, transcript = a.document.file, b.document.file
    witnesses = [
        f'<witness xml:id="E">{escaped(exemplar)}</witness>',
        f'<witness xml:id="T">{escaped(transcript)}</witness>',
    ]
    return tei(f"Collation of {exemplar} and {transcript}", witnesses, conventions, lines)


class _Blocks:
    """Verse lines, in their groups, and paragraphs keep their names; other blocks become `ab`."""

    def __init__(self, witness: Witness) -> None:
        self._witness = witness
        self._blocks = [each for each in witness.elements if witness.role(each.node) == "block"]
        self._starts = [each.start for each in self._blocks]

    def at(self, offset: int) -> tuple[str, int]:
        """The name of the block at an offset, and a number for its stanza, or 0."""
        document = self._witness.document
        offset += self._witness.text[offset : offset + 1] in SEPARATORS
        found = bisect_right(self._starts, offset)
        block = self._blocks[found - 1] if found else None
        if not block or block.end <= offset or block.name not in ("l", "p"):
            return "ab", 0
        parent = document.parents[block.node]
        return block.name, parent + 1 if (block.name, document.names[parent]) == ("l", "lg") else 0


def _content(row: Sequence[Segment], a: str, b: str) -> Iterator[str]:
    # The end of the row stands for the last separator on each side.
    a_last = max((number for number, each in enumerate(row) if each.a), default=-1)
    b_last = max((number for number, each in enumerate(row) if each.b), default=-1)
    for number, segment in enumerate(row):
        old = _text(a, segment.a_start, len(segment.a) - (number == a_last))
        new = _text(b, segment.b_start, len(segment.b) - (number == b_last))
        if old == new:
            yield old
            continue
        if segment.lost_in is not None:
            old, new = old or _GAP, new or _GAP
        yield entry(_kind(segment), {old: ["E"], new: ["T"]}, has_lemma=True)


def _kind(segment: Segment) -> str:
    variant = segment.variant
    if segment.move:
        return f' type="transposition" n="{segment.move}"'
    if segment.lost_in is not None:
        return ' type="lacuna"'
    if variant and variant.is_violation:
        return ' type="words"' if any(variant.words) else ' type="characters"'
    return ' type="equivalent"' if (segment.a + segment.b).strip() else ' type="lineation"'


def _text(text: str, start: int, size: int) -> str:
    return content_of(text[start : start + size], before=text[start - 1])
