"""`pairs` and `matrix` as users run them, against plain sets."""

import csv
import io
import json
import random
import re
import shutil
import tracemalloc
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest

import docsim_xml
from docsim_xml.api import matrix as matrix_api
from docsim_xml.output.scores import score_cells

JS = ("--unit", "p", "--transform", "words", "--measure", "Js")
LONG = "the ferry left the north bank at dawn with nine sheep and a sleeping priest"


def book(paragraphs):
    return "<text>\n" + "".join(f"<p>{each}</p>\n" for each in paragraphs) + "</text>"


def rows_of(path):
    with Path(path).open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream))


@pytest.fixture
def library(write):
    """Two folders of two books, and each paragraph's words by its name."""
    chance, words = random.Random(5), {}
    for folder, name in (("old", "a"), ("old", "b"), ("new", "c"), ("new", "d")):
        texts = [
            chance.sample(["ash", "elm", "fir", "oak", "yew"], chance.randint(1, 4))
            for _ in range(15)
        ]
        words |= {f"{name}#{number}": set(text) for number, text in enumerate(texts, 1)}
        write({f"{name}.xml": book(map(" ".join, texts))}, folder)
    return words


def jaccard(a, b):
    return len(a & b) / len(a | b)


@pytest.mark.parametrize("minimum", [0, 0.5, 1])
@pytest.mark.parametrize("scope", ["within", "across", "against", "long"])
def test_the_csv_and_the_count_in_the_terminal_are_complete(cli, library, minimum, scope):
    names = list(library)
    arguments, candidates = {
        "within": (["old", "new"], combinations(names, 2)),
        "across": (
            ["new", "old", "--across-files"],
            ((a, b) for a, b in combinations(names, 2) if a[0] != b[0]),
        ),
        "against": (["new", "--against", "old"], product(names[30:], names[:30])),
        "long": (
            ["old", "new", "--min-words", 3],
            combinations([name for name in names if len(library[name]) >= 3], 2),
        ),
    }[scope]
    scored = ((a, b, jaccard(library[a], library[b])) for a, b in candidates)
    expected = [[a, b, f"{score:.6f}"] for a, b, score in scored if score >= minimum]
    assert cli("pairs", *arguments, *JS, "--min", minimum, "-o", "out.csv").status == 0
    assert rows_of("out.csv") == [["a", "b", "similarity"], *expected]
    shown = cli("pairs", *arguments, *JS, "--min", minimum).out
    assert shown.startswith(f"{len(expected):,} pairs")
    assert f"identical documents: {sum(row[2] == '1.000000' for row in expected):,};" in shown


@pytest.mark.parametrize(("top", "minimum"), [(1, 0), (4, 0.7), (10**30, 0)])
def test_top_lists_the_nearest_first_and_ties_in_corpus_order(cli, library, top, minimum):
    expected = []
    for a, words in library.items():
        scored = [(b, jaccard(words, library[b])) for b in library if b[0] != a[0]]
        nearest = sorted(scored, key=lambda each: -each[1])[:top]
        expected += [[a, b, f"{score:.6f}"] for b, score in nearest if score >= minimum]
    options = ("old", "new", *JS, "--top", top, "--min", minimum, "--across-files")
    cli("pairs", *options, "-o", "out.csv")
    assert rows_of("out.csv")[1:] == expected
    assert cli("pairs", *options).out.startswith(f"{len(expected):,} pairs")


def test_long_passages_come_first_and_a_family_once(cli, write):
    write({"a.xml": book(["Yes."] * 30 + [LONG, "No, sir.", LONG.replace("nine", "ten")])})
    shown = cli("pairs", "corpus", *JS, "--min", 0.8).out
    assert shown.startswith("436 pairs")
    assert shown.index("nine sheep") < shown.index("Yes.")
    assert shown.count("Yes.") == 1
    assert "30 identical" in shown
    assert "corpus/a.xml:32" in shown


def test_places_and_text_reach_every_output_as_text(cli, write):
    text = '=1+1, "[bold]he[/bold]" said'
    write({"a, é.xml": book(["other", text]), "b.xml": book([text])})
    shown = cli("pairs", "corpus", *JS).out
    assert "[bold]he[/bold]" in shown
    cli("pairs", "corpus", *JS, "--text", "-o", "out.csv", "-o", "out.json")
    assert rows_of("out.csv") == [
        ["a", "b", "similarity", "a_file", "a_line", "a_text", "b_file", "b_line", "b_text"],
        ["a, é#2", "b#1", "1.000000", "corpus/a, é.xml", "3", f"'{text}", "corpus/b.xml", "2", f"'{text}"],
    ]  # fmt: skip
    assert json.loads(Path("out.json").read_text(encoding="utf-8"))["rows"][0]["b_text"] == text
    cli("pairs", "corpus", *JS, "--places", "-o", "out.csv")
    assert rows_of("out.csv")[1][3:] == ["corpus/a, é.xml", "3", "corpus/b.xml", "2"]
    (pair,) = docsim_xml.pairs("corpus", unit="p")
    assert (pair.a.name, pair.a.line, pair.b.file) == ("a, é#2", 3, "corpus/b.xml")


