"""What a job will cost, said before it starts."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from docsim_xml.errors import DocsimError, counted
from docsim_xml.measures.compiled import is_loaded, lean_kernel
from docsim_xml.progress import notice

LONG_SECONDS = 30
LOADING_SECONDS = 0.4
"""What numba takes to load a kernel."""
_INTERPRETED_SLOWDOWN = 1_000
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")

Kernel = Callable[..., None]
_compiled: Callable[[Kernel], Kernel] = cache(lean_kernel)


def warn_if_long(job: str, seconds: float, cheaper: str) -> None:
    """Say so if the job will take long, while it is still worth stopping."""
    if seconds >= LONG_SECONDS:
        units = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
        unit, size = next((each for each in units if seconds >= 2 * each[1]), units[-1])
        notice(f"{job} may take about {counted(round(seconds / size), unit)}. {cheaper}")


def refuse_if_too_big(job: str, needed: float, cheaper: str) -> None:
    """Refuse a job whose `needed` bytes would leave the machine too little."""
    if needed > 0.8 * memory_size():
        raise DocsimError(
            f"{job} needs about {needed / 1e9:,.1f} GB of memory, and this machine has "
            f"{memory_size() / 1e9:,.1f} GB in all. {cheaper}"
        )


@cache
def memory_size() -> int:
    """The bytes of memory that the machine, or the container, has; 16 GB if it will not say."""
    sizes = []
    with suppress(AttributeError, ValueError, OSError):
        sizes.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    for limit in _CONTAINER_LIMITS:
        with suppress(ValueError, OSError):
            sizes.append(int(Path(limit).read_text()))
    return min(sizes, default=16 * 10**9)


def fitted(loop: Kernel, seconds: float) -> Kernel:
    """A loop that takes `seconds` once compiled: as it stands, if Python would be done sooner."""
    is_quick = seconds * _INTERPRETED_SLOWDOWN < LOADING_SECONDS and not is_loaded()
    return loop if is_quick else _compiled(loop)
