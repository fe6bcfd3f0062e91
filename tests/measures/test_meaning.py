import gzip
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from edit_tools import assert_prunes_safely, every, scorer_of
from scipy.optimize import linprog

from docsim_xml.api.corpus import passage, study_of
from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.measures.meaning import models

SENTENCE = "The physician cured the sick child."
PARAPHRASE = "A doctor healed an ill youngster."
UNRELATED = "The butcher cured the ham and sold it to a child."
WORDS = [f"w{number}" for number in range(40)]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 6)).astype(np.float32)
UNIT = VECTORS / np.linalg.norm(VECTORS.astype(float), axis=1, keepdims=True)
LINES = "".join(
    f"{word} {' '.join(map(repr, row))}\n"
    for word, row in zip(WORDS, VECTORS.tolist(), strict=True)
)


@pytest.fixture
def vectors(write):
    return write({"vectors.txt": LINES}) / "vectors.txt"


def random_texts(count):
    rng = random.Random(1)
    return [" ".join(rng.choices(WORDS, k=rng.randint(1, 12))) for _ in range(count)]


def shares(text):
    counts = Counter(text.split())
    return np.array([counts[word] for word in WORDS]) / counts.total()


def first_against_rest(texts, **options):
    return scorer_of(texts, **options).block(np.array([0]), np.arange(1, len(texts)))[0]


@pytest.mark.parametrize(
    ("measure", "other"),
    [
        ("embedding", UNRELATED),
        # A shared word moves for nothing, so wmd needs the shared words to be a smaller part.
        ("wmd", "Cured ham hangs in the market stalls."),
    ],
)
def test_a_paraphrase_beats_an_unrelated_text_that_shares_words(measure, other):
    texts = [SENTENCE, PARAPHRASE, other]
    paraphrase, unrelated = first_against_rest(texts, measure=measure, model="english")
    assert paraphrase > unrelated
    paraphrase, unrelated = first_against_rest(texts, transform="words", stop_words="en")
    assert 0 == paraphrase < unrelated


def test_the_end_of_a_long_document_counts():
    opening = "The ship sailed out of the harbour at dawn. " * 60
    texts = [SENTENCE, opening + f"{PARAPHRASE} " * 60, opening + "The rent is overdue. " * 60]
    ends_alike, ends_otherwise = first_against_rest(texts, measure="embedding", model="english")
    assert ends_alike > ends_otherwise + 0.2


def test_the_model_reads_the_reading_text():
    marked = "<TEI><text><p>The <choice><sic>cat</sic><corr>dog</corr></choice> barks.<note>Tax law</note></p></text></TEI>"
    assert first_against_rest([marked, "The dog barks."], measure="embedding", model="english") == 1


def test_wmd_agrees_with_a_linear_programme(vectors):
    texts, ones, eye = random_texts(7), np.ones(len(WORDS)), np.eye(len(WORDS))
    scorer = scorer_of(texts, measure="wmd", model=vectors)
    costs = np.linalg.norm(UNIT[:, None] - UNIT, axis=2).ravel()
    sums = np.vstack([np.kron(eye, ones), np.kron(ones, eye)])
    distances = scorer.distances(*every(scorer))
    for a, b in zip(*np.tril_indices(len(texts)), strict=True):
        best = linprog(costs, A_eq=sums, b_eq=np.append(shares(texts[a]), shares(texts[b])))
        assert distances[a, b] == distances[b, a] == pytest.approx(best.fun, abs=1e-9)
    assert np.allclose(scorer.block(*every(scorer)), 1 - distances / 2)


def test_pruned_lists_under_wmd_are_complete(vectors):
    scorer = scorer_of([*random_texts(30), "w1 w2", "w2 w1 w2 w1"], measure="wmd", model=vectors)
    assert_prunes_safely(scorer, scorer.block(*every(scorer)), [0.65, 1])


def test_embedding_on_word_vectors_is_the_cosine_of_their_means(vectors):
    texts = random_texts(8)
    means = np.array([shares(text) @ UNIT for text in texts])
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    scorer = scorer_of(texts, measure="embedding", model=vectors)
    assert np.allclose(scorer.block(*every(scorer)), np.maximum(means @ means.T, 0))


BINARY = b"40 6\n" + b"".join(
    f"{word} ".encode() + row.tobytes() + b"\n" for word, row in zip(WORDS, VECTORS, strict=True)
)
FORMATS = {
    "fasttext.vec": "40 6\n" + LINES.replace("\n", " \n"),
    "windows.txt": "\ufeff" + LINES.replace("\n", "\r\n") + "\r\n",
    "tabs.tsv": LINES.replace(" ", "\t"),
    "capitals.txt": LINES.replace("w", "W"),
    "both-cases.txt": "W1 1 1 1 1 1 1\n" + LINES + "W2 1 1 1 1 1 1\n",
    "phrases.txt": LINES + "w1 w2 1 1 1 1 1 1\nw1 1990 1 1 1 1 1 1\n",
    "glove.txt.gz": gzip.compress(LINES.encode()),
    "word2vec.bin": BINARY,
    "word2vec.bin.gz": gzip.compress(BINARY),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_of_word_vectors_gives_the_same_scores(name, vectors, write):
    texts, other = [" ".join(WORDS[:5]), *random_texts(5)], write({name: FORMATS[name]}) / name
    expected = first_against_rest(texts, measure="wmd", model=vectors)
    assert first_against_rest(texts, measure="wmd", model=other).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("short.txt", "w1 1 2 3\nw2 1 2\n", "line 2"),
        ("nan.txt", "w1 1 nan\nw2 1 2\n", "line 1"),
        ("other.txt", "x 1 2\n", "none of the documents' words"),
        ("empty.txt", "", "none of the documents' words"),
        ("cut.bin", BINARY[:70], "breaks off"),
        ("text.bin", LINES, "binary format"),
        ("cut.gz", gzip.compress(LINES.encode(), mtime=0)[:90], "Cannot read"),
    ],
)
def test_bad_word_vectors_name_the_cause(name, content, cause, write):
    with pytest.raises(UsageError, match=cause):
        scorer_of(["w1", "w2"], measure="wmd", model=write({name: content}) / name)


def test_a_document_with_no_known_word_has_no_score(vectors, caplog):
    documents = [passage(text, text) for text in ("w1 w2", "w2 zebra", "zebra")]
    study = study_of(documents, None, {"measure": "wmd", "model": vectors}, "")
    assert [document.name for document in study.unscored] == ["zebra"]
    assert "no vector for 40%" in caplog.text


def test_a_mistyped_path_is_not_sought_on_the_network(tmp_path):
    with pytest.raises(UsageError, match="There is no model"):
        models.load_encoder("models/latin.vec")
    with pytest.raises(UsageError, match=r"has no tokenizer\.json"):
        models.load_encoder(str(tmp_path))


def test_without_the_network_the_message_says_what_to_do(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    line = [sys.executable, "-m", "docsim_xml", "matrix", "testbed:poems", "--measure", "embedding"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 1
    assert "--model FOLDER" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("measure", "package"), [("wmd", "ot"), ("embedding", "tokenizers")])
def test_without_the_extra_the_message_says_what_to_do(measure, package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    for module in ("transport", "encoder"):
        monkeypatch.delitem(sys.modules, f"docsim_xml.measures.meaning.{module}", raising=False)
    with pytest.raises(DocsimError, match=r'pip install "docsim-xml\[meaning\]"'):
        scorer_of(["a", "b"], measure=measure)
