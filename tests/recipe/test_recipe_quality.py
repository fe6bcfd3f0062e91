"""The recipes `versions`, `topic`, `style` and `encoding` on real corpora."""

import random
import re
from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score

from docsim_xml import cluster, load, matrix, pairs, passage, search
from docsim_xml.read.labels import read_labels
from docsim_xml.text.reading import reading_text


def nearest_hits(similarity, labels):
    labels = np.array(labels)
    return labels[(similarity - 2 * np.eye(len(labels))).argmax(axis=1)] == labels


def ari(documents, labels, groups):
    found = cluster(documents, "versions", groups=groups)
    return adjusted_rand_score(labels, found.grouping.labels)


def documents(texts):
    return [passage(" ".join(words), f"{number:04}") for number, words in enumerate(texts)]


def reworked(words, chance, *, respelt, revised):
    """As a copyist or a reviser would leave it."""
    result = []
    for word in words:
        if chance.random() < revised:
            result += chance.choices(words, k=chance.randrange(3))
        else:
            result.append(word + "e" * (chance.random() < respelt))
    return result


@pytest.fixture(scope="module")
def whitman(shared):
    corpus = load(shared("versions-whitman") / "docs")
    return corpus, read_labels(shared("versions-whitman") / "labels.csv", corpus.documents).values


@pytest.fixture(scope="module")
def novels(shared):
    return load(shared("novels-english"))


@pytest.fixture(scope="module")
def plays(shared):
    return load(shared("drama-gerdracor") / "docs")


def test_versions_of_whitman(whitman):
    corpus, labels = whitman
    assert nearest_hits(matrix(corpus, "versions").similarity, labels).all()
    assert ari(corpus, labels, 70) >= 0.99
    assert ari(corpus, labels, None) >= 0.99


@pytest.mark.parametrize("seed", range(3))
def test_versions_on_random_halves_of_whitman(whitman, seed):
    half = random.Random(seed).sample(list(zip(*whitman, strict=True)), 165)
    chosen, labels = zip(*sorted(half, key=lambda each: each[0].name), strict=True)
    assert ari(chosen, labels, len(set(labels))) >= 0.98


@pytest.mark.parametrize("length", [150, 2000])
def test_versions_of_prose_with_respelt_drafts_and_fragments(novels, length):
    chance, words, texts = random.Random(length), reading_text(novels.documents[5]).split(), []
    for start in range(0, 50 * length, 2 * length):
        text = words[start : start + int(length * chance.uniform(0.4, 2))]
        draft = reworked(text, chance, respelt=0.1, revised=0.15)
        fragment = draft[len(draft) // 2 :][: int(len(draft) * chance.uniform(0.1, 0.5))]
        texts += [text, reworked(text, chance, respelt=0.01, revised=0.05), draft, fragment]
    labels = np.arange(len(texts)) // 4
    assert ari(documents(texts), labels, 25) >= 0.98
    assert ari(documents(texts), labels, None) >= 0.9


def test_excerpts_and_typed_passages_find_their_poem(whitman):
    corpus, labels = whitman
    label_of, chance = dict(zip((d.name for d in corpus), labels, strict=True)), random.Random(1)
    longest = max(corpus, key=lambda each: len(each.names))
    for document in (longest, *chance.sample(corpus.documents, 7)):
        words = reading_text(document).split()
        words = words[len(words) // 2 :]
        for query in passage(" ".join(words[:40])), " ".join(words[:8]):
            assert label_of[search(query, corpus).hits[0].document] == label_of[document.name]


def test_a_reworked_paragraph_is_nearer_than_any_stock_phrase(shared):
    corpus, chance = (
        load(sorted(shared("novels-english").iterdir())[:6], unit="p"),
        random.Random(2),
    )
    long = [each for each in corpus.documents[::40] if len(reading_text(each).split()) >= 25]
    drafts = [reworked(reading_text(d).split(), chance, respelt=0.1, revised=0.2) for d in long]
    found = pairs(documents(drafts), against=corpus.documents, top=1)
    hits = [pair.b.name == source.name for pair, source in zip(found, long, strict=True)]
    assert np.mean(hits) >= 0.98


def test_style_finds_the_author(novels):
    found = matrix(novels, "style")
    # ENG18400 is by Frances Trollope, and the other Trollopes by her son.
    authors = [name if name.startswith("ENG18400") else name.split("_")[1] for name in found.names]
    repeated = np.array([Counter(authors)[author] == 3 for author in authors])
    assert repeated.sum() == 30
    assert nearest_hits(found.similarity, authors)[repeated].sum() >= 28


def test_topic_finds_the_novel_of_a_tenth_as_often_as_tfidf(novels):
    texts = [reading_text(each) for each in novels.documents[::4]]
    tenths = [t[len(t) * k // 10 : len(t) * (k + 1) // 10] for t in texts for k in range(10)]
    labels, theirs = np.arange(len(tenths)) // 10, TfidfVectorizer().fit_transform(tenths)
    ours = nearest_hits(matrix(documents([t] for t in tenths), "topic").similarity, labels)
    assert ours.sum() >= nearest_hits((theirs @ theirs.T).toarray(), labels).sum()
    assert ours.mean() >= 0.99


def planted(plays, text):
    odd = load({"odd": text}).documents
    return cluster([*plays, *odd], "encoding").oddities


@pytest.mark.parametrize(
    ("old", "new"), [("speaker", "label"), ("stage", "note"), ("sp", "div"), ("div", "div1")]
)
def test_encoding_ranks_a_retagged_play_first(plays, old, new):
    for number in (0, 22, 44):
        with open(plays.documents[number].file, encoding="utf-8") as file:
            text = re.sub(rf"(</?){old}\b", rf"\1{new}", file.read()).encode()
        first = planted(plays.documents[:number] + plays.documents[number + 1 :], text)[0]
        assert first.document == "odd"
        assert any(new in phrase or old in phrase for phrase in first.departures)


@pytest.mark.parametrize("name", ["teipub-F-rom.xml", "theatre-DURANT_BONNERENOMMEE.xml"])
def test_encoding_ranks_a_planted_play_first(plays, shared, name):
    assert planted(plays, (shared("wild") / "docs" / name).read_bytes())[0].document == "odd"


def test_encoding_names_a_missing_attribute(plays):
    with open(plays.documents[0].file, encoding="utf-8") as file:
        text = re.sub(r' who="[^"]*"', "", file.read()).encode()
    found = {each.document: each.departures for each in planted(plays.documents[1:], text)}
    assert "without @who" in found["odd"][0]
