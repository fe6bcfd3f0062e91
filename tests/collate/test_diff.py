"""What `diff` marks, and what it leaves alone."""

import csv
import unicodedata
import zipfile
from itertools import combinations

import pytest

from docsim_xml import DocsimError, UsageError, diff, passage

LINES = [
    "And the rain falls on the roof,",
    "And the wind is in the elm;",
    "I hear the ferry bell,",
    "I hear the market cart.",
    "Night comes.",
]
WORDING = {"ignore_markup": "all", "case": "fold", "punctuation": "drop"}


def poem(plan):
    """Digits stand for LINES, '/' ends a line and '//' a stanza. Line n is on source line n + 1."""
    text = "".join(LINES[int(each)] if each.isdigit() else each for each in plan)
    stanzas = ("".join(f"\n<l>{line}</l>" for line in each.split("/")) for each in text.split("//"))
    return "<text>" + "".join(f"<lg>{each}</lg>" for each in stanzas) + "</text>"


def marks(exemplar, transcript, **options):
    exemplar, transcript = (
        f"<l>{each}</l>" if isinstance(each, str) and not each.startswith("<text") else each
        for each in (exemplar, transcript)
    )
    return [
        each.detail or (each.kind, each.exemplar.text.strip(), each.transcript.text.strip())
        for each in diff(exemplar, transcript, **options).differences
    ]


def test_each_rule_is_counted_at_each_level():
    result = diff("<l>the old <hi>grey</hi> mare ran</l>", "<l>the gray mare ran<lb/> home</l>")
    assert result.counts == {
        "elements": (1, 1, 0, 0),
        "words": (1, 1, 1, 0),
        "characters": (len(" home"), len("old "), 1, 0),
    }
    assert not result.reciprocity


def test_reciprocity_survives_substitutions_and_moves():
    result = diff(poem("0/1/2/a cat"), poem("1/2/0/a cot"))
    assert (result.t_similar, result.reciprocity) == (False, True)


def test_the_file_never_makes_a_difference():
    plain = '<TEI><text><l n="1" rend="a">Café <hi>au</hi> lait</l><l>noir</l></text></TEI>'
    dressed = unicodedata.normalize(
        "NFD",
        """<?xml version="1.0" encoding="UTF-16"?>\r\n<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0">
        <t:teiHeader><t:title>Other</t:title></t:teiHeader>\r\n  <t:text>
        <t:l rend="a" xml:id="x" n="1"> Ca<!-- c -->fé\n\t<t:hi>au </t:hi>la<?p?>i\u00adt
        </t:l>  <t:l>noir</t:l>\n</t:text></t:TEI>""",
    )
    assert diff(plain, dressed.encode("utf-16")).t_similar


@pytest.mark.parametrize(
    ("exemplar", "transcript", "declared"),
    [
        ("The Rain", "the rain", {"case": "fold"}),
        ("rain, and—wind.", "rain and wind", {"punctuation": "drop"}),
        ("to-day", "today", {"punctuation": "drop"}),
        ("ſo faſt", "so fast", {"equate": "long-s"}),
        ("Vnto loue", "Unto love", {"equate": "u/v"}),
        ("Iustice", "Justice", {"equate": "u-v, i-j"}),
        ("phœbe ﬁne", "phoebe fine", {"equate": "ligatures"}),
        ("“don’t”", '"don\'t"', {"equate": "quotes"}),
        ("a—b", "a-b", {"equate": "dashes"}),
        ("μῆνιν בָּרָא", "μηνιν ברא", {"equate": "accents"}),
        ("every thing — so", "everything—so", {"equate": "spacing"}),
        ("Þe vvind", "The wind", {"equate": ["þ=th", "vv=w"]}),
        ("vvind loue", "wind love", {"equate": "u-v,vv=w"}),
        ("a b", 'a <pb n="2"/>b', {"special": "pb"}),
        ("a b", "a<note>see <hi>this</hi></note> b", {"special": "<tei:note>"}),
        ("a <del>c</del> b", "a b", {"special": "pb,del"}),
        ("a b", "a <label>12</label> b", {"special": "label"}),
        ("a b", "a <hi>b</hi>", {"ignore_markup": "hi"}),
        ('<hi rend="i">a</hi>', '<hi rend="b">a</hi>', {"ignore_markup": "@rend"}),
        ('<g ref="#a"/>', '<g ref="#b"/>', {"ignore_markup": "attributes"}),
        ("<choice><sic>teh</sic><corr>the</corr></choice>", "the", {"ignore_markup": "all"}),
    ],
)
def test_a_difference_counts_until_it_is_declared_away(exemplar, transcript, declared):
    assert marks(exemplar, transcript)
    assert marks(exemplar, transcript, **declared) == []
    assert marks(f"{exemplar} cat", f"{transcript} dog", **declared) == [("changed", "cat", "dog")]


