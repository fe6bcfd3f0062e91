"""Apparatus entries that stand apart from the words which they vary."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from docsim_xml.errors import UnreadableError
from docsim_xml.model import TEXT, Amendment
from docsim_xml.text.apparatus import LOSS, LOST, OTHER_WITNESS, UNCITED, Apparatus, is_edge
from docsim_xml.text.nodes import ancestors, identified, letters, named, read_nodes
from docsim_xml.text.selection import Selection
from docsim_xml.text.sigla import pointed_at

_ELLIPSIS = re.compile(r"\.\.\.|…|\s[–—-]\s")
_CLEAR_MAJORITY = 0.8
"""Of the entries. A short lemma is often found beside its entry by chance."""


class _BaseSpan(NamedTuple):
    """Characters of the base text, and the nodes that they lie in."""

    start: int
    end: int
    nodes: range


class StandOff:
    """The entries that repeat or replace a base text, and the place of each."""

    def __init__(self, apparatus: Apparatus, method: str) -> None:
        """`method` is what the header's `variantEncoding` declares, if anything."""
        self._apparatus, self._document = apparatus, apparatus.document
        document, entries = self._document, apparatus.entries
        outermost = [
            entry for entry in entries if entries.keys().isdisjoint(ancestors(document, entry))
        ]
        self._external = set(filter(self._is_external, outermost))
        inline = [entry for entry in outermost if entry not in self._external]
        located = [entry for entry in inline if document.attribute(entry, "loc")]
        if method == "location-referenced":
            # Such an edition may still hold its lemmas in the entries alone.
            located = inline if self._repeat_the_text(inline, is_declared=True) else []
        elif method == "parallel-segmentation" or not self._repeat_the_text(located):
            located = []
        self.entries = {*self._external, *located, *filter(self._has_pointer, inline)}
        self._spans: dict[int, _BaseSpan | None] = {}

    def place(self, entry: int, witness: str) -> range:
        """The nodes of the text that an entry varies: its own, unless it stands apart."""
        if entry in self.entries:
            return self._span(entry, witness).nodes
        return range(entry, self._document.ends[entry])

    def amendments(
        self, witness: str, choices: dict[int, int], text_of: Callable[[int], bytes]
    ) -> dict[int, Amendment]:
        """The base text's nodes, changed to what the witness has."""
        changes = [
            (self._span(entry, witness), entry, reading)
            for entry in sorted(self.entries)
            if self._is_variant(entry, reading := choices[entry])
        ]
        changes.sort(key=lambda change: (change[0].start, -change[0].end))
        found: dict[int, Amendment] = {}
        edits: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
        done, last = 0, ""
        for span, entry, reading in changes:
            text = text_of(reading).decode().strip() if reading >= 0 else ""
            if span.start < done:
                if span.end <= done:
                    continue  # The longer reading says what stands here.
                text = self._beyond(last, text, entry, witness)
                span = span._replace(start=done)
            done, last = span.end, text
            nodes = self._text_nodes(span)
            if not nodes and text:
                anchor = span.nodes.start
                earlier = found[anchor].text or b"" if anchor in found else b""
                found[anchor] = Amendment(text=earlier + self._set_off(text, span).encode())
            for node in nodes:
                edits[node].append((span.start, span.end, text if node == nodes[0] else ""))
            if reading == LOST:
                found.update(dict.fromkeys(nodes or [span.nodes.start], LOSS))
        for node, of_node in edits.items():
            text = self._edited(node, of_node)
            if text.strip() or (text and node not in found):
                found[node] = Amendment(text=text.encode())
            else:
                found.setdefault(node, OTHER_WITNESS)
        return found

    def _is_variant(self, entry: int, reading: int) -> bool:
        if reading < 0:
            return reading != UNCITED
        document = self._document
        if document.names[reading] == "lem" and document.parents[reading] == entry:
            return "app" in document.names[reading : document.ends[reading]]
        return not is_edge(document, reading)

    def _is_external(self, entry: int) -> bool:
        document = self._document
        parent = document.parents[entry]
        if parent >= 0 and document.names[parent] == "note":
            return letters(document, parent) == letters(document, entry)
        return any(
            document.names[above] in ("listApp", "standOff")
            or document.attribute(above, "type") == "apparatus"
            for above in ancestors(document, entry)
        )

    def _has_pointer(self, entry: int) -> bool:
        """Collation tools number the words of a verse in `from`, and give no text but entries."""
        pointer = self._document.attribute(entry, "from") or self._document.attribute(entry, "to")
        return bool(pointer) and (not str(pointer).isdecimal() or pointer in self._identified)

    def _repeat_the_text(self, entries: list[int], *, is_declared: bool = False) -> bool:
        """Whether most of these have their lemma, or what it would be, in the text beside them."""
        document, apparatus = self._document, self._apparatus
        witnesses = apparatus.sigla.witnesses()
        beside: dict[int, str] = {}
        votes = 0
        for entry in entries:
            parent = document.parents[entry]
            if parent not in beside:
                others = document.children(parent) if parent >= 0 else ()
                texts = (letters(document, n) for n in others if document.names[n] != "app")
                beside[parent] = "".join(texts).casefold()
            lemma, citing = self._lemma(entry), apparatus.entries[entry].citing
            if lemma is not None:
                parts = ("".join(part.split()).casefold() for part in _ELLIPSIS.split(lemma))
                votes += bool(lemma.strip()) and all(part in beside[parent] for part in parts)
            else:
                is_whole = len(citing) > 1 and 2 * len(citing) > len(witnesses)
                votes += bool(beside[parent]) and (is_declared or not is_whole)
        return votes > len(entries) * (1 / 2 if is_declared else _CLEAR_MAJORITY)

    def _lemma(self, entry: int) -> str | None:
        document = self._document
        for child in document.children(entry):
            if document.names[child] == "lem":
                unread = [False] * (document.ends[child] - child)
                for node in range(child + 1, document.ends[child]):
                    is_other = document.names[node] in ("rdg", "wit", "note")
                    unread[node - child] = is_other or unread[document.parents[node] - child]
                texts = zip(document.texts[child : document.ends[child]], unread, strict=True)
                return b"".join(text for text, is_out in texts if not is_out).decode()
        return None

    @cached_property
    def _identified(self) -> dict[str, int]:
        return identified(self._document)

    @cached_property
    def _numbered(self) -> dict[str | None, list[int]]:
        found = defaultdict(list)
        for node in named(self._document, "l", "p", "ab", "s", "seg", "lg"):
            found[self._document.attribute(node, "n")].append(node)
        return found

    @cached_property
    def _base(self) -> list[str]:
        """What each node gives to the base text."""
        document = self._document
        is_read = read_nodes(document, Selection(document, without=self.entries).left_out)
        return [text.decode() if is_read[node] else "" for node, text in enumerate(document.texts)]

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(map(len, self._base))]

    @cached_property
    def _text(self) -> str:
        return "".join(self._base)

    def _span(self, entry: int, witness: str) -> _BaseSpan:
        if entry not in self._spans:
            self._spans[entry] = self._found(entry)
        if (span := self._spans[entry]) is None:
            raise self._refusal(
                entry, witness, "does not point to its words; give it from and to, or a lem that "
                "occurs once in its line",
            )  # fmt: skip
        return span

    def _refusal(self, entry: int, witness: str, cause: str) -> UnreadableError:
        return UnreadableError(
            f"witness {witness} has a reading in a stand-off apparatus entry that {cause}",
            self._document.lines[entry],
        )

    def _found(self, entry: int) -> _BaseSpan | None:
        nodes, is_exact = self._pointed_at(entry)
        if nodes is None or nodes.start > nodes.stop:
            return None
        start, end = self._offsets[nodes.start], self._offsets[nodes.stop]
        text, lemma = self._text[start:end], self._lemma(entry) or ""
        has_both_ends = is_exact and self._document.attribute(entry, "to") and text.strip()
        if has_both_ends or (is_exact and _squeezed(lemma) in ("", _squeezed(text))):
            start += len(text) - len(text.lstrip())
            return _BaseSpan(start, start + len(text.strip()), nodes)
        parts = [_pattern(part) for part in _ELLIPSIS.split(lemma.strip())]
        if not all(parts):
            return None
        found = _in_order(parts, text, 0)
        if found is None or _in_order(parts, text, found.stop) is not None:
            return None
        start, end = start + found.start, start + found.stop
        first = bisect_right(self._offsets, start) - 1
        return _BaseSpan(start, end, range(first, bisect_left(self._offsets, end)))

    def _pointed_at(self, entry: int) -> tuple[range | None, bool]:
        """The nodes that an entry names, and whether they are its lemma or only hold it."""
        document, is_external = self._document, entry in self._external
        parent = document.parents[entry]
        names = ("from", "corresp", "target") if is_external else ("from",)
        starts = next(filter(None, (document.attribute(entry, name) for name in names)), None)
        stops = document.attribute(entry, "to")
        targets = [self._identified.get(each) for each in pointed_at(starts) + pointed_at(stops)]
        known = [target for target in targets if target is not None]
        if len(known) < len(targets):
            return None, False
        if known:
            first, last = known[0] if starts else entry, document.ends[known[-1]]
            is_open = first < entry and (entry < last or last == first + 1)
            return range(first, entry if is_open and not stops and not is_external else last), True
        if parent >= 0 and document.names[parent] == "note":
            block = document.parents[parent]
        elif is_external:
            place = (document.attribute(entry, "loc") or "").strip().lstrip("#")
            numbered = self._numbered.get(place, [])
            block = self._identified.get(place, numbered[0] if len(numbered) == 1 else -1)
        else:
            block = parent
        return (range(block, document.ends[block]) if block >= 0 else None), False

    def _text_nodes(self, span: _BaseSpan) -> list[int]:
        offsets, names = self._offsets, self._document.names
        nodes = [
            node
            for node in span.nodes
            if max(span.start, offsets[node]) < min(span.end, offsets[node + 1])
        ]
        first = next((n for n, node in enumerate(nodes) if names[node] == TEXT), 0)
        return nodes[first:]

    def _edited(self, node: int, edits: list[tuple[int, int, str]]) -> str:
        done, stop = self._offsets[node], self._offsets[node + 1]
        parts: list[str] = []
        for start, end, text in edits:
            parts += self._text[done:start], text
            done = end
        return "".join(parts) + self._text[done:stop]

    def _set_off(self, addition: str, span: _BaseSpan) -> str:
        """An addition is a word of its own, unless it is placed inside one."""
        around = self._text[max(0, span.start - 1) : span.start + 1]
        return addition if len(around) == 2 and around.isalpha() else f" {addition} "

    def _beyond(self, earlier: str, later: str, entry: int, witness: str) -> str:
        """Of two readings whose lemmas overlap, what the later adds to the earlier."""
        before, after = earlier.split(), later.split()
        for shared in range(min(len(before), len(after)), 0, -1):
            if before[-shared:] == after[:shared]:
                return "".join(f" {word}" for word in after[shared:])
        if not before and not after:
            return ""
        raise self._refusal(entry, witness, "overlaps another, and disagrees with it")


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def _in_order(patterns: list[str], text: str, start: int) -> range | None:
    """The first stretch with each pattern in turn. One expression for all would backtrack."""
    first = None
    for pattern in patterns:
        match = re.compile(pattern, re.IGNORECASE).search(text, start)
        if match is None:
            return None
        first, start = match.start() if first is None else first, match.end()
    return range(first or 0, start)


def _pattern(lemma: str) -> str:
    words = r"\W*".join(re.findall(r"\w+", lemma))
    return words and rf"\b{words}\b"
