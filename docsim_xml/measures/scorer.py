"""What every measure offers once it has a corpus's features."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.tokens import numbering

BLOCK_CELLS = 4_000_000
TOLERANCE = 1e-12
"""Scores this near a threshold are on it, whatever floating point made of them."""


class Links(NamedTuple):
    """Pairs of documents, by number, and their similarities."""

    a: Ints
    b: Ints
    similarity: Floats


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

    def above(self, rows: Ints, columns: Ints | None, minimum: float) -> Iterator[Links]:
        """Each pair at or above `minimum`; with no columns, each pair among the rows, once."""
        others = rows if columns is None else columns
        for part in _row_blocks(rows, len(others)):
            scores = self.block(part, others)
            wanted = scores >= minimum - TOLERANCE
            if columns is None:
                wanted &= part[:, None] < others
            a, b = np.nonzero(wanted)
            yield Links(part[a], others[b], scores[a, b])

    def nearest(self, rows: Ints, columns: Ints, top: int, minimum: float = 0) -> Iterator[Links]:
        """Each row's `top` nearest columns but itself, nearest first, ties in column order."""
        for part in _row_blocks(rows, len(columns)):
            scores = self.block(part, columns)
            scores[part[:, None] == columns] = -1
            order = np.argsort(-scores, axis=1, kind="stable")[:, :top]
            best = np.take_along_axis(scores, order, axis=1)
            a, rank = np.nonzero(best >= minimum - TOLERANCE)
            yield Links(part[a], columns[order[a, rank]], best[a, rank])


def _row_blocks(rows: Ints, width: int) -> Iterator[Ints]:
    step = max(1, BLOCK_CELLS // max(1, width))
    return (rows[start : start + step] for start in range(0, len(rows), step))


def equal_runs(starts: Ints, *arrays: Ints | Floats) -> Ints:
    """Number the documents so that those with equal stretches of every array share a number."""
    numbers = numbering()
    spans = zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True)
    return np.array(
        [numbers[b"".join(a[s:e].tobytes() for a in arrays)] for s, e in spans], np.int64
    )
