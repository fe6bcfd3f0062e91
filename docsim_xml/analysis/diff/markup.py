"""How the elements of two witnesses differ, once their words are paired."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from docsim_xml.analysis.diff.difference import Counts, Difference, Place
from docsim_xml.analysis.diff.edits import Passage
from docsim_xml.analysis.diff.elements import Edge, Pairing, Placed, edges, out_of_order, shifted
from docsim_xml.analysis.diff.scale import Scale
from docsim_xml.analysis.diff.witness import Element, Witness
from docsim_xml.model import BLANK, TEXT, XML_NAMESPACE
from docsim_xml.text.old_reading import plain

ALL, ATTRIBUTES = "all", "attributes"
# These serve the file, and say nothing about the text.
_HOUSEKEEPING = (f"{XML_NAMESPACE}id", f"{XML_NAMESPACE}space", f"{XML_NAMESPACE}base", "id")
_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}"
_QUOTED = 48


class Markup:
    def __init__(
        self, witnesses: Sequence[Witness], passages: Sequence[Passage], ignored: Collection[str]
    ) -> None:
        self.witnesses, self._ignored = witnesses, ignored
        self.scale = Scale(witnesses, passages)
        self.pairing = Pairing(self._placed(0), self._placed(1))

    def counts(self, name: str, side: int) -> bool:
        """Whether the tags of this name are compared."""
        witness = self.witnesses[side]
        # Where a word processor starts a new run is an accident of typing.
        is_run = witness.is_word_processed and witness.role(name) != "block"
        return not (ALL in self._ignored or name in self._ignored or is_run)

    def _placed(self, side: int) -> list[Placed]:
        witness = self.witnesses[side]
        counted = {name for name in set(witness.document.names) if self.counts(name, side)}
        elements = [each for each in witness.elements if each.is_aside or each.name in counted]
        placed = []
        for each, (start, end) in zip(elements, self.scale.measured(side, elements), strict=True):
            attributes = self._attributes(witness, each.node) if each.name in counted else ()
            content = _written(witness, each.node) if each.is_aside else each.start < each.end
            placed.append(Placed(each, each.name, start, end, attributes, content))
        return placed

    def _attributes(self, witness: Witness, node: int) -> tuple[tuple[str, str], ...]:
        attributes = witness.document.attributes[node]
        if not attributes or witness.is_word_processed or ATTRIBUTES in self._ignored:
            return ()
        found = (
            (key.rpartition("}")[2], plain(value.encode()))
            for key, value in attributes
            if key not in _HOUSEKEEPING and not key.startswith(_SCHEMA)
        )
        return tuple(sorted(each for each in found if f"@{each[0]}" not in self._ignored))

    def differences(self) -> Iterator[Difference]:
        pairs = [(a, b) for a, b in self.pairing.pairs if self.counts(a.name, 0)]
        pairs.sort(key=lambda pair: pair[0].element.node)
        lone = [
            (side, each)
            for side in (0, 1)
            for each in self.pairing.left[side]
            if self.counts(each.name, side)
        ]
        for a, b in pairs:
            if (a.name, a.attributes) != (b.name, b.attributes):
                yield self._of_pair(a, b, "changed", _change(a, b))
        steady = [(a, b) for a, b in pairs if (a.start, a.end) == (b.start, b.end)]
        for a, b in out_of_order(steady, self.witnesses):
            yield self._of_pair(a, b, "moved", f"<{a.name}> moved past another tag")
        shifts, seams = shifted(pairs, lone)
        for a, b, edge in shifts:
            how = f"{edge}s elsewhere" if a.content is True else "moved"
            yield self._of_pair(a, b, "moved", f"<{a.name}> {how}", at_end=edge == "end")
        yield from self._of_lone(lone, seams)

    def _of_pair(
        self, a: Placed, b: Placed, kind: str, detail: str, *, at_end: bool = False
    ) -> Difference:
        places = self.place(a.element, 0, at_end=at_end), self.place(b.element, 1, at_end=at_end)
        return Difference("elements", kind, *places, Counts(**{kind: 1}), detail=detail)

    def _of_lone(self, lone: list[tuple[int, Placed]], seams: set[Edge]) -> Iterator[Difference]:
        """A choice goes with its branches, and an aside with all that is in it."""
        sizes: Counter[tuple[int, int]] = Counter()
        shown = []
        for side, each in lone:
            witness, node = self.witnesses[side], each.element.node
            names, parent = witness.document.names, witness.document.parents[node]
            inner = names[node : witness.document.ends[node] if each.element.is_aside else node + 1]
            if (side, parent) in sizes and witness.role(names[parent]) in ("choice", "apparatus"):
                node = parent
            else:
                shown.append((side, each))
            sizes[side, node] += sum(n not in (TEXT, BLANK) and self.counts(n, side) for n in inner)
        for side, each in shown:
            verb = kind = ("omitted", "added")[side]
            if self.witnesses[side].role(each.name) == "block" and edges(each, side) & seams:
                verb = ("joined to its neighbour", "split")[side]
            counts = Counts(**{kind: sizes[side, each.element.node]})
            yield Difference(
                "elements", kind, *self.places(each, side), counts, detail=f"<{each.name}> {verb}"
            )

    def places(self, each: Placed, side: int) -> tuple[Place, Place]:
        """Where an element stands on its own side, and would on the other."""
        other, ink = self.witnesses[1 - side], self.scale.ink(1 - side, each.start)
        trails = self.witnesses[side].trails(each.element)
        own = self.place(each.element, side)
        facing = other.place(*other.span_of(ink, ink, trails=trails))
        return (facing, own) if side else (own, facing)

    def place(self, element: Element, side: int, *, at_end: bool = False) -> Place:
        """With the element's first words, or its last."""
        witness = self.witnesses[side]
        start, end = witness.span_of(element.start, element.end, trails=witness.trails(element))
        if at_end and start < end:
            quoted = " ".join(witness.text[max(start, end - _QUOTED) : end].split())
            quoted = "…" + quoted.split(" ", 1)[-1] if end - start > _QUOTED else quoted
            return Place(witness.line_at(element.end - 1), start - 1, end - 1, quoted)
        text = witness.text[start : min(end, start + _QUOTED + 1)]
        if element.is_aside:
            text = _written(witness, element.node)
        quoted = text[:_QUOTED].rsplit(None, 1)[0] + "…" if len(text) > _QUOTED else text
        line = witness.document.lines[element.node]
        if witness.is_word_processed or not line:
            line = witness.line_of(start, "")
        return Place(line, start - 1, end - 1, " ".join(quoted.split()))


def _written(witness: Witness, node: int) -> str:
    document = witness.document
    return plain(b"".join(document.texts[node : document.ends[node]]))


def _change(a: Placed, b: Placed) -> str:
    def tag(own: Placed, other: Placed) -> str:
        differing = (each for each in own.attributes if each not in other.attributes)
        return f"<{own.name}" + "".join(f' {key}="{value}"' for key, value in differing) + ">"

    return f"{tag(a, b)} became {tag(b, a)}"
