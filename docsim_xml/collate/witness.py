"""One side of a comparison: its located text as words and the joints between them, and its tags."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Set
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category

import numpy as np

from docsim_xml.align.sides import Pause, Side
from docsim_xml.arrays import Ints, offsets
from docsim_xml.collate.difference import Place
from docsim_xml.features.equivalences import Equivalences, is_punctuation, without_accents
from docsim_xml.model import BLANK, TEXT, Document, Reason
from docsim_xml.text.located import LocatedText
from docsim_xml.text.nodes import ancestors
from docsim_xml.text.reading import BLOCK, SEPARATORS, on_one_line
from docsim_xml.text.roles import role_of
from docsim_xml.text.words import is_word

Span = tuple[int, int]
"""Offsets in a witness's text."""
_ROUGH = str.maketrans({"v": "u", "j": "i", "'": "", "’": "", "æ": "ae", "œ": "oe"})


class Element(NamedTuple):
    node: int
    name: str
    start: int
    end: int
    is_aside: bool
    """It stands outside the reading text: a note, a deletion, the other branch of a choice."""


class Witness:
    def __init__(self, document: Document, types: Equivalences, special: Set[str]) -> None:
        """The elements named in `special` are left out with their text."""
        self.document, self.types = document, types
        self.is_word_processed = document.origin.vocabulary.word_processor
        exempt = (node for node, name in enumerate(document.names) if name in special)
        self.located = LocatedText(document, without=filter(None, exempt))
        self.text = f"{BLOCK}{self.located.text}{BLOCK}" if self.located.text else BLOCK
        """A BLOCK at each end makes the first and last blocks like any other."""

    @property
    def reading_text(self) -> str:
        """On one line. The offsets of a Place are in this."""
        return on_one_line(self.located.text)

    @cached_property
    def elements(self) -> list[Element]:
        return list(self._elements())

    def _elements(self) -> Iterator[Element]:
        left_out, resume = self.located.selection.left_out, 0
        for node, name in enumerate(self.document.names):
            reason = left_out.get(node)
            # Text that is left out on its own, as under a delSpan, is an aside too.
            if (name == TEXT and not reason) or name == BLANK or node < resume:
                continue
            if reason:
                resume = self.document.ends[node]
            if not reason or self._is_aside(name, reason):
                start, end = self.located.span(node)
                yield Element(node, name, start + 1, end + 1, is_aside=bool(reason))

    def _is_aside(self, name: str, reason: Reason) -> bool:
        """Whether an element that the reading text leaves out is part of this witness at all."""
        origin = self.document.origin
        if reason in (Reason.EXEMPT, Reason.PARATEXT, Reason.LOST):
            return False
        if origin.witness and reason in (Reason.OTHER_WITNESS, Reason.APPARATUS):
            return False
        if origin.vocabulary.asides:
            return name in origin.vocabulary.asides
        return name not in origin.vocabulary.header

    @cached_property
    def node_lines(self) -> list[int]:
        return self.document.node_lines()

    def role(self, node: int) -> str | None:
        return role_of(self.document, node) if node >= 0 else None

    @cached_property
    def spans(self) -> tuple[list[int], list[int]]:
        """Where each word starts, and where each ends. A listed spelling is one word: to-day."""
        starts, ends = self.located.word_spans(_counts_as_word).T + 1
        runs_on = np.zeros(len(starts) + 1, bool)
        for phrase in self.types.phrases.finditer(self.text) if self.types.phrases else ():
            first, past = bisect_right(ends, phrase.start()), bisect_left(starts, phrase.end())
            runs_on[first + 1 : past] = True
        return starts[~runs_on[:-1]].tolist(), ends[~runs_on[1:]].tolist()

    @cached_property
    def words(self) -> list[str]:
        text = self.text
        return [text[start:end] for start, end in zip(*self.spans, strict=True)]

    @cached_property
    def joints(self) -> list[str]:
        """The punctuation and space before each word, and after the last."""
        text, (starts, ends) = self.text, self.spans
        return [text[start:end] for start, end in zip([0, *ends], [*starts, None], strict=True)]

    @cached_property
    def lacunae(self) -> list[int]:
        """The joints at which text is lost. A hole within a word shows in the word itself."""
        places = (start + 1 for start, end in self.located.lost if start == end)
        return sorted({bisect_left(self.spans[0], place) for place in places})

    @cached_property
    def intact_edges(self) -> set[int]:
        """The start of a block after one that ends in a gap, and likewise the end of one before.

        The gap lies at the same joint, but cannot account for words that are missing there.
        """
        located, edges, damaged = self.located, set(), set()
        for gap in located.selection.by_role.get("gap", ()):
            place = located.span(gap).start
            holders = map(located.span, ancestors(self.document, gap))
            start, end = next((span for span in holders if span.start < span.end), (0, 0))
            block_end, block_start = place, place + 1
            edges |= {block_end, block_start}
            if end >= place:
                damaged.add(block_start)
            if start < place:
                damaged.add(block_end)
        return edges - damaged

    def has_lacuna(self, joint: int) -> bool:
        return bisect_left(self.lacunae, joint) < bisect_right(self.lacunae, joint)

    @cached_property
    def _breaks(self) -> list[int]:
        by_role = self.located.selection.by_role
        nodes = (*by_role.get("break", ()), *by_role.get("page-break", ()))
        return sorted({self.located.span(node).start + 1 for node in nodes})

    def _breaks_in(self, start: int, end: int) -> list[int]:
        return self._breaks[bisect_right(self._breaks, start) : bisect_left(self._breaks, end)]

    def wraps(self, start: int, end: int) -> bool:
        """Whether a line, of the page or of the file, ends within a span or at its edge."""
        lines = self._lines
        return bool(self._breaks_in(start - 1, end + 1) or lines[start - 1] != lines[end])

    def hyphenated(self, start: int, end: int) -> str:
        """A span with its hyphens at breaks put back, since they may have been the words' own."""
        cuts = [start, *filter(self._follows_a_dropped_hyphen, self._breaks_in(start, end)), end]
        return "-".join(self.text[first:last] for first, last in pairwise(cuts))

    def _follows_a_dropped_hyphen(self, offset: int) -> bool:
        written = self.document.texts[self.located.node_at(offset - 2)]
        return written.rstrip().endswith(b"-") and self.text[offset - 1] not in f"-{SEPARATORS}"

    def numbers(self, start: int, end: int) -> range:
        """Of the words in a span."""
        starts = self.spans[0]
        return range(bisect_left(starts, start), bisect_left(starts, end))

    def words_in(self, start: int, end: int) -> list[str]:
        numbers = self.numbers(start, end)
        return self.words[numbers.start : numbers.stop]

    def margins(self, start: int, end: int) -> tuple[str, str]:
        """What a span holds before its first word and after its last; with no words, all of it."""
        (starts, ends), numbers = self.spans, self.numbers(start, end)
        if not numbers:
            return self.text[start:end], self.text[start:end]
        return self.text[start : starts[numbers[0]]], self.text[ends[numbers[-1]] : end]

    @cached_property
    def letters_before(self) -> Ints:
        """At each offset, how many characters other than separators lie before it."""
        return offsets(~np.isin(self._codes(), list(map(ord, SEPARATORS))))

    @cached_property
    def _lines(self) -> Ints:
        """At each offset. A word processor's lines mean nothing to its user; paragraphs do."""
        if self.is_word_processed:
            return offsets(self._codes() == ord(BLOCK)).clip(1, max(1, len(self.located.blocks)))
        return self.located.lines_at(np.arange(-1, len(self.text)))

    def _codes(self) -> Ints:
        return np.frombuffer(self.text.encode("utf-32-le"), np.int32)

    def line_of(self, start: int, text: str = "") -> int:
        """The source line of some text at an offset. A blank belongs to the word before it."""
        if text.strip():
            start += self.text[start] in SEPARATORS
        elif self.text[start - 1] not in SEPARATORS:
            start -= 1
        return int(self._lines[start])

    def place(self, start: int, end: int) -> Place:
        text = on_one_line(self.text[start:end])
        return Place(self.line_of(start, text), start - 1, end - 1, text)

    def trailing_place(self, element: Element) -> int | None:
        """For one with no text that ends what holds it, like a note after a line: that end."""
        parent = self.document.parents[element.node]
        if parent < 0:
            return None
        start, end = self.located.span(parent)
        return end + 1 if start < end < element.start else None


