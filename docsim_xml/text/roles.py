"""A vocabulary's rules, applied to the elements of a document."""

from docsim_xml.model import Document
from docsim_xml.recipe.selectors import AttributeTest, Selector


def role_of(document: Document, node: int) -> str | None:
    """The element's role, or None if the vocabulary gives it none."""
    name, vocabulary = document.names[node], document.origin.vocabulary
    if deciding := vocabulary.deciding_attributes.get(name):  # Spares most elements every rule.
        for attribute, _ in document.attributes[node]:
            if attribute.rpartition("}")[2] in deciding:
                break
        else:
            return vocabulary.roles.get(name)
    for selector, role in vocabulary.exceptions.get(name, ()):
        if matches(document, node, selector):
            return role
    return vocabulary.roles.get(name)


def is_paratext(document: Document, node: int) -> bool:
    selectors = document.origin.vocabulary.paratext.get(document.names[node], ())
    return any(matches(document, node, selector) for selector in selectors)


def stated_content(document: Document, node: int) -> str | None:
    """The element's text in this reading, where an attribute holds it."""
    for selector, attribute, reading in document.origin.vocabulary.contents[document.names[node]]:
        if reading in ("", document.origin.reading) and matches(document, node, selector):
            content = document.attribute(node, attribute)
            if content is not None:
                return content
    return None


def matches(document: Document, node: int, selector: Selector) -> bool:
    if selector.name not in ("*", document.names[node]):
        return False
    for attribute in selector.attributes:
        if _has_attribute(document, node, attribute) == attribute.is_negated:
            return False
    for child in selector.children:
        if _has_path(document, node, child.path) == child.is_negated:
            return False
    if selector.above is None:
        return True
    while (node := document.parents[node]) >= 0:
        if matches(document, node, selector.above):
            return True
        if not selector.is_at_any_depth:
            break
    return False


def _has_attribute(document: Document, node: int, test: AttributeTest) -> bool:
    """Namespaces and the value's letter case are no matter, and one word of a list will do."""
    for name, value in document.attributes[node]:
        if name.rpartition("}")[2] == test.name:
            value = value.casefold()
            if not test.values or not test.values.isdisjoint((value, *value.split())):
                return True
    return False


def _has_path(document: Document, node: int, path: tuple[str, ...]) -> bool:
    return not path or any(
        document.names[child] == path[0] and _has_path(document, child, path[1:])
        for child in document.children(node)
    )
