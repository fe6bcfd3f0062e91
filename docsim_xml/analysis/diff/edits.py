"""From paired words to edits: the whole text, and each passage that has moved."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from docsim_xml.analysis.diff.conventions import BLOCK, SEPARATORS, Types
from docsim_xml.analysis.diff.moves import Move, find_moves
from docsim_xml.analysis.diff.sequences import Run, gaps_between
from docsim_xml.analysis.diff.side import ends_of, sides
from docsim_xml.analysis.diff.stretches import Edit, Span, Stretches, shared_start
from docsim_xml.analysis.diff.witness import Witness
from docsim_xml.analysis.diff.words import pair_in_order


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
        self.a, self.b = exemplar, transcript
        self._stretches = Stretches(exemplar, transcript, types)
        self.lifted: tuple[dict[int, tuple[Span, int]], ...] = {}, {}
        """On each side, the span and number of the move that starts at a word."""

    def extent(self, move: Move) -> tuple[Span, Span]:
        """A moved passage with the punctuation that went with it."""
        a, b, (start, end, _) = self.a, self.b, move
        before, after = (a.gaps[start.a], b.gaps[start.b]), (a.gaps[end.a], b.gaps[end.b])
        if all(BLOCK in gap for gap in before):
            heads = [len(gap) - gap.rindex(BLOCK) - 1 for gap in before]
        else:
            heads = [shared_start(*(_opening(gap)[::-1] for gap in before))] * 2
        if all(BLOCK in gap for gap in after):
            tails = [gap.index(BLOCK) + 1 for gap in after]
        else:
            closing = [gap.removesuffix(_opening(gap)).partition(BLOCK)[0] for gap in after]
            tails = [shared_start(*closing)] * 2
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
                    yield from self._stretches.edits(
                        (a_ends[i - 1], a_starts[i]), (b_ends[j - 1], b_starts[j])
                    )
                if a.words[i] != b.words[j]:
                    yield self._stretches.edit((a_starts[i], a_ends[i]), (b_starts[j], b_ends[j]))

    def _round_moves(self, here: Span, there: Span, left: Run, right: Run) -> Iterator[Edit]:
        """The edits between two runs, where passages may have left or arrived."""
        gone = [self.lifted[0][w] for w in range(left.a_end, right.a) if w in self.lifted[0]]
        come = [self.lifted[1][w] for w in range(left.b_end, right.b) if w in self.lifted[1]]
        if not gone and not come:
            yield from self._stretches.edits(here, there)
            return
        # An opening bracket belongs to the word after it, whatever has moved.
        opening = shared_start(
            *(
                _opening(BLOCK + witness.margins(*_cut(span, moves)[-1][0])[1])[::-1]
                for witness, span, moves in ((self.a, here, gone), (self.b, there, come))
            )
        )
        here, there = (here[0], here[1] - opening), (there[0], there[1] - opening)
        ours, theirs = _cut(here, gone), _cut(there, come)

        def likeness(pair: tuple[int, int]) -> float:
            (i, x), (j, y) = ours[pair[0]][0], theirs[pair[1]][0]
            return Indel.similarity(self.a.text[i:x][:200], self.b.text[j:y][:200])

        # What stayed on one side faces what stayed on the other, before or after the moves.
        p, q = max(product((0, len(ours) - 1), (0, len(theirs) - 1)), key=likeness)
        facing, faced = ours[p][0], theirs[q][0]
        yield from (self._alone(span, (there[0],) * 2, move) for span, move in ours[:p])
        yield from (self._alone((facing[0],) * 2, span, move) for span, move in theirs[:q])
        for edit in self._stretches.edits(facing, faced):
            yield self._alone(edit.a, edit.b, 0)
        yield from (self._alone(span, (faced[1],) * 2, move) for span, move in ours[p + 1 :])
        yield from (self._alone((here[1],) * 2, span, move) for span, move in theirs[q + 1 :])

    def _alone(self, here: Span, there: Span, move: int) -> Edit:
        """An edit beside a move, which may leave a space over or wanting."""
        is_blank = not (self.a.text[slice(*here)] + self.b.text[slice(*there)]).strip()
        return (
            Edit(here, there, move=move) if move or is_blank else self._stretches.edit(here, there)
        )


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
