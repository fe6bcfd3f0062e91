"""Branches too short for one more copy to have been made along them."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.collate.stemma.joining import Ends, ends_of
from docsim_xml.collate.stemma.parsimony import ANY, Parsimony, descent

_SHORT = 0.5
"""Of a typical branch. So few changes come of coincidence and correction, not of one more copy."""
_BESIDE_A_COPY = 1 / 3
"""Of its nearest relative's branch. A careful scribe makes half the errors of his sibling."""
_TYPICAL_AT_MOST = 0.9
"""The quantile at which branches are cut off, so that a few wild copies do not set the mean."""
_FEWEST_EXPECTED = 4
"""Fewer changes are too few to measure a branch by; then only a lack of any counts as short."""
_FEWEST_WORDS = 100
"""That no change shows in a scrap makes nobody an ancestor."""
_MOST_CORRECTED = 0.04
"""Changes a word. A witness with more of its own is no ancestor, however wild the others are."""


class Edge(NamedTuple):
    variations: Ints
    """Those that changed along it, and cannot have changed along its neighbours instead."""
    weight: float
    words: int
    """At which such a change could be seen."""

    @property
    def rate(self) -> float:
        return self.weight / max(1, self.words)


class Contraction:
    """Takes them out, the shortest first. A fork that becomes a witness is an ancestor."""

    def __init__(self, parsimony: Parsimony, survives: Flags, skipped: Flags) -> None:
        """For each witness: the words for which it survives, and the variations that it skips."""
        self._parsimony, self._witnesses, self._skipped = parsimony, len(survives), skipped
        # Words and variations side by side, since both are asked the same: is anyone there?
        self._attested = np.hstack((survives, parsimony.leaves != ANY))
        self._words = survives.shape[1]
        branches = descent(parsimony.tree, 0)
        self._beyond: dict[tuple[int, int], Flags] = {}
        for node, towards in [
            *((child, parent) for parent, child in reversed(branches)),
            *branches,
        ]:
            parts = [self._beyond[each, node] for each in parsimony.others(node, towards)]
            self._beyond[node, towards] = np.any(parts, axis=0) if parts else self._attested[node]
        self.becomes = {node: node for node in parsimony.tree}
        """For each node, the one that stands for it."""
        self._branches_at = {
            node: [(each, node) for each in neighbours]
            for node, neighbours in parsimony.tree.items()
        }
        every = [ends_of(*ends) for ends in branches]
        self.edges = {ends: self._edge(ends) for ends in every}
        """Those that remain."""
        self.ancestors: dict[int, Ints] = {}
        """With the variations in which each differs from its node."""
        rates = [edge.rate for edge in self.edges.values()]
        self._typical = np.minimum(rates, np.quantile(rates, _TYPICAL_AT_MOST)).mean()
        while short := list(filter(self._is_short, self.edges)):
            self._contract(min(short, key=self._precedence))

    def _precedence(self, ends: Ends) -> tuple[float, int, Ends]:
        """Of two witnesses with no readings of their own, the fuller is the likelier exemplar."""
        return self.edges[ends].rate, -self.edges[ends].words, ends

    def _edge(self, ends: Ends) -> Edge:
        is_seen = self._is_fixed(*ends) & self._is_fixed(*reversed(ends))
        changes = np.flatnonzero(self._parsimony.changes(*ends) & is_seen[self._words :])
        weight = float(self._parsimony.weights[changes].sum())
        return Edge(changes, weight, int(is_seen[: self._words].sum()))

    def _is_fixed(self, end: int, other_end: int) -> Flags:
        """Where a witness, or two more branches, show the reading at one end of a branch."""
        node = self.becomes[end]
        others = [
            self._beyond[each] for each in self._branches_at[node] if each != (other_end, end)
        ]
        found: Flags = np.sum(others, axis=0) > 1
        return found | self._attested[node] if node < self._witnesses else found

    def _is_short(self, ends: Ends) -> bool:
        if max(self.becomes[end] for end in ends) < self._witnesses:
            return False
        edge, short = self.edges[ends], min(_SHORT * self._typical, _MOST_CORRECTED)
        if edge.words < _FEWEST_WORDS or not edge.weight:
            return edge.words >= _FEWEST_WORDS
        if ends[0] < self._witnesses:
            if self._skipped[ends[0], edge.variations].any():
                return False  # Its copies could not have had the words from it.
            short = min(short, _BESIDE_A_COPY * self._nearest_witness(ends))
        return bool(self._typical * edge.words >= _FEWEST_EXPECTED and edge.rate <= short)

    def _nearest_witness(self, ends: Ends) -> float:
        """The rate of the shortest branch from the same fork to another witness."""
        beside = (each for each in self._branches_at[self.becomes[ends[1]]] if each != ends)
        return min(
            (self.edges[a, b].rate for a, b in beside if a < self._witnesses), default=np.inf
        )

    def _contract(self, ends: Ends) -> None:
        edge = self.edges.pop(ends)
        if ends[0] < self._witnesses:
            self.ancestors[ends[0]] = edge.variations
        kept, gone = sorted(self.becomes[end] for end in ends)
        self.becomes = {node: kept if now == gone else now for node, now in self.becomes.items()}
        joined = self._branches_at[kept] + self._branches_at.pop(gone)
        self._branches_at[kept] = [each for each in joined if set(each) != set(ends)]
        for a, b in map(sorted, self._branches_at[kept]):
            self.edges[a, b] = self._edge((a, b))
