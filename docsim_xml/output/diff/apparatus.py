"""The two reading texts as one TEI text, with an apparatus in parallel segmentation."""

from bisect import bisect_right
from collections.abc import Iterator
from html import escape
from itertools import groupby

from docsim_xml.analysis.diff.collation import Collation
from docsim_xml.analysis.diff.conventions import BLOCK, BREAK
from docsim_xml.analysis.diff.witness import Witness
from docsim_xml.output.diff.rows import Part, merged, rows
from docsim_xml.output.terminal import safe
from docsim_xml.read.discover import OWN_OUTPUT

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


def apparatus(collation: Collation, conventions: str) -> str:
    """The exemplar is witness E and the lemma; the transcript is witness T."""
    a, b = collation.witnesses
    blocks = [_Blocks(a), _Blocks(b)]
    written: list[tuple[int, str]] = []
    for row in rows(collation):
        side = 0 if any(part.a.strip() for part in row) else 1
        name, group = blocks[side].at(row[0].b_start if side else row[0].a_start)
        if side and written and name == "l":  # An added line stays in its stanza.
            group = written[-1][0]
        written.append((group, f"<{name}>{''.join(_content(merged(row))).strip()}</{name}>"))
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
        roles = witness.document.origin.vocabulary.roles
        self._blocks = [each for each in witness.elements if roles.get(each.name) == "block"]
        self._starts = [each.start for each in self._blocks]

    def at(self, offset: int) -> tuple[str, int]:
        ink, document = self._witness.ink[offset], self._witness.document
        found = bisect_right(self._starts, ink)
        block = self._blocks[found - 1] if found else None
        if not block or block.end <= ink or block.name not in ("l", "p"):
            return "ab", 0
        parent = document.parents[block.node]
        return block.name, parent + 1 if (block.name, document.names[parent]) == ("l", "lg") else 0


def _content(row: list[Part]) -> Iterator[str]:
    # The end of the row stands for the last separator on each side.
    lasts = [max((n for n, part in enumerate(row) if part[side]), default=-1) for side in (0, 1)]
    for number, part in enumerate(row):
        old, new = (
            _text(text[:-1] if number == last else text)
            for text, last in zip((part.a, part.b), lasts, strict=True)
        )
        if old == new:
            yield old
        else:
            yield f'<app{_kind(part)}><lem wit="#E">{old}</lem><rdg wit="#T">{new}</rdg></app>'


def _kind(part: Part) -> str:
    edit = part.edit
    if part.move:
        return f' type="transposition" n="{part.move}"'
    if edit and edit.is_violation:
        return ' type="words"' if any(edit.words) else ' type="characters"'
    return ' type="lineation"' if not (part.a + part.b).strip() else ' type="equivalent"'


def _text(text: str) -> str:
    return escape(text, quote=False).replace(BREAK, " ").replace(BLOCK, "<lb/>")
