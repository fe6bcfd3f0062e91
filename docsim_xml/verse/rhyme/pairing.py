"""Which lines rhyme: each pair by its endings, its rivals, and the poem's other stanzas."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from docsim_xml.verse.rhyme.endings import Ear, Ending, Grade
from docsim_xml.verse.rhyme.pattern import Pair, Pattern

# Evidence is counted in points, and two lines rhyme if theirs come to more than nothing.
_LIKENESS = {
    Grade.FULL: 6.5, Grade.ALLOWED: 4.0, Grade.NEAR: 2.0, Grade.ASSONANCE: 0.9, Grade.FAINT: 0.4,
}  # fmt: skip
_GAP = (0.0, 0.0, 0.0, 0.5, 1.2, 1.8, 2.4, 3.0, 3.6, 4.2, 4.8, 5.4)
"""Taken off, by how many lines apart the two stand. The ear forgets what is further back."""
_LOOSE_REACH = 4
"""How far a likeness that is not close can be heard."""
_ONE_RHYMED, _BOTH_RHYMED = 1.8, 3.6
"""Taken off where the lines have likelier partners already."""
_PARALLELS = 3.5
"""Added where the same two places rhyme in all of many stanzas, and taken off where in none."""
_OTHER_STANZA = 0.5
_UNLIKE_PARTNERS = 3.0
"""Taken off where the lines' partners are not alike, as when a word is read two ways."""
_SURE = 2.2
"""A pair with fewer points is doubtful."""

_PLAIN_GAP = 4
_SURROUNDINGS = 8
"""Lines on each side that tell whether a passage rhymes."""
_RHYMED_POEM, _RHYMED_PASSAGE, _SELDOM_RHYMED = 0.36, 0.6, 0.7
"""The shares of lines that rhyme plainly: abcb has half, and blank verse a tenth by chance. A song
amid blank verse must show more, and so must a language whose inflections chime."""
_SHORT_POEM = 8


class Link(NamedTuple):
    first: int
    second: int
    grade: Grade
    doubtful: bool


def links(endings: Sequence[Ending], sizes: Sequence[int], ear: Ear) -> list[Link]:
    """Pairs of lines that rhyme, enough to connect all that rhyme together."""
    alike = _alike([ending.close for ending in endings], endings, len(_GAP) - 1)
    rhymed = {
        line for first, second in alike if second - first <= _PLAIN_GAP for line in (first, second)
    }
    if len(rhymed) < len(endings):
        alike |= _alike([ending.widened() for ending in endings], endings, _LOOSE_REACH)
    pattern = Pattern(sizes, {pair for pair, grade in alike.items() if grade < Grade.FAINT})
    stanza_of = [stanza for stanza, size in enumerate(sizes) for _ in range(size)]
    if len(rhymed) < len(endings):
        alike = _beyond_chance(alike, pattern, stanza_of, ear)
    weighed = []
    for (first, second), grade in alike.items():
        rhyming, total = pattern.parallels(first, second)
        points = _LIKENESS[grade] - _GAP[second - first]
        points += _PARALLELS * (2 * rhyming - total) / (total + 1)
        points -= _OTHER_STANZA * (stanza_of[first] != stanza_of[second])
        if points > 0:
            weighed.append((-points, first, second, grade))
    return _chosen(sorted(weighed), endings)


def _alike(
    keys: Sequence[frozenset[object]], endings: Sequence[Ending], reach: int
) -> dict[Pair, Grade]:
    return {
        (first, first + gap): grade
        for gap in range(1, reach + 1)
        for first, apart in enumerate(map(frozenset.isdisjoint, keys, keys[gap:]))
        if not apart and (grade := endings[first].grade(endings[first + gap])) is not None
    }


def _beyond_chance(
    alike: dict[Pair, Grade], pattern: Pattern, stanza_of: Sequence[int], ear: Ear
) -> dict[Pair, Grade]:
    """The pairs that stand where the poem rhymes."""
    count = len(stanza_of)
    plain = [False] * count
    for (first, second), grade in alike.items():
        rhyming, total = pattern.parallels(first, second)
        is_regular = rhyming > 0 and 2 * rhyming >= total
        if ear.seldom:
            is_plain = grade <= Grade.ALLOWED and (second - first <= 2 or is_regular)
        elif grade <= Grade.ALLOWED:
            is_plain = is_regular or second - first <= (_PLAIN_GAP if grade == Grade.FULL else 2)
        else:
            is_plain = grade < Grade.FAINT and (
                is_regular or (count <= _SHORT_POEM and second - first == 2 and second % 4 == 3)
            )
        if is_plain:
            plain[first] = plain[second] = True
    if sum(plain) >= (_SELDOM_RHYMED if ear.seldom else _RHYMED_POEM) * count:
        return alike
    if ear.seldom:
        return {}
    before = [0, *accumulate(plain)]

    def is_rhymed(start: int, stop: int) -> bool:
        inside = start >= 0 and stop <= count
        return inside and before[stop] - before[start] >= _RHYMED_PASSAGE * (stop - start)

    def closes_a_stanza(line: int) -> bool:
        return line + 1 == count or stanza_of[line + 1] != stanza_of[line]

    return {
        (first, second): grade
        for (first, second), grade in alike.items()
        if any(
            is_rhymed(start, start + _SURROUNDINGS + 2)
            for start in range(second - _SURROUNDINGS - 1, first + 1)
        )
        or (grade == Grade.FULL and second - first == 1 and closes_a_stanza(second))
    }


def _chosen(
    weighed: Sequence[tuple[float, int, int, Grade]], endings: Sequence[Ending]
) -> list[Link]:
    """The best pairs first, so that each later one must outweigh its rivals."""
    groups = [[line] for line in range(len(endings))]
    partner = list(range(len(endings)))
    found = []
    for lost, first, second, grade in weighed:
        one, other = groups[first], groups[second]
        if one is other:
            continue
        taken = (len(one) > 1) + (len(other) > 1)
        points = -lost - (0.0, _ONE_RHYMED, _BOTH_RHYMED)[taken]
        if taken and points > 0:
            theirs = endings[partner[first]].grade(endings[partner[second]])
            points -= _UNLIKE_PARTNERS * (theirs is None or theirs > max(grade, Grade.ALLOWED))
        if points <= 0:
            continue
        if len(one) == 1:
            partner[first] = second
        if len(other) == 1:
            partner[second] = first
        if len(one) < len(other):
            one, other = other, one
        one += other
        for line in other:
            groups[line] = one
        found.append(Link(first, second, grade, points < _SURE and grade > Grade.FULL))
    return found
