"""Transforms of the reading text: its words and its characters."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from docsim_xml.arrays import Ints, number_keys, offsets, ranges
from docsim_xml.features.chunks import Chunker
from docsim_xml.features.tokens import Tokens, Walk, numbering
from docsim_xml.features.word_lists import stems, stop_flags
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family
from docsim_xml.text.reading import blocks, piece_lines, pieces, reading_text
from docsim_xml.text.words import is_word, normalised, segments, trimmed

TEXT_WALKS = ("words", "chars")
WORD_OPTIONS = frozenset({"case", "punctuation", "split", "stop_words", "stem", "min_word_length"})
_BATCH_BYTES = 1 << 17
_SPACE = re.compile(rb"[\s\x1e]")


def split_words(texts: Iterable[bytes], family: Family, located: bool = False) -> Tokens:
    """The words of each text. If `located`, `lines` holds each word's byte offset in its text."""
    chunker = Chunker(cut_at_punctuation=(family.punctuation, family.split) == ("drop", "unicode"))
    numbers = numbering()
    numbers["\n"] = -1
    # Growing arrays: the words of each distinct chunk, and the result.
    spelling, bounds, ids, places, starts = array("i"), array("i", [0]), array("i"), array("q"), []
    for portions, origins in _batches(texts):
        chunk_starts, chunks = chunker.cut(b" ".join(portions))
        fresh = list(islice(reversed(chunker.numbers), len(chunker.numbers) + 1 - len(bounds)))
        spelt = np.array(list(map(numbers.__getitem__, _words_of_chunks(fresh[::-1], family))), int)
        chunk_ends = np.flatnonzero(spelt < 0)
        bounds.extend((len(spelling) + chunk_ends - np.arange(len(fresh))).tolist())
        spelling.extend(spelt[spelt >= 0].tolist())
        firsts = np.frombuffer(bounds, np.int32).take(chunks)
        sizes = np.frombuffer(bounds, np.int32)[1:].take(chunks) - firsts
        portion_starts = offsets([len(portion) + 1 for portion in portions])
        word_starts = offsets(sizes)[np.searchsorted(chunk_starts, portion_starts)]
        starts += (word_starts[:-1][origins == 0] + len(ids)).tolist()
        wanted = ranges(firsts, sizes) if sizes.max(initial=0) > 1 else firsts[sizes > 0]
        ids.frombytes(np.frombuffer(spelling, np.int32).take(wanted).tobytes())
        if located:
            shifts = np.repeat(origins - portion_starts[:-1], np.diff(word_starts))
            places.frombytes((np.repeat(chunk_starts, sizes) + shifts).tobytes())
    lines = np.frombuffer(places, np.int64) if located else None
    return Tokens(
        np.frombuffer(ids, np.int32), np.array([*starts, len(ids)]), list(numbers)[1:], lines
    )


def _batches(texts: Iterable[bytes]) -> Iterator[tuple[list[bytes], Ints]]:
    """Portions of texts, few enough to stay in the processor's cache, and where each starts."""
    portions, origins, size = [], [], 0
    for text in texts:
        origin = 0
        while True:
            space = len(text) - origin > _BATCH_BYTES and _SPACE.search(text, origin + _BATCH_BYTES)
            portions.append(text[origin : space.start() if space else None])
            origins.append(origin)
            size += len(portions[-1])
            if size >= _BATCH_BYTES:
                yield portions, np.array(origins)
                portions, origins, size = [], [], 0
            if not space:
                break
            origin = space.start()
    yield portions, np.array(origins, np.int64)


def _words_of_chunks(chunks: Sequence[bytes], family: Family) -> Iterable[str]:
    """The words of each chunk, and a line feed after each chunk."""
    text = normalised(b"\n".join([*chunks, b""]).decode(), fold=family.case == "fold")
    found = segments(text) if family.split == "unicode" else re.findall(r"\n|\S+", text)
    if family.punctuation == "keep":
        return (each for each in found if each == "\n" or not each.isspace())
    return [
        each if is_plain else trimmed(each)
        for each in found
        if (is_plain := each == "\n" or each.isalnum()) or is_word(each)
    ]


def refined(words: Tokens, family: Family) -> Tokens:
    """Words without those too short or on the stop list, and stemmed, as the options ask."""
    if family.stop_words or family.min_word_length > 1:
        long_enough = np.array(
            [len(word) >= family.min_word_length for word in words.vocabulary], bool
        )
        words = words.where((long_enough & ~stop_flags(words, family.stop_words))[words.ids])
    if family.stem:
        stemmed = Tokens.of([stems(words.vocabulary, family.stem)])
        words = replace(words, ids=stemmed.ids[words.ids], vocabulary=stemmed.vocabulary)
    return words


def _words(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    words = split_words((b"".join(pieces(each)) for each in documents), family, located)
    if words.lines is not None:
        places = np.split(words.lines, words.starts[1:-1])
        lines = [_source_lines(*pair) for pair in zip(documents, places, strict=False)]
        words = replace(words, lines=np.concatenate([words.lines[:0], *lines]))
    return refined(words, family)


def _source_lines(document: Document, places: Ints) -> Ints:
    """The source line of each byte offset in a document's joined pieces."""
    parts = pieces(document)
    starts = offsets([len(part) for part in parts])
    feeds = np.flatnonzero(np.frombuffer(b"".join(parts), np.uint8) == ord("\n"))
    nodes = np.searchsorted(starts, places, "right") - 1
    within = np.searchsorted(feeds, places) - np.searchsorted(feeds, starts[nodes])
    lines: Ints = np.array(piece_lines(document, parts))[nodes] + within
    return lines


def _chars(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    def prepared(text: str) -> str:
        if family.punctuation == "drop":
            text = " ".join(filter(is_word, segments(text)))
        return normalised(text) if family.case == "fold" else text

    texts = [prepared(reading_text(document)) for document in documents]
    points = np.frombuffer("".join(texts).encode("utf-32-le"), np.int32)
    ids, examples = number_keys(points)
    lines = None
    if located and (family.case, family.punctuation) == ("keep", "keep"):
        lines = np.array([line for each in documents for line in _character_lines(each)])
    starts = offsets([len(text) for text in texts])
    return Tokens(ids, starts, [chr(point) for point in points[examples]], lines)


def _character_lines(document: Document) -> list[int]:
    lines: list[int] = []
    for block in blocks(document):
        lines += lines[-1:] + block.lines()
    return lines


WALKS = {
    "words": Walk(_words, "sequence", WORD_OPTIONS, reads="words"),
    "chars": Walk(
        _chars, "sequence", frozenset({"case", "punctuation"}), separator="", reads="characters"
    ),
}
