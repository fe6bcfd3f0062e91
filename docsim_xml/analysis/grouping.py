"""The groups of a study, by whichever route its size allows."""

from docsim_xml.analysis.pairs import feature_counts
from docsim_xml.analysis.study import Study
from docsim_xml.analysis.workers import on_workers
from docsim_xml.groups.archive import group_archive, is_archive
from docsim_xml.groups.find import find_groups
from docsim_xml.groups.grouping import Grouping


def group_study(study: Study, count: int | None = None, scheduler: str = "") -> Grouping:
    """Cut a corpus into `count` groups, or into as many as it has, in its recipe's way."""
    method, index, lengths = study.recipe.grouping, study.distinct.index, feature_counts(study)
    if is_archive(len(study.distinct.firsts)):
        scorer = on_workers(study.scorer, scheduler)
        return group_archive(scorer, index, lengths, count, method)
    return find_groups(study.distinct_matrix, index, count, method=method, lengths=lengths)
