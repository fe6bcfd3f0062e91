"""Attribution along a text."""

import random
from xml.sax.saxutils import escape

import pytest
from lxml import etree

import docsim_xml
from docsim_xml.errors import UsageError

VOCABULARY = [f"w{number}" for number in range(150)]


def tei(words):
    lines = (escape(" ".join(words[n : n + 100])) for n in range(0, len(words), 100))
    return (
        "<TEI><text><body>" + "\n".join(f"<p>{each}</p>" for each in lines) + "</body></text></TEI>"
    )


def written_by(author, text, size=3000):
    habits = random.Random(author)
    weights = [habits.lognormvariate(0, 0.6) for _ in VOCABULARY]
    return random.Random(f"{author} {text}").choices(VOCABULARY, weights, k=size)


def spliced(unit, texts=2, **options):
    labels = {f"{author}{text}": author for author in "ABC" for text in range(texts)}
    sources = {name: tei(written_by(*name)) for name in labels}
    sources["q"] = tei([word for author in "AZB" for word in written_by(author, "q", 1500)])
    return docsim_xml.classify(sources, labels, unit=unit, **options)


def test_a_row_a_sample_in_order_with_its_place_and_no_label_for_a_stranger():
    header, rows = spliced("500-words").table()
    rows = [dict(zip(header, row, strict=True)) for row in rows]
    assert [row["label"] for row in rows] == [*"AAA", None, None, None, *"BBB"]
    places = [(row["text"], row["first_word"], row["last_word"], row["line"]) for row in rows]
    assert places == [("q", 500 * n + 1, 500 * n + 500, 5 * n + 1) for n in range(9)]


def test_overlap_adds_no_trials():
    assert spliced("500-words-every-100").check.tried == spliced("500-words").check.tried == 36


def test_samples_of_one_text_do_not_vouch_for_each_other():
    alone = spliced("500-words-every-100", texts=1)
    assert alone.check is None
    assert {row[3] for row in alone.table().rows} == {None}
    assert "more texts, not samples" in " ".join(alone.notes())


def test_labels_that_only_their_own_text_bears_out_are_not_believed():
    sources = {f"t{n}": tei(written_by(n, n)) for n in range(9)}
    labels = {f"t{n}": "AB"[n % 2] for n in range(8)}
    found = docsim_xml.classify(sources, labels, unit="500-words-every-250")
    assert set(found.labels.values()) == {None}


def test_the_figure_shows_each_stretch_and_where_no_label_is_given(tmp_path):
    found = spliced("500-words", width=85, greyscale=True)
    svg = etree.parse(found.save(tmp_path / "rolling.svg"))
    assert float(svg.getroot().get("width").removesuffix("mm")) == pytest.approx(85, abs=0.1)
    assert svg.xpath("//*[@class='labelled']/*/text()") == ["A", "B"]
    assert len(svg.xpath("//*[@class='unlabelled']")) == 2  # One is the key's.
    assert found.save(tmp_path / "rolling.pdf").read_bytes().startswith(b"%PDF")


def test_the_figure_needs_samples(tmp_path):
    found = spliced("", recipe="style")
    with pytest.raises(UsageError, match="needs samples"):
        found.save(tmp_path / "rolling.svg")
    assert not list(tmp_path.iterdir())


def test_a_splice_of_two_novelists_is_found_to_within_a_sample(shared):
    novels = {}
    for author in ("Dickens", "Disraeli"):
        for number, path in enumerate(sorted(shared("novels-english").glob(f"*_{author}.xml"))):
            paragraphs = etree.parse(path).iterfind("{*}text/{*}body//{*}p")
            words = " ".join("".join(each.itertext()) for each in paragraphs).split()
            novels[author, number] = words[:50_000]
    first, second = novels.pop(("Dickens", 2))[:22_000], novels.pop(("Disraeli", 2))[:20_000]
    sources = {f"{author}{n}": tei(words) for (author, n), words in novels.items()}
    labels = {name: name[:-1] for name in sources}
    found = docsim_xml.classify(sources | {"q": tei(first + second)}, labels, unit="5000-words")
    given = list(found.labels.values())
    assert given[:4] == ["Dickens"] * 4
    assert given[5:] == ["Disraeli"] * 3