def test_declarations_reach_no_further_than_they_say():
    assert marks("a &amp; b", "a b", punctuation="drop") == [("omitted", "&", "")]
    assert marks("किताब", "कताब", equate="accents") == [("changed", "किताब", "कताब")]
    assert marks("<hi>a</hi>", "<hi>b</hi>", ignore_markup="hi") == [("changed", "a", "b")]
    assert marks("a<note>x</note>", "a", ignore_markup="all") == [("omitted", "x", "")]


def test_a_table_of_spellings(write):
    table = write({"s.csv": "\ufeffcolour;color\ncolor;coulor\nany one;anyone\n&;and\n"}) / "s.csv"
    old, new = "Colour &amp; coulor for any one", "Color and colour for anyone"
    assert marks(old, new, spellings=table) == []
    assert marks("Colour", "color", spellings=table) == [("changed", "Colour", "color")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"equate": "longs"}, "Did you mean 'long-s'"),
        ({"special": "//note[@n]"}, "use `remove`"),
        ({"case": "lower"}, "keep, fold"),
        ({"measure": "Js"}, "no option 'measure'"),
    ],
)
def test_a_wrong_declaration_is_refused(options, message):
    with pytest.raises(UsageError, match=message):
        diff("<l>a</l>", "<l>a</l>", **options)


@pytest.mark.parametrize(
    ("exemplar", "transcript", "expected"),
    [
        ("0/1/2", "0 1/2", ["<l> joined to its neighbour"]),
        ("0 1 2/3", "0/1/2/3", ["<l> split"] * 2),
        ("4 2 0/3", "4/2/0/3", ["<l> split"] * 2),
        ("0/1/2/3", "0/1//2/3", ["<lg> split"]),
        ("0/1//2/3/4", "0/1/2//3/4", ["<lg> ends elsewhere"]),
        ("a b c/d e", "a b/c d e", ["<l> ends elsewhere"]),
        ("0/1/2", "0/2", [("omitted", LINES[1], ""), "<l> omitted"]),
        ("2/4", "2/3/4", [("added", "", LINES[3]), "<l> added"]),
        ("0/1/2/3", "0/1/3/2", [("moved", LINES[2], LINES[2])]),
        ("0/1/2/4", "4/0/1/2", [("moved", LINES[4], LINES[4])]),
        ("0/1//2/3/4", "1//2/3/0/4", [("moved", LINES[0], LINES[0])]),
        ("0/4/(1)/2", "0/(1)/2/4", [("moved", LINES[4], LINES[4])]),
        ("so,/4", "so, and so,/4", [("added", "", "and so,")]),
    ],
)
def test_lines_and_stanzas(exemplar, transcript, expected):
    assert marks(poem(exemplar), poem(transcript)) == expected


def test_a_changed_word_stands_out_from_new_lineation():
    new = poem("And the rain falls/On the roofs, 1//2")
    assert marks(poem("0/1/2"), new, **WORDING) == [("changed", "roof", "roofs")]


