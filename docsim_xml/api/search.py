"""`search`: the documents most like a file or a typed passage."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, prepare, settings_for
from docsim_xml.api.keywords import Options
from docsim_xml.api.query import Query, read_query
from docsim_xml.api.result import StudyResult
from docsim_xml.explain.explanation import Explainer
from docsim_xml.model import Corpus
from docsim_xml.output.figures import SUFFIXES, Style
from docsim_xml.output.search import ranking_picture, shown_nearest
from docsim_xml.output.tables import Table
from docsim_xml.recipe.options import number, whole_number
from docsim_xml.scoring.recipes import RecipeSource
from docsim_xml.scoring.search import Nearest, nearest

_MOST_EXPLAINED = 20


class Hit(NamedTuple):
    document: str
    similarity: float


class Search(StudyResult):
    """The nearest documents, nearest first."""

    SUFFIXES = SUFFIXES

    def __init__(self, found: Nearest, corpus: Corpus, query: Query, style: Style) -> None:
        super().__init__(found.study, corpus)
        self._found, self._query, self._style = found, query, style
        names = (self.study.documents[each].name for each in found.documents)
        self.hits: list[Hit] = list(map(Hit, names, found.similarities))

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def table(self) -> Table:
        return Table(Hit._fields, self.hits)

    def about(self) -> dict[str, Any]:
        return super().about() | {"query": self._found.query.shown_name}

    def inputs(self) -> Iterable[str | Path]:
        return chain(super().inputs(), self._query.inputs)

    def _remarks(self) -> list[str]:
        return [*self._query.notes, *super()._remarks()]

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix in self.SUFFIXES:
            stream.write(ranking_picture(self._found, self._style).render(suffix))
        else:
            super().write(suffix, stream)

    def __rich__(self) -> RenderableType:
        studied, query = self._found.with_query()
        explainer = Explainer(replace(studied, recipe=self.recipe))
        first = self._found.documents[:_MOST_EXPLAINED]
        return shown_nearest(self._found, (explainer.in_brief(query, each) for each in first))


def search(
    query: Sources,
    sources: Sources,
    recipe: RecipeSource = None,
    *,
    top: int = 10,
    width: float = Style.width,
    greyscale: bool = False,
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
    width, greyscale
        Of the chart; the width is in millimetres.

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
    style = Style(number("width", width, "a number of millimetres"), greyscale)
    corpus, chosen = prepare(sources, recipe, options, "versions")
    asked = read_query(query, corpus, settings_for(sources, options))
    found = nearest(
        corpus, chosen, asked.document, same=asked.same, top=top, is_typed=asked.is_typed
    )
    return Search(found, corpus, asked, style)
