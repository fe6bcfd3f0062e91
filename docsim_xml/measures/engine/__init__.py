"""The compiled engine behind the overlap measures and the cosine. Importing it loads numba.

Columns are in order of size, so a threshold or the K-th best score bounds those worth counting.
Each overlap formula divides two whole numbers once, so equal fractions are exact ties. Cosines are
rounded to 12 decimals, and a score within TOLERANCE of a threshold is on it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from docsim_xml.arrays import Floats, Ints, offsets, ranges
from docsim_xml.measures.engine.counting import make_scratch
from docsim_xml.measures.engine.index import CHUNK, Index, Rows, build_index, without_unshared
from docsim_xml.measures.engine.selecting import score_rows, select_rows
from docsim_xml.measures.formulas import similarity
from docsim_xml.measures.scorer import TOLERANCE, Links, Wanted, track_blocks
from docsim_xml.threads import in_threads, thread_count

if TYPE_CHECKING:
    from docsim_xml.measures.sparse import SparseScorer

PAIRS_A_TASK = 2**17
"""The memory budget: a task stops when it has found so many pairs, and is then taken up again."""
PAIRS_HELD = 2**20
"""Up to so many pairs are found in the quickest order, and sorted afterwards."""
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

        list(in_threads(work, _parts(len(rows), len(columns))))
        own = np.flatnonzero(index.places[rows] >= 0)  # What a document shares only with itself.
        out[own, index.places[rows[own]]] = self._is_filled[rows[own]]
        return out

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        """As `Scorer.select`."""
        columns = np.sort(columns)
        index = self._index(columns[np.argsort(self.rows.sizes[columns], kind="stable")])
        is_all_pairs = wanted.once and not wanted.top and np.array_equal(rows, columns)
        if is_all_pairs and (few := self._few_pairs(index, wanted)):
            yield few
            return
        for links in self._found(rows, index, wanted, upwards=False):
            if wanted.top:
                yield links
            else:
                runs = np.cumsum(np.diff(links.a, prepend=0) != 0)
                yield self._in_order(links, runs)

    def _few_pairs(self, index: Index, wanted: Wanted) -> Links | None:
        """All pairs, each found from its smaller side; None if they are too many to hold and sort.

        That halves the work, and bounds the scores more tightly.
        """
        batches, total = [], 0
        for a, b, scores in self._found(index.documents, index, wanted._replace(once=False), True):
            kept = index.places[a] < index.places[b]
            batches.append((np.minimum(a, b)[kept], np.maximum(a, b)[kept], scores[kept]))
            if (total := total + len(a)) > PAIRS_HELD:
                return None
        links = Links(*map(np.concatenate, zip(*batches, strict=True)))
        return self._in_order(links, links.a)

    def _in_order(self, links: Links, runs: Ints) -> Links:
        order = np.argsort(runs * len(self.rows.sizes) + links.b, kind="stable")
        return Links(links.a[order], links.b[order], links.similarity[order])

    def _found(self, rows: Ints, index: Index, wanted: Wanted, upwards: bool) -> Iterator[Links]:
        top = int(wanted.top)

        def work(part: slice) -> tuple[Links, slice]:
            documents = np.array(rows[part], np.int64)
            minimum = float(wanted.least(documents).min()) - TOLERANCE
            room = len(documents) * top or PAIRS_A_TASK + len(index.documents)
            found, scores = np.empty(room, np.int64), np.empty(room)
            counts = np.zeros(len(documents), np.int64)
            scratch = make_scratch(self.rows, index, documents)
            windows = self._windows(documents, index, minimum)
            if upwards:
                windows[:, 0] = index.places[documents] // CHUNK * CHUNK
            limits = minimum, top, wanted.barred(documents), windows
            results = found, scores, counts
            done = select_rows(self.formula, self.rows, index, scratch, documents, limits, results)
            a = np.repeat(documents, counts)
            return Links(a, found[: len(a)], scores[: len(a)]), slice(part.start + done, part.stop)

        for links, rest in in_threads(work, _parts(len(rows), len(index.documents))):
            yield links
            while rest.start < rest.stop:  # So many pairs that their reader sets the pace.
                links, rest = work(rest)
                yield links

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
    are_small_counts = weights.dtype.kind == "i" and weights.sum() < _MEAN_COUNT_AS_BITS * len(
        weights
    )
    return bool(are_small_counts and documents > _DOCUMENTS_FOR_BITS)


def _parts(rows: int, columns: int) -> Iterable[slice]:
    """Row blocks: several for each core, so that all finish together, and none of them long."""
    return track_blocks(rows, min(rows // (4 * thread_count()) + 1, SCORES_A_TASK // columns))
