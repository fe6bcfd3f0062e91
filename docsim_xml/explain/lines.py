"""The lines of two texts that plainly answer each other, for many pairs of texts at once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from docsim_xml.align.chains import heaviest_chain
from docsim_xml.arrays import Ints, batches, offsets, ranges
from docsim_xml.features.tokens import Tokens

_FEWEST_VOTES, _LEAST_SHARE = 2, 1 / 3
"""So many of a line's telling features, and this share of them, must stand on one other line."""
_FEATURES_AT_ONCE = 1 << 18
_REPEATED = -1


def answering_lines(
    tokens: Tokens, lines: Ints, a: Ints, b: Ints
) -> Iterator[tuple[int, Ints, Ints]]:
    """For each pair that has any: its number, some lines of `a`, and the lines that answer them.

    `lines` has the line of each token. A feature is telling if neither text repeats it. Of the
    lines that match, as many are kept as rise on both sides.
    """
    feature_count, line_count = len(tokens.vocabulary), int(lines.max(initial=0)) + 1
    owners = np.repeat(np.arange(len(tokens)), tokens.lengths)
    keys, firsts, counts = np.unique(
        owners * feature_count + tokens.ids, return_index=True, return_counts=True
    )
    line_of = np.where(counts == 1, lines[firsts], _REPEATED)
    single_keys, single_lines = keys[counts == 1], line_of[counts == 1]
    starts = single_keys.searchsorted(np.arange(len(tokens) + 1) * feature_count)
    sizes = np.diff(starts)[a]
    for first, last in batches(offsets(sizes), _FEATURES_AT_ONCE):
        some = slice(first, last)
        ours = ranges(starts[a[some]], sizes[some])
        wanted = single_keys[ours] + np.repeat((b[some] - a[some]) * feature_count, sizes[some])
        found = keys.searchsorted(wanted).clip(max=len(keys) - 1)
        shared = keys[found] == wanted
        # A voter is one line of `a` in one pair.
        voters = np.repeat(np.arange(last - first) * line_count, sizes[some]) + single_lines[ours]
        votes, is_repeated = line_of[found[shared]], np.zeros_like(shared)
        is_repeated[shared] = votes == _REPEATED
        winners, theirs = _elected(
            voters[~is_repeated], voters[shared & ~is_repeated], votes[votes >= 0], line_count
        )
        pairs, our_lines = np.divmod(winners, line_count)
        bounds = np.flatnonzero(np.diff(pairs, prepend=-1, append=-1))
        for start, end in pairwise(bounds.tolist()):
            answers = theirs[start:end].tolist()
            chain = start + np.array(heaviest_chain(answers, [1] * len(answers)))
            yield first + int(pairs[start]), our_lines[chain], theirs[chain]


def _elected(entitled: Ints, voters: Ints, votes: Ints, line_count: int) -> tuple[Ints, Ints]:
    """The voters that clearly choose a line, in order, and that line."""
    ballots, tallies = np.unique(voters * line_count + votes, return_counts=True)
    voters, votes = np.divmod(ballots, line_count)
    clear = tallies >= np.maximum(_FEWEST_VOTES, _LEAST_SHARE * np.bincount(entitled)[voters])
    order = np.flatnonzero(clear)[np.lexsort((-tallies[clear], voters[clear]))]
    best = order[np.diff(voters[order], prepend=-1) != 0]
    return voters[best], votes[best]
