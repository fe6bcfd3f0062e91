"""A labels file: a document's name or file name, then its label."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from docsim_xml.errors import UsageError, counted, some
from docsim_xml.model import Document
from docsim_xml.read.discover import kind_of, resolved
from docsim_xml.read.tables import read_rows
from docsim_xml.text.words import normalised

LabelSource = str | Path | Mapping[str, str]
_HEADING = re.compile(r"\b(doc(ument)?|file(name)?|name|id|path)s?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Labels:
    values: tuple[str | None, ...]
    """For each document, its label if it has one."""
    notes: tuple[str, ...] = ()
    """The names that matched no document, or several."""


def files_of(source: LabelSource | None) -> list[str]:
    """The labels file, if the labels come from one."""
    return [resolved(str(source))] if isinstance(source, str | Path) else []


def _key(name: str) -> str:
    return normalised(" ".join(name.replace("\\", "/").split())).removeprefix("./")


def _tails(path: str) -> list[str]:
    parts = _key(path).split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


class _Finder:
    """Finds documents by their name or else by an end of their file's path, in any letter case."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.exact = {document.name: number for number, document in enumerate(documents)}
        self.by_name: dict[str, list[int]] = defaultdict(list)
        self.by_file: dict[str, set[str]] = defaultdict(set)
        self.in_file: dict[str, list[int]] = defaultdict(list)
        for number, document in enumerate(documents):
            self.by_name[_key(document.name)].append(number)
            self.in_file[document.file].append(number)
        for file in self.in_file:
            for tail in _tails(file) + _tails(file.rpartition(".")[0]):
                self.by_file[tail].add(file)

    def find(self, name: str) -> list[list[int]]:
        """The candidates. Each is one document, or all that were cut from one file."""
        if name in self.exact:
            return [[self.exact[name]]]
        file, mark, unit = name.partition("#")
        bare = file.rpartition(".")[0] + mark + unit if kind_of(file) else name
        for tail in _tails(name):
            if tail in self.by_name:
                return [[number] for number in self.by_name[tail]]
            if tail in self.by_file:
                return [self.in_file[each] for each in sorted(self.by_file[tail])]
        return self.find(bare) if mark and bare != name else []


def read_labels(source: LabelSource | None, documents: Sequence[Document]) -> Labels:
    """The labels of a file or mapping or, with none, those taken from the documents' headers."""
    if source is None:
        return Labels(tuple(document.label or None for document in documents))
    if isinstance(source, Mapping):
        place, rows = "the labels", [[str(name), str(label)] for name, label in source.items()]
    else:
        place, rows = str(source), [row for _, row in read_rows(source, "labels file")]
    finder = _Finder(documents)
    for columns in (slice(2), slice(1, None, -1)):  # The label may stand before the name.
        named = [row[columns] for row in rows if len(row) > 1 and all(row[:2])]
        found = [(name, label, finder.find(name)) for name, label in named]
        if any(candidates for _, _, candidates in found):
            break
    else:
        raise UsageError(
            f"No name in {place} matches a document. Each row needs a name, such as "
            f"'{documents[0].name}', and then a label."
        )
    if not isinstance(source, Mapping):
        # The header is the last row that looks like one before the first name; above it is a title.
        above = list(takewhile(lambda row: not row[2] and not kind_of(row[0]), found))
        headers = [n for n, row in enumerate(above) if not n or _HEADING.search(row[0])]
        found = found[headers[-1] + 1 if headers else 0 :]
    spellings: dict[str, str] = {}
    for label, _ in Counter(label for _, label, candidates in found if candidates).most_common():
        spellings.setdefault(normalised(label), label)
    values: list[str | None] = [None] * len(documents)
    stated_for: dict[int, int] = {}
    for name, label, candidates in sorted(found, key=lambda row: -len(row[2][0]) if row[2] else 0):
        label = spellings.get(normalised(label), label)
        for number in candidates[0] if len(candidates) == 1 else ():
            if stated_for.get(number) == len(candidates[0]) and values[number] != label:
                raise UsageError(f"In {place}, {name} is both '{values[number]}' and '{label}'.")
            values[number], stated_for[number] = label, len(candidates[0])
    notes = (
        f"In {place}, {counted(len(names), 'name')} matched {what}: {some(names, 20)}."
        for what, names in (
            ("no document", [name for name, _, candidates in found if not candidates]),
            ("several documents", [name for name, _, candidates in found if len(candidates) > 1]),
        )
        if names
    )
    return Labels(tuple(values), tuple(notes))
