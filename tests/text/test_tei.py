"""The reading text of TEI: revisions, abbreviations, the editor's matter, and the vocabulary."""

import pytest
from samples import tei

import docsim_xml as dx
from docsim_xml.errors import DocsimError
from docsim_xml.recipe.vocabulary import load_vocabulary
from docsim_xml.text.reading import reading_text


def text(source, **options):
    whole = source if source.startswith(("<TEI", "<!DOC")) else tei(source)
    return " | ".join(map(reading_text, dx.load(whole, **options)))


@pytest.mark.parametrize(
    ("body", "edited", "original"),
    [
        ('<l>a <delSpan spanTo="#e"/>b</l><l>c<anchor xml:id="e"/> d</l>', "a d", "a b c d"),
        ('<l>a</l><addSpan spanTo="#e"/><l xml:id="e">b</l><l>c</l>', "a b c", "a c"),
        ('<l>a <delSpan spanTo="#missing"/>b</l>', "a b", "a b"),
        ('<l><delSpan to="e"/>a <anchor id="e"/>b</l>', "b", "a b"),
        ("<l><restore><subst><del>a</del><add>b</add></subst></restore></l>", "a", "a"),
        ("<l><del>a <restore>b</restore> c</del></l>", "b", "a b c"),
        ("<l><del><restore><del>a</del></restore></del> b</l>", "b", "a b"),
        ('<l><del>a <undo spanTo="#e"/>b <anchor xml:id="e"/>c</del></l>', "b", "a b c"),
        ('<l><del>a <seg xml:id="s">b</seg></del><undo target="#s"/></l>', "b", "a b"),
        ('<l>a <add xml:id="s">b</add><undo target="#s"/></l>', "a", "a"),
        ('<l><del xml:id="s">a</del><undo target="#s"/><redo target="#s"/> b</l>', "b", "a b"),
        ('<l><delSpan xml:id="d" spanTo="#e"/>a<anchor xml:id="e"/><undo target="#d"/></l>', "a", "a"),
        ('<l><seg xml:id="x">a</seg> b <seg xml:id="y">c</seg></l><listTranspose><transpose>'
         '<ptr target="#y"/><ptr target="#x"/></transpose></listTranspose>', "c b a", "a b c"),
        ("<l>s<mod>\n<del>i</del>\n<add>a</add>\n</mod>ng</l>", "sang", "sing"),
        ("<l><mod><hi>a</hi> <hi>b</hi></mod></l>", "a b", "a b"),
        ("<l><choice><ex>per</ex><am>p</am></choice>son</l>", "person", "pson"),
        ("<l>fe<surplus>e</surplus>cit</l>", "fecit", "feecit"),
        ("<l><abbr>Mr</abbr> <expan>Mister</expan></l>", "Mister", "Mr"),
        ("<l><sic>tha</sic> <corr>wind</corr></l>", "tha wind", "tha wind"),
        ("<l><abbr>CO</abbr> <expan>f<ex>ecit</ex></expan></l>", "CO fecit", "CO f"),
        ("<l><abbr>dñs</abbr> <expan>d<ex>omi</ex>n<ex>u</ex>s</expan></l>", "dominus", "dñs"),
        ('<l><orig reg="joy">ioy</orig> <corr sic="nad">and</corr></l>', "joy and", "ioy nad"),
        ('<l xml:id="r"><del>a</del> b</l><l xml:id="s" copyOf="#r"/><l copyOf="#s"/>',
         "b b b", "a b a b a b"),
        ('<l xml:id="r">a</l><l copyOf="#r">a again</l>', "a a again", "a a again"),
        ('<div type="edition"><ab><del rend="erasure">Geta</del> <subst><del rend="erasure">a</del>'
         "<add>b</add></subst></ab></div>", "Geta b", "Geta a"),
        ('<p><del rend="erasure">a</del> b</p>', "b", "a b"),
    ],
)  # fmt: skip
def test_the_two_readings(body, edited, original):
    assert (text(body), text(body, reading="original")) == (edited, original)


def test_spans_and_copies_reach_into_units():
    body = '<l xml:id="r">a</l><delSpan spanTo="#e"/><l>b</l><l>c <anchor xml:id="e"/>d</l>'
    assert text(body + '<l copyOf="#r"/>', unit="l") == "a | d | a"
    assert text(body, keep="del") == "a b c d"
    assert text(EDITION.format("primary", '<del rend="erasure">Geta</del>'), unit="ab") == "Geta"


def test_copies_of_copies_cannot_fill_the_memory():
    body = '<seg xml:id="s0">word</seg>' + "".join(
        f'<seg xml:id="s{n + 1}"><seg copyOf="#s{n}"/><seg copyOf="#s{n}"/></seg>'
        for n in range(60)
    )
    with pytest.raises(DocsimError, match="copyOf"):
        text(f"<p>{body}</p>")


