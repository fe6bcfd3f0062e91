"""Options that match nothing, and fields that tell nothing apart, are said."""

import gc

import pytest

import docsim_xml
from docsim_xml import DocsimError, UsageError
from docsim_xml.text.reading import reading_text


def tei(body, header=""):
    return f"<TEI><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>"


def titled(*titles):
    listed = "".join(f"<title>{each}</title>" for each in titles)
    return tei("<p>a</p>", f"<fileDesc><titleStmt>{listed}</titleStmt></fileDesc>")


HEADER = "<fileDesc><titleStmt><title>{}</title><author>Ann</author></titleStmt></fileDesc>"
FILES = {
    "a": tei("<div><lg><l>one two</l></lg><note>n</note></div>", HEADER.format("A")),
    "b": tei("<div><p>one three</p></div>", HEADER.format("B")),
    "c": tei("<div><lg><l>one four</l></lg></div>", HEADER.format("C")),
}


def said(sources=FILES, **options):
    return [str(notice) for notice in docsim_xml.load(sources, **options).notices]


def texts(sources, **options):
    return {each.name: reading_text(each) for each in docsim_xml.load(sources, **options)}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"remove": "Div"}, "--remove Div matches nothing. Did you mean 'div'?"),
        ({"remove": "note,zzz"}, "--remove zzz matches nothing."),
        ({"remove": "//Div[@n='Div']/p"}, "Did you mean '//div[@n='Div']/p'?"),
        ({"only": "div,Body"}, "--only Body matches nothing. Did you mean 'body'?"),
        ({"keep": "notes"}, "--keep notes matches nothing. Did you mean 'note'?"),
        ({"keep": "//note[@n]"}, "takes names of elements"),
        ({"witness": "Z"}, "no file has an apparatus"),
        ({"names": "//titel"}, "--names //titel matches nothing. Did you mean '//title'?"),
        ({"label_by": "//autor"}, "Did you mean '//author'?"),
        ({"label_by": "dates"}, "Did you mean 'date'?"),
        ({"unit": "lg"}, "--unit lg matches nothing in 1 file, left out: b."),
        ({"only": "p"}, "--only p matches nothing in 2 files, left out: a, c."),
    ],
)
def test_an_option_that_matches_nothing_is_said_and_fails_under_strict(options, expected):
    (notice,) = said(**options)
    assert expected in notice
    with pytest.raises(DocsimError) as failure:
        docsim_xml.load(FILES, strict=True, **options)
    assert failure.value.with_flags == notice


@pytest.mark.parametrize(
    "options",
    [
        {"remove": "note"},
        {"remove": "teiHeader"},
        {"keep": "note,teiHeader"},
        {"only": "lg,p"},
        {"names": "title"},
        {"unit": "div"},
    ],
)
def test_an_option_that_matches_somewhere_is_not(options):
    assert said(strict=True, **options) == []


def test_only_that_leaves_nothing_lists_the_elements(cli, write):
    folder = write({f"{name}.xml": text for name, text in FILES.items()})
    status, _, err = cli("diff", folder / "a.xml", folder / "b.xml", "--only", "Body")
    assert status == 2
    assert "Did you mean 'body'? The elements there are: TEI, body, div, l, lg, note, text." in err


@pytest.mark.parametrize("command", ["cluster", "matrix", "pairs", "features", "compare", "diff"])
def test_every_command_says_it(cli, write, command):
    folder = write({f"{name}.xml": text for name, text in FILES.items()})
    paths = [folder / "a.xml", folder / "b.xml"] if command in ("compare", "diff") else [folder]
    assert cli(command, *paths, "--remove", "Div").err.count("Did you mean 'div'?") == 1
    assert "matches nothing" not in cli(command, *paths, "--remove", "note").err
    if command != "diff":
        assert cli(command, *paths, "--remove", "Div", "--strict").status == 1
        assert cli(command, *paths, "--remove", "note", "--strict").status == 0


def test_a_field_that_is_the_same_everywhere_or_lacking_is_said():
    assert said(label_by="author", strict=True) == [
        "--label-by author is 'Ann' in every document; an XPath picks another field."
    ]
    assert said(FILES | {"d": tei("<p>x</p>")}, label_by="title") == [
        "--label-by title finds nothing in 1 document: d."
    ]


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        ([("Works", "Rain"), ("Works", "Snow")], ["Rain", "Snow"]),
        ([("Works",), ("Works",)], ["1", "2"]),
        (
            [("Rain", "1855"), ("Rain", "1860"), ("Snow",), ("Snow",), ("Hail",)],
            ["Rain (1855)", "Rain (1860)", "Snow (3)", "Snow (4)", "Hail"],
        ),
    ],
)
def test_titles_tell_documents_apart(titles, expected):
    corpus = docsim_xml.load([titled(*each) for each in titles], names="title")
    assert [each.shown_name for each in corpus] == expected


