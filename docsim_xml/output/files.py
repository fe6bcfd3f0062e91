"""Writing files so that nothing is lost: an output appears whole or not at all."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.output.ownership import is_ours, remember


def check_output(path: Path, suffixes: Collection[str]) -> None:
    """Refuse an output that could not be written."""
    if path.suffix.lower() not in suffixes:
        raise UsageError(
            f"Cannot tell the format of {path} from its ending. Use one of: {', '.join(suffixes)}."
        )
    if os.path.isdir(path):
        raise DocsimError(f"Cannot write {path}: it is a folder.")
    if not os.path.isdir(path.parent):
        raise DocsimError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise DocsimError(f"Cannot write {path}: permission denied.")


def check_replaceable(path: Path, inputs: Iterable[str | Path], *, force: bool) -> None:
    """Refuse to replace an input and, unless forced, anything but our own file or an empty one."""
    if not os.path.exists(path):
        return
    output = path.stat()
    for each in inputs:
        with suppress(OSError, ValueError):
            if os.path.samestat(output, os.stat(each)):
                raise UsageError(f"{path} is one of the inputs. Choose another name for it.")
    if not path.is_file():
        raise DocsimError(f"Cannot write {path}: it is not an ordinary file.")
    if output.st_size and not force and not is_ours(path):
        raise UsageError(
            f"{path} exists, and docsim-xml did not write it as it now stands. "
            "Choose another name, or replace it with --force."
        )


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content becomes `path` once it is complete."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".docsim-xml-{uuid4().hex[:8]}.part")
    try:
        try:
            with draft.open("xb") as stream:
                yield stream
            remember(draft)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            if os.path.lexists(draft):
                draft.unlink()
    except OSError as error:
        raise DocsimError(f"Cannot write {path}: {error.strerror or error}.") from None


def unclaimed(path: Path, content: bytes) -> Path:
    """`path`, or a numbered name if a different file has it: that one may have been retouched."""
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    chosen = next(
        each
        for each in numbered
        if not each.exists() or (each.is_file() and each.read_bytes() == content)
    )
    if chosen.exists():
        remember(chosen)  # Whoever wrote it, it is what we would write.
    return chosen
