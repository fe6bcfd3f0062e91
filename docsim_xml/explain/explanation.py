"""Why two documents score as they do."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docsim_xml.explain.features import Feature, FeatureRanking
from docsim_xml.explain.passages import Passage, passages
from docsim_xml.features import form
from docsim_xml.features.extract import extract, source_lines, walk_named
from docsim_xml.features.form.traits import TOPICS, exact_traits, traits
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.scorer import Scorer
from docsim_xml.recipe.options import Family
from docsim_xml.scoring.study import Study

_IN_BRIEF = 4
"""So many features or traits fit a table's cell."""
_WORDS_READ, _WORDS_A_PAIR = 1_000_000, 1_000
"""Finding a passage reads both documents again. After about a second of that, features must do."""


class Score(NamedTuple):
    recipe: str
    similarity: float | None
    """None where a document has no features."""
    distance: float | None = None
    """For a measure that begins as a distance."""


class Trait(NamedTuple):
    """One side of the documents' form, in an editor's words; None for one that lacks it."""

    topic: str
    a: str | None
    b: str | None


class Edit(NamedTuple):
    operation: str
    old: str
    new: str
    line_a: int | None
    line_b: int | None


class Explanation(NamedTuple):
    """What a score rests on. A kind of evidence that does not apply is None."""

    parts: Sequence[tuple[Family, Score]] = ()
    """Under a recipe of several families, those that count for the two."""
    traits: list[Trait] | None = None
    passages: list[Passage] | None = None
    edits: list[Edit] | None = None
    features: Mapping[str, list[Feature]] | None = None
    """By transform."""


def compares_wording(family: Family) -> bool:
    """Whether passages say more than its features, which are runs of words or their order."""
    sees_order = family.lengths[-1] > 1 or measure_named(family.measure).aligns
    return sees_order and walk_named(family.walk).reads == "words"


def compares_form(family: Family) -> bool:
    return walk_named(family.walk).reads == "form"


class Explainer:
    """Explains any pairs of a study's documents. What the corpus has to say is found once."""

    def __init__(self, study: Study) -> None:
        self.study, self._words_left = study, _WORDS_READ

    def score(self, a: int, b: int) -> Score:
        return _score(str(self.study.recipe), self.study.scorer, a, b)

    def in_full(self, a: int, b: int, most_features: int) -> Explanation:
        """What the two share and do not. Each family gives the evidence that suits it best."""
        parts = list(self._parts(a, b))
        found = Explanation(parts if len(self.study.parts) > 1 else ())
        documents, plain = self.study.documents, []
        for family, _ in parts:
            if compares_form(family):
                found = found._replace(traits=found.traits or self._traits(a, b))
            elif compares_wording(family) and found.passages is None:
                wording = passages(documents[a], documents[b], family, shared_only=False)
                found = found._replace(passages=wording)
            elif found.edits is None and (edits := self._edits(a, b, family)) is not None:
                found = found._replace(edits=edits)
            else:
                plain.append(family)
        return found._replace(features=self._features(a, b, plain, most_features) or None)

    def in_brief(self, a: int, b: int) -> Explanation:
        """Their longest shared passage, or else what they share that is rarest in the corpus."""
        families, documents = self.study.recipe.families, self.study.documents
        for family, tokens in zip(families, self.study.tokens, strict=True):
            if compares_wording(family) and self._words_left > 0:
                self._words_left -= _WORDS_A_PAIR + len(tokens[a]) + len(tokens[b])
                if shared := passages(documents[a], documents[b], family, shared_only=True):
                    return Explanation(passages=shared[:1])
        if any(map(compares_form, families)):
            return Explanation(traits=self._rarest_traits(a, b))
        best = [found for each in self._rankings for found in each.best_shared(a, b, _IN_BRIEF)]
        best.sort(key=lambda each: (-each[0], each[1].feature))
        transforms = " + ".join(family.transform for family in families)
        return Explanation(features={transforms: [feature for _, feature in best[:_IN_BRIEF]]})

    def all_features(self, a: int, b: int) -> dict[str, list[Feature]]:
        """By transform: those in both documents, then in `a` alone, then in `b` alone."""
        return self._features(a, b, [family for family, _ in self._parts(a, b)], None)

    def forms(self, documents: Sequence[int]) -> list[dict[str, str]]:
        """Under a recipe of form, each as an editor would describe it: a phrase for each topic."""
        if not any(map(compares_form, self.study.recipe.families)):
            return []
        shapes = form.survey(self.study.documents).shapes
        told = (exact_traits(shapes[document]) for document in documents)
        return [{topic: each[topic] for topic in TOPICS if topic in each} for each in told]

    def _parts(self, a: int, b: int) -> Iterator[tuple[Family, Score]]:
        for family, tokens, scorer in self.study.parts:
            lengths = tokens.lengths[[a, b]]
            if lengths.all():
                yield family, _score(family.transform, scorer, a, b)
            elif lengths.any() and not family.optional:
                yield family, Score(family.transform, 0.0)

    def _features(
        self, a: int, b: int, families: Sequence[Family], most: int | None
    ) -> dict[str, list[Feature]]:
        found: dict[str, list[Feature]] = {}
        for family in families:
            name = str(family) if family.transform in found else family.transform
            located = extract(self.study.documents, family, located=True)
            lines = source_lines(self.study.documents, located)
            found[name] = FeatureRanking(located).listed(a, b, lines, most)
        return found

    def _edits(self, a: int, b: int, family: Family) -> list[Edit] | None:
        """A shortest list from the first tree to the second, if the family's scorer gives one."""
        scorer = self.study.parts[self.study.recipe.families.index(family)].scorer
        if not (script := getattr(scorer, "script", None)):
            return None
        both = [self.study.documents[each] for each in (a, b)]
        nodes = extract(both, family, located=True)
        lines = source_lines(both, nodes).tolist()
        found = []
        for each in script(a, b):
            line_a = None if each.a is None else lines[each.a]
            line_b = None if each.b is None else lines[nodes.starts[1] + each.b]
            found.append(Edit(each.operation, each.old, each.new, line_a, line_b))
        return found

    def _traits(self, a: int, b: int) -> list[Trait]:
        ours, theirs = self.forms([a, b])
        either = ours | theirs
        return [Trait(each, ours.get(each), theirs.get(each)) for each in TOPICS if each in either]

    def _rarest_traits(self, a: int, b: int) -> list[Trait]:
        held, holders = self._held_traits
        rarest: dict[str, str] = {}
        for topic, phrase in sorted(held[a] & held[b], key=lambda trait: (holders[trait], trait)):
            rarest.setdefault(topic, phrase)
        topics = sorted(list(rarest)[:_IN_BRIEF], key=TOPICS.index)
        return [Trait(topic, rarest[topic], rarest[topic]) for topic in topics]

    @cached_property
    def _held_traits(self) -> tuple[list[set[tuple[str, str]]], Counter[tuple[str, str]]]:
        """Each document's traits, and how many documents have each."""
        held = [set(traits(shape)) for shape in form.survey(self.study.documents).shapes]
        return held, Counter(trait for found in held for trait in found)

    @cached_property
    def _rankings(self) -> list[FeatureRanking]:
        return list(map(FeatureRanking, self.study.tokens))


def _score(name: str, scorer: Scorer, a: int, b: int) -> Score:
    row, column = np.array([a]), np.array([b])
    distances = scorer.distances(row, column)
    distance = None if distances is None else float(distances[0, 0])
    return Score(name, float(scorer.block(row, column)[0, 0]), distance)
