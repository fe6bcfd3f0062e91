"""`compare`: two documents, side by side."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any, Unpack

from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, heeding_strict, names_a_recipe, part_of, settings_for
from docsim_xml.api.keywords import Options
from docsim_xml.api.result import StudyResult
from docsim_xml.api.single import one_document
from docsim_xml.errors import DocsimError
from docsim_xml.explain.explanation import Edit, Explainer, Explanation, Score
from docsim_xml.explain.features import Feature
from docsim_xml.explain.passages import Passage
from docsim_xml.model import Corpus
from docsim_xml.output.comparison import FEATURES_WANTED, shown_comparison
from docsim_xml.output.tables import Table
from docsim_xml.recipe.options import Reading
from docsim_xml.scoring.candidates import plain, studies, with_options
from docsim_xml.scoring.recipes import RecipeSource, choose_recipe
from docsim_xml.scoring.study import Study, without_features

_SEVERAL = (
    ({"recipe": "versions"}, True),
    ({"recipe": "topic"}, False),
    ({"recipe": "form"}, True),
    ({"recipe": "encoding"}, True),
    (plain("Js", "words"), False),
    (plain("Jb", "e"), False),
    (plain("Os", "p"), False),
)
"""What is scored by default, and whether its evidence adds to that of the others."""


class Comparison(StudyResult):
    """Scores under one or more recipes. What is not plural is of the first that gives a score."""

    def __init__(self, each: Sequence[Study], is_explained: Sequence[bool]) -> None:
        scored = [studied for studied in each if not studied.unscored]
        if not scored:
            raise DocsimError(without_features(each[0].unscored, each[0].recipe))
        super().__init__(scored[0])
        self._studies = each
        self._explained = [s for s in compress(each, is_explained) if not s.unscored]
        self._scores = [
            Score(str(s.recipe), None) if s.unscored else Explainer(s).score(0, 1) for s in each
        ]
        first = next(found for found in self._scores if found.similarity is not None)
        self.similarity: float = first.similarity or 0.0
        self.distance: float | None = first.distance

    @property
    def scores(self) -> dict[str, float | None]:
        """By recipe; None where a document has no features."""
        return {each.recipe: each.similarity for each in self._scores}

    @cached_property
    def features(self) -> dict[str, list[Feature]]:
        """By transform: those in both documents, then in the first alone, then in the second."""
        return Explainer(self.study).all_features(0, 1)

    @property
    def passages(self) -> list[Passage]:
        """Under a recipe of word runs, the wording shared and not shared, longest first."""
        return self._explanation.passages or []

    @property
    def edits(self) -> list[Edit]:
        """Under `tree-edit`, the edits that turn the first document into the second."""
        return self._explanation.edits or []

    @cached_property
    def _explanation(self) -> Explanation:
        return Explainer(self.study).in_full(0, 1, FEATURES_WANTED)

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

    def notes_with_flags(self) -> list[str]:
        notices = {str(notice): None for each in self._studies for notice in each.corpus.notices}
        unscored = (without_features(s.unscored, s.recipe) for s in self._studies if s.unscored)
        return [*notices, *unscored, *(f"Skipped {each}" for each in self.study.corpus.skipped)]

    def __rich__(self) -> RenderableType:
        explanations = (
            self._explanation if s is self.study else Explainer(s).in_full(0, 1, FEATURES_WANTED)
            for s in self._explained
        )
        names = [each.shown_name for each in self.study.documents]
        recipes = [each.recipe for each in self._studies]
        return shown_comparison(names, recipes, self._scores, explanations)


def compare(
    a: Sources, b: Sources, recipe: RecipeSource = None, **options: Unpack[Options]
) -> Comparison:
    """Score two documents, and say what they share.

    The score is that of `matrix`, for a corpus of just these two.

    Parameters
    ----------
    a, b
        One document each; with `unit`, `FILE#ID` names a part.
    recipe, **options
        See `docsim_xml`. Without a recipe, transform or measure, several recipes are scored.

    Returns
    -------
    Comparison

    Raises
    ------
    UsageError
        If a side holds several documents, or the recipe needs a corpus, as Delta does.
    DocsimError
        If a side has no features.

    Examples
    --------
    >>> compare("<l>Merkel</l>", "<l>Markle</l>", transform="chars", measure="Hb").similarity
    0.8333333333333334
    """
    settings = settings_for(a, options)
    if not names_a_recipe(recipe, settings):
        choices, is_explained = zip(*_SEVERAL, strict=True)
        recipes = with_options(choices, settings)
    else:
        recipes, is_explained = [choose_recipe(recipe, settings, "")], (True,)

    def read(reading: Reading) -> Corpus:
        sides = (one_document(side, reading, settings) for side in (a, b))
        return _named_apart(heeding_strict(Corpus.joined(*sides), settings))

    in_order = sorted(studies(recipes, read), key=lambda each: recipes.index(each.recipe))
    return Comparison(in_order, is_explained)


def _named_apart(both: Corpus) -> Corpus:
    a, b = both
    if a.name != b.name:
        return both
    part = part_of(a) and f"#{part_of(a)}"
    names = (a.file + part, b.file + part) if both.inputs else ("A", "B")
    return replace(both, documents=(a._replace(name=names[0]), b._replace(name=names[1])))
