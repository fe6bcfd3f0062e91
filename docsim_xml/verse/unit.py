"""What a poem repeats: a line, a couplet or a stanza, whether or not its edition marks it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import eq
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

LONGEST_STANZA = 24
"""A canzone's may reach 21 lines. Anything longer is a verse paragraph."""
_RHYMES_RECUR, _LENGTHS_RECUR = 0.5, 0.66
"""The share of a poem's rhymes, or of its odd lengths, that must come again one unit later. Placed
at will they reach about 0.35, and 0.5, since a line can only be longer or shorter."""
_CHANCE, _EACH_LINE = 0.45, 0.005
"""That share is lessened by so much over the root of the number of lines compared, and by so much
for each line of the unit, since one of many long units will seem to recur."""
_AS_GOOD, _GOOD_ENOUGH = 0.11, 0.72
"""A unit gives way to a multiple of itself only if that recurs better by so much, and the unit
itself recurs less than so well."""
_MOSTLY = 0.6
"""A poem is in couplets, or in a short stanza, if so many of its lines are. Triplets, half lines
and a longer last stanza often put the rest out of step."""
_MOST_CROSSED = 0.2
"""Of the lines of a poem in couplets. In abba abba most lines rhyme in pairs too."""
_SHORT_STANZAS = (4, 5, 6)
_LONGEST_OF_COUPLETS = 6
"""A longer stanza that has no other rhymes is just a paragraph of couplets."""
TIMES_THAT_TELL = 3
"""So many repeats tell what is meant from what is chance or misheard."""
_FEWEST_ODD_LINES = 0.12
"""Fewer lines of another length are slips or licences, and make no pattern."""
_MOST = 0.75
"""Of a poem's lines, for a statement to be true of the poem."""
_HEARD_OFTEN = 0.4
"""A rhyme heard in so many of the stanzas belongs to the scheme: more are missed than imagined."""
_MARKED_EDGE, _CUT_RHYME = 0.15, 0.15
"""What a unit gains, out of 1, for starting where a stanza does, and loses for parting a rhyme."""
_LINE_BEFORE, _LINE_BETWEEN = 0.12, 0.4
"""What is lost for a line that is in no unit. Titles and refrains are commoner than stray lines."""
_BETTER_THAN_PLAIN = 0.07
"""What each unit must gain by stepping over lines. Less is gained from a misheard rhyme or two."""


class Unit(NamedTuple):
    size: int
    starts: tuple[int, ...]
    """The first line of each repeat. Lines between repeats belong to none."""
    rhymes: tuple[int, ...]
    """How far back each line's rhyme usually stands, or 0. It may stand in the unit before."""
    varies: bool = False
    """Whether the repeats share their size, but differ in their rhymes."""

    @property
    def lines(self) -> int:
        """How many of the poem's are in its repeats."""
        return self.size * len(self.starts)

    @property
    def is_chained(self) -> bool:
        return any(back > place for place, back in enumerate(self.rhymes))

    def usual(self, values: Sequence[T], unless: T | None = None) -> tuple[T, ...]:
        """For each line of the unit, its commonest value. `unless` loses a tie."""
        repeats = [values[start : start + self.size] for start in self.starts]
        if len(repeats) == 1:
            return tuple(repeats[0])
        columns = map(Counter, zip(*repeats, strict=True))
        return tuple(max(each, key=lambda one: (each[one], one != unless)) for each in columns)

    def keeping(self, values: Sequence[Hashable]) -> float:
        """The share of the poem's lines that have what is usual at their place in the unit."""
        usual = self.usual(values)
        kept = sum(sum(map(eq, values[start : start + self.size], usual)) for start in self.starts)
        return kept / len(values)

    def rhyming(self, rhymes: Sequence[int]) -> float:
        """The same for its scheme. Stanzas that vary keep theirs by rhyming within themselves."""
        reaches = range(self.size)
        if not any(_within(self.rhymes, reaches)):
            reaches = range(self.size, 2 * self.size)
        usual, kept = _within(self.rhymes, reaches), 0.0
        for start in self.starts:
            heard = _within(rhymes[start : start + self.size], reaches)
            if self.varies:
                kept += sum(size for size in Counter(first_lines(heard)).values() if size > 1)
            else:  # The first of a chain has nothing to rhyme with.
                kept += self.size * (start < reaches.start or _agreement(heard, usual))
        return kept / len(rhymes)


def commonest(values: Iterable[T]) -> T:
    counts = Counter(values)
    return max(counts, key=counts.__getitem__)


def first_lines(rhymes: Iterable[int]) -> list[int]:
    """For each line, given how far back its rhyme stands, the first line that has that rhyme."""
    firsts: list[int] = []
    for line, back in enumerate(rhymes):
        firsts.append(firsts[line - back] if 0 < back <= line else line)
    return firsts


