"""The one gateway to numba, and the threads that run its kernels.

Importing this module does not import numba; applying `kernel` does. So kernels stand in
modules of their own, which are imported only when a job is large enough to repay the loading.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Task = TypeVar("Task")
Result = TypeVar("Result")


def kernel(function: Function) -> Function:
    """Compile a function on first use, to run without the GIL, and keep the result on disk."""
    return _compile(function)


def lean_kernel(function: Function) -> Function:
    """As `kernel`, for a function that creates no arrays.

    Its slices need no reference counts, for which threads would contend.
    """
    return _compile(function, _nrt=False)


def kernel_part(function: Function) -> Function:
    """As `lean_kernel`, for a function that only kernels call, which compiles faster."""
    from numba.extending import register_jitable

    register: Any = register_jitable
    return cast(Function, register(_nrt=False, error_model="numpy", forceinline=True)(function))


def _compile(function: Function, **options: bool) -> Function:
    import numba

    njit: Any = numba.njit
    settings = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, **options}
    try:
        # In a read-only install numba turns to the user's cache folder.
        return cast(Function, njit(cache=True, **settings)(function))
    except RuntimeError:  # No folder at all can be written.
        return cast(Function, njit(**settings)(function))


def is_loaded() -> bool:
    """Whether this process has already paid for importing numba."""
    return "numba" in sys.modules


def thread_count() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_threads(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Yield `work(task)` for each task in order, computed on all cores."""
    threads = thread_count()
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
