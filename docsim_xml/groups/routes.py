"""The groups of a study, by whichever route its size allows."""

from dataclasses import replace

import numpy as np

from docsim_xml.groups.archive import group_archive, grouping_of_all, is_archive
from docsim_xml.groups.find import find_groups
from docsim_xml.groups.grouping import Grouping
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.scoring.pairs import feature_counts
from docsim_xml.scoring.study import Study
from docsim_xml.scoring.workers import on_workers

SHORTEST_FOR_DELTA = 40
"""In counted words: some sixty of running text. Below it, a few chance words decide the score."""


def group_study(study: Study, count: int | None = None, scheduler: str = "") -> Grouping:
    """Cut a corpus into `count` groups, or into as many as it has, in its recipe's way."""
    if not count and (reason := too_short(study)):
        return _no_groups(study, f"No groups were sought. {reason}")
    method, index, lengths = study.recipe.grouping, study.distinct.index, feature_counts(study)
    shortest = _shortest(study)
    if is_archive(len(study.distinct.firsts)):
        scorer = on_workers(study.scorer, scheduler)
        return group_archive(scorer, index, lengths, count, method, shortest)
    return find_groups(
        study.distinct_matrix, index, count, method=method, lengths=lengths, shortest=shortest
    )


def too_short(study: Study) -> str:
    """A sentence if most documents are too short for the measure; otherwise nothing."""
    if np.median(feature_counts(study)) >= (shortest := _shortest(study)):
        return ""
    return (
        f"Most documents are too short for {measure_named(study.recipe.families[0].measure).title}"
        f", having fewer than {shortest} of the words that it counts."
    )


def _shortest(study: Study) -> int:
    """The fewest features from which the recipe's scores mean anything."""
    is_delta = all(measure_named(each.measure).needs_corpus for each in study.recipe.families)
    return SHORTEST_FOR_DELTA if is_delta else 0


def _no_groups(study: Study, method: str) -> Grouping:
    firsts, index = study.distinct.firsts, study.distinct.index
    if is_archive(len(firsts)):
        return grouping_of_all(study.scorer, firsts[index], [], method, is_asked=False)
    as_one = find_groups(study.distinct_matrix, index, 1, resample=False)
    whole = as_one.groups[0]._replace(beats_chance=False)
    return replace(as_one, groups=(whole,), found=False, method=method)


def method_text(study: Study, grouping: Grouping) -> str:
    """How the scores and the groups came about, for a caption."""
    family, *others = study.recipe.families
    scores = f"{measure_named(family.measure).title} ({family})"
    if others:
        scores = f"a weighted mean over the {1 + len(others)} kinds of feature in {study.recipe}"
    return f"Similarity is {scores}. {grouping.method}"
