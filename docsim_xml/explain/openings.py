"""As much of each document's text as a file that is to be mailed has room for."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Floats, Ints, offsets
from docsim_xml.features.extract import walk_named
from docsim_xml.model import TEXT, Document
from docsim_xml.scoring.study import Study
from docsim_xml.text.located import LocatedText, located_text
from docsim_xml.text.reading import BLOCK, BREAK

ROOM = 9_000_000
"""For all texts and their features, in bytes before compression."""
ROOM_FOR_ONE = 150_000
_BYTES_A_TOKEN = 2
_BYTES_A_NAME = 12
_STANZA_END = "\f"


class Opening:
    """The opening of a document, or all of it, in verse lines, paragraphs and so on."""

    def __init__(self, located: LocatedText, share: float) -> None:
        self.document, self.share, self._located = located.document, share, located
        self._characters = _in_lines(located)

    def __len__(self) -> int:
        return len(self._characters)

    def marked(self, places: Ints, marks: Ints) -> str:
        """The text, with a character inserted at each offset. An empty line parts stanzas."""
        text = np.insert(self._characters, places, marks).tobytes().decode("utf-32-le")
        return text.replace(_STANZA_END, BLOCK * 2)

    def lines_at(self, places: Ints) -> Ints:
        """The line of `marked` on which each offset stands."""
        ends = np.flatnonzero(self._characters < ord(" "))
        return offsets(1 + (self._characters[ends] == ord(_STANZA_END)))[ends.searchsorted(places)]

    def lines_of(self, nodes: Ints) -> Ints:
        return self.lines_at(self._located.node_starts[nodes])


def openings(study: Study, carried: Sequence[int]) -> dict[int, Opening]:
    """Short documents whole, and openings of equal size from the rest."""
    documents = [study.documents[number] for number in carried]
    sizes = np.array([_text_size(document) for document in documents], float)
    costs = sizes + 1
    for family, tokens in zip(study.recipe.families, study.tokens, strict=True):
        if not walk_named(family.walk).reads_text:
            names = len(tokens.vocabulary) * family.lengths[-1] / max(1, len(tokens.ids))
            costs += tokens.lengths[carried] * (_BYTES_A_TOKEN + _BYTES_A_NAME * names)
    shares = np.minimum(1, _allowance(costs) / costs).tolist()
    return {
        number: Opening(located_text(each if share == 1 else _cut_at(each, share * size)), share)
        for number, each, size, share in zip(carried, documents, sizes, shares, strict=True)
    }


def _text_size(document: Document) -> int:
    return sum(
        len(t) for name, t in zip(document.names, document.texts, strict=True) if name == TEXT
    )


def _allowance(costs: Floats) -> float:
    """The most that one may take, so that all fit."""
    rising = np.sort(costs)
    even_shares = (ROOM - (rising.cumsum() - rising)) / np.arange(len(rising), 0, -1)
    return float(min(even_shares.max(), ROOM_FOR_ONE))


def _cut_at(document: Document, size: float) -> Document:
    """The document as far as so many bytes of its text."""
    room, last = int(size), 0
    for last, (name, text) in enumerate(zip(document.names, document.texts, strict=True)):  # noqa: B007
        if name == TEXT:
            if len(text) > room:
                break
            room -= len(text)
    start = document.texts[last][:room]
    # To the last whole word or, in a script without spaces, the last whole character.
    start = start.rpartition(b" ")[0] or start.decode(errors="ignore").encode()
    kept = document.first_nodes(last + 1)
    return kept._replace(texts=[*kept.texts[:-1], start])


def _in_lines(located: LocatedText) -> Ints:
    """Its characters at the same offsets, with each separator made a space or a line's end."""
    characters = np.frombuffer(
        located.text.replace(BREAK, " ").encode("utf-32-le"), np.int32
    ).copy()
    by_role, starts = located.selection.by_role, located.node_starts
    is_inner = (starts > 0) & (starts < len(characters))

    def separators_before(nodes: list[int]) -> Ints:
        return starts[nodes][is_inner[nodes]] - 1

    # Where verse lines are marked as such, a break is only the printer's.
    if "break" in by_role and "l" not in located.document.names:
        breaks = separators_before(by_role["break"])
        characters[breaks[characters[breaks] == ord(" ")]] = ord(BLOCK)
    blocks, ends = by_role.get("block", []), located.document.ends
    edges = np.bincount(separators_before([*blocks, *map(ends.__getitem__, blocks)]))
    # More than one block has ended and begun.
    wide = np.flatnonzero(edges > 2)
    characters[wide[characters[wide] == ord(BLOCK)]] = ord(_STANZA_END)
    return characters
