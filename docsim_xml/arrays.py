"""Array types and idioms that several stages share."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Points = NDArray[np.complex128]
"""Places in the plane as x + iy, so that a distance is `abs` and a turn is a product."""


def offsets(lengths: ArrayLike) -> Ints:
    """Where each of some consecutive runs starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    bounds = offsets(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])


def batches(starts: Ints, size: int) -> Iterator[tuple[int, int]]:
    """Spans of whole runs that hold about `size` items each, given the runs' offsets."""
    first = 0
    while first < len(starts) - 1:
        last = max(first + 1, int(np.searchsorted(starts, starts[first] + size, "right")) - 1)
        yield first, last
        first = last


def run_sums(values: Ints | Floats, starts: Ints) -> Floats:
    """The sum of each run, given the runs' offsets."""
    sums, filled = np.zeros(len(starts) - 1), np.diff(starts) > 0
    sums[filled] = np.add.reduceat(values, starts[:-1][filled])
    return sums


def first_of_each(numbers: Ints) -> Ints:
    """The places, rising, at which a number comes for the first time."""
    return np.sort(np.unique(numbers, return_index=True)[1])


def in_order_of_arrival(numbers: Ints) -> Ints:
    """The same classes, numbered from 0 as each first comes."""
    _, firsts, classes = np.unique(numbers, return_index=True, return_inverse=True)
    return np.asarray(np.argsort(np.argsort(firsts))[classes])


def number_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Number the distinct keys (none negative) in rising order.

    Returns each key's number and a position of each number, as np.unique would but several
    times faster: it avoids the indirect sort wherever it can.
    """
    size, highest = len(keys), int(keys.max(initial=0))
    if highest < 2 * size:
        positions = np.full(highest + 1, -1, np.int32)
        positions[keys] = np.arange(size, dtype=np.int32)
        found = positions >= 0
        return (np.cumsum(found, dtype=np.int32) - 1)[keys], positions[found]
    shift = size.bit_length()
    if highest.bit_length() + shift <= 64:
        packed = keys.astype(np.uint64)
        packed <<= shift
        packed |= np.arange(size, dtype=np.uint32)
        packed.sort()
        order = (packed & ((1 << shift) - 1)).astype(np.int32)
        packed >>= shift
    else:
        order = np.argsort(keys).astype(np.int32)
        packed = keys[order].astype(np.uint64)
    is_new = np.ones(size, bool)
    is_new[1:] = packed[1:] != packed[:-1]
    numbers = np.empty(size, np.int32)
    numbers[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return numbers, order[is_new]
