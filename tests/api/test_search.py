"""`search`, with a file and with a typed passage."""

import random

import pytest

from docsim_xml import DocsimError, load, matrix, search

ARTICLES = "testbed:articles"


@pytest.mark.parametrize("recipe", ["versions", "topic", "style", "form"])
def test_a_file_of_the_corpus_scores_as_in_the_matrix(recipe):
    scores = matrix(ARTICLES, recipe)
    row = dict(zip(scores.names, scores.similarity[scores.names.index("tide-1")], strict=True))
    del row["tide-1"]
    found = search(f"{ARTICLES}/tide-1", ARTICLES, recipe, top=99)
    assert dict(found) == pytest.approx(row)
    assert [hit.similarity for hit in found] == pytest.approx(sorted(row.values(), reverse=True))


def test_another_file_of_the_same_name_is_listed(write):
    query = write({"a.xml": "<p>one two</p>"}, "elsewhere") / "a.xml"
    corpus = write({"a.xml": "<p>one two</p>", "b.xml": "<p>three</p>"})
    assert search(query, corpus).hits == [("a", 1), ("b", 0)]


@pytest.mark.parametrize("seed", range(10))
def test_a_passage_scores_the_share_of_its_runs_that_is_found(seed):
    def runs(words):
        return {tuple(words[i : i + n]) for n in (2, 3) for i in range(len(words) - n + 1)}

    chance = random.Random(seed)
    texts = {f"d{n}": chance.choices("abfglmn", k=chance.randint(1, 25)) for n in range(12)}
    query = chance.choices("abfgr", k=chance.randint(2, 7))
    corpus = {name: f"<p>{' '.join(words)}</p>" for name, words in texts.items()}
    expected = {name: len(runs(query) & runs(t)) / len(runs(query)) for name, t in texts.items()}
    assert dict(search(" ".join(query), corpus, top=12)) == pytest.approx(expected)


def test_a_passage_finds_its_long_source_before_a_short_phrase():
    corpus = {"short": "<p>He said.</p>", "long": f"<p>{'la ' * 500}so he said to the king</p>"}
    assert search("So, he said to a king", corpus).hits[0].document == "long"


@pytest.mark.parametrize("query", ["Gnomon", "called the gnomon.", "the gnomon and/or the dials"])
def test_short_passages(query):
    assert search(query, ARTICLES).hits[0].document == "sundial"


def test_a_passage_under_other_recipes():
    assert search("wind sails corn", ARTICLES, "topic").hits[0].document == "windmill"
    assert search("a b", {"x": "<p>a c</p>"}, transform="words", measure="Js").hits == [
        ("x", 1 / 3)
    ]


def test_units(write):
    folder = write(
        {"a.xml": "<d><p>one two</p><p>one two three</p></d>", "b.xml": "<d><p>one two</p></d>"}
    )
    assert [hit.document for hit in search(f"{folder}/a.xml#1", folder, unit="p")] == ["b#1", "a#2"]
    assert [hit.document for hit in search(folder / "a.xml", folder, unit="p")] == ["b#1"]
    assert search("<l>one two three</l>", folder, unit="p").hits[0] == ("a#2", 1)


def test_a_document_of_a_loaded_corpus_is_not_its_own_hit():
    corpus = load(ARTICLES)
    assert search(corpus.documents[-2], corpus).hits[0].document == "tide-1"


def test_the_terminal_gives_the_passage_and_its_line(cli):
    status, out, _ = cli("search", "Soaked in lime for several weeks", ARTICLES)
    assert status == 0
    assert "versions" in out
    assert "“soaked in lime for several” (line 14)" in out
    assert "No document has anything" in cli("search", "zebra crossing", ARTICLES).out


def test_outputs(cli, tmp_path):
    outputs = "-o", "s.csv", "-o", "s.svg", "--save-recipe", "r.toml"
    assert cli("search", "soaked in lime", ARTICLES, "--top", 1, *outputs).status == 0
    assert (tmp_path / "s.csv").read_text() == "document,similarity\nparchment-3,1.000000\n"
    assert "parchment-3" in (tmp_path / "s.svg").read_text()
    assert search("soaked in lime", ARTICLES, tmp_path / "r.toml").hits[0] == ("parchment-3", 1)


def test_the_query_is_never_overwritten(write, link):
    query = write({"q.xml": "<p>the tide</p>"}) / "q.xml"
    link(query.parent / "q.csv", query)
    with pytest.raises(DocsimError, match="one of the inputs"):
        search(query, ARTICLES).save(query.parent / "q.csv")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("my peom.xml", ARTICLES), 1, "no file or folder"),
        (("poems/tide", ARTICLES), 1, "no file or folder"),
        (("?!", ARTICLES), 1, "no words"),
        (("", ARTICLES), 1, "no words"),
        ((ARTICLES, ARTICLES), 2, "holds 12 documents"),
        (("tide", ARTICLES, "--top", 0), 2, "from 1"),
        ((f"{ARTICLES}/cork", f"{ARTICLES}/cork"), 1, "but the query itself"),
    ],
)
def test_mistakes(cli, arguments, status, message):
    outcome = cli("search", *arguments)
    assert (outcome.status, message in outcome.err) == (status, True)


@pytest.mark.parametrize("query", ["soaked in lime for several days", f"{ARTICLES}/tide-1"])
def test_a_recipes_name_never_changes_a_score(query, tmp_path):
    found = search(query, ARTICLES, "versions")
    saved = found.save_recipe(tmp_path / "mine.toml")
    saved.write_text(saved.read_text().replace('name = "versions"', 'name = "mine"'))
    renamed = search(query, ARTICLES, saved)
    assert (renamed.recipe.name, renamed.hits) == ("mine", found.hits)


@pytest.mark.parametrize(
    ("name", "options"),
    [("song-thaw", {}), ("song-thaw", {"unit": "l"}), ("song-thaw#2", {"unit": "l"})],
)
def test_a_documents_name_stands_for_the_document(name, options):
    found = search(name, "testbed:poems", **options)
    assert found.hits == search(f"testbed:poems/{name}", "testbed:poems", **options).hits
    assert f"the document named {name}" in " ".join(found.notes())


def test_names_in_folders_and_in_memory_and_the_word_that_is_also_a_name(write):
    texts = {
        "1818/ch2": "<p>a cork floats</p>",
        "1831/ch2": "<p>a cork sinks</p>",
        "cork": "<p>x</p>",
    }
    for corpus in (texts, write({f"{name}.xml": text for name, text in texts.items()})):
        half = pytest.approx(0.5, abs=0.05)
        assert search("1818/ch2", corpus).hits == [("1831/ch2", half), ("cork", 0)]
        assert [hit.similarity for hit in search("cork", corpus)] == [0, 0]
        assert [hit.similarity for hit in search("cork.", corpus)] == [1, 1, 0]
