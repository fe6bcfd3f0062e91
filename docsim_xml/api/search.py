"""`search`: the documents most like a file or a typed passage."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from rich.console import Group, RenderableType

from docsim_xml.analysis.evidence import Evidence
from docsim_xml.analysis.recipes import RecipeSource
from docsim_xml.analysis.search import for_passage, holding, nearest
from docsim_xml.analysis.study import Study, study, without_features
from docsim_xml.api.corpus import Sources, passage, prepare, settings_for
from docsim_xml.api.result import StudyResult, corpus_notes
from docsim_xml.api.single import file_and_part, one_document, part_of
from docsim_xml.arrays import Floats, Ints
from docsim_xml.errors import DocsimError, UsageError, shortened
from docsim_xml.model import Corpus, Document
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table
from docsim_xml.read.corpus import is_xml
from docsim_xml.read.discover import TESTBED, kind_of, resolved
from docsim_xml.recipe.files import recipe_toml
from docsim_xml.recipe.options import Reading

_PICTURES = (".svg", ".pdf", ".eps", ".png", ".tif", ".tiff", ".jpg", ".jpeg")
_MOST_EXPLAINED = 20
_TITLE_LENGTH = 50


class Hit(NamedTuple):
    document: str
    similarity: float


class Search(StudyResult):
    """The nearest documents, nearest first."""

    SUFFIXES = (*StudyResult.SUFFIXES, *_PICTURES)

    def __init__(
        self, studied: Study, query: int, found: tuple[Ints, Floats], notes: list[str]
    ) -> None:
        super().__init__(studied)
        self._query, self._found, self._notes = query, found[0].tolist(), notes
        names = (studied.documents[each].name for each in self._found)
        self.hits = list(map(Hit, names, found[1].tolist()))

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def table(self) -> Table:
        return Table(Hit._fields, self.hits)

    def about(self) -> dict[str, Any]:
        return super().about() | {"query": self._query_name}

    def notes(self) -> list[str]:
        read, *left_out = self._notes
        return [read, *super().notes()[1 : 1 + bool(self.study.unscored)], *left_out]

    @property
    def _query_name(self) -> str:
        return self.study.documents[self._query].shown_name

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix not in _PICTURES:
            return super().write(suffix, stream)
        from docsim_xml.output.figures import Style, draw_ranking

        names = [self.study.documents[each].shown_name for each in self._found]
        scores, skipped = [hit.similarity for hit in self], len(self.study.corpus.skipped)
        recipe = str(self.recipe), recipe_toml(self.recipe)
        figure = draw_ranking(self._query_name, names, scores, *recipe, Style(), skipped)
        stream.write(figure.render(suffix))
        return None

    def __rich__(self) -> RenderableType:
        evidence = Evidence(self.study)
        rows = [
            (
                self.study.documents[number].shown_name,
                hit.similarity,
                evidence.between(self._query, number) if rank < _MOST_EXPLAINED else "",
            )
            for rank, (number, hit) in enumerate(zip(self._found, self.hits, strict=True))
            if hit.similarity > 0
        ]
        subject = f"{self._query_name} under {self.recipe}"
        if not rows:
            return safe(f"No document has anything in common with {subject}.")
        table = shown_table(Table((*Hit._fields, "in common"), rows), f"Nearest to {subject}")
        return Group(table, *["No other has anything in common."] * (len(rows) < len(self.hits)))


def search(
    query: Sources, sources: Sources, recipe: RecipeSource = None, *, top: int = 10, **options: Any
) -> Search:
    """The `top` documents nearest to a query, under `versions` unless told otherwise.

    The query is one document or, as a string that is neither a path nor XML, a passage.

    >>> search("soaked in lime for several days", "testbed:articles", top=1).hits
    [Hit(document='parchment-1', similarity=1.0)]
    """
    if not isinstance(top, Integral) or top < 1:
        raise UsageError(f"top takes a whole number from 1, not {top!r}.")
    corpus, chosen = prepare(sources, recipe, options, "versions")
    asked = _query(query, chosen.reading, settings_for(sources, options))
    (document,) = asked
    same = _from_same_place(asked, corpus)
    notes = corpus_notes(corpus)
    notes[1:1] = ["The query is in the corpus, and is not listed."] * bool(same)
    if len(same) == 1:  # It must not count twice in the corpus's statistics.
        (document,) = same
    else:
        corpus = replace(corpus, documents=(*corpus, document), inputs=corpus.inputs | asked.inputs)
    of_words = for_passage(chosen) if _is_typed(query) else None
    studied = study(corpus, of_words or chosen, at_least=0)
    numbers = {id(each): number for number, each in enumerate(studied.documents)}
    if id(document) not in numbers:
        raise DocsimError(without_features([document], studied.recipe))
    number = numbers.pop(id(document))
    for each in same:
        numbers.pop(id(each), None)
    if not numbers:
        cause = studied.unscored and without_features(studied.unscored, chosen)
        raise DocsimError(cause or "There is nothing to search but the query itself.")
    others = np.fromiter(numbers.values(), int)
    if not of_words:
        return Search(studied, number, nearest(studied, number, others, top), notes)
    titled = replace(chosen, title=f"{chosen}, by the share of the passage found")
    found = holding(studied.tokens[0], number, others, top)
    return Search(replace(studied, recipe=titled), number, found, notes)


def _is_typed(query: Sources) -> bool:
    """A mistyped file name must be reported, not searched for."""
    if not isinstance(query, str) or is_xml(query):
        return False
    file = query.partition("#")[0]
    if query.lower().startswith(TESTBED) or any(os.path.exists(resolved(p)) for p in (query, file)):
        return False
    return not kind_of(file) and not (os.sep in query and len(query.split()) == 1)


def _query(query: Sources, reading: Reading, settings: Mapping[str, Any]) -> Corpus:
    """A unit cuts the corpus. It applies to the query if that has just one, or names one."""
    if _is_typed(query):
        text = " ".join(query.split())
        title = shortened(text, _TITLE_LENGTH)
        return Corpus((passage(query, f"“{title}”"),))
    if reading.unit and not file_and_part(query)[1]:
        try:
            return one_document(query, reading, settings)
        except UsageError:
            reading = replace(reading, unit="")
    return one_document(query, reading, settings)


def _from_same_place(asked: Corpus, corpus: Corpus) -> list[Document]:
    """The query itself among the documents or, if it is a whole file, the parts of it."""
    (query,) = asked
    if not asked.inputs:
        return [each for each in corpus if each.name == query.name and each == query]
    place, part = Path(resolved(query.file)), part_of(query)
    files = {each.file for each in corpus} if corpus.inputs else ()
    named_alike = (file for file in files if Path(file).stem == place.stem)
    same = {file for file in named_alike if Path(resolved(file)).resolve() == place.resolve()}
    return [each for each in corpus if each.file in same and part in ("", part_of(each))]
