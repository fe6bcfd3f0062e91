"""How well groups survive when part of the corpus is left out (Hennig's cluster-wise Jaccard)."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.hierarchy import Hierarchy

RESAMPLES = 20
KEPT_SHARE = 0.8
_LARGEST_SAMPLE = 500


def group_stability(distance: Floats, labels: Ints, copies: Ints) -> Floats:
    """For each group, its mean Jaccard overlap with the most similar group of a resampled corpus.

    NaN for a group of which no sample held two documents.
    """
    count = int(labels.max()) + 1
    overlaps, samples = np.zeros(count), np.zeros(count)
    for items, tree in _resampled(distance):
        sizes = np.bincount(labels[items], copies[items], count)
        again = tree.cut(int(np.count_nonzero(sizes)))
        shared = np.zeros((count, again.max() + 1))
        np.add.at(shared, (labels[items], again), copies[items])
        jaccard = shared / (sizes[:, None] + shared.sum(0) - shared)
        overlaps += jaccard.max(1) * (sizes > 1)
        samples += sizes > 1
    return overlaps / np.where(samples, samples, np.nan)


def branch_stability(similarity: Floats, linkage: Floats) -> Floats:
    """For each row of `linkage`, its branch's mean overlap with the most similar resampled branch.

    NaN for a branch of which no sample held two documents.
    """
    whole = Hierarchy(linkage)
    overlaps, samples = np.zeros(len(linkage)), np.zeros(len(linkage))
    for items, tree in _resampled(1 - similarity):
        before, after = whole.branches(items), tree.branches(np.arange(len(items)))
        seen = before.sum(1) > 1
        before = before[seen]
        shared = before @ after.T
        jaccard = shared / (before.sum(1)[:, None] + after.sum(1) - shared)
        overlaps[seen] += jaccard.max(1, initial=0)
        samples += seen
    return overlaps / np.where(samples, samples, np.nan)


def _resampled(distance: Floats) -> Iterator[tuple[Ints, Hierarchy]]:
    random = np.random.default_rng(0)
    size = min(round(KEPT_SHARE * len(distance)), _LARGEST_SAMPLE)
    for _ in range(RESAMPLES):
        items = np.sort(random.choice(len(distance), size, replace=False))
        yield items, Hierarchy.of(distance[items].take(items, 1))
