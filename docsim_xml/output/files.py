"""Writing files so that nothing is lost: an output appears whole or not at all."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from docsim_xml.errors import DocsimError, UsageError


def check_output(path: Path, suffixes: Collection[str]) -> None:
    """Refuse now, before the work, an output that could not be written after it."""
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


def refuse_input(path: Path, inputs: Iterable[str | Path]) -> None:
    if not path.exists():
        return
    output = path.stat()
    for each in inputs:
        with suppress(OSError):
            if os.path.samestat(output, os.stat(each)):
                raise UsageError(f"{path} is one of the inputs. Choose another name for it.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content becomes `path` once it is complete."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".docsim-xml-{uuid4().hex[:8]}.part")
    try:
        try:
            with draft.open("xb") as stream:
                yield stream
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
    return next(
        each
        for each in numbered
        if not each.exists() or (each.is_file() and each.read_bytes() == content)
    )
