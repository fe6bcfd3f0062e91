"""Two documents to the list of their differences."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from docsim_xml.analysis.diff.conventions import Conventions, Types, element_names
from docsim_xml.analysis.diff.difference import Counts, Difference, Place
from docsim_xml.analysis.diff.edits import passages
from docsim_xml.analysis.diff.elements import Placed
from docsim_xml.analysis.diff.markup import Markup
from docsim_xml.analysis.diff.stretches import Edit
from docsim_xml.analysis.diff.witness import Witness, subtree
from docsim_xml.model import Document


class Rules:
    """Conventions, checked and ready for use."""

    def __init__(self, conventions: Conventions) -> None:
        self.types = Types(conventions)
        self.special = element_names(conventions.special)
        self.ignored = element_names(conventions.ignore_markup)


class Collation:
    """The reading texts aligned, and what differs in them, in their markup and in their asides."""

    def __init__(self, exemplar: Document, transcript: Document, rules: Rules) -> None:
        self._rules = rules
        a, b = (Witness(each, rules.special, rules.types) for each in (exemplar, transcript))
        self.witnesses = a, b
        self.passages = passages(a, b, rules.types)
        self._markup = Markup(self.witnesses, self.passages, rules.ignored)

    @cached_property
    def differences(self) -> list[Difference]:
        """In the order of the exemplar."""
        found = self._own()
        for here, there, a, b in self._unlike_asides():
            places = self._markup.place(a.element, 0), self._markup.place(b.element, 1)
            pending = [(here, there)]
            for pair in pending:  # Grows as it goes: asides may nest.
                inner = Collation(*pair, self._rules)
                found += [_anchored(each, a.name, *places) for each in inner._own()]
                pending += [each[:2] for each in inner._unlike_asides()]
        return sorted(found, key=lambda each: each.exemplar.start)

    def _own(self) -> list[Difference]:
        """All but those inside the asides that both sides have."""
        return [*self._in_text(), *self._lone_asides(), *self._markup.differences()]

    def _in_text(self) -> Iterator[Difference]:
        a, b = self.witnesses
        scale, pairs = self._markup.scale, self._markup.pairing.pairs
        carried = Counter(scale.passage_of(each.start) for each, _ in pairs)
        for number, passage in enumerate(self.passages):
            if number:
                here, there = a.place(*passage.a), b.place(*passage.b)
                sizes = carried[number], len(a.words_in(*passage.a)), len(here.text.strip())
                elements, words, characters = (Counts(moved=size) for size in sizes)
                yield Difference("words", "moved", here, there, elements, words, characters)
            for edit in filter(lambda each: each.is_violation, passage.edits):
                yield _difference(edit, a.place(*edit.a), b.place(*edit.b))

    def _unlike_asides(self) -> Iterator[tuple[Document, Document, Placed, Placed]]:
        for a, b in self._markup.pairing.pairs:
            if a.element.is_aside and b.element.is_aside:
                here, there = self._aside(a, 0), self._aside(b, 1)
                if _inside(here) != _inside(there):
                    yield here, there, a, b

    def _lone_asides(self) -> Iterator[Difference]:
        for side in (0, 1):
            for lone in self._markup.pairing.left[side]:
                if lone.element.is_aside and lone.content and not self._is_alternative(lone, side):
                    yield from self._lone_text(lone, side)

    def _aside(self, each: Placed, side: int) -> Document:
        """Its own tag has been compared already, so all get the same one."""
        aside = subtree(self.witnesses[side].document, each.element.node)
        return aside._replace(names=["", *aside.names[1:]], attributes=[(), *aside.attributes[1:]])

    def _is_alternative(self, each: Placed, side: int) -> bool:
        """Whether the reading text has another form of the same words, which is compared."""
        document = self.witnesses[side].document
        vocabulary, parent = document.origin.vocabulary, document.parents[each.element.node]
        is_branch = vocabulary.roles.get(document.names[parent]) == "choice"
        return is_branch or each.name in ("lem", "rdg", *vocabulary.edited, *vocabulary.original)

    def _lone_text(self, lone: Placed, side: int) -> Iterator[Difference]:
        """The words of an aside that the other side lacks."""
        rules = self._rules
        aside = Witness(self._aside(lone, side), rules.special, rules.types)
        text = " ".join(aside.text.split())
        if key := rules.types.key(text):
            kind = ("omitted", "added")[side]
            places = list(self._markup.places(lone, side))
            places[side] = places[side]._replace(text=text)
            words, characters = (Counts(**{kind: len(each)}) for each in (aside.words, key))
            level = "words" if aside.words else "characters"
            yield Difference(
                level, kind, places[0], places[1], words=words, characters=characters,
                within=lone.name,
            )  # fmt: skip


def _difference(edit: Edit, here: Place, there: Place) -> Difference:
    kind = "added" if not here.text else "omitted" if not there.text else "changed"
    level = "words" if any(edit.words) else "characters"
    return Difference(level, kind, here, there, words=edit.words, characters=edit.characters)


def _inside(aside: Document) -> tuple[object, ...]:
    return aside.names, aside.ends, aside.attributes, aside.texts


def _anchored(inner: Difference, name: str, here: Place, there: Place) -> Difference:
    """A difference within an aside, placed where the aside stands in the reading text."""
    return inner._replace(
        exemplar=inner.exemplar._replace(start=here.start, end=here.start),
        transcript=inner.transcript._replace(start=there.start, end=there.start),
        within=name,
    )
