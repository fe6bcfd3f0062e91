"""Several families, scored apart and then weighted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.scorer import DECIMALS, Scorer, cached_parts
from docsim_xml.measures.vector import Cosine
from docsim_xml.recipe.options import Family

_FEW_FEATURES = 64
"""A cosine over no more than these is quickest as part of one dense product."""


class _Part(NamedTuple):
    scorer: Scorer
    weight: float
    has: Flags
    """Whether each document has features in this family."""
    identities: Ints

    def distinct_scores(self, rows: Ints, columns: Ints) -> tuple[Floats, Ints, Ints]:
        """The weighted scores of those that differ, and each row's and column's place there."""
        (rows, row_places), (columns, column_places) = map(self._distinct, (rows, columns))
        scores = self.scorer.block(rows, columns) * self.weight
        scores[~self.has[rows]] = scores[:, ~self.has[columns]] = 0
        return scores, row_places, column_places

    def _distinct(self, documents: Ints) -> tuple[Ints, Ints]:
        identities = self.identities[documents]
        _, firsts, places = np.unique(identities, return_index=True, return_inverse=True)
        return documents[firsts], places


class CombinedScorer(Scorer):
    """The weighted mean over the families in which either document has features.

    An optional family counts only if both have.
    """

    def __init__(self, parts: Sequence[tuple[Family, Tokens, Scorer]]) -> None:
        self._parts = [
            _Part(scorer, family.weight, tokens.lengths > 0, scorer.identities())
            for family, tokens, scorer in parts
            if len(tokens.ids)
        ]
        self.size = parts[0][2].size
        optional = [family.optional for family, tokens, _ in parts if len(tokens.ids)]
        # Documents that have the same families share a pattern, and patterns are few.
        has = np.column_stack([part.has for part in self._parts])
        patterns, self._patterns = np.unique(has, axis=0, return_inverse=True)
        counts = np.where(optional, patterns[:, None] & patterns, patterns[:, None] | patterns)
        weights = counts @ [part.weight for part in self._parts]
        self._divisors = np.where(weights > 0, weights, np.inf)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        # The weighted sum of some cosines is one product of their vectors laid end to end.
        left, right, tables = [np.zeros((len(rows), 0))], [np.zeros((len(columns), 0))], []
        for part in self._parts:
            if isinstance(part.scorer, Cosine) and part.scorer.feature_count <= _FEW_FEATURES:
                left.append(part.weight * part.scorer.dense(rows))
                right.append(part.scorer.dense(columns))
            else:
                tables.append(part.distinct_scores(rows, columns))
        total = np.hstack(left) @ np.hstack(right).T
        divisors = self._divisors[:, self._patterns[columns]]
        for some in cached_parts(len(rows), len(columns)):
            for scores, row_places, column_places in tables:
                total[some] += scores[row_places[some]].take(column_places, axis=1)
            total[some] /= divisors[self._patterns[rows[some]]]
            total[some].round(DECIMALS - 1, out=total[some])
        return total

    def identities(self) -> Ints:
        each = np.column_stack([part.identities for part in self._parts])
        return np.unique(each, axis=0, return_inverse=True)[1].ravel()
