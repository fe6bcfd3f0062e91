"""Finding nodes of a document by name, by identifier and by range."""

from collections.abc import Iterable, Iterator

from docsim_xml.model import XML_NAMESPACE, Document

_NOT_COUNTED = bytes(range(0x21)) + bytes(range(0x80, 0xC0))
"""White space, marks, and all but the first byte of each character in UTF-8."""


def named(document: Document, *names: str) -> list[int]:
    return [node for node, name in enumerate(document.names) if name in names]


def identifier(document: Document, node: int) -> str | None:
    return document.attribute(node, f"{XML_NAMESPACE}id") or document.attribute(node, "id")


def identified(document: Document) -> dict[str, int]:
    """The first element with each identifier."""
    return {
        name: node
        for node in reversed(range(len(document.names)))
        if document.attributes[node] and (name := identifier(document, node))
    }


def ancestors(document: Document, node: int) -> Iterator[int]:
    while (node := document.parents[node]) >= 0:
        yield node


def enclosing(document: Document, node: int, *names: str) -> int | None:
    """The nearest ancestor with one of these names."""
    return next((each for each in ancestors(document, node) if document.names[each] in names), None)


def previous_sibling(document: Document, node: int) -> int:
    """For a first child, its parent."""
    before, parents = node - 1, document.parents
    while before > parents[node] and parents[before] != parents[node]:
        before = parents[before]
    return before


def outermost(document: Document, nodes: Iterable[int]) -> Iterator[int]:
    """Those of the nodes, which are in order, that lie in none of the others."""
    resume = 0
    for node in nodes:
        if node >= resume:
            resume = document.ends[node]
            yield node


def read_nodes(document: Document, left_out: Iterable[int]) -> bytearray:
    """1 for each node that lies in nothing left out."""
    read = bytearray(b"\1") * len(document.names)
    for node in left_out:
        read[node : document.ends[node]] = bytes(document.ends[node] - node)
    return read


def covering(document: Document, start: int, end: int) -> Iterator[int]:
    """The outermost nodes that lie wholly from `start` up to `end`."""
    while start < end:
        if document.ends[start] <= end:
            yield start
            start = document.ends[start]
        else:
            start += 1


def letters(document: Document, node: int) -> str:
    """All the characters in an element but its white space."""
    return "".join(b"".join(document.texts[node : document.ends[node]]).decode().split())


def characters(texts: Iterable[bytes]) -> int:
    return len(b"".join(texts).translate(None, _NOT_COUNTED))


def subtree(document: Document, node: int) -> Document:
    """An element as a document of its own, with the amendments to what is inside it."""
    end, amendments = document.ends[node], document.amendments or {}
    columns = ("names", "namespaces", "lines", "texts", "attributes")
    return document._replace(
        parents=[-1, *(parent - node for parent in document.parents[node + 1 : end])],
        ends=[each - node for each in document.ends[node:end]],
        amendments={n - node: amendments[n] for n in range(node + 1, end) if n in amendments},
        **{column: getattr(document, column)[node:end] for column in columns},
    )
