"""Whether a corpus has groups at all, and whether one group is more than a lucky pick."""

from collections.abc import Iterator
from math import lgamma

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.methods import Method
from docsim_xml.groups.separation import Silhouettes

STRONG = 0.5
"""The mean silhouette from which groups need no test (Kaufman and Rousseeuw's 'reasonable')."""
NULL_CORPORA = 12
DEVIATIONS = 2
MARGIN = 0.04
"""The separation that random texts and trees can gain over the null corpora, being less smooth."""
TESTED_ITEMS = 200
_FEWEST_TESTED = 6
_TESTED_COUNTS = (2, 3, 4, 6, 8, 11, 15)
_COARSE_COUNTS = 3
"""The first so many are also judged by themselves, lest the others drown a few clear kinds."""
_SMALLEST_MEAN_SIZE = 3


def has_kinds(distance: Floats, lengths: Floats, method: Method) -> bool:
    """Whether the method parts these items better than it parts shapeless ones.

    This is the gap statistic's test (Tibshirani, Walther and Hastie 2001), on the silhouette.
    """
    if len(distance) < _FEWEST_TESTED:
        return False
    random = np.random.default_rng(0)
    items = random.permutation(len(distance))[:TESTED_ITEMS]
    sample = distance[np.ix_(items, items)].astype(float)
    counts = [count for count in _TESTED_COUNTS if count * _SMALLEST_MEAN_SIZE <= len(items)]

    def separations(among: Floats) -> list[float]:
        apart, tree, _ = method.arrange(among, None)
        silhouettes = Silhouettes(apart, tree, np.ones(len(items), int))
        each = [silhouettes.separation(count) for count in counts]
        return [float(np.mean(each[:_COARSE_COUNTS])), float(np.mean(each))]

    found = separations(sample)
    if max(found) <= MARGIN:
        return False
    nulls = _null_corpora(sample, lengths[items], random)
    chance = np.array([separations(each) for each in nulls])
    return bool(np.any(found > chance.mean(0) + DEVIATIONS * chance.std(0) + MARGIN))


def _null_corpora(
    distance: Floats, lengths: Floats, random: np.random.Generator
) -> Iterator[Floats]:
    """Distances with the same spread along each principal axis, but with the axes drawn at random.

    What follows from the documents' lengths stays: long texts of random words are all alike.
    """
    size = len(distance)
    known = [np.ones(size)]
    if lengths.min() < lengths.max():
        known.append(np.log(lengths))
    basis = np.linalg.qr(np.column_stack(known))[0]
    fit = basis @ basis.T
    rest = np.eye(size) - fit
    spreads = np.linalg.eigvalsh(rest @ distance @ rest)
    spreads = spreads[np.argsort(-abs(spreads))][: size - len(known)]
    fitted = fit @ distance @ fit
    for _ in range(NULL_CORPORA):
        axes = np.linalg.qr(rest @ random.random((size, len(spreads))))[0]
        null = (fitted + (axes * spreads) @ axes.T).clip(0)
        np.fill_diagonal(null, 0)
        yield null


def lucky_leads(distance: Floats, labels: Ints, copies: Ints) -> Floats:
    """For each group, how much closer than usual the luckiest pick of as many documents would be.

    A mean of p independent scores of deviation s, at its best over N picks, gains at most
    s * sqrt(2 ln N / p): the bound that Shabalin and others (2009) use for submatrices.
    """
    sizes, total = np.bincount(labels, copies), int(copies.sum())
    picks = [lgamma(total + 1) - lgamma(size + 1) - lgamma(total - size + 1) for size in sizes]
    pairs = np.maximum(sizes * (sizes - 1) / 2, 1)
    return np.asarray(_scatter(distance, labels) * np.sqrt(2 * np.abs(picks) / pairs))


def _scatter(distance: Floats, labels: Ints) -> float:
    """The deviation of an item's distances to one group, about their mean."""
    squares, freedom = 0.0, 0
    for item in range(0, len(labels), 1 + len(labels) // TESTED_ITEMS):
        row, groups = np.delete(distance[item], item), np.delete(labels, item)
        sizes = np.bincount(groups)
        squares += ((row - (np.bincount(groups, row) / sizes.clip(1))[groups]) ** 2).sum()
        freedom += len(row) - int(np.count_nonzero(sizes))
    return float(np.sqrt(squares / max(freedom, 1)))
