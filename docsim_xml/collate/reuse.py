"""The passages that documents share: seeded, chained, aligned, and weighed against chance."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from docsim_xml.align.clusters import Clusters, clustered
from docsim_xml.align.evidence import Evidence
from docsim_xml.align.local import Pairs, grown, paired, seed_chains
from docsim_xml.align.runs import Run
from docsim_xml.align.seeds import indexed
from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.collate.reuse_edges import breaks, extents, pieces
from docsim_xml.collate.running_text import Excerpt, RunningText
from docsim_xml.errors import DocsimError, some
from docsim_xml.model import Document
from docsim_xml.progress import track

MOST_WORDS = 30_000_000
"""To be searched, and again to be aligned: about 4 GB, and a few minutes."""
_CAUTION, _MARGIN = 1.2, 10.5
"""A passage must weigh the log of the places where it might have been, times one and plus the
other: authors agree more often than counts of words foresee."""
_SEEDED_SHARE = 0.5
"""A cluster is aligned if its seeds have this share of the weight that a passage needs."""
_NEAREST = 20
"""A passage beside another is taken to be so many words off, or any phrase would pass for one."""
_TRANSPOSED = 10
"""Passages keep their order so many times as often as they change it."""
_NEIGHBOURS = 2
"""So many passages before and after a cluster, in the order of `a`, may vouch for it."""
_AS_CLOSE, _TWIN, _DOUBLET = 0.9, 1.5, 2.5
"""Words that have a counterpart get a second if it pairs this share as many, or is so many times
as significant as it need be."""
WIDESPREAD = 5
"""A passage that has partners in so many texts is stock, unless two of them are related."""
_RELATED_BY_OWN, _RELATED_BY_ALL = 0.05, 0.5
"""Texts are related if this share of the shorter is in passages of their own, or that in any."""


class SharedPassage(NamedTuple):
    """Each of its sides has a `document`, `first_line`, `last_line` and `text`."""

    a: Excerpt
    b: Excerpt
    similarity: float
    """The share of their words that pair off. Words that are only spelt alike count in part."""

    @property
    def words(self) -> int:
        """Of the longer side."""
        return max(len(self.a.words), len(self.b.words))


class Findings(NamedTuple):
    couples: list[list[SharedPassage]]
    """The passages of each two documents that have any, in the order of the first."""
    stock: Excerpt | None = None
    """The weightiest of the passages that were left out because many texts have them."""
    wordless: Sequence[str] = ()
    """The names of the documents that have no words."""

    def closest(self, count: int) -> list[list[SharedPassage]]:
        """The couples that share the most words."""
        return nlargest(count, self.couples, key=lambda couple: sum(each.words for each in couple))


def coverage(couple: Sequence[SharedPassage]) -> tuple[float, float]:
    """The share of each of two documents' words that lie in their passages."""

    def share(excerpts: list[Excerpt]) -> float:
        is_inside = np.zeros(excerpts[0].document_words, bool)
        for each in excerpts:
            is_inside[each.words.start : each.words.stop] = True
        return float(is_inside.mean())

    return share([each.a for each in couple]), share([each.b for each in couple])


def shared_passages(documents: Sequence[Document], first_side: int | None = None) -> Findings:
    """Between any two documents, or between the first so many and the rest, or within the one."""
    whole = RunningText(documents)
    size = len(whole.items)
    wordless = [each.name for each in compress(documents, np.diff(whole.starts) == 0)]
    second = None if first_side is None else int(whole.starts[first_side])
    if size == 0 or second in (0, size):
        raise DocsimError(f"There are no words to compare in {some(wordless)}.")
    _check_size(size, "The texts have")
    seeds, counts = indexed(whole.items, whole.starts, second)
    evidence = Evidence(whole.items, whole.starts, counts, whole.forms, whole.spellings)
    clusters = clustered(seeds, whole.starts, evidence, _SEEDED_SHARE * float(_needed(0)))
    del seeds, counts
    needed = float(_needed(size * size / 2 if second is None else second * (size - second)))
    couples = whole.document_at(clusters.a) * len(documents) + whole.document_at(clusters.b)
    is_strong = clusters.weights >= _SEEDED_SHARE * needed
    is_stock = _stock(clusters, is_strong, couples, whole)
    seeded = int(np.sum(clusters.a_end - clusters.a, where=is_strong & ~is_stock))
    _check_size(seeded, "The pairs of texts share")
    wanted = np.flatnonzero(np.isin(couples, couples[is_strong & ~is_stock]) & ~is_stock)
    wanted = wanted[np.lexsort((-clusters.weights[wanted], couples[wanted]))]
    bounds = [*np.flatnonzero(np.diff(couples[wanted], prepend=-1)).tolist(), len(wanted)]
    found = []
    for first, last in track(pairwise(bounds), "Aligning", len(bounds) - 1):
        a, b = divmod(int(couples[wanted[first]]), len(documents))
        aligned = _Couple(a, b, whole, evidence, needed).passages(clusters, wanted[first:last])
        found += [[_passage(pairs, whole) for pairs in aligned]] if aligned else []
    return Findings(found, _weightiest(clusters, is_stock & is_strong, whole), wordless)


