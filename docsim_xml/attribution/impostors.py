"""How far a document's likeness to a label stands out from that of impostors.

A raw score says little: some documents are like everything, and some labels attract everything.
So, as in the impostors method of authorship verification, the rest of the corpus competes.
"""

from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.attribution.kin import Kin
from docsim_xml.measures.scorer import Scorer

MOST_IMPOSTORS = 500
"""Enough for a standard deviation to within about 3%."""
_ROUNDING = 1e-9


def sample(items: Ints, most: int) -> Ints:
    """All the items, or so many of them in their order: the same ones each time."""
    return items[np.sort(np.random.default_rng(0).permutation(len(items))[:most])]


class Impostors:
    """`examples` has the labelled documents of each label."""

    def __init__(self, scorer: Scorer, examples: Sequence[Ints], kin: Kin | None = None) -> None:
        self._scorer, self._examples = scorer, examples
        self._kin = kin or Kin.none(scorer.size)
        self._impostors = sample(np.arange(scorer.size), MOST_IMPOSTORS)
        self._label_norms = _norms(self.likeness(self._impostors), axis=0)

    def likeness(self, documents: Ints) -> Floats:
        """Each document's (row's) mean similarity to the examples of each label (column).

        The k-th nearest example weighs 1/√k, since a label may be of several kinds. Neither a
        document nor its kin are its examples, so to a label that has no other its likeness is NaN.
        """
        scores = self._scores(documents, np.concatenate(self._examples))
        ends = np.cumsum([len(each) for each in self._examples])
        means = np.full((len(documents), len(ends)), np.nan)
        for label, part in enumerate(np.split(scores, ends[:-1], axis=1)):
            nearest_first = -np.sort(-part, axis=1)
            weights = ~np.isnan(nearest_first) / np.sqrt(np.arange(1, part.shape[1] + 1))
            totals = weights.sum(axis=1)
            sums = np.nansum(nearest_first * weights, axis=1)
            np.divide(sums, totals, out=means[:, label], where=totals > 0)
        return means

    def standing(self, documents: Ints, likeness: Floats) -> Floats:
        """Their likeness in standard deviations, by the lesser of two comparisons.

        One is with the impostors' likeness to that label, and the other with the document's
        similarity to the impostors.
        """
        document_norms = _norms(self._scores(documents, self._impostors), axis=1)
        for_label, for_document = (
            (likeness - mean) / deviation for mean, deviation in (self._label_norms, document_norms)
        )
        return np.asarray(np.minimum(for_label, for_document))

    def _scores(self, rows: Ints, columns: Ints) -> Floats:
        return np.where(self._kin.among(rows, columns), np.nan, self._scorer.block(rows, columns))


def _norms(scores: Floats, axis: int) -> tuple[Floats, Floats]:
    """Means and standard deviations. Among equal scores, none stands out."""
    scores = np.where(np.isnan(scores).all(axis, keepdims=True), 0, scores)
    deviations = np.nanstd(scores, axis, keepdims=True)
    deviations[deviations < _ROUNDING] = np.inf
    return np.nanmean(scores, axis, keepdims=True), deviations
