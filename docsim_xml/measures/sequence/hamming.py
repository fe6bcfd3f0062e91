"""Hamming similarity with no costs, which is an overlap in disguise."""

import numpy as np

from docsim_xml.arrays import Floats, Ints, number_keys, ranges
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.formulas import OF_LONGER
from docsim_xml.measures.scorer import cached_parts
from docsim_xml.measures.sparse import SparseScorer


class PlainHamming(SparseScorer):
    """The (position, token) pairs that two sequences share, over the longer one's length."""

    def __init__(self, tokens: Tokens) -> None:
        positions = ranges(np.zeros_like(tokens.lengths), tokens.lengths)
        pairs, examples = number_keys(positions * len(tokens.vocabulary) + tokens.ids)
        super().__init__(OF_LONGER, None, pairs, tokens.starts, len(examples))

    def distances(self, rows: Ints, columns: Ints) -> Floats:
        values = self.block(rows, columns)
        lengths = self.lengths.astype(float)
        for some in cached_parts(len(rows), len(columns)):
            part = values[some]
            np.subtract(1, part, out=part)
            part *= np.maximum(lengths[rows[some], None], lengths[columns])
            np.rint(part, out=part)
        return values
