"""Grouping, on similarity matrices whose groups are known."""

from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, is_monotonic, is_valid_linkage
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from docsim_xml.errors import UsageError
from docsim_xml.groups import separation
from docsim_xml.groups.find import find_groups
from docsim_xml.groups.hierarchy import Hierarchy
from docsim_xml.groups.methods import METHODS
from docsim_xml.groups.stability import branch_stability


def texts(sizes, kept=0.9, seed=0):
    """Labels and cosines of random word sets; a group's members each keep a share of one set."""
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    sources = random.random((len(sizes), 3000)) < 0.04
    shape = (len(labels), 3000)
    sets = np.where(random.random(shape) < kept, sources[labels], random.random(shape) < 0.04)
    vectors = sets / np.linalg.norm(sets, axis=1, keepdims=True)
    return labels, vectors @ vectors.T


def cloud(size, dimensions, seed=0):
    points = np.random.default_rng(seed).normal(size=(size, dimensions))
    distance = cdist(points, points)
    return 1 - distance / distance.max()


@pytest.mark.parametrize("sizes", [[2, 2], [3, 3, 3], [40, 3], [10] * 5, [4] * 70, [3] * 250])
@pytest.mark.parametrize("kept", [0.95, 0.6])
def test_planted_groups_are_found_with_or_without_their_number(sizes, kept):
    labels, similarity = texts(sizes, kept)
    for count in (None, len(sizes)):
        grouping = find_groups(similarity, count=count, resample=False)
        assert grouping.found
        assert adjusted_rand_score(labels, grouping.labels) == 1


@pytest.mark.parametrize(
    "sizes", [[2, 1], [30, 1], [2] + [1] * 30, [3] * 10 + [1] * 40, [2] * 40 + [1] * 30]
)
def test_unrelated_documents_are_left_alone(sizes):
    labels, similarity = texts(sizes)
    grouping = find_groups(similarity)
    assert list(grouping.outliers) == [n for n, label in enumerate(labels) if sizes[label] == 1]
    assert adjusted_rand_score(labels, grouping.labels) == 1
    assert not find_groups(similarity, count=2).outliers


@pytest.mark.parametrize(
    "similarity",
    [texts([1] * 60)[1], cloud(80, 2), cloud(80, 20), np.eye(9), np.ones((5, 5)), np.eye(2)],
)
def test_a_corpus_without_groups_is_reported_as_one(similarity):
    grouping = find_groups(similarity)
    assert not grouping.found
    assert [group.members for group in grouping.groups] == [tuple(range(len(similarity)))]
    assert grouping.gap is None


def test_equal_documents_are_never_parted():
    _, similarity = texts([2, 2])
    index = np.array([0, 0, 1, 2, 3, 3, 0])
    shared_rows = find_groups(similarity, index, count=7)
    repeated_rows = find_groups(similarity[np.ix_(index, index)], count=7)
    assert adjusted_rand_score(index, shared_rows.labels) == 1
    assert shared_rows.groups == repeated_rows.groups
    assert is_valid_linkage(repeated_rows.linkage)
    assert repeated_rows.linkage[-1, 3] == 7


def test_copies_of_one_document_are_a_group_and_no_outlier():
    grouping = find_groups(np.eye(3), np.array([0, 1, 1, 1, 2, 2]))
    assert [group.members for group in grouping.groups] == [(1, 2, 3), (4, 5)]
    assert grouping.outliers == (0,)


@pytest.mark.parametrize("count", [None, 4])
def test_order_changes_nothing(count):
    _, similarity = texts([9, 7, 5, 1, 1], kept=0.4)
    order = np.random.default_rng(1).permutation(len(similarity))
    before = find_groups(similarity, count=count).groups
    after = find_groups(similarity[np.ix_(order, order)], count=count).groups
    assert [(set(g.members), g.stability) for g in before] == [
        (set(order[list(g.members)]), g.stability) for g in after
    ]


def test_figures_match_plain_arithmetic():
    index = np.random.default_rng(0).permutation(np.r_[0:12, 0:12:2, 3, 3])
    distinct = cloud(12, 3)
    scores, grouping = distinct[np.ix_(index, index)], find_groups(distinct, index, count=3)
    pairs = {True: [], False: []}
    for a, b in combinations(range(len(index)), 2):
        pairs[grouping.labels[a] == grouping.labels[b]].append(scores[a, b])
    related, unrelated = pairs[True], pairs[False]
    assert grouping.gap == pytest.approx(
        (np.mean(related), np.mean(unrelated), min(related), max(unrelated))
    )
    for group in grouping.groups:
        inner = scores[np.ix_(group.members, group.members)]
        assert scores[group.typical, group.members].sum() == pytest.approx(inner.sum(1).max())
        assert group.cohesion == pytest.approx(inner[np.triu_indices(len(inner), 1)].mean())


def test_the_gap_is_called_clear_only_when_it_is():
    assert "clear gap" in str(find_groups(texts([4, 4])[1]).gap)
    assert "overlap" in str(find_groups(cloud(30, 2), count=3).gap)


def test_silhouettes_match_scikit_learn(monkeypatch):
    monkeypatch.setattr(separation, "RESOLUTION", 0)
    distance, copies = 1 - cloud(25, 3), np.random.default_rng(0).integers(1, 4, 25)
    arrangement = METHODS["ward"].arrange(distance, None)
    labels = arrangement.cut(4)
    items = np.repeat(np.arange(25), copies)
    widths = silhouette_samples(distance[items][:, items], labels[items], metric="precomputed")
    assert separation.Silhouettes(distance, arrangement.tree, copies).mean(4) == pytest.approx(
        widths.mean()
    )


def test_cuts_are_those_of_the_linkage():
    tree = Hierarchy.ward(1 - cloud(40, 4))
    assert is_valid_linkage(tree.linkage)
    assert is_monotonic(tree.linkage)
    for count in (1, 2, 7, 39):
        assert adjusted_rand_score(cut_tree(tree.linkage, count)[:, 0], tree.cut(count)) == 1


def test_real_groups_are_stable_and_forced_ones_are_not():
    _, similarity = texts([8, 8, 8])
    real, forced = find_groups(similarity), find_groups(cloud(60, 20), count=4)
    assert [group.stability for group in real.groups] == [1, 1, 1]
    assert max(group.stability for group in forced.groups) < 0.75
    branches = branch_stability(similarity, real.linkage, real.tree_method)
    assert branches[real.linkage[:, 3] == 8].tolist() == [1, 1, 1]
    assert branches.min() < 0.9


def test_no_groups_cannot_be_asked_for():
    with pytest.raises(UsageError, match="at least 1"):
        find_groups(np.eye(3), count=0)
