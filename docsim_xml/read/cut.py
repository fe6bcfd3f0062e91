"""One file's tree to its documents: what is removed, joined and cut, in that order."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from docsim_xml.errors import UnreadableError, some
from docsim_xml.model import TEXT, Document, Origin
from docsim_xml.read import fields
from docsim_xml.read.flatten import flatten
from docsim_xml.read.overlap import join_overlap
from docsim_xml.read.parse import Element, refuse_holes
from docsim_xml.read.select import outermost, plain_name
from docsim_xml.read.surgery import identifier, local_name, place_at, remove
from docsim_xml.read.witnesses import refuse_stand_off, witnesses_of
from docsim_xml.read.xslt import Stylesheet
from docsim_xml.recipe.options import Intake, Reading
from docsim_xml.recipe.vocabulary import Vocabulary
from docsim_xml.text.reading import blocks
from docsim_xml.text.words import sentences

SENTENCE = "sentence"
_REMOVED_FIRST = ("teiHeader", "script", "style")


@dataclass(frozen=True)
class Cutter:
    reading: Reading
    intake: Intake
    vocabulary: Vocabulary | None = None
    stylesheet: Stylesheet | None = None

    def documents(self, root: Element, has_holes: bool, name: str, file: str) -> list[Document]:
        """The documents of a file. The tree is spent."""
        texts = [root]
        if local_name(root).startswith("teiCorpus"):
            texts = outermost(root, ("TEI", "TEI.2"))
            if not texts:
                raise UnreadableError("it is a teiCorpus with no TEI in it, so it has no text")
        witnesses = self._witnesses(root)
        documents = []
        names = [name] if texts[0] is root else [f"{name}#{each}" for each in _suffixes(texts)]
        for text, whole_name in zip(texts, names, strict=True):
            if text is not root:
                text = deepcopy(text)  # A tree of its own, so that no XPath strays into another.
            for document in self._cut(text, has_holes, whole_name, file, witnesses):
                documents += _sentences(document) if self.reading.unit == SENTENCE else [document]
        return documents

    def _witnesses(self, root: Element) -> list[str]:
        wanted = self.reading.witness.lstrip("#")
        cited = witnesses_of(root) if wanted else []
        if wanted == "all" or not cited:
            return cited or [""]
        matches = [each for each in cited if each.casefold() == wanted.casefold()]
        if wanted not in cited and len(matches) != 1:
            raise UnreadableError(f"it has no witness {wanted}; its witnesses are {some(cited)}")
        return [wanted] if wanted in cited else matches

    @cached_property
    def _kept(self) -> tuple[str, ...]:
        """Whoever asks for notes as units, or for notes only, wants their text."""
        reading = self.reading
        return tuple(filter(None, map(plain_name, (*reading.keep, *reading.only, reading.unit))))

    def _cut(
        self, root: Element, has_holes: bool, name: str, file: str, witnesses: list[str]
    ) -> Iterator[Document]:
        reading, asked = self.reading, (self.intake.names, self.intake.label_by)
        vocabulary = self.vocabulary or fields.vocabulary_of(root)
        title, label = (each and fields.header_field(root, each, vocabulary) for each in asked)
        for witness in filter(None, witnesses):
            refuse_stand_off(root, witness)
        root = self._prepared(root, has_holes)
        if self.stylesheet and not self.vocabulary and vocabulary.name == "unknown":
            vocabulary = fields.vocabulary_of(root)
        if vocabulary.roles.keys() & self._kept:
            vocabulary = fields.keeping(vocabulary, self._kept)
        is_cut = reading.unit not in ("", SENTENCE)
        units = outermost(root, (reading.unit,)) if is_cut else [root]
        for witness in witnesses:
            origin = Origin(file, vocabulary, reading.reading, witness)
            siglum = f"#{witness}" if witness and reading.witness == "all" else ""
            if not is_cut:
                yield flatten(root, name + siglum, origin, title and title + siglum, label)
                continue
            for unit, suffix in zip(units, _suffixes(units), strict=True):
                own_title = asked[0] and fields.unit_field(unit, asked[0])
                own_label = asked[1] and fields.unit_field(unit, asked[1])
                shown = own_title or (title and f"{title}{siglum}#{suffix}")
                yield flatten(unit, f"{name}{siglum}#{suffix}", origin, shown, own_label or label)

    def _prepared(self, root: Element, has_holes: bool) -> Element:
        reading = self.reading
        removed = [f"{{*}}{name}" for name in _REMOVED_FIRST if name not in self._kept]
        for element in list(root.iterdescendants(*removed)) if removed else ():
            element.clear(keep_tail=True)
            remove(element)
        for element in outermost(root, reading.remove) if reading.remove else ():
            root.clear() if element is root else remove(element)
        if reading.only and (kept := outermost(root, reading.only)) != [root]:
            line, root = root.sourceline, etree.Element(root.tag)
            place_at(root, line)
            root.extend(kept)
            for element in kept:
                element.tail = " "
        if has_holes:
            refuse_holes(root)
        if self.stylesheet:
            root = self.stylesheet.apply(root)
        if reading.join_overlap:
            join_overlap(root)
        return root


def _suffixes(elements: list[Element]) -> list[str]:
    """Each element's xml:id, or its position where it has none of its own."""
    ids = list(map(identifier, elements))
    uses = Counter(ids)
    suffixes = [each if each and uses[each] == 1 else str(n) for n, each in enumerate(ids, 1)]
    if len(set(suffixes)) < len(suffixes):
        return [str(position) for position in range(1, len(ids) + 1)]
    return suffixes


def _sentences(document: Document) -> list[Document]:
    found = []
    for block in blocks(document):
        lines = block.lines()
        found += [(lines[start], sentence) for start, sentence in sentences(block.text)]
    return [
        Document(
            f"{document.name}#{position}", document.origin, ("s", TEXT), ("", ""), (-1, 0), (2, 2),
            (line, 0), (b"", sentence.encode()), ((), ()),
            document.title and f"{document.title}#{position}", document.label,
        )
        for position, (line, sentence) in enumerate(found, 1)
    ]  # fmt: skip
