"""The engine's two kernels: every score of some rows, or only their best."""

from typing import Any

import numpy as np

from docsim_xml.measures.compiled import kernel, kernel_part
from docsim_xml.measures.engine.counting import (
    add_frequent,
    add_rare,
    clear,
    frequent_at,
    frequent_at_most,
    split_row,
)
from docsim_xml.measures.engine.index import CHUNK
from docsim_xml.measures.formulas import similarity
from docsim_xml.measures.scorer import TOLERANCE

score = kernel_part(similarity)

#: Stands for "no document" in a list of the best; it loses every tie.
NOBODY = np.int64(2**62)
#: Following a posting again costs as much as scanning so many places.
SPARSE = 16


@kernel
def score_rows(formula: int, rows: Any, index: Any, scratch: Any, documents: Any, out: Any) -> None:
    """Fill a line of `out` for each of the documents, with its score at every place."""
    shared, sizes = scratch.shared, index.sizes
    for number, row in enumerate(documents):
        frequent, rare = split_row(rows, rows.weights, index, row, scratch)
        add_rare(formula, index, index.weights, scratch, rare, 0, len(sizes), -1)
        add_frequent(formula, index.words, index.numbers, scratch, frequent, 0, len(sizes))
        size, line = rows.sizes[row], out[number]
        for place in range(len(sizes)):
            line[place] = score(formula, np.float64(shared[place]), size, sizes[place])
        clear(shared)


@kernel
def select_rows(
    formula: int, rows: Any, index: Any, scratch: Any, documents: Any, wanted: Any, results: Any
) -> int:
    """Find each document's `top` best columns, best first, or with `top` 0 all, in any order.

    Only scores from `minimum` up count, and no column in the document's range of `barred`. The
    index must be in order of size, and only the places in a document's window are looked at.
    Results follow each other in `found` and `scores`, `counts` of them a document.
    Returns how many documents were done before these might overflow.
    """
    (minimum, top, barred, windows), (found, scores, counts) = wanted, results
    shared, bits, numbers, used = scratch.shared, index.bits, index.numbers, 0
    # One long function, since numba optimises a part again for each level of calls above it.
    for number, row in enumerate(documents):
        most_found = top or len(index.documents)
        if used + most_found > len(found):
            return number
        low, high = windows[number, 0], windows[number, 1]
        if low >= high:
            continue
        best = (found[used : used + most_found], scores[used : used + most_found], top)
        bar = (barred[number, 0], barred[number, 1])
        size, smallest = rows.sizes[row], index.sizes[low]
        frequent, rare = split_row(rows, rows.weights, index, row, scratch)
        most = frequent_at_most(formula, scratch, frequent)
        # If the frequent features alone cannot reach the minimum, the postings name all candidates.
        by_postings = frequent == 0 or _at_best(formula, most, size, smallest) < minimum
        # A scan costs the window, and some part of the whole for summing bit lines.
        room = (high - low + len(shared) // 2) // SPARSE if by_postings else -1
        reached = add_rare(formula, index, index.weights, scratch, rare, low, high, room)
        by_postings = reached <= room
        if by_postings:
            count, too_few = np.int64(0), shared.dtype.type(0)
            for place in scratch.touched[:reached]:
                if shared[place] <= too_few:
                    continue
                common, other = np.float64(shared[place]), index.sizes[place]
                if _at_best(formula, common + most, size, smallest) < minimum:
                    too_few = shared[place]
                elif score(formula, min(common + most, other), size, other) >= minimum:
                    common += frequent_at(formula, bits, numbers, scratch, frequent, place)
                    value = score(formula, common, size, other)
                    if value >= minimum:
                        count = _offer(best, count, bar, index.documents[place], value)
        else:
            add_frequent(formula, index.words, numbers, scratch, frequent, low, high)
            count = _scan(formula, index, scratch, size, low, high, bar, minimum, best)
        if minimum <= 0 and count < top:
            count = _add_strangers(index, shared, bar, best, count)
        if by_postings:
            for place in scratch.touched[:reached]:
                shared[place] = 0
        else:
            clear(shared[low:high])
        counts[number] = count
        used += counts[number]
    return len(documents)


@kernel_part
def _at_best(formula: int, common: float, size: float, smallest: float) -> Any:
    """The best score of a column that shares `common` and is of at least the `smallest` size."""
    return score(formula, common, size, max(smallest, common))


@kernel_part
def _scan(
    formula: int, index: Any, scratch: Any, size: float, low: int, high: int, bar: Any,
    minimum: float, best: Any,
) -> Any:  # fmt: skip
    """Offer the places from low to high, passing over each chunk whose peak is too low."""
    shared, sizes, peaks = scratch.shared, index.sizes, scratch.peaks
    found, scores, top = best
    if top:
        for place in index.places[bar[0] : bar[1]]:
            if place >= 0:
                shared[place] = 0
    # Some column of each chunk has its peak, so the best peaks give a floor for the best columns.
    floor, count = minimum, np.int64(0)
    for chunk in range(low // CHUNK, high // CHUNK):
        scratch.ordered[1][chunk] = _peak(scratch.ordered[0], chunk * CHUNK)
        if top:
            largest = sizes[min((chunk + 1) * CHUNK, len(sizes)) - 1]
            value = score(formula, np.float64(peaks[chunk]), size, largest)
            if value > floor:
                count = _offer(best, count, bar, NOBODY, value)
                floor = scores[top - 1] if count == top else floor
    count = np.int64(0)
    for chunk in range(low // CHUNK, high // CHUNK):
        first = chunk * CHUNK
        bound = _at_best(formula, np.float64(peaks[chunk]), size, sizes[first])
        if bound < floor - TOLERANCE or bound == 0:
            continue
        if 0 < top == count and bound == scores[top - 1] and index.earliest[chunk] > found[top - 1]:
            continue
        too_few = shared.dtype.type(0)
        for place in range(np.uint64(first), np.uint64(first + CHUNK)):
            if shared[place] > too_few:
                common = np.float64(shared[place])
                value = score(formula, common, size, sizes[place])
                if value >= floor:
                    count = _offer(best, count, bar, index.documents[place], value)
                    floor = scores[top - 1] if 0 < top == count else floor
                else:  # The later columns are no smaller, so they need more.
                    too_few = shared[place]
    return count


@kernel_part
def _peak(shared: Any, first: int) -> Any:
    peak = shared.dtype.type(0)
    for place in range(CHUNK):
        peak = max(peak, shared[np.uint64(first + place)])
    return peak


@kernel_part
def _offer(best: Any, count: Any, bar: Any, document: Any, value: float) -> Any:
    """Add a column to the best, where a tie goes to the earlier document; return their number."""
    found, scores, top = best
    if bar[0] <= document < bar[1]:
        return count
    at = count
    while top and at > 0:
        if value < scores[at - 1] or (value == scores[at - 1] and document >= found[at - 1]):
            break
        if at < top:
            found[at], scores[at] = found[at - 1], scores[at - 1]
        at -= 1
    if at < len(found):
        found[at], scores[at] = document, value
    return min(count + 1, len(found))


@kernel_part
def _add_strangers(index: Any, shared: Any, bar: Any, best: Any, count: Any) -> Any:
    """Fill the best with the earliest columns that share nothing."""
    document = index.first
    while count < best[2] and document < len(index.places):
        if bar[0] <= document < bar[1]:
            document = bar[1]
            continue
        if index.places[document] >= 0 and shared[index.places[document]] == 0:
            count = _offer(best, count, bar, document, 0.0)
        document += 1
    return count
