"""The shades of the map's groups and the marks of its nodes."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.errors import counted
from docsim_xml.output.figures import palette
from docsim_xml.output.figures.geometry import hull
from docsim_xml.output.figures.palette import GroupColours, Mark
from docsim_xml.output.figures.similarity_map import SimilarityMap
from docsim_xml.output.figures.subject import Points


def plain_groups(chart: SimilarityMap) -> bool:
    """Colour means one thing at a time: the label if there are labels, else the group."""
    return chart.style.greyscale or chart.subject.labels is not None


def colours_of(chart: SimilarityMap, group: int) -> GroupColours:
    return palette.group_colours(group, plain_groups(chart))


def group_hulls(chart: SimilarityMap) -> dict[int, Points]:
    """The outline of each group that is shaded."""
    if chart.subject.node_is_group or not chart.subject.has_groups:
        return {}
    radii = chart.radii + np.clip(1.7 * chart.radii.min(), 2, 3.8)
    return {
        group: hull(chart.places[chart.group == group], radii[chart.group == group])
        for group in np.unique(chart.group[chart.group >= 0]).tolist()
    }


def node_marks(chart: SimilarityMap) -> tuple[list[Mark], list[tuple[str, Mark]]]:
    """Each node's mark, and what the marks mean if they show labels."""
    labels = chart.subject.labels
    if labels is None:
        return [Mark("circle", colours_of(chart, group).node) for group in chart.group.tolist()], []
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
