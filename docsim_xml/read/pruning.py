"""What goes from a text before it is read: its header, and what --remove and --only take."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from lxml import etree

from docsim_xml.model import Document, Origin
from docsim_xml.read.elements import Element, characters_in, local_name, place_at, remove
from docsim_xml.read.flatten import skeleton
from docsim_xml.read.notices import Matches
from docsim_xml.read.select import outermost, plain_name, select, steps_of
from docsim_xml.recipe.options import Reading
from docsim_xml.recipe.vocabulary import Vocabulary
from docsim_xml.text.nodes import characters
from docsim_xml.text.roles import role_of

_REMOVED_FIRST = ("teiHeader", "script", "style")
_WHEN_KEPT = {
    "omit": "block", "commentary": "block", "copy": "block", "gap": "word",
    "edited-only": "inline", "original-only": "inline",
}  # fmt: skip
"""For each role that leaves text out, the one that reads it."""


class Ledger:
    """Adds to `removed` how much text each step takes. Unless it `is_kept` it costs nothing."""

    def __init__(self, root: Element, removed: Counter[str], *, is_kept: bool) -> None:
        self._removed = removed
        self._left = characters_in(root) if is_kept else 0

    def after(self, step: str, root: Element | None) -> None:
        if self._left:
            left = 0 if root is None else characters_in(root)
            self._removed[step] += self._left - left
            self._left = left

    def after_cutting(self, documents: Iterable[Document]) -> None:
        if self._left:
            self._removed["--unit"] += self._left - sum(characters(d.texts) for d in documents)


class Pruner:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        selectors = (*reading.only, reading.unit)
        self._kept = set(filter(None, map(plain_name, reading.keep)))
        # Whoever asks for notes as units, or for notes only, wants their text.
        self._wanted = self._kept.union(*map(steps_of, selectors))
        self._words = set(re.findall(r"[\w-]+", " ".join(selectors).casefold()))
        self._first = [f"{{*}}{name}" for name in _REMOVED_FIRST if name not in self._wanted]

    def keeping(self, vocabulary: Vocabulary) -> Vocabulary:
        """The vocabulary, with the elements read that the options ask for."""
        names = {name for name in self._wanted if self._is_kept(name, vocabulary)}
        if not names:
            return vocabulary
        roles, exceptions = dict(vocabulary.roles), dict(vocabulary.exceptions)
        for name in names & roles.keys():
            roles[name] = _WHEN_KEPT.get(roles[name], roles[name])
        for name in names & exceptions.keys():
            exceptions[name] = [(at, _WHEN_KEPT.get(role, role)) for at, role in exceptions[name]]
        paratext = {name: at for name, at in vocabulary.paratext.items() if name not in names}
        return replace(vocabulary, roles=roles, exceptions=exceptions, paratext=paratext)

    def _is_kept(self, name: str, vocabulary: Vocabulary) -> bool:
        """To ask for divisions is not to ask for indexes, unless they are named."""
        is_plain_block = vocabulary.roles.get(name, "block") == "block"
        if name in self._kept or name in vocabulary.paratext or not is_plain_block:
            return True
        rules = vocabulary.exceptions.get(name, ())
        return any(test.values & self._words for at, _ in rules for test in at.attributes)

    def pruned(
        self, root: Element, vocabulary: Vocabulary, matches: Matches, ledger: Ledger
    ) -> Element | None:
        """What is left of a text; None if it has nothing that --only asks for."""
        for kept in self._reading.keep:
            matches.record("keep", kept, root, found=plain_name(kept) and select(root, kept))
        for element in list(root.iterdescendants(*self._first)) if self._first else ():
            element.clear(keep_tail=True)
            remove(element)
        ledger.after(", ".join(_REMOVED_FIRST), root)
        if self._reading.remove:
            self._remove(root, vocabulary, matches)
            ledger.after("--remove", root)
        if not self._reading.only:
            return root
        narrowed = self._narrowed(root, matches)
        ledger.after("--only", narrowed)
        return narrowed

    def _remove(self, root: Element, vocabulary: Vocabulary, matches: Matches) -> None:
        for each in self._reading.remove:
            is_gone = plain_name(each) in _REMOVED_FIRST
            matches.record("remove", each, root, found=is_gone or select(root, each))
        for element in outermost(root, self._reading.remove):
            if _parts_words(element, vocabulary):
                element.tail = " " + (element.tail or "")
            if element is root:
                root.clear()
            remove(element)

    def _narrowed(self, root: Element, matches: Matches) -> Element | None:
        for each in self._reading.only:
            matches.record("only", each, root, found=select(root, each))
        if (kept := outermost(root, self._reading.only)) == [root]:
            return root
        narrowed = etree.Element(root.tag)
        place_at(narrowed, root.sourceline)
        narrowed.extend(kept)
        for element in kept:
            element.tail = " "
        return narrowed if kept else None


def _parts_words(element: Element, vocabulary: Vocabulary) -> bool:
    """Whether the words on its two sides must stay apart when it is gone."""
    role = vocabulary.roles.get(local_name(element))
    if local_name(element) in vocabulary.exceptions:
        document, nodes = skeleton([element], Origin("", vocabulary))
        role = role_of(document, nodes[element])
    if role is None:  # As the reading has it: an unknown element is inline if it holds anything.
        return not (len(element) or element.text)
    return role in ("block", "word", "break", "main", "commentary", "copy")
