"""`reuse`: the passages that long texts share."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for, settings_for, with_second_side
from docsim_xml.api.keywords import ReadingOptions
from docsim_xml.api.result import CorpusResult
from docsim_xml.collate.reuse import Findings, SharedPassage, shared_passages
from docsim_xml.errors import DocsimError, counted
from docsim_xml.model import Corpus
from docsim_xml.output.figures import SUFFIXES, Figure, Style
from docsim_xml.output.figures.dot_plot import draw_dot_plot
from docsim_xml.output.reuse import reuse_notes, reuse_table, shown_reuse, summary
from docsim_xml.output.tables import Table, write_json
from docsim_xml.recipe.files import files_named_in
from docsim_xml.recipe.options import Intake, Reading, Recipe, checked, number
from docsim_xml.scoring.recipes import choose_recipe


class Reuse(CorpusResult):
    """Iterate for each SharedPassage, by document and then by place."""

    SUFFIXES = SUFFIXES

    def __init__(self, findings: Findings, corpus: Corpus, recipe: Recipe, style: Style) -> None:
        super().__init__(corpus, files_named_in(recipe))
        self._findings, self._style = findings, style
        self._passages = list(chain(*findings.couples))
        self._is_alone = len(corpus) == 1

    def __iter__(self) -> Iterator[SharedPassage]:
        return iter(self._passages)

    def __len__(self) -> int:
        return len(self._passages)

    @property
    def summary(self) -> str:
        """The answer in a sentence."""
        return summary(self._findings, is_alone=self._is_alone)

    def dot_plot(self) -> Figure:
        """Of the two documents that share most."""
        couples, skipped = len(self._findings.couples), len(self.corpus.skipped)
        if not couples:
            raise DocsimError(f"There is nothing to draw. {self.summary}")
        notes = [f"Of {couples:,} pairs of texts, this one shares most."] if couples > 1 else []
        notes += [f"{counted(skipped, 'file')} skipped."] if skipped else []
        return draw_dot_plot(self._findings.closest(1)[0], notes, self._style)

    def table(self) -> Table:
        return reuse_table(self._passages, whole_texts=False)

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix in self.SUFFIXES:
            stream.write(self.dot_plot().render(suffix))
        elif suffix == ".json":
            write_json(reuse_table(self._passages, whole_texts=True), self.about, stream)
        else:
            super().write(suffix, stream)

    def about(self) -> dict[str, Any]:
        return super().about() | {"summary": self.summary}

    def _remarks(self) -> list[str]:
        return list(reuse_notes(self._findings))

    def __rich__(self) -> RenderableType:
        return shown_reuse(self._findings, is_alone=self._is_alone)


def reuse(
    sources: Sources,
    *,
    against: Sources | None = None,
    width: float = Style.width,
    greyscale: bool = False,
    **options: Unpack[ReadingOptions],
) -> Reuse:
    """The passages that texts share, through rewording and respelling; or that one text repeats.

    Rare phrases are chained and aligned. A passage counts if its words agree more than the corpus's
    own frequencies of words and phrases can explain. Its similarity is 2p / (m + n), for sides of m
    and n words of which p pair off; words that are only spelt alike count in part.

    Parameters
    ----------
    sources, **options
        See `docsim_xml`.
    against
        Further sources, from which each `b` comes.
    width, greyscale
        Of the dot plot; the width is in millimetres.

    Returns
    -------
    Reuse

    Raises
    ------
    DocsimError
        If there are no words to compare, or over 30 million.

    Examples
    --------
    >>> found = reuse("testbed:articles/tide-1", against="testbed:articles/tide-2")
    >>> {passage.b.document.name for passage in found}
    {'tide-2'}
    """
    style = Style(number("width", width, "a number of millimetres"), greyscale)
    settings = settings_for(sources, checked(options, Reading, Intake))
    recipe = choose_recipe(None, settings, "")
    corpus = corpus_for(sources, recipe.reading, settings, is_partial=True)
    corpus, first_side = with_second_side(corpus, against, recipe.reading, settings)
    findings = shared_passages(corpus.documents, first_side)
    return Reuse(findings, corpus, recipe, style)
