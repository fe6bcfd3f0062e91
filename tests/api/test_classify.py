"""`classify`: the nearest label and its evidence."""

import json

import pytest

from docsim_xml import DocsimError, UsageError, classify, load, matrix

KNOWN = {
    "limerick-goat": "limerick",
    "clerihew-handel": "clerihew",
    "song-thaw": "song",
    "prose-maps": "prose",
    "drama-will-part": "drama",
}
WORDS = {"transform": "words", "measure": "Js"}


def test_one_example_of_each_form_labels_the_rest():
    labels = classify("testbed:poems", KNOWN).labels
    assert labels.keys() == {each.name for each in load("testbed:poems")} - KNOWN.keys()
    assert sum(name.startswith(label) for name, label in labels.items()) >= 23


def test_the_similarity_is_that_of_the_nearest_example():
    scores = matrix("testbed:poems", "topic")
    examples = [scores.names.index(name) for name in KNOWN]
    for name, label, similarity in classify("testbed:poems", KNOWN, "topic").table().rows:
        row = scores.similarity[scores.names.index(name), examples]
        assert (label, similarity) == (list(KNOWN.values())[row.argmax()], pytest.approx(row.max()))


def test_ties_go_to_the_majority_and_strangers_get_no_label():
    texts = {"a": "x", "b": "x", "c": "x", "tied": "x y", "stranger": "z", "empty": ""}
    corpus = {name: f"<p>{text}</p>" for name, text in texts.items()}
    found = classify(corpus, {"a": "few", "b": "many", "c": "many", "empty": "few"}, **WORDS)
    assert found.labels == {"tied": "many", "stranger": None}
    notes = "\n".join(found.notes())
    assert "two labels: tied." in notes
    assert "alike: stranger." in notes
    assert "matched no document" not in notes


def test_the_command_gives_its_evidence(cli, write, tmp_path):
    rows = "".join(f"{name}.xml;{label}\n" for name, label in KNOWN.items())
    labels = write({"labels.csv": f"\ufeffFile;Form\n{rows}song-ferry;song\n"}) / "labels.csv"
    out = cli("classify", "testbed:poems", "--labels", labels).out
    row = next(line for line in out.splitlines() if line.startswith("limerick-baker"))
    assert all(part in row for part in ("limerick-goat", "5 lines", "rhymed aabba"))
    assert "Of 2 labelled documents tried, 2 get their label" in out
    assert (
        cli("classify", "testbed:poems", "--labels", labels, "-o", "c.csv", "-o", "c.json").status
        == 0
    )
    lines = (tmp_path / "c.csv").read_text().splitlines()
    assert (lines[0], len(lines)) == ("document,label,similarity", 25)
    evidence = json.loads((tmp_path / "c.json").read_text())["evidence"]
    assert evidence[0]["nearest"] == "clerihew-handel"
    status, _, err = cli("classify", "testbed:poems", "--labels", labels, "-o", labels)
    assert (status, "one of the inputs" in err) == (2, True)


def test_evidence_under_topic_is_the_rarest_shared_words():
    texts = {"a": "the bee and the hive", "b": "the ice and the rock", "new": "the hive of the bee"}
    corpus = {name: f"<p>{text}</p>" for name, text in texts.items()}
    (why,) = classify(corpus, {"a": "bees", "b": "ice"}, "topic").evidence()
    assert (why["nearest"], why["in_common"], why["runner_up"]) == ("a", "bee, hive, the", "ice")


def test_mistakes():
    with pytest.raises(UsageError, match="--labels"):
        classify("testbed:poems")
    with pytest.raises(UsageError, match="has a label already"):
        classify("testbed:poems", "testbed:poems/labels.csv")
    with pytest.raises(DocsimError, match="no words: a"):
        classify({"a": "<p/>", "b": "<p>x</p>", "c": "<p>y</p>"}, {"a": "one"}, **WORDS)
