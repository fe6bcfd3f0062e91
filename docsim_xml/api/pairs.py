"""`pairs`: every similar pair in a corpus, or between two."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import (
    Sources,
    prepare,
    settings_for,
    with_second_side,
)
from docsim_xml.api.keywords import Options
from docsim_xml.api.result import StudyResult
from docsim_xml.measures.scorer import Wanted
from docsim_xml.model import Document
from docsim_xml.output.pairs import PairsView
from docsim_xml.output.tables import Table
from docsim_xml.recipe.options import number, whole_number
from docsim_xml.scoring.pairs import PairSearch, pair_search
from docsim_xml.scoring.recipes import RecipeSource
from docsim_xml.scoring.study import study


class Pair(NamedTuple):
    """Two documents, each with its `name`, `file` and `line`."""

    a: Document
    b: Document
    similarity: float


class Pairs(StudyResult):
    """Iterate for each Pair. None is kept: they are found anew each time that they are read."""

    def __init__(self, search: PairSearch, *, places: bool, text: bool) -> None:
        super().__init__(search.study)
        self._search, self._view = search, PairsView(search, places=places, text=text)

    def __iter__(self) -> Iterator[Pair]:
        documents = self.study.documents
        return (Pair(documents[a], documents[b], score) for a, b, score in self._search.numbered())

    @property
    def chance_levels(self) -> dict[int, float]:
        """By least length in features, the score from which pairs are listed, unless asked for."""
        return dict(self._search.chance.levels) if self._search.chance else {}

    def table(self) -> Table:
        return self._view.table()

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix == ".csv":
            self._view.write_csv(stream)
        else:
            super().write(suffix, stream)

    def check_room(self, path: Path) -> None:
        self._view.check_room(path)

    def _remarks(self) -> list[str]:
        return [*self._view.notes(), *super()._remarks()]

    def __rich__(self) -> RenderableType:
        return self._view.shown


def pairs(
    sources: Sources,
    recipe: RecipeSource = None,
    *,
    min: float | None = None,
    top: int | None = None,
    against: Sources | None = None,
    across_files: bool = False,
    min_words: int = 0,
    places: bool = False,
    text: bool = False,
    **options: Unpack[Options],
) -> Pairs:
    """The similar pairs in a corpus, or between two.

    The scores are those of `matrix`, and no pair is missed; but the matrix is never held.

    Parameters
    ----------
    sources, recipe, **options
        See `docsim_xml`. The default recipe is `versions`.
    min
        Each pair at or above this, once. With neither this nor `top`, those above chance.
    top
        Each document's so many nearest.
    against
        Further sources, from which each `b` comes.
    across_files
        Leave out pairs within one file.
    min_words
        Leave out shorter documents.
    places, text
        Add files and lines to the CSV; or those and the texts.

    Returns
    -------
    Pairs

    Raises
    ------
    DocsimError
        If there is nothing to pair.

    Examples
    --------
    >>> len(list(pairs("testbed:articles", transform="words", measure="Js", top=2)))
    24
    """
    least = 0 if min is None else number("min", min, "a similarity from 0 to 1, such as 0.8", 1)
    nearest = 0 if top is None else whole_number("top", top, 1)
    wanted = None if min is None and top is None else Wanted(least, nearest)
    min_words = whole_number("min_words", min_words, 0)
    corpus, chosen = prepare(sources, recipe, options, "versions", is_partial=against is not None)
    settings = settings_for(sources, options)
    corpus, first_side = with_second_side(corpus, against, chosen.reading, settings)
    search = pair_search(
        study(corpus, chosen), wanted, first_side=first_side, across_files=across_files,
        min_words=min_words, scheduler=settings.get("scheduler", ""),
    )  # fmt: skip
    return Pairs(search, places=places, text=text)
