"""The tree that needs the fewest changes (Fitch 1971). What is lost fits any reading."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.collate.stemma.joining import Tree

Sets = NDArray[np.uint16]
"""For each variation, a bit for each reading that a node may have had."""
MOST_STATES = 16
ANY = np.uint16((1 << MOST_STATES) - 1)
_RADIUS = 8
"""A branch is tried at places up to so many forks away. Neighbour joining errs by less."""
_LEAST_GAIN = 1e-6
_MOST_ROUNDS = 10
_CONCAVITY, _REWEIGHINGS = 3, 2
"""A variation that needs so many extra changes keeps half its weight (Goloboff 1993)."""


def as_sets(states: Ints) -> Sets:
    is_known = (states >= 0) & (states < MOST_STATES)
    return np.where(is_known, 1 << states.clip(0, MOST_STATES - 1), ANY).astype(np.uint16)


def merged(a: Sets, b: Sets) -> Sets:
    """What the common ancestor of two may have read."""
    both = a & b
    found: Sets = both | (a | b) * (both == 0)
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
    """A tree with three branches at each fork, and what each side of each branch reads."""

    def __init__(self, tree: Tree, leaves: Sets, weights: Floats) -> None:
        self.tree, self.leaves, self.weights = tree, leaves, weights
        self._sides: dict[tuple[int, int], Sets] = {}

    def side(self, node: int, towards: int) -> Sets:
        """What a node reads, by the witnesses on its own side of the branch to a neighbour."""
        if node < len(self.leaves):
            return self.leaves[node]  # type: ignore[no-any-return]
        if (node, towards) not in self._sides:
            a, b = (self.side(each, node) for each in self.others(node, towards))
            self._sides[node, towards] = merged(a, b)
        return self._sides[node, towards]

    def others(self, node: int, neighbour: int) -> list[int]:
        return [each for each in self.tree[node] if each != neighbour]

    def changes(self, a: int, b: int) -> Flags:
        """The variations that must have changed along a branch."""
        return conflict(self.side(a, b), self.side(b, a))

    def extra_changes(self) -> Ints:
        """For each variation, how often a reading must have arisen that had arisen elsewhere."""
        changes = self.changes(0, self.tree[0][0]).astype(int)
        for parent, node in descent(self.tree, 0):
            if node >= len(self.leaves):
                changes += conflict(*(self.side(each, node) for each in self.others(node, parent)))
        readings = np.bitwise_or.reduce(self.leaves * (self.leaves != ANY))
        found: Ints = changes - np.bitwise_count(readings) + 1
        return found

    def _grafts(self, node: int, fork: int) -> Iterator[tuple[tuple[int, int], Sets]]:
        """The branches on which the part beyond `node` could hang instead, the present one first.

        With each, what would be read there.
        """
        a, b = self.others(fork, node)
        yield (a, b), self.side(fork, node)
        waiting = [(a, fork, self.side(b, fork), 1), (b, fork, self.side(a, fork), 1)]
        for here, before, behind, depth in waiting:
            onward = self.others(here, before) if depth <= _RADIUS else []
            for ahead, aside in zip(onward, reversed(onward), strict=True):
                passed = merged(behind, self.side(aside, here))
                yield (here, ahead), merged(passed, self.side(ahead, here))
                waiting.append((ahead, here, passed, depth + 1))

    def improve(self) -> None:
        """Cut off each part in turn, and graft it where it fits best, until none moves."""
        forks = range(len(self.leaves), len(self.tree))
        for _ in range(_MOST_ROUNDS):
            if not sum(self._regraft(self.tree[fork][n], fork) for fork in forks for n in range(3)):
                return

    def _regraft(self, node: int, fork: int) -> bool:
        branches, readings = zip(*self._grafts(node, fork), strict=True)
        costs = conflict(np.array(readings), self.side(node, fork)) @ self.weights
        best = int(costs.round(6).argmin())
        if costs[best] > costs[0] - _LEAST_GAIN:
            return False
        (a, b), (c, d) = branches[0], branches[best]
        for end, old, new in ((a, fork, b), (b, fork, a), (c, d, fork), (d, c, fork)):
            self.tree[end][self.tree[end].index(old)] = new
        self.tree[fork] = [node, c, d]
        self._sides.clear()
        return True


def most_parsimonious(tree: Tree, leaves: Sets, weights: Floats) -> Parsimony:
    """Improves the tree in place. Variations that no tree can explain come to weigh less."""
    # A second reading that one witness alone has costs every tree the same.
    is_telling = (leaves == 1 << 1).sum(axis=0) > 1
    implied = weights
    Parsimony(tree, leaves[:, is_telling], implied[is_telling]).improve()
    for _ in range(_REWEIGHINGS):
        extra = Parsimony(tree, leaves, weights).extra_changes()
        implied = weights * _CONCAVITY / (_CONCAVITY + extra)
        Parsimony(tree, leaves[:, is_telling], implied[is_telling]).improve()
    return Parsimony(tree, leaves, implied)
