"""From paired words to variants: in the whole text, and in each passage that has moved."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from docsim_xml.align.lacunae import up_to_lacunae
from docsim_xml.align.moves import find_moves
from docsim_xml.align.pairwise import align
from docsim_xml.align.runs import Alignment, Run
from docsim_xml.collate.variants import Variant, Variants, shared_start
from docsim_xml.collate.witness import Span, Witness, opening_of, sides
from docsim_xml.text.reading import BLOCK

_SAMPLED = 200
"""So many characters tell well enough which two spans are the most alike."""


class Parallel(NamedTuple):
    """Two spans that are equal but for the variants, which are in order on both sides."""

    a: Span
    b: Span
    variants: list[Variant]


class _Piece(NamedTuple):
    span: Span
    move: int = 0


def parallels(exemplar: Witness, transcript: Witness) -> list[Parallel]:
    """The two texts whole, and then each passage that has moved."""
    everything = (1, len(exemplar.text)), (1, len(transcript.text))
    if exemplar.text == transcript.text:
        return [Parallel(*everything, [])]
    builder = _Builder(exemplar, transcript)
    whole = align(*builder.sides)
    moves = find_moves(whole.runs, *builder.sides)
    moved = [builder.moved(move, number) for number, move in enumerate(moves, 1)]
    whole = up_to_lacunae(whole, moves, *builder.sides)
    return [Parallel(*everything, list(builder.variants(whole, *everything))), *moved]


class _Builder:
    def __init__(self, exemplar: Witness, transcript: Witness) -> None:
        self.a, self.b = exemplar, transcript
        self.sides = sides(exemplar, transcript)
        self._variants = Variants(exemplar, transcript)
        # The moves, by their first word on each side.
        self._gone: dict[int, _Piece] = {}
        self._come: dict[int, _Piece] = {}

    def moved(self, move: Alignment, number: int) -> Parallel:
        """A moved passage, with the punctuation that went with it."""
        a, b, (start, end, _) = self.a, self.b, move
        before, after = (a.joints[start.a], b.joints[start.b]), (a.joints[end.a], b.joints[end.b])
        if all(BLOCK in joint for joint in before):
            heads = [len(joint.rpartition(BLOCK)[2]) for joint in before]
        else:
            heads = [shared_start(*(opening_of(joint)[::-1] for joint in before))] * 2
        if all(BLOCK in joint for joint in after):
            tails = [joint.index(BLOCK) + 1 for joint in after]
        else:
            tails = [shared_start(*map(_closing, after))] * 2
        here = a.spans[0][start.a] - heads[0], a.spans[1][end.a - 1] + tails[0]
        there = b.spans[0][start.b] - heads[1], b.spans[1][end.b - 1] + tails[1]
        parallel = Parallel(here, there, list(self.variants(move, here, there)))
        self._gone[start.a], self._come[start.b] = _Piece(here, number), _Piece(there, number)
        return parallel

    def variants(self, words: Alignment, here: Span, there: Span) -> Iterator[Variant]:
        a, b = self.a, self.b
        (a_starts, a_ends), (b_starts, b_ends) = a.spans, b.spans
        for left, run in words.gaps():
            a_start = a_ends[left.a_end - 1] if left.size else here[0]
            b_start = b_ends[left.b_end - 1] if left.size else there[0]
            a_end = a_starts[run.a] if run.size else here[1]
            b_end = b_starts[run.b] if run.size else there[1]
            yield from self._in_gap((a_start, a_end), (b_start, b_end), left, run)
            for i, j in zip(range(run.a, run.a_end), range(run.b, run.b_end), strict=True):
                if a.joints[i] != b.joints[j] and i > run.a:
                    joints = (a_ends[i - 1], a_starts[i]), (b_ends[j - 1], b_starts[j])
                    yield from self._in_gap(*joints, Run(i, j), Run(i, j))
                if a.words[i] != b.words[j]:
                    yield self._variants.of((a_starts[i], a_ends[i]), (b_starts[j], b_ends[j]))

    def _in_gap(self, here: Span, there: Span, left: Run, right: Run) -> Iterator[Variant]:
        """Between two runs, where passages may have left or arrived, or text may be lost."""
        gone = [self._gone[word] for word in range(left.a_end, right.a) if word in self._gone]
        come = [self._come[word] for word in range(left.b_end, right.b) if word in self._come]
        if gone or come:
            found = self._round_moves(here, there, gone, come)
        else:
            found = self._variants.between(here, there)
        a, b = self.sides
        a_is_lost = bool(a.lacunae and a.lacunae_in(left.a_end, right.a))
        b_is_lost = bool(b.lacunae and b.lacunae_in(left.b_end, right.b))
        return self._at_lacuna(found, a_is_lost, b_is_lost) if a_is_lost or b_is_lost else found

    def _at_lacuna(
        self, variants: Iterator[Variant], a_is_lost: bool, b_is_lost: bool
    ) -> Iterator[Variant]:
        """Each side's text on its own: it is no violation if the other side is lost here."""
        for variant in variants:
            if not variant.is_violation:
                yield variant
                continue
            (a_start, a_end), (b_start, b_end) = variant.a, variant.b
            if a_start < a_end:
                spans = variant.a, (b_start, b_start)
                is_lost = b_is_lost and not _is_at_intact_edge(self.a, variant.a, self.b, b_start)
                yield self._lone(*spans, lost_in=1 if is_lost else None)
            if b_start < b_end:
                spans = (a_end, a_end), variant.b
                is_lost = a_is_lost and not _is_at_intact_edge(self.b, variant.b, self.a, a_end)
                yield self._lone(*spans, lost_in=0 if is_lost else None)

    def _round_moves(
        self, here: Span, there: Span, gone: list[_Piece], come: list[_Piece]
    ) -> Iterator[Variant]:
        # An opening bracket belongs to the word after it, whatever has moved.
        a_last = self.a.margins(*_cut(here, gone)[-1].span)[1]
        b_last = self.b.margins(*_cut(there, come)[-1].span)[1]
        opening = shared_start(opening_of(BLOCK + a_last)[::-1], opening_of(BLOCK + b_last)[::-1])
        (a_start, a_end), (b_start, b_end) = here, there
        a_end, b_end = a_end - opening, b_end - opening
        ours, theirs = _cut((a_start, a_end), gone), _cut((b_start, b_end), come)

        def likeness(pair: tuple[int, int]) -> float:
            old = self.a.text[slice(*ours[pair[0]].span)]
            new = self.b.text[slice(*theirs[pair[1]].span)]
            return Indel.similarity(old[:_SAMPLED], new[:_SAMPLED])

        # What stayed on one side faces what stayed on the other, before or after the moves.
        a_stayed, b_stayed = max(product((0, len(ours) - 1), (0, len(theirs) - 1)), key=likeness)
        a_facing, b_facing = ours[a_stayed].span, theirs[b_stayed].span
        for span, move in ours[:a_stayed]:
            yield self._lone(span, (b_start, b_start), move)
        for span, move in theirs[:b_stayed]:
            yield self._lone((a_facing[0], a_facing[0]), span, move)
        for variant in self._variants.between(a_facing, b_facing):
            yield self._lone(variant.a, variant.b)
        for span, move in ours[a_stayed + 1 :]:
            yield self._lone(span, (b_facing[1], b_facing[1]), move)
        for span, move in theirs[b_stayed + 1 :]:
            yield self._lone((a_end, a_end), span, move)

    def _lone(self, here: Span, there: Span, move: int = 0, lost_in: int | None = None) -> Variant:
        """A variant at a move or a lacuna, either of which may leave a space over or wanting."""
        is_blank = not (self.a.text[slice(*here)] + self.b.text[slice(*there)]).strip()
        if move or is_blank:
            return Variant(here, there, move=move)
        if lost_in is not None:
            return Variant(here, there, lost_in=lost_in)
        return self._variants.of(here, there)


def _is_at_intact_edge(fuller: Witness, span: Span, damaged: Witness, place: int) -> bool:
    """Whether a span only opens or closes a block, whose counterpart survives at that edge."""
    start, end = span
    if place not in damaged.intact_edges or BLOCK in fuller.text[start:end]:
        return False
    opens = fuller.text[start - 1] == damaged.text[place - 1] == BLOCK
    closes = fuller.text[end] == damaged.text[place : place + 1] == BLOCK
    return opens or closes


def _cut(span: Span, moves: list[_Piece]) -> list[_Piece]:
    """A span as the moves in it and what lies round them."""
    pieces, start = [], span[0]
    for move in moves:
        pieces += [_Piece((start, move.span[0])), move]
        start = move.span[1]
    return [*pieces, _Piece((start, span[1]))]


def _closing(joint: str) -> str:
    """The start of a joint that belongs to the word before it."""
    return joint.removesuffix(opening_of(joint)).partition(BLOCK)[0]
