"""The measures on vectors. Each follows from dot products or from sums of minima."""

from abc import abstractmethod
from collections.abc import Callable

import numpy as np

from docsim_xml.arrays import Floats, Ints, ranges
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.formulas import COSINE, DICE
from docsim_xml.measures.scorer import BLOCK_CELLS, DECIMALS, Scorer, cached_parts, equal_runs
from docsim_xml.measures.sparse import SparseScorer
from docsim_xml.measures.weighting import Vectors, standardised, weighted
from docsim_xml.recipe.options import Family
from docsim_xml.threads import in_threads

DENSE_FEATURES, DENSE_SHARE = 256, 1 / 16
"""With so few features, or so large a share of them in a document, BLAS beats a sparse product."""
_PARTS_A_TASK = 16
"""Enough work to repay handing it to a thread."""


class Cosine(SparseScorer):
    """a·b / (‖a‖ ‖b‖)."""

    def __init__(self, vectors: Vectors) -> None:
        self.norms = np.sqrt(vectors.row_sums(np.square(vectors.weights, dtype=np.float64)))
        self.units = vectors._replace(weights=vectors.over(_or_one(self.norms)))
        super().__init__(COSINE, *self.units)

    def identities(self) -> Ints:
        units = self.units
        return equal_runs(units.starts, units.features, units.weights.round(DECIMALS))

    def block(self, rows: Ints, columns: Ints) -> Floats:
        if self.is_dense(rows, columns):
            return _products(self.dense, rows, columns)
        return super().block(rows, columns)

    def is_dense(self, rows: Ints, columns: Ints) -> bool:
        """Whether this block is better done with dense vectors, and they are not too large."""
        width, room = self.feature_count, max(len(rows) * len(columns), 4 * BLOCK_CELLS)
        is_full = width <= DENSE_FEATURES or len(self.features) >= DENSE_SHARE * width * self.size
        return is_full and (len(rows) + len(columns)) * width <= room

    def dense(self, documents: Ints) -> Floats:
        """The unit vectors of some documents."""
        weights, features, starts, width = self.units
        lengths = starts[documents + 1] - starts[documents]
        entries = ranges(starts[documents], lengths)
        cells = np.repeat(np.arange(len(documents)) * width, lengths) + features[entries]
        table = np.zeros((len(documents), width))
        table.ravel()[cells] = weights[entries]
        return table


class Manhattan(SparseScorer):
    """1 - d / (‖a‖ + ‖b‖). As d is ‖a‖ + ‖b‖ - 2 Σ min(a, b), this is Dice on the weights."""

    def __init__(self, vectors: Vectors) -> None:
        self.norms, self.is_whole = vectors.row_sums(vectors.weights), vectors.is_whole
        super().__init__(DICE, *vectors)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        scores = super().block(rows, columns)
        if not self.is_whole:  # Two more places, as Delta's distances are made from these.
            scores.round(DECIMALS + 2, scores).clip(0, 1, scores)
        return scores

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        return self.distances_from(self.block(rows, columns), rows, columns)

    def distances_from(self, scores: Floats, rows: Ints, columns: Ints) -> Floats:
        distances = (1 - scores) * (self.norms[rows, None] + self.norms[columns])
        return distances.round(0 if self.is_whole else DECIMALS - 2)


class DerivedScorer(Scorer):
    """A measure that follows from the scores of another."""

    def __init__(self, base: Cosine | Manhattan, vectors: Vectors) -> None:
        self.base, self.vectors, self.size = base, vectors, vectors.size

    @abstractmethod
    def convert(self, scores: Floats, rows: Ints, columns: Ints) -> Floats:
        """Our similarities, from those of `base`."""

    def identities(self) -> Ints:
        weights, features, starts, _ = self.vectors
        return equal_runs(starts, features, weights.round(DECIMALS))

    def block(self, rows: Ints, columns: Ints) -> Floats:
        scores = self.base.block(rows, columns)
        return _in_parts(scores, lambda part: self.convert(scores[part], rows[part], columns))


class Euclidean(DerivedScorer):
    """1 - d / (‖a‖ + ‖b‖), with d by the law of cosines."""

    def __init__(self, vectors: Vectors) -> None:
        super().__init__(Cosine(vectors), vectors)

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        distances = self._distances(self.base.block(rows, columns), rows, columns)
        return np.sqrt(np.rint(distances**2)) if self.vectors.is_whole else distances

    def convert(self, scores: Floats, rows: Ints, columns: Ints) -> Floats:
        shares = self._distances(scores, rows, columns)
        shares /= _or_one(self.base.norms[rows, None]) + self.base.norms[columns]
        return np.subtract(1, shares, out=shares)

    def _distances(self, cosines: Floats, rows: Ints, columns: Ints) -> Floats:
        """Made in place of the cosines."""
        a, b = self.base.norms[rows, None], self.base.norms[columns]
        squares = np.subtract(1, cosines, out=cosines)
        squares *= 2 * a
        squares *= b
        gaps = a - b
        squares += np.square(gaps, out=gaps)
        return np.sqrt(squares, out=squares)


