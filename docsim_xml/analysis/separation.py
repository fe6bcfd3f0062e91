"""How many groups a tree holds, and whether they stand further apart than chance would put them."""

from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.hierarchy import Hierarchy
from docsim_xml.arrays import Flags, Floats, Ints

RESOLUTION = 0.2
"""Added to a silhouette's denominator, so that slight variants do not look like two groups."""
STRONG = 0.5
"""The silhouette from which groups need no test."""
_NOISE = 0.025
"""The silhouette that random overlaps between unrelated texts give, however many there are."""
_JUDGED_ITEMS = 500
_TESTED_DOCUMENTS = 200
_NULL_CORPORA = 12


class Cut(NamedTuple):
    labels: Ints
    width: float
    """The mean silhouette of all documents."""
    group_widths: Floats
    """The mean silhouette of each group: 0 for a lone document."""


def best_cut(tree: Hierarchy, distance: Floats, copies: Ints) -> Cut:
    """The cut with the best silhouette, where each item stands for `copies` documents.

    Alone, the silhouette favours two groups, or one stray document against all the rest. So it
    is weighted by the share of pairs that the cut parts, and against that by the merges it keeps.
    """
    silhouettes, documents = _Silhouettes(tree, distance, copies), int(copies.sum())

    def merit(count: int) -> float:
        return silhouettes.mean(count) * silhouettes.parted_share(count) * (documents - count)

    return silhouettes.cut(max(_candidates(tree), key=merit))


def beyond_chance(cut: Cut, distance: Floats, copies: Ints) -> Flags:
    """Which of the cut's groups to believe: all, or only those far tighter than the rest, or none.

    As in the gap statistic, the comparison is with corpora that have the same spread along each
    principal axis, but fill it evenly.
    """
    everything = np.ones(len(cut.group_widths), bool)
    if cut.width >= STRONG:
        return everything
    random = np.random.default_rng(0)
    items = random.permutation(np.repeat(np.arange(len(copies)), copies))[:_TESTED_DOCUMENTS]
    sample = distance[np.ix_(items, items)]
    spreads = _principal_spreads(sample)
    chance = [
        _plain_cut(_even_corpus(spreads, len(items), random)).width for _ in range(_NULL_CORPORA)
    ]
    if _plain_cut(sample).width > np.mean(chance) + np.std(chance) + _NOISE:
        return everything
    scatter = distance.std(where=cut.labels[:, None] != cut.labels)
    return np.asarray(cut.group_widths > 2 * _NOISE + 3 * scatter)


def _plain_cut(distance: Floats) -> Cut:
    return best_cut(Hierarchy.of(distance), distance, np.ones(len(distance), int))


def _principal_spreads(distance: Floats) -> Floats:
    """The extent of the items along each axis of classical scaling, largest first."""
    products = -0.5 * distance**2
    products -= products.mean(0)
    products -= products.mean(1, keepdims=True)
    return np.asarray(np.sqrt(np.linalg.eigvalsh(products)[:0:-1].clip(0)))


def _even_corpus(spreads: Floats, size: int, random: np.random.Generator) -> Floats:
    points = random.random((size, len(spreads)))
    points = np.linalg.qr(points - points.mean(0))[0] * spreads
    products = points @ points.T
    norms = products.diagonal()
    return np.asarray(np.sqrt((norms + norms[:, None] - 2 * products).clip(0)))


def _candidates(tree: Hierarchy) -> list[int]:
    """Every small number of groups, a ladder of larger ones, and those below the widest gaps."""
    size = len(tree.places)
    gaps = np.diff(tree.linkage[:, 2], prepend=0)
    below_gaps = size - np.argsort(-gaps, kind="stable")[:10]
    ladder = np.geomspace(2, size, 60).round().astype(int)
    return sorted({*below_gaps.tolist(), *ladder.tolist()})


class _Silhouettes:
    """Silhouettes at any cut of one tree, from running sums of distances along its leaves."""

    def __init__(self, tree: Hierarchy, distance: Floats, copies: Ints) -> None:
        self._tree, self._distance, self._copies = tree, distance, copies
        self._leaves = np.argsort(tree.places)
        self._documents = np.concatenate(([0], copies[self._leaves].cumsum()))
        self._judged = self._leaves[:: -(-len(copies) // _JUDGED_ITEMS)]
        self._judged_sums = self._running_sums(self._judged)

    def mean(self, count: int) -> float:
        widths = self._widths(self._judged, self._judged_sums, count)
        return float(np.average(widths, weights=self._copies[self._judged]))

    def parted_share(self, count: int) -> float:
        shares = np.diff(self._documents[self._tree.bounds(count)]) / self._documents[-1]
        return float(1 - shares @ shares)

    def cut(self, count: int) -> Cut:
        items, copies = np.arange(len(self._copies)), self._copies
        blocks = np.array_split(items, 1 + len(items) // _JUDGED_ITEMS)
        widths = np.concatenate([self._widths(b, self._running_sums(b), count) for b in blocks])
        labels = self._tree.cut(count)
        by_group = np.bincount(labels, widths * copies) / np.bincount(labels, copies)
        return Cut(labels, float(np.average(widths, weights=copies)), by_group)

    def _running_sums(self, items: Ints) -> Floats:
        sums = np.zeros((len(self._leaves) + 1, len(items)))
        distances = self._distance[np.ix_(items, self._leaves)] * self._copies[self._leaves]
        sums[1:] = distances.cumsum(1).T
        return sums

    def _widths(self, items: Ints, sums: Floats, count: int) -> Floats:
        bounds = self._tree.bounds(count)
        group = np.searchsorted(bounds, self._tree.places[items], "right") - 1
        own = group, np.arange(len(items))
        totals, sizes = np.diff(sums[bounds], axis=0), np.diff(self._documents[bounds])
        within = totals[own] / np.maximum(sizes[group] - 1, 1)
        totals[own] = np.inf
        nearest = (totals / sizes[:, None]).min(0)
        widths = (nearest - within) / (np.maximum(nearest, within) + RESOLUTION)
        return np.where(sizes[group] > 1, widths, 0)
