"""The columns of a job, arranged so that one row is counted against all of them at once.

A feature that many columns hold is a dense line over the columns: a bit each for sets, a number
each for weights. Any other has a list of postings.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from docsim_xml.measures.compiled import kernel

#: Columns are passed over in chunks of this many, by the chunk's best possible score.
CHUNK = 256
#: A feature is frequent when one column in so many holds it. Bit lines are cheap, so more qualify.
FREQUENT_AS_BITS, FREQUENT_AS_NUMBERS = 128, 4
#: A list no longer than this is quicker than any line.
SHORT_POSTINGS = 16


class Rows(NamedTuple):
    """All documents, as the parts of a CSR matrix. Sets have no weights.

    A feature of one document alone is left out, though it counts towards the size.
    """

    starts: NDArray[np.int64]
    features: NDArray[np.uint32]
    weights: NDArray[np.float64] | None
    sizes: NDArray[np.float64]


class Index(NamedTuple):
    """The columns, each at a *place*; the features, each in a *slot*, the frequent ones first."""

    documents: NDArray[np.int64]  # by place
    sizes: NDArray[np.float64]  # by place
    places: NDArray[np.int64]  # by document; -1 for one that is no column
    earliest: NDArray[np.int64]  # by chunk, the lowest document
    first: int  # the lowest of all
    slots: NDArray[np.int32]  # by feature; -1 for one that no column holds
    frequent: int
    #: Place p is bit p // width of byte p % width, so that a run of bytes unpacks to a run of
    #: places. A last line of zeros pads the groups in which lines are added.
    bits: NDArray[np.uint8] | None
    words: NDArray[np.int64] | None  # the same bits, 64 at a time
    numbers: NDArray[np.float64] | None
    starts: NDArray[np.uint64]  # by slot, into the postings
    postings: NDArray[np.uint32]  # places, ascending
    weights: NDArray[np.float64] | None  # by posting


def padded(columns: int) -> int:
    """Room for so many columns in whole chunks, and in whole cache lines of bits."""
    return -(-columns // 512) * 512


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    start = -room.ctypes.data % 64
    return room[start : start + size].view(dtype).reshape(shape)


def without_unshared(rows: Rows, feature_count: int) -> Rows:
    """The rows without the features that one alone holds, which among long n-grams is most."""
    weights = None if rows.weights is None else np.empty_like(rows.weights)
    kept = Rows(np.zeros_like(rows.starts), np.empty_like(rows.features), weights, rows.sizes)
    _copy_shared(rows, kept, weights, np.zeros(feature_count, np.uint8))
    return kept


@kernel
def _copy_shared(rows: Any, kept: Any, weights: Any, seen: Any) -> None:
    for feature in rows.features:
        seen[feature] = min(seen[feature] + 1, 2)
    used = 0
    for document in range(len(rows.sizes)):
        for entry in range(rows.starts[document], rows.starts[document + 1]):
            kept.features[used] = rows.features[entry]
            if weights is not None:
                weights[used] = rows.weights[entry]
            used += seen[rows.features[entry]] > 1
        kept.starts[document + 1] = used


def build_index(rows: Rows, feature_count: int, documents: NDArray[np.int64]) -> Index:
    """Index the given documents, in the given order."""
    weighted = rows.weights is not None
    places = np.full(len(rows.sizes), -1)
    places[documents] = np.arange(len(documents))
    held = np.zeros(feature_count, np.int32)
    _count_holders(rows, documents, held)
    shared = np.flatnonzero(held > 0)
    limit = len(documents) // (FREQUENT_AS_NUMBERS if weighted else FREQUENT_AS_BITS)
    is_frequent = held[shared] > max(limit, SHORT_POSTINGS)
    frequent = int(is_frequent.sum())
    shared = np.concatenate([shared[is_frequent], shared[~is_frequent]])
    slots = np.full(feature_count, -1, np.int32)
    slots[shared] = np.arange(len(shared))
    starts = np.zeros(len(shared) + 1, np.uint64)
    starts[frequent + 1 :] = np.cumsum(held[shared[frequent:]])
    lines = 0 if weighted else frequent + 1
    bits = aligned_zeros((lines, padded(len(documents)) // 8), np.uint8)

    index = Index(
        documents=documents,
        sizes=rows.sizes[documents],
        places=places,
        earliest=np.minimum.reduceat(documents, np.arange(0, len(documents), CHUNK)),
        first=int(documents.min()),
        slots=slots,
        frequent=frequent,
        bits=None if weighted else bits,
        words=None if weighted else bits.view(np.int64),
        numbers=np.zeros((frequent, len(documents))) if weighted else None,
        starts=starts,
        postings=np.empty(starts[-1], np.uint32),
        weights=np.empty(starts[-1]) if weighted else None,
    )
    _fill(rows, index, starts.copy(), index.bits, rows.weights)
    return index


@kernel
def _count_holders(rows: Any, documents: Any, held: Any) -> None:
    for document in documents:
        for feature in rows.features[rows.starts[document] : rows.starts[document + 1]]:
            held[feature] += 1


@kernel
def _fill(rows: Any, index: Any, ends: Any, bits: Any, weights: Any) -> None:
    # numba drops the branches that an argument of None rules out.
    width = 1 if bits is None else bits.shape[1]
    for place, document in enumerate(index.documents):
        bit, byte = divmod(place, width)
        for entry in range(rows.starts[document], rows.starts[document + 1]):
            slot = index.slots[rows.features[entry]]
            if slot >= index.frequent:
                index.postings[ends[slot]] = place
                if weights is not None:
                    index.weights[ends[slot]] = weights[entry]
                ends[slot] += np.uint64(1)
            elif slot >= 0:
                if bits is not None:
                    bits[slot, byte] |= 1 << bit
                if weights is not None:
                    index.numbers[slot, place] = weights[entry]
