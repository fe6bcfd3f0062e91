"""Which lines rhyme: each pair by its endings, its rivals, and the poem's other stanzas."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from docsim_xml.verse.rhyme import chance
from docsim_xml.verse.rhyme.endings import Ending, Pair, loose_pairs
from docsim_xml.verse.rhyme.pattern import Pattern
from docsim_xml.verse.rhyme.returns import burden, far_returns
from docsim_xml.verse.rhyme.rhymes import Groups
from docsim_xml.verse.rhyme.rules import Grade

# Evidence is counted in points, and two lines rhyme if theirs come to more than nothing.
_LIKENESS = {
    Grade.FULL: 6.5, Grade.ALLOWED: 4.0, Grade.NEAR: 1.5, Grade.ASSONANCE: -0.3, Grade.FAINT: -1.0,
}  # fmt: skip
_GAP = (0.0, 0.0, 0.0, 0.5, 1.2, 1.8, 2.4, 3.0, 3.6, 4.2, 4.8, 5.4)
"""Taken off, by how many lines apart the two stand. The ear forgets what is further back."""
REACH = len(_GAP) - 1
_LOOSE_REACH = 4
"""How far a likeness that is not close can be heard."""
_PARALLELS = 3.5
"""Added where the same two places rhyme in all of many stanzas; taken off where they do in none,
if the poem keeps its pattern strictly."""
_OTHER_STANZA, _STRAY_ECHO = 0.5, 2.0
"""Taken off across a stanza's end; the more, where several others have no such link."""
_CADENCE = 0.5
"""Added to assonance where it belongs: on an even line, or a stanza's last."""
_ALL_RHYMED, _MOSTLY = 1.5, 0.7
"""Added for a line left over, where so large a share of the lines have a close rhyme."""
_ONE_RHYMED, _BOTH_RHYMED = 1.8, 3.0
"""Taken off where the lines have likelier partners. Between two such, the gap counts twice."""
_IMPURE_JOIN = 1.5
"""Taken off where two rhymes would be one by a licence alone."""
_UNLIKE_PARTNERS = 3.0
"""Taken off where the lines' partners are not alike, as when a word is read two ways."""
_SURE = 3.0
"""A pair that is not a full rhyme is doubtful with fewer points."""


class Link(NamedTuple):
    first: int
    second: int
    grade: Grade
    doubtful: bool


def links(
    endings: Sequence[Ending], close: Mapping[Pair, Grade], sizes: Sequence[int], seldom: bool
) -> tuple[list[Link], Pattern]:
    """Enough pairs to connect all lines that rhyme together, given the pairs that are close."""
    rhymed = {
        line for pair, grade in close.items() if chance.is_plain(pair, grade) for line in pair
    }
    alike, evident = dict(close), set(close)
    for line in range(len(endings)):
        if line not in rhymed:
            for pair, grade in loose_pairs(endings, line, _LOOSE_REACH):
                alike[pair] = grade
                if grade < Grade.FAINT:
                    evident.add(pair)
    pattern = Pattern(sizes, evident)
    words = [ending.word for ending in endings]
    if len(rhymed) == len(set(words)) == len(words):
        # Every line has a rhyme on a word of its own, which is no chance.
        plain = [True] * len(words)
    else:
        plain = chance.plainly_rhymed(alike, words, pattern, seldom)
    couplets = []
    if not chance.is_rhymed(plain, seldom):
        if seldom:
            return [], pattern
        inside = chance.rhymed_passages(plain, sizes)
        couplets = [
            pair for pair in chance.closing_couplets(alike, plain, sizes) if not inside[pair[1]]
        ]
        alike = {
            pair: grade
            for pair, grade in alike.items()
            if inside[pair[0]] and inside[pair[1]] and grade == Grade.FULL
        }
    found = _chosen(_weighed(alike, pattern, sizes, rhymed), alike, len(endings))
    linked = [(link.first, link.second) for link in found]
    unsure = couplets + far_returns(linked, endings, sizes, REACH) + burden(linked, endings)
    return found + [Link(*pair, Grade.FULL, True) for pair in unsure], pattern


def _weighed(
    alike: Mapping[Pair, Grade], pattern: Pattern, sizes: Sequence[int], rhymed: set[int]
) -> list[tuple[float, Pair]]:
    """The points of each pair before rivals are counted, the most first."""
    stanza_of = [stanza for stanza, size in enumerate(sizes) for _ in range(size)]
    starts = [0, *accumulate(sizes)]
    left_over = _ALL_RHYMED * (len(rhymed) >= _MOSTLY * len(stanza_of))
    strictness = pattern.strictness() ** 2
    weighed = []
    for pair, grade in alike.items():
        first, second = pair
        rhyming, total = pattern.parallels(first, second)
        expected = (2 * rhyming - total) / (total + 1)
        points = _LIKENESS[grade] - _GAP[second - first]
        points += _PARALLELS * expected * (1.0 if expected > 0 else strictness)
        if stanza_of[first] != stanza_of[second]:
            points -= _STRAY_ECHO if total > 1 and not rhyming else _OTHER_STANZA
        if grade == Grade.ASSONANCE:
            stanza = stanza_of[second]
            place = second + 1 - starts[stanza]
            points += _CADENCE * (place % 2 == 0 or place == sizes[stanza])
        if first not in rhymed or second not in rhymed:
            points += left_over
        if points > 0:
            weighed.append((points, pair))
    return sorted(weighed, key=lambda each: (-each[0], each[1]))


def _chosen(
    weighed: Sequence[tuple[float, Pair]], alike: Mapping[Pair, Grade], count: int
) -> list[Link]:
    """The best pairs first, so that each later one must outweigh its rivals."""
    groups = Groups(count)
    partners: dict[int, int] = {}
    found = []
    for points, (first, second) in weighed:
        if groups.of[first] is groups.of[second]:
            continue
        grade = alike[first, second]
        if first in partners and second in partners:
            points -= _BOTH_RHYMED + _GAP[second - first] + _IMPURE_JOIN * (grade > Grade.FULL)
        elif first in partners or second in partners:
            points -= _ONE_RHYMED
        one, other = sorted((partners.get(first, first), partners.get(second, second)))
        are_less_alike = alike.get((one, other), Grade.FAINT) > max(grade, Grade.ALLOWED)
        if other - one <= _LOOSE_REACH and are_less_alike:
            points -= _UNLIKE_PARTNERS
        if points > 0:
            groups.join(first, second)
            partners.setdefault(first, second)
            partners.setdefault(second, first)
            is_doubtful = grade >= Grade.FAINT or (grade > Grade.FULL and points < _SURE)
            found.append(Link(first, second, grade, is_doubtful))
    return found
