"""Which element answers to which: those of one name that hold the same span of the text."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from docsim_xml.align.chains import heaviest_chain
from docsim_xml.collate.witness import Element, Witness

_LEAST_OVERLAP = 0.2
"""Elements that share less of their text, and neither edge, only happen to touch."""
_WEIGHT_WITH_TEXT = 3
"""An empty element is the likelier to have slipped past a tag than the tag past it."""


class Placed(NamedTuple):
    """An element with all that it is compared by."""

    element: Element
    name: str
    start: int
    """On the scale, as is `end`."""
    end: int
    attributes: tuple[tuple[str, str], ...]
    has_text: bool
    """In the reading text."""
    aside: str | None
    """Its own text, if it is an aside."""


Pair = tuple[Placed, Placed]
Edge = tuple[int, str, int]
"""A side, an element's name, and a place on the scale."""


class Pairing:
    """The pairs, and the elements left over on each side."""

    def __init__(self, exemplar: list[Placed], transcript: list[Placed]) -> None:
        self.pairs: list[Pair] = []
        self.left = exemplar, transcript
        self._by(lambda each: each[1:])  # Alike in everything.
        self._by(lambda each: (each.name, each.start, each.end, each.element.is_aside))
        self._by_overlap()
        self._by(_identity, only_one=True)
        self._by(_position)

    def _by(self, key: Callable[[Placed], Hashable], *, only_one: bool = False) -> None:
        groups: defaultdict[Hashable, tuple[list[Placed], ...]] = defaultdict(lambda: ([], []))
        for side, elements in enumerate(self.left):
            for each in elements:
                groups[key(each)][side].append(each)
        groups.pop(None, None)
        offers: list[Pair] = []
        for ours, theirs in groups.values():
            if not only_one or len(ours) == len(theirs) == 1:
                offers += zip(ours, theirs, strict=False)
        self._take(offers)

    def _by_overlap(self) -> None:
        """Those that share most of their text first."""
        offers = []
        open_ones: defaultdict[tuple[int, str], list[Placed]] = defaultdict(list)
        both = [
            (each, side) for side in (0, 1) for each in self.left[side] if each.start < each.end
        ]
        for each, side in sorted(both, key=lambda item: item[0].start):
            others = open_ones[1 - side, each.name]
            others[:] = [other for other in others if other.end > each.start]
            for other in others:
                shared = min(each.end, other.end) - each.start
                share = shared / (max(each.end, other.end) - other.start)
                if share >= _LEAST_OVERLAP or each.start == other.start or each.end == other.end:
                    offers.append((share, (other, each) if side else (each, other)))
            open_ones[side, each.name].append(each)
        offers.sort(key=lambda offer: -offer[0])
        self._take([pair for _, pair in offers])

    def _take(self, offers: list[Pair]) -> None:
        ours, theirs = set(), set()
        for a, b in offers:
            if a.element.node not in ours and b.element.node not in theirs:
                ours.add(a.element.node)
                theirs.add(b.element.node)
                self.pairs.append((a, b))
        self.left = (
            [each for each in self.left[0] if each.element.node not in ours],
            [each for each in self.left[1] if each.element.node not in theirs],
        )


def _identity(each: Placed) -> Hashable:
    """What a page break or a note is known by, wherever it stands."""
    is_known = each.element.is_aside or (each.attributes and not each.has_text)
    return (each.name, each.attributes, each.aside) if is_known else None


def _position(each: Placed) -> Hashable:
    """What an element is known by if its name has changed."""
    is_rewritten = each.has_text and each.start == each.end
    return None if is_rewritten else (each.start, each.end, each.has_text, each.aside)


def edges(each: Placed, side: int) -> set[Edge]:
    """Where an element that holds text starts and ends."""
    places = (each.start, each.end) if each.start < each.end else ()
    return {(side, each.name, place) for place in places}


def shifted(
    pairs: Sequence[Pair], lone: Sequence[tuple[int, Placed]]
) -> tuple[list[tuple[Placed, Placed, bool]], set[Edge]]:
    """The pairs whose start or (if True) end lies elsewhere, and the edges of splits and joins.

    A split line is one violation, and so is a boundary that has moved between two stanzas.
    """
    loose = {edge for side, each in lone for edge in edges(each, side)}
    shifts, seams = [], set()
    reported: set[tuple[str, int, int]] = set()
    for a, b in pairs:
        for here, there, at_end in ((a.start, b.start, False), (a.end, b.end, True)):
            if here == there or (a.name, here, there) in reported:
                continue
            if explained := loose & {(0, a.name, here), (1, a.name, there)}:
                seams |= explained
            else:
                reported |= {(a.name, a.start, b.start), (a.name, a.end, b.end)}
                shifts.append((a, b, at_end))
    for side, each in [*lone, *reversed(lone)]:  # One line may have become three.
        if edges(each, side) & seams:
            seams |= edges(each, side)
    return shifts, seams


def out_of_order(pairs: Sequence[Pair], witnesses: Sequence[Witness]) -> list[Pair]:
    """Among pairs that hold the same text, those whose tags stand in another order."""
    ours, theirs = (_tags([pair[side] for pair in pairs], witnesses[side]) for side in (0, 1))
    if ours == theirs:
        return []
    rank = {tag: place for place, tag in enumerate(theirs)}
    # Between equals, the number decides, so that both tags of one element are blamed.
    weights = [
        (_WEIGHT_WITH_TEXT if pairs[number][0].has_text else 1) * len(ours) + number
        for number, _ in ours
    ]
    steady = set(heaviest_chain([rank[tag] for tag in ours], weights))
    strays = {number for place, (number, _) in enumerate(ours) if place not in steady}
    return [pairs[number] for number in sorted(strays)]


def _tags(elements: Sequence[Placed], witness: Witness) -> list[tuple[int, bool]]:
    """Each tag as its element's number and whether it opens: by the scale, then as written."""
    ends, tags = witness.document.ends, []
    for number, each in enumerate(elements):
        node = each.element.node
        tags += [(each.start, node, True, 0, number), (each.end, ends[node], False, -node, number)]
    return [(number, opens) for _, _, opens, _, number in sorted(tags)]
