"""Attribution under a recipe, and the recipes that would do it better."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from docsim_xml.arrays import Flags
from docsim_xml.attribution.classifier import Classifier
from docsim_xml.attribution.kin import Kin
from docsim_xml.features.extract import extract
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.scorer import Scorer
from docsim_xml.model import Corpus
from docsim_xml.recipe.options import Reading, changed
from docsim_xml.scoring.candidates import as_they_stand, studies
from docsim_xml.scoring.study import Study

_LONGER_LISTS = (5, 10)
"""Times the recipe's list of commonest words. Short texts and inflected languages need more words,
and an attribution that holds at only one length is not to be trusted."""
_FOREIGN = 0.5
"""Of the share of familiar words that a labelled document has."""
_ALTERNATIVES = ("style", "topic", "form", "versions")
"""Of those that do about as well, the first is named: authors also differ in their subjects."""
_WORTH_CHANGING = 0.2
"""The gain in skill for which another recipe is named."""
_MOST_TRIED = 500
"""Labelled documents on which the other recipes are tried."""


def classifier(studied: Study, labels: Mapping[str, str]) -> Classifier:
    """`labels` are by the documents' names."""
    given = [labels.get(name) for name in studied.names]
    kin = Kin.of(studied.documents, given)
    family, *others = studied.recipe.families
    if others or not family.most_frequent or not measure_named(family.measure).compares_vectors:
        return Classifier([studied.scorer], given, kin=kin)
    scorers, longest = _with_longer_lists(studied)
    return Classifier(scorers, given, _foreign(longest, np.array(list(map(bool, given)))), kin)


def _with_longer_lists(studied: Study) -> tuple[list[Scorer], Tokens]:
    """A scorer for each length of the list, and the features of the longest."""
    (family,) = studied.recipe.families
    sizes = [family.most_frequent * times for times in _LONGER_LISTS]
    longest = extract(studied.documents, replace(family, most_frequent=max(sizes)))
    # The commonest features have the lowest numbers.
    lists = (replace(longest.where(longest.ids < size), totals=longest.totals) for size in sizes)
    return [studied.scorer, *(replace(studied, tokens=[each]).scorer for each in lists)], longest


def _foreign(tokens: Tokens, is_labelled: Flags) -> set[int]:
    """The documents whose words the labelled ones hardly use: in another language, as a rule.

    Delta would still find such a text near to somebody, by the words that both lack.
    """
    counts, words, starts = tokens.count_arrays
    documents = np.repeat(np.arange(len(tokens)), np.diff(starts))
    users = np.bincount(words, is_labelled[documents])
    is_familiar = users[words] > is_labelled[documents]  # A document's own use does not count.
    lengths = tokens.lengths if tokens.totals is None else tokens.totals
    shares = np.bincount(documents, counts * is_familiar, len(tokens)) / lengths
    return set(np.flatnonzero(shares < _FOREIGN * np.median(shares[is_labelled])).tolist())


def better_recipe(
    used: Classifier, labels: Mapping[str, str], reading: Reading, read: Callable[[Reading], Corpus]
) -> str | None:
    """A named recipe that tells the labelled documents apart clearly better."""
    if used.skill is None or not used.could_be_better:
        return None
    tried = set(sorted(labels, key=labels.__getitem__)[:: len(labels) // _MOST_TRIED + 1])

    def labelled(reading: Reading) -> Corpus:
        corpus = read(reading)
        return replace(corpus, documents=tuple(each for each in corpus if each.name in tried))

    skills = {}
    recipes = as_they_stand([{"recipe": name} for name in _ALTERNATIVES], changed(reading))
    for studied in studies(recipes, labelled):
        if len(studied.documents) > 2:
            other = classifier(studied, labels)
            if other.skill and not other.is_blind and other.skill >= used.skill + _WORTH_CHANGING:
                skills[studied.recipe.name] = other.skill
    enough = max(skills.values(), default=0) - _WORTH_CHANGING
    return next((name for name in _ALTERNATIVES if name in skills and skills[name] > enough), None)
