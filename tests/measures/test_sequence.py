import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from edit_tools import assert_prunes_safely, assert_selects_as_the_matrix_does, every, scorer_of
from rapidfuzz.distance import DamerauLevenshtein, Levenshtein
from rapidfuzz.process import cdist

from docsim_xml import matrix
from docsim_xml.errors import UsageError
from docsim_xml.measures.sequence import scorers

MEASURES = ("levenshtein", "damerau", "hamming")
# Three remarks of Wittgenstein's, for which the scores below are published.
REMARKS = (
    "Der Begriff „und so weiter‟ ist äquivalent mit dem Begriffe der Operation.",
    "Der Begriff der Operation ist äquivalent mit dem Begriff „und so weiter‟.",
    "Der Satz ist der Ausdruck der Übereinstimmung und nicht Übereinstimmung mit den "
    "Wahrheitsmöglichkeiten der Elementarsätze.",
)


def similarity(a, b, measure="levenshtein", transform="chars", **options):
    scorer = scorer_of([a, b], measure=measure, transform=transform, **options)
    return scorer.block(np.array([0]), np.array([1]))[0, 0]


def random_texts(seed, count, longest, letters="abc"):
    """Unrelated strings, and near copies of them."""
    rng, texts = random.Random(seed), []
    for _ in range(count):
        text = rng.choices(letters, k=rng.randint(1, longest))
        if texts and rng.random() < 0.4:
            text, place = list(rng.choice(texts)), rng.randrange(longest)
            text[place : place + rng.randint(0, 2)] = rng.choices(letters, k=rng.randint(1, 2))
        texts.append("".join(text))
    return texts


def plain_distance(measure, a, b, costs, table):
    """The textbook recurrences, with a swap across any tokens."""
    insertion, deletion, substitution = costs

    def change(x, y):
        return 0 if x == y else table.get((x, y), table.get((y, x), substitution))

    if measure == "hamming":
        tail = (len(a) - len(b)) * deletion if len(a) > len(b) else (len(b) - len(a)) * insertion
        return sum(map(change, a, b)) + tail
    d = [[i * deletion + j * insertion for j in range(len(b) + 1)] for i in range(len(a) + 1)]
    for i, j in product(range(len(a)), range(len(b))):
        best = min(d[i][j] + change(a[i], b[j]), d[i][j + 1] + deletion, d[i + 1][j] + insertion)
        k, m = a.rfind(b[j], 0, i), b.rfind(a[i], 0, j)
        if measure == "damerau" and k >= 0 and m >= 0:
            between = (i - k - 1) * deletion + (j - m - 1) * insertion
            best = min(best, d[k][m] + between + (insertion + deletion) / 2)
        d[i + 1][j + 1] = best
    return d[-1][-1]


@pytest.fixture(params=["small job", "large job"])
def either_route(request, monkeypatch):
    monkeypatch.setattr(
        scorers, "_WORTH_KERNEL_SECONDS", 0 if request.param == "large job" else 1e9
    )
    monkeypatch.setattr(scorers, "TOKENS_A_TILE", 600)


@pytest.mark.parametrize(
    ("a", "b", "levenshtein", "hamming"),
    [
        ("plagiarism", "plagiarsim", 0.80, 0.80),
        ("nationals", "anational", 0.78, 0),
        ("Ruhrgebiet", "Ruhegebete", 0.70, 0.60),
        ("Merkel", "Markle", 0.50, 0.50),
        ("commas", "come", 0.50, 0.50),
        ("actresses", "recast", 0.22, 0),
        ("thread", "hair", 0.17, 0),
    ],
)
def test_published_words(a, b, levenshtein, hamming):
    assert similarity(a, b) == pytest.approx(levenshtein, abs=0.005)
    assert similarity(a, b, "hamming") == pytest.approx(hamming, abs=0.005)


def test_published_damerau():
    assert similarity("plagiarism", "plagiarsim", "damerau") == 0.9
    assert similarity("Merkel", "Markle", "damerau") == pytest.approx(0.67, abs=0.005)


@pytest.mark.parametrize(
    ("b", "value"), [("axbcdefghi", 0.8), ("fghijabcde", 0), ("jciafgdhbe", 0.3)]
)
def test_published_rearrangements(b, value):
    assert similarity("abcdefghij", b) == value


