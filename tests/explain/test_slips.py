"""Each kind of slip gives one finding on its line, and sound variety gives none."""

import csv
import json
import random

import pytest
from planter import Planter, ranks

from docsim_xml import DocsimError, UsageError, load, oddities

CAST = ("anna", "bernard", "clara")


def play(number, scenes=12):
    rng, page, lines = random.Random(number), 0, []
    for scene in range(1, scenes + 1):
        lines += [
            f'<div type="scene" n="{scene}" xml:id="p{number}s{scene}">',
            f"<head>Scene {scene}</head>",
        ]
        for speech in range(10):
            who = rng.choice(CAST)
            lines += [f'<sp who="#{who}">', f"<speaker>{who}</speaker>"]
            if rng.random() < 0.3:
                lines.append(f'<stage when="{rng.randint(1700, 1800)}-03-1{speech}">aside</stage>')
            lines += [f"<p>Speech {scene}.{speech}</p>", "</sp>"]
            if speech % 4 == 0:
                lines.append(f'<pb n="{(page := page + 1)}"/>')
        lines.append("</div>")
    cast = "".join(f'<person xml:id="{each}" sex="unknown"/>\n' for each in CAST)
    body = "\n".join(lines)
    return f"<TEI>\n<teiHeader>\n{cast}</teiHeader>\n<text><body>\n{body}\n</body></text></TEI>"


PLAYS = {f"play{number}": play(number) for number in range(8)}
SPEECH = "<p>Speech 7.3</p>"
HEAD = "<head>Scene 7</head>"


def with_slip(old, new, count=1):
    """The findings, and the line on which the change begins."""
    text = PLAYS["play3"]
    line = text.count("\n", 0, text.index(old)) + 1
    return oddities(PLAYS | {"play3": text.replace(old, new, count)}).findings, line


def test_an_edition_that_keeps_its_practice_has_no_findings():
    assert oddities(PLAYS).findings == []


@pytest.mark.parametrize(
    ("old", "new", "kind", "said", "lines_on"),
    [
        (HEAD, "<haed>Scene 7</haed>", "misspelt element", "Write <head>", 0),
        (HEAD, "<speaker>Scene 7</speaker>", "unusual place", "where <head> is missing", 0),
        (HEAD, "Scene 7", "stray text", "where <head> is missing", 0),
        (HEAD, "", "missing child", "without <head> once; with it 95 times", -1),
        (HEAD, f"{HEAD}\n<head>Again</head>", "doubled child", "a second <head>", 1),
        (SPEECH, "<p>Speech <speaker>7.3</speaker></p>", "unusual place", "<speaker> in <p>", 0),
        (SPEECH, f"{SPEECH}\n\n  oops", "stray text", '"oops" directly in <sp>', 2),
        (SPEECH, "<p/>", "empty element", "<p> is empty once", 0),
        ('type="scene" n="7"', 'n="7"', "missing attribute", "Add type", 0),
        ('type="scene" n="7"', 'tpye="scene" n="7"', "misspelt attribute", "Write type", 0),
        ('"scene" n="7"', '"scnee" n="7"', "misspelt value", '"scnee" once; "scene" 95 times', 0),
        ('"scene" n="7"', '"Scene" n="7"', "misspelt value", 'Write "scene"', 0),
        (' type="scene" n="7"', '\ntype="scnee"\nn="7"', "misspelt value", "scnee", 1),
        ('"scene" n="7"', '"tableau" n="7"', "unusual value", "tableau", 0),
        ('sex="unknown"', 'sex="unkown"', "misspelt value", 'Write "unknown"', 0),
        ('<pb n="10"/>', '<pb n=""/>', "blank value", "Fill or remove it", 0),
        ("-03-1", "/03/1", "broken pattern", "breaks the pattern", 0),
        ("-03-1", "-13-1", "wrong number", "no day of the calendar", 0),
        ('"#bernard"', '"#bernad"', "dead pointer", 'Perhaps "#bernard" is meant', 0),
        ('"#bernard"', '"bernard"', "dead pointer", 'Write "#bernard"', 0),
        ('"#bernard"', '"#anna #nobody"', "dead pointer", '"#nobody" leads nowhere', 0),
        ('xml:id="bernard"', 'xml:id="bernad"', "dead pointer", 'Write the id "bernard"', 0),
        ('"p3s7"', '"p3s2"', "duplicate id", "is also on line", 0),
        ('<pb n="17"/>', '<pb n="71"/>', "wrong number", 'Write "17"', 0),
        ('<pb n="17"/>', '<pb n="l7"/>', "wrong number", 'Write "17"', 0),
        ('<pb n="17"/>', '<pb n="17"/>\n<pb n="17"/>', "break in numbering", 'follows "17"', 1),
    ],
)
def test_one_slip_is_one_finding(old, new, kind, said, lines_on):
    (found,), line = with_slip(old, new)
    assert (found.document, found.line, found.kind) == ("play3", line + lines_on, kind)
    assert said in found.text


