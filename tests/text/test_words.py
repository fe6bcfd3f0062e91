import random
from collections import Counter

import pytest
from samples import sequence, tei, texts, words

import docsim_xml
from docsim_xml import DocsimError, UsageError
from docsim_xml.features.extract import extract, source_lines
from docsim_xml.features.words import split_words
from docsim_xml.recipe.options import Family
from docsim_xml.text.words import words as words_by_icu


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<choice><sic>teh</sic><corr>the</corr></choice>", "the"),
        ("t<choice>\n <orig>v</orig>\n <reg>u</reg>\n</choice>ne", "tune"),
        ("<choice><unclear>cat</unclear><unclear>cot</unclear></choice>", "cat"),
        ("<sic>teh</sic> <abbr>Dr</abbr> <orig>vp</orig>", "teh dr vp"),
        ("<abbr>Dr</abbr><expan>Doctor</expan> Snow", "doctor snow"),
        ("<expan>Doctor</expan> <abbr>Dr</abbr> Snow", "doctor snow"),
        ("<abbr>A</abbr><expan>and</expan> <abbr>B</abbr><expan>but</expan>", "and but"),
        ("<expan>and</expan><abbr>A</abbr> <expan>but</expan><abbr>B</abbr>", "and but"),
        ("<expan><abbr>Aug</abbr><ex>ustus</ex></expan>", "augustus"),
        ("c<subst> <del>a</del> <add>u</add> </subst>t <del>out</del>", "cut"),
        ("red<lb/>sky", "red sky"),
        ('mor<lb break="no"/>ning', "morning"),
        ('mor-\n   <lb break="no"/>\n   ning sky', "morning sky"),
        ('mor<pc>-</pc> <pb break="no"/><fw>3</fw> <lb break="no"/>ning', "morning"),
        ("wea\u00ad\n  <lb/>kest wall", "weakest wall"),
        ("wea\u00adkest", "weakest"),
        ("<l>a</l><l>b</l>", "a b"),
        ("<w>a</w><w>b</w>", "a b"),
        ("<table><row><cell>a</cell><cell>b</cell></row></table>", "a b"),
        ("word<note>gloss</note> next", "word next"),
        ("<hi>Q</hi><hi>u</hi>ando", "quando"),
        ("<hi>a</hi> <hi>b</hi>", "a b"),
        ("un<hi>done</hi>", "undone"),
        ("a <gap><desc>torn</desc></gap> b <metamark>^</metamark>", "a b"),
        ("किताब", "किताब"),
        ("θα\u0301λασσα", "θάλασσα"),
        ("O I", "o i"),
        ("don't don’t _very_", "don't don't very"),
        ("<ruby><rb>学校</rb><rt>がっこう</rt></ruby>に行く", "学校 に 行く"),
        ('<span type="rb">学校</span><span type="rt">がっこう</span>に行く', "学校 に 行く"),
        ("ฉันรักแมว", "ฉัน รัก แมว"),
    ],
)
def test_the_edited_reading(markup, expected):
    assert words(tei(f"<p>{markup}</p>")) == expected


def test_the_original_reading():
    markup = (
        "<choice><corr>the</corr><sic>teh</sic></choice> <del>old</del><add>new</add> "
        "wor<supplied>d</supplied> <abbr>Dr</abbr><expan>Doctor</expan> <corr>alone</corr>"
    )
    assert words(tei(f"<p>{markup}</p>"), reading="original") == "teh old wor dr alone"


APPARATUS = tei(
    """<l>a <app> <lem wit="#A">red</lem> <rdg wit="#B #C">blue</rdg> <note>n</note></app> sky
    <app><rdgGrp wit="#C"><rdg>above</rdg></rdgGrp><lem>below</lem><rdg wit="#B"/></app></l>""",
    '<listWit><witness xml:id="D"/></listWit>',
)


def test_an_apparatus_is_a_corpus_of_its_witnesses():
    assert words(APPARATUS) == "a red sky below"
    assert words(APPARATUS, witness="#b") == "a blue sky"
    assert texts({"x": APPARATUS}, witness="all") == {
        "x#A": "a red sky below",
        "x#B": "a blue sky",
        "x#C": "a blue sky above",
        "x#D": "a red sky below",
    }
    with pytest.raises(DocsimError, match="no witness Z; its witnesses are A, B, C, D"):
        words(APPARATUS, witness="Z")


def test_a_stand_off_apparatus_is_not_read_twice_nor_ignored():
    source = """<TEI><text><body><p>a <anchor xml:id="s"/>red<anchor xml:id="e"/> sky</p></body>
    <back><listApp><app from="#s" to="#e"><lem wit="#A">red</lem><rdg wit="#B">blue</rdg></app>
    </listApp></back></text></TEI>"""
    assert words(source) == words(source, witness="A") == "a red sky"
    assert words(source, witness="B") == "a blue sky"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<task><choices><choice>tea</choice><choice>jam <b>too</b></choice></choices></task>",
         "tea jam too"),
        ("<article><para>un<emphasis>done</emphasis><footnote><para>n</para></footnote></para>"
         "<para>b</para></article>", "undone b"),
        ("<article><front><article-meta><volume>x</volume></article-meta></front><body><p>H<sub>2</sub>O</p></body>"
         "</article>", "h2o"),
        ("<ode><row>un<loud>done</loud><cut/>sky</row><row>b</row></ode>", "undone sky b"),
    ],
)  # fmt: skip
def test_other_vocabularies(source, expected):
    assert words(source) == expected