@pytest.mark.parametrize(
    ("a", "b", "words", "chars"), [(0, 1, 0.42, 0.64), (0, 2, 0.20, 0.32), (1, 2, 0.13, 0.33)]
)
def test_published_remarks(a, b, words, chars):
    pair = REMARKS[a], REMARKS[b]
    assert similarity(*pair, transform="words", case="keep") == pytest.approx(words, abs=0.005)
    assert similarity(*pair) == pytest.approx(chars, abs=0.005)


def test_damerau_is_unrestricted():
    assert similarity("ca", "abc", "damerau") == pytest.approx(1 / 3)


@pytest.mark.parametrize(("transform", "value"), [("e", 1), ("nodes", 3 / 4), ("tags", 5 / 6)])
def test_markup_is_a_sequence_too(transform, value):
    a, b = "<lg><l>it falls</l></lg>", "<lg><l>it rains</l></lg>"
    assert similarity(a, b, transform=transform) == pytest.approx(value)


@pytest.mark.parametrize(
    ("measure", "peer"), [("levenshtein", Levenshtein), ("damerau", DamerauLevenshtein)]
)
def test_agrees_with_rapidfuzz(measure, peer, either_route):
    texts = random_texts(1, 70, 200) + ["a" * length for length in (63, 64, 65, 128, 129)]
    scorer = scorer_of(texts, transform="chars", measure=measure)
    expected = cdist(texts, texts, scorer=peer.distance)
    assert np.array_equal(scorer.distances(*every(scorer)), expected)
    rows, columns = np.array([9, 3, 9]), np.arange(74, 20, -1)
    assert np.array_equal(scorer.distances(rows, columns), expected[np.ix_(rows, columns)])


def test_versions_of_a_long_text(either_route):
    text = "".join(random.Random(2).choices("abcdefgh", k=3000))
    texts = [text[:cut] + "z" + text[cut + cut % 7 :] for cut in range(0, 2700, 300)] + [text[::-1]]
    scorer = scorer_of(texts, transform="chars", measure="levenshtein")
    expected = cdist(texts, texts, scorer=Levenshtein.distance)
    assert np.array_equal(scorer.distances(*every(scorer)), expected)


@pytest.mark.parametrize("table", [{}, {("a", "b"): 0.25, ("d", "a"): 0}])
@pytest.mark.parametrize(
    ("measure", "costs"),
    [
        *product(MEASURES, [(1, 1, 1), (2, 2, 2), (1, 2, 1.5), (0.7, 0.4, 0.333333)]),
        *product(("levenshtein", "hamming"), [(1, 1, 2), (2, 1, 5), (1, 1, 1.5)]),
    ],
)
def test_costs_agree_with_the_plain_recurrence(measure, costs, table, either_route, tmp_path):
    texts = random_texts(3, 16, 9, "abcd")
    options = {"transform": "chars", "measure": measure, "costs": ",".join(map(str, costs))}
    if table:
        options["substitutions"] = tmp_path / "table.csv"
        options["substitutions"].write_text(
            "".join(f"{a},{b},{c}\n" for (a, b), c in table.items())
        )
    scorer = scorer_of(texts, **options)
    expected = [[plain_distance(measure, a, b, costs, table) for b in texts] for a in texts]
    assert np.allclose(scorer.distances(*every(scorer)), expected, rtol=0, atol=1e-9)
    largest = [plain_distance(measure, "x" * len(texts[0]), "y" * len(b), costs, {}) for b in texts]
    scores = scorer.block(np.array([0]), np.arange(len(texts)))
    assert np.allclose(scores, 1 - np.divide(expected[0], largest))


@pytest.mark.parametrize("costs", ["", "1,3,2"])
@pytest.mark.parametrize("measure", MEASURES)
def test_pruned_lists_are_complete(measure, costs):
    texts = random_texts(4, 30, 10, "abcdefghijkl")
    scorer = scorer_of(texts, transform="chars", measure=measure, costs=costs)
    scores = np.vstack([scorer.block(np.array([row]), np.arange(30)) for row in range(30)])
    assert_prunes_safely(scorer, scores, [0, 0.3, 0.75, 1])


@pytest.mark.parametrize("costs", ["1,1,1", "1,3,1", "2,2,1"])
@pytest.mark.parametrize("measure", MEASURES)
def test_no_score_is_above_its_ceiling(measure, costs):
    texts = [*random_texts(5, 200, 7), "abcdefghijkl", "abcedfghjikl", "abcfxdghijkl"]
    scorer = scorer_of(texts, transform="chars", measure=measure, costs=costs)
    rows, columns = every(scorer)
    ceilings = scorer.bounds.block(rows, columns[::-1])
    assert (scorer.block(rows, columns[::-1]) <= ceilings + 1e-12).all()
    assert ceilings.mean() < 0.9


