"""How long work reports on itself. The command line decides whether anyone sees it."""

import logging
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Tracker = Callable[[Iterable[Any], str, int], Iterable[Any]]

tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)
log = logging.getLogger("docsim_xml")


def track(steps: Iterable[T], description: str, total: int) -> Iterable[T]:
    """`steps`, unchanged, behind a progress bar if one is wanted."""
    show = tracker.get()
    return show(steps, description, total) if show else steps


def notice(message: str) -> None:
    """Tell the user something now, ahead of the result."""
    log.warning("%s", message)
