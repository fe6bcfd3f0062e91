import random
import re
import unicodedata

import numpy as np
import pytest
from lxml import etree
from samples import TEI_NAMESPACE, TRANSFORMS, tei, texts, words, zipped

import docsim_xml
from docsim_xml import DocsimError, UsageError

POEM = tei(
    '<lg rend="a"><l>Café <hi>noir</hi>, très tôt</l><l>un<hi>done</hi> '
    "<choice><sic>teh</sic><corr>the</corr></choice> end</l></lg>"
)


def declared(text, encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'.encode(encoding)


def indented(text, rng):
    """White space wherever it cannot part or join words."""

    def space(_):
        return "".join(rng.choices(" \t\n", k=rng.randint(1, 4)))

    between = r"(?=<(?:lg|l|body|text|sic|corr|/lg|/choice)[ >])|(?<=</l>)"
    return re.sub(r" (?![^<]*>)", space, re.sub(between, space, text))


def disguises(text, rng):
    commented = re.sub(
        r"(?<=\w)(?=\w[^<>]*<)", lambda _: rng.choice(["", "<!--c-->", "<?p?>"]), text
    )
    return {
        "plain.xml": text,
        "bom.xml": text.encode("utf-8-sig"),
        "utf16.xml": declared(text, "UTF-16"),
        "latin1.xml": declared(text, "ISO-8859-1"),
        "crlf.xml": indented(text, rng).replace("\n", "\r\n"),
        "indented.xml": indented(text, rng),
        "nfd.xml": unicodedata.normalize("NFD", text),
        "prefixed.xml": re.sub(r"<(/?)", r"<\1t:", text).replace("xmlns=", "xmlns:t="),
        "bare.xml": text.replace(f' xmlns="{TEI_NAMESPACE}"', ""),
        "header.xml": text.replace("<title>A</title>", "<title>B</title><p>more</p>"),
        "commented.xml": commented,
        "late.xml": b"\n " + declared(text, "UTF-8"),
        "version.xml": '<?xml version="1.1"?>' + text,
    }


def random_poem(rng):
    def word():
        stem = "".join(rng.choices("abéü", k=rng.randint(1, 4)))
        return rng.choice(
            [stem, f"<hi>{stem}</hi>s", f"<choice><sic>x</sic><corr>{stem}</corr></choice>"]
        )

    lines = (f"<l>{' '.join(word() for _ in range(4))}</l>" for _ in range(rng.randint(2, 5)))
    return tei(f'<lg rend="{rng.choice("ab")}">{"".join(lines)}</lg>')


@pytest.mark.parametrize("seed", range(3))
def test_no_score_depends_on_how_a_file_was_saved(write, seed):
    rng = random.Random(seed)
    files = disguises(random_poem(rng) if seed else POEM, rng)
    corpus = docsim_xml.load(write(files | {"zz-other.xml": random_poem(rng)}), strict=True)
    for options in [*({"transform": t} for t in TRANSFORMS), {"recipe": "form"}]:
        scores = docsim_xml.matrix(corpus, **options).similarity
        assert scores.shape == (len(files) + 1,) * 2
        assert np.allclose(scores[:-1, :-1], 1), options
        assert np.ptp(scores[-1, :-1]) < 1e-12, options


def test_no_result_depends_on_the_order_of_files(write):
    rng = random.Random(5)
    paths = sorted(write({f"{n}.xml": random_poem(rng) for n in range(12)}).iterdir())
    first = docsim_xml.cluster(paths, transform="words")
    second = docsim_xml.cluster(rng.sample(paths, len(paths)), transform="words")
    assert first.groups == second.groups
    assert first.figure.render(".svg") == second.figure.render(".svg")


def test_clutter_is_passed_over_and_counted(write):
    schema = '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"/>'
    folder = write(
        dict.fromkeys(["POEM.XML", "b.tei", "c.xhtml", "deep/d.dita"], POEM)
        | dict.fromkeys([".DS_Store", "._poem.xml", ".git/x.xml", "a.png", "a.rng"], b"\0\1")
        | {"__cts__.xml": "<x/>", "schema.xml": schema, "notes.txt": "a", "map.svg": "<svg/>"}
    )
    corpus = docsim_xml.load(folder, strict=True)
    assert [each.name for each in corpus] == ["POEM", "b", "c", "deep/d"]
    assert corpus.passed_over == {
        "hidden": 2,
        "png": 1,
        "rng": 1,
        "metadata": 2,
        "text": 1,
        "svg": 1,
    }
    assert "notes" in texts(folder, all_formats=True)


def test_names_are_distinct_and_intact(write):
    folder = write(
        dict.fromkeys(["1855/a.xml", "1860/a.xml", "1860/é, b.xml", "c.xml", "c.tei"], POEM)
    )
    assert list(texts(folder)) == ["1855/a", "1860/a", "1860/é, b", "c.tei", "c.xml"]
    assert list(texts([folder / "1860", folder / "1855"])) == ["1855/a", "1860/a", "é, b"]
    assert len(texts([folder, folder / "1855", folder / "c.xml"])) == 5


def test_duplicate_and_invalid_ids_are_read():
    source = '<lg><l xml:id="1 a">x</l><l xml:id="b">y</l><l xml:id="b">z</l></lg>'
    assert texts({"p": source}, unit="l") == {"p#1 a": "x", "p#2": "y", "p#3": "z"}


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE TEI.2 SYSTEM "missing.dtd">',
        '<!DOCTYPE TEI.2 [<!ENTITY % ISOlat1 SYSTEM "iso-lat1.ent"> %ISOlat1;]>',
        '<!DOCTYPE TEI.2 SYSTEM "missing.dtd" [%ISOlat1;]>',
        "",
    ],
)
def test_p4_entities_need_no_dtd(write, doctype):
    folder = write({"a.xml": f"{doctype}<TEI.2><text>C&aelig;sar&mdash;&agr; &lt;</text></TEI.2>"})
    assert texts(folder) == {"a": "Cæsar—α <"}


XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'


def test_entities_and_includes_inside_the_folder_are_expanded(write):
    main = f"""<!DOCTYPE TEI SYSTEM "../dtd/names.dtd" [
      <!ENTITY loud "<hi>b</hi>"> <!ENTITY part SYSTEM "part.xml">]>
    <TEI {XI}><text>&own; &loud; &part; <xi:include href="sub/the end.xml"/>
      <xi:include href="f.txt" parse="text"/> <xi:include href="../store.xml" xpointer="g"/>
      <xi:include href="../store.xml" xpointer="element(/1/1)"/>
      <xi:include href="gone.xml"><xi:fallback>i</xi:fallback></xi:include></text></TEI>"""
    folder = write(
        {
            "texts/main.xml": main,
            "dtd/names.dtd": '<!ENTITY own "a">',
            "texts/part.xml": "<p>c</p><p>c</p>",
            "texts/sub/the end.xml": f'<p {XI}>d <xi:include href="e.xml"/></p>',
            "texts/sub/e.xml": "<hi>e</hi>",
            "texts/f.txt": "f",
            "store.xml": '<div><p>h</p><p xml:id="g">g</p></div>',
        }
    )
    assert texts(folder, strict=True) == {"texts/main": "a b c c d e f g h i"}


@pytest.mark.parametrize(
    ("doctype", "reference", "cause"),
    [
        ("", "&mine;", "the entity 'mine' is not declared; declare it"),
        ('<!DOCTYPE TEI SYSTEM "gone.dtd">', "&mine;", "the entity 'mine' is not declared"),
        ('<!DOCTYPE TEI [<!ENTITY e SYSTEM "gone.xml">]>', "&e;", "gone.xml, which is missing"),
        ("", f'<xi:include {XI} href="gone.xml"/>', "gone.xml, which is missing; restore"),
    ],
)
def test_what_cannot_be_had_is_forgiven_in_the_header_alone(write, doctype, reference, cause):
    folder = write(
        {
            "header.xml": doctype + tei("<p>a</p>", f"<p>{reference}</p>"),
            "text.xml": doctype + tei(f"<p>a\n{reference}</p>"),
        }
    )
    corpus = docsim_xml.load(folder)
    assert [each.name for each in corpus] == ["header"]
    [skipped] = corpus.skipped
    assert skipped.line == 3
    assert cause in skipped.cause
    assert str(folder) not in skipped.cause


