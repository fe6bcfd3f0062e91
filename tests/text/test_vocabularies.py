"""Each vocabulary other than TEI's gives the words that its specification says are the text."""

import pytest
from samples import tei, words


def alto(*lines, before="", blocks=""):
    body = "".join(f"<TextLine>{line}</TextLine>" for line in lines)
    return (
        f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#">{before}<Layout><Page><PrintSpace>'
        f'<TextBlock ID="main">{body}</TextBlock>{blocks}</PrintSpace></Page></Layout></alto>'
    )


def string(content, kind="", whole=""):
    stated = {"CONTENT": content, "SUBS_TYPE": kind, "SUBS_CONTENT": whole}
    return "<String {}/>".format(" ".join(f'{k}="{v}"' for k, v in stated.items() if v))


def page(body):
    namespace = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15"
    return f'<PcGts xmlns="{namespace}"><Page>{body}</Page></PcGts>'


def said(text, attributes=""):
    return f"<TextEquiv {attributes}>\n<Unicode>{text}</Unicode>\n</TextEquiv>"


def region(*lines, attributes="", whole=""):
    body = "".join(f"<TextLine><Coords/>{line}</TextLine>" for line in lines)
    return f"<TextRegion {attributes}>{body}{whole}</TextRegion>"


def folia(body):
    about = "<metadata><meta id='title'>about</meta></metadata>"
    return f'<FoLiA xmlns="http://ilk.uvt.nl/folia">{about}<text>{body}</text></FoLiA>'


def osis(body):
    return f"<osis><osisText><header><p>about</p></header><div>{body}</div></osisText></osis>"


def jats(body, meta=""):
    return (
        f"<article><front><article-meta>{meta}</article-meta></front><body>{body}</body></article>"
    )


def html(body):
    return f'<html xmlns:e="http://www.idpf.org/2007/ops"><body>{body}</body></html>'


def menota(body):
    return tei(f'<p xmlns:me="http://www.menota.org/ns/1.0">{body}</p>')


