"""How the elements of two witnesses differ, once their words are paired."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from docsim_xml.analysis.diff.difference import Counts, Difference, Place
from docsim_xml.analysis.diff.edits import Passage
from docsim_xml.analysis.diff.elements import Pairing, Placed, out_of_order
from docsim_xml.analysis.diff.scale import Scale
from docsim_xml.analysis.diff.witness import WORD_PROCESSORS, Element, Witness
from docsim_xml.model import BLANK, TEXT
from docsim_xml.text.reading import plain

ALL, ATTRIBUTES = "all", "attributes"
_XML = "{http://www.w3.org/XML/1998/namespace}"
# These serve the file, and say nothing about the text.
_HOUSEKEEPING = (f"{_XML}id", f"{_XML}space", f"{_XML}base", "id")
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
        vocabulary = self.witnesses[side].document.origin.vocabulary
        # Where a word processor starts a new run is an accident of typing.
        is_run = vocabulary.name in WORD_PROCESSORS and vocabulary.roles.get(name) != "block"
        return not (ALL in self._ignored or name in self._ignored or is_run)

    def _placed(self, side: int) -> list[Placed]:
        witness = self.witnesses[side]
        counted = {name for name in set(witness.document.names) if self.counts(name, side)}
        elements = [each for each in witness.elements if each.is_aside or each.name in counted]
        return [
            Placed(
                each, each.name, start, end,
                self._attributes(witness, each.node) if each.name in counted else (),
                _content(witness, each),
            )
            for each, (start, end) in zip(elements, self.scale.measured(side, elements), strict=True)
        ]  # fmt: skip

    def _attributes(self, witness: Witness, node: int) -> tuple[tuple[str, str], ...]:
        attributes = witness.document.attributes[node]
        is_generated = witness.document.origin.vocabulary.name in WORD_PROCESSORS
        if not attributes or is_generated or ATTRIBUTES in self._ignored:
            return ()
        found = (
            (key.rpartition("}")[2], plain(value.encode()))
            for key, value in attributes
            if key not in _HOUSEKEEPING and not key.startswith(_SCHEMA)
        )
        return tuple(sorted(each for each in found if f"@{each[0]}" not in self._ignored))

    def differences(self) -> Iterator[Difference]:
        pairs = [(a, b) for a, b in self.pairing.pairs if self.counts(a.name, 0)]
        left = [
            [e for e in self.pairing.left[side] if self.counts(e.name, side)] for side in (0, 1)
        ]
        # A line that is split is one violation: that its first half ends early is no other.
        explained = {
            (side, each.name, edge)
            for side in (0, 1)
            for each in left[side]
            for edge in (each.start, each.end)
            if each.start < each.end
        }
        shifted: set[tuple[str, int, int]] = set()
        steady, cut_short = [], set()
        for a, b in sorted(pairs, key=lambda pair: pair[0].element.node):
            if (a.name, a.attributes) != (b.name, b.attributes):
                yield self._of_pair(a, b, "changed", _change(a, b))
            if (a.start, a.end) == (b.start, b.end):
                steady.append((a, b))
                continue
            for x, y, verb in ((a.start, b.start, "starts"), (a.end, b.end, "ends")):
                if (0, a.name, x) in explained or (1, a.name, y) in explained:
                    cut_short |= {(0, a.name, x), (1, a.name, y)} if x != y else set()
                elif x != y and (a.name, x, y) not in shifted:
                    shifted |= {(a.name, a.start, b.start), (a.name, a.end, b.end)}
                    how = f"{verb} elsewhere" if a.content is True else "moved"
                    yield self._of_pair(a, b, "moved", f"<{a.name}> {how}", at_end=verb == "ends")
                    break
        for number in sorted(out_of_order(steady, self.witnesses)):
            a, b = steady[number]
            yield self._of_pair(a, b, "moved", f"<{a.name}> moved past another tag")
        for side in (0, 1):
            for each in left[side]:
                edges = {(side, each.name, each.start), (side, each.name, each.end)}
                is_part = each.start < each.end and not edges.isdisjoint(cut_short)
                if is_part:  # So is the next, if one line became three.
                    cut_short |= edges
                yield self._of_one(each, side, is_part)

    def _of_pair(
        self, a: Placed, b: Placed, kind: str, detail: str, *, at_end: bool = False
    ) -> Difference:
        places = self.place(a.element, 0, at_end=at_end), self.place(b.element, 1, at_end=at_end)
        return Difference("elements", kind, *places, Counts(**{kind: 1}), detail=detail)

    def _of_one(self, each: Placed, side: int, is_part: bool) -> Difference:
        document, node = self.witnesses[side].document, each.element.node
        names = document.names[node : document.ends[node]] if each.element.is_aside else [each.name]
        size = sum(name not in (TEXT, BLANK) and self.counts(name, side) for name in names)
        kind = ("omitted", "added")[side]
        is_block = document.origin.vocabulary.roles.get(each.name) == "block"
        verb = ("joined to its neighbour", "split")[side] if is_part and is_block else kind
        detail = f"<{each.name}> {verb}"
        return Difference(
            "elements", kind, *self.places(each, side), Counts(**{kind: size}), detail=detail
        )

    def places(self, each: Placed, side: int) -> tuple[Place, Place]:
        """Where an element stands on its own side, and would on the other."""
        other, ink = self.witnesses[1 - side], self.scale.ink(1 - side, each.start)
        own, facing = self.place(each.element, side), other.place(*other.span_of(ink, ink))
        return (facing, own) if side else (own, facing)

    def place(self, element: Element, side: int, *, at_end: bool = False) -> Place:
        """With the element's first words, or its last."""
        witness = self.witnesses[side]
        start, end = witness.span_of(element.start, element.end)
        if at_end and start < end:
            quoted = " ".join(witness.text[max(start, end - _QUOTED) : end].split())
            quoted = "…" + quoted.split(" ", 1)[-1] if end - start > _QUOTED else quoted
            return Place(witness.line_at(element.end - 1), start - 1, end - 1, quoted)
        text = witness.text[start : min(end, start + _QUOTED + 1)]
        if element.is_aside:
            text = _written(witness, element.node)
        quoted = text[:_QUOTED].rsplit(None, 1)[0] + "…" if len(text) > _QUOTED else text
        line = witness.document.lines[element.node]
        if witness.counts_paragraphs or not line:
            line = witness.line_at(element.start)
        return Place(line, start - 1, end - 1, " ".join(quoted.split()))


def _written(witness: Witness, node: int) -> str:
    document = witness.document
    return plain(b"".join(document.texts[node : document.ends[node]]))


def _content(witness: Witness, element: Element) -> Hashable:
    if not element.is_aside:
        return element.start < element.end
    return _written(witness, element.node)


def _change(a: Placed, b: Placed) -> str:
    def tag(own: Placed, other: Placed) -> str:
        differing = (each for each in own.attributes if each not in other.attributes)
        return f"<{own.name}" + "".join(f' {key}="{value}"' for key, value in differing) + ">"

    return f"{tag(a, b)} became {tag(b, a)}"
