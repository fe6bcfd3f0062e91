"""The scorers of sequences: RapidFuzz, and our own kernels for large jobs and tables of costs.

Distances are counted in the unit of the costs until they leave `distances`.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from rapidfuzz.distance import DamerauLevenshtein, Hamming, Levenshtein
from rapidfuzz.process import cdist

from docsim_xml.arrays import Floats, Ints, batches, number_keys, offsets, ranges
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.compiled import is_loaded
from docsim_xml.measures.costly import CostlyScorer, Plan, Span
from docsim_xml.measures.effort import LOADING_SECONDS
from docsim_xml.measures.scorer import Links, Wanted, equal_runs
from docsim_xml.measures.sequence.bounds import Ceilings
from docsim_xml.measures.sequence.costs import MILLIONTHS, read_costs
from docsim_xml.measures.sequence.weighted import gains
from docsim_xml.recipe.options import Family

_BITWISE_LANES, _WEIGHTED_LANES = 32, 64
_FEWEST_LANES = 8
_TOKENS_A_TILE = 40_000
_CELLS_A_TILE = 200_000_000
_LONG = 2_000
_KERNEL_SPEEDUP = 4


class SequenceScorer(CostlyScorer):
    bulk_saving = 10
    cheaper = "--measure Db --ngrams 2 also sees order, in far less time."

    def __init__(self, tokens: Tokens, family: Family) -> None:
        self.tokens, self.name = tokens, family.measure
        self.size, self.lengths = len(tokens), tokens.lengths
        self.costs = costs = read_costs(family, tokens.vocabulary)
        self.symmetric = costs.insertion == costs.deletion
        gaps = np.inf if self.name == "hamming" else costs.insertion + costs.deletion
        self.mismatch = min(costs.substitution, gaps)
        """The most that two tokens, one on each side, can cost between them."""
        self.ceilings = Ceilings(tokens, family, costs, self.mismatch)

    def identities(self) -> Ints:
        return equal_runs(self.tokens.starts, self.tokens.ids)

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        return super().distances(rows, columns) * self.costs.unit / MILLIONTHS

    def _similarities(self, distances: Floats, rows: Ints, columns: Ints) -> Floats:
        largest = np.maximum(self._largest(rows, columns), 1)
        return (largest - distances) / largest

    def _ceilings(self, rows: Ints, columns: Ints) -> Floats:
        return self.ceilings.block(rows, columns)

    def _candidates(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        return self.ceilings.select(rows, columns, wanted)

    def _largest(self, rows: Ints, columns: Ints) -> Floats:
        """The distances if no two tokens were alike."""
        costs, a, b = self.costs, self.lengths[rows, None] * 1.0, self.lengths[columns] * 1.0
        saved = (costs.insertion + costs.deletion - self.mismatch) * np.minimum(a, b)
        largest: Floats = a * costs.deletion + b * costs.insertion - saved
        return largest

    def _runs(self, documents: Ints) -> tuple[Ints, Ints]:
        """Some documents' tokens end to end, and where each starts."""
        places = ranges(self.tokens.starts[documents], self.lengths[documents])
        return self.tokens.ids[places].astype(np.int32, copy=False), offsets(
            self.lengths[documents]
        )

    def _spans(self, documents: Ints, tokens: int) -> list[Span]:
        return list(batches(offsets(self.lengths[documents]), tokens))

    @cached_property
    def _text(self) -> tuple[Sequence[int], list[int]]:
        """All tokens, numbered by frequency, since RapidFuzz is quickest on numbers below 256."""
        ranks = np.argsort(np.argsort(-np.bincount(self.tokens.ids))).astype(np.uint32)
        return array("I", ranks[self.tokens.ids].tobytes()), self.tokens.starts.tolist()

    def _rapidfuzz(
        self, scorer: Callable[..., int], rows: Ints, columns: Ints, **more: Any
    ) -> Floats:
        text, starts = self._text
        sides = (
            [text[starts[d] : starts[d + 1]] for d in side.tolist()] for side in (rows, columns)
        )
        found: Floats = cdist(*sides, scorer=scorer, dtype=np.float64, **more)
        return found


