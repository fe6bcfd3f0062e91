"""The six link styles, and the choice of the links to draw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints, Points
from docsim_xml.output.figures.style import PAPER_THRESHOLDS

_FEW_LINKS_A_NODE = 3  # So few are all drawn,
_FEW_LINKS_BETWEEN = 45, 600  # and every pair of ten nodes, but no more than can be followed.
_TWO_STRONGEST_UP_TO = 25  # nodes


class LinkStyle(NamedTuple):
    name: str
    meaning: str
    colour: str
    width: float
    dash: tuple[float, ...] = ()
    needs_colour: bool = False
    """Whether only its colour sets it apart; in greyscale it is then a double line."""


class Link(NamedTuple):
    """`a` and `b` are nodes; `style` is a place in `link_styles`."""

    a: int
    b: int
    similarity: float
    style: int


def link_styles(thresholds: Sequence[float] = PAPER_THRESHOLDS) -> list[LinkStyle]:
    """The styles of Huitfeldt and Sperberg-McQueen (2020), strongest first."""
    bold, black, grey, dashed, dotted = (f"> {threshold:g}" for threshold in thresholds)
    return [
        LinkStyle("red", "1", "#ff0000", 1.3, needs_colour=True),
        LinkStyle("bold", bold, "#000000", 1.6),
        LinkStyle("black", black, "#000000", 0.65),
        LinkStyle("grey", grey, "#999999", 0.65),
        LinkStyle("dashed", dashed, "#999999", 0.65, (3.5, 2.2)),
        LinkStyle("dotted", dotted, "#999999", 0.8, (0.8, 1.8)),
    ]


def _bounds(scores: Floats, thresholds: Sequence[float]) -> list[float]:
    """What a score must exceed for each style, allowing for its rounding error."""
    error = max(1e-12, 2 * float(np.finfo(scores.dtype).eps))
    return [1 - error, *(threshold + error for threshold in thresholds)]


def style_of(scores: Floats, thresholds: Sequence[float]) -> Ints:
    """Each score's place in `link_styles`, or 6 for none. On a boundary, the weaker style."""
    return np.asarray(sum(scores <= bound for bound in _bounds(scores, thresholds)))


def count_links(similarity: Floats, thresholds: Sequence[float]) -> int:
    """The number of pairs above the last threshold."""
    above = similarity > _bounds(similarity, thresholds)[-1]
    return int(np.count_nonzero(above) - np.count_nonzero(above.diagonal())) // 2


def choose_links(
    similarity: Floats, places: Points, thresholds: Sequence[float], every: bool
) -> list[Link]:
    """The links to draw, weakest first. Like the places, they follow from the scores alone."""
    above = similarity > _bounds(similarity, thresholds)[-1]
    np.fill_diagonal(above, False)
    few = np.clip(_FEW_LINKS_A_NODE * len(similarity), *_FEW_LINKS_BETWEEN)
    if every or np.count_nonzero(above) <= 2 * few:
        a, b = np.nonzero(np.triu(above))
    else:
        a, b = np.array(sorted(_backbone(similarity, places, above))).T
    scores = similarity[a, b]
    columns = (a, b, scores, style_of(scores, thresholds))
    links = [Link(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]
    return sorted(links, key=lambda link: -link.style)


def strongest_count(nodes: int) -> int:
    return 2 if nodes <= _TWO_STRONGEST_UP_TO else 1


def _backbone(similarity: Floats, places: Points, above: Flags) -> set[tuple[int, int]]:
    """Each node's strongest links, and the strongest forest that joins the nodes.

    This is Prim's algorithm a row at a time: a graph of all pairs would not fit in memory.
    """
    size = len(similarity)
    points = places.astype(np.complex64)
    pairs = []
    waiting = np.ones(size, dtype=bool)
    offer, offered_by = np.zeros(size), np.zeros(size, dtype=int)
    for _ in range(size):
        node = int(np.argmax(offer))
        if offer[node] > 0:
            pairs.append((node, int(offered_by[node])))
        else:
            node = int(np.argmax(waiting))
        waiting[node], offer[node] = False, 0
        # Of equal scores the shortest link wins; else one node would collect them all.
        length = np.abs(points - points[node]).astype(float)
        strength = (1 - 1e-10 * length + similarity[node]) * above[node]
        wins = (strength > offer) & waiting
        offer[wins], offered_by[wins] = strength[wins], node
        for _ in range(strongest_count(size)):
            other = int(np.argmax(strength))
            if strength[other] > 0:
                pairs.append((node, other))
                strength[other] = 0
    return {(min(pair), max(pair)) for pair in pairs}
