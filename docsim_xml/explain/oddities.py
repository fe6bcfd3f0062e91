"""Which files are encoded unlike the rest, and how."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from docsim_xml.features.extract import walk_named
from docsim_xml.features.tokens import Tokens
from docsim_xml.scoring.study import Study

_FEWEST_DOCUMENTS = 4
_MOST_DOCUMENTS, _MOST_DEPARTURES = 3, 3
_NOTICEABLE = 0.01
_HABIT = 3
"""A departure in fewer elements does not by itself put a document on the list."""
_FEW = 0.03
"""The share of the other documents that may have a habit which still counts as a departure."""


class Oddity(NamedTuple):
    document: str
    similarity: float
    """Its mean similarity to the others."""
    departures: list[str]
    """The markup that hardly another has, and that which nearly all have and it lacks."""

    def __str__(self) -> str:
        reasons = f": {'; '.join(self.departures)}" if self.departures else ""
        return f"{self.document} ({self.similarity:.2f}){reasons}"


def oddities(studied: Study) -> list[Oddity]:
    """Under a recipe on encoders' habits, the documents least like the rest, the oddest first.

    After them come those with the largest single departures, such as a missing attribute, which
    hardly move a score.
    """
    families, size = (
        zip(studied.recipe.families, studied.tokens, strict=True),
        len(studied.documents),
    )
    habits = [tokens for family, tokens in families if walk_named(family.walk).shows_practice]
    if not habits or size < _FEWEST_DOCUMENTS:
        return []
    index = studied.distinct.index
    means = ((studied.distinct_matrix @ np.bincount(index) - 1) / (size - 1)).round(9)[index]
    unlike = np.argsort(means, kind="stable")[:_MOST_DOCUMENTS]
    departures = _departures(habits[0])
    largest = sorted((-found[0][0], each) for each, found in departures.items())
    departing = [each for amount, each in largest if -amount >= _HABIT]
    listed = (
        unlike[means[unlike] < np.median(means) - _NOTICEABLE].tolist()
        + departing[:_MOST_DOCUMENTS]
    )
    return [
        Oddity(
            studied.names[each],
            float(means[each]),
            [phrase for _, phrase in departures.get(each, [])[:_MOST_DEPARTURES]],
        )
        for each in dict.fromkeys(listed)
    ]


def _departures(tokens: Tokens) -> dict[int, list[tuple[float, str]]]:
    """By document, each after the number of elements that it concerns, the largest first."""
    counts, features, starts = tokens.count_arrays
    size, owners = len(tokens), np.repeat(np.arange(len(tokens)), np.diff(starts))
    holders, few = np.bincount(features), 1 + int(_FEW * (len(tokens) - 1))
    found = defaultdict(list)
    for entry in np.flatnonzero(holders[features] <= few).tolist():
        count, name = int(counts[entry]), tokens.vocabulary[int(features[entry])]
        found[int(owners[entry])].append(
            (count / holders[features[entry]], f"has {name} ({count:,})")
        )
    for feature in np.flatnonzero((holders >= size - few) & (holders < size)).tolist():
        held = features == feature
        usual = float(np.median(counts[held])) / (size - holders[feature])
        for document in np.setdiff1d(np.arange(size), owners[held]).tolist():
            found[document].append((usual, f"no {tokens.vocabulary[feature]}"))
    return {
        key: sorted(each, key=lambda d: (-d[0], len(d[1]), d[1])) for key, each in found.items()
    }
