"""`classify`: a label where the evidence allows, and none elsewhere."""

import json
import re
from collections import Counter

import numpy as np
import pytest
from samples import tei

from docsim_xml import DocsimError, UsageError, classify, count_features, load, matrix
from docsim_xml.attribution import recipes
from docsim_xml.attribution.impostors import Impostors
from docsim_xml.attribution.recipes import classifier
from docsim_xml.read.labels import read_labels

KNOWN = {
    "limerick-goat": "limerick",
    "clerihew-handel": "clerihew",
    "song-thaw": "song",
    "prose-maps": "prose",
    "drama-will-part": "drama",
}
WORDS = {"transform": "words", "measure": "Js"}


def writings(authors, each, seed, words=1500):
    """Texts in one language of 300 words, each author with rates of their own."""
    draw, texts = np.random.default_rng(seed), {}
    for author in authors:
        habits = draw.lognormal(0, 0.35, 300) / np.arange(1, 301)
        for number in range(each):
            rates = habits * draw.lognormal(0, 0.25, 300)
            chosen = draw.choice(300, words, p=rates / rates.sum())
            texts[f"{author}{number}"] = f"<p>{' '.join(f'w{n}' for n in chosen)}</p>"
    return texts


def first(texts, authors, number):
    return {name: name[0] for name in texts if name[0] in authors and int(name[1:]) < number}


def test_one_example_of_each_form_labels_the_clear_cases_and_says_so():
    found = classify("testbed:poems", KNOWN)
    assert found.labels.keys() == {each.name for each in load("testbed:poems")} - KNOWN.keys()
    given = {name: label for name, label in found.labels.items() if label}
    assert len(given) >= 20
    assert all(name.startswith(label) for name, label in given.items())
    assert set(found.to_pandas().confidence) == {None}
    assert "too few labelled documents" in " ".join(found.notes())


def test_the_similarity_is_that_of_the_nearest_labels_example():
    scores = matrix("testbed:poems", "topic")
    examples = {label: scores.names.index(name) for name, label in KNOWN.items()}
    for row in classify("testbed:poems", KNOWN, "topic").to_pandas().itertuples():
        expected = scores.similarity[scores.names.index(row.document), examples[row.nearest_label]]
        assert row.similarity == pytest.approx(expected)


def test_standings_against_plain_arithmetic():
    scores = matrix(writings("ab", 4, 0), "style")
    plain, examples, everyone = scores.similarity, [0, 1, 2], np.arange(8)

    def likeness(document):
        others = sorted((plain[document, e] for e in examples if e != document), reverse=True)
        return np.average(others, weights=[rank**-0.5 for rank in range(1, len(others) + 1)])

    expected = np.array([likeness(document) for document in everyone])
    rows = [np.delete(plain[document], document) for document in everyone]
    for_label = (expected - expected.mean()) / expected.std()
    for_document = (expected - np.mean(rows, axis=1)) / np.std(rows, axis=1)
    impostors = Impostors(scores.study.scorer, [np.array(examples)])
    found = impostors.standing(everyone, impostors.likeness(everyone))
    assert found.ravel() == pytest.approx(np.minimum(for_label, for_document))


@pytest.mark.parametrize(("authors", "each"), [("ab", 6), ("abc", 4), ("abcdefgh", 2)])
def test_known_authors_are_named_and_absent_ones_are_not(authors, each):
    known, absent = [], []
    for seed in range(20):
        texts = writings(authors, each + 1, seed) | writings("wxyz", 1, 100 + seed)
        texts["poem"] = "<p>" + "a song in quite another tongue " * 20 + "</p>"
        labels = classify(texts, first(texts, authors, each), "style").labels
        assert labels.pop("poem") is None
        known += [label == name[0] for name, label in labels.items() if name[0] in authors]
        absent += [bool(label) for name, label in labels.items() if name[0] not in authors]
    assert np.mean(known) >= 0.85
    assert np.mean(absent) <= 0.06


def test_labels_that_mean_nothing_label_nothing():
    for seed in range(10):
        texts = writings("a", 40, seed, 300)
        labels = {name: "xyz"[number % 3] for number, name in enumerate(list(texts)[:24])}
        assert set(classify(texts, labels, "style").labels.values()) == {None}


def test_a_recipe_that_cannot_tell_the_labels_apart_names_one_that_can():
    texts = writings("abc", 5, 0)
    found = classify(texts, first(texts, "abc", 4))
    assert set(found.labels.values()) == {None}
    assert "form cannot tell these labels apart. Use `recipe` style" in found.notes()[-1]


