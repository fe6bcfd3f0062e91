"""Which files are ours to replace: those that we wrote, and that nobody has changed since.

CSV, PHYLIP and others have no place for a mark, and a mark would outlast the user's retouching. So
a file is known by the digest of its content.
"""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

# Where the home folder is read-only or new for each run, as in a container, only this is kept.
_ATTRIBUTE = "user.docsim-xml.sha256"


def remember(path: Path) -> None:
    """Note that we wrote this file. If that fails, it is only the safer: we will not replace it."""
    digest = _digest(path)
    with suppress(OSError):
        _record().parent.mkdir(parents=True, exist_ok=True)
        with _record().open("ab") as record:
            record.write(digest + b"\n")
    if sys.platform == "linux":
        with suppress(OSError):
            os.setxattr(path, _ATTRIBUTE, digest)


def is_ours(path: Path) -> bool:
    try:
        digest = _digest(path)
        if sys.platform == "linux":
            with suppress(OSError):
                if os.getxattr(path, _ATTRIBUTE) == digest:
                    return True
        return digest in _record().read_bytes()
    except OSError:
        return False


def _record() -> Path:
    return user_state_path("docsim-xml", appauthor=False) / "written.sha256"


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()
