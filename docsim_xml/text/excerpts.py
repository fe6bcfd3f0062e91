"""Parts of a document that are not one element, each as a sound tree that reads as it did."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Ints, offsets
from docsim_xml.model import BLANK, TEXT, Amendment, Document, Reason
from docsim_xml.text.breaks import closed_up, may_be_broken
from docsim_xml.text.chunks import Chunker
from docsim_xml.text.marks import NEW_NODE
from docsim_xml.text.nodes import ancestors, previous_sibling, read_nodes
from docsim_xml.text.pieces import pieces
from docsim_xml.text.selection import Selection
from docsim_xml.text.tagged import word_attribute
from docsim_xml.text.words import LETTER_OR_DIGIT, is_word, segments, word_spans

_LONGEST_WORD = 200
"""In bytes: how far to look for the ends of a word."""
_LAST_SPACE = re.compile(rb"\s(?=\S*\Z)")


class Place(NamedTuple):
    """Before a node, or so many bytes into its text."""

    node: int
    offset: int = 0


@lru_cache(maxsize=4)  # A long text node is cut many times over.
def letter_starts(text: bytes) -> Ints:
    """The offset of each letter or digit. They are as many in any normal form."""
    octets = np.frombuffer(text, np.uint8)
    starts = np.flatnonzero((octets < 0x80) | (octets >= 0xC0))
    return np.repeat(starts, np.fromiter(map(_letters_in, text.decode()), np.int64, len(starts)))


@cache
def _letters_in(character: str) -> int:
    return len(LETTER_OR_DIGIT.findall(unicodedata.normalize("NFD", character)))


class Excerpts:
    """Cuts one document. It works on bytes, since a located text of a novel takes far longer."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._written = Selection(document._replace(origin=document.origin._replace(words_from="")))
        self._selection = Selection(document) if document.origin.words_from else self._written
        self.left_out = self._written.left_out
        self.end = Place(len(document.names))
        self._parents, self._ends = np.array(document.parents), np.array(document.ends)
        self._lines = np.array(document.node_lines())
        # What is left out may depend on nodes that a part lacks, so it is settled beforehand.
        self._amendments = dict(document.amendments or {}) | {
            node: Amendment(reason) for node, reason in self.left_out.items()
        }

    @cached_property
    def is_read(self) -> bytearray:
        return read_nodes(self.document, self.left_out)

    @cached_property
    def _read(self) -> tuple[bytes, Ints]:
        """The reading text with its words whole, and where each node starts in it."""
        parts = pieces(self._selection)
        holds_tags = word_attribute(self.document.origin.words_from).holds_tags
        for node, value in self._selection.values.items():
            parts[node] = b" x " if holds_tags or is_word(value) else b" "
        if may_be_broken(text := b"".join(parts)):
            closed = closed_up(NEW_NODE.join(map(bytes.decode, parts)))
            parts = closed.encode().split(NEW_NODE.encode())
            text = b"".join(parts)
        return text, offsets(list(map(len, parts)))

    def has_words(self, start: Place, end: Place) -> bool:
        text, starts = self._read
        first, last = (starts[each.node] + each.offset for each in (start, end))
        return is_word(text[first:last].decode(errors="ignore"))

    @cached_property
    def _chunks(self) -> tuple[Ints, Ints]:
        """Where each chunk of the text starts, and how many words come before it."""
        chunker = Chunker(cut_at_punctuation=True)
        starts, chunks = chunker.cut(self._read[0])
        sizes = np.fromiter(map(bytes.isalpha, chunker.numbers), np.int64, len(chunker.numbers))
        others = b"\n".join([*compress(chunker.numbers, (1 - sizes).tolist()), b""]).decode()
        found = [each == "\n" for each in segments(others) if each == "\n" or is_word(each)]
        sizes[sizes == 0] = np.diff(np.flatnonzero([True, *found])) - 1
        return starts, offsets(sizes[chunks])

    @property
    def word_count(self) -> int:
        """As the transform `words` counts."""
        return int(self._chunks[1][-1])

    def before_word(self, number: int) -> Place:
        if number >= self.word_count:
            return self.end
        starts, words_before = self._chunks
        chunk = int(words_before.searchsorted(number, "right")) - 1
        offset = int(starts[chunk])
        if skipped := number - int(words_before[chunk]):
            end = starts[chunk + 1] if chunk + 1 < len(starts) else None
            text = self._read[0][offset:end].decode()
            offset += len(text[: word_spans(text)[:, 0][: skipped + 1][-1]].encode())
        return self._before_offset(offset)

    def at_milestone(self, node: int) -> Place:
        """A word that it breaks stays whole, on the side where it starts."""
        text, starts = self._read
        for holder in ancestors(self.document, node) if self._selection.values else ():
            if holder in self._selection.values:
                return self._with_start_tags(self.document.ends[holder])
        here = int(starts[node])
        before = text[max(0, here - _LONGEST_WORD) : here].decode(errors="ignore")
        after = text[here : here + _LONGEST_WORD].decode(errors="ignore")
        if before[-1:].strip() and after[:1].strip():
            spans = word_spans(before + after).tolist()
            for start, end in spans:
                if start < len(before) < end:
                    rest = len(after[: end - len(before)].encode())
                    following = self._chunks[0].searchsorted(here + rest)
                    if any(each == end for each, _ in spans):  # The script has no spaces.
                        return self._before_offset(here + rest)
                    return self.before_word(int(self._chunks[1][following]))
        return self._with_start_tags(node)

    def _before_offset(self, offset: int) -> Place:
        text, starts = self._read
        node = int(starts.searchsorted(offset, "right")) - 1
        letters = letter_starts(text[starts[node] : starts[node + 1]])
        return self.after_letters(node, int(letters.searchsorted(offset - starts[node])))

    def after_letters(self, node: int, count: int) -> Place:
        """Before the word that follows so many of a node's letters, and its opening marks.

        Hyphens and spaces may have gone from what is read, but no letter has.
        """
        if not count or node in self._selection.values:
            return self._with_start_tags(node)
        own = self._text_of(node)
        letters = letter_starts(own)
        following = int(letters[count]) if count < len(letters) else len(own)
        space = _LAST_SPACE.search(own, int(letters[count - 1]), following)
        return Place(node, space.end() if space else following)

    def _text_of(self, node: int) -> bytes:
        return self._written.contents.get(node, self.document.texts[node])

    def _with_start_tags(self, node: int) -> Place:
        """An element that would have nothing before the place starts after it."""
        names, parents = self.document.names, self.document.parents
        while 0 < node < len(names):
            parent = parents[node]
            if node - parent > 1 + (names[parent + 1] == BLANK):
                break
            node = parent
        return Place(node)

    def between(self, start: Place, end: Place) -> Document:
        """The elements that are open at the start are opened again, on its line."""
        above = [*ancestors(self.document, start.node)][::-1]
        inside = range(start.node, end.node + bool(end.offset))
        part = self._of_nodes([*above, *inside])
        texts, lines, amendments = list(part.texts), list(part.lines), dict(part.amendments or {})
        first, last = len(above), len(texts) - 1
        for node, place, kept in (
            (last, end, slice(end.offset)),
            (first, start, slice(start.offset, None)),
        ):
            if place.offset and place.node in self._written.contents:
                own = amendments.get(node, Amendment()).text or self._text_of(place.node)
                amendments[node] = Amendment(text=own[kept])
            elif place.offset:
                texts[node] = texts[node][kept]
        lines[first] += self.document.texts[start.node].count(b"\n", 0, start.offset)
        lines[:first] = [lines[first]] * first
        for node, source in enumerate(above):
            if source in self._written.contents:  # An earlier part has read it.
                amendments[node] = Amendment(text=b"")
        names = list(part.names)
        for node in (first, last):
            if names[node] == TEXT and texts[node].decode().isspace():
                names[node] = BLANK
        return part._replace(
            names=tuple(names), texts=tuple(texts), lines=lines, amendments=amendments or None
        )

    def gathered(self, elements: Sequence[int], without: Iterable[int]) -> Document:
        """These elements under their ancestors, less the elements `without` that lie in them."""
        document, ends = self.document, self.document.ends
        holes, kept = set[int](), set[int]()
        for node in elements:
            kept.update(range(node, ends[node]))
        for node in without:
            holes.add(node)
            kept.difference_update(range(node, ends[node]))
        for node in elements:
            if node not in kept:  # It lies in a hole, as a quotation in a quotation may.
                kept.update(range(node, ends[node]))
        above = {each for node in elements for each in ancestors(document, node)}
        kept |= above
        holes.update(previous_sibling(document, node) for node in (*above, *elements) if node)
        holes -= kept
        nodes = sorted(kept | holes)
        part = self._of_nodes(nodes)
        # A space stands for what is missing, so that no two words run together.
        spaces = {"names": BLANK, "namespaces": "", "texts": b" ", "attributes": ()}
        columns = {column: list(getattr(part, column)) for column in spaces}
        amendments = dict(part.amendments or {})
        for place in (bisect_left(nodes, node) for node in holes):
            amendments.pop(place, None)
            for column, value in spaces.items():
                columns[column][place] = value
        lines = [part.lines[bisect_left(nodes, elements[0])], *part.lines[1:]]
        return part._replace(lines=lines, amendments=amendments or None, **columns)  # type: ignore[arg-type]

    def _of_nodes(self, nodes: list[int]) -> Document:
        """The nodes are in order, and each one's parent is among them."""
        document, numbers = self.document, np.array(nodes)
        parents = numbers.searchsorted(self._parents[numbers])
        parents[0] = -1
        amended = self._amendments
        columns = ("names", "namespaces", "texts", "attributes")
        return document._replace(
            parents=parents.tolist(),
            ends=numbers.searchsorted(self._ends[numbers]).tolist(),
            lines=self._lines[numbers].tolist(),
            amendments={n: amended[node] for n, node in enumerate(nodes) if node in amended},
            **{each: tuple(map(getattr(document, each).__getitem__, nodes)) for each in columns},  # type: ignore[arg-type]
        )

    def is_in_the_text(self, node: int) -> bool:
        """Whether a milestone marks a place in the text, though what holds it may go unread."""
        elsewhere = (Reason.NOT_THE_TEXT, Reason.COMMENTARY, Reason.COPY, Reason.APPARATUS)
        return bool(self.is_read[node]) or not any(
            self.left_out.get(each) in (*elsewhere, Reason.OTHER_WITNESS)
            for each in (node, *ancestors(self.document, node))
        )
