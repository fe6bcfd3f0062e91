"""Which nodes a reading takes: one branch of each alternative, and none of the editor's matter."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from docsim_xml.model import BLANK, TEXT, Amendment, Document, Reason
from docsim_xml.text.apparatus import all_but, editors_reading
from docsim_xml.text.marks import WORD_EDGE
from docsim_xml.text.nodes import letters, previous_sibling, read_nodes
from docsim_xml.text.roles import is_paratext, role_of, stated_content
from docsim_xml.text.tagged import values_of, word_attribute

_NEEDING_WORK = {
    "choice", "apparatus", "tight", "indented", "gap", "name", "main", "commentary", "copy",
}  # fmt: skip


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
        self.values: dict[int, str] = {}
        """The words that an attribute gives. Each is one word, whatever its punctuation."""
        self._paired: set[int] = set()
        self._is_mixed = {-1: False}
        self._main_texts: dict[int, int | None] = {}
        self._name_ends: dict[int, int] = {}
        if document.amendments:
            self._amend(document.amendments)
        self._visit_elements()
        if document.origin.words_from:
            self._take_values()

    def _amend(self, amendments: Mapping[int, Amendment]) -> None:
        document, resume = self.document, 0
        names, ends = document.names, document.ends
        is_lacuna = False
        for node in sorted({*amendments, *self.left_out}):
            if node < resume:
                continue
            reason, text = amendments.get(node, Amendment())
            if text is not None and node not in self.left_out:
                self.contents[node] = text
                self.left_out.update(dict.fromkeys(document.children(node), Reason.OTHER_READING))
            elif reason:
                self.left_out.setdefault(node, reason)
            if node not in self.left_out:
                continue
            is_lacuna = is_lacuna and TEXT not in names[resume:node]
            resume = ends[node]
            if reason == Reason.LOST and is_lacuna:
                self.lost[-1] = range(self.lost[-1].start, resume)
            elif reason == Reason.LOST and (TEXT in names[node:resume] or names[node] == "app"):
                self.lost.append(range(node, resume))
                is_lacuna = True

    def _visit_elements(self) -> None:
        document, left_out = self.document, self.left_out
        origin, ends, amended = document.origin, document.ends, document.amendments or {}
        vocabulary = origin.vocabulary
        roles, exceptions = vocabulary.roles, vocabulary.exceptions
        counterparts = dict(zip(vocabulary.edited, vocabulary.original, strict=False))
        paratext = vocabulary.paratext if origin.paratext == "omit" else {}
        other_reading = self._other_reading
        resume = 0
        for node, name in enumerate(document.names):
            if name == TEXT or name == BLANK or node < resume:
                continue
            role = role_of(document, node) if name in exceptions else roles.get(name)
            role = role or self._structural_role(node)
            if amended and node in amended and role in (other_reading, "apparatus"):
                role = "inline"  # The whole text has settled what is read of it.
            if node and node not in left_out:
                if role == "omit":
                    left_out[node] = Reason.NOT_THE_TEXT
                elif role == other_reading:
                    left_out[node] = Reason.OTHER_READING
                elif name in paratext and is_paratext(document, node):
                    left_out[node] = Reason.PARATEXT
                elif name in counterparts:
                    self._pair(node, counterparts[name])
            if role in _NEEDING_WORK and node not in left_out:
                role = self._settle(node, role)
            if node in left_out:
                resume = ends[node]
                if left_out[node] not in (Reason.PARATEXT, Reason.EXEMPT):
                    continue
            elif name in vocabulary.contents:
                self._take_stated_content(node)
            self.by_role[role].append(node)

    @property
    def _other_reading(self) -> str:
        return "original-only" if self.document.origin.reading == "edited" else "edited-only"

    def _settle(self, node: int, role: str) -> str:
        """Apply a role that depends on the element's neighbours; return how it parts words."""
        document = self.document
        if role == "name":
            # Names that touch are two words, but a name may run on into a plain ending.
            if self._name_ends.get(document.parents[node]) == node:
                self.contents.setdefault(node, WORD_EDGE.encode())
            self._name_ends[document.parents[node]] = document.ends[node]
            return "inline"
        if role in ("main", "commentary", "copy"):
            main = self._main_text(document.parents[node]) if node and role != "main" else None
            if main not in (None, node):
                self.left_out[node] = Reason.COPY if role == "copy" else Reason.COMMENTARY
            return "block"
        if role == "gap":
            self.left_out.update(dict.fromkeys(document.children(node), Reason.NOT_THE_TEXT))
        else:
            self._choose(node, role)
        return role

    def _main_text(self, parent: int) -> int | None:
        """The child that others are copies of, or comment on. A copy stands in for an empty one."""
        if parent not in self._main_texts:
            document = self.document
            roles = {child: role_of(document, child) for child in document.children(parent)}
            for child in roles if document.names[parent] == "text" else ():
                # A body that is declared to be the edition leaves front and back to the editor.
                inner = document.children(child) if document.names[child] == "body" else ()
                if any(role_of(document, each) == "main" for each in inner):
                    roles[child] = "main"
            self._main_texts[parent] = min(
                (child for child, role in roles.items() if role in ("main", "copy")),
                key=lambda child: (
                    TEXT not in document.names[child : document.ends[child]],
                    roles[child] != "main",
                    document.names[child] == "facsimile",
                ),
                default=None,
            )
        return self._main_texts[parent]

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

    def _take_values(self) -> None:
        document, by_role = self.document, self.by_role
        values = values_of(document, self.left_out)
        self.values = {node: value for node, value in values.items() if value}
        for node in values:
            inner = document.children(node) if node in self.values else (node,)
            for each in inner:
                self.left_out.setdefault(each, Reason.REPLACED)
        read = read_nodes(document, self.left_out)
        edge = WORD_EDGE
        if word_attribute(document.origin.words_from).holds_tags:
            edge, amended = " ", document.amendments or {}
            for node, name in enumerate(document.names):
                # An element that is amended has a text from elsewhere, which was read as tags.
                is_written = name == TEXT or (node in self.contents and node not in amended)
                if is_written and read[node] and node not in self.values:
                    self.left_out[node] = Reason.UNTAGGED
            by_role.pop("join", None)
            by_role.pop("gap", None)
        for role, nodes in by_role.items():
            by_role[role] = [n for n in nodes if n not in values and (read[n] or role == "block")]
        for node, value in self.values.items():
            self.contents[node] = f"{edge}{value}{edge}".encode()

    def _choose(self, node: int, role: str) -> None:
        """Leave out the branches of a choice or apparatus entry that this reading does not take."""
        document = self.document
        names, origin = document.names, document.origin
        reason = Reason.OTHER_READING
        if role == "apparatus":
            reason = Reason.OTHER_WITNESS
            others = list(all_but(document, node, editors_reading(document, node)))
        elif role == "tight":
            others = [child for child in document.children(node) if names[child] == BLANK]
        elif role == "indented":
            others = [child for child in document.children(node) if b"\n" in document.texts[child]]
        else:
            others, vocabulary = list(document.children(node)), origin.vocabulary
            preferred = vocabulary.edited if origin.reading == "edited" else vocabulary.original
            roles = {each: role_of(document, each) for each in others if names[each][0] != "#"}
            branches = [each for each in roles if roles[each] not in ("omit", self._other_reading)]
            wanted = [
                each
                for each in branches
                if names[each] in preferred or roles[each] == f"{origin.reading}-only"
            ]
            if branches:
                others.remove((wanted + branches)[0])
        for child in others:
            if names[child] != TEXT:
                self.left_out[child] = Reason.INDENTATION if names[child] == BLANK else reason

    def _pair(self, node: int, counterpart: str) -> None:
        """Read only one of an `expan`, say, and an `abbr` beside it with no `choice` round them."""
        for other in _beside(self.document, node, counterpart):
            if other not in self._paired and _are_one_word(self.document, node, other):
                self._paired.add(other)
                unread = other if self.document.origin.reading == "edited" else node
                self.left_out[unread] = Reason.OTHER_READING
                return


