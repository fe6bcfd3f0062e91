"""Groups of documents from their similarities. docs/groups.md gives the method."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.errors import UsageError
from docsim_xml.groups.grouping import Gap, Group, Grouping
from docsim_xml.groups.hierarchy import Hierarchy
from docsim_xml.groups.separation import Cut, best_cut, beyond_chance
from docsim_xml.groups.stability import group_stability

BARELY_RELATED = 0.15
"""As a share of the way from the score of unrelated pairs to that of nearest neighbours."""
_SLIGHT = 0.1
"""A difference in score that never parts two documents, nor joins them."""
_DECIMALS = 9


def find_groups(
    similarity: Floats,
    index: Ints | None = None,
    count: int | None = None,
    *,
    method: str = "ward",
    resample: bool = True,
) -> Grouping:
    """Cut a corpus into `count` groups, or into as many as it has.

    `index` gives each document's row of `similarity`, where documents share rows. Documents with
    equal scores are never parted, so there may be fewer groups than were asked for.
    """
    if count is not None and count < 1:
        raise UsageError(f"The number of groups must be at least 1, not {count}.")
    rows, item_of_row = _distinct_rows(similarity)
    items = item_of_row if index is None else item_of_row[index]
    copies = np.bincount(items, minlength=len(rows))
    distance = _distances(similarity, rows)
    tree = Hierarchy.of(distance)
    labels = tree.cut(count) if count else _natural_labels(tree, distance, copies)
    labels = _largest_first(labels, copies)
    sizes = np.bincount(labels, copies)
    stability = np.full(len(sizes), np.nan)
    if resample and len(sizes) > 1:
        stability = group_stability(distance, labels, copies)
    reach = _Reach(distance, labels, copies)
    of_documents, within = labels[items], reach.within[items]
    groups = tuple(
        _group(np.flatnonzero(of_documents == label), within, stability[label])
        for label in range(len(sizes) if count or len(sizes) == 1 else int((sizes > 1).sum()))
    )
    return Grouping(
        groups=groups,
        outliers=tuple(np.flatnonzero(of_documents >= len(groups)).tolist()),
        labels=of_documents,
        found=bool(count) or len(sizes) > 1,
        gap=reach.gap() if len(sizes) > 1 and reach.pairs_within else None,
        linkage=_linkage_of_rows(tree.linkage, rows, item_of_row),
        similarity=similarity,
        nodes=np.arange(len(similarity)) if index is None else index,
        method="Groups are by Ward's method on 1 − similarity.",
    )


def _distinct_rows(similarity: Floats) -> tuple[Ints, Ints]:
    """One of each set of equal rows, and each row's place among them.

    They are ordered by their scores, so that names and file order decide no ties.
    """
    firsts: dict[int, int] = {}
    first_equal, totals = [], []
    for number, row in enumerate(similarity):
        units = np.rint(row * np.float64(10**_DECIMALS)).astype(np.int64)
        first_equal.append(firsts.setdefault(hash(units.tobytes()), number))
        totals.append(int(units.sum()))
    rows = np.array(sorted(firsts.values(), key=totals.__getitem__))
    places = np.zeros(len(similarity), int)
    places[rows] = np.arange(len(rows))
    return rows, places[first_equal]


def _distances(similarity: Floats, rows: Ints) -> Floats:
    """In single precision, which halves the memory and hides differences of rounding."""
    distance = np.empty((len(rows), len(rows)), np.float32)
    for place, row in enumerate(rows):  # A row at a time stays in the cache.
        np.maximum(1 - similarity[row].astype(np.float32).take(rows), 0, out=distance[place])
    np.fill_diagonal(distance, 0)
    return cast(Floats, distance)


def _natural_labels(tree: Hierarchy, distance: Floats, copies: Ints) -> Ints:
    """A label of its own for each outlier; one label for all if there are no groups."""
    together = np.zeros(len(copies), int)
    if len(copies) == 1:
        return together
    cut = best_cut(tree, distance, copies)
    if beyond_chance(cut, distance, copies):
        within, limit = cut.labels, _barely_related(cut, distance, copies)
    else:  # A few documents may still be kin, among many that are not.
        within, limit = together, _exceptionally_related(cut, distance)
    labels = np.arange(len(copies))
    for label in range(within.max() + 1):
        for part in _linked_parts(distance, np.flatnonzero(within == label), limit):
            labels[part] = part[0]
    return labels if limit >= 0 and np.bincount(labels, copies).max() > 1 else together


def _barely_related(cut: Cut, distance: Floats, copies: Ints) -> float:
    """The distance past which a pair holds no group together."""
    reach = _Reach(distance, cut.labels, copies)
    # Weighted by silhouette, so that chance groups do not set the standard for real ones.
    related = np.average(reach.nearest_mate, weights=cut.group_widths.clip(0)[cut.labels] * copies)
    return max(float(reach.mean_across - BARELY_RELATED * (reach.mean_across - related)), _SLIGHT)


def _exceptionally_related(cut: Cut, distance: Floats) -> float:
    """The distance within which a pair stands far outside the scatter of unrelated pairs."""
    some = slice(None, None, 1 + len(distance) // 200)
    unrelated = distance[some][cut.labels[some, None] != cut.labels]
    return float(unrelated.mean() - 4 * unrelated.std() - _SLIGHT)


def _linked_parts(distance: Floats, items: Ints, limit: float) -> Iterator[list[int]]:
    """The items, parted wherever no distance up to `limit` joins them."""
    while len(items):
        part, items = [int(items[0])], items[1:]
        for item in part:  # Grows as it goes.
            near = distance[item, items] <= limit
            part += items[near].tolist()
            items = items[~near]
        yield part


def _largest_first(labels: Ints, copies: Ints) -> Ints:
    _, first, labels = np.unique(labels, return_index=True, return_inverse=True)
    order = np.lexsort((first, -np.bincount(labels, copies)))
    return np.argsort(order)[labels]


class _Reach:
    """Each item's distances to the documents of its own group, and to the others."""

    def __init__(self, distance: Floats, labels: Ints, copies: Ints) -> None:
        columns = np.zeros((5, len(labels)))
        self.within, across, self.nearest_mate, self.furthest_mate, self.nearest_other = columns
        for label in range(labels.max() + 1):
            mates = np.flatnonzero(labels == label)
            for some in np.array_split(mates, 1 + len(mates) // 64):  # to stay in the cache
                rows = distance[some]
                inner = rows.take(mates, 1)
                self.within[some], self.furthest_mate[some] = inner @ copies[mates], inner.max(1)
                across[some] = rows @ copies - self.within[some]
                inner[np.arange(len(some)), mates.searchsorted(some)] = copies[some] == 1
                rows[:, mates] = 1
                self.nearest_mate[some], self.nearest_other[some] = inner.min(1), rows.min(1)
        sizes = np.bincount(labels, copies)
        self.pairs_within = int(sizes @ (sizes - 1))
        pairs_across = int(sizes @ (sizes.sum() - sizes))
        self.mean_within = float(self.within @ copies / max(self.pairs_within, 1))
        self.mean_across = float(across @ copies / max(pairs_across, 1))

    def gap(self) -> Gap:
        weakest, strongest = float(self.furthest_mate.max()), float(self.nearest_other.min())
        return Gap(1 - self.mean_within, 1 - self.mean_across, 1 - weakest, 1 - strongest)


def _group(members: Ints, within: Floats, stability: float) -> Group:
    """`within` has each document's summed distance to the rest of its group."""
    pairs = len(members) * (len(members) - 1)
    return Group(
        members=tuple(members.tolist()),
        typical=int(members[within[members].round(_DECIMALS).argmin()]),
        stability=None if np.isnan(stability) else float(stability),
        cohesion=float(1 - within[members].sum() / pairs) if pairs else None,
    )


def _linkage_of_rows(linkage: Floats, rows: Ints, item_of_row: Ints) -> Floats:
    """The tree over distinct rows, with the rows that equal them joined on at height 0."""
    size = len(item_of_row)
    nodes, sizes = rows.tolist(), [1] * size
    merges: list[tuple[int, int, float, int]] = []

    def join(left: int, right: int, height: float) -> int:
        sizes.append(sizes[left] + sizes[right])
        merges.append((left, right, height, sizes[-1]))
        return len(sizes) - 1

    for row, item in enumerate(item_of_row.tolist()):
        if row != rows[item]:
            nodes[item] = join(nodes[item], row, 0)
    for left, right, height, _ in linkage.tolist():
        nodes.append(join(nodes[int(left)], nodes[int(right)], height))
    return np.array(merges, float).reshape(-1, 4)
