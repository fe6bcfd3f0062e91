"""Groups of documents from their similarities. docs/groups.md gives the method."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.hierarchy import Hierarchy
from docsim_xml.analysis.separation import best_cut, beyond_chance
from docsim_xml.analysis.stability import group_stability
from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.errors import UsageError

BARELY_RELATED = 0.15
"""An outlier's best score in its group is under this share of the way from unrelated to related."""
_DECIMALS = 9


class Group(NamedTuple):
    members: tuple[int, ...]
    """Document numbers, rising."""
    typical: int
    """The member that is most similar to the others."""
    stability: float | None
    """From 0 to 1; above 0.75 a group is usually real. None where it was not measured."""
    cohesion: float | None
    """The mean similarity of two members. None for a group of one."""


class Gap(NamedTuple):
    """The scores of pairs in one group (related) against those of all other pairs."""

    related: float
    unrelated: float
    """With `related`, the means."""
    weakest_related: float
    strongest_unrelated: float

    def __str__(self) -> str:
        means = f"Pairs score {self.related:.2f} within groups and {self.unrelated:.2f} across them"
        low, high = self.strongest_unrelated, self.weakest_related
        if high > low:
            return f"{means}, with a clear gap from {low:.2f} to {high:.2f}."
        return f"{means}; the two ranges overlap from {high:.2f} to {low:.2f}."


@dataclass(frozen=True)
class Grouping:
    groups: tuple[Group, ...]
    """Largest first."""
    outliers: tuple[int, ...]
    """The documents in no group. There are none when the number of groups was given."""
    labels: Ints
    """Each document's place in `groups`; each outlier has a further number to itself."""
    found: bool
    """False if the corpus has no groups: all documents are then listed as one."""
    gap: Gap | None
    linkage: Floats
    """SciPy's form of the tree, over the rows of the similarity matrix."""


def find_groups(
    similarity: Floats,
    index: Ints | None = None,
    count: int | None = None,
    *,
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
    distance = similarity[np.ix_(rows, rows)].astype(float, copy=False)
    np.subtract(1, distance, out=distance).round(_DECIMALS, out=distance).clip(0, 1, out=distance)
    np.fill_diagonal(distance, 0)
    tree = Hierarchy.of(distance)
    labels = tree.cut(count) if count else _natural_labels(tree, distance, copies)
    labels = _largest_first(labels, copies)
    sizes = np.bincount(labels, copies)
    stability = np.full(len(sizes), np.nan)
    if resample and len(sizes) > 1:
        stability = group_stability(distance, labels, copies)
    groups = tuple(
        _group(np.flatnonzero(labels[items] == label), items, distance, stability[label])
        for label in range(len(sizes) if count or len(sizes) == 1 else int((sizes > 1).sum()))
    )
    return Grouping(
        groups=groups,
        outliers=tuple(np.flatnonzero(labels[items] >= len(groups)).tolist()),
        labels=labels[items],
        found=bool(count) or len(sizes) > 1,
        gap=_gap(distance, labels, copies),
        linkage=_linkage_of_rows(tree.linkage, rows, item_of_row),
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


def _natural_labels(tree: Hierarchy, distance: Floats, copies: Ints) -> Ints:
    """A label of its own for each outlier; one label for all if there are no groups."""
    size = len(copies)
    if size == 1:
        return np.zeros(size, int)
    cut = best_cut(tree, distance, copies)
    grouped = beyond_chance(cut, distance, copies)[cut.labels]
    if cut.width <= 0 or not grouped.any():
        return np.zeros(size, int)
    grouped &= ~_barely_related(distance, cut.labels, copies, cut.group_widths[cut.labels])
    return np.where(grouped, cut.labels, size + np.arange(size))


def _barely_related(distance: Floats, labels: Ints, copies: Ints, widths: Floats) -> Flags:
    together = labels[:, None] == labels
    unrelated = distance.mean(where=~together)
    np.fill_diagonal(together, False)
    nearest = distance.min(1, where=together, initial=1)
    # Weighted by silhouette, so that chance groups do not set the standard for real ones.
    related = np.average(np.where(copies > 1, 0, nearest), weights=widths.clip(0) * copies)
    return np.asarray(unrelated - nearest < BARELY_RELATED * (unrelated - related))


def _largest_first(labels: Ints, copies: Ints) -> Ints:
    _, first, labels = np.unique(labels, return_index=True, return_inverse=True)
    order = np.lexsort((first, -np.bincount(labels, copies)))
    return np.argsort(order)[labels]


def _group(members: Ints, items: Ints, distance: Floats, stability: float) -> Group:
    distinct, first, copies = np.unique(items[members], return_index=True, return_counts=True)
    totals = distance[np.ix_(distinct, distinct)] @ copies
    pairs = len(members) * (len(members) - 1)
    return Group(
        members=tuple(members.tolist()),
        typical=int(members[first[totals.round(_DECIMALS).argmin()]]),
        stability=None if np.isnan(stability) else float(stability),
        cohesion=float(1 - totals @ copies / pairs) if pairs else None,
    )


def _gap(distance: Floats, labels: Ints, copies: Ints) -> Gap | None:
    sizes = np.bincount(labels, copies)
    related_pairs, unrelated_pairs = sizes @ (sizes - 1), sizes @ (sizes.sum() - sizes)
    if not related_pairs or not unrelated_pairs:
        return None
    together = labels[:, None] == labels
    within = np.einsum("ij,ij,j->i", distance, together, copies) @ copies
    return Gap(
        related=float(1 - within / related_pairs),
        unrelated=float(1 - (copies @ distance @ copies - within) / unrelated_pairs),
        weakest_related=float(1 - distance.max(where=together, initial=0)),
        strongest_unrelated=float(1 - distance.min(where=~together, initial=1)),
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
