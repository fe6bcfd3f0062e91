"""One tree for many, how often each of its branches recurs, and who keeps changing place.

Here a set of witnesses, or of trees, is a number with a bit for each.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from docsim_xml.collate.stemma.joining import Ends, Tree, ends_of, neighbour_joining
from docsim_xml.collate.stemma.parsimony import descent

LEAST_SUPPORT = 0.55
"""Between what either of two equal rivals gets, a half, and what one clear reading gives, 0.63."""
_LEAST_GAIN = 0.1
"""In branches. A witness is unsettled if the rest have so much more of a tree without it."""


class Consensus:
    """The average consensus (Lapointe and Cucumel 1997), with rogues as in Aberer et al. (2013)."""

    def __init__(self, trees: Sequence[Tree], witnesses: int) -> None:
        self._trees, self._witnesses = len(trees), witnesses
        self._found_in: dict[int, int] = defaultdict(int)
        for number, tree in enumerate(trees):
            for group in _groups(tree, witnesses).values():
                self._found_in[group] |= 1 << number
        self.tree = self._average()
        settled = self._without_rogues()
        self.unsettled = [each for each in range(witnesses) if not settled >> each & 1]
        """A fragment that fits either end of a branch would hide that the branch is there."""
        self.supports = self._supports(settled)
        """For each inner branch, the share of the trees that part the settled witnesses so."""
        weak = {ends for ends, share in self.supports.items() if share <= LEAST_SUPPORT}
        self.tree, self.supports = _without(weak, self.tree, self.supports)

    def _average(self) -> Tree:
        """By how many branches lie between each two witnesses."""
        everyone = range(self._witnesses)
        inside = np.array([[group >> n & 1 for group in self._found_in] for n in everyone], float)
        shares = np.array([trees.bit_count() for trees in self._found_in.values()]) / self._trees
        one_way = inside * shares @ (1 - inside).T
        return neighbour_joining((one_way + one_way.T).round(6))

    def _shares(self, among: int) -> Mapping[int, float]:
        """Of the trees that have each split, if only some of the witnesses are looked at."""
        found_in: dict[int, int] = defaultdict(int)
        for group, trees in self._found_in.items():
            found_in[_split(group, among)] |= trees
        return {
            split: trees.bit_count() / self._trees
            for split, trees in found_in.items()
            if 1 < split.bit_count() < among.bit_count() - 1
        }

    def _without_rogues(self) -> int:
        """Those whose absence most strengthens the majority's branches are the first to go."""

        @cache
        def resolution(among: int) -> float:
            return sum(max(0, 2 * share - 1) for share in self._shares(among).values())

        def gain(witness: int) -> float:
            return resolution(settled & ~witness) - resolution(settled)

        everyone = [1 << each for each in range(self._witnesses)]
        settled = sum(everyone)
        while rogues := [each for each in everyone if gain(each) >= _LEAST_GAIN]:
            for rogue in sorted(rogues, key=gain, reverse=True):
                if gain(rogue) >= _LEAST_GAIN:
                    settled &= ~rogue
        return settled

    def _supports(self, settled: int) -> dict[Ends, float]:
        """Of branches that only unsettled witnesses tell apart, the likeliest stands for all."""
        whole, among_settled = self._shares((1 << self._witnesses) - 1), dict(self._shares(settled))
        groups = _groups(self.tree, self._witnesses)
        own = {ends: whole.get(group, 0.0) for ends, group in groups.items()}
        return {
            ends: among_settled.pop(_split(groups[ends], settled), own[ends])
            for ends in sorted(own, key=own.__getitem__, reverse=True)
        }


def _without(
    weak: set[Ends], tree: Tree, supports: Mapping[Ends, float]
) -> tuple[Tree, dict[Ends, float]]:
    becomes, kept = {0: 0}, {}
    smaller: Tree = defaultdict(list)
    for parent, child in descent(tree, 0):
        ends, above = ends_of(parent, child), becomes[parent]
        becomes[child] = above if ends in weak else child
        if ends not in weak:
            smaller[above].append(child)
            smaller[child].append(above)
            if ends in supports:
                kept[ends_of(above, child)] = supports[ends]
    return dict(smaller), kept


def _groups(tree: Tree, witnesses: int) -> dict[Ends, int]:
    """For each inner branch, the witnesses that it parts from the first."""
    beyond = {node: 1 << node if node < witnesses else 0 for node in tree}
    found = {}
    for parent, child in reversed(descent(tree, 0)):
        beyond[parent] |= beyond[child]
        if min(parent, child) >= witnesses:
            found[ends_of(parent, child)] = beyond[child]
    return found


def _split(group: int, among: int) -> int:
    """Of the two sides of a branch, that which lacks the first of those witnesses."""
    first = among & -among
    return among & (~group if group & first else group)
