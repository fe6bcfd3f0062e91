"""Which nodes a reading takes: one branch of each alternative, and none of the editor's matter."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

from docsim_xml.model import BLANK, TEXT, Document
from docsim_xml.text.roles import is_paratext, role_of, stated_content


class Reason(StrEnum):
    """Why a node is left out."""

    NOT_THE_TEXT = "not part of the text"
    OTHER_READING = "another reading"
    PARATEXT = "paratext"
    LOST = "lost"
    EXEMPT = "left out on request"
    INDENTATION = "indentation"


class Selection:
    """What a document's reading makes of each node."""

    def __init__(self, document: Document, without: Iterable[int] = ()) -> None:
        self.document = document
        self.left_out = dict.fromkeys(without, Reason.EXEMPT)
        """Nodes that give no text, and nor does anything inside them."""
        self.by_role: dict[str, list[int]] = defaultdict(list)
        """The elements that are read, and the blocks left out that still part their neighbours."""
        self.contents: dict[int, bytes] = {}
        """Text that an element gives in place of its children's."""
        self.lost: list[range] = []
        """Runs of nodes for which the witness does not survive. They are also left out."""
        self._paired: set[int] = set()
        self._is_mixed = {-1: False}
        self._visit_elements()

    def _visit_elements(self) -> None:
        document, left_out = self.document, self.left_out
        origin, ends = document.origin, document.ends
        vocabulary = origin.vocabulary
        roles, exceptions = vocabulary.roles, vocabulary.exceptions
        counterparts = dict(zip(vocabulary.edited, vocabulary.original, strict=False))
        paratext = vocabulary.paratext if origin.paratext == "omit" else {}
        other_reading = "original-only" if origin.reading == "edited" else "edited-only"
        resume = 0
        for node, name in enumerate(document.names):
            if name == TEXT or name == BLANK or node < resume:
                continue
            role = role_of(document, node) if name in exceptions else roles.get(name)
            role = role or self._structural_role(node)
            if node and node not in left_out:
                if role == "omit":
                    left_out[node] = Reason.NOT_THE_TEXT
                elif role == other_reading:
                    left_out[node] = Reason.OTHER_READING
                elif name in paratext and is_paratext(document, node):
                    left_out[node] = Reason.PARATEXT
                elif name in counterparts:
                    self._pair(node, counterparts[name])
            if node in left_out:
                resume = ends[node]
                if left_out[node] not in (Reason.PARATEXT, Reason.EXEMPT):
                    continue
            elif role in ("choice", "apparatus", "tight"):
                self._choose(node, role)
            elif role == "gap":
                left_out.update(dict.fromkeys(document.children(node), Reason.NOT_THE_TEXT))
            elif name in vocabulary.contents:
                self._take_stated_content(node)
            self.by_role[role].append(node)

    def _structural_role(self, node: int) -> str:
        """For an element that the vocabulary does not know: inline among running text."""
        document, parent = self.document, self.document.parents[node]
        if parent not in self._is_mixed:
            kinds = (document.names[each] for each in document.children(parent))
            self._is_mixed[parent] = TEXT in kinds
        if not self._is_mixed[parent]:
            return "block"
        return "inline" if document.ends[node] > node + 1 else "word"

    def _take_stated_content(self, node: int) -> None:
        content = stated_content(self.document, node)
        if content is not None:
            self.contents[node] = content.encode()
            self.left_out.update(dict.fromkeys(self.document.children(node), Reason.OTHER_READING))

    def _choose(self, node: int, role: str) -> None:
        """Leave out the branches of a choice or apparatus entry that this reading does not take."""
        document = self.document
        names, origin = document.names, document.origin
        children = list(document.children(node))
        if role == "apparatus":
            for child in children:  # Grows as it goes: groups of readings may nest.
                if names[child] == "rdgGrp":
                    children += document.children(child)
            children = sorted(child for child in children if names[child] != "rdgGrp")
            branches = [child for child in children if names[child] in ("lem", "rdg")]
            wanted = [each for each in branches if origin.witness in sigla(document, each)]
            wanted += [each for each in branches if names[each] == "lem"]
        else:
            vocabulary = origin.vocabulary
            preferred = vocabulary.edited if origin.reading == "edited" else vocabulary.original
            branches = [
                child
                for child in children
                if names[child] not in (TEXT, BLANK) and role_of(document, child) != "omit"
            ]
            wanted = [each for each in branches if names[each] in preferred]
        chosen = (wanted + branches)[:1]
        for child in children:
            if names[child] == BLANK:
                self.left_out[child] = Reason.INDENTATION
            elif role != "tight" and names[child] != TEXT and child not in chosen:
                self.left_out[child] = Reason.OTHER_READING

    def _pair(self, node: int, counterpart: str) -> None:
        """Read only one of an `expan`, say, and an `abbr` beside it with no `choice` round them."""
        for other in _beside(self.document, node, counterpart):
            if other not in self._paired:
                self._paired.add(other)
                unread = other if self.document.origin.reading == "edited" else node
                self.left_out[unread] = Reason.OTHER_READING
                return


def sigla(document: Document, node: int) -> list[str]:
    """The witnesses that a reading, or the group that holds it, cites."""
    cited = document.attribute(node, "wit")
    if cited is None and node and document.names[document.parents[node]] == "rdgGrp":
        return sigla(document, document.parents[node])
    return [pointer.rpartition("#")[2] for pointer in (cited or "").split()]


def _beside(document: Document, node: int, counterpart: str) -> list[int]:
    names, parents = document.names, document.parents
    if names[parents[node]] == "choice":
        return []
    if counterpart in names[node : document.ends[node]]:
        return []  # EpiDoc's expan holds its own abbr.
    before, after = node - 1, document.ends[node]
    if names[before] == BLANK and parents[before] == parents[node]:
        before -= 1
    while before > parents[node] and parents[before] != parents[node]:
        before = parents[before]
    after += after < len(names) and names[after] == BLANK
    return [
        other
        for other in (before, after)
        if other < len(names) and parents[other] == parents[node] and names[other] == counterpart
    ]
