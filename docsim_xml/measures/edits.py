"""What edit distances on sequences and on trees share: overlap sets a limit to them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures import overlap
from docsim_xml.measures.costly import CostlyScorer
from docsim_xml.measures.scorer import TOLERANCE, Links, Scorer, Wanted
from docsim_xml.recipe.options import Family


class EditScorer(CostlyScorer):
    """Each token of the longer side that the other's bag lacks takes an edit of its own.

    So a similarity is at most the bags' intersection over the longer length, and that is at most
    Db, whose engine can list the pairs above a threshold without visiting them all.
    """

    bulk_saving = 10
    slack = 1.0
    """How many times that limit a similarity may be, where edits differ in cost."""

    def __init__(self, tokens: Tokens, family: Family) -> None:
        self.tokens, self.family, self.name = tokens, family, family.measure
        self.size, self.lengths = len(tokens), tokens.lengths

    @cached_property
    def _bags(self) -> Scorer:
        return overlap.scorer((), self.tokens, replace(self.family, measure="Db"))

    def _ceilings(self, rows: Ints, columns: Ints) -> Floats:
        return self._limits(rows[:, None], columns, self._bags.block(rows, columns))

    def _candidates(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        loosened = wanted._replace(minimum=wanted.minimum / self.slack)
        for a, b, dice in self._bags.select(rows, columns, loosened):
            limits = self._limits(a, b, dice)
            kept = limits >= wanted.minimum - TOLERANCE
            yield Links(a[kept], b[kept], limits[kept])

    def _limits(self, a: Ints, b: Ints, dice: Floats) -> Floats:
        if self.slack == np.inf:
            return np.ones_like(dice)
        shared = np.rint(dice * (self.lengths[a] + self.lengths[b]) / 2)
        longer = np.maximum(self.lengths[a], self.lengths[b])
        return np.minimum(1, self.slack * shared / np.maximum(longer, 1))
