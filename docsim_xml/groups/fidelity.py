"""How true a map is to the scores."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Points
from docsim_xml.groups.distances import rows_to_others
from docsim_xml.groups.overlaps import nearest_nodes

NEAREST = 5
_PAIRS_RANKED = 100_000  # Of more, a sample gives the correlation to two decimals.


class Fidelity(NamedTuple):
    nearest: int
    """How many neighbours of each node were counted."""
    kept: float
    """The share of those that are also among its so many nearest on the map."""
    correlation: float
    """Spearman's, of the distances on the map with the true ones."""


def nearest_count(size: int) -> int:
    """Five, or fewer where five would be most of the map and so be kept by any layout."""
    return min(NEAREST, (size - 1) // 2)


def fidelity(distance: Floats, places: Points) -> Fidelity | None:
    """None for fewer than three nodes, which any map shows exactly."""
    count = nearest_count(len(places))
    if not count:
        return None
    kept = _share_kept(distance, places, count)
    return Fidelity(count, kept, _rank_correlation(distance, places))


def _share_kept(distance: Floats, places: Points, count: int) -> float:
    """Nodes that tie for the last places share them, so that equal scores flatter no map."""
    drawn_nearest, kept = nearest_nodes(places, count), 0.0
    for block, rows in rows_to_others(distance):
        nearest = np.partition(rows, count - 1, axis=1)[:, :count]
        last = nearest[:, -1:]
        share_of_a_tie = (nearest == last).sum(axis=1) / np.count_nonzero(rows == last, axis=1)
        drawn = np.take_along_axis(rows, drawn_nearest[block], axis=1)
        kept += (drawn < last).sum() + ((drawn == last).sum(axis=1) * share_of_a_tie).sum()
    return float(kept / drawn_nearest.size)


def _rank_correlation(distance: Floats, places: Points) -> float:
    size = len(places)
    if size * size <= 2 * _PAIRS_RANKED:
        a, b = np.triu_indices(size, 1)
    else:
        a, b = np.random.default_rng(0).integers(size, size=(2, _PAIRS_RANKED))
    true, drawn = distance[a, b], np.abs(places[a] - places[b])
    return correlation(ranks(true, true), ranks(drawn, drawn))


def ranks(values: Floats, sample: Floats) -> Floats:
    """Where each value ranks in the sample, from 0 to 1; equal values share the middle rank."""
    distinct, counts = np.unique(sample, return_counts=True)
    return np.asarray(np.interp(values, distinct, (np.cumsum(counts) - counts / 2) / sample.size))


def correlation(x: Floats, y: Floats) -> float:
    """Pearson's, or 0 if either is constant. NumPy's would round by the number of threads."""
    x, y = x - x.mean(), y - y.mean()
    spread = float((x * x).sum()) * float((y * y).sum())
    return float((x * y).sum() / spread**0.5) if spread else 0.0
