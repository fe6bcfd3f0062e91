"""The catalogue's tables, through the command line and Python."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest

import docsim_xml

LINES = [
    "The miller shut the gate at night",
    "And let the water go,",
    "The wheel stood still, the weir ran white",
    "Above the pool below.",
]
HEADER = """<teiHeader><fileDesc><titleStmt><title>The Mill</title><author>A. Miller</author></titleStmt>
</fileDesc><profileDesc><creation><date when="1802"/></creation></profileDesc></teiHeader>"""


def stanza(lines=LINES, attributes=""):
    return f"<lg {attributes}>" + "".join(f"\n<l>{line}</l>" for line in lines) + "</lg>"


def tei(body):
    return f"<TEI>{HEADER}<text><body>{body}</body></text></TEI>"


def rows(path):
    with open(path, encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream))


def test_a_row_a_document_in_each_format(cli, write):
    folder = write({
        "mill.xml": tei(f"<head>Song</head>{stanza()}"),
        "play.xml": tei(f"<stage>A mill.</stage><sp><speaker>M</speaker>{stanza()}</sp>"),
        "prose.xml": tei("<p>The mill is shut.</p>"),
    })  # fmt: skip
    assert cli("catalogue", folder, "-o", "c.csv", "-o", "c.json", "-o", "c.xlsx").status == 0
    about, metre = ["The Mill", "A. Miller", "1802"], "iambic tetrameter and trimeter"
    header, *found = rows("c.csv")
    assert (
        ",".join(header[:11])
        == "document,title,author,date,words,lines,stanzas,rhyme,syllables,metre,form"
    )
    assert [row[:11] for row in found] == [
        ["mill", *about, "24", "4", "1", "abab", "8 6 8 6", metre, "common metre"],
        ["play", *about, "26", "4", "", "", "6 and 8", metre, "drama in verse"],
        ["prose", *about, "4", "", "", "", "", "", "prose"],
    ]
    assert json.loads(Path("c.json").read_text("utf-8"))["rows"][0]["lines"] == 4
    assert list(openpyxl.load_workbook("c.xlsx").active.values)[1][7] == "abab"


def test_a_row_a_line_counts_lost_lines_and_joins_split_ones(cli, write):
    split = stanza().replace("<l>And let the ", "<l part='I'>And let the</l><l part='F'>")
    file = write({"mill.xml": tei(split + stanza(["<gap/>", "The moon was on the sand"]))})
    cli("catalogue", file, "--lines", "-o", "l.csv")
    header, *found = rows("l.csv")
    assert ",".join(header[:7]) == "document,line,stanza,rhyme,syllables,stress,text"
    assert [row[1:5] for row in found] == [
        ["1", "1", "a", "8"], ["2", "1", "b", "6"], ["3", "1", "a", "8"], ["4", "1", "b", "6"],
        ["5", "2", "", ""], ["6", "2", "", "6"],
    ]  # fmt: skip
    assert found[1][5:7] == ["x/x/x/", LINES[1]]
    assert [row[header.index("source_line")] for row in found[:3]] == ["3", "4", "5"]


def test_an_anthology_gives_a_row_a_poem_with_what_is_stated_around_it(write):
    poems = "".join(
        f"<div type='poem'><head>{title}</head>{own}{stanza(['la casa', 'el mar', 'la luz', 'un día'])}</div>"
        for title, own in (("Uno", ""), ("Dos", "<docAuthor>B. Weir</docAuthor>"))
    )
    file = write({"book.xml": tei(f"<div xml:lang='es' rhyme='abba' met='8'>{poems}</div>")})
    first, second = docsim_xml.catalogue(file).entries
    assert (first.document, first.title, first.author) == ("book#1", "Uno", "A. Miller")
    assert (second.title, second.author, second.date) == ("Dos", "B. Weir", "1802")
    assert (second.language, second.rhyme, second.form) == ("es", "abba", "redondilla")


def test_a_unit_takes_no_pattern_of_which_it_is_only_a_part():
    xml = tei(stanza(attributes="met='+-+-/+-+' rhyme='aabb'"))
    assert [each.metre[:6] for each in docsim_xml.catalogue(xml, unit="l").entries][1] != "trocha"
    assert docsim_xml.catalogue(xml, unit="lg").entries[0].metre.startswith("trochaic")


@pytest.mark.parametrize(
    ("met", "expected"),
    [
        ("-+|-+|-+|-+|-+/", ["iambic pentameter"] * 4),
        ("-+-+-+-+/-+-+-+", ["iambic tetrameter", "iambic trimeter"] * 2),
    ],
)
def test_the_guidelines_notation_is_spread_over_the_lines(met, expected):
    lines = docsim_xml.catalogue(tei(stanza(attributes=f"met='{met}'"))).lines()
    assert [each.metre for each in lines] == expected


def test_a_lines_own_metre_does_not_put_its_stanzas_out_of_step():
    xml = stanza(attributes="met='-+-+-+-+/-+-+-+'").replace("<l>", "<l met='+-+-+-+'>", 1)
    metres = [each.metre for each in docsim_xml.catalogue(xml).lines()]
    assert metres == [
        "trochaic tetrameter",
        "iambic trimeter",
        "iambic tetrameter",
        "iambic trimeter",
    ]


def test_disagreements_are_listed_with_both_sides(cli, write):
    right = stanza(attributes="met='-+-+-+-+/-+-+-+' rhyme='abab'")
    folder = write(
        {
            "right.xml": tei(right),
            "wrong.xml": tei(right.replace("'abab'", "'abba'").replace("/-+-+-+", "")),
        }
    )
    found = docsim_xml.catalogue(folder).disagreements
    assert {each.document for each in found} == {"wrong"}
    assert [each.line for each in found if each.attribute == "met"] == [2, 4]
    assert found[0][1:5] == (1, "rhyme", "a: rhymes with 4", "rhymes with 3")
    assert cli("catalogue", folder, "--disagreements").out.startswith(
        "6 disagreements in 2 documents"
    )
    assert "nothing to check" in cli("catalogue", "testbed:poems/song-thaw", "--disagreements").out
    assert cli("catalogue", folder, "--disagreements", "--lines").status == 2


def test_doubts_are_marked_on_the_screen_and_stand_apart_in_the_table(cli, write):
    file = write(
        {"a.xml": f"<div xml:lang='fi'>{stanza(['talo on suuri', 'meri on juuri'])}</div>"}
    )
    shown = cli("catalogue", file)
    assert "5?" in shown.out
    assert "--language" in shown.err
    found = docsim_xml.catalogue(file).entries[0]
    assert (found.syllables, found.doubtful) == ("5", "syllables metre")


def test_the_screen_has_the_forms_first_and_only_the_first_rows(cli, write):
    folder = write({f"{n}.xml": tei(stanza()) for n in range(45)})
    lines = cli("catalogue", folder).out.splitlines()
    assert lines[2].split() == ["45", "common", "metre"]
    assert len(lines) < 45
    assert lines[-1].startswith("The first 30 of 45 documents")


def test_the_language_can_be_given(cli):
    assert docsim_xml.catalogue(stanza(), language="French").entries[0].language == "fr"
    assert "no language 'klingon'" in cli("catalogue", "testbed:poems", "--language", "klingon").err


def test_horaces_odes_from_their_one_file(shared):
    found = docsim_xml.catalogue(shared("forms-horace") / "anthology.xml")
    assert len(found.entries) == 103
    assert found.forms["Sapphics"] == 25
    # The edition calls I.28 Alcaic, and it is not.
    assert [
        each.document for each in found.entries if "Alcaic" in each.metre and each.doubtful
    ] == ["anthology#28"]
