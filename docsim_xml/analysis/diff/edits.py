"""From paired words to the stretches of text that differ, and how much they do."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from docsim_xml.analysis.diff.conventions import BLOCK, BREAK, SEPARATORS, Types
from docsim_xml.analysis.diff.difference import NONE, Counts
from docsim_xml.analysis.diff.moves import Move, find_moves
from docsim_xml.analysis.diff.sequences import Run, gaps_between
from docsim_xml.analysis.diff.witness import Witness
from docsim_xml.analysis.diff.words import ends_of, pair_in_order, sides

Span = tuple[int, int]
_LONGEST_COUNTED = 3000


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


class Passage(NamedTuple):
    """Two spans that are equal but for the edits, which are in order on both sides."""

    a: Span
    b: Span
    edits: list[Edit]


def passages(exemplar: Witness, transcript: Witness, types: Types) -> list[Passage]:
    """The two texts whole, and then each passage that has moved."""
    whole = (1, len(exemplar.text)), (1, len(transcript.text))
    if exemplar.text == transcript.text:
        return [Passage(*whole, [])]
    a, b = sides(exemplar, transcript, types)
    runs = pair_in_order(a, b)
    editor = _Editor(exemplar, transcript, types)
    moved = []
    for number, move in enumerate(sorted(find_moves(runs, a, b)), 1):
        here, there = editor.extent(move)
        moved.append(Passage(here, there, list(editor.edits(move, here, there))))
        editor.lifted[0][move.start.a] = here, number
        editor.lifted[1][move.start.b] = there, number
    return [Passage(*whole, list(editor.edits(Move(*ends_of(a, b), runs), *whole))), *moved]


class _Editor:
    def __init__(self, exemplar: Witness, transcript: Witness, types: Types) -> None:
        self.a, self.b, self.types = exemplar, transcript, types
        self.lifted: tuple[dict[int, tuple[Span, int]], ...] = {}, {}
        """On each side, the span and number of the move that starts at a word."""

    def extent(self, move: Move) -> tuple[Span, Span]:
        """A moved passage with the punctuation that went with it."""
        a, b, (start, end, _) = self.a, self.b, move
        before, after = (a.gaps[start.a], b.gaps[start.b]), (a.gaps[end.a], b.gaps[end.b])
        if all(BLOCK in gap for gap in before):
            heads = [len(gap) - gap.rindex(BLOCK) - 1 for gap in before]
        else:
            heads = [_shared(*(_opening(gap)[::-1] for gap in before))] * 2
        if all(BLOCK in gap for gap in after):
            tails = [gap.index(BLOCK) + 1 for gap in after]
        else:
            closing = [gap.removesuffix(_opening(gap)).partition(BLOCK)[0] for gap in after]
            tails = [_shared(*closing)] * 2
        return (
            (a.spans[0][start.a] - heads[0], a.spans[1][end.a - 1] + tails[0]),
            (b.spans[0][start.b] - heads[1], b.spans[1][end.b - 1] + tails[1]),
        )

    def edits(self, words: Move, here: Span, there: Span) -> Iterator[Edit]:
        a, b = self.a, self.b
        (a_starts, a_ends), (b_starts, b_ends) = a.spans, b.spans
        for left, run in gaps_between(words.runs, words.start, words.end):
            i, j = (
                (a_ends[left.a_end - 1], b_ends[left.b_end - 1])
                if left.size
                else (here[0], there[0])
            )
            x, y = (a_starts[run.a], b_starts[run.b]) if run.size else (here[1], there[1])
            yield from self._round_moves((i, x), (j, y), left, run)
            for i, j in zip(range(run.a, run.a_end), range(run.b, run.b_end), strict=True):
                if a.gaps[i] != b.gaps[j] and i > run.a:
                    yield from self._stretch(
                        (a_ends[i - 1], a_starts[i]), (b_ends[j - 1], b_starts[j])
                    )
                if a.words[i] != b.words[j]:
                    yield self._edit((a_starts[i], a_ends[i]), (b_starts[j], b_ends[j]))

    def _round_moves(self, here: Span, there: Span, left: Run, right: Run) -> Iterator[Edit]:
        """The edits between two runs, where passages may have left or arrived."""
        gone = [self.lifted[0][w] for w in range(left.a_end, right.a) if w in self.lifted[0]]
        come = [self.lifted[1][w] for w in range(left.b_end, right.b) if w in self.lifted[1]]
        if not gone and not come:
            yield from self._stretch(here, there)
            return
        ours, theirs = _cut(here, gone), _cut(there, come)

        def likeness(pair: tuple[int, int]) -> float:
            (i, x), (j, y) = ours[pair[0]][0], theirs[pair[1]][0]
            return Indel.similarity(self.a.text[i:x][:200], self.b.text[j:y][:200])

        # What stayed on one side faces what stayed on the other, before or after the moves.
        p, q = max(product((0, len(ours) - 1), (0, len(theirs) - 1)), key=likeness)
        facing, faced = ours[p][0], theirs[q][0]
        yield from (self._alone(span, (there[0],) * 2, move) for span, move in ours[:p])
        yield from (self._alone((facing[0],) * 2, span, move) for span, move in theirs[:q])
        for edit in self._stretch(facing, faced):
            yield self._alone(edit.a, edit.b, 0)
        yield from (self._alone(span, (faced[1],) * 2, move) for span, move in ours[p + 1 :])
        yield from (self._alone((here[1],) * 2, span, move) for span, move in theirs[q + 1 :])

    def _alone(self, here: Span, there: Span, move: int) -> Edit:
        """An edit beside a move, which may leave a space over or wanting."""
        is_blank = not (self.a.text[slice(*here)] + self.b.text[slice(*there)]).strip()
        return Edit(here, there, move=move) if move or is_blank else self._edit(here, there)

    def _stretch(self, here: Span, there: Span) -> Iterator[Edit]:
        """The edits between two paired words: to a block's end, whole blocks, and the rest."""
        (i, x), (j, y), a, b = here, there, self.a.text, self.b.text
        cuts = [(i, j), (x, y)]
        first = a.find(BLOCK, i - 1, x) + 1, b.find(BLOCK, j - 1, y) + 1
        if all(first):
            cuts[1:1] = first, (a.rfind(BLOCK, i - 1, x) + 1, b.rfind(BLOCK, j - 1, y) + 1)
        for (i, j), (x, y) in pairwise(cuts):
            if a[i:x] != b[j:y]:
                yield from self._trimmed((i, x), (j, y))

    def _trimmed(self, here: Span, there: Span) -> Iterator[Edit]:
        """An edit without the punctuation and space that its sides share at either end."""
        (i, x), (j, y) = here, there
        a_head, a_tail = self.a.margins(i, x)
        b_head, b_tail = self.b.margins(j, y)
        head = _shared(a_head, b_head)
        if a_tail[-1:] == b_tail[-1:] == BLOCK:  # The ends of two blocks belong together.
            head = min(head, x - i - 1, y - j - 1)
        tail = min(_shared(a_tail[::-1], b_tail[::-1]), x - i - head, y - j - head)
        yield from self._separators(i, j, head)
        if head + tail < max(x - i, y - j):
            yield self._edit((i + head, x - tail), (j + head, y - tail))
        yield from self._separators(x - tail, y - tail, tail)

    def _separators(self, i: int, j: int, size: int) -> Iterator[Edit]:
        """Where a line ends on one side alone. That is for the markup to answer for."""
        for x, y in zip(range(i, i + size), range(j, j + size), strict=True):
            if self.a.text[x] != self.b.text[y]:
                yield Edit((x, x + 1), (y, y + 1))

    def _edit(self, here: Span, there: Span) -> Edit:
        key, a, b = self.types.key, self.a, self.b
        old, new = key(a.text[slice(*here)]), key(b.text[slice(*there)])
        if old == new:
            return Edit(here, there)
        old_words, new_words = a.words_in(*here), b.words_in(*there)
        if not old_words and not new_words and old.replace(" ", "") == new.replace(" ", ""):
            around = (
                a.text[max(0, here[0] - 1) : here[1] + 1]
                + b.text[max(0, there[0] - 1) : there[1] + 1]
            )
            if self.types.drops_punctuation or BREAK in around or BLOCK in around:
                return Edit(here, there)
        words = counts(list(map(key, old_words)), list(map(key, new_words)))
        return Edit(here, there, words, counts(old, new))


def counts(old: Sequence[Hashable], new: Sequence[Hashable]) -> Counts:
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


def _cut(span: Span, moves: list[tuple[Span, int]]) -> list[tuple[Span, int]]:
    """A span as the moves in it and what lies round them."""
    parts, start = [], span[0]
    for move in moves:
        parts += [((start, move[0][0]), 0), move]
        start = move[0][1]
    return [*parts, ((start, span[1]), 0)]


def _opening(gap: str) -> str:
    """The end of a gap that belongs to the next word, such as an opening quotation mark."""
    last = max(map(gap.rfind, SEPARATORS))
    return gap[last + 1 :] if last >= 0 else ""


def _shared(a: str, b: str) -> int:
    """The length of the common start, with any separator standing for any other."""
    size = 0
    for x, y in zip(a, b, strict=False):
        if x != y and not (x in SEPARATORS and y in SEPARATORS):
            break
        size += 1
    return size
