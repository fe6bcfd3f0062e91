"""The trees of many documents end to end, so that a transform is a few array operations."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np

from docsim_xml.arrays import Flags, Ints, offsets
from docsim_xml.features.tokens import Tokens, numbering
from docsim_xml.model import BLANK, TEXT, Document

TEXT_ID = 1  # BLANK has 0, and elements the rest.
ANY_ELEMENT = "#element"


class Forest:
    """Node i has `labels[i]`, an index into `vocabulary` that equivalent elements share."""

    def __init__(self, documents: Sequence[Document], equivalence: str, located: bool) -> None:
        self.documents, self.located = documents, located
        self.sizes = np.array([len(document.names) for document in documents], np.int64)
        self.starts = offsets(self.sizes)
        names: Iterable[str] = self.column("names")
        if equivalence == "expanded":
            expanded = zip(self.column("namespaces"), names, strict=True)
            names = (f"{{{space}}}{name}" if space else name for space, name in expanded)
        elif equivalence == "kind":
            names = (name if name in (TEXT, BLANK) else ANY_ELEMENT for name in names)
        numbers = numbering()
        self.labels = self._array(map(numbers.__getitem__, chain((BLANK, TEXT), names)), 2)[2:]
        self.vocabulary: list[str] = list(numbers)
        self.is_element: Flags = self.labels > TEXT_ID

    def column(self, name: str) -> Iterator[Any]:
        return chain.from_iterable(map(attrgetter(name), self.documents))

    def _array(self, values: Iterable[int], extra: int = 0) -> Ints:
        return np.fromiter(values, np.int32, int(self.starts[-1]) + extra)

    @cached_property
    def parents(self) -> Ints:
        """-1 for a root."""
        parents = self._array(self.column("parents")) + np.repeat(self.starts[:-1], self.sizes)
        parents[self.starts[:-1]] = -1
        return parents

    @cached_property
    def ends(self) -> Ints:
        return self._array(self.column("ends")) + np.repeat(self.starts[:-1], self.sizes)

    @cached_property
    def depths(self) -> Ints:
        size = len(self.labels)
        closed = np.cumsum(np.bincount(self.ends, minlength=size + 1))[:size]
        return (np.arange(size) - closed).astype(np.int32)

    @cached_property
    def children(self) -> Ints:
        """The elements that have a parent."""
        return np.flatnonzero(self.is_element & (self.parents >= 0))

    @cached_property
    def next_siblings(self) -> Ints:
        """Each element's next sibling element, or -1."""
        ordered = self.children[np.argsort(self.parents[self.children], kind="stable")]
        adjacent = self.parents[ordered[1:]] == self.parents[ordered[:-1]]
        following = np.full(len(self.labels), -1)
        following[ordered[:-1][adjacent]] = ordered[1:][adjacent]
        return following

    def tokens(self, nodes: Ints, ids: Ints, vocabulary: Sequence[str]) -> Tokens:
        """Features that belong to `nodes`, which must be in the order of their documents."""
        owners = np.searchsorted(self.starts, nodes, "right") - 1
        starts = offsets(np.bincount(owners, minlength=len(self.documents)))
        places = nodes - self.starts[owners] if self.located else None
        return Tokens(ids.astype(np.int32), starts, vocabulary, nodes=places)
