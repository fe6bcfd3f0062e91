"""The limit that overlap sets to an edit distance (Ukkonen, 1992).

An edit spoils only so many of a sequence's n-grams, so sequences that are few edits apart share
most of them. The overlap engine can list the pairs that do, without visiting them all.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.ngrams import ngrams
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.formulas import DICE
from docsim_xml.measures.scorer import TOLERANCE, Links, Scorer, Wanted
from docsim_xml.measures.sequence.costs import Costs
from docsim_xml.measures.sparse import SparseScorer


class UpperBounds:
    """Values that the similarities of sequences cannot exceed."""

    def __init__(
        self, tokens: Tokens, costs: Costs, mismatch: float, *, of_letters: bool, swaps: bool
    ) -> None:
        self.tokens, self.lengths = tokens, tokens.lengths
        cheapest = min(costs.insertion, costs.deletion, mismatch)
        self.slack = np.inf if costs.has_discounts else mismatch / cheapest
        """How many times the limit for equal costs a similarity may be."""
        # Any two paragraphs have much the same letters, but not the same runs of three.
        self.n = 3 if of_letters and costs.is_uniform and self.slack == 1 else 1
        self.spoilt = self.n + 1 if swaps and self.n > 1 else self.n
        """The most n-grams that one edit can change."""

    @cached_property
    def _bags(self) -> Scorer:
        grams, pad = self.tokens, self.n - 1
        if pad:
            ends = np.repeat(grams.starts, 2 * pad)[pad:-pad]
            ids = np.insert(grams.ids, ends, len(grams.vocabulary))
            starts = grams.starts + 2 * pad * np.arange(len(grams.starts))
            padded = Tokens(ids, starts, [*grams.vocabulary, ""])
            grams = ngrams(padded, range(self.n, self.n + 1), "")
        return SparseScorer(DICE, *grams.count_arrays, len(grams.vocabulary))

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self._from_dice(rows[:, None], columns, self._bags.block(rows, columns))

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        least_dice = max(0, 1 - self.spoilt * (1 - wanted.minimum / self.slack))
        for a, b, dice in self._bags.select(rows, columns, wanted._replace(minimum=least_dice)):
            bounds = self._from_dice(a, b, dice)
            yield Links(a, b, bounds).only(bounds >= wanted.minimum - TOLERANCE)

    def _from_dice(self, a: Ints, b: Ints, dice: Floats) -> Floats:
        if self.slack == np.inf:
            return np.ones_like(dice)
        a, b = self.lengths[a], self.lengths[b]
        longer = np.maximum(np.maximum(a, b), 1)
        shared = np.rint(dice * ((a + b) / 2 + self.n - 1))
        unshared = longer + self.n - 1 - shared
        fewest_edits = np.maximum(np.ceil(unshared / self.spoilt), abs(a - b))
        return np.asarray(np.minimum(1, self.slack * (longer - fewest_edits) / longer))
