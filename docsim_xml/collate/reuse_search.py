"""The search for passages in two documents: which alignments are significant, and which rivals."""

from collections.abc import Iterator, Sequence

import numpy as np

from docsim_xml.align.clusters import Clusters
from docsim_xml.align.evidence import Evidence
from docsim_xml.align.local import Pairs, grown, paired, seed_chains
from docsim_xml.align.runs import Run
from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.collate.reuse_edges import breaks, pieces
from docsim_xml.collate.running_text import RunningText

_CAUTION, _MARGIN = 1.2, 10.5
"""A passage must weigh the log of the places where it might have been, times one and plus the
other: authors agree more often than counts of words foresee."""
SEEDED_SHARE = 0.5
"""A cluster is aligned if its seeds have this share of the weight that a passage needs."""
_NEAREST = 20
"""A passage beside another is taken to be so many words off, or any phrase would pass for one."""
_TRANSPOSED = 10
"""Passages keep their order so many times as often as they change it."""
_NEIGHBOURS = 2
"""So many passages before and after a cluster, in the order of `a`, may vouch for it."""
_AS_CLOSE = 0.9
"""A second counterpart is as close as the first if it pairs this share as many words."""
_TWIN, _DOUBLET = 1.5, 2.5
"""How many times as significant a second counterpart must be: if it is as close, and if not."""


def significance_needed(places: float | Floats) -> Floats:
    """In nats, for a passage that might have been at so many pairs of places."""
    return np.asarray(_CAUTION * np.log(np.maximum(places, _NEAREST**2)) + _MARGIN)


class _Claims:
    """The words of one document that lie in a passage so far, and those of them that pair off."""

    def __init__(self, start: int, end: int) -> None:
        self._start = start
        self._is_inside, self._is_paired = np.zeros((2, end - start), bool)

    def add(self, places: Ints) -> None:
        self._is_inside[places[0] - self._start : places[-1] + 1 - self._start] = True
        self._is_paired[places - self._start] = True

    def hold(self, places: Ints) -> Flags:
        return self._is_inside[places - self._start]

    def hold_all(self, start: int, end: int) -> bool:
        return bool(self._is_inside[start - self._start : end - self._start].all())

    def rivalry(self, places: Ints) -> float:
        """How many times as significant as a lone passage one must be to claim these words too."""
        if self.hold(places).mean() <= 1 / 2:
            return 0
        rivals = self._is_paired[places[0] - self._start : places[-1] + 1 - self._start].sum()
        return _TWIN if len(places) >= _AS_CLOSE * rivals else _DOUBLET


class Search:
    """The search between two documents, or between one and itself."""

    def __init__(self, a: int, b: int, whole: RunningText, evidence: Evidence, needed: float):
        self._whole, self._evidence, self._needed_alone = whole, evidence, needed
        self._start, self._end = (Run(*whole.starts[[a + k, b + k]].tolist()) for k in (0, 1))
        self._ours = _Claims(self._start.a, self._end.a)
        self._theirs = _Claims(self._start.b, self._end.b)
        self._found: list[Pairs] = []

    def passages(self, clusters: Clusters, untried: Ints) -> list[Pairs]:
        """First those that are significant alone, then those that their neighbours vouch for."""
        doubts: list[tuple[float, Pairs]] = []
        while True:
            count = len(self._found)
            needed = self._needed_at(*clusters.spans[:, untried])
            is_due = clusters.weights[untried] >= SEEDED_SHARE * needed
            for cluster, least in zip(untried[is_due], needed[is_due], strict=True):
                for pairs in self._alignments(clusters, cluster, least):
                    doubts += self._settle(pairs, least)
            untried = untried[~is_due]
            if doubts:
                spans = np.array([(*pairs.a[[0, -1]], *pairs.b[[0, -1]]) for _, pairs in doubts])
                waiting, doubts = zip(doubts, self._needed_at(*spans.T), strict=True), []
                for (weight, pairs), least in waiting:
                    doubts += self._settle(pairs, least) if weight >= least else [(weight, pairs)]
            if len(self._found) == count:
                return self._joined()

    def _alignments(self, clusters: Clusters, cluster: int, needed: float) -> Iterator[Pairs]:
        if self._is_taken(*clusters.spans[:, cluster]):
            return
        for number, chain in enumerate(seed_chains(clusters.runs(cluster), self._evidence)):
            if self._is_taken(chain[0].a, chain[-1].a_end, chain[0].b, chain[-1].b_end):
                continue
            if number and paired(chain, self._evidence).weights.sum() < SEEDED_SHARE * needed:
                continue
            pairs = paired(grown(chain, self._start, self._end, self._evidence), self._evidence)
            yield pairs.taken(pairs.a < pairs.b[0])  # A repetition does not overlap itself.

    def _is_taken(self, a: int, a_end: int, b: int, b_end: int) -> bool:
        return self._ours.hold_all(a, a_end) and self._theirs.hold_all(b, b_end)

    def _settle(self, pairs: Pairs, needed: float) -> list[tuple[float, Pairs]]:
        """Keep what is new in an alignment; or return it, weighed, to wait for a neighbour."""
        is_taken = self._ours.hold(pairs.a) & self._theirs.hold(pairs.b)
        parts = pieces(pairs.taken(~is_taken), self._whole)
        if not parts:
            return []
        pairs = _end_to_end(parts)
        significance = pairs.significance(self._evidence)
        rivalry = max(self._ours.rivalry(pairs.a), self._theirs.rivalry(pairs.b))
        if significance < rivalry * self._needed_alone:
            return []
        if significance < needed:
            return [(significance, pairs)]
        for part in map(Pairs.trimmed, parts):
            self._ours.add(part.a)
            self._theirs.add(part.b)
            self._found.append(part)
        return []

    def _needed_at(self, a: Ints, a_end: Ints, b: Ints, b_end: Ints) -> Floats:
        """For each span. Near a passage on both sides, chance has had few places to try."""
        if not self._found:
            return np.full(len(a), self._needed_alone)
        known = np.array(sorted((p.a[0], p.a[-1], p.b[0], p.b[-1]) for p in self._found))
        near = known[:, 0].searchsorted(a) + np.arange(-_NEIGHBOURS, _NEIGHBOURS)[:, np.newaxis]
        ours, our_ends, theirs, their_ends = known.T[:, near.clip(0, len(known) - 1)]
        here = np.maximum(np.maximum(ours - a_end, a - our_ends), _NEAREST)
        there = np.maximum(np.maximum(theirs - b_end, b - their_ends), _NEAREST)
        is_in_order = (a > ours) == (b > theirs)
        places = np.where(is_in_order, here * there, _TRANSPOSED * np.maximum(here, there) ** 2)
        return np.minimum(significance_needed(places.min(axis=0)), self._needed_alone)

    def _joined(self) -> list[Pairs]:
        """In the order of `a`, with those that were found apart but run on made one."""
        groups: list[list[Pairs]] = []
        for part in sorted(self._found, key=lambda each: (each.a[0], each.b[0])):
            for group in groups[-_NEIGHBOURS:]:
                a, b = np.array([(group[-1].a[-1], part.a[0]), (group[-1].b[-1], part.b[0])])
                if part.a[-1] < group[0].b[0] and not breaks(a, b, self._whole)[0]:
                    group.append(part)
                    break
            else:
                groups.append([part])
        return list(map(_end_to_end, groups))


def _end_to_end(parts: Sequence[Pairs]) -> Pairs:
    return Pairs(*map(np.concatenate, zip(*parts, strict=True)))