def _check_size(words: int, subject: str) -> None:
    if words > MOST_WORDS:
        raise DocsimError(
            f"{subject} {words:,} words in all, and the limit is {MOST_WORDS:,}. "
            "Search a part of them, or set a few against the rest with --against."
        )


def _passage(pairs: Pairs, whole: RunningText) -> SharedPassage:
    here, there = extents(pairs, whole)
    ours, theirs = Excerpt(whole, here, pairs.a), Excerpt(whole, there, pairs.b)
    words = len(ours.words) + len(theirs.words)
    return SharedPassage(ours, theirs, 2 * float(pairs.likeness.sum()) / words)


def _weightiest(clusters: Clusters, among: Flags, whole: RunningText) -> Excerpt | None:
    if not among.any():
        return None
    best = np.argmax(clusters.weights * among)
    places = np.arange(clusters.a[best], clusters.a_end[best])
    return Excerpt(whole, int(whole.document_at(places)[0]), places)


def _needed(places: float | Floats) -> Floats:
    """The significance that a passage needs, if it might have been at so many pairs of places."""
    return np.asarray(_CAUTION * np.log(np.maximum(places, _NEAREST**2)) + _MARGIN)


def _stock(clusters: Clusters, is_strong: Flags, couples: Ints, whole: RunningText) -> Flags:
    """Boilerplate and commonplaces: what many texts have that have little else in common."""
    starts = np.sort(np.append(clusters.a[is_strong], clusters.b[is_strong]))
    ends = np.sort(np.append(clusters.a_end[is_strong], clusters.b_end[is_strong]))
    middles = np.array([clusters.a + clusters.a_end, clusters.b + clusters.b_end]) // 2
    partners = starts.searchsorted(middles, "right") - ends.searchsorted(middles, "right")
    is_widespread = partners.min(axis=0) >= WIDESPREAD
    lengths = np.diff(whole.starts)
    shorter = np.minimum(*lengths[whole.document_at(middles)])
    shares = is_strong * (clusters.a_end - clusters.a) / shorter
    _, couple = np.unique(couples, return_inverse=True)
    is_related = np.bincount(couple, shares * ~is_widespread) >= _RELATED_BY_OWN
    is_related |= np.bincount(couple, shares) >= _RELATED_BY_ALL
    return np.asarray(is_widespread & ~is_related[couple])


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


class _Couple:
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
            needed = self._needed_at(*(each[untried] for each in clusters[1:5]))
            is_due = clusters.weights[untried] >= _SEEDED_SHARE * needed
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
        if self._is_taken(*(each[cluster] for each in clusters[1:5])):
            return
        for number, chain in enumerate(seed_chains(clusters.runs(cluster), self._evidence)):
            if self._is_taken(chain[0].a, chain[-1].a_end, chain[0].b, chain[-1].b_end):
                continue
            if number and paired(chain, self._evidence).weights.sum() < _SEEDED_SHARE * needed:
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
        pairs = Pairs(*map(np.concatenate, zip(*parts, strict=True)))
        significance = pairs.significance(self._evidence)
        rivalry = max(self._ours.rivalry(pairs.a), self._theirs.rivalry(pairs.b))
        if significance < rivalry * self._needed_alone:
            return []
        if significance < needed:
            return [(significance, pairs)]
        for part in parts:
            self._ours.add(part.a)
            self._theirs.add(part.b)
        self._found += parts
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
        return np.minimum(_needed(places.min(axis=0)), self._needed_alone)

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
        return [Pairs(*map(np.concatenate, zip(*group, strict=True))) for group in groups]
