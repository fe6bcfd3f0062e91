"""The shades of the map's groups and the marks of its nodes."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Floats, Points
from docsim_xml.output.figures import palette
from docsim_xml.output.figures.geometry import hull
from docsim_xml.output.figures.palette import GroupColours, Mark
from docsim_xml.output.figures.similarity_map import SimilarityMap
from docsim_xml.output.figures.subject import FEW_GROUPS, Subject

_PADDING_BETWEEN = 1.5, 3.5  # points between a node and the rim of its shade
FRAME_GAP = 1.4  # points between a new node and its frame, which must clear a ring
_FRAME_REACH = 1.2  # between a square's side and its corner


def outer_radii(chart: SimilarityMap) -> Floats:
    """The room that each node takes, with the frame of one that holds a new document."""
    radii = chart.radii.copy()
    radii[chart.new_nodes] = (radii[chart.new_nodes] + FRAME_GAP) * _FRAME_REACH
    return radii


def plain_groups(chart: SimilarityMap) -> bool:
    """Colour means one thing at a time: the label if there are labels, else the group."""
    return chart.style.greyscale or chart.subject.labels is not None


def colours_of(chart: SimilarityMap, group: int) -> GroupColours:
    return palette.group_colours(chart.subject.look_of(group), plain_groups(chart))


def group_hulls(chart: SimilarityMap) -> dict[int, Points]:
    """The outline of each group that is shaded."""
    radii = chart.radii + np.clip(chart.radii.min(), *_PADDING_BETWEEN)
    return {group: hull(chart.places[nodes], radii[nodes]) for group, nodes in chart.shaded.items()}


def node_marks(chart: SimilarityMap) -> tuple[list[Mark], list[tuple[str, Mark]]]:
    """Each node's mark, and the meanings of those that no shade explains."""
    labels, say = chart.subject.labels, chart.subject.wording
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
        (
            say.counted("other-labels", len(set(filter(None, labels))) - len(known)),
            palette.OTHER_LABEL,
        ),
        (say("mixed-labels"), palette.MIXED_LABELS),
        (say("no-label"), palette.NO_LABEL),
    ]
    return marks, [(meaning, mark) for meaning, mark in meanings if mark in marks]


def _group_marks(chart: SimilarityMap) -> tuple[list[Mark], list[tuple[str, Mark]]]:
    groups = chart.group.tolist()
    if chart.subject.node_is_group:
        return [Mark("circle", colours_of(chart, group).node) for group in groups], []
    looks = map(chart.subject.look_of, groups)
    marks = [palette.group_mark(look, chart.style.greyscale) for look in looks]
    meanings, count = [], len(chart.subject.groups)
    if 1 < count <= FEW_GROUPS and chart.nodes_in_shades < np.count_nonzero(chart.group >= 0):
        meanings = [(_key_name(chart.subject, n), marks[groups.index(n)]) for n in range(count)]
    if palette.NO_GROUP in marks:
        meanings.append((chart.subject.wording("in-no-group"), palette.NO_GROUP))
    return marks, meanings


def _key_name(subject: Subject, group: int) -> str:
    number = subject.wording("group-in-key", number=subject.number_of(group))
    return subject.group_names.get(group, number)
