"""The ways of grouping that a recipe can name. Each makes a tree that can be cut at any number."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.errors import unknown
from docsim_xml.groups.hierarchy import SIZE_EXPONENT, Hierarchy
from docsim_xml.groups.separation import mean_silhouette

# The spectral method's constants lie in the middle of a plateau, found on subsets of news stories.
NEIGHBOURS_BY_ROOT = 2.5
"""Each of n documents is linked to so many times the root of n..."""
NEIGHBOURS_BY_GROUP = 1.5
"""...or to so many times the size of the mean group, where that is known and is less."""
AXES = 30
STEPS = 2
"""The length of the random walk: an axis counts by its eigenvalue to this power."""
_K_MEANS_ROUNDS = 20
_ITEMS_AN_AXIS = 20  # With more, Lanczos's method is the quicker.
LARGEST_CONTEST = 400
"""Past so many distinct documents, the spectral cuts of all resamples would double the run."""


class Arrangement(NamedTuple):
    """Items as a method sees them."""

    distance: Floats
    tree: Hierarchy
    improve: Callable[[Ints], Ints] = np.asarray
    """Mends a cut: a tree cannot undo its early mistakes."""

    def cut(self, count: int) -> Ints:
        """Each item's group."""
        return self.improve(self.tree.cut(count))


class Method(NamedTuple):
    arrange: Callable[[Floats, int | None], Arrangement]
    """Takes 1 - similarity, and the number of groups if that is known."""
    description: str
    """For a caption, after 'Groups are by'."""
    finds_kinds: bool = True
    """Whether it looks for broad kinds that may touch, as well as for families that stand apart."""
    magnifies: bool = False
    """Whether it draws faint likenesses together. So it parts even noise cleanly, and it would
    halve a large plain group sooner than see a small one."""


def _ward(distance: Floats, count: int | None) -> Arrangement:
    return Arrangement(distance, Hierarchy.ward(distance))


def _average(distance: Floats, count: int | None) -> Arrangement:
    return Arrangement(distance, Hierarchy.average(distance))


def _spectral(distance: Floats, count: int | None) -> Arrangement:
    """Ward's tree on a diffusion map (Coifman and Lafon 2006) of the nearest neighbours."""
    from scipy.spatial.distance import pdist, squareform

    size = len(distance)
    if size < 3:
        return _ward(distance, count)
    neighbours = min(
        NEIGHBOURS_BY_ROOT * size**0.5, NEIGHBOURS_BY_GROUP * size / max(count or 0, 3)
    )
    links = _neighbour_links(distance, max(2, round(neighbours)))
    points = _diffusion_map(links, min(max(AXES, count or 0), size - 1))
    apart = squareform(pdist(points).astype(np.float32) / 2)
    return Arrangement(apart, Hierarchy.ward(apart), partial(_k_means, points))


def _either(distance: Floats, count: int | None) -> Arrangement:
    """Ward's tree suits kinds of any size that stand apart; a graph, those that shade together."""

    def better(labels: Ints) -> Ints:
        groups = int(labels.max()) + 1
        if groups < 2 or len(labels) > LARGEST_CONTEST:
            return labels
        rival = _spectral(distance, groups).cut(groups)
        return max(labels, rival, key=partial(mean_silhouette, distance))

    return Arrangement(distance, Hierarchy.ward(distance), better)


def _k_means(points: Floats, labels: Ints) -> Ints:
    from scipy.cluster.vq import ClusterError, kmeans2

    centres = np.array([points[labels == each].mean(0) for each in np.unique(labels)])
    try:
        return np.asarray(kmeans2(points, centres, _K_MEANS_ROUNDS, 0, "matrix", "raise")[1], int)
    except ClusterError:  # It emptied a group.
        return labels


def _neighbour_links(distance: Floats, neighbours: int) -> Floats:
    """Weights that fall with rank. Ties take their last rank, so a score of 0 links nothing."""
    links = np.empty(distance.shape, np.float32)
    for weights, row in zip(links, distance, strict=True):
        ranks = np.sort(row)[: neighbours + 2].searchsorted(row, "right") - 1
        weights[:] = 1 - (ranks - 1) / neighbours
    np.fill_diagonal(links, 0)
    return np.asarray((links + links.T).clip(0))


def _diffusion_map(links: Floats, axes: int) -> Floats:
    """A point of length 1 for each item, or of length 0 for one that has no links."""
    from scipy.linalg import eigh
    from scipy.sparse.linalg import eigsh

    size, tiny = len(links), np.finfo(np.float32).eps
    roots = np.sqrt(links.sum(1) + tiny)
    # The first axis only says how many links each item has, so it is taken out.
    walk = links / roots / roots[:, None] - np.outer(roots, roots / (roots @ roots))
    if size > _ITEMS_AN_AXIS * axes:
        values, vectors = eigsh(walk, axes, which="LA", v0=np.random.default_rng(0).random(size))
    else:
        values, vectors = eigh(walk.astype(float), subset_by_index=(size - axes, size - 1))
    points = vectors * values.clip(0) ** STEPS * links.any(1, keepdims=True)
    return np.asarray(points / (np.linalg.norm(points, axis=1, keepdims=True) + tiny))


_WARD = (
    "Ward's linkage, with each merge's height multiplied by the harmonic mean of its two sizes "
    f"to the power {(SIZE_EXPONENT - 1) / 2:.2f} and kept at least as high as those below it"
).replace("-", "−")
_SPECTRAL = (
    f"spectral clustering: each of the n documents is linked to its {NEIGHBOURS_BY_ROOT}√n "
    f"nearest (at most n/2, or {NEIGHBOURS_BY_GROUP}n/K for K given groups) with weights that "
    f"fall evenly with rank; their {STEPS}-step diffusion map, on {AXES} axes (or K) and "
    "scaled to length 1, is cut by {}; and k-means refines the cut"
)

METHODS = {
    "ward": Method(_ward, f"{_WARD}, on 1 − similarity"),
    "average": Method(_average, "average linkage on 1 − similarity", finds_kinds=False),
    "spectral": Method(_spectral, _SPECTRAL.format(_WARD), magnifies=True),
    "either": Method(
        _either,
        f"{_WARD}, on 1 − similarity; or, where it has the better silhouette among at most "
        f"{LARGEST_CONTEST} distinct documents, by {_SPECTRAL.format('that linkage')}",
    ),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise unknown("grouping", name, METHODS)
    return METHODS[name]
