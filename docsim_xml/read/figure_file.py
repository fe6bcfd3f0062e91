"""A figure file: an editor's names for groups, the documents to name or mark, and their words."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from docsim_xml.errors import UsageError, counted, some
from docsim_xml.model import Document
from docsim_xml.read.naming import Candidates, Finder
from docsim_xml.read.tables import read_sheets
from docsim_xml.recipe.files import read_toml
from docsim_xml.text.words import normalised

_SETTINGS = {
    "named": list, "new": list, "since": str, "header-titles": bool, "marks": bool,
    "group": list, "titles": dict, "words": dict,
}  # fmt: skip
_OF_A_GROUP = {"name": str, "description": str, "members": list, "size": int}
_KINDS = {
    str: "text in quotes", bool: "true or false", int: "a whole number",
    list: 'a list, such as ["a", "b"]', dict: "a section of its own",
}  # fmt: skip


class NamedGroup(NamedTuple):
    """It is known by some of its `members`; `size` is what it had when it was named, or 0."""

    name: str = ""
    description: str = ""
    members: Sequence[str] = ()
    size: int = 0


@dataclass(frozen=True)
class FigureFile:
    path: Path = Path()
    named: Sequence[str] = ()
    new: Sequence[str] = ()
    since: str = ""
    header_titles: bool = True
    marks: bool = True
    groups: Sequence[NamedGroup] = ()
    titles: Mapping[str, str] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)

    @property
    def earlier_table(self) -> Path | None:
        return self.path.parent / self.since if self.since else None

    @property
    def inputs(self) -> list[Path]:
        return list(filter(None, [self.path, self.earlier_table]))


def read_figure_file(path: str | Path) -> FigureFile:
    table = read_toml(Path(path), "figure file")
    try:
        settings = _checked(table, _SETTINGS)
        groups = [_group(each) for each in settings.pop("group", ())]
        for section in ("titles", "words"):
            _check_section(section, settings.get(section, {}))
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    keywords = {key.replace("-", "_"): value for key, value in settings.items()}
    named = [each for each in groups if each.name.strip() or each.description.strip()]
    return FigureFile(Path(path), groups=named, **keywords)


def misspelt(name: str, known: Iterable[str]) -> str:
    """The end of a sentence about a name that is none of many, with the nearest spelling."""
    nearest = get_close_matches(name, list(known), n=1, cutoff=0.5)
    return f"'{name}'. Did you mean '{nearest[0]}'?" if nearest else f"'{name}'."


def _checked(table: Mapping[str, Any], kinds: Mapping[str, type]) -> dict[str, Any]:
    checked = {}
    for key, given in table.items():
        if key not in kinds:
            _refuse_if_astray(key)
            raise UsageError(f"There is no setting {misspelt(key, kinds)}")
        value = [given] if kinds[key] is list and not isinstance(given, list) else given
        is_of_names = kinds[key] is list and key != "group"
        if type(value) is not kinds[key] or (is_of_names and not _are_texts(value)):
            raise UsageError(f"'{key}' takes {_KINDS[kinds[key]]}.")
        checked[key] = value
    return checked


def _are_texts(values: object) -> bool:
    return isinstance(values, list) and all(
        isinstance(each, str) and each.strip() for each in values
    )


def _refuse_if_astray(key: str) -> None:
    """TOML gives a line to the section above it, which few editors expect."""
    if key in _SETTINGS:
        raise UsageError(f"'{key}' belongs at the top, above the first line in [brackets].")


def _group(table: object) -> NamedGroup:
    if not isinstance(table, dict):
        raise UsageError("Each group is a section that begins with the line [[group]].")
    group = NamedGroup(**_checked(table, _OF_A_GROUP))
    if not group.members:
        raise UsageError(
            f"The group '{group.name}' needs 'members', a few of its documents: "
            "the numbers of groups change when documents are added."
        )
    return group


def _check_section(section: str, table: Mapping[str, Any]) -> None:
    for key, value in table.items():
        if not isinstance(value, str) or key == "since":
            _refuse_if_astray(key)
            raise UsageError(f'In [{section}], write each line as "{key}" = "text".')


class Register:
    """Finds the documents that a figure file speaks of, by name, by file or by title."""

    def __init__(self, documents: Sequence[Document], titles: Sequence[str]) -> None:
        self._documents, self._titles, self._finder = documents, titles, Finder(documents)

    def candidates(self, name: str) -> Candidates:
        if found := self._finder.find(name):
            return found
        wanted = normalised(name)
        return [[n] for n, title in enumerate(self._titles) if normalised(title) == wanted]

    def find(self, name: str) -> list[int]:
        """One document, or all that were cut from one file."""
        found = self.candidates(name)
        if not found:
            raise UsageError(f"There is no document {self.misspelt(name)}")
        if len(found) > 1:
            names = some(self._documents[each[0]].name for each in found)
            raise UsageError(f"'{name}' may be any of: {names}. Give its folder too.")
        return found[0]

    def misspelt(self, name: str) -> str:
        return misspelt(name, [*(each.name for each in self._documents), *self._titles])

    def in_folder(self, name: str, beside: Path) -> list[int]:
        """Those in a folder, given from `beside` or as it stands in the documents' names."""
        folder, part = os.path.realpath(beside / name), name.replace("\\", "/").strip("/")
        is_here = os.path.isdir(folder)
        return [
            number
            for number, document in enumerate(self._documents)
            if (is_here and Path(os.path.realpath(document.file)).is_relative_to(folder))
            or f"/{part}/" in f"/{document.name}"
        ]

    def added_since(self, table: Path) -> tuple[set[int], list[str]]:
        """Those that an earlier table of groups lacks, and a note if it has others besides."""
        names = _documents_listed(table)
        found = self._finder.find_all(names).candidates
        if not any(found):
            raise UsageError(f"No name in {table} matches a document.")
        old: set[int] = set()
        for name, candidates in zip(names, found, strict=True):
            if len(candidates) > 1:
                raise UsageError(f"'{name}' in {table} now fits several documents. Use 'new'.")
            old.update(*candidates)
        notes = []
        if gone := [name for name, candidates in zip(names, found, strict=True) if not candidates]:
            notes.append(
                f"In {table}, {counted(len(gone), 'name')} matched no document: {some(gone)}. "
                "A document that was renamed is marked as new."
            )
        return set(range(len(self._documents))) - old, notes


def _documents_listed(table: Path) -> list[str]:
    for sheet in read_sheets(table, "table"):
        header, *rows = (row for _, row in sheet.rows)
        if "document" in header:
            column = header.index("document")
            return [row[column] for row in rows if any(row[column : column + 1])]
    raise UsageError(f"{table} has no column 'document', as a table from -o groups.csv has.")
