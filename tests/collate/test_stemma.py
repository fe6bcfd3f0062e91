"""The stemma, on traditions whose copying is known."""

import random
from itertools import combinations, product

import numpy as np
import pytest
from traditions import graph_of, invented_word, sign_similarity, simulate

from docsim_xml import UsageError, collate_witnesses
from docsim_xml.collate.stemma import search
from docsim_xml.collate.stemma.consensus import Consensus
from docsim_xml.collate.stemma.joining import neighbour_joining
from docsim_xml.collate.stemma.parsimony import Parsimony, as_sets, descent
from docsim_xml.collate.stemma.search import resampled_trees

COPYING = {"x": "o", "y": "o", "z": "o", "A": "x", "B": "x", "C": "y", "D": "y", "E": "z", "F": "z"}


def copies(copying=COPYING):
    """Each copy changes twelve words that no other does, spread through the text."""
    rng = random.Random(1)
    texts = {"o": [invented_word(rng) + invented_word(rng) for _ in range(720)]}
    for number, (name, exemplar) in enumerate(copying.items()):
        texts[name] = list(texts[exemplar])
        texts[name][5 * number :: 60] = [invented_word(rng) + "qq" for _ in range(12)]
    return texts


def collated(texts, **options):
    surviving = {name: f"<p>{' '.join(text)}</p>" for name, text in texts.items() if name.isupper()}
    return collate_witnesses(surviving, **options)


def families(result):
    return {"".join(each.witnesses): each for each in result.stemma.walk() if each.children}


def test_branches_rest_on_the_errors_of_their_exemplars():
    texts = copies()
    result = collated(texts)
    assert set(families(result)) == {"ABCDEF", "AB", "CD", "EF"}
    branch = families(result)["AB"]
    assert branch.support == 1
    readings = {result.variants[each].readings[1].text for each in branch.variants}
    assert readings == set(texts["x"][::60])
    assert not result.contaminated


def test_a_surviving_exemplar_is_an_inner_node():
    texts = copies()
    result = collated(texts | {"X": texts["x"]})
    assert families(result)["ABX"].name == "X"
    assert [each.name for each in result.stemma.walk() if each.children and each.name] == ["X"]


def test_fragments_are_not_akin_for_lacking_the_same_part():
    texts = copies()
    result = collated(texts | {name: texts[name][:300] for name in "ACE"})
    assert set(families(result)) == {"ABCDEF", "AB", "CD", "EF"}


def test_a_scrap_that_fits_anywhere_dissolves_no_family():
    texts = copies()
    result = collated(texts | {"S": texts["o"][45:58]})
    assert {name.replace("S", "") for name in families(result)} == {"ABCDEF", "AB", "CD", "EF"}
    assert not any(each.name and each.children for each in result.stemma.walk())


def test_a_fragment_that_fits_two_places_is_named_and_hides_no_branch():
    texts = copies()
    # The family of A and B has all its errors in the second half.
    for name in "AB":
        texts[name][:360] = [
            first if word == parents else word
            for word, parents, first in zip(texts[name][:360], texts["x"], texts["o"], strict=False)
        ]
    result = collated(texts | {"S": [*texts["o"][:200], "xyzzy", *texts["o"][201:360]]})
    assert "Of uncertain place, fitting more than one branch: S." in " ".join(repr(result).split())
    found = {name.replace("S", ""): each.support for name, each in families(result).items()}
    assert min(found[name] for name in ("AB", "CD", "EF")) > 0.95


def test_support_is_the_chance_of_drawing_a_reading_that_bears_the_branch_out():
    leaves = as_sets(np.array([[1, 1]] * 2 + [[0, 0]] * 10))
    first = neighbour_joining(1 - np.eye(12))
    [support] = Consensus(resampled_trees(first, leaves, np.ones(2)), 12).supports.values()
    assert support == pytest.approx(1 - np.exp(-2), abs=0.04)


def test_a_careful_sibling_is_no_ancestor():
    texts = copies(dict.fromkeys("ABCD", "o"))
    texts["A"][:420] = texts["o"][:420]
    assert collated(texts).stemma.name == ""


