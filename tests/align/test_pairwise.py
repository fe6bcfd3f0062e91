import random
from itertools import pairwise

import pytest

from docsim_xml.align.chains import heaviest_chain
from docsim_xml.align.gaps import equal_runs
from docsim_xml.align.moves import find_moves
from docsim_xml.align.pairwise import align
from docsim_xml.align.runs import Run
from docsim_xml.align.sides import Pause, Side


def side(items, lacunae=()):
    """One block, in which no two items are spelt alike."""
    pauses = [Pause.BLOCK, *[Pause.NONE] * (len(items) - 1), Pause.BLOCK]
    return Side(items, [chr(0x4E00 + item) for item in items], pauses, pauses, lacunae)


@pytest.mark.parametrize("seed", range(10))
def test_a_planted_move_is_found_whole_through_a_revision(seed):
    rng = random.Random(seed)
    old = rng.sample(range(1000), 400)
    start = rng.randrange(20, 150)
    passage, rest = old[start : start + 30], old[:start] + old[start + 30 :]
    passage[15] = 1000
    a, b = side(old), side(rest[:300] + passage + rest[300:])
    whole = align(a, b)
    (move,) = find_moves(whole.runs, a, b)
    assert sum(run.size for run in whole.runs) == len(rest)
    assert move.runs == [Run(start, 300, 15), Run(start + 16, 316, 14)]


def test_unrelated_sequences_share_next_to_nothing():
    rng = random.Random(1)
    a, b = (side(rng.choices(range(300), k=3000)) for _ in "ab")
    whole = align(a, b)
    assert sum(run.size for run in whole.runs) < 15
    assert find_moves(whole.runs, a, b) == []


@pytest.mark.parametrize("lacuna", [1, 2, 3])
def test_what_one_side_alone_has_is_put_opposite_a_lacuna(lacuna):
    first, _ = align(side([7, 1, 2, 3, 1, 2, 8]), side([7, 1, 2, 8], [lacuna])).runs
    assert first == Run(0, 0, lacuna)


@pytest.mark.parametrize("period", [1, 2, 7, 900, 20_000])
def test_long_and_repetitive_sequences_are_aligned_with_few_edits(period):
    rng = random.Random(period)
    old = [place % period for place in range(20_000)]
    new = list(old)
    for place in sorted(rng.sample(range(len(old)), 40), reverse=True):
        new[place : place + rng.randint(0, 1)] = [-5] * rng.randint(0, 1)
    runs = equal_runs(old, new)
    assert all(old[run.a : run.a_end] == new[run.b : run.b_end] for run in runs)
    assert all(x.a_end <= y.a and x.b_end <= y.b for x, y in pairwise(runs))
    assert sum(run.size for run in runs) >= len(old) - 60


@pytest.mark.parametrize("seed", range(20))
def test_the_heaviest_chain_is_that_of_plain_dynamic_programming(seed):
    rng = random.Random(seed)
    places, weights = rng.sample(range(40), 40), rng.choices(range(1, 9), k=40)
    best = []
    for place, weight in zip(places, weights, strict=True):
        lower = (total for total, other in zip(best, places, strict=False) if other < place)
        best.append(weight + max(lower, default=0))
    chain = heaviest_chain(places, weights)
    assert all(x < y and places[x] < places[y] for x, y in pairwise(chain))
    assert sum(weights[each] for each in chain) == max(best)
