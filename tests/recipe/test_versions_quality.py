"""The floors of `versions` on manuscripts and ballads, as benchmarks/versions.py measures them."""

import importlib
from pathlib import Path


def test_verses_and_ballads_find_their_kin(shared, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    benchmark = importlib.import_module("versions")
    monkeypatch.setattr(benchmark, "corpus", shared)
    figures = list(benchmark.quality())
    assert figures
    assert [(job, figure) for job, figure, floor in figures if figure < floor] == []