@pytest.mark.parametrize(("omitted", "name"), [(1, "X"), (6, "")])
def test_no_copy_has_a_passage_that_its_exemplar_skips(omitted, name):
    texts = copies()
    texts["X"] = texts["x"][:110] + texts["x"][110 + omitted :]
    assert families(collated(texts))["ABX"].name == name


def test_a_witness_with_two_exemplars_is_named():
    texts = copies(COPYING | {"G": "o", "H": "G"})
    result = collated(texts | {"M": texts["A"][:420] + texts["E"][420:]})
    [(witness, branch, variants)] = result.contaminated
    assert (witness, branch.witnesses, len(variants)) == ("M", ["E"], 10)
    assert "M is possibly contaminated" in repr(result)


def test_a_few_readings_in_common_accuse_nobody():
    texts = copies(COPYING | {"G": "o", "H": "G"})
    assert not collated(texts | {"M": texts["A"][:540] + texts["E"][540:]}).contaminated


def test_it_has_a_root_only_if_the_editor_names_one():
    texts = copies()
    assert "is unrooted" in repr(collated(texts))
    rooted = collated(texts, root="C")
    assert rooted.stemma.name == "C"
    assert "rooted at C" in repr(rooted)
    assert [each.witnesses for each in collated(texts, root="A,B").stemma.children] == [
        ["A"],
        ["B"],
        list("CDEF"),
    ]
    with pytest.raises(UsageError, match="no witness 'Q'"):
        collated(texts, root="Q")


def test_simulated_traditions_with_loss_and_contamination():
    scores = []
    for seed in range(200, 204):
        tradition = simulate(seed, copies=36, words=600)
        result = collate_witnesses(tradition.files)
        scores.append(sign_similarity(graph_of(result.stemma), tradition.copying, result.witnesses))
    assert np.mean(scores) > 77


def test_the_search_agrees_with_trying_every_tree(monkeypatch):
    leaves = as_sets(np.random.default_rng(3).integers(-1, 2, (6, 40)))
    first = neighbour_joining(1 - np.eye(6))

    def shares_of_neighbours():
        trees = resampled_trees(first, leaves, np.ones(40))
        return [
            np.mean([tree[a] == tree[b] for tree in trees]) for a, b in combinations(range(6), 2)
        ]

    tried = shares_of_neighbours()
    monkeypatch.setattr(search, "_MOST_TRIED_IN_FULL", 0)
    assert shares_of_neighbours() == pytest.approx(tried, abs=0.08)


@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_the_tree_that_explains_every_variant(seed):
    rng = np.random.default_rng(seed)
    true, first = (neighbour_joining(each + each.T) for each in rng.random((2, 10, 10)))
    groups = [
        {child, *(each for _, each in descent(true, child, parent))}
        for parent, child in descent(true, 0)
    ]
    states = np.array([[witness in group for group in groups * 20] for witness in range(10)], int)
    leaves, weights = as_sets(states), np.ones(states.shape[1])
    consensus = Consensus(resampled_trees(first, leaves, weights), 10)
    assert not Parsimony(consensus.tree, leaves, weights).extra_changes().any()
    assert len(consensus.supports) == 7
    assert min(consensus.supports.values()) > 0.9


@pytest.mark.parametrize("seed", range(5))
def test_changes_are_counted_as_by_trying_every_ancestor(seed):
    rng = np.random.default_rng(seed)
    states, apart = rng.integers(-1, 3, (6, 8)), rng.random((6, 6))
    states[0] = 0
    tree = neighbour_joining((apart + apart.T) * (1 - np.eye(6)))
    if seed % 2:
        tree = {0: [6], 1: [6], 2: [6], 3: [7], 4: [7], 5: [7], 6: [0, 1, 2, 7], 7: [3, 4, 5, 6]}

    def fewest(leaves):
        nodes = ([*leaves, *forks] for forks in product(range(3), repeat=4))
        return min(sum(0 <= read[a] != read[b] >= 0 for a, b in descent(tree, 0)) for read in nodes)

    expected = [fewest(leaves) - len(set(leaves) - {-1}) + 1 for leaves in states.T.tolist()]
    assert Parsimony(tree, as_sets(states), np.ones(8)).extra_changes().tolist() == expected
