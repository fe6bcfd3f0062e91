"""An lxml element to a Document. Every run pays for this, so it is written for speed."""

from array import array
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from typing import Any

from docsim_xml.model import BLANK, TEXT, Document, Origin
from docsim_xml.read import limits
from docsim_xml.read.elements import Element

_COLUMNS = 7
_ENDS = 3
_SMALL = 256
"""Python shares the integers up to here; in a larger document they are packed."""

_indentation = lru_cache(maxsize=1000)(str.encode)


@cache
def _split(tag: str) -> tuple[str, str]:
    """A tag's local name and namespace, one copy of each for the whole corpus."""
    namespace, _, name = tag.lstrip("{").rpartition("}")
    return name, namespace


@cache
def _leaf(tag: str) -> tuple[Any, ...]:
    name, namespace = _split(tag)
    return (name, TEXT), (namespace, ""), (-1, 0), (2, 2)


def flatten(root: Element, name: str, origin: Origin, title: str, label: str) -> Document:
    if not len(root) and (text := root.text) and not text.isspace():  # Most paragraphs and lines.
        attributes = (root.items() or (), ())
        place, texts = (root.sourceline or 0, 0), (b"", text.encode())
        return Document._make(
            (name, origin, *_leaf(str(root.tag)), place, texts, attributes, title, label, None, ())
        )
    cells: list[Any] = []
    _add(root, -1, 1, cells, 0)
    numbers: Any = partial(array, "i") if len(cells) > _SMALL * _COLUMNS else tuple
    kinds = (tuple, tuple, numbers, numbers, numbers, tuple, tuple)
    columns = [kind(cells[column::_COLUMNS]) for column, kind in enumerate(kinds)]
    return Document._make((name, origin, *columns, title, label, None, ()))


def _add(element: Any, parent: int, depth: int, cells: list[Any], node: int) -> int:
    """Add a row of cells, in the order of Document's columns, for each node; return the next."""
    name, namespace = _split(element.tag)
    cells += name, namespace, parent, 0, element.sourceline or 0, b"", element.items() or ()
    end = node + 1
    if text := element.text:
        end += 1
        if text.isspace():
            cells += BLANK, "", node, end, 0, _indentation(text), ()
        else:
            cells += TEXT, "", node, end, 0, text.encode(), ()
    if len(element):
        if depth == limits.DEPTH:
            raise limits.too_deep(element.sourceline)
        for child in element:
            end = _add(child, node, depth + 1, cells, end)
            if text := child.tail:
                end += 1
                if text.isspace():
                    cells += BLANK, "", node, end, 0, _indentation(text), ()
                else:
                    cells += TEXT, "", node, end, 0, text.encode(), ()
    cells[node * _COLUMNS + _ENDS] = end
    return end


def by_node(root: Element, document: Document) -> dict[int, Element]:
    """The elements of a tree, by their nodes in the document that was made of it."""
    return dict(zip(document.elements(), root.iter(), strict=True))


def skeleton(elements: Iterable[Element], origin: Origin) -> tuple[Document, dict[Element, int]]:
    """Just these elements and their ancestors, and the node of each: enough to tell their roles."""
    nodes: dict[Element, int] = {}
    parents = []
    for element in elements:
        parent = -1
        for each in (*reversed(list(element.iterancestors())), element):
            if each not in nodes:
                nodes[each] = len(nodes)
                parents.append(parent)
            parent = nodes[each]
    names = [_split(str(each.tag))[0] for each in nodes]
    attributes = [each.items() for each in nodes]
    childless = range(1, len(nodes) + 1)
    return Document("", origin, names, (), parents, childless, (), (), attributes), nodes
