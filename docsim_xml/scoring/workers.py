"""The same reading and the same row blocks, on the machines of a Dask cluster."""

import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.errors import DocsimError
from docsim_xml.measures.scorer import Links, Scorer, Wanted, track_blocks
from docsim_xml.threads import in_order

PATIENCE_SECONDS = 10
ROWS_A_TASK = 8192
PAIRS_A_TASK = 1_000_000
"""A task stops when it has found so many pairs, and another takes up its remaining rows."""


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise DocsimError("--scheduler needs Dask: pip install 'docsim-xml[dask]'") from None
    connect: Any = Client
    try:
        client = connect(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DocsimError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
            yield client
        except (CancelledError, KilledWorker, ImportError, TimeoutError, ConnectionError) as error:
            raise DocsimError(
                f"The Dask cluster at {address} could not do the job: {error}\n"
                "It needs workers with this docsim-xml, the same files, and enough memory."
            ) from None


def _tasks_ahead(client: Any) -> int:
    return 2 * max(1, int(sum(client.nthreads().values())))


def map_on_workers(address: str, work: Callable[[Any], Any], tasks: Iterable[Any]) -> Iterator[Any]:
    """Yield `work(task)` for each task in order. Dask repeats those of a lost worker."""
    with _connected(address) as client:
        yield from in_order(
            lambda task: client.submit(work, task, pure=False), tasks, _tasks_ahead(client)
        )


def on_workers(scorer: Scorer, address: str) -> Scorer:
    """The scorer, listing its pairs on the cluster at that address, if one is given."""
    return _OnWorkers(scorer, address) if address else scorer


class _OnWorkers(Scorer):
    def __init__(self, scorer: Scorer, address: str) -> None:
        self.scorer, self.address, self.size = scorer, address, scorer.size

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self.scorer.block(rows, columns)

    def identities(self) -> Ints:
        return self.scorer.identities()

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        with _connected(self.address) as client:
            # As a task, unlike scattered data, the job outlives the loss of every worker.
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # of its size
                packed = pickle.dumps((self.scorer, columns, wanted))
                job = client.submit(pickle.loads, packed, pure=False)

            def submit(part: Ints) -> Any:
                return client.submit(_select, job, part, pure=False)

            ahead = _tasks_ahead(client)
            blocks = track_blocks(len(rows), min(ROWS_A_TASK, len(rows) // (2 * ahead)))
            for found, rest in in_order(submit, (rows[block] for block in blocks), ahead):
                yield from found
                while len(rest):
                    found, rest = submit(rest).result()
                    yield from found


def _select(job: tuple[Scorer, Ints, Wanted], rows: Ints) -> tuple[list[Links], Ints]:
    """The pairs of the rows, or of the first of them; and the rows that remain."""
    scorer, columns, wanted = job
    found, total = [], 0
    for links in scorer.select(rows, columns, wanted):
        found.append(links)
        total += len(links.a)
        if total >= PAIRS_A_TASK:
            return found, rows[np.flatnonzero(rows == links.a[-1])[0] + 1 :]
    return found, rows[:0]
