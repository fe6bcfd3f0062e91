"""What the kernels that select pairs share: tasks of bounded memory, on all cores."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.scorer import Links, track_blocks
from docsim_xml.threads import in_threads

PAIRS_A_TASK = 2**17
"""The memory budget: a task stops when it has found so many pairs, and is then taken up again."""
PAIRS_HELD = 2**20
"""Up to so many pairs are found in the quickest order, and sorted afterwards."""

Results = tuple[Ints, Floats, Ints]
"""Columns and scores, those of one row after another's; and how many each row has."""
Task = Callable[[Ints], tuple[Links, int]]
"""Gives the pairs of the first of some rows, and says of how many."""


def empty_results(rows: int, columns: int, top: int = 0) -> Results:
    room = rows * top or PAIRS_A_TASK + columns
    return np.empty(room, np.int64), np.empty(room), np.zeros(rows, np.int64)


def links_in(results: Results, rows: Ints) -> Links:
    columns, scores, counts = results
    a = np.repeat(rows, counts)
    return Links(a, columns[: len(a)], scores[: len(a)])


def in_tasks(task: Task, rows: Ints, rows_a_task: int) -> Iterator[Links]:
    parts = (np.array(rows[part], np.int64) for part in track_blocks(len(rows), rows_a_task))
    for rest, (links, done) in in_threads(lambda part: (part, task(part)), parts):
        yield links
        while len(rest := rest[done:]):  # So many pairs that their reader sets the pace.
            links, done = task(rest)
            yield links


def sorted_if_few(found: Iterable[Links]) -> Links | None:
    """Pairs found from either side, each with its earlier document first; None if too many."""
    batches, total = [], 0
    for a, b, scores in found:
        batches.append(Links(np.minimum(a, b), np.maximum(a, b), scores))
        if (total := total + len(a)) > PAIRS_HELD:
            return None
    return Links.joined(batches).in_order()
