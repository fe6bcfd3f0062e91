"""Formats that keep a text in several places, or in an encoding of their own."""

import pytest
from samples import texts, words, zipped

import docsim_xml
from docsim_xml import DocsimError

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:o="urn:o"'
ODF = 'xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns="urn:t" xmlns:t="urn:t"'
XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'


def docx(paragraph, **parts):
    body = f"<w:document {WORD}><w:body><w:p>{paragraph}</w:p></w:body></w:document>"
    notes = {
        f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()
    }
    return {"a.docx": zipped({"word/document.xml": body} | notes)}


def run(text, inside=""):
    return f"<w:r>{inside}<w:t xml:space='preserve'>{text}</w:t></w:r>"


def odt(body):
    content = f"<o:document-content {ODF}><o:body><o:text>{body}</o:text></o:body>"
    return {"a.odt": zipped({"content.xml": content + "</o:document-content>"})}


BOX = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"
SHAPE = f"""<o:AlternateContent><o:Choice><w:drawing><o:anchor><o:pctWidth>40000</o:pctWidth>{BOX}
</o:anchor></w:drawing></o:Choice><o:Fallback><w:pict>{BOX}</w:pict></o:Fallback></o:AlternateContent>"""


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (run("har") + run("bour", SHAPE), "harbour boxed"),
        (run("har") + run("bour", "<w:drawing><o:inline/></w:drawing>"), "harbour"),
        (
            run("ς", "".join(f'<w:sym w:font="Symbol" w:char="F0{c}"/>' for c in ("66", "77"))),
            "φωσ",
        ),
        (run("a ") + run("b ", "<w:rPr><w:vanish/></w:rPr>") + run("c"), "a c"),
        (run("a ") + run("b", '<w:rPr><w:vanish w:val="0"/></w:rPr>'), "a b"),
        (run("pre-") + run("war", "<w:tab/>"), "pre war"),
    ],
    ids=range(6),
)
def test_word(write, paragraph, expected):
    assert words(write(docx(paragraph))) == expected


def test_a_docx_footnote_is_read_on_request(write):
    notes = "".join(
        f'<w:footnote w:id="{n}"><w:p>{run(text, "<w:footnoteRef/>")}</w:p></w:footnote>'
        for n, text in enumerate(["rule", "first", "second"])
    )
    marks = [f'<w:footnoteReference w:id="{n}"/>' for n in (1, 2)]
    folder = write(
        docx(run("har") + run("bour ", marks[0]) + run("wall", marks[1]), footnotes=notes)
    )
    assert words(folder) == "harbour wall"
    assert words(folder, keep="footnote") == "harbour wall first second"


def test_odf_tracked_changes_give_both_readings(write):
    about = "<o:change-info><o:creator>Ann</o:creator></o:change-info>"
    folder = write(
        odt(f"""<tracked-changes>
        <changed-region t:id="d"><deletion>{about}<p>ld <span>grey</span></p><p>mi</p></deletion>
        </changed-region><changed-region t:id="i"><insertion>{about}</insertion></changed-region>
        <changed-region t:id="f"><format-change>{about}</format-change></changed-region>
        </tracked-changes>
        <p>the o<change t:change-id="d"/><change-start t:change-id="i"/>ak<s/><span>by</span></p>
        <p>the<s/>hi<change-end t:change-id="i"/>ll
        <change-start t:change-id="f"/>stood<change-end t:change-id="f"/></p>""")
    )
    assert words(folder) == "the oak by the hill stood"
    assert words(folder, reading="original") == "the old grey mi ll stood"


def test_odf_marks_and_pictures_neither_add_nor_split_words(write):
    body = """<p>har<alphabetical-index-mark t:string-value="port"/>b<frame><image/><title
    >alt</title><desc>words</desc></frame>o<frame><text-box><p>boxed</p></text-box></frame>ur
    <title>field</title></p><alphabetical-index><p>port, 1</p></alphabetical-index>"""
    assert words(write(odt(body))) == "harbour field boxed"


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("gb2312", "gbk", "镕"),
        ("Shift_JIS", "cp932", "髙①"),
        ("iso-2022-jp", "iso2022_jp", "雨"),
        ("ISO-8859-1", "cp1252", "l’œuvre"),
        ("ISO-8859-1", "utf-8", "l’œuvre"),
        ("koi8-r", "koi8_r", "дождь"),
        ("utf-16", "utf-8", "café"),
    ],
)
def test_html_is_decoded_as_a_browser_would(write, label, codec, text):
    meta = f'<meta http-equiv="Content-Type" content="text/html; charset={label}">'
    page = f"<title>{text}</title><!--{' ' * 3000}-->{meta}<p>{text}"
    assert texts(write({"a.html": page.encode(codec)})) == {"a": text}


