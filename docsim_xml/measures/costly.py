"""What the measures share that must work through each pair: edit distances and transport.

Equal documents are measured once, the work is cut into tiles for all cores, and a search measures
only the pairs that a cheap upper bound cannot rule out.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextvars import Context
from functools import cached_property
from itertools import product

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.errors import counted
from docsim_xml.measures.effort import LONG_SECONDS, memory_size, refuse_if_too_big, warn_if_long
from docsim_xml.measures.scorer import BLOCK_CELLS, TOLERANCE, Links, Scorer, Wanted, track_blocks
from docsim_xml.progress import notice, track
from docsim_xml.threads import in_threads, thread_count

Span = tuple[int, int]
Plan = tuple[list[Span], list[Span], Callable[[Ints, Ints], Floats]]
"""How to cut the rows and the columns of a job, and what gives the distances of one tile."""
Conversion = Callable[[Floats, Ints, Ints], Floats]

_THREADED_SECONDS = 0.01
_CACHED_CELLS = 50_000
_SAMPLED_ROWS = 16
_SHARE_MEASURED_FOR_TOP = 0.1
_BOTH_WAYS = "Insertion and deletion differ in cost, so each pair has the mean of both directions."


class CostlyScorer(Scorer):
    name: str
    cheaper: str
    """A sentence that names a cheaper way."""
    lengths: Ints
    symmetric = True
    bulk_saving = 1
    """How many times cheaper a pair is in a large block than picked out alone."""
    prefers_long_rows = False
    """Whether it is quicker to have the longer of two documents as the row."""
    _has_warned = False

    @abstractmethod
    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        """For distinct documents in order of length, and a job of so many seconds."""

    @abstractmethod
    def _similarities(self, distances: Floats, rows: Ints, columns: Ints) -> Floats: ...

    @abstractmethod
    def _ceilings(self, rows: Ints, columns: Ints) -> Floats:
        """For each pair, cheaply, a value that its similarity cannot exceed."""

    @abstractmethod
    def _seconds(self, rows: Ints, columns: Ints) -> float:
        """Roughly how long one core takes for all the pairs."""

    def _bytes(self, row: int, column: int) -> float:
        """The memory that a pair needs."""
        return 0

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        return self._measure(rows, columns, lambda distances, *_: distances)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        both_ways = not self.symmetric and len(rows) > 1 and np.array_equal(rows, columns)
        if both_ways:
            notice(_BOTH_WAYS)
        return self._scores(rows, columns, both_ways)

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        if not len(rows) or not len(columns):
            return
        columns = np.sort(columns)
        if both_ways := wanted.once and not self.symmetric:
            notice(_BOTH_WAYS)
        # Choose the quicker way: every pair in bulk, or the likely ones row by row.
        saving, share = min(self.bulk_saving, len(rows)), 1.0
        if wanted.minimum > 0:
            sample = rows[:: -(-len(rows) // _SAMPLED_ROWS)]
            is_likely = self._ceilings(sample, columns) >= wanted.minimum - TOLERANCE
            share = float(np.mean(is_likely & (sample[:, None] != columns)))
        if wanted.top:
            share = min(share, max(_SHARE_MEASURED_FOR_TOP, wanted.top / len(columns)))
        kinds = self._distinct(rows)[0], self._distinct(columns)[0]
        self._announce(*kinds, min(1, share * saving) / (2 if wanted.once else 1))
        if share * saving < 1:
            for candidates in self._candidates(rows, columns, wanted._replace(top=0)):
                yield self._confirmed(candidates, wanted, both_ways)
            return
        step = BLOCK_CELLS // len(columns)
        for part in track_blocks(len(rows), step):
            these = rows[part]
            others = columns[columns >= these.min()] if wanted.once else columns
            # A new context has no progress bar, so that there are never two.
            job = (these, others, both_ways)
            scores = self._scores(*job) if len(rows) <= step else Context().run(self._scores, *job)
            yield wanted.among(these, others, scores)

    def _candidates(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        """The pairs that might be wanted, with their ceilings, in batches of whole rows."""
        for part in track_blocks(len(rows), _SAMPLED_ROWS):
            yield wanted.among(rows[part], columns, self._ceilings(rows[part], columns))

    def _confirmed(self, candidates: Links, wanted: Wanted, both_ways: bool) -> Links:
        """The candidates that are wanted once they are measured."""
        a, b, ceilings = candidates
        scores, kept = np.full(len(a), -1.0), []
        for places in np.split(np.arange(len(a)), np.flatnonzero(np.diff(a)) + 1):
            floor, most = wanted.minimum - TOLERANCE, wanted.top or len(places)
            waiting, step = places[np.argsort(-ceilings[places], kind="stable")], most
            # The likeliest first, until no other could be among the top.
            while len(waiting := waiting[ceilings[waiting] >= floor]):
                now, waiting, step = waiting[:step], waiting[step:], step * 2
                scores[now] = Context().run(self._scores, a[now[:1]], b[now], both_ways)[0]
                floor = max(floor, np.sort(scores[places])[-most:][0] - TOLERANCE)
            places = places[scores[places] >= wanted.minimum - TOLERANCE]
            order = np.argsort(-scores[places], kind="stable")
            kept.append(places[order[:most]] if wanted.top else places)
        chosen = np.concatenate(kept)
        return Links(a[chosen], b[chosen], scores[chosen])

    def _scores(self, rows: Ints, columns: Ints, both_ways: bool) -> Floats:
        scores = self._measure(rows, columns, self._similarities)
        if both_ways:
            return (scores + self._measure(columns, rows, self._similarities).T) / 2
        return scores

    def _measure(self, rows: Ints, columns: Ints, convert: Conversion) -> Floats:
        """What `convert` makes of the distance of each pair."""
        if not len(rows) or not len(columns):
            return np.empty((len(rows), len(columns)))
        (lefts, left_places), (rights, right_places) = map(self._distinct, (rows, columns))
        both, places = self._distinct(np.concatenate((rows, columns)))
        # Where the sides are much the same, half of a square holds every pair.
        is_half = self.symmetric and len(both) ** 2 < 2 * len(lefts) * len(rights)
        if is_half:
            lefts = rights = both
            left_places, right_places = np.split(places, [len(rows)])
        seconds, needed = self._announce(lefts, rights, 0.5 if is_half else 1)
        row_spans, column_spans, measure = self._plan(lefts, rights, seconds)
        tiles = []
        for (start, end), (top, bottom) in product(reversed(column_spans), row_spans):
            if is_half and self.prefers_long_rows:
                top = max(top, start)
            elif is_half:
                bottom = min(bottom, end)
            if top < bottom:
                tiles.append((slice(top, bottom), slice(start, end)))
        values = np.empty((len(lefts), len(rights)))

        def fill(tile: tuple[slice, slice]) -> None:
            these, others = lefts[tile[0]], rights[tile[1]]
            is_itself = len(these) == len(others) == 1 and these[0] == others[0]
            distances = np.zeros((1, 1)) if is_itself else measure(these, others)
            values[tile] = found = convert(distances, these, others)
            if is_half:
                values[tile[::-1]] = found.T

        in_parallel = seconds > _THREADED_SECONDS and needed * thread_count() < memory_size() / 2
        for _ in track((in_threads if in_parallel else map)(fill, tiles), "Scoring", len(tiles)):
            pass
        spread, step = np.empty((len(rows), len(columns))), _CACHED_CELLS // len(columns) + 1
        for first in range(0, len(rows), step):
            part = slice(first, first + step)
            values[left_places[part]].take(right_places, axis=1, out=spread[part], mode="clip")
        return spread

    @cached_property
    def _kinds(self) -> tuple[Ints, Ints]:
        """One document of each kind, shortest first, and each document's place among them."""
        _, firsts, kinds = np.unique(self.identities(), return_index=True, return_inverse=True)
        order = np.lexsort((firsts, self.lengths[firsts]))
        return firsts[order], np.argsort(order)[kinds]

    def _distinct(self, documents: Ints) -> tuple[Ints, Ints]:
        """As `_kinds`, for some of the documents."""
        examples, kinds = self._kinds
        present, places = np.unique(kinds[documents], return_inverse=True)
        return examples[present], places

    def _announce(self, rows: Ints, columns: Ints, share: float) -> tuple[float, float]:
        """A job's seconds and bytes. Refuses one that cannot fit, and warns of a long one."""
        largest = [(a, b) for a in rows[-2:] for b in columns[-2:] if a != b]
        needed = max((self._bytes(*pair) for pair in largest), default=0)
        refuse_if_too_big(f"Scoring the largest documents by {self.name}", needed, self.cheaper)
        seconds, pairs = self._seconds(rows, columns) * share, len(rows) * len(columns)
        waited = seconds / min(thread_count(), pairs)
        if waited >= LONG_SECONDS and not self._has_warned:
            self._has_warned = True
            documents = counted(len(np.union1d(rows, columns)), "distinct document")
            warn_if_long(f"Scoring {documents} by {self.name}", waited, self.cheaper)
        return seconds, needed
