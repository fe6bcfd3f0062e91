"""The features of many documents, as numbers with a readable vocabulary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from docsim_xml.arrays import Flags, Ints, batches, offsets
from docsim_xml.features.vocabulary import Extended, numbers_in
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Tokens:
    """Each document's features in order: document d has ids[starts[d]:starts[d + 1]]."""

    ids: Ints
    starts: Ints
    vocabulary: Sequence[str]
    """Indexed by id. Two ids may read alike, as the element l and the word l do."""
    depths: Ints | None = None
    """Each token's depth, where the tokens are the nodes of a tree in preorder."""
    totals: Ints | None = None
    """Each document's length before all but the most frequent features were dropped."""
    spans: Ints | None = None
    """Each token's start and end in its document's located text, a row each.

    A located token has this if it was read in the text, and `nodes` if not.
    """
    nodes: Ints | None = None
    """Each token's node in its document. An attribute or a rhyme has no span of the text."""

    @classmethod
    def of(cls, documents: Iterable[Iterable[str]]) -> Tokens:
        """Tokens from each document's features as strings."""
        numbers = numbering()
        ids: list[int] = []
        starts = [0]
        for features in documents:
            ids += map(numbers.__getitem__, features)
            starts.append(len(ids))
        return cls(np.array(ids, np.int32), np.array(starts), list(numbers))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, document: int) -> Ints:
        return self.ids[self.starts[document] : self.starts[document + 1]]

    def __iter__(self) -> Iterator[Ints]:
        return (self[document] for document in range(len(self)))

    @property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    def where(self, kept: Flags) -> Tokens:
        """Only the flagged tokens."""
        return self.taken(kept, offsets(kept)[self.starts])

    def taken(self, chosen: Ints | Flags, starts: Ints) -> Tokens:
        """Some of the tokens, with their places, as the documents that `starts` marks off."""
        spans = None if self.spans is None else self.spans[chosen]
        nodes = None if self.nodes is None else self.nodes[chosen]
        return Tokens(self.ids[chosen], starts, self.vocabulary, spans=spans, nodes=nodes)

    def for_documents(self, kept: Flags) -> Tokens:
        """Only the flagged documents."""
        starts = offsets(self.lengths[kept])
        totals = None if self.totals is None else self.totals[kept]
        if starts[-1] == len(self.ids):
            filled = replace(self, starts=starts, totals=totals)
            if "count_arrays" not in vars(self):
                return filled
            data, columns, row_starts = self.count_arrays
            return filled._counted(data, columns, row_starts[np.append(kept, True)])
        flags = np.repeat(kept, self.lengths)
        depths = None if self.depths is None else self.depths[flags]
        return replace(self.where(flags), starts=starts, depths=depths, totals=totals)

    def followed_by(self, other: Tokens) -> Tokens:
        """With the documents of `other`, which the same transform made, after these."""
        numbers = numbers_in(self.vocabulary, other.vocabulary).astype(np.int32)
        added = np.flatnonzero(numbers < 0)
        numbers[added] = len(self.vocabulary) + np.arange(len(added))
        vocabulary = Extended(self.vocabulary, other.vocabulary, added)
        ids = numbers[other.ids]
        data, columns, row_starts = self.count_arrays
        more_data, more_columns, more_starts = Tokens(ids, other.starts, vocabulary).count_arrays
        starts = np.append(self.starts, len(self.ids) + other.starts[1:])
        depths = None
        if self.depths is not None and other.depths is not None:
            depths = np.append(self.depths, other.depths)
        return Tokens(np.append(self.ids, ids), starts, vocabulary, depths)._counted(
            np.append(data, more_data),
            np.append(columns, more_columns),
            np.append(row_starts, len(data) + more_starts[1:]),
        )

    def _counted(self, *count_arrays: Ints) -> Tokens:
        """Itself, spared the counting."""
        vars(self)["count_arrays"] = count_arrays
        return self

    @cached_property
    def counts(self) -> csr_array:
        """How often each document (row) has each feature (column), with sorted indices."""
        from scipy.sparse import csr_array

        data, columns, row_starts = self.count_arrays
        return csr_array((data, columns, row_starts), shape=(len(self), len(self.vocabulary)))

    @cached_property
    def count_arrays(self) -> tuple[Ints, Ints, Ints]:
        """The data, indices and indptr of `counts`, for those who need not wait for SciPy."""
        shift = len(self.vocabulary).bit_length()
        data, columns, sizes = ([np.empty(0, np.int32)] for _ in range(3))
        for first, last in batches(self.starts, 1 << 17):
            kind = np.int32 if shift + (last - first + 1).bit_length() < 32 else np.int64
            rows: Ints = np.arange(0, (last - first + 1) << shift, 1 << shift, dtype=kind)
            keys = np.repeat(rows[:-1], np.diff(self.starts[first : last + 1]))
            keys |= self.ids[self.starts[first] : self.starts[last]]
            keys.sort()
            firsts = np.flatnonzero(np.concatenate(([True], keys[1:] != keys[:-1]))[: len(keys)])
            data.append(np.diff(firsts, append=len(keys)).astype(np.int32))
            keys = keys[firsts]
            columns.append((keys & ((1 << shift) - 1)).astype(np.int32))
            sizes.append(np.diff(np.searchsorted(keys, rows)))
        row_starts = offsets(np.concatenate(sizes)).astype(np.int32)
        return np.concatenate(data), np.concatenate(columns), row_starts


def numbering() -> dict[Any, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count().__next__)


@dataclass(frozen=True)
class Walk:
    """A way through documents that a transform file can name."""

    run: Callable[[Sequence[Document], Family, bool], Tokens]
    """Takes the documents, the settings, and whether the tokens' places are wanted."""
    order: Literal["sequence", "bag"] = "bag"
    """N-grams slide over a sequence, and the measures of order need one."""
    uses: frozenset[str] = frozenset()
    """The options that it heeds; 'ngrams' if a bag has its own meaning for n."""
    separator: str = " "
    reads: Literal["markup", "words", "characters", "form"] = "markup"
    """What its features are made of, and so how they are explained."""
    description: str = ""
    """What its features say, where no transform file does."""
    needs: str = ""
    """What a document must have to give any features, if that is more than text or markup."""
    shows_practice: bool = False
    """Whether its features are an encoder's habits, in which a corpus ought to be all alike."""
    keeps_tree: bool = False
    """Whether its features are the nodes of a tree, with their `depths`."""
    is_one_pass: bool = False
    """Whether it can take the documents one by one, as they are read."""

    @property
    def reads_text(self) -> bool:
        return self.reads in ("words", "characters")
