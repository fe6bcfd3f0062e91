"""How many groups a tree holds, and whether they stand further apart than chance would put them."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.hierarchy import Hierarchy

RESOLUTION = 0.2
"""Added to a silhouette's denominator, so that slight variants do not look like two groups."""
STRONG = 0.5
"""The silhouette from which groups need no test."""
_NOISE = 0.025
"""The silhouette that random overlaps between unrelated texts give, however many there are."""
_JUDGED_ITEMS = 500
_TESTED_DOCUMENTS = 200
_NULL_CORPORA = 12
_LEADING_AXES = 32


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


def beyond_chance(cut: Cut, distance: Floats, copies: Ints) -> bool:
    """Whether the corpus falls into groups better than shapeless ones do.

    As in the gap statistic, those have the same spread along each principal axis, but fill it
    evenly.
    """
    if not _NOISE < cut.width < STRONG:
        return cut.width >= STRONG
    random = np.random.default_rng(0)
    items = random.permutation(np.repeat(np.arange(len(copies)), copies))[:_TESTED_DOCUMENTS]
    sample = distance[np.ix_(items, items)]
    spreads = _principal_spreads(sample)
    chance = [
        _plain_cut(_even_corpus(spreads, len(items), random)).width for _ in range(_NULL_CORPORA)
    ]
    return bool(_plain_cut(sample).width > np.mean(chance) + np.std(chance) + _NOISE)


def _plain_cut(distance: Floats) -> Cut:
    return best_cut(Hierarchy.of(distance), distance, np.ones(len(distance), int))


def _principal_spreads(distance: Floats) -> Floats:
    """The extent of the items along each axis of classical scaling, largest first."""
    products = -0.5 * distance**2
    products -= products.mean(0)
    products -= products.mean(1, keepdims=True)
    return np.asarray(np.sqrt(np.linalg.eigvalsh(products)[:0:-1].clip(0)))


def _even_corpus(spreads: Floats, size: int, random: np.random.Generator) -> Floats:
    """Distances between random points. The lesser axes only part all of them equally."""
    leading, lesser = np.split(spreads, [_LEADING_AXES])
    points = random.random((size, len(leading)))
    points = np.linalg.qr(points - points.mean(0))[0] * leading
    products = np.einsum("ik,jk", points, points)
    squares = (products.diagonal() + products.diagonal()[:, None] - 2 * products).clip(0)
    squares += 2 * (lesser @ lesser) / (size - 1) * (1 - np.eye(size))
    return np.asarray(np.sqrt(squares))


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
        weighted = distance[self._judged].take(self._leaves, 1) * copies[self._leaves]
        self._sums = np.zeros((len(copies) + 1, len(self._judged)))
        self._sums[1:] = weighted.cumsum(1).T

    def mean(self, count: int) -> float:
        """An estimate, from an even sample of the items."""
        bounds = self._tree.bounds(count)
        widths = self._widths(self._judged, np.diff(self._sums[bounds], axis=0), bounds)
        return float(np.average(widths, weights=self._copies[self._judged]))

    def parted_share(self, count: int) -> float:
        shares = np.diff(self._documents[self._tree.bounds(count)]) / self._documents[-1]
        return float(1 - shares @ shares)

    def cut(self, count: int) -> Cut:
        bounds, labels, copies = self._tree.bounds(count), self._tree.cut(count), self._copies
        groups = np.split(self._leaves, bounds[1:-1])
        totals = np.array([copies[group] @ self._distance[group] for group in groups])
        widths = self._widths(np.arange(len(copies)), totals, bounds)
        by_group = np.bincount(labels, widths * copies) / np.bincount(labels, copies)
        return Cut(labels, float(np.average(widths, weights=copies)), by_group)

    def _widths(self, items: Ints, totals: Floats, bounds: Ints) -> Floats:
        """The items' silhouettes, from their summed distances (columns) to each group (rows)."""
        group = np.searchsorted(bounds, self._tree.places[items], "right") - 1
        own, sizes = (group, np.arange(len(items))), np.diff(self._documents[bounds])
        within = totals[own] / np.maximum(sizes[group] - 1, 1)
        totals[own] = np.inf
        nearest = (totals / sizes[:, None]).min(0)
        widths = (nearest - within) / (np.maximum(nearest, within) + RESOLUTION)
        return np.where(sizes[group] > 1, widths, 0)
