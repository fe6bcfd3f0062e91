"""Word Mover's Distance (Kusner and others, 2015): the cheapest way to move one document's words
onto another's, when a move costs the distance between the words' vectors."""

from functools import partial
from typing import Any

import numpy as np
import ot
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from docsim_xml.arrays import Floats, Ints, batches, offsets, ranges
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.pairwise import Conversion, PairwiseScorer, Plan
from docsim_xml.measures.scorer import DECIMALS, equal_runs

_CELLS_A_BATCH = 200_000
"""So many costs stay in the processor's cache."""
_CELLS_A_TABLE = 50_000_000
"""The most costs (200 MB) to work out ahead, from a row's words to the whole vocabulary."""
_WORDS_A_TILE, _FEW_ROWS = 200, 20
"""A job of few rows goes pair by pair, to keep all cores busy."""
_PAIR_SECONDS, _CELL_SECONDS, _GROWTH, _CELL_BYTES = 2e-4, 1e-8, 1.15, 50.0
"""Fitted to POT's solver, whose time grows a little faster than the table of costs."""
_ROUNDING = 1e-4
"""More than single precision can be out by, in a bound."""
_THREAD_POOLS = ThreadpoolController()
_OUT_OF_REACH = np.float32(8)
"""Added to the cost of a word with nothing to give or take; real costs are at most 2."""


class TransportScorer(PairwiseScorer):
    """What two documents have in common stays where it is, since the costs obey the triangle
    inequality. Leaving it out makes each problem smaller, and its bound much closer."""

    name = "wmd"
    advice = "--measure embedding takes far less time, as do shorter documents (--unit p)."

    def __init__(self, tokens: Tokens, vectors: Floats) -> None:
        counts, self.words, self.starts = tokens.count_arrays
        self.size, self.lengths, self.vectors = len(tokens), np.diff(self.starts), vectors
        self.singles = vectors.astype(np.float32)
        self.shares = counts / np.repeat(tokens.lengths, self.lengths)

    def identities(self) -> Ints:
        return equal_runs(self.starts, self.words, self.shares)

    def _measure(self, rows: Ints, columns: Ints, convert: Conversion) -> Floats:
        with _THREAD_POOLS.limit(limits=1):  # On small products BLAS's threads only get in the way.
            return super()._measure(rows, columns, convert)

    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        def measure(these: Ints, others: Ints) -> Floats:
            return np.array([[self._distance(a, b) for b in others] for a in these])

        # Tiles are square, so that few pairs are on the diagonal and done twice.
        size = _WORDS_A_TILE if len(rows) > _FEW_ROWS else 1
        return Plan(self._spans(rows, size), self._spans(columns, size), measure)

    def _bag(self, document: int) -> tuple[Ints, Floats]:
        span = slice(self.starts[document], self.starts[document + 1])
        return self.words[span], self.shares[span]

    def _distance(self, a: int, b: int) -> float:
        (words, shares), (others, other_shares) = self._bag(min(a, b)), self._bag(max(a, b))
        if not len(words) or not len(others):
            return 2.0
        places = np.minimum(others.searchsorted(words), len(others) - 1)
        is_common = others[places] == words
        given, taken = shares - other_shares[places] * is_common, other_shares.copy()
        taken[places[is_common]] -= shares[is_common]
        gives, takes = given > 0, taken > 0
        if not gives.any() or not takes.any():
            return 0.0
        costs = _costs(self.vectors[words[gives]], self.vectors[others[takes]])
        # POT's default number of steps would cut a large problem short of its answer.
        options = {"numItermax": 2**62, "center_dual": False, "check_marginals": False}
        return float(ot.emd2(given[gives], taken[takes], costs, **options))

    def _similarities(self, distances: Floats, rows: Ints, columns: Ints) -> Floats:
        return (1 - distances / 2).round(DECIMALS).clip(0, 1)

    def _upper_bounds(self, rows: Ints, columns: Ints) -> Floats:
        bounds = np.zeros((len(rows), len(columns)))
        filled = np.flatnonzero(self.lengths[columns])
        for line, row in zip(bounds, rows, strict=True):
            if self.lengths[row] and len(filled):
                line[filled] = self._lower_bounds(row, columns[filled])
        return 1 - bounds / 2 + _ROUNDING

    def _lower_bounds(self, row: int, columns: Ints) -> Floats:
        """Lower bounds of distances, as the value of a solution to the dual problem.

        Each word of one side pays for its nearest word on the other, and then each word of the
        other side pays the least that is still unpaid of any of its moves.
        """
        words, shares = self._bag(row)
        entries = ranges(self.starts[columns], self.lengths[columns])
        rough = partial(_costs, self.singles[words], allowance=_ROUNDING)
        is_tabled = len(self.singles) < min(len(entries), _CELLS_A_TABLE / len(words))
        table = rough(self.singles) if is_tabled else None
        own_places = np.full(len(self.vectors), -1)
        own_places[words] = np.arange(len(words))
        starts, bounds = offsets(self.lengths[columns]), np.zeros(len(columns))
        for first, last in batches(starts, _CELLS_A_BATCH // len(words)):
            span, lengths = slice(starts[first], starts[last]), self.lengths[columns[first:last]]
            firsts, owners = offsets(lengths)[:-1], np.repeat(np.arange(last - first), lengths)
            others, taken = self.words[entries[span]], self.shares[entries[span]]
            places = own_places[others]
            common = np.flatnonzero(places >= 0)
            given = np.repeat(shares[:, None], last - first, axis=1)
            given[places[common], owners[common]] -= taken[common]
            taken[common] -= shares[places[common]]
            costs = rough(self.singles[others]) if table is None else table.take(others, axis=1)
            costs += np.repeat((given <= 0) * _OUT_OF_REACH, lengths, axis=1)
            costs += (taken <= 0) * _OUT_OF_REACH
            by_giver = np.minimum.reduceat(costs, firsts, axis=1) * (given > 0)
            by_taker = costs.min(axis=0) * (taken > 0)
            solutions = (
                (by_giver, (costs - np.repeat(by_giver, lengths, axis=1)).min(axis=0)),
                (np.minimum.reduceat(costs - by_taker, firsts, axis=1), by_taker),
            )
            for by_giver, by_taker in solutions:
                paid = (by_giver * given.clip(0)).sum(axis=0)
                paid += np.add.reduceat(by_taker * taken.clip(0), firsts)
                bounds[first:last] = np.maximum(bounds[first:last], paid)
        return bounds

    def _seconds(self, rows: Ints, columns: Ints) -> float:
        a, b = (float((self.lengths[each] ** _GROWTH).sum()) for each in (rows, columns))
        return _PAIR_SECONDS * len(rows) * len(columns) + _CELL_SECONDS * a * b

    def _bytes(self, row: int, column: int) -> float:
        return _CELL_BYTES * int(self.lengths[row]) * int(self.lengths[column])


def _costs(vectors: NDArray[Any], others: NDArray[Any], allowance: float = 0) -> NDArray[Any]:
    """The distances between vectors of length 1, with `allowance` taken off their squares."""
    squares: NDArray[Any] = (-2 * vectors) @ others.T
    squares += 2 - allowance
    np.sqrt(squares.clip(0, None, out=squares), out=squares)
    return squares
