"""Reading lxml elements, and changing them without losing the text round them."""

from lxml import etree

from docsim_xml.model import XML_NAMESPACE
from docsim_xml.text.nodes import characters

Element = etree._Element
XML_ID = f"{XML_NAMESPACE}id"


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def identifier(element: Element) -> str | None:
    return element.get(XML_ID) or element.get("id")


def attribute(element: Element, name: str) -> str:
    """The value of the attribute with this local name, or nothing."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def is_empty(element: Element) -> bool:
    return not len(element) and not (element.text or "").strip()


def characters_in(element: Element) -> int:
    return characters([etree.tostring(element, method="text", encoding="utf-8", with_tail=False)])


def text_before(element: Element) -> str:
    """What stands between it and the tag before."""
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return previous.tail or ""
    return "" if parent is None else parent.text or ""


def place_at(element: Element, line: int | None) -> None:
    """Give a new element a source line, as far as libxml2's 16 bits go."""
    element.sourceline = min(line or 1, 65535)  # type: ignore[misc]


def add_text_before(element: Element, text: str | None) -> None:
    previous, parent = element.getprevious(), element.getparent()
    if text and previous is not None:
        previous.tail = (previous.tail or "") + text
    elif text and parent is not None:
        parent.text = (parent.text or "") + text


def append_text(element: Element, text: str | None) -> None:
    last = next(element.iterchildren(reversed=True), None)
    if text and last is not None:
        last.tail = (last.tail or "") + text
    elif text:
        element.text = (element.text or "") + text


def remove(element: Element) -> None:
    """Take an element out; the text after it stays and joins the text before it."""
    parent = element.getparent()
    if parent is not None:
        add_text_before(element, element.tail)
        element.tail = None
        parent.remove(element)


def replace(element: Element, text: str | None, children: list[Element]) -> None:
    """Put some text and elements, with their tails, where `element` is."""
    add_text_before(element, text)
    for child in children:
        element.addprevious(child)
    remove(element)
