"""Pointers that lead nowhere. An attribute is a pointer if its values are seen to name ids."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from docsim_xml.arrays import Ints
from docsim_xml.explain.slips.departure import NEVER_SEEN, RARE_SHARE, Departure, Slip, times
from docsim_xml.explain.slips.ids import Ids
from docsim_xml.explain.slips.spelling import nearest
from docsim_xml.explain.slips.survey import IDS, Column, Survey, grouped, quoted

_DIGITS = re.compile(r"\d+")
_NO_NAME = re.compile(r"[:/(]|\.[A-Za-z]{2,4}$")
"""In an address, a file's name or an XPointer."""
_MOST_DEAD = 10
"""A file with more dead names in one attribute has one fault, such as a list that is missing."""
_MOST_CURES = 500
"""Each search for the id that was meant goes through all the ids of a file."""
_MOSTLY = 0.7
"""The share of an attribute's names that must be ids, for it to be a pointer."""


class _Pointer(NamedTuple):
    """One name in the values of a column, with all its uses in one file."""

    file: int
    token: str
    nodes: list[int]
    column: Column

    @property
    def name(self) -> str:
        return unquote(self.token.rpartition("#")[2])

    @property
    def path(self) -> str:
        return self.token.rpartition("#")[0]


class Pointers:
    def __init__(self, survey: Survey, ids: Ids) -> None:
        self.survey, self.ids = survey, ids
        self._files: dict[str, list[int]] = defaultdict(list)
        for number, document in enumerate(survey.documents):
            first, last = survey.file[survey.starts[number : number + 2] - (0, 1)]
            self._files[posixpath.basename(document.file)] += range(first, last + 1)
        by_attribute = defaultdict(list)
        for column in survey.columns():
            if column.attribute not in IDS:
                by_attribute[column.attribute].append(column)
        self._pointing = {
            attribute: [self._pointers(each) for each in pointing]
            for attribute, columns in by_attribute.items()
            if (pointing := self._that_point(columns))
        }
        pointers = [each for some in self._pointing.values() for part in some for each in part]
        self.attributes = {(each.column.element, each.column.attribute) for each in pointers}
        self._used = {
            (file, each.name)
            for each in pointers
            for file in (self._named_by(each.path) if each.path else [each.file])
        }
        self._private = {name for file, name in self._used if name in ids.by_file[file]}
        """The ids that their own file points at, as a play does at its cast."""

    def _that_point(self, columns: list[Column]) -> list[Column]:
        """Of the columns of one attribute. Names in an absent register are not judged."""
        values = ([self.survey.values[code] for code in np.unique(c.values)] for c in columns)
        tokens = [set(" ".join(some).split()) for some in values]
        marked = [
            [each.rpartition("#")[2] in self.ids.anywhere for each in some if self._is_marked(each)]
            for some in tokens
        ]
        resolves_elsewhere = sum(map(sum, marked)) > _MOSTLY * sum(map(len, marked))
        return [
            column
            for column, some, found in zip(columns, tokens, marked, strict=True)
            if (found and resolves_elsewhere)
            or sum(found) > RARE_SHARE * len(found)
            or (column.attribute != "n" and self._are_ids(some))
        ]

    def _are_ids(self, tokens: set[str]) -> bool:
        found = sum(not each.isdigit() for each in tokens & self.ids.anywhere)
        return found > max(2, _MOSTLY * len(tokens))

    def _named_by(self, path: str) -> list[int]:
        return [] if "://" in path else self._files.get(posixpath.basename(unquote(path)), [])

    def _is_marked(self, token: str) -> bool:
        """Whether it has a # and leads to a file that was read."""
        path, mark, name = token.rpartition("#")
        return bool(mark and "(" not in name and (not path.strip("#") or self._named_by(path)))

    def _pointers(self, column: Column) -> list[_Pointer]:
        uses: dict[tuple[int, str], list[int]] = defaultdict(list)
        size = len(self.survey.values)
        keys = self.survey.file[column.nodes] * size + column.values
        for key, nodes in grouped(keys, column.nodes):
            for token in dict.fromkeys(self.survey.values[key % size].split() or [""]):
                uses[key // size, token] += nodes.tolist()
        return [_Pointer(*place, sorted(nodes), column) for place, nodes in uses.items()]

    def dead_pointers(self) -> Iterator[Departure]:
        for by_column in self._pointing.values():
            judged = [each for pointers in by_column for each in self._judged(pointers)]
            dead = [(each, mark) for each, mark, leads in judged if not leads]
            sound = _uses(each for each, _, leads in judged if leads)
            among = np.concatenate([pointers[0].column.nodes for pointers in by_column])
            in_file = Counter(file for file, _ in {(each.file, each.token) for each, _ in dead})
            by_token: dict[str | None, list[tuple[_Pointer, str]]] = defaultdict(list)
            for each, mark in dead:
                is_habit = in_file[each.file] > _MOST_DEAD
                by_token[None if is_habit else each.token].append((each, mark))
            for token, some in by_token.items():
                is_cured = token is not None and len(by_token) <= _MOST_CURES
                yield self._departure(some, among, sound, len(by_token) - 1, is_cured=is_cured)

    def _judged(self, pointers: list[_Pointer]) -> Iterator[tuple[_Pointer, str, bool]]:
        """Those that should name an id, with the mark that such have and whether they do."""
        marked = [each for each in pointers if self._is_marked(each.token)]
        bare = [
            each for each in pointers if "#" not in each.token and not _NO_NAME.search(each.token)
        ]
        is_bare = _uses(each for each in bare if each.name in self.ids.anywhere) > _uses(marked)
        are_slips = _uses(bare) <= RARE_SHARE * _uses(marked) + 1
        judged = marked + bare if is_bare or are_slips else marked
        at_home = sum(each.name in self.ids.by_file[each.file] for each in judged)
        elsewhere = sum(each.name in self.ids.anywhere for each in judged) - at_home
        is_local = elsewhere <= RARE_SHARE * at_home
        for each in judged:
            is_well_formed = is_bare or "#" in each.token
            yield each, "" if is_bare else "#", is_well_formed and self._leads(each, is_local)

    def _leads(self, pointer: _Pointer, is_local: bool) -> bool:
        name, by_file = pointer.name, self.ids.by_file
        if pointer.path:
            return any(name in by_file[each] for each in self._named_by(pointer.path))
        is_foreign = is_local and name in self._private
        return name in by_file[pointer.file] or (name in self.ids.anywhere and not is_foreign)

    def _departure(
        self,
        dead: list[tuple[_Pointer, str]],
        among: Ints,
        sound: int,
        others: int,
        *,
        is_cured: bool,
    ) -> Departure:
        wording, involved = {}, {}
        for each, mark in sorted(dead, key=lambda pair: pair[0].nodes[0]):
            cure, target = self._cure(each, mark) if is_cured else ("", None)
            what = f"{each.column.quoted(each.token)} leads nowhere"
            if target is not None and len(each.nodes) > 1:  # Several agree, so the id is wrong.
                wording[target] = (
                    f"nothing points at this id, and {what}", f"Write the id {quoted(each.name)}"
                )  # fmt: skip
            for node in each.nodes:
                wording[node], involved[node] = (what, cure), [] if target is None else [target]
        attribute = dead[0][0].column.attribute
        return Departure(
            Slip.DEAD_POINTER, np.array(list(wording)), among, "",
            f"@{attribute} finds its id {times(sound)}", "Correct it, or add the id",
            novelty=NEVER_SEEN + others / 2, attribute=attribute, wording=wording,
            involved=involved, is_counted=False, has_one_cause=True,
        )  # fmt: skip

    def _cure(self, pointer: _Pointer, mark: str) -> tuple[str, int | None]:
        """What to write, and the element whose id may be at fault instead."""
        name, named = pointer.name, self._named_by(pointer.path)
        file, start = (named[0], f"{pointer.path}#") if named else (pointer.file, mark)
        ids, twins = self.ids.by_file[file], self.ids.repeated[file]
        if name in ids:
            return f"Write {quoted(start + name)}", None
        if not name:
            return "", None
        if twin := nearest(name, list(twins)):
            return f"Perhaps line {self.survey.line(twins[twin])} should have that id", twins[twin]
        unused = [each for each in ids if (file, each) not in self._used]
        # Of numbered ids any is near any other, so only one that nothing points at is suggested.
        others = [each for each in ids if _DIGITS.sub("", each) != _DIGITS.sub("", name)]
        right = nearest(name, unused + others)
        if not right and name in self.ids.anywhere:
            return "Correct it: only another file has that id", None
        if not right and not named and not _DIGITS.search(name):
            right = nearest(name, sorted(self.ids.anywhere - self._private))
        if not right:
            return "", None
        # An id that is merely near may be another person's, as "singer" is to "singers".
        meant, is_sure = quoted(start + right), right.casefold() == name.casefold()
        cure = f"Write {meant}" if is_sure else f"Perhaps {meant} is meant"
        if right in unused and file == pointer.file:
            return f"{cure}, or correct that id on line {self.survey.line(ids[right])}", ids[right]
        return cure, None


def _uses(pointers: Iterable[_Pointer]) -> int:
    return sum(len(each.nodes) for each in pointers)
