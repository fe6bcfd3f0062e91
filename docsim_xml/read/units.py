"""Cutting a file into several documents: its TEI texts, and the units that the user asks for."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise

from docsim_xml.errors import UnreadableError
from docsim_xml.model import TEXT, Document, Origin, Reason
from docsim_xml.read.edition import Edition
from docsim_xml.read.elements import Element, identifier, local_name, remove
from docsim_xml.read.flatten import by_node, flatten, skeleton
from docsim_xml.read.holes import refuse_holes
from docsim_xml.read.poems import is_anthology, poems
from docsim_xml.read.select import outermost, plain_name
from docsim_xml.text.excerpts import Excerpts, letter_starts
from docsim_xml.text.located import LocatedText
from docsim_xml.text.roles import is_paratext, role_of
from docsim_xml.text.selection import Selection
from docsim_xml.text.words import sentences

SENTENCE = "sentence"
POEM = "poem"
_ALWAYS_READ = (None, "block", "main", "inline", "word")
_WHOLE_TEXTS = ("{*}TEI", "{*}TEI.2")
_OWN_CONTENT = ("{*}text", "{*}sourceDoc")


def whole_texts(root: Element, name: str, *, has_holes: bool) -> Iterator[tuple[str, Element]]:
    """The root or, if it holds TEI documents, each of those, as a tree of its own."""
    is_corpus = local_name(root).startswith("teiCorpus")
    if not is_corpus and next(root.iterchildren(*_WHOLE_TEXTS), None) is None:
        yield name, root
        return
    if has_holes:  # One between the texts stands for a whole text.
        refuse_holes(root, but_in=root.iter("{*}teiHeader", "{*}standOff", *_OWN_CONTENT))
    inner = list(_texts_in(root))
    if not inner:
        raise UnreadableError("it is a teiCorpus with no TEI in it, so it has no text")
    for text, suffix in zip(inner, suffixes(inner), strict=True):
        yield f"{name}#{suffix}", _alone(text)
    if not is_corpus and _has_own_text(root):
        yield name, _alone(root)


def _texts_in(holder: Element) -> Iterator[Element]:
    for child in holder.iterchildren(*_WHOLE_TEXTS, "{*}teiCorpus"):
        below = list(_texts_in(child))
        if local_name(child) != "teiCorpus" and (not below or _has_own_text(child)):
            yield child
        yield from below


def _has_own_text(holder: Element) -> bool:
    parts = holder.iterchildren(*_OWN_CONTENT)
    return any(str(text).strip() for part in parts for text in part.itertext())


def _alone(text: Element) -> Element:
    """A copy without the texts inside it, so that no XPath strays into another."""
    text = deepcopy(text)
    for inner in list(text.iterchildren(*_WHOLE_TEXTS)):
        remove(inner)
    return text


def units_of(root: Element, unit: str, only_anthology: bool) -> list[Element]:
    """The outermost matches."""
    if unit != POEM:
        return outermost(root, (unit,))
    found = poems(root)
    return [] if only_anthology and not is_anthology(root, found) else found


def editorial_matter(root: Element, origin: Origin) -> Iterator[Element]:
    """The elements that are in no reading of the text, such as notes and bibliographies."""
    document = flatten(root, "", origin, "", "")
    left_out = Selection(document).left_out
    for node, element in by_node(root, document).items():
        if left_out.get(node) in (Reason.NOT_THE_TEXT, Reason.COMMENTARY):
            yield element


def hidden_among(
    found: list[Element], root: Element, unit: str, origin: Origin, edition: Edition | None
) -> dict[Element, str]:
    """The units that are not read, each with what hides it."""
    hidden = None if edition else _hidden_at_a_glance(found, origin)
    if hidden is None:
        whole = (edition.flatten if edition else flatten)(root, "", origin, "", "")
        hidden = _hidden(root, found, whole)
    if len(hidden) == len(found) and not plain_name(unit) and not origin.witness:
        return {}  # An XPath that selects nothing else means these.
    return hidden


def _hidden_at_a_glance(units: list[Element], origin: Origin) -> dict[Element, str] | None:
    """As `_hidden`, from the units' ancestors alone; None where it takes the whole reading."""
    parents = {parent for unit in units if (parent := unit.getparent()) is not None}
    is_ruled = units and local_name(units[0]) in origin.vocabulary.exceptions
    document, nodes = skeleton([*parents, *(units if is_ruled else units[:1])], origin)
    hidden: dict[Element, str] = {}
    wanted, holders_of_commentary = set(units), set()
    for element, node in nodes.items():
        role, name = role_of(document, node), document.names[node]
        rules = origin.vocabulary.exceptions.get(name, ())
        if any(selector.children for selector, _ in rules):  # A skeleton has no children.
            return None
        if role == "omit" or (origin.paratext == "omit" and is_paratext(document, node)):
            if element in wanted:
                return None
            hidden |= {each: name for each in element.iter() if node and each in wanted}
        elif role in ("commentary", "copy"):
            holders_of_commentary.add(element.getparent())
        elif role not in _ALWAYS_READ:
            return None
    if any(
        each is not None and _may_hold_main_text(each, origin) for each in holders_of_commentary
    ):
        return None
    return hidden


