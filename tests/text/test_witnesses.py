"""A witness has exactly its own text, however the apparatus is encoded."""

import csv
import random

import pytest
from samples import sequence, tei

import docsim_xml as dx
from docsim_xml.errors import DocsimError
from docsim_xml.text.located import LocatedText
from docsim_xml.text.reading import reading_text
from docsim_xml.text.words import words

LIST = """<listWit><witness xml:id="A"/><witness xml:id="B"/><listWit xml:id="n">
<witness xml:id="C"/><listWit xml:id="m"><witness xml:id="D"/><witness xml:id="E"/></listWit>
</listWit></listWit>"""


def texts(body, header=LIST, witness="all", **options):
    corpus = dx.load({"": tei(body, header)}, witness=witness, **options)
    return {each.name.lstrip("#"): reading_text(each) for each in corpus}


def text(body, witness, header=LIST, **options):
    (found,) = texts(body, header, witness, **options).values()
    return found


def app(*readings, lem=None, place=""):
    lemma = "" if lem is None else f"<lem>{lem}</lem>"
    others = "".join(f'<rdg wit="{cited}">{said}</rdg>' for cited, said in readings)
    return f"<app {place}>\n{lemma}{others}</app>"


def test_the_nearest_siglum_counts_and_groups_are_no_witnesses():
    body = f"<l>{app(('#n', 'rye'), ('#m', 'oats'), ('#E', 'corn'), lem='wheat')}</l>"
    assert texts(body) == {"A": "wheat", "B": "wheat", "C": "rye", "D": "oats", "E": "corn"}
    assert text(body, "n") == "rye"


def test_a_group_has_what_its_members_agree_on():
    body = f"<l>{app(('#D #E', 'a'), lem='b')} sown {app(('#D', 'c'), lem='d')}</l>"
    assert text(body, "m") == "a sown"


def test_hands():
    header = '<listWit><witness n="06"/><witness n="061"/><witness n="06C1" type="corrector"/>'
    header += '<witness n="06C2" type="corrector"/><witness n="P"/><witness n="Pc"/></listWit>'
    entries = (
        app(("06*", "first"), ("06C2", "third"), lem="lemma"),
        app(("06C1", "second"), ("Pc", "other"), lem="lemma"),
        app(("06*", "slip"), lem="lemma"),
        app(("06 P", "whole"), lem="lemma"),
    )
    assert texts(f"<l>{' '.join(entries)}</l>", header) == {
        "06": "first lemma slip whole",
        "06C1": "first second lemma whole",
        "06C2": "third second lemma whole",
        "061": "lemma lemma lemma lemma",
        "P": "lemma lemma lemma whole",
        "Pc": "lemma other lemma lemma",
    }


def test_hands_listed_under_their_manuscript():
    header = """<listWit><witness xml:id="M"><abbr>Μ</abbr><listWit><witness xml:id="Mac"/>
        <witness xml:id="Mc"/></listWit></witness></listWit>"""
    body = f"<l>{app(('#Mac', 'a'), ('#Mc', 'b'), lem='x')} {app(('#M', 'c'), lem='y')}</l>"
    assert texts(body, header) == {"M": "a c", "Mc": "b c"}
    assert text(body, "Μ", header) == "a c"


@pytest.mark.parametrize(
    ("early", "late"), [('type="a.c."', ""), ("", 'type="p.c."'), ('varSeq="1"', 'varSeq="2"')]
)
def test_layers_of_one_witness(early, late):
    body = f"""<l><app><rdg wit="#A" type="margin">gloss</rdg><rdg wit="#A" {late}>new</rdg>
        <rdg wit="#A" {early}>old</rdg></app></l>"""
    assert (text(body, "A"), text(body, "A", reading="original")) == ("new", "old")


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('<lem>x</lem><rdgGrp wit="#B"><rdg>y</rdg></rdgGrp>', "y"),
        ('<rdgGrp><lem>x</lem><rdgGrp><rdg wit="#B">y</rdg></rdgGrp></rdgGrp>', "y"),
        ('<lem>x</lem><rdg>y</rdg> <wit><ref target="#B">B</ref></wit>', "y"),
        ('<lem>x</lem><rdg wit="#B,#A">y</rdg>', "y"),
        ('<lem>x</lem><rdg wit="#B#A">y</rdg>', "y"),
        ('<lem>x</lem><rdg wit="list.xml#B">y</rdg>', "y"),
        ('<lem>x</lem><rdg wit="ms:B">y</rdg>', "y"),
        ("<lem>x</lem><rdg>y</rdg><wit>A, B</wit>", "y"),
        ('<rdg wit="#A">x</rdg><rdg resp="#Bentley">y</rdg>', ""),
        ('<lem>x</lem><rdg wit="#B">om.</rdg>', ""),
        ('<lem>x</lem><rdg>z <app><rdg wit="#A">v</rdg><rdg wit="#n #B">y</rdg></app></rdg>', "z y"),
        ('<lem>x</lem><rdg xml:id="r">y</rdg><witDetail wit="#B" target="#r">faint</witDetail>', "y"),
        ('<lem>x</lem><witDetail wit="#B">in red</witDetail>', "x"),
    ],
)  # fmt: skip
def test_ways_of_citing(entry, expected):
    assert text(f"<l>so <app>{entry}</app></l>", "B") == f"so {expected}".strip()


