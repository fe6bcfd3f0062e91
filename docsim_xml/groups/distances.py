"""Matrices of distances, made and read a few rows at a time so as to stay in the cache."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from docsim_xml.arrays import Floats, Ints

_ROWS_AT_ONCE = 128


def distances_between(similarity: Floats, rows: Ints) -> Floats:
    """In single precision, which halves the memory and hides differences of rounding."""
    distance = np.empty((len(rows), len(rows)), np.float32)
    for place, row in enumerate(rows):
        np.maximum(1 - similarity[row].astype(np.float32).take(rows), 0, out=distance[place])
    np.fill_diagonal(distance, 0)
    return cast(Floats, distance)


def rows_to_others(distance: Floats) -> Iterator[tuple[slice, Floats]]:
    """Blocks of rows and where they lie, with each item infinitely far from itself."""
    for first in range(0, len(distance), _ROWS_AT_ONCE):
        block = slice(first, first + _ROWS_AT_ONCE)
        rows = distance[block].copy()
        np.fill_diagonal(rows[:, first:], np.inf)
        yield block, rows
