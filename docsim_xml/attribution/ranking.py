"""Recipes, ranked by their agreement with an editor's labels."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from docsim_xml.attribution.agreement import BASELINES, NAMED, Agreement, agreement, sampled
from docsim_xml.errors import UsageError, counted
from docsim_xml.model import Corpus
from docsim_xml.progress import track
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import Family, Reading, Recipe, checked
from docsim_xml.scoring.candidates import as_they_stand, studies, with_options
from docsim_xml.scoring.recipes import choose_recipe
from docsim_xml.scoring.study import Study

Labels = Sequence[str | None]


class Ranking(NamedTuple):
    agreements: list[Agreement]
    """The best first."""
    best: Study
    whole: Corpus
    """As the best recipe read it, before the sample was drawn."""
    judged: Labels


def contenders(settings: Mapping[str, Any], *choices: Any) -> list[Recipe]:
    """The usual recipes, after each combination of the recipes, transforms and measures given."""
    asked = _asked_for(settings, *map(_listed, choices))
    return _distinct(asked + as_they_stand(NAMED + BASELINES, settings))


def ranked(
    recipes: Sequence[Recipe], read: Callable[[Reading], tuple[Corpus, Labels]], most: int
) -> Ranking:
    """Judge each on the same `most` labelled documents."""
    agreements: list[Agreement] = []
    drawn: dict[Reading, tuple[Corpus, Labels]] = {}

    def sample(reading: Reading) -> Corpus:
        whole, labels = read(reading)
        part, given = sampled(whole, labels, most)
        drawn[reading] = whole, _judgeable(given)
        return part

    for studied in track(studies(recipes, sample), "Evaluating", len(recipes)):
        reading = studied.recipe.reading
        whole, given = drawn.get(reading) or drawn[replace(reading, paratext="keep")]
        found = agreement(studied, given)
        agreements.append(found)
        agreements.sort(key=_place)
        if agreements[0] is found:
            # The study is copied without its scorers, to spare the memory.
            ranking = Ranking(agreements, replace(studied), whole, given)
    return ranking


def _place(row: Agreement) -> list[float]:
    figures = row.ari, row.nearest_neighbour, row.mean_average_precision
    return [-round(figure, 9) for figure in figures]


def _listed(given: Any) -> list[Any]:
    return list(given) or [None] if isinstance(given, list | tuple) else [given]


def _asked_for(settings: Mapping[str, Any], *lists: list[Any]) -> list[Recipe]:
    """Options alone make a variant of each recipe to which they apply."""
    if not any(map(any, lists)):
        return with_options(NAMED + BASELINES, settings) if only_for(Family, settings) else []
    combinations = product(*lists)
    return [
        choose_recipe(recipe, {**settings, **checked({"transform": t, "measure": m}, Family)}, "")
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


def _judgeable(labels: Labels) -> Labels:
    sizes = Counter(filter(None, labels))
    if len(sizes) < 2 or max(sizes.values()) < 2:
        raise UsageError(
            f"The labels make {counted(len(sizes), 'group')} of {sizes.total():,} documents. "
            "To judge a recipe takes at least two groups, and two documents in one of them."
        )
    return labels
