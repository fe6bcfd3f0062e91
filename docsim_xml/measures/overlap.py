"""The ten set and bag measures: five formulas over one intersection count."""

from collections.abc import Callable, Sequence

import numpy as np

from docsim_xml.arrays import Floats, Ints, offsets, ranges
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.scorer import Scorer, equal_runs
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family

FORMULAS: dict[str, Callable[[Floats, Floats, Floats], Floats]] = {
    "J": lambda i, a, b: i / (a + b - i),
    "H": lambda i, a, b: (i / a + i / b) / 2,
    "O": lambda i, a, b: i / np.minimum(a, b),
    "D": lambda i, a, b: 2 * i / (a + b),
    "C": lambda i, a, b: i / np.sqrt(a * b),
}


class OverlapScorer(Scorer):
    """A bag is the set of its (feature, k-th occurrence) pairs, so sets are all there is."""

    def __init__(self, tokens: Tokens, measure: str) -> None:
        from scipy.sparse import csr_array

        counts, features, starts = tokens.count_arrays
        if measure[1] == "b":
            most = np.zeros(len(tokens.vocabulary), np.int64)
            np.maximum.at(most, features, counts)
            features, starts = ranges(offsets(most)[features], counts), offsets(counts)[starts]
        shape = (len(tokens), int(features.max(initial=0)) + 1)
        self.sets = csr_array((np.ones(len(features), np.int32), features, starts), shape=shape)
        self.sizes = np.maximum(np.diff(starts), 1).astype(np.float64)
        self.size, self.formula = len(tokens), measure[0]

    def block(self, rows: Ints, columns: Ints) -> Floats:
        shared = (self.sets[rows] @ self.sets[columns].T).toarray()
        return FORMULAS[self.formula](shared, self.sizes[rows, None], self.sizes[columns])

    def identities(self) -> Ints:
        return equal_runs(self.sets.indptr, self.sets.indices)


def scorer(documents: Sequence[Document], tokens: Tokens, family: Family) -> Scorer:
    return OverlapScorer(tokens, family.measure)