@lru_cache(maxsize=1 << 12)
def repeating_unit(
    rhymes: tuple[int, ...], odd_lines: tuple[Hashable, ...], stanzas: tuple[int, ...]
) -> Unit | None:
    """The shortest run of lines that the poem repeats, if it repeats any.

    `rhymes` says how far back each line's rhyme stands, and is all 0 in unrhymed verse.
    `odd_lines` says how each line differs from the poem's usual one, and is 0 where it does not.
    `stanzas` are the sizes that the edition marks.
    """
    has_odd_lines = sum(map(bool, odd_lines)) >= _FEWEST_ODD_LINES * len(odd_lines)
    of_lengths = period(odd_lines, _LENGTHS_RECUR) if has_odd_lines else 1
    if not any(rhymes):
        return unit_of(of_lengths or 1, rhymes, stanzas)
    # Pairs of lines may be only a way of setting them out, and say nothing of the stanza.
    marked = marked_size(stanzas)
    stanza = next((size for size in (of_lengths, marked) if size > 2), 0)
    size = period(rhymes) or stanza or _closed_size(rhymes)
    if 2 < marked < size and (size % marked or len(rhymes) < TIMES_THAT_TELL * size):
        size = marked  # A long period that is seen only twice may well be chance.
    # Where the same rhymes go round and round, as in abba abba, a part of the stanza recurs too.
    longer = [back for back in rhymes if back > size]
    if size in (1, 2) and len(longer) > len(rhymes) / 4:
        size = max(commonest(longer), 4)
    if marked > 2 and size and marked % size and size % marked:
        size = marked  # A unit that the edition's stanzas cut through is none.
    found = unit_of(size, rhymes, stanzas) if 0 < 2 * size <= len(rhymes) else None
    if found and found.size == marked > 2 and marked % 2:
        return found
    if found and found.size == of_lengths > 2 and max(found.rhymes) > 1:
        return found
    if found and not found.varies and (max(found.rhymes) > 1 or size <= _LONGEST_OF_COUPLETS):
        return found
    couplets = _commonest_run(rhymes, 2)
    # A short stanza that has two couplets among other rhymes is not in couplets.
    fewest = 2 if max(rhymes) == 1 else TIMES_THAT_TELL + 1
    is_crossed = sum(back > 1 for back in rhymes) > _MOST_CROSSED * len(rhymes)
    if (
        len(couplets.starts) >= fewest
        and couplets.lines >= _MOSTLY * len(rhymes)
        and not is_crossed
    ):
        return couplets
    if found:
        return found
    runs = (_commonest_run(rhymes, size) for size in _SHORT_STANZAS)
    best = max(runs, key=lambda each: len(each.starts) * (each.size - each.rhymes.count(0)))
    return best if len(best.starts) > 1 and best.lines >= _MOSTLY * len(rhymes) else None


def _commonest_run(rhymes: Sequence[int], size: int) -> Unit:
    """Just those runs of lines that have the commonest scheme, wherever they stand."""
    starts: dict[tuple[int, ...], list[int]] = {(0,) * size: []}
    for start in range(len(rhymes) - size + 1):
        if 0 < rhymes[start + size - 1] < size:
            own = starts.setdefault(_within(rhymes[start : start + size], range(size)), [])
            if not own or own[-1] + size <= start:
                own.append(start)
    whole = (each for each in starts if size == 2 or _cut_rhymes(each)[2:-1].count(0) == 0)
    best = max(whole, key=lambda each: (len(starts[each]), -each.count(0)), default=(0,) * size)
    return Unit(size, tuple(starts[best]), best)


def opening_run(size: int, lines: Sequence[Hashable]) -> Unit:
    """Just the runs of unrhymed lines that are like the first. A lost line puts others out."""
    starts = [0]
    for start in range(size, len(lines) - size + 1):
        if start >= starts[-1] + size and lines[start : start + size] == lines[:size]:
            starts.append(start)
    return Unit(size, tuple(starts), (0,) * size)


def marked_size(stanzas: Sequence[int]) -> int:
    """The size of the edition's stanzas, if most are alike; or 0."""
    size = commonest(stanzas)
    times = stanzas.count(size)
    is_regular = times > 1 and 1 < size <= LONGEST_STANZA and size * times >= _MOST * sum(stanzas)
    return size if is_regular else 0


