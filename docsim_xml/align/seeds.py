"""Seeds among many sequences: each place's shortest rare phrase, wherever else it stands."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints, number_keys, ranges

_LONGEST_PHRASE = 6
"""A phrase of so many items that is still common is a seed all the same: it has been copied."""
_CONTEXT = 3
"""Phrases up to this length are counted everywhere, to tell how predictable an item is."""
_MOST_SEEDS = 4_000_000
"""Of short phrases, and again of long ones. It bounds time and memory."""
_PARTNERS = 1.5, 10
"""How many seeds a place may bring: in the largest jobs, and in small ones."""
_MOST_PARTNERS = 500
"""A long phrase that brings more is a refrain or a formula in any corpus."""
_GOLDEN = (5**0.5 - 1) / 2
"""Its multiples sample evenly, with no random numbers."""


class Seeds(NamedTuple):
    """Runs of equal items, as columns. Places count through all the sequences, and `a` < `b`."""

    a: Ints
    b: Ints
    size: Ints

    def taken(self, chosen: Ints | Flags) -> "Seeds":
        return Seeds(self.a[chosen], self.b[chosen], self.size[chosen])


class Index(NamedTuple):
    seeds: Seeds
    counts: list[Ints]
    """How often the phrase of one, two and three items that ends at each place occurs."""
    too_common: range
    """The places of the commonest phrase that was denied its seeds; empty if none was."""


def indexed(items: Ints, starts: Ints, second_side: int | None) -> Index:
    """The seeds between sequences that stand end to end, or within the only one.

    With the place at which a `second_side` starts, only those between the two sides.
    """
    most = np.clip(_MOST_SEEDS / max(1, len(items)), *_PARTNERS)
    is_last = np.zeros(len(items), bool)
    is_last[starts[1:][np.diff(starts) > 0] - 1] = True
    kinds = int(items.max(initial=0)) + 1
    places, numbers = np.arange(len(items), dtype=np.int32), items
    lacks_seed = np.ones(len(items), bool)
    found, counts = [], []
    for size in range(1, _LONGEST_PHRASE + 1):
        occurrences = np.bincount(numbers).astype(np.int32)
        if size <= _CONTEXT:
            counts.append(np.ones(len(items), np.int32))
            counts[-1][places + (size - 1)] = occurrences[numbers]
        partners = _partners(places, numbers, occurrences, second_side)
        is_seed = partners <= most if size < _LONGEST_PHRASE else _sampled(partners, occurrences)
        chosen = lacks_seed & (is_seed & (partners > 0))[numbers]
        a, b = _pairs(places[chosen], numbers[chosen], starts, second_side)
        found.append(Seeds(a, b, np.full(len(a), size, np.int32)))
        if size == _LONGEST_PHRASE:
            break
        lacks_seed &= ~chosen
        goes_on = (partners > 0)[numbers] & ~is_last[places + (size - 1)]
        if size >= _CONTEXT:
            goes_on &= lacks_seed
        places, numbers, lacks_seed = places[goes_on], numbers[goes_on], lacks_seed[goes_on]
        numbers, _ = number_keys(numbers.astype(np.int64) * kinds + items[places + size])
    seeds = _merged(Seeds(*map(np.concatenate, zip(*found, strict=True))))
    denied = np.flatnonzero(~is_seed[numbers])
    if not len(denied):
        return Index(seeds, counts, range(0))
    first = places[denied[partners[numbers[denied]].argmax()]]
    return Index(seeds, counts, range(first, first + _LONGEST_PHRASE))


def _partners(places: Ints, numbers: Ints, occurrences: Ints, second_side: int | None) -> Floats:
    """For each phrase, its pairs of places for each of its places."""
    if second_side is None:
        return (occurrences - 1) / 2
    first = np.bincount(numbers[: places.searchsorted(second_side)], minlength=len(occurrences))
    return first * (occurrences - first) / np.maximum(occurrences, 1)


def _sampled(partners: Floats, occurrences: Ints) -> Flags:
    """All the phrases if their seeds are few enough, or else fewer of the commoner ones."""
    shares = np.arange(len(partners)) * _GOLDEN % 1
    most = float(_MOST_PARTNERS)
    while True:
        kept = (partners * shares <= most) & (partners <= _MOST_PARTNERS)
        if partners[kept] @ occurrences[kept] <= _MOST_SEEDS:
            return kept
        most /= 2


def _pairs(places: Ints, numbers: Ints, starts: Ints, second_side: int | None) -> tuple[Ints, Ints]:
    """Each place with the later ones of its phrase that lie in a sequence opposite."""
    keys = np.sort(numbers.astype(np.int64) << 32 | places)
    places = keys.astype(np.int32)
    if second_side is not None:
        opposite = np.where(places < second_side, second_side, starts[-1])
    else:
        opposite = starts[starts.searchsorted(places, "right")] if len(starts) > 2 else places + 1
    firsts = keys.searchsorted(keys - places + opposite)
    sizes = keys.searchsorted(keys - places + starts[-1]) - firsts
    return np.repeat(places, sizes), places[ranges(firsts, sizes)]


def _merged(seeds: Seeds) -> Seeds:
    """With those that overlap on one diagonal made one."""
    keys = (seeds.b - seeds.a).astype(np.int64) << 32 | seeds.a
    order = keys.argsort()
    keys = keys[order]
    reach = np.maximum.accumulate(keys + seeds.size[order])
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] >= reach[:-1]
    sizes = reach[np.roll(is_first, -1)] - keys[is_first]
    return seeds.taken(order[is_first])._replace(size=sizes.astype(np.int32))
