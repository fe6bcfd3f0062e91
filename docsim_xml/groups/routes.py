"""The groups of a study, by whichever route its size allows."""

from docsim_xml.groups.archive import group_archive, is_archive
from docsim_xml.groups.find import find_groups
from docsim_xml.groups.grouping import Grouping
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.scoring.pairs import feature_counts
from docsim_xml.scoring.study import Study
from docsim_xml.scoring.workers import on_workers


def group_study(study: Study, count: int | None = None, scheduler: str = "") -> Grouping:
    """Cut a corpus into `count` groups, or into as many as it has, in its recipe's way."""
    method, index, lengths = study.recipe.grouping, study.distinct.index, feature_counts(study)
    if is_archive(len(study.distinct.firsts)):
        scorer = on_workers(study.scorer, scheduler)
        return group_archive(scorer, index, lengths, count, method)
    return find_groups(study.distinct_matrix, index, count, method=method, lengths=lengths)


def method_text(study: Study, grouping: Grouping) -> str:
    """How the scores and the groups came about, for a caption."""
    family, *others = study.recipe.families
    scores = f"{measure_named(family.measure).title} ({family})"
    if others:
        scores = f"a weighted mean over the {1 + len(others)} kinds of feature in {study.recipe}"
    return f"Similarity is {scores}. {grouping.method}"
