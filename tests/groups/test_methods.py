"""The ways of grouping, how a recipe names one, and what the caption says of it."""

import csv
import random
import re

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_score
from threadpoolctl import threadpool_info, threadpool_limits

from docsim_xml import UsageError, cluster, load
from docsim_xml.groups import methods, separation
from docsim_xml.groups.find import find_groups
from docsim_xml.read.labels import read_labels

DISTANCES = pdist(np.random.default_rng(0).random((60, 3))) / 2


def faint_topics(seed=0):
    """Four topics of 30 texts, of whose words one in seven is the topic's own."""
    chance, labels = random.Random(seed), np.arange(120) // 30
    texts = [
        [
            f"t{label}w{chance.randrange(60)}"
            if chance.random() < 0.15
            else f"w{chance.randrange(3000)}"
            for _ in range(80)
        ]
        for label in labels
    ]
    return {f"{n:03}": f"<p>{' '.join(words)}</p>" for n, words in enumerate(texts)}, labels


@pytest.mark.parametrize("count", [2, 5, 9])
def test_the_caption_is_enough_to_repeat_ward(count):
    grouping = find_groups(1 - squareform(DISTANCES), count=count)
    power = -float(
        re.search(r"harmonic mean of its two sizes to the power −([\d.]+)", grouping.method)[1]
    )
    clusters, heights = [[item] for item in range(60)], [0] * 60
    for a, b, height, _ in linkage(DISTANCES, "ward"):
        left, right = clusters[int(a)], clusters[int(b)]
        clusters.append(left + right)
        height *= (2 / (1 / len(left) + 1 / len(right))) ** power
        heights.append(max(height, heights[int(a)], heights[int(b)]))
    labels = np.arange(60)
    for node in np.argsort(heights, kind="stable")[: 1 - count]:
        labels[clusters[node]] = node
    assert adjusted_rand_score(labels, grouping.labels) == 1


def test_average_is_scipys():
    grouping = find_groups(1 - squareform(DISTANCES), count=6, method="average")
    assert (
        adjusted_rand_score(cut_tree(linkage(DISTANCES, "average"), 6)[:, 0], grouping.labels) == 1
    )


@pytest.mark.parametrize("count", [None, 4])
def test_topic_finds_faint_topics_and_says_how(count):
    texts, labels = faint_topics()
    result = cluster(texts, "topic", groups=count, figure="dendrogram")
    assert adjusted_rand_score(labels, result.grouping.labels) > 0.95
    assert "spectral" in result.figure.caption


def test_the_eigensolver_for_large_corpora_finds_the_topics_too(monkeypatch):
    monkeypatch.setattr(methods, "AXES", 5)
    texts, labels = faint_topics()
    assert adjusted_rand_score(labels, cluster(texts, "topic", groups=4).grouping.labels) > 0.95


def test_grouping_takes_one_blas_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    during, diffusion_map = set(), methods._diffusion_map
    monkeypatch.setattr(
        methods, "_diffusion_map", lambda *given: during.update(threads()) or diffusion_map(*given)
    )
    with threadpool_limits(2):
        if (before := threads()) != {2}:
            pytest.skip("this BLAS has no threads to set")
        find_groups(1 - squareform(DISTANCES), count=3, method="either", resample=False)
        assert (during, threads()) == ({1}, before)


def test_spectral_gives_way_to_ward_where_groups_are_plain():
    assert cluster("testbed:articles", "topic").grouping.method.startswith("Groups are by Ward")


def test_the_way_of_grouping_is_an_option_and_is_saved(tmp_path):
    chosen = cluster("testbed:poems", groups=3, grouping="Average")
    assert "by average linkage" in chosen.grouping.method
    path = chosen.save_recipe(tmp_path / "mine.toml")
    assert cluster("testbed:poems", path, groups=3).grouping.method == chosen.grouping.method
    # As 0.1.0 saved it.
    path.write_text(
        re.sub(r"grouping = .*\n", "", path.read_text(encoding="utf-8")), encoding="utf-8"
    )
    assert (
        cluster("testbed:poems", path, groups=3).groups == cluster("testbed:poems", groups=3).groups
    )
    with pytest.raises(UsageError, match="spectral"):
        cluster("no such folder", grouping="spectrall")


def test_topics_of_news_stories(shared):
    corpus = load(shared("topic-reuters") / "docs")
    labels = read_labels(shared("topic-reuters") / "labels.csv", corpus.documents).values
    told, found = (
        adjusted_rand_score(labels, cluster(corpus, "topic", groups=count).grouping.labels)
        for count in (10, None)
    )
    assert told >= 0.6
    assert found >= told - 0.1


def test_distant_versions_of_ballads_are_families(shared):
    with open(shared("versions-ballads") / "labels.csv", encoding="utf-8") as stream:
        labels = {name.removesuffix(".xml"): label for name, label in csv.reader(stream)}
    result = cluster(shared("versions-ballads") / "docs", "versions")
    assert (
        adjusted_rand_score([labels[name] for name in result.study.names], result.grouping.labels)
        >= 0.6
    )


@pytest.mark.parametrize("method", methods.METHODS)
@pytest.mark.parametrize("size", [2, 3, 7, 32])
def test_any_number_of_groups_can_be_asked_of_small_and_sparse_corpora(method, size):
    random = np.random.default_rng(size)
    for density in (0, 0.2, 1):
        scores = np.triu(random.random((size, size)) * (random.random((size, size)) < density), 1)
        similarity = (scores + scores.T) / 10 + np.eye(size)
        for count in {None, 1, 2, size - 1, size}:
            grouping = find_groups(similarity, count=count, method=method)
            assert len(grouping.groups) == (count or 1)
            assert grouping.found == bool(count)


def test_a_small_corpus_of_faint_topics_is_magnified_too():
    texts, _ = faint_topics()
    few = dict(list(texts.items())[::5])
    assert "spectral" in cluster(few, "topic", groups=4).grouping.method


def test_the_silhouette_is_scikit_learns_but_for_its_resolution(monkeypatch):
    monkeypatch.setattr(separation, "RESOLUTION", 0)
    distance, labels = squareform(DISTANCES), np.arange(60) % 7 // 2
    expected = silhouette_score(distance, labels, metric="precomputed")
    assert separation.mean_silhouette(distance, labels) == pytest.approx(expected)


def test_either_takes_the_cut_with_the_better_silhouette():
    distance, winners = squareform(DISTANCES), set()
    for count in range(2, 20):
        ward, spectral, either = (
            separation.mean_silhouette(distance, way.arrange(distance, count).cut(count))
            for way in map(methods.METHODS.get, ("ward", "spectral", "either"))
        )
        assert either == max(ward, spectral)
        winners.add(ward > spectral)
    assert winners == {True, False}