def test_a_line_that_was_moved_and_revised():
    revised = "And the snow falls on the roofs,"
    result = diff(poem("0/1/2/3/4"), poem(f"1/2/3/{revised}/4"))
    assert [(e.kind, e.exemplar.line, e.transcript.line) for e in result.differences] == [
        ("moved", 2, 5), ("changed", 2, 5), ("changed", 2, 5),
    ]  # fmt: skip
    assert result.counts["words"] == (0, 0, 2, 7)
    assert result.counts["elements"] == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("exemplar", "transcript", "expected"),
    [
        ("“Go,” said he, and left", "“Go,” he said, and left", [("moved", "he", "he")]),
        ("the barnyard gate", "the barn-yard gate", [("changed", "barnyard", "barn-yard")]),
        ("all honoure", "all due honour", [("added", "", "due"), ("changed", "honoure", "honour")]),
        ("so—then", "so — then", [("changed", "—", "—")]),
        ("吾輩は猫である。", "吾輩は犬である。", [("changed", "猫", "犬")]),
        ("名前はまだ無い。何でも", "名\n  前はまだ無い。\n  何でも", []),
        ("ภาษา ไทย", "ภาษา\n  ไทย", []),
        ("ภาษา ไทย", "ภาษาไทย", [("omitted", "", "")]),
        ("ภาษาไทยไม่มีช่องว่าง", "ภาษาลาวไม่มีช่องว่าง", [("changed", "ไทย", "ลาว")]),
        ("قال الملك له", "قال الوزير له", [("changed", "الملك", "الوزير")]),
        ("e<hi>\u0301</hi> <hi>b</hi>", "é <hi>b</hi>", ["<hi> omitted"]),
        ("silk-<lb/>thread", "silk-thread", ["<lb> omitted"]),
        ("silk-<lb/>thread", "silkthread", ["<lb> omitted"]),
        ("won<pb/>der", "won-der", [("changed", "wonder", "won-der"), "<pb> omitted"]),
        ("a <hi>b c</hi>", "a <hi>b</hi> c", ["<hi> ends elsewhere"]),
        ("T<hi>HE</hi>", "<hi>THE</hi>", ["<hi> starts elsewhere"]),
        ("a <hi>b</hi>", "a <emph>b</emph>", ["<hi> became <emph>"]),
        ('a<pb n="4"/> b', 'a b<pb n="4"/>', ["<pb> moved"]),
        ('a<pb n="4"/> b', 'a<pb n="5"/> b', ['<pb n="4"> became <pb n="5">']),
        ("<hi><name>b</name></hi>", "<name><hi>b</hi></name>", ["<hi> moved past another tag"]),
        ("<hi>a<pb/></hi> b", "<hi>a</hi><pb/> b", ["<pb> moved past another tag"]),
        ("a<note>page 4</note>", "a<note>page 5</note>", [("changed", "4", "5")]),
        ("<choice><sic>a</sic><corr>b</corr></choice>", "b", ["<choice> omitted"]),
        (
            "<choice><sic>teh</sic><corr>the</corr></choice>",
            "<choice><sic>hte</sic><corr>the</corr></choice>",
            [("changed", "teh", "hte")],
        ),
    ],
)
def test_what_an_editor_would_mark(exemplar, transcript, expected):
    assert marks(exemplar, transcript) == expected


def test_chance_words_do_not_break_up_a_rewritten_passage():
    old, new = "bells rang over the marsh till dawn", "nobody saw how the stranger got in"
    assert marks(f"Then {old} again", f"Then {new} again") == [("changed", old, new)]


def test_each_place_is_the_source_line_of_the_word():
    old = '<p>one\ntwo <hi>three\nfour</hi> fi-\n<lb break="no"/>\nve six\nseven</p>'
    new = '<p>\n\none two <hi>three for</hi>\nfi<lb break="no"/>ve sex\nseven eight\n</p>'
    places = [(e.exemplar.line, e.transcript.line) for e in diff(old, new).differences]
    assert places == [(3, 3), (5, 4), (6, 5)]


def test_a_note_at_the_end_of_a_line_is_placed_on_that_line():
    first, second = diff(poem("4/2"), poem("4/2").replace(".<", ".<note>so</note><")).differences
    for each in (first, second):
        assert each.exemplar[:2] == each.transcript[:2] == (2, len(LINES[4]))


def test_notes_within_notes():
    old, new = ("a" + "<note>b" * 480 + word + "</note>" * 480 for word in (" cat", " dog"))
    assert marks(old, new) == [("changed", "cat", "dog")]


