"""One side of a comparison: its reading text, cut into words, and where its elements lie."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.diff.conventions import (
    BLOCK,
    BREAK,
    BREAK_IN_UNSPACED,
    SEPARATORS,
    UNSPACED,
    Types,
    is_punctuation,
)
from docsim_xml.analysis.diff.difference import Place
from docsim_xml.arrays import Ints, offsets
from docsim_xml.model import BLANK, TEXT, Document
from docsim_xml.text.reading import BLOCK_MARK, SOFT_HYPHEN, WORD_MARK, pieces, plain
from docsim_xml.text.words import is_word, segments

WORD_PROCESSORS = ("word", "odf")
# What other vocabularies have in place of a teiHeader.
_HEADERS = frozenset(
    "head prolog topicmeta info articleinfo bookinfo front book-meta processing-meta".split()  # noqa: SIM905
)
# The rest of what a word processor's file leaves unread is the program's own bookkeeping.
_WRITTEN_ASIDES = ("del", "rt", "footnote", "endnote", "note", "ruby-text")
_WRAPPED_UNSPACED = re.compile(rf"\n\s*(?=[{UNSPACED}])")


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
        left_out: list[int] = []
        parts = list(pieces(document, left_out))
        kept = self._sift(parts, set(left_out), special)
        joined = b"".join(parts)
        marked = joined.decode()
        codes = _codes(marked)
        marked_ink = _ink(codes)
        leading_bytes = np.frombuffer(joined, np.uint8) & 0xC0 != 0x80
        node_starts = offsets(leading_bytes)[offsets([len(part) for part in parts])]
        node_ink = marked_ink[node_starts].tolist()
        self.elements = [
            Element(
                node, document.names[node], node_ink[node], node_ink[document.ends[node]], aside
            )
            for node, aside in kept
        ]

        text = _codes(f" {plain(joined)} ".replace("  ", " ")).copy()
        self.ink = _ink(text)
        """How much ink lies before each offset."""
        spaces = np.flatnonzero(text == ord(" "))
        roles = document.origin.vocabulary.roles
        breaks = [
            node_ink[n] for n, name in enumerate(document.names) if roles.get(name) == "break"
        ]
        breaks += marked_ink[[each.end() for each in _WRAPPED_UNSPACED.finditer(marked)]].tolist()
        breaks += marked_ink[:-1][codes == ord(WORD_MARK)].tolist()
        text[spaces[np.isin(self.ink[spaces], breaks)]] = ord(BREAK)
        block_ends = marked_ink[:-1][codes == ord(BLOCK_MARK)]
        text[spaces[np.isin(self.ink[spaces], block_ends)]] = ord(BLOCK)
        text[[0, -1]] = ord(BLOCK)
        self.text = text.tobytes().decode("utf-32-le")
        """The reading text between two BLOCKs, with each space as one of SEPARATORS."""

        self.counts_paragraphs = document.origin.vocabulary.name in WORD_PROCESSORS
        if self.counts_paragraphs:
            self._line_starts = self.ink[:-1][text == ord(BLOCK)].tolist()
            self._lines = list(range(1, len(self._line_starts) + 1))
        else:
            feeds = np.flatnonzero(codes == ord("\n"))
            owners = np.searchsorted(node_starts, feeds, "right") - 1
            first_lines = self._first_lines(parts)
            within = np.arange(len(feeds)) - np.searchsorted(feeds, node_starts[owners]) + 1
            places = np.concatenate((node_starts[:-1], feeds))
            order = np.argsort(places, kind="stable")
            self._line_starts = marked_ink[places[order]].tolist()
            self._lines = np.concatenate((first_lines, first_lines[owners] + within))[
                order
            ].tolist()

    def _sift(
        self, parts: list[bytes], left_out: set[int], special: Collection[str]
    ) -> list[tuple[int, bool]]:
        """The elements that count, and whether each is an aside. Special ones lose their text."""
        document, kept, resume = self.document, [], 0
        vocabulary = document.origin.vocabulary.name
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
                is_written = vocabulary not in WORD_PROCESSORS or name in _WRITTEN_ASIDES
                if is_written and (vocabulary == "tei" or name not in _HEADERS):
                    kept.append((node, True))
        return kept

    def _first_lines(self, parts: Sequence[bytes]) -> Ints:
        """The line on which each piece starts: later than its node, if a word was closed up."""
        lines = self.document.node_lines()
        for node, (part, text) in enumerate(zip(parts, self.document.texts, strict=True)):
            if len(part) < len(text) and not part[:1].isspace():
                lines[node] += text.count(b"\n", 0, len(text) - len(text.lstrip()))
        return np.array(lines)

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """Where each word starts, and where each ends."""
        # A dictionary finds the words of unspaced scripts, and must not see where lines broke.
        breaks = [
            each.start() for each in BREAK_IN_UNSPACED.finditer(self.text) if each[0] == BREAK
        ]
        unbroken = np.delete(_codes(self.text), breaks).tobytes().decode("utf-32-le")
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

    def words_in(self, start: int, end: int) -> list[str]:
        starts = self.spans[0]
        return self.words[bisect_left(starts, start) : bisect_left(starts, end)]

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

    def place(self, start: int, end: int) -> Place:
        """Of a span of the text."""
        text = self.text[start:end]
        ink = int(self.ink[start])
        follows_on = not text.strip() and self.text[start - 1] not in SEPARATORS
        line = self.line_at(ink - follows_on)
        return Place(line, start - 1, end - 1, text.replace(BLOCK, " ").replace(BREAK, " "))

    def span_of(self, start: int, end: int) -> tuple[int, int]:
        """From ink to offsets."""
        first = min(int(self.ink.searchsorted(start, "right")), len(self.text)) - 1
        return first, max(first, int(self.ink.searchsorted(end)))


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.int32)


def _ink(codes: Ints) -> Ints:
    """Running totals of decomposed characters, which NFC leaves as they were."""
    amounts = np.zeros(int(codes.max(initial=0)) + 1, np.int8)
    amounts[codes] = 1
    for code in np.flatnonzero(amounts).tolist():
        character = chr(code)
        is_blank = character.isspace() or character == SOFT_HYPHEN
        amounts[code] = 0 if is_blank else len(unicodedata.normalize("NFD", character))
    return offsets(amounts[codes])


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
