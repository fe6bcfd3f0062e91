"""A corpus's trees, turned whichever way round makes their distances quicker to find."""

import numpy as np

from docsim_xml.arrays import Flags, Ints, offsets
from docsim_xml.features.pqgrams import parents_of
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.tree.forest import Tree, lay_out


class Shapes:
    def __init__(self, tokens: Tokens) -> None:
        assert tokens.depths is not None
        self.tokens, self.depths = tokens, tokens.depths
        nodes, parents = np.arange(len(self.depths)), parents_of(self.depths)
        self.sizes = np.ones_like(nodes)
        by_level = np.argsort(self.depths, kind="stable")
        for level in np.split(by_level, np.cumsum(np.bincount(self.depths)))[:0:-1]:
            np.add.at(self.sizes, parents[level], self.sizes[level])
        ends, is_root = nodes + self.sizes, parents < 0
        as_written = self._steps(is_root | (parents != nodes - 1))
        mirrored = self._steps(is_root | (ends[parents] != ends))
        self.is_mirrored = mirrored.sum() < as_written.sum()
        self.steps = (mirrored if self.is_mirrored else as_written).astype(np.float64)
        """By document: its steps if no subtree occurred twice. A pair's work is their product."""
        self._extents: dict[int, tuple[int, int, int]] = {}

    def _steps(self, is_keyroot: Flags) -> Ints:
        return np.diff(offsets((self.sizes + 1) * is_keyroot)[self.tokens.starts])

    def tree(self, document: int) -> Tree:
        span = slice(*self.tokens.starts[document : document + 2])
        labels, depths, sizes = self.tokens.ids[span], self.depths[span], self.sizes[span]
        places = np.arange(len(labels))
        places = places[::-1] if self.is_mirrored else np.argsort(places - depths + sizes)
        columns = (labels[places], depths[places], sizes[places], places)
        return Tree(*(column.tolist() for column in columns))

    def extent(self, document: int) -> tuple[int, int, int]:
        """A document's distinct subtrees, steps and levels, once it is really laid out."""
        if document not in self._extents:
            forest, _ = lay_out([self.tree(document)])
            self._extents[document] = len(forest.home), len(forest.floor), int(forest.level.max())
        return self._extents[document]
