"""Which groups have a part of the map to themselves."""

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints, Points
from docsim_xml.groups.fidelity import NEAREST
from docsim_xml.groups.overlaps import nearest_nodes

SIDES = np.exp(2j * np.pi * np.arange(18) / 18)
_MOST_STRAYS = 0.1  # of a group's members may lie elsewhere
_MOST_STRANGERS = 0.1  # of the nodes in its territory may be of other groups, or of none
_LEAST_COMPANY = 0.75  # of the members have another member for their nearest node


def territories(places: Points, group: Ints) -> dict[int, Ints]:
    """For each group whose members lie together, those that do: all but a few strays.

    `group` has each node's number, or -1. A territory is the convex hull of its nodes.
    """
    count = min(NEAREST, len(places) - 1)
    is_mate = group[nearest_nodes(places, count)] == group[:, None]
    found = {}
    for number in np.unique(group[group >= 0]).tolist():
        members = np.flatnonzero(group == number)
        company = is_mate[members].sum(axis=1)
        loneliest = company.argsort(kind="stable")[: int(_MOST_STRAYS * len(members))]
        core = np.delete(members, loneliest[2 * company[loneliest] < count])
        if len(core) > 1 and is_mate[core, 0].mean() < _LEAST_COMPANY:
            continue
        inside = within(places, reach_of(places[core])[None])[:, 0]
        if np.mean(group[inside] != number) <= _MOST_STRANGERS:
            found[number] = core
    return found


def along(points: Points, directions: Points) -> Floats:
    """How far each point (a row) lies in each direction."""
    return (points[:, None] * directions.conj()).real


def reach_of(points: Points) -> Floats:
    """How far some points reach on each side: nearly their convex hull, and quick to test."""
    return np.asarray(along(points, SIDES).max(axis=0))


def within(points: Points, reaches: Floats) -> Flags:
    """Whether each point (a row) lies within each reach (a column)."""
    return np.asarray((along(points, SIDES)[:, None] <= reaches).all(axis=2))
