"""The shades of the map's groups and the marks of its nodes."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Points
from docsim_xml.errors import counted
from docsim_xml.output.figures import palette
from docsim_xml.output.figures.geometry import hull
from docsim_xml.output.figures.palette import GroupColours, Mark
from docsim_xml.output.figures.similarity_map import SimilarityMap
from docsim_xml.output.figures.subject import FEW_GROUPS

_PADDING_BETWEEN = 1.5, 3.5  # points between a node and the rim of its shade


def plain_groups(chart: SimilarityMap) -> bool:
    """Colour means one thing at a time: the label if there are labels, else the group."""
    return chart.style.greyscale or chart.subject.labels is not None


def colours_of(chart: SimilarityMap, group: int) -> GroupColours:
    return palette.group_colours(group, plain_groups(chart))


def group_hulls(chart: SimilarityMap) -> dict[int, Points]:
    """The outline of each group that is shaded."""
    radii = chart.radii + np.clip(chart.radii.min(), *_PADDING_BETWEEN)
    return {group: hull(chart.places[nodes], radii[nodes]) for group, nodes in chart.shaded.items()}


def node_marks(chart: SimilarityMap) -> tuple[list[Mark], list[tuple[str, Mark]]]:
    """Each node's mark, and the meanings of those that no shade explains."""
    labels = chart.subject.labels
    if labels is None:
        return _group_marks(chart)
    known = palette.label_marks(labels, chart.style.greyscale)

    def mark_of(documents: Sequence[int]) -> Mark:
        found = {label for document in documents if (label := labels[document])}
        if len(found) > 1:
            return palette.MIXED_LABELS
        return known.get(found.pop(), palette.OTHER_LABEL) if found else palette.NO_LABEL

    marks = [mark_of(documents) for documents in chart.members]
    meanings = [
        *known.items(),
        (counted(len(set(filter(None, labels))) - len(known), "other"), palette.OTHER_LABEL),
        ("mixed", palette.MIXED_LABELS),
        ("none", palette.NO_LABEL),
    ]
    return marks, [(meaning, mark) for meaning, mark in meanings if mark in marks]


def _group_marks(chart: SimilarityMap) -> tuple[list[Mark], list[tuple[str, Mark]]]:
    groups = chart.group.tolist()
    if chart.subject.node_is_group:
        return [Mark("circle", colours_of(chart, group).node) for group in groups], []
    marks = [palette.group_mark(group, chart.style.greyscale) for group in groups]
    meanings, count = [], len(chart.subject.groups)
    in_shades = sum(map(len, chart.shaded.values()))
    if 1 < count <= FEW_GROUPS and in_shades < np.count_nonzero(chart.group >= 0):
        meanings = [(f"group {group + 1}", marks[groups.index(group)]) for group in range(count)]
    if palette.NO_GROUP in marks:
        meanings.append(("in no group", palette.NO_GROUP))
    return marks, meanings
