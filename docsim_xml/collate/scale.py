"""One measure for places in both witnesses, by which their markup can be compared.

It counts the letters that the two share, parallel after parallel. A letter is any character but
a separator, so that it does not matter on which side of a space a tag stands.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from docsim_xml.collate.difference import Counts
from docsim_xml.collate.parallels import Parallel
from docsim_xml.collate.witness import Element, Witness

_RESPELLED = Counts(changed=1)


class _Section:
    """A parallel as shared text and variants in turn: where each starts, on each side and here."""

    def __init__(self, witnesses: Sequence[Witness], parallel: Parallel, first: int) -> None:
        self.letters: list[list[int]] = []
        for side, (start, end) in enumerate((parallel.a, parallel.b)):
            edges = [edge for variant in parallel.variants for edge in (variant.a, variant.b)[side]]
            self.letters.append(witnesses[side].letters_before[[start, *edges, end]].tolist())
        a_sizes, b_sizes = ([end - start for start, end in pairwise(each)] for each in self.letters)
        sizes = list(map(min, a_sizes, b_sizes))
        for number, variant in enumerate(parallel.variants):
            # A word keeps its place in the markup when it is respelled; other variants have none.
            if variant.is_violation and variant.words != _RESPELLED:
                sizes[2 * number + 1] = 0
        self.places = list(accumulate(sizes, initial=first))

    def place(self, side: int, letter: int) -> int:
        letters, places = self.letters[side], self.places
        part = bisect_right(letters, letter, hi=len(letters) - 1) - 1
        return min(places[part] + letter - letters[part], places[part + 1])


class Scale:
    def __init__(self, witnesses: Sequence[Witness], parallels: Sequence[Parallel]) -> None:
        self._witnesses = witnesses
        self._sections: list[_Section] = []
        self.lacunae: set[tuple[int, int]] = set()
        """Each side that is lost somewhere, with the place."""
        for parallel in parallels:
            first = self._sections[-1].places[-1] + 1 if self._sections else 0
            section = _Section(witnesses, parallel, first)
            self._sections.append(section)
            for variant, place in zip(parallel.variants, section.places[1::2], strict=False):
                if variant.lost_in is not None:
                    self.lacunae.add((variant.lost_in, place))
        self._firsts = [each.places[0] for each in self._sections]

    def measured(self, side: int, elements: Sequence[Element]) -> list[tuple[int, int]]:
        """Each element's start and end. One that lies within a moved passage is measured there."""
        witness = self._witnesses[side]
        starts = witness.letters_before[[each.start for each in elements]].tolist()
        ends = witness.letters_before[[each.end for each in elements]].tolist()
        homes = [self._sections[0]] * len(elements)
        for section in self._sections[1:]:
            start, end = section.letters[side][0], section.letters[side][-1]
            holder_end = 0
            for row in range(bisect_left(starts, start), bisect_right(starts, end)):
                node = elements[row].node
                # An empty element on the edge has moved only if the element round it has.
                is_on_edge = ends[row] == start or starts[row] == end
                if ends[row] <= end and (not is_on_edge or node < holder_end):
                    homes[row], holder_end = section, max(holder_end, witness.document.ends[node])
        return [
            (home.place(side, start), home.place(side, end))
            for home, start, end in zip(homes, starts, ends, strict=True)
        ]

    def parallel_of(self, place: int) -> int:
        return bisect_right(self._firsts, place) - 1

    def offset(self, side: int, place: int, *, trails: bool) -> int:
        """From the scale back to one side: before the next word, unless it `trails` the last."""
        section = self._sections[self.parallel_of(place)]
        part = bisect_right(section.places, place) - 1
        letter = section.letters[side][part] + place - section.places[part]
        letters = self._witnesses[side].letters_before
        if trails:
            return max(1, int(letters.searchsorted(letter)))
        return max(1, min(int(letters.searchsorted(letter, "right")), len(letters) - 1) - 1)
