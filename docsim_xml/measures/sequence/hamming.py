"""Hamming similarity. With no costs it is an overlap in disguise."""

import numpy as np
from rapidfuzz.distance import Hamming

from docsim_xml.arrays import Floats, Ints, number_keys, offsets, ranges
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.formulas import OF_LONGER
from docsim_xml.measures.pairwise import Plan
from docsim_xml.measures.scorer import Scorer
from docsim_xml.measures.sequence.scorers import TOKENS_A_TILE, SequenceScorer
from docsim_xml.measures.sparse import SparseScorer
from docsim_xml.recipe.options import Family

_PAIR_SECONDS, _POSITION_SECONDS = 1e-8, 1e-10


def hamming(documents: object, tokens: Tokens, family: Family) -> Scorer:
    has_costs = family.costs or family.substitutions
    return HammingScorer(tokens, family) if has_costs else PlainHamming(tokens)


class PlainHamming(SparseScorer):
    """The (position, token) pairs that two sequences share, over the longer one's length."""

    def __init__(self, tokens: Tokens) -> None:
        positions = ranges(np.zeros_like(tokens.lengths), tokens.lengths)
        pairs, examples = number_keys(positions * len(tokens.vocabulary) + tokens.ids)
        super().__init__(OF_LONGER, None, pairs, tokens.starts, len(examples))

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        longer = np.maximum(self.lengths[rows, None], self.lengths[columns])
        return np.rint((1 - self.block(rows, columns)) * longer)


class HammingScorer(SequenceScorer):
    """With costs: tokens face each other, and the longer side's tail is inserted or deleted."""

    advice = "--measure Db takes less time."
    has_inner_gaps = False

    def _seconds(self, rows: Ints, columns: Ints) -> float:
        shorter = min(self.lengths[rows].mean(), self.lengths[columns].mean())
        return float(len(rows) * len(columns) * (_PAIR_SECONDS + _POSITION_SECONDS * shorter))

    def _plan(self, rows: Ints, columns: Ints, seconds: float) -> Plan:
        size = 2 * TOKENS_A_TILE
        return Plan(self._spans(rows, size), self._spans(columns, size), self._tile)

    def _tile(self, rows: Ints, columns: Ints) -> Floats:
        longer = np.maximum(self.lengths[rows, None], self.lengths[columns])
        alike = longer - self._rapidfuzz(Hamming.distance, rows, columns)
        distances: Floats = self._largest(rows, columns) - alike * self.mismatch
        return distances - self._savings(rows, columns) if self.costs.has_discounts else distances

    def _savings(self, rows: Ints, columns: Ints) -> Floats:
        """A product of sparse matrices, over pairs of a position and a token."""
        from scipy.sparse import csr_array

        discounts, vocabulary = self.costs.discounts, len(self.tokens.vocabulary)
        (ids, starts), (other_ids, other_starts) = self._runs(rows), self._runs(columns)
        places, other_places = (ranges(0 * each, self.lengths[each]) for each in (rows, columns))
        choices = np.diff(discounts.starts)[ids]
        entries = ranges(discounts.starts[ids], choices)
        sought = np.repeat(places, choices) * vocabulary + discounts.partners[entries]
        keys, distinct = number_keys(np.append(sought, other_places * vocabulary + other_ids))
        left = (discounts.savings[entries] * 1.0, keys[: len(sought)], offsets(choices)[starts])
        right = (np.ones(len(other_ids)), keys[len(sought) :], other_starts)
        a, b = (csr_array(each, shape=(len(each[2]) - 1, len(distinct))) for each in (left, right))
        savings: Floats = (a @ b.T).toarray()
        return savings
