"""The scorers of sequences: RapidFuzz, and our own kernel for what it lacks or does cell by cell.

Distances are counted in the unit of the costs until they leave `distances`.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from rapidfuzz.distance import DamerauLevenshtein, Levenshtein
from rapidfuzz.process import cdist

from docsim_xml.arrays import Floats, Ints, offsets, ranges
from docsim_xml.features.extract import walk_named
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.pairwise import PairwiseScorer, Plan
from docsim_xml.measures.scorer import Links, Wanted, equal_runs
from docsim_xml.measures.sequence.bounds import UpperBounds
from docsim_xml.measures.sequence.costs import MILLIONTHS, read_costs
from docsim_xml.measures.sequence.weighted import gains
from docsim_xml.recipe.options import Family

_PACK_SIZE, _SMALLEST_PACK = 64, 8
"""The kernel aligns so many sequences at once; with fewer, its loops do not vectorise."""
TOKENS_A_TILE = 20_000
_CELLS_A_TILE = 200_000_000
"""A tile takes a fraction of a second, so that the cores finish together and Ctrl-C is heard."""
_LONG_TOKENS, _EXPECTED_DISTANCE = 2_000, 64
"""From this length RapidFuzz is told to expect a small distance: far quicker on versions."""
_BIT_PARALLEL_CELL_SECONDS, _PACKED_CELL_SECONDS, _CELL_SECONDS = 4e-11, 4e-10, 3e-9
_SWAP_SLOWDOWN = 2.5
"""Measured costs of a cell of the table. They choose the route, and warn of a long job."""
_WORTH_KERNEL_SECONDS = 0.05
"""RapidFuzz is done with a shorter job by the time that numba has loaded."""


class SequenceScorer(PairwiseScorer):
    bulk_speedup = 10
    advice = "--measure Db --ngrams 2 also sees order, in far less time."
    has_inner_gaps = True

    def __init__(self, tokens: Tokens, family: Family, *, swaps: bool = False) -> None:
        self.swaps = swaps
        self.tokens, self.name = tokens, family.measure
        self.size, self.lengths = len(tokens), tokens.lengths
        self.costs = costs = read_costs(family, tokens.vocabulary, swaps)
        self.symmetric = costs.insertion == costs.deletion
        gaps = costs.insertion + costs.deletion if self.has_inner_gaps else np.inf
        self.mismatch = min(costs.substitution, gaps)
        """The most that two tokens, one on each side, can cost between them."""
        of_letters = walk_named(family.walk).reads == "characters"
        self.bounds = UpperBounds(tokens, costs, self.mismatch, of_letters=of_letters, swaps=swaps)

    def identities(self) -> Ints:
        return equal_runs(self.tokens.starts, self.tokens.ids)

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        return super().distances(rows, columns) * self.costs.unit / MILLIONTHS

    def _similarities(self, distances: Floats, rows: Ints, columns: Ints) -> Floats:
        largest = np.maximum(self._largest(rows, columns), 1)
        return (largest - distances) / largest

    def _upper_bounds(self, rows: Ints, columns: Ints) -> Floats:
        return self.bounds.block(rows, columns)

    def _candidates(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        return self.bounds.select(rows, columns, wanted)

    def _largest(self, rows: Ints, columns: Ints) -> Floats:
        """The distances if no two tokens were alike."""
        costs, a, b = self.costs, self.lengths[rows, None] * 1.0, self.lengths[columns] * 1.0
        saved = (costs.insertion + costs.deletion - self.mismatch) * np.minimum(a, b)
        largest: Floats = a * costs.deletion + b * costs.insertion - saved
        return largest

    def _runs(self, documents: Ints) -> tuple[Ints, Ints]:
        """Some documents' tokens end to end, and where each starts."""
        lengths = self.lengths[documents]
        ids = self.tokens.ids[ranges(self.tokens.starts[documents], lengths)]
        return ids.astype(np.int32, copy=False), offsets(lengths)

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


class EditScorer(SequenceScorer):
    """levenshtein and, with `swaps`, damerau."""

    def __init__(self, tokens: Tokens, family: Family, *, swaps: bool = False) -> None:
        super().__init__(tokens, family, swaps=swaps)
        costs = self.costs
        self.needs_kernel = costs.has_discounts or (swaps and not costs.is_uniform)
        never_substitutes = self.mismatch == costs.insertion + costs.deletion
        has_simple_costs = (costs.is_uniform or never_substitutes) and not costs.has_discounts
        self.is_bit_parallel = has_simple_costs and not swaps
        """Whether RapidFuzz does 64 cells of the table in a step."""
        self.prefers_long_rows = not self.is_bit_parallel
        if self.is_bit_parallel:
            self.bulk_speedup = 3  # RapidFuzz gains less from a block than the kernel does.

    def _seconds(self, rows: Ints, columns: Ints) -> float:
        cells = float(self.lengths[rows].sum()) * float(self.lengths[columns].sum())
        if self.is_bit_parallel:
            return cells * _BIT_PARALLEL_CELL_SECONDS
        each = _PACKED_CELL_SECONDS if len(columns) >= _SMALLEST_PACK else _CELL_SECONDS
        return cells * each * (_SWAP_SLOWDOWN if self.swaps else 1)

    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        size = TOKENS_A_TILE
        is_large = seconds > _WORTH_KERNEL_SECONDS and len(columns) >= _SMALLEST_PACK
        if self.is_bit_parallel or not (is_large or self.needs_kernel):
            return Plan(self._spans(rows, size), self._spans(columns, size), self._by_rapidfuzz)
        size = min(size, _CELLS_A_TILE // max(1, self.lengths[columns[-1]]))
        packs = [(max(0, end - _PACK_SIZE), end) for end in range(len(columns), 0, -_PACK_SIZE)]
        return Plan(self._spans(rows, size), packs[::-1], partial(self._by_kernel, seconds))

    def _by_rapidfuzz(self, rows: Ints, columns: Ints) -> Floats:
        if self.swaps:
            return self._rapidfuzz(DamerauLevenshtein.distance, rows, columns)
        hint = _EXPECTED_DISTANCE if self.lengths[columns[-1]] > _LONG_TOKENS else None
        options = {"score_hint": hint, "scorer_kwargs": {"weights": self.costs[:3]}}
        return self._rapidfuzz(Levenshtein.distance, rows, columns, **options)

    def _by_kernel(self, seconds: float, rows: Ints, columns: Ints) -> Floats:
        costs, lengths = self.costs, self.lengths[columns]
        pack = np.full((lengths[-1], len(columns)), -1, np.int32)
        pack.T[np.arange(len(pack)) < lengths[:, None]] = self._runs(columns)[0]
        rewriting = self.lengths[rows, None] * costs.deletion + lengths * costs.insertion
        return rewriting - gains(*self._runs(rows), pack, costs, self.swaps, seconds)
