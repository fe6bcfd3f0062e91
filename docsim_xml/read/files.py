"""One file, zip or value in memory to its documents, or to the reason why there are none."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lxml import etree

from docsim_xml.errors import UnreadableError, UsageError
from docsim_xml.model import Document, Skipped
from docsim_xml.read import discover, limits
from docsim_xml.read.cut import Cutter
from docsim_xml.read.discover import Found
from docsim_xml.read.formats import opened_zip, tree_of
from docsim_xml.read.notices import Matches
from docsim_xml.read.sandbox import Sandbox, read_bytes, url_of

_OURS = "docsim-xml output"
_NOT_DOCUMENTS = re.compile(
    r"\{http://(www\.w3\.org/(2001/XMLSchema|1999/XSL/Transform|2000/svg)|relaxng\.org/"
    r"|purl\.oclc\.org/dsdl/|chs\.harvard\.edu/xmlns/cts|exist-db\.org/|expath\.org/)"
    r"|\{urn:oasis:names:tc:entity"
)


@dataclass
class Harvest:
    """What some files gave."""

    documents: list[Document] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """With `read`, the kind of each file."""
    included: set[str] = field(default_factory=set)
    matches: Matches = field(default_factory=Matches)

    @property
    def is_ours(self) -> bool:
        """Whether the file was an earlier output, which a new one may replace."""
        return self.passed_over == [_OURS] and not self.read


@dataclass(frozen=True)
class FileReader:
    """Picklable, so that other machines can do the same reading."""

    cutter: Cutter
    folders: tuple[Path, ...]

    def __call__(self, batch: list[tuple[str, Found]]) -> list[Harvest]:
        return [self._file(name, found) for name, found in batch]

    def _file(self, name: str, found: Found) -> Harvest:
        harvest = Harvest()
        try:
            data = read_bytes(found.place)
            if found.kind == "zip":
                self._zip(harvest, data, name, found)
            else:
                self._content(harvest, data, name, found, url_of(found.place))
        except UnreadableError as error:
            harvest.skipped.append(Skipped(found.file, error.line, str(error)))
        return harvest

    def _zip(self, harvest: Harvest, data: bytes, name: str, archive: Found) -> None:
        with opened_zip(data, limits.ARCHIVE_BYTES) as package:
            members = [each for each in package.namelist() if not each.endswith(("/", ".zip"))]
            all_formats = self.cutter.intake.all_formats
            found = {
                member: Found(f"{archive.file}/{member}", discover.kind_of(member), member)
                for member in discover.wanted(members, harvest.passed_over, all_formats=all_formats)
            }
            if not found:
                raise UnreadableError("the zip holds no documents")
            for inner, (member, each) in zip(
                discover.distinct_names(found), found.items(), strict=True
            ):
                try:
                    limits.check_size(package.getinfo(member).file_size)
                    self._content(harvest, package.read(member), f"{name}/{inner}", each, "")
                except UnreadableError as error:
                    harvest.skipped.append(Skipped(each.file, error.line, str(error)))

    def _content(
        self, harvest: Harvest, data: bytes | str, name: str, found: Found, url: str
    ) -> None:
        if not found.named and isinstance(data, bytes) and discover.is_own_output(data):
            harvest.passed_over.append(_OURS)
            return
        sandbox = Sandbox(self.folders if url else ())
        root, has_holes = tree_of(data, found.kind, url, sandbox)
        if not found.named and _NOT_DOCUMENTS.match(str(root.tag)):
            harvest.passed_over.append("metadata")
            return
        documents = self.cutter.documents(root, has_holes, name, found.file, harvest.matches)
        harvest.documents += documents
        harvest.read.append(found.kind)
        if sandbox.opened:
            harvest.included |= sandbox.opened - {os.path.realpath(found.place)}

    def in_memory(self, name: str, source: Any) -> Harvest:
        """From XML as a string or bytes, an lxml tree (which is left as it is), or a Document."""
        harvest = Harvest()
        if isinstance(source, Document):
            harvest.documents.append(source._replace(name=name))
            return harvest
        if etree.iselement(source) or isinstance(source, etree._ElementTree):
            source = etree.tostring(source, with_tail=False)
        if not isinstance(source, str | bytes):
            raise UsageError(
                f"A document is a path, XML text or an lxml tree, not {type(source).__name__}."
            )
        try:
            self._content(harvest, source, name, Found(name, "XML", name, named=True), "")
        except UnreadableError as error:
            harvest.skipped.append(Skipped(name, error.line, str(error)))
        return harvest
