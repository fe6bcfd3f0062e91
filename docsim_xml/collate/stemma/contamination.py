"""Witnesses that have too many of the peculiar readings of a branch other than their own."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.collate.stemma.joining import Tree
from docsim_xml.collate.stemma.parsimony import ANY, Parsimony, Sets, conflict, descent

_TAKEN_OVER = 0.6
"""The share of a second exemplar's readings that a scribe takes, where he uses it."""
_LEAST_CHANCE, _MOST_CHANCE = 0.02, 0.5
"""The share of other branches' readings that a witness has by coincidence lies between these."""
_LEAST_LOG_ODDS = 32.0
"""Ten readings in a row. Coincidence reached this in one of 44 simulated traditions."""
_USUAL = 1
"""The bit of the commonest reading. A scribe may restore that unaided, so it is no evidence."""


class SecondBranch(NamedTuple):
    log_odds: float
    witness: int
    branch: tuple[int, int]
    variations: Ints
    """Where it reads with that branch against its own."""


def second_branches(tree: Tree, leaves: Sets, weights: Floats) -> Iterator[SecondBranch]:
    """The clearest case first, which is then set aside so as not to accuse its relatives."""
    chosen = np.flatnonzero(weights)
    leaves, suspects = leaves[:, chosen], list(range(len(leaves)))
    while suspects:
        parsimony = Parsimony(tree, leaves, weights[chosen])
        found = [_second_branch(parsimony, witness) for witness in suspects]
        found = [each for each in found if each.log_odds >= _LEAST_LOG_ODDS]
        found.sort(key=attrgetter("log_odds"), reverse=True)
        if found:
            yield found[0]._replace(variations=chosen[found[0].variations])
            leaves[found[0].witness] = ANY
        suspects = [each.witness for each in found[1:]]


def _second_branch(parsimony: Parsimony, witness: int) -> SecondBranch:
    """By the stretch of text that speaks most for it, since a scribe may change his exemplar."""
    tree, own = parsimony.tree, parsimony.leaves[witness]
    fork = tree[witness][0]
    branches = descent(tree, fork, witness)
    there = np.array([parsimony.sides[beyond, near] for near, beyond in branches])
    at_home = parsimony.sides[fork, witness]
    peculiar = conflict(there, at_home) & (there & _USUAL == 0) & (own != ANY)
    asked = np.flatnonzero(peculiar.any(axis=0))
    peculiar = peculiar[:, asked]
    shared = peculiar & ~conflict(there[:, asked], own[asked])
    shared_elsewhere = shared.any(axis=0).sum() - shared.sum(axis=1, keepdims=True)
    chance = shared_elsewhere / (len(asked) + 1 - peculiar.sum(axis=1, keepdims=True))
    chance = chance.clip(_LEAST_CHANCE, _MOST_CHANCE)
    steps = np.where(shared, np.log(_TAKEN_OVER / chance), np.log((1 - _TAKEN_OVER) / (1 - chance)))
    totals = np.pad((steps * peculiar * parsimony.weights[asked]).cumsum(axis=1), ((0, 0), (1, 0)))
    log_odds = (totals - np.minimum.accumulate(totals, axis=1)).max(axis=1)
    best = int(log_odds.argmax())
    return SecondBranch(log_odds[best], witness, branches[best], asked[shared[best]])
