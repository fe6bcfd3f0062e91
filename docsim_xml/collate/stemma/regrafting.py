"""The inner loop of the search: cut off each part of a tree, and graft it where it fits best.

A tree is an array here, with a row for each node and a slot for each of its neighbours.
`seen[node, slot]` is what the part beyond that neighbour reads, as in `parsimony.Sets`.
"""

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.compiled import kernel, kernel_part


@kernel_part
def _merge(a: Ints, b: Ints, into: Ints) -> None:
    for n in range(len(into)):
        into[n] = a[n] & b[n] if a[n] & b[n] else a[n] | b[n]


@kernel_part
def _cost(part: Ints, a: Ints, b: Ints, weights: Ints) -> int:
    """Of grafting a part on the branch between two others."""
    total = np.int32(0)
    for n in range(len(weights)):
        there = a[n] & b[n] if a[n] & b[n] else a[n] | b[n]
        total = np.int32(total + weights[n] * (np.uint16(there & part[n]) == 0))
    return int(total)


@kernel_part
def _slot(tree: Ints, node: int, neighbour: int) -> int:
    return 0 if tree[node, 0] == neighbour else 1 if tree[node, 1] == neighbour else 2


@kernel_part
def _spread(tree: Ints, seen: Ints, witnesses: int, waiting: Ints) -> None:
    """Fill `seen`, towards the first witness and then away from it."""
    waiting[0, 0], waiting[0, 1], count = tree[0, 0], 0, 1
    for turn in range(len(tree) - 1):
        node = waiting[turn, 0]
        for slot in range(3 if node >= witnesses else 0):
            if tree[node, slot] != waiting[turn, 1]:
                waiting[count, 0], waiting[count, 1], count = tree[node, slot], node, count + 1
    for turn in range(-count, count):
        is_inward = turn < 0
        branch = waiting[-1 - turn if is_inward else turn]
        node, towards = (branch[0], branch[1]) if is_inward else (branch[1], branch[0])
        slot, into = _slot(tree, node, towards), seen[towards, _slot(tree, towards, node)]
        if node < witnesses:
            _merge(seen[node, 1], seen[node, 1], into)
        else:
            _merge(seen[node, (slot + 1) % 3], seen[node, (slot + 2) % 3], into)


@kernel
def regraft_all(
    tree: Ints, seen: Ints, weights: Ints, luck: Floats, passed: Ints, waiting: Ints
) -> int:
    """One round, in place. Returns the weight of the changes that it has saved.

    A witness's own readings are in its second slot of `seen`. The nodes' `luck` settles ties.
    `passed` is room for a row at each fork that a part may pass, and `waiting` for branches.
    """
    witnesses, saved, is_stale = len(tree) // 2 + 1, 0, True
    for cut in range(3 * witnesses, 3 * len(tree)):
        if is_stale:
            _spread(tree, seen, witnesses, waiting)
        fork, left, right = cut // 3, (cut + 1) % 3, (cut + 2) % 3
        part, a, b = seen[fork, cut % 3], tree[fork, left], tree[fork, right]
        at_home = _cost(part, seen[fork, left], seen[fork, right], weights)
        least, best, c, d = at_home, (luck[a] + luck[b] + luck[fork]) % 1, a, b
        waiting[0, 0], waiting[0, 1], waiting[0, 2] = fork, left, 0
        waiting[1, 0], waiting[1, 1], waiting[1, 2], count = fork, right, 0, 2
        while count:
            count -= 1
            here, slot, depth = waiting[count, 0], waiting[count, 1], waiting[count, 2]
            ahead = tree[here, slot]
            if depth:
                _merge(passed[depth - 1], seen[here, waiting[count, 3]], passed[depth])
                cost = _cost(part, passed[depth], seen[here, slot], weights)
                draw = (luck[here] + luck[ahead] + luck[fork]) % 1
                if cost + draw < least + best:
                    least, best, c, d = cost, draw, here, ahead
            else:
                _merge(seen[fork, left + right - slot], seen[fork, left + right - slot], passed[0])
            back = _slot(tree, ahead, here)
            for turn in range(1, 3 if ahead >= witnesses and depth + 1 < len(passed) else 1):
                waiting[count, 0], waiting[count, 1] = ahead, (back + turn) % 3
                waiting[count, 2], waiting[count, 3] = depth + 1, (back + 3 - turn) % 3
                count += 1
        saved, is_stale = saved + at_home - least, c != a or d != b
        if is_stale:
            for end, old, new in ((a, fork, b), (b, fork, a), (c, d, fork), (d, c, fork)):
                tree[end, _slot(tree, end, old)] = new
            tree[fork, left], tree[fork, right] = c, d
    return saved
