"""The `diff` command and the files that it writes."""

import csv
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree, html

from docsim_xml import diff

OLD = """<TEI><text><lg>
<l>The tide comes up the stair,</l>
<l>The gulls are on the wall,</l>
<l>And no one lights the lamp.</l>
</lg></text></TEI>"""
NEW = """<TEI><text><lg>

<l>The gulls are on the wall,</l>
<l>And no one lit<note>so both copies</note> the lamp.</l>
<l>The tide comes up the stair,</l>
</lg></text></TEI>"""


@pytest.fixture
def files(write):
    write({"old.xml": OLD, "new.xml": NEW, "bad.xml": "<l><hi></l>"}, ".")
    return "old.xml", "new.xml"


def test_the_exit_status_is_that_of_diff(cli, files):
    assert cli("diff", "old.xml", "old.xml").status == 0
    assert cli("diff", *files).status == 1
    for trouble, cause in {"bad.xml": "line 1", "none.xml": "no file", ".": "cannot"}.items():
        outcome = cli("diff", "old.xml", trouble)
        assert (outcome.status, cause in outcome.err) == (2, True)


def test_even_a_crash_does_not_pass_for_a_difference(files):
    script = "import docsim_xml.api.diff as d, docsim_xml.cli.main as m; d.diff = None; m.main()"
    done = subprocess.run([sys.executable, "-c", script, "diff", *files], capture_output=True)
    assert (done.returncode, b"TypeError" in done.stderr) == (2, True)


def test_the_terminal_lists_each_difference_with_both_places(cli, files):
    lines = [" ".join(each.split()) for each in cli("diff", *files).out.splitlines()]
    assert "E:2 T:5 moved: The tide comes up the stair," in lines
    assert "E:4 T:4 And no one [-lights-]{+lit+} the lamp." in lines
    assert "E:4 T:4 in <note>: {+so both copies+}" in lines
    assert "E:4 T:4 <note> added: so both copies" in lines
    assert "words 3 0 1 6" in lines
    assert lines[-1] == "Not t-similar: 4 differences. Reciprocity does not hold."


