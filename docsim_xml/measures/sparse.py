"""Scores from the features that documents share: NumPy for a small job, the engine for a large."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from docsim_xml.arrays import Floats, Ints, batches, offsets, ranges, run_sums
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.formulas import COSINE, FORMULAS, similarity
from docsim_xml.measures.scorer import Links, Scorer, Wanted, equal_runs

if TYPE_CHECKING:
    from docsim_xml.measures.engine import Engine

LOADING_STEPS = 30_000_000
"""NumPy takes about so many steps (a score, an entry, a feature that a pair shares) in the time
that the engine takes to load."""
STARTING_STEPS = 200_000
"""And so many in the time that the loaded engine takes to start on a job."""
_MEETINGS_A_BATCH = 2**16
"""So many stay in the processor's cache."""


def overlap(_: object, tokens: Tokens, family: object, letter: str, bags: bool) -> SparseScorer:
    """The set and bag measures: five formulas over one intersection count."""
    counts, features, starts = tokens.count_arrays
    weights = counts if bags else None
    return SparseScorer(FORMULAS[letter], weights, features, starts, len(tokens.vocabulary))


class SparseScorer(Scorer):
    """A formula over the rows of a CSR matrix, whose weights are not negative.

    With no weights the rows are sets. With weights, two rows have the smaller of each weight in
    common and a row's size is their sum; but under COSINE the rows are unit vectors.
    """

    def __init__(
        self,
        formula: int,
        weights: Ints | Floats | None,
        features: Ints,
        starts: Ints,
        feature_count: int,
    ) -> None:
        if weights is not None and not weights.all():
            held = weights > 0
            weights, features, starts = weights[held], features[held], offsets(held)[starts]
        self.formula, self.weights, self.features = formula, weights, features
        self.starts, self.feature_count = starts, feature_count
        self.lengths = np.diff(starts)
        self.size = len(self.lengths)
        sums = self.lengths if weights is None else run_sums(weights, starts)
        # An empty row shares nothing, so a size of 1 gives it scores of 0.
        self.sizes = np.where((self.lengths > 0) & (formula != COSINE), sums, 1.0)
        self._common = np.multiply if formula == COSINE else np.minimum
        self._steps_taken = 0

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    def identities(self) -> Ints:
        weights = () if self.weights is None else (self.weights,)
        return equal_runs(self.starts, self.features, *weights)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        if self._is_search(rows, columns):
            shared = self._shared_with_all(rows)[np.newaxis, columns]
        elif self._is_large(rows, columns):
            return self._engine.block(rows, columns)
        else:
            shared = self._shared(rows, columns)
        return np.asarray(
            similarity(self.formula, shared, self.sizes[rows, None], self.sizes[columns])
        )

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        is_worth_it = wanted.is_selective and not self._is_search(rows, columns)
        if is_worth_it and self._is_large(rows, columns):
            return self._engine.select(rows, columns, wanted)
        return super().select(rows, columns, wanted)

    @cached_property
    def _engine(self) -> Engine:
        from docsim_xml.measures.engine import Engine

        return Engine(self)

    def _is_large(self, rows: Ints, columns: Ints) -> bool:
        """Whether the engine would repay its cost on this job, or would have on those so far."""
        is_loaded = "docsim_xml.measures.engine" in sys.modules
        allowed = STARTING_STEPS if is_loaded else LOADING_STEPS - self._steps_taken
        steps = len(rows) * len(columns)
        if not steps:
            return False
        steps += int(self.lengths[rows].sum() + self.lengths[columns].sum())
        if steps <= allowed:
            holders = np.bincount(self.features[self._entries(rows)], minlength=self.feature_count)
            steps += int(holders[self.features[self._entries(columns)]].sum())
        self._steps_taken += steps
        return steps > allowed

    def _is_search(self, rows: Ints, columns: Ints) -> bool:
        """One row against most: a pass over the entries is quicker than indexing them."""
        return len(rows) == 1 and 2 * len(columns) > self.size

    def _shared_with_all(self, row: Ints) -> Floats:
        own = self._entries(row)
        is_held = np.zeros(self.feature_count, bool)
        is_held[self.features[own]] = True
        met = np.flatnonzero(is_held.take(self.features))
        meetings = np.diff(met.searchsorted(self.starts))
        if self.weights is None:
            return meetings.astype(np.float64)
        weights = np.zeros(self.feature_count)
        weights[self.features[own]] = self.weights[own]
        amounts = self._common(weights[self.features[met]], self.weights[met])
        owners = np.repeat(np.arange(self.size), meetings)
        return np.bincount(owners, amounts, self.size).astype(np.float64)

    def _entries(self, documents: Ints) -> Ints:
        return ranges(self.starts[documents], self.lengths[documents])

    def _shared(self, rows: Ints, columns: Ints) -> Floats:
        """What each row has in common with each column, by listing the entries that meet."""
        left, right = self._entries(rows), self._entries(columns)
        order = np.argsort(self.features[left], kind="stable")
        left = left[order]
        left_cells = np.repeat(np.arange(len(rows)) * len(columns), self.lengths[rows])[order]
        right_cells = np.repeat(np.arange(len(columns)), self.lengths[columns])
        holders = np.bincount(self.features[left], minlength=self.feature_count)
        firsts = offsets(holders)
        meetings = holders[self.features[right]]
        shared = np.zeros(len(rows) * len(columns))
        for first, last in batches(offsets(meetings), _MEETINGS_A_BATCH):
            entries, times = right[first:last], meetings[first:last]
            met = ranges(firsts[self.features[entries]], times)
            amounts: Any = 1.0
            if self.weights is not None:
                theirs = np.repeat(self.weights[entries], times)
                amounts = self._common(self.weights[left[met]], theirs, dtype=np.float64)
            np.add.at(shared, left_cells[met] + np.repeat(right_cells[first:last], times), amounts)
        return shared.reshape(len(rows), len(columns))
