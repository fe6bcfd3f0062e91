"""How much an agreement says: log odds, in nats, of copying against the corpus's own habits."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from docsim_xml.align.anchors import phrases
from docsim_xml.arrays import Flags, Floats, Ints, offsets

_KEPT = 0.5
"""What a copy that keeps about half of its words spends on keeping one."""
_UNSEEN_ITEMS = 100
"""Added to the length of the corpus: in two short sentences, every word would seem common."""
_BURST = 0.15
"""A word that stands again d places off has at least this chance over d: topics come in bursts."""
_COPIES = 2
"""The occurrences of a phrase that are being weighed. Only further ones make it predictable."""
_UNSEEN = 10
"""Added to the count of a context, so that a rare one predicts little."""
_LEAST = 0.7
"""What even the most predictable item weighs, so that a text in many copies is still found."""
_FORMULA_LENGTH, _FORMULA_REPEATS = 4, 3
"""A phrase of this length that one text has so often is a formula, wherever it stands."""
_FORMULAIC = 0.3
"""The most that an item of a formula weighs: it does not say which occurrence was copied."""
_LONGEST_SPELLING = 100
"""Letters compared of one item. Time grows with their square, and no word has so many."""
_SAMPLED_ITEMS = 300
_LIKENESS_STEPS = 20


class Evidence:
    """The weights of items, from their `counts` in a `seeds.Index`."""

    def __init__(
        self,
        items: Ints,
        starts: Ints,
        counts: Sequence[Ints],
        forms: Ints,
        spellings: Sequence[str],
    ) -> None:
        """`forms` number the `spellings` of the items, of which one item may have several."""
        self.items, self._forms, self._spellings = items, forms, spellings
        chance = counts[0].astype(np.float32) / (len(items) + _UNSEEN_ITEMS)
        np.maximum(chance, _BURST / _distances_to_same(items, starts), out=chance)
        self.alone = _weights(chance)
        """Of each item, whatever stands before it."""
        ceiling = np.where(_in_formula(items, starts, counts[-1]), np.float32(_FORMULAIC), np.inf)
        in_context = [np.minimum(self.alone, ceiling)]
        for context, phrase in pairwise(counts):
            foreseen = (phrase[1:] - _COPIES).astype(np.float32) / (context[:-1] + _UNSEEN)
            np.maximum(chance[1:], foreseen, out=chance[1:])
            in_context.append(np.minimum(_weights(chance), ceiling))
        self._first, self._second, later = in_context
        self._sums = np.concatenate(([0], np.cumsum(later, dtype=np.float64)))

    def of_phrases(self, a: Ints, b: Ints, sizes: Ints) -> Floats:
        """The weights of runs of equal items, each in the light of the two before it."""

        def on_one_side(starts: Ints) -> Floats:
            second = np.where(sizes > 1, self._second[starts + (sizes > 1)], 0)
            later = self._sums[starts + sizes] - self._sums[starts + np.minimum(sizes, 2)]
            return np.asarray(self._first[starts] + second + later)

        return np.minimum(on_one_side(a), on_one_side(b))

    def of_pairs(self, a: Ints, b: Ints, likeness: Floats) -> Floats:
        """The weights of single items that are equal, or else spelt so much alike."""
        weights = np.minimum(self.alone[a], self.alone[b])
        steps = (likeness * _LIKENESS_STEPS).astype(int)
        is_equal = self.items[a] == self.items[b]
        return np.where(is_equal, weights, np.minimum(weights, self._of_likeness[steps]))

    def spelt(self, places: Ints | slice) -> list[str]:
        return [self._spellings[each][:_LONGEST_SPELLING] for each in self._forms[places].tolist()]

    @cached_property
    def _of_likeness(self) -> Floats:
        """From how often unequal items of this corpus are so alike by chance."""
        ranks = np.linspace(0, len(self.items) - 1, _SAMPLED_ITEMS).astype(int)
        sample = [
            self._spellings[each][:_LONGEST_SPELLING]
            for each in np.sort(self._forms)[ranks].tolist()
        ]
        likeness = cdist(sample, sample, scorer=Indel.normalized_similarity).ravel()
        steps = (likeness[likeness < 1] * _LIKENESS_STEPS).astype(int)
        below = offsets(np.bincount(steps, minlength=_LIKENESS_STEPS))
        return _weights((len(steps) - below + _SAMPLED_ITEMS / 10) / len(likeness))


def _weights(chances: Floats) -> Floats:
    return np.maximum(-np.log(chances) - _KEPT, _LEAST)


def _in_formula(items: Ints, starts: Ints, shorter_counts: Ints) -> Flags:
    # A lone text is searched for its repetitions, so it holds both sides' share.
    repeats = _FORMULA_REPEATS if len(starts) > 2 else 2 * _FORMULA_REPEATS
    last = _FORMULA_LENGTH - 1
    is_common = shorter_counts >= repeats
    firsts = np.flatnonzero(is_common[last:] & is_common[last - 1 : -1])
    _, numbers = np.unique(phrases(items, _FORMULA_LENGTH)[firsts], return_inverse=True)
    keys = numbers * len(starts) + starts.searchsorted(firsts, "right")
    keys, counts = np.unique(keys, return_counts=True)
    is_formula = np.isin(numbers, keys[counts >= repeats] // len(starts))
    flags = np.zeros(len(items), bool)
    flags[firsts[is_formula, np.newaxis] + np.arange(_FORMULA_LENGTH)] = True
    return flags


def _distances_to_same(items: Ints, starts: Ints) -> NDArray[np.float32]:
    """How far from each item its nearest other occurrence in its sequence is."""
    keys = np.sort(items.astype(np.int64) << 32 | np.arange(len(items), dtype=np.int32))
    steps = np.full(len(items) + 1, np.inf, np.float32)
    places = keys.astype(np.int32)
    sequences = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))[places]
    np.copyto(steps[1:-1], np.diff(keys), where=sequences[1:] == sequences[:-1])
    distances = np.empty(len(items), np.float32)
    distances[places] = np.minimum(steps[:-1], steps[1:])
    return distances
