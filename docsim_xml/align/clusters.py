"""Seeds that lie close together near one diagonal, and so may belong to one passage."""

from typing import NamedTuple

import numpy as np

from docsim_xml.align.chains import gap_cost
from docsim_xml.align.evidence import Evidence
from docsim_xml.align.runs import Run
from docsim_xml.align.seeds import Seeds
from docsim_xml.arrays import Floats, Ints, offsets

_BAND = 32
"""Diagonals looked at together. Two sets of bands overlap, so a shift by half of this is seen."""
_FARTHEST = 40
"""Items between the seeds of a cluster. In a large corpus many agreements are no seeds."""
_LOOK_BACK = 3
"""How many of the seeds before it in its band a seed may follow; some are there by chance."""
_UNSEEN_AGREEMENT = 0.6
"""A gap between seeds costs only this share, since it may hold agreements that are no seeds."""


class Clusters(NamedTuple):
    weights: Floats
    spans: Ints
    """A column a cluster: its start and end in `a`, then in `b`."""
    seeds: Seeds
    bounds: Ints
    """Of each cluster's seeds."""

    def middles(self) -> Ints:
        """In `a` and in `b`, that of each one's longest seed. The outer ones may be chance."""
        a, b, sizes = self.seeds
        keys = sizes.astype(np.int64) << 32 | np.arange(len(sizes))
        longest = np.maximum.reduceat(keys, self.bounds[:-1]).astype(np.int32)
        return np.array([a[longest], b[longest]], np.int64) + sizes[longest] // 2

    def runs(self, cluster: int) -> list[Run]:
        own = slice(self.bounds[cluster], self.bounds[cluster + 1])
        return list(map(Run, *(column[own].tolist() for column in self.seeds)))


def clustered(seeds: Seeds, starts: Ints, evidence: Evidence, least: float) -> Clusters:
    """The clusters that weigh at least so much. None reaches over one of the `starts`."""
    weights = evidence.of_phrases(*seeds)
    parents, costs = _predecessors(seeds, starts)
    gains = weights - np.minimum(costs, np.minimum(weights, weights[parents]))
    roots = parents
    while not np.array_equal(roots, further := roots[roots]):
        roots = further
    totals = np.bincount(roots, gains, len(roots)).astype(np.float64)
    kept = np.flatnonzero(totals[roots] >= least)
    kept = kept[np.argsort(roots[kept], kind="stable")]
    roots, sizes = np.unique(roots[kept], return_counts=True)
    seeds, bounds = seeds.taken(kept), offsets(sizes)
    spans = [
        end
        for side in (seeds.a, seeds.b)
        for end in (
            np.minimum.reduceat(side, bounds[:-1]),
            np.maximum.reduceat(side + seeds.size, bounds[:-1]),
        )
    ]
    return Clusters(totals[roots], np.array(spans, np.int64), seeds, bounds)


def _predecessors(seeds: Seeds, starts: Ints) -> tuple[Ints, Floats]:
    """The seed that each follows at the least cost, or itself, and that cost."""
    parents, costs = np.arange(len(seeds.a)), np.full(len(seeds.a), np.inf)
    for phase in (0, _BAND // 2):
        keys = ((seeds.b - seeds.a + phase) // _BAND).astype(np.int64) << 32 | seeds.a
        order = keys.argsort()
        keys = keys[order]
        reach = keys + seeds.size[order] + _FARTHEST
        for step in range(1, _LOOK_BACK + 1):
            near = np.flatnonzero(keys[step:] <= reach[:-step])
            earlier, later = order[near], order[near + step]
            left, right = seeds.taken(earlier), seeds.taken(later)
            here, there = right.a - left.a - left.size, right.b - left.b - left.size
            overlap = np.maximum(0, -np.minimum(here, there))
            cost = _UNSEEN_AGREEMENT * gap_cost(here + overlap, there + overlap)
            is_better = (cost < costs[later]) & (overlap < np.minimum(left.size, right.size))
            for ours, theirs in ((left.a, right.a), (left.b, right.b)):
                sequences = starts.searchsorted(ours, "right")
                is_better &= sequences == starts.searchsorted(theirs, "right")
            parents[later[is_better]], costs[later[is_better]] = earlier[is_better], cost[is_better]
    return parents, np.where(np.isinf(costs), 0, costs)
