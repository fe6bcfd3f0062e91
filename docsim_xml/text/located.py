"""The reading text of a document, with each character traceable to its node and source line."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike

from docsim_xml.arrays import Ints
from docsim_xml.model import Document
from docsim_xml.text.breaks import closed_up, may_be_broken
from docsim_xml.text.marks import NEW_LINE, NEW_NODE
from docsim_xml.text.pieces import pieces
from docsim_xml.text.reading import BLOCK, SEPARATORS, on_one_line, separated
from docsim_xml.text.selection import Selection
from docsim_xml.text.tagged import word_attribute
from docsim_xml.text.words import is_word, segments, spans_among


class Span(NamedTuple):
    """Offsets in a located text."""

    start: int
    end: int


class LocatedText:
    """Built on demand, so that plain scoring does not pay for it.

    The nodes in `without` are left out, beside those that the reading leaves out.
    """

    def __init__(self, document: Document, without: Iterable[int] = ()) -> None:
        self.document = document
        self.selection = Selection(document, without)
        parts = pieces(self.selection)
        marked = NEW_NODE.join(["", *map(bytes.decode, parts)]).replace("\n", "\n" + NEW_LINE)
        if may_be_broken(b"".join(parts)):
            marked = closed_up(marked)
        self._anchored = separated(marked).lstrip(SEPARATORS)
        by_node = self._anchored.replace(NEW_LINE, "").split(NEW_NODE)
        self.text = "".join(by_node).rstrip(SEPARATORS)
        """In NFC, with one of SEPARATORS for each run of spacing, and none at the ends."""
        self._node_starts = list(accumulate(map(len, by_node)))

    def span(self, node: int) -> Span:
        """The node's text. One that gives none stands at the start of the text that follows it."""
        text = self.text
        start = min(self._node_starts[node], len(text))
        end = min(self._node_starts[self.document.ends[node]], len(text))
        return Span(start, end - 1 if end > start and text[end - 1] in SEPARATORS else end)

    @cached_property
    def node_starts(self) -> Ints:
        """Where each node's span starts, and then where the text ends."""
        return np.minimum(self._node_starts[: len(self.document.names) + 1], len(self.text))

    def text_of(self, start: int, end: int) -> str:
        """The text of a span, on one line."""
        return on_one_line(self.text[start:end])

    @cached_property
    def blocks(self) -> list[Span]:
        """The verse lines, paragraphs and other blocks. None is empty."""
        found, start = [], 0
        for block in self.text.split(BLOCK) if self.text else ():
            found.append(Span(start, start + len(block)))
            start += len(block) + 1
        return found

    @cached_property
    def words(self) -> Ints:
        """The span of each word, a row each: those that the transform `words` finds."""
        return self.word_spans()

    def word_spans(self, counts: Callable[[str], bool] = is_word) -> Ints:
        """As `words`, for the segments that `counts` takes. Every tag is a word."""
        if word_attribute(self.document.origin.words_from).holds_tags:
            counts = lambda segment: not segment.isspace()  # noqa: E731
        return spans_among(list(self.segments()), counts)

    def segments(self, cut: Callable[[str], Iterable[str]] = segments) -> Iterator[str]:
        """The text as `cut` parts it, but with each value of an attribute whole."""
        if word_attribute(self.document.origin.words_from).holds_tags:
            yield from re.findall(r"\s|\S+", self.text)
            return
        done = 0
        for start, end in map(self.span, self.selection.values):
            between = self.text[done:start]
            yield from between if between in SEPARATORS else cut(between)
            yield self.text[start:end]
            done = end
        yield from cut(self.text[done:])

    @cached_property
    def lost(self) -> list[Span]:
        """Where text is known to be lost. A span is empty unless it marks a hole in a word."""
        gaps = map(self.span, self.selection.by_role.get("gap", ()))
        starts = (self.span(run.start).start for run in self.selection.lost)
        return sorted({*gaps, *(Span(start, start) for start in starts)})

    def node_at(self, offset: int) -> int:
        """The node that gave the character at an offset: a text node, as a rule."""
        last = max(0, len(self.text) - 1)
        return min(bisect_right(self._node_starts, min(offset, last)), len(self.document.names)) - 1

    def line_at(self, offset: int) -> int:
        """The source line of the character at an offset. A separator has that of the one before."""
        return int(self.lines_at(offset))

    def lines_at(self, offsets: ArrayLike) -> Ints:
        starts, lines = self._lines
        within = np.clip(offsets, 0, max(0, len(self.text) - 1))
        return lines[starts.searchsorted(within, "right") - 1 if self.text else within]

    @cached_property
    def _lines(self) -> tuple[Ints, Ints]:
        """The offset of each anchor, and the source line from there on."""
        codes = np.frombuffer(self._anchored.encode("utf-32-le"), np.int32)
        places = np.flatnonzero(codes <= ord(NEW_LINE))
        is_node = codes[places] == ord(NEW_NODE)
        nodes = np.cumsum(is_node) - 1
        feeds_since_node = np.arange(len(places)) - np.flatnonzero(is_node)[nodes]
        node_lines = self.document.node_lines()
        lines = np.array([*node_lines, node_lines[-1]])[nodes] + feeds_since_node
        return places - np.arange(len(places)), lines


_in_use: WeakValueDictionary[int, LocatedText] = WeakValueDictionary()
"""By the id of the document, which stays its own since the text holds it."""


def located_text(document: Document) -> LocatedText:
    """The document's located text, built only once for as long as anyone holds it."""
    if (text := _in_use.get(id(document))) is None:
        text = _in_use[id(document)] = LocatedText(document)
    return text
