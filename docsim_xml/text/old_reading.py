"""The reading text: one branch of each alternative, with its words and lines kept apart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from docsim_xml.model import BLANK, TEXT, Document
from docsim_xml.text.roles import role_of

# XML cannot hold these two, so they cannot be mistaken for text. str.split() takes both for space.
BLOCK_MARK = b"\x1e"
WORD_MARK = b"\x1f"
SOFT_HYPHEN = "\u00ad"

_MARKS = {"block": BLOCK_MARK, "word": WORD_MARK, "break": b" "}
_SPACE = b" \t\r\n" + WORD_MARK
_HYPHENS = tuple(hyphen.encode() for hyphen in f"-‐‑¬⸗={SOFT_HYPHEN}")
_BETWEEN_WORDS = re.compile(r"(?<=[^\s(\[«“‘„¿¡'’-])\x1f+(?=\w)")


def pieces(document: Document, left_out: list[int] | None = None) -> Sequence[bytes]:
    """What each node adds to the reading text.

    Joined, they give the text; joined from a node to its end, that element's text. A piece starts
    with BLOCK_MARK or WORD_MARK where the markup alone separates it from what came before. The
    nodes that this reading passes over are added to `left_out`.
    """
    names, ends, size = document.names, document.ends, len(document.names)
    if size == 2 and names[1] == TEXT:
        return document.texts
    vocabulary, texts = document.origin.vocabulary, list(document.texts)
    roles, exceptions = vocabulary.roles, vocabulary.exceptions
    counterparts = dict(zip(vocabulary.edited, vocabulary.original, strict=False))
    unread = {
        "omit",
        "gap",
        "original-only" if document.origin.reading == "edited" else "edited-only",
    }
    if vocabulary.spaced:
        for node, parent in enumerate(document.parents):
            if names[node] == BLANK and names[parent] not in vocabulary.spaced:
                texts[node] = b""

    def silence(node: int) -> None:
        texts[node : ends[node]] = [b""] * (ends[node] - node)
        silenced[node] = True
        if left_out is not None:
            left_out.append(node)

    silenced = [False] * size
    marked: dict[str, list[int]] = {role: [] for role in _MARKS}
    joins, paired = [], set()
    is_mixed = {-1: False}
    resume = 0
    for node, name in enumerate(names):
        if name == TEXT or name == BLANK or node < resume:
            continue
        role = roles.get(name)
        if name in exceptions:
            role = role_of(document, node)
        if node and (silenced[node] or role in unread):
            silence(node)
            resume = ends[node]
            continue
        if role is None:
            parent = document.parents[node]
            if parent not in is_mixed:
                is_mixed[parent] = any(names[each] == TEXT for each in document.children(parent))
            role = (
                "block" if not is_mixed[parent] else "inline" if ends[node] > node + 1 else "word"
            )
        role = "inline" if role == "page-break" else role
        if role in _MARKS:
            marked[role].append(node)
        elif role == "join":
            joins.append(node)
        elif role in ("choice", "apparatus", "tight"):
            for child in _passed_over(document, node, role):
                silence(child)
        elif name in counterparts:
            for other in _beside(document, node, counterparts[name]):
                if other not in paired:
                    paired.add(other)
                    silence(other if document.origin.reading == "edited" else node)
                    break
            resume = ends[node] if silenced[node] else resume
    texts.append(b"")
    for role, mark in _MARKS.items():
        for node in chain(marked[role], map(ends.__getitem__, marked[role])):
            texts[node] = mark + texts[node]
    texts.pop()
    breaks = marked["break"]
    joins += [node for last, node in pairwise([0, *breaks]) if _ends_softly(texts, last, node)]
    closed_up_to = 0
    for node in sorted(joins):
        if node >= closed_up_to:
            closed_up_to = _join(texts, node)
    return texts


def plain(marked: bytes) -> str:
    """Joined pieces as running text: NFC, single spaces, no marks and no soft hyphens."""
    text = marked.decode().replace(SOFT_HYPHEN, "")
    if "\x1f" in text:
        text = _BETWEEN_WORDS.sub(" ", text).replace("\x1f", "")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def reading_text(document: Document) -> str:
    """The whole reading text, on one line."""
    return plain(b"".join(pieces(document)))


def piece_lines(document: Document, parts: Sequence[bytes]) -> list[int]:
    """The source line on which each of a document's pieces starts."""

    def leading_lines(text: bytes) -> int:
        return text.count(b"\n", 0, len(text) - len(text.lstrip(_SPACE + BLOCK_MARK)))

    return [
        line if part is text else line + leading_lines(text) - leading_lines(part)
        for line, text, part in zip(document.node_lines(), document.texts, parts, strict=True)
    ]


