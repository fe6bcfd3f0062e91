"""The words of many documents end to end, folded in spelling, and located only on request."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, takewhile

import numpy as np

from docsim_xml.arrays import Ints, offsets
from docsim_xml.features.spelling import plain_forms, skeletons
from docsim_xml.features.words import split_words
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family
from docsim_xml.text.located import LocatedText, Span
from docsim_xml.text.marks import BLOCK_EDGE, LINE_END
from docsim_xml.text.reading import SEPARATORS, spaced_words
from docsim_xml.text.words import is_word, word_spans

_SHORTEST_BLOCKS = 2
"""With fewer words a block on average, the blocks are words in a vocabulary unknown to us."""
_CHAPTER_BYTES = 3000
"""Few paragraphs are so long."""
_SHORTEST_LINES = 4
"""With fewer words a line on average, the line ends are only the layout of tagged words."""
_LINE_ENDS = re.compile(rf"[\n{LINE_END}]\s*".encode())
_FULL_STOPS = re.compile(r"。|(?:[.?!]|׃|।|॥)\s".encode())
_CLOSING_MARKS = 3
"""So many marks after an excerpt stay with it, such as a full stop and a quote."""


class RunningText:
    """A word is known by its place, which counts through all the documents."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        if any(each.origin.words_from for each in documents):
            blocks = [_LocatedBlocks(each).spaced() for each in documents]
            family = Family(split="space", punctuation="keep")
        else:
            blocks = [spaced_words(each).split(BLOCK_EDGE.encode()) for each in documents]
            family = Family()
        verses = [_verses(block) for each in blocks for block in each]
        words = split_words(chain.from_iterable(verses), family)
        block_starts = words.starts[offsets(list(map(len, verses)))]
        self.starts: Ints = block_starts[offsets(list(map(len, blocks)))]
        """Of each document, and then the end."""
        self.verse_starts = _unless_word_by_word(np.unique(words.starts), self.starts)
        """Of each verse, paragraph or other stretch that is copied or left out as a whole."""
        self._block_starts = np.unique(block_starts)
        self.spellings, forms = _numbered(plain_forms(words.vocabulary))
        self.forms: Ints = forms[words.ids]
        """Each word's plain form, as an index of `spellings`."""
        self.items: Ints = _numbered(skeletons(words.vocabulary))[1][words.ids]
        """Each word's skeleton, numbered."""
        self._located: dict[int, _LocatedBlocks] = {}

    def document_at(self, places: Ints) -> Ints:
        return self.starts.searchsorted(places, "right") - 1

    def located(self, document: int) -> "_LocatedBlocks":
        if document not in self._located:
            self._located[document] = _LocatedBlocks(self.documents[document])
        return self._located[document]

    def spans(self, document: int, places: Ints) -> list[Span]:
        """Where the words at some places stand in their document's located text."""
        blocks = self._block_starts.searchsorted(places, "right") - 1
        own = blocks - self._block_starts.searchsorted(self.starts[document])
        within = places - self._block_starts[blocks]
        return list(map(self.located(document).word, own.tolist(), within.tolist()))


def _verses(block: bytes) -> list[bytes]:
    """The block; but a whole chapter is cut into its lines, or failing those its sentences."""
    if len(block) < _CHAPTER_BYTES:
        return [block]
    lines = _LINE_ENDS.split(block)
    if len(lines) > 1 and len(block.split()) >= _SHORTEST_LINES * len(lines):
        return lines
    return _FULL_STOPS.split(block)


def _unless_word_by_word(block_starts: Ints, starts: Ints) -> Ints:
    """A document whose every word is a block counts as one."""
    blocks = np.diff(block_starts.searchsorted(starts))
    is_phrased = np.diff(starts) >= _SHORTEST_BLOCKS * blocks
    return np.union1d(block_starts[:-1][np.repeat(is_phrased, blocks)], starts)


def _numbered(keys: Sequence[str]) -> tuple[list[str], Ints]:
    """In alphabetical order, so that no number depends on which document came first."""
    numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
    return list(numbers), np.array([numbers[key] for key in keys], np.int32)


class _LocatedBlocks:
    """Finding the words of a block is the slow part, so it waits until one of them is wanted."""

    def __init__(self, document: Document) -> None:
        self.text = LocatedText(document)
        self._blocks = [each for each in self.text.blocks if is_word(self.text.text[slice(*each)])]
        self._words: dict[int, Ints] = {}
        if document.origin.words_from:  # Only the located text knows where its values end.
            spans, starts = self.text.words, [each.start for each in self.text.blocks]
            blocks = np.split(spans, spans[:, 0].searchsorted(starts))
            self._words = dict(enumerate(filter(len, blocks)))

    def spaced(self) -> list[bytes]:
        """The words of each block of a text whose words come from an attribute."""
        text = self.text.text
        blocks = (each.tolist() for each in self._words.values())
        return [" ".join(text[start:end] for start, end in each).encode() for each in blocks]

    def word(self, block: int, number: int) -> Span:
        if block not in self._words:
            start, end = self._blocks[block]
            self._words[block] = start + word_spans(self.text.text[start:end])
        # Folding case can move a word's boundary, as in the Turkish İl'e, and so change the count.
        spans = self._words[block]
        return Span(*spans[min(number, len(spans) - 1)].tolist())


class Excerpt:
    """One side of a shared passage: its `document`, `first_line`, `last_line` and `text`."""

    def __init__(self, whole: RunningText, places: range, paired: Ints) -> None:
        """Of its words' `places`, those are `paired` that the other side has too."""
        number = int(whole.document_at(paired)[0])
        self._whole, self._number, self._places, self._paired = whole, number, places, paired
        self.document = whole.documents[number]
        start, end = whole.starts[number : number + 2].tolist()
        self.words = range(places.start - start, places.stop - start)
        """Counted from 0 in the document."""
        self.document_words = end - start

    @property
    def first_line(self) -> int:
        """In the source file."""
        return self._located.line_at(self._span.start)

    @property
    def last_line(self) -> int:
        return self._located.line_at(self._span.end - 1)

    @property
    def document_lines(self) -> tuple[int, int]:
        """The first and last source lines of the document's text."""
        return self._located.line_at(0), self._located.line_at(len(self._located.text))

    @property
    def text(self) -> str:
        """As written, on one line, with the punctuation that ends it."""
        start, end = self._span
        closing = takewhile(_is_punctuation, self._located.text[end : end + _CLOSING_MARKS])
        return self._located.text_of(start, end) + "".join(closing)

    def unpaired(self, among_first: int) -> list[Span]:
        """Where in `text` the words stand that the other side lacks, among the first so many."""
        places = np.setdiff1d(self._places[:among_first], self._paired)
        spans = self._whole.spans(self._number, places)
        return [Span(start - self._span.start, end - self._span.start) for start, end in spans]

    @property
    def _located(self) -> LocatedText:
        return self._whole.located(self._number).text

    @cached_property
    def _span(self) -> Span:
        first, last = self._whole.spans(self._number, np.array([self._places[0], self._places[-1]]))
        return Span(first.start, last.end)

    def __repr__(self) -> str:
        return f"<Excerpt of {self.document.name!r}, lines {self.first_line}-{self.last_line}>"


def _is_punctuation(character: str) -> bool:
    return character not in SEPARATORS and not is_word(character)