def test_plain_text_against_tei():
    typed = f"{LINES[0]}\n{LINES[1]}\n\nI heard the ferry bell,\n"
    result = diff(poem("0/1//2"), passage(typed))
    assert [each[2:4] for each in result.differences] == [
        ((4, 62, 66, "hear"), (4, 62, 67, "heard"))
    ]
    assert "elements" not in result.counts
    assert "Markup is not compared" in result.report()


def docx(path, *paragraphs):
    runs = ("".join(f"<r><t>{run}</t></r>" for run in each.split("|")) for each in paragraphs)
    body = "".join(f"<p>{each}</p>" for each in runs)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as package:
        document = f'<document xmlns="{namespace}"><body>{body}</body></document>'
        package.writestr("word/document.xml", document)
    return path


def test_docx_is_placed_by_paragraph_and_its_runs_do_not_count(tmp_path):
    first = docx(tmp_path / "a.docx", LINES[0], "Night fa|lls.")
    (found,) = diff(poem("0/4"), first).differences
    assert (found.exemplar.line, found.transcript.line, found.transcript.text) == (3, 2, "falls")
    assert marks(first, docx(tmp_path / "b.docx", LINES[0], "Ni|ght| falls.")) == []
    joined = docx(tmp_path / "c.docx", f"{LINES[0]} Night falls.")
    assert marks(first, joined) == ["<p> joined to its neighbour"]


def test_two_witnesses_of_one_apparatus(write):
    text = '<l>a <app><lem wit="#A">red</lem><rdg wit="#B">blue</rdg></app> door</l>'
    path = write({"edition.xml": text}) / "edition.xml"
    (found,) = diff(f"{path}#A", f"{path}#B", witness="all").differences
    assert (found.exemplar.text, found.transcript.text) == ("red", "blue")


@pytest.mark.parametrize(
    ("exemplar", "transcript", "lost", "expected"),
    [
        ("we sail at first light now", "we sail <gap/> now", ["at first light"], []),
        ("we sail at first light", "<gap/> light", ["we sail at first"], []),
        ("we sail at first light", "we sail <gap/>", ["at first light"], []),
        ("we sail at first light", "we row <gap/> light", ["at first"], [("changed", "sail", "row")]),
        ("we sail at first light", "we <gap/> dim light", ["sail at"], [("changed", "first", "dim")]),
        ("we sail at first light", "we sa<gap/>st light", ["sail", "at", "first"], []),
        ("we sail now", 'we s<gap quantity="2" unit="letter"/>l now', ["sail"], []),
        ("we sail now", 'we s<gap quantity="2" unit="letter"/>d now', [], [("changed", "sail", "s□d")]),
        ("we sail at dawn or at dusk", "we <gap/> at dawn", ["sail"], [("omitted", "or at dusk", "")]),
        ("row on and on and row hard home", "<gap/> row home", ["row on and on and"], [("omitted", "hard", "")]),
        ("we go", "we all <gap/> go", [], [("added", "", "all")]),
    ],
)  # fmt: skip
def test_what_is_lost_is_no_omission(exemplar, transcript, lost, expected):
    exemplar, transcript = (f"<l>{each}</l>" for each in (exemplar, transcript))
    assert marks(exemplar, transcript, ignore_markup="gap") == expected
    found = diff(exemplar, transcript).lost
    assert [(each.lost_in, each.exemplar.text.strip()) for each in found] == [
        ("transcript", text) for text in lost
    ]
    reversed_ = diff(transcript, exemplar).lost
    assert [(each.lost_in, each.transcript.text.strip()) for each in reversed_] == [
        ("exemplar", text) for text in lost
    ]


def test_lost_lines_take_their_markup_with_them():
    whole = poem("0/1/2/3/4").replace("ferry", "<hi>ferry</hi><note>or abbey</note>")
    result = diff(whole, poem("0/4").replace("roof,</l>", "roof,</l><gap/>"))
    assert [each.detail for each in result.differences] == ["<gap> added"]
    assert sum(each.words for each in result.lost) == 17
    assert result.counts["words"] == (0, 0, 0, 0)


