"""Each format that is read, as an lxml tree."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from urllib.parse import unquote

from lxml import etree

from docsim_xml.errors import UnreadableError
from docsim_xml.read import limits
from docsim_xml.read.parse import Element, parse_xml, without_comments
from docsim_xml.read.sandbox import Sandbox
from docsim_xml.read.surgery import place_at
from docsim_xml.read.xinclude import Includer
from docsim_xml.recipe.files import decoded

_XML = (".xml", ".tei", ".xhtml", ".dita", ".ditamap", ".dbk", ".docbook", ".nxml", ".fodt")
FORMATS = dict.fromkeys(_XML, "XML") | {
    ".html": "HTML", ".htm": "HTML", ".docx": "docx", ".odt": "odt", ".epub": "epub",
    ".txt": "text", ".zip": "zip",
}  # fmt: skip
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def tree_of(data: bytes | str, kind: str, url: str, sandbox: Sandbox) -> tuple[Element, bool]:
    """The root of a file's content, and whether it may have holes (see `parse`)."""
    if kind == "XML" or isinstance(data, str):
        root, has_holes = parse_xml(data, url, sandbox)
        includer = Includer(sandbox)
        includer.expand(root, url)
        return root, has_holes or includer.has_holes
    if kind == "HTML":
        return _html(data), False
    if kind == "text":
        return paragraphs(_text(data)), False
    with opened_zip(data, limits.FILE_BYTES) as package:
        return {"docx": _docx, "odt": _odt, "epub": _epub}[kind](package), True


def _text(data: bytes) -> str:
    try:
        return decoded(data)
    except UnicodeError:
        raise UnreadableError("it is not text in UTF-8; save it again as UTF-8") from None


def paragraphs(text: str) -> Element:
    """Plain text as TEI: a `p` for each run of lines, with an `lb` between its lines."""
    root = etree.Element("text")
    place_at(root, 1)
    last = None
    for number, line in enumerate(_NOT_IN_XML.sub(" ", text).split("\n"), 1):
        if not line.strip():
            last = None
            continue
        if last is None:
            last = element = etree.SubElement(root, "p")
            last.text = line
        else:
            element = etree.SubElement(last, "lb")
            element.tail = line
        place_at(element, number)
    return root


def _html(data: bytes) -> Element:
    # Left to itself, the parser takes a page that names no encoding for Latin-1.
    declared = re.search(rb"<meta[^>]+charset", data[:2048], re.IGNORECASE)
    has_mark = data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
    encoding = None
    if has_mark or not declared:
        data, encoding = _text(data).encode(), "utf-8"
    parser = etree.HTMLParser(encoding=encoding, huge_tree=True, collect_ids=False)
    root: Element | None = etree.fromstring(data, parser) if data.strip() else None
    for error in parser.error_log:
        if "Excessive depth" in error.message:
            raise limits.too_deep(error.line)
        if error.type_name == "ERR_INVALID_ENCODING":
            raise UnreadableError("it is not in the encoding that it names", error.line)
    if root is None:
        raise UnreadableError("the file is empty", 1)
    return without_comments(root)


@contextmanager
def opened_zip(data: bytes, limit: int) -> Iterator[zipfile.ZipFile]:
    """A zip whose stated sizes are within the limits. zipfile never reads past a stated size."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as package:
            size = sum(member.file_size for member in package.infolist())
            limits.check_size(size, "unzipped, it", limit)
            if size > max(limits.BOMB_BYTES, limits.COMPRESSION * len(data)):
                raise UnreadableError(f"it unzips to over {limits.COMPRESSION} times its size")
            yield package
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as error:
        raise UnreadableError(f"it is damaged, encrypted or misnamed ({error})") from None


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
    root = _part(package, next(targets, "word/document.xml"))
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
        if "nav" not in items[name].get("properties", "").split():
            chapter = posixpath.join(posixpath.dirname(path), unquote(items[name].get("href", "")))
            root.extend(_part(package, posixpath.normpath(chapter)).findall("{*}body"))
    return _with_metadata(root, package, path)
