"""How well groups survive when part of the corpus is left out (Hennig's cluster-wise Jaccard)."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.hierarchy import Hierarchy
from docsim_xml.groups.methods import Arrangement, Method
from docsim_xml.threads import one_blas_thread

RESAMPLES = 20
KEPT_SHARE = 0.8
_LARGEST_SAMPLE = 500


def group_stability(
    distance: Floats, labels: Ints, copies: Ints, method: Method, asked: int | None = None
) -> Floats:
    """For each group, its mean Jaccard overlap with the most similar group of a resampled corpus.

    NaN for a group of which no sample held two documents.
    """
    count = int(labels.max()) + 1
    overlaps, samples = np.zeros(count), np.zeros(count)
    for items, arrangement in _resampled(distance, method, asked):
        sizes = np.bincount(labels[items], copies[items], count)
        again = arrangement.cut(int(np.count_nonzero(sizes)))
        shared = np.zeros((count, again.max() + 1))
        np.add.at(shared, (labels[items], again), copies[items])
        jaccard = shared / (sizes[:, None] + shared.sum(0) - shared)
        overlaps += jaccard.max(1) * (sizes > 1)
        samples += sizes > 1
    return overlaps / np.where(samples, samples, np.nan)


@one_blas_thread()
def branch_stability(similarity: Floats, linkage: Floats, method: Method) -> Floats:
    """For each row of `linkage`, its branch's mean overlap with the most similar resampled branch.

    NaN for a branch of which no sample held two documents.
    """
    whole = Hierarchy(linkage)
    overlaps, samples = np.zeros(len(linkage)), np.zeros(len(linkage))
    for items, (_, tree, _) in _resampled((1 - similarity).clip(0), method, None):
        before, after = whole.branches(items), tree.branches(np.arange(len(items)))
        seen = before.sum(1) > 1
        before = before[seen]
        shared = before @ after.T
        jaccard = shared / (before.sum(1)[:, None] + after.sum(1) - shared)
        overlaps[seen] += jaccard.max(1, initial=0)
        samples += seen
    return overlaps / np.where(samples, samples, np.nan)


def _resampled(
    distance: Floats, method: Method, asked: int | None
) -> Iterator[tuple[Ints, Arrangement]]:
    random = np.random.default_rng(0)
    size = min(round(KEPT_SHARE * len(distance)), _LARGEST_SAMPLE)
    for _ in range(RESAMPLES):
        items = np.sort(random.choice(len(distance), size, replace=False))
        yield items, method.arrange(distance[items].take(items, 1), asked)
