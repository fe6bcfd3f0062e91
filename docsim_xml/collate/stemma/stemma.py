"""The stemma of a collation, with the evidence for each part of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Ints
from docsim_xml.collate.readings import Readings
from docsim_xml.collate.stemma.consensus import Consensus
from docsim_xml.collate.stemma.contamination import second_branches
from docsim_xml.collate.stemma.contraction import Contraction
from docsim_xml.collate.stemma.joining import Tree, distances, neighbour_joining
from docsim_xml.collate.stemma.parsimony import Parsimony, as_sets, descent
from docsim_xml.collate.stemma.search import resampled_trees
from docsim_xml.collate.table import LOST
from docsim_xml.collate.variation import Variation, skips, usual_places


@dataclass(eq=False)
class Branch:
    """A node, with the branch that leads to it and all that lies beyond."""

    name: str
    """The witness at the node, or "" for a copy that is not extant."""
    children: list["Branch"] = field(default_factory=list)
    support: float | None = None
    """From 0 to 1; None where there is no rival to weigh it against."""
    length: float = 0.0
    """The weight of its changes, for every hundred words."""
    words: int = 0
    """For how many words enough witnesses survive round it to show a change."""
    variants: list[int] = field(default_factory=list)
    """The numbers of the variants that change along it, the most telling first."""

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @cached_property
    def witnesses(self) -> list[str]:
        return sorted(each.name for each in self.walk() if each.name)


class Contamination(NamedTuple):
    """A witness that also fits a second branch."""

    witness: str
    branch: Branch
    variants: list[int]
    """The numbers of those in which it reads with that branch against its own."""


class Stemma:
    """The consensus of the most parsimonious trees, less the branches that are weak or short."""

    def __init__(
        self, readings: Readings, variations: Sequence[Variation], root: Sequence[str] = ()
    ) -> None:
        self._names, self._variations = readings.table.names, variations
        count = len(self._names)
        self._states = np.array([each.states for each in variations], int).reshape(-1, count).T
        weights = np.array([each.weight for each in variations])
        survives = readings.readings[:, usual_places(readings)] != LOST
        self._leaves = as_sets(self._states)
        first = neighbour_joining(distances(self._states, weights, survives))
        consensus = Consensus(resampled_trees(first, self._leaves, weights), count)
        self._tree = consensus.tree
        implied = Parsimony(self._tree, self._leaves, weights).implied_weights()
        parsimony = Parsimony(self._tree, self._leaves, implied)
        contraction = Contraction(parsimony, survives, skips(readings, variations))
        self.unsettled = sorted(self._names[each] for each in consensus.unsettled)
        """The witnesses that fit several places. The support of a branch disregards them."""
        self._becomes = becomes = contraction.becomes

        tree: Tree = defaultdict(list)
        kept = {frozenset((becomes[a], becomes[b])): (a, b) for a, b in contraction.edges}
        for a, b in map(sorted, kept):
            tree[a].append(b)
            tree[b].append(a)
        named = [self._names.index(name) for name in root]
        top = _meeting_point(tree, named, count) if named else _centre(tree, count)
        self._nodes = {node: Branch(self._names[node] if node < count else "") for node in tree}
        for parent, child in reversed(descent(tree, top)):
            ends, branch = kept[frozenset((parent, child))], self._nodes[child]
            edge = contraction.edges[ends]
            branch.support, branch.length = consensus.supports.get(ends), 100 * edge.rate
            branch.words = edge.words
            branch.variants = self._ranked(edge.variations, branch.witnesses)
            self._nodes[parent].children.append(branch)
        for branch in self._nodes.values():
            branch.children.sort(key=lambda child: child.witnesses)
        self.top = self._nodes[top]
        """The root if there is one, and otherwise merely the middle of the tree."""
        self.root = list(root)
        """The witnesses by which the editor has rooted it."""
        self.ancestors = {
            self._names[witness]: sum(variations[each].is_substantive for each in own)
            for witness, own in contraction.ancestors.items()
        }
        """The witnesses at inner nodes, with how many substantive readings speak against each."""

    def _ranked(self, numbers: Ints, beyond: Sequence[str]) -> list[int]:
        """Substance first, then those that part the witnesses most cleanly, then the weightiest."""
        is_beyond = np.isin(self._names, beyond)

        def rank(number: int) -> tuple[bool, int, float]:
            variation, states = self._variations[number], self._states[:, number]
            on_both_sides = set(states[is_beyond].tolist()) & set(states[~is_beyond].tolist())
            shared = sum(variation.states.count(state) for state in on_both_sides if state >= 0)
            return not variation.is_substantive, shared, -variation.weight

        return sorted(numbers.tolist(), key=rank)

    @cached_property
    def contaminations(self) -> list[Contamination]:
        if len(self._names) < 4:
            return []
        weights = np.array([each.weight * each.is_substantive for each in self._variations])
        found = []
        for _, witness, ends, numbers in second_branches(self._tree, self._leaves, weights):
            nodes = [self._nodes[self._becomes[end]] for end in ends]
            lower = min(nodes, key=lambda node: len(node.witnesses))
            ranked = sorted(numbers.tolist(), key=lambda each: -self._variations[each].weight)
            found.append(Contamination(self._names[witness], lower, ranked))
        return sorted(found, key=lambda each: each.witness)


def _parts(tree: Tree, node: int, count: int) -> list[set[int]]:
    """The witnesses beyond each of a node's branches."""
    beyond = ({each, *(child for _, child in descent(tree, each, node))} for each in tree[node])
    return [{each for each in part if each < count} for part in beyond]


def _centre(tree: Tree, count: int) -> int:
    return min(sorted(tree), key=lambda node: max(map(len, _parts(tree, node, count))))


def _meeting_point(tree: Tree, named: Sequence[int], count: int) -> int:
    """Of the nodes between the named witnesses, that from which most of the others branch off."""

    def standing(node: int) -> tuple[bool, int]:
        parts = _parts(tree, node, count)
        others = [part for part in parts if part.isdisjoint(named)]
        return len(parts) - len(others) + (node in named) > 1, sum(map(len, others))

    return max(sorted(tree), key=standing) if len(set(named)) > 1 else named[0]
