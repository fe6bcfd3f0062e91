"""Levenshtein distances by Myers's bit vectors (1999), to many sequences at once.

The innermost loop runs across the sequences of a pack, with no branch, so that the compiler turns
it into vector instructions. RapidFuzz is quicker to start, and for a few sequences.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.compiled import kernel_part, lean_kernel

Array = NDArray[Any]


def levenshtein(ids: Ints, starts: Ints, pack: Ints, vocabulary_size: int) -> Floats:
    """From each run of `ids` to each column of `pack`, which is padded with -1."""
    lanes = pack.shape[1]
    distances = np.repeat(np.diff(starts).astype(np.float64)[:, None], lanes, axis=1)
    slots = np.zeros(vocabulary_size, np.uint16)
    matches = np.zeros((64 * lanes + 1, lanes), np.uint64)
    carries = np.ones((len(ids), lanes), np.uint8)
    state = np.empty((3, lanes), np.uint64)
    _sweep(ids.view(np.uint32), starts, pack, slots, matches, carries, state, distances)
    return distances


@lean_kernel
def _sweep(
    ids: Array,
    starts: Array,
    pack: Array,
    slots: Array,
    matches: Array,
    carries: Array,
    state: Array,
    distances: Array,
) -> None:
    """Go through the pack in strips of 64 tokens, and through all the runs for each strip.

    `matches[slots[token], lane]` has a bit for each place of the token in the strip. `carries`
    says whether the table's row between two strips rises (1) or falls (2) at each token.
    """
    lanes = pack.shape[1]
    zero, one, top = np.uint64(0), np.uint64(1), np.uint64(63)
    rises, falls, in_use = state[0], state[1], state[2]
    for first in range(0, len(pack), 64):
        strip, taken = pack[first : first + 64], 0
        for lane in range(lanes):
            in_use[lane] = zero
            for place in range(len(strip)):
                token = strip[place, lane]
                if token >= 0:
                    if slots[token] == 0:
                        taken += 1
                        slots[token] = taken
                    matches[slots[token], lane] |= one << np.uint64(place)
                    in_use[lane] |= one << np.uint64(place)
        for run in range(len(starts) - 1):
            for lane in range(lanes):
                rises[lane], falls[lane] = ~zero, zero
            for place in range(starts[run], starts[run + 1]):
                found, carried = matches[slots[ids[place]]], carries[place]
                for lane in range(lanes):
                    carry, rise, fall = np.uint64(carried[lane]), rises[lane], falls[lane]
                    equal = found[lane] | (carry >> one)
                    level = (((equal & rise) + rise) ^ rise) | equal | fall
                    up, down = fall | ~(level | rise), level & rise
                    carried[lane] = (up >> top) | (down >> top << one)
                    up, down = (up << one) | (carry & one), (down << one) | (carry >> one)
                    rises[lane], falls[lane] = down | ~(level | up), up & level
            for lane in range(lanes):
                used = in_use[lane]
                distances[run, lane] += _bits(rises[lane] & used) - _bits(falls[lane] & used)
        for lane in range(lanes):
            for place in range(len(strip)):
                if strip[place, lane] >= 0:
                    slots[strip[place, lane]] = 0
        for slot in range(taken + 1):
            for lane in range(lanes):
                matches[slot, lane] = zero


@kernel_part
def _bits(word: Any) -> Any:
    """The number of set bits, in the form that the compiler knows as one instruction."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count
