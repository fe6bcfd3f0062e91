"""Edit distances under any costs, to many sequences at once.

The tables count gains rather than costs: what a script saves on deleting all of one sequence and
inserting all of the other. The innermost loops run across a pack of sequences, and so vectorise.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.compiled import compiled_if_quicker
from docsim_xml.measures.sequence.costs import Costs, Discounts

Array = NDArray[Any]


def gains(
    ids: Ints, starts: Ints, pack: Ints, costs: Costs, swaps: bool, job_seconds: float
) -> Floats:
    """From each run of `ids` to each column of `pack`, which is padded with -1."""
    match = costs.insertion + costs.deletion
    # Single precision is quicker, and holds whole numbers exactly up to 2**24.
    exact = np.float32 if 2 * match * len(pack) < 2**24 else np.float64
    mismatch, swap = match - costs.substitution, match + match // 2
    rates = np.array([match, mismatch, swap], exact)
    # Two columns before the first, for swaps to look back at.
    padded = np.pad(pack, ((2, 0), (0, 0)), constant_values=-1)
    table, lengths = np.empty((6, padded.size), exact), (pack >= 0).sum(axis=0)
    found = np.empty((len(starts) - 1, pack.shape[1]))
    align = compiled_if_quicker(_align, job_seconds)
    align(ids, starts, padded.ravel(), lengths, rates, costs.discounts, swaps, table, found)
    return found


def _align(
    ids: Array,
    starts: Array,
    pack: Array,
    lengths: Array,
    rates: Array,
    discounts: Discounts,
    swaps: bool,
    table: Array,
    found: Array,
) -> None:
    """Wagner and Fischer's table; with `swaps`, Lowrance and Wagner's as Zhao and Sahni keep it."""
    match, mismatch, swap = rates[0], rates[1], rates[2]
    lanes, nothing = len(lengths), match - match
    cells, first = len(pack) - 2 * lanes, 2 * lanes
    tokens, tokens_before = pack[first:], pack[lanes:]
    offered, swap_down, swap_across = table[3], table[4], table[5]
    for run in range(len(starts) - 1):
        for each in range(len(table)):
            for cell in range(len(pack)):
                table[each, cell] = nothing
        row, above, higher = table[0], table[1], table[2]
        for place in range(starts[run], starts[run + 1]):
            row, above, higher = higher, row, above
            token, previous = ids[place], ids[place - 1] if place > starts[run] else -2
            up, diagonal = above[first:], above[lanes:]
            for cell in range(cells):
                paired = diagonal[cell] + (match if tokens[cell] == token else mismatch)
                offered[cell] = max(up[cell], paired)
            for entry in range(discounts.starts[token], discounts.starts[token + 1]):
                partner, rate = discounts.partners[entry], mismatch + discounts.savings[entry]
                for cell in range(cells):
                    paired = diagonal[cell] + (rate if tokens[cell] == partner else mismatch)
                    offered[cell] = max(offered[cell], paired)
            if swaps:
                # A swap that spans tokens on both sides never beats substitution, so keep only
                # the best that spans some of this run, and the best that spans some of the pack.
                for cell in range(cells):
                    down, begins = swap_down[cell], above[cell] + swap
                    offered[cell] = max(
                        offered[cell], down if tokens_before[cell] == token else nothing
                    )
                    swap_down[cell] = max(down, begins if tokens[cell] == token else nothing)
                for lane in range(lanes):
                    swap_across[lane] = nothing
                for column in range(0, cells, lanes):
                    here, far = tokens[column:], higher[lanes + column :]
                    best = offered[column:]
                    for lane in range(lanes):
                        across, begins = swap_across[lane], far[lane] + swap
                        best[lane] = max(best[lane], across if here[lane] == previous else nothing)
                        swap_across[lane] = max(across, begins if here[lane] == token else nothing)
            for column in range(0, cells, lanes):
                left, here, best = row[lanes + column :], row[first + column :], offered[column:]
                for lane in range(lanes):
                    here[lane] = max(left[lane], best[lane])
        for lane in range(lanes):
            found[run, lane] = row[(lengths[lane] + 1) * lanes + lane]
