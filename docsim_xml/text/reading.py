"""The reading text, for those who need not know where each word came from."""

import re
import unicodedata
from functools import lru_cache

from docsim_xml.model import TEXT, Document
from docsim_xml.text.breaks import closed_up, may_be_broken
from docsim_xml.text.marks import (
    ANCHORS,
    BLOCK_EDGE,
    LINE_END,
    NEW_NODE,
    SOFT_HYPHEN,
    WORD_EDGE,
    anchors_in,
)
from docsim_xml.text.pieces import pieces
from docsim_xml.text.selection import Selection
from docsim_xml.text.words import words

BLOCK = "\n"
"""Ends a verse line, paragraph or other block."""
BREAK = "\t"
"""A line break, or the edge of a tagged word: it may or may not stand for a space."""
SEPARATORS = f" {BLOCK}{BREAK}"

# Any run of spacing and anchors but the lone space, which is most of them and stays as it is.
_SEAM = re.compile(rf"([\s{ANCHORS}](?:(?<! )|(?=[\s{ANCHORS}]))[\s{ANCHORS}]*+)")
# Most edges have a space beside them, and need no second look.
_WORD_EDGES = re.compile(rf"{WORD_EDGE}(?<!\s.)(?<!\s{NEW_NODE}.)[{WORD_EDGE}{NEW_NODE}]*+(?!\s)")
_UNSEEN = str.maketrans("", "", WORD_EDGE + ANCHORS)
_NO_SPACE_AFTER = "([«“‘„¿¡'’-"
_CONTEXT = 16
_ANCHORS_BEFORE_ACCENTS = re.compile(f"([{ANCHORS}]++)([\u0300-\u036f\u3099\u309a]+)")


def spaced_words(document: Document) -> bytes:
    """The reading text in UTF-8, with its words whole but its white space as it comes."""
    if len(document.names) == 2 and document.names[1] == TEXT and _is_as_written(document):
        marked = document.texts[1]  # Most paragraphs and lines.
    else:
        marked = b"".join(pieces(Selection(document)))
    return closed_up(marked.decode()).encode() if may_be_broken(marked) else marked


def _is_as_written(document: Document) -> bool:
    return not (document.amendments or document.origin.words_from)


def reading_text(document: Document) -> str:
    """The whole reading text, on one line."""
    return on_one_line(separated(spaced_words(document).decode()).strip(SEPARATORS))


def on_one_line(text: str) -> str:
    return text.replace(BLOCK, " ").replace(BREAK, " ")


def separated(marked: str) -> str:
    """Closed-up text in NFC, with one of SEPARATORS for each run of spacing. Anchors stay."""
    marked = marked.replace(SOFT_HYPHEN, "")
    if WORD_EDGE in marked:
        marked = _WORD_EDGES.sub(_unless_beside_punctuation, marked)
    parts = _SEAM.split(marked)
    parts[1::2] = map(_separator, parts[1::2])
    text = "".join(parts)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ANCHORS_BEFORE_ACCENTS.sub(r"\2\1", text))


def _unless_beside_punctuation(edge: re.Match[str]) -> str:
    """<w>Ah</w>, needs no space before its comma."""
    text, (start, end) = edge.string, edge.span()
    before = text[max(0, start - _CONTEXT) : start].translate(_UNSEEN)[-3:]
    after = text[end : end + _CONTEXT].translate(_UNSEEN)[:3]
    is_plain = not (before and after) or before[-1].isspace() or after[0].isspace()
    if is_plain or (after[0].isalnum() and before[-1] not in _NO_SPACE_AFTER):
        return edge[0]
    return edge[0] if _would_fuse(before, after) else edge[0].replace(WORD_EDGE, "")


@lru_cache(maxsize=1 << 14)
def _would_fuse(before: str, after: str) -> bool:
    return words(before + after) != words(before) + words(after)


@lru_cache(maxsize=1 << 12)
def _separator(seam: str) -> str:
    anchors = anchors_in(seam)
    if BLOCK_EDGE in seam:
        return BLOCK + anchors
    if LINE_END in seam or WORD_EDGE in seam:
        return BREAK + anchors
    return " " + anchors if anchors != seam else anchors
