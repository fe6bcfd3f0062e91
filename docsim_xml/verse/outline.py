"""A document reduced to its passages: verse lines, prose and stage directions, in order."""

import re
from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import compress, count, pairwise
from typing import Literal, NamedTuple

from docsim_xml.model import Document
from docsim_xml.text.located import LocatedText
from docsim_xml.text.reading import BLOCK, BREAK, on_one_line

Kind = Literal["verse", "prose", "stage"]

# What names or frames a text would give its genre away, and is no part of its shape.
_PARATEXT = {
    "teiHeader", "front", "back", "titlePage", "castList", "head", "speaker", "trailer",
    "byline", "docAuthor", "dateline", "opener", "closer", "signed", "epigraph", "argument",
    "figure", "h", "h1", "h2", "h3", "h4", "h5", "h6", "header", "footer",
}  # fmt: skip
_PARATEXT_OR_PHRASE = {"title", "subtitle", "label", "bibl", "author"}
_LINES = {"l", "verse-line"}
STANZAS = {"lg", "verse-group", "linegroup", "poetry"}
_SPEECHES = {"sp", "speech", "u"}
_NOT_OF_THE_LINE = _PARATEXT | {"stage", "label"}
_DIVISION = re.compile(r"div\d?|sec|sect\d|section|chapter")
_CAPITALS_IN_VERSE, _PAUSES_IN_VERSE = 0.75, 0.45
"""The shares of its breaks that verse has before a capital, or else after punctuation."""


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
    empty_lines: list[Passage]
    """Lost or blank. They have no form, but count when lines are numbered."""


def outline(document: Document) -> Outline:
    """The passages of the reading text, without headings, title pages and other paratext."""
    names, ends, parents = document.names, document.ends, document.parents
    text, roles = LocatedText(document), document.origin.vocabulary.roles
    starts_of_lines = (text.span(each).start for each in text.selection.by_role.get("break", ()))
    breaks = sorted({each for each in starts_of_lines if text.text[each - 1 : each] == BREAK})
    passages: list[Passage] = []
    empty_lines: list[Passage] = []
    done = resume = divisions = speech = speech_end = stanza_end = 0

    def add_running_text(end: int) -> None:
        """The text since the last line, stage direction or heading."""
        start = done
        for block in text.text[done:end].split(BLOCK):
            if lines := _printed_lines(text, start, start + len(block), breaks):
                node = text.node_at(start + len(block) - len(block.lstrip()))
                spoken = speech if node < speech_end else None
                if node < stanza_end:
                    passages.extend(Passage("verse", line, node, node, spoken) for line in lines)
                else:
                    passages.append(Passage("prose", "\n".join(lines), node, node, spoken))
            start += len(block) + 1

    left_out = text.selection.left_out
    for node in compress(count(), map(_MARKS_OUT.__getitem__, names)):
        if node < resume or _is_within(node, left_out, parents):
            continue
        name = names[node]
        is_line = name in _LINES or (name == "line" and node < stanza_end)
        is_speech = name in _SPEECHES and roles.get(name) != "inline"
        is_paratext = not is_line and node > 0 and _is_paratext(text, node)
        if not (is_line or is_speech or is_paratext or name == "stage" or name in STANZAS):
            divisions += bool(_DIVISION.fullmatch(name))
            continue
        start, end = text.span(node)
        if start > done + 1:
            add_running_text(start)
        done = max(done, start)
        if is_speech:
            speech, speech_end = node, ends[node]
        elif name in STANZAS:
            stanza_end = max(stanza_end, ends[node])
        else:
            own = "" if is_paratext else _own_text(text, node, start, end)
            if own or is_line:
                spoken = speech if node < speech_end else None
                kind: Kind = "verse" if is_line else "stage"
                passage = Passage(kind, own, node, parents[node], spoken)
                (passages if own else empty_lines).append(passage)
            done, resume = end, ends[node]
    add_running_text(len(text.text))
    return Outline(_with_broken_verse(passages), divisions, empty_lines)


class _Marking(dict[str, bool]):
    """Whether an element of this name may mark out a passage or a division. Most do not."""

    def __missing__(self, name: str) -> bool:
        kinds = (_NOT_OF_THE_LINE, _PARATEXT_OR_PHRASE, _LINES, STANZAS, _SPEECHES, {"line"})
        self[name] = any(name in each for each in kinds) or bool(_DIVISION.fullmatch(name))
        return self[name]


_MARKS_OUT = _Marking()


def _is_within(node: int, others: Collection[int], parents: Sequence[int]) -> bool:
    while others and node >= 0:
        if node in others:
            return True
        node = parents[node]
    return False


def _is_paratext(text: LocatedText, node: int) -> bool:
    name = text.document.names[node]
    if name in _PARATEXT_OR_PHRASE:
        start = text.span(node).start
        return not start or text.text[start - 1] == BLOCK
    return name in _PARATEXT


def _printed_lines(text: LocatedText, start: int, end: int, breaks: list[int]) -> list[str]:
    inner = breaks[bisect_right(breaks, start) : bisect_right(breaks, end)]
    lines = (text.text_of(*span).strip() for span in pairwise([start, *inner, end]))
    return list(filter(None, lines))


def _own_text(text: LocatedText, node: int, start: int, end: int) -> str:
    """A line's text, without the stage directions and labels inside it."""
    names, last = text.document.names, text.document.ends[node]
    if _NOT_OF_THE_LINE.isdisjoint(names[node + 1 : last]):
        return on_one_line(text.text[start:end])
    kept = []
    for inner in range(node + 1, last):
        if names[inner] in _NOT_OF_THE_LINE:
            hole = text.span(inner)
            kept.append(text.text[start : hole.start])
            start = max(start, hole.end)
    return " ".join(" ".join([*kept, text.text[start:end]]).split())


def _with_broken_verse(passages: list[Passage]) -> list[Passage]:
    """Paragraphs with line breaks as verse, if the breaks follow the sense and not the margin."""
    broken = (each.text.split("\n") for each in passages if "\n" in each.text)
    breaks = [pair for lines in broken for pair in pairwise(lines)]
    capitals = sum(after.lstrip("\"'“‘«„(¡¿—– ")[:1].isupper() for _, after in breaks)
    pauses = sum(before[-1] in ",.;:!?…" for before, _ in breaks)
    has_capitals = capitals >= _CAPITALS_IN_VERSE * len(breaks)
    has_pauses = pauses >= max(_PAUSES_IN_VERSE * len(breaks), 2)
    if not breaks or not (has_capitals or has_pauses):
        return passages
    return [
        each._replace(kind="verse", text=line) if "\n" in each.text else each
        for each in passages
        for line in each.text.split("\n")
    ]
