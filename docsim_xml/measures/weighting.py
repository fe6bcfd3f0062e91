"""From the counts of features to the weights of a vector."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints, run_sums
from docsim_xml.features.tokens import Tokens


class Vectors(NamedTuple):
    """A row for each document, as the parts of a CSR matrix."""

    weights: Ints | Floats
    features: Ints
    starts: Ints
    feature_count: int

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @property
    def is_whole(self) -> bool:
        """Whether the weights are counts, whose sums have no rounding error."""
        return self.weights.dtype.kind == "i"

    def row_sums(self, values: Ints | Floats) -> Floats:
        """For each document, the sum of values that stand as its weights do."""
        return run_sums(values, self.starts)

    def column_sums(self, values: Ints | Floats | None = None) -> Floats:
        """Likewise for each feature; with no values, the number of documents that have it."""
        return np.bincount(self.features, values, self.feature_count).astype(np.float64)

    def over(self, divisors: Ints | Floats) -> Floats:
        """The weights, each divided by its document's divisor."""
        return np.asarray(self.weights / np.repeat(divisors, np.diff(self.starts)))


def unit_rows(vectors: Floats) -> Floats:
    """Dense vectors at length 1. One of zeros stays so."""
    norms = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(norms > 0, norms, 1))


def _relative(counts: Vectors, tokens: Tokens) -> Floats:
    return counts.over(tokens.lengths if tokens.totals is None else tokens.totals)


def _tfidf(counts: Vectors, tokens: Tokens) -> Floats:
    """scikit-learn's default: smoothed, and scaled to length 1."""
    rarity = 1 + np.log((1 + counts.size) / (1 + counts.column_sums()))
    raw = counts._replace(weights=counts.weights * rarity[counts.features])
    return raw.over(np.sqrt(raw.row_sums(raw.weights**2)))


def _log(counts: Vectors, tokens: Tokens) -> Floats:
    return np.asarray(1 + np.log(counts.weights))


def _log_tfidf(counts: Vectors, tokens: Tokens) -> Floats:
    """A word of every document weighs next to nothing, so no language needs a stop list."""
    rarity = np.log((1 + counts.size) / np.maximum(counts.column_sums(), 1))
    return np.asarray(_log(counts, tokens) * rarity[counts.features])


def _scaled(counts: Vectors, tokens: Tokens) -> Floats:
    highest = np.zeros(counts.feature_count, counts.weights.dtype)
    np.maximum.at(highest, counts.features, counts.weights)
    return np.divide(counts.weights, highest[counts.features])


_WEIGHTINGS: dict[str, Callable[[Vectors, Tokens], Ints | Floats]] = {
    "counts": lambda counts, _: counts.weights,
    "relative": _relative,
    "tfidf": _tfidf,
    "log": _log,
    "log-tfidf": _log_tfidf,
    "sqrt": lambda counts, _: np.sqrt(counts.weights),
    "scaled": _scaled,
}


def rests_on_corpus(weighting: str) -> bool:
    """Whether a document's weights change with the other documents."""
    return _WEIGHTINGS[weighting] in (_tfidf, _log_tfidf, _scaled)


def weighted(tokens: Tokens, weighting: str) -> Vectors:
    counts = Vectors(*tokens.count_arrays, len(tokens.vocabulary))
    return counts._replace(weights=_WEIGHTINGS[weighting](counts, tokens))


def standardised(tokens: Tokens) -> tuple[Vectors, Floats]:
    """Relative frequencies in standard deviations, and each feature's mean in the same unit.

    A z-score is the one less the other; kept apart, the vectors stay sparse. A feature that
    never varies has z-scores of 0.
    """
    shares = weighted(tokens, "relative")
    means = shares.column_sums(shares.weights) / shares.size
    squares = shares.column_sums((shares.weights - means[shares.features]) ** 2)
    squares += (shares.size - shares.column_sums()) * means**2
    deviations = np.sqrt(squares / shares.size)
    deviations[deviations <= 1e-9 * means] = np.inf
    return shares._replace(weights=shares.weights / deviations[shares.features]), means / deviations
