"""Signs that a document is misread, as one in an unknown vocabulary or habit may be."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from docsim_xml.model import BLANK, TEXT, Document
from docsim_xml.text.nodes import characters, named, outermost, read_nodes
from docsim_xml.text.pieces import pieces
from docsim_xml.text.reading import BLOCK, BREAK, separated, spaced_words
from docsim_xml.text.roles import role_of
from docsim_xml.text.selection import Selection

_FEWEST_CHARACTERS = 200
"""Less than this, a few lines, is too little to judge by."""
_MOST_UNREAD = 0.8
"""Notes and indexes often outweigh a short text, but seldom four times over."""
_FEWEST_UNREAD = 1_000
"""Characters: more than a caption or a credit."""
_RUNNING_BYTES = 30
_LAYER_SHARES = (0.2, 0.65)
"""The least and most of a document that one of two or three layers of one text can be."""
_LAYER_SAMPLE, _LAYER_GRAM = 600, 6
_LAYER_LIKENESS = 0.4
"""Of their first characters, in runs: unrelated texts have under 0.1, two spellings over 0.5."""
_FEWEST_CUTS = 6
_HYPHENATED_SHARE = 0.005
"""Of all words. Print breaks about 2 in 100, and 'ein- und aus' is far rarer."""
_MENDABLE_SHARE = 0.06
"""Of line ends. By chance, as in 'in|to', about 1 in 100 would make a word."""

_DISTINGUISHING = ("type", "subtype", "class", "lang", "ana", "name")
_CODES = re.compile(r"(?i).*(type|class|ana|rend|wit|ref|id|keys?)")
"""Attributes that classify or point."""
_EDITORIAL = re.compile(r"(?i).*(header|metadata|note)|meta|notes")
_NO_TEXT = re.compile("image|link|.{3}ref|def")
"""Elements of DITA that a key gives an address, and no words."""
_NOT_WORDS = re.compile(r"[\d#/:_=]")
_HYPHENATED = re.compile(r"[-‐¬⸗](?<=[^\W\d].)\s(\w+)")
_PUNCTUATION = ".,;:!?·'\"()[]«»“”‘’"
_LINE_END = re.compile(f"[{BLOCK}{BREAK}]")


class Trouble(NamedTuple):
    kind: str
    """The same for the same trouble in any document."""
    evidence: str
    remedy: str


def troubles(document: Document, most_nodes: int, most_bytes: int) -> Iterator[Trouble]:
    """What seems wrong. Only so much of its start is looked at closely."""
    sizes = accumulate(map(len, document.texts[:most_nodes]))
    start = document.first_nodes(1 + sum(size <= most_bytes for size in sizes))
    selection = Selection(start)
    given = pieces(selection)
    found = (
        _unread(document),
        _in_attributes(start, selection, characters(given)),
        _by_key(start, selection),
        _editorial(start, given),
        _read_twice(start, given),
        _cut_words(separated(spaced_words(start).decode())[:most_bytes]),
    )
    return filter(None, found)


def _unread(document: Document) -> Trouble | None:
    """In elements left out for their name alone, such as notes, which an edition may use otherwise.

    Other branches and witnesses are no trouble, nor is what says that it is an index.
    """
    vocabulary = document.origin.vocabulary
    suspects = {name for name in set(document.names) if vocabulary.roles.get(name) == "omit"}
    running: Counter[str] = Counter()
    unread = 0
    omitted = (n for n in named(document, *suspects) if n and role_of(document, n) == "omit")
    for node in outermost(document, omitted):
        name, texts = document.names[node], document.texts[node : document.ends[node]]
        unread += characters(texts)
        if name not in vocabulary.header:
            running[name] += characters(filter(_is_running_text, texts))
    if running.total() < _FEWEST_UNREAD:
        return None
    share = running.total() / (characters(document.texts) - unread + running.total())
    if share <= _MOST_UNREAD:
        return None
    ((name, _),) = running.most_common(1)
    return Trouble(
        "Most of the text is not read",
        f"{share:.0%}, chiefly in {name}",
        f"If that is the text, give --keep {name}",
    )


def _is_running_text(text: bytes) -> bool:
    """The names, numbers and addresses of an index are not."""
    text = text.strip()
    return len(text) >= _RUNNING_BYTES and (b" " in text or not text.isascii())


def _in_attributes(document: Document, selection: Selection, read: int) -> Trouble | None:
    values = defaultdict(list)
    is_read = read_nodes(document, selection.left_out)
    for node, attributes in enumerate(document.attributes):
        if attributes and is_read[node] and not _has_text(selection, node):
            for name, value in attributes:
                if not _CODES.fullmatch(name):
                    values[document.names[node], name].append(value)
    # Words vary, as codes do not, and have no digits, as identifiers do.
    variety = {
        key: sum(len(each) for each in set(found) if not _NOT_WORDS.search(each))
        for key, found in values.items()
        if sum(map(len, found)) > max(read, _FEWEST_CHARACTERS)
    }
    if max(variety.values(), default=0) < _FEWEST_CHARACTERS / 2:
        return None
    element, attribute = max(variety, key=variety.__getitem__)
    place = f"{element}/@{attribute.rpartition('}')[2]}"
    return Trouble(
        "The words seem to lie in attributes, which are not read",
        place,
        f"Give --words-from {place}",
    )


def _by_key(document: Document, selection: Selection) -> Trouble | None:
    """What a key of DITA's stands for depends on the map under which the topic is published."""
    for role in ("inline", "word", "block"):
        for node in selection.by_role.get(role, ()):
            for name, key in document.attributes[node] if document.ends[node] == node + 1 else ():
                if name in ("keyref", "conkeyref") and not _NO_TEXT.search(document.names[node]):
                    return Trouble(
                        "Words that a DITA key stands for are missing",
                        f'<{document.names[node]} {name}="{key}"/>',
                        "To have them, give the topics as DITA-OT normalizes them",
                    )
    return None