@pytest.mark.parametrize(
    ("inside", "lost"),
    [
        ('<rdg wit="#B"/>', 0),
        ('<rdg wit="#B"><gap reason="omitted"/></rdg>', 0),
        ('<rdg wit="#B" type="lacuna"/>', 1),
        ('<witDetail wit="#B" type="lac"/>', 1),
        ('<rdg n="2">y</rdg><witDetail wit="B" type="ambiguous" target="1 2"/>', 1),
        ('<rdg wit="#B"><lacunaStart/><lacunaEnd/></rdg>', 0),
    ],
)
def test_a_loss_is_told_from_an_omission(inside, lost):
    body = f'<l>so <app><lem n="1">x</lem>{inside}</app> on</l>'
    located = LocatedText(dx.load(tei(body, LIST), witness="B").documents[0])
    assert located.text.split() == ["so", "on"]
    assert located.lost == [(3, 3)] * lost


def test_silence_is_no_agreement_where_lemmas_only_head_the_entries():
    body = " ".join(app(("#A", word), ("#B", "other"), lem=word) for word in ("x", "y", "z"))
    assert texts(f"<l>{body}</l>")["C"] == ""


LACUNOSE = f"""<div n="1"><l n="1">one {app(("#B", "tw<lacunaStart/>"), lem="two")} three</l></div>
<div n="2"><l n="2">four</l><l n="3">five <app><lem><lacunaEnd wit="#B"/>six</lem></app>
{app(("#m", "<witStart/>seven"), lem="seven")}</l></div>"""


def test_fragments():
    found = texts(LACUNOSE)
    assert (found["A"], found["B"]) == ("one two three four five six seven", "one tw six seven")
    assert found["D"] == found["E"] == "seven"


@pytest.mark.parametrize("overlap", [False, True])
def test_a_lacuna_outlasts_the_part_in_which_it_began(overlap):
    units = texts(LACUNOSE, witness="B", unit="l", join_overlap=overlap)
    assert units == {"1": "one tw", "3": "six seven"}
    assert text(LACUNOSE, "B", only="div[@n=2]", join_overlap=overlap) == "six seven"
    assert text(LACUNOSE, "B", remove="app", join_overlap=overlap) == "one"


def test_a_lacuna_with_no_start_begins_where_the_witness_was_last_cited():
    body = f"<l>a {app(('#B', 'b'), lem='x')} c {app(('#B', '<lacunaEnd/>d'), lem='y')} e</l>"
    assert text(body, "B") == "a b d e"


def test_a_list_of_witnesses_with_no_apparatus_makes_one_document():
    assert texts("<p>charter</p>") == {"": "charter"}


def test_a_long_edition_with_many_witnesses():
    body = f"<l>a {app(('#B', 'b'), lem='c')}</l>" * 3000
    assert texts(body)["B"] == " ".join(["a b"] * 3000)


def test_units_inside_an_entry_go_to_their_witness():
    body = f"<l>all</l>{app(('#B', '<l>mine</l>'), lem='<l>theirs</l>')}"
    assert list(texts(body, witness="B", unit="l").values()) == ["all", "mine"]


BASE = '<l n="7" xml:id="l">the <anchor xml:id="a"/>old <seg xml:id="s">grey</seg><anchor xml:id="b"/> cat{}</l>'


@pytest.mark.parametrize(
    ("place", "lem", "expected"),
    [
        ('from="#a" to="#b"', None, "the new cat"),
        ('from="#a" to="#s"', "old … grey", "the new cat"),
        ('from="#s"', None, "the old new cat"),
        ('from="#l" to="#a"', None, "new old grey cat"),
        ('from="#l"', "cat", "the old grey new"),
        ('from="#b" to="#b"', None, "the old grey new cat"),
        ('loc="7"', "old grey", "the new cat"),
        ('loc="7"', "the ... grey", "new cat"),
    ],
)
def test_stand_off_entries_are_applied(place, lem, expected):
    entry = app(("#B", "new"), lem=lem, place=place)
    for body in (f"{BASE.format('')}<listApp>{entry}</listApp>",) + (
        (BASE.format(entry),) if lem != "cat" and place != 'from="#s"' else ()
    ):
        assert texts(body)["A"] == text(body, "") == "the old grey cat"
        assert text(body, "B") == text(body, "B", only="l") == text(body, "B", unit="l") == expected


