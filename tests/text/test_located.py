import random
import re

import pytest
from samples import sequence, tei, words

import docsim_xml
from docsim_xml.features.extract import extract
from docsim_xml.recipe.options import Family
from docsim_xml.text.located import LocatedText
from docsim_xml.text.reading import on_one_line, reading_text


def located(source, **options):
    return LocatedText(docsim_xml.load(source, **options).documents[0])


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("a stran-<lb/>ger came", "a stranger came"),
        ("a stran‐ \n  <lb n='2'/>\n  ger", "a stranger"),
        ("Kö=<lb/>nig Her⸗<lb/>zog Für¬\nsten", "könig herzog fürsten"),
        ("<hi>stran-</hi><lb/><hi>ger</hi>", "stranger"),
        ("stran-<pb/>ger, stran-\n<cb/>\nger", "stranger stranger"),
        ("stran-<lb/><fw>stran</fw><note>n</note><pb/><lb/>ger", "stranger"),
        ("STRAN-<lb/>GER", "stranger"),
        ("Anglo-<lb/>Saxon", "anglo saxon"),
        ("a well-known tune, well-<lb/>known", "a well known tune well known"),
        ("today, today, to-day and to-<lb/>day", "today today to day and today"),
        ("half-lit, half-<lb/>read; re-enter, re-<lb/>turn", "half lit half read re enter return"),
        ("a-b c-d e-f g-h fish, fish-<lb/>hawk", "a b c d e f g h fish fish hawk"),
        ("wonder, wonder-<lb/>ful", "wonder wonderful"),
        ("Sonn-<lb/>und Feiertage", "sonn und feiertage"),
        ("1914-<lb/>18", "1914 18"),
        ("stop--<lb/>go, stop -<lb/>go", "stop go stop go"),
        ("first-\nrate", "first rate"),
        ("θά-<lb/>λασσα мо-<lb/>ре", "θάλασσα море"),
        ("<l>Wie¬</l><l>se</l><l>grü-</l><l>ne</l>", "wiese grü ne"),
        ("一<pb/>二 a<pb/>b", " ".join(sequence("<p>一二 ab</p>"))),
        ("学\n  校に<lb/>行\n<lb/>く", "学校 に 行く"),
        ("ฉันรั<lb/>กแมว", "ฉัน รัก แมว"),
        ("[Im]p(erator) Cae⟦sa⟧r A{u}ug[(ustus)]", "imperator caesar auugustus"),
        ("see(also) [1] note[2] (a)(b)", "seealso 1 note 2 ab"),
        ("ca|sa | ve‖cchia", "casa vecchia"),
        ("h<gap quantity='2' unit='character'/>se <gap extent='1 letter'/>old", "h□se □old"),
        ("a <gap extent='2 letters'/> b", "a b"),
        (
            "h<gap atLeast='1' atMost='3' unit='character'/>se <gap extent='One letter'/>old",
            "h□se □old",
        ),
        ("one<gap extent='2-12 letters'/>two<gap extent='1+ letters'/>six", "one two six"),
        ("one<gap atLeast='2' unit='character'/>two", "one two"),
        ("one<gap reason='lost'/>two<gap quantity='9' unit='character'/>six", "one two six"),
        ("\ue8b7at o\uf20e ⁊", "\ue8b7at o\uf20e ⁊"),
        ("J’aime l’ÉTÉ jusqu’au bout, aujourd’hui", "j aime l été jusqu au bout aujourd'hui"),
        ("dell’anima ch’io", "dell anima ch io"),
        ("o’clock ma’am all’s I’ll e’er", "o'clock ma'am all's i'll e'er"),
        ("the end.Then e.g. 3.5 yes_no", "the end then e.g 3.5 yes no"),
        ("ἀλλ’ἐγώ", "ἀλλ ἐγώ"),
        ("SENATVS·POPVLVSQVE col·legi", "senatvs popvlvsqve col·legi"),
        ("<w join='right'>to</w>\n <w>day</w><w>is</w>", "today is"),
        ("<w>well</w> <pc join='both'>-</pc> <w>met</w>", "well met"),
    ],
)
def test_words_are_whole_and_apart(markup, expected):
    assert words(tei(f"<p>{markup}</p>")) == expected.casefold()


