"""The pairs that a reader of a map may want to compare, with the parts of their scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.scorer import Links, Scorer
from docsim_xml.scoring.study import Study

NEIGHBOURS = 6
EVERY_PAIR_UP_TO = 60  # nodes
_ROWS_AT_ONCE = 64
_ABOVE_ZERO = 1e-9


class ScoredPairs(NamedTuple):
    links: Links
    parts: list[Floats]
    """Their scores in each family, if the recipe has several."""


def neighbour_links(similarity: Floats, drawn: Sequence[tuple[int, int]]) -> Links:
    """The links that are drawn already, and those from each node to its nearest."""
    size = len(similarity)
    ends = [np.array(drawn, int).reshape(-1, 2).T]
    for first in range(0, size, _ROWS_AT_ONCE):
        rows = np.arange(first, min(first + _ROWS_AT_ONCE, size))
        scores = similarity[rows]
        scores[rows - first, rows] = 0
        for _ in range(size - 1 if size <= EVERY_PAIR_UP_TO else NEIGHBOURS):
            best = scores.argmax(axis=1)
            ends.append(np.array([rows, best])[:, scores[rows - first, best] > 0])
            scores[rows - first, best] = 0
    a, b = _each_pair_once(ends)
    return Links(a, b, np.asarray(similarity[a, b], float))


def scored_pairs(study: Study, known: Links, among: Sequence[int]) -> ScoredPairs:
    """Some known pairs of documents, and the nearest of each document `among` some others."""
    links = known
    if among:
        documents = np.sort(among)
        nearest = study.scorer.nearest(documents, documents, NEIGHBOURS, _ABOVE_ZERO)
        a, b = _each_pair_once([np.array([each.a, each.b]) for each in (known, *nearest)])
        links = Links(a, b, _pair_scores(study.scorer, a, b))
    parts = study.parts if len(study.parts) > 1 else ()
    return ScoredPairs(links, [_pair_scores(part.scorer, links.a, links.b) for part in parts])


def _each_pair_once(ends: list[Ints]) -> Ints:
    return np.unique(np.sort(np.hstack(ends), axis=0), axis=1)


def _pair_scores(scorer: Scorer, a: Ints, b: Ints) -> Floats:
    """The score of each a and its b, from blocks small enough that few others are computed."""
    scores = np.empty(len(a))
    for first in range(0, len(a), _ROWS_AT_ONCE * NEIGHBOURS):
        some = slice(first, first + _ROWS_AT_ONCE * NEIGHBOURS)
        (rows, row), (columns, column) = (np.unique(e[some], return_inverse=True) for e in (a, b))
        scores[some] = scorer.block(rows, columns)[row, column]
    return scores
