"""Groups in a corpus too large for a full matrix, from nearest neighbours.

Such a corpus holds either a few broad kinds, which a sample shows, or many small families among
unrelated documents, which no sample shows. docs/archives.md gives the method.
"""

from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Floats, Ints, batches, offsets
from docsim_xml.errors import UsageError
from docsim_xml.groups.families import KINSHIP, LEAD_BY_LENGTH, joined_above
from docsim_xml.groups.find import find_groups
from docsim_xml.groups.grouping import ALIKE, Group, Grouping
from docsim_xml.groups.hierarchy import Hierarchy
from docsim_xml.groups.methods import method_named
from docsim_xml.measures.budget import memory_size
from docsim_xml.measures.scorer import Links, Scorer, Wanted

LARGEST_MATRIX = 6000
"""Up to so many distinct documents are grouped from all their scores."""
_BYTES_A_CELL = 60  # of the matrix, with all that grouping makes from it
SAMPLE = 2000
"""So many documents show the broad kinds, and are grouped in seconds."""
NEIGHBOURS = 10
"""Of each document; enough to link a family of any size."""
CLOSE = 0.5
"""A document this similar to one in a hundred of the corpus is one of a broad kind."""
MOST_BY_CHANCE = 0.4
"""A document that is more like so many is in a large family, unless most documents are."""
MOST_NODES = 200
"""The map shows so many groups, the first."""


def _largest_matrix() -> int:
    return min(LARGEST_MATRIX, int((memory_size() / _BYTES_A_CELL) ** 0.5))


def is_archive(distinct_documents: int) -> bool:
    """Whether a corpus is to be grouped by `group_archive`."""
    return distinct_documents > _largest_matrix()


def group_archive(
    scorer: Scorer, index: Ints, lengths: Ints, count: int | None, method: str, shortest: int
) -> Grouping:
    """Cut a large corpus into `count` groups, or into as many as it has.

    Documents that the measure cannot tell apart share a number in `index`. `lengths` are in
    features; no group is found whose typical member has fewer than `shortest`.
    """
    if count and count > _largest_matrix():
        raise UsageError(
            f"So large a corpus can be cut into at most {_largest_matrix():,} groups. "
            "Leave out --groups to find all its families."
        )
    _, firsts, copies = np.unique(index, return_index=True, return_counts=True)
    way = method_named(method)
    archive = _Archive(scorer, firsts, copies, close_kin_only=way.finds_kinds)
    sample = archive.sample(max(SAMPLE, min(2 * (count or 0), _largest_matrix())))
    among = scorer.matrix(sample)
    is_broad = way.magnifies or np.median(_chance(among)) >= CLOSE
    if count and not is_broad:  # Every family is to have a voice in the sample.
        typical = np.array([group.typical for group in archive.families(sample, lengths)], np.int64)
        sample = np.union1d(typical[: _largest_matrix() - len(sample)], sample)
        among = scorer.matrix(sample)
    groups = []
    if count or is_broad:
        sampled = find_groups(among, count=count, method=method, lengths=lengths[sample])
        if count or 2 * len(sampled.ungrouped) < len(sample):
            groups = archive.kinds(sample, sampled, 0 if count or way.magnifies else KINSHIP)
            route = f"{len(sample):,} were grouped, and each other joined its nearest among them. "
            route += sampled.method
    if not groups:
        groups = archive.families(sample, lengths)
        by_length = f" and, under {ALIKE}, pass its median by {LEAD_BY_LENGTH}/√n for n features"
        stricter = by_length if way.finds_kinds else ""
        route = (
            f"families come from each one's {NEIGHBOURS} nearest, by average linkage of scores "
            f"that lie {KINSHIP:.0%} of the way from chance to 1{stricter}; the most text is first."
        )
    groups = [group for group in groups if count or lengths[group.typical] >= shortest]
    route = f"Too many documents for a full matrix, so {route}"
    return grouping_of_all(scorer, firsts[index], groups, route, is_asked=bool(count))


def _chance(scores: Floats) -> Floats:
    """For each row, the score that one column in a hundred reaches."""
    rank = scores.shape[1] // 100 + 2
    return np.partition(scores, -rank)[:, -rank]


