"""Revisions that reach beyond their element: spans, cancelled changes, transpositions, copies."""

from collections.abc import Callable, Iterator
from typing import Final

from docsim_xml.errors import UnreadableError
from docsim_xml.model import Amendment, Document, Reason
from docsim_xml.text.nodes import covering, enclosing, identified, letters, named
from docsim_xml.text.roles import role_of
from docsim_xml.text.sigla import pointed_at

ELEMENTS: Final = ("delSpan", "addSpan", "undo", "restore", "transpose")
"""Without one of these, or `copyOf`, a text has nothing for this module to do."""

_SPANNED = {"delSpan": "del", "addSpan": "add"}
_MOST_COPIED = 20
"""Times the text's own size. Copies of copies could otherwise fill the memory."""


class Revisions:
    def __init__(self, document: Document) -> None:
        self._document, self._identified = document, identified(document)

    def amendments(self) -> dict[int, Amendment]:
        """What spans leave out of this reading, and what cancelled changes put back."""
        document, origin = self._document, self._document.origin
        is_edited = origin.reading == "edited"
        cancelled = self._cancelled() if is_edited else {}
        other_reading = "original-only" if is_edited else "edited-only"
        found: dict[int, Amendment] = {}
        for deletion in named(document, "del") if is_edited else ():
            if role_of(document, deletion) == "inline":  # A unit may not know that it is EpiDoc.
                found[deletion] = Amendment()
        for change in sorted({*named(document, *_SPANNED), *cancelled}):
            name = document.names[change]
            is_unread = origin.vocabulary.roles.get(_SPANNED.get(name, name)) == other_reading
            undone = sorted(cancelled.get(change, []), key=lambda part: part.start)
            if is_unread:
                found.setdefault(change, Amendment())
                unread = _without(self._extent(change), undone)
            else:
                unread = undone if name in ("add", "addSpan") else []
            for part in unread:
                nodes = covering(document, part.start, part.stop)
                found.update(dict.fromkeys(nodes, Amendment(Reason.OTHER_READING)))
        return found

    def moved(self, text_of: Callable[[int], bytes]) -> dict[int, Amendment]:
        """The text of transposed elements in its new order."""
        found = {}
        is_edited = self._document.origin.reading == "edited"
        for transposition in named(self._document, "transpose") if is_edited else ():
            pointers = self._document.children(transposition)
            order = [target for each in pointers for target in self._targets(each, "target")]
            for place, source in zip(sorted(order), order, strict=True):
                found[place] = Amendment(text=text_of(source))
        return found

    def copies(self, text_of: Callable[[int], bytes]) -> Iterator[tuple[int, Amendment]]:
        """Each empty element with `copyOf`, and its text; one may be a copy of an earlier one."""
        document = self._document
        allowance = _MOST_COPIED * sum(map(len, document.texts))
        for node, attributes in enumerate(document.attributes):
            sources = self._targets(node, "copyOf") if attributes else []
            if sources and not letters(document, node):
                text = text_of(sources[0])
                allowance -= len(text)
                if allowance < 0:
                    cause = f"its copyOf elements make the text over {_MOST_COPIED} times as long"
                    raise UnreadableError(cause, document.lines[node])
                yield node, Amendment(text=text)

    def _targets(self, node: int, attribute: str) -> list[int]:
        names = pointed_at(self._document.attribute(node, attribute))
        return [self._identified[name] for name in names if name in self._identified]

    def _extent(self, node: int) -> range:
        """An element's content or, with `spanTo`, all from it to the end of what that names."""
        document = self._document
        ends = self._targets(node, "spanTo") or self._targets(node, "to")  # P4 has `to`.
        return range(node + 1, max(document.ends[each] for each in (node, *ends)))

    def _cancelled(self) -> dict[int, list[range]]:
        """For each deletion or addition that was taken back, the parts that were."""
        document, found = self._document, dict[int, list[range]]()
        redone = {
            target: redo
            for redo in named(document, "redo")
            for target in self._targets(redo, "target")
        }
        for node in named(document, "undo", "restore"):
            if node in redone:
                continue
            is_undo = document.names[node] == "undo"
            targets = self._targets(node, "target") if is_undo else list(document.children(node))
            changes = [change for target in targets for change in self._changes(target)]
            parts = [(change, self._extent(change)) for change in changes]
            deletion = enclosing(document, targets[0] if targets else node, "del")
            if deletion and not changes:
                marked = [range(target, document.ends[target]) for target in targets]
                if not marked:
                    marked = [self._extent(node) or self._extent(deletion)]
                parts = [(deletion, part) for part in marked]
            for change, part in parts:
                if redone.get(change, 0) < node:
                    found.setdefault(change, []).append(part)
        return found

    def _changes(self, node: int) -> list[int]:
        document = self._document
        if document.names[node] in ("subst", "mod"):
            return [change for child in document.children(node) for change in self._changes(child)]
        return [node] if document.names[node] in ("del", "add", *_SPANNED) else []


def _without(whole: range, parts: list[range]) -> list[range]:
    starts = [whole.start, *(part.stop for part in parts)]
    stops = [*(part.start for part in parts), whole.stop]
    return list(map(range, starts, stops))
