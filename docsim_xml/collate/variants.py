"""The unpaired text between two paired words: what in it differs, and how much."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from docsim_xml.collate.difference import NONE, Counts
from docsim_xml.collate.witness import Span, Witness
from docsim_xml.features.equivalences import BREAK_IN_UNSPACED
from docsim_xml.text.reading import BLOCK, BREAK, SEPARATORS
from docsim_xml.text.words import MISSING_LETTER

_BLOCK = re.compile(BLOCK)
_LONGEST_COUNTED = 3000
"""Longer texts are compared in parts, since the time for an exact count grows with the square."""
_MOST_PEELED = 6
"""A spelling that is declared equivalent to another has at most so many words."""


class Variant(NamedTuple):
    """A span of the exemplar's text, and what the transcript has for it."""

    a: Span
    b: Span
    words: Counts = NONE
    characters: Counts = NONE
    move: int = 0
    """At either end of a move, its number among the parallels. The other side is then empty."""
    lost_in: int | None = None
    """The side that lacks this text only because it does not survive here."""

    @property
    def is_violation(self) -> bool:
        """If not, the two are of one type, differ in their line breaks alone, or one is lost."""
        return any(self.words) or any(self.characters)


class Variants:
    """Finds those of two witnesses, a pair of spans at a time."""

    def __init__(self, exemplar: Witness, transcript: Witness) -> None:
        self.a, self.b, self.types = exemplar, transcript, exemplar.types
        self._key = cache(self.types.key)

    def between(self, here: Span, there: Span) -> Iterator[Variant]:
        """To a block's end, whole blocks (one by one, if as many on each side), and the rest."""
        (a_start, a_end), (b_start, b_end), a, b = here, there, self.a.text, self.b.text
        cuts = [(a_start, b_start), (a_end, b_end)]
        a_ends, b_ends = _block_ends(a, *here), _block_ends(b, *there)
        if len(a_ends) == len(b_ends):
            cuts[1:1] = zip(a_ends, b_ends, strict=True)
        elif a_ends and b_ends:
            cuts[1:1] = (a_ends[0], b_ends[0]), (a_ends[-1], b_ends[-1])
        for (a_start, b_start), (a_end, b_end) in pairwise(cuts):
            if a[a_start:a_end] != b[b_start:b_end]:
                yield from self._peeled((a_start, a_end), (b_start, b_end))

    def _peeled(self, here: Span, there: Span) -> Iterator[Variant]:
        """Set apart what is of one type at either end, as in 'to-day I' and 'today we'."""
        if not (self.types.are_declared or self.types.drops_punctuation):
            yield from self._trimmed(here, there)
            return
        a_start, b_start = self._equivalent_part(here, there, end=0)
        a_end, b_end = self._equivalent_part((a_start, here[1]), (b_start, there[1]), end=1)
        yield from self._trimmed((here[0], a_start), (there[0], b_start))
        yield from self._trimmed((a_start, a_end), (b_start, b_end))
        yield from self._trimmed((a_end, here[1]), (b_end, there[1]))

    def _equivalent_part(self, here: Span, there: Span, end: int) -> tuple[int, int]:
        """How far, from their starts (0) or ends (1), two spans are of one type."""

        def cuts(witness: Witness, span: Span) -> dict[str, int]:
            (starts, ends), step, found = witness.spans, -1 if end else 1, {}
            for word in witness.numbers(*span)[::step][:_MOST_PEELED]:
                for edge in (starts[word], ends[word])[::step]:
                    key = self._key(witness.text[min(span[end], edge) : max(span[end], edge)])
                    found[key.strip() if self.types.drops_punctuation else key] = edge
            return found

        ours, theirs = cuts(self.a, here), cuts(self.b, there)
        longest = max(ours.keys() & theirs.keys(), key=len, default=None)
        return (here[end], there[end]) if longest is None else (ours[longest], theirs[longest])

    def _trimmed(self, here: Span, there: Span) -> Iterator[Variant]:
        """A variant without the punctuation and space that its sides share at either end."""
        (a_start, a_end), (b_start, b_end) = here, there
        shorter, longer = sorted((a_end - a_start, b_end - b_start))
        (a_head, a_tail), (b_head, b_tail) = self.a.margins(*here), self.b.margins(*there)
        head = shared_start(a_head, b_head)
        if a_tail[-1:] == b_tail[-1:] == BLOCK:  # The ends of two blocks belong together.
            head = min(head, shorter - 1)
        tail = min(shared_start(a_tail[::-1], b_tail[::-1]), shorter - head)
        yield from self._separators(a_start, b_start, head)
        if head + tail < longer:
            yield self.of((a_start + head, a_end - tail), (b_start + head, b_end - tail))
        yield from self._separators(a_end - tail, b_end - tail, tail)

    def _separators(self, a_start: int, b_start: int, size: int) -> Iterator[Variant]:
        """Where a line ends on one side alone. That is for the markup to answer for."""
        for step in range(size):
            here, there = a_start + step, b_start + step
            if self.a.text[here] != self.b.text[there]:
                yield Variant((here, here + 1), (there, there + 1))

    def of(self, here: Span, there: Span) -> Variant:
        """Two spans as one variant, with its violations."""
        key, a, b = self._key, self.a, self.b
        old, new = key(a.text[slice(*here)]), key(b.text[slice(*there)])
        if old == new:
            return Variant(here, there)
        if "-" in old + new and key(a.hyphenated(*here)) == key(b.hyphenated(*there)):
            return Variant(here, there)
        old_words, new_words = a.words_in(*here), b.words_in(*there)
        if old.replace(" ", "") == new.replace(" ", ""):
            if self.types.drops_punctuation and old.strip() == new.strip():
                return Variant(here, there)
            if self._may_be_respaced(here, there, has_words=bool(old_words or new_words)):
                return Variant(here, there)
        if len(old_words) == len(new_words) == 1:
            if _is_remnant(b, there, new, of=old):
                return Variant(here, there, lost_in=1)
            if _is_remnant(a, here, old, of=new):
                return Variant(here, there, lost_in=0)
        words = _counts(list(map(key, old_words)), list(map(key, new_words)))
        return Variant(here, there, words, _counts(old, new))

    def _may_be_respaced(self, here: Span, there: Span, *, has_words: bool) -> bool:
        """Where a line ends beside punctuation or in unspaced text, a space cannot be told."""
        around = self.a.text[here[0] - 1 : here[1] + 1] + self.b.text[there[0] - 1 : there[1] + 1]
        is_unspaced = BREAK_IN_UNSPACED.search(around.replace(" ", BREAK))
        if is_unspaced and (self.a.wraps(*here) or self.b.wraps(*there)):
            return True
        if has_words:
            return bool(BREAK_IN_UNSPACED.search(around))
        return self.types.drops_punctuation or BREAK in around or BLOCK in around


