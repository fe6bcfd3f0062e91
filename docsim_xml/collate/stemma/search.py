"""The most parsimonious tree for each resampling of the variations (Felsenstein 1985)."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Floats
from docsim_xml.collate.stemma.joining import Tree
from docsim_xml.collate.stemma.parsimony import Parsimony, Sets, descent

_RESAMPLINGS = 100, 1000
"""For the largest traditions, and for small ones, where many branches are near the bar."""
_EFFORT = 3e8
"""Resamplings, times variations, times the square of the witnesses: about a second."""
_RADIUS = 8
"""A branch is tried at places up to so many forks away. Neighbour joining errs by less."""
_MOST_ROUNDS = 10
_WEIGHT_STEPS = 64
"""Weights become whole numbers, so that ties are exact."""
_MOST_TRIED_IN_FULL = 6
"""So many witnesses have 105 trees, and trying them all is quicker than loading the search."""


def resampled_trees(first: Tree, leaves: Sets, weights: Floats) -> list[Tree]:
    """Each is searched for afresh, and chance settles its ties, so that they show as doubt."""
    # A second reading that one witness alone has costs every tree the same.
    is_telling = (leaves == 1 << 1).sum(axis=0) > 1
    leaves, weights = leaves[:, is_telling], weights[is_telling]
    rng = np.random.default_rng(0)
    count = int(np.clip(_EFFORT / max(1, leaves.size * len(leaves)), *_RESAMPLINGS))
    steps = np.ceil(weights * _WEIGHT_STEPS)
    resampled = (steps * rng.poisson(size=len(steps)) for _ in range(count))
    if len(leaves) > _MOST_TRIED_IN_FULL:
        return [_improved(first, leaves, each, rng) for each in resampled]
    trees = list(_every_tree({0: [1], 1: [0]}, len(leaves)))
    changes = np.array([Parsimony(tree, leaves, weights).extra_changes() for tree in trees], float)
    return [trees[np.argmin(changes @ each + rng.random(len(trees)))] for each in resampled]


def _every_tree(start: Tree, witnesses: int) -> Iterator[Tree]:
    """From a tree of the first few witnesses, by grafting the next on each branch in turn."""
    new = len(start) // 2 + 1
    if new == witnesses:
        yield start
        return
    fork = witnesses + new - 2
    for a, b in descent(start, 0):
        grown = start | {new: [fork], fork: [a, b, new]}
        for end, other in ((a, b), (b, a)):
            grown[end] = [fork if each == other else each for each in start[end]]
        yield from _every_tree(grown, witnesses)


def _improved(tree: Tree, leaves: Sets, weights: Floats, rng: np.random.Generator) -> Tree:
    from docsim_xml.collate.stemma.regrafting import regraft_all

    drawn, witnesses = np.flatnonzero(weights), len(leaves)
    steps = weights[drawn].astype(np.uint16)
    slots = np.array([(tree[node] * 3)[:3] for node in range(len(tree))])
    seen = np.empty((len(tree), 3, len(drawn)), np.uint16)
    seen[:witnesses, 1] = leaves[:, drawn]
    room = np.empty((_RADIUS + 1, len(drawn)), np.uint16), np.empty((len(tree), 4), int)
    for _ in range(_MOST_ROUNDS):
        if not regraft_all(slots, seen, steps, rng.random(len(tree)), *room):
            break
    return {node: row[: len(tree[node])] for node, row in enumerate(slots.tolist())}