def test_a_users_vocabulary(write):
    rules = write({"ode.toml": 'inline = "big"\nomit = ["gloss", "x@kind=aside"]'}) / "ode.toml"
    source = '<ode><big>un</big><big>done</big><gloss>g</gloss><x kind="aside">y</x></ode>'
    assert words(source, vocabulary=rules) == "undone"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"case": "keep"}, "The man's running well known races"),
        ({"punctuation": "keep"}, "the man's running , well - known races !"),
        ({"split": "space"}, "the man's running well-known races"),
        ({"split": "space", "punctuation": "keep"}, "the man's running, well-known races!"),
        ({"stop_words": "English"}, "man's running well known races"),
        ({"stem": "en"}, "the man run well known race"),
        ({"min_word_length": 5}, "man's running known races"),
        ({"most_frequent": 2}, "man's known"),
    ],
)
def test_word_options(options, expected):
    assert words("<p>The man’s running, well-known races!</p>", **options) == expected


def test_stop_lists_by_file_share_and_language(write):
    stop = write({"stop.txt": b"\xef\xbb\xbf# mine\r\nThe\r\nof\r\n"}) / "stop.txt"
    assert words("<p>the end of it</p>", stop_words=stop) == "end it"
    documents = ["<p>a b x</p>", "<p>a b y</p>", "<p>a z</p>", "<p>w</p>"]
    assert words(documents, stop_words=0.5) == "b x b y z w"
    assert words("<p>der Hund</p>", stop_words="de") == "hund"
    with pytest.raises(UsageError, match="Did you mean 'german'"):
        words("<p>a</p>", stop_words="germann")


def test_characters_stand_as_they_are():
    assert "".join(sequence("<l><w>Ah</w>, <w>e\u0301</w><w>b</w>\n !</l>", "chars")) == "Ah, é b !"


def test_fast_splitting_agrees_with_the_word_breaker_on_whole_texts():
    rng = random.Random(3)
    alphabet = [*"abAB19   .,;:'\"-_!?(@/\n", "é", "’", "—", "ж", "כ", "किताब", "\u00a0", "x" * 15]
    sample = ["".join(rng.choices(alphabet, k=rng.randint(0, 60))) for _ in range(25_000)]
    tokens = split_words((text.encode() for text in sample), Family())
    for text, ids in zip(sample, tokens, strict=True):
        assert [tokens.vocabulary[each] for each in ids] == words_by_icu(text), text
    counts = tokens.counts
    for row in range(0, len(sample), 500):
        found = counts[[row]]
        assert dict(zip(found.indices, found.data, strict=True)) == Counter(tokens[row])


@pytest.mark.parametrize(("mark", "expected"), [("<lb/>", "a b"), ('<lb break="no"/>', "ab")])
def test_a_long_run_of_breaks_is_one_break(mark, expected):
    assert words(f"<l>a{mark * 50_000}b</l>") == expected


def test_a_document_with_no_features_has_an_empty_list(cli, write):
    status, out, err = cli("features", write({"a.xml": "<p/>"}), "--transform", "words")
    assert (status, out.split()[:2]) == (0, ["0", "features"])
    assert "with no words: a" in err


def test_each_word_knows_its_source_line():
    source = '<lg>\n<l>a\nb</l>\n<l>c <hi>d</hi>\ne-\n<lb break="no"/>\nf g\nh</l></lg>'
    documents = docsim_xml.load(source).documents
    tokens = extract(documents, Family(walk="words"), located=True)
    found = {
        tokens.vocabulary[i]: line
        for i, line in zip(tokens.ids, source_lines(documents, tokens), strict=True)
    }
    assert found == {"a": 2, "b": 3, "c": 4, "d": 4, "ef": 5, "g": 7, "h": 8}


def test_a_long_text_is_split_as_a_short_one_is():
    lines = [f"word{n % 1000} can't {n}" for n in range(30_000)]
    documents = docsim_xml.load(
        ["<p>a</p>", "<p>" + "\n".join(lines) + "</p>", "<p>b</p>"]
    ).documents
    tokens = extract(documents, Family(walk="words"), located=True)
    assert [tokens.vocabulary[each] for each in tokens[1]] == " ".join(lines).split()
    assert source_lines(documents, tokens).tolist() == [1, *(n // 3 + 1 for n in range(90_000)), 1]


def test_a_comment_of_several_lines_moves_no_word_and_splits_none():
    source = "<p>a\n<!-- x\ny\nz -->\nb <?pi x\ny?> c\nd<!--\n-->e</p>"
    documents = docsim_xml.load(source).documents
    tokens = extract(documents, Family(walk="words"), located=True)
    assert [tokens.vocabulary[each] for each in tokens.ids] == ["a", "b", "c", "de"]
    assert source_lines(documents, tokens).tolist() == [1, 5, 6, 7]


def test_a_slash_between_morphemes_of_pointed_hebrew_splits_no_word():
    assert words("<p>לְ/דָוִד סוּס/וֹ</p>") == words("<p>לְדָוִד סוּסוֹ</p>")
    assert words("<p>ו/או and/or</p>") == "ו או and or"
