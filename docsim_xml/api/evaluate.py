"""`evaluate`: which recipe agrees best with an editor's labels."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, settings_for, several_documents
from docsim_xml.api.keywords import TuningOptions
from docsim_xml.api.labelled import LabelledResult, needed_labels
from docsim_xml.attribution.agreement import SAMPLE, Agreement
from docsim_xml.attribution.ranking import Labels, Ranking, contenders, ranked
from docsim_xml.model import Corpus
from docsim_xml.output.evaluation import sample_notes, shown_ranking
from docsim_xml.output.tables import Table
from docsim_xml.read.labels import LabelSource, in_column
from docsim_xml.recipe.options import Reading, whole_number
from docsim_xml.scoring.recipes import RecipeSource


class Evaluation(LabelledResult):
    """`ranking` has the best first, and `recipe` is that best one."""

    def __init__(self, ranking: Ranking, source: LabelSource | None) -> None:
        super().__init__(ranking.best, source, ranking.whole)
        self.ranking: Sequence[Agreement] = ranking.agreements
        self._judged = list(filter(None, ranking.judged))
        self._labelled = sum(map(bool, self.given.values))

    def __iter__(self) -> Iterator[Agreement]:
        return iter(self.ranking)

    def table(self) -> Table:
        return Table(Agreement._fields, self.ranking)

    def about(self) -> dict[str, Any]:
        return super().about() | {"labelled": self._labelled, "judged": len(self._judged)}

    def notes_with_flags(self) -> list[str]:
        return super().notes_with_flags() + sample_notes(len(self._judged), self._labelled)

    def __rich__(self) -> RenderableType:
        return shown_ranking(self.ranking, self._judged, self._labelled)


def evaluate(
    sources: Sources,
    labels: LabelSource | None = None,
    recipe: RecipeSource | Sequence[RecipeSource] = None,
    *,
    label_column: str | int | None = None,
    transform: str | Sequence[str] | None = None,
    measure: str | Sequence[str] | None = None,
    sample: int | None = None,
    **options: Unpack[TuningOptions],
) -> Evaluation:
    """Rank recipes by their agreement with an editor's labels.

    The order is by the adjusted Rand index of their groups, cut at the number of labels; then by
    nearest-neighbour accuracy and mean average precision. With n the number of pairs that share
    both group and label, the index is

        (n - n by chance) / (n at most - n by chance)

    Parameters
    ----------
    sources, labels, label_column, **options
        See `docsim_xml`.
    recipe, transform, measure
        One or several of each. Their combinations are ranked beside the named recipes, the paper's
        and TF-IDF.
    sample
        Judge at most so many documents, the same each time; by default 5,000.

    Returns
    -------
    Evaluation

    Raises
    ------
    UsageError
        Unless there are two labels, and two documents with one of them.

    Examples
    --------
    >>> evaluate("testbed:poems", "testbed:poems/labels.csv").ranking[0].recipe
    'form'

    References
    ----------
    Hubert and Arabie (1985), for the index.
    """
    sample = SAMPLE if sample is None else whole_number("sample", sample, 3)
    labels = in_column(labels, label_column)
    settings = settings_for(sources, options)
    recipes = contenders(settings, recipe, transform, measure)
    sources = list(sources) if isinstance(sources, Iterator) else sources

    known: dict[tuple[str, ...], Labels] = {}

    def read(reading: Reading) -> tuple[Corpus, Labels]:
        corpus = several_documents(sources, reading, settings)
        names = tuple(document.name for document in corpus)
        if names not in known:
            known[names] = needed_labels(labels, corpus).values
        return corpus, known[names]

    return Evaluation(ranked(recipes, read, sample), labels)