def _beside(document: Document, node: int, counterpart: str) -> list[int]:
    names, parents = document.names, document.parents
    if names[parents[node]] == "choice":
        return []
    if counterpart in names[node : document.ends[node]]:
        return []  # EpiDoc's expan holds its own abbr.
    before, after = previous_sibling(document, node), document.ends[node]
    if names[before] == BLANK:
        before = previous_sibling(document, before)
    after += after < len(names) and names[after] == BLANK
    return [
        other
        for other in (before, after)
        if other < len(names) and parents[other] == parents[node] and names[other] == counterpart
    ]


def _are_one_word(document: Document, edited: int, original: int) -> bool:
    """Whether two neighbours are forms of one word: they touch, or have the same letters."""
    ends = document.ends
    if ends[edited] == original or ends[original] == edited:
        return True
    full, short = (_bare(letters(document, each)) for each in (edited, original))
    expansions = [n for n in range(edited, ends[edited]) if document.names[n] == "ex"]
    if expansions:  # It says which of its letters stand in the source.
        return not short - (full - _bare("".join(letters(document, each) for each in expansions)))
    return 2 * (full & short).total() > min(full.total(), short.total()) or not short


def _bare(text: str) -> Counter[str]:
    return Counter(filter(str.isalpha, unicodedata.normalize("NFKD", text).casefold()))
