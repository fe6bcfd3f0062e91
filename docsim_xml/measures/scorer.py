"""What every measure offers once it has a corpus's features."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.features.tokens import numbering
from docsim_xml.progress import track

BLOCK_CELLS = 4_000_000
"""The memory budget: so many scores are held at a time."""
CACHED_CELLS = 50_000
"""So many scores fit in the processor's cache."""
LONGEST_TOP = 256
"""Kernels keep each row's best in order as they go, which pays for short lists only."""
DECIMALS = 12
"""The rest of a score is rounding, and would part equal ones."""
TOLERANCE = 10.0**-DECIMALS
"""Scores this near a threshold are on it, whatever floating point made of them."""
_STRIDES = 16
"""Columns that are done with are dropped in so many steps, since a scorer may index the rest."""


class Links(NamedTuple):
    """Pairs of documents, by number, and their similarities."""

    a: Ints
    b: Ints
    similarity: Floats

    @classmethod
    def joined(cls, batches: Iterable["Links"]) -> "Links":
        return cls(*map(np.concatenate, zip(*batches, strict=True)))

    def only(self, kept: Flags | Ints) -> "Links":
        return Links(self.a[kept], self.b[kept], self.similarity[kept])

    def in_order(self, top: int = 0) -> "Links":
        """By `a` and then by `b`; or of each `a` the `top` nearest, where a tie goes to `b`."""
        if not top:
            return self.only(np.argsort(self.a * (self.b.max(initial=0) + 1) + self.b))
        order = np.lexsort((self.b, -self.similarity, self.a))
        ranks = np.arange(len(order)) - self.a[order].searchsorted(self.a[order])
        return self.only(order[ranks < top])

    def of_rows(self, rows: Ints) -> "Links":
        """The same, where each `a` was a place in `rows`."""
        return self._replace(a=rows[self.a])


class Wanted(NamedTuple):
    """Which pairs to list. No document is ever paired with itself."""

    minimum: float = 0
    top: int = 0
    """Only so many for each row; 0 for all."""
    once: bool = False
    """Only those whose column comes after their row."""
    files: Ints | None = None
    """A number for each document, never falling; pairs that share one are left out."""
    floors: Floats | None = None
    """A score for each document, from `minimum` up. A scorer may leave out its pairs below that."""

    @property
    def is_selective(self) -> bool:
        """Whether most pairs may be passed over unscored."""
        return self.top <= LONGEST_TOP if self.top else self.minimum > 1e-9

    def least(self, rows: Ints) -> Floats:
        """The score that each row's pairs must reach."""
        return np.full(len(rows), float(self.minimum)) if self.floors is None else self.floors[rows]

    def barred(self, rows: Ints) -> Ints:
        """For each row, the start and the end of the range of documents that it is not to meet."""
        start, end = rows, rows + 1
        if self.files is not None:
            start = np.searchsorted(self.files, self.files[rows], "left")
            end = np.searchsorted(self.files, self.files[rows], "right")
        return np.column_stack([np.zeros_like(start) if self.once else start, end]).astype(np.int64)

    def among(self, rows: Ints, columns: Ints, scores: Floats) -> Links:
        """The wanted pairs of a block, whose columns rise. The scores are overwritten."""
        for line, (start, end) in zip(scores, columns.searchsorted(self.barred(rows)), strict=True):
            line[start:end] = -1
        floor = self.least(rows)[:, None] - TOLERANCE
        if 0 < self.top < len(columns):
            floor = np.maximum(floor, np.partition(scores, -self.top)[:, -self.top, None])
        a, b = np.divmod(np.flatnonzero(scores >= floor), len(columns))
        links = Links(a, columns[b], scores[a, b])
        return (links.in_order(self.top) if self.top else links).of_rows(rows)


class Scorer(ABC):
    """Similarities from 0 to 1 between the documents 0 to `size` - 1."""

    size: int

    @abstractmethod
    def block(self, rows: Ints, columns: Ints) -> Floats:
        """The similarity of each row document to each column document."""

    @abstractmethod
    def identities(self) -> Ints:
        """A number for each document, shared by just those that the measure cannot tell apart."""

    def distances(self, rows: Ints, columns: Ints) -> Floats | None:
        """The raw distances, for a measure that begins as one."""
        return None

    def matrix(self, documents: Ints) -> Floats:
        """All similarities among some documents."""
        return self.block(documents, documents)

    def nearest(self, rows: Ints, columns: Ints, top: int, minimum: float = 0) -> Iterator[Links]:
        """Each row's `top` nearest columns but itself."""
        return self.select(rows, columns, Wanted(minimum, top))

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        """The wanted pairs, in batches of whole rows. Override this to avoid scoring them all.

        A row's pairs are in the order of the documents, or with `top` nearest first and then so.
        """
        columns, stride = np.sort(columns), len(columns) // _STRIDES + 1
        for part in track_blocks(len(rows), BLOCK_CELLS // max(1, len(columns))):
            these = rows[part]
            start = columns.searchsorted(these.min()) // stride * stride if wanted.once else 0
            if len(others := columns[start:]):
                yield wanted.among(these, others, self.block(these, others))


def track_blocks(rows: int, step: int) -> Iterable[slice]:
    """Blocks of so many rows, behind a progress bar."""
    step = max(1, step)
    parts = [slice(start, min(start + step, rows)) for start in range(0, rows, step)]
    return track(parts, "Scoring", len(parts))


def cached_parts(rows: int, columns: int) -> list[slice]:
    """The rows of a block, in parts that stay in the processor's cache."""
    step = CACHED_CELLS // max(1, columns) + 1
    return [slice(start, start + step) for start in range(0, rows, step)]


def equal_runs(starts: Ints, *arrays: Ints | Floats) -> Ints:
    """Number the documents so that those with equal stretches of every array share a number."""
    numbers = numbering()
    stretches = []
    for array in arrays:
        data, bounds = array.tobytes(), (starts.astype(np.int64) * array.itemsize).tolist()
        stretches.append([data[start:end] for start, end in pairwise(bounds)])
    return np.array([numbers[each] for each in zip(*stretches, strict=True)], np.int64)
