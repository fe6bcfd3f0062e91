"""Transforms of the reading text: its words and its characters."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice

import numpy as np

from docsim_xml.arrays import Flags, Ints, number_keys, offsets, ranges
from docsim_xml.errors import UsageError
from docsim_xml.features.equivalences import Equivalences
from docsim_xml.features.tokens import Tokens, Walk, numbering
from docsim_xml.features.word_lists import stems, stop_flags
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family
from docsim_xml.text.chunks import Chunker
from docsim_xml.text.located import LocatedText, located_text
from docsim_xml.text.reading import on_one_line, reading_text, spaced_words
from docsim_xml.text.tagged import word_attribute
from docsim_xml.text.words import is_word, normalised, segments, trimmed, without_editorial_signs

CHARACTER_OPTIONS = frozenset({"case", "punctuation", "equate", "spellings"})
WORD_OPTIONS = CHARACTER_OPTIONS | {"split", "stop_words", "stem", "min_word_length"}
_BATCH_BYTES = 1 << 17
_SPACE = re.compile(rb"[\s\x1e]")


def split_words(texts: Iterable[bytes], family: Family) -> Tokens:
    """The words of each text."""
    chunker = Chunker(cut_at_punctuation=(family.punctuation, family.split) == ("drop", "unicode"))
    numbers = numbering()
    numbers["\n"] = -1
    # Growing arrays: the words of each distinct chunk, and the result.
    spelling, bounds, ids, starts = array("i"), array("i", [0]), array("i"), []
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
    return Tokens(np.frombuffer(ids, np.int32), np.array([*starts, len(ids)]), list(numbers)[1:])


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
    return _as_words(_segments(text, family), family)


def _segments(text: str, family: Family) -> Iterable[str]:
    return segments(text) if family.split == "unicode" else re.findall(r"\s|\S+", text)


def _as_words(found: Iterable[str], family: Family) -> list[str]:
    """Those of the segments that count as words, and the line feeds."""
    if family.punctuation == "keep":
        return [each for each in found if each == "\n" or not each.isspace()]
    return [
        each if is_plain else trimmed(each)
        for each in found
        if (is_plain := each == "\n" or each.isalnum()) or is_word(each)
    ]


def refined(words: Tokens, family: Family) -> Tokens:
    """Words respelt, without those too short or on the stop list, and stemmed, as options ask."""
    equivalences = _equivalences(family)
    if "spacing" in equivalences.named:
        raise UsageError(
            "--equate spacing cannot apply to words, which spaces divide. Give --transform chars, "
            "or list forms such as 'any one,anyone' in --spellings."
        )
    if equivalences.are_declared:
        words = _respelt(words, [equivalences.key(word) for word in words.vocabulary])
        words = _with_phrases_joined(words, equivalences, family)
    if family.stop_words or family.min_word_length > 1:
        long_enough = np.array(
            [len(word) >= family.min_word_length for word in words.vocabulary], bool
        )
        stopped = stop_flags(words, family.stop_words, equivalences.key)
        words = words.where((long_enough & ~stopped)[words.ids])
    return _respelt(words, stems(words.vocabulary, family.stem)) if family.stem else words


def _equivalences(family: Family) -> Equivalences:
    return Equivalences(family.equate, family.spellings, folds_case=family.case == "fold")


def _respelt(words: Tokens, spellings: Sequence[str]) -> Tokens:
    distinct = Tokens.of([spellings])
    return replace(words, ids=distinct.ids[words.ids], vocabulary=distinct.vocabulary)


def _with_phrases_joined(words: Tokens, equivalences: Equivalences, family: Family) -> Tokens:
    """Each listed spelling of several words, such as to-day, as the one word that it stands for."""
    phrases = [form for form in equivalences.forms if not form.isalnum()]
    parts = split_words(map(str.encode, phrases), family)
    numbers = {word: number for number, word in enumerate(words.vocabulary)}
    ids, kept = words.ids.copy(), np.ones(len(words.ids), bool)
    spans = None if words.spans is None else words.spans.copy()
    document_ends = np.repeat(words.starts[1:], words.lengths)
    for phrase, run in sorted(zip(phrases, parts, strict=True), key=lambda each: -len(each[1])):
        wanted = [numbers.get(equivalences.key(parts.vocabulary[each]), -1) for each in run]
        if len(wanted) < 2 or -1 in wanted:
            continue
        firsts = np.flatnonzero(ids == wanted[0])
        firsts = firsts[firsts + len(wanted) <= document_ends[firsts]]
        for step, number in enumerate(wanted):
            firsts = firsts[(ids[firsts + step] == number) & kept[firsts + step]]
        ids[firsts] = numbers.setdefault(equivalences.key(phrase), len(numbers))
        kept[firsts[:, np.newaxis] + np.arange(1, len(wanted))] = False
        if spans is not None:
            spans[firsts, 1] = spans[firsts + len(wanted) - 1, 1]
    return replace(words, ids=ids, vocabulary=list(numbers), spans=spans).where(kept)


def located_words(texts: Iterable[LocatedText], family: Family) -> Tokens:
    """What `split_words` finds, with each word's span. An attribute's value stays whole."""
    values: set[str] = set()

    def cut(text: LocatedText) -> Iterable[str]:
        values.update(text.selection.values.values())
        return text.segments(lambda written: _segments(written, family))

    def spelt(segment: str) -> list[str]:
        is_whole = segment in values and is_word(segment)
        segment = normalised(segment, fold=family.case == "fold")
        return [segment] if is_whole else _as_words([segment], family) if segment.strip() else []

    return _located(map(cut, texts), spelt)


def _located(texts: Iterable[Iterable[str]], spelt: Callable[[str], Sequence[str]]) -> Tokens:
    """The features that `spelt` makes of each segment of the texts, placed at their segments."""
    distinct = Tokens.of(texts)
    spellings = Tokens.of(map(spelt, distinct.vocabulary))
    sizes = np.array(list(map(len, distinct.vocabulary)), int)[distinct.ids]
    bounds, counts = offsets(sizes), spellings.lengths[distinct.ids]
    starts = bounds[:-1] - np.repeat(bounds[distinct.starts[:-1]], distinct.lengths)
    return Tokens(
        spellings.ids[ranges(spellings.starts[distinct.ids], counts)],
        offsets(counts)[distinct.starts],
        spellings.vocabulary,
        spans=np.repeat(np.column_stack((starts, starts + sizes)), counts, axis=0),
    )


def _words(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    rest = iter(documents)  # They may be arriving from the reader, and can be gone through once.
    first = list(islice(rest, 2))  # One may be a typed query.
    attribute = max((each.origin.words_from for each in first), default="")
    if word_attribute(attribute).holds_tags:
        family = replace(family, case="keep", punctuation="keep")
    if located or attribute:
        words = refined(located_words(map(located_text, chain(first, rest)), family), family)
        return words if located else replace(words, spans=None)
    return refined(split_words(map(spaced_words, chain(first, rest)), family), family)


def _chars(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    equivalences = _equivalences(family)

    def spelt(text: str) -> str:
        text = normalised(text) if family.case == "fold" else text
        return equivalences.key(text) if equivalences.are_declared else text

    @cache
    def segment_spelt(segment: str) -> str:
        if family.punctuation == "keep":
            return spelt(segment)
        return spelt(without_editorial_signs(segment)) + spelt(" ") if is_word(segment) else ""

    if located:
        cut = (segments(on_one_line(located_text(each).text)) for each in documents)
        tokens = _located(cut, segment_spelt)
        return tokens.where(~_is_final_space(tokens))
    if family.punctuation == "drop" or family.spellings:
        cuts = (segments(reading_text(document)) for document in documents)
        strings = ["".join(map(segment_spelt, each)).removesuffix(" ") for each in cuts]
    else:
        strings = [spelt(reading_text(document)) for document in documents]
    points = np.frombuffer("".join(strings).encode("utf-32-le"), np.int32)
    ids, examples = number_keys(points)
    return Tokens(ids, offsets(list(map(len, strings))), [chr(each) for each in points[examples]])


def _is_final_space(characters: Tokens) -> Flags:
    flags = np.zeros(len(characters.ids), bool)
    lasts = characters.starts[1:][characters.lengths > 0] - 1
    flags[lasts] = [characters.vocabulary[each] == " " for each in characters.ids[lasts]]
    return flags


WALKS = {
    "words": Walk(_words, "sequence", WORD_OPTIONS, reads="words", is_one_pass=True),
    "chars": Walk(_chars, "sequence", CHARACTER_OPTIONS, separator="", reads="characters"),
}
