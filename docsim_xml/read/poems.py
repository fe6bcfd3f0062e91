"""The poems in a file, whatever its editors call their elements."""

import re
from collections import Counter, defaultdict
from enum import Enum
from itertools import groupby
from statistics import median

from lxml import etree

from docsim_xml.model import VERSE_LINES
from docsim_xml.read.elements import Element, characters_in, identifier, local_name, place_at
from docsim_xml.read.fields import NUMERAL
from docsim_xml.read.select import outermost


class _Kind(Enum):
    """What an element's name or type says that it is."""

    POEM = """poem poème poeme poema poesia poesía poésie poesie gedicht dikt digt wiersz
        báseň стихотворение carmen sonnet soneto sonetto sonett sonet ode oda ballad ballade
        ballata balada canzone sestina madrigal madrigale elegy elegie élégie elegia epigram
        épigramme epigramm eclogue idyll hymn psalm song lied chanson rondeau villanelle haiku
        tanka waka ghazal qasida limerick epithalamium epithalamion epithalame prothalamion"""
    STANZA = """stanza strophe strofe strofa estrofa couplet distich tercet terzina terceto triplet
        quatrain quartina cuarteto quintain sestet sixain octave octet refrain chorus envoi envoy
        antistrophe para paragraph verse-paragraph"""
    CANTO = "book liber livre buch libro canto chant gesang fit passus sarga"
    COLLECTION = "collection anthology cycle sequence cluster volume poems body group"
    DRAMA = "act acte akt acto atto scene scène szene escena scena"


_KINDS = {word: kind for kind in _Kind for word in kind.value.split()}
_TYPING_ATTRIBUTES = ("subtype", "type", "class", "content-type", "role")
_BESIDE_THE_POEMS = ("note", "epigraph", "argument", "titlePage", "castList")
_LINE_GROUPS = ("lg", "verse-group")
_SONNET_LINES = 14
_CANTO_HEADING_WORDS = 3
_MANY_GROUPS = 20
"""More verse paragraphs than one poem usually has."""
_POEM_LINES = 12
"""An unmarked group of fewer lines is taken for a stanza, since few stanzas are longer."""


def poems(root: Element) -> list[Element]:
    """Each poem at or below `root`, with its heading: no stanza, and no book of poems."""
    return outermost(root, ("poem",)) or _Search(root).poems()


def is_anthology(root: Element, found: list[Element]) -> bool:
    """Whether several poems make up the file, and are not just quoted in it."""
    body = next(root.iter("{*}body", "{*}group"), root)
    return len(found) > 1 and 2 * sum(map(_length, found)) >= _length(body)


def _is_division(element: Element) -> bool:
    """A name or a title may be of the type 'poem' too, and is none."""
    name = local_name(element)
    return name.startswith("div") or name in ("text", "section", "article", *_LINE_GROUPS)


def _is_editorial(element: Element) -> bool:
    return local_name(element) in _BESIDE_THE_POEMS


def _kind(element: Element) -> _Kind | None:
    for attribute in _TYPING_ATTRIBUTES:
        for word in element.get(attribute, "").lower().split():
            if kind := _KINDS.get(word):
                return kind
    return _KINDS.get(local_name(element).lower())


def _length(element: Element) -> int:
    """Its characters, but for white space and notes."""
    notes = element.iterdescendants("{*}note")
    return characters_in(element) - sum(map(characters_in, notes))


def _are_long_and_uneven(lengths: list[int]) -> bool:
    """A line that stands alone is no poem, and shows its fellows to be verse paragraphs too."""
    return median(lengths) >= _POEM_LINES and 1 < min(lengths) < max(lengths)


def _heading(element: Element) -> str:
    head = next(element.iterchildren("{*}head", "{*}title"), None)
    return "" if head is None else "".join(map(str, head.itertext())).strip()


def _headed_as_cantos(verse: list[Element]) -> list[Element]:
    """'Canto I', 'The Second Book': one such word opens most of the headings, and not just one."""
    headed = defaultdict(list)
    for each in verse:
        opening = re.findall(r"\w+", _heading(each).lower())[:_CANTO_HEADING_WORDS]
        for word in set(opening):
            if _KINDS.get(word) is _Kind.CANTO and not _kind(each):
                headed[word].append(each)
    most = max(headed.values(), key=len, default=[])
    return most if len(most) > 1 and 2 * len(most) > len(verse) else []


