"""One side of a comparison: its reading text, cut into words, and where its elements lie."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.diff.conventions import (
    BLOCK,
    BREAK,
    BREAK_IN_UNSPACED,
    SEPARATORS,
    Types,
    is_punctuation,
)
from docsim_xml.analysis.diff.difference import Place
from docsim_xml.analysis.diff.ink import Marked, code_points, ink_before
from docsim_xml.arrays import offsets
from docsim_xml.model import BLANK, TEXT, Document
from docsim_xml.text.old_reading import BLOCK_MARK, WORD_MARK, piece_lines, pieces, plain
from docsim_xml.text.words import is_word, segments

_WORD_PROCESSORS = ("word", "odf")
# What other vocabularies have in place of a teiHeader.
_HEADERS = frozenset(
    "head prolog topicmeta info articleinfo bookinfo front book-meta processing-meta".split()  # noqa: SIM905
)
# The rest of what a word processor's file leaves unread is the program's own bookkeeping.
_WRITTEN_ASIDES = ("del", "rt", "footnote", "endnote", "note", "ruby-text")


class Element(NamedTuple):
    node: int
    name: str
    start: int
    """In ink, as is `end`."""
    end: int
    is_aside: bool
    """It stands outside the reading text: a note, a deletion, the other branch of a choice."""


class Witness:
    """Places are offsets in `text` or are measured in ink, which white space does not move."""

    def __init__(self, document: Document, special: Collection[str], types: Types) -> None:
        self.document, self._types = document, types
        self.is_word_processed = document.origin.vocabulary.name in _WORD_PROCESSORS
        left_out: list[int] = []
        parts = list(pieces(document, left_out))
        kept = self._sift(parts, set(left_out), special)
        marked = Marked(parts)
        self._node_inks = inks = marked.node_inks
        names, ends = document.names, document.ends
        self.elements = [
            Element(node, names[node], inks[node], inks[ends[node]], is_aside)
            for node, is_aside in kept
        ]

        codes = code_points(f" {plain(marked.joined)} ".replace("  ", " ")).copy()
        self.ink = ink_before(codes)
        """How much ink lies before each offset."""
        spaces = np.flatnonzero(codes == ord(" "))
        roles = document.origin.vocabulary.roles
        breaks = [inks[node] for node, name in enumerate(names) if roles.get(name) == "break"]
        for separator, places in ((BREAK, breaks + marked.breaks()), (BLOCK, marked.block_ends())):
            codes[spaces[np.isin(self.ink[spaces], places)]] = ord(separator)
        codes[[0, -1]] = ord(BLOCK)
        self.text = codes.tobytes().decode("utf-32-le")
        """The reading text between two BLOCKs, with each space as one of SEPARATORS."""

        if self.is_word_processed:  # Its lines mean nothing to its writer; its paragraphs do.
            self._line_starts = self.ink[:-1][codes == ord(BLOCK)].tolist()
            self._lines = list(range(1, len(self._line_starts) + 1))
        else:
            self._line_starts, self._lines = marked.lines(piece_lines(document, parts))

    def _sift(
        self, parts: list[bytes], left_out: set[int], special: Collection[str]
    ) -> list[tuple[int, bool]]:
        """The elements that count, and whether each is an aside. Special ones lose their text."""
        document, kept, resume = self.document, [], 0
        for node, name in enumerate(document.names):
            if name == TEXT or name == BLANK or node < resume:
                continue
            if node and name in special:
                resume = document.ends[node]
                for inner in range(node, resume):
                    if document.names[inner] == TEXT:
                        parts[inner] = re.sub(
                            b"[^%b%b]" % (BLOCK_MARK, WORD_MARK), b"", parts[inner]
                        )
            elif node not in left_out:
                kept.append((node, False))
            else:
                resume = document.ends[node]
                if self._is_aside(name):
                    kept.append((node, True))
        return kept

    def _is_aside(self, name: str) -> bool:
        """Whether an element that the reading text leaves out is part of this witness at all."""
        origin = self.document.origin
        if self.is_word_processed:
            return name in _WRITTEN_ASIDES
        if origin.witness and name in ("lem", "rdg"):
            return False
        return origin.vocabulary.name == "tei" or name not in _HEADERS

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """Where each word starts, and where each ends."""
        # A dictionary finds the words of unspaced scripts, and must not see where lines broke.
        breaks = [
            each.start() for each in BREAK_IN_UNSPACED.finditer(self.text) if each[0] == BREAK
        ]
        unbroken = np.delete(code_points(self.text), breaks).tobytes().decode("utf-32-le")
        found = list(segments(unbroken))
        bounds = offsets(np.fromiter(map(len, found), np.int64, len(found)))
        words = {each for each in set(found) if _counts_as_word(each)}
        chosen = np.fromiter(map(words.__contains__, found), bool, len(found))
        starts, ends = bounds[:-1][chosen], bounds[1:][chosen]
        seams = np.array(breaks) - np.arange(len(breaks))
        starts += seams.searchsorted(starts, "right")
        ends += seams.searchsorted(ends)
        runs_on = np.zeros(len(starts) + 1, bool)
        for phrase in self._types.phrases.finditer(self.text) if self._types.phrases else ():
            runs_on[bisect_right(ends, phrase.start()) + 1 : bisect_left(starts, phrase.end())] = 1
        return starts[~runs_on[:-1]].tolist(), ends[~runs_on[1:]].tolist()

    @cached_property
    def words(self) -> list[str]:
        text = self.text
        return [text[start:end] for start, end in zip(*self.spans, strict=True)]

    @cached_property
    def gaps(self) -> list[str]:
        """The punctuation and space before each word, and after the last."""
        text, (starts, ends) = self.text, self.spans
        return [text[a:b] for a, b in zip([0, *ends], [*starts, len(text)], strict=True)]

    def role(self, name: str) -> str | None:
        return self.document.origin.vocabulary.roles.get(name)

    def words_in(self, start: int, end: int) -> list[str]:
        starts = self.spans[0]
        return self.words[bisect_left(starts, start) : bisect_left(starts, end)]

    def word_edges(self, start: int, end: int) -> list[int]:
        """The starts and ends of the words in a span."""
        starts, ends = self.spans
        words = range(bisect_left(starts, start), bisect_left(starts, end))
        return [edge for word in words for edge in (starts[word], ends[word])]

    def margins(self, start: int, end: int) -> tuple[str, str]:
        """What a span holds before its first word and after its last; with no words, all of it."""
        starts, ends = self.spans
        first, past = bisect_left(starts, start), bisect_left(starts, end)
        if first == past:
            return (self.text[start:end],) * 2
        return self.text[start : starts[first]], self.text[ends[past - 1] : end]

    def line_at(self, ink: int) -> int:
        """The source line of the character that follows so much ink."""
        last = int(self.ink[-1]) - 1
        return self._lines[bisect_right(self._line_starts, max(0, min(ink, last))) - 1]

    def line_of(self, start: int, text: str) -> int:
        """The source line of some text at an offset. A blank belongs to the word before it."""
        follows_on = not text.strip() and self.text[start - 1] not in SEPARATORS
        return self.line_at(int(self.ink[start]) - follows_on)

    def place(self, start: int, end: int) -> Place:
        text = self.text[start:end].replace(BLOCK, " ").replace(BREAK, " ")
        return Place(self.line_of(start, text), start - 1, end - 1, text)

    def span_of(self, start: int, end: int, *, trails: bool = False) -> tuple[int, int]:
        """From ink to offsets. An empty span comes before the next word, unless it `trails`."""
        first = min(int(self.ink.searchsorted(start, "right")), len(self.text)) - 1
        last = int(self.ink.searchsorted(end))
        return (max(1, last),) * 2 if trails else (first, max(first, last))

    def trails(self, element: Element) -> bool:
        """Whether it has no reading text and ends what holds it, like a note at a line's end."""
        parent, inks = self.document.parents[element.node], self._node_inks
        return parent >= 0 and inks[parent] < element.start == inks[self.document.ends[parent]]


def _counts_as_word(segment: str) -> bool:
    """As elsewhere, but signs such as & and £ are words too: they are no punctuation."""
    return is_word(segment) or not (segment[0].isspace() or is_punctuation(segment[0]))


def subtree(document: Document, root: int) -> Document:
    """An element as a document of its own."""
    part = slice(root, document.ends[root])
    return Document(
        document.name, document.origin, document.names[part], document.namespaces[part],
        [-1, *(parent - root for parent in document.parents[part][1:])],
        [end - root for end in document.ends[part]],
        document.lines[part], document.texts[part], document.attributes[part],
    )  # fmt: skip