class AligningScorer(SequenceScorer):
    """levenshtein and damerau."""

    def __init__(self, tokens: Tokens, family: Family) -> None:
        super().__init__(tokens, family)
        costs, self.swaps = self.costs, self.name == "damerau"
        is_plain = not self.swaps and not costs.has_discounts
        self.is_bitwise = is_plain and costs.is_uniform
        self.prefers_long_rows = not self.is_bitwise
        self.never_substitutes = is_plain and self.mismatch == costs.insertion + costs.deletion

    def _seconds(self, rows: Ints, columns: Ints) -> float:
        is_packed = len(columns) >= _FEWEST_LANES
        if self.is_bitwise or self.never_substitutes:
            cell = 1e-11 * (1 if is_packed and self.is_bitwise else _KERNEL_SPEEDUP)
        else:
            cell = (4e-10 if is_packed else 3e-9) * (2.5 if self.swaps else 1)
        return cell * float(self.lengths[rows].sum()) * float(self.lengths[columns].sum())

    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        is_large = seconds * _KERNEL_SPEEDUP > (0.005 if is_loaded() else LOADING_SECONDS / 2)
        is_packed = is_large and len(columns) >= _FEWEST_LANES and not self.never_substitutes
        needs_kernel = self.costs.has_discounts or (self.swaps and not self.costs.is_uniform)
        if not (is_packed or needs_kernel):
            size = _TOKENS_A_TILE // 2
            return self._spans(rows, size), self._spans(columns, size), self._by_rapidfuzz
        size = min(_TOKENS_A_TILE, _CELLS_A_TILE // max(1, self.lengths[columns[-1]]))
        lanes = _BITWISE_LANES if self.is_bitwise else _WEIGHTED_LANES
        packs = [(max(0, end - lanes), end) for end in range(len(columns), 0, -lanes)][::-1]
        return self._spans(rows, size), packs, partial(self._by_kernel, seconds)

    def _by_rapidfuzz(self, rows: Ints, columns: Ints) -> Floats:
        if self.swaps:
            return self._rapidfuzz(DamerauLevenshtein.distance, rows, columns)
        # Expecting a small distance costs little, and is far quicker on versions of a long text.
        hint = 64 if self.lengths[columns[-1]] > _LONG else None
        weights = {"weights": self.costs[:3]}
        return self._rapidfuzz(
            Levenshtein.distance, rows, columns, score_hint=hint, scorer_kwargs=weights
        )

    def _by_kernel(self, seconds: float, rows: Ints, columns: Ints) -> Floats:
        if self.is_bitwise and self._are_long_and_close(rows[:1], columns[-1:]):
            return self._by_rapidfuzz(rows, columns)
        lengths = self.lengths[columns]
        pack = np.full((lengths[-1], len(columns)), -1, np.int32)
        pack.T[np.arange(len(pack)) < lengths[:, None]] = self._runs(columns)[0]
        if self.is_bitwise:
            from docsim_xml.measures.sequence.bitwise import levenshtein

            return levenshtein(*self._runs(rows), pack, len(self.tokens.vocabulary))
        costs = self.costs
        whole = self.lengths[rows, None] * costs.deletion + lengths * costs.insertion
        return whole - gains(*self._runs(rows), pack, costs, self.swaps, seconds)

    def _are_long_and_close(self, row: Ints, column: Ints) -> bool:
        if self.lengths[row[0]] <= _LONG or row[0] == column[0]:
            return False
        close = int(self.lengths[row[0]]) // 20
        found = self._rapidfuzz(Levenshtein.distance, row, column, score_cutoff=close)
        return bool(found[0, 0] <= close)


class HammingScorer(SequenceScorer):
    """With costs: tokens face each other, and the longer side's tail is inserted or deleted."""

    cheaper = "--measure Db takes less time."

    def _seconds(self, rows: Ints, columns: Ints) -> float:
        shorter = min(self.lengths[rows].mean(), self.lengths[columns].mean())
        return float(len(rows) * len(columns) * (1e-8 + 1e-10 * shorter))

    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        return self._spans(rows, _TOKENS_A_TILE), self._spans(columns, _TOKENS_A_TILE), self._tile

    def _tile(self, rows: Ints, columns: Ints) -> Floats:
        longer = np.maximum(self.lengths[rows, None], self.lengths[columns])
        alike = longer - self._rapidfuzz(Hamming.distance, rows, columns)
        distances: Floats = self._largest(rows, columns) - alike * self.mismatch
        return distances - self._savings(rows, columns) if self.costs.has_discounts else distances

    def _savings(self, rows: Ints, columns: Ints) -> Floats:
        """A product of sparse matrices, over pairs of a position and a token."""
        from scipy.sparse import csr_array

        discounts, vocabulary = self.costs.discounts, len(self.tokens.vocabulary)
        (ids, starts), (other_ids, other_starts) = self._runs(rows), self._runs(columns)
        places, other_places = (ranges(0 * each, self.lengths[each]) for each in (rows, columns))
        choices = np.diff(discounts.starts)[ids]
        entries = ranges(discounts.starts[ids], choices)
        sought = np.repeat(places, choices) * vocabulary + discounts.partners[entries]
        keys, distinct = number_keys(np.append(sought, other_places * vocabulary + other_ids))
        left = (discounts.savings[entries] * 1.0, keys[: len(sought)], offsets(choices)[starts])
        right = (np.ones(len(other_ids)), keys[len(sought) :], other_starts)
        a, b = (csr_array(each, shape=(len(each[2]) - 1, len(distinct))) for each in (left, right))
        savings: Floats = (a @ b.T).toarray()
        return savings