def test_an_epub_may_have_images_in_its_spine(write):
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><body><p>{}</p></body></html>'
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="c.opf"/></container>',
        "c.opf": """<package><item id="1" href="1.jpg" media-type="image/jpeg"/>
            <item id="2" href="2.png" media-type="image/png" fallback="3"/>
            <item id="3" href="3.xhtml" media-type="application/xhtml+xml"/>
            <item id="4" href="4.html" media-type="text/html"/>
            <itemref idref="1"/><itemref idref="2"/><itemref idref="4"/></package>""",
        "1.jpg": b"\xff\xd8",
        "3.xhtml": page.format("plate"),
        "4.html": "<p>one<br>two",
    }
    assert words(write({"a.epub": zipped(book)})) == "plate one two"


def test_a_long_text_file_keeps_its_line_numbers(write):
    folder = write({"a.txt": "\nfirst & <b>\n" + "\n" * 70_000 + "Far off.\nFurther.\n\n\nLast"})
    assert [each.line for each in docsim_xml.load(folder, unit="p")] == [2, 70_003, 70_007]
    assert [each.line for each in docsim_xml.load(folder, unit="sentence")][2] == 70_004


STORE = '<div><p xml:id="a">one</p><p xml:id="b">two (2)</p></div>'


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('href="s.part" fragid="b"', "two 2"),
        ('href="s.part" xpointer="element(gone) element(/1/1) element(b)"', "one"),
        ('href="s.part" xpointer="xpointer(//q)xpointer(id(\'b\'))"', "two 2"),
        ('href="s.part" xpointer="xmlns(t=urn:t) xpointer(//t:p[contains(.,\'^(\')])"', "two 2"),
        ('href="s.part" xpointer="xpointer(id(\'a b\'))"', "one two 2"),
        ('href="s.part" xpointer="a b"', "one two 2"),
        ('href="l.part" parse="text" fragid="line=1,3"', "b c"),
        ('href="l.part" parse="text/plain" fragid="char=,3"', "a b"),
        ('xml:base="more/" href="m.part" xpointer="m"', "deep"),
    ],
)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_xinclude(write, attributes, expected, is_zipped):
    files = {
        "a.xml": f"<text {XI}><xi:include {attributes}/></text>",
        "s.part": STORE,
        "l.part": "a\nb\nc\nd\n",
        "more/m.part": f'<div {XI} xml:base="most/"><p xml:id="m"><xi:include href="d.xml"/></p></div>',
        "more/most/d.xml": "<hi>deep</hi>" if "more" in attributes else "<hi/>",
    }
    folder = write({"z.zip": zipped(files)} if is_zipped else files)
    assert words(folder, strict=True) == expected
    assert len(docsim_xml.load(folder).documents) == (1 if "more" in attributes else 2)


@pytest.mark.parametrize("href", ["../b.part", "gone.part", "{folder}/b.part"])
def test_an_include_in_a_zip_stays_in_it(write, href):
    folder = write({"b.part": "<p>private</p>"})
    main = f'<p {XI}><xi:include href="{href.format(folder=folder)}"/></p>'
    with pytest.raises(DocsimError, match=r"(outside|not in) the zip"):
        docsim_xml.load(write({"z.zip": zipped({"a.xml": main})}))


def topic(name, body):
    return f'<topic id="{name}"><body>{body}</body></topic>'


def test_a_dita_conref_gives_its_target_which_stays_a_document(write):
    folder = write(
        {
            "a.dita": topic(
                "a",
                '<p id="x">own</p><p conref="#./x">stale</p><p>the <ph conref="lib/b.dita#b/x"/>s</p>'
                '<ul><li conref="lib/b.dita#b/i" conrefend="lib/b.dita#b/j"/></ul>',
            ),
            "lib/b.dita": topic(
                "b",
                '<p><ph id="x">pump</ph></p><ul><li id="i">one</li><li conref="#b/k"/>'
                '<li id="j">two</li><li id="k">three</li></ul>',
            ),
            "gone.dita": topic("c", '<p conref="lib/b.dita#b/none"/>'),
            "loop.dita": topic("d", '<p id="p" conref="#d/p"/>'),
        }
    )
    assert texts(folder) == {
        "a": "own own the pumps one three two",
        "lib/b": "pump one three two three",
    }
    causes = [each.cause for each in docsim_xml.load(folder).skipped]
    assert causes == [
        "it needs lib/b.dita#b/none, but there is no such part",
        "#d/p includes itself",
    ]


def test_a_remote_list_of_entities_may_be_saved_beside_the_files(write):
    doctype = '<!DOCTYPE TEI [<!ENTITY % own SYSTEM "http://example.invalid/x/own.txt"> %own;]>'
    folder = write({"a.xml": f"{doctype}<TEI><text>&longs;u&eth;r</text></TEI>"})
    with pytest.raises(
        DocsimError, match=r"save http://example\.invalid/x/own\.txt beside this file"
    ):
        texts(folder)
    assert texts(write({"own.txt": '<!ENTITY longs "&#x17F;">'})) == {"a": "ſuðr"}
