"""As much of each document's text as a file that is to be mailed has room for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.study import Study
from docsim_xml.arrays import Floats
from docsim_xml.features.words import TEXT_WALKS
from docsim_xml.model import TEXT, Document
from docsim_xml.text.old_reading import BLOCK_MARK, pieces, plain

ROOM = 9_000_000
"""For all texts and their features, in bytes before compression."""
ROOM_FOR_ONE = 150_000
_BYTES_A_TOKEN = 2
_BYTES_A_NAME = 12


class Excerpt(NamedTuple):
    lines: list[str]
    """Verse lines, paragraphs and so on; an empty one parts stanzas and divisions."""
    line_of_node: list[int]
    """For the nodes up to the end of the excerpt."""
    share: float
    """Of the document's text."""


def excerpts(study: Study, carried: Sequence[int]) -> dict[int, Excerpt]:
    """Short documents whole, and openings of equal size from the rest."""
    documents = [study.documents[number] for number in carried]
    sizes = np.array([_text_size(document) for document in documents], float)
    costs = sizes + 1
    for family, tokens in zip(study.recipe.families, study.tokens, strict=True):
        if family.walk not in TEXT_WALKS:
            names = len(tokens.vocabulary) * family.lengths[-1] / max(1, len(tokens.ids))
            costs += tokens.lengths[carried] * (_BYTES_A_TOKEN + _BYTES_A_NAME * names)
    shares = np.minimum(1, _allowance(costs) / costs).tolist()
    return dict(zip(carried, map(_excerpt, documents, sizes.tolist(), shares), strict=True))


def _text_size(document: Document) -> int:
    return sum(
        len(t) for name, t in zip(document.names, document.texts, strict=True) if name == TEXT
    )


def _allowance(costs: Floats) -> float:
    """The most that one may take, so that all fit."""
    rising = np.sort(costs)
    even_shares = (ROOM - (rising.cumsum() - rising)) / np.arange(len(rising), 0, -1)
    return float(min(even_shares.max(), ROOM_FOR_ONE))


def _excerpt(document: Document, size: float, share: float) -> Excerpt:
    names, roles = document.names, document.origin.vocabulary.roles
    # Where verse lines are marked as such, a break is only the printer's.
    breaks = () if "l" in names else {name for name in set(names) if roles.get(name) == "break"}
    room = int(share * size) if share < 1 else float("inf")
    lines: list[str] = []
    line_of_node: list[int] = []
    run: list[bytes] = []
    edges = 0
    for name, piece in zip(names, pieces(document), strict=True):
        if run and (BLOCK_MARK in piece or (name in breaks and piece)):
            lines.append(plain(b"".join(run)))
            run, edges = [], 0
        if name == TEXT:
            room -= len(piece)
            if room < 0:
                piece = _to_last_word(piece[: int(room)])
        if run:
            run.append(piece)
        else:
            edges += piece.count(BLOCK_MARK)
            if name == TEXT and piece.strip(b" \t\r\n\x1e\x1f"):
                run.append(piece)
                if edges > 2 and lines:  # More than one block has ended and begun.
                    _open_gap(lines, line_of_node)
        line_of_node.append(len(lines))
        if room < 0:
            break
    if run or not lines:
        lines.append(plain(b"".join(run)))
    return Excerpt(lines, line_of_node, share)


def _to_last_word(cut: bytes) -> bytes:
    """In a script without spaces, to the last whole character."""
    return cut.rpartition(b" ")[0] or cut.decode(errors="ignore").encode()


def _open_gap(lines: list[str], line_of_node: list[int]) -> None:
    """Add an empty line, above the elements that have opened since the last line of text."""
    node = len(line_of_node) - 1
    while line_of_node[node] == len(lines):
        line_of_node[node] += 1
        node -= 1
    lines.append("")
