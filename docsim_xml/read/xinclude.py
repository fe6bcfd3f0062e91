"""XInclude through the sandbox. lxml's own would bypass it for text, or ignore xpointer."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import urljoin

from docsim_xml.errors import DocsimError, UnreadableError
from docsim_xml.model import XML_NAMESPACE
from docsim_xml.read import limits
from docsim_xml.read.elements import Element, append_text, replace
from docsim_xml.read.holes import hole
from docsim_xml.read.parse import parse_xml
from docsim_xml.read.pointers import pointed_to, text_fragment
from docsim_xml.read.sandbox import MissingFileError, Sandbox

Trail = tuple[tuple[str, str], ...]
"""The URL and pointer of each inclusion that led here."""
INCLUDE = "{http://www.w3.org/2001/XInclude}include"
_FALLBACK = "{http://www.w3.org/2001/XInclude}fallback"
_BASE = f"{XML_NAMESPACE}base"


class LimitError(UnreadableError):
    """Too much is included. Unlike a missing file, this is not forgiven in the header."""


@dataclass
class Includer:
    sandbox: Sandbox
    has_holes: bool = False
    included: int = 0
    repeated_bytes: int = 0
    seen: set[tuple[str, str]] = field(default_factory=set)
    fetched: dict[str, bytes] = field(default_factory=dict)
    parsed: dict[str, Element] = field(default_factory=dict)

    def expand(self, root: Element, url: str, trail: Trail = ()) -> None:
        """Replace each include below `root` with what it points to, or with a hole."""
        for include in list(root.iterdescendants(INCLUDE)):
            if any(True for _ in include.iterancestors(INCLUDE)):
                continue
            try:
                text, elements = self._content(include, url, trail)
            except LimitError:
                raise
            except DocsimError as error:
                # Only a file known to be absent may give way: one that we merely may not read
                # would be replaced by other words without anyone knowing.
                fallback = include.find(_FALLBACK)
                if fallback is not None and isinstance(error, MissingFileError):
                    self.expand(fallback := deepcopy(fallback), _base_of(include, url), trail)
                    text, elements = fallback.text, list(fallback)
                else:
                    self.has_holes, text, elements = True, hole(str(error)), []
            replace(include, text, elements)

    def open(self, href: str, base: str) -> str:
        """Fetch a file, and give its URL."""
        url, self.fetched[url] = self.sandbox.fetch(href, base)
        return url

    def tree(self, url: str, href: str) -> Element:
        if url not in self.parsed:
            try:
                self.parsed[url], has_holes = parse_xml(self.fetched[url], url, self.sandbox)
            except UnreadableError as error:
                raise UnreadableError(f"it includes {href}, line {error.line}: {error}") from None
            self.has_holes |= has_holes
        return self.parsed[url]

    def count(
        self, place: tuple[str, str], size: int, trail: Trail, name: str, line: int | None
    ) -> None:
        """Refuse an inclusion that would never end, or that is past the limits."""
        self.included += 1
        self.repeated_bytes += size * (place in self.seen)
        self.seen.add(place)
        if place in trail:
            raise LimitError(f"{name} includes itself", line)
        if (
            self.included > limits.INCLUDES
            or self.repeated_bytes > limits.BOMB_BYTES
            or len(trail) > limits.INCLUDE_DEPTH
        ):
            raise LimitError("its inclusions multiply past the limit", line)

    def _content(
        self, include: Element, own: str, trail: Trail
    ) -> tuple[str | None, list[Element]]:
        href = include.get("href", "")
        pointer = include.get("xpointer") or include.get("fragid", "")
        url = self.open(href, _base_of(include, own) if href else own)
        data = self.fetched[url]
        self.count((url, pointer), len(data), trail, href or pointer, include.sourceline)
        if "xml" not in include.get("parse", "xml"):
            try:
                text = data.decode(include.get("encoding", "utf-8-sig"))
            except (UnicodeError, LookupError):
                raise UnreadableError(f"{href} is not in the encoding stated for it") from None
            return re.sub("[\x00-\x08\x0b-\x1f]", " ", text_fragment(text, pointer)), []
        holder = include.makeelement("included")
        targets = pointed_to(self.tree(url, href), pointer)
        if not targets:
            raise MissingFileError(f"it needs '{pointer}' from {href}, which has no such part")
        for target in targets:
            part = include.makeelement("included")
            part.append(deepcopy(target))
            part[0].tail = None
            self.expand(part, _base_of(target.getparent(), url), (*trail, (url, pointer)))
            append_text(holder, part.text)
            holder.extend(part)
        return holder.text, list(holder)


def _base_of(element: Element | None, url: str) -> str:
    """The URL from which an element's references are taken, after each xml:base above it."""
    for each in reversed([element, *element.iterancestors()]) if element is not None else ():
        try:
            url = urljoin(url, each.get(_BASE, ""))
        except ValueError:
            raise UnreadableError(f"'{each.get(_BASE)}' is not a usable address") from None
    return url
