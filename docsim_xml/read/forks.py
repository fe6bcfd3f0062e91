"""Reading in forked processes, since building documents holds the interpreter lock."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from docsim_xml.errors import DocsimError
from docsim_xml.threads import thread_count

_MOST_PROCESSES = 8
"""More would only wait for their results to be unpickled."""


def can_fork() -> bool:
    """Forking is safe on Linux alone, and only where no other thread may hold a lock."""
    is_alone = threading.active_count() == 1 and not multiprocessing.current_process().daemon
    return sys.platform == "linux" and is_alone and thread_count() > 1


def in_forks(work: Callable[[Any], Any], tasks: list[Any]) -> Iterator[Any]:
    """Yield `work(task)` for each task in order.

    Each process has a pipe of its own, so that, unlike in a pool, the death of either side ends
    the other.
    """
    context, count = multiprocessing.get_context("fork"), min(thread_count(), _MOST_PROCESSES)
    receivers, processes = [], []
    try:
        for first in range(count):
            receiver, sender = context.Pipe()
            receivers.append(receiver)
            with sender:
                arguments = (work, tasks[first::count], sender, receivers)
                (process := context.Process(target=_serve, args=arguments, daemon=True)).start()
            processes.append(process)
        for number in range(len(tasks)):
            result = receivers[number % count].recv()
            if isinstance(result, Exception):
                raise result
            yield result
    except (EOFError, ConnectionError):
        raise DocsimError("Reading was cut short, perhaps for want of memory.") from None
    finally:
        for process, receiver in zip(processes, receivers, strict=False):
            process.kill()
            process.join()
            receiver.close()


def _serve(work: Callable[[Any], Any], tasks: list[Any], sender: Any, others: list[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for receiver in others:
        receiver.close()
    with suppress(ConnectionError):
        try:
            for task in tasks:
                sender.send(work(task))
        except Exception as error:
            sender.send(error)
