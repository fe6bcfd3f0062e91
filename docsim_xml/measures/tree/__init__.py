"""The tree edit distance: the fewest nodes to delete, insert or rename."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.budget import LONG_SECONDS, refuse_if_too_big
from docsim_xml.measures.pairwise import PairwiseScorer, Plan
from docsim_xml.measures.scorer import Links, Scorer, Wanted, equal_runs
from docsim_xml.measures.sequence.scorers import EditScorer
from docsim_xml.measures.tree.forest import Forest, lay_out
from docsim_xml.measures.tree.kernel import STEP_SECONDS, subtree_gains
from docsim_xml.measures.tree.script import TreeEdit, edit_script
from docsim_xml.measures.tree.shapes import Shapes
from docsim_xml.recipe.options import Family

_NODES_A_TILE = 1_500
"""A larger tile shares more subtrees, but its table leaves the processor's cache."""
_LITTLE_MEMORY = 2e8
"""Bytes that any machine has, so that a rough estimate below them needs no closer look."""


class TreeScorer(PairwiseScorer):
    name = "tree-edit"
    bulk_speedup = 6
    advice = "--transform pq-grams --measure Db also sees the tree, in far less time."

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.size, self.lengths = tokens, len(tokens), tokens.lengths
        self.shapes = Shapes(tokens)

    def identities(self) -> Ints:
        return equal_runs(self.tokens.starts, self.tokens.ids, self.shapes.depths)

    def script(self, a: int, b: int) -> list[TreeEdit]:
        """A shortest list of edits that turns one document into another."""
        needed = self._bytes(a, b) + 4.0 * self.lengths[a] * self.lengths[b]
        refuse_if_too_big("The edit script of these documents", needed, self.advice)
        seconds, _ = self._check_budget(np.array([a]), np.array([b]), 1)
        return edit_script(self.shapes, a, b, seconds)

    @cached_property
    def _preorder(self) -> Scorer:
        """An edit of a tree is one of its list of nodes too, so the lists are at least as alike."""
        return EditScorer(self.tokens, Family(measure="levenshtein"))

    def _upper_bounds(self, rows: Ints, columns: Ints) -> Floats:
        return self._preorder.block(rows, columns)

    def _candidates(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        return self._preorder.select(rows, columns, wanted)

    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        @cache
        def forest(*documents: int) -> tuple[Forest, list[int]]:
            laid_out, subtrees = lay_out(map(self.shapes.tree, documents))
            return laid_out, [each[-1] for each in subtrees]

        def measure(these: Ints, others: Ints) -> Floats:
            (a, a_roots), (b, b_roots) = forest(*these), forest(*others)
            gains = subtree_gains(a, b, seconds)[np.ix_(a_roots, b_roots)]
            return np.asarray(self.lengths[these, None] + self.lengths[others] - gains, np.float64)

        # At least ten tiles a side, since the pairs on the diagonal are done twice.
        size = min(_NODES_A_TILE, max(self.lengths[each].sum() for each in (rows, columns)) // 10)
        return Plan(self._spans(rows, size), self._spans(columns, size), measure)

    def _similarities(self, distances: Floats, rows: Ints, columns: Ints) -> Floats:
        larger = np.maximum(self.lengths[rows, None], self.lengths[columns])
        return np.maximum(0, larger - distances) / larger

    def _seconds(self, rows: Ints, columns: Ints) -> float:
        steps = self.shapes.steps
        seconds = steps[rows].sum() * steps[columns].sum() * STEP_SECONDS
        if seconds >= LONG_SECONDS:  # Worth a closer look: repeated subtrees cost less.
            for largest in (rows[-1], columns[-1]):
                seconds *= self.shapes.extent(largest)[1] / steps[largest]
        return float(seconds)

    def _bytes(self, row: int, column: int) -> float:
        if (at_most := 8.0 * self.lengths[row] * self.shapes.steps[column]) < _LITTLE_MEMORY:
            return float(at_most)
        (subtrees, _, levels), (others, steps, _) = map(self.shapes.extent, (row, column))
        return 4.0 * (subtrees * others + (levels + 2) * steps)


def tree_edits(documents: object, tokens: Tokens, family: Family) -> TreeScorer:
    return TreeScorer(tokens)
