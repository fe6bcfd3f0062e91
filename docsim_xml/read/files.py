"""One file, zip or value in memory to its documents, or to the reason why there are none."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docsim_xml.errors import UnreadableError, UsageError
from docsim_xml.model import Document, Skipped
from docsim_xml.read import discover, limits
from docsim_xml.read.archives import ZipSandbox, member_url, opened_zip, read_member
from docsim_xml.read.as_written import written_documents
from docsim_xml.read.cut import Cutter
from docsim_xml.read.discover import Found
from docsim_xml.read.formats import tree_of
from docsim_xml.read.notices import Matches
from docsim_xml.read.parse import parse_xml
from docsim_xml.read.sandbox import Sandbox, read_bytes, url_of

INCLUDED = "included in another"
_OURS = "docsim-xml output"


@dataclass
class FileResult:
    """What one file or zip gave."""

    documents: list[Document] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """With `read`, the kind of each file."""
    included: set[str] = field(default_factory=set)
    matches: Matches = field(default_factory=Matches)

    def add(self, other: "FileResult") -> None:
        self.documents += other.documents
        self.skipped += other.skipped
        self.read += other.read
        self.passed_over += other.passed_over

    @property
    def is_ours(self) -> bool:
        """Whether the file was an earlier output, which a new one may replace."""
        return self.passed_over == [_OURS] and not self.read


@dataclass(frozen=True)
class FileReader:
    """Picklable, so that other machines can do the same reading."""

    cutter: Cutter
    folders: tuple[Path, ...]

    def __call__(self, batch: list[tuple[str, Found]]) -> list[FileResult]:
        return [self._file(name, found) for name, found in batch]

    def _file(self, name: str, found: Found) -> FileResult:
        result = FileResult()
        try:
            if found.fault:
                raise UnreadableError(found.fault)
            data = read_bytes(found.place)
            if found.kind == "zip":
                self._zip(result, data, name, found)
            else:
                sandbox = Sandbox(self.folders)
                self._content(result, data, name, found, url_of(found.place), sandbox)
                if sandbox.opened:
                    result.included = sandbox.opened - {os.path.realpath(found.place)}
        except UnreadableError as error:
            result.skipped.append(Skipped(found.file, error.line, str(error)))
        return result

    def _zip(self, result: FileResult, data: bytes, name: str, archive: Found) -> None:
        with opened_zip(data, limits.ARCHIVE_BYTES) as package:
            members = [each for each in package.namelist() if not each.endswith("/")]
            for member in [each for each in members if discover.kind_of(each) == "zip"]:
                members.remove(member)
                cause = "it is a zip inside a zip; unzip the outer one"
                result.skipped.append(Skipped(f"{archive.file}/{member}", None, cause))
            members = discover.wanted(
                members, result.passed_over, package.open,
                all_formats=self.cutter.intake.all_formats,
            )  # fmt: skip
            if not members and not result.skipped:
                raise UnreadableError("the zip holds no documents")
            found = {
                member: Found(f"{archive.file}/{member}", discover.kind_of(member), member)
                for member in members
            }
            parts = {member: FileResult(matches=result.matches) for member in found}
            included: set[str] = set()
            for inner, member in zip(discover.distinct_names(found), found, strict=True):
                each, sandbox = found[member], ZipSandbox(package)
                try:
                    content, url = read_member(package, member), member_url(member)
                    self._content(parts[member], content, f"{name}/{inner}", each, url, sandbox)
                    included |= sandbox.opened - {member}
                except UnreadableError as error:
                    parts[member].skipped.append(Skipped(each.file, error.line, str(error)))
        for member, part in parts.items():
            result.add(FileResult(passed_over=[INCLUDED]) if member in included else part)

    def _content(
        self,
        result: FileResult,
        data: bytes | str,
        name: str,
        found: Found,
        url: str,
        sandbox: Sandbox,
    ) -> None:
        if not found.named and isinstance(data, bytes) and discover.is_own_output(data):
            result.passed_over.append(_OURS)
            return
        as_written = self.cutter.intake.as_written and found.kind == "XML"
        if as_written:
            root, has_holes = parse_xml(data, url, sandbox)
        else:
            root, has_holes = tree_of(data, found.kind, url, sandbox)
        if not found.named and discover.is_metadata(str(root.tag)):
            result.passed_over.append("metadata")
            return
        result.documents += (
            written_documents(root, has_holes, data, name, found.file, sandbox, {url})
            if as_written
            else self.cutter.documents(root, has_holes, name, found.file, result.matches)
        )
        result.read.append(found.kind)

    def in_memory(self, name: str, source: Any) -> FileResult:
        """From XML as a string or bytes, or a Document."""
        result = FileResult()
        if isinstance(source, Document):
            result.documents.append(source._replace(name=name))
            return result
        if not isinstance(source, str | bytes):
            raise UsageError(
                f"A document is a path, XML text or an lxml tree, not {type(source).__name__}."
            )
        try:
            found = Found(name, "XML", name, named=True)
            self._content(result, source, name, found, "", Sandbox(()))
        except UnreadableError as error:
            result.skipped.append(Skipped(name, error.line, str(error)))
        return result
