"""A label for a document, or none. docs/comparing.md gives the method."""

from collections.abc import Container, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints, in_order_of_arrival, offsets
from docsim_xml.attribution.calibration import EVEN_PRIOR, Calibration, chances, prior_among
from docsim_xml.attribution.impostors import MOST_IMPOSTORS, Impostors, sample
from docsim_xml.attribution.kin import Kin
from docsim_xml.measures.scorer import BLOCK_CELLS, Scorer, track_blocks

LEAST_CONFIDENCE = 2 / 3
"""A label must be twice as likely as not."""
_UNLIKELY = 0.1
"""The confidence below which a document is said to be like none of the labels."""
FEWEST_TRIALS = 3
"""Labelled documents beyond the first of each label, below which nothing can be learnt."""
FEWEST_SAMPLED_TRIALS = 2
"""The same for texts cut into samples, each of which shows a spread as well as a mean."""
_MOST_HELD_OUT, _FOLDS = 1000, 10
"""Documents, and the parts in which they are cross-validated."""
_TIE_BREAK = 1e-6
"""Of equal standings, as in a tiny corpus, the greater likeness wins."""

_LEAST_SKILL = 0.4
"""Skill runs from 0 for guessing to 1. Below this, a recipe cannot tell the labels apart."""
_GOOD_SKILL = 0.8
_ALL_ALIKE = 0.95
"""Where other labels score this high, slight differences count only if they show good skill."""

# With no calibration, a label is given only where the impostors alone leave no doubt.
_FEWEST_IMPOSTORS = 10
_BY_CHANCE = 0.02
"""How often a stranger may stand so high with some label."""
_CLEAR_STANDING, _CLEAR_LEAD, _CLEAR_DISTANCE_RATIO = 1.0, 0.1, 2 / 3
"""Short of that, it stands so many deviations high, and leads the next label by so much in
likeness and in distance."""


class Doubt(Enum):
    """Why a document gets no label."""

    UNLIKE = auto()
    """It is like none of the candidates."""
    WEAK = auto()
    UNJUDGED = auto()
    """There are too few labelled documents to judge."""
    BLIND = auto()
    """The scores cannot tell the labels apart."""


class Verdict(NamedTuple):
    document: int
    label: str | None
    doubt: Doubt | None
    confidence: float | None
    """The chance that `nearest_label` is right; None if that cannot be checked."""
    nearest_label: str | None
    """None if it has nothing in common with any labelled document."""
    nearest: int
    """The example of that label that is most like it."""
    similarity: float
    runner_up: str | None
    runner_up_similarity: float | None
    standings: tuple[float, ...]
    """With each of the classifier's `names`, in standard deviations."""


class Check(NamedTuple):
    """How labelled documents fare when each is held out."""

    tried: int
    right: int
    wrong: int
    misled: int
    """Those that get a label when their own is not among the candidates."""


class _Evidence(NamedTuple):
    """A row a document, and a column a label."""

    likeness: Floats
    standings: Floats
    agreed: Flags
    """Whether most of the scorers find the same label nearest."""