def test_blocks_nodes_and_lines():
    text = located("<lg>\n<l>the cur-<lb/>\n<hi>few</hi>\nbell<note>n</note></l>\n<l>e<hi>\u0301</hi>t<gap/></l></lg>")  # fmt: skip
    names = text.document.names
    assert text.text == "the curfew bell\nét"
    assert [text.text_of(*block) for block in text.blocks] == ["the curfew bell", "ét"]
    assert text.text_of(*text.span(names.index("hi"))) == "few"
    assert text.lines_at(text.words[:, 0]).tolist() == [2, 2, 4, 5]
    assert text.line_at(text.text.index("few")) == 3
    assert text.document.parents[text.node_at(text.text.index("few"))] == names.index("hi")
    assert text.lost == [(18, 18)]


def test_paratext_is_left_out_on_request():
    source = tei("<head>One</head><sp><speaker>A</speaker><p>go<stage>out</stage>now</p></sp>")
    assert words(source) == "one a go out now"
    assert words(source, paratext="omit") == "go now"
    assert words(source, paratext="omit", keep="head") == "one go now"


PARTS = [
    *["ab", "Cd", "é", "e\u0301", "l’", "'s", "学校", "に", "1", " ", " ", "\n", "\n  ", "-", "¬", "\u00ad", ",", "[", "]"],
    *["<lb/>", "<lb break='no'/>", "<pb/>", "<gap/>", "<gap extent='1 letter'/>", "<note>x\ny</note>"],
]  # fmt: skip


def random_markup(rng, depth=0):
    parts = rng.choices(PARTS, k=rng.randint(0, 6))
    for _ in range(rng.randint(0, 3 - depth)):
        name = rng.choice(["hi", "hi", "l", "w", "del"])
        parts.insert(
            rng.randint(0, len(parts)), f"<{name}>{random_markup(rng, depth + 1)}</{name}>"
        )
    return "".join(parts)


def test_the_located_text_is_the_text_that_is_scored():
    rng = random.Random(11)
    sources = [f"<ab>{random_markup(rng)}</ab>" for _ in range(400)]
    documents = docsim_xml.load(sources).documents
    for source, document in zip(sources, documents, strict=True):
        assert on_one_line(LocatedText(document).text) == reading_text(document), source
    families = [
        Family(walk="words"),
        Family(walk="chars"),
        Family(walk="chars", case="keep", punctuation="keep"),
    ]
    for family in families:
        plain, placed = (extract(documents, family, located=each) for each in (False, True))
        for source, a, b in zip(sources, plain, placed, strict=True):
            assert [plain.vocabulary[i] for i in a] == [placed.vocabulary[i] for i in b], source


def test_every_word_is_on_the_line_that_it_names():
    rng = random.Random(5)
    source, line = "<text>", 1
    for _ in range(2000):
        between = rng.choice([" ", "\n", " \n\n ", "<lb/>", "<p/>\n", "<note>a\nb</note> ", " <hi>\n</hi>"])  # fmt: skip
        line += between.count("\n")
        source += f"{between}w{line}"
    text = located(source + "</text>")
    stated = [int(each) for each in re.findall(r"\d+", text.text)]
    assert len(stated) == 2000
    assert text.lines_at(text.words[:, 0]).tolist() == stated


def test_ngrams_span_their_words():
    documents = docsim_xml.load("<p>It falls, softly.</p>").documents
    tokens = extract(documents, Family(walk="words", ngrams="2", edges=True), located=True)
    assert tokens.spans.tolist() == [[0, 2], [0, 8], [3, 16], [10, 16]]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("ſo Vnto", {"equate": "long-s,u-v"}, "so unto"),
        ("λόγος בְּרֵאשִׁית كَتَبَ été", {"equate": "accents"}, "λογοσ בראשית كتب ete"),
        ("किताब", {"equate": "accents"}, "किताब"),
        ("déjà deja vu", {"equate": "accents", "stop_words": "french"}, ""),
        ("Thorn þorn", {"equate": "þ=th"}, "thorn thorn"),
    ],
)
def test_equated_letters_are_one_in_words(text, options, expected):
    assert words(f"<p>{text} x1</p>", **options) == f"{expected} x1".strip()


def test_a_table_of_spellings_applies_to_words_and_characters(write):
    table = write({"s.csv": "vnto,unto\nto-day,today\nany one,anyone\n"}) / "s.csv"
    old, new = "<p>Vnto any one, to-day</p>", "<p>unto anyone today</p>"
    assert words(old, spellings=table) == words(new, spellings=table)
    assert len(sequence(old, spellings=table)) == 3
    assert sequence("<p>Vnto é</p>", "chars", spellings=table, equate="accents") == list("Unto e")
