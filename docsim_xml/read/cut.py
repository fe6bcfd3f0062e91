"""One file's tree to its documents: what is removed, joined and cut, in that order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from docsim_xml.model import Attributes, Document, Origin
from docsim_xml.read import fields, parts, units
from docsim_xml.read.edition import Edition, edition_of
from docsim_xml.read.elements import Element, attribute
from docsim_xml.read.flatten import by_node, flatten
from docsim_xml.read.holes import close_holes, refuse_holes
from docsim_xml.read.notices import Matches
from docsim_xml.read.overlap import join_overlap
from docsim_xml.read.practice import as_practised
from docsim_xml.read.pruning import Ledger, Pruner
from docsim_xml.read.witnesses import Tradition
from docsim_xml.read.xslt import Stylesheet
from docsim_xml.recipe.options import ALL_WITNESSES, Intake, Reading
from docsim_xml.recipe.vocabulary import Vocabulary
from docsim_xml.text.account import tagged_words
from docsim_xml.text.excerpts import Excerpts
from docsim_xml.text.tagged import word_attribute

_MOST_TITLES = 12
"""Of one document, among which to look for one that no other has."""


class _Identity(NamedTuple):
    """All of a document but its nodes, as `flatten` takes it."""

    name: str
    origin: Origin
    title: str
    label: str


@dataclass(frozen=True)
class Cutter:
    reading: Reading
    intake: Intake
    vocabulary: Vocabulary | None = None
    stylesheet: Stylesheet | None = None
    only_anthology: bool = False
    """Whether a file gives its poems only if it consists of them."""
    counts_removed: bool = False

    def documents(
        self, root: Element, has_holes: bool, name: str, file: str, matches: Matches
    ) -> list[Document]:
        """The documents of a file. The tree is spent; what the options found goes to `matches`."""
        tradition = Tradition(root, self.reading.witness)
        if self.reading.witness:
            matches.record("witness", self.reading.witness, root, found=any(tradition.witnesses))
        documents: list[Document] = []
        for text_name, text in units.whole_texts(root, name, has_holes=has_holes):
            documents += self._cut(text, has_holes, text_name, file, tradition, matches)
        return documents

    @cached_property
    def _pruner(self) -> Pruner:
        return Pruner(self.reading)

    def _cut(
        self,
        root: Element,
        has_holes: bool,
        name: str,
        file: str,
        tradition: Tradition,
        matches: Matches,
    ) -> Iterator[Document]:
        reading = self.reading
        vocabulary = self.vocabulary or as_practised(root, fields.vocabulary_of(root))
        title, label = self._header_fields(root, name, vocabulary, matches)
        header = fields.header_of(root, vocabulary, in_full=self.intake.with_header)
        titles = () if reading.unit else fields.first_titles(root, vocabulary)
        origin = self._origin(file, vocabulary, header)
        # Text that is moved is best followed from where it ends up, unless some is lost on the way.
        is_pruned = reading.only or reading.remove
        is_moved = self.stylesheet or (reading.join_overlap and not is_pruned)
        edition = None if is_moved else edition_of(root, origin, tradition)
        ledger = Ledger(root, matches.removed, is_kept=self.counts_removed)
        if (pruned := self._pruner.pruned(root, vocabulary, matches, ledger)) is None:
            matches.empty.setdefault("only", []).append(name)
            return
        if has_holes:
            matches.holes[name] = self._closed_holes(pruned, origin)
        root = self.stylesheet.apply(pruned) if self.stylesheet else pruned
        if reading.join_overlap:
            join_overlap(root)
        ledger.after("--xslt", root)
        if self.stylesheet and not self.vocabulary and vocabulary.name == "unknown":
            origin = self._origin(file, fields.vocabulary_of(root), header)
        if is_moved:
            edition = edition_of(root, origin, tradition)
        if reading.words_from and not self._is_tagged(root, matches):
            matches.empty.setdefault("words-from", []).append(name)
            return
        has_units = False
        for witness in tradition.witnesses:
            siglum = f"#{witness}" if witness and reading.witness == ALL_WITNESSES else ""
            own = origin._replace(witness=witness) if witness else origin
            whole = _Identity(name + siglum, own, title and title + siglum, label)
            if reading.unit:
                documents = list(self._units(root, edition, whole, matches))
            else:
                document = (edition.flatten if edition else flatten)(root, *whole)
                documents = [document if siglum else document._replace(titles=titles)]
            ledger.after_cutting(documents)
            has_units |= bool(documents)
            if not reading.words_from or _has_tagged_words(documents, whole.name, matches):
                yield from documents
        if reading.unit:
            matches.record("unit", reading.unit, root, found=has_units)
        if not has_units:
            matches.empty.setdefault("unit", []).append(name)

    def _origin(self, file: str, vocabulary: Vocabulary, header: Attributes) -> Origin:
        reading = self.reading
        return Origin(
            file, self._pruner.keeping(vocabulary), reading.reading, "", reading.paratext,
            reading.language, reading.forms, header, words_from=reading.words_from,
        )  # fmt: skip

    def _header_fields(
        self, root: Element, name: str, vocabulary: Vocabulary, matches: Matches
    ) -> list[str]:
        """The values that --names and --label-by ask for."""
        values = []
        for option, asked in (("names", self.intake.names), ("label-by", self.intake.label_by)):
            values.append(asked and fields.header_field(root, asked, vocabulary))
            if asked:
                matches.record(option, asked, root, found=values[-1])
        if self.intake.names.lower() == "title":
            titles = fields.header_values(root, "title", vocabulary)
            matches.titles[name] = list(islice(titles, _MOST_TITLES))
        return values

    def _closed_holes(self, root: Element, origin: Origin) -> list[str]:
        """A stylesheet may read anything, and what is missing may be a witness's apparatus."""
        needs_all = self.intake.strict or self.stylesheet or self.reading.witness
        refuse_holes(root, but_in=() if needs_all else units.editorial_matter(root, origin))
        return close_holes(root)

    def _is_tagged(self, root: Element, matches: Matches) -> bool:
        asked = word_attribute(self.reading.words_from)
        holders = root.iter(f"{{*}}{asked.element or '*'}")
        found = any(attribute(each, asked.name).strip() for each in holders)
        matches.record("words-from", self.reading.words_from, root, found=found)
        return found

    def _units(
        self, root: Element, edition: Edition | None, whole: _Identity, matches: Matches
    ) -> Iterator[Document]:
        unit, flat = self.reading.unit, edition.flatten if edition else flatten
        if unit == units.SENTENCE:
            yield from units.sentences_of(flat(root, *whole))
            return
        is_of_parts = parts.sampling(unit) or parts.gathering(unit)
        found = [] if is_of_parts else units.units_of(root, unit, self.only_anthology)
        if is_of_parts or parts.are_milestones(found, whole.origin.vocabulary):
            for suffix, part, element in self._parts(root, flat(root, *whole), found, matches):
                name, title, label = self._naming(element, suffix, whole, matches)
                yield part._replace(name=name, title=title, label=label)
            return
        hidden = units.hidden_among(found, root, unit, whole.origin, edition)
        matches.hidden_units += Counter(filter(None, hidden.values()))
        below = cache(lambda parent: whole.origin._replace(inherited=fields.inherited_from(parent)))
        for element, suffix in zip(found, units.suffixes(found), strict=True):
            if element in hidden:  # It keeps its number, so that --keep renames no other.
                continue
            origin = below(element.getparent())
            if self.intake.with_header:
                origin = origin._replace(header=fields.unit_header(element, origin.header))
            name, title, label = self._naming(element, suffix, whole, matches)
            document = flat(element, name, origin, title, label)
            titles = fields.unit_titles(element)
            yield document._replace(titles=titles) if titles else document

    def _parts(
        self, root: Element, whole: Document, milestones: list[Element], matches: Matches
    ) -> Iterator[parts.Part]:
        excerpts = Excerpts(whole)
        if sampling := parts.sampling(self.reading.unit):
            if (spare := excerpts.word_count - sampling.size) >= 0:
                matches.words["remainder"] += spare % sampling.step
            return parts.samples(excerpts, sampling)
        gathering = parts.gathering(self.reading.unit)
        wanted = set(gathering.candidates(root) if gathering else milestones)
        chosen = {node: each for node, each in by_node(root, whole).items() if each in wanted}
        if not gathering:
            return parts.between_milestones(excerpts, chosen)
        matches.lacking.update(parts.lacking(excerpts, chosen, gathering))
        return parts.gathered(excerpts, chosen, gathering)

    def _naming(
        self, unit: Element | None, suffix: str, whole: _Identity, matches: Matches
    ) -> tuple[str, str, str]:
        """A unit's name, title and label: its own, or else from those of its text."""
        names, label_by = self.intake.names, self.intake.label_by
        if title := names and unit is not None and fields.unit_field(unit, names):
            matches.matched.add(("names", names))
        if label := label_by and unit is not None and fields.unit_field(unit, label_by):
            matches.matched.add(("label-by", label_by))
        numbered_title = whole.title and f"{whole.title}#{suffix}"
        return f"{whole.name}#{suffix}", title or numbered_title, label or whole.label


def _has_tagged_words(documents: list[Document], name: str, matches: Matches) -> bool:
    words = sum((Counter(tagged_words(each)) for each in documents), Counter[str]())
    if words["tagged"]:
        matches.words += words
    elif documents:
        matches.empty.setdefault("words-from", []).append(name)
    return bool(words["tagged"])
