"""`compare`: two documents, side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from rich.console import Group, RenderableType

from docsim_xml.analysis.candidates import studies, with_options
from docsim_xml.analysis.compare import (
    SEVERAL,
    Edit,
    Feature,
    edits,
    family_scores,
    features,
    score,
)
from docsim_xml.analysis.passages import Passage, Wording, compares_wording
from docsim_xml.analysis.recipes import RecipeSource, choose_recipe
from docsim_xml.analysis.study import Study, without_features
from docsim_xml.api.corpus import Sources, settings_for
from docsim_xml.api.result import StudyResult
from docsim_xml.api.single import one_document, part_of
from docsim_xml.errors import DocsimError
from docsim_xml.features import form
from docsim_xml.model import Corpus
from docsim_xml.output.comparison import (
    MOST_SHOWN,
    edit_table,
    feature_table,
    passage_table,
    trait_table,
)
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table
from docsim_xml.recipe.options import Reading


class Comparison(StudyResult):
    """Scores under one or more recipes. What is not plural is of the first that gives a score."""

    def __init__(self, each: Sequence[Study]) -> None:
        scored = [studied for studied in each if not studied.unscored]
        if not scored:
            raise DocsimError(without_features(each[0].unscored, each[0].recipe))
        super().__init__(scored[0])
        self._studies, self._scores = each, list(map(score, each))
        first = next(found for found in self._scores if found.similarity is not None)
        self.similarity, self.distance = first.similarity or 0.0, first.distance

    @property
    def scores(self) -> dict[str, float | None]:
        """By recipe; None where a document has no features."""
        return {each.recipe: each.similarity for each in self._scores}

    @cached_property
    def features(self) -> dict[str, list[Feature]]:
        """By transform: those in both documents, then in the first alone, then in the second."""
        a, b = self.study.documents
        found: dict[str, list[Feature]] = {}
        for family, _ in family_scores(self.study):
            name = str(family) if family.transform in found else family.transform
            found[name] = features(a, b, family)
        return found

    @cached_property
    def passages(self) -> list[Passage]:
        """Under a recipe of word runs, the wording shared and not shared, longest first."""
        a, b = self.study.documents
        wording = next(filter(compares_wording, self.recipe.families), None)
        return Wording(a, b, wording).passages() if wording else []

    @cached_property
    def edits(self) -> list[Edit]:
        """Under `tree-edit`, the edits that turn the first document into the second."""
        return edits(self.study)

    def __float__(self) -> float:
        return self.similarity

    def table(self) -> Table:
        return Table(("recipe", "similarity", "distance"), self._scores)

    def about(self) -> dict[str, Any]:
        return super().about() | {
            "documents": self.study.names,
            "edits": [each._asdict() for each in self.edits],
            "features": {key: [f._asdict() for f in found] for key, found in self.features.items()},
            "passages": [
                each._asdict() | {"words": " ".join(each.words)} for each in self.passages
            ],
        }

    def notes(self) -> list[str]:
        return [without_features(s.unscored, s.recipe) for s in self._studies if s.unscored]

    def __rich__(self) -> RenderableType:
        lines = [
            safe(f"{side}: {each.shown_name}", "bold")
            for side, each in zip("AB", self.study.documents, strict=True)
        ]
        tables = (part for table in self._tables() for part in ("", table))
        return Group(*lines, *tables)

    def _tables(self) -> Iterator[RenderableType]:
        columns = {
            "recipe": [each.recipe for each in self._scores],
            "similarity": ["none" if s is None else f"{s:.6f}" for _, s, _ in self._scores],
            "distance": ["" if d is None else f"{d:.8g}" for _, _, d in self._scores],
            "asks": ["".join(s.recipe.description.partition("?")[:2]) for s in self._studies],
        }
        columns = {name: cells for name, cells in columns.items() if any(cells)}
        yield shown_table(Table(list(columns), zip(*columns.values(), strict=True)))
        for studied in self._studies:
            # Among several, only the recipes that put a question of their own are explained.
            if not studied.unscored and (
                len(self._studies) == 1 or studied.recipe.name in ("versions", "form", "encoding")
            ):
                yield from _explained(studied, in_full=len(self._studies) == 1)


def _explained(studied: Study, *, in_full: bool) -> Iterator[RenderableType]:
    a, b = studied.documents
    scores = list(family_scores(studied))
    if in_full and len(studied.recipe.families) > 1:
        rows = [(family.transform, f"{family.weight:g}", s.similarity) for family, s in scores]
        yield shown_table(Table(("family", "weight", "similarity"), rows), "The weighted mean of")
    of_form = [family for family, _ in scores if family.walk in form.WALKS]
    if of_form:
        yield trait_table(*form.survey(studied.documents).shapes)
    for family, _ in scores:
        if compares_wording(family):
            yield passage_table(Wording(a, b, family).passages())
        elif family.measure == "tree-edit":
            yield edit_table(edits(studied))
        elif family not in of_form:
            yield feature_table(features(a, b, family, MOST_SHOWN + 1), family.transform)


def compare(a: Sources, b: Sources, recipe: RecipeSource = None, **options: Any) -> Comparison:
    """Score two documents; under several recipes unless given a recipe, transform or measure.

    >>> compare("<l>Merkel</l>", "<l>Markle</l>", transform="chars", measure="Hb").similarity
    0.8333333333333334
    """
    settings = settings_for(a, options)
    if recipe is None and not {"transform", "measure"} & settings.keys():
        recipes = with_options(SEVERAL, settings)
    else:
        recipes = [choose_recipe(recipe, settings, "")]

    def read(reading: Reading) -> Corpus:
        sides = (one_document(side, reading, settings) for side in (a, b))
        return _named_apart(Corpus.joined(*sides))

    return Comparison(sorted(studies(recipes, read), key=lambda each: recipes.index(each.recipe)))


def _named_apart(both: Corpus) -> Corpus:
    a, b = both
    if a.name != b.name:
        return both
    part = part_of(a) and f"#{part_of(a)}"
    names = (a.file + part, b.file + part) if both.inputs else ("A", "B")
    return replace(both, documents=(a._replace(name=names[0]), b._replace(name=names[1])))
