"""Each format of `collate`, given to a reader of that format."""

import csv
import json
import random
from html import escape
from pathlib import Path

import dendropy
import lxml.etree
import lxml.html
import openpyxl
import pytest
from traditions import simulate

from docsim_xml import collate_witnesses, read_text

TALE = "testbed:witnesses"
ODD_WORDS = [
    "om.",
    "deest",
    "&",
    "a<b",
    "“so",
    "end.”",
    "to-day",
    "well-",
    "—",
    "¶",
    "天地玄黃",
    "。",
    "παρ᾽",
    "l’hiver",
    "(x)",
]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def awkward(seed):
    """Witnesses with odd words, their own lines and gaps, and passages moved or missing."""
    rng = random.Random(seed)
    base = [
        rng.choice(ODD_WORDS) if rng.random() < 0.2 else f"w{rng.randrange(999)}"
        for _ in range(120)
    ]
    base = [
        word + ("\n" if rng.random() < 0.15 else " " * (word not in "天地玄黃。")) for word in base
    ]
    files = {}
    for name in ["A", "Aac", "1855/b", "Ω", "x y", "x_y"][: rng.randint(2, 6)]:
        words = [
            rng.choice([f"{rng.choice(ODD_WORDS)} ", "", "GAP ", word.strip() + "\n"])
            if rng.random() < 0.08
            else word
            for word in base
        ]
        a, b, c = sorted(rng.sample(range(len(words)), 3))
        words = rng.choice(
            [
                words,
                words[a // 2 :],
                words[: 60 + c // 2],
                words[:a] + words[b:c] + words[a:b] + words[c:],
            ]
        )
        lines = escape("".join(words)).replace("GAP", "<gap/>").replace("\n", "</l><l>")
        files[name] = f"<TEI><text><lg><l>{lines}</l></lg></text></TEI>"
    return files


@pytest.mark.parametrize("seed", range(25))
def test_every_witness_is_read_back_from_the_apparatus(seed):
    files = awkward(seed)
    collate_witnesses(files).save("apparatus.xml")
    for name, text in read_text(files).texts.items():
        [again] = read_text("apparatus.xml", witness=name).texts.values()
        assert again.split() == text.split()


def test_a_loss_in_unspaced_text_is_marked_and_so_parts_its_neighbours():
    text = "".join(chr(0x4E00 + 7 * number) for number in range(200))
    files = {"A": text, "B": text, "C": text[:50] + text[130:]}
    collate_witnesses({name: f"<p>{each}</p>" for name, each in files.items()}).save("out.xml")
    [again] = read_text("out.xml", witness="C").texts.values()
    assert again.split() == [text[:50], text[130:]]


def test_an_apparatus_of_ours_collates_as_its_witnesses_did():
    first = collate_witnesses(simulate(3, copies=12, words=200, torn=0.6).files)
    again = collate_witnesses(first.save("apparatus.xml"))
    rows = list(first.table().rows)
    assert any("[lost]" in row for row in rows)
    assert (again.table().header, list(again.table().rows)) == (first.table().header, rows)


def test_the_command_writes_each_format(cli):
    suffixes = ["csv", "xlsx", "json", "html", "nwk", "nex", "svg", "pdf"]
    cli("collate", TALE, *(part for each in suffixes for part in ("-o", f"out.{each}")))
    header, *rows = csv.reader(Path("out.csv").read_text("utf-8").splitlines())
    assert header == list("ABCDEF")
    assert rows[5] == ["long", "long", "great", "great", "[lost]", "great"]
    sheet = [
        [cell or "" for cell in row] for row in openpyxl.load_workbook("out.xlsx").active.values
    ]
    assert sheet == [header, *rows]

    record = json.loads(Path("out.json").read_text("utf-8"))
    assert record["variants"][0]["readings"][1] == {"text": "long", "witnesses": ["A", "B"]}
    assert record["stemma"]["rooted"] is False

    page = lxml.html.parse("out.html")
    assert [
        cell.text for cell in page.xpath("//tr[@class='spelling stop']/td[@class='spelling']")
    ] == [
        "vpon",
        "vpon",
    ]
    drawn = lxml.etree.parse("out.svg").getroot()
    assert set("ABCDEF") <= {each.text for each in drawn.iter("{*}text")}
    assert "unrooted" in "".join(drawn.itertext())

    data = dendropy.DataSet.get(path="out.nex", schema="nexus")
    assert [data.char_matrices[0][name].symbols_as_string()[0] for name in header] == list("1100?0")
    for tree in (dendropy.Tree.get(path="out.nwk", schema="newick"), data.tree_lists[0][0]):
        groups = {
            "".join(sorted(leaf.taxon.label for leaf in node.leaf_iter()))
            for node in tree.internal_nodes()
        }
        assert groups == {"ABCDEF", "AB", "CDE", "DE"}


def test_in_newick_an_ancestor_names_an_inner_node():
    tree = dendropy.Tree.get(
        path=collate_witnesses(TALE, root="F").save("out.nwk"), schema="newick"
    )
    assert tree.seed_node.label == "F"


@pytest.mark.parametrize("suffix", [".html", ".svg", ".xml", ".nex", ".json"])
def test_two_equal_witnesses_with_markup_for_names(suffix):
    result = collate_witnesses(dict.fromkeys(["<b>", "it's"], "<p>the &lt;i&gt; same</p>"))
    written = result.save(f"out{suffix}").read_text("utf-8")
    assert "too few for a stemma" in repr(result)
    assert ("<b>" in written) == (suffix in (".nex", ".json"))