def test_free_substitutions_are_never_pruned(write):
    table = write({"t.csv": "colour,color\ngrey,gray"}) / "t.csv"
    texts = ["grey colour", "gray color", *(f"word{n}" for n in range(30))]
    scorer = scorer_of(texts, measure="levenshtein", substitutions=table)
    assert_prunes_safely(scorer, scorer.block(*every(scorer)), [0.9])


def test_unequal_costs_have_a_direction_but_a_matrix_has_none(caplog):
    there, back = (similarity(*pair, costs="1,3,1") for pair in [("ab", "abc"), ("abc", "ab")])
    assert (there, back) == pytest.approx((2 / 3, 2 / 5))
    scorer = scorer_of(["ab", "abc"], transform="chars", measure="levenshtein", costs="1,3,1")
    scores = scorer.matrix(np.arange(2))
    assert scores[0, 1] == scores[1, 0] == pytest.approx((there + back) / 2)
    assert "mean of both directions" in caplog.text


@pytest.mark.parametrize(
    "table",
    [
        "colour,color,0.5\n",
        "\ufeffOld;New;Cost\r\nColor;COLOUR;0,5\r\n\r\n",
        "Spellings\nfrom\tto\tcost\ncolour\tcolor\t.5\ta note\n",
        "colour, color, 0.9\ncolor, colour, 0.5\nabsent, words, 0\n",
    ],
)
def test_tables_as_they_are_saved(table, write):
    path = write({"t.csv": table}) / "t.csv"
    assert similarity("The colour", "the Color", transform="words", substitutions=path) == 0.75


def test_a_table_is_stemmed_with_the_text(write):
    options = {"stem": "english", "substitutions": write({"t.csv": "sleeping,dozing"}) / "t.csv"}
    assert similarity("he sleeps", "he dozed", transform="words", **options) == 1


def test_a_table_that_changes_nothing_says_so(write, caplog):
    similarity("a b", "a c", transform="words", substitutions=write({"t.csv": "u,v"}) / "t.csv")
    assert "changes nothing" in caplog.text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("a,b,0.5\nc,d,cheap", "line 2"),
        ("a,b,-1\nc,d,0", "line 1"),
        ("a,b,0,5", "line 1"),
        ("a,b\nc", "line 2"),
        ("a,b,3", "more than an ordinary"),
    ],
)
def test_bad_tables_name_the_line(table, cause, write):
    with pytest.raises(UsageError, match=cause):
        similarity("ab", "cd", substitutions=write({"t.csv": table}) / "t.csv")


@pytest.mark.parametrize(
    "costs", ["1,1", "1,1,0", "1,-1,1", "a,b,c", "1,1,nan", "1,1,1e99", "1,1,0,5"]
)
def test_bad_costs(costs):
    with pytest.raises(UsageError, match="three numbers"):
        similarity("ab", "cd", costs=costs)


def test_damerau_refuses_costs_that_it_cannot_be_exact_for():
    with pytest.raises(UsageError, match="`measure` levenshtein"):
        similarity("ab", "ba", "damerau", costs="1,1,2")


@pytest.mark.parametrize("measure", ["levenshtein", "tree-edit"])
def test_a_small_job_does_not_load_the_compiler(measure):
    job = f"""
import docsim_xml, sys
assert docsim_xml.matrix(['<a>b c</a>', '<a><b/>c</a>'], measure='{measure}').similarity[0, 1] < 1
assert 'numba' not in sys.modules
"""
    subprocess.run([sys.executable, "-c", job], check=True)


def test_the_nearest_from_half_the_pairs_are_those_of_the_matrix(monkeypatch):
    monkeypatch.setattr("docsim_xml.measures.pairwise._WHOLE_CELLS", 0)
    monkeypatch.setattr("docsim_xml.measures.pairwise.BLOCK_CELLS", 400)
    draw = np.random.default_rng(0)
    texts = [" ".join(draw.choice(list("abcd"), draw.integers(1, 8))) for _ in range(60)]
    found = matrix([f"<p>{text}</p>" for text in texts], measure="levenshtein")
    monkeypatch.setattr(found.study.scorer, "_share_unpruned", lambda *_: 1)
    assert_selects_as_the_matrix_does(found.study.scorer, found.similarity, [0.2])
