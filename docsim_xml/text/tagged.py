"""Words that an attribute gives in place of those written: @lemma, @norm, @pos."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from docsim_xml.model import TEXT, Amendment, Document
from docsim_xml.text.nodes import read_nodes
from docsim_xml.text.roles import role_of

_WORD_FORMS = re.compile(
    r"(?i)(?!.*(ref|id)$)(.*(lem|norm|orig|word|token|spell).*|(base_?|surface_?|word_?)?form"
    r"|reg|corr|sic|expan|abbr|hw|base|stem|root|surface|text|content|value|mod(ern)?|translit.*)"
)
_ROLES_OF_WORDS = (
    None, "word", "inline", "name", "tight", "indented", "join-left", "join-right", "join-both",
)  # fmt: skip
_WORD = "w"


class WordAttribute(NamedTuple):
    name: str
    element: str
    """The only one on which it counts, if any."""
    holds_tags: bool
    """Tags keep their case and never mix with written words. Other values are forms of words."""

    def value(self, document: Document, node: int) -> str:
        for key, value in document.attributes[node]:
            if key.rpartition("}")[2] == self.name and self.element in ("", document.names[node]):
                return "_".join(value.split())
        return ""


@cache
def word_attribute(asked: str) -> WordAttribute:
    """From `lemma`, `@lemma` or `w/@lemma`. Prefixes make no difference."""
    element, _, name = (part.rpartition(":")[2] for part in asked.replace("@", "").rpartition("/"))
    return WordAttribute(name, element.strip("/"), bool(name) and not _WORD_FORMS.fullmatch(name))


def as_tags(typed: Document, words_from: str) -> Document:
    """Plain text whose words are themselves tags, as in a query."""
    texts = {n: Amendment(text=b" %b " % text) for n, text in enumerate(typed.texts) if text}
    return typed._replace(
        origin=typed.origin._replace(words_from=words_from),
        amendments={
            typed.parents[node]: text for node, text in texts.items() if typed.names[node] == TEXT
        },
    )


def values_of(document: Document, left_out: Collection[int]) -> dict[int, str]:
    """By node: the value of each tagged word that is read, and '' for what repeats such a word."""
    attribute = word_attribute(document.origin.words_from)
    names, ends = document.names, document.ends
    read = read_nodes(document, left_out)
    stated = {
        node: value
        for node, attributes in enumerate(document.attributes)
        if attributes and (value := attribute.value(document, node))
    }
    values, resume = {}, 0
    for node, value in stated.items():
        if node < resume or not read[node] or not _is_a_word(document, node, stated):
            continue
        resume = ends[node]
        texts = [read[each] for each in range(node + 1, resume) if names[each] == TEXT]
        if any(texts) or not texts:
            values[node] = "" if _continues(document, node) else value
    return values | dict.fromkeys(_contractions(document, values), "")


def _is_a_word(document: Document, node: int, stated: Collection[int]) -> bool:
    """A sentence or a phrase may have the attribute too, and so may a part of a word."""
    names, inner = document.names, range(node + 1, document.ends[node])
    if names[node] == _WORD:
        return not any(names[each] == _WORD and each in stated for each in inner)
    is_named = bool(word_attribute(document.origin.words_from).element)
    if not is_named and role_of(document, node) not in _ROLES_OF_WORDS:
        return False
    return not any(each in stated or names[each] == _WORD for each in inner)


def _continues(document: Document, node: int) -> bool:
    """Whether it is a later part of a word that other markup has split."""
    return any(
        key == "prev" or (key == "part" and value in ("M", "F"))
        for key, value in document.attributes[node]
    )


def _contractions(document: Document, values: Collection[int]) -> Iterator[int]:
    """The written form, where its parts give the values: <w>du<w lemma="de"/><w lemma="le"/></w>"""
    parts = defaultdict(list)
    for node in values:
        if node and document.names[node] == document.names[document.parents[node]]:
            parts[document.parents[node]].append(node)
    for whole, inner in parts.items():
        if all(document.ends[each] == each + 1 for each in inner):
            yield from (each for each in document.children(whole) if document.names[each] == TEXT)
