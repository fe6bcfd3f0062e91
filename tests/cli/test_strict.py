"""Every command says what it skipped or could not match, and under --strict stops for it."""

import pytest

LINES = ["the rain falls on the {} hill", "and all the {} river runs", "to meet the {} sea again"]
COLOURS = ["green", "grey", "white", "black", "brown", "blue"]
COMMANDS = [
    "cluster", "pairs", "matrix", "collate", "reuse", "catalogue", "text", "features",
    "features --transform words", "search rain", "classify --labels labels.csv",
    "evaluate --labels labels.csv",
]  # fmt: skip


@pytest.fixture
def corpus(write):
    poem = "<TEI><text><body><lg><l>" + "</l><l>".join(LINES) + "</l></lg></body></text></TEI>"
    labels = "".join(f"{each},{number % 2}\n" for number, each in enumerate(COLOURS[1:]))
    write({"labels.csv": labels}, ".")
    return write({f"{each}.xml": poem.replace("{}", each) for each in COLOURS})


@pytest.mark.parametrize("command", [*COMMANDS, "oddities"])
def test_a_skipped_file(cli, corpus, command):
    (corpus / "torn.xml").write_text("<TEI>")
    status, _, err = cli(*command.split(), corpus)
    assert (status, err.count("torn.xml, line 1")) == (0, 1)
    status, out, err = cli(*command.split(), corpus, "--strict")
    assert (status, out, err.count("torn.xml, line 1")) == (1, "", 1)


@pytest.mark.parametrize("command", [*COMMANDS, "compare"])
def test_an_option_that_matches_nothing(cli, corpus, command):
    paths = sorted(corpus.iterdir())[:2] if command == "compare" else [corpus]
    status, _, err = cli(*command.split(), *paths, "--remove", "sp")
    assert (status, err.count("--remove sp matches nothing")) == (0, 1)
    status, out, err = cli(*command.split(), *paths, "--remove", "sp", "--strict")
    assert (status, out, err.count("--remove sp matches nothing")) == (1, "", 1)


def test_search_says_what_is_amiss_in_its_query(cli, corpus, write):
    query = write({"q.xml": "<TEI><text><p>the rain falls<note>&a;</note></p></text></TEI>"}, "q")
    assert "the entity 'a' is not declared" in cli("search", query / "q.xml", corpus).err


def test_compare_names_a_file_skipped_beside_one_of_its_two(cli, corpus, write):
    side = write({"a.xml": "<l>the rain falls</l>", "torn.xml": "<l>"}, "side")
    assert "torn.xml, line 1" in cli("compare", side, corpus / "grey.xml").err
