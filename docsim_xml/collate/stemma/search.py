"""The most parsimonious tree for each resampling of the variations (Felsenstein 1985)."""

import numpy as np

from docsim_xml.arrays import Floats
from docsim_xml.collate.stemma.joining import FEWEST_WITH_RIVALS, Tree
from docsim_xml.collate.stemma.parsimony import Sets

_RESAMPLINGS = 100, 1000
"""For the largest traditions, and for small ones, where many branches are near the bar."""
_EFFORT = 3e8
"""Resamplings, times variations, times the square of the witnesses: about a second."""
_RADIUS = 8
"""A branch is tried at places up to so many forks away. Neighbour joining errs by less."""
_MOST_ROUNDS = 10
_WEIGHT_STEPS = 64
"""Weights become whole numbers, so that ties are exact."""


def resampled_trees(first: Tree, leaves: Sets, weights: Floats) -> list[Tree]:
    """Each is searched for afresh, and chance settles its ties, so that they show as doubt."""
    if len(leaves) < FEWEST_WITH_RIVALS:
        return [first]
    # A second reading that one witness alone has costs every tree the same.
    is_telling = (leaves == 1 << 1).sum(axis=0) > 1
    leaves, weights = leaves[:, is_telling], weights[is_telling]
    rng = np.random.default_rng(0)
    count = int(np.clip(_EFFORT / max(1, leaves.size * len(leaves)), *_RESAMPLINGS))
    resampled = (weights * rng.poisson(size=len(weights)) for _ in range(count))
    return [_improved(first, leaves, each, rng) for each in resampled]


def _improved(tree: Tree, leaves: Sets, weights: Floats, rng: np.random.Generator) -> Tree:
    from docsim_xml.collate.stemma.regrafting import regraft_all

    drawn, witnesses = np.flatnonzero(weights), len(leaves)
    steps = np.ceil(weights[drawn] * _WEIGHT_STEPS).astype(np.uint16)
    slots = np.array([(tree[node] * 3)[:3] for node in range(len(tree))])
    seen = np.empty((len(tree), 3, len(drawn)), np.uint16)
    seen[:witnesses, 1] = leaves[:, drawn]
    room = np.empty((_RADIUS + 1, len(drawn)), np.uint16), np.empty((len(tree), 4), int)
    for _ in range(_MOST_ROUNDS):
        if not regraft_all(slots, seen, steps, rng.random(len(tree)), *room):
            break
    return {node: row[: len(tree[node])] for node, row in enumerate(slots.tolist())}
