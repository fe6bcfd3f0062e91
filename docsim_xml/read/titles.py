"""Titles to stand for file names that tell a reader nothing, such as L00180."""

import re
from collections.abc import Sequence
from itertools import takewhile

from docsim_xml.model import Document
from docsim_xml.read.fields import told_apart

_SIGLUM = re.compile(r"[^\W\d]{1,2}\d{0,2}")  # Editors know a witness best by its siglum.
_DISTINCT_SHARE = 3 / 4  # of the documents; with fewer, too many would need their names as well
# What ends in a stop, or else three words or more.
_OPENING_PHRASES = re.compile(r".*(?:[.:;,|–—-] |[・：、])|(?:\S+ ){3,}")
_CLOSING_PHRASES = re.compile(r"(?:[.:;,] | [|–—-] | [(\[]|[・：、（]).*")
_OPENING_PARTS, _CLOSING_PARTS = re.compile(r".*[-_. ]"), re.compile(r"[-_. ].*")
_LONG_SHARED_PART = 16  # characters; a shorter one, as in sonnet-18, helps the reader


def stand_in_titles(documents: Sequence[Document], names: Sequence[str]) -> list[str]:
    """What to call each document: its own title if `names` are mostly numbers, else its name."""
    if 2 * sum(map(_is_opaque, names)) <= len(names):
        return list(names)
    pairs = list(zip(documents, names, strict=True))
    titled = [each._replace(name=name, title=next(iter(each.titles), "")) for each, name in pairs]
    apart = told_apart(titled, {name: list(each.titles) for each, name in pairs})
    titles = [each.title for each in apart]
    # A title that needs the name beside it, or only repeats it, tells nothing apart.
    telling = sum(
        bool(title) and title != name and not title.endswith(f"({name})")
        for title, name in zip(titles, names, strict=True)
    )
    if telling < _DISTINCT_SHARE * len(names):
        return _without_shelfmark(names)
    return [title or name for title, name in zip(_without_series(titles), names, strict=True)]


def _is_opaque(name: str) -> bool:
    last = re.split("[/#]", name)[-1]
    return any(map(str.isdigit, last)) and not _SIGLUM.fullmatch(last)


def _without_series(titles: list[str]) -> list[str]:
    """Less the phrase that all begin or end with, such as ': an electronic edition'."""
    head, tail = _shared_ends(list(filter(None, titles)), _OPENING_PHRASES, _CLOSING_PHRASES)
    return [title.removeprefix(head).removesuffix(tail) for title in titles]


def _without_shelfmark(names: Sequence[str]) -> list[str]:
    """Less a long part that all share: oclc_644997575-i_24.TEIP5 is 24 among its fellows."""
    head, tail = _shared_ends(names, _OPENING_PARTS, _CLOSING_PARTS)
    if len(head + tail) < _LONG_SHARED_PART or any("#" in name for name in names):
        return list(names)
    return [name.removeprefix(head).removesuffix(tail) or name for name in names]


def _shared_ends(
    texts: Sequence[str], opening: re.Pattern[str], closing: re.Pattern[str]
) -> tuple[str, str]:
    head = opening.match(_shared_start(texts))
    tail = closing.search(_shared_start([each[::-1] for each in texts])[::-1])
    return head[0] if head else "", tail[0] if tail else ""


def _shared_start(texts: Sequence[str]) -> str:
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in shared)
