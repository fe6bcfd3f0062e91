"""What a job will cost, said before it starts."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from docsim_xml.errors import DocsimError, counted
from docsim_xml.progress import notice

LONG_SECONDS = 30
"""A job of this length is announced."""
_USABLE_MEMORY = 0.8
"""The share that one job may take; the system and the corpus need the rest."""
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def warn_if_long(job: str, seconds: float, advice: str) -> None:
    """Say so if the job will take long, while it is still worth stopping."""
    if seconds >= LONG_SECONDS:
        units = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
        unit, size = next((each for each in units if seconds >= 2 * each[1]), units[-1])
        notice(f"{job} may take about {counted(round(seconds / size), unit)}. {advice}")


def refuse_if_too_big(job: str, needed: float, advice: str) -> None:
    """Refuse a job whose `needed` bytes would leave the machine too little."""
    if needed > _USABLE_MEMORY * memory_size():
        raise DocsimError(
            f"{job} needs about {needed / 1e9:,.1f} GB of memory, and this machine has "
            f"{memory_size() / 1e9:,.1f} GB in all. {advice}"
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
