"""Recipes, ranked by their agreement with an editor's labels."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import compress, product
from typing import Any, NamedTuple

from docsim_xml.attribution.agreement import Agreement, agreement, sampled
from docsim_xml.attribution.kin import Kin
from docsim_xml.errors import UsageError, counted
from docsim_xml.model import Corpus
from docsim_xml.progress import track
from docsim_xml.recipe.files import only_for
from docsim_xml.recipe.options import Family, Reading, Recipe, checked
from docsim_xml.scoring.candidates import as_they_stand, plain, studies, with_options
from docsim_xml.scoring.recipes import choose_recipe
from docsim_xml.scoring.study import Study

Labels = Sequence[str | None]

_USUAL = (
    *({"recipe": name} for name in ("form", "versions", "topic", "style", "encoding")),
    # The paper's, in the order of its testbeds.
    plain("Db", "words"),
    plain("Cs", "words", ngrams="2"),
    plain("Js", "words"),
    plain("Hb", "words"),
    plain("Os", "p"),
    plain("Jb", "m"),
    plain("Jb", "e"),
    plain("Jb", "e", ngrams="1-5"),
    plain("cosine", "words", weighting="tfidf"),
)
_FOR_VERSE = ({"recipe": "metre"},)


class Contenders(NamedTuple):
    recipes: list[Recipe]
    optional: list[Recipe]
    """Those of them that are ranked only if most documents have a score under them."""


class Ranking(NamedTuple):
    agreements: list[Agreement]
    """The best first."""
    best: Study
    whole: Corpus
    """As the best recipe read it, before the sample was drawn."""
    judged: Labels


def contenders(settings: Mapping[str, Any], *choices: Any) -> Contenders:
    """The usual recipes, after each combination of the recipes, transforms and measures given."""
    asked = _asked_for(settings, *map(_listed, choices))
    for_verse = as_they_stand(_FOR_VERSE, settings)
    form, *others = as_they_stand(_USUAL, settings)
    # Straight after `form`, the verse that it has scanned is still at hand.
    recipes = _distinct([*asked, form, *for_verse, *others])
    return Contenders(recipes, [each for each in for_verse if each not in asked])


def ranked(
    entered: Contenders, read: Callable[[Reading], tuple[Corpus, Labels]], most: int
) -> Ranking:
    """Judge each on the same `most` labelled documents."""
    agreements: list[Agreement] = []
    drawn: dict[Reading, tuple[Corpus, Labels]] = {}

    def sample(reading: Reading) -> Corpus:
        whole, labels = read(reading)
        part, given = sampled(whole, labels, most)
        drawn[reading] = whole, _judgeable(part, given)
        return part

    for studied in track(studies(entered.recipes, sample), "Evaluating", len(entered.recipes)):
        if studied.recipe in entered.optional and len(studied.unscored) >= len(studied.documents):
            continue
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
        return with_options(_USUAL, settings) if only_for(Family, settings) else []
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


def _judgeable(corpus: Corpus, labels: Labels) -> Labels:
    sizes = Counter(filter(None, labels))
    if len(sizes) < 2 or max(sizes.values()) < 2:
        raise UsageError(
            f"The labels make {counted(len(sizes), 'group')} of {sizes.total():,} documents. "
            "To judge a recipe takes at least two groups, and two documents in one of them."
        )
    texts = Kin.of(corpus.documents, labels).blocks
    if len(set(compress(texts.tolist(), labels))) == len(sizes):
        raise UsageError(
            "Each label has the samples of just one text, which are alike under any recipe. "
            "To judge a recipe takes two texts with one label."
        )
    return labels
