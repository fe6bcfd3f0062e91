"""Where a witness does not survive, as against where its scribe left something out."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.align.multiple import Placement
from docsim_xml.arrays import Flags, Ints

LOST_AT_AN_END, LOST_WITHIN = 8, 50
"""A witness that lacks so many words is taken for a fragment: a heading is shorter than the first,
and a skip of the eye than the second."""
_ADDED_BY_ONE_IN = 3
"""What so few have, where all the rest run on alike, is their addition and nobody's loss."""
_NEAR = 5
"""Witnesses break off alike if they do so within so many words."""


def lost_columns(
    placements: Sequence[Placement], lacunae: Sequence[Sequence[int]], has_word: Flags
) -> Flags:
    """For each witness and column: within a lacuna that its file marks, or a long stretch."""
    lost = np.zeros_like(has_word)
    before = np.pad(has_word.cumsum(axis=1), ((0, 0), (1, 0)))
    for witness, (placement, joints) in enumerate(zip(placements, lacunae, strict=True)):
        edges = np.concatenate(([-1], np.sort(placement.columns), [has_word.shape[1]]))
        # A lacuna at a joint lies after the word before it, and before the word after.
        beside = np.concatenate(([-1], placement.columns, [has_word.shape[1]]))
        for joint in joints:
            for gap in (
                edges.searchsorted(beside[joint]),
                edges.searchsorted(beside[joint + 1]) - 1,
            ):
                lost[witness, edges[gap] + 1 : edges[gap + 1]] = True
        for gap in np.flatnonzero(np.diff(edges) > LOST_AT_AN_END).tolist():
            if _is_loss(edges, gap, before):
                lost[witness, edges[gap] + 1 : edges[gap + 1]] = True
    return lost


def _is_loss(edges: Ints, gap: int, before: Ints) -> bool:
    """`before` has, for each witness, how many of its words stand before each column."""
    last = len(edges) - 2
    start, stop = edges[gap] + 1, edges[gap + 1]
    within = before[:, stop] - before[:, start]
    have_it = within >= (LOST_AT_AN_END if gap in (0, last) else LOST_WITHIN)
    lack_it = within < _NEAR
    if gap > 0:
        lack_it &= before[:, start] > before[:, edges[max(1, gap + 1 - _NEAR)]]
    if gap < last:
        lack_it &= before[:, edges[min(last, gap + _NEAR)] + 1] > before[:, stop]
    return bool(have_it.sum() * _ADDED_BY_ONE_IN > have_it.sum() + lack_it.sum())
