"""All the nodes and attributes of a corpus as columns, and the groups in which they are counted."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, count, pairwise
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.errors import shortened
from docsim_xml.model import BLANK, TEXT, XML_NAMESPACE, Document

BLANK_CODE, TEXT_CODE = 0, 1
IDS = ("xml:id", "id")
FEWEST_PEERS = 10
"""Fewer elements than this show no practice."""
_FEWEST_FILES = 4
"""With fewer, no one file stands against the rest."""
_MILESTONE = 0.9
"""The share of the elements of a name that are empty, if it is a milestone's."""
_LONGEST_QUOTED = 60
"""Characters: enough to find a value by, within one line of a terminal."""
_TYPING = ("class", "unit", "type")
"""The attributes that say what sort of element it is; the last that it has counts."""


class Peers(NamedTuple):
    """Elements that may be expected to be alike."""

    nodes: Ints
    label: str
    """As in `<div type="scene">`."""
    is_typed: bool = False


class Column(NamedTuple):
    """One attribute of one kind of element."""

    element: str
    attribute: str
    nodes: Ints
    values: Ints
    """Places in `Survey.values`."""

    def quoted(self, value: str) -> str:
        return f"<{self.element}> {self.attribute}={quoted(value)}"


def quoted(text: str) -> str:
    return '"' + shortened(text.replace("\n", " "), _LONGEST_QUOTED) + '"'


def grouped(keys: Ints, items: Ints | None = None) -> Iterator[tuple[int, Ints]]:
    """Each key with its items in their order, or else with its places."""
    if not len(keys):
        return
    is_small = keys.min() >= 0 and keys.max() < 2**16  # NumPy sorts these in linear time.
    order = np.argsort(keys.astype(np.uint16) if is_small else keys, kind="stable")
    keys, items = keys[order], order if items is None else items[order]
    bounds = [0, *(np.flatnonzero(keys[1:] != keys[:-1]) + 1).tolist(), len(keys)]
    for start, end in pairwise(bounds):
        yield int(keys[start]), items[start:end]


def _numbered(items: Iterable[str], first: Sequence[str] = ()) -> tuple[Ints, list[str]]:
    codes: dict[str, int] = defaultdict(count(len(first)).__next__, zip(first, count()))
    return np.fromiter(map(codes.__getitem__, items), np.int64), list(codes)