class _Archive:
    """Works on the first document of each kind, so its Groups list only those."""

    def __init__(self, scorer: Scorer, firsts: Ints, copies: Ints, *, close_kin_only: bool) -> None:
        self.scorer, self.firsts, self.close_kin_only = scorer, firsts, close_kin_only
        self.copies = np.zeros(scorer.size, np.int64)
        self.copies[firsts] = copies

    def sample(self, size: int) -> Ints:
        chances = self.copies / self.copies.sum()
        size = min(size, len(self.firsts))
        return np.sort(np.random.default_rng(0).choice(len(chances), size, False, chances))

    def _nearest(self, rows: Ints, columns: Ints, wanted: Wanted) -> Links:
        nothing = Links(rows[:0], rows[:0], np.empty(0))
        found = zip(nothing, *self.scorer.select(rows, columns, wanted), strict=True)
        return Links(*map(np.concatenate, found))

    def kinds(self, sample: Ints, grouping: Grouping, least_score: float) -> list[Group]:
        """The groups of the sample, each with the documents whose nearest it holds."""
        labels = np.full(self.scorer.size, -1)
        labels[sample] = grouping.labels
        rest = np.setdiff1d(self.firsts, sample)
        a, b, _ = self._nearest(rest, sample, Wanted(least_score, top=1))
        labels[a] = labels[b]
        groups = [
            group._replace(
                members=tuple(np.flatnonzero(labels == label).tolist()),
                typical=int(sample[group.typical]),
            )
            for label, group in enumerate(grouping.groups)
        ]
        return sorted(groups, key=lambda group: -self.copies[list(group.members)].sum())

    def families(self, sample: Ints, lengths: Ints) -> list[Group]:
        """Documents far more alike than chance makes them, and identical ones."""
        # "Yes, sir." is half like very many; a long paragraph is half like only its reworkings.
        few = sample[::2]
        a, _, scores = self._nearest(self.firsts, few, Wanted(top=len(few) // 100 + 1))
        needed = np.ones(self.scorer.size)
        np.minimum.at(needed, a, scores)
        usual = float(np.median(needed[self.firsts]))
        needed = needed.clip(max=max(MOST_BY_CHANCE, usual))
        needed += KINSHIP * (1 - needed)
        if self.close_kin_only:  # One shared name makes two short texts half alike.
            by_length = LEAD_BY_LENGTH / np.sqrt(lengths.clip(1))
            needed = np.maximum(needed, np.minimum(usual + by_length, ALIKE))
        a, b, scores = self._nearest(self.firsts, self.firsts, Wanted(KINSHIP, NEIGHBOURS))
        lead = scores - np.maximum(needed[a], needed[b])
        groups = [
            group
            for documents in _neighbourhoods(Links(a, b, lead), self.scorer.size)
            for group in self._families_among(documents, needed[documents])
        ]
        alone = self.copies > 1
        alone[[member for group in groups for member in group.members]] = False
        groups += [Group((each,), each, None, 1.0) for each in np.flatnonzero(alone).tolist()]

        def shared_text(group: Group) -> float:
            members = list(group.members)
            size = self.copies[members].sum()
            return float(lengths[members].min() * np.log(size) * (group.cohesion or 0) ** 2)

        return sorted(groups, key=shared_text, reverse=True)

    def _families_among(self, documents: Ints, needed: Floats) -> Iterator[Group]:
        scores = self.scorer.matrix(documents)
        labels = joined_above(scores, needed)
        for label in np.flatnonzero(np.bincount(labels) > 1):
            places = np.flatnonzero(labels == label)
            members, copies = documents[places], self.copies[documents[places]]
            totals, size = scores[np.ix_(places, places)] @ copies, copies.sum()
            typical = int(members[totals.round(9).argmax()])
            cohesion = float((totals @ copies - size) / (size * (size - 1)))
            yield Group(tuple(members.tolist()), typical, None, cohesion)


def _neighbourhoods(links: Links, size: int) -> Iterator[Ints]:
    """Documents joined by links of 0 or more, in lots that are small enough for a matrix."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    a, b, strength = links
    kept = strength >= 0
    while True:
        graph = coo_array((kept[kept], (a[kept], b[kept])), shape=(size, size))
        labels = connected_components(graph, directed=False)[1]
        sizes = np.bincount(labels)
        crowded = np.flatnonzero(kept & (sizes[labels[a]] > _largest_matrix()))
        if not len(crowded):
            break
        kept[crowded[np.argsort(strength[crowded], kind="stable")[: len(crowded) // 4 + 1]]] = False
    linked = np.flatnonzero(sizes[labels] > 1)
    linked = linked[np.argsort(labels[linked], kind="stable")]
    starts = offsets(sizes[sizes > 1])
    for first, last in batches(starts, SAMPLE // 4):
        yield np.sort(linked[starts[first] : starts[last]])


def grouping_of_all(
    scorer: Scorer, firsts: Ints, groups: list[Group], method: str, *, is_asked: bool
) -> Grouping:
    """From groups of distinct documents to groups of all. `firsts` has each one's first equal."""
    groups = groups or [Group(tuple(firsts.tolist()), 0, None, None, beats_chance=False)]
    labels = np.full(len(firsts), len(groups))
    for label, group in enumerate(groups):
        labels[list(group.members)] = label
    labels = labels[firsts]
    sizes = np.bincount(labels, minlength=len(groups))[: len(groups)]
    *members, outliers = np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes))
    groups = [g._replace(members=tuple(m.tolist())) for g, m in zip(groups, members, strict=True)]
    labels[outliers] = len(groups) + np.arange(len(outliers))
    similarity = scorer.matrix(np.array([group.typical for group in groups[:MOST_NODES]]))
    return Grouping(
        groups=tuple(groups),
        outliers=tuple(outliers.tolist()),
        labels=labels,
        found=is_asked or len(groups) + len(outliers) > 1,
        gap=None,
        linkage=Hierarchy.ward((1 - similarity).clip(0)).linkage,
        similarity=similarity,
        nodes=np.where(labels < len(similarity), labels, -1),
        method=method,
        node_is_group=True,
    )
