"""A first tree, by neighbour joining (Saitou and Nei 1987) on how much witnesses differ."""

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints

Tree = dict[int, list[int]]
"""Each node's neighbours. The witnesses have the first numbers."""
Ends = tuple[int, int]
"""A branch, by its two nodes, the lower number first."""
FEWEST_COMPARED = 20
"""Two witnesses that both survive for fewer words say nothing of each other."""


def ends_of(a: int, b: int) -> Ends:
    return min(a, b), max(a, b)


def distances(states: Ints, weights: Floats, survives: Flags) -> Floats:
    """The weight of their differences for each word where both survive; NaN for too few words."""
    is_known = states >= 0
    differing = np.array([((states != row) & is_known & (row >= 0)) @ weights for row in states])
    compared = survives.astype(float) @ survives.T.astype(float)
    enough = min(FEWEST_COMPARED, compared.diagonal().min()) or 1
    found: Floats = differing / np.where(compared >= enough, compared, np.nan)
    np.fill_diagonal(found, 0)
    return found


def _completed(known: Floats) -> Floats:
    """Witnesses that cannot be compared are put as far apart as the best go-between suggests."""
    by_way_of = np.array([np.fmin.reduce(np.maximum(row, known), axis=1) for row in known])
    return np.where(np.isnan(known), np.nan_to_num(by_way_of, nan=np.nanmax(known)), known)


def neighbour_joining(known: Floats) -> Tree:
    """Unrooted, with three branches at each fork."""
    apart, nodes = _completed(known), list(range(len(known)))
    tree: Tree = {node: [] for node in nodes}
    while len(nodes) > 2:
        sums = apart.sum(axis=1)
        criterion = (len(nodes) - 2) * apart - sums[:, None] - sums
        np.fill_diagonal(criterion, np.inf)
        a, b = sorted(divmod(int(criterion.argmin()), len(nodes)))
        fork = len(tree)
        tree[fork] = [nodes[a], nodes[b]]
        tree[nodes[a]].append(fork)
        tree[nodes[b]].append(fork)
        apart[a] = apart[:, a] = (apart[a] + apart[b] - apart[a, b]) / 2
        apart = np.delete(np.delete(apart, b, axis=0), b, axis=1)
        nodes[a] = fork
        del nodes[b]
    tree[nodes[0]].append(nodes[1])
    tree[nodes[1]].append(nodes[0])
    return tree
