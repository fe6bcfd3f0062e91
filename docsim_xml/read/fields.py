"""What a document says about itself: its vocabulary, and its title, author or date."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from lxml import etree

from docsim_xml.model import METRICAL_SYMBOL, XML_NAMESPACE, Attributes, Document
from docsim_xml.read.elements import Element, local_name
from docsim_xml.read.holes import HOLE
from docsim_xml.read.select import evaluate, starts_with_name
from docsim_xml.recipe.vocabulary import Vocabulary, built_in_vocabularies

FIELDS = ("title", "author", "date")
NUMERAL = re.compile(r"\W*(\d+|[IVXLCivxlc]+)?\W*")
"""A heading that says no more than a number."""
_FIRST_TITLES = 3
_INHERITED = (f"{XML_NAMESPACE}lang", "lang", "met", "real", "rhyme")
_OF_A_UNIT = {
    "title": "head | title",
    "author": "docAuthor | byline/docAuthor | byline/persName | byline | author",
    "date": "docDate | dateline/date | */dateline/date",
}


def vocabulary_of(root: Element) -> Vocabulary:
    """By the root's namespace, else by its name, else by the elements in it."""
    known = built_in_vocabularies().values()
    namespace, _, name = str(root.tag).lstrip("{").rpartition("}")
    for vocabulary in known:
        if namespace in vocabulary.namespaces:
            return vocabulary
    for vocabulary in known:
        if name in vocabulary.roots:
            return vocabulary
    names = {local_name(element) for element in root.iter()}
    best = max(known, key=lambda each: len(names.intersection(each.signs)))
    return best if names.intersection(best.signs) else Vocabulary(title=(".//title",))


def header_field(root: Element, field: str, vocabulary: Vocabulary) -> str:
    """A title, author or date, or the value of an XPath; empty where there is none."""
    return next(header_values(root, field, vocabulary), "")


def header_values(root: Element, field: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Every value that a field has, the likeliest first. A date not the work's own says so."""
    if field.lower() in FIELDS:
        paths = getattr(vocabulary, field.lower())
    else:
        paths = [field, f".//{field}"] if starts_with_name(field) else [field]
    for path in paths:
        yield from _values(root, path)
    for path in vocabulary.source_date if field.lower() == "date" else ():
        yield from (f"{date} (source)" for date in _values(root, path))


def first_titles(root: Element, vocabulary: Vocabulary) -> tuple[str, ...]:
    """A few titles from the likeliest place that has any, so that the text is seldom searched."""
    found = (tuple(islice(_values(root, path), _FIRST_TITLES)) for path in vocabulary.title)
    return next(filter(None, found), ())


def unit_titles(unit: Element) -> tuple[str, ...]:
    """Its heading, if it has one. Most units have none, which is seen sooner without XPath."""
    has_heading = next(unit.iterchildren("{*}head", "{*}title"), None) is not None
    return (_heading(unit),) if has_heading else ()


def unit_field(unit: Element, field: str) -> str:
    """The same for a part of a file: its own heading, or an XPath from where it stands."""
    if field.lower() == "title":
        return _heading(unit)
    return "" if field.lower() in FIELDS or field.startswith("/") else _first_value(unit, field)


def _heading(unit: Element) -> str:
    """A mere number follows the heading above it: 'Holy Sonnets. II.'"""
    own = _first_value(unit, _OF_A_UNIT["title"])
    if not own or not NUMERAL.fullmatch(own) or (parent := unit.getparent()) is None:
        return own
    return f"{_heading(parent)} {own}".lstrip()


def header_of(root: Element, vocabulary: Vocabulary, *, in_full: bool) -> Attributes:
    """The text's language, if it names just one, and its metrical symbols; `in_full`, FIELDS."""
    languages, found = [], []
    for header in root.iterchildren("{*}teiHeader"):
        for each in header.iter("{*}language", "{*}metSym"):
            if local_name(each) == "language":
                languages.append(("language", each.get("ident", "")))
            else:
                meaning, symbols = " ".join(_text(each).split()), each.get("value", "").split()
                found += [(METRICAL_SYMBOL + symbol, meaning) for symbol in symbols]
    if len(languages) == 1:
        found = languages + found
    if in_full:
        found += [(field, header_field(root, field, vocabulary)) for field in FIELDS]
    return tuple(found)


def unit_header(unit: Element, header: Attributes) -> Attributes:
    """A unit has its own title or none, and the file's author and date unless it has its own."""
    own = {field: _first_value(unit, path) for field, path in _OF_A_UNIT.items()}
    found = dict(header) | {field: value for field, value in own.items() if value}
    return tuple((found | {"title": _heading(unit)}).items())


def inherited_from(parent: Element | None) -> Attributes:
    """The attributes that hold for all inside an element, each from the nearest that has it."""
    above = () if parent is None else (*reversed(list(parent.iterancestors())), parent)
    found = {key: each.get(key, "") for each in above for key in _INHERITED if key in each.attrib}
    return tuple(found.items())


def told_apart(documents: Sequence[Document], titles: Mapping[str, list[str]]) -> list[Document]:
    """The documents, with no title twice.

    A title that most of them share is the series', and gives way to each one's next. Any other
    that is shared is followed by what differs: a subtitle, or else the document's name.
    """
    sharing = defaultdict(list)
    for number, document in enumerate(documents):
        sharing[document.title].append(number)
    renamed = list(documents)
    for title, numbers in sharing.items():
        if not title or len(numbers) == 1:
            continue
        others = [titles.get(documents[number].name, []) for number in numbers]
        common = set(others[0]).intersection(*others)
        owns = [next((each for each in own if each not in common), "") for own in others]
        uses, is_series = Counter(owns), 2 * len(numbers) > len(documents)
        for number, own in zip(numbers, owns, strict=True):
            name = documents[number].name
            if is_series:
                shown = own if own and uses[own] == 1 else f"{own} ({name})" if own else name
            else:
                shown = f"{title} ({own if own and uses[own] == 1 else name})"
            renamed[number] = documents[number]._replace(title=shown)
    return renamed


def _first_value(context: Element, path: str) -> str:
    return next(_values(context, path), "")


def _values(context: Element, path: str) -> Iterator[str]:
    found = evaluate(context, path)
    for each in found if isinstance(found, list) else [found]:
        if etree.iselement(each):
            dated = each.get("when") or each.get("notBefore") or each.get("from")
            text = (dated if local_name(each).lower().endswith("date") else "") or _text(each)
        else:
            text = f"{each:g}" if isinstance(each, float) else str(each)
        if text := " ".join(HOLE.sub("\ufffd", text).split()):
            yield text


def _text(element: Element) -> str:
    """Parts of a name are kept apart, and its identifiers and notes left out."""
    if not len(element):
        return element.text or ""
    space = "" if (element.text or "").strip() and local_name(element) != "author" else " "
    parts = [element.text or ""]
    for child in element:
        name = local_name(child)
        inner = "" if name in ("idno", "note") else " " if name == "lb" else _text(child)
        parts += [
            space if name.lower().endswith(("name", "names")) else "",
            inner,
            child.tail or "",
        ]
    return "".join(parts)
