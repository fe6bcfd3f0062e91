"""Word processors keep some of a text away from where it is read. This puts it in its place."""

from collections.abc import Iterable

from lxml import etree

from docsim_xml.read.elements import Element, append_text, attribute, local_name, place_at, remove

# Word stores a character of the Symbol font as U+F000 plus the key that types it.
_SYMBOL_FONT = dict(
    zip(
        "abgdezhqiklmnxoprVstufcywJjvABGDEZHQIKLMNXOPRSTUFCYW",
        "αβγδεζηθικλμνξοπρςστυφχψωϑϕϖΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
        strict=True,
    )
)
_ODF_SPACES = ("s", "tab", "line-break")


def place_notes(root: Element, notes: Element) -> None:
    """Put each footnote, endnote or comment of a docx after the paragraph that refers to it."""
    by_id = {attribute(note, "id"): note for note in notes}
    references = root.iter(f"{{*}}{local_name(notes).removesuffix('s')}Reference")
    for reference in reversed(list(references)):
        if (note := by_id.pop(attribute(reference, "id"), None)) is not None:
            _after_its_paragraph(reference, note)


def arrange_word(root: Element) -> None:
    for box in reversed(list(root.iter("{*}txbxContent"))):
        if next(box.iterancestors("{*}Fallback"), None) is None:  # Else it is a second copy.
            _after_its_paragraph(box, box)
    for symbol in root.iter("{*}sym"):
        symbol.text = _character(attribute(symbol, "font"), attribute(symbol, "char"))
    for hyphen in root.iter("{*}noBreakHyphen"):
        hyphen.text = "-"
    for hidden in list(root.iter("{*}vanish")):
        if attribute(hidden, "val") in ("0", "false", "off"):
            remove(hidden)


def _character(font: str, code: str) -> str:
    try:
        character = chr(int(code, 16))
    except (ValueError, OverflowError):
        return "\ufffd"
    if font == "Symbol":
        character = _SYMBOL_FONT.get(chr(ord(character) % 0x100), character)
    return character if character.isprintable() or "\ue000" <= character <= "\uf8ff" else " "


def _after_its_paragraph(anchor: Element, moved: Element) -> None:
    """An anchor may stand anywhere, even inside a word."""
    paragraph = next(anchor.iterancestors("{*}p", "{*}h"), None)
    if paragraph is not None and paragraph.getparent() is not None:
        remove(moved)
        paragraph.addnext(moved)


def arrange_odf(root: Element) -> None:
    """Deleted text goes into the `change` that marks its place; inserted text into `insertion`s."""
    changes = {
        attribute(region, "id"): change
        for region in root.iter("{*}changed-region")
        for change in region.iterchildren("{*}insertion", "{*}deletion")
    }
    if insertions := {key for key, each in changes.items() if local_name(each) == "insertion"}:
        _wrap_insertions(root, insertions)
    for mark in list(root.iter("{*}change")):
        if (deletion := changes.pop(attribute(mark, "change-id"), None)) is not None:
            remove(deletion)
            _run_on(mark, (each for each in deletion if local_name(each) != "change-info"))
    for box in reversed(list(root.iter("{*}text-box"))):
        _after_its_paragraph(box, box)


def _run_on(mark: Element, paragraphs: Iterable[Element]) -> None:
    """The first and the last of some deleted paragraphs are parts of those round the mark."""
    for number, paragraph in enumerate(list(paragraphs)):
        if number:
            etree.SubElement(mark, _beside(mark, "line-break"))
        append_text(mark, paragraph.text)
        mark.extend(paragraph)


def _wrap_insertions(root: Element, insertions: set[str]) -> None:
    unclosed: set[str] = set()
    for event, element in list(etree.iterwalk(root, events=("start", "end"))):
        name = local_name(element)
        if event == "start":
            if unclosed and element.text:
                element.insert(0, _insertion(element, element.text))
                element.text = None
            continue
        if name == "change-start":
            unclosed |= {attribute(element, "change-id")} & insertions
        elif name == "change-end":
            unclosed.discard(attribute(element, "change-id"))
        if unclosed and element is not root and (element.tail or name in _ODF_SPACES):
            inserted, element.tail = _insertion(element, element.tail), None
            element.addnext(inserted)
            if name in _ODF_SPACES:
                element.tail, inserted.text = inserted.text, None
                inserted.append(element)


def _insertion(near: Element, text: str | None) -> Element:
    inserted = near.makeelement(_beside(near, "insertion"))
    inserted.text = text
    place_at(inserted, near.sourceline)
    return inserted


def _beside(element: Element, name: str) -> str:
    """A tag in the element's namespace."""
    return str(element.tag).removesuffix(local_name(element)) + name
