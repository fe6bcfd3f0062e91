"""What marks each group out from the rest of its corpus, in a few phrases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from math import log
from operator import itemgetter

import numpy as np

from docsim_xml.arrays import Floats, Ints, ranges
from docsim_xml.errors import shortened
from docsim_xml.explain.explanation import compares_form
from docsim_xml.features import form
from docsim_xml.features.extract import walk_named
from docsim_xml.features.form.traits import FORM, TOPICS, traits
from docsim_xml.features.tokens import Tokens
from docsim_xml.groups.grouping import Grouping
from docsim_xml.groups.permutation import LEVEL
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.recipe.options import Family
from docsim_xml.scoring.study import Study

MOST_MARKS = 4
_USUAL = 0.6
"""The share of a group that a mark must be true of."""
_RARER_ELSEWHERE = 0.5
"""A trait's share among the other documents is at most this part of its share in the group, and
a feature's is less by so much."""
_VAGUENESS = 0.05
"""What a phrase loses in merit for each more exact one on its topic."""
_WIDER_FORM = 0.25
"""Likewise for a form: 'Petrarchan sonnets (36 of 40)' says more than 'sonnets'."""

_FEWEST_FAINT = 5
"""Documents that must show a faint mark: the test of chance does not hold for fewer."""

Members = Sequence[int]


def group_marks(study: Study, grouping: Grouping) -> list[list[str]]:
    """For each group, what is true of most of its members and of far fewer other documents.

    A mark that is not true of all gives its share.
    """
    described = len(grouping.similarity) if grouping.node_is_group else len(grouping.groups)
    groups = grouping.groups[:described]
    # Among thousands of features, some mark out any group.
    are_real = [grouping.found and (len(g.members) == 1 or g.beats_chance) for g in groups]
    marks = _marks(study, [group.members for group in groups], are_real, faint=False)
    return marks + [[] for _ in grouping.groups[described:]]


def label_marks(study: Study, labelled: Sequence[Members]) -> list[list[str]]:
    """As for groups; but labels often differ only in degree, so any sure difference will do."""
    return _marks(study, labelled, [True] * len(labelled), faint=True) if labelled else []


def _marks(
    study: Study, groups: Sequence[Members], are_real: Sequence[bool], *, faint: bool
) -> list[list[str]]:
    families = list(zip(study.recipe.families, study.tokens, strict=True))
    others = [(family, tokens) for family, tokens in families if not compares_form(family)]
    has_form = len(others) < len(families)
    marks = _form_marks(study, groups, faint) if has_form else [[] for _ in groups]
    contrasts = [_Contrast(*each, faint) for each in others] if any(are_real) else []
    for phrases, members in compress(zip(marks, groups, strict=True), are_real):
        found = [mark for contrast in contrasts for mark in contrast.marks(members)]
        found.sort(key=lambda mark: -mark[0])
        phrases += list(dict.fromkeys(phrase for _, phrase in found))[: MOST_MARKS - len(phrases)]
    return marks


def _sure_chi_square(candidates: int) -> float:
    """What chance seldom reaches in any of so many comparisons (Bonferroni's bound)."""
    return 2 * log(max(candidates, 1) / LEVEL)


def _with_share(phrase: str, times: int, size: int) -> str:
    return phrase if times == size else f"{phrase} ({times:,} of {size:,})"


def _form_marks(study: Study, groups: Sequence[Members], faint: bool) -> list[list[str]]:
    """The first may serve as the group's name: its form, or else its most telling mark."""
    shapes = form.survey(study.documents).shapes
    described = [list(traits(shape)) for shape in shapes]
    everywhere = Counter(trait for each in described for trait in each)
    # Of the phrases on one topic, the more exact come first.
    vagueness = {
        trait: rank
        for each in described
        for _, run in groupby(each, itemgetter(0))
        for rank, trait in enumerate(run)
    }
    marks = []
    for members in groups:
        others = max(len(shapes) - len(members), 1)
        inside = Counter(trait for member in members for trait in described[member])
        best: dict[str, tuple[float, str]] = {}
        for trait, times in inside.items():
            share, elsewhere = times / len(members), (everywhere[trait] - times) / others
            if share >= _USUAL and elsewhere <= _RARER_ELSEWHERE * share:
                loss = _WIDER_FORM if trait[0] == FORM else _VAGUENESS
                merit = share - 2 * elsewhere - loss * vagueness[trait]
                mark = merit, _with_share(trait[1], times, len(members))
            elif faint and _is_surely_commoner(share, elsewhere, len(members), others, len(inside)):
                # It ranks below every plain mark.
                counts = f"{times:,} of {len(members):,}; elsewhere {elsewhere:.0%}"
                mark = share - elsewhere - len(vagueness), f"{trait[1]} ({counts})"
            else:
                continue
            best[trait[0]] = max(best.get(trait[0], mark), mark)
        telling = sorted(best, key=lambda each: (each != FORM, -best[each][0], TOPICS.index(each)))
        telling = _without_echoes(telling, {topic: best[topic][1] for topic in telling})
        telling[1:] = sorted(telling[1:MOST_MARKS], key=TOPICS.index)
        marks.append([best[topic][1] for topic in telling])
    return marks


