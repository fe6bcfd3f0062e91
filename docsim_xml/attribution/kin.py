"""Which documents may not vouch for each other.

Two samples of one novel share its names and subject, and two that overlap share their very words.
That one finds the other says nothing of who wrote an unknown text.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.model import Document


def text_of(sample: Document) -> str:
    """The name of the text that it was cut from."""
    return sample.name.rpartition("#")[0]


class Kin(NamedTuple):
    """Each array has an entry for each document."""

    families: Ints
    """The same for the samples of one text that have one label, or that have none."""
    texts: Ints
    starts: Ints
    ends: Ints
    """With `starts`, its words in its text."""

    @classmethod
    def none(cls, size: int) -> "Kin":
        return cls(np.arange(size), np.arange(size), np.zeros(size, int), np.zeros(size, int))

    @classmethod
    def of(cls, documents: Sequence[Document], labels: Sequence[str | None]) -> "Kin":
        samples = [each.origin.sample for each in documents]
        if not any(samples):
            return cls.none(len(documents))
        texts = np.unique([text_of(each) for each in documents], return_inverse=True)[1]
        kinds = np.unique([label or "" for label in labels], return_inverse=True)[1]
        starts, ends = np.array([(each.start, each.stop) for each in samples]).T
        return cls(texts * len(documents) + kinds, texts, starts, ends)

    @property
    def are_samples(self) -> bool:
        return bool(self.ends.any())

    def among(self, rows: Ints, columns: Ints) -> Flags:
        """For each pair, whether they are kin. A document is its own."""
        rows = rows[:, None]
        found = self.families[rows] == self.families[columns]
        if self.are_samples:
            meet = (self.starts[rows] < self.ends[columns]) & (
                self.starts[columns] < self.ends[rows]
            )
            found |= meet & (self.texts[rows] == self.texts[columns])
        return np.asarray(found)

    def without_overlap(self, documents: Ints) -> Flags:
        """Flags those that share no word with an earlier one that is flagged."""
        flags, reached = np.zeros(len(documents), bool), dict[int, int]()
        for place in np.argsort(self.starts[documents], kind="stable"):
            each = documents[place]
            if self.starts[each] >= reached.get(self.families[each], 0):
                flags[place], reached[self.families[each]] = True, self.ends[each]
        return flags

    def in_order_of_arrival(self, documents: Ints) -> Ints:
        """Their families, numbered from 0."""
        _, firsts, found = np.unique(self.families[documents], True, True)
        return np.asarray(np.argsort(np.argsort(firsts))[found])
