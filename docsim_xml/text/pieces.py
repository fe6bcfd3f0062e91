"""What each node adds to the reading text: its characters, after the marks of its markup."""

import re
from collections.abc import Sequence

from docsim_xml.model import BLANK, Document
from docsim_xml.text import marks
from docsim_xml.text.selection import Selection

_EDGES = {
    role: (start.encode(), end.encode())
    for role, start, end in (
        ("block", marks.BLOCK_EDGE, marks.BLOCK_EDGE),
        ("word", marks.WORD_EDGE, marks.WORD_EDGE),
        ("break", marks.LINE_END, marks.LINE_END),
        ("join", "", marks.JOIN),
        ("join-left", marks.GLUE, marks.WORD_EDGE),
        ("join-right", marks.WORD_EDGE, marks.GLUE),
        ("join-both", marks.GLUE, marks.GLUE),
    )
}
_SPACING = (marks.SPACING + marks.BLOCK_EDGE).encode()
_HYPHENS = tuple(hyphen.encode() for hyphen in marks.HYPHENS)
_MOST_LETTERS_IN_A_WORD = 4
"""A longer gap may well hold the end of one word and the start of another."""
_EXTENT = ("quantity", "extent", "atMost", "max", "unit")
_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_LETTERS = re.compile("letter|char")
_OPEN_ENDED = re.compile(r"\+|more|least|over")


def pieces(selection: Selection) -> list[bytes]:
    """A piece for each node, and one for the document's end. Joined, they give the text."""
    document = selection.document
    names, ends, spaced = document.names, document.ends, document.origin.vocabulary.spaced
    texts = [*document.texts, b""]
    if spaced:
        for node, parent in enumerate(document.parents):
            if names[node] == BLANK and names[parent] not in spaced:
                texts[node] = b""
    for node, content in selection.contents.items():
        texts[node] = content
    for node in selection.left_out:
        texts[node : ends[node]] = [b""] * (ends[node] - node)
    for run in selection.lost:
        texts[run.start] = marks.MISSING_TEXT.encode() + texts[run.start]
    by_role = selection.by_role
    for node in by_role.get("gap", ()):
        mark = marks.MISSING_LETTERS if _is_a_few_letters(document, node) else marks.MISSING_TEXT
        texts[node] = mark.encode()
    for role in ("break", "page-break"):
        _mark_hyphenated(texts, by_role.get(role, ()))
    for role, (start, end) in _EDGES.items():
        for node in by_role.get(role, ()):
            texts[node] = start + texts[node]
            texts[ends[node]] = end + texts[ends[node]]
    return texts


def _is_a_few_letters(document: Document, gap: int) -> bool:
    """By the most that is stated of its extent. '2+ letters' has no most."""
    stated = " ".join(document.attribute(gap, name) or "" for name in _EXTENT).lower()
    sizes = [int(each) for each in re.findall(r"[0-9]{1,9}", stated)]
    sizes += [_NUMBER_WORDS[each] for each in stated.split() if each in _NUMBER_WORDS]
    is_few = bool(sizes) and max(sizes) <= _MOST_LETTERS_IN_A_WORD
    return is_few and bool(_LETTERS.search(stated)) and not _OPEN_ENDED.search(stated)


def _mark_hyphenated(texts: list[bytes], line_ends: Sequence[int]) -> None:
    floor = 0
    for node in line_ends:
        before = node - 1
        while before > floor and not texts[before].strip(_SPACING):
            before -= 1
        if node and texts[before].rstrip(_SPACING).endswith(_HYPHENS):
            texts[node] = marks.HYPHENATED_LINE_END.encode() + texts[node]
        floor = node
