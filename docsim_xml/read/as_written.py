"""A file as its editor sees it: whole, with its header, and each tag on its true line.

libxml2 gives the line on which a start tag ends, and past line 65,535 only a guess. So the tags are
found again in the bytes.
"""

import posixpath
import re
from array import array
from collections.abc import Iterator
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Ints
from docsim_xml.errors import UnreadableError
from docsim_xml.model import Document, Origin
from docsim_xml.read.elements import Element
from docsim_xml.read.fields import vocabulary_of
from docsim_xml.read.flatten import flatten
from docsim_xml.read.holes import refuse_holes
from docsim_xml.read.parse import parse_xml
from docsim_xml.read.sandbox import Sandbox
from docsim_xml.read.xinclude import INCLUDE

_NO_TAG = re.compile(
    rb"""<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?]]>|<!(?:[^"'>\[]|"[^"]*"|'[^']*')*+""", re.DOTALL
)
_START_TAG = re.compile(rb"""<(?:[^\s/>:]+:)?([^\s/>]+)(?:[^"'>]|"[^"]*"|'[^']*')*+>""")
_LAST_EXACT_LINE = 65_534


def written_documents(
    root: Element,
    has_holes: bool,
    data: bytes | str,
    name: str,
    file: str,
    sandbox: Sandbox,
    seen: set[str],
) -> Iterator[Document]:
    """The file, and then each that it includes, as documents of their own.

    `seen` has the URLs of the files read so far.
    The text of an element's own node is its start tag, if that runs over several lines.
    """
    if has_holes:
        refuse_holes(root, but_in=root.iter("{*}teiHeader"))
    document = flatten(root, name, Origin(file, vocabulary_of(root)), "", "")
    yield _on_true_lines(document, _ascii_compatible(data))
    for include in root.iter(INCLUDE):
        href = include.get("href", "")
        if not href or "xml" not in include.get("parse", "xml"):
            continue
        path = unquote(href)
        its_name = _beside(name, posixpath.splitext(path)[0])
        try:
            its_url, content = sandbox.fetch(href, include.base or "")
            if its_url not in seen:
                seen.add(its_url)
                parsed, its_file = parse_xml(content, its_url, sandbox), _beside(file, path)
                yield from written_documents(*parsed, content, its_name, its_file, sandbox, seen)
        except UnreadableError as error:
            is_in_header = next(include.iterancestors("{*}teiHeader"), None) is not None
            if include.find("{*}fallback") is None and not is_in_header:
                raise UnreadableError(f"it includes {href}: {error}", include.sourceline) from None


def _beside(file: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path))


def _ascii_compatible(data: bytes | str) -> bytes:
    if isinstance(data, bytes) and data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        data = data.decode("utf-16", "replace")
    data = data.encode(errors="replace") if isinstance(data, str) else data
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _on_true_lines(document: Document, data: bytes) -> Document:
    characters = np.frombuffer(data, np.uint8)
    starts = _start_tags(data, characters)
    line_ends = np.flatnonzero(characters == ord("\n"))
    first_lines = np.searchsorted(line_ends, starts) + 1
    lines = np.array(document.lines)
    elements = np.flatnonzero(lines)
    if len(elements) != len(starts):
        return _among_entities(document, data, starts, first_lines)
    texts = list(document.texts)
    for tag in np.flatnonzero(lines[elements] != first_lines).tolist():
        if (match := _START_TAG.match(data, starts[tag])) and b"\n" in match[0]:
            texts[elements[tag]] = match[0]
    lines[elements] = first_lines
    return document._replace(lines=array("i", lines.astype(np.intc).tobytes()), texts=texts)


def _start_tags(data: bytes, characters: NDArray[np.uint8]) -> Ints:
    opening = np.flatnonzero(characters[:-1] == ord("<"))
    following = characters[opening + 1]
    is_tag, end = following != ord("/"), 0
    for place in np.flatnonzero((following == ord("!")) | (following == ord("?"))).tolist():
        if opening[place] >= end and (match := _NO_TAG.match(data, opening[place])):
            end = match.end()
            is_tag[place : np.searchsorted(opening, end)] = False
    return opening.compress(is_tag)


def _among_entities(document: Document, data: bytes, starts: Ints, first_lines: Ints) -> Document:
    """An element that comes from an entity has no tag here, and gets the line of the reference."""
    tags = [_START_TAG.match(data, start) for start in starts.tolist()]
    lines, place, line, offset = list(document.lines), 0, 1, 0
    for node in document.elements():
        tag = tags[place] if place < len(tags) else None
        if tag and tag[1].decode(errors="replace") == document.names[node]:
            last_line = first_lines[place] + tag[0].count(b"\n")
            if last_line == lines[node] or last_line > _LAST_EXACT_LINE:
                line = lines[node] = int(first_lines[place])
                place, offset = place + 1, tag.start()
                continue
        reference = data.find(b"&", offset, tag.start() if tag else None)
        lines[node] = line + data.count(b"\n", offset, max(reference, offset))
    return document._replace(lines=lines)
