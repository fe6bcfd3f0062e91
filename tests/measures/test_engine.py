"""The engine and the NumPy route against brute force."""

import os
import pickle
import shutil
import subprocess
import sys
import types
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import docsim_xml
from docsim_xml.measures import compiled, sparse, tasks
from docsim_xml.measures.formulas import COSINE, DICE, FORMULAS
from docsim_xml.measures.scorer import Wanted
from docsim_xml.measures.sparse import SparseScorer

MEASURES = [letter + kind for letter in "JHODC" for kind in "sb"] + ["cosine"]


@pytest.fixture(params=["engine", "numpy"])
def route(request, monkeypatch):
    steps = -1 if request.param == "engine" else 10**15
    monkeypatch.setattr(sparse, "LOADING_STEPS", steps)
    monkeypatch.setattr(sparse, "STARTING_STEPS", steps)


def random_counts(random, documents, vocabulary, longest):
    """Zipfian documents of all sizes, with copies, excerpts and an empty one."""
    chances = 1 / np.arange(1, vocabulary + 1)
    sizes = np.exp(random.uniform(0, np.log(longest), documents)).astype(int)
    counts = random.multinomial(sizes, chances / chances.sum())
    for target, source in random.integers(documents, size=(documents // 3, 2)):
        counts[target] = counts[source] * (random.random(vocabulary) < random.choice([0.8, 1]))
    counts[random.integers(documents)] = 0
    return counts


def scorer_of(counts, measure):
    matrix = csr_array(counts)
    weights = None if measure[1] == "s" else matrix.data
    if measure == "cosine":
        weights = weights / np.repeat(np.linalg.norm(counts, axis=1), np.diff(matrix.indptr))
    formula = COSINE if measure == "cosine" else FORMULAS[measure[0]]
    return SparseScorer(formula, weights, matrix.indices, matrix.indptr, counts.shape[1])


def exact_scores(counts, measure):
    """Whole numerators and denominators, of the score or (for the cosines) of its square."""
    counts = np.minimum(counts, 1) if measure[1] == "s" else counts
    if measure == "cosine":
        i, b = (counts.astype(float) @ counts.T).astype(int), (counts**2).sum(1)
    else:
        i = np.array([np.minimum(row[row > 0], counts[:, row > 0]).sum(1) for row in counts])
        b = counts.sum(1)
    a, b = np.meshgrid(np.maximum(b, 1), np.maximum(b, 1), indexing="ij")
    return {
        "J": (i, a + b - i),
        "H": (i * b + i * a, 2 * a * b),
        "O": (i, np.minimum(a, b)),
        "D": (2 * i, a + b),
        "C": (i * i, a * b),
    }[measure[0].upper()]


def listed(batches):
    return [np.concatenate(column) for column in zip(*batches, strict=True)]


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("shape", [(40, 12, 30), (600, 5, 12), (700, 400, 300), (560, 2000, 8)])
def test_every_job_agrees_with_exact_arithmetic(route, measure, shape):
    random = np.random.default_rng([MEASURES.index(measure), *shape])
    counts = random_counts(random, *shape)
    scorer, everyone = scorer_of(counts, measure), np.arange(len(counts))
    above, below = exact_scores(counts, measure)
    power = 2 if measure[0] in "Cc" else 1
    scores = (above / below) ** (1 / power)
    rows, columns = random.integers(len(counts), size=(2, 90))
    block = scorer.block(rows, columns)
    np.testing.assert_allclose(block, scores[np.ix_(rows, columns)], rtol=0, atol=1e-12)

    files = np.sort(random.integers(6, size=len(counts)))
    for minimum, top in [("1/2", 0), ("4/5", 0), (1, 0), ("1/3", 0), (0, 1), (0, 7), ("2/3", 3)]:
        minimum = Fraction(minimum)
        rows = np.sort(random.choice(everyone, min(len(counts), 120), replace=False))
        rows = everyone if minimum in (Fraction(1, 2), Fraction(4, 5)) else rows
        columns = everyone if random.random() < 0.7 else everyone[random.random(len(counts)) < 0.6]
        wanted = Wanted(
            float(minimum), top, random.random() < 0.4, files if random.random() < 0.4 else None
        )
        if rows is everyone:
            columns, wanted = everyone, wanted._replace(once=True)
        reaches = above * minimum.denominator**power >= below * minimum.numerator**power
        expected = []
        for a in rows:
            allowed = reaches[a, columns] & (columns > a if wanted.once else columns != a)
            if wanted.files is not None:
                allowed &= files[columns] != files[a]
            found = columns[allowed]
            if top:
                found = found[np.argsort(-above[a, found] / below[a, found], kind="stable")][:top]
            expected += [(a, b) for b in found]
        a, b, similarity = listed(scorer.select(rows, columns, wanted))
        assert list(zip(a, b, strict=True)) == expected, wanted[:3]
        np.testing.assert_allclose(similarity, scores[a, b], rtol=0, atol=1e-12)


def test_rows_with_more_frequent_features_than_one_round_holds(route):
    counts = (np.random.default_rng(0).random((150, 300)) < 0.9).astype(int)
    counts[:2] = 1
    above, below = exact_scores(counts, "Js")
    assert np.array_equal(scorer_of(counts, "Js").matrix(np.arange(150)), above / below)


@pytest.mark.parametrize("measure", ["Js", "Jb"])
def test_sizes_past_sixteen_bits(route, measure):
    counts = np.random.default_rng(0).integers(1, 3, (3, 70_000))
    counts[0, :100] = 0
    above, below = exact_scores(counts, measure)
    assert np.array_equal(scorer_of(counts, measure).matrix(np.arange(3)), above / below)


def test_real_weights_with_zeros_find_their_nearest(route):
    counts = random_counts(np.random.default_rng(1), 600, 40, 60)
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    shares[:, 5] = 0
    held = csr_array(counts)
    scorer = SparseScorer(DICE, shares[counts > 0], held.indices, held.indptr, 40)
    sizes = np.where(shares.any(1), shares.sum(1), 1)
    scores = 2 * np.minimum(shares[:, None], shares).sum(2) / (sizes[:, None] + sizes)
    np.fill_diagonal(scores, -1)
    _, _, found = listed(scorer.nearest(np.arange(600), np.arange(600), 2))
    np.testing.assert_allclose(found, -np.sort(-scores)[:, :2].ravel(), atol=1e-12)


def test_a_flood_of_pairs_comes_in_small_batches_and_complete(monkeypatch):
    monkeypatch.setattr(sparse, "LOADING_STEPS", -1)
    monkeypatch.setattr(sparse, "STARTING_STEPS", -1)
    monkeypatch.setattr(tasks, "PAIRS_A_TASK", 5000)
    monkeypatch.setattr(tasks, "PAIRS_HELD", 50_000)
    batches = list(
        scorer_of(np.ones((900, 2), int), "Js").select(*[np.arange(900)] * 2, Wanted(1, once=True))
    )
    assert max(len(batch.a) for batch in batches) <= 5900
    assert np.array_equal(listed(batches)[:2], np.triu_indices(900, 1))


def test_a_used_scorer_travels_without_its_index():
    scorer = scorer_of(random_counts(np.random.default_rng(2), 700, 50, 20), "Jb")
    before = len(pickle.dumps(scorer))
    scores = scorer.matrix(np.arange(700))
    assert len(pickle.dumps(scorer)) < before + 100
    assert np.array_equal(pickle.loads(pickle.dumps(scorer)).matrix(np.arange(700)), scores)


def python(source, **settings):
    done = subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, **settings
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_small_job_loads_neither_numba_nor_scipy():
    source = """
import sys, docsim_xml
assert list(docsim_xml.pairs("testbed:articles", transform="words", measure="Jb", top=1))
print(sorted({"numba", "scipy.sparse"} & set(sys.modules)))
"""
    assert python(source) == "[]"


def test_a_kernel_runs_where_no_cache_can_be_written(tmp_path):
    # A file in the place of each folder stops even the superuser from writing there.
    (tmp_path / "__pycache__").touch()
    shutil.copy(Path(docsim_xml.__file__).parent / "measures" / "compiled.py", tmp_path)
    (tmp_path / "twice.py").write_text(
        "from compiled import kernel\n@kernel\ndef twice(x): return 2 * x\n"
    )
    blocked = str(tmp_path / "__pycache__" / "home")
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), blocked)
    source = "from twice import twice; print(twice(21))"
    assert python(source, cwd=tmp_path, env=os.environ | places) == "42"
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_cached_kernel_does_not_outlive_a_change_to_what_it_calls(tmp_path, monkeypatch):
    source = tmp_path / "unchanged.py"
    source.write_text("def answer():\n    return CONSTANT\n")
    for version in (1, 2):
        monkeypatch.setattr(compiled, "_source_checksum", lambda version=version: version)
        module = types.ModuleType("unchanged")
        monkeypatch.setitem(sys.modules, "unchanged", module)
        module.CONSTANT = version
        exec(compile(source.read_text(), source, "exec"), vars(module))
        assert compiled.kernel(module.answer)() == version
