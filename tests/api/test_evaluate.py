"""`evaluate`, against scikit-learn's figures."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, average_precision_score, cohen_kappa_score

from docsim_xml import DocsimError, UsageError, cluster, evaluate, matrix
from docsim_xml.attribution.agreement import adjusted_rand_index, agreement
from docsim_xml.read.labels import read_labels

POEMS = "testbed:poems", "testbed:poems/labels.csv"
ALWAYS = {
    *("form", "versions", "topic", "style", "encoding"),
    *("Os on p", "Jb on e", "Jb on e, 1-5-grams", "Js on words", "Cs on words, 2-grams"),
    "cosine on words, weighting tfidf",
}


def by_recipe(evaluation):
    return {each.recipe: each for each in evaluation}


@pytest.fixture(scope="module")
def poems():
    return evaluate(*POEMS)


@pytest.mark.parametrize("seed", range(20))
def test_adjusted_rand_index(seed):
    random = np.random.default_rng(seed)
    a, b = random.integers(random.integers(1, 6), size=(2, random.integers(2, 30)))
    assert adjusted_rand_index(a, b) == pytest.approx(adjusted_rand_score(a, b))


@pytest.mark.parametrize(
    "options",
    [
        {"transform": "p", "measure": "Os"},
        {"transform": "m", "measure": "Jb"},
        {"transform": "words", "measure": "Hb"},
        {"measure": "cosine", "weighting": "tfidf"},
        {"recipe": "form"},
    ],
)
def test_figures_agree_with_plain_ones(poems, options):
    scores = matrix(POEMS[0], **options)
    labels = np.array([name.partition("-")[0] for name in scores.names])
    nearest, precisions = [], []
    for number, row in enumerate(scores.similarity):
        others, right = np.delete(row, number), np.delete(labels == labels[number], number)
        nearest.append(right[others == others.max()].mean())
        precisions.append(average_precision_score(right, others))
    ari = adjusted_rand_score(labels, cluster(POEMS[0], groups=5, **options).grouping.labels)
    found = by_recipe(poems)[str(scores.recipe)]
    assert found[1:5] == pytest.approx((ari, np.mean(nearest), np.mean(precisions), 0))


def test_metre_is_ranked_where_the_corpus_is_verse_or_if_it_is_asked_for(poems):
    prose = own_words(4), {"t0": "a", "t1": "a", "t2": "b"}
    assert "metre" in by_recipe(poems)
    assert "metre" not in by_recipe(evaluate(*prose))
    assert by_recipe(evaluate(*prose, "metre"))["metre"].unscored == 3


def own_words(count):
    """Texts that share no word, so that only the samples of one are alike."""
    random = np.random.default_rng(0)
    words = (" ".join(f"t{n}w{w}" for w in random.integers(40, size=300)) for n in range(count))
    return {f"t{n}": f"<p>{text}</p>" for n, text in enumerate(words)}


@pytest.mark.parametrize("unit", ["100-words", "100-words-every-50"])
def test_the_samples_of_a_text_do_not_vouch_for_each_other(unit):
    texts = own_words(8)
    labels = {name: "ab"[number % 2] for number, name in enumerate(texts)}
    found = by_recipe(evaluate(texts, labels, unit=unit))[f"Js on words (unit {unit})"]
    assert found.nearest_neighbour == pytest.approx(3 / 7)
    assert len(found.no_better_than_chance.split()) == 3
    contrast = cluster(texts, "topic", labels=labels, unit=unit).contrast
    assert (contrast.shuffled, contrast.differ) == ("texts", False)


def test_the_samples_of_one_text_a_label_can_judge_nothing():
    texts, labels = own_words(2), {"t0": "a", "t1": "b"}
    assert cluster(texts, "topic", labels=labels, unit="50-words-every-20").contrast.differ is None
    with pytest.raises(UsageError, match="two texts with one label"):
        evaluate(texts, labels, unit="100-words")


def test_the_index_leaves_out_the_pairs_within_a_text():
    a, b, texts = np.random.default_rng(0).integers(4, size=(3, 30))
    apart = [(i, j) for i, j in combinations(range(30), 2) if texts[i] != texts[j]]
    together = ([each[i] == each[j] for i, j in apart] for each in (a, b))
    assert adjusted_rand_index(a, b, texts) == pytest.approx(cohen_kappa_score(*together))


def test_a_recipe_that_sees_nothing_gains_nothing_from_the_order_of_names():
    corpus = {f"{number:03}": f"<p>w{number}</p>" for number in range(120)}
    for size in (30, 60):
        found = by_recipe(evaluate(corpus, {name: int(name) // size for name in corpus}))
        assert abs(found["Js on words"].ari) < 0.1


def test_the_best_comes_first(poems):
    assert by_recipe(poems).keys() >= ALWAYS
    assert [each.ari for each in poems] == sorted((each.ari for each in poems), reverse=True)
    assert str(poems.recipe) == poems.ranking[0].recipe == "form"


def test_own_choices_are_added_and_leave_the_baselines_alone(poems):
    found = by_recipe(evaluate(*POEMS, transform=["e", "words"], measure=["Js", "db"], ngrams=3))
    added = {f"{m} on {t}, 3-grams" for m in ("Js", "Db") for t in ("e", "words")}
    assert found.keys() - by_recipe(poems).keys() == added
    assert found.items() >= by_recipe(poems).items()
    assert len(evaluate(*POEMS, "form").ranking) == len(poems.ranking)
    assert "topic (stem english)" in by_recipe(evaluate(*POEMS, stem="english"))


def test_unscored_documents_are_misses_and_unlabelled_ones_take_no_part():
    texts = {"a1": "a a", "a2": "a a", "b1": "b b", "b2": "", "stray": "a a", "own": "c c"}
    corpus = {name: f"<p>{text}</p>" for name, text in texts.items()}
    found = by_recipe(evaluate(corpus, {name: name[0] for name in texts if name != "stray"}))
    assert found["Js on words"][1:5] == pytest.approx((8 / 13, 0.5, 0.5, 1))
    assert found["Os on p"][1:5] == (0, 0, 0, 5)


def test_a_recipe_that_needs_more_documents_does_not_stop_the_rest():
    corpus = {"a": "<p>x y</p>", "b": "<p>x z</p>", "c": "<p><lb/></p>"}
    found = by_recipe(evaluate(corpus, {"a": "text", "b": "text", "c": "blank"}))
    assert found["Js on words"].nearest_neighbour == 1
    assert found["style"].unscored == 3


@pytest.mark.parametrize("labels", [{"cork": "a", "canal": "a"}, {"cork": "a", "canal": "b"}])
def test_labels_that_can_judge_nothing(labels):
    with pytest.raises(UsageError, match="at least two groups"):
        evaluate("testbed:articles", labels)


def test_the_command(cli, tmp_path):
    job = "evaluate", "testbed:vocabularies", "--labels", "testbed:vocabularies/topics.csv"
    assert cli(*job, "--measure", "Js", "-o", "e.csv", "--save-recipe", "best.toml").status == 0
    header, best, *rest = (tmp_path / "e.csv").read_text().splitlines()
    assert (
        header
        == "recipe,ari,nearest_neighbour,mean_average_precision,unscored,no_better_than_chance"
    )
    assert best == "versions,1.000000,1.000000,1.000000,0,"
    assert "topic,1.000000,1.000000,1.000000,0," in rest
    assert any(row.startswith("Js on e,") for row in rest)
    assert "wording" in (tmp_path / "best.toml").read_text()
    assert "5 labels on 42 documents" in cli(*job).out


def test_a_large_corpus_is_judged_by_a_sample_that_keeps_kin_together():
    texts = {
        f"{work}{copy}": f"<p>w{work} x{work} {copy}</p>" for work in range(60) for copy in "ab"
    }
    found = evaluate(texts, {name: name[:-1] for name in texts}, sample=20)
    assert by_recipe(found)["Js on words"][1:5] == (1, 1, 1, 0)
    assert "10 labels on a sample of 20 of 120 documents" in repr(found)
    assert found.notes()[0].startswith("Read 120 documents")
    assert "`sample` 120 takes all" in found.notes()[-1]


def test_a_sample_too_big_for_the_memory_is_refused_before_any_scoring(monkeypatch):
    monkeypatch.setattr("docsim_xml.measures.budget.memory_size", lambda: 10_000)
    monkeypatch.setattr("docsim_xml.scoring.candidates.study", None)
    with pytest.raises(DocsimError, match="Evaluating 30 documents needs"):
        evaluate(*POEMS)


def test_style_fares_as_when_it_is_read_by_itself(poems):
    alone = matrix(POEMS[0], "style").study
    labels = read_labels(POEMS[1], alone.corpus.documents).values
    assert by_recipe(poems)["style"] == agreement(alone, labels)
