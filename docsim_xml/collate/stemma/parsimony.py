"""The changes that a tree needs (Hartigan 1973). What is lost fits any reading."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.collate.stemma.joining import Tree

Sets = NDArray[np.uint16]
"""For each variation, a bit for each reading that a node may have had."""
MOST_STATES = 16
ANY = np.uint16((1 << MOST_STATES) - 1)
_STATES = np.arange(MOST_STATES, dtype=np.uint16)[:, np.newaxis]
_CONCAVITY = 3
"""A variation that needs so many extra changes keeps half its weight (Goloboff 1993)."""


def as_sets(states: Ints) -> Sets:
    is_known = (states >= 0) & (states < MOST_STATES)
    return np.where(is_known, 1 << states.clip(0, MOST_STATES - 1), ANY).astype(np.uint16)


def _votes(sets: Sets) -> Sets:
    """A row for each reading, with 1 where it is in the set."""
    return np.asarray(sets >> _STATES & 1)


def _commonest(votes: Sets) -> Sets:
    """What the common exemplar of some copies may have read."""
    found: Sets = ((votes == votes.max(axis=0)) << _STATES).sum(axis=0, dtype=np.uint16)
    return found


def conflict(a: Sets, b: Sets) -> Flags:
    found: Flags = (a & b) == 0
    return found


def descent(tree: Tree, top: int, above: int | None = None) -> list[tuple[int, int]]:
    """Each branch as (parent, child), parents first, going down from a node."""
    branches = [(top, child) for child in tree[top] if child != above]
    for parent, node in branches:
        branches += [(node, child) for child in tree[node] if child != parent]
    return branches


class Parsimony:
    """A tree whose witnesses are leaves, and what each side of each branch reads."""

    def __init__(self, tree: Tree, leaves: Sets, weights: Floats) -> None:
        self.tree, self.leaves, self.weights = tree, leaves, weights
        self.sides = {(node, tree[node][0]): own for node, own in enumerate(leaves)}
        """What a node reads, by the witnesses on its own side of the branch to a neighbour."""
        self._forks = [(above, node) for above, node in descent(tree, 0) if node >= len(leaves)]
        for above, fork in reversed(self._forks):
            self.sides[fork, above] = _commonest(self._votes_at(fork, self.others(fork, above)))
        for above, fork in self._forks:
            votes = self._votes_at(fork, tree[fork])
            for below in self.others(fork, above):
                self.sides[fork, below] = _commonest(votes - _votes(self.sides[below, fork]))

    def _votes_at(self, fork: int, neighbours: list[int]) -> Sets:
        return reduce(np.add, (_votes(self.sides[each, fork]) for each in neighbours))

    def others(self, node: int, neighbour: int) -> list[int]:
        return [each for each in self.tree[node] if each != neighbour]

    def changes(self, a: int, b: int) -> Flags:
        """The variations that must have changed along a branch."""
        return conflict(self.sides[a, b], self.sides[b, a])

    def extra_changes(self) -> Ints:
        """For each variation, how often a reading must have arisen that had arisen elsewhere."""
        changes = self.changes(0, self.tree[0][0]).astype(int)
        for above, fork in self._forks:
            below = self.others(fork, above)
            changes += len(below) - self._votes_at(fork, below).max(axis=0)
        readings = np.bitwise_or.reduce(self.leaves * (self.leaves != ANY))
        found: Ints = changes - np.bitwise_count(readings) + 1
        return found

    def implied_weights(self) -> Floats:
        """Variations that the tree cannot explain weigh less."""
        return self.weights * _CONCAVITY / (_CONCAVITY + self.extra_changes())
