"""The report's map as plain data: nodes, groups, links, and the pairs that can be opened."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from docsim_xml.explain.neighbours import NEIGHBOURS, ScoredPairs
from docsim_xml.measures.scorer import Links
from docsim_xml.output.figures import SimilarityMap, link_styles
from docsim_xml.output.figures.links import style_of
from docsim_xml.output.figures.map_marks import colours_of, group_hulls, node_marks
from docsim_xml.output.figures.palette import Mark
from docsim_xml.output.figures.scene import marker
from docsim_xml.output.groups import group_facts

_MARK_RADIUS = 10


def pair_data(pairs: ScoredPairs) -> dict[str, Any]:
    return _link_data(pairs.links) | {"parts": [each.round(3).tolist() for each in pairs.parts]}


def _link_data(links: Links) -> dict[str, Any]:
    return {
        "a": links.a.tolist(),
        "b": links.b.tolist(),
        "score": links.similarity.round(6).tolist(),
    }


def map_data(chart: SimilarityMap, links: Links) -> dict[str, Any]:
    """What the page needs to draw the map, in the colours and shapes of the printed one."""
    subject, style = chart.subject, chart.style
    marks, meanings = node_marks(chart)
    numbers = {mark: number for number, mark in enumerate(dict.fromkeys(marks))}
    hulls = group_hulls(chart)
    groups = [
        {
            "members": list(map(int, group.members)),
            "typical": int(group.typical),
            "facts": group_facts(group, subject.found),
            "labels": _tally(subject.labels, group.members),
            "name": subject.group_names.get(number, ""),
            "marks": list(subject.own_marks(number)),
            "colours": colours_of(chart, number)._asdict(),
            "hull": [(p.real, p.imag) for p in np.round(hulls.get(number, []), 1).tolist()],
        }
        for number, group in enumerate(subject.groups)
    ]
    return {
        "names": list(subject.names),
        "titles": [t if t != n else "" for n, t in zip(subject.names, subject.titles, strict=True)],
        "labels": list(subject.labels or ()),
        "groups": groups,
        "hasGroups": subject.has_groups,
        "outliers": list(map(int, subject.outliers)),
        "nodeIsGroup": subject.node_is_group,
        "nodes": {
            "x": chart.places.real.round(2).tolist(),
            "y": chart.places.imag.round(2).tolist(),
            "radius": chart.radii.round(2).tolist(),
            "members": chart.members,
            "mark": [numbers[mark] for mark in marks],
        },
        "marks": [_drawn(mark) for mark in numbers],
        "legend": [(meaning, numbers[mark]) for meaning, mark in meanings],
        "links": _link_data(links)
        | {"style": style_of(links.similarity, style.thresholds).tolist()},
        "linkStyles": [each._asdict() for each in link_styles(style.thresholds)],
        "nearest": NEIGHBOURS,
        "weakestStyled": style.thresholds[-1],
    }


def _tally(labels: Sequence[str | None] | None, members: Iterable[int]) -> list[tuple[str, int]]:
    """The labels of some documents, the commonest first."""
    found = (labels[each] for each in members) if labels else ()
    return Counter(sorted(filter(None, found))).most_common()


def _drawn(mark: Mark) -> dict[str, Any]:
    path = marker(mark, 0, _MARK_RADIUS).path
    return {"path": path, "radius": _MARK_RADIUS, "colour": mark.colour, "hollow": mark.hollow}
