"""What the rest of a poem leads the ear to expect of two lines."""

from collections.abc import Collection, Sequence
from itertools import accumulate

Pair = tuple[int, int]

_LONGEST_PERIOD = 16
_REPEATING = 0.5
"""The share of lines that must rhyme as the line one period before does."""
_PERIOD_COST = 0.01
"""A line, so that a period is preferred to its multiples."""
_FEWEST_TURNS = 3
_FEWEST_FOR_A_PERIOD = 15
"""Lines, in a poem that has no other stanza like it: a sonnet's sestet is no third quatrain."""


class Pattern:
    """Which places in a stanza rhyme, going by the pairs that are plain to hear."""

    def __init__(self, sizes: Sequence[int], pairs: Collection[Pair]) -> None:
        self._pairs = pairs
        self._places = _places(sizes, pairs)
        self._lines_at: dict[int, list[int]] = {}
        for line, place in enumerate(self._places):
            self._lines_at.setdefault(place, []).append(line)
        self._tallies: dict[tuple[int, int, int], tuple[int, int]] = {}

    def parallels(self, first: int, second: int) -> tuple[int, int]:
        """How many other pairs in the same two places rhyme, and how many such pairs there are."""
        places, gap = self._places, second - first
        key = (places[first], places[second], gap)
        if key not in self._tallies:
            end = len(places) - gap
            alike = [
                (line, line + gap)
                for line in self._lines_at[key[0]]
                if line < end and places[line + gap] == key[1]
            ]
            self._tallies[key] = (sum(map(self._pairs.__contains__, alike)), len(alike))
        rhyming, total = self._tallies[key]
        return rhyming - ((first, second) in self._pairs), total - 1


def _places(sizes: Sequence[int], pairs: Collection[Pair]) -> list[int]:
    """A number for each line, shared by those at the same place in a stanza or in its repeats."""
    back = [0] * sum(sizes)
    if max(sizes) >= _FEWEST_FOR_A_PERIOD:
        for first, second in sorted(pairs):
            back[second] = second - first
    numbers: dict[tuple[int, int, int], int] = {}
    places = []
    for size, end in zip(sizes, accumulate(sizes), strict=True):
        period = _period(back[end - size : end]) if size >= _FEWEST_FOR_A_PERIOD else 0
        kind = (end, period) if period else (0, size)
        places += [
            numbers.setdefault((*kind, line % kind[1]), len(numbers)) for line in range(size)
        ]
    return places


def _period(back: Sequence[int]) -> int:
    """After how many lines the rhymes repeat, given how far back each line's rhyme is; or 0."""

    def fit(period: int) -> float:
        rhymed = [
            now == then for now, then in zip(back, back[period:], strict=False) if now or then
        ]
        return sum(rhymed) / (len(rhymed) or 1) - _PERIOD_COST * period

    periods = range(2, min(_LONGEST_PERIOD, len(back) // _FEWEST_TURNS) + 1)
    best = max(periods, key=fit)
    return best if fit(best) >= _REPEATING else 0
