import random

import numpy as np
import pytest

from docsim_xml.align.runs import Run
from docsim_xml.align.shared import shared_runs, unshared


@pytest.mark.parametrize("shortest", [1, 2, 3, 5])
def test_runs_cover_what_brute_force_finds_shared(shortest):
    rng = random.Random(shortest)
    for _ in range(150):
        a, b = ([rng.randrange(4) for _ in range(rng.randrange(30))] for _ in "ab")
        in_b = {tuple(b[j : j + shortest]) for j in range(len(b) - shortest + 1)}
        starts = [i for i in range(len(a)) if tuple(a[i : i + shortest]) in in_b]
        expected = {i + step for i in starts for step in range(shortest)}
        runs = shared_runs(np.array(a, int), np.array(b, int), shortest)
        assert all(a[run.a : run.a_end] == b[run.b : run.b_end] for run in runs)
        assert {i for run in runs for i in range(run.a, run.a_end)} == expected
        alone = {i for span in unshared(runs, len(a)) for i in range(*span)}
        assert alone == set(range(len(a))) - expected


def test_a_phrase_that_recurs_is_paired_where_it_goes_on():
    a, b = np.array([1, 2, 3, 4, 5]), np.array([1, 2, 9, 1, 2, 3, 4, 5])
    assert shared_runs(a, b, 2) == [Run(0, 3, 5)]