def _has_text(selection: Selection, node: int) -> bool:
    names, children = selection.document.names, selection.document.children(node)
    return node in selection.contents or any(names[child] == TEXT for child in children)


def _editorial(document: Document, given: list[bytes]) -> Trouble | None:
    """Of an element that the vocabulary does not know, the name may hint that it is no text."""
    known = document.origin.vocabulary.roles.keys()
    sizes: Counter[str] = Counter()
    suspects = set(filter(_EDITORIAL.fullmatch, set(document.names) - known))
    for node in outermost(document, filter(None, named(document, *suspects))):
        sizes[document.names[node]] += characters(given[node : document.ends[node]])
    names = ",".join(sorted(name for name, size in sizes.items() if size >= _FEWEST_CHARACTERS))
    if not names:
        return None
    return Trouble(
        "A header or notes seem to be read as text", names, f"If so, give --remove {names}"
    )


def _read_twice(document: Document, given: list[bytes]) -> Trouble | None:
    """Two kinds of element, each with much of the text, that say the same. A refrain is of one."""
    before = [0, *accumulate(map(len, map(bytes.strip, given)))]
    least, most = (share * before[-1] for share in _LAYER_SHARES)
    layers = {
        kind: nodes
        for kind, nodes in _by_kind(document).items()
        if least <= sum(before[document.ends[node]] - before[node] for node in nodes) <= most
    }
    covered = {
        kind: {inner for node in nodes for inner in range(node, document.ends[node])}
        for kind, nodes in layers.items()
    }
    apart = [(a, b) for a, b in combinations(layers, 2) if covered[a].isdisjoint(covered[b])]
    runs = {
        kind: _runs(b"".join(given[node] for node in sorted(covered[kind])))
        for kind in set().union(*apart)
    }
    for a, b in apart:
        sizes = len(runs[a]), len(runs[b])
        is_enough = min(sizes) >= _FEWEST_CHARACTERS / 2
        if is_enough and 2 * len(runs[a] & runs[b]) >= _LAYER_LIKENESS * sum(sizes):
            second = a if b.endswith("text()") else b
            return Trouble(
                "The same text seems to be read twice",
                f"in {a} and in {b}",
                f'Leave one out, as with --remove "{second}"',
            )
    return None


def _by_kind(document: Document) -> dict[str, list[int]]:
    """The outermost nodes of each kind, under an XPath that selects them."""
    kinds: dict[str, list[int]] = {}
    names, ends = document.names, document.ends
    for node, name in enumerate(names):
        if name == BLANK or (name != TEXT and ends[node] == node + 1):
            continue
        kind = f"{names[document.parents[node]]}/text()" if name == TEXT else name
        for key, value in document.attributes[node]:
            if (short := key.rpartition("}")[2]) in _DISTINGUISHING:
                kind += f"[@{'xml:' * (short != key)}{short}='{value}']"
        nodes = kinds.setdefault(kind, [])
        if not nodes or node >= ends[nodes[-1]]:
            nodes.append(node)
    return kinds


def _runs(text: bytes) -> set[str]:
    letters = re.sub(r"\W+", "", text[: 4 * _LAYER_SAMPLE].decode(errors="ignore").casefold())
    starts = range(min(len(letters), _LAYER_SAMPLE) - _LAYER_GRAM)
    return {letters[start : start + _LAYER_GRAM] for start in starts}


def _cut_words(text: str) -> Trouble | None:
    """With a hyphen; or with none, where the halves make a word that the text has elsewhere."""
    lines = [words for line in _LINE_END.split(text.casefold()) if (words := line.split())]
    hyphens = [each for each in _HYPHENATED.finditer(text) if not each[1][0].isupper()]
    if len(hyphens) >= max(_FEWEST_CUTS, _HYPHENATED_SHARE * sum(map(len, lines))):
        first = hyphens[0]
        head = text[: first.start() + 1].split()[-1]
        return Trouble(
            "Many words seem cut at line ends",
            f"'{head} {first[1]}'",
            'Mark those ends as line breaks, or name their element as "break" in a --vocabulary',
        )
    inner = {word.strip(_PUNCTUATION) for line in lines for word in line[1:-1]}
    halves = [(a[-1], b[0].rstrip(_PUNCTUATION)) for a, b in pairwise(lines) if b[0][0].isalpha()]
    cut = [(a, b) for a, b in halves if a + b in inner and not (a in inner and b in inner)]
    if len(set(cut)) < max(_FEWEST_CUTS, _MENDABLE_SHARE * len(halves)):
        return None
    return Trouble(
        "Many words seem cut at line ends",
        "'{} {}'".format(*max(cut, key=lambda pair: min(map(len, pair)))),
        'Mark them break="no" or, if the others have a space, make lb "inline" in a --vocabulary',
    )
