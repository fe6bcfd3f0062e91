"""Local alignment: seeds chained, their gaps filled, and both ends carried on while it pays."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist, cpdist

from docsim_xml.align.chains import WIDEST_GAP, gap_cost, local_chains
from docsim_xml.align.evidence import Evidence
from docsim_xml.align.gaps import ALIKE, equal_runs
from docsim_xml.align.runs import Run, joined, positions, shifted
from docsim_xml.arrays import Flags, Floats, Ints, offsets

_MARGIN = 24
"""How far past the end of a chain its continuation is looked for."""
_SURE = 6.0
"""A run that weighs so many nats is a fixed point when the gaps beside it are searched again."""
_LEAST_GAIN = 2.0
"""In nats. Among all that lies past an end, some word or other will just pay for its gap."""


class Pairs(NamedTuple):
    """An alignment item by item."""

    a: Ints
    b: Ints
    likeness: Floats
    """Of their spellings."""
    weights: Floats

    def taken(self, chosen: Flags | Ints | slice) -> "Pairs":
        return Pairs(self.a[chosen], self.b[chosen], self.likeness[chosen], self.weights[chosen])

    def trimmed(self) -> "Pairs":
        """Without the odd word beyond a gap at either end, which hardly pays for that gap."""
        costs = gap_cost(np.diff(self.a) - 1, np.diff(self.b) - 1)

        def weak(weights: Floats, costs: Floats) -> int:
            gains = np.cumsum(weights[:-1] - costs) - _LEAST_GAIN * (costs > 0)
            return int(np.argmin(np.append(0, gains)))

        start = weak(self.weights, costs)
        end = len(self.a) - weak(self.weights[start:][::-1], costs[start:][::-1])
        return self.taken(slice(start, end))

    def significance(self, evidence: Evidence) -> float:
        """What its best stretch weighs, where the later words of a stock phrase say little."""
        here, there = np.diff(self.a) - 1, np.diff(self.b) - 1
        is_equal = evidence.items[self.a] == evidence.items[self.b]
        goes_on = (here + there == 0) & is_equal[1:] & is_equal[:-1]
        firsts = np.flatnonzero(np.append(True, ~goes_on))
        sizes = np.diff(firsts, append=len(self.a))
        phrases = evidence.of_phrases(self.a[firsts], self.b[firsts], sizes)
        gains = np.where(is_equal[firsts], phrases, np.minimum(phrases, self.weights[firsts]))
        totals = np.cumsum(gains - np.append(0, gap_cost(here, there))[firsts])
        return float(np.max(totals - np.minimum.accumulate(totals - gains)))


def seed_chains(seeds: Sequence[Run], evidence: Evidence) -> Iterator[list[Run]]:
    """The chains among the seeds of a cluster."""
    ordered = sorted(seeds)
    return local_chains(ordered, _weights(ordered, evidence).tolist())


def grown(chain: list[Run], start: Run, end: Run, evidence: Evidence) -> list[Run]:
    """The alignment round a chain of seeds, within the points `start` and `end`."""
    items, first, last = evidence.items, chain[0], chain[-1]
    ours, theirs = items[first.a : last.a_end].tolist(), items[first.b : last.b_end].tolist()
    filled = shifted(equal_runs(ours, theirs, shifted(chain, -first.a, -first.b)), first.a, first.b)
    weights = _weights(filled, evidence)
    sure = [run for run, weight in zip(filled, weights, strict=True) if weight >= _SURE]
    candidates = set(filled)
    for left, right in pairwise([filled[0], *sure, filled[-1]]):
        if min(right.a - left.a_end, right.b - left.b_end) > 0:
            gap = range(left.a_end, right.a), range(left.b_end, right.b)
            if max(map(len, gap)) <= 2 * WIDEST_GAP:
                candidates.update(_alike(*gap, evidence))
    chain = next(seed_chains(list(candidates), evidence))
    before = _continuation(Run(chain[0].a, chain[0].b, 1), -1, start, evidence)
    after = _continuation(Run(chain[-1].a_end - 1, chain[-1].b_end - 1, 1), 1, end, evidence)
    return joined([*sorted(before), *chain, *after])


def _continuation(tip: Run, step: int, bound: Run, evidence: Evidence) -> Iterator[Run]:
    """The pairs that carry a chain on from its last pair, or with a `step` of -1 its first."""
    while True:
        if step > 0:
            ours = range(tip.a_end, min(bound.a, tip.a_end + _MARGIN))
            theirs = range(tip.b_end, min(bound.b, tip.b_end + _MARGIN))
        else:
            ours = range(max(bound.a, tip.a - _MARGIN), tip.a)
            theirs = range(max(bound.b, tip.b - _MARGIN), tip.b)
        runs = sorted([tip, *_alike(ours, theirs, evidence)])
        weights = _weights(runs, evidence)
        weights[runs.index(tip)] = weights.sum()  # So that the best chain has it.
        chain = next(local_chains(runs, weights.tolist()))
        pairs = [Run(a + k, b + k, 1) for a, b, size in chain for k in range(size)][::step]
        if pairs == [tip]:
            return
        yield from pairs[1:]
        tip = pairs[-1]


def _alike(ours: range, theirs: range, evidence: Evidence) -> list[Run]:
    """All the runs of items in two ranges that are equal or spelt alike, in any order."""
    a, b = slice(ours.start, ours.stop), slice(theirs.start, theirs.stop)
    likeness = cdist(evidence.spelt(a), evidence.spelt(b), scorer=Indel.normalized_similarity)
    here, there = np.nonzero((likeness >= ALIKE) | (evidence.items[a, None] == evidence.items[b]))
    shifts = there - here + (theirs.start - ours.start)
    pairs = sorted(zip(shifts.tolist(), (here + ours.start).tolist(), strict=True))
    # Within one sequence the ranges may overlap, and an item is no copy of itself.
    return joined(Run(place, place + shift, 1) for shift, place in pairs if shift > 0)


def paired(runs: Sequence[Run], evidence: Evidence) -> Pairs:
    a, b = positions(runs)
    scorer = Indel.normalized_similarity
    likeness = cpdist(evidence.spelt(a), evidence.spelt(b), scorer=scorer, dtype=np.float64)
    return Pairs(a, b, likeness, evidence.of_pairs(a, b, likeness))


def _weights(runs: Sequence[Run], evidence: Evidence) -> Floats:
    weights = paired(runs, evidence).weights
    return np.add.reduceat(weights, offsets([run.size for run in runs])[:-1], dtype=np.float64)
