"""Several families, scored apart and then weighted."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.scorer import Scorer
from docsim_xml.measures.vector import CACHED_CELLS, DECIMALS, DENSE_FEATURES, Cosine
from docsim_xml.recipe.options import Family


class CombinedScorer(Scorer):
    """The weighted mean over the families in which either document has features.

    An optional family counts only if both have.
    """

    def __init__(self, parts: Sequence[tuple[Family, Tokens, Scorer]]) -> None:
        parts = [part for part in parts if len(part[1].ids)]
        self.size = parts[0][2].size
        self._scorers = [scorer for _, _, scorer in parts]
        self._weights = np.array([family.weight for family, _, _ in parts])
        self._optional = np.array([family.optional for family, _, _ in parts])
        self._has = np.column_stack([tokens.lengths > 0 for _, tokens, _ in parts])
        # Documents that have the same families are of one kind, and kinds are few.
        kinds, self._kinds = np.unique(self._has, axis=0, return_inverse=True)
        counts = np.where(self._optional, kinds[:, None] & kinds, kinds[:, None] | kinds)
        self._divisors = np.where(counts.any(2), counts @ self._weights, np.inf)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        # The weighted sum of some cosines is one product of their vectors laid end to end.
        left, right, others = [np.zeros((len(rows), 0))], [np.zeros((len(columns), 0))], []
        for scorer, weight, has in zip(self._scorers, self._weights, self._has.T, strict=True):
            if isinstance(scorer, Cosine) and scorer.feature_count <= DENSE_FEATURES:
                left.append(weight * scorer.dense(rows))
                right.append(scorer.dense(columns))
            else:
                others.append((scorer, weight, has))
        total = np.hstack(left) @ np.hstack(right).T
        for scorer, weight, has in others:
            scores = scorer.block(rows, columns)
            scores[~has[rows]] = scores[:, ~has[columns]] = 0
            total += np.multiply(scores, weight, out=scores)
        divisors = self._divisors[:, self._kinds[columns]]
        step = CACHED_CELLS // max(1, len(columns)) + 1
        for start in range(0, len(rows), step):
            part = total[start : start + step]
            part /= divisors[self._kinds[rows[start : start + step]]]
            part.round(DECIMALS - 1, out=part)
        return total

    def identities(self) -> Ints:
        each = np.column_stack([scorer.identities() for scorer in self._scorers])
        return np.unique(each, axis=0, return_inverse=True)[1].ravel()
