"""The pairs that can reach a score, found from their rare terms alone.

A row follows the lists of its terms, the shortest lists first. Once the terms that are left weigh
too little to bring in a column of some size, such columns are no longer followed. Those met so far
that might still reach the score are then counted in full, so nothing is missed or estimated.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from docsim_xml.measures.compiled import kernel, kernel_part
from docsim_xml.measures.scorer import TOLERANCE
from docsim_xml.measures.wording import formula

likeness, in_context = kernel_part(formula.likeness), kernel_part(formula.in_context)
least_shared = kernel_part(formula.least_shared)
before_context = kernel_part(formula.before_context)

ROUNDS = 32
"""Round k takes the lists of fewer than 2**k columns."""
MARGIN = 2.0
"""Lists are followed as if what is left weighed so many times more: far fewer columns then need
counting in full."""
LIKELIEST = 100
"""For each of the `top`, so many of the columns met first are scored to raise the floor early."""


class Rows(NamedTuple):
    starts: NDArray[np.int64]
    terms: NDArray[np.int32]
    weights: NDArray[np.int32]
    sizes: NDArray[np.float64]
    chance_roots: NDArray[np.float64]
    neighbours: NDArray[np.int64]


class Lists(NamedTuple):
    """The columns, at *places* in order of size, and for each term those that hold it."""

    documents: NDArray[np.int64]  # by place
    sizes: NDArray[np.float64]  # by place
    starts: NDArray[np.int64]  # by term
    places: NDArray[np.int32]
    weights: NDArray[np.int32]
    rounds: NDArray[np.int8]  # by term; 0 if it leads to no other document


class Scratch(NamedTuple):
    """The working memory of one task."""

    shared: NDArray[np.int64]  # by place; all zero between rows
    touched: NDArray[np.int32]
    needed: NDArray[np.float64]  # by band, what must have been added up for a closer look
    shift: int  # takes a place to its band
    best: NDArray[np.float64]  # the `top` highest scores, falling
    rounds: NDArray[np.int8]  # by entry of the row
    weights: NDArray[np.float64]  # by round
    followed: NDArray[np.int64]  # by round, the end of the places that it reached


@kernel
def add_shared(entries: Any, lists: Any, documents: Any, shared: Any) -> None:
    """Add to each document's line of `shared` what it has in common with each place."""
    (starts, terms, weights), (firsts, places, theirs) = entries, lists
    for number in range(len(documents)):
        for entry in range(starts[documents[number]], starts[documents[number] + 1]):
            for at in range(np.uint32(firsts[terms[entry]]), np.uint32(firsts[terms[entry] + 1])):
                shared[number, np.uint32(places[at])] += min(weights[entry], theirs[at])


@kernel
def select_rows(rows: Any, lists: Any, scratch: Any, job: Any, results: Any) -> int:
    """Find each document's columns, from its place `low` on, that reach its floor and are not
    barred. With a `top`, these include its best, and few more.

    Results follow each other in `found` and `scores`, `counts` of them a document. Returns how many
    documents were done before these might overflow.
    """
    (documents, floors, lows, barred), (found, scores, counts) = job, results
    used, shift = 0, scratch.shift
    for number, row in enumerate(documents):
        if used + len(lists.documents) > len(found):
            return number
        bar = (barred[number, 0], barred[number, 1])
        reached, floor = _follow(rows, lists, scratch, row, floors[number], lows[number], bar)
        _clear(scratch.best)
        size, least = rows.sizes[row], _least_own(rows, row, floor)
        is_crowded = reached > 2 * len(scratch.needed)
        for band in range(is_crowded * len(scratch.needed)):
            first, last = band << shift, ((band + 1) << shift) - 1
            needed = least_shared(size, lists.sizes[first], least)
            scratch.needed[band] = needed - _missed(scratch, last)
        for place in scratch.touched[:reached]:
            shared, scratch.shared[place] = float(scratch.shared[place]), 0
            if is_crowded and shared < scratch.needed[place >> shift]:
                continue
            missed, other = _missed(scratch, np.int64(place)), lists.sizes[place]
            if min(shared + missed, other) < least_shared(size, other, least):
                continue
            column = lists.documents[place]
            if bar[0] <= column < bar[1]:
                continue
            value = _score(rows, row, column, _shared(rows, row, column) if missed else shared)
            if value >= least:
                before = _beside(rows, rows.neighbours[0], row, column)
                value = in_context(value, before, _beside(rows, rows.neighbours[1], row, column))
            if value >= floor:
                found[used], scores[used] = column, value
                used, counts[number] = used + 1, counts[number] + 1
                floor = max(floor, _offer(scratch.best, value))
                least = _least_own(rows, row, floor)
    return len(documents)


