"""An lxml element to a Document."""

from functools import cache
from typing import Any

from docsim_xml.model import BLANK, TEXT, Document, Origin
from docsim_xml.read import limits
from docsim_xml.read.parse import Element


@cache
def _split(tag: str) -> tuple[str, str]:
    """A tag's local name and namespace, one copy of each for the whole corpus."""
    namespace, _, name = tag.lstrip("{").rpartition("}")
    return name, namespace


def flatten(root: Element, name: str, origin: Origin, title: str, label: str) -> Document:
    rows: list[tuple[Any, ...]] = []
    ends: list[int] = []
    _add(root, -1, 1, rows, ends)
    names, namespaces, parents, lines, texts, attributes = zip(*rows, strict=True)
    return Document(
        name,
        origin,
        names,
        namespaces,
        parents,
        tuple(ends),
        lines,
        texts,
        attributes,
        title,
        label,
    )


def _add(
    element: Any, parent: int, depth: int, rows: list[tuple[Any, ...]], ends: list[int]
) -> None:
    node = len(rows)
    name, namespace = _split(element.tag)
    rows.append((name, namespace, parent, element.sourceline or 0, b"", element.items() or ()))
    ends.append(0)
    if text := element.text:
        rows.append((BLANK if text.isspace() else TEXT, "", node, 0, text.encode(), ()))
        ends.append(node + 2)
    if len(element):
        if depth == limits.DEPTH:
            raise limits.too_deep(element.sourceline)
        for child in element:
            _add(child, node, depth + 1, rows, ends)
            if text := child.tail:
                rows.append((BLANK if text.isspace() else TEXT, "", node, 0, text.encode(), ()))
                ends.append(len(rows))
    ends[node] = len(rows)
