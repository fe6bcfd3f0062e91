"""Finds the nodes that lie near each other on a map, and moves them off each other."""

from typing import TYPE_CHECKING

import numpy as np

from docsim_xml.arrays import Floats, Ints, Points

if TYPE_CHECKING:
    from scipy.spatial import KDTree

_WITHOUT_TREE_UP_TO = 250  # nodes; for so few, importing SciPy takes longer than all pairs
_MOST_ROUNDS = 300
_OVERSHOOT = 1.1  # Pushed only until they touch, the nodes of a crowd would never come to rest.


def nearest_nodes(places: Points, count: int) -> Ints:
    """For each node a row of so many others, the nearest first."""
    if len(places) <= _WITHOUT_TREE_UP_TO:
        return np.abs(places[:, None] - places).argsort(axis=1)[:, 1 : count + 1]
    tree = _tree(places)
    return np.asarray(tree.query(tree.data, count + 1)[1][:, 1:])


def pairs_within(places: Points, distance: float) -> Ints:
    """Two rows: the nodes of each pair that lies so close."""
    if len(places) <= _WITHOUT_TREE_UP_TO:
        return np.argwhere(np.triu(np.abs(places[:, None] - places) <= distance, 1)).T
    return np.asarray(_tree(places).query_pairs(distance, output_type="ndarray").T)


def _tree(places: Points) -> "KDTree":
    from scipy.spatial import KDTree

    return KDTree(np.column_stack([places.real, places.imag]), balanced_tree=False)


def sum_forces(pairs: Ints, forces: Points, size: int) -> Points:
    """The force on each node, where each pair's acts on its first node and against its second."""
    x, y = (
        np.bincount(pairs[0], part, size) - np.bincount(pairs[1], part, size)
        for part in (forces.real, forces.imag)
    )
    return np.asarray(x + 1j * y)


def push_apart(places: Points, radii: Floats, pairs: Ints) -> Points:
    """For each node, the sum of its overlaps with its partners, pointing away from them."""
    a, b = pairs
    offsets = places[a] - places[b]
    overlaps = np.maximum((radii[a] + radii[b]) / (np.abs(offsets) + 1e-9) - 1, 0)
    return sum_forces(pairs, offsets * overlaps, len(places))


def remove_overlaps(places: Points, radii: Floats) -> Points:
    """Places at which discs of these radii do not overlap."""
    # The nudge gives nodes on one spot a direction to part in.
    places = np.asarray(places + 1e-3 * radii * np.exp(1j * np.arange(len(places))))
    for _ in range(_MOST_ROUNDS):
        a, b = pairs = pairs_within(places, 2 * _OVERSHOOT * radii.max())
        if (np.abs(places[a] - places[b]) >= radii[a] + radii[b]).all():
            break
        places = places + push_apart(places, _OVERSHOOT * radii, pairs) / 2
    return places
