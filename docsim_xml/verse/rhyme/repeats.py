"""Echoes that run through a poem: a sestina's end-words, and a romance's assonance."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from docsim_xml.verse.rhyme.endings import Ending, Grade
from docsim_xml.verse.rhyme.pattern import Pair

_FEWEST_RETURNS = 3
_MOSTLY_RETURNING = 0.7
_SHORTEST_RUN = 4
"""Lines. One in ten assonates with another by chance, so four in turn are one in a thousand."""
_RHYMED_BETWEEN = 0.5
_RIVAL_REACH = 3


def returning_words(endings: Sequence[Ending]) -> list[Pair]:
    """The lines that end in the same word, if the poem is built on a few, each in turn."""
    words = [ending.word for ending in endings]
    if len(set(words)) > (1 - _MOSTLY_RETURNING / 2) * len(words):
        return []
    lines_of: dict[str, list[int]] = {}
    for line, word in enumerate(words):
        lines_of.setdefault(word, []).append(line)
    returning = [lines for lines in lines_of.values() if len(lines) >= _FEWEST_RETURNS]
    if sum(map(len, returning)) < _MOSTLY_RETURNING * len(words) or len(returning) > _MOST_WORDS:
        return []
    return [pair for lines in returning for pair in pairwise(lines)]


_MOST_WORDS = 12
"""A double sestina has so many. Any poem repeats most of its end-words if it is long enough."""


def assonant_runs(endings: Sequence[Ending]) -> list[list[int]]:
    """Runs of every other line that share their vowels, while the lines between are unrhymed."""
    rhymed = [False] * len(endings)
    close = [ending.close for ending in endings]
    for gap in range(1, _RIVAL_REACH + 1):
        for line, apart in enumerate(map(frozenset.isdisjoint, close, close[gap:])):
            if not apart:
                rhymed[line] = rhymed[line + gap] = True
    if len(rhymed) - sum(rhymed) < _SHORTEST_RUN - 1:
        return []
    for ending in endings:
        ending.widened()
    vowels = [ending.keys[Grade.ASSONANCE] for ending in endings]
    return [
        run
        for start in (0, 1)
        for run in _runs(vowels, start)
        if len(run) >= _SHORTEST_RUN
        and sum(rhymed[line + 1] for line in run[:-1]) < _RHYMED_BETWEEN * (len(run) - 1)
        and not all(rhymed[line] for line in run)
    ]


def _runs(vowels: Sequence[frozenset[object]], start: int) -> Iterator[list[int]]:
    """A run that is under way goes on past one line that breaks it."""
    run: list[int] = []
    for line in range(start, len(vowels), 2):
        if run and not vowels[line].isdisjoint(vowels[run[0]]):
            run.append(line)
        elif len(run) < _SHORTEST_RUN - 1 or not any(
            vowels[run[0]] & later for later in vowels[line + 2 : line + 3]
        ):
            yield run
            run = [line]
    yield run