@kernel_part
def _follow(
    rows: Any, lists: Any, scratch: Any, row: int, floor: float, low: int, bar: Any
) -> tuple[Any, float]:
    """Add up what the row shares; return how many places that reached, and the floor by then."""
    first, last = rows.starts[row], rows.starts[row + 1]
    _clear(scratch.weights)
    for entry in range(first, last):
        scratch.rounds[entry - first] = lists.rounds[rows.terms[entry]]
        scratch.weights[scratch.rounds[entry - first]] += rows.weights[entry]
    left, high, reached = rows.sizes[row] - scratch.weights[0], len(lists.documents), np.int64(0)
    for turn in range(1, ROUNDS):
        if scratch.weights[turn] and low < high:
            likeliest = min(reached, LIKELIEST * len(scratch.best))
            floor = _floor_so_far(rows, lists, scratch, row, likeliest, bar, floor)
            least = _least_own(rows, row, floor)
            high = _reach(lists.sizes, rows.sizes[row], MARGIN * left, least, low, high)
            for entry in range(first, last if low < high else first):
                if scratch.rounds[entry - first] == turn:
                    term, weight = rows.terms[entry], rows.weights[entry]
                    reached = _add(lists, scratch, term, weight, low, high, reached)
        scratch.followed[turn] = high
        left -= scratch.weights[turn]
    # From here on, each round's weight stands for that of all rounds from it.
    for turn in range(ROUNDS - 2, 0, -1):
        scratch.weights[turn] += scratch.weights[turn + 1]
    return reached, floor


@kernel_part
def _add(
    lists: Any, scratch: Any, term: int, weight: int, low: int, high: int, reached: Any
) -> Any:
    # From the end of the list where the places wanted are.
    at, end, step = lists.starts[term], lists.starts[term + 1], 1
    if low:
        at, end, step = end - 1, at - 1, -1
    while at != end:
        place = lists.places[at]
        if low <= place < high:
            scratch.touched[reached] = place
            reached += scratch.shared[place] == 0
            scratch.shared[place] += min(weight, lists.weights[at])
        elif place < low or not low:
            break
        at += step
    return reached


@kernel_part
def _reach(sizes: Any, size: float, left: float, least: float, low: int, high: int) -> int:
    """Bisect for the first place that is too large to be brought in by what is `left`."""
    while low < high:
        middle = (low + high) // 2
        if left >= least_shared(size, sizes[middle], least):
            low = middle + 1
        else:
            high = middle
    return low


@kernel_part
def _floor_so_far(
    rows: Any, lists: Any, scratch: Any, row: int, reached: Any, bar: Any, floor: float
) -> float:
    """The score that `top` columns have by what has been added up, if that is above the floor."""
    _clear(scratch.best)
    for place in scratch.touched[:reached]:
        shared = float(scratch.shared[place])
        if shared >= least_shared(rows.sizes[row], lists.sizes[place], floor):
            column = lists.documents[place]
            is_barred = bar[0] <= column < bar[1]
            value = 0.0 if is_barred else _score(rows, row, column, shared)
            floor = max(floor, _offer(scratch.best, value))
    return floor


@kernel_part
def _missed(scratch: Any, place: Any) -> Any:
    """The weight of the terms that were not followed as far as this place."""
    if place < scratch.followed[ROUNDS - 1]:
        return 0.0
    turn = 1
    while place < scratch.followed[turn]:
        turn += 1
    return scratch.weights[turn]


@kernel_part
def _least_own(rows: Any, row: int, floor: float) -> Any:
    """The score that a column needs by itself, if neighbours raise it as far as they can."""
    has_neighbours = max(rows.neighbours[0, row], rows.neighbours[1, row]) >= 0
    return (before_context(floor) if has_neighbours else floor) - TOLERANCE


@kernel_part
def _score(rows: Any, a: int, b: int, shared: float) -> Any:
    chance = rows.chance_roots[a] * rows.chance_roots[b]
    return likeness(shared, rows.sizes[a], rows.sizes[b], chance)


@kernel_part
def _beside(rows: Any, side: Any, row: int, column: int) -> Any:
    a, b = side[row], side[column]
    return 0.0 if a < 0 or b < 0 else _score(rows, a, b, _shared(rows, a, b))


@kernel_part
def _shared(rows: Any, a: int, b: int) -> float:
    total, i, j = 0, rows.starts[a], rows.starts[b]
    while i < rows.starts[a + 1] and j < rows.starts[b + 1]:
        x, y = rows.terms[i], rows.terms[j]
        total += (x == y) * min(rows.weights[i], rows.weights[j])
        i, j = i + (x <= y), j + (y <= x)
    return float(total)


@kernel_part
def _offer(best: Any, value: float) -> Any:
    """Put a score among the best, and return the lowest of them."""
    for at in range(len(best)):
        if value > best[at]:
            best[at], value = value, best[at]
    return best[-1] if len(best) else 0.0


@kernel_part
def _clear(values: Any) -> None:
    for at in range(len(values)):
        values[at] = 0
