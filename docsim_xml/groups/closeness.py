"""How close the documents are to their own groups, and to the rest."""

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.groups.grouping import Gap

_ROWS_AT_ONCE = 64  # So many stay in the cache.


class Closeness:
    """Each item's distances to the documents of its own group, and to the others."""

    def __init__(self, distance: Floats, labels: Ints, copies: Ints) -> None:
        self.within, across, self.furthest_mate, self.nearest_other = np.zeros((4, len(labels)))
        for label in range(labels.max() + 1):
            mates = np.flatnonzero(labels == label)
            for some in np.array_split(mates, 1 + len(mates) // _ROWS_AT_ONCE):
                rows = distance[some]
                inner = rows.take(mates, 1)
                self.within[some], self.furthest_mate[some] = inner @ copies[mates], inner.max(1)
                across[some] = rows @ copies - self.within[some]
                rows[:, mates] = 1
                self.nearest_other[some] = rows.min(1)
        sizes = np.bincount(labels, copies)
        size = sizes[labels]
        leads = across / (sizes.sum() - size).clip(1) - self.within / (size - 1).clip(1)
        self.leads: Floats = leads * (size > 1)
        """How much closer each item is to its own group than to the others, in the mean."""
        self.group_leads: Floats = np.bincount(labels, self.leads * copies) / sizes
        self.pairs_within = int(sizes @ (sizes - 1))
        pairs_across = int(sizes @ (sizes.sum() - sizes))
        self.mean_within = float(self.within @ copies / max(self.pairs_within, 1))
        self.mean_across = float(across @ copies / max(pairs_across, 1))

    def gap(self) -> Gap:
        weakest, strongest = float(self.furthest_mate.max()), float(self.nearest_other.min())
        return Gap(1 - self.mean_within, 1 - self.mean_across, 1 - weakest, 1 - strongest)
