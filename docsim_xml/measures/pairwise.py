"""What the measures share that must work through each pair: edit distances and transport.

Equal documents are measured once, the work is cut into tiles for all cores, and a search measures
only the pairs that a cheap upper bound cannot rule out.
"""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextvars import Context
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints, batches, offsets
from docsim_xml.errors import counted
from docsim_xml.measures.budget import LONG_SECONDS, memory_size, refuse_if_too_big, warn_if_long
from docsim_xml.measures.scorer import (
    BLOCK_CELLS,
    TOLERANCE,
    Links,
    Scorer,
    Wanted,
    cached_parts,
    track_blocks,
)
from docsim_xml.progress import notice, track
from docsim_xml.threads import in_threads, thread_count

Span = tuple[int, int]
TileDistances = Callable[[Ints, Ints], Floats]
Conversion = Callable[[Floats, Ints, Ints], Floats]

_THREADED_SECONDS = 0.01
"""A shorter job does not repay starting threads."""
_SAMPLED_ROWS = 8
_USUAL_UNPRUNED_SHARE = 0.08
"""Of the pairs in a search for the nearest, where a sample would cost too much."""
_RANKING_SECONDS = 2e-7
"""What it costs to bound and rank a pair. A pair that is quicker to score is not pruned."""
_WHOLE_CELLS = 25_000_000
"""Up to so many scores (200 MB) are kept, so that each pair is scored once and not twice."""
_BOTH_WAYS = "Insertion and deletion differ in cost, so each pair has the mean of both directions."


class Plan(NamedTuple):
    """How a job is cut into tiles, and what gives the distances of one."""

    row_spans: list[Span]
    column_spans: list[Span]
    distances: TileDistances


