"""`compare`: the scores, and the features and passages behind them."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from lxml import etree

from docsim_xml import DocsimError, UsageError, compare, passage
from docsim_xml.explain.explanation import Edit
from docsim_xml.explain.features import Feature

A = "<lg>\n<l>the rain falls</l>\n<l>on the <hi>old</hi> roof</l>\n</lg>"
B = "<lg>\n<head>Snow</head>\n<l>the snow falls</l>\n<l>on the old roof</l>\n</lg>"
TIDES = "testbed:articles/tide-1", "testbed:articles/tide-2"


def test_features_come_with_counts_and_source_lines():
    found = compare(A, etree.fromstring(B), transform="p", measure="Js")
    assert found.similarity == pytest.approx(1 / 3)
    assert found.features["p"] == [
        Feature("lg/l", 2, 2, [2, 3], [3, 4]),
        Feature("l/hi", 1, 0, [3], []),
        Feature("lg/head", 0, 1, [], [2]),
    ]


def test_passages_come_with_source_lines():
    found = [(str(each), each.line_a, each.line_b) for each in compare(A, B, "versions").passages]
    assert found[0] == ("falls on the old roof", 2, 3)
    assert set(found[1:]) == {("the rain", 2, None), ("snow the snow", None, 2)}


@pytest.mark.parametrize("seed", range(15))
def test_features_and_passages_are_true_of_random_texts(seed):
    chance = random.Random(seed)
    a, b = (chance.choices("abcdef", k=chance.randint(2, 30)) for _ in range(2))
    found = compare(passage(" ".join(a)), passage(" ".join(b)), transform="words", ngrams=2)
    grams = [Counter(f"{x} {y}" for x, y in pairwise(side)) for side in (a, b)]
    listed = {each.feature: (each.count_a, each.count_b) for each in found.features["words"]}
    assert listed == {gram: (grams[0][gram], grams[1][gram]) for gram in grams[0] | grams[1]}
    assert any(p.line_a and p.line_b for p in found.passages) == bool(grams[0] & grams[1])
    for each in found.passages:
        text = "".join(each.words)
        for line, side in (each.line_a, a), (each.line_b, b):
            assert (text in "".join(side)) == bool(line) or (len(text) == 1 and not line)


def test_tree_edit_lists_its_edits():
    found = compare("<a>\n<b/>\n<c/><d/></a>", "<a>\n<c/><d/>\n\n\n<e/></a>", measure="tree-edit")
    assert found.distance == 2
    assert found.edits == [Edit("delete", "b", "", 2, None), Edit("insert", "", "e", None, 5)]


def test_with_no_recipe_several_are_shown(cli):
    found = compare(*TIDES)
    assert found.similarity == found.scores["versions"] == compare(*TIDES, "versions").similarity
    assert (
        found.scores["Js on words"] == compare(*TIDES, transform="words", measure="Js").similarity
    )
    status, out, _ = cli("compare", *TIDES)
    assert status == 0
    for expected in *found.scores, f"{found.similarity:.6f}", "forty feet", "body/p", "prose":
        assert expected in out


def test_an_option_goes_to_the_recipes_that_it_fits():
    scores = compare("<p>The end</p>", "<p>the end</p>", case="keep").scores
    assert scores["Js on words (case keep)"] == pytest.approx(1 / 3)
    assert scores["Os on p"] is None
    with pytest.raises(UsageError, match="costs"):
        compare(A, B, costs="1,1,2")


def test_the_families_of_a_recipe_add_up_to_its_score(cli):
    poems = "testbed:poems/song-thaw", "testbed:poems/limerick-goat"
    out = cli("compare", *poems, "--recipe", "form").out
    rows = out.partition("The weighted mean")[2].partition("\n\n")[0].splitlines()[3:]
    weights, scores = zip(*(map(float, row.split()[1:]) for row in rows), strict=True)
    mean = sum(w * s for w, s in zip(weights, scores, strict=True)) / sum(weights)
    assert mean == pytest.approx(compare(*poems, "form").similarity, abs=1e-3)
    assert "abab cdcd efeef" in out


def test_one_word_has_a_score_under_versions():
    assert compare("<p>Yes.</p>", "<l>yes</l>", "versions").similarity == 1
    assert 0 < compare("<p>Yes.</p>", "<p>Yes, sir.</p>", "versions").similarity < 0.5


def test_a_document_with_no_features_is_named(cli, write):
    folder = write({"empty.xml": "<p><lb/></p>", "a.xml": A})
    with pytest.raises(DocsimError, match="no words: empty"):
        compare(folder / "empty.xml", folder / "a.xml", "versions")
    status, out, err = cli("compare", folder / "empty.xml", folder / "a.xml")
    assert (status, "none" in out, "no words: empty" in err) == (0, True, True)


def test_a_file_with_itself_and_files_of_one_name(write):
    folder = write({"1855/a.xml": A, "1860/a.xml": B})
    assert set(compare(folder / "1855/a.xml", folder / "1855/a.xml").scores.values()) == {1}
    names = compare(folder / "1855/a.xml", folder / "1860/a.xml").study.names
    assert [name[-10:] for name in names] == ["1855/a.xml", "1860/a.xml"]


def test_units_are_named_after_a_hash(cli, write):
    folder = write({"a.xml": A, "b#1.xml": B})
    a, b = f"{folder}/a.xml", f"{folder}/b#1.xml"
    assert compare(f"{a}#2", f"{b}#2", "versions", unit="l").similarity == 1
    for arguments, message in (
        ((a, b, "--unit", "l"), "a.xml#1"),
        ((f"{a}#9", b, "--unit", "l"), "It has: 1, 2"),
        ((f"{a}#1", b), "--unit"),
        ((folder, b), "holds 2 documents"),
    ):
        status, _, err = cli("compare", *arguments)
        assert (status, message in err) == (2, True)


def test_xml_text_is_never_tried_as_a_path(monkeypatch):
    monkeypatch.setattr("docsim_xml.api.corpus.resolved", pytest.fail)
    assert compare('<p rend="#a">it&#x27;s</p>', "<p>it's</p>", "versions").similarity == 1


def test_outputs(cli, tmp_path):
    options = "--measure", "manhattan", "-o", "c.csv", "-o", "c.json", "--save-recipe", "r.toml"
    assert cli("compare", *TIDES, *options).status == 0
    found = compare(*TIDES, tmp_path / "r.toml")
    assert (tmp_path / "c.csv").read_text().splitlines() == [
        "recipe,similarity,distance",
        f"manhattan on words,{found.similarity:.6f},{found.distance:.6f}",
    ]
    words = json.loads((tmp_path / "c.json").read_text())["features"]["words"]
    assert sum(abs(each["count_a"] - each["count_b"]) for each in words) == found.distance


def test_text_is_shown_as_text():
    assert "[red]x" in repr(compare("<p>[red]x</p>", "<p>y</p>", transform="m"))


@pytest.mark.parametrize("options", [("0.8",), ("80%", "--recipe", "versions")])
def test_two_documents_have_no_commonest_words_to_drop(cli, options):
    status, _, err = cli("compare", *TIDES, "--stop-words", *options)
    assert (status, "two documents alone" in " ".join(err.split())) == (2, True)


def test_a_renamed_recipe_is_explained_as_before(tmp_path):
    for name in ("versions", "form", "encoding"):
        found = compare(*TIDES, name)
        saved = found.save_recipe(tmp_path / f"{name}.toml")
        saved.write_text(saved.read_text().replace(f'name = "{name}"', f'name = "{name.upper()}"'))
        assert repr(compare(*TIDES, saved)) == repr(found).replace(f"\n{name}", f"\n{name.upper()}")
