"""The reading text: one branch of each alternative, with its words and lines kept apart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from docsim_xml.model import BLANK, TEXT, Document

# XML cannot hold these two, so they cannot be mistaken for text. str.split() takes both for space.
BLOCK_MARK = b"\x1e"
WORD_MARK = b"\x1f"
SOFT_HYPHEN = "\u00ad"

_MARKS = {"block": BLOCK_MARK, "word": WORD_MARK, "break": b" "}
_SPACE = b" \t\r\n" + WORD_MARK
_HYPHENS = tuple(hyphen.encode() for hyphen in f"-‐‑¬⸗={SOFT_HYPHEN}")
_BETWEEN_WORDS = re.compile(r"(?<=[^\s(\[«“‘„¿¡'’-])\x1f+(?=\w)")


def pieces(document: Document) -> Sequence[bytes]:
    """What each node adds to the reading text.

    Joined, they give the text; joined from a node to its end, that element's text. A piece starts
    with BLOCK_MARK or WORD_MARK where the markup alone separates it from what came before.
    """
    names, ends, size = document.names, document.ends, len(document.names)
    if size == 2 and names[1] == TEXT:
        return document.texts
    vocabulary, texts = document.origin.vocabulary, list(document.texts)
    roles, exceptions = vocabulary.roles, vocabulary.exceptions
    counterparts = dict(zip(vocabulary.edited, vocabulary.original, strict=False))
    unread = {"omit", "original-only" if document.origin.reading == "edited" else "edited-only"}
    if vocabulary.spaced:
        for node, parent in enumerate(document.parents):
            if names[node] == BLANK and names[parent] not in vocabulary.spaced:
                texts[node] = b""

    def silence(node: int) -> None:
        texts[node : ends[node]] = [b""] * (ends[node] - node)
        silenced[node] = True

    silenced = [False] * size
    marks: dict[int, bytes] = {}
    joins, breaks = [], []
    mixed: set[int] | None = None
    resume = 0
    for node, name in enumerate(names):
        if name == TEXT or name == BLANK or node < resume:
            continue
        role = roles.get(name)
        if name in exceptions:
            role = _exceptional_role(document, node) or role
        if node and (silenced[node] or role in unread):
            silence(node)
            resume = ends[node]
            continue
        if role is None:
            if mixed is None:
                mixed = {document.parents[each] for each in range(size) if names[each] == TEXT}
            in_running_text = document.parents[node] in mixed
            role = "block" if not in_running_text else "inline" if ends[node] > node + 1 else "word"
        if role in _MARKS:
            if role == "break":
                breaks.append(node)
            marks[ends[node]] = marks.get(ends[node], b"") + _MARKS[role]
            marks[node] = marks.get(node, b"") + _MARKS[role]
        elif role == "join":
            joins.append(node)
        elif role in ("choice", "apparatus", "tight"):
            for child in _passed_over(document, node, role):
                silence(child)
        elif name in counterparts:
            for other in _unwrapped_alternative(document, node, counterparts[name]):
                silence(other)
            resume = ends[node] if silenced[node] else resume
    marks.pop(size, None)
    for node, mark in marks.items():
        texts[node] = mark + texts[node]
    joins += [node for node in breaks if _follows_soft_hyphen(texts, node)]
    for node in joins:
        _join(texts, node)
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


def blocks(document: Document) -> Iterator[tuple[int, str]]:
    """Each verse line, paragraph or other block of the reading text, after its source line."""
    run: list[bytes] = []
    start = 0
    for line, piece in zip(document.node_lines(), pieces(document), strict=True):
        if BLOCK_MARK in piece:
            if text := plain(b"".join(run)):
                yield start, text
            run, start = [], 0
        run.append(piece)
        if not start and (words := piece.lstrip(_SPACE + BLOCK_MARK)):
            start = line + piece.count(b"\n", 0, len(piece) - len(words))
    if text := plain(b"".join(run)):
        yield start, text


def _exceptional_role(document: Document, node: int) -> str | None:
    for attribute, value, role in document.origin.vocabulary.exceptions[document.names[node]]:
        found = document.attribute(node, attribute)
        if found is not None and value in ("", found):
            return role
    return None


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


def _unwrapped_alternative(document: Document, node: int, counterpart: str) -> list[int]:
    """The unread one of, say, an `expan` and an `abbr` that stand together with no `choice`."""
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
    for other in (before, after):
        if other < len(names) and parents[other] == parents[node] and names[other] == counterpart:
            return [other if document.origin.reading == "edited" else node]
    return []


def _follows_soft_hyphen(texts: list[bytes], node: int) -> bool:
    while node > 0 and not texts[node].strip(_SPACE):
        node -= 1
    return texts[node].rstrip(_SPACE).endswith(_HYPHENS[-1])


def _join(texts: list[bytes], node: int) -> None:
    """Close up a word that runs on over the break at `node`, and drop its hyphen."""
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
            break
