"""What an edition's markup says of some lines: their stanzas, language, metre and rhyme."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby

from docsim_xml.model import METRICAL_SYMBOL, XML_NAMESPACE, Document
from docsim_xml.verse.outline import STANZAS, Passage
from docsim_xml.verse.rhyme import Scheme
from docsim_xml.verse.rhyme.stated import scheme_letters

_LANGUAGE = (f"{XML_NAMESPACE}lang", "lang")
_AROUND_A_LINE = {"app", "lem", "rdg", "add", "subst", "supplied", "choice", "seg", "hi", "q"}
_AROUND_THE_UNIT = -1


class Markup:
    def __init__(self, document: Document, lines: Sequence[Passage]) -> None:
        self._document, self._lines = document, lines
        self._inherited = dict(document.origin.inherited)
        self._above = {line.stanza: self._upwards(line.stanza) for line in lines}
        """For each holder of lines: itself, and the elements around it."""

    def _upwards(self, node: int) -> list[int]:
        found = []
        while node >= 0:
            found.append(node)
            node = self._document.parents[node]
        return found

    def stanzas(self) -> tuple[int, ...]:
        """Their sizes. Of nested groups the innermost count, unless they only pair the lines."""
        names = self._document.names
        levels = {}
        for holder, above in self._above.items():
            groups = [node for node in above if names[node] in STANZAS]
            is_line_group = holder not in self._line_nodes
            others = (node for node in above if names[node] not in _AROUND_A_LINE)
            levels[holder] = groups if groups and is_line_group else [next(others, holder)]
        found: tuple[int, ...] = ()
        for level in range(max(map(len, levels.values()))):
            holders = (levels[line.stanza][: level + 1][-1] for line in self._lines)
            sizes = tuple(len(list(run)) for _, run in groupby(holders))
            if found and len(sizes) == 1:
                break
            found = sizes
            if 2 * sum(size <= 2 for size in sizes) <= len(sizes):
                break
        return found

    @cached_property
    def _line_nodes(self) -> set[int]:
        """Lines between breaks share their node, which stands for their stanza as well."""
        return {line.node for line in self._lines}

    def language_tags(self) -> list[str]:
        """Those that hold for the middle line, the nearest first."""
        line = self._lines[len(self._lines) // 2]
        attributes = chain(
            *(self._document.attributes[node] for node in (line.node, *self._above[line.stanza])),
            self._inherited.items(),
        )
        stated = [value for key, value in attributes if key in _LANGUAGE]
        return stated + [value for key, value in self._document.origin.header if key == "language"]

    def symbols(self) -> dict[str, str]:
        """What the header declares the signs of its metrical notation to mean."""
        return {
            key.removeprefix(METRICAL_SYMBOL): meaning
            for key, meaning in self._document.origin.header
            if key.startswith(METRICAL_SYMBOL)
        }

    def states(self, attribute: str) -> bool:
        return attribute in self._keys

    @cached_property
    def _keys(self) -> set[str]:
        return {*self._inherited, *dict(chain.from_iterable(self._document.attributes))}

    def own_values(self, attribute: str) -> list[str]:
        """Each line's own, or ''."""
        return [self._document.attribute(line.node, attribute) or "" for line in self._lines]

    def values_around(self, attribute: str) -> Iterator[tuple[str, int, bool]]:
        """For each run of lines: the nearest value around them, or ''; how many they are; and
        whether it stands outside the document, which is then a unit."""
        of = self._document.attribute
        holders = {
            holder: next((node for node in above if of(node, attribute)), _AROUND_THE_UNIT)
            for holder, above in self._above.items()
        }
        for node, run in groupby(holders[line.stanza] for line in self._lines):
            is_outside = node == _AROUND_THE_UNIT
            value = self._inherited.get(attribute) if is_outside else of(node, attribute)
            yield (value or "").strip(), len(list(run)), is_outside

    def rhyme_schemes(self) -> list[Scheme]:
        """Those of the groups and divisions that hold the lines."""
        of = self._document.attribute
        stating = {
            holder: [node for node in above if of(node, "rhyme")]
            for holder, above in self._above.items()
        }
        spans: dict[int, range] = {}
        for number, line in enumerate(self._lines):
            for node in stating[line.stanza]:
                spans[node] = range(spans[node].start if node in spans else number, number + 1)
        found = [Scheme(of(node, "rhyme") or "", lines) for node, lines in spans.items()]
        # A unit may be only a part of what the scheme around it describes.
        around = scheme_letters(self._inherited.get("rhyme", ""))
        if around and not len(self._lines) % len(around):
            found.insert(0, Scheme(around, range(len(self._lines))))
        return found

    def rhyme_labels(self) -> list[str]:
        """Each line's own @rhyme, or the label of its last `rhyme` element, or ''."""
        document = self._document
        labels = self.own_values("rhyme")
        if "rhyme" in document.names:
            for number, line in enumerate(self._lines):
                inner = range(line.node, document.ends[line.node])
                marked = [node for node in inner if document.names[node] == "rhyme"]
                if marked and not labels[number]:
                    labels[number] = document.attribute(marked[-1], "label") or ""
        return labels
