"""From standings to the chance that a label is right, learnt from held-out labelled documents.

A label's own documents and the others each have a normal curve of standings. Bayes's rule then
weighs each label against the rest, and against "none of these".
"""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints

EVEN_PRIOR = 0.5
"""That a document has one of the labels at all, until the documents show otherwise."""
_HIGHEST_PRIOR = 0.9
"""However many of the rest have a label, this one may not."""
_PRIOR_DOCUMENTS = 10
"""The even prior counts as so many documents."""
_ROUNDS = 20
_POOLED_MEMBERS, _POOLED_OTHERS = 3, 30
"""What all labels have in common counts as so many documents of each. Labels differ much in how
close their members are, and little in how others stand."""
_LEAST_SPREAD = 0.15
_LEAST_RELATIVE_SPREAD = 0.2
"""With the above, these keep a few examples that happen to agree from seeming certain."""
_SURE = 50
"""A log-likelihood ratio past which more would only overflow."""


class Curves(NamedTuple):
    """A normal curve for each label."""

    means: Floats
    deviations: Floats

    @classmethod
    def fitted(cls, standings: Floats, among: Flags, texts: Ints, pooled: int) -> "Curves":
        """To the flagged standings. A label with few leans on the others."""
        counts, overall = among.sum(axis=0), standings[among].mean()
        # Two documents of a label are held out against each other: that is one trial, not two.
        # And all the samples of one text are no more than one.
        trials = np.maximum([len(np.unique(texts[each])) - 1 for each in among.T], 0)

        def own(values: Floats) -> Floats:
            return np.asarray(values.sum(axis=0, where=among) / np.maximum(counts, 1))

        def shrunk(values: Floats, common: float) -> Floats:
            return np.asarray((trials * values + pooled * common) / (trials + pooled))

        means = shrunk(own(standings), overall)
        squares = (standings - means) ** 2
        variances = shrunk(own(squares), squares[among].mean())
        least = _LEAST_SPREAD**2 + (_LEAST_RELATIVE_SPREAD * overall) ** 2
        return cls(means, np.sqrt(variances + least))

    def log_density(self, standings: Floats) -> Floats:
        """Less a constant."""
        z_scores = (standings - self.means) / self.deviations
        return np.asarray(-(z_scores**2) / 2 - np.log(self.deviations))


class Calibration:
    """`standings` has a row for each held-out document, and `truth` the column of its label.

    `texts` has the same number for those that are samples of one text.
    """

    def __init__(self, standings: Floats, truth: Ints, texts: Ints) -> None:
        self._labels = standings.shape[1]
        is_own = truth[:, None] == np.arange(self._labels)
        self._members = Curves.fitted(standings, is_own, texts, _POOLED_MEMBERS)
        self._others = (
            None if is_own.all() else Curves.fitted(standings, ~is_own, texts, _POOLED_OTHERS)
        )

    def likelihood_ratios(self, standings: Floats) -> Floats:
        """How much likelier each standing is for a document with that label than for one without.

        Each curve is level beyond its peak, so that a higher standing is never worse evidence.
        """
        members, others = self._members, self._others
        member = members.log_density(np.minimum(standings, members.means))
        # Two or three labels say little of all the strangers there may be. So one more is
        # supposed, which stands as the corpus does: with mean 0 and deviation 1.
        stranger = -(np.maximum(standings, 0) ** 2) / 2 - np.log(self._labels)
        if others:
            known = others.log_density(np.maximum(standings, others.means))
            stranger = np.logaddexp(stranger, known + np.log(1 - 1 / self._labels))
        return np.asarray(np.exp(np.minimum(member - stranger, _SURE)))


def chances(ratios: Floats, prior: float) -> Floats:
    """Of each label. `prior` is the chance beforehand that a document has any of them."""
    none_of_these = ratios.shape[1] * (1 - prior) / prior
    return np.asarray(ratios / (ratios.sum(axis=1, keepdims=True) + none_of_these))


def prior_among(ratios: Floats, texts: Ints) -> float:
    """The share of these documents that have one of the labels, by expectation-maximisation.

    The samples of one text count as one document between them.
    """
    weights = 1 / np.bincount(texts)[texts]
    prior = EVEN_PRIOR
    for _ in range(_ROUNDS):
        expected = weights @ chances(ratios, prior).sum(axis=1) + EVEN_PRIOR * _PRIOR_DOCUMENTS
        share = expected / (weights.sum() + _PRIOR_DOCUMENTS)
        prior = float(np.clip(share, EVEN_PRIOR, _HIGHEST_PRIOR))
    return prior
