"""One file's tree to its documents: what is removed, joined and cut, in that order."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from lxml import etree

from docsim_xml.model import Attributes, Document, Origin
from docsim_xml.read import fields, parts
from docsim_xml.read.edition import Edition, edition_of
from docsim_xml.read.flatten import flatten, skeleton
from docsim_xml.read.ledger import Ledger
from docsim_xml.read.notices import Matches
from docsim_xml.read.overlap import join_overlap
from docsim_xml.read.parse import Element, refuse_holes
from docsim_xml.read.practice import as_practised
from docsim_xml.read.select import outermost, plain_name, select, steps_of
from docsim_xml.read.surgery import attribute, local_name, place_at, remove
from docsim_xml.read.units import (
    SENTENCE,
    by_node,
    hidden_among,
    sentences_of,
    suffixes,
    units_of,
    whole_texts,
)
from docsim_xml.read.witnesses import Tradition
from docsim_xml.read.xslt import Stylesheet
from docsim_xml.recipe.options import ALL_WITNESSES, Intake, Reading
from docsim_xml.recipe.vocabulary import Vocabulary
from docsim_xml.text.account import tagged_words
from docsim_xml.text.excerpts import Excerpts
from docsim_xml.text.roles import role_of
from docsim_xml.text.tagged import word_attribute

_REMOVED_FIRST = ("teiHeader", "script", "style")
_MOST_TITLES = 12
"""Of one document, among which to look for one that no other has."""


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
        for text_name, text in whole_texts(root, name, has_holes=has_holes):
            documents += self._cut(text, has_holes, text_name, file, tradition, matches)
        return documents

    @cached_property
    def _kept(self) -> tuple[str, ...]:
        """Whoever asks for notes as units, or for notes only, wants their text."""
        reading = self.reading
        steps = (name for each in (*reading.only, reading.unit) for name in steps_of(each))
        return (*filter(None, map(plain_name, reading.keep)), *steps)

    def _revived(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        """Those of `_kept` to be read after all. To ask for divisions is not to ask for indexes."""
        reading = self.reading
        asked = set(re.findall(r"[\w-]+", " ".join((*reading.only, reading.unit)).casefold()))
        return tuple(
            name
            for name in self._kept
            if name in map(plain_name, reading.keep)
            or name in vocabulary.paratext
            or vocabulary.roles.get(name, "block") != "block"
            or any(
                test.values & asked
                for selector, _ in vocabulary.exceptions.get(name, ())
                for test in selector.attributes
            )
        )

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
        for kept in reading.keep:
            matches.record("keep", kept, root, found=plain_name(kept) and select(root, kept))
        # Text that is moved is best followed from where it ends up, unless some is lost on the way.
        is_moved = self.stylesheet or (
            reading.join_overlap and not (reading.only or reading.remove)
        )
        edition = None if is_moved else edition_of(root, self._origin(file, vocabulary), tradition)
        ledger = Ledger(root, matches.removed, is_kept=self.counts_removed)
        self._remove_first(root)
        ledger.after(", ".join(_REMOVED_FIRST), root)
        self._remove(root, vocabulary, matches)
        ledger.after("--remove", root)
        narrowed = self._narrowed(root, matches)
        ledger.after("--only", narrowed)
        if narrowed is None:
            matches.empty.setdefault("only", []).append(name)
            return
        root = self._transformed(narrowed, has_holes)
        ledger.after("--xslt", root)
        if self.stylesheet and not self.vocabulary and vocabulary.name == "unknown":
            vocabulary = fields.vocabulary_of(root)
        if is_moved:
            edition = edition_of(root, self._origin(file, vocabulary), tradition)
        if reading.words_from and not self._is_tagged(root, matches):
            matches.empty.setdefault("words-from", []).append(name)
            return
        flat = edition.flatten if edition else flatten
        has_units = False
        for witness in tradition.witnesses:
            origin = self._origin(file, vocabulary, witness, header)
            siglum = f"#{witness}" if witness and reading.witness == ALL_WITNESSES else ""
            whole = (name + siglum, origin, title and title + siglum, label)
            if not reading.unit:
                documents = [flat(root, *whole)._replace(titles=() if siglum else titles)]
            elif reading.unit == SENTENCE:
                documents = sentences_of(flat(root, *whole))
            else:
                documents = list(self._units(root, edition, matches, *whole))
            ledger.after_cutting(documents)
            if reading.words_from and documents:
                words = sum((Counter(tagged_words(each)) for each in documents), Counter[str]())
                if not words["tagged"]:
                    matches.empty.setdefault("words-from", []).append(whole[0])
                    has_units = True
                    continue
                matches.words += words
            has_units |= bool(documents)
            yield from documents
        if reading.unit:
            matches.record("unit", reading.unit, root, found=has_units)
        if not has_units:
            matches.empty.setdefault("unit", []).append(name)

    def _is_tagged(self, root: Element, matches: Matches) -> bool:
        asked = word_attribute(self.reading.words_from)
        holders = root.iter(f"{{*}}{asked.element or '*'}")
        found = any(attribute(each, asked.name).strip() for each in holders)
        matches.record("words-from", self.reading.words_from, root, found=found)
        return found

    def _origin(
        self, file: str, vocabulary: Vocabulary, witness: str = "", header: Attributes = ()
    ) -> Origin:
        if revived := self._revived(vocabulary):
            vocabulary = fields.keeping(vocabulary, revived)
        reading = self.reading
        return Origin(
            file, vocabulary, reading.reading, witness, reading.paratext, reading.language,
            reading.forms, header, words_from=reading.words_from,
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

    def _units(
        self,
        root: Element,
        edition: Edition | None,
        matches: Matches,
        name: str,
        origin: Origin,
        title: str,
        label: str,
    ) -> Iterator[Document]:
        unit, flat = self.reading.unit, edition.flatten if edition else flatten
        is_sampled, gathering = parts.sampling(unit), parts.gathering(unit)
        units: list[Element] = []
        if not (is_sampled or gathering):
            units = units_of(root, unit, only_anthology=self.only_anthology)
        if is_sampled or gathering or parts.are_milestones(units, origin.vocabulary):
            whole = flat(root, name, origin, title, label)
            for suffix, part, element in self._parts(root, whole, units, matches):
                naming = self._naming(element, suffix, name, title, label, matches)
                yield part._replace(name=naming[0], title=naming[1], label=naming[2])
            return
        hidden = hidden_among(units, root, unit, origin, edition)
        matches.hidden_units += Counter(filter(None, hidden.values()))
        below = cache(lambda parent: origin._replace(inherited=fields.inherited_from(parent)))
        for element, suffix in zip(units, suffixes(units), strict=True):
            if element in hidden:  # It keeps its number, so that --keep renames no other.
                continue
            own = below(element.getparent())
            if self.intake.with_header:
                own = own._replace(header=fields.unit_header(element, origin.header))
            naming = self._naming(element, suffix, name, title, label, matches)
            titles = fields.unit_titles(element)
            document = flat(element, naming[0], own, naming[1], naming[2])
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
            return parts.stretches(excerpts, chosen)
        matches.lacking.update(parts.lacking(excerpts, chosen, gathering))
        return parts.gathered(excerpts, chosen, gathering)

    def _naming(
        self, unit: Element | None, suffix: str, name: str, title: str, label: str, matches: Matches
    ) -> tuple[str, str, str]:
        """A unit's name, title and label: its own, or else from those of its text."""
        names, label_by = self.intake.names, self.intake.label_by
        if own_title := names and unit is not None and fields.unit_field(unit, names):
            matches.matched.add(("names", names))
        if own_label := label_by and unit is not None and fields.unit_field(unit, label_by):
            matches.matched.add(("label-by", label_by))
        return f"{name}#{suffix}", own_title or (title and f"{title}#{suffix}"), own_label or label

    def _remove_first(self, root: Element) -> None:
        first = [f"{{*}}{name}" for name in _REMOVED_FIRST if name not in self._kept]
        for element in list(root.iterdescendants(*first)) if first else ():
            element.clear(keep_tail=True)
            remove(element)

    def _remove(self, root: Element, vocabulary: Vocabulary, matches: Matches) -> None:
        for each in self.reading.remove:
            is_gone = plain_name(each) in _REMOVED_FIRST
            matches.record("remove", each, root, found=is_gone or select(root, each))
        for element in outermost(root, self.reading.remove) if self.reading.remove else ():
            if _parts_words(element, vocabulary):
                element.tail = " " + (element.tail or "")
            root.clear() if element is root else remove(element)

    def _narrowed(self, root: Element, matches: Matches) -> Element | None:
        """The root with only what --only asks for; None if it has none of that."""
        only = self.reading.only
        for each in only:
            matches.record("only", each, root, found=select(root, each))
        if not only or (kept := outermost(root, only)) == [root]:
            return root
        narrowed = etree.Element(root.tag)
        place_at(narrowed, root.sourceline)
        narrowed.extend(kept)
        for element in kept:
            element.tail = " "
        return narrowed if kept else None

    def _transformed(self, root: Element, has_holes: bool) -> Element:
        if has_holes:
            refuse_holes(root)
        if self.stylesheet:
            root = self.stylesheet.apply(root)
        if self.reading.join_overlap:
            join_overlap(root)
        return root


def _parts_words(element: Element, vocabulary: Vocabulary) -> bool:
    """Whether the words on its two sides must stay apart when it is gone."""
    role = vocabulary.roles.get(local_name(element))
    if local_name(element) in vocabulary.exceptions:
        document, nodes = skeleton([element], Origin("", vocabulary))
        role = role_of(document, nodes[element])
    if role is None:  # As the reading has it: an unknown element is inline if it holds anything.
        return not (len(element) or element.text)
    return role in ("block", "word", "break", "main", "commentary", "copy")