class Classifier:
    """The first of `scorers` is the recipe's own. Others are variants that should agree with it.

    The `foreign` documents are known to be like none of the labels, whatever their scores.
    """

    def __init__(
        self,
        scorers: Sequence[Scorer],
        labels: Sequence[str | None],
        foreign: Container[int] = (),
        kin: Kin | None = None,
    ) -> None:
        self._scorer, self._foreign = scorers[0], foreign
        self._kin = kin = kin or Kin.none(len(labels))
        examples: dict[str, list[int]] = {}
        for document, label in enumerate(labels):
            if label:
                examples.setdefault(label, []).append(document)
        self.names = sorted(examples)
        self._examples = [np.array(examples[name]) for name in self.names]
        self._impostors = [Impostors(scorer, self._examples, kin) for scorer in scorers]
        sizes = np.array([len(each) for each in self._examples])
        self._starts = offsets(sizes)
        self._block = BLOCK_CELLS // int(sizes.sum() + MOST_IMPOSTORS)
        texts = np.array([len(np.unique(kin.blocks[each])) for each in self._examples])
        self.fewest_trials = FEWEST_SAMPLED_TRIALS if kin.are_samples else FEWEST_TRIALS
        self.is_checked = int((texts - 1).sum()) >= self.fewest_trials
        labelled, truth = np.concatenate(self._examples), np.repeat(np.arange(len(sizes)), sizes)
        can_be_tried = (texts[truth] > 1) & kin.without_overlap(labelled)
        chosen = sample(np.flatnonzero(can_be_tried), _MOST_HELD_OUT)
        self._held_out, self._truth = labelled[chosen], truth[chosen]
        self._texts = in_order_of_arrival(kin.blocks[self._held_out])

    def verdicts(self, documents: Ints) -> Iterator[Verdict]:
        prior = EVEN_PRIOR
        if calibration := self._calibration:
            some = sample(documents, MOST_IMPOSTORS)
            ratios = calibration.likelihood_ratios(self._evidence(some).standings)
            prior = prior_among(ratios, in_order_of_arrival(self._kin.blocks[some]))
        for part in track_blocks(len(documents), self._block):
            evidence = self._evidence(documents[part])
            best = evidence.standings.argmax(axis=1)
            confidences: Sequence[float | None] = [None] * len(best)
            if calibration:
                found = chances(calibration.likelihood_ratios(evidence.standings), prior)
                confidences = found[np.arange(len(best)), best].tolist()
            doubts = map(self._doubt, *evidence, confidences)
            scores = self._scorer.block(documents[part], np.concatenate(self._examples))
            rows = (documents[part].tolist(), scores, evidence.standings, doubts, confidences)
            yield from map(self._verdict, *rows)

    @cached_property
    def skill(self) -> float | None:
        """How often a held-out document's nearest label is its own: 0 by guessing, 1 if always."""
        if not self.is_checked or len(self.names) < 2:
            return None
        counts = np.bincount(self._truth)
        hits = np.bincount(self._truth, self._trials.standings.argmax(axis=1) == self._truth)
        recall, guessing = (hits[counts > 0] / counts[counts > 0]).mean(), 1 / len(self.names)
        return float((recall - guessing) / (1 - guessing))

    @cached_property
    def is_blind(self) -> bool:
        """Whether the scores cannot tell the labels apart."""
        if self.skill is None:
            return False
        others = np.where(self._is_own, 0, self._trials.likeness).max(axis=1)
        return self.skill < (_GOOD_SKILL if np.median(others) >= _ALL_ALIKE else _LEAST_SKILL)

    @property
    def could_be_better(self) -> bool:
        return self.skill is not None and self.skill < _GOOD_SKILL

    @cached_property
    def check(self) -> Check | None:
        """By cross-validation: a document takes no part in the calibration that judges it."""
        if not self._calibration:
            return None
        standings, truth = self._trials.standings, self._truth
        ratios, folds = np.zeros(standings.shape), self._texts % _FOLDS
        for fold in np.unique(folds):
            rest = folds != fold
            calibration = Calibration(standings[rest], truth[rest], self._texts[rest])
            ratios[folds == fold] = calibration.likelihood_ratios(standings[folds == fold])
        best = standings.argmax(axis=1)
        sure = chances(ratios, EVEN_PRIOR)[np.arange(len(best)), best] >= LEAST_CONFIDENCE
        sure &= self._trials.agreed
        as_strangers = chances(np.where(self._is_own, 0, ratios), EVEN_PRIOR)
        misled = int((as_strangers.max(axis=1) >= LEAST_CONFIDENCE).sum())
        right = int((best == truth)[sure].sum())
        return Check(len(truth), right, int(sure.sum()) - right, misled)

    @cached_property
    def _trials(self) -> _Evidence:
        return self._evidence(self._held_out)

    @property
    def _is_own(self) -> Flags:
        return np.asarray(self._truth[:, None] == np.arange(len(self.names)))

    @cached_property
    def _calibration(self) -> Calibration | None:
        if not self.is_checked or self.is_blind:
            return None
        return Calibration(self._trials.standings, self._truth, self._texts)

    def _evidence(self, documents: Ints) -> _Evidence:
        likenesses = [np.nan_to_num(each.likeness(documents)) for each in self._impostors]
        paired = zip(self._impostors, likenesses, strict=True)
        by_scorer = np.array([each.standing(documents, likeness) for each, likeness in paired])
        standings = by_scorer.mean(axis=0) + _TIE_BREAK * likenesses[0]
        votes = by_scorer.argmax(axis=2) == standings.argmax(axis=1)
        agreed = (votes.mean(axis=0) > 0.5) | (len(by_scorer) == 1)
        return _Evidence(likenesses[0], standings, agreed)

    def _doubt(
        self, likeness: Floats, standings: Floats, agreed: bool, confidence: float | None
    ) -> Doubt | None:
        if self.is_blind:
            return Doubt.BLIND
        if not likeness[standings.argmax()]:
            return Doubt.UNLIKE
        if confidence is None:
            return None if agreed and self._is_clear(likeness, standings) else Doubt.UNJUDGED
        if agreed and confidence >= LEAST_CONFIDENCE:
            return None
        return Doubt.UNLIKE if confidence < _UNLIKELY else Doubt.WEAK

    def _is_clear(self, likeness: Floats, standings: Floats) -> bool:
        """Whether one label stands higher than chance allows, or is far nearer than the next."""
        best = standings.argmax()
        if self._scorer.size < _FEWEST_IMPOSTORS or standings[best] < _CLEAR_STANDING:
            return False
        rivals = np.delete(likeness, best)
        if not len(rivals):
            return bool(standings[best] >= _chance_standing(1))
        lead = likeness[best] - rivals.max()
        if standings[best] >= _chance_standing(len(likeness)):
            return bool(lead > 0)
        return bool(lead >= max(_CLEAR_LEAD, (1 - _CLEAR_DISTANCE_RATIO) * (1 - rivals.max())))

    def _verdict(
        self,
        document: int,
        scores: Floats,
        standings: Floats,
        doubt: Doubt | None,
        confidence: float | None,
    ) -> Verdict:
        """`scores` are with the examples of all labels, end to end."""
        first, *rest = np.argsort(-standings, kind="stable")[:2].tolist()
        own = scores[self._starts[first] : self._starts[first + 1]]
        nearest, similarity = int(self._examples[first][own.argmax()]), float(own.max())
        name = self.names[first] if similarity else None
        runner_up: tuple[str | None, float | None] = (None, None)
        for second in rest:
            if score := float(scores[self._starts[second] : self._starts[second + 1]].max()):
                runner_up = (self.names[second], score)
        if document in self._foreign:
            doubt, confidence = Doubt.UNLIKE, confidence and 0.0
        label = None if doubt else name
        found = (label, doubt, confidence, name, nearest, similarity, *runner_up)
        return Verdict(document, *found, tuple(standings.tolist()))


def _chance_standing(labels: int) -> float:
    return NormalDist().inv_cdf(1 - _BY_CHANCE / labels)
