"""Where a witness is lost, from the `witEnd`, `lacunaStart` and their like of an apparatus."""

from collections.abc import Iterator
from typing import NamedTuple

from docsim_xml.text.apparatus import SURVIVES_AFTER, UNCITED, Apparatus
from docsim_xml.text.nodes import covering, enclosing, letters, named
from docsim_xml.text.stand_off import StandOff


class _Edge(NamedTuple):
    """An element at which some witnesses stop or resume."""

    node: int
    reading: int | None
    entry: int | None
    named_here: list[str]
    cited_by_reading: list[str]


class Lacunae:
    def __init__(self, apparatus: Apparatus, stand_off: StandOff) -> None:
        self._apparatus, self._stand_off, self._document = apparatus, stand_off, apparatus.document
        self._edges = list(map(self._edge, named(self._document, *SURVIVES_AFTER)))

    def _edge(self, node: int) -> _Edge:
        document, cited = self._document, self._apparatus.cited
        reading, entry = enclosing(document, node, "lem", "rdg"), enclosing(document, node, "app")
        return _Edge(node, reading, entry, cited(node), [] if reading is None else cited(reading))

    def of(self, witness: str, choices: dict[int, int]) -> Iterator[int]:
        """The nodes at which the witness does not survive."""
        edges = sorted(self._edges_of(witness, choices))
        if not edges:
            return
        own, entries = set(self._apparatus.sigla.own(witness)), self._apparatus.entries
        start, (first, _, resumes) = None, edges[0]
        if resumes:  # It was lost since it was last cited, if it ever was.
            cited = (node for node, entry in entries.items() if own & entry.citing.keys())
            ends = (self._stand_off.place(node, witness).stop for node in cited)
            start = max((end for end in ends if end <= first), default=0)
        for place, _, survives in [*edges, (len(self._document.names), 0, True)]:
            if survives and start is not None:
                yield from self._unattested(start, place, own, choices)
                start = None
            elif not survives and start is None:
                start = place

    def _edges_of(self, witness: str, choices: dict[int, int]) -> Iterator[tuple[int, int, bool]]:
        """Where the witness stops or resumes, the element that says so, and which it does."""
        document, apparatus = self._document, self._apparatus
        sigla = {*apparatus.sigla.own(witness), *apparatus.sigla.groups(witness)}
        for node, reading, entry, named_here, cited_by_reading in self._edges:
            is_taken = entry is None or apparatus.taken(entry, choices[entry]) == reading
            if (is_taken and not named_here) or sigla.intersection(named_here or cited_by_reading):
                place = node
                if entry is not None and (entry in self._stand_off.entries or not is_taken):
                    extent = self._stand_off.place(entry, witness)
                    is_first = not b"".join(document.texts[reading:node]).strip()
                    place = extent.start if is_first else extent.stop
                yield place, node, SURVIVES_AFTER[document.names[node]]

    def _unattested(
        self, start: int, end: int, own: set[str], choices: dict[int, int]
    ) -> Iterator[int]:
        """Words that the editor gives to the witness by name are its own, even in a lacuna."""
        document = self._document
        for node in range(start, end):
            reading = choices.get(node, UNCITED)
            is_cited = reading >= 0 and not own.isdisjoint(self._apparatus.entries[node].citing)
            if is_cited and start <= node and document.ends[node] <= end:
                inside = document.names[reading : document.ends[reading]]
                if letters(document, reading) and SURVIVES_AFTER.keys().isdisjoint(inside):
                    yield from covering(document, start, node)
                    start = document.ends[node]
        yield from covering(document, start, end)
