"""Groups in the terminal and in the CSV."""

import csv
import random

import pytest

from docsim_xml import cluster


def families(count, size):
    chance, texts = random.Random(0), {}
    for family in range(count):
        words = [f"w{chance.randrange(10**6)}" for _ in range(30)]
        for member in range(size):
            texts[f"family-{family}-member-{member}"] = f"<p>{' '.join(words)} m{member}</p>"
    return texts


@pytest.mark.parametrize(("count", "size"), [(2, 150), (12, 25), (100, 3)])
def test_the_view_is_short_and_starts_with_the_answer(count, size):
    lines = repr(cluster(families(count, size), "versions")).splitlines()
    assert lines[0] == f"{count} groups among 300 documents under versions"
    assert len(lines) <= 90
    assert lines[-1].endswith("-o groups.csv")


def test_a_small_corpus_is_shown_whole():
    texts = families(3, 4)
    shown = repr(cluster(texts, "versions"))
    assert all(name in shown for name in texts)
    assert "groups.csv" not in shown


def test_the_csv_has_empty_cells_and_the_fields_asked_for(cli, write, tmp_path):
    texts = {"a": "one two three four", "b": "one two three four", "c": "five six", "d": "nine ten"}
    folder = write(
        {
            f"{name}.xml": f'<p n="Poem {name}" type="by {name}">{text}</p>'
            for name, text in texts.items()
        }
    )
    cli(
        "cluster",
        folder,
        "--recipe",
        "versions",
        "--names",
        "//p/@n",
        "--label-by",
        "//p/@type",
        "-o",
        "g.csv",
    )
    with open(tmp_path / "g.csv", encoding="utf-8-sig") as stream:
        header, *rows = csv.reader(stream)
    assert header == ["document", "group", "name", "label"]
    assert [row[1] for row in rows] == ["1", "1", "", ""]
    assert rows[2] == ["c", "", "Poem c", "by c"]
