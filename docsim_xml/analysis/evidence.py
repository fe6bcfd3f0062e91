"""What two documents of a corpus have in common, in a few phrases."""

from collections import Counter
from functools import cached_property

import numpy as np

from docsim_xml.analysis.passages import Wording, compares_wording
from docsim_xml.analysis.study import Study
from docsim_xml.arrays import Floats
from docsim_xml.errors import shortened
from docsim_xml.features import form
from docsim_xml.features.form.traits import TOPICS, traits
from docsim_xml.features.tokens import Tokens

_MOST = 4
_WORDS_READ, _WORDS_A_PAIR = 1_000_000, 1_000
"""Finding a passage reads both documents again. After about a second of that, features must do."""


class Evidence:
    """Of what two documents share, that which is rarest in the corpus."""

    def __init__(self, studied: Study) -> None:
        self.study, self._words_left = studied, _WORDS_READ

    def between(self, a: int, b: int) -> str:
        """A source line, where one is given, is of `b`."""
        families, documents = self.study.recipe.families, self.study.documents
        for family, tokens in zip(families, self.study.tokens, strict=True):
            if compares_wording(family) and self._words_left > 0:
                self._words_left -= _WORDS_A_PAIR + len(tokens[a]) + len(tokens[b])
                if longest := Wording(documents[a], documents[b], family).longest_shared():
                    return f"“{longest}” (line {longest.line_b})"
        if any(family.walk in form.WALKS for family in families):
            return ", ".join(self._shared_traits(a, b))
        phrases = [
            phrase
            for tokens, rarity in zip(self.study.tokens, self._rarities, strict=True)
            for phrase in _shared_features(tokens, rarity, a, b)
        ]
        best = [text for _, text in sorted(phrases)[:_MOST]]
        return ", ".join(map(shortened, best))

    @cached_property
    def _traits(self) -> tuple[list[set[tuple[str, str]]], Counter[tuple[str, str]]]:
        each = [set(traits(shape)) for shape in form.survey(self.study.documents).shapes]
        return each, Counter(trait for found in each for trait in found)

    def _shared_traits(self, a: int, b: int) -> list[str]:
        each, holders = self._traits
        rarest: dict[str, str] = {}
        for topic, phrase in sorted(each[a] & each[b], key=lambda trait: (holders[trait], trait)):
            rarest.setdefault(topic, phrase)
        return [rarest[topic] for topic in sorted(list(rarest)[:_MOST], key=TOPICS.index)]

    @cached_property
    def _rarities(self) -> list[Floats]:
        return [
            np.log((1 + len(tokens)) / np.bincount(tokens.count_arrays[1]).clip(1))
            for tokens in self.study.tokens
        ]


def _shared_features(tokens: Tokens, rarity: Floats, a: int, b: int) -> list[tuple[float, str]]:
    """The most telling, each after the negative of its merit."""
    counts, features, starts = tokens.count_arrays
    left, right = (slice(starts[each], starts[each + 1]) for each in (a, b))
    shared, i, j = np.intersect1d(features[left], features[right], True, return_indices=True)
    merit = rarity[shared] * (1 + np.log(np.minimum(counts[left][i], counts[right][j])))
    best = np.flatnonzero(merit >= np.sort(merit)[-_MOST:].min(initial=np.inf))
    return [(-merit[each], tokens.vocabulary[int(shared[each])]) for each in best]