def test_two_corpora_keep_their_names_apart_and_share_no_file(cli, write):
    write({"poem.xml": book(["", LONG])}, "1855")
    write({"poem.xml": book([LONG]), "other.xml": book([LONG])}, "1860")
    cli("pairs", "1855", "--against", "1860", *JS, "-o", "out.csv")
    found = [row[:2] for row in rows_of("out.csv")[1:]]
    assert found == [["1855/poem#2", "other#1"], ["1855/poem#2", "1860/poem#1"]]
    outcome = cli("pairs", "1860/poem.xml", "--against", "1860", *JS, "-o", "out.csv")
    assert rows_of("out.csv")[1:] == [["poem#1", "other#1", "1.000000"]]
    assert "1 file on both sides" in outcome.err
    assert cli("pairs", "1860", "--against", "1860").status == 2
    assert cli("pairs", "1855", "--against", "1860", "-o", "1860/poem.xml").status == 2


@pytest.mark.parametrize(
    "wrong", [("--min", 80), ("--min", -1), ("--min", "nan"), ("--top", 0), ("--min-words", -1)]
)
def test_a_wrong_limit_is_named(cli, wrong):
    outcome = cli("pairs", "testbed:articles", *wrong)
    assert outcome.status == 2
    assert f"{wrong[0][2:]} takes" in outcome.err


def test_no_pairs_is_a_header_and_a_hint(cli):
    assert "lower --min" in cli("pairs", "testbed:articles", "--min", 1).out
    cli("pairs", "testbed:articles", "--min", 1, "-o", "out.csv")
    assert Path("out.csv").read_bytes() == b"a,b,similarity\n"
    assert cli("pairs", "testbed:articles/tide-1", *JS, "--across-files").status == 2
    assert "9999 words" in cli("pairs", "testbed:articles", "--min-words", 9999).err


def test_fifty_thousand_identical_paragraphs(cli, write, monkeypatch):
    found = docsim_xml.pairs(write({"a.xml": book(["Yes."] * 50_000)}), unit="p", min=0.8)
    assert repr(found).startswith("1,249,975,000 pairs")

    class Full(io.RawIOBase):
        written = 0

        def write(self, data):
            self.written += len(data)
            if self.written > 2e7:
                raise InterruptedError

    next(iter(found))
    tracemalloc.start()
    with pytest.raises(InterruptedError):
        found.write(".csv", Full())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e8

    disk = shutil.disk_usage(".")._replace(free=10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    with pytest.raises(docsim_xml.DocsimError, match=r"1,249,975,000 pairs.*`top` 10"):
        found.save("out.csv")


def test_scores_are_written_to_six_decimals():
    values = np.concatenate([[0, 1, 0.9999996, 1e-7], np.random.default_rng(0).random(5000)])
    assert score_cells(values).tolist() == [f",{value:.6f}".encode() for value in values]


@pytest.mark.parametrize("whole_up_to", [0, 100])
def test_a_matrix_is_the_same_whole_or_in_blocks(cli, library, monkeypatch, whole_up_to):
    monkeypatch.setattr("docsim_xml.scoring.matrix._WHOLE_UP_TO", whole_up_to)
    monkeypatch.setattr("docsim_xml.scoring.matrix.BLOCK_CELLS", 200)
    expected = [[jaccard(a, b) for b in library.values()] for a in library.values()]
    cli("matrix", "old", "new", *JS, "-o", "out.csv")
    header, *rows = rows_of("out.csv")
    assert header == ["document", *library]
    assert [row[0] for row in rows] == list(library)
    assert [row[1:] for row in rows] == [[f"{each:.6f}" for each in row] for row in expected]
    result = docsim_xml.matrix(["old", "new"], unit="p", transform="words", measure="Js")
    assert result.similarity.tolist() == expected


def test_a_large_matrix_shows_a_corner_and_a_huge_one_is_refused(cli, library, monkeypatch):
    assert re.search(r"50 of 60 rows and \d+ of 60 columns", cli("matrix", "old", "new", *JS).out)
    monkeypatch.setattr(matrix_api, "MOST_DOCUMENTS", 59)
    outcome = cli("matrix", "old", "new", *JS, "-o", "out.csv")
    assert outcome.status == 1
    assert "pairs --top 10" in outcome.err
    assert not Path("out.csv").exists()
