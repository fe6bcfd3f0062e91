"""What the rest of a poem leads the ear to expect of two lines."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from docsim_xml.verse.rhyme.endings import Pair
from docsim_xml.verse.unit import period

_FEWEST_FOR_A_PERIOD = 15
"""Lines. So long a stanza may be couplets or quatrains that the edition has not parted, whereas a
sonnet's sestet is no third quatrain."""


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

    def is_regular(self, first: int, second: int) -> bool:
        """Whether these two places rhyme in at least half of the other stanzas."""
        rhyming, total = self.parallels(first, second)
        return 2 * rhyming >= total > 0

    def strictness(self) -> float:
        """From 0 to 1: how often a line's nearest rhyme stands likewise in the other stanzas."""
        nearest = {second: first for first, second in sorted(self._pairs)}
        tallies = [self.parallels(first, second) for second, first in nearest.items()]
        shares = [rhyming / total for rhyming, total in tallies if total]
        return sum(shares) / len(shares) if shares else 0.0

    def fellows(self) -> Collection[list[int]]:
        """The lines at each place."""
        return self._lines_at.values()


def _places(sizes: Sequence[int], pairs: Collection[Pair]) -> list[int]:
    """A number for each line, shared by those at the same place in a stanza or in its repeats."""
    back = [0] * sum(sizes)
    for first, second in sorted(pairs):
        back[second] = second - first
    numbers: dict[tuple[int, int, int], int] = {}
    places = []
    for size, end in zip(sizes, accumulate(sizes), strict=True):
        turn = period(back[end - size : end]) if size >= _FEWEST_FOR_A_PERIOD else 0
        kind = (end, turn) if turn else (0, size)
        places += [
            numbers.setdefault((*kind, line % kind[1]), len(numbers)) for line in range(size)
        ]
    return places