def test_colour_is_for_terminals(cli, files, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    assert "\x1b" not in cli("diff", *files).out
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[31m[-lights-]" in cli("diff", *files).out


def test_a_misspelt_special_element_is_pointed_out(cli, files):
    outcome = cli("diff", *files, "--special", "note,nots", "--case", "fold")
    assert "Neither file has any <nots>." in outcome.err
    assert "so both" not in outcome.out


def test_json_csv_and_text(cli, files):
    assert cli("diff", *files, "-o", "d.json", "-o", "d.csv", "-o", "d.txt").status == 1
    data = json.loads(Path("d.json").read_text(encoding="utf-8"))
    assert (data["t_similar"], data["reciprocity"]) == (False, False)
    words = {"purity": 3, "completeness": 0, "type_identity": 1, "order": 6}
    assert data["violations"]["words"] == words
    (changed,) = (each for each in data["differences"] if each["kind"] == "changed")
    for side, file, word in (("exemplar", "old.xml", "lights"), ("transcript", "new.xml", "lit")):
        place = changed[side]
        assert (place["file"], place["line"], place["text"]) == (file, 4, word)
        assert data[side]["text"][place["start"] : place["end"]] == word
    rows = list(csv.DictReader(Path("d.csv").read_text(encoding="utf-8").splitlines()))
    assert [row["kind"] for row in rows] == [each["kind"] for each in data["differences"]]
    assert (
        Path("d.txt").read_text(encoding="utf-8")
        == "Written by docsim-xml\n\n" + cli("diff", *files).out
    )


def test_an_input_is_never_replaced(cli, files):
    Path("s.csv").write_text("lit,lights\n")
    for options in (["-o", "new.xml"], ["--spellings", "s.csv", "-o", "s.csv"]):
        status, _, err = cli("diff", *files, *options, "--force")
        assert (status, "one of the inputs" in err) == (2, True)
    assert (Path("new.xml").read_text(), Path("s.csv").read_text()) == (NEW, "lit,lights\n")


def test_the_page_holds_both_texts_side_by_side(tmp_path):
    result = diff(OLD, NEW)
    page = html.parse(result.save(tmp_path / "d.html"))
    for column, text in zip((2, 4), result.texts, strict=True):
        cells = page.xpath(f"//td[{column}][@class='text']//text()[not(parent::a)]")
        assert " ".join("".join(cells).split()) == text
    assert [each.text_content() for each in page.xpath("//td[@class='text']/ins")] == ["lit"]
    assert page.xpath("//td[@class='text']/del/b/text()") == ["gh", "s"]
    assert {each[1:] for each in page.xpath("//a/@href")} < set(page.xpath("//@id"))


def test_text_stays_text_everywhere(tmp_path):
    odd = "&lt;/td&gt;&lt;script&gt;x&lt;/script&gt; [red]{{7*7}} ]]&gt; \x9b31m \u202e"
    result = diff("<l>a</l>", f'<l rend="&quot;&gt;&lt;img&gt;">a {odd}<note>{odd}</note></l>')
    page = html.parse(result.save(tmp_path / "d.html"))
    assert not page.xpath("//main//script | //img | //*[@src]")
    assert "</td><script>x</script> [red]{{7*7}}" in page.getroot().text_content()
    assert not {"\x9b", "\u202e"} & set(result.report())
    assert "[red]" in repr(result)
    assert "<script>" not in result._repr_html_()
    assert "<script>" in "".join(etree.parse(result.save(tmp_path / "d.xml")).getroot().itertext())


def test_the_apparatus_is_an_edition_of_both(cli, files):
    cli("diff", *files, "-o", "both.xml")
    text = Path("both.xml").read_text(encoding="utf-8")
    variant = '<app type="words"><lem wit="#E">lights</lem><rdg wit="#T">lit</rdg></app>'
    assert f"<l>And no one {variant} the lamp.</l>" in text
    assert (text.count("<lg>"), text.count('type="transposition" n="1"')) == (1, 2)
    loose = "--ignore-markup", "all", "--special", "note"
    for witness, file, status in (("E", "old.xml", 0), ("T", "new.xml", 0), ("T", "old.xml", 1)):
        assert cli("diff", "both.xml", file, "--witness", witness, *loose).status == status


def test_every_format_shows_what_is_lost(cli, write):
    write({"a.xml": "<l>we sail at dawn\nand rest</l>", "b.xml": "<l>we <gap/> rest</l>"}, ".")
    command = "diff", "a.xml", "b.xml", "--ignore-markup", "gap"
    outcome = cli(*command)
    lines = [" ".join(each.split()) for each in outcome.out.splitlines()]
    assert outcome.status == 0
    assert "E:1 T:1 in the transcript: sail at dawn and" in lines
    assert "Lost in the transcript, and so not compared: 4 words." in lines
    assert lines[-1].startswith("Where both survive")
    cli(*command, *(each for end in ("json", "csv", "html", "xml") for each in ("-o", f"d.{end}")))
    (lost,) = json.loads(Path("d.json").read_text(encoding="utf-8"))["lost"]
    assert (lost["lost_in"], lost["words"]) == ("transcript", 4)
    assert Path("d.csv").read_text().splitlines()[1].startswith("words,lost,1,sail at dawn and")
    assert [each.text for each in html.parse("d.html").xpath("//td/i")] == [
        "sail at dawn and ",
        None,
    ]
    again = diff("d.xml#E", "d.xml#T", witness="all")
    assert [(each.lost_in, each.words) for each in again.lost] == [("transcript", 4)]


def test_the_page_gives_each_change_in_a_long_paragraph_its_number_and_lines(tmp_path):
    draw = random.Random(4)
    old = [f"Here, on line w{n}, stands x{n} and no more." for n in range(1, 300)]
    changed = sorted(draw.sample(range(1, 300), 40))
    new = [line.replace("x", "y") if n in changed else line for n, line in enumerate(old, 1)]
    result = diff("<p>" + "\n".join(old) + "</p>", "<p>" + "\n\n".join(new) + "</p>")
    page = html.parse(result.save(tmp_path / "d.html"))
    assert [each.text_content().split() for each in page.xpath("//li")] == [
        f"{number} E {n} T {2 * n - 1} x{n} → y{n}".split() for number, n in enumerate(changed, 1)
    ]
    for row in page.xpath("//tbody/tr"):
        numbers = row.xpath("td/ul/li/@id")
        assert row.xpath("td/del/@data-n") == row.xpath("td/ins/@data-n") == numbers
        assert len(row[1].text_content()) < 400


@pytest.mark.parametrize("seed", range(10))
def test_the_page_loses_no_text_and_no_difference(seed, tmp_path):
    draw = random.Random(seed)
    pieces = [", ", ". ", " ", " ", " ", " ", "<lb/>", "<gap/> ", "<note>n</note> ", "。"]
    old = [
        "".join(f"w{draw.randrange(500)}{draw.choice(pieces)}" for _ in range(size))
        for size in draw.choices([1, 8, 200], k=8)
    ]
    new = [re.sub(r"w\d7", lambda _: draw.choice(["", "v", "<hi>u</hi> u"]), each) for each in old]
    new.insert(draw.randrange(7), new.pop(draw.randrange(8)))
    result = diff(*(f"<div><p>{'</p><p>'.join(each)}</p></div>" for each in (old[seed % 2 :], new)))
    page = html.parse(result.save(tmp_path / "d.html"))
    for column, text in zip((2, 4), result.texts, strict=True):
        cells = page.xpath(f"//tbody//td[{column}]//text()[not(parent::a)]")
        assert "".join(cells).split() == text.split()
    assert page.xpath("//li/@id") == [str(n + 1) for n in range(len(result.differences))]
    in_text = [each for each in result.differences if not (each.is_markup or each.within)]
    assert len(set(page.xpath("//@data-n"))) == len(in_text)


def test_the_page_has_only_as_much_of_each_path_as_tells_them_apart(cli, write):
    folder = write({"first/poem.xml": OLD, "second/poem.xml": NEW}, "private")
    cli("diff", folder / "first/poem.xml", folder / "second/poem.xml", "-o", "d.html")
    names = html.parse("d.html").xpath("//thead//bdi/text()")
    assert list(map(Path, names)) == [Path("first/poem.xml"), Path("second/poem.xml")]
    assert "private" not in Path("d.html").read_text("utf-8")


@pytest.mark.parametrize("headings", [["Wasps", "Two"], ["Wasps", "Two", "Three"]])
def test_as_many_changes_are_shown_as_are_counted(headings):
    def article(titles):
        return f"<article>{''.join(f'<title>{each}</title>' for each in titles)}<p>They fly.</p></article>"

    result = diff(article(["On bees", "One"]), article(headings), ignore_markup="all")
    shown = [line for line in repr(result).splitlines() if line.startswith("E:")]
    assert len(shown) == 2
    assert sum("(continued)" not in line for line in shown) == len(result.differences)