def test_a_tiny_corpus_gets_nearest_labels_only():
    texts = {"a": "x", "b": "y", "near": "x z", "stranger": "z", "empty": ""}
    corpus = {name: f"<p>{text}</p>" for name, text in texts.items()}
    found = classify(corpus, {"a": "one", "b": "two", "empty": "two"}, **WORDS)
    assert list(found.table().rows) == [
        ("near", None, 0.5, None, "one", "too few labelled documents to judge"),
        ("stranger", None, 0, None, None, "like none of the labels"),
    ]
    assert "matched no document" not in " ".join(found.notes())


def test_style_reads_only_what_the_author_wrote():
    play = tei(
        "<head>Act I</head><sp><speaker>COOK</speaker><stage>aside</stage><l>it burns</l></sp>"
    )
    found = count_features(play, "style")
    assert {row[0] for row in found.table().rows} == {"it", "burns"}
    assert not any("matched" in note for note in found.notes())


def test_novels_by_present_and_absent_authors(shared, monkeypatch):
    corpus = load(shared("novels-english"), label_by="author", paratext="omit")
    studied = matrix(corpus, "style").study
    authors = np.array(read_labels(None, studied.documents).values)
    repeated = [name for name, novels in Counter(authors).items() if novels > 2]
    is_present, draw = np.isin(authors, repeated), np.random.default_rng(5)
    lists = recipes._with_longer_lists(studied)  # They are the same whatever the labels.
    monkeypatch.setattr(recipes, "_with_longer_lists", lambda _: lists)
    right, misled = [], []
    for _ in range(30):
        chosen = np.ravel([draw.permutation(np.flatnonzero(authors == a))[:2] for a in repeated])
        judge = classifier(studied, {studied.names[each]: authors[each] for each in chosen})
        for each in judge.verdicts(np.setdiff1d(np.arange(len(authors)), chosen)):
            if is_present[each.document]:
                right.append(each.label == authors[each.document])
            else:
                misled.append(bool(each.label))
    assert np.mean(right) >= 0.85
    assert np.mean(misled) <= 0.06


def test_the_command_gives_its_evidence(cli, write, tmp_path):
    rows = "".join(f"{name}.xml;{label}\n" for name, label in KNOWN.items())
    more = "song-ferry;song\nclerihew-darwin;clerihew\ndrama-gate-part;drama\n"
    labels = write({"labels.csv": f"\ufeffFile;Form\n{rows}{more}"}) / "labels.csv"
    out = cli("classify", "testbed:poems", "--labels", labels).out
    row = next(line for line in out.splitlines() if line.startswith("limerick-baker"))
    assert all(part in row for part in ("limerick-goat", "5 lines", "anapaestic"))
    assert re.search(
        r"Of 6 labelled documents held out in turn, [3-6] get their own label, 0 a", out
    )
    assert (
        cli("classify", "testbed:poems", "--labels", labels, "-o", "c.csv", "-o", "c.json").status
        == 0
    )
    lines = (tmp_path / "c.csv").read_text().splitlines()
    assert (lines[0], len(lines)) == (
        "document,label,similarity,confidence,nearest_label,doubt",
        23,
    )
    evidence = json.loads((tmp_path / "c.json").read_text())["evidence"]
    assert evidence[0]["nearest"] in ("clerihew-handel", "clerihew-darwin")
    status, _, err = cli("classify", "testbed:poems", "--labels", labels, "-o", labels)
    assert (status, "one of the inputs" in err) == (2, True)


def test_evidence_under_topic_is_the_rarest_shared_words():
    texts = {"a": "the bee and the hive", "b": "the ice and the rock", "new": "the hive of the bee"}
    corpus = {name: f"<p>{text}</p>" for name, text in texts.items()}
    (why,) = classify(corpus, {"a": "bees", "b": "ice"}, "topic").evidence()
    assert (why["nearest"], why["in_common"], why["runner_up"]) == ("a", "bee, hive, the", "ice")


def test_mistakes():
    with pytest.raises(UsageError, match="`labels`"):
        classify("testbed:poems")
    with pytest.raises(UsageError, match="has a label already"):
        classify("testbed:poems", "testbed:poems/labels.csv")
    with pytest.raises(DocsimError, match="no words: a"):
        classify({"a": "<p/>", "b": "<p>x</p>", "c": "<p>y</p>"}, {"a": "one"}, **WORDS)