def _may_hold_main_text(holder: Element, origin: Origin) -> bool:
    """Only beside that is a commentary or a copy left out."""
    parts = [*holder, *(each for body in holder.iterchildren("{*}body") for each in body)]
    document, nodes = skeleton(parts, origin)
    return any(role_of(document, nodes[each]) in ("main", "copy") for each in parts)


def _hidden(root: Element, units: list[Element], document: Document) -> dict[Element, str]:
    """The units that the reading leaves out, each with the name of what is left out.

    One that the witness simply lacks has no such name.
    """
    elements = by_node(root, document)
    wanted = set(units)
    return {
        each: "" if reason in (Reason.LOST, Reason.OTHER_WITNESS) else document.names[node]
        for node, reason in Selection(document).left_out.items()
        if node in elements
        for each in elements[node].iter()
        if each in wanted
    }


def suffixes(elements: list[Element]) -> list[str]:
    """Each element's xml:id, or its position where it has none of its own."""
    ids = list(map(identifier, elements))
    uses = Counter(ids)
    found = [each if each and uses[each] == 1 else str(n) for n, each in enumerate(ids, 1)]
    if len(set(found)) < len(found):
        return [str(position) for position in range(1, len(ids) + 1)]
    return found


def sentences_of(document: Document) -> list[Document]:
    text = LocatedText(document._replace(origin=document.origin._replace(words_from="")))
    found = [
        (block.start + start, sentence)
        for block in text.blocks
        for start, sentence in sentences(text.text_of(*block))
    ]
    if document.origin.words_from:
        return _tagged_sentences(document, text, [start for start, _ in found])
    return [
        Document(
            f"{document.name}#{position}", document.origin, ("s", TEXT), ("", ""), (-1, 0), (2, 2),
            (text.line_at(start), 0), (b"", sentence.encode()), ((), ()),
            document.title and f"{document.title}#{position}", document.label,
        )
        for position, (start, sentence) in enumerate(found, 1)
    ]  # fmt: skip


def _tagged_sentences(
    document: Document, written: LocatedText, starts: list[int]
) -> list[Document]:
    """The written text shows where sentences start; each keeps its markup, for the attributes."""
    excerpts = Excerpts(document)
    places = []
    for start, node in zip(starts, map(written.node_at, starts), strict=True):
        before = written.text[written.span(node).start : start]
        places.append(excerpts.after_letters(node, len(letter_starts(before.encode()))))
    return [
        excerpts.between(start, end)._replace(
            name=f"{document.name}#{position}",
            title=document.title and f"{document.title}#{position}",
        )
        for position, (start, end) in enumerate(pairwise([*places, excerpts.end]), 1)
        if start < end
    ]
