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


class Blocks(NamedTuple):
    """The documents that are one piece of evidence for a label, and so are shuffled as one."""

    numbers: Ints
    name: str
    """What a block is: 'texts' for samples, 'files' or 'documents'."""
    is_one_file_each: bool = False
    """Whether each label is the units of one file, so that it is only the files that differ."""


def blocks_of(documents: Sequence[Document], labels: Ints) -> Blocks:
    """The samples of a text, and the units of a file that share its label, are alike anyway."""
    if (kin := Kin.of(documents, labels.tolist())).are_samples:
        return Blocks(kin.blocks, "texts")
    files = np.unique([each.file for each in documents], return_inverse=True)[1]
    count = len(np.unique(files))
    follow_files = len(np.unique(labels * count + files)) == count < len(documents)
    if follow_files and count > len(np.unique(labels)):
        return Blocks(files, "files")
    return Blocks(np.arange(len(documents)), "documents", is_one_file_each=follow_files)


class Kin(NamedTuple):
    """Each array has an entry for each document."""

    blocks: Ints
    """The same for the samples of one text that have one label, or that have none."""
    texts: Ints
    starts: Ints
    ends: Ints
    """With `starts`, its words in its text."""

    @classmethod
    def none(cls, size: int) -> "Kin":
        return cls(np.arange(size), np.arange(size), np.zeros(size, int), np.zeros(size, int))

    @classmethod
    def of(cls, documents: Sequence[Document], labels: Sequence[str | int | None]) -> "Kin":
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

    def among(self, rows: Ints | int, columns: Ints) -> Flags:
        """For each pair, whether they are kin. A document is its own."""
        rows = np.expand_dims(rows, -1)
        found = self.blocks[rows] == self.blocks[columns]
        if self.are_samples:
            last_start = np.maximum(self.starts[rows], self.starts[columns])
            meet = last_start < np.minimum(self.ends[rows], self.ends[columns])
            found |= meet & (self.texts[rows] == self.texts[columns])
        return np.asarray(found)

    def without_overlap(self, documents: Ints) -> Flags:
        """Flags those that share no word with an earlier one that is flagged."""
        flags, reached = np.zeros(len(documents), bool), dict[int, int]()
        for place in np.argsort(self.starts[documents], kind="stable"):
            each = documents[place]
            if self.starts[each] >= reached.get(self.blocks[each], 0):
                flags[place], reached[self.blocks[each]] = True, self.ends[each]
        return flags

    def only(self, documents: Ints | Flags) -> "Kin":
        return Kin(*(each[documents] for each in self))
