"""What one row has in common with each column: the inner loops of the engine.

Arrays that may be None are passed as arguments of their own, because numba then compiles only
the branch that applies. Loops run from 0 over slices, or on unsigned numbers, so that they
vectorise and need no checks for negative indices.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from docsim_xml.measures.compiled import kernel_part
from docsim_xml.measures.engine.index import CHUNK, Index, Rows, aligned_zeros, padded
from docsim_xml.measures.formulas import COSINE

#: Six bit planes hold a sum of so many bit lines.
ROUND = 63
#: The lowest bit of each byte of a word.
LOW_BITS = 0x0101010101010101


class Scratch(NamedTuple):
    """The working memory of one task."""

    shared: NDArray[Any]  # by place, the intersection; all zero between rows
    planes: NDArray[np.int64]  # six for the bits of a sum, one for its bytes
    sum_bytes: NDArray[np.uint8]  # that last plane; a kernel takes long to compile a view
    #: The row's slots and weights: the frequent from the front, the rare from the back.
    slots: NDArray[np.int32]
    weights: NDArray[np.float64]
    touched: NDArray[np.uint32]
    peaks: NDArray[Any]  # by chunk, the largest intersection
    #: `shared` and `peaks` seen as integers: in the same order, and their maximum vectorises.
    ordered: tuple[NDArray[Any], NDArray[Any]]


def make_scratch(rows: Rows, index: Index, documents: NDArray[np.int64]) -> Scratch:
    """Working memory for counting the given rows."""
    room = padded(len(index.documents))
    longest = int((rows.starts[documents + 1] - rows.starts[documents]).max()) + 1
    number, integer = (np.uint16, np.uint16) if rows.weights is None else (np.float64, np.int64)
    shared, peaks = aligned_zeros((room,), number), np.empty(room // CHUNK, number)
    planes = aligned_zeros((7, room // 64), np.int64)
    return Scratch(
        shared=shared,
        planes=planes,
        sum_bytes=planes[6].view(np.uint8),
        slots=np.empty(longest, np.int32),
        weights=np.ones(longest),
        touched=np.empty(room + 1, np.uint32),
        peaks=peaks,
        ordered=(shared.view(integer), peaks.view(integer)),
    )


@kernel_part
def split_row(rows: Any, weights: Any, index: Any, row: int, scratch: Any) -> tuple[int, int]:
    """Put the row into scratch; return where its frequent features end and its rare ones start."""
    front, back = 0, len(scratch.slots)
    for entry in range(rows.starts[row], rows.starts[row + 1]):
        slot = index.slots[rows.features[entry]]
        # Writing to both ends spares a branch that cannot be predicted.
        scratch.slots[front] = scratch.slots[back - 1] = slot
        if weights is not None:
            scratch.weights[front] = scratch.weights[back - 1] = weights[entry]
        front += (slot >= 0) & (slot < index.frequent)
        back -= slot >= index.frequent
    return front, back


@kernel_part
def _common(formula: int, x: float, y: float) -> float:
    return x * y if formula == COSINE else (x if x < y else y)


@kernel_part
def add_rare(
    formula: int, index: Any, weights: Any, scratch: Any, rare: int, low: int, high: int, room: int
) -> int:
    """Add the rare features for places low to high, and return how many places they reach.

    These are listed in `touched`, and counted, only until there are more than `room`.
    """
    shared, postings = scratch.shared, index.postings
    reached = 0
    for entry in range(rare, len(scratch.slots)):
        slot, weight = scratch.slots[entry], scratch.weights[entry]
        first, last = index.starts[slot], index.starts[slot + 1]
        if low > 0:
            first = _bisect(postings, first, last, low)
        if high < len(index.documents):
            last = _bisect(postings, first, last, high)
        if reached <= room:
            for posting in range(first, last):
                scratch.touched[reached] = postings[posting]
                reached += shared[postings[posting]] == 0
        for posting in range(first, last):
            if weights is None:
                shared[postings[posting]] += 1
            else:
                shared[postings[posting]] += _common(formula, weight, weights[posting])
    return reached


@kernel_part
def _bisect(postings: Any, first: Any, last: Any, place: int) -> Any:
    one = np.uint64(1)
    length = last - first
    while length > one:
        half = length >> one
        first += half * np.uint64(postings[first + half - one] < place)
        length -= half
    return first + np.uint64(length == one and postings[first] < place)


@kernel_part
def add_frequent(
    formula: int, words: Any, numbers: Any, scratch: Any, frequent: int, low: int, high: int
) -> None:
    """Add the frequent features for places low to high."""
    if words is not None:
        for first in range(0, frequent, ROUND):
            _sum_lines(words, scratch.slots[first : min(first + ROUND, frequent)], scratch.planes)
            _unpack(scratch.planes, scratch.sum_bytes, scratch.shared, low, high)
    if numbers is not None:
        shared = scratch.shared[low:high]
        for entry in range(frequent):
            line, weight = numbers[scratch.slots[entry]][low:high], scratch.weights[entry]
            for place in range(len(line)):
                shared[place] += _common(formula, weight, line[place])


@kernel_part
def frequent_at(
    formula: int, bits: Any, numbers: Any, scratch: Any, frequent: int, place: int
) -> float:
    """What `add_frequent` would add at one place."""
    total = 0.0
    if bits is not None:
        bit, byte = divmod(place, bits.shape[1])
        for entry in range(frequent):
            total += (bits[scratch.slots[entry], byte] >> bit) & 1
    if numbers is not None:
        for entry in range(frequent):
            total += _common(formula, scratch.weights[entry], numbers[scratch.slots[entry], place])
    return total


@kernel_part
def frequent_at_most(formula: int, scratch: Any, frequent: int) -> Any:
    """The most that `add_frequent` can add at any place (for a cosine, by Cauchy-Schwarz)."""
    total = 0.0
    for weight in scratch.weights[:frequent]:
        total += _common(formula, weight, weight)
    return np.sqrt(total) if formula == COSINE else total


@kernel_part
def _full_adder(x: int, y: int, z: int) -> tuple[int, int]:
    return x ^ y ^ z, (x & y) | (z & (x ^ y))


@kernel_part
def _slot(slots: Any, entry: int) -> Any:
    return slots[entry] if entry < len(slots) else -1


@kernel_part
def _sum_lines(bits: Any, slots: Any, planes: Any) -> None:
    """Sum bit lines, seven a pass, so that plane k holds bit k of every place's sum.

    One 512-bit instruction thus serves 512 columns.
    """
    p1, p2, p4, p8, p16, p32 = planes[0], planes[1], planes[2], planes[3], planes[4], planes[5]
    for plane in range(6):
        clear(planes[plane])
    for at in range(0, len(slots), 7):
        a, b, c = bits[_slot(slots, at)], bits[_slot(slots, at + 1)], bits[_slot(slots, at + 2)]
        d, e = bits[_slot(slots, at + 3)], bits[_slot(slots, at + 4)]
        f, g = bits[_slot(slots, at + 5)], bits[_slot(slots, at + 6)]
        for j in range(len(p1)):
            ones, two_a = _full_adder(p1[j], a[j], b[j])
            ones, two_b = _full_adder(ones, c[j], d[j])
            ones, two_c = _full_adder(ones, e[j], f[j])
            p1[j], two_d = _full_adder(ones, g[j], 0)
            twos, four_a = _full_adder(p2[j], two_a, two_b)
            p2[j], four_b = _full_adder(twos, two_c, two_d)
            p4[j], carry = _full_adder(p4[j], four_a, four_b)
            p8[j], carry = _full_adder(p8[j], carry, 0)
            p16[j], carry = _full_adder(p16[j], carry, 0)
            p32[j] ^= carry


@kernel_part
def _unpack(planes: Any, sum_bytes: Any, shared: Any, low: int, high: int) -> None:
    """Turn the planes into a byte a place, eight in each word, and add those."""
    p1, p2, p4, p8, p16, p32 = planes[0], planes[1], planes[2], planes[3], planes[4], planes[5]
    sums, width = planes[6], 8 * len(p1)
    for bit in range(low // width, (high - 1) // width + 1):
        for j in range(len(sums)):
            sums[j] = (
                (p1[j] >> bit & LOW_BITS)
                | (p2[j] >> bit & LOW_BITS) << 1
                | (p4[j] >> bit & LOW_BITS) << 2
                | (p8[j] >> bit & LOW_BITS) << 3
                | (p16[j] >> bit & LOW_BITS) << 4
                | (p32[j] >> bit & LOW_BITS) << 5
            )
        first, last = max(low - bit * width, 0), min(high - bit * width, width)
        out, part = shared[bit * width + first :], sum_bytes[first:last]
        for j in range(len(part)):
            out[j] += part[j]


@kernel_part
def clear(values: Any) -> None:
    """As `values[:] = 0`, which numba takes far longer to compile and to run."""
    for j in range(len(values)):
        values[j] = 0