EDITION = '<div type="edition" subtype="{}"><ab>{}</ab></div>'
TRANSLATION = '<div type="translation"><p>lord</p></div>'
WITH_FRONT = "<TEI><text><front><p>preface</p></front><body>{}</body></text></TEI>"
SOURCE = "<TEI><sourceDoc><line>gar-</line><line>den</line></sourceDoc><text><p>{}</p></text></TEI>"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (TRANSLATION + EDITION.format("primary", "domine"), "domine"),
        (TRANSLATION, "lord"),
        (EDITION.format("primary", "") + TRANSLATION, ""),
        (EDITION.format("diplomatic", "DNE") + EDITION.format("transcription", "domine"), "domine"),
        (EDITION.format("diplomatic", "DNE") + EDITION.format("transcription", ""), "DNE"),
        (EDITION.format("diplomatic", "DNE") + TRANSLATION, "DNE"),
        (EDITION.format("front", "a") + EDITION.format("back", "b"), "a b"),
        ("<head>AD 37</head>" + EDITION.format("primary", "domine"), "domine"),
        (WITH_FRONT.format(EDITION.format("primary", "domine")), "domine"),
        (WITH_FRONT.format("<p>domine</p>"), "preface domine"),
        ('<ab>memoriae <gap extent="unknown"/>\n<lb break="no"/>na</ab>', "memoriae na"),
        ("<ab><expan>\n<abbr>pat</abbr>\n<ex>er</ex>\n</expan></ab>", "pater"),
        ("<ab><expan><abbr>d</abbr><ex>is</ex> <abbr>m</abbr></expan></ab>", "dis m"),
        ('<zone type="pagination"><line>7</line></zone><zone><line>a</line></zone>', "a"),
        (SOURCE.format("orchard"), "orchard"),
        (SOURCE.format(""), "garden"),
        ('<p>a</p><div type="index"><list><item>A, 1</item></list></div>', "a"),
        ("<p>a</p><listOrg><org><orgName>Guild</orgName></org></listOrg>", "a"),
        ("<u>a<pause/>b<incident><desc>bell</desc></incident>c</u>", "a b c"),
        ('<p>a</p><spanGrp><span from="#x">noun</span></spanGrp>', "a"),
        (r'<p>a <formula notation="TeX">\frac{1}{2}</formula></p>', "a"),
        ("<p><name><roleName>Dr</roleName><surname>Lind</surname></name>s</p>", "Dr Linds"),
        ("<p><placeName>Graz</placeName>er <w>gar<lb/>den</w></p>", "Grazer garden"),
        ("<entry><form><orth>a</orth><pron>b</pron></form><def>c</def></entry>", "a b c"),
        ('<!DOCTYPE TEI.2 SYSTEM "x"><TEI.2><p>&OHacgr;&idiagr;&udigr;</p></TEI.2>', "Ώΐϋ"),
    ],
)
def test_what_is_the_text(source, expected):
    assert text(source) == expected


def test_a_copy_or_translation_is_read_on_request():
    assert text(SOURCE.format("orchard"), only="sourceDoc") == "garden"
    body = EDITION.format("primary", "domine") + TRANSLATION
    assert text(body, only="div[@type='translation']") == "lord"


# The members of model classes in the TEI Guidelines, P5 of October 2024.
CLASSES = {
    "hiLike": ("hi q", "inline"),
    "emphLike": ("code distinct emph foreign gloss ident mentioned soCalled term title", "inline"),
    "persNamePart": ("addName forename genName nameLink persPronouns roleName surname", "name"),
    "placeNamePart": ("bloc country district geogName placeName region settlement", "name"),
    "nameLike.agent": ("name orgName persName", "name"),
    "noteLike": ("note noteGrp", "omit"),
    "global.meta": (
        "alt altGrp certainty fLib fs fvLib index interp interpGrp join joinGrp link linkGrp "
        "listTranspose precision respons spanGrp substJoin timeline",
        "omit",
    ),
    "morphLike": ("case gen gram iType mood number per tns", "word"),
    "pLike": ("ab p", "block"),
    "divWrapper": ("argument byline dateline docAuthor docDate epigraph salute", "block"),
}


@pytest.mark.parametrize("model", CLASSES)
def test_a_model_class_has_one_role(model):
    members, role = CLASSES[model]
    assert {load_vocabulary("tei").roles.get(name) for name in members.split()} == {role}


def test_the_vocabulary_has_as_many_elements_as_p5():
    of_p4 = {"div0", "dateRange", "timeRange", "oVar", "pVar", "xptr", "xref", "rp"}
    of_menota = {"facs", "dipl", "norm", "pal", "punct"}
    by_structure = {"quote", "cit"}
    assert len(load_vocabulary("tei").roles.keys() - of_p4 - of_menota | by_structure) == 587


@pytest.mark.parametrize(
    "matter",
    [
        "<body><l><label type='milestone'><seg>verse </seg>2</label>kept</l></body>",
        "<body><p><cit><quote>kept</quote><bibl>Sent. I, d. 6</bibl></cit></p></body>",
        "<body><p>kept</p><div type='bibliography'><bibl>p. 893</bibl></div></body>",
        "<body><p>kept</p></body><back><list type='glossary'><item>a term</item></list></back>",
    ],
)
def test_numbering_bibliographies_and_glossaries_are_the_editors(matter):
    assert text(f"<TEI><text>{matter}</text></TEI>") == "kept"
