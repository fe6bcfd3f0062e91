"""What every TEI apparatus that we write has in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from docsim_xml.output.terminal import safe
from docsim_xml.read.discover import OWN_OUTPUT
from docsim_xml.text.apparatus import REMARKS
from docsim_xml.text.marks import HYPHENS
from docsim_xml.text.reading import BLOCK, BREAK
from docsim_xml.text.words import UNSPACED

_FRAME = """<?xml version="1.0" encoding="UTF-8"?>
<!-- {mark} -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{title}</title></titleStmt>
      <publicationStmt><p>Unpublished.</p></publicationStmt>
      <sourceDesc>
        <listWit>
{witnesses}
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
_RUNS_ON = re.compile(f"(?<=[{HYPHENS}{UNSPACED}]){BLOCK}")


def escaped(name: str) -> str:
    return escape(safe(name).plain)


def tei(title: str, witnesses: Iterable[str], conventions: str, body: Sequence[str]) -> str:
    """A document in parallel segmentation, from its `witness` elements and its body's lines."""
    return _FRAME.format(
        mark=OWN_OUTPUT, title=escaped(title), conventions=escaped(conventions),
        witnesses="\n".join(f"          {each}" for each in witnesses),
        body="\n".join(f"      {line}" for line in body or ["<ab/>"]),
    )  # fmt: skip


def entry(attributes: str, readings: Mapping[str, Sequence[str]], has_lemma: bool = False) -> str:
    """An `app`, from the content of each reading and the identifiers of its witnesses."""
    parts = []
    for number, (content, witnesses) in enumerate(readings.items()):
        name = "lem" if has_lemma and not number else "rdg"
        if content.replace("<lb/>", "").strip() in REMARKS:
            content = f"<seg>{content}</seg>"
        parts.append(f'<{name} wit="#{" #".join(witnesses)}">{content}</{name}>')
    return f"<app{attributes}>{''.join(parts)}</app>"


def content_of(text: str, before: str) -> str:
    """Reading text as markup. A block's end is a line break, unless a reader would close up there.

    `before` is the character that precedes the text.
    """
    text = _RUNS_ON.sub(" ", before + text)[len(before) :] if BLOCK in text else text
    return escape(text, quote=False).replace(BREAK, " ").replace(BLOCK, "<lb/>")
