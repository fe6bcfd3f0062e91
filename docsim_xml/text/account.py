"""How much text each element gives to the reading, and what is left out and why."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from docsim_xml.errors import shortened
from docsim_xml.model import BLANK, TEXT, Corpus, Document, Reason
from docsim_xml.text.nodes import characters, read_nodes
from docsim_xml.text.pieces import pieces
from docsim_xml.text.selection import Selection
from docsim_xml.text.words import is_word

READ = "read"
_EXAMPLE_LENGTH = 40


class Entry(NamedTuple):
    """The text of one kind of element that met one fate."""

    element: str
    fate: str
    """'read', or why it is left out."""
    characters: int
    """White space apart."""
    document: str
    line: int | None
    example: str
    """With `document` and `line`, the first of its kind."""


def tagged_words(document: Document) -> dict[str, int]:
    """How many words have the attribute that is asked for, and about how many lack it."""
    selection = Selection(document)
    out = [node for node, reason in selection.left_out.items() if reason != Reason.UNTAGGED]
    written = b" ".join(compress(document.texts, read_nodes(document, out))).decode()
    return {"tagged": len(selection.values), "untagged": sum(map(is_word, written.split()))}


def _described(document: Document, node: int) -> str:
    """An element's name, with its type if it has one, as XPath has it."""
    kind = document.attribute(node, "type")
    return document.names[node] + (f"[@type='{kind}']" if kind else "")


def account(corpus: Corpus) -> list[Entry]:
    """What is read and then what is not, the largest first.

    Text that is read counts for the element that holds it directly; text that is not, for the
    outermost element that is left out.
    """
    totals: Counter[tuple[str, str]] = Counter()
    firsts: dict[tuple[str, str], tuple[str, int, str]] = {}
    for document in corpus:
        lines = document.node_lines()
        for node, fate, texts in _fates(document):
            if size := characters(texts):
                is_text = document.names[node] in (TEXT, BLANK)
                key = _described(document, document.parents[node] if is_text else node), fate
                totals[key] += size
                if key not in firsts:
                    firsts[key] = document.name, lines[node], _example(texts)
    entries = [Entry(name, fate, n, *firsts[name, fate]) for (name, fate), n in totals.items()]
    for step, size in corpus.removed.items():
        element, fate = ("", f"removed by {step}") if step[0] == "-" else (step, "removed first")
        entries.append(Entry(element, fate, size, "", None, ""))
    return sorted(entries, key=lambda each: (each.fate != READ, -each.characters, each.element))


def _example(texts: Iterable[bytes]) -> str:
    words = " ".join(b"".join(texts).decode().split())
    return shortened("".join(each for each in words if each >= " "), _EXAMPLE_LENGTH)


def _fates(document: Document) -> Iterator[tuple[int, str, Sequence[bytes]]]:
    selection = Selection(document)
    given, node = pieces(selection), 0
    while node < len(document.names):
        yield node, READ, given[node : node + 1]
        if node in selection.left_out:
            yield node, str(selection.left_out[node]), document.texts[node : document.ends[node]]
            node = document.ends[node]
        else:
            node += 1
