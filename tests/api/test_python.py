"""The API does what a Python programmer would guess, or says why not."""

import pickle

import numpy as np
import pytest

import docsim_xml
from docsim_xml import DocsimError, Recipe, UsageError, cluster, count_features, load, matrix

POEMS = "testbed:poems"
EDITION = """<TEI><teiHeader><listWit><witness xml:id="A"/><witness xml:id="B"/><witness xml:id="C"/>
<witness xml:id="D"/></listWit></teiHeader><text><lg>
<l>the <app><lem wit="#A #B">rain falls softly on</lem><rdg wit="#C #D">snow lies deep upon</rdg></app> town</l>
<l>and <app><lem wit="#A #B #C">all</lem><rdg wit="#D">half</rdg></app> the lamps are down</l>
</lg></text></TEI>"""


def test_the_matrix_of_counts_has_every_family_and_names_its_rows():
    found = count_features(POEMS, "form")
    assert found.matrix.shape == (len(found.names), len(found.vocabulary))
    assert {each.split(":")[0] for each in found.vocabulary} >= {"line-count", "rhyme-scheme"}
    row = found.matrix.toarray()[found.names.index("song-thaw")]
    alone = count_features(f"{POEMS}/song-thaw", "form").counts
    assert {name: n for name, n in zip(found.vocabulary, row, strict=True) if n} == alone


@pytest.mark.parametrize("families", ["form", ["form"], (), None])
def test_a_recipe_is_not_made_from_a_name(families):
    with pytest.raises(UsageError, match='recipe="form"'):
        Recipe(families)


def test_a_corpus_is_indexed_by_place_and_name():
    corpus = load(POEMS)
    documents = list(corpus)
    assert (corpus[0], corpus[-1], corpus[np.int64(1)]) == tuple(documents[i] for i in (0, -1, 1))
    assert list(corpus[2:4]) == documents[2:4]
    assert corpus["song-thaw"].file.endswith("song-thaw.xml")
    with pytest.raises(KeyError):
        corpus["song"]


def test_a_matrix_is_an_array():
    found = matrix(POEMS, transform="e")
    assert np.asarray(found).tolist() == found.similarity.tolist()
    assert np.asarray(found, np.float32).dtype == np.float32
    assert not np.shares_memory(np.array(found), found.similarity)


@pytest.mark.parametrize("value", ["three", 2.5j, -1, [3], True])
@pytest.mark.parametrize(
    ("function", "keyword"),
    [
        *(("cluster", each) for each in ("groups", "width", "figure", "links", "grouping")),
        *(("cluster", each) for each in ("thresholds", "recipe", "labels")),
        *(("pairs", each) for each in ("min", "top", "min_words", "most_frequent")),
        ("evaluate", "sample"),
        ("search", "top"),
    ],
)
def test_a_value_of_the_wrong_kind_is_a_usage_error(function, keyword, value):
    sources = ["rain", POEMS] if function == "search" else [POEMS]
    with pytest.raises(UsageError, match="(?i)" + keyword.removesuffix("s")):
        getattr(docsim_xml, function)(*sources, **{keyword: value})


def test_a_number_in_quotes_is_refused():
    with pytest.raises(UsageError, match="`groups` takes a whole number from 1, not '3'"):
        cluster(POEMS, groups="3")


def test_an_error_names_keywords_in_python_and_flags_in_the_shell(cli):
    with pytest.raises(UsageError) as refusal:
        matrix(POEMS, transform="p", stop_words="english")
    said = "{} does not apply to Jb on p. It does with {} words."
    assert str(refusal.value) == said.format("`stop_words`", "`transform`")
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
    err = cli("matrix", POEMS, "--transform", "p", "--stop-words", "english").err
    assert err == f"Error: {said.format('--stop-words', '--transform')}\n"


@pytest.mark.parametrize("name", ["a--b.xml", "draft --old.xml", "x/--unit/a.xml", "'--unit'"])
def test_a_users_hyphens_are_no_flags(name):
    assert str(DocsimError(f"Cannot read {name}.")) == f"Cannot read {name}."


@pytest.mark.parametrize("function", [cluster, matrix])
def test_witnesses_are_compared_by_their_wording_unless_told_otherwise(function):
    def is_said(result):
        return any("the recipe is versions" in note for note in result.notes())

    for result in (function(EDITION, witness="all"), function(load(EDITION, witness="all"))):
        assert (result.recipe.name, is_said(result)) == ("versions", True)
    for result in (
        function(EDITION, "form", witness="all"),
        function(EDITION, witness="all", transform="words"),
        function(POEMS),
    ):
        assert result.recipe.name != "versions"
        assert not is_said(result)
