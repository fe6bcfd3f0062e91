"""Work on all cores, with results in order and memory bounded."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def thread_count() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For many small matrices. On a busy machine BLAS's threads mostly wait for each other."""
    with _blas().limit(limits=1, user_api="blas"):
        yield


@cache
def _blas() -> Any:
    import scipy.linalg  # noqa: F401  It has a BLAS of its own, which must be loaded to be found.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def in_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], threads: int = 0
) -> Iterator[Result]:
    """Yield `work(task)` for each task in order, computed on all cores or on `threads`."""
    threads = threads or thread_count()
    pool = ThreadPoolExecutor(threads)
    try:
        yield from in_order(lambda task: pool.submit(work, task), tasks, ahead=2 * threads)
    finally:
        pool.shutdown(wait=False)  # Ctrl-C need not wait for a long task.


def in_order(
    submit: Callable[[Task], "Future[Result]"], tasks: Iterable[Task], ahead: int
) -> Iterator[Result]:
    """Yield the tasks' results in order, with at most `ahead` waiting, so memory stays bounded."""
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(submit(task))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
