"""The unpaired text between two paired words: what in it differs, and how much."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from docsim_xml.analysis.diff.conventions import BLOCK, BREAK, BREAK_IN_UNSPACED, SEPARATORS, Types
from docsim_xml.analysis.diff.difference import NONE, Counts
from docsim_xml.analysis.diff.witness import Witness

Span = tuple[int, int]
_LONGEST_COUNTED = 3000
_MOST_PEELED = 12


class Edit(NamedTuple):
    """A stretch of the exemplar's text, and what the transcript has for it."""

    a: Span
    b: Span
    words: Counts = NONE
    characters: Counts = NONE
    move: int = 0
    """At either end of a move, its number among the passages. The other side is then empty."""

    @property
    def is_violation(self) -> bool:
        """If not, the two are of one type, or differ in their line breaks alone."""
        return any(self.words) or any(self.characters)


class Stretches:
    def __init__(self, exemplar: Witness, transcript: Witness, types: Types) -> None:
        self.a, self.b, self.types = exemplar, transcript, types
        self._key = cache(types.key)

    def edits(self, here: Span, there: Span) -> Iterator[Edit]:
        """In up to three parts: to a block's end, whole blocks, and the rest."""
        (i, x), (j, y), a, b = here, there, self.a.text, self.b.text
        cuts = [(i, j), (x, y)]
        first = a.find(BLOCK, i - 1, x) + 1, b.find(BLOCK, j - 1, y) + 1
        if all(first):
            cuts[1:1] = first, (a.rfind(BLOCK, i - 1, x) + 1, b.rfind(BLOCK, j - 1, y) + 1)
        for (i, j), (x, y) in pairwise(cuts):
            if a[i:x] != b[j:y]:
                yield from self._peeled((i, x), (j, y))

    def _peeled(self, here: Span, there: Span) -> Iterator[Edit]:
        """Set apart what is of one type at either end, as in 'to-day I' and 'today we'."""
        (i, x), (j, y) = here, there
        if self.types.are_declared or self.types.drops_punctuation:
            i, j = self._equivalent_part((i, x), (j, y), 0)
            x, y = self._equivalent_part((i, x), (j, y), 1)
        yield from self._trimmed((here[0], i), (there[0], j))
        yield from self._trimmed((i, x), (j, y))
        yield from self._trimmed((x, here[1]), (y, there[1]))

    def _equivalent_part(self, here: Span, there: Span, end: int) -> tuple[int, int]:
        """How far, from their starts (0) or ends (1), two spans are of one type."""

        def cuts(witness: Witness, span: Span) -> dict[str, int]:
            edges = witness.word_edges(*span)[:: -1 if end else 1][:_MOST_PEELED]
            parts = (witness.text[slice(*sorted((span[end], edge)))] for edge in edges)
            keys = map(self._key, parts)
            return dict(
                zip(
                    map(str.strip, keys) if self.types.drops_punctuation else keys,
                    edges,
                    strict=True,
                )
            )

        ours, theirs = cuts(self.a, here), cuts(self.b, there)
        longest = max(ours.keys() & theirs.keys(), key=len, default=None)
        return (here[end], there[end]) if longest is None else (ours[longest], theirs[longest])

    def _trimmed(self, here: Span, there: Span) -> Iterator[Edit]:
        """An edit without the punctuation and space that its sides share at either end."""
        (i, x), (j, y) = here, there
        if i == x and j == y:
            return
        a_head, a_tail = self.a.margins(i, x)
        b_head, b_tail = self.b.margins(j, y)
        head = shared_start(a_head, b_head)
        if a_tail[-1:] == b_tail[-1:] == BLOCK:  # The ends of two blocks belong together.
            head = min(head, x - i - 1, y - j - 1)
        tail = min(shared_start(a_tail[::-1], b_tail[::-1]), x - i - head, y - j - head)
        yield from self._separators(i, j, head)
        if head + tail < max(x - i, y - j):
            yield self.edit((i + head, x - tail), (j + head, y - tail))
        yield from self._separators(x - tail, y - tail, tail)

    def _separators(self, i: int, j: int, size: int) -> Iterator[Edit]:
        """Where a line ends on one side alone. That is for the markup to answer for."""
        for x, y in zip(range(i, i + size), range(j, j + size), strict=True):
            if self.a.text[x] != self.b.text[y]:
                yield Edit((x, x + 1), (y, y + 1))

    def edit(self, here: Span, there: Span) -> Edit:
        key, a, b = self._key, self.a, self.b
        old, new = key(a.text[slice(*here)]), key(b.text[slice(*there)])
        if old == new:
            return Edit(here, there)
        old_words, new_words = a.words_in(*here), b.words_in(*there)
        if old.replace(" ", "") == new.replace(" ", ""):
            around = a.text[here[0] - 1 : here[1] + 1] + b.text[there[0] - 1 : there[1] + 1]
            if self._may_be_respaced(around, has_words=bool(old_words or new_words)) or (
                self.types.drops_punctuation and old.strip() == new.strip()
            ):
                return Edit(here, there)
        words = _counts(list(map(key, old_words)), list(map(key, new_words)))
        return Edit(here, there, words, _counts(old, new))

    def _may_be_respaced(self, around: str, *, has_words: bool) -> bool:
        """Where a line ends beside punctuation or in unspaced text, a space cannot be told."""
        if has_words:
            return bool(BREAK_IN_UNSPACED.search(around))
        return self.types.drops_punctuation or BREAK in around or BLOCK in around


def _counts(old: Sequence[Hashable], new: Sequence[Hashable]) -> Counts:
    """The fewest edits that turn one into the other; for long, unlike texts, nearly the fewest."""
    if not old or not new:
        return Counts(len(new), len(old))
    parts = min(len(old), len(new)) // _LONGEST_COUNTED + 1
    tally: Counter[str] = Counter()
    for part in range(parts):
        a, b = (
            each[len(each) * part // parts : len(each) * (part + 1) // parts] for each in (old, new)
        )
        tally.update(edit[0] for edit in Levenshtein.editops(a, b).as_list())
    return Counts(tally["insert"], tally["delete"], tally["replace"])


def shared_start(a: str, b: str) -> int:
    """The length of the common start, with any separator standing for any other."""
    size = 0
    for x, y in zip(a, b, strict=False):
        if x != y and not (x in SEPARATORS and y in SEPARATORS):
            break
        size += 1
    return size