HYP = '<HYP CONTENT="-"/>'
NUMBER = f'<TextBlock ID="top" TAGREFS="t"><TextLine>{string("12")}</TextLine></TextBlock>'
LEVELS = "<me:facs>kgr</me:facs>\n<me:dipl>k<ex>onon</ex>gr</me:dipl>\n<me:norm>konungr</me:norm>"
# The document, its edited words and, if they differ, its original words.
CASES = {
    "alto-lines": (alto(string("a b") + string("c"), string("d")), "a b c d"),
    "alto-hyp": (alto(string("a") + "<SP/>" + string("har") + HYP, string("bour")), "a harbour"),
    "alto-hyphen-in-content": (alto(string("the har-"), string("bour wall")), "the harbour wall"),
    "alto-lone-hyphen": (
        alto(string("har") + string("-"), string("bour") + "<SP/>" + string("-"), string("a")),
        "harbour a",
    ),
    "alto-subs": (
        alto(
            string("Zuk", "HypPart1", "Zucker") + HYP,
            string("ker", "HypPart2", "Zucker") + string("und"),
        ),
        "zucker und",
    ),
    "alto-subs-once": (
        alto(string("har-", "HypPart1", "harbour"), string("bour", "HypPart2") + string("wall")),
        "harbour wall",
    ),
    "alto-parts": (alto(string("har-", "HypPart1"), string("bour", "HypPart2")), "harbour"),
    "alto-abbreviation": (alto(string("St", "Abbreviation", "Saint")), "saint", "st"),
    "alto-glyphs": (
        alto('<String CONTENT="a"><ALTERNATIVE>o</ALTERNATIVE><Glyph CONTENT="a"/></String>'),
        "a",
    ),
    "alto-zones": (
        alto(
            string("a"),
            before='<Tags><OtherTag ID="t" LABEL="NumberingZone:page"/></Tags>',
            blocks=NUMBER,
        ),
        "a",
    ),
    "alto-order": (
        alto(
            string("a"),
            before='<ReadingOrder><OrderedGroup><ElementRef REF="top"/><ElementRef REF="main"/>'
            "</OrderedGroup></ReadingOrder>",
            blocks=NUMBER,
        ),
        "12 a",
    ),
    "page-lines": (page(region(said("har¬"), said("bour"), whole=said("har¬\nbour"))), "harbour"),
    "page-words": (page(region(f"<Word>{said('a')}</Word><Word>{said('b')}</Word>")), "a b"),
    "page-glyphs": (
        page(region(f"<Word><Glyph>{said('a')}</Glyph>\n<Glyph>{said('n')}</Glyph></Word>")),
        "an",
    ),
    "page-region": (page(region(said(""), whole=said("a b"))), "a b"),
    "page-versions": (page(region(said("rn", 'index="2"') + said("m", 'index="1"'))), "m"),
    "page-furniture": (
        page(
            region(said("12"), attributes='type="page-number"')
            + region(said("a"))
            + region(said("b"), attributes='custom="readingOrder {index:2;} structure {type:catch-word;}"')
        ),
        "a",
    ),
    "page-initial": (
        page(region(said("H"), attributes='type="drop-capital"') + region(said("arbour wall"))),
        "harbour wall",
    ),
    "page-order": (
        page(
            '<ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="a"/>'
            '<OrderedGroupIndexed index="2"><RegionRefIndexed index="0" regionRef="c"/>'
            '<RegionRefIndexed index="1" regionRef="b"/></OrderedGroupIndexed>'
            "</OrderedGroup></ReadingOrder>"
            + "".join(region(said(name), attributes=f'id="{name}"') for name in "abcd")
        ),
        "c b a d",
    ),
    "folia-untokenised": (
        folia("<p><t>un<t-style>do</t-style>ne har<t-hbr/>bour</t><t class='ocr'>x</t></p>"),
        "undone harbour",
    ),
    "folia-ocr-only": (folia("<p><t class='ocr'>a</t><t class='other'>b</t></p>"), "a"),
    "folia-tokens": (
        folia("""<s><t>cannot go</t><w space="no"><t>can</t> <pos/></w> <w><t>not</t></w>
        <w><t>go</t><morphology><morpheme><t>go</t></morpheme></morphology><desc>verb</desc></w>
        <entities><entity><wref t="go"/></entity></entities></s>"""),
        "cannot go",
    ),
    "folia-correction": (
        folia("""<s><t>teh end</t><w><correction><new><t>the</t></new><original><t>teh</t>
        </original><suggestion><t>ten</t></suggestion></correction></w><w><t>end</t></w></s>"""),
        "the end",
        "teh end",
    ),
    "osis": (
        osis("""<p><verse sID="1"/>the <divineName>Lord</divineName>'s<note>or <rdg>x</rdg></note>
        <w>own</w><w>day</w><verse eID="1"/><verse sID="2"/>came<verse eID="2"/></p>"""),
        "the lord's own day came",
    ),
    "jats-front": (
        jats(
            "<p>text</p>",
            """<article-id>10</article-id><title-group><article-title>Ants</article-title>
            </title-group><contrib-group><contrib>Lee</contrib></contrib-group><volume>3</volume>
            <abstract><object-id>10</object-id><p>short</p></abstract><kwd-group>x</kwd-group>""",
        ),
        "ants short text",
    ),
    "jats-citations": (
        jats("<p>ants<xref><sup>1</sup></xref> as<sup><xref>2</xref></sup> <xref>Lee</xref></p>"),
        "ants as lee",
    ),
    "jats-formula": (
        jats("""<p>if <inline-formula><alternatives><inline-graphic/><tex-math>$x$</tex-math>
        <math><mi>x</mi></math></alternatives></inline-formula> holds</p>"""),
        "if x holds",
    ),
    "docbook": (
        """<book><bookinfo><title>Ants</title><author>Lee</author><pubdate>2001</pubdate></bookinfo>
        <para>by <author><firstname>Jo</firstname><surname>Lee</surname></author></para></book>""",
        "ants by jo lee",
    ),
    "dita": (
        """<task><taskbody><cmd>use <menucascade><uicontrol>File</uicontrol><uicontrol><shortcut
        >S</shortcut>ave</uicontrol></menucascade> <image><alt>x</alt></image></cmd></taskbody></task>""",
        "use file save",
    ),
    "html-notes": (
        html("""<p>har<span class="x pagenum">[7]</span>bour<a role="doc-noteref">1</a></p>
        <aside e:type="footnote">gloss</aside><aside>wall</aside>"""),
        "harbour wall",
    ),
    "hocr": (
        html("""<p><span class="ocr_line"><span class="ocrx_word">a</span><span class="ocrx_word"
        >har-</span></span> <span class="ocr_line"><span class="ocrx_word">bour</span></span></p>"""),
        "a harbour",
    ),
    "menota": (menota(f"<w>{LEVELS}</w><w><choice>{LEVELS}</choice></w>"), "konongr konongr", "kgr kgr"),
    "menota-some-levels": (
        menota("<w><choice><me:facs>a</me:facs><me:norm>á</me:norm></choice></w><w><me:norm>b</me:norm></w>"),
        "á b",
        "a b",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_both_readings(name):
    source, *readings = CASES[name]
    assert words(source) == readings[0]
    assert words(source, reading="original") == readings[-1]