def test_the_date_is_the_works_and_not_that_of_the_digital_edition():
    statements = "<editionStmt><edition><date>2017</date></edition></editionStmt>"
    statements += "<publicationStmt><date>1915</date></publicationStmt>"
    source = tei("<p>a</p>", f"<fileDesc>{statements}</fileDesc>")
    assert docsim_xml.load(source, label_by="date").documents[0].label == "1915 (source)"


@pytest.mark.parametrize("present", ["", tei("<p>a</p>")])
def test_a_corpus_that_lacks_one_of_its_texts_names_the_file(write, present):
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="gone.xml"/>'
    folder = write({"c.xml": f"<teiCorpus><teiHeader/>{present}{include}</teiCorpus>"})
    with pytest.raises(DocsimError, match=r"gone\.xml"):
        docsim_xml.load(folder)


def test_tei_inside_tei_gives_a_document_each():
    inner = tei("<p>a</p>") + f"<TEI><teiHeader/>{tei('<p>b</p>')}{tei('<p>c</p>')}</TEI>"
    found = {"f#1": "a", "f#2": "b", "f#3": "c"}
    assert texts({"f": f"<TEI><teiHeader/>{inner}</TEI>"}) == found
    own = "<text><body><p>preface</p></body></text>"
    assert texts({"f": f"<TEI><teiHeader/>{own}{inner}</TEI>"}) == found | {"f": "preface"}


@pytest.mark.parametrize(
    ("body", "removed", "expected"),
    [
        ("<p>sit<stage>bows</stage>down</p>", "stage", "sit down"),
        ("<p>red<lb/>sky</p>", "lb", "red sky"),
        ("<p>mor<lb break='no'/>ning</p>", "lb", "morning"),
        ("<p>un<hi>x</hi>done</p>", "hi", "undone"),
        ("<p><q>so</q> we <rs n='1'>all</rs> go</p>", "rs[@n='1']|q", "we go"),
        ("<p>a <seg type='x|y'>b</seg> <hi>c</hi></p>", "//hi | seg[@type='x|y' or l|p]", "a"),
    ],
)
def test_removing_keeps_words_as_they_were(body, removed, expected):
    assert texts({"a": tei(body)}, remove=removed) == {"a": expected}


@pytest.mark.parametrize(
    "unread",
    [
        "<note><p>no</p></note>",
        "<del><p>no</p></del>",
        "<app><lem/><rdg><p>no</p></rdg></app>",
    ],
)
def test_units_in_what_is_not_read_are_no_units(unread):
    source = {"a": tei(f"<div>{unread}<p>kept</p></div>")}
    assert texts(source, unit="p") == {"a#2": "kept"}
    if "rdg" not in unread:  # What only another witness has is nothing to remark on.
        assert "Left out 1 match of --unit p" in said(source, unit="p", strict=True)[0]


def test_units_in_a_translation_count_only_where_it_stands_alone():
    translation = "<div type='translation'><p>rain</p></div>"
    both = f"<div type='edition'><p>pluvia</p></div>{translation}<div type='index'><p>r</p></div>"
    found = texts({"a": tei(both), "b": tei(translation)}, unit="p")
    assert found == {"a#1": "pluvia", "b#1": "rain"}
    prefaced = tei(both).replace("<body>", "<front><p>preface</p></front><body>")
    assert texts({"a": prefaced}, unit="p") == {"a#2": "pluvia"}
    assert texts({"a": tei(both)}, unit="div") == {"a#1": "pluvia"}
    assert texts({"a": tei(both)}, only="div[@type='index']") == {"a": "r"}


def test_units_in_notes_can_be_asked_for():
    source = {"a": tei("<p>kept</p><note type='x'><p>gloss</p></note>")}
    assert texts(source, unit="p", keep="note") == {"a#1": "kept", "a#2": "gloss"}
    assert texts(source, unit="//note/p") == {"a#1": "gloss"}
    assert texts(source, only="//note[@type='x']") == {"a": "gloss"}
    with pytest.raises(UsageError, match=r"not read \(note\)"):
        docsim_xml.load(tei("<note><p>gloss</p></note>"), unit="p")


def test_loading_leaves_frozen_objects_frozen():
    mine = [[]]
    gc.freeze()
    try:
        docsim_xml.load(FILES)
        assert not any(each is mine for each in gc.get_objects())
    finally:
        gc.unfreeze()
