"""Finding nodes of a document by name, by identifier and by range."""

from collections.abc import Iterator

from docsim_xml.model import XML_NAMESPACE, Document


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
