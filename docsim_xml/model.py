"""Documents and corpora: plain immutable values, with no parser behind them."""

import os
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar, cast, overload

from docsim_xml.recipe.options import Reading
from docsim_xml.recipe.vocabulary import Vocabulary

XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"
TEXT = "#text"
BLANK = "#blank"
"""A text node of white space alone: it separates words, but is never a feature."""
VERSE_LINES = ("l", "verse-line")
METRICAL_SYMBOL = "metSym "
"""In `Origin.header`, it stands before each symbol that the header declares."""

Attributes = Sequence[tuple[str, str]]
T = TypeVar("T")


class Origin(NamedTuple):
    """What the documents cut from one text share."""

    file: str
    vocabulary: Vocabulary
    reading: str = "edited"
    witness: str = ""
    paratext: str = "keep"
    language: str = ""
    forms: str = ""
    header: Attributes = ()
    """Its language and metrical symbols; on request, its title, author and date as well."""
    inherited: Attributes = ()
    """For a unit, the language, metre and rhyme that the elements around it state."""
    words_from: str = ""
    sample: range = range(0)
    """For a sample, which of its text's words it has, counted from 0."""


class Reason(StrEnum):
    """Why a node is left out."""

    NOT_THE_TEXT = "not part of the text"
    OTHER_READING = "another reading"
    OTHER_WITNESS = "another witness's reading"
    APPARATUS = "apparatus"
    COMMENTARY = "translation or commentary"
    COPY = "a second copy of the text"
    PARATEXT = "paratext"
    LOST = "lost"
    EXEMPT = "left out on request"
    INDENTATION = "indentation"
    UNTAGGED = "not tagged"
    REPLACED = "read from an attribute instead"


class Amendment(NamedTuple):
    """What the rest of its file means for the reading of a node. With neither field, it is read."""

    left_out_as: Reason | None = None
    text: bytes | None = None
    """What is read in place of the node's own text."""


class Document(NamedTuple):
    """An ordered tree in preorder: entry i of each column describes node i, and 0 is the root."""

    name: str
    origin: Origin
    names: Sequence[str]
    """An element's local name, or TEXT or BLANK."""
    namespaces: Sequence[str]
    parents: Sequence[int]
    ends: Sequence[int]
    """One past the node's last descendant."""
    lines: Sequence[int]
    """An element's source line; see `node_lines` for those of text nodes."""
    texts: Sequence[bytes]
    """A text node as it stood, in UTF-8, which halves the memory of most corpora."""
    attributes: Sequence[Attributes]
    title: str = ""
    """The field that the `names` option asks for."""
    label: str = ""
    """The field that the `label_by` option asks for."""
    amendments: Mapping[int, Amendment] | None = None
    """By node: a witness's readings and lacunae, deleted spans. Only the reading text heeds it."""
    titles: Sequence[str] = ()
    """The first few in its header or, for a unit, its heading."""

    @property
    def file(self) -> str:
        return self.origin.file

    @property
    def line(self) -> int:
        return self.lines[0]

    @property
    def shown_name(self) -> str:
        return self.title or self.name

    def children(self, node: int) -> Iterator[int]:
        """The node's children, text nodes among them."""
        child, ends = node + 1, self.ends
        while child < ends[node]:
            yield child
            child = ends[child]

    def elements(self) -> Iterator[int]:
        """The nodes that are no text."""
        return (node for node, name in enumerate(self.names) if name not in (TEXT, BLANK))

    def attribute(self, node: int, name: str) -> str | None:
        """The value of an attribute, named in full: `met`, `{namespace}id`."""
        for key, value in self.attributes[node]:
            if key == name:
                return value
        return None

    def node_lines(self) -> list[int]:
        """The source line on which each node starts."""
        found, line = [], 0
        for stated, text in zip(self.lines, self.texts, strict=True):
            line = stated or line
            found.append(line)
            line += text.count(b"\n")
        return found

    def first_nodes(self, count: int) -> "Document":
        """The document without the nodes after these. With one, only its name and place."""
        columns = ("names", "namespaces", "parents", "lines", "texts", "attributes")
        ends = [min(end, count) for end in self.ends[:count]]
        kept = {each: getattr(self, each)[:count] for each in columns}
        amendments = {node: each for node, each in (self.amendments or {}).items() if node < count}
        return self._replace(ends=ends, amendments=amendments or None, **kept)

    def __repr__(self) -> str:
        return f"<Document {self.name!r}, {len(self.names)} nodes>"


@dataclass(frozen=True)
class Skipped:
    """A file that could not be read."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.cause}"


@dataclass(frozen=True)
class Notice:
    """Something about the reading that the user may not expect, with its remedy."""

    text: str
    is_failure: bool = False
    """Whether `strict` stops for it."""
    option: tuple[str, str] | None = None
    """The option and value that matched nothing, if that is what it says."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Corpus:
    """Documents, by file in the order of their names, and an account of what was left out."""

    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()
    files_read: Mapping[str, int] = field(default_factory=dict)
    """How many files of each format."""
    passed_over: Mapping[str, int] = field(default_factory=dict)
    inputs: frozenset[str] = frozenset()
    """Every file opened, so that no output replaces one."""
    reading: Reading = field(default_factory=Reading)
    sources: Any = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """With `sources`, what is needed to read again for a recipe that reads differently."""
    notices: tuple[Notice, ...] = ()
    removed: Mapping[str, int] = field(default_factory=dict)
    """How many characters each step took out before the reading, if they were counted."""
    _memory: dict[Hashable, tuple[object, object]] = field(
        default_factory=dict, init=False, compare=False
    )

    def remembered(
        self, key: Hashable, files: Iterable[str | os.PathLike[str]], make: Callable[[], T]
    ) -> T:
        """What `make` gave for this key before, unless one of the files has changed since."""
        states = [os.stat(each) for each in files if os.path.isfile(each)]
        stamp = [(each.st_ino, each.st_mtime_ns, each.st_size) for each in states]
        if key not in self._memory or self._memory[key][0] != stamp:
            self._memory[key] = stamp, make()
        return cast(T, self._memory[key][1])

    def joined(self, other: "Corpus") -> "Corpus":
        """This corpus's documents and then the other's, with one account of both."""
        unmatched = {each.option for each in self.notices} & {each.option for each in other.notices}
        notices = {
            each.option or each.text: each
            for each in self.notices + other.notices
            if not each.option or each.option in unmatched
        }
        return replace(
            self,
            documents=self.documents + other.documents,
            skipped=self.skipped + other.skipped,
            files_read=Counter(self.files_read) + Counter(other.files_read),
            passed_over=Counter(self.passed_over) + Counter(other.passed_over),
            inputs=self.inputs | other.inputs,
            notices=tuple(notices.values()),
        )

    def __len__(self) -> int:
        return len(self.documents)

    @overload
    def __getitem__(self, key: int | str) -> Document: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[Document, ...]: ...
    def __getitem__(self, key: int | str | slice) -> Document | tuple[Document, ...]:
        """By place or by name."""
        if isinstance(key, str):
            return {each.name: each for each in self.documents}[key]
        return self.documents[key]

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self)} documents, {len(self.skipped)} files skipped>"
