"""What the elements of an XML vocabulary mean for its reading text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from docsim_xml.errors import UsageError, unknown
from docsim_xml.recipe.files import built_in, load_table

ROLES = (
    "inline", "word", "break", "block", "join", "omit", "choice", "apparatus", "tight",
    "edited-only", "original-only",
)  # fmt: skip
_LISTS = ("namespaces", "roots", "signs", "spaced", "edited", "original", "title", "author", "date")
_SELECTOR = re.compile(r"([\w.-]+)(?:@([\w-]+)(?:=(.+))?)?")


@dataclass(frozen=True)
class Vocabulary:
    """The rules of one file in transforms/vocabularies. With none, structure alone decides."""

    name: str = "unknown"
    roles: Mapping[str, str] = field(default_factory=dict)
    exceptions: Mapping[str, list[tuple[str, str, str]]] = field(default_factory=dict)
    """By element: an attribute, its value (or '' for any), and the role that it then has."""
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


@cache
def built_in_vocabularies() -> dict[str, Vocabulary]:
    return {name: load_vocabulary(name) for name in built_in("vocabulary")}


def load_vocabulary(name: str) -> Vocabulary:
    """A built-in vocabulary, or a user's file."""
    path, table = load_table("vocabulary", name)
    table.pop("description", None)
    roles: dict[str, str] = {}
    exceptions: dict[str, list[tuple[str, str, str]]] = {}
    lists = {}
    for key, value in table.items():
        if key not in ROLES + _LISTS:
            raise unknown(f"key in {path} called", key, ROLES + _LISTS)
        items = value.split() if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise UsageError(f"{path}: {key} takes a list of names.")
        if key in _LISTS:
            lists[key] = tuple(items)
            continue
        for item in items:
            if not (match := _SELECTOR.fullmatch(item)):
                raise UsageError(f"{path}: '{item}' is neither name nor name@attribute=value.")
            if match[2]:
                exceptions.setdefault(match[1], []).append((match[2], match[3] or "", key))
            else:
                roles[match[1]] = key
    return Vocabulary(path.stem, roles, exceptions, **lists)
