"""Groups of documents from their similarities. docs/groups.md gives the method."""

from functools import cached_property

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.errors import UsageError
from docsim_xml.groups import significance
from docsim_xml.groups.closeness import Closeness
from docsim_xml.groups.distances import distances_between
from docsim_xml.groups.families import (
    CHANCE_SHARE,
    LEAD_BY_LENGTH,
    LEAST_LEAD,
    close_families,
    loose_families,
)
from docsim_xml.groups.grouping import STABLE, Group, Grouping
from docsim_xml.groups.hierarchy import Hierarchy
from docsim_xml.groups.methods import METHODS, Method, method_named
from docsim_xml.groups.separation import Silhouettes
from docsim_xml.groups.stability import group_stability
from docsim_xml.threads import one_blas_thread

PLAIN = 0.15
"""The silhouette from which groups need no magnifying. News stories have about half of it."""
FEWEST_MAGNIFIED = 12
"""Among fewer distinct documents, even the nearest neighbours are mostly strangers."""
DISSOLVED = 0.6
"""Hennig's line for a group that is not to be trusted."""
LEFTOVERS = 0.15
"""Of the usual lead over outsiders. A group with less is only what the others left over."""
_DECIMALS = 9


@one_blas_thread()
def find_groups(
    similarity: Floats,
    index: Ints | None = None,
    count: int | None = None,
    *,
    method: str = "ward",
    lengths: Ints | None = None,
    shortest: int = 0,
    resample: bool = True,
) -> Grouping:
    """Cut a corpus into `count` groups, or into as many as it has.

    `index` gives each document's row of `similarity`, where documents share rows. Documents with
    equal scores are never parted, so there may be fewer groups than were asked for. `lengths` are
    the documents' numbers of features, which decide what chance can do; no group is found whose
    documents mostly have fewer than `shortest`. Without `resample`, stability is not measured, and
    groups that were asked for are not tested.
    """
    if count is not None and count < 1:
        raise UsageError(f"The number of groups must be at least 1, not {count}.")
    rows, item_of_row = _distinct_rows(similarity)
    items = item_of_row if index is None else item_of_row[index]
    copies = np.bincount(items, minlength=len(rows))
    sizes = np.full(len(rows), np.inf) if lengths is None else np.bincount(items, lengths) / copies
    distance = distances_between(similarity, rows)
    search = _Search(distance, copies, sizes, method_named(method), count, resample)
    labels, stability, beats_chance = search.given(count) if count else search.found(shortest)
    is_one_group = not labels.any()
    is_grouped = beats_chance | bool(count) | is_one_group
    labels = _largest_first(labels, copies * is_grouped)
    closeness = Closeness(distance, labels, copies)
    of_documents, within = labels[items], closeness.within[items]
    groups = []
    for label in np.unique(labels[is_grouped]):
        members = np.flatnonzero(of_documents == label)
        first = items[members[0]]
        groups.append(_group(members, within, stability[first], bool(beats_chance[first])))
    return Grouping(
        groups=tuple(groups),
        outliers=tuple(np.flatnonzero(of_documents >= len(groups)).tolist()),
        labels=of_documents,
        found=bool(count) or not is_one_group,
        gap=closeness.gap() if not is_one_group and closeness.pairs_within else None,
        linkage=_linkage_of_rows(search.arrangement.tree.linkage, rows, item_of_row),
        similarity=similarity,
        nodes=np.arange(len(similarity)) if index is None else index,
        method=search.description(),
        tree_method=search.method,
    )


