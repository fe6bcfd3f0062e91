"""The features of two documents, the most telling first."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints, offsets
from docsim_xml.features.tokens import Tokens

MOST_LINES = 10


class Feature(NamedTuple):
    feature: str
    count_a: int
    count_b: int
    lines_a: list[int]
    lines_b: list[int]
    """The first few source lines on which it stands."""


class FeatureRanking:
    """A feature tells the more, the rarer it is in the corpus and the more often it occurs.

    Where the corpus is the two documents, that puts the commonest first.
    """

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        holders = np.bincount(tokens.count_arrays[1])
        self._rarity = np.log((1 + len(tokens)) / holders.clip(1))

    def best_shared(self, a: int, b: int, most: int) -> list[tuple[float, Feature]]:
        """The `most` with the highest merit, and any that tie with them, without their lines."""
        ids, counts, merits = self._weighed(a, b)
        shared = np.flatnonzero(counts.all(axis=0))
        floor = np.sort(merits[shared])[-most:].min(initial=np.inf)
        best = []
        for at in shared[merits[shared] >= floor]:
            count_a, count_b = counts[:, at].tolist()
            name = self.tokens.vocabulary[ids[at]]
            best.append((merits[at], Feature(name, count_a, count_b, [], [])))
        return best

    def listed(self, a: int, b: int, lines: Ints, most: int | None) -> list[Feature]:
        """The `most` in both, in `a` alone and in `b` alone. `lines` has each token's line."""
        tokens = self.tokens
        ids, counts, merits = self._weighed(a, b)
        both = np.concatenate([np.arange(*tokens.starts[each : each + 2]) for each in (a, b)])
        # Each feature's tokens together: those of a, then those of b.
        order = np.argsort(tokens.ids[both], kind="stable")
        bounds = offsets(counts.T.ravel())
        lines = lines[both[order]]

        def first_lines(run: int) -> list[int]:
            return sorted(set(lines[bounds[run] : bounds[run + 1]].tolist()))[:MOST_LINES]

        def feature(at: int) -> Feature:
            count_a, count_b = counts[:, at].tolist()
            name = tokens.vocabulary[ids[at]]
            return Feature(name, count_a, count_b, first_lines(2 * at), first_lines(2 * at + 1))

        first_places = order[bounds[:-1:2]]
        ranked = np.lexsort((first_places, -merits))
        in_a, in_b = counts[:, ranked] > 0
        return [feature(at) for kind in (in_a & in_b, ~in_b, ~in_a) for at in ranked[kind][:most]]

    def _weighed(self, a: int, b: int) -> tuple[Ints, Ints, Floats]:
        """The features of either document, a row of counts for each document, and the merits."""
        all_counts, features, starts = self.tokens.count_arrays
        rows = [slice(starts[each], starts[each + 1]) for each in (a, b)]
        ids = np.union1d(*(features[row] for row in rows))
        counts = np.zeros((2, len(ids)), int)
        for side, row in enumerate(rows):
            counts[side, ids.searchsorted(features[row])] = all_counts[row]
        times = np.where(counts.all(axis=0), counts.min(axis=0), counts.max(axis=0))
        return ids, counts, self._rarity[ids] * (1 + np.log(times))
