"""A loaded corpus answers searches as a fresh one does, from features that it found once."""

import pickle
import random

import pytest
from lxml import etree

from docsim_xml import load, matrix, search
from docsim_xml.features.extract import extract
from docsim_xml.measures.catalogue import MEASURES
from docsim_xml.recipe.files import built_in
from docsim_xml.recipe.options import Family
from docsim_xml.scoring import index

# The word l reads as the element does, and (start) as the mark of a start.
WORDS = ["l", "hi", "(start)", "*", "the", "the", "rain", "again", "falls", "calls", "night"]


def poem(rng, words, tags):
    def line():
        tag, said = rng.choice(tags), " ".join(rng.choices(words, k=rng.randint(1, 6)))
        return f"<l rend='{rng.choice(tags)}'><{tag}>{rng.choice(words)}</{tag}> {said}</l>"

    stanzas = ("".join(line() for _ in range(rng.randint(2, 4))) for _ in range(rng.randint(1, 3)))
    return "<div>" + "".join(f"<lg>{each}</lg>" for each in stanzas) + "</div>"


_rng = random.Random(0)
POEMS = {f"p{n}": poem(_rng, WORDS[4:], ["hi", "seg"]) for n in range(9)} | {"p4a": "<div/>"}
QUERIES = [poem(_rng, [*WORDS, "unseen"], ["hi", "rain", "name"]) for _ in range(2)]
AS_TYPED = {"split": "space", "punctuation": "keep"}
CHOICES = [
    *({"recipe": name} for name in built_in("recipe")),
    *({"transform": name} for name in built_in("transform")),
    *({"measure": name} for name, each in MEASURES.items() if not each.needs_model),
    *(
        {"measure": "cosine", "weighting": each}
        for each in ("tfidf", "log-tfidf", "scaled", "relative")
    ),
    {"measure": "embedding", "model": "vectors.txt"},
    {"measure": "wmd", "model": "vectors.txt"},
    {"recipe": "versions", **AS_TYPED},
    {"transform": "nodes", "ngrams": "1-3", **AS_TYPED},
    {"transform": "tags", "attributes": True, "ngrams": 2},
    {"transform": "words", "stop_words": 0.85},
    {"transform": "words", "stop_words": "english", "stem": "english", "ngrams": "2-3"},
    {"measure": "delta", "most_frequent": 5},
]


@pytest.fixture(autouse=True)
def vectors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(1)
    lines = (f"{word} {rng.random()} {rng.random()} {rng.random()}\n" for word in WORDS[5:])
    (tmp_path / "vectors.txt").write_text("".join(lines))


@pytest.fixture
def extracted(monkeypatch):
    """How many documents each finding of features was for."""
    sizes = []

    def counting(documents, family):
        sizes.append(len(documents))
        return extract(documents, family)

    monkeypatch.setattr(index, "extract", counting)
    return sizes


@pytest.mark.parametrize("choice", CHOICES, ids=lambda each: " ".join(map(str, each.values())))
def test_scores_are_those_of_a_fresh_search_and_of_the_matrix(choice, extracted):
    corpus = load(POEMS)
    for query in (*QUERIES, "p3"):
        fresh = search(query, POEMS, top=20, **choice).hits
        assert search(query, corpus, top=20, **choice).hits == fresh
        whole = matrix(POEMS if query in POEMS else POEMS | {"q": query}, **choice)
        own = whole.names.index(query if query in POEMS else "q")
        expected = dict(zip(whole.names, whole.similarity[own], strict=True))
        del expected[whole.names[own]]
        assert dict(fresh) == pytest.approx(expected, abs=1e-9)
        corpus = pickle.loads(pickle.dumps(corpus))
    extracted.clear()
    search(QUERIES[0], corpus, **choice)
    assert (max(extracted, default=1) > 1) == isinstance(choice.get("stop_words"), float)


def test_a_typed_passage_finds_only_its_own_words(extracted):
    corpus = load(POEMS)
    typed = ("the rain falls again", "night", "unseen rain")
    assert [search(each, corpus).hits for each in typed] == [
        search(each, POEMS).hits for each in typed
    ]
    assert extracted.count(len(POEMS)) == 1 + len(typed)


@pytest.mark.parametrize("options", [{}, {"most_frequent": 50}, {"stop_words": 1.0}])
def test_a_passage_scores_by_its_share_of_runs(options, monkeypatch):
    def runs(words):
        pairs = {tuple(words[at : at + n]) for n in (2, 3) for at in range(len(words) - n + 1)}
        return pairs or {tuple(words)}

    monkeypatch.setattr("docsim_xml.scoring.search._CACHED_TOKENS", 7)
    rng = random.Random(2)
    texts = {f"t{n}": rng.choices(WORDS[4:], k=rng.randint(2, 15)) for n in range(30)}
    corpus = load({name: f"<p>{' '.join(words)}</p>" for name, words in texts.items()})
    for _ in range(20):
        asked = rng.choices([*WORDS[4:], "unseen", "unheard"], k=rng.randint(1, 6))
        held = {name: runs(words) | {(each,) for each in words} for name, words in texts.items()}
        expected = {name: len(runs(asked) & held[name]) / len(runs(asked)) for name in texts}
        assert dict(search(" ".join(asked), corpus, top=30, **options).hits) == expected


def test_an_edited_stop_list_is_heeded(tmp_path):
    corpus, stop = load(POEMS), tmp_path / "stop.txt"
    found = []
    for listed in ("the", "the rain"):
        stop.write_text(listed)
        found.append(search(QUERIES[0], corpus, "topic", stop_words=stop).hits)
        assert found[-1] == search(QUERIES[0], POEMS, "topic", stop_words=stop).hits
    assert found[0] != found[1]


def test_a_corpus_of_trees_is_pickled_and_outlasts_changes_to_them():
    trees = {name: etree.fromstring(xml) for name, xml in POEMS.items()}
    corpus = load(trees)
    trees["p1"].clear()
    copy = pickle.loads(pickle.dumps(corpus))
    assert search("p2", copy, "form").hits == search("p2", POEMS, "form").hits


@pytest.mark.parametrize("walk", ["nodes", "tags", "pq-grams", "ancestors", "words"])
def test_joined_features_read_as_those_found_together(walk):
    family = Family(walk=walk, ngrams="1-3", text_nodes="words", edges=True)
    documents = load([*POEMS.values(), *QUERIES]).documents
    together = extract(documents, family)
    joined = extract(documents[:5], family).followed_by(extract(documents[5:], family))
    assert [joined.vocabulary[each] for each in joined.ids] == [
        together.vocabulary[each] for each in together.ids
    ]
    both = set(zip(joined.ids.tolist(), together.ids.tolist(), strict=True))
    assert len(both) == len(set(joined.ids)) == len(set(together.ids))
