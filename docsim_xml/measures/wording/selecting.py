"""Large jobs of `wording`, on all cores. Importing this loads numba."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from docsim_xml.arrays import Ints
from docsim_xml.measures.engine import PAIRS_A_TASK, PAIRS_HELD
from docsim_xml.measures.scorer import TOLERANCE, Links, Wanted, track_blocks
from docsim_xml.measures.wording.kernel import ROUNDS, Lists, Rows, Scratch, select_rows
from docsim_xml.threads import in_threads

if TYPE_CHECKING:
    from docsim_xml.measures.wording import Wording

ROWS_A_TASK = 1024


class Selection:
    """The wanted pairs that some columns have with any rows."""

    def __init__(self, scorer: Wording, columns: Ints, wanted: Wanted) -> None:
        held, self._columns, self._wanted = scorer.rows, np.sort(columns), wanted
        self._rows = Rows(
            held.starts.astype(np.int64),
            np.require(held.features, np.int32, ["C", "W"]),
            np.require(held.weights, np.int32, ["C", "W"]),
            held.sizes.copy(),
            scorer.chance_roots.copy(),
            scorer.neighbours.copy(),
        )
        documents = self._columns[np.argsort(held.sizes[self._columns], kind="stable")]
        shape = scorer.size, held.feature_count
        by_term = csr_array((held.weights, held.features, held.starts), shape)[documents].tocsc()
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
        is_all_pairs = wanted.once and not wanted.top and np.array_equal(rows, self._columns)
        if is_all_pairs and (few := self._few_pairs()):
            yield few
        else:
            yield from self._found(rows, wanted, np.zeros(len(rows), np.int64))

    def _few_pairs(self) -> Links | None:
        """All pairs, each found from its smaller side, whose rarest terms then suffice; or None
        if they are too many to hold and sort."""
        documents, batches, total = self._lists.documents, [], 0
        above = np.arange(1, len(documents) + 1)
        for links in self._found(documents, self._wanted._replace(once=False), above):
            batches.append(links)
            if (total := total + len(links.a)) > PAIRS_HELD:
                return None
        a, b, scores = map(np.concatenate, zip(*batches, strict=True))
        a, b = np.minimum(a, b), np.maximum(a, b)
        order = np.lexsort((b, a))
        return Links(a[order], b[order], scores[order])

    def _found(self, rows: Ints, wanted: Wanted, lows: Ints) -> Iterator[Links]:
        def work(part: slice) -> tuple[Links, slice]:
            documents = np.array(rows[part], np.int64)
            room = PAIRS_A_TASK + len(self._columns)
            found, scores = np.empty(room, np.int64), np.empty(room)
            counts, barred = np.zeros(len(documents), np.int64), wanted.barred(documents)
            job = documents, wanted.least(documents) - TOLERANCE, lows[part], barred
            scratch = self._scratch(documents)
            done = select_rows(self._rows, self._lists, scratch, job, (found, scores, counts))
            ranks = np.repeat(np.arange(len(documents)), counts)
            links = Links(ranks, found[: len(ranks)], scores[: len(ranks)])
            if wanted.top and wanted.minimum <= TOLERANCE:
                links = self._with_strangers(links, counts[:done], barred)
            ranks, found, scores = _in_order(links, wanted.top)
            return Links(documents[ranks], found, scores), slice(part.start + done, part.stop)

        for links, rest in in_threads(work, track_blocks(len(rows), ROWS_A_TASK)):
            yield links
            while rest.start < rest.stop:  # So many pairs that their reader sets the pace.
                links, rest = work(rest)
                yield links

    def _scratch(self, documents: Ints) -> Scratch:
        longest = (self._rows.starts[documents + 1] - self._rows.starts[documents]).max()
        return Scratch(
            shared=np.zeros(len(self._columns), np.int64),
            touched=np.empty(len(self._columns) + 1, np.int32),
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
        return Links(*map(np.concatenate, zip(*parts, strict=True)))


def _in_order(links: Links, top: int) -> Links:
    ranks, columns, scores = links
    if not top:
        order = np.lexsort((columns, ranks))
    else:
        order = np.lexsort((columns, -scores, ranks))
        order = order[np.arange(len(order)) - ranks[order].searchsorted(ranks[order]) < top]
    return Links(ranks[order], columns[order], scores[order])