class Delta(DerivedScorer):
    """1 / (1 + d), with d the mean difference of the z-scores (Burrows 2002)."""

    base: Manhattan

    def __init__(self, tokens: Tokens) -> None:
        vectors, _ = standardised(tokens)  # The means cancel in a difference.
        super().__init__(Manhattan(vectors), vectors)
        self.width = max(1, int(np.count_nonzero(vectors.column_sums())))

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        return self.base.distances(rows, columns) / self.width

    def convert(self, scores: Floats, rows: Ints, columns: Ints) -> Floats:
        return 1 / (1 + self.base.distances_from(scores, rows, columns) / self.width)


class CosineDelta(DerivedScorer):
    """(1 + the cosine of the z-scores) / 2."""

    base: Cosine

    def __init__(self, tokens: Tokens) -> None:
        vectors, means = standardised(tokens)
        super().__init__(Cosine(vectors), vectors)
        self.means = means
        # With m the means, (a - m)·(b - m) is a·b less a term of a alone and one of b alone.
        shifts = vectors.row_sums(vectors.weights * means[vectors.features]) - means @ means / 2
        squares = self.base.norms**2 - 2 * shifts
        # The corpus's very average has no direction: it is like itself, and neutral to the rest.
        self.is_average = squares <= 1e-12 * (means @ means)
        self.shifts, self.scales = shifts, np.where(self.is_average, np.inf, squares) ** -0.5

    def block(self, rows: Ints, columns: Ints) -> Floats:
        if self.base.is_dense(rows, columns):
            return _products(self._halves, rows, columns)
        return super().block(rows, columns)

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        return 2 - 2 * self.block(rows, columns)

    def convert(self, scores: Floats, rows: Ints, columns: Ints) -> Floats:
        cosines = scores * self.base.norms[rows, None] * self.base.norms[columns]
        cosines -= self.shifts[rows, None] + self.shifts[columns]
        cosines *= self.scales[rows, None] * self.scales[columns]
        cosines += self.is_average[rows, None] & self.is_average[columns]
        return ((1 + cosines) / 2).round(DECIMALS - 3)  # The subtraction cost some places.

    def _halves(self, documents: Ints) -> Floats:
        """Vectors whose dot products are the similarities themselves."""
        z_scores = self.base.dense(documents) * self.base.norms[documents, None] - self.means
        z_scores *= self.scales[documents, None]
        extended = np.column_stack((z_scores, self.is_average[documents], np.ones(len(documents))))
        return extended * np.float64(0.5**0.5)


def _products(vectors: Callable[[Ints], Floats], rows: Ints, columns: Ints) -> Floats:
    left = vectors(rows)
    scores = left @ (left if rows is columns else vectors(columns)).T
    return _in_parts(scores, scores.__getitem__)


def _in_parts(scores: Floats, new: Callable[[slice], Floats]) -> Floats:
    """Replace the scores, rounded, in parts that stay in the processor's cache."""

    def work(task: list[slice]) -> None:
        for part in task:
            new(part).round(DECIMALS, scores[part]).clip(0, 1, scores[part])

    parts = cached_parts(*scores.shape)
    tasks = [parts[first : first + _PARTS_A_TASK] for first in range(0, len(parts), _PARTS_A_TASK)]
    list(in_threads(work, tasks) if len(tasks) > 1 else map(work, tasks))
    return scores


def _or_one(norms: Floats) -> Floats:
    """Divisors for documents with no features, whose scores are then 0."""
    return np.where(norms > 0, norms, 1)


def cosine(documents: object, tokens: Tokens, family: Family) -> Scorer:
    return Cosine(weighted(tokens, family.weighting))


def euclidean(documents: object, tokens: Tokens, family: Family) -> Scorer:
    return Euclidean(weighted(tokens, family.weighting))


def manhattan(documents: object, tokens: Tokens, family: Family) -> Scorer:
    return Manhattan(weighted(tokens, family.weighting))


def delta(documents: object, tokens: Tokens, family: Family) -> Scorer:
    return Delta(tokens)


def cosine_delta(documents: object, tokens: Tokens, family: Family) -> Scorer:
    return CosineDelta(tokens)
