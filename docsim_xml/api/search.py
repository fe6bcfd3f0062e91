"""`search`: the documents most like a file or a typed passage."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeGuard, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, passage, prepare, settings_for
from docsim_xml.api.keywords import Options
from docsim_xml.api.result import StudyResult, corpus_notes
from docsim_xml.api.single import file_and_part, one_document, part_of
from docsim_xml.errors import UsageError, shortened
from docsim_xml.explain.explanation import Explainer
from docsim_xml.model import Corpus, Document
from docsim_xml.output.search import shown_nearest
from docsim_xml.output.tables import Table
from docsim_xml.read.corpus import is_xml
from docsim_xml.read.discover import TESTBED, kind_of, resolved
from docsim_xml.recipe.files import recipe_toml
from docsim_xml.recipe.options import Reading, whole_number
from docsim_xml.scoring.recipes import RecipeSource
from docsim_xml.scoring.search import Nearest, nearest

_PICTURES = (".svg", ".pdf", ".eps", ".png", ".tif", ".tiff", ".jpg", ".jpeg")
_MOST_EXPLAINED = 20
_TITLE_LENGTH = 50


class Hit(NamedTuple):
    document: str
    similarity: float


class Search(StudyResult):
    """The nearest documents, nearest first."""

    SUFFIXES = (*StudyResult.SUFFIXES, *_PICTURES)

    def __init__(self, found: Nearest, notes: list[str]) -> None:
        super().__init__(found.study)
        self._found, self._notes = found, notes
        names = (self.study.documents[each].name for each in found.documents)
        self.hits = list(map(Hit, names, found.similarities))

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
        return self.study.documents[self._found.query].shown_name

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix not in _PICTURES:
            return super().write(suffix, stream)
        from docsim_xml.output.figures import Style, draw_ranking

        names = [self.study.documents[each].shown_name for each in self._found.documents]
        scores, skipped = [hit.similarity for hit in self], len(self.study.corpus.skipped)
        recipe = str(self.recipe), recipe_toml(self.recipe)
        figure = draw_ranking(self._query_name, names, scores, *recipe, Style(), skipped)
        stream.write(figure.render(suffix))
        return None

    def __rich__(self) -> RenderableType:
        explainer, found = Explainer(self.study), self._found
        first = found.documents[:_MOST_EXPLAINED]
        return shown_nearest(found, (explainer.in_brief(found.query, each) for each in first))


def search(
    query: Sources,
    sources: Sources,
    recipe: RecipeSource = None,
    *,
    top: int = 10,
    **options: Unpack[Options],
) -> Search:
    """The documents nearest to a query.

    The query is scored as one more document of the corpus, so it takes part in any weighting. But
    under `versions` a typed passage scores by the share of its runs of two and three words that a
    document holds.

    Parameters
    ----------
    query
        One document, or its name in the corpus. Any other string is a passage.
    sources, recipe, **options
        See `docsim_xml`. The default recipe is `versions`. For many searches, `load` the sources.
    top
        How many to list.

    Returns
    -------
    Search
        Never with the query itself.

    Raises
    ------
    DocsimError
        If the query has no features, or nothing else has.

    Examples
    --------
    >>> search("soaked in lime for several days", "testbed:articles", top=1).hits
    [Hit(document='parchment-1', similarity=1.0)]
    """
    top = whole_number("top", top, 1)
    corpus, chosen = prepare(sources, recipe, options, "versions")
    named = _named(query, corpus)
    if isinstance(named, Corpus):
        asked = named
    else:
        asked = _query(named or query, chosen.reading, settings_for(sources, options))
    (document,) = asked
    same = _from_same_place(asked, corpus)
    notes = corpus_notes(corpus)
    if named:
        remedy = "To search for it as a word, add a full stop."
        notes.insert(1, f"The query is the document named {query!s}, and is not listed. {remedy}")
    elif same:
        notes.insert(1, "The query is in the corpus, and is not listed.")
    if len(same) == 1:  # It must not count twice in the corpus's statistics.
        (document,) = same
    else:
        corpus = replace(corpus, documents=(*corpus, document), inputs=corpus.inputs | asked.inputs)
    is_typed = not named and _is_typed(query)
    return Search(nearest(corpus, chosen, document, barred=same, top=top, is_typed=is_typed), notes)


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


def _named(query: Sources, corpus: Corpus) -> Corpus | str | None:
    """The document that results call by this name or, if it was cut into units, its file."""
    if not _is_plain_text(query):
        return None
    for document in corpus:
        if document.name == query:
            return Corpus((document,))
    files = (each.file for each in corpus if each.name == f"{query}#{part_of(each)}")
    return next(files, None) if corpus.inputs else None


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
