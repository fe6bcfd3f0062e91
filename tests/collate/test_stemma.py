"""The stemma, on traditions whose copying is known."""

import random
from itertools import product

import numpy as np
import pytest
from traditions import graph_of, invented_word, sign_similarity, simulate

from docsim_xml import UsageError, collate_witnesses
from docsim_xml.collate.stemma.joining import neighbour_joining
from docsim_xml.collate.stemma.parsimony import Parsimony, as_sets, descent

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


def test_a_witness_with_two_exemplars_is_named():
    texts = copies(COPYING | {"G": "o", "H": "G"})
    result = collated(texts | {"M": texts["A"][:420] + texts["E"][420:]})
    [(witness, branch, variants)] = result.contaminated
    assert (witness, branch.witnesses, len(variants)) == ("M", ["E"], 10)
    assert "M is possibly contaminated" in repr(result)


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


@pytest.mark.parametrize("seed", range(5))
def test_changes_are_counted_as_by_trying_every_ancestor(seed):
    rng = np.random.default_rng(seed)
    states, apart = rng.integers(-1, 3, (6, 8)), rng.random((6, 6))
    states[0] = 0
    tree = neighbour_joining((apart + apart.T) * (1 - np.eye(6)))

    def fewest(leaves):
        nodes = ([*leaves, *forks] for forks in product(range(3), repeat=4))
        return min(sum(0 <= read[a] != read[b] >= 0 for a, b in descent(tree, 0)) for read in nodes)

    expected = [fewest(leaves) - len(set(leaves) - {-1}) + 1 for leaves in states.T.tolist()]
    assert Parsimony(tree, as_sets(states), np.ones(8)).extra_changes().tolist() == expected
