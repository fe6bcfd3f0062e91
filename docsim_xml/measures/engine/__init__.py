"""The compiled engine behind the overlap measures and the cosine. Importing it loads numba.

Columns are in order of size, so a threshold or the K-th best score bounds those worth counting.
Each overlap formula divides two whole numbers once, so equal fractions are exact ties. Cosines are
rounded to 12 decimals, and a score within TOLERANCE of a threshold is on it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from docsim_xml.arrays import Floats, Ints, offsets, ranges
from docsim_xml.measures.engine.counting import make_scratch
from docsim_xml.measures.engine.index import CHUNK, Index, Rows, build_index, without_unshared
from docsim_xml.measures.engine.selecting import score_rows, select_rows
from docsim_xml.measures.formulas import similarity
from docsim_xml.measures.scorer import TOLERANCE, Links, Wanted, track_blocks
from docsim_xml.measures.tasks import empty_results, in_tasks, links_in, sorted_if_few
from docsim_xml.threads import in_threads, thread_count

if TYPE_CHECKING:
    from docsim_xml.measures.sparse import SparseScorer

SCORES_A_TASK = 2**27
"""A fraction of a second's work."""
LARGEST_SET = 2**16 - 1
"""Sets are counted in 16 bits; larger ones go the way of weights."""
_DOCUMENTS_FOR_BITS, _MEAN_COUNT_AS_BITS = 500, 32
"""A bit line has room for 512 documents, and each occurrence in a bag takes a line of its own."""


class Engine:
    """Does a SparseScorer's large jobs, on all cores."""

    def __init__(self, scorer: SparseScorer) -> None:
        self.formula, self.feature_count = scorer.formula, scorer.feature_count
        weights, features, starts = scorer.weights, scorer.features, scorer.starts
        if scorer.sizes.max() > LARGEST_SET:
            weights = np.ones(len(features)) if weights is None else weights
        elif weights is not None and _is_better_as_sets(weights, scorer.size):
            # A bag is the set of its (feature, k-th occurrence) pairs.
            counts, most = np.asarray(weights, np.int64), np.zeros(self.feature_count, np.int64)
            np.maximum.at(most, features, counts)
            features, starts = ranges(offsets(most)[features], counts), offsets(counts)[starts]
            weights, self.feature_count = None, int(most.sum())
        rows = Rows(
            starts=np.array(starts, np.int64),
            features=np.require(features, np.int32, ["C", "W"]).view(np.uint32),
            weights=None if weights is None else np.require(weights, np.float64, ["C", "W"]),
            sizes=scorer.sizes.copy(),
        )
        self.rows, self._is_filled = without_unshared(rows, self.feature_count), scorer.lengths > 0
        self._last_index: Index | None = None

    def block(self, rows: Ints, columns: Ints) -> Floats:
        """The score of every row with every column."""
        distinct, back = np.unique(columns, return_inverse=True)
        if len(distinct) < len(columns):
            return self.block(rows, distinct)[:, back]
        index, documents = self._index(columns), np.array(rows, np.int64)
        out = np.empty((len(rows), len(columns)))

        def work(part: slice) -> None:
            scratch = make_scratch(self.rows, index, documents[part])
            score_rows(self.formula, self.rows, index, scratch, documents[part], out[part])

        list(in_threads(work, track_blocks(len(rows), _rows_a_task(len(rows), len(columns)))))
        own = np.flatnonzero(index.places[rows] >= 0)  # What a document shares only with itself.
        out[own, index.places[rows[own]]] = self._is_filled[rows[own]]
        return out

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        """As `Scorer.select`."""
        columns = np.sort(columns)
        index = self._index(columns[np.argsort(self.rows.sizes[columns], kind="stable")])
        if wanted.once and not wanted.top and np.array_equal(rows, columns):
            # From its smaller side alone, a pair is half the work and more tightly bounded.
            found = self._found(index.documents, index, wanted._replace(once=False), upwards=True)
            if few := sorted_if_few(found):
                return iter([few])
        return self._found(rows, index, wanted, upwards=False)

    def _found(self, rows: Ints, index: Index, wanted: Wanted, *, upwards: bool) -> Iterator[Links]:
        def task(documents: Ints) -> tuple[Links, int]:
            minimum = float(wanted.least(documents).min()) - TOLERANCE
            windows = self._windows(documents, index, minimum)
            if upwards:
                windows[:, 0] = index.places[documents] // CHUNK * CHUNK
            limits = minimum, int(wanted.top), wanted.barred(documents), windows
            scratch = make_scratch(self.rows, index, documents)
            results = empty_results(len(documents), len(index.documents), wanted.top)
            done = select_rows(self.formula, self.rows, index, scratch, documents, limits, results)
            if upwards:
                links = links_in(results, documents)
                return links.only(index.places[links.a] < index.places[links.b]), done
            links = links_in(results, np.arange(len(documents)))
            return (links if wanted.top else links.in_order()).of_rows(documents), done

        return in_tasks(task, rows, _rows_a_task(len(rows), len(index.documents)))

    def _windows(self, documents: Ints, index: Index, minimum: float) -> Ints:
        """For each document, the places, in whole chunks, whose sizes let them reach `minimum`."""
        distinct, places = np.unique(self.rows.sizes[documents], return_inverse=True)
        sizes, smallest = distinct[:, None], index.sizes[::CHUNK]
        largest = np.append(index.sizes[CHUNK - 1 : -1 : CHUNK], index.sizes[-1])
        nearest = np.clip(sizes, smallest, largest)
        fits = similarity(self.formula, np.minimum(sizes, nearest), sizes, nearest) >= minimum
        first, end = fits.argmax(axis=1), len(smallest) - fits[:, ::-1].argmax(axis=1)
        end[~fits.any(axis=1)] = 0
        return np.column_stack([first * CHUNK, end * CHUNK])[places]

    def _index(self, documents: Ints) -> Index:
        index = self._last_index
        if index is None or not np.array_equal(index.documents, documents):
            index = build_index(self.rows, self.feature_count, np.array(documents, np.int64))
            self._last_index = index
        return index


def _is_better_as_sets(weights: Ints | Floats, documents: int) -> bool:
    """Bits are many times cheaper than numbers, if there are enough documents to fill them."""
    are_counts = weights.dtype.kind == "i"
    are_small = weights.sum() < _MEAN_COUNT_AS_BITS * len(weights)
    return bool(are_counts and are_small and documents > _DOCUMENTS_FOR_BITS)


def _rows_a_task(rows: int, columns: int) -> int:
    """Several tasks for each core, so that all finish together, and none of them long."""
    return min(rows // (4 * thread_count()) + 1, SCORES_A_TASK // columns)