def unit_of(size: int, rhymes: Sequence[int], stanzas: Sequence[int]) -> Unit:
    """The poem as repeats of so many lines."""
    starts = _starts(size, rhymes, stanzas)
    # A rhyme may run on from the unit before. One from further back is a refrain, or chance.
    reaches = range(size, 2 * size)
    repeats = [_within(rhymes[start : start + size], reaches) for start in starts]
    inside = [_within(each, range(size)) for each in repeats]
    columns = zip(*(repeats if len(starts) >= TIMES_THAT_TELL else inside), strict=True)
    unit = Unit(size, starts, tuple(map(_usual_rhyme, columns)))
    # Rhymes from one stanza to the next come and go, and so count only where there are no others.
    own = _within(unit.rhymes, range(size))
    heard = list(chain.from_iterable(inside if any(own) else repeats))
    if (
        not any(heard)
        or _agreement(heard, (own if any(own) else unit.rhymes) * len(starts)) >= _MOST
    ):
        return unit
    # Place by place, different schemes would average to one that no stanza has.
    fullest_first = sorted(inside, key=lambda each: each.count(0))
    return Unit(size, starts, commonest(fullest_first), varies=True)


def _within(rhymes: Sequence[int], reaches: range) -> tuple[int, ...]:
    return tuple(back * (back <= reach) for back, reach in zip(rhymes, reaches, strict=True))


def _usual_rhyme(column: Sequence[int]) -> int:
    heard = Counter(filter(None, column)).most_common(1)
    return heard[0][0] if heard and heard[0][1] >= _HEARD_OFTEN * len(column) else 0


def _agreement(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> float:
    """Dice's coefficient of what is not 0 in two runs of lines."""
    marks = len(ours) - ours.count(0) + len(theirs) - theirs.count(0)
    return 2 * sum(filter(None, map(eq, ours, (each or None for each in theirs)))) / (marks or 1)


def period(marks: Sequence[Hashable], least: float = _RHYMES_RECUR) -> int:
    """The least distance at which the marks come again, or 0."""
    sizes = range(1, min(LONGEST_STANZA, len(marks) // 2) + 1)
    recurrence = {
        size: _agreement(marks[:-size], marks[size:])
        - (_CHANCE / (len(marks) - size) ** 0.5 + _EACH_LINE * size)
        for size in sizes
    }
    best = max(recurrence, key=recurrence.__getitem__, default=0)
    if not best or recurrence[best] < least:
        return 0
    as_good = recurrence[best] - _AS_GOOD
    return next(
        size
        for size in sizes
        if not best % size and recurrence[size] >= min(as_good, _GOOD_ENOUGH if size > 1 else 1)
    )


def _cut_rhymes(rhymes: Sequence[int]) -> list[int]:
    """How many rhymes a cut would part before each line, and after the last."""
    changes = [0] * (len(rhymes) + 1)
    for line, back in enumerate(rhymes):
        if back:
            changes[line - back + 1] += 1
            changes[line + 1] -= 1
    return list(accumulate(changes))


def _closed_size(rhymes: Sequence[int]) -> int:
    """The size of stanzas that differ in their schemes, as quintillas may, but share no rhyme."""
    unrhymed = list(Counter(first_lines(rhymes)).values()).count(1)
    if unrhymed > _FEWEST_ODD_LINES * len(rhymes):  # Then a cut parts no rhyme almost anywhere.
        return 0
    cut = _cut_rhymes(rhymes)
    for size in range(4, min(LONGEST_STANZA, len(rhymes) // 2) + 1):
        joints = cut[size:-1:size]
        if not len(rhymes) % size and joints.count(0) >= _MOST * len(joints):
            return size
    return 0


def _starts(size: int, rhymes: Sequence[int], stanzas: Sequence[int]) -> tuple[int, ...]:
    """Where the repeats lie. A title set as a line, a triplet or an envoy is stepped over."""
    if size == 1:
        return tuple(range(len(rhymes)))
    marked = set(accumulate(stanzas, initial=0))
    edges = [
        _MARKED_EDGE * (line in marked) - _CUT_RHYME * min(cut, 2)
        for line, cut in enumerate(_cut_rhymes(rhymes))
    ]
    edges[-1] = 0  # The poem's end is no evidence, since it may close with an envoy.
    best = [-_LINE_BEFORE * line for line in range(len(edges))]
    last_ends = [0] * len(edges)
    for end in range(size, len(edges)):
        taken = best[end - size] + 1 + edges[end - size] + edges[end]
        stepped = best[end - 1] - _LINE_BETWEEN
        is_taken = taken > stepped or not last_ends[end - 1]
        best[end], last_ends[end] = (taken, end) if is_taken else (stepped, last_ends[end - 1])
    starts, end = [], max(range(size, len(best)), key=best.__getitem__)
    plain = tuple(range(0, len(rhymes) - size + 1, size))
    plain_gain = sum(1 + edges[start] + edges[start + size] for start in plain)
    if best[end] < plain_gain + _BETTER_THAN_PLAIN * len(plain):
        return plain
    while end := last_ends[end]:
        end -= size
        starts.append(end)
    return tuple(reversed(starts))
