"""The tree of nested groups behind every grouping."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Floats, Ints

SIZE_EXPONENT = 0.7
"""Ward's criterion has 1, and would rather halve a large group than keep a small one apart."""


class Hierarchy:
    """A SciPy linkage matrix, laid out so that any cut is quick."""

    def __init__(self, linkage: Floats) -> None:
        self.linkage = linkage
        size = len(linkage) + 1
        sizes = [1] * size + self.linkage[:, 3].astype(int).tolist()
        starts = [0] * len(sizes)
        children = self.linkage[:, :2].astype(int)
        for node, (left, right) in reversed(list(enumerate(children.tolist(), size))):
            starts[left], starts[right] = starts[node], starts[node] + sizes[left]
        places = np.array(starts)
        self.places: Ints = places[:size]
        """Each item's place among the leaves, in which every branch is one run."""
        self.leaves: Ints = np.argsort(self.places)
        self._branch_starts = places[size:]
        self._splits = places[children[::-1, 1]]

    @classmethod
    def ward(cls, distance: Floats) -> "Hierarchy":
        """Ward's tree, with less regard for the size of what it joins."""
        return cls(_tempered(_linkage(distance, "ward")))

    @classmethod
    def average(cls, distance: Floats) -> "Hierarchy":
        return cls(_linkage(distance, "average"))

    def branches_downward(self) -> Iterator[tuple[Ints, float]]:
        """The items and the height of each branch, from the root down; then each item alone."""
        for start, (*_, height, size) in zip(
            self._branch_starts[::-1], self.linkage[::-1], strict=True
        ):
            yield self.leaves[start : start + int(size)], height
        yield from ((item, 0) for item in self.leaves[:, None])

    def branches(self, items: Ints) -> Floats:
        """A row for each branch, with 1 for each of `items` that it holds."""
        offsets = self.places[items] - self._branch_starts[:, None]
        return np.asarray((offsets >= 0) & (offsets < self.linkage[:, 3:]), float)

    def bounds(self, count: int) -> Ints:
        """Where each of `count` groups starts among the leaves, and where the last one ends."""
        return np.sort(np.concatenate(([0, len(self.places)], self._splits[: count - 1])))

    def cut(self, count: int) -> Ints:
        """Each item's group."""
        return np.searchsorted(self.bounds(count), self.places, "right") - 1


def _linkage(distance: Floats, method: str) -> Floats:
    if len(distance) < 3:  # not worth importing SciPy
        return np.array([[0, 1, distance[0, -1], 2]], float)[: len(distance) - 1]
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    return np.asarray(linkage(squareform(distance, checks=False), method))


def _tempered(merges: Floats) -> Floats:
    size = len(merges) + 1
    if size < 3:
        return merges
    from scipy.cluster.hierarchy import maxdists

    children = merges[:, :2].astype(int)
    sizes = np.concatenate((np.ones(size), merges[:, 3]))[children]
    # Ward's height is the distance between centroids times the root of this harmonic mean.
    merges[:, 2] *= (2 * sizes.prod(1) / sizes.sum(1)) ** ((SIZE_EXPONENT - 1) / 2)
    merges[:, 2] = maxdists(merges)
    order = np.argsort(merges[:, 2], kind="stable")
    renumbered = np.concatenate((np.arange(size), size + np.argsort(order)))
    merges[:, :2] = renumbered[children]
    return merges[order]