def test_every_bad_file_is_named_in_one_run(write, cli):
    bad = {
        "crossed.xml": "<lg>\n<l><hi></l></lg>",
        "merge.xml": "<p>\n\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n</p>",
        "empty.xml": "",
        "latin.xml": "<p>café noir</p>".encode("latin-1"),
    }
    folder = write(bad | {"a.xml": POEM, "b.xml": POEM})
    status, _, err = cli("cluster", folder, "--transform", "p")
    assert status == 0
    assert "crossed.xml, line 2: it is not well-formed XML: Opening and ending tag" in err
    assert "merge.xml, line 3: it holds conflict markers" in err
    assert "empty.xml, line 1: the file is empty" in err
    assert re.search("latin.xml, line 1: .*save it as UTF-8", err)
    status, _, err = cli("cluster", folder, "--transform", "p", "--strict")
    assert (status, err.count(".xml, line")) == (1, 4)


def test_a_tei_corpus_is_a_document_for_each_tei():
    inner = tei("<p>b</p>").replace("<TEI", '<TEI xml:id="second"')
    source = f"<teiCorpus><teiHeader/>{tei('<p>a</p>')}<teiCorpus>{inner}</teiCorpus></teiCorpus>"
    assert texts({"c": source}) == {"c#1": "a", "c#second": "b"}
    assert texts({"c": source}, unit="//p") == {"c#1#1": "a", "c#second#1": "b"}


ANTHOLOGY = tei(
    '<lg type="poem" xml:id="one"><head>First</head><lg><l>a</l></lg></lg>\n'
    '<div><lg type="poem"><l>b<note>gloss</note></l></lg></div>'
)


@pytest.mark.parametrize(
    "unit",
    ["lg", "tei:lg", '//lg[@type="poem"]', "//tei:lg[@type='poem']", "lg[@type='poem']", "//*:lg",
     "//lg[not(parent::lg) and (l or lg) and 4 div 2 = 2]", "/TEI/text//lg", "//body/lg | //div/lg"],
)  # fmt: skip
def test_units_need_no_namespace_syntax(unit):
    corpus = docsim_xml.load({"a": ANTHOLOGY}, unit=unit)
    assert [(each.name, each.file, each.line) for each in corpus] == [
        ("a#one", "a", 2),
        ("a#2", "a", 3),
    ]


def test_a_unit_that_matches_nothing_lists_the_elements():
    with pytest.raises(UsageError, match="TEI, body, div, head, l, lg, note, text"):
        docsim_xml.load(ANTHOLOGY, unit="stanza")
    with pytest.raises(UsageError, match="neither an element's name nor an XPath"):
        docsim_xml.load(ANTHOLOGY, unit="//lg[")


def test_removing_keeping_and_reading_only_some():
    assert words(ANTHOLOGY, remove="head") == "a b"
    assert words(ANTHOLOGY, remove=["head", "//div/lg"]) == "a"
    assert words(ANTHOLOGY, keep="note") == "first a b gloss"
    assert words(ANTHOLOGY, only="head, note") == "first gloss"
    assert words(ANTHOLOGY, unit="note") == "gloss"


def test_sentences_keep_their_lines():
    source = tei("<p>Mr. Snow came. He sat\ndown.\nWhy?</p>\n<p>No <hi>one</hi> knew</p>")
    assert list(texts(source, unit="sentence").values()) == [
        "Mr. Snow came.", "He sat down.", "Why?", "No one knew",
    ]  # fmt: skip
    assert [each.line for each in docsim_xml.load(source, unit="sentence")] == [2, 2, 4, 5]


def test_names_and_labels_from_the_header():
    header = """<fileDesc><titleStmt><title>The <hi>Tide</hi></title><author><forename>Emily
    </forename><surname>Brontë</surname><idno>Q1</idno></author></titleStmt>
    <sourceDesc><date when="1846">c.</date><term type="form">ode</term></sourceDesc></fileDesc>"""
    source = tei("<lg><head>One</head></lg><lg n='x'/>", header)
    fields = ["title", "Author", "date", "//term[@type='form']", "term", "count(//lg)"]
    found = [docsim_xml.load(source, names=field).documents[0].title for field in fields]
    assert found == ["The Tide", "Emily Brontë", "1846 (source)", "ode", "ode", "2"]
    units = docsim_xml.load(source, unit="lg", names="title", label_by="@n")
    assert [(each.title, each.label) for each in units] == [("One", ""), ("The Tide#2", "x")]


WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
ODF = 'xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:t="urn:t"'
ODF_BODY = (
    "<o:body><o:text><t:p>Café<t:s/>un<t:span>done</t:span></t:p><t:p>b</t:p></o:text></o:body>"
)
XHTML = (
    '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>T</title></head><body>{}</body></html>'
)
FORMATS = {
    "a.html": "<title>T</title><p>Café&nbsp;un<b>done</b><script>x</script><p>b",
    "a.htm": '<meta charset="windows-1252"><p>Café undone<br>b'.encode("cp1252"),
    "a.txt": "Café\r\nundone\r\n\r\nb\x0c".encode("utf-16"),
    "a.fodt": f"<o:document {ODF}><o:meta>T</o:meta>{ODF_BODY}</o:document>",
    "a.odt": zipped({"content.xml": f"<o:document-content {ODF}>{ODF_BODY}</o:document-content>"}),
    "a.docx": zipped({"word/document.xml": f"""<w:document {WORD}><w:body><w:p>
        <w:r><w:t>Café</w:t></w:r> <w:r><w:t xml:space="preserve"> </w:t></w:r>
        <w:r><w:t>un</w:t></w:r> <w:proofErr/><w:del><w:r><w:delText>x</w:delText></w:r></w:del>
        <w:r><w:rPr><w:b/></w:rPr> <w:t>done</w:t></w:r></w:p><w:p><w:r><w:t>b</w:t></w:r></w:p>
        </w:body></w:document>"""}),
    "a.epub": zipped({
        "META-INF/container.xml": '<container><rootfile full-path="O/c.opf"/></container>',
        "O/c.opf": """<package><metadata><title>T</title></metadata><item id="1" href="z 1.xhtml"/>
            <item id="2" href="a.xhtml"/><itemref idref="1"/><itemref idref="2"/></package>""",
        "O/z 1.xhtml": XHTML.format("<p>Café&nbsp;undone</p>"),
        "O/a.xhtml": XHTML.format("<p>b</p>"),
    }),
    "a.zip": zipped({"x/p.xml": "<p>Café undone b</p>", "__MACOSX/._p.xml": "?", "x/i.png": "?"}),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMATS)
def test_other_formats(write, name):
    folder = write({name: FORMATS[name], "README.txt": "about"})
    assert words(folder, strict=True) == "café undone b"


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.epub", "a.zip"])
def test_a_damaged_package_is_named(write, name):
    with pytest.raises(DocsimError, match="damaged, encrypted or misnamed"):
        docsim_xml.load(write({name: FORMATS[name][:-30]}))


def test_documents_with_no_features_are_named_and_never_linked(write, cli):
    files = {"blank1.xml": "<p/>", "blank2.xml": "<p>one</p>", "a.xml": POEM, "b.xml": POEM}
    status, _, err = cli(
        "matrix", write(files), "--transform", "words", "--ngrams", 2, "-o", "m.csv"
    )
    assert status == 0
    assert "2 documents with no words, or too little for the n-grams: blank1, blank2" in err
    with open("m.csv") as matrix:
        assert matrix.readline().strip() == "document,a,b"


def test_trees_and_strings_are_read_and_left_alone():
    tree = etree.fromstring(POEM)
    before = etree.tostring(tree)
    sources = [tree, tree.getroottree(), POEM, declared(POEM, "ISO-8859-1").decode("latin-1")]
    assert set(texts(sources).values()) == {"Café noir, très tôt undone the end"}
    assert etree.tostring(tree) == before


def test_all_of_the_wild_corpus_is_accounted_for(shared):
    result = docsim_xml.count_features(shared("wild") / "docs", transform="words")
    skipped = {each.file.rpartition("/")[2]: each.cause for each in result.study.corpus.skipped}
    assert skipped.keys() == {"iip-caes0433.xml", "gerdracor-corpus.xml"}
    assert len(result.study.documents) == 21
    assert result.counts["weakest"] >= 1


@pytest.mark.parametrize("ending", ["txt", "html", "xml"])
def test_our_own_output_is_never_a_document(write, cli, ending):
    folder = write({"a.txt": "one two", "b.txt": "one three"})
    assert cli("diff", folder / "a.txt", folder / "b.txt", "-o", folder / f"d.{ending}").status == 1
    assert list(texts(folder)) == ["a", "b"]
