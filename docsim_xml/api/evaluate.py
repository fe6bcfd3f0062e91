"""`evaluate`: which recipe agrees best with an editor's labels."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, settings_for, several_documents
from docsim_xml.api.keywords import TuningOptions
from docsim_xml.api.labelled import LabelledResult, needed_labels
from docsim_xml.attribution.agreement import BASELINES, NAMED, SAMPLE, Agreement, agreement, sampled
from docsim_xml.errors import UsageError, counted
from docsim_xml.model import Corpus
from docsim_xml.output.evaluation import sample_notes, shown_ranking
from docsim_xml.output.tables import Table
from docsim_xml.progress import track
from docsim_xml.read.labels import LabelSource, in_column
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import Family, Reading, Recipe, whole_number
from docsim_xml.scoring.candidates import as_they_stand, studies, with_options
from docsim_xml.scoring.recipes import RecipeSource, choose_recipe
from docsim_xml.scoring.study import Study


class Evaluation(LabelledResult):
    """`ranking` has the best first, and `recipe` is that best one."""

    def __init__(
        self,
        best: Study,
        source: LabelSource | None,
        ranking: Sequence[Agreement],
        whole: Corpus,
        judged: Sequence[str | None],
    ) -> None:
        super().__init__(best, source, whole)
        self.ranking: Sequence[Agreement] = ranking
        self._judged = list(filter(None, judged))
        self._labelled = sum(map(bool, self.given.values))

    def __iter__(self) -> Iterator[Agreement]:
        return iter(self.ranking)

    def table(self) -> Table:
        return Table(Agreement._fields, self.ranking)

    def about(self) -> dict[str, Any]:
        return super().about() | {"labelled": self._labelled, "judged": len(self._judged)}

    def notes(self) -> list[str]:
        return super().notes() + sample_notes(len(self._judged), self._labelled)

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
    sample: int = SAMPLE,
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
        Judge at most so many documents, the same each time.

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
    sample = whole_number("sample", sample, 3)
    labels = in_column(labels, label_column)
    settings = settings_for(sources, options)
    recipes = _asked_for(settings, *map(_listed, (recipe, transform, measure)))
    recipes = _distinct(recipes + as_they_stand(NAMED + BASELINES, settings))
    sources = list(sources) if isinstance(sources, Iterator) else sources
    ranking: list[Agreement] = []
    drawn: dict[Reading, tuple[Corpus, Sequence[str | None]]] = {}

    def read(reading: Reading) -> Corpus:
        whole = several_documents(sources, reading, settings)
        part, given = sampled(whole, needed_labels(labels, whole).values, sample)
        drawn[reading] = whole, _checked(given)
        return part

    for studied in track(studies(recipes, read), "Evaluating", len(recipes)):
        reading = studied.recipe.reading
        whole, given = drawn.get(reading) or drawn[replace(reading, paratext="keep")]
        found = agreement(studied, given)
        ranking.append(found)
        ranking.sort(key=lambda row: [-round(figure, 9) for figure in row[1:4]])
        if ranking[0] is found:
            # The study is copied without its scorers, to spare the memory.
            best, corpus, judged = replace(studied), whole, given
    return Evaluation(best, labels, ranking, corpus, judged)


def _listed(given: Any) -> list[Any]:
    return list(given) or [None] if isinstance(given, list | tuple) else [given]


def _asked_for(settings: Mapping[str, Any], *lists: list[Any]) -> list[Recipe]:
    """Options alone make a variant of each recipe to which they apply."""
    if not any(map(any, lists)):
        return with_options(NAMED + BASELINES, settings) if only_for(Family, settings) else []
    combinations = product(*lists)
    return [
        choose_recipe(
            recipe, {**settings, **settings_for(None, {"transform": t, "measure": m})}, ""
        )
        for recipe, t, m in combinations
    ]


def _distinct(recipes: list[Recipe]) -> list[Recipe]:
    """Each once, and under a title of its own."""
    found = {(each.families, each.reading): each for each in reversed(recipes)}
    titles: Counter[str] = Counter()
    distinct = []
    for each in sorted(found.values(), key=recipes.index):
        titles[str(each)] += 1
        number = titles[str(each)]
        distinct.append(each if number == 1 else replace(each, title=f"{each} [{number}]"))
    return distinct


def _checked(labels: Sequence[str | None]) -> Sequence[str | None]:
    sizes = Counter(filter(None, labels))
    if len(sizes) < 2 or max(sizes.values()) < 2:
        raise UsageError(
            f"The labels make {counted(len(sizes), 'group')} of {sizes.total():,} documents. "
            "To judge a recipe takes at least two groups, and two documents in one of them."
        )
    return labels