def test_children_out_of_order():
    text = (
        PLAYS["play3"].replace(f"{HEAD}\n", "").replace("7.0</p>\n</sp>", f"7.0</p>\n</sp>{HEAD}")
    )
    (found,) = oddities(PLAYS | {"play3": text}).findings
    assert "<head> after <sp>" in found.text
    assert HEAD in text.splitlines()[found.line - 1]


def test_a_habit_is_one_finding_with_all_its_places():
    (found,), _ = with_slip("speaker>", "label>", -1)
    assert len(found.places) == 120
    assert "where <speaker> is missing" in found.text


def test_a_copied_scene_is_one_finding():
    text = PLAYS["play3"]
    scene = text[text.index('<div type="scene" n="7"') : text.index('<div type="scene" n="8"')]
    (found,), line = with_slip(scene, scene * 2)
    assert found.line == line + scene.count("\n")


def test_a_rare_but_sound_construct_is_not_a_finding():
    assert with_slip(SPEECH, f"{SPEECH}<figure><graphic url='a.png'/></figure>")[0] == []


def test_ids_in_a_register_count_and_an_absent_register_is_no_fault():
    letters = {name: text.replace("<person xml:id", "<person n") for name, text in PLAYS.items()}
    assert oddities(letters).findings == []
    register = (
        "<listPerson>" + "".join(f'<person xml:id="{each}"/>' for each in CAST) + "</listPerson>"
    )
    assert oddities(letters | {"register": register}).findings == []
    letters["play3"] = letters["play3"].replace("#clara", "#zoe", 1)
    (found,) = oddities(letters | {"register": register}).findings
    assert '"#zoe" leads nowhere' in found.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_lines_are_right_in_one_large_file(write, encoding, line_end):
    text = play(0, 60).replace("<text>", "<!-- <p>" + "\n" * 70_000 + "--><text><![CDATA[ ]]>")
    text = text.replace('<pb n="17"/>', '<pb n="71"/>').replace("<p>Speech 9.1</p>", "<p/>")
    text = text.replace('"scene" n="30"', '"scnee" n="30"').replace("40.2</p>", "40.2</p>\nstray")
    expected = {
        text.count("\n", 0, text.index(each)) + 1 for each in ('"71"', "<p/>", "scnee", "stray")
    }
    folder = write({"one.xml": text.replace("\n", line_end).encode(encoding)})
    assert {each.line for each in oddities(folder)} == expected


def test_each_text_of_a_tei_corpus_has_its_own_cast():
    whole = "<teiCorpus>" + "\n".join(PLAYS.values()) + "</teiCorpus>"
    assert oddities(whole).findings == []
    (found,) = oddities(whole.replace('xml:id="clara"', 'xml:id="carla"', 1))
    assert found.kind == "dead pointer"


def test_lines_are_right_beside_entities_that_hold_markup():
    text = '<!DOCTYPE TEI [<!ENTITY x "<hi>x</hi>">]>\n' + play(0, 60).replace("Speech", "&x;")
    text = text.replace('"scene" n="30"', '"scnee" n="30"')
    assert [each.line for each in oddities(text)] == [text.count("\n", 0, text.index("scnee")) + 1]


