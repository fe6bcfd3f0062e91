"""A shortest edit script between two trees."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from docsim_xml.arrays import offsets
from docsim_xml.measures.tree.forest import Gains, Tree, lay_out
from docsim_xml.measures.tree.kernel import subtree_gains
from docsim_xml.measures.tree.shapes import Shapes
from docsim_xml.threads import in_threads


@dataclass(frozen=True)
class TreeEdit:
    """One step from tree A to tree B. Nodes are numbered in document order, from 0.

    A deleted node leaves its children in its place. Once the deletions are made, the insertions
    follow in the order of B: each node goes in at position `b`, and takes in the nodes after it.
    """

    operation: Literal["delete", "rename", "insert"]
    a: int | None
    b: int | None
    old: str
    new: str
    depth: int = 0
    """Of an inserted node."""
    encloses: int = 0
    """How many nodes an inserted node takes in."""


def edit_script(shapes: Shapes, a: int, b: int, seconds: float) -> list[TreeEdit]:
    """The edits that turn one document into another, in the order of their places."""
    tokens, (old, new) = shapes.tokens, (shapes.tokens[a], shapes.tokens[b])
    names, start = tokens.vocabulary, tokens.starts[b]
    pairs = sorted(_pairs(shapes.tree(a), shapes.tree(b), seconds))
    kept_before = offsets(np.isin(np.arange(len(new)), [right for _, right in pairs]))
    script: list[TreeEdit] = []
    next_left = next_right = 0
    for left, right in [*pairs, (len(old), len(new))]:
        for node in range(next_left, left):
            script.append(TreeEdit("delete", node, None, names[old[node]], ""))
        for node in range(next_right, right):
            encloses = int(kept_before[node + shapes.sizes[start + node]] - kept_before[node])
            depth = int(shapes.depths[start + node])
            script.append(TreeEdit("insert", None, node, "", names[new[node]], depth, encloses))
        if left < len(old) and old[left] != new[right]:
            script.append(TreeEdit("rename", left, right, names[old[left]], names[new[right]]))
        next_left, next_right = left + 1, right + 1
    return script


def _pairs(a: Tree, b: Tree, seconds: float) -> Iterator[tuple[int, int]]:
    """The nodes that a best script keeps, traced back from the roots."""
    (a_forest, [a_subtrees]), (b_forest, [b_subtrees]) = lay_out([a]), lay_out([b])
    # In a thread, so that Ctrl-C is heard.
    [gains] = in_threads(lambda other: subtree_gains(a_forest, other, seconds), [b_forest])
    waiting = [(len(a.sizes) - 1, len(b.sizes) - 1)]
    while waiting:
        left, right = waiting.pop()
        a_first, b_first = left - a.sizes[left] + 1, right - b.sizes[right] + 1
        lefts, rights = slice(a_first, left + 1), slice(b_first, right + 1)
        if (a.labels[lefts], a.sizes[lefts]) == (b.labels[rights], b.sizes[rights]):
            yield from zip(a.places[lefts], b.places[rights], strict=True)
            continue
        table = _table(
            gains, a_subtrees[lefts], a.sizes[lefts], b_subtrees[rights], b.sizes[rights]
        )
        row, column = a.sizes[left], b.sizes[right]
        while row and column:
            left, right = a_first + row - 1, b_first + column - 1
            earlier = row - a.sizes[left], column - b.sizes[right]
            best = table[row, column]
            if earlier == (0, 0):
                if best == table[row - 1, column - 1] + 1 + (a.labels[left] == b.labels[right]):
                    yield a.places[left], b.places[right]
                    row, column = row - 1, column - 1
                    continue
            elif best == table[earlier] + gains[a_subtrees[left], b_subtrees[right]]:
                waiting.append((left, right))
                row, column = earlier
                continue
            if best == table[row - 1, column]:
                row -= 1
            else:
                column -= 1


def _table(
    gains: Gains,
    a_subtrees: list[int],
    a_sizes: list[int],
    b_subtrees: list[int],
    b_sizes: list[int],
) -> Gains:
    """The greatest gain between the first so many nodes of one subtree and those of another."""
    table = np.zeros((len(a_sizes) + 1, len(b_sizes) + 1), np.float32)
    others, before = np.array(b_subtrees), np.arange(1, len(b_sizes) + 1) - b_sizes
    for row, (subtree, size) in enumerate(zip(a_subtrees, a_sizes, strict=True), 1):
        paired = table[row - size][before] + gains[subtree][others]
        np.maximum.accumulate(np.maximum(paired, table[row - 1, 1:]), out=table[row, 1:])
    return table
