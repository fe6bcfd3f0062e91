import json
from itertools import combinations

import numpy as np
import pytest
from skbio import DistanceMatrix
from skbio.stats.distance import permanova

from docsim_xml import UsageError, cluster, evaluate
from docsim_xml.groups.permutation import fixed_sample, permutation_test
from docsim_xml.read.years import in_periods


def scores_of(points):
    return 1 / (1 + ((points[:, None] - points) ** 2).sum(2))


def test_the_statistic_is_permanovas():
    random = np.random.default_rng(1)
    labels = np.repeat([0, 1, 2, 3], [30, 3, 12, 2])
    similarity = scores_of(random.normal(size=(47, 3)) + 0.3 * labels[:, None])
    found = permutation_test(similarity, labels, np.arange(47))
    peer = permanova(DistanceMatrix(np.sqrt(1 - similarity)), list(labels), permutations=0)
    pseudo_f = found.explained / 3 / ((1 - found.explained) / 43)
    assert pseudo_f == pytest.approx(peer["test statistic"])


def test_the_p_value_is_that_of_trying_every_split():
    similarity = scores_of(np.random.default_rng(2).normal(size=(8, 2)))

    def within(part):
        rest = [each for each in range(8) if each not in part]
        return sum(similarity[np.ix_(each, each)].sum() for each in (part, rest))

    exact = np.mean([within(p) >= within((0, 1, 2, 3)) - 1e-9 for p in combinations(range(8), 4)])
    found = permutation_test(similarity, np.repeat([0, 1], 4), np.arange(8))
    assert found.p_value == pytest.approx(exact, abs=0.05)


def test_shuffled_labels_differ_in_about_five_runs_of_a_hundred():
    random = np.random.default_rng(3)
    similarity = scores_of(random.normal(size=(30, 2)) + 3 * (np.arange(30) % 3)[:, None])
    labels = np.repeat([0, 1, 2], [18, 8, 4])
    runs = [permutation_test(similarity, random.permutation(labels), np.arange(30)) for _ in range(400)]  # fmt: skip
    assert 0.025 <= np.mean([each.p_value <= 0.05 for each in runs]) <= 0.075
    assert np.mean([each.stands_out.any() for each in runs]) <= 0.06


def test_a_sample_keeps_small_labels_whole():
    labels = np.repeat([0, 1, 2], [500, 4, 300])
    assert np.bincount(labels[fixed_sample(labels, 100)]).tolist() == [48, 4, 48]


def test_cluster_answers_whether_the_labels_differ_and_in_what(cli, tmp_path):
    job = "cluster", "testbed:poems", "--labels", "testbed:poems/labels.csv"
    out = cli(*job, "-o", "g.json").out
    assert "The 5 labels differ more than shuffled ones would" in out
    assert "Groups by label" in out
    record = json.loads((tmp_path / "g.json").read_text())["labels"]
    limericks = next(each for each in record["profiles"] if each["label"] == "limerick")
    assert list(limericks["groups"].values()) == [7]
    assert "limerick" in limericks["marks"][0]


def books(write, count, favourite=lambda book: f"own{book}"):
    random = np.random.default_rng(4)

    def paragraph(book):
        words = [f"w{each}" for each in random.integers(30, size=20)]
        return f"<p>{' '.join(words)} {f'{favourite(book)} ' * random.integers(2, 9)}</p>"

    texts = ("".join(paragraph(book) for _ in range(12)) for book in range(count))
    return write({f"b{book}.xml": f"<text>{text}</text>" for book, text in enumerate(texts)})


def contrast(folder, count):
    labels = {f"b{book}": "AB"[book % 2] for book in range(count)}
    return cluster(folder, "topic", unit="p", labels=labels).contrast


def test_the_paragraphs_of_a_file_are_not_independent_evidence(write):
    found = contrast(books(write, 10), 10)
    assert (found.shuffled, found.differ) == ("files", False)
    assert not any(each.marks for each in found.profiles)


def test_labels_that_do_differ_are_marked_by_their_words(write):
    found = contrast(books(write, 10, lambda book: ["upon", "while"][book % 2]), 10)
    assert found.differ
    assert [each.marks[0] for each in found.profiles] == ["“upon”", "“while”"]


def test_too_few_files_are_not_judged(write):
    assert contrast(books(write, 4), 4).differ is None


def test_one_file_a_label_is_said_to_be_so(write):
    found = contrast(books(write, 2), 2)
    assert found.differ
    assert found.is_one_file_each


def test_years_are_binned():
    labels = ["1849-12-31", "c. 1850", "1874/1880", "-0044-03-15", "unknown", None]
    values, notes = in_periods(labels, 25)
    assert values == ("1825–1849", "1850–1874", "1850–1874", "-50 to -26", None, None)
    assert notes == ["1 label with no year went unused: unknown."]
    assert "--bin-years" in in_periods([str(year) for year in range(1900, 1920)], 0)[1][0]
    with pytest.raises(UsageError, match="labels that are dates"):
        in_periods(["ode"], 10)


def test_the_option_bins_the_labels_of_a_corpus():
    texts = {f"d{n}": f"<p>a{n // 4} b{n}</p>" for n in range(8)}
    labels = {name: str(1796 + number) for number, name in enumerate(texts)}
    found = cluster(texts, "topic", labels=labels, bin_years=100).contrast
    assert [(each.label, each.size) for each in found.profiles] == [("1700–1799", 4), ("1800–1899", 4)]  # fmt: skip


def test_evaluate_says_which_scores_are_no_better_than_chance():
    true = evaluate("testbed:poems", "testbed:poems/labels.csv")
    assert true.ranking[0].no_better_than_chance == ""
    names, random = true.study.names, np.random.default_rng(6)
    shuffled = evaluate("testbed:poems", dict(zip(names, random.permutation(true.given.values), strict=True)))  # fmt: skip
    marked = [len(each.no_better_than_chance.split()) for each in shuffled]
    assert sum(marked) >= 0.9 * 3 * len(marked)
    assert "(0." in repr(shuffled)


def test_a_trait_of_a_few_documents_marks_no_label(shared):
    folder = shared("forms-english")
    found = cluster(folder / "docs", labels=folder / "labels.csv").contrast
    faint = [mark for each in found.profiles for mark in each.marks if "elsewhere" in mark]
    assert min(int(mark.rpartition("(")[2].split()[0]) for mark in faint) >= 5
