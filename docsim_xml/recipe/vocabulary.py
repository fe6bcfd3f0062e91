"""What the elements of an XML vocabulary mean for its reading text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from docsim_xml.errors import UsageError, unknown
from docsim_xml.recipe.files import built_in, load_table
from docsim_xml.recipe.selectors import Selector, parse_selector

ROLES = (
    "inline", "word", "break", "page-break", "block", "join", "join-left", "join-right",
    "join-both", "gap", "omit", "choice", "apparatus", "tight", "edited-only", "original-only",
    "indented", "name", "main", "commentary", "copy",
)  # fmt: skip
_CONTENTS = {"content": "", "edited-content": "edited", "original-content": "original"}
_LISTS = (
    "namespaces", "roots", "signs", "spaced", "edited", "original", "title", "author", "date",
    "source-date", "header", "asides",
)  # fmt: skip
_KEYS = (*ROLES, "paratext", "word-processor", *_CONTENTS, *_LISTS)


@dataclass(frozen=True)
class Vocabulary:
    """The rules of one file in transforms/vocabularies. With none, structure alone decides."""

    name: str = "unknown"
    roles: Mapping[str, str] = field(default_factory=dict)
    exceptions: Mapping[str, list[tuple[Selector, str]]] = field(default_factory=dict)
    """By element: where it has another role, and which. The first that applies counts."""
    contents: Mapping[str, list[tuple[Selector, str, str]]] = field(default_factory=dict)
    """By element: where an attribute holds its text, which, and in what reading ('' for both)."""
    paratext: Mapping[str, list[Selector]] = field(default_factory=dict)
    """By element: what frames the author's words, as headings and speakers' names do."""
    namespaces: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()
    """Elements that reveal the vocabulary in a fragment with no namespace."""
    spaced: tuple[str, ...] = ()
    """If given, the only elements in which white space alone separates words."""
    edited: tuple[str, ...] = ()
    original: tuple[str, ...] = ()
    """Branches of a choice. Each is the counterpart of the one in its place in `edited`."""
    title: tuple[str, ...] = ()
    author: tuple[str, ...] = ()
    date: tuple[str, ...] = ()
    source_date: tuple[str, ...] = ()
    """Of the edition that was copied, which may be centuries later than the work."""
    header: tuple[str, ...] = ()
    """Elements that describe the file, and that `diff` therefore does not compare."""
    asides: tuple[str, ...] = ()
    """If given, the only elements outside the reading text that `diff` compares."""
    word_processor: bool = False
    """Whether places are paragraphs, since source lines mean nothing to the writer."""

    @cached_property
    def deciding_attributes(self) -> dict[str, frozenset[str]]:
        """For the elements whose every exception needs an attribute: those attributes."""
        found = {}
        for name, rules in self.exceptions.items():
            needs = [
                {test.name for test in selector.attributes if not test.is_negated}
                for selector, _ in rules
            ]
            if all(needs):
                found[name] = frozenset().union(*needs)
        return found


@cache
def built_in_vocabularies() -> dict[str, Vocabulary]:
    return {name: load_vocabulary(name) for name in built_in("vocabulary")}


def load_vocabulary(name: str) -> Vocabulary:
    """A built-in vocabulary, or a user's file."""
    path, table = load_table("vocabulary", name)
    table.pop("description", None)
    word_processor = table.pop("word-processor", False) is True
    roles: dict[str, str] = {}
    exceptions: dict[str, list[tuple[Selector, str]]] = {}
    contents: dict[str, list[tuple[Selector, str, str]]] = {}
    paratext: dict[str, list[Selector]] = {}
    lists = {}
    for key, value in table.items():
        if key not in _KEYS:
            raise unknown(f"key in {path} called", key, _KEYS)
        items = value.split() if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise UsageError(f"{path}: {key} takes a list of names.")
        if key in _LISTS:
            lists[key.replace("-", "_")] = tuple(items)
            continue
        for item in items:
            if key in _CONTENTS:
                element, _, attribute = item.rpartition("/@")
                selector = _selector(path, element, item, "String/@CONTENT")
                contents.setdefault(selector.name, []).append((selector, attribute, _CONTENTS[key]))
                continue
            selector = _selector(path, item, item, "note, div[@type=index] or sp/label")
            if key == "paratext":
                paratext.setdefault(selector.name, []).append(selector)
            elif selector.is_plain:
                roles[selector.name] = key
            else:
                exceptions.setdefault(selector.name, []).append((selector, key))
    return Vocabulary(
        path.stem, roles, exceptions, contents, paratext, word_processor=word_processor, **lists
    )


def _selector(path: Path, text: str, item: str, examples: str) -> Selector:
    if selector := parse_selector(text):
        return selector
    raise UsageError(f"{path}: '{item}' is not of the form {examples}.")
