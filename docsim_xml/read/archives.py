"""Zip files: their limits, their members, and references from one member to another."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from urllib.parse import quote, unquote

from docsim_xml.errors import UnreadableError
from docsim_xml.read import limits
from docsim_xml.read.sandbox import MissingFileError, Sandbox

_TOP = "/zip/"
"""The folder in which members seem to lie, so that a reference can be seen to leave it."""


@contextmanager
def opened_zip(data: bytes, limit: int) -> Iterator[zipfile.ZipFile]:
    """A zip whose stated sizes are within the limits. zipfile never reads past a stated size."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as package:
            size = sum(member.file_size for member in package.infolist())
            limits.check_size(size, "unzipped, it", limit)
            if size > max(limits.BOMB_BYTES, limits.COMPRESSION * len(data)):
                raise UnreadableError(f"it unzips to over {limits.COMPRESSION} times its size")
            yield package
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as error:
        raise UnreadableError(f"it is damaged, encrypted or misnamed ({error})") from None


def read_member(package: zipfile.ZipFile, member: str) -> bytes:
    limits.check_size(package.getinfo(member).file_size)
    return package.read(member)


def member_url(member: str) -> str:
    return f"file://{_TOP}{quote(member)}"


class ZipSandbox(Sandbox):
    """Reads the members of one zip, and nothing on the disk."""

    def __init__(self, package: zipfile.ZipFile) -> None:
        super().__init__(())
        self.package = package

    def _read(self, url_path: str, reference: str) -> tuple[str, bytes]:
        if not url_path.startswith(_TOP):
            raise UnreadableError(f"it needs {reference}, which is outside the zip; unzip it")
        member = unquote(url_path.removeprefix(_TOP))
        try:
            data = read_member(self.package, member)
        except KeyError:
            raise MissingFileError(f"it needs {reference}, which is not in the zip") from None
        self.opened.add(member)
        return member_url(member), data