class _Search:
    """Groups among distinct items. Results give each item's label, stability and verdict."""

    def __init__(
        self,
        distance: Floats,
        copies: Ints,
        lengths: Floats,
        method: Method,
        asked: int | None,
        resample: bool,
    ) -> None:
        self.distance, self.copies, self.lengths = distance, copies, lengths
        self.method, self.asked, self.resample = method, asked, resample
        self.items = np.arange(len(copies))
        if method.magnifies and _is_plain(distance):
            self.method = METHODS["ward"]
        self.arrangement = self.method.arrange(distance, asked)

    def given(self, count: int) -> tuple[Ints, Floats, Flags]:
        """Just so many groups. One beats chance if its corpus has kinds, or it is of a family."""
        labels = self.arrangement.cut(count)
        beats_chance = np.ones(labels.max() + 1, bool)
        if self.resample and labels.any():
            beats_chance = self._closer_than_luck(
                labels, Closeness(self.distance, labels, self.copies)
            )
            if not self._count_of_kinds:
                beats_chance &= self._mostly_of_one_family(labels)
        return labels, self._stability(labels), beats_chance[labels]

    def found(self, shortest: int) -> tuple[Ints, Floats, Flags]:
        """Broad kinds, and then families among the rest. Each other item has a label to itself."""
        stability = np.full(len(self.items), np.nan)
        if found := self._kinds():
            kinds, stability_of_kinds = found
            of_a_kind = self._belonging(kinds)
            labels, placed = self._families(self.items[~of_a_kind])
            labels[of_a_kind] = len(self.items) + kinds[of_a_kind]
            stability[of_a_kind] = stability_of_kinds[of_a_kind]
            placed |= of_a_kind
        else:
            labels, placed = self._families(self.items)
            if placed.any():
                stability = self._stability(labels, METHODS["average"])
            if self.method.finds_kinds:
                placed &= ~(stability < DISSOLVED)
        long_enough = np.bincount(labels, self.copies * (self.lengths >= shortest))
        placed &= (2 * long_enough >= np.bincount(labels, self.copies))[labels]
        labels = np.where(placed, labels, labels.max() + 1 + self.items)
        return labels if placed.any() else np.zeros_like(labels), stability, placed

    def description(self) -> str:
        """What was run, for a caption."""
        family = (
            "a branch of the average-linkage tree whose halves score more with each other than "
            f"with their nearest outsiders, by {LEAST_LEAD} or, with n features a document, up to "
            f"{LEAD_BY_LENGTH}/√n (half of that for eight members; more for a pair)"
        )
        if self.asked:
            return (
                f"Groups are by {self.method.description}; their number, {self.asked}, was given."
            )
        if not self.method.finds_kinds:
            return (
                f"A group is {family}. Where many documents have kin, average linkage also joins "
                f"those that score well above what {CHANCE_SHARE:.0%} of the corpus reaches with "
                "each."
            )
        stable = " and most documents are in stable groups" if self.method.magnifies else ""
        return (
            f"Groups are by {self.method.description}. Their number has the best silhouette, "
            "weighted by the pairs parted and the merges kept. They stand only if the corpus "
            f"parts better than {significance.NULL_CORPORA} random ones of the same spread"
            f"{stable}; groups and members that are no closer than chance are dropped. Among the "
            f"rest, a group is {family}."
        )

    @cached_property
    def _count_of_kinds(self) -> int:
        """0 if the corpus has none."""
        if len(self.items) < 2 or not self.method.finds_kinds:
            return 0
        silhouettes = Silhouettes(self.arrangement.distance, self.arrangement.tree, self.copies)
        count = silhouettes.best_count()
        is_strong = not self.method.magnifies and silhouettes.mean(count) >= significance.STRONG
        are_real = is_strong or significance.has_kinds(self.distance, self.lengths, self.method)
        return count if are_real else 0

    def _kinds(self) -> tuple[Ints, Floats] | None:
        """Each item's kind and its stability, if there are any.

        Magnified, even a novel's paragraphs part better than noise: a few always share a name or
        a turn of phrase. But other samples of them part otherwise, as real topics do not.
        """
        if not self._count_of_kinds:
            return None
        kinds = self.arrangement.cut(self._count_of_kinds)
        stability = self._stability(kinds)
        if self.method.magnifies and 2 * np.sum(stability < STABLE) > len(kinds):
            return None
        return kinds, stability

    def _closer_than_luck(self, labels: Ints, closeness: Closeness) -> Flags:
        """For each group, whether it is closer than the luckiest pick of as many would be."""
        return closeness.group_leads > significance.lucky_leads(self.distance, labels, self.copies)

    def _belonging(self, labels: Ints) -> Flags:
        """For each item, whether its group beats chance and it is closer to it than to the rest."""
        closeness = Closeness(self.distance, labels, self.copies)
        usual_lead = np.average(closeness.leads, weights=self.copies)
        is_kind = closeness.group_leads > LEFTOVERS * usual_lead
        is_kind &= self._closer_than_luck(labels, closeness)
        belongs = is_kind[labels] & (closeness.leads > 0)
        return np.asarray(belongs & (np.bincount(labels, belongs * self.copies) > 1)[labels])

    def _families(self, items: Ints) -> tuple[Ints, Flags]:
        """A label for every item, shared within each family among these; and who is in one."""
        labels, placed = self.items.copy(), np.zeros(len(self.items), bool)
        if not self.method.finds_kinds:
            labels = loose_families(self.distance, self.lengths)
            placed = np.bincount(labels)[labels] > 1
        if len(items):
            for family in close_families(self.distance, items, self.copies, self.lengths):
                kin = np.isin(labels, labels[family])
                labels[kin], placed[kin] = labels[family[0]], True
        return labels, placed

    def _mostly_of_one_family(self, labels: Ints) -> Flags:
        families, placed = self._families(self.items)
        sizes = np.bincount(labels, self.copies)
        largest = [
            np.bincount(families[own], (self.copies * placed)[own]).max()
            for own in (labels == label for label in range(len(sizes)))
        ]
        return np.asarray(2 * np.array(largest) > sizes)

    def _stability(self, labels: Ints, method: Method | None = None) -> Floats:
        labels = np.unique(labels, return_inverse=True)[1]
        if not (self.resample and labels.any()):
            return np.full(len(labels), np.nan)
        method = method or self.method
        return group_stability(self.distance, labels, self.copies, method, self.asked)[labels]


def _is_plain(distance: Floats) -> bool:
    """Whether the scores are best taken as they stand. Copies would make any corpus seem plain."""
    if len(distance) < FEWEST_MAGNIFIED:
        return True
    silhouettes = Silhouettes(distance, Hierarchy.ward(distance), np.ones(len(distance), int))
    return silhouettes.mean(silhouettes.best_count()) >= PLAIN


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


def _largest_first(labels: Ints, copies: Ints) -> Ints:
    _, first, labels = np.unique(labels, return_index=True, return_inverse=True)
    order = np.lexsort((first, -np.bincount(labels, copies)))
    return np.argsort(order)[labels]


def _group(members: Ints, within: Floats, stability: float, beats_chance: bool) -> Group:
    """`within` has each document's summed distance to the rest of its group."""
    pairs = len(members) * (len(members) - 1)
    return Group(
        members=tuple(members.tolist()),
        typical=int(members[within[members].round(_DECIMALS).argmin()]),
        stability=None if np.isnan(stability) else float(stability),
        cohesion=float(1 - within[members].sum() / pairs) if pairs else None,
        beats_chance=beats_chance,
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
