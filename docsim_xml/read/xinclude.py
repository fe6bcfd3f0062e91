"""XInclude through the sandbox. lxml's own would bypass it for text, or ignore xpointer."""

import re
from copy import deepcopy
from dataclasses import dataclass, field

from docsim_xml.errors import DocsimError, UnreadableError
from docsim_xml.read import limits
from docsim_xml.read.parse import Element, hole, parse_xml
from docsim_xml.read.sandbox import MissingFileError, Sandbox
from docsim_xml.read.select import select
from docsim_xml.read.surgery import identifier, replace

_INCLUDE = "{http://www.w3.org/2001/XInclude}include"
_FALLBACK = "{http://www.w3.org/2001/XInclude}fallback"


class _LimitError(UnreadableError):
    """Too much is included. Unlike a missing file, this is not forgiven in the header."""


@dataclass
class Includer:
    sandbox: Sandbox
    has_holes: bool = False
    included: int = 0
    repeated_bytes: int = 0
    seen: set[tuple[str, str]] = field(default_factory=set)
    parsed: dict[str, Element] = field(default_factory=dict)

    def expand(self, root: Element, url: str, trail: tuple[tuple[str, str], ...] = ()) -> None:
        """Replace each include below `root` with what it points to, or with a hole."""
        for include in list(root.iterdescendants(_INCLUDE)):
            if any(True for _ in include.iterancestors(_INCLUDE)):
                continue
            try:
                text, elements = self._content(include, url, trail)
            except _LimitError:
                raise
            except DocsimError as error:
                # Only a file known to be absent may give way: one that we merely may not read
                # would be replaced by other words without anyone knowing.
                fallback = include.find(_FALLBACK)
                if fallback is not None and isinstance(error, MissingFileError):
                    self.expand(fallback := deepcopy(fallback), url, trail)
                    text, elements = fallback.text, list(fallback)
                else:
                    self.has_holes, text, elements = True, hole(str(error)), []
            replace(include, text, elements)

    def _content(
        self, include: Element, base: str, trail: tuple[tuple[str, str], ...]
    ) -> tuple[str | None, list[Element]]:
        href, pointer = include.get("href", ""), include.get("xpointer", "")
        url, data = self.sandbox.fetch(href, base)
        place = (url, pointer)
        self.included += 1
        self.repeated_bytes += len(data) * (place in self.seen)
        self.seen.add(place)
        if place in trail:
            raise _LimitError(f"{href or pointer} includes itself", include.sourceline)
        if (
            self.included > limits.INCLUDES
            or self.repeated_bytes > limits.BOMB_BYTES
            or len(trail) > limits.INCLUDE_DEPTH
        ):
            raise _LimitError("its XIncludes multiply past the limit", include.sourceline)
        if include.get("parse") == "text":
            try:
                text = data.decode(include.get("encoding", "utf-8-sig"))
            except (UnicodeError, LookupError):
                raise UnreadableError(f"{href} is not in the encoding stated for it") from None
            return re.sub("[\x00-\x08\x0b-\x1f]", " ", text), []
        if url not in self.parsed:
            try:
                self.parsed[url], has_holes = parse_xml(data, url, self.sandbox)
            except UnreadableError as error:
                raise UnreadableError(f"it includes {href}, line {error.line}: {error}") from None
            self.has_holes |= has_holes
        holder = include.makeelement("included")
        for element in _pointed_to(self.parsed[url], pointer):
            holder.append(copy := deepcopy(element))
            copy.tail = None
        if not len(holder):
            raise MissingFileError(f"it needs '{pointer}' from {href}, which has no such part")
        self.expand(holder, url, (*trail, place))
        return holder.text, list(holder)


def _pointed_to(root: Element, pointer: str) -> list[Element]:
    if not pointer:
        return [root]
    if path := re.search(r"(?:xpointer|xpath1?)\((.*)\)\s*$", pointer):
        by_id = re.sub(r"\bid\((.+?)\)", r"//*[@xml:id=\1 or @id=\1]", path[1])
        return select(root, by_id)
    name, *steps = re.sub(r"^element\((.*)\)$", r"\1", pointer).split("/")
    found = [each for each in root.iter() if identifier(each) == name][:1] if name else [root]
    for step in steps[not name :]:
        found = found[0][int(step) - 1 : int(step)] if found and step.isdecimal() else []
    return found