def test_an_entry_in_the_line_marks_the_end_of_its_lemma():
    entry = app(("#B", "a dog"), place='from="#l"')
    assert text(f'<l xml:id="l">the cat {entry} ran</l>', "B") == "a dog ran"


def test_a_stand_off_lemma_may_hold_an_entry_of_its_own():
    lemma = "明" + app(("#B", "日"), lem="月")
    entry = app(("#C", '<space quantity="0"/>'), lem=lemma, place='from="#a" to="#b"')
    body = f'<p>床前<anchor xml:id="a"/>明月<anchor xml:id="b"/>光</p><listApp>{entry}</listApp>'
    assert [text(body, each) for each in "ABC"] == ["床前明月光", "床前明日光", "床前光"]


def test_an_entry_in_a_note_is_applied_by_its_lemma():
    assert text(f"<l>a cat<note>{app(('#B', 'dog'), lem='cat')}</note></l>", "B") == "a dog"


def test_entries_with_a_location_may_still_hold_the_text():
    body = f"""<l>the {app(("#B", "dog"), lem="cat", place='loc="1"')} ran</l>"""
    assert (text(body, ""), text(body, "B")) == ("the cat ran", "the dog ran")


def test_overlapping_lemmas():
    body = (
        '<l><anchor xml:id="a"/>p <anchor xml:id="b"/>q<anchor xml:id="c"/> r<anchor xml:id="d"/>'
    )
    body += app(("#B #C", "x y"), place='from="#a" to="#c"')
    body += app(("#B", "y z"), ("#C", "v z"), place='from="#b" to="#d"') + "</l>"
    assert text(body, "B") == "x y z"
    with pytest.raises(DocsimError, match=r"witness C .* overlaps"):
        text(body, "C")


@pytest.mark.parametrize(
    ("place", "lem"),
    [('loc="7"', None), ('loc="8"', "cat"), ('from="#nowhere"', None), ('from="#a"', "old")],
)
def test_an_entry_with_no_place_is_refused_for_those_it_cites(place, lem):
    body = f"{BASE.format('')}<listApp>{app(('#B', 'new'), lem=lem, place=place)}</listApp>"
    assert text(body, "A") == "the old grey cat"
    with pytest.raises(DocsimError, match="witness B has a reading in a stand-off apparatus"):
        text(body, "B")


@pytest.mark.parametrize("transform", ["m", "e", "p"])
def test_markup_transforms_see_the_markup_as_it_stands(transform):
    body = LACUNOSE + BASE.format(app(("#B", "new"), place='from="#a" to="#b"'))
    source = tei(body, LIST)
    assert sequence(source, transform, witness="B") == sequence(source, transform)


@pytest.mark.parametrize("seed", range(30))
def test_witnesses_come_back_from_either_encoding(seed):
    chance = random.Random(seed)
    expected = {siglum: [] for siglum in "ABCDE"}
    inline, base, entries, lost = "", "", "", set()
    for n in range(25):
        readings = []
        for siglum, own in expected.items():
            word = chance.choice([f"lemma{n}"] * 4 + [f"variant{n}", ""])
            if n and word and chance.random() < 0.1:
                edge = f"<lacunaEnd/>{word}" if siglum in lost else f"{word}<lacunaStart/>"
                readings.append((f"#{siglum}", edge))
                lost ^= {siglum}
                own.append(word)
            elif siglum not in lost:
                readings += [(f"#{siglum}", word)] * (word != f"lemma{n}")
                own.append(word)
            own += [f"common{n}"] * (siglum not in lost)
        after = f" common{n}" + chance.choice([" ", " ", "</l><l>"])
        inline += app(*readings, lem=f"lemma{n}") + after
        base += f'<anchor xml:id="a{n}"/>lemma{n}<anchor xml:id="b{n}"/>{after}'
        entries += app(*readings, place=f'from="#a{n}" to="#b{n}"')
    wanted = {siglum: " ".join(filter(None, own)) for siglum, own in expected.items()}
    assert texts(f"<l>{inline}</l>") == wanted
    assert texts(f"<l>{base}</l><listApp>{entries}</listApp>") == wanted


def test_the_florilegium_gives_the_editors_columns(shared):
    folder = shared("witnesses-florilegium")
    with open(folder / "alignment.csv", encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    corpus = dx.load(folder / "apparatus.xml", witness="all")
    assert len(corpus) == 13
    for document in corpus:
        cells = [row[document.origin.witness].replace("#LACUNA#", "") for row in rows]
        column = words(" ".join(cells))
        if document.origin.witness == "H":  # One form is written above another; the table has both.
            del column[31]
        assert words(reading_text(document)) == column, document.name
