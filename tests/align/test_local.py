"""Seeds and local chains, against plain enumeration."""

import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from docsim_xml.align.chains import gap_cost, local_chains
from docsim_xml.align.runs import Run
from docsim_xml.align.seeds import indexed


@pytest.mark.parametrize("second_side", [None, 60, 130])
@pytest.mark.parametrize("seed", range(5))
def test_seeds_are_every_agreement_of_rare_items_and_no_other(seed, second_side):
    items = np.random.default_rng(seed).integers(0, 40, 200).astype(np.int32)
    starts = np.array([0, 60, 60, 130, 200])
    seeds, counts, _ = indexed(items, starts, second_side)
    sequence = starts.searchsorted(np.arange(200), "right")
    side = sequence if second_side is None else np.arange(200) >= second_side
    expected = [
        (a, b) for a, b in combinations(range(200), 2) if items[a] == items[b] and side[a] < side[b]
    ]
    found = [(a + k, b + k) for a, b, size in zip(*seeds, strict=True) for k in range(size)]
    assert sorted(found) == expected
    assert counts[0].tolist() == [items.tolist().count(each) for each in items]


def test_common_items_are_seeds_as_phrases_that_stay_within_their_sequences():
    items = np.tile(np.random.default_rng(1).integers(0, 3, 300), 3).astype(np.int32)
    starts = np.array([0, 300, 600, 900])
    seeds = indexed(items, starts, None).seeds
    runs = list(map(Run, *(column.tolist() for column in seeds)))
    assert {Run(0, 300, 300), Run(0, 600, 300), Run(300, 600, 300)} <= set(runs)
    for run in runs:
        assert items[run.a : run.a_end].tolist() == items[run.b : run.b_end].tolist()
        assert run.a // 300 == (run.a_end - 1) // 300 < run.b // 300 == (run.b_end - 1) // 300


@pytest.mark.parametrize("seed", range(20))
def test_the_first_chain_is_the_best_of_all(seed):
    rng = random.Random(seed)
    weights = {Run(rng.randrange(30), rng.randrange(30), 1): rng.uniform(1, 12) for _ in range(9)}
    runs = sorted(weights)

    def worth(chain):
        gaps = [(right.a - left.a_end, right.b - left.b_end) for left, right in pairwise(chain)]
        if any(min(gap) < 0 for gap in gaps):
            return 0
        return sum(map(weights.get, chain)) - sum(gap_cost(*gap) for gap in gaps)

    best = max(worth(chain) for size in range(1, 10) for chain in combinations(runs, size))
    chain = next(local_chains(runs, [weights[run] for run in runs]))
    pairs = [Run(a + k, b + k, 1) for a, b, size in chain for k in range(size)]
    assert worth(pairs) == pytest.approx(best)
