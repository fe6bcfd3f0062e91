"""Two documents to the list of their differences."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar

from docsim_xml.collate.difference import LEVELS, ROLES, Counts, Difference, Kind, Loss, total
from docsim_xml.collate.elements import Pair, Placed
from docsim_xml.collate.markup import Markup
from docsim_xml.collate.parallels import parallels
from docsim_xml.collate.rules import APPARATUS, Conventions, Rules
from docsim_xml.collate.witness import Witness
from docsim_xml.errors import DocsimError
from docsim_xml.model import Corpus, Document
from docsim_xml.text.nodes import subtree

_Finding = TypeVar("_Finding", Difference, Loss)


class Collation:
    """The reading texts aligned, and what differs in them, in their markup and in their asides."""

    def __init__(self, exemplar: Document, transcript: Document, rules: Rules) -> None:
        self.rules = rules
        a, b = (Witness(each, rules.types, rules.special) for each in (exemplar, transcript))
        self.witnesses = a, b
        self.parallels = parallels(*self.witnesses)
        self._markup = Markup(self.witnesses, self.parallels, rules)

    @cached_property
    def differences(self) -> list[Difference]:
        """In the order of the exemplar."""
        found = self._own_differences()
        for inner, pair in self._asides:
            found += [self._anchored(each, pair) for each in inner._own_differences()]
        return sorted(found, key=lambda each: each.exemplar.start)

    @cached_property
    def losses(self) -> list[Loss]:
        """In the order of the exemplar."""
        found = list(self._own_losses())
        for inner, pair in self._asides:
            found += [self._anchored(each, pair) for each in inner._own_losses()]
        return sorted(found, key=lambda each: each.exemplar.start)

    @cached_property
    def counts(self) -> dict[str, Counts]:
        """The violations at each level that is compared."""
        levels = LEVELS if self.rules.compares_markup else LEVELS[1:]
        return {level: total(getattr(each, level) for each in self.differences) for level in levels}

    @property
    def reciprocity(self) -> bool:
        """Whether the tokens pair off one to one at every level."""
        return not any(each.added or each.omitted for each in self.counts.values())

    @property
    def declared_in_vain(self) -> list[str]:
        """The elements that the conventions name, and neither side has."""
        names = (each.document.names for each in self.witnesses)
        return sorted(self.rules.declared_elements.difference(*names))

    def _own_differences(self) -> list[Difference]:
        """All but those inside the asides that both sides have."""
        return [*self._in_text(), *self._in_lone_asides(), *self._markup.differences()]

    def _in_text(self) -> Iterator[Difference]:
        a, b = self.witnesses
        scale = self._markup.scale
        carried = Counter(scale.parallel_of(each.start) for each, _ in self._markup.pairs)
        for number, parallel in enumerate(self.parallels):
            if number:
                here, there = a.place(*parallel.a), b.place(*parallel.b)
                sizes = carried[number], len(a.numbers(*parallel.a)), len(here.text.strip())
                elements, words, characters = map(Kind.MOVED.times, sizes)
                yield Difference("words", Kind.MOVED, here, there, elements, words, characters)
            for each in filter(lambda each: each.is_violation, parallel.variants):
                here, there = a.place(*each.a), b.place(*each.b)
                kind = Kind.CHANGED if here.text and there.text else Kind.only_on(not here.text)
                level = "words" if any(each.words) else "characters"
                yield Difference(
                    level, kind, here, there, words=each.words, characters=each.characters
                )

    def _own_losses(self) -> Iterator[Loss]:
        a, b = self.witnesses
        for each in (each for parallel in self.parallels for each in parallel.variants):
            if each.lost_in is not None:
                here, there = a.place(*each.a), b.place(*each.b)
                words = abs(len(a.numbers(*each.a)) - len(b.numbers(*each.b)))
                yield Loss(ROLES[each.lost_in], here, there, words)

    @cached_property
    def _asides(self) -> list[tuple["Collation", Pair]]:
        """Each pair of unlike asides at any depth, with the outermost pair that holds it."""
        found = list(self._unlike_asides())
        for inner, pair in found:  # Grows as it goes: asides may nest too deep for recursion.
            found += [(nested, pair) for nested, _ in inner._unlike_asides()]
        return found

    def _unlike_asides(self) -> Iterator[tuple["Collation", Pair]]:
        for a, b in self._markup.pairs:
            if a.element.is_aside and b.element.is_aside:
                here, there = self._aside(a, 0), self._aside(b, 1)
                if _inside(here) != _inside(there):
                    yield Collation(here, there, self.rules), (a, b)

    def _anchored(self, inner: _Finding, asides: Pair) -> _Finding:
        """What was found within an aside, placed where the aside stands in the reading text."""
        here, there = (self._markup.place(asides[side].element, side).start for side in (0, 1))
        return inner._replace(
            exemplar=inner.exemplar._replace(start=here, end=here),
            transcript=inner.transcript._replace(start=there, end=there),
            within=asides[0].name,
        )

    def _aside(self, each: Placed, side: int) -> Document:
        """As a document. Its own tag has been compared already, so all get the same one."""
        witness, node = self.witnesses[side], each.element.node
        aside = subtree(witness.document, node)
        return aside._replace(
            names=["", *aside.names[1:]],
            attributes=[(), *aside.attributes[1:]],
            lines=[witness.node_lines[node], *aside.lines[1:]],
        )

    def _in_lone_asides(self) -> Iterator[Difference]:
        """The words of each aside that the other side lacks."""
        for side, lone in self._markup.lone:
            if not lone.aside or self._is_alternative(lone, side):
                continue
            aside = Witness(self._aside(lone, side), self.rules.types, self.rules.special)
            if key := self.rules.types.key(aside.reading_text):
                kind, level = Kind.only_on(side), "words" if aside.words else "characters"
                places = list(self._markup.places(lone, side))
                places[side] = places[side]._replace(text=aside.reading_text)
                yield Difference(
                    level, kind, places[0], places[1], words=kind.times(len(aside.words)),
                    characters=kind.times(len(key)), within=lone.name,
                )  # fmt: skip

    def _is_alternative(self, each: Placed, side: int) -> bool:
        """Whether the reading text has another form of the same words, which is compared."""
        witness = self.witnesses[side]
        vocabulary = witness.document.origin.vocabulary
        parent = witness.document.parents[each.element.node]
        is_branch = witness.role(parent) == "choice" or parent in witness.located.selection.contents
        return is_branch or each.name in (*APPARATUS, *vocabulary.edited, *vocabulary.original)


def _inside(aside: Document) -> tuple[object, ...]:
    return aside.names, aside.ends, aside.attributes, aside.texts


def collation_of(exemplar: Corpus, transcript: Corpus, conventions: Conventions) -> Collation:
    """Of two sources that hold one document each."""
    rules, documents = Rules(conventions, exemplar, transcript), []
    for source, role in zip((exemplar, transcript), ROLES, strict=True):
        document = source.documents[0]
        origin = document.origin._replace(
            file=document.file if source.inputs else role,
            vocabulary=rules.vocabulary or document.origin.vocabulary,
        )
        documents.append(document._replace(origin=origin))
    collation = Collation(documents[0], documents[1], rules)
    lost = sum(each.words for each in collation._own_losses())
    if lost and lost == sum(len(each.words) for each in collation.witnesses):
        raise DocsimError("Nothing can be compared: wherever one has text, the other is lost.")
    return collation
