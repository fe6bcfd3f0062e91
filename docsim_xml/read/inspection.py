"""A look at some of the files as they are read, for signs that they are misread."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docsim_xml.errors import counted
from docsim_xml.model import Document, Notice
from docsim_xml.text.troubles import Trouble, troubles


class Effort(NamedTuple):
    """How many files are looked at, and how much of each."""

    files: int
    nodes: int
    bytes: int
    counts_removed: bool = False
    """Whether to count the text that goes before the reading, for an account."""


NONE = Effort(0, 0, 0)
SAMPLE = Effort(8, 2_000, 20_000)
"""About 2 ms a file. A project's habits show in any of its files."""
THOROUGH = Effort(1_000, 200_000, 2_000_000, counts_removed=True)
"""For a user who has asked to see the text."""

_MOST_UNITS = 20


class Inspection:
    def __init__(self, effort: Effort, files: int) -> None:
        self._effort, self._files = effort, files
        count = min(files, effort.files)
        self._chosen = {(2 * each + 1) * files // (2 * count) for each in range(count)}
        self._found: dict[str, list[tuple[str, Trouble]]] = defaultdict(list)

    def look_at(self, number: int, documents: Sequence[Document]) -> None:
        """Take in the documents of a file, if it is of the sample."""
        if number not in self._chosen:
            return
        nodes, size = self._effort.nodes, self._effort.bytes
        found: dict[str, list[tuple[str, Trouble]]] = defaultdict(list)
        seen = 0
        for document in documents[:: len(documents) // _MOST_UNITS + 1]:
            for trouble in troubles(document, nodes, size):
                found[trouble.kind].append((document.name, trouble))
            seen += 1
            nodes -= len(document.names)
            if 2 * nodes < self._effort.nodes:
                break
        for kind, cases in found.items():
            if 2 * len(cases) >= seen:  # One odd unit among many shows no habit.
                self._found[kind].append(cases[0])

    def notices(self) -> Iterator[Notice]:
        """One for each kind of trouble, however many files have it."""
        for kind, ((name, trouble), *others) in self._found.items():
            where = f" in {1 + len(others):,} of {counted(len(self._chosen), 'file')}"
            where += " sampled" if len(self._chosen) < self._files else ""
            yield Notice(
                f"{kind}{where if self._files > 1 else ''} ({name}: {trouble.evidence}). "
                f"{trouble.remedy}; docsim-xml text --account shows what is read."
            )
