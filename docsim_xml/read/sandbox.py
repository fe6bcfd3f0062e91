"""The only way from a document or stylesheet to another file."""

import os
import stat
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, unquote, urljoin, urlsplit

from docsim_xml.errors import UnreadableError
from docsim_xml.read.limits import FILE_BYTES, check_size


class MissingFileError(UnreadableError):
    """A reference to a place that may be read, but where there is no file."""


@dataclass
class Sandbox:
    """Reads files below the folders given, and remembers which."""

    folders: Sequence[Path]
    opened: set[str] = field(default_factory=set)

    def unrecorded(self) -> "Sandbox":
        """The same places, for files that are documents in their own right as well."""
        twin = copy(self)
        twin.opened = set()
        return twin

    def fetch(self, reference: str, base: str = "") -> tuple[str, bytes]:
        """The URL and content of what `reference` points to from the URL `base`."""
        try:
            url = urlsplit(urljoin(base, reference))
            path = f"//{url.netloc}{url.path}" if url.netloc else url.path
            if url.scheme not in ("", "file") or self._is_on_another_machine(path):
                raise UnreadableError(
                    f"it needs {reference}, and nothing is fetched from the network; "
                    "save that file in the corpus folder and point to it there"
                )
            name = unquote(path.rpartition("/")[2])
            return self._read(path, name if reference.startswith("file:") else reference)
        except (ValueError, OSError):
            raise UnreadableError(f"'{reference}' is not a usable address") from None

    def _is_on_another_machine(self, path: str) -> bool:
        """Whether it is on a share that holds none of the folders. Only the words are looked at."""
        path = unquote(path).replace("\\", "/")
        share = PureWindowsPath("//" + path.lstrip("/")).drive.casefold()
        given = {folder.drive.casefold() for folder in self.folders} - {""}
        return path.startswith("//") and share not in given

    def _read(self, url_path: str, reference: str) -> tuple[str, bytes]:
        from urllib.request import url2pathname

        path = Path(os.path.realpath(url2pathname(url_path)))
        if not any(path.is_relative_to(folder) for folder in self.folders):
            raise UnreadableError(
                f"it needs {reference}, which is outside the folders given; "
                "give a folder that holds both files"
            )
        if not os.path.isfile(path):
            raise MissingFileError(f"it needs {reference}, which is missing; restore that file")
        self.opened.add(str(path))
        return path.as_uri(), read_bytes(path)


def url_of(place: str) -> str:
    return f"file://{quote(os.fsencode(place))}" if os.sep == "/" else Path(place).as_uri()


def read_bytes(path: str | Path, limit: int = FILE_BYTES) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("it is no ordinary file")
        check_size(status.st_size, limit=limit)
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError as error:
        raise UnreadableError(f"it cannot be opened: {error.strerror}") from None