def _block_ends(text: str, start: int, end: int) -> list[int]:
    """The offsets in a span, or at its edges, that follow the end of a block."""
    return [found.end() for found in _BLOCK.finditer(text, start - 1, end)]


def _is_remnant(witness: Witness, span: Span, key: str, *, of: str) -> bool:
    """Whether a word with a hole in it, or beside a lacuna, can be what is left of another."""
    if not witness.located.lost:
        return False
    word = witness.numbers(*span)[0]
    before, after = (MISSING_LETTER * witness.has_lacuna(joint) for joint in (word, word + 1))
    first, *others = map(re.escape, (before + key + after).split(MISSING_LETTER))
    if not others:
        return False
    # Atomic groups take each part at its first place, so that many holes cost no backtracking.
    middle = "".join(f"(?>.*?{part})" for part in others[:-1])
    return bool(re.fullmatch(f"{first}{middle}.*{others[-1]}", of))


def _counts(old: Sequence[Hashable], new: Sequence[Hashable]) -> Counts:
    """The fewest edits that turn one into the other; for long, unlike texts, nearly the fewest."""
    if not old or not new:
        return Counts(added=len(new), omitted=len(old))
    parts = min(len(old), len(new)) // _LONGEST_COUNTED + 1
    tally: Counter[str] = Counter()
    for part in range(parts):
        ours = old[len(old) * part // parts : len(old) * (part + 1) // parts]
        theirs = new[len(new) * part // parts : len(new) * (part + 1) // parts]
        tally.update(edit[0] for edit in Levenshtein.editops(ours, theirs).as_list())
    return Counts(added=tally["insert"], omitted=tally["delete"], changed=tally["replace"])


def shared_start(a: str, b: str) -> int:
    """The length of the common start, with any separator standing for any other."""
    size = 0
    for ours, theirs in zip(a, b, strict=False):
        if ours != theirs and not (ours in SEPARATORS and theirs in SEPARATORS):
            break
        size += 1
    return size
