"""What holds for every measure in the catalogue."""

import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest
from edit_tools import assert_selects_as_the_matrix_does, every, scorer_of

from docsim_xml import matrix
from docsim_xml.errors import UsageError
from docsim_xml.measures.catalogue import MEASURES

WORDS = ["rain", "falls", "on", "the", "roof", "and", "sea", "wind", "stone", "night", "a", "bell"]


def transforms_for(measure):
    if measure.needs_model:
        return ("words",)
    if measure.needs_tree:
        return ("e", "m", "nodes")
    if measure.needs_order:
        return ("e", "words", "chars", "tags")
    return ("p", "words") if measure.compares_vectors else ("e", "words", "pq-grams")


PAIRINGS = [(name, each) for name, about in MEASURES.items() for each in transforms_for(about)]


def random_element(rng, depth=0):
    name = rng.choice(["lg", "l", "hi", "p"])
    children = (random_element(rng, depth + 1) for _ in range(rng.randint(depth == 0, 3 - depth)))
    return (
        f"<{name}>{' '.join(rng.choices(WORDS, k=rng.randint(1, 4)))} {' '.join(children)}</{name}>"
    )


DOCUMENTS = [random_element(random.Random(seed)) for seed in (*range(11), 0)]


def scorer_for(pairing, documents=DOCUMENTS):
    measure, transform = pairing
    options = {"model": "english"} if MEASURES[measure].needs_model else {}
    return scorer_of(documents, measure=measure, transform=transform, **options)


@pytest.fixture(scope="module", params=PAIRINGS, ids=" on ".join)
def pairing(request):
    return request.param


@pytest.fixture(scope="module")
def scorer(pairing):
    return scorer_for(pairing)


@pytest.fixture(scope="module")
def scores(scorer):
    return scorer.matrix(np.arange(scorer.size))


def test_equal_documents_score_exactly_1(scorer, scores):
    assert set(scores.diagonal()) == {1}
    assert scores[0, -1] == 1
    identities = scorer.identities()
    assert identities[0] == identities[-1]
    assert set(scores[identities[:, None] == identities]) == {1}


def test_scores_run_from_0_to_1(scores):
    assert 0 <= scores.min() < scores.max() <= 1


def test_scores_are_symmetric(scores):
    assert np.allclose(scores, scores.T, rtol=0, atol=1e-11)


def test_a_score_does_not_depend_on_the_block_that_it_is_in(scorer, scores):
    rows, columns = np.array([7, 2, 2]), np.array([11, 2, 5, 0])
    assert np.allclose(scorer.block(rows, columns), scores[np.ix_(rows, columns)], atol=1e-11)


def test_scores_do_not_depend_on_the_order_of_the_documents(pairing, scores):
    backwards = scorer_for(pairing, DOCUMENTS[::-1])
    assert np.allclose(backwards.block(*every(backwards))[::-1, ::-1], scores, rtol=0, atol=1e-9)


def test_lists_of_pairs_agree_with_the_matrix(scorer, scores):
    assert_selects_as_the_matrix_does(scorer, scores, [0.5, 1])


def test_a_raw_distance_is_a_metric(pairing, scorer):
    distances = scorer.distances(*every(scorer))
    if distances is None:
        without = ("cosine", "embedding", "wording")
        assert pairing[0] in without or len(pairing[0]) == 2
        return
    assert np.allclose(distances.diagonal(), 0)
    assert np.allclose(distances, distances.T)
    if pairing[0] != "cosine-delta":
        assert (distances[:, None] <= distances[:, :, None] + distances + 1e-9).all()


def test_a_scorer_can_be_sent_to_another_process(scorer, scores):
    assert np.allclose(pickle.loads(pickle.dumps(scorer)).block(*every(scorer)), scores)


@pytest.mark.parametrize("pairing", [("damerau", "p"), ("tree-edit", "words"), ("wmd", "e")])
def test_a_meaningless_pairing_is_refused_with_one_that_works(pairing):
    with pytest.raises(UsageError, match="no meaning") as refusal:
        scorer_for(pairing)
    [transform] = re.findall(r"--transform (\w+)", refusal.value.with_flags)
    assert scorer_for((pairing[0], transform)).size == len(DOCUMENTS)


@pytest.mark.parametrize("measure", [name for name in MEASURES if name != "tree-edit"])
def test_a_document_may_lack_one_family_of_a_recipe(measure, write):
    model = 'model = "english"' if MEASURES[measure].needs_model else ""
    recipe = f'[[family]]\n[[family]]\ntransform = "words"\nmeasure = "{measure}"\n{model}'
    documents = ["<p/>", "<p>rain falls</p>", "<p>wind</p>", "<lg/>"]
    scores = matrix(documents, write({"recipe.toml": recipe}) / "recipe.toml").similarity
    assert scores[0].tolist() == [1, 0.25, 0.25, 0]


def test_the_manual_has_a_row_for_each_measure():
    page = (Path(__file__).parents[2] / "docs" / "measures.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \| ([^|]+) \| .+ \|$", page, re.MULTILINE)
    assert dict(rows) == {name: measure.title for name, measure in MEASURES.items()}
    for option in set().union(*(measure.uses for measure in MEASURES.values())):
        assert f"--{option}" in page
