"""One measure for places in both witnesses, by which their markup can be compared."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from docsim_xml.analysis.diff.difference import Counts
from docsim_xml.analysis.diff.edits import Passage
from docsim_xml.analysis.diff.witness import Element, Witness

_RESPELLED = Counts(changed=1)


class _Stretches:
    """A passage as equal and edited stretches in turn: where each starts, in ink and here."""

    def __init__(self, witnesses: Sequence[Witness], passage: Passage, first: int) -> None:
        self.inks: list[list[int]] = []
        for side, (start, end) in enumerate((passage.a, passage.b)):
            edges = [edge for edit in passage.edits for edge in (edit.a, edit.b)[side]]
            self.inks.append(witnesses[side].ink[[start, *edges, end]].tolist())
        a, b = self.inks
        sizes = [min(a[n + 1] - a[n], b[n + 1] - b[n]) for n in range(len(a) - 1)]
        for number, edit in enumerate(passage.edits):
            # A word keeps its place in the markup when it is respelled; other edits have none.
            if edit.is_violation and edit.words != _RESPELLED:
                sizes[2 * number + 1] = 0
        self.places = list(accumulate(sizes, initial=first))

    def place(self, side: int, ink: int) -> int:
        inks, places = self.inks[side], self.places
        stretch = bisect_right(inks, ink, hi=len(inks) - 1) - 1
        return min(places[stretch] + ink - inks[stretch], places[stretch + 1])


class Scale:
    """Measures places on both sides by the ink that the two share, passage after passage."""

    def __init__(self, witnesses: Sequence[Witness], passages: Sequence[Passage]) -> None:
        self._witnesses = witnesses
        self._passages: list[_Stretches] = []
        for passage in passages:
            first = self._passages[-1].places[-1] + 1 if self._passages else 0
            self._passages.append(_Stretches(witnesses, passage, first))
        self._firsts = [each.places[0] for each in self._passages]

    def measured(self, side: int, elements: Sequence[Element]) -> list[tuple[int, int]]:
        """Each element's start and end. One that lies within a moved passage is measured there."""
        homes = [self._passages[0]] * len(elements)
        starts, ends = [each.start for each in elements], self._witnesses[side].document.ends
        for passage in self._passages[1:]:
            start, end, holder_end = passage.inks[side][0], passage.inks[side][-1], 0
            for row in range(bisect_left(starts, start), bisect_right(starts, end)):
                each = elements[row]
                # An empty element on the edge has moved only if the element round it has.
                is_on_edge = each.end == start or each.start == end
                if each.end <= end and (not is_on_edge or each.node < holder_end):
                    homes[row], holder_end = passage, max(holder_end, ends[each.node])
        return [
            (home.place(side, each.start), home.place(side, each.end))
            for home, each in zip(homes, elements, strict=True)
        ]

    def passage_of(self, place: int) -> int:
        return bisect_right(self._firsts, place) - 1

    def ink(self, side: int, place: int) -> int:
        """From the scale back to one side."""
        passage = self._passages[self.passage_of(place)]
        stretch = bisect_right(passage.places, place) - 1
        return passage.inks[side][stretch] + place - passage.places[stretch]
