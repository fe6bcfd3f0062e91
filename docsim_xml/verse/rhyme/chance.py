"""Telling verse that rhymes from verse whose endings chime by chance."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from docsim_xml.verse.rhyme.endings import Pair
from docsim_xml.verse.rhyme.pattern import Pattern
from docsim_xml.verse.rhyme.rules import Grade

_PLAIN_GAPS = {Grade.FULL: 4, Grade.ALLOWED: 2}
"""Lines apart."""
_RHYMED_POEM = 0.36
"""The share of lines that must rhyme plainly: abcb has half, and blank verse a tenth by chance."""
_SELDOM_RHYMED = 0.7
"""The same for a language whose inflections chime."""
_PASSAGE, _RHYMED_PASSAGE = 12, 8
"""Amid unrhymed verse, so many lines running must hold so many that rhyme."""
_ECHOING = 0.45
"""The share of lines that must repeat an end-word: a ghazal has half."""
_QUATRAIN = 4
_SHORT_POEM = 8
"""Lines. So few cannot show a pattern, so a loose rhyme counts where it closes a quatrain."""


def is_plain(pair: Pair, grade: Grade) -> bool:
    """Whether a rhyme is heard though nothing leads one to expect it."""
    return pair[1] - pair[0] <= _PLAIN_GAPS.get(grade, 0)


def plainly_rhymed(
    alike: Mapping[Pair, Grade], words: Sequence[str], pattern: Pattern, seldom: bool
) -> list[bool]:
    """Which lines have a rhyme that is evidence of the poet's design."""
    count = len(words)
    neighbours = [
        pair for pair, grade in alike.items() if pair[1] - pair[0] <= 2 and grade < Grade.FAINT
    ]
    echoes = {line for pair in neighbours if words[pair[0]] == words[pair[1]] for line in pair}
    echoes_by_design = len(echoes) > max(_QUATRAIN, _ECHOING * count)
    is_all_paired = count >= _QUATRAIN and len(set().union(*neighbours)) == count
    closes = range(_QUATRAIN - 1, count, _QUATRAIN)
    closed = sum(alike.get((line - 2, line), Grade.FAINT) < Grade.FAINT for line in closes)
    is_in_quatrains = count <= _SHORT_POEM or closed >= _SELDOM_RHYMED * len(closes)
    plain = [False] * count
    for pair, grade in alike.items():
        first, second = pair
        if grade > (Grade.ALLOWED if seldom else Grade.ASSONANCE):
            continue
        if words[first] == words[second]:
            # Free verse repeats its words too, but neither throughout nor at fixed places.
            is_heard = echoes_by_design
        elif grade <= Grade.ALLOWED:
            is_heard = is_plain(pair, grade)
        else:
            closes_a_quatrain = second - first == 2 and (second + 1) % _QUATRAIN == 0
            is_heard = is_all_paired or (is_in_quatrains and closes_a_quatrain)
        if is_heard or pattern.is_regular(first, second):
            plain[first] = plain[second] = True
    return plain


def is_rhymed(plain: Sequence[bool], seldom: bool = False) -> bool:
    return sum(plain) >= (_SELDOM_RHYMED if seldom else _RHYMED_POEM) * len(plain)


def rhymed_passages(plain: Sequence[bool], sizes: Sequence[int]) -> list[bool]:
    """In an unrhymed poem, the lines of a song or a speech in couplets."""
    before = [0, *accumulate(plain)]
    inside = [False] * len(plain)
    for start in range(len(plain) - _PASSAGE + 1):
        if before[start + _PASSAGE] - before[start] >= _RHYMED_PASSAGE:
            inside[start : start + _PASSAGE] = [True] * _PASSAGE
    for size, end in zip(sizes, accumulate(sizes), strict=True):
        if size >= _QUATRAIN and before[end] - before[end - size] == size:
            inside[end - size : end] = [True] * size
    return inside


def closing_couplets(
    alike: Mapping[Pair, Grade], plain: Sequence[bool], sizes: Sequence[int]
) -> list[Pair]:
    """The full rhymes that end a speech or a paragraph of unrhymed verse."""
    last_two = [
        (end - 2, end - 1)
        for size, end in zip(sizes, accumulate(sizes), strict=True)
        if size > _QUATRAIN
    ]
    return [
        pair
        for pair in last_two
        if alike.get(pair) == Grade.FULL and plain[pair[0]] and plain[pair[1]]
    ]
