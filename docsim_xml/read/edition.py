"""What only a whole text can tell about the reading of its parts.

A lacuna or a deletion may begin long before a unit, and an apparatus may stand in a part that is
removed. So they are settled first, and each document then takes the amendments to its own nodes.
"""

from functools import cached_property

from lxml import etree

from docsim_xml.model import BLANK, TEXT, Amendment, Document, Origin, Reason
from docsim_xml.read.elements import Element, local_name
from docsim_xml.read.flatten import by_node, flatten
from docsim_xml.read.witnesses import Tradition
from docsim_xml.text import revisions
from docsim_xml.text.apparatus import LOSS, Apparatus
from docsim_xml.text.lacunae import Lacunae
from docsim_xml.text.nodes import ancestors, subtree
from docsim_xml.text.pieces import pieces
from docsim_xml.text.selection import Selection
from docsim_xml.text.stand_off import StandOff

_ELEMENTS = [
    f"{{*}}{name}" for name in ("app", "del", "witEnd", "lacunaStart", *revisions.ELEMENTS)
]
_POINTERS = frozenset(("loc", "from", "to"))
_COPIES = etree.XPath("boolean(descendant::*/@copyOf)")
_APART = Amendment(Reason.APPARATUS)


def edition_of(root: Element, origin: Origin, tradition: Tradition) -> "Edition | None":
    """None, after a quick test, for the many texts that have nothing to settle."""
    if origin.vocabulary.roles.get("app") != "apparatus":
        return None
    all_entries_count = any(tradition.witnesses) or tradition.method == "location-referenced"

    def reaches_out(element: Element) -> bool:
        if local_name(element) == "app":
            return all_entries_count or not _POINTERS.isdisjoint(element.keys())
        return local_name(element) != "del" or element.get("rend") == "erasure"

    is_needed = any(map(reaches_out, root.iter(*_ELEMENTS))) or _COPIES(root)
    return Edition(root, origin, tradition) if is_needed else None


class Edition:
    """One text as it stood before anything was taken from it."""

    def __init__(self, root: Element, origin: Origin, tradition: Tradition) -> None:
        self._whole = whole = flatten(root, "", origin, "", "")
        self._nodes = dict(zip(root.iter(), whole.elements(), strict=True))
        self._apparatus = Apparatus(whole, tradition.sigla)
        self._stand_off = StandOff(self._apparatus, tradition.method)
        self._lacunae = Lacunae(self._apparatus, self._stand_off)
        self._revisions = revisions.Revisions(whole)
        self._latest: tuple[str | None, dict[int, Amendment]] = None, {}

    def flatten(
        self, element: Element, name: str, origin: Origin, title: str, label: str
    ) -> Document:
        """What is left of the text, or a part of that, as a document with its amendments."""
        document = flatten(element, name, origin, title, label)
        if self._latest[0] != origin.witness:
            self._latest = origin.witness, self._amendments(origin.witness)
        whole, amendments, found = self._whole, self._latest[1], {}
        sources = {
            node: self._nodes[each]
            for node, each in by_node(element, document).items()
            if each in self._nodes
        }
        for node, source in sources.items():
            own = amendments.get(source)
            if sources.get(document.parents[node]) != whole.parents[source]:
                above = (amendments.get(each) for each in ancestors(whole, source))
                own = next((each for each in above if each and each.left_out_as), own)
            if own:
                found[node] = own
            following: int | None = source + 1
            for child in document.children(node):
                if document.names[child] not in (TEXT, BLANK):
                    following = whole.ends[sources[child]] if child in sources else None
                elif following is not None:
                    parts = self._merged(document.texts[child], following)
                    if own := _of_merged(whole, parts, amendments):
                        found[child] = own
        return document._replace(amendments=found or None)

    def _merged(self, text: bytes, node: int) -> list[int]:
        """The text nodes, from this one on, that became one when elements between were removed."""
        whole, found = self._whole, []
        if node < len(whole.names) and whole.texts[node] == text:
            return [node]
        rest = b"".join(text.split())
        end = whole.ends[whole.parents[node]] if node < len(whole.names) else node
        while rest and node < end:
            own = b"".join(whole.texts[node].split())
            if whole.texts[node] and rest.startswith(own):
                found.append(node)
                rest = rest.removeprefix(own)
            node = whole.ends[node]
        return found

    @cached_property
    def _revised(self) -> dict[int, Amendment]:
        return self._revisions.amendments()

    def _amendments(self, witness: str) -> dict[int, Amendment]:
        apparatus, stand_off = self._apparatus, self._stand_off
        found: dict[int, Amendment] = {}
        whole = self._whole._replace(amendments=found)

        def text_of(node: int) -> bytes:
            own = found.get(node)
            if own and own.text is not None:
                return own.text
            content = subtree(whole, node)
            return b"".join(pieces(Selection(content._replace(names=["seg", *content.names[1:]]))))

        choices = apparatus.choices(witness) if witness else {}
        found.update(apparatus.amendments(choices))
        found.update(self._revised)
        found.update(dict.fromkeys(stand_off.entries, _APART))
        found.update(stand_off.amendments(witness, choices, text_of) if witness else {})
        found.update(self._revisions.moved(text_of))
        for node, copy in self._revisions.copies(text_of):
            if node not in found or not found[node].left_out_as:
                found[node] = copy
        for node in self._lacunae.of(witness, choices) if witness else ():
            if node not in found or not found[node].left_out_as:
                found[node] = LOSS
        return found


def _of_merged(
    whole: Document, parts: list[int], amendments: dict[int, Amendment]
) -> Amendment | None:
    own = [amendments.get(part) for part in parts]
    if len(set(own)) <= 1:
        return own[0] if own else None
    texts = (
        whole.texts[part] if not each else b" " if each.left_out_as else each.text or b""
        for part, each in zip(parts, own, strict=True)
    )
    return Amendment(text=b"".join(texts))