def test_a_gap_in_one_line_does_not_excuse_an_omission_in_its_neighbour():
    whole = poem("we sail at dawn/and rest by noon")
    for damaged, omitted in (
        ("we sail <GAP>/rest by noon", "and"),
        ("we sail at/<GAP> rest by noon", "dawn"),
    ):
        transcript = poem(damaged).replace("GAP", "gap/")
        assert marks(whole, transcript, ignore_markup="gap") == [("omitted", omitted, "")]
        assert marks(transcript, whole, ignore_markup="gap") == [("added", "", omitted)]


def test_a_witness_s_lacuna_is_lost_and_its_omission_is_not(write):
    text = """<text><lg><l>we sail <app><lem wit="#A">east</lem><rdg wit="#B"/></app> at dawn</l>
    <l>and <app><rdg wit="#B"><lacunaStart/></rdg></app>rest at noon</l>
    <l>and <hi>row</hi> by night</l>
    <l>till <app><rdg wit="#B"><lacunaEnd/></rdg></app>land is near</l></lg></text>"""
    path = write({"edition.xml": text}) / "edition.xml"
    result = diff(f"{path}#A", f"{path}#B", witness="all")
    assert [(each.kind, each.exemplar.text.strip()) for each in result.differences] == [
        ("omitted", "east")
    ]
    lost = " ".join(each.exemplar.text for each in result.lost)
    assert lost.split() == ["rest", "at", "noon", "and", "row", "by", "night", "till"]


@pytest.mark.parametrize(
    "frame",
    [
        '<text><p>we <delSpan spanTo="#z"/>may\n{} <anchor xml:id="z"/>sail</p></text>',
        '<text><div type="edition"><p>nauigamus</p></div>\n<div type="translation"><p>we {}</p></div></text>',
        '<text><p>we <app><lem>go</lem>\n<rdg wit="#B">{}</rdg></app></p></text>',
    ],
)
def test_what_the_reading_leaves_out_is_compared_too(frame):
    (found,) = diff(frame.format("row"), frame.format("swim")).differences
    assert (found.exemplar.text, found.transcript.text, found.exemplar.line) == ("row", "swim", 2)
    assert found.within


def test_fragments_that_nowhere_overlap_cannot_be_compared():
    with pytest.raises(DocsimError, match="Nothing can be compared"):
        diff("<l>we sail <gap/></l>", "<l><gap/> at dawn</l>")


def test_a_title_an_abstract_and_a_plain_id_count():
    article = """<article><front><article-meta><title-group><article-title>{}</article-title>
        </title-group><abstract><p>On {}.</p></abstract></article-meta></front>
        <body><sec id="{}"><p>Findings.</p></sec></body></article>"""
    for changed, expected in (
        (("Wasps", "honey", "s1"), ("Bees", "Wasps")),
        (("Bees", "wax", "s1"), ("honey", "wax")),
        (("Bees", "honey", "s2"), ("Findings.", "Findings.")),
    ):
        (found,) = diff(article.format("Bees", "honey", "s1"), article.format(*changed)).differences
        assert (found.exemplar.text, found.transcript.text) == expected


def test_the_words_lost_in_the_florilegium_are_those_of_its_editors_table(shared):
    folder = shared("witnesses-florilegium")
    table = list(csv.DictReader((folder / "alignment.csv").read_text("utf-8").splitlines()))
    for a, b in combinations("ABGKQ", 2):
        result = diff(*(f"{folder / 'apparatus.xml'}#{each}" for each in (a, b)), witness="all")
        for role, own, other in (("exemplar", a, b), ("transcript", b, a)):
            facing = [row[other] for row in table if row[own] == "#LACUNA#" != row[other]]
            expected = sum(any(map(str.isalpha, word)) for word in facing)
            found = sum(each.words for each in result.lost if each.lost_in == role)
            assert found == pytest.approx(expected, abs=2)  # The table parts words at spaces.


def test_two_printings_by_whitman(shared):
    folder = shared("versions-whitman") / "docs"
    found = marks(folder / "lg1860-032.xml", folder / "lg1891-192.xml", special="fw", **WORDING)
    assert ("changed", "looked", "look'd") in found
    assert ("omitted", "and received with wonder, pity, love, or dread", "") in found
    assert ("omitted", "And these become part of him or her that peruses them here.", "") in found
    assert len(found) < 25
