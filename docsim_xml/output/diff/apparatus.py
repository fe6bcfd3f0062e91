"""The two reading texts as one TEI text, with an apparatus in parallel segmentation."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.rows import Segment, merged, rows
from docsim_xml.collate.witness import Witness
from docsim_xml.output.terminal import safe
from docsim_xml.read.discover import OWN_OUTPUT
from docsim_xml.text.marks import HYPHENS
from docsim_xml.text.reading import BLOCK, BREAK, SEPARATORS
from docsim_xml.text.words import UNSPACED

_FRAME = """<?xml version="1.0" encoding="UTF-8"?>
<!-- {mark} -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Collation of {exemplar} and {transcript}</title></titleStmt>
      <publicationStmt><p>Unpublished.</p></publicationStmt>
      <sourceDesc>
        <listWit>
          <witness xml:id="E">{exemplar}</witness>
          <witness xml:id="T">{transcript}</witness>
        </listWit>
      </sourceDesc>
    </fileDesc>
    <encodingDesc>
      <editorialDecl><p>{conventions}</p></editorialDecl>
      <variantEncoding method="parallel-segmentation" location="internal"/>
    </encodingDesc>
  </teiHeader>
  <text>
    <body>
{body}
    </body>
  </text>
</TEI>
"""
_RUNS_ON = re.compile(f"[{HYPHENS}{UNSPACED}]")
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
    exemplar, transcript = (escape(safe(each.document.file).plain) for each in (a, b))
    return _FRAME.format(
        mark=OWN_OUTPUT, exemplar=exemplar, transcript=transcript,
        conventions=escape(safe(conventions).plain),
        body="\n".join(f"      {line}" for line in lines or ["<ab/>"]),
    )  # fmt: skip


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
        yield f'<app{_kind(segment)}><lem wit="#E">{old}</lem><rdg wit="#T">{new}</rdg></app>'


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
    """Part of one block. Its end is a line break, unless a reader would close up over that."""
    end = start + size
    written = escape(text[start:end], quote=False).replace(BREAK, " ")
    return written.replace(BLOCK, " " if _RUNS_ON.match(text, end - 2) else "<lb/>")