class PairwiseScorer(Scorer):
    name: str
    advice: str
    """A sentence that names a cheaper way."""
    lengths: Ints
    symmetric = True
    bulk_speedup = 1
    """How many times cheaper a pair is in a large block than picked out alone."""
    prefers_long_rows = False
    """Whether it is quicker to have the longer of two documents as the row."""
    _has_warned = False
    _last = (-1, -1), 0.0

    @abstractmethod
    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        """For distinct documents in order of length, and a job of so many seconds."""

    @abstractmethod
    def _similarities(self, distances: Floats, rows: Ints, columns: Ints) -> Floats: ...

    @abstractmethod
    def _upper_bounds(self, rows: Ints, columns: Ints) -> Floats:
        """For each pair, cheaply, a value that its similarity cannot exceed."""

    @abstractmethod
    def _seconds(self, rows: Ints, columns: Ints) -> float:
        """Roughly how long one core takes for all the pairs."""

    def _bytes(self, row: int, column: int) -> float:
        """The memory that a pair needs."""
        return 0

    def _spans(self, documents: Ints, size: int) -> list[Span]:
        """Runs of the documents, with about `size` tokens in each."""
        return list(batches(offsets(self.lengths[documents]), size))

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
        both_ways = wanted.once and not self.symmetric
        if both_ways:
            notice(_BOTH_WAYS)
        (lefts, left_places), (rights, right_places) = map(self._distinct, (rows, columns))
        # Choose the quicker way: the likely pairs row by row, or every pair in bulk.
        unpruned = self._share_unpruned(lefts, rights, wanted)
        pruned_cost = unpruned * min(self.bulk_speedup, len(rows))
        self._check_budget(lefts, rights, min(1, pruned_cost) / (2 if wanted.once else 1))
        if pruned_cost < 1:
            for candidates in self._candidates(rows, columns, wanted._replace(top=0)):
                yield self._confirmed(candidates, wanted, both_ways)
            return
        is_whole = len(lefts) * len(rights) <= _WHOLE_CELLS
        is_square = self.symmetric and not wanted.once and np.array_equal(rows, columns)
        if is_square and not is_whole and wanted.top and wanted.is_selective:
            yield from self._nearest_from_half(rows, wanted)
            return
        whole = self._scores(lefts, rights, both_ways) if is_whole else None
        for part in track_blocks(len(rows), BLOCK_CELLS // len(columns)):
            kept = columns >= (rows[part].min() if wanted.once else 0)
            if whole is None:  # A new context has no progress bar, so there are never two.
                scores = Context().run(self._scores, rows[part], columns[kept], both_ways)
            else:
                scores = whole[left_places[part]].take(right_places[kept], axis=1)
            yield wanted.among(rows[part], columns[kept], scores)

    def _nearest_from_half(self, documents: Ints, wanted: Wanted) -> Iterator[Links]:
        """Each pair is scored once, and its later document keeps it while it is among its best."""
        kept: list[Links] = []
        for part in track_blocks(len(documents), BLOCK_CELLS // len(documents)):
            rows, columns, later = documents[part], documents[part.start :], documents[part.stop :]
            scores = Context().run(self._scores, rows, columns, False)
            theirs = wanted.among(later, rows, scores[:, len(rows) :].T.copy())
            ours = wanted.among(rows, columns, scores)
            best = Links.joined([*kept, ours, theirs]).in_order(wanted.top)
            yield best.only(best.a <= rows[-1])
            kept = [best.only(best.a > rows[-1])]

    def _share_unpruned(self, rows: Ints, columns: Ints, wanted: Wanted) -> float:
        """From a few rows, the share of the pairs that their bounds will not rule out."""
        sample = rows[:: math.ceil(len(rows) / _SAMPLED_ROWS)]
        seconds = self._seconds(sample, columns)
        floors = np.full((len(sample), 1), wanted.minimum)
        is_worth_ranking = seconds > len(sample) * len(columns) * _RANKING_SECONDS
        if 0 < wanted.top < len(columns) and is_worth_ranking:
            is_much_of_job = len(rows) < 10 * len(sample)
            if is_much_of_job or seconds > LONG_SECONDS / 5:  # Or it would delay the warning.
                return _USUAL_UNPRUNED_SHARE
            scores = np.sort(self._scores(sample, columns, both_ways=False))
            floors = np.maximum(floors, scores[:, [-wanted.top - 1]])
        if not floors.any():
            return 1
        is_open = self._upper_bounds(sample, columns) >= floors - TOLERANCE
        return float(np.mean(is_open & (sample[:, None] != columns)))

    def _candidates(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        """The pairs that might be wanted, with their bounds, in batches of whole rows."""
        for part in track_blocks(len(rows), _SAMPLED_ROWS):
            yield wanted.among(rows[part], columns, self._upper_bounds(rows[part], columns))

    def _confirmed(self, candidates: Links, wanted: Wanted, both_ways: bool) -> Links:
        """The candidates that are wanted once they are measured."""
        a, b, bounds = candidates
        scores, kept = np.full(len(a), -1.0), []
        for places in np.split(np.arange(len(a)), np.flatnonzero(np.diff(a)) + 1):
            floor, most = wanted.minimum - TOLERANCE, wanted.top or len(places)
            waiting, step = places[np.argsort(-bounds[places], kind="stable")], most
            # The likeliest first, until no other could be among the top.
            while len(waiting := waiting[bounds[waiting] >= floor]):
                now, waiting = waiting[:step], waiting[step:]
                step *= 2
                scores[now] = Context().run(self._scores, a[now[:1]], b[now], both_ways)[0]
                floor = max(floor, np.sort(scores[places])[-most:][0] - TOLERANCE)
            places = places[scores[places] >= wanted.minimum - TOLERANCE]
            order = np.argsort(-scores[places], kind="stable")
            kept.append(places[order[:most]] if wanted.top else places)
        return Links(a, b, scores).only(np.concatenate(kept))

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
        seconds, needed = self._check_budget(lefts, rights, 0.5 if is_half else 1)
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
            if len(these) == len(others) == 1:
                distances = self._lone_pair(these, others, measure)
            else:
                distances = measure(these, others)
            values[tile] = found = convert(distances, these, others)
            if is_half:
                values[tile[::-1]] = found.T

        in_parallel = seconds > _THREADED_SECONDS and needed * thread_count() < memory_size() / 2
        for _ in track((in_threads if in_parallel else map)(fill, tiles), "Scoring", len(tiles)):
            pass
        spread = np.empty((len(rows), len(columns)))
        for part in cached_parts(len(rows), len(columns)):
            values[left_places[part]].take(right_places, axis=1, out=spread[part], mode="clip")
        return spread

    def _lone_pair(self, row: Ints, column: Ints, measure: TileDistances) -> Floats:
        """The last is kept, since a comparison asks for its distance and then for its score."""
        pair, (last_pair, distance) = (row[0], column[0]), self._last
        if pair != last_pair:
            distance = 0.0 if pair[0] == pair[1] else measure(row, column)[0, 0]
            self._last = pair, distance
        return np.full((1, 1), distance)

    @cached_property
    def _distinct_by_length(self) -> tuple[Ints, Ints]:
        """The distinct documents, shortest first, and each document's place among them."""
        _, firsts, copies = np.unique(self.identities(), return_index=True, return_inverse=True)
        order = np.lexsort((firsts, self.lengths[firsts]))
        return firsts[order], np.argsort(order)[copies]

    def _distinct(self, documents: Ints) -> tuple[Ints, Ints]:
        """As `_distinct_by_length`, for some of the documents."""
        examples, copies = self._distinct_by_length
        present, places = np.unique(copies[documents], return_inverse=True)
        return examples[present], places

    def _check_budget(self, rows: Ints, columns: Ints, share: float) -> tuple[float, float]:
        """A job's seconds and bytes. Refuses one that cannot fit, and warns of a long one."""
        largest = [(a, b) for a in rows[-2:] for b in columns[-2:] if a != b]
        needed = max((self._bytes(*pair) for pair in largest), default=0)
        refuse_if_too_big(f"Scoring the largest documents by {self.name}", needed, self.advice)
        seconds, pairs = self._seconds(rows, columns) * share, len(rows) * len(columns)
        waited = seconds / min(thread_count(), pairs)
        if waited >= LONG_SECONDS and not self._has_warned:
            self._has_warned = True
            documents = counted(len(np.union1d(rows, columns)), "distinct document")
            warn_if_long(f"Scoring {documents} by {self.name}", waited, self.advice)
        return seconds, needed
