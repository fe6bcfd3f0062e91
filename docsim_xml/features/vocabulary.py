"""What the numbers of features stand for, and how one vocabulary's numbers read in another.

A plain list of strings is a vocabulary too, in which features that read alike are one.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from docsim_xml.arrays import Ints, offsets


class Kinds(list[str]):
    """Vocabularies end to end, whose features differ even if they read alike."""

    def __init__(self, *kinds: Sequence[str]) -> None:
        super().__init__(chain(*kinds))
        self.kinds = kinds


class _Unspelt(Sequence[str]):
    """Entries are spelt out only when read: few of a million n-grams are."""

    @abstractmethod
    def _spelt(self, number: int) -> str: ...

    def __getitem__(self, index: Any) -> Any:
        found = range(len(self))[index]
        return list(map(self._spelt, found)) if isinstance(found, range) else self._spelt(found)


@dataclass(frozen=True, eq=False)
class Runs(_Unspelt):
    """Runs of the features of `base`, each kept as a place in `ids` where it starts."""

    base: Sequence[str]
    ids: Ints
    following: Ints
    """The place that comes after each place."""
    starts: dict[int, Ints]
    """By rising length. The runs of one length are in the order of their ids."""
    spell: Callable[[list[str]], str]

    def __len__(self) -> int:
        return sum(map(len, self.starts.values()))

    def _spelt(self, number: int) -> str:
        for length, starts in self.starts.items():
            if number < len(starts):
                return self.spell([self.base[each] for each in self.at(starts[number], length)])
            number -= len(starts)
        raise IndexError(number)

    def at(self, places: Any, length: int) -> list[Any]:
        """The first ids of the runs that start at these places, then their second, and so on."""
        found = [self.ids[places]]
        for _ in range(1, length):
            places = self.following[places]
            found.append(self.ids[places])
        return found

    def ranks(self, wanted: Ints) -> Ints:
        """Each column's place among the runs of its length, or -1, by a binary search for all."""
        length, count = wanted.shape
        starts = self.starts[length]
        low, high = np.zeros(count, int), np.full(count, len(starts))
        found = np.full(count, -1)
        while len(sought := np.flatnonzero(low < high)):
            middle = (low[sought] + high[sought]) // 2
            gaps = wanted[:, sought] - self.at(starts[middle], length)
            first_gap = gaps[(gaps != 0).argmax(axis=0), np.arange(len(sought))]
            found[sought] = np.where(first_gap == 0, middle, -1)
            low[sought] = np.where(first_gap >= 0, middle + 1, low[sought])
            high[sought] = np.where(first_gap <= 0, middle, high[sought])
        return found


@dataclass(frozen=True, eq=False)
class Extended(_Unspelt):
    """A vocabulary, and then some entries of another."""

    known: Sequence[str]
    other: Sequence[str]
    added: Ints

    def __len__(self) -> int:
        return len(self.known) + len(self.added)

    def _spelt(self, number: int) -> str:
        beyond = number - len(self.known)
        return self.known[number] if beyond < 0 else self.other[self.added[beyond]]


def numbers_in(known: Sequence[str], other: Sequence[str]) -> Ints:
    """For each entry of `other`, its number in `known`, or -1. One transform made both."""
    if isinstance(known, Kinds) and isinstance(other, Kinds):
        return _end_to_end(list(map(numbers_in, known.kinds, other.kinds)), known.kinds)
    if isinstance(known, Runs) and isinstance(other, Runs):
        in_base = numbers_in(known.base, other.base)
        runs = (other.at(starts, length) for length, starts in other.starts.items())
        return _end_to_end([known.ranks(in_base[each]) for each in runs], known.starts.values())
    wanted = set(other)
    numbers = {feature: number for number, feature in enumerate(known) if feature in wanted}
    return np.array([numbers.get(feature, -1) for feature in other], int)


def _end_to_end(found: Sequence[Ints], parts: Iterable[Sized]) -> Ints:
    """Numbers within each part, as numbers in the whole."""
    numbered = zip(found, offsets(list(map(len, parts))), strict=False)
    return np.concatenate([np.where(each < 0, -1, each + first) for each, first in numbered])
