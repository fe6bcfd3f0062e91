"""Large jobs of `wording`, on all cores. Importing this loads numba."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.scorer import TOLERANCE, Links, Wanted
from docsim_xml.measures.tasks import empty_results, in_tasks, links_in, sorted_if_few
from docsim_xml.measures.wording.kernel import ROUNDS, Lists, Rows, Scratch, add_shared, select_rows

if TYPE_CHECKING:
    from docsim_xml.measures.sparse import SparseScorer
    from docsim_xml.measures.wording import Wording

ROWS_A_TASK = 1024
BANDS = 128
"""Columns of about one size share a bound. So few bounds stay in the processor's cache."""


def shared_weights(held: SparseScorer, rows: Ints, columns: Ints) -> Floats:
    """What each of a few rows has in common with each column."""
    by_term, shared = _by_term(held, rows), np.zeros((len(columns), len(rows)))
    lists = by_term.indptr.astype(np.int32), by_term.indices.astype(np.int32), by_term.data
    add_shared(_entries(held), lists, np.array(columns, np.int64), shared)
    return shared.T.copy()


def _entries(held: SparseScorer) -> tuple[Any, Any, Any]:
    both = held.features, held.weights
    terms, weights = (np.require(each, np.int32, ["C", "W"]) for each in both)
    return held.starts.astype(np.int64), terms, weights


def _by_term(held: SparseScorer, documents: Ints) -> Any:
    shape = held.size, held.feature_count
    return csr_array((held.weights, held.features, held.starts), shape)[documents].tocsc()


class Selection:
    """The wanted pairs that some columns have with any rows."""

    def __init__(self, scorer: Wording, columns: Ints, wanted: Wanted) -> None:
        held, self._columns, self._wanted = scorer.rows, np.sort(columns), wanted
        by_document = held.sizes, scorer.chance_roots, scorer.neighbours
        self._rows = Rows(*_entries(held), *map(np.copy, by_document))
        documents = self._columns[np.argsort(held.sizes[self._columns], kind="stable")]
        by_term = _by_term(held, documents)
        rounds = np.frexp(np.diff(by_term.indptr))[1].astype(np.int8)
        rounds[scorer.is_unshared] = 0
        self._lists = Lists(
            documents.astype(np.int64),
            held.sizes[documents],
            by_term.indptr.astype(np.int64),
            by_term.indices.astype(np.int32, copy=False),
            by_term.data,
            rounds,
        )

    def of(self, rows: Ints) -> Iterator[Links]:
        """As `Scorer.select`."""
        wanted = self._wanted
        if wanted.once and not wanted.top and np.array_equal(rows, self._columns):
            # From its smaller side, a pair is found by the rarest terms alone.
            documents, lows = self._lists.documents, np.zeros(len(self._rows.sizes), np.int64)
            lows[documents] = np.arange(1, len(documents) + 1)
            if few := sorted_if_few(self._found(documents, wanted._replace(once=False), lows)):
                return iter([few])
        return self._found(rows, wanted, np.zeros(len(self._rows.sizes), np.int64))

    def _found(self, rows: Ints, wanted: Wanted, lows: Ints) -> Iterator[Links]:
        """`lows` has the first place to look at, by document."""

        def task(documents: Ints) -> tuple[Links, int]:
            barred, scratch = wanted.barred(documents), self._scratch(documents)
            job = documents, wanted.least(documents) - TOLERANCE, lows[documents], barred
            results = _, _, counts = empty_results(len(documents), len(self._columns))
            done = select_rows(self._rows, self._lists, scratch, job, results)
            links = links_in(results, np.arange(len(documents)))
            if wanted.top and wanted.minimum <= TOLERANCE:
                links = self._with_strangers(links, counts[:done], barred)
            return links.in_order(wanted.top).of_rows(documents), done

        return in_tasks(task, rows, ROWS_A_TASK)

    def _scratch(self, documents: Ints) -> Scratch:
        longest = (self._rows.starts[documents + 1] - self._rows.starts[documents]).max()
        shift = (len(self._columns) // BANDS).bit_length()
        return Scratch(
            shared=np.zeros(len(self._columns), np.int64),
            touched=np.empty(len(self._columns) + 1, np.int32),
            needed=np.empty(((len(self._columns) - 1) >> shift) + 1),
            shift=shift,
            best=np.zeros(self._wanted.top),
            rounds=np.empty(longest, np.int8),
            weights=np.zeros(ROUNDS),
            followed=np.zeros(ROUNDS, np.int64),
        )

    def _with_strangers(self, links: Links, counts: Ints, barred: Ints) -> Links:
        """A row with too few nearest also gets the earliest columns that share nothing with it."""
        parts, top, ends = [links], self._wanted.top, counts.cumsum()
        for rank in np.flatnonzero(counts < top):
            start, end = self._columns.searchsorted(barred[rank])
            earliest = np.append(self._columns[:start][:top], self._columns[end:][:top])
            others = np.setdiff1d(earliest, links.b[ends[rank] - counts[rank] : ends[rank]])
            parts.append(Links(np.full(len(others), rank), others, np.zeros(len(others))))
        return Links.joined(parts)