def test_a_slip_in_an_included_file_names_that_file(write):
    whole = '<teiCorpus xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="a/b.xml"/></teiCorpus>'
    folder = write({"all.xml": whole, "a/b.xml": play(0, 60).replace('"scene"', '"scnee"', 1)})
    for source in (folder, folder / "all.xml"):
        (found,) = oddities(source)
        assert (found.document, found.file, found.line) == (
            "a/b",
            f"{folder.as_posix()}/a/b.xml",
            8,
        )


def test_a_loaded_corpus_is_judged_as_written_and_order_does_not_matter(write):
    texts, _ = Planter(PLAYS).plant(1)
    files = sorted(write({f"{name}.xml": text for name, text in texts.items()}).iterdir())
    found = oddities(files).findings
    assert len(found) >= 15
    assert oddities(files[::-1]).findings == oddities(load(files, unit="sp")).findings == found


@pytest.mark.parametrize(
    "text", ["<a/>", "<a>b</a>", "<a b=''><a b='#'/></a>", "<a>" + "<b c=' '/>" * 30 + "</a>"]
)
def test_next_to_nothing_has_no_findings(text):
    assert oddities(text).findings == []


def test_what_cannot_be_judged_is_said(write):
    folder = write({"a.txt": "Plain text.", "b.xml": "<p>&lost;</p>", "c.xml": "<p/>"})
    with pytest.raises(DocsimError, match="no markup"):
        oddities(folder / "a.txt")
    assert "lost" in oddities(folder).corpus.skipped[0].cause


def test_a_negative_minimum_is_refused():
    with pytest.raises(UsageError, match="score"):
        oddities(PLAYS, min=-1)


def test_the_command(cli, write, tmp_path):
    slipped = PLAYS | {"play3": PLAYS["play3"].replace('"scene"', '"scnee"', 1)}
    folder = write(
        {f"{name}.xml": text for name, text in slipped.items()}, "a long name " * 15 + "x"
    )
    status, out, _ = cli("oddities", folder)
    assert status == 0
    assert out.startswith(f'{folder}/play3.xml:8: <div> type="scnee" once; "scene" 95 times.')
    assert out in cli("cluster", folder, "--recipe", "encoding", "-o", "groups.csv").out
    assert cli("oddities", folder, "--check", "-o", "o.csv", "-o", "o.json").status == 1
    with open(tmp_path / "o.csv", encoding="utf-8") as file:
        header, row = csv.reader(file)
    assert (header[:3], row[:2]) == (["document", "line", "finding"], ["play3", "8"])
    assert json.loads((tmp_path / "o.json").read_text())["rows"][0]["finding"] == row[2]
    assert cli("oddities", folder, "--check", "--min", "30").status == 0
    (folder / "broken.xml").write_text("<a>")
    assert cli("oddities", folder, "--check", "--min", "30").status == 1


def test_the_misspelt_metres_of_horace(shared):
    first, second, *_ = oddities(shared("forms-horace") / "anthology.xml")
    assert (first.line, first.cure) == (2336, 'Write "Alcaic Strophe"')
    assert (second.line, second.cure) == (1582, 'Write "Sapphic Strophe"')


def test_what_recurs_through_an_edition_is_queried_and_not_ordered():
    mute = {name: text.replace("<p>Speech 7.3</p>", "").replace("<p>Speech 2.5</p>", "") for name, text in PLAYS.items()}  # fmt: skip
    assert {each.cure for each in oddities(mute, min=0) if "without <p>" in each.text} == {
        "Check whether it is meant"
    }


def test_slips_planted_in_real_plays(shared):
    texts, planted = Planter.of_folder(shared("drama-gerdracor")).plant(100)
    assert len({each.kind for each in planted}) >= 8
    assert sum(map(bool, ranks(planted, oddities(texts).findings[:60]))) >= 17