class _Search:
    """From the root down, to the first element that holds lines or stanzas of its own."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.lines: Counter[Element] = Counter()
        """How many each element holds. A poem in prose counts as one."""
        self.declared: Counter[Element] = Counter()
        """How many of those lie in something below it that is marked as a poem."""
        for element in reversed(list(root.iter())):
            kind, parent = _kind(element), element.getparent()
            is_unlined = kind is _Kind.POEM and not self.lines[element] and _is_division(element)
            if is_unlined or local_name(element) in VERSE_LINES:
                self.lines[element] = 1
            if self.lines[element] and parent is not None and not _is_editorial(element):
                self.lines[parent] += self.lines[element]
                own = self.lines if kind is _Kind.POEM else self.declared
                self.declared[parent] += own[element]

    def poems(self) -> list[Element]:
        found = self._in(self.root) if self.lines[self.root] else []
        # A few poems may be dialogues. Where most are, and nothing says poem, it is a play.
        spoken = {
            each
            for each in found
            if _kind(each) is not _Kind.POEM and next(each.iter("{*}sp"), None) is not None
        }
        if 2 * len(spoken) > len(found):
            found = [each for each in found if each not in spoken]
        return list(map(self._with_heading, found))

    def _in(self, element: Element) -> list[Element]:
        kind, total = _kind(element), self.lines[element]
        verse = [each for each in element if self.lines[each] and not _is_editorial(each)]
        if not verse or (kind is _Kind.POEM and self.declared[element] < total):
            return [element]
        parts = self._parts(element, verse)
        if kind is not _Kind.POEM and self._is_prose(element):
            return self._quoted(element, parts)
        if 2 * sum(self.lines[each] for each in parts) > total:
            return [] if kind is _Kind.DRAMA else [element]
        # Beside poems, a group of lines that stands alone is a short one.
        return [
            poem
            for each in verse
            if each not in parts or local_name(each) in _LINE_GROUPS
            for poem in self._in(each)
        ]

    def _parts(self, element: Element, verse: list[Element]) -> set[Element]:
        """The children that are lines, stanzas or cantos, and neither are nor hold whole poems."""
        bare = [each for each in verse if local_name(each) in _LINE_GROUPS and not _kind(each)]
        lengths = [self.lines[each] for each in bare]
        is_collection = _kind(element) is _Kind.COLLECTION or element is self.root
        # A body of a few long groups is far more often one poem in verse paragraphs.
        look_like_poems = len(bare) >= _MANY_GROUPS or all(map(identifier, bare))
        are_poems = len(bare) > 1 and (
            set(lengths) == {_SONNET_LINES}
            or (is_collection and look_like_poems and _are_long_and_uneven(lengths))
            or 2 * self.declared[element] > self.lines[element]
        )
        kinds = {each: _kind(each) for each in verse}
        kinds |= dict.fromkeys(_headed_as_cantos(verse), _Kind.CANTO)
        return {each for each in verse if self._is_part(each, kinds[each], are_poems)}

    def _is_part(self, element: Element, kind: _Kind | None, bare_groups_are_poems: bool) -> bool:
        name = local_name(element)
        if kind is _Kind.POEM or self.declared[element]:
            return False
        if kind is _Kind.STANZA or name in (*VERSE_LINES, "sp", "p", "ab", "app", "add"):
            return True
        if kind is _Kind.CANTO:
            return not self._is_prose(element) and self._in(element) == [element]
        if name not in _LINE_GROUPS or kind is _Kind.COLLECTION or bare_groups_are_poems:
            return False
        heading = _heading(element)
        if any(local_name(each) in _LINE_GROUPS for each in element):
            return not heading and self.lines[element] < _POEM_LINES
        return bool(NUMERAL.fullmatch(heading))

    def _is_prose(self, element: Element) -> bool:
        prose = sum(_length(each) for each in element.iterchildren("{*}p") if not self.lines[each])
        return bool(prose) and 2 * prose > _length(element)

    def _quoted(self, element: Element, parts: set[Element]) -> list[Element]:
        """The poems among paragraphs. Stanzas that follow one another are gathered into one."""
        found = []
        children = [each for each in element if len(each) or each.text]  # Less page breaks.
        for are_parts, group in groupby(children, lambda e: e in parts and local_name(e) != "p"):
            run = list(group)
            if not are_parts:
                verse = (each for each in run if self.lines[each] and not _is_editorial(each))
                found += [poem for each in verse for poem in self._in(each)]
            elif len(run) == 1:
                found += run
            else:
                whole = element.makeelement(etree.QName(etree.QName(run[0]).namespace, "lg"))
                place_at(whole, run[0].sourceline)
                run[0].addprevious(whole)
                whole.extend(run)
                found.append(whole)
        return found

    def _with_heading(self, poem: Element) -> Element:
        """The widest element that holds this poem and nothing of any other, nor any prose."""
        widest = poem
        for above in poem.iterancestors():
            kind = _kind(above)
            if (
                above is self.root
                or local_name(above) in ("front", "back")
                or self.lines[above] != self.lines[poem]
                or (kind in (_Kind.CANTO, _Kind.COLLECTION) and local_name(above) != "body")
                or (kind is not _Kind.POEM and self._is_prose(above))
            ):
                break
            widest = above
        return widest