def _counts_as_word(segment: str) -> bool:
    """As elsewhere, but signs such as & and £ are words too: they are no punctuation."""
    is_mark = is_punctuation(segment[0]) or category(segment[0]) == "Sk"  # As in παρ᾽.
    return is_word(segment) or not (segment[0].isspace() or is_mark)


def _outlines(keys: list[str]) -> list[str]:
    """What is likely to survive from one printing to the next. It guides the alignment only."""
    bare = (key if key.isascii() else without_accents(key) for key in keys)
    return [each.casefold().translate(_ROUGH) for each in bare]


def sides(
    *witnesses: Witness, outlined: Callable[[list[str]], list[str]] = _outlines
) -> list[Side]:
    """For the aligner: words are one item if their outlines are equal."""
    words = list({word for each in witnesses for word in each.words})
    outlines = dict(zip(words, outlined(list(map(witnesses[0].types.key, words))), strict=True))
    items = {each: item for item, each in enumerate(sorted(set(outlines.values())))}
    found = []
    for witness in witnesses:
        spellings = list(map(outlines.__getitem__, witness.words))
        pause_at = {joint: _pause(joint) for joint in set(witness.joints)}
        pauses = list(map(pause_at.__getitem__, witness.joints))
        numbered = list(map(items.__getitem__, spellings))
        found.append(Side(numbered, spellings, witness.joints, pauses, witness.lacunae))
    return found


def _pause(joint: str) -> Pause:
    if BLOCK in joint:
        return Pause.BLOCK
    if not joint.strip():
        return Pause.NONE
    return Pause.SHORT if "," in joint else Pause.LONG


def opening_of(joint: str) -> str:
    """The end of a joint that belongs to the next word, such as an opening quotation mark."""
    last = max(map(joint.rfind, SEPARATORS))
    return joint[last + 1 :] if last >= 0 else ""
