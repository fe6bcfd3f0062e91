"""The vector measures against published values, scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import MaxAbsScaler, StandardScaler, normalize

from docsim_xml import UsageError, compare, matrix, passage
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures import sparse
from docsim_xml.measures.catalogue import MEASURES
from docsim_xml.recipe.options import Family

SUN = passage("The sun in the sky is bright."), passage("We can see the bright sun in the sky.")
AS_TYPED = {"split": "space", "case": "keep", "punctuation": "keep"}


def log(counts):
    return TfidfTransformer(norm=None, use_idf=False, sublinear_tf=True).fit_transform(counts)


WEIGHTINGS = {
    "counts": lambda counts: counts,
    "relative": lambda counts: normalize(counts, "l1"),
    "sqrt": np.sqrt,
    "log": lambda counts: log(counts).toarray(),
    "tfidf": lambda counts: TfidfTransformer().fit_transform(counts).toarray(),
    "log-tfidf": lambda c: log(c).toarray() * np.log((1 + len(c)) / (c > 0).sum(axis=0)),
    "scaled": MaxAbsScaler().fit_transform,
}


@pytest.fixture(params=["dense", "sparse", "engine"])
def tokens(request, monkeypatch):
    """Random documents, the last a copy of the first, for each way of computing."""
    steps = 0 if request.param == "engine" else 10**12
    monkeypatch.setattr(sparse, "LOADING_STEPS", steps)
    monkeypatch.setattr(sparse, "STARTING_STEPS", steps)
    monkeypatch.setattr("docsim_xml.measures.scorer.CACHED_CELLS", 100)
    random = np.random.default_rng(4)
    words = 30 if request.param == "dense" else 5000
    texts = [random.zipf(1.2, random.integers(1, 60)) % words for _ in range(80)]
    return Tokens.of([list(map(str, text)) for text in (*texts, texts[0][::-1])])


def scorer(tokens, measure, weighting="counts"):
    return MEASURES[measure].scorer([], tokens, Family(measure=measure, weighting=weighting))


def assert_gives(scorer, similarities, distances=None):
    everyone, some = np.arange(scorer.size), np.array([5, 0, 17])
    found = scorer.matrix(everyone)
    np.testing.assert_allclose(found, similarities, atol=1e-8)
    np.testing.assert_allclose(scorer.block(some, everyone[3:]), similarities[some, 3:], atol=1e-8)
    assert found[0, -1] == 1
    assert (found.diagonal() == 1).all()
    assert scorer.identities()[0] == scorer.identities()[-1] != scorer.identities()[1]
    if distances is not None:
        np.testing.assert_allclose(scorer.distances(some, everyone), distances[some], atol=1e-7)


def test_published_values():
    assert compare(*SUN, measure="cosine", **AS_TYPED).similarity == pytest.approx(0.4558423)
    assert compare(*SUN, measure="manhattan", **AS_TYPED).distance == 10
    assert compare(*SUN, measure="euclidean", **AS_TYPED).distance == pytest.approx(3.1622777)
    assert compare(*SUN, measure="cosine", weighting="tfidf").similarity == pytest.approx(0.6787552)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_weighted_measures_agree_with_the_peers(tokens, weighting):
    vectors = WEIGHTINGS[weighting](tokens.counts.toarray().astype(float))
    assert_gives(scorer(tokens, "cosine", weighting), cosine_similarity(vectors))
    for measure, metric, order in ("euclidean", "euclidean", 2), ("manhattan", "cityblock", 1):
        distances, norms = cdist(vectors, vectors, metric), np.linalg.norm(vectors, order, axis=1)
        expected = 1 - distances / (norms[:, None] + norms)
        assert_gives(scorer(tokens, measure, weighting), expected, distances)


def test_deltas_agree_with_the_peers(tokens):
    z_scores = StandardScaler().fit_transform(normalize(tokens.counts.toarray(), "l1"))
    distances = cdist(z_scores, z_scores, "cityblock") / z_scores.shape[1]
    assert_gives(scorer(tokens, "delta"), 1 / (1 + distances), distances)
    cosines = cosine_similarity(z_scores)
    assert_gives(scorer(tokens, "cosine-delta"), (1 + cosines) / 2, 1 - cosines)


def test_delta_takes_frequencies_among_all_words():
    texts = ["a a b x y z", "a b b", "a a a b w"]
    z_scores = StandardScaler().fit_transform([[2 / 6, 1 / 6], [1 / 3, 2 / 3], [3 / 5, 1 / 5]])
    found = matrix([f"<p>{text}</p>" for text in texts], measure="delta", most_frequent=2)
    expected = 1 / (1 + cdist(z_scores, z_scores, "cityblock") / 2)
    np.testing.assert_allclose(found.similarity, expected)


@pytest.mark.parametrize("measure", ["delta", "cosine-delta"])
def test_deltas_where_nothing_varies(measure):
    texts = ["<p>a b c</p>", "<p>c b a</p>", "<p>a a b b c c</p>"]
    assert (matrix(texts, measure=measure).similarity == 1).all()


def test_the_average_document_is_neutral_under_cosine_delta():
    found = matrix(["<p>a a a b</p>", "<p>a b b b</p>", "<p>a b</p>"], measure="cosine-delta")
    assert found.similarity.tolist() == [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]


@pytest.mark.parametrize("measure", ["delta", "cosine-delta"])
def test_deltas_are_refused_for_two_documents(measure):
    with pytest.raises(UsageError, match="two documents"):
        compare(*SUN, measure=measure)


def test_one_word_in_a_long_text_is_a_distance_of_one():
    text = "the old house " * 30_000
    for measure in ("euclidean", "manhattan"):
        found = compare(passage(text), passage(text + "house"), measure=measure)
        assert found.distance == 1
        assert found.similarity < 1


@pytest.mark.parametrize("measure", ["cosine", "euclidean", "manhattan", "delta", "cosine-delta"])
def test_documents_with_no_features_give_no_nan(measure):
    found = scorer(Tokens.of([["a"], [], ["a", "b"], []]), measure, "tfidf").matrix(np.arange(4))
    assert ((found >= 0) & (found <= 1)).all()
