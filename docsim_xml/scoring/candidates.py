"""The recipes that `compare` and `evaluate` set side by side."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from docsim_xml.errors import UsageError
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.model import Corpus
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import Family, Reading, Recipe
from docsim_xml.scoring.recipes import choose_recipe
from docsim_xml.scoring.study import Study, study

Choice = Mapping[str, str]
"""A recipe's name under "recipe", or the options of a plain one."""


def plain(measure: str, transform: str, **options: str) -> Choice:
    return {"measure": measure, "transform": transform, **options}


def as_they_stand(choices: Iterable[Choice], settings: Mapping[str, Any]) -> list[Recipe]:
    """The recipes, with only the settings that say how files are read."""
    return [_recipe(choice, only_for(Reading, settings)) for choice in choices]


def with_options(choices: Iterable[Choice], settings: Mapping[str, Any]) -> list[Recipe]:
    """The recipes, each with those of the settings that apply to it. Each must apply to some."""
    given, recipes = only_for(Family, settings), []
    refusals: dict[str, UsageError] = {}
    unused = set(given)
    for choice in choices:
        fitting = only_for(Reading, settings)
        for key, value in given.items():
            try:
                _recipe(choice, fitting | {key: value})
            except UsageError as error:
                refusals.setdefault(key, error)
            else:
                fitting[key] = value
                unused.discard(key)
        recipes.append(_recipe(choice, fitting))
    if unused:
        raise refusals[min(unused)]
    return recipes


def _recipe(choice: Choice, settings: Mapping[str, Any]) -> Recipe:
    return choose_recipe(choice.get("recipe"), {**choice, **settings}, "")


def studies(recipes: Iterable[Recipe], read: Callable[[Reading], Corpus]) -> Iterator[Study]:
    """A study for each recipe, however few documents have features.

    Files are read once for each way of reading, and recipes that differ only in how they score
    share their features. For that, the studies come in an order of their own.
    """

    @cache
    def read_once(reading: Reading) -> Corpus:
        if reading.paratext == "keep" or reading.unit:
            return read(reading)
        # Uncut, the trees are the same with paratext and without.
        whole = read_once(replace(reading, paratext="keep"))
        return read(reading) if whole.reading.unit else _without_paratext(whole)

    alike: dict[object, list[Recipe]] = {}
    for recipe in recipes:
        alike.setdefault((recipe.reading, *map(_features_of, recipe.families)), []).append(recipe)
    for group in alike.values():
        first = study(read_once(group[0].reading), group[0], at_least=0)
        yield from (replace(first, recipe=recipe) for recipe in group)


def _without_paratext(corpus: Corpus) -> Corpus:
    documents = (each._replace(origin=each.origin._replace(paratext="omit")) for each in corpus)
    reading = replace(corpus.reading, paratext="omit")
    return replace(corpus, documents=tuple(documents), reading=reading)


def _features_of(family: Family) -> Family:
    if measure_named(family.measure).needs_model:  # Its words depend on its model.
        return family
    has_edges = family.edges and family.lengths != range(1, 2)  # Only n-grams heed them.
    return replace(family, measure="", weighting="", edges=has_edges)
