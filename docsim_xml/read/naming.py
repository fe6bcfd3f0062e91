"""Which documents the names in a user's table stand for."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from docsim_xml.model import Document
from docsim_xml.read.discover import printable
from docsim_xml.text.words import normalised

Candidates = list[list[int]]
"""What one name may mean. Each is one document, or all that were cut from one file."""


class Lookup(NamedTuple):
    candidates: list[Candidates]
    """For each name."""
    moved_from: str = ""
    """The folder that had to be taken off the front of the names, if any."""


def _key(name: str) -> str:
    return re.sub(r"^(\.{0,2}/)+", "", normalised(" ".join(name.replace("\\", "/").split())))


def _tails(path: str) -> list[str]:
    parts = _key(path).split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


class Finder:
    """Finds documents by their name or else by an end of their file's path, in any letter case."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.exact = {document.name: number for number, document in enumerate(documents)}
        self.by_name: dict[str, list[int]] = defaultdict(list)
        self.by_number: dict[str, list[int]] = defaultdict(list)
        self.by_unit: dict[tuple[str, str], list[int]] = defaultdict(list)
        self.by_file: dict[str, set[str]] = defaultdict(set)
        self.in_file: dict[str, list[int]] = defaultdict(list)
        for number, document in enumerate(documents):
            key = _key(document.name)
            self.by_name[key].append(number)
            self.by_unit[document.file, key.partition("#")[2]].append(number)
            self.in_file[document.file].append(number)
            if key.isdecimal():  # A spreadsheet makes 7 of 007.
                self.by_number[key.lstrip("0")].append(number)
        for file in self.in_file:
            for path in map(printable, {file, os.path.abspath(file)}):
                for tail in _tails(path) + _tails(os.path.splitext(path)[0]):
                    self.by_file[tail].add(file)

    def find(self, name: str) -> Candidates:
        if name in self.exact:
            return [[self.exact[name]]]
        key = _key(name)
        if key in self.by_name:
            return [[number] for number in self.by_name[key]]
        if key in self.by_file:
            return [self.in_file[file] for file in sorted(self.by_file[key])]
        if key.isdecimal():
            return [[number] for number in self.by_number.get(key.lstrip("0"), ())]
        path, _, unit = key.partition("#")
        files = sorted(self.by_file.get(path, ())) if unit else ()
        return [[number] for file in files for number in self.by_unit.get((file, unit), ())]

    def find_all(self, names: Sequence[str]) -> Lookup:
        """Paths that all start in a folder that is not here are those of a corpus that has moved.

        A single stray path is not: 1818/ch2.xml never stands for 1831/ch2.
        """
        found = list(map(self.find, names))
        paths = {n: _key(name).split("/") for n, name in enumerate(names) if "/" in _key(name)}
        if any(found[n] for n in paths):
            return Lookup(found)
        folders = [parts[:-1] for parts in paths.values()]
        root = os.path.commonprefix(folders)  # noqa: RUF071 (these are lists of whole names)
        for depth in range(1, len(root) + 1):
            moved = {n: self._in_full("/".join(parts[depth:])) for n, parts in paths.items()}
            if any(moved.values()):
                found = [moved.get(n, each) for n, each in enumerate(found)]
                return Lookup(found, "/".join(root[:depth]))
        return Lookup(found)

    def _in_full(self, name: str) -> Candidates:
        """The candidates of whose own names no folder is left unsaid."""
        depth = name.count("/")
        return [
            each for each in self.find(name) if self.documents[each[0]].name.count("/") <= depth
        ]
