"""The measure `wording`: against its definition, in several scripts, and through its kernel."""

import math
import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from edit_tools import assert_selects_as_the_matrix_does

from docsim_xml import compare, load, matrix, pairs, search
from docsim_xml.features.spelling import plain_forms, skeleton
from docsim_xml.measures import tasks, wording

WORDS = ["".join(each) for each in product("bdlmr", "ae", ("", "n", "nn", "sto", "lking"))]


def texts_of(seed, count, longest):
    """Random texts by Zipf's law, with copies, revisions and excerpts."""
    chance, texts = random.Random(seed), []
    for _ in range(count):
        length = round(longest ** chance.random())
        words = chance.choices(WORDS, [1 / rank for rank in range(1, 51)], k=length)
        if texts and chance.random() < 0.4:
            source = chance.choice(texts)
            words = chance.choice([source, source[len(source) // 2 :], source + words[:2]])
        texts.append(words)
    return texts


def in_files(texts, tag):
    units = [f"<{tag}>{' '.join(each)}</{tag}>" for each in texts]
    return {f"f{n:03}": f"<lg>{''.join(units[n : n + 10])}</lg>" for n in range(0, len(units), 10)}


def by_definition(texts):
    def terms(words):
        bare = [skeleton(each) for each in words]
        found = [("plain", each) for each in plain_forms(words)] + [("bare", each) for each in bare]
        return Counter(found + [("pair", each) for each in pairwise([None, *bare, None])])

    bags = list(map(terms, texts))
    distinct = {frozenset(bag.items()): (bag, len(t)) for bag, t in zip(bags, texts, strict=True)}
    holders, spread, rarity = Counter(), Counter(), {}
    for bag, length in distinct.values():
        holders.update(set(bag))
        spread.update({term: min(n, math.ceil(length / 1000)) for term, n in bag.items()})
    for kind, key in spread:
        worth = {"plain": 0.25, "bare": 1.5, "pair": 1}[kind]
        worth *= 1 if kind == "pair" else min(1, len(key) / 4) ** 3
        rarity[kind, key] = worth * min(1, 10 / spread[kind, key]) ** 0.75

    def met(bag):
        return sum(rarity[term] * (holders[term] - 1) for term in bag if holders[term] > 10)

    total = sum(met(bag) for bag, _ in distinct.values())
    weights = [{t: rarity[t] * (1 + math.log(n)) for t, n in bag.items()} for bag in bags]

    def score(a, b):
        shared = sum(min(weight, weights[b].get(term, 0)) for term, weight in weights[a].items())
        sizes = sum(weights[a].values()), sum(weights[b].values())
        both, smaller = math.sqrt(math.prod(sizes)), max(12, min(sizes))
        chance = min(1.25 * met(bags[a]) * met(bags[b]) / total, 0.1 * both, 0.9 * shared)
        within = (shared - chance) / (smaller - chance)
        return max((shared - chance) / (both - chance), within**2 / 2)

    return np.array([[score(a, b) for b in range(len(texts))] for a in range(len(texts))])


def test_scores_are_those_of_the_definition():
    texts = texts_of(0, 40, 2500)
    found = matrix(in_files(texts, "p"), "versions", unit="p").similarity
    assert np.allclose(found, by_definition(texts), atol=0.01)  # Weights are whole numbers.


def test_a_verse_is_raised_by_its_neighbours_in_its_own_file():
    texts = texts_of(1, 40, 8)
    own = matrix(in_files(texts, "p"), "versions", unit="p").similarity
    expected = own.copy()
    for a, b in product(range(40), repeat=2):
        before = own[a - 1, b - 1] if a % 10 and b % 10 else 0
        after = own[a + 1, b + 1] if (a + 1) % 10 and (b + 1) % 10 else 0
        expected[a, b] += (1 - own[a, b]) * min((before + after) / 2, 8 * own[a, b]) / 2
    assert (expected > own + 0.05).any()
    assert np.allclose(matrix(in_files(texts, "l"), "versions", unit="l").similarity, expected)


@pytest.mark.parametrize(
    ("tag", "longest", "held"), [("p", 300, 10**6), ("l", 9, 10**6), ("p", 3, 5)]
)
def test_the_kernel_misses_no_pair(tag, longest, held, monkeypatch):
    found = matrix(in_files(texts_of(2, 150, longest), tag), "versions", unit=tag)
    scorer, expected, rows = found.study.scorer, found.similarity, np.arange(0, 150, 7)
    monkeypatch.setattr(wording, "LARGE_JOB", 0)
    monkeypatch.setattr(tasks, "PAIRS_HELD", held)
    monkeypatch.setattr(tasks, "PAIRS_A_TASK", held)
    monkeypatch.setattr("docsim_xml.measures.wording.selecting.BANDS", 10)
    assert np.array_equal(scorer.block(rows, np.arange(150)), expected[rows])
    assert_selects_as_the_matrix_does(scorer, expected, [0.02, 0.2, 0.5, 1])


def test_a_query_scores_as_if_it_were_of_the_corpus():
    *texts, new = (f"<p>{' '.join(each)}</p>" for each in texts_of(3, 61, 1500))
    named = {f"d{n:02}": text for n, text in enumerate(texts)}
    for query in new, texts[7], "<p>ban unheard words len</p>":
        expected = matrix(named | {"q": query}, "versions").similarity[-1, :-1]
        found = dict(search(query, load(named), top=60))
        assert [found[name] for name in named] == pytest.approx(expected, abs=1e-12)


SPELT_TWICE = {
    "Hebrew": ("בְּרֵאשִׁית בָּרָא אֱלֹהִים אֵת הַשָּׁמַיִם", "בראשית ברא אלהים את השמים", "ויאמר משה אל העם"),
    "Greek": ("Ἐν ἀρχῇ ἦν ὁ λόγος, καὶ ὁ λόγος", "εν αρχι ην ο λογοσ κε ο λωγος", "μῆνιν ἄειδε θεά"),
    "Arabic": ("قِفَا نَبْكِ مِنْ ذِكْرَى حَبِيبٍ", "قفا نبك من ذكري حبيب", "الخيل والليل والبيداء"),
    "Russian": ("Мой дядя самыхъ честныхъ правилъ", "мой дядя самых честных правил", "Буря мглою небо"),
    "Latin": ("Arma virumque cano, Troiæ qui", "ARMA VIRVMQVE CANO TROJE QVI", "Gallia est omnis"),
    "Hindi": ("चाँद हिन्दी ज़मीन पर", "चांद हिंदी जमीन पर", "राम घर गया"),
}  # fmt: skip


@pytest.mark.parametrize("script", SPELT_TWICE)
def test_mere_spelling_makes_no_difference(script):
    written, typed, other = SPELT_TWICE[script]
    texts = {"a": f"<p>{written}</p>", "b": f"<p>{typed}</p>", "c": f"<p>{other}</p>"}
    assert matrix(texts, "versions").similarity[0].tolist() == [1, 1, pytest.approx(0, abs=0.05)]
    del texts["b"]
    assert search(" ".join(typed.split()[1:]), texts).hits == [("a", 1), ("c", 0)]


def test_dialect_scores_high_but_not_1_and_is_shown():
    a, b = "<p>She has taen her mantle hame</p>", "<p>She has tane her mantel home</p>"
    found = compare(a, b, "versions")
    assert 0.6 < found.similarity < 1
    assert "she has taen/tane her mantle/mantel hame/home" in " ".join(repr(found).split())


def test_a_typed_word_finds_itself_before_its_skeleton():
    texts = {"a": "<p>the moon</p>", "b": "<p>an old man sat</p>", "c": "<p>rain</p>"}
    assert search("man.", texts).hits == [("b", 1), ("a", 0.5), ("c", 0)]


@pytest.mark.parametrize("words", [("xx", "x"), ("mcc", "mc"), ("mm", "m"), ("ccc", "cc"), ("man", "men"), ("1100", "110")])  # fmt: skip
def test_numbers_and_vowels_are_more_than_spelling(words):
    assert plain_forms(words[:1]) != plain_forms(words[1:2])


def test_case_counts_if_it_is_kept():
    texts = ["<p>The Rose is red</p>", "<p>the rose is red</p>"]
    assert matrix(texts, "versions", case="keep").similarity[0, 1] < 0.9


def test_a_recipe_of_the_first_release_keeps_its_scores(write):
    old = 'format = 1\nname = "versions"\n[[family]]\ntransform = "words"\nngrams = 2\nmeasure = "Hs"\nedges = true'
    texts = ["<p>a cork floats</p>", "<p>a corke floats on</p>"]
    saved = matrix(texts, write({"old.toml": old}) / "old.toml").similarity[0, 1]
    assert saved == pytest.approx((1 / 4 + 1 / 5) / 2)
    assert matrix(texts, "versions", measure="Hs", ngrams=2).similarity[0, 1] == saved


def test_an_excerpt_is_listed_with_its_source():
    words = [f"word{n}" for n in range(3000)]
    texts = {"source": f"<p>{' '.join(words)}</p>", "excerpt": f"<p>{' '.join(words[50:90])}</p>"}
    [(_, _, similarity)] = pairs(texts | {"other": "<p>no such thing</p>"})
    assert similarity == pytest.approx(0.5, abs=0.03)
