"""What comes of grouping a corpus, small or large."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.methods import METHODS, Method
from docsim_xml.groups.stability import branch_stability

STABLE = 0.75
"""Hennig's (2007) line: a group of less stability should not be relied on."""
ALIKE = 0.9
_BLIND_SHARE = 2 / 3
"""A recipe is nearly blind when more than this share of all pairs score above ALIKE."""
_FEWEST_TO_BE_BLIND = 4


class Group(NamedTuple):
    members: tuple[int, ...]
    """Document numbers, rising."""
    typical: int
    """The member that is most similar to the others."""
    stability: float | None
    """From 0 to 1; above 0.75 a group is usually real. None where it was not measured."""
    cohesion: float | None
    """The mean similarity of two members. None for a group of one."""
    beats_chance: bool = True
    """Whether chance would seldom make such a group. Of those found, all do."""

    @property
    def is_stable(self) -> bool:
        """Whether it beats chance and is not known to fall apart when documents are left out."""
        return self.beats_chance and (self.stability is None or self.stability >= STABLE)


class Gap(NamedTuple):
    """The scores of pairs in one group (related) against those of all other pairs."""

    related: float
    unrelated: float
    """With `related`, the means."""
    weakest_related: float
    strongest_unrelated: float

    def __str__(self) -> str:
        means = f"Pairs score {self.related:.2f} within groups and {self.unrelated:.2f} across them"
        low, high = self.strongest_unrelated, self.weakest_related
        if f"{low:.2f}" == f"{high:.2f}":
            return f"{means}; the two ranges meet at {low:.2f}."
        if high > low:
            return f"{means}, with a clear gap from {low:.2f} to {high:.2f}."
        return f"{means}; the two ranges overlap from {high:.2f} to {low:.2f}."


@dataclass(frozen=True, eq=False)
class Grouping:
    """The groups of a corpus, with the scores and the tree that a figure of them needs."""

    groups: tuple[Group, ...]
    """Largest first; in an archive of families, those that share most text."""
    outliers: tuple[int, ...]
    """The documents in no group. There are none when the number of groups was given."""
    labels: Ints
    """Each document's place in `groups`; each outlier has a further number to itself."""
    found: bool
    """False if the corpus has no groups: all documents are then listed as one."""
    gap: Gap | None
    linkage: Floats
    """SciPy's form of the tree, over the rows of `similarity`."""
    similarity: Floats
    """Between nodes: the distinct documents, or the first groups if `node_is_group`."""
    nodes: Ints
    """Each document's row of `similarity`, or -1."""
    method: str
    """What was run, in sentences for a caption."""
    tree_method: Method = METHODS["ward"]
    """The method that made `linkage`."""
    node_is_group: bool = False
    """True of an archive, whose documents are too many for a matrix."""

    @property
    def numbered_groups(self) -> tuple[Group, ...]:
        """The groups that users are told of: none, if none were found."""
        return self.groups if self.found else ()

    @property
    def ungrouped(self) -> Sequence[int]:
        """The documents in none of those."""
        return self.outliers if self.found else range(len(self.labels))

    @property
    def numbers(self) -> list[int | None]:
        """Each document's group as users see it, from 1, or None if it is in no group."""
        count = len(self.numbered_groups)
        return [label + 1 if label < count else None for label in self.labels.tolist()]

    def branch_stability(self) -> Floats:
        """For each row of `linkage`, how well its branch survives resampling."""
        return branch_stability(self.similarity, self.linkage, self.tree_method)

    @cached_property
    def share_alike(self) -> float:
        """The share of all pairs of documents that score above ALIKE; 0 for an archive."""
        return 0 if self.node_is_group else share_alike(self.similarity, self.nodes)

    @property
    def is_blind(self) -> bool:
        """Whether the recipe can hardly tell the documents apart."""
        return len(self.nodes) >= _FEWEST_TO_BE_BLIND and self.share_alike > _BLIND_SHARE


def share_alike(similarity: Floats, index: Ints) -> float:
    """The share of all pairs of documents that score above ALIKE. `index` gives their rows."""
    copies, size = np.bincount(index, minlength=len(similarity)), len(index)
    alike = sum(
        int(number * (copies @ (row > ALIKE)))
        for number, row in zip(copies, similarity, strict=True)
    )
    return (alike - size) / (size * (size - 1))
