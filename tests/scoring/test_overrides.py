"""Options override a named recipe's settings."""

import numpy as np
import pytest

from docsim_xml import UsageError, load, matrix
from docsim_xml.recipe.files import built_in
from docsim_xml.scoring.recipes import choose_recipe


@pytest.mark.parametrize("recipe", built_in("recipe"))
def test_every_recipe_takes_every_transform(recipe):
    for transform in built_in("transform"):
        (family,) = choose_recipe(recipe, {"transform": transform}, "").families
        assert family.transform == transform


def test_versions_compares_pairs_of_words_under_another_measure():
    texts = ["<p>a cork floats</p>", "<p>floats a cork</p>"]
    # Of four pairs each, with the edges, one is shared.
    assert matrix(texts, "versions", measure="Js").similarity[0, 1] == pytest.approx(1 / 7)
    assert matrix(texts, "versions", measure="Js", ngrams=1).similarity[0, 1] == 1
    assert matrix(texts, "versions", measure="wording").recipe.families[0].ngrams == ""


def test_versions_turns_to_subsumption_for_other_features_and_says_so():
    poems = load("testbed:poems")
    found = matrix(poems, "versions", transform="p")
    assert str(found.recipe) == "versions (transform p, measure Hs)"
    assert np.array_equal(found, matrix(poems, transform="p", measure="Hs"))
    with pytest.raises(UsageError, match="needs features in order"):
        matrix(poems, "versions", transform="p", measure="wording")


def test_versions_gives_a_tree_no_pairs():
    options = {"transform": "e", "measure": "tree-edit"}
    assert choose_recipe("versions", options, "").families[0].ngrams == ""
