"""What a query stands for: a document of the corpus, another, or a typed passage."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from docsim_xml.api.corpus import Sources, file_and_part, part_of, passage
from docsim_xml.api.single import one_document
from docsim_xml.errors import UsageError, shortened
from docsim_xml.model import Corpus, Document
from docsim_xml.read.corpus import is_xml
from docsim_xml.read.discover import TESTBED, kind_of, resolved
from docsim_xml.recipe.options import Reading
from docsim_xml.text.tagged import as_tags, word_attribute

_TITLE_LENGTH = 50


class Query(NamedTuple):
    document: Document
    inputs: frozenset[str]
    same: list[int]
    """The documents of the corpus that are the query or, if it is a whole file, its parts."""
    is_typed: bool
    notes: list[str]


def read_query(query: Sources, corpus: Corpus, settings: Mapping[str, Any]) -> Query:
    named = _named(query, corpus) if _is_plain_text(query) else None
    asked = named if isinstance(named, Corpus) else _query(named or query, corpus.reading, settings)
    same = _from_same_place(asked, corpus)
    notes = ["The query is in the corpus, and is not listed."] if same else []
    if named:
        remedy = "To search for it as a word, add a full stop."
        notes = [f"The query is the document named {query!s}, and is not listed. {remedy}"]
    notes += [str(each) for each in asked.notices if not (each.option or each in corpus.notices)]
    return Query(asked[0], asked.inputs, same, not named and _is_typed(query), notes)


def _is_plain_text(query: Sources) -> TypeGuard[str]:
    """Whether it is a string that is neither XML nor a path that exists."""
    if not isinstance(query, str) or is_xml(query) or query.lower().startswith(TESTBED):
        return False
    return not any(os.path.exists(resolved(path)) for path in (query, query.partition("#")[0]))


def _is_typed(query: Sources) -> TypeGuard[str]:
    """A mistyped file name must be reported, not searched for."""
    if not _is_plain_text(query):
        return False
    is_one_path = os.sep in query and len(query.split()) == 1
    return not is_one_path and not kind_of(query.partition("#")[0])


def _named(query: str, corpus: Corpus) -> Corpus | str | None:
    """The document that results call by this name or, if it was cut into units, its file."""
    alike = [corpus[number] for number in _numbers(corpus, _stem).get(query.partition("#")[0], ())]
    for document in alike:
        if document.name == query:
            return Corpus((document,))
    files = (each.file for each in alike if each.name == f"{query}#{part_of(each)}")
    return next(files, None) if corpus.inputs else None


def _query(query: Sources, reading: Reading, settings: Mapping[str, Any]) -> Corpus:
    """A unit cuts the corpus. It applies to the query if that has just one, or names one."""
    if _is_typed(query):
        text = " ".join(query.split())
        title = shortened(text, _TITLE_LENGTH)
        typed = passage(query, f"“{title}”")
        if word_attribute(reading.words_from).holds_tags:
            typed = as_tags(typed, reading.words_from)
        return Corpus((typed,))
    if reading.unit and not file_and_part(query)[1]:
        try:
            return one_document(query, reading, settings)
        except UsageError:
            reading = replace(reading, unit="")
    return one_document(query, reading, settings)


def _from_same_place(asked: Corpus, corpus: Corpus) -> list[int]:
    (query,) = asked
    if not asked.inputs:
        alike = _numbers(corpus, _stem).get(_stem(query), ())
        return [number for number in alike if corpus[number] == query]
    place, part = Path(resolved(query.file)), part_of(query)
    return [
        number
        for file, numbers in (_numbers(corpus, _file) if corpus.inputs else {}).items()
        if place.stem in file and Path(file).stem == place.stem
        if Path(resolved(file)).resolve() == place.resolve()
        for number in numbers
        if part in ("", part_of(corpus[number]))
    ]


def _numbers(corpus: Corpus, key: Callable[[Document], str]) -> dict[str, list[int]]:
    """The documents by a key. Going through them all would take longer than a search."""

    def grouped() -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, document in enumerate(corpus):
            found.setdefault(key(document), []).append(number)
        return found

    return corpus.remembered(key.__name__, (), grouped)


def _stem(document: Document) -> str:
    return document.name.partition("#")[0]


def _file(document: Document) -> str:
    return document.file
