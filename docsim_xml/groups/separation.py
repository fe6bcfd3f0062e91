"""How well each cut of a tree parts the documents, and so how many groups it holds."""

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.hierarchy import Hierarchy

RESOLUTION = 0.2
"""Added to a silhouette's denominator, so that slight variants do not look like two groups."""
_JUDGED_ITEMS = 500
_RUNGS, _WIDEST_GAPS = 60, 10


def mean_silhouette(distance: Floats, labels: Ints) -> float:
    totals = np.eye(labels.max() + 1)[labels].T @ distance
    return float(_widths(totals, labels, np.bincount(labels)).mean())


def _widths(totals: Floats, group: Ints, sizes: Ints) -> Floats:
    """From each group's summed distances to each item, which are used up."""
    own = group, np.arange(len(group))
    within = totals[own] / np.maximum(sizes[group] - 1, 1)
    totals[own] = np.inf
    nearest = (totals / sizes[:, None]).min(0)
    widths = (nearest - within) / (np.maximum(nearest, within) + RESOLUTION)
    return np.asarray(widths * (sizes[group] > 1))


class Silhouettes:
    """Silhouettes at any cut of one tree, from running sums of distances along its leaves.

    Each item stands for `copies` documents. Among many items, an even sample is judged.
    """

    def __init__(self, distance: Floats, tree: Hierarchy, copies: Ints) -> None:
        self._tree, self._copies = tree, copies
        leaves = self._tree.leaves
        self._documents = np.concatenate(([0], copies[leaves].cumsum()))
        self._judged = leaves[:: -(-len(copies) // _JUDGED_ITEMS)]
        weighted = distance[self._judged].take(leaves, 1) * copies[leaves]
        self._sums = np.zeros((len(copies) + 1, len(self._judged)))
        self._sums[1:] = weighted.cumsum(1).T

    def mean(self, count: int) -> float:
        """The mean silhouette of the cut into `count` groups, with 0 for a lone document."""
        bounds = self._tree.bounds(count)
        totals: Floats = np.diff(self._sums[bounds], axis=0)
        group = np.searchsorted(bounds, self._tree.places[self._judged], "right") - 1
        widths = _widths(totals, group, np.diff(self._documents[bounds]))
        return float(np.average(widths, weights=self._copies[self._judged]))

    def separation(self, count: int) -> float:
        """The mean, times the share of pairs that the cut parts.

        Alone, the mean favours two groups, or one stray document against all the rest.
        """
        shares = np.diff(self._documents[self._tree.bounds(count)]) / self._documents[-1]
        return self.mean(count) * float(1 - shares @ shares)

    def best_count(self) -> int:
        """The number of groups with the best separation, times the merges that it keeps.

        Every small number is tried, a ladder of larger ones, and those below the widest gaps.
        """
        size, documents = len(self._copies), self._documents[-1]
        gaps = np.diff(self._tree.linkage[:, 2], prepend=0)
        below_gaps = size - np.argsort(-gaps, kind="stable")[:_WIDEST_GAPS]
        ladder = np.geomspace(2, size, _RUNGS).round().astype(int)
        counts: list[int] = np.union1d(below_gaps, ladder).tolist()
        return max(counts, key=lambda count: self.separation(count) * (documents - count))
