"""How the elements of two witnesses differ, once their words are paired."""

from collections import Counter
from collections.abc import Iterator, Sequence

from docsim_xml.collate.difference import Difference, Kind, Place
from docsim_xml.collate.elements import Edge, Pairing, Placed, edges, out_of_order, shifted
from docsim_xml.collate.parallels import Parallel
from docsim_xml.collate.rules import Rules
from docsim_xml.collate.scale import Scale
from docsim_xml.collate.witness import Element, Witness
from docsim_xml.model import BLANK, TEXT, XML_NAMESPACE
from docsim_xml.text.reading import on_one_line, separated

# These serve the file, and say nothing about the text.
_HOUSEKEEPING = (f"{XML_NAMESPACE}id", f"{XML_NAMESPACE}space", f"{XML_NAMESPACE}base")
_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}"
_QUOTED = 48
"""Characters of an element's text: enough to find it by, within one line of a terminal."""


class Markup:
    def __init__(
        self, witnesses: Sequence[Witness], parallels: Sequence[Parallel], rules: Rules
    ) -> None:
        self.witnesses, self._rules = witnesses, rules
        self.scale = Scale(witnesses, parallels)
        pairing = Pairing(self._placed(0), self._placed(1))
        self.pairs = pairing.pairs
        self.lone = [
            (side, each)
            for side in (0, 1)
            for each in pairing.left[side]
            if each.start < each.end or (1 - side, each.start) not in self.scale.lacunae
        ]
        """With no counterpart, though the other side survives there."""

    def _is_compared(self, name: str, side: int) -> bool:
        witness, rules = self.witnesses[side], self._rules
        # Where a word processor starts a new run is an accident of typing.
        roles = witness.document.origin.vocabulary.roles
        is_run = witness.is_word_processed and roles.get(name) != "block"
        is_tag = name not in (TEXT, BLANK) and not is_run
        return rules.compares_markup and is_tag and name not in rules.ignored

    def _placed(self, side: int) -> list[Placed]:
        witness = self.witnesses[side]
        compared = {name for name in set(witness.document.names) if self._is_compared(name, side)}
        elements = [each for each in witness.elements if each.is_aside or each.name in compared]
        placed = []
        for each, (start, end) in zip(elements, self.scale.measured(side, elements), strict=True):
            attributes = self._attributes(witness, each.node) if each.name in compared else ()
            aside = _written(witness, each.node) if each.is_aside else None
            has_text = each.start < each.end and not each.is_aside
            placed.append(Placed(each, each.name, start, end, attributes, has_text, aside))
        return placed

    def _attributes(self, witness: Witness, node: int) -> tuple[tuple[str, str], ...]:
        attributes = witness.document.attributes[node]
        if not attributes or witness.is_word_processed or not self._rules.compares_attributes:
            return ()
        found = (
            (key.rpartition("}")[2], _plain(value))
            for key, value in attributes
            if key not in _HOUSEKEEPING and not key.startswith(_SCHEMA)
        )
        return tuple(sorted(each for each in found if f"@{each[0]}" not in self._rules.ignored))

    def differences(self) -> Iterator[Difference]:
        pairs = [(a, b) for a, b in self.pairs if self._is_compared(a.name, 0)]
        pairs.sort(key=lambda pair: pair[0].element.node)
        lone = [(side, each) for side, each in self.lone if self._is_compared(each.name, side)]
        for a, b in pairs:
            if (a.name, a.attributes) != (b.name, b.attributes):
                yield self._of_pair(a, b, Kind.CHANGED, f"{_tag(a, b)} became {_tag(b, a)}")
        steady = [(a, b) for a, b in pairs if (a.start, a.end) == (b.start, b.end)]
        for a, b in out_of_order(steady, self.witnesses):
            yield self._of_pair(a, b, Kind.MOVED, f"<{a.name}> moved past another tag")
        shifts, seams = shifted(pairs, lone)
        for a, b, at_end in shifts:
            how = f"{'ends' if at_end else 'starts'} elsewhere" if a.has_text else "moved"
            yield self._of_pair(a, b, Kind.MOVED, f"<{a.name}> {how}", at_end=at_end)
        yield from self._of_lone(lone, seams)

    def _of_pair(
        self, a: Placed, b: Placed, kind: Kind, detail: str, *, at_end: bool = False
    ) -> Difference:
        places = self.place(a.element, 0, at_end=at_end), self.place(b.element, 1, at_end=at_end)
        return Difference("elements", kind, *places, kind.times(1), detail=detail)

    def _of_lone(self, lone: list[tuple[int, Placed]], seams: set[Edge]) -> Iterator[Difference]:
        """A choice goes with its branches, and an aside with all that is in it."""
        sizes: Counter[tuple[int, int]] = Counter()
        shown = []
        for side, each in lone:
            witness, node = self.witnesses[side], each.element.node
            document, parent = witness.document, witness.document.parents[node]
            past = document.ends[node] if each.element.is_aside else node + 1
            size = sum(self._is_compared(name, side) for name in document.names[node:past])
            if (side, parent) in sizes and witness.role(parent) in ("choice", "apparatus"):
                sizes[side, parent] += size
            else:
                sizes[side, node] += size
                shown.append((side, each))
        for side, each in shown:
            kind, node = Kind.only_on(side), each.element.node
            at_seam = bool(edges(each, side) & seams) and self.witnesses[side].role(node) == "block"
            verb = ("joined to its neighbour", "split")[side] if at_seam else kind
            yield Difference(
                "elements", kind, *self.places(each, side), kind.times(sizes[side, node]),
                detail=f"<{each.name}> {verb}", is_split_or_join=at_seam,
            )  # fmt: skip

    def places(self, each: Placed, side: int) -> tuple[Place, Place]:
        """Where an element stands on its own side, and would on the other."""
        trails = self.witnesses[side].trailing_place(each.element) is not None
        offset = self.scale.offset(1 - side, each.start, trails=trails)
        own, facing = self.place(each.element, side), self.witnesses[1 - side].place(offset, offset)
        return (facing, own) if side else (own, facing)

    def place(self, element: Element, side: int, *, at_end: bool = False) -> Place:
        """With the element's first words, or its last."""
        witness = self.witnesses[side]
        start, end = element.start, element.end
        if (trailing := witness.trailing_place(element)) is not None:
            start = end = trailing
        if at_end and start < end:
            quoted = on_one_line(witness.text[max(start, end - _QUOTED) : end]).strip()
            if end - start > _QUOTED:
                quoted = "…" + quoted.split(" ", 1)[-1]
            return Place(witness.line_of(end), start - 1, end - 1, quoted)
        quoted = on_one_line(witness.text[start : min(end, start + _QUOTED + 1)])
        if element.is_aside:
            quoted = _written(witness, element.node)
        if len(quoted) > _QUOTED:
            quoted = quoted[:_QUOTED].rsplit(None, 1)[0] + "…"
        line = witness.node_lines[element.node]
        if witness.is_word_processed or not line:
            line = witness.line_of(start)
        return Place(line, start - 1, end - 1, quoted)


def _plain(text: str) -> str:
    return on_one_line(separated(text)).strip()


def _written(witness: Witness, node: int) -> str:
    document = witness.document
    return _plain(b"".join(document.texts[node : document.ends[node]]).decode())


def _tag(own: Placed, other: Placed) -> str:
    """With the attributes that the other does not share."""
    differing = (each for each in own.attributes if each not in other.attributes)
    return f"<{own.name}" + "".join(f' {key}="{value}"' for key, value in differing) + ">"
