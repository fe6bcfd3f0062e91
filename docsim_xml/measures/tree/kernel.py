"""Zhang and Shasha's dynamic programme, between two forests.

It counts gains rather than costs: two nodes that are paired save a deletion and an insertion, less
a renaming if their labels differ. The distance is then the two sizes less the greatest gain, and
a row of the table is a running maximum, which is found with no branch.
"""

import numpy as np
from numpy.typing import NDArray

from docsim_xml.measures.compiled import compiled_if_quicker
from docsim_xml.measures.tree.forest import Forest, Gains

STEP_SECONDS = 0.9e-9
"""Measured: one step of a forest against one of the other."""


def subtree_gains(a: Forest, b: Forest, job_seconds: float) -> Gains:
    """The greatest gain between each subtree of `a` and each of `b`."""
    gains = np.zeros((len(a.home), len(b.home)), np.float32)
    rows = np.empty((a.level.max() + 2, len(b.floor)), b.floor.dtype)
    compiled_if_quicker(_fill, job_seconds)(a, b, rows[0], rows[1:], gains)
    return gains


def _fill(a: Forest, b: Forest, row: Gains, saved: Gains, gains: NDArray[np.float32]) -> None:
    subtree, before, _, floor, home, label = b
    for step in range(len(a.subtree)):
        own = a.subtree[step]
        if own == 0:
            for column in range(len(row)):
                row[column] = floor[column]
            continue
        earlier, gain = saved[a.level[step]], gains[own]
        if a.before[step] == step - 1:  # A leaf: all the nodes that begin with it look back here.
            for column in range(len(row)):
                earlier[column] = row[column]
        is_new = a.home[own] == step
        if is_new:  # To begin with, the gain if the two roots are paired.
            own_label = a.label[own]
            for other in range(1, len(home)):
                below = row[home[other] - np.uint32(1)] - floor[home[other]]
                gain[other] = below + np.float32(1) + np.float32(label[other] == own_label)
        best = row[0]
        for column in range(len(row)):
            best = max(best, max(row[column], earlier[before[column]] + gain[subtree[column]]))
            row[column] = best
        if is_new:
            for other in range(1, len(home)):
                gain[other] = row[home[other]] - floor[home[other]]
