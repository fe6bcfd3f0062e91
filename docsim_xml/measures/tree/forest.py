"""Trees laid out for Zhang and Shasha's algorithm (1989), with each distinct subtree once.

The algorithm compares every keyroot (a root, or a node with a sibling before it) of one tree
with every keyroot of the other. Markup repeats itself, so many keyroots need no work at all.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Gains = NDArray[np.floating[Any]]
"""Whole numbers, held as floats: compilers turn a running maximum of integers into branches."""


class Tree(NamedTuple):
    """An ordered tree: each node's label, depth and number of nodes, itself included.

    The nodes stand in postorder, of the tree or of its mirror image; a distance is the same
    between two mirror images. `places` gives each node's position in document order.
    """

    labels: list[int]
    depths: list[int]
    sizes: list[int]
    places: list[int]


class Forest(NamedTuple):
    """The keyroots of some trees end to end, each as a blank step and then a step for each node."""

    subtree: NDArray[np.uint32]
    """By step: the number of the subtree that ends there; 0 for a blank."""
    before: NDArray[np.uint32]
    """By step: the step before that subtree begins; for a blank, itself."""
    level: NDArray[np.uint32]
    """By step: the depth of the highest node that begins with the same leaf."""
    floor: Gains
    """By step: what stands for zero in its keyroot, above any value of the keyroots before."""
    home: NDArray[np.uint32]
    """By subtree: the first step where it is all that its keyroot has had so far."""
    label: NDArray[np.int32]
    """By subtree: the label of its root."""


def lay_out(trees: Iterable[Tree]) -> tuple[Forest, list[list[int]]]:
    """The trees as one forest, and for each tree the number of each node's subtree."""
    numbers: dict[tuple[int, ...], int] = {(-1,): 0}
    homes = {0: 0}
    subtree, span, level = [0], [0], [0]
    numbered = []
    for tree in trees:
        numbered.append(subtrees := _number_subtrees(tree, numbers))
        sizes = tree.sizes
        # By leaf: the highest, and so the last, of the nodes that begin with it.
        keyroots = {node - size + 1: node for node, size in enumerate(sizes)}
        levels = [tree.depths[keyroots[node - size + 1]] for node, size in enumerate(sizes)]
        for keyroot in sorted(keyroots.values()):
            if subtrees[keyroot] in homes:
                continue
            leaf, blank = keyroot - sizes[keyroot] + 1, len(subtree)
            for node in range(leaf, keyroot + 1):
                if node - sizes[node] < leaf:
                    homes.setdefault(subtrees[node], blank + sizes[node])
            subtree += [0, *subtrees[leaf : keyroot + 1]]
            span += [0, *sizes[leaf : keyroot + 1]]
            level += [0, *levels[leaf : keyroot + 1]]
    steps, spans = np.arange(len(span)), np.array(span)
    exact = np.float32 if 2 * len(steps) < 2**24 else np.float64
    forest = Forest(
        subtree=np.array(subtree, np.uint32),
        before=(steps - spans).astype(np.uint32),
        level=np.array(level, np.uint32),
        floor=np.maximum.accumulate(2 * steps * (spans == 0)).astype(exact),
        home=np.array([homes[number] for number in range(len(numbers))], np.uint32),
        label=np.array([key[0] for key in numbers], np.int32),
    )
    return forest, numbered


def _number_subtrees(tree: Tree, numbers: dict[tuple[int, ...], int]) -> list[int]:
    """Give equal subtrees one number: they have the same label and the same children."""
    subtrees: list[int] = []
    for node, (label, size) in enumerate(zip(tree.labels, tree.sizes, strict=True)):
        key, child = [label], node - 1
        while child > node - size:
            key.append(subtrees[child])
            child -= tree.sizes[child]
        subtrees.append(numbers.setdefault(tuple(key), len(numbers)))
    return subtrees
