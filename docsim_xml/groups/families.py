"""Families: a few documents that are far closer to each other than chance makes them."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.hierarchy import Hierarchy

KINSHIP = 0.35
"""No family need score more than this share of the way from a chance score to 1."""
CLEAR_LEAD = 0.25
"""A lead in score that differences in length seldom give to random texts."""
LEAST_LEAD = 0.1
"""A smaller lead in score sets no pair apart, however long its documents."""
_LARGE_FAMILY_FACTOR = 0.5
"""The lead that a family needs falls as the root of its size grows, down to this part of it."""
LEAD_BY_LENGTH = 1.5
"""Over the root of n, this is three standard errors of a share of n features, or of its root."""
LEAD_BY_SCATTER = 2.5
"""In deviations of its scores with outsiders, the lead that a pair seldom gets by luck."""
_NEARLY_ALL = 0.8
CHANCE_SHARE = 0.1
"""A document's chance score is the one that this share of its corpus reaches with it."""
LEAST_ROOT_LEAD = 0.1
"""LEAST_LEAD, for the root of a middling score."""
KINDRED_SHARE = 1 / 3
"""Loose families count if they hold this share of a corpus. In a novel's paragraphs, where they
are only stock phrases, they hold about a twentieth; in ballads, three quarters."""


def close_families(distance: Floats, items: Ints, copies: Ints, lengths: Floats) -> Iterator[Ints]:
    """The largest branches of the items' average-linkage tree that stand apart from the corpus.

    The two halves of such a branch are closer than its members are to their nearest outsiders,
    by more than a few shared features or a lucky pair would make them.
    """
    ranked = distance[items]
    tree = Hierarchy.average(ranked.take(items, 1))
    ranked.sort()
    taken = np.zeros(len(items), bool)
    for places, height in tree.branches_downward():
        members = items[places]
        if taken[places[0]] or not 1 < copies[members].sum() < copies.sum():
            continue
        outside = ranked[places, len(places)].mean()
        if outside - height < LEAST_LEAD * _LARGE_FAMILY_FACTOR:
            continue
        by_length = np.mean(LEAD_BY_LENGTH / np.sqrt(lengths[members]))
        needed = max(LEAST_LEAD, min(by_length, KINSHIP * outside))
        needed *= np.clip(np.sqrt(2 / len(members)), _LARGE_FAMILY_FACTOR, 1)
        if copies[members].sum() == 2:
            scatter = ranked[places, len(places) :].std(1).mean()
            needed = max(needed, min(LEAD_BY_SCATTER * scatter, CLEAR_LEAD))
        if len(members) > 1 and _may_be_an_accident(members, lengths):
            needed = CLEAR_LEAD
        if outside - height >= needed:
            taken[places] = True
            yield members


def _may_be_an_accident(members: Ints, lengths: Floats) -> bool:
    """Whether these are just all but some strays, or the documents of some range of lengths."""
    in_range = (lengths >= lengths[members].min()) & (lengths <= lengths[members].max())
    return bool(2 * len(members) > len(lengths) or len(members) >= _NEARLY_ALL * in_range.sum())


def loose_families(distance: Floats, lengths: Floats) -> Ints:
    """Each item's label, in a corpus where many have kin, however distant; else one of its own."""
    roots = np.sqrt((1 - distance).clip(0))  # These scatter alike, whether high or low.
    rank = 1 + max(1, int(CHANCE_SHARE * len(roots)))
    if rank < len(roots):
        needed = np.partition(roots, -rank)[:, -rank]
        needed += np.maximum(LEAD_BY_LENGTH / np.sqrt(lengths), LEAST_ROOT_LEAD)
        labels = joined_above(roots, needed)
        if np.mean(np.bincount(labels)[labels] > 1) >= KINDRED_SHARE:
            return labels
    return np.arange(len(roots))


def joined_above(scores: Floats, needed: Floats) -> Ints:
    """Labels by average linkage, for as long as pairs score what both their members need.

    So a chain of pairs makes no family.
    """
    tree = Hierarchy.average(1 - scores + np.maximum.outer(needed, needed))
    return tree.cut(1 + int((tree.linkage[:, 2] > 1).sum()))
