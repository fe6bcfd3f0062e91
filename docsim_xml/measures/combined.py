"""Several families, scored apart and then weighted."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.scorer import Scorer
from docsim_xml.recipe.options import Family


class CombinedScorer(Scorer):
    """The weighted mean over the families in which either document has features."""

    def __init__(self, parts: Sequence[tuple[Family, Tokens, Scorer]]) -> None:
        self.parts = [(family, tokens.lengths > 0, scorer) for family, tokens, scorer in parts]
        self.size = parts[0][2].size

    def block(self, rows: Ints, columns: Ints) -> Floats:
        total, weights = np.zeros((2, len(rows), len(columns)))
        for family, has, scorer in self.parts:
            both = has[rows, None] & has[columns]
            total += family.weight * np.where(both, scorer.block(rows, columns), 0)
            weights += family.weight * (both if family.optional else has[rows, None] | has[columns])
        return np.divide(total, weights, out=np.zeros_like(total), where=weights > 0)

    def identities(self) -> Ints:
        each = np.column_stack([scorer.identities() for _, _, scorer in self.parts])
        return np.unique(each, axis=0, return_inverse=True)[1].ravel()
