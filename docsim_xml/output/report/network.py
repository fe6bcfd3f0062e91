"""The report's map as plain data: nodes, groups, links, and the pairs that can be opened."""

from typing import Any

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.scorer import Links, Scorer
from docsim_xml.output.figures import SimilarityMap, link_styles
from docsim_xml.output.figures.links import style_of
from docsim_xml.output.figures.map_marks import colours_of, group_hulls, node_marks
from docsim_xml.output.figures.palette import Mark
from docsim_xml.output.figures.scene import marker
from docsim_xml.scoring.study import Study

MOST_CARRIED = 8000  # documents
NEIGHBOURS = 6
EVERY_PAIR_UP_TO = 60  # nodes
_FEW_OF_A_GROUP = 20
_ROWS_AT_ONCE = 64
_MARK_RADIUS = 10


def carried_documents(chart: SimilarityMap) -> list[int]:
    """Those whose text travels with the report.

    If not all can, one for each node comes first, then a few of each group, largest group first,
    then one more of each in turn, and last those in no group.
    """
    subject = chart.subject
    turns = np.full(len(subject.names), len(subject.names))
    for group in subject.groups:
        turns[list(group.members)] = np.maximum(np.arange(len(group.members)), _FEW_OF_A_GROUP)
    turns[[members[0] for members in chart.members]] = 0
    chosen = np.lexsort((subject.group_of, turns))[:MOST_CARRIED]
    # Versions of one text compress well only if they stand together.
    return list(map(int, chosen[np.lexsort((chosen, subject.group_of[chosen]))]))


def neighbour_links(chart: SimilarityMap) -> Links:
    """The printed map's links, and those from each node to its nearest."""
    size = len(chart.members)
    ends = [np.array([(link.a, link.b) for link in chart.links], int).reshape(-1, 2).T]
    for first in range(0, size, _ROWS_AT_ONCE):
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, size))
        scores = chart.similarity[rows]
        scores[rows - first, rows] = 0
        for _ in range(size - 1 if size <= EVERY_PAIR_UP_TO else NEIGHBOURS):
            best = scores.argmax(axis=1)
            ends.append(np.array([rows, best])[:, scores[rows - first, best] > 0])
            scores[rows - first, best] = 0
    a, b = _each_pair_once(ends)
    return Links(a, b, np.asarray(chart.similarity[a, b], float))


def _each_pair_once(ends: list[Ints]) -> Ints:
    return np.unique(np.sort(np.hstack(ends), axis=0), axis=1)


def scored_pairs(
    study: Study, chart: SimilarityMap, links: Links, carried: list[int]
) -> dict[str, Any]:
    """The pairs of documents behind the links, with their scores in each family."""
    firsts = np.array([members[0] for members in chart.members])
    a, b, scores = firsts[links.a], firsts[links.b], links.similarity
    if chart.subject.node_is_group:  # The map knows only the scores between groups.
        among = np.sort(carried)
        nearest = study.scorer.nearest(among, among, NEIGHBOURS, 1e-9)
        a, b = _each_pair_once([np.array([a, b]), *(np.array(each[:2]) for each in nearest)])
        scores = _pair_scores(study.scorer, a, b)
    parts = [_pair_scores(part.scorer, a, b) for part in study.parts if len(study.parts) > 1]
    return {
        "a": a.tolist(),
        "b": b.tolist(),
        "score": scores.round(6).tolist(),
        "parts": [each.round(3).tolist() for each in parts],
    }


def _pair_scores(scorer: Scorer, a: Ints, b: Ints) -> Floats:
    """The score of each a and its b, from blocks small enough that few others are computed."""
    scores = np.empty(len(a))
    for first in range(0, len(a), _ROWS_AT_ONCE * NEIGHBOURS):
        some = slice(first, first + _ROWS_AT_ONCE * NEIGHBOURS)
        (rows, row), (columns, column) = (np.unique(e[some], return_inverse=True) for e in (a, b))
        scores[some] = scorer.block(rows, columns)[row, column]
    return scores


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
            "stability": group.stability,
            "marks": list(subject.marks[number]),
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
        "links": {
            "a": links.a.tolist(),
            "b": links.b.tolist(),
            "score": links.similarity.round(6).tolist(),
            "style": style_of(links.similarity, style.thresholds).tolist(),
        },
        "linkStyles": [each._asdict() for each in link_styles(style.thresholds)],
        "nearest": NEIGHBOURS,
        "weakestStyled": style.thresholds[-1],
    }


def _drawn(mark: Mark) -> dict[str, Any]:
    path = marker(mark, 0, _MARK_RADIUS).path
    return {"path": path, "radius": _MARK_RADIUS, "colour": mark.colour, "hollow": mark.hollow}
