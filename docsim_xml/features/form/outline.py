"""A document reduced to its passages: verse lines, prose and stage directions, in order."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from docsim_xml.model import Document
from docsim_xml.text.reading import BLOCK_MARK, pieces, plain

Kind = Literal["verse", "prose", "stage"]

# What names or frames a text would give its genre away, and is no part of its shape.
_PARATEXT = {
    "teiHeader", "front", "back", "titlePage", "castList", "head", "speaker", "trailer",
    "byline", "docAuthor", "dateline", "opener", "closer", "signed", "epigraph", "argument",
    "figure", "h", "h1", "h2", "h3", "h4", "h5", "h6", "header", "footer",
}  # fmt: skip
_PARATEXT_OR_PHRASE = {"title", "subtitle", "label", "bibl", "author"}
_LINES = {"l", "verse-line"}
_STANZAS = {"lg", "verse-group", "linegroup", "poetry"}
_SPEECHES = {"sp", "speech", "u"}
_NOT_OF_THE_LINE = _PARATEXT | {"stage", "label"}
_DIVISION = re.compile(r"div\d?|sec|sect\d|section|chapter")
_BREAK = b"\0"


class Passage(NamedTuple):
    kind: Kind
    text: str
    node: int
    stanza: int
    """For verse, the node that holds the line."""
    speech: int | None
    """The node of the speech that it is part of."""


class Outline(NamedTuple):
    passages: list[Passage]
    divisions: int


def outline(document: Document) -> Outline:
    """The passages of the reading text, without headings, title pages and other paratext."""
    names, ends, parents = document.names, document.ends, document.parents
    texts, roles = pieces(document), document.origin.vocabulary.roles
    passages: list[Passage] = []
    run: list[bytes] = []
    start = node = divisions = speech_end = stanza_end = 0
    speech = None

    def end_run() -> None:
        lines = [line for part in b"".join(run).split(_BREAK) if (line := plain(part))]
        if start < stanza_end:
            passages.extend(Passage("verse", line, start, start, speech) for line in lines)
        elif lines:
            passages.append(Passage("prose", "\n".join(lines), start, start, speech))
        run.clear()

    while node < len(names):
        name, piece = names[node], texts[node]
        is_line = name in _LINES or (name == "line" and node < stanza_end)
        if run and (BLOCK_MARK in piece or is_line or name == "stage"):
            end_run()
        if node >= speech_end and not run:
            speech = None
        if node and (name in _PARATEXT or (name in _PARATEXT_OR_PHRASE and not run)):
            node = ends[node]
            continue
        if is_line or name == "stage":
            if text := plain(_own_text(document, texts, node)):
                kind: Kind = "verse" if is_line else "stage"
                passages.append(Passage(kind, text, node, parents[node], speech))
            node = ends[node]
            continue
        if name in _SPEECHES and roles.get(name) != "inline":
            speech, speech_end = node, ends[node]
        elif name in _STANZAS:
            stanza_end = max(stanza_end, ends[node])
        elif name[0] != "#" and _DIVISION.fullmatch(name):
            divisions += 1
        if run:
            run.append(_BREAK if roles.get(name) == "break" and piece else piece)
        elif piece.strip(b" \t\r\n\x1e\x1f"):
            run.append(piece)
            start = node
        node += 1
    end_run()
    return Outline(_with_broken_verse(passages), divisions)


def _own_text(document: Document, texts: Sequence[bytes], node: int) -> bytes:
    """A line's text, without the stage directions and labels inside it."""
    end = document.ends[node]
    own = list(texts[node:end])
    if not _NOT_OF_THE_LINE.isdisjoint(document.names[node + 1 : end]):
        for inner in range(node + 1, end):
            if document.names[inner] in _NOT_OF_THE_LINE:
                after = document.ends[inner]
                own[inner - node : after - node] = [b" "] * (after - inner)
    return b"".join(own)


def _with_broken_verse(passages: list[Passage]) -> list[Passage]:
    """Paragraphs with line breaks as verse, if the breaks follow the sense and not the margin."""
    breaks = [pair for each in passages for pair in pairwise(each.text.split("\n"))]
    capitals = sum(after.lstrip("\"'“‘«„(¡¿—– ")[:1].isupper() for _, after in breaks)
    pauses = sum(before[-1] in ",.;:!?…" for before, _ in breaks)
    if not breaks or (capitals < 0.75 * len(breaks) and pauses < max(0.45 * len(breaks), 2)):
        return passages
    return [
        each._replace(kind="verse", text=line) if "\n" in each.text else each
        for each in passages
        for line in each.text.split("\n")
    ]
