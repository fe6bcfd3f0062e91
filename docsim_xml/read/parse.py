"""XML to an lxml tree: offline, inside the sandbox, and never with text silently missing."""

import re
import threading
from typing import Any

from lxml import etree

from docsim_xml.errors import UnreadableError
from docsim_xml.read import limits
from docsim_xml.read.elements import Element, text_before
from docsim_xml.read.entities import references, standard_declarations, standard_entities
from docsim_xml.read.holes import hole
from docsim_xml.read.sandbox import Sandbox

_EMPTY = re.compile(rb"(?:\xef\xbb\xbf)?\s*+")
_UNDECLARED = re.compile(r"Entity '(.+)' not defined|PEReference: %(.+); not found")
_REMOTE_ENTITIES = re.compile(r"https?://.*/([\w.-]+\.(?:ent|txt))")
"""A project's list of entities. A copy of that name beside the document stands in for it."""
_MOST_ATTEMPTS = 30
"""The parser reports only so many unknown entities at a time."""


class _Resolver(etree.Resolver):
    """Answers every request itself: one left unanswered would fall through to the disk."""

    def start(self, sandbox: Sandbox, url: str) -> None:
        self.sandbox, self.url = sandbox, url
        self.refused: set[str] = set()
        self.in_text: set[str] = set()

    def resolve(self, url: str, _: str | None, context: Any) -> Any:  # type: ignore[override]
        try:
            remote = _REMOTE_ENTITIES.fullmatch(url or "")
            found, data = self.sandbox.fetch(remote[1] if remote else url or "", self.url)
        except UnreadableError as refusal:
            # Taken for a DTD at first. In running text, declarations are an error, which tells
            # `parse_xml` that it was text after all.
            self.refused.add(url)
            text = (
                references(hole(str(refusal))) if url in self.in_text else standard_declarations()
            )
            return self.resolve_string(text, context, base_url=url)
        return self.resolve_string(data or b"<!---->", context, base_url=found)


class _Parsers(threading.local):
    """Each thread's own: to make a parser takes a third as long as to parse a poem."""

    def __init__(self) -> None:
        self.resolver = _Resolver()
        self.for_bytes, self.for_text = self._parser(None), self._parser("utf-8")

    def _parser(self, encoding: str | None) -> etree.XMLParser:
        parser = etree.XMLParser(
            encoding=encoding, collect_ids=False, load_dtd=True, resolve_entities=True,
            no_network=True, huge_tree=True,
        )  # fmt: skip
        parser.resolvers.add(self.resolver)
        return parser


_parsers = _Parsers()


def parse_xml(data: bytes | str, url: str, sandbox: Sandbox) -> tuple[Element, bool]:
    """The root, without comments and processing instructions, and whether it has holes."""
    parser, resolver, has_holes = _parsers.for_bytes, _parsers.resolver, False
    if isinstance(data, str):
        data, parser = data.encode(errors="replace"), _parsers.for_text
    if data[:1].isspace():
        data = _declaration_first(data)
    if _EMPTY.fullmatch(data):
        raise UnreadableError("the file is empty", 1)
    resolver.start(sandbox, url)
    for _ in range(_MOST_ATTEMPTS):
        try:
            root = etree.fromstring(data, parser, base_url=url)
        except etree.XMLSyntaxError:
            root = None
        errors = list(parser.error_log.filter_from_errors()) if root is None else []
        unknown = {
            match[1] or match[2]
            for entry in parser.error_log
            if (match := _UNDECLARED.match(entry.message))
        }
        if root is not None and not unknown:
            return without_comments(root), has_holes
        misplaced = {error.filename for error in errors} & resolver.refused
        mended = _without_entities(data, unknown, resolver.refused)
        if mended == data and misplaced <= resolver.in_text:
            break
        data, has_holes = mended, True
        resolver.in_text |= misplaced
    raise _explained(errors or list(parser.error_log), data, url)


def without_comments(root: Element) -> Element:
    """Strip comments and processing instructions, but keep their line ends where space stands
    already, so that the text after them is still found on its source line."""
    remarks = list(root.iter(etree.Comment, etree.ProcessingInstruction))
    for remark in remarks:
        if line_ends := (remark.text or "").count("\n"):
            tail = remark.tail or ""
            if text_before(remark)[-1:].isspace() or tail[:1].isspace():
                remark.tail = "\n" * line_ends + tail
    if remarks:
        etree.strip_elements(root, etree.Comment, etree.ProcessingInstruction, with_tail=False)
    return root


def _declaration_first(data: bytes) -> bytes:
    """Move blank lines from before the XML declaration to after it, so line numbers hold."""
    return re.sub(rb"\A(\s+)(<\?xml\s[^>]*>)", rb"\2\1", data, count=1)


def _without_entities(data: bytes, names: set[str], refused: set[str]) -> bytes:
    lists = ", ".join(sorted(filter(_REMOTE_ENTITIES.fullmatch, refused)))
    remedy = f"save {lists} beside this file" if lists else "type the character itself"
    codec = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(data[:2], "utf-8")
    for name in names:
        cause = f"the entity '{name}' is not declared; declare it, or {remedy}"
        text = standard_entities().get(name) or references(hole(cause))
        data = data.replace(f"&{name};".encode(codec), text.encode(codec))
        data = data.replace(f"%{name};".encode(codec), b"")
    return data


def _explained(errors: list[Any], data: bytes, url: str) -> UnreadableError:
    if not errors:
        return UnreadableError("it is not XML", 1)
    error = next((each for each in errors if not _UNDECLARED.match(each.message)), errors[0])
    message = error.message.strip()
    if "Excessive depth" in message:
        return limits.too_deep(error.line)
    if "amplification" in message or "entity nesting" in message:
        return UnreadableError("its entities expand to over 5 times its size", error.line)
    if conflict := re.search(rb"^<{7} ", data, re.MULTILINE):
        line = data.count(b"\n", 0, conflict.start()) + 1
        return UnreadableError("it holds conflict markers (<<<<<<<); finish the merge", line)
    if "encoding" in message.lower() or "UTF-8" in message:
        message += " (save it as UTF-8, or name its encoding in the XML declaration)"
    if error.filename not in (url, "<string>", None):
        message += f" (in {error.filename.rpartition('/')[2]})"
    return UnreadableError(f"it is not well-formed XML: {message}", error.line)
