"""`text` shows what the measures see, and accounts for the rest."""

import csv
from collections import Counter
from pathlib import Path

import docsim_xml

POEM = """<TEI><teiHeader><title>Rain</title></teiHeader><text><body>
<head>Rain</head>
<l>it <del>pours</del> <hi>falls</hi><note type="gloss">so in A</note></l>
<l>all mor-<lb break="no"/>ning <seg>long</seg></l>
</body></text></TEI>"""


def test_a_block_a_line_and_a_heading_a_document(cli, write):
    folder = write({"a.xml": POEM, "b.xml": f"<p>{'[bold]x ' * 50}</p>", "c.xml": "<p/>"})
    assert cli("text", folder / "a.xml").out == "Rain\nit falls\nall morning long\n"
    status, out, err = cli("text", folder, "--reading", "original")
    assert (status, out.splitlines()[:3]) == (0, ["== a ==", "Rain", "it pours falls"])
    assert ("[bold]x " * 50).strip() in out.splitlines()
    assert "No text in 1 document: c." in err


def test_the_table_has_source_lines(cli, write):
    cli("text", write({"a.xml": POEM, "c.xml": "<p/>"}), "-o", "text.csv")
    assert list(csv.reader(Path("text.csv").read_text().splitlines())) == [
        ["document", "line", "text"],
        ["a", "2", "Rain"],
        ["a", "3", "it falls"],
        ["a", "4", "all morning long"],
    ]


def test_the_saved_text_never_joins_the_corpus(cli, write):
    folder = write({"a.txt": "one", "b.txt": "two"})
    assert cli("text", folder, "-o", folder / "all.txt").status == 0
    assert "== b ==\ntwo" in (folder / "all.txt").read_text()
    assert len(docsim_xml.load(folder)) == 2


def test_it_has_the_words_that_are_scored():
    for testbed in ("testbed:poems", "testbed:paragraphs"):
        shown = docsim_xml.read_text(testbed).texts.values()
        again = [docsim_xml.passage(text, str(n)) for n, text in enumerate(shown)]
        scored = docsim_xml.count_features(testbed, transform="words").counts
        assert docsim_xml.count_features(again, transform="words").counts == scored


def test_the_account_says_where_every_character_went():
    entries = docsim_xml.read_text(POEM, remove="seg").account().entries
    assert {(each.element, each.fate): each.characters for each in entries} == {
        ("l", "read"): len("itallmor-ning"),
        ("hi", "read"): 5,
        ("head", "read"): 4,
        ("del", "another reading"): 5,
        ("note[@type='gloss']", "not part of the text"): 5,
        ("teiHeader, script, style", "removed first"): 4,
        ("", "removed by --remove"): 4,
    }
    note = next(each for each in entries if each.element.startswith("note"))
    assert (note.line, note.example) == (3, "so in A")


def test_the_account_of_options_and_of_a_header_that_cannot_be_read():
    source = "<!DOCTYPE TEI SYSTEM 'tei.dtd'>" + POEM.replace("<title>", "&unknown;<title>")
    entries = docsim_xml.read_text(docsim_xml.load(source, only="l", unit="hi")).account().entries
    assert {each.fate: each.characters for each in entries if each.fate != "removed first"} == {
        "read": 5,
        "removed by --only": 4,
        "removed by --unit": len("itpourssoinAallmor-ninglong"),
    }


def test_the_account_in_the_terminal(cli, write):
    out = cli("text", write({"a.xml": POEM}), "--account", "--keep", "note").out
    assert "Read: 31 characters" in out
    assert Counter(out.split())["note[@type='gloss']"] == 1
    assert out.index("note[") < out.index("Left out: 9 characters")
