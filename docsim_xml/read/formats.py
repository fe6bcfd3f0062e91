"""Each format that is read, as an lxml tree."""

import html
import posixpath
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import cache
from urllib.parse import unquote

from lxml import etree

from docsim_xml.errors import UnreadableError
from docsim_xml.read import limits, ocr, office
from docsim_xml.read.archives import opened_zip
from docsim_xml.read.conref import ConrefResolver
from docsim_xml.read.elements import Element, place_at
from docsim_xml.read.parse import parse_xml, without_comments
from docsim_xml.read.sandbox import Sandbox
from docsim_xml.read.xinclude import Includer
from docsim_xml.recipe.files import decoded

_XML = (
    ".xml", ".tei", ".xhtml", ".dita", ".ditamap", ".dbk", ".docbook", ".nxml", ".fodt", ".mei",
    ".osis", ".alto",
)  # fmt: skip
FORMATS = dict.fromkeys(_XML, "XML") | {
    ".html": "HTML", ".htm": "HTML", ".hocr": "HTML", ".docx": "docx", ".odt": "odt",
    ".epub": "epub", ".txt": "text", ".zip": "zip",
}  # fmt: skip
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_ENCODING = re.compile(
    rb"""<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE
)
# By the root's tag: the formats in which a text is not simply where it is read.
_ARRANGEMENTS = (
    (re.compile(r"(.*\})?alto$"), ocr.arrange_alto),
    (re.compile(r"(.*\})?PcGts$"), ocr.arrange_page),
    (re.compile(r"(.*\})?FoLiA$"), ocr.arrange_folia),
    (re.compile(r"\{urn:oasis:names:tc:opendocument:"), office.arrange_odf),
    (re.compile(r"\{.*/(wordprocessingml|wordml|xmlPackage)[/}]"), office.arrange_word),
)


def tree_of(data: bytes | str, kind: str, url: str, sandbox: Sandbox) -> tuple[Element, bool]:
    """The root of a file's content, and whether it may have holes (see `holes`)."""
    root, has_holes = _parsed(data, kind, url, sandbox)
    if arrange := _arrangement(str(root.tag)):
        arrange(root)
    return root, has_holes


@cache
def _arrangement(tag: str) -> Callable[[Element], None] | None:
    return next((arrange for pattern, arrange in _ARRANGEMENTS if pattern.match(tag)), None)


def _parsed(data: bytes | str, kind: str, url: str, sandbox: Sandbox) -> tuple[Element, bool]:
    if kind == "XML" or isinstance(data, str):
        return _xml(data, url, sandbox)
    if kind == "HTML":
        return _html(data), False
    if kind == "text":
        return paragraphs(_text(data)), False
    with opened_zip(data, limits.FILE_BYTES) as package:
        return {"docx": _docx, "odt": _odt, "epub": _epub}[kind](package), True


def _xml(data: bytes | str, url: str, sandbox: Sandbox) -> tuple[Element, bool]:
    root, has_holes = parse_xml(data, url, sandbox)
    includer = Includer(sandbox, has_holes)
    includer.expand(root, url)
    if str(root.tag).startswith("{") or not root.xpath("boolean(//@conref)"):
        return root, includer.has_holes
    resolver = ConrefResolver(
        sandbox.unrecorded(), includer.has_holes, parsed={url: deepcopy(root)}
    )
    resolver.resolve(root, url)
    return root, resolver.has_holes


def _text(data: bytes) -> str:
    try:
        return decoded(data)
    except UnicodeError:
        raise UnreadableError("it is not text in UTF-8; save it again as UTF-8") from None


def paragraphs(text: str) -> Element:
    """Plain text as TEI: a `p` for each run of lines, with an `lb` between its lines.

    It goes through the parser, which alone can number lines past 65,535. The line ends stand
    inside the tags, where they add no text.
    """
    parts, in_paragraph = ["<text"], False
    for line in html.escape(_NOT_IN_XML.sub(" ", text), quote=False).split("\n"):
        if line.strip():
            parts.append(f"/>{line}" if in_paragraph else f"><p>{line}")
            parts.append("<lb\n")
        elif in_paragraph:
            parts[-1] = "</p\n\n"
        else:
            parts.append("\n")
        in_paragraph = bool(line.strip())
    if in_paragraph:
        parts[-1] = "</p"
    root = parse_xml("".join(parts) + "></text>", "", Sandbox(()))[0]
    place_at(root, 1)
    return root


def _page_text(data: bytes) -> str:
    """A page that is UTF-8 is read so whatever it names, since no other text passes for that."""
    import webencodings

    named = _ENCODING.search(data)
    encoding = webencodings.lookup(named[1].decode()) if named else None
    if encoding is None or encoding.name.startswith("utf-"):
        return _text(data)
    with suppress(UnicodeError):
        if not data.isascii():
            return decoded(data)
    try:
        return str(encoding.codec_info.decode(data)[0])
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError("it is not in the encoding that it names", line) from None


def _html(data: bytes) -> Element:
    data = _page_text(data).encode()
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    root: Element | None = etree.fromstring(data, parser) if data.strip() else None
    for error in parser.error_log:
        if "Excessive depth" in error.message:
            raise limits.too_deep(error.line)
    if root is None:
        raise UnreadableError("the file is empty", 1)
    return without_comments(root)


def _part(package: zipfile.ZipFile, name: str) -> Element:
    return parse_xml(package.read(name), "", Sandbox(()))[0]


def _with_metadata(root: Element, package: zipfile.ZipFile, name: str) -> Element:
    """The root with a package's title and author, in a header that goes before scoring."""
    if name in package.namelist():
        etree.SubElement(root, "teiHeader").append(_part(package, name))
    return root


def _docx(package: zipfile.ZipFile) -> Element:
    targets = (
        each.get("Target", "").lstrip("/")
        for each in (_part(package, "_rels/.rels") if "_rels/.rels" in package.namelist() else ())
        if each.get("Type", "").endswith("/officeDocument")
    )
    main = next(targets, "word/document.xml")
    root = _part(package, main)
    for notes in ("comments.xml", "endnotes.xml", "footnotes.xml"):
        if (name := posixpath.join(posixpath.dirname(main), notes)) in package.namelist():
            office.place_notes(root, _part(package, name))
    return _with_metadata(root, package, "docProps/core.xml")


def _odt(package: zipfile.ZipFile) -> Element:
    return _with_metadata(_part(package, "content.xml"), package, "meta.xml")


def _epub(package: zipfile.ZipFile) -> Element:
    """The bodies of the chapters in reading order, under one `html`."""
    entries = _part(package, "META-INF/container.xml").iter("{*}rootfile")
    path = next((entry.get("full-path", "") for entry in entries), "")
    contents = _part(package, path)
    items = {item.get("id"): item for item in contents.iter("{*}item")}
    root = etree.Element("{http://www.w3.org/1999/xhtml}html")
    for name in dict.fromkeys(entry.get("idref") for entry in contents.iter("{*}itemref")):
        item = items[name]
        if "html" not in item.get("media-type", "html"):  # An image; a page may stand in for it.
            item = items.get(item.get("fallback"), item)
        media_type = item.get("media-type", "xhtml")
        if "html" in media_type and "nav" not in item.get("properties", "").split():
            href = posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
            root.extend(_chapter(package, posixpath.normpath(href), media_type).findall("{*}body"))
    return _with_metadata(root, package, path)


def _chapter(package: zipfile.ZipFile, name: str, media_type: str) -> Element:
    try:
        return _part(package, name) if "xhtml" in media_type else _html(package.read(name))
    except UnreadableError as error:
        raise UnreadableError(f"in {name}, {error}", error.line) from None