def _without_echoes(topics: list[str], phrases: dict[str, str]) -> list[str]:
    """After 'tercets rhymed aaa', 'rhymed aaa' says nothing."""
    padded = [f" {phrases[topic]} " for topic in topics]
    return [
        topic
        for place, topic in enumerate(topics)
        if not any(padded[place] in earlier for earlier in padded[:place])
    ]


def _is_surely_commoner(
    share: float, elsewhere: float, size: int, others: int, traits: int
) -> bool:
    overall = (share * size + elsewhere * others) / (size + others)
    variance = overall * (1 - overall) * (1 / size + 1 / others)
    is_sure = (share - elsewhere) ** 2 > _sure_chi_square(traits) * variance
    return is_sure and share > elsewhere and round(share * size) >= _FEWEST_FAINT


class _Contrast:
    """One family's features in a group, against those in the rest of the corpus."""

    def __init__(self, family: Family, tokens: Tokens, faint: bool) -> None:
        self._tokens, self._size, self._faint = tokens, len(tokens), faint
        self._is_text = walk_named(family.walk).reads_text
        self._heeds_counts = not measure_named(family.measure).counts_once
        counts, self._features, self._starts = tokens.count_arrays
        totals = np.repeat(tokens.lengths, np.diff(self._starts))
        self._rates = np.sqrt(counts / totals)  # The root evens out common and rare features.
        self._holders, self._sums, self._squares = (
            np.bincount(self._features, values, len(tokens.vocabulary))
            for values in (None, self._rates, self._rates**2)
        )
        # A group may also be marked by lacking these.
        self._common = np.flatnonzero(self._holders >= self._size / 2)

    def marks(self, members: Members) -> Iterator[tuple[float, str]]:
        """The most telling features, each after its strength, which is at most 1."""
        rows, others = np.array(members), self._size - len(members)
        if not others:
            return
        entries = ranges(self._starts[rows], self._starts[rows + 1] - self._starts[rows])
        features, places = np.unique(
            np.concatenate((self._features[entries], self._common)), return_inverse=True
        )
        own = places[: len(entries)]
        holders, sums = (
            np.bincount(own, values, len(features)) for values in (None, self._rates[entries])
        )
        inside, outside = holders / len(rows), (self._holders[features] - holders) / others
        elsewhere = (self._sums[features] - sums) / others
        excess = sums / len(rows) - elsewhere
        above = np.bincount(own, self._rates[entries] > elsewhere[own], len(features))
        agreeing = np.where(excess > 0, above, len(rows) - above)
        mean = self._sums[features] / self._size
        variance = (self._squares[features] / self._size - mean**2).clip(1e-12)
        # The share of a feature's variance that this group accounts for.
        explained = excess**2 * len(rows) * others / self._size**2 / variance
        present = (inside >= _USUAL) & (inside - outside >= _RARER_ELSEWHERE)
        absent = (inside == 0) & (outside >= _USUAL) & (not self._is_text)
        frequent = (inside >= _USUAL) & (agreeing >= _USUAL * len(rows)) & (excess**2 > variance)
        frequent &= self._heeds_counts
        if self._faint:
            is_sure = explained * self._size > _sure_chi_square(len(self._holders))
            frequent |= is_sure & (agreeing >= _FEWEST_FAINT)
        strength = np.where(present | absent, abs(inside - outside), frequent * explained / 2)
        for place in self._best(strength, abs(excess), features):
            shown = self._shown(features[place])
            if present[place]:
                phrase, times = shown if self._is_text else f"has {shown}", holders[place]
            elif absent[place]:
                phrase, times = f"no {shown}", len(rows)
            else:
                phrase = f"{'more' if excess[place] > 0 else 'fewer'} {shown}"
                times = agreeing[place]
            yield strength[place], _with_share(phrase, int(times), len(rows))

    def _best(self, strength: Floats, excess: Floats, features: Ints) -> list[int]:
        """Ties go to the more frequent feature, then to the longer, never by file order."""
        merit = (strength + excess / 2).round(9) * (strength > 0)
        floor = max(np.sort(merit)[-MOST_MARKS:].min(initial=np.inf), 1e-9)
        places = np.flatnonzero(merit >= floor).tolist()
        spelt = {place: self._tokens.vocabulary[int(features[place])] for place in places}
        return sorted(places, key=lambda at: (-merit[at], -len(spelt[at]), spelt[at]))[:MOST_MARKS]

    def _shown(self, feature: int) -> str:
        text = shortened(self._tokens.vocabulary[feature])
        return f"“{text}”" if self._is_text else text
