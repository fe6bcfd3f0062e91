"""The one gateway to numba.

Importing this module does not import numba; applying `kernel` does. So kernels stand in
modules of their own, which are imported only when a job is large enough to repay the loading.
"""

import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from docsim_xml.progress import notice

Function = TypeVar("Function", bound=Callable[..., Any])

_SETTINGS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_LOADING_SECONDS = 0.4
"""What numba takes to load a kernel."""
_INTERPRETED_SLOWDOWN = 1_000
"""How many times longer a kernel takes as plain Python."""


@cache
def kernel(function: Function) -> Function:
    """Compile a function on first use, to run without the GIL, and keep the result on disk.

    It may create no arrays. So its slices need no reference counts, for which threads contend.
    """
    import numba

    _announce_compiling()
    # numba's cache watches a kernel's own file alone, and would outlive a change to what it calls.
    function.__qualname__ += f"_{_source_checksum():08x}"
    njit: Any = numba.njit
    try:
        # In a read-only install numba turns to the user's cache folder.
        return cast(Function, njit(cache=True, **_SETTINGS)(function))
    except RuntimeError:  # No folder at all can be written.
        return cast(Function, njit(**_SETTINGS)(function))


def kernel_part(function: Function) -> Function:
    """As `kernel`, for a function that only kernels call, which compiles faster.

    It is compiled once for each set of types. A bare number is a type of its own, so give it
    `np.int64(0)` for a 0 that will change.
    """
    import numba

    njit: Any = numba.njit
    return cast(Function, njit(no_cpython_wrapper=True, forceinline=True, **_SETTINGS)(function))


def compiled_if_quicker(function: Function, seconds: float) -> Function:
    """The kernel for a job of so many seconds, unless Python would be done before numba loads."""
    is_quick = seconds * _INTERPRETED_SLOWDOWN < _LOADING_SECONDS and "numba" not in sys.modules
    return function if is_quick else cast(Function, kernel(function))


@cache
def _source_checksum() -> int:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))


@cache
def _announce_compiling() -> None:
    """Have the first compilation say, on a terminal, why this run is slower than the next."""
    from numba.core import event

    class Announcer(event.Listener):
        is_due = sys.stderr.isatty()

        def on_start(self, started: Any) -> None:
            module = started.data["dispatcher"].py_func.__module__
            if self.is_due and module.startswith("docsim_xml"):
                self.is_due = False
                notice("Preparing the fast routines for this computer. This is done only once.")

        def on_end(self, ended: Any) -> None:
            pass

    register: Any = event.register
    register("numba:compile", Announcer())