class Survey:
    """Nodes are numbered through the whole corpus.

    Misspellings are mended in `name`, `key` and `value` before the cached properties that rest on
    them are read, so that no other check trips over them.
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        sizes = [len(each.names) for each in documents]
        self.starts = np.cumsum([0, *sizes])
        self._document = np.repeat(np.arange(len(documents)), sizes)
        self.name, self.names = _numbered(
            chain.from_iterable(each.names for each in documents), (BLANK, TEXT)
        )
        offsets = self.starts[self._document]
        self.parent = np.concatenate([each.parents for each in documents]) + offsets
        self.parent[self.starts[:-1]] = self.starts[:-1]  # A root stands for its own parent.
        self.end = np.concatenate([each.ends for each in documents]) + offsets
        self.elements = np.flatnonzero(self.name > TEXT_CODE)
        begins = np.zeros(len(self.name), bool)
        begins[self.starts[:-1]] = begins[self.named("TEI", "TEI.2")] = True
        self.file = np.cumsum(begins) - 1
        """By node. Each text of a teiCorpus has its own practice and ids, so counts as a file."""
        self.files = int(self.file[-1]) + 1
        self._read_attributes()
        vocabularies = {each.origin.vocabulary.name: each.origin.vocabulary for each in documents}
        self.known_names = {name for each in vocabularies.values() for name in each.roles}
        self.in_header = np.zeros(len(self.name), bool)
        headers = chain(["teiHeader"], *(each.header for each in vocabularies.values()))
        for node in self.named(*headers).tolist():
            self.in_header[node : self.end[node]] = True
        self._peers: dict[int, list[Peers]] = {}
        self._text_lines: dict[int, list[int]] = {}

    def _read_attributes(self) -> None:
        by_node = list(chain.from_iterable(each.attributes for each in self.documents))
        owners = np.fromiter(compress(count(), by_node), np.int64)
        lists = list(filter(None, by_node))
        self.owner = np.repeat(owners, list(map(len, lists)))
        cells = list(chain.from_iterable(chain.from_iterable(lists)))
        self.key, keys = _numbered(cells[::2])
        self.keys = [key.replace(XML_NAMESPACE, "xml:").rpartition("}")[2] for key in keys]
        self.value, self.values = _numbered(cells[1::2])

    def named(self, *names: str) -> Ints:
        codes = [code for code, name in enumerate(self.names) if name in names]
        return self.elements[np.isin(self.name[self.elements], codes)]

    def name_of(self, node: int) -> str:
        return self.names[int(self.name[node])]

    @cached_property
    def kind(self) -> Ints:
        """An element's name, and whether it is in the header, where practice is another."""
        return np.where(self.in_header, 2 * self.name + 1, 2 * self.name)

    def element(self, kind: int) -> str:
        return self.names[kind // 2]

    @cached_property
    def kinds(self) -> dict[int, Ints]:
        return dict(grouped(self.kind[self.elements], self.elements))

    @cached_property
    def children(self) -> Ints:
        """The elements and texts that have a parent, those of each parent together and in order."""
        nodes = np.flatnonzero(self.name != BLANK_CODE)
        nodes = nodes[self.parent[nodes] != nodes]
        return np.asarray(nodes[np.argsort(self.parent[nodes], kind="stable")])

    @cached_property
    def child_elements(self) -> Ints:
        return np.asarray(self.children[self.name[self.children] != TEXT_CODE])

    @cached_property
    def is_empty(self) -> Flags:
        is_empty = np.ones(len(self.name), bool)
        is_empty[self.parent[self.children]] = False
        return is_empty

    @cached_property
    def has_text(self) -> Flags:
        return np.bincount(self.parent[self.name == TEXT_CODE], minlength=len(self.name)) > 0

    @cached_property
    def is_milestone(self) -> Flags:
        """Whether elements of its name are nearly always empty: they mark a point, anywhere."""
        names = self.name[self.elements]
        empty = np.bincount(names, self.is_empty[self.elements], len(self.names))
        return (empty > _MILESTONE * np.bincount(names, minlength=len(self.names)))[self.name]

    @cached_property
    def typing(self) -> Ints:
        """By node, the row of the attribute that gives its type, or -1."""
        rows = np.full(len(self.name), -1)
        for key in (self.keys.index(each) for each in _TYPING if each in self.keys):
            stating = np.flatnonzero(self.key == key)
            rows[self.owner[stating]] = stating
        return rows

    @cached_property
    def type(self) -> Ints:
        """By node, a number for its type; 0 for none."""
        return np.append(self.value + 1, 0)[self.typing]

    @cached_property
    def setting(self) -> Ints:
        """By node, a number for its type and its parent's name."""
        return np.asarray(self.type * len(self.names) + self.parent_name)

    @cached_property
    def sort(self) -> Ints:
        """By node, a number for its name and type."""
        return np.asarray(self.type * len(self.names) + self.name)

    @cached_property
    def parent_name(self) -> Ints:
        return np.asarray(self.name[self.parent])

    def label(self, node: int) -> str:
        """Its start tag, with only its type."""
        if (row := self.typing[node]) < 0:
            return f"<{self.name_of(node)}>"
        value = quoted(self.values[self.value[row]])
        return f"<{self.name_of(node)} {self.keys[self.key[row]]}={value}>"

    def peers(self, kind: int) -> list[Peers]:
        """The elements of a kind: all, those of each type, and those in each parent."""
        if kind not in self._peers:
            self._peers[kind] = list(self._groups_of(kind))
        return self._peers[kind]

    def _groups_of(self, kind: int) -> Iterator[Peers]:
        nodes, name = self.kinds[kind], self.element(kind)
        if len(nodes) < FEWEST_PEERS:
            return
        yield Peers(nodes, f"<{name}>")
        for code, some in grouped(self.type[nodes], nodes):
            if code and FEWEST_PEERS <= len(some) < len(nodes):
                yield Peers(some, self.label(some[0]), is_typed=True)
        for code, some in grouped(self.name[self.parent[nodes]], nodes):
            if FEWEST_PEERS <= len(some) < len(nodes):
                yield Peers(some, f"<{name}> in <{self.names[code]}>")

    def attribute_rows(self) -> Iterator[tuple[int, dict[int, Ints]]]:
        """For each kind of element, the rows of each of its attributes."""
        for kind, rows in grouped(self.kind[self.owner]):
            yield kind, dict(grouped(self.key[rows], rows))

    def columns(self) -> list[Column]:
        return [
            Column(self.element(kind), self.keys[key], self.owner[rows], self.value[rows])
            for kind, keys in self.attribute_rows()
            for key, rows in keys.items()
        ]

    def are_of_one_file(self, nodes: Ints, among: Ints) -> bool:
        """Whether one file has them all, though several others might have."""
        files = self.file[nodes]
        if files.min() != files.max():
            return False
        return bool(np.count_nonzero(np.bincount(self.file[among])) >= _FEWEST_FILES)

    def next_sibling(self, node: int) -> list[int]:
        """The element or text that follows it in its parent, if any."""
        after, end = int(self.end[node]), self.end[self.parent[node]]
        after += bool(after < end and self.name[after] == BLANK_CODE)
        return [after] if after < end else []

    def located(self, node: int) -> tuple[Document, int]:
        file = self._document[node]
        return self.documents[file], int(node - self.starts[file])

    def text(self, node: int) -> bytes:
        document, own = self.located(node)
        return document.texts[own]

    def line(self, node: int, attribute: str = "") -> int:
        """Where a start tag or one of its attributes begins, or a text's first word."""
        document, own = self.located(node)
        text = document.texts[own]
        if self.name[node] == TEXT_CODE:
            file = int(self._document[node])
            if file not in self._text_lines:
                self._text_lines[file] = document.node_lines()
            return self._text_lines[file][own] + text.count(b"\n", 0, -len(text.lstrip()))
        pattern = rf"[\s:]{re.escape(attribute)}\s*=".encode()
        stated = re.search(pattern, text) if text and attribute else None
        return document.lines[own] + (text.count(b"\n", 0, stated.end()) if stated else 0)