class Block(NamedTuple):
    """A verse line, paragraph or other block of the reading text."""

    text: str
    stretches: list[tuple[int, bytes]]
    """Its pieces, cut at the ends of source lines, each after its line."""

    def lines(self) -> list[int]:
        """The source line of each character of `text`."""
        sizes = ((line, len(plain(part).replace(" ", ""))) for line, part in self.stretches)
        upcoming = (line for line, size in sizes for _ in range(size))
        line = self.stretches[0][0]
        return [line := line if each == " " else next(upcoming, line) for each in self.text]


def blocks(document: Document) -> Iterator[Block]:
    parts = pieces(document)
    runs: list[list[tuple[int, bytes]]] = [[]]
    for line, part in zip(piece_lines(document, parts), parts, strict=True):
        if BLOCK_MARK in part:
            runs.append([])
        runs[-1] += enumerate(part.splitlines(keepends=True), line)
    for run in runs:
        if text := plain(b"".join(part for _, part in run)):
            yield Block(text, run)


def _passed_over(document: Document, node: int, role: str) -> list[int]:
    """The children of a choice, apparatus entry or substitution that this reading leaves out."""
    names, origin = document.names, document.origin
    children = list(document.children(node))
    if role == "tight":
        return [child for child in children if names[child] == BLANK]
    if role == "apparatus":
        for child in children:  # Grows as it goes: groups of readings may nest.
            if names[child] == "rdgGrp":
                children += document.children(child)
        children = sorted(child for child in children if names[child] != "rdgGrp")
        branches = [child for child in children if names[child] in ("lem", "rdg")]
        wanted = [each for each in branches if origin.witness in sigla(document, each)]
        wanted += [each for each in branches if names[each] == "lem"]
    else:
        vocabulary = origin.vocabulary
        preferred = vocabulary.edited if origin.reading == "edited" else vocabulary.original
        branches = [
            child
            for child in children
            if names[child] not in (TEXT, BLANK) and vocabulary.roles.get(names[child]) != "omit"
        ]
        wanted = [each for each in branches if names[each] in preferred]
    chosen = (wanted + branches)[:1]
    return [child for child in children if child not in chosen and names[child] != TEXT]


def sigla(document: Document, node: int) -> list[str]:
    """The witnesses that a reading, or the group that holds it, cites."""
    cited = document.attribute(node, "wit")
    if cited is None and node and document.names[document.parents[node]] == "rdgGrp":
        return sigla(document, document.parents[node])
    return [pointer.rpartition("#")[2] for pointer in (cited or "").split()]


def _beside(document: Document, node: int, counterpart: str) -> list[int]:
    """Each `abbr`, say, that stands next to this `expan` with no `choice` round the two."""
    names, parents = document.names, document.parents
    if not node or names[parents[node]] == "choice":
        return []
    if counterpart in names[node : document.ends[node]]:
        return []  # EpiDoc's expan holds its own abbr.
    before, after = node - 1, document.ends[node]
    if names[before] == BLANK and parents[before] == parents[node]:
        before -= 1
    while before > parents[node] and parents[before] != parents[node]:
        before = parents[before]
    after += after < len(names) and names[after] == BLANK
    return [
        other
        for other in (before, after)
        if other < len(names) and parents[other] == parents[node] and names[other] == counterpart
    ]


def _ends_softly(texts: list[bytes], first: int, last: int) -> bool:
    """Whether the text of these nodes ends in a soft hyphen."""
    while last > first and not texts[last].strip(_SPACE):
        last -= 1
    return texts[last].rstrip(_SPACE).endswith(_HYPHENS[-1])


def _join(texts: list[bytes], node: int) -> int:
    """Close up a word over the break at `node`, less its hyphen; return where it goes on."""
    for before in range(node, -1, -1):
        kept = texts[before].rstrip(_SPACE)
        hyphen = next((each for each in _HYPHENS if kept.endswith(each)), b"")
        texts[before] = kept.removesuffix(hyphen)
        if texts[before].strip(_SPACE):
            break
        texts[before] = b""
    for after in range(node + 1, len(texts)):
        texts[after] = texts[after].lstrip(_SPACE)
        if texts[after]:
            return after
    return len(texts)
