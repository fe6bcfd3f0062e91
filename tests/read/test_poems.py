"""Poems are found whatever their elements are called, and an anthology is cut into them."""

import pytest

import docsim_xml
from docsim_xml import DocsimError, UsageError


def lines(count):
    return "".join(f"<l>the line of number {n}</l>" for n in range(count))


def lg(content, attributes=""):
    return f"<lg {attributes}>{lines(content) if isinstance(content, int) else content}</lg>"


def div(content, attributes=""):
    return f"<div {attributes}>{content}</div>"


def tei(body):
    return f"<TEI><teiHeader/><text><body>{body}</body></text></TEI>"


HEAD, PROSE = "<head>Rain</head>", f"<p>{'Many words of prose. ' * 40}</p>"
STANZAS = lg(4) + lg(4)
POEM = div(HEAD + STANZAS)


def headed(*headings):
    return "".join(div(f"<head>{each}</head>{STANZAS}") for each in headings)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (POEM * 3, ["div 8"] * 3),
        (div(HEAD + POEM * 2, "type='book'") + div(POEM, "type='book'"), ["div 8"] * 3),
        (div(div(lines(5)) + POEM), ["div 5", "div 8"]),
        (div(div(STANZAS, "type='textpart' subtype='poem'") * 2), ["div 8"] * 2),
        (lg(HEAD + STANZAS) * 2 + lg(2), ["lg 8", "lg 8", "lg 2"]),
        (lg(lg(4) * 3) * 2, ["lg 12"] * 2),
        (lg(HEAD + lines(3)) * 2, ["lg 3"] * 2),
        (div(HEAD + lg(14) * 3), ["lg 14"] * 3),
        (div(HEAD + lg(14) * 3, "type='epithalamium'") + POEM, ["div 42", "div 8"]),
        (lg(lg(STANZAS, "type='poem'") * 2, "type='cluster'"), ["lg 8"] * 2),
        (div(lg(14, "type='sonnet'") * 2, "type='poem'"), ["lg 14"] * 2),
        (div(HEAD + lg(STANZAS, "type='poem'")) * 2, ["div 8"] * 2),
        (div(lg(4) + lg(4, "type='song'"), "type='poem'") * 2, ["div 8"] * 2),
        (div(div(lines(3), "type='section'") * 2, "type='poem'") * 2, ["div 6"] * 2),
        (div(HEAD + lg("<head>II.</head>" + lines(4)) * 2) * 2, ["div 8"] * 2),
        (div(f"<epigraph>{lg(2)}</epigraph>{lines(3)}") * 2, ["div 5"] * 2),
        (div("<p>In prose.</p>", "type='poem'") + POEM, ["div 0", "div 8"]),
        (POEM * 2 + div(f"<sp>{lines(2)}</sp>"), ["div 8", "div 8", "div 2"]),
        (div(PROSE + STANZAS + PROSE + f"<quote>{lines(2)}</quote>"), ["lg 8", "quote 2"]),
        (STANZAS, ["text 8"]),
        (lg(30) + lg(6) + lg(24), ["text 60"]),
        ((lg(12) + lg(16)) * 10, ["lg 12", "lg 16"] * 10),
        ((lg(12) + lg(16)) * 10 + lg(1), ["text 281"]),
        (div(lines(20), "type='book'") * 3, ["text 60"]),
        (
            div(HEAD + headed("Canto I. The Wood", "CANTO II", "Canto III")) + POEM,
            ["div 24", "div 8"],
        ),
        (headed("Prologue", "The First Book", "The Second Book"), ["text 24"]),
        (div("<head>Book I</head>" + POEM * 2) * 2, ["div 8"] * 4),
        (headed("Chant d'automne", "Chant d'amour", "Spleen", "Le Port"), ["div 8"] * 4),
    ],
)
def test_poems_are_neither_stanzas_nor_books(body, expected):
    found = docsim_xml.load(tei(body), unit="poem")
    assert [f"{each.names[0]} {each.names.count('l')}" for each in found] == expected


def test_texts_of_a_group_and_elements_called_poem():
    texts = "".join(f"<text xml:id='t{n}'><body>{STANZAS}</body></text>" for n in (1, 2))
    sources = {
        "a": f"<TEI><text><group>{texts}</group></text></TEI>",
        "b": "<book><poem><v>a</v></poem><poem><v>b</v></poem></book>",
    }
    names = [each.name for each in docsim_xml.load(sources, unit="poem")]
    assert names == ["a#t1", "a#t2", "b#1", "b#2"]


def test_a_play_has_no_poems():
    with pytest.raises(UsageError, match="Nothing matches the unit 'poem'"):
        docsim_xml.load(tei(div(f"<sp>{lines(3)}</sp>" * 2) * 3), unit="poem")


def test_one_anthology_is_cut_for_commands_that_need_a_corpus(write):
    path = write({"a.xml": tei(POEM * 3)}) / "a.xml"
    for source in (path, docsim_xml.load(path)):
        result = docsim_xml.matrix(source)
        assert result.study.names == ["a#1", "a#2", "a#3"]
        assert result.recipe.reading.unit == "poem"
        assert "cut into its 3 poems (<div>)" in str(result.study.corpus.notices[0])
    assert len(docsim_xml.matrix(path, unit="lg").study.names) == 6
    assert docsim_xml.compare(path, path).similarity == 1
    assert docsim_xml.count_features(path, transform="p").counts["body/div"] == 3


@pytest.mark.parametrize("body", [STANZAS, div(PROSE + lg(2) + PROSE) * 3])
def test_one_poem_or_a_novel_that_quotes_verse_is_no_anthology(body):
    with pytest.raises(DocsimError, match="Found 1 document"):
        docsim_xml.matrix(tei(body))


@pytest.mark.parametrize("options", [(), ("--transform", "p", "--measure", "Os")])
def test_horace_has_103_odes(cli, shared, options):
    path = shared("forms-horace") / "anthology.xml"
    status, _, err = cli("cluster", path, *options, "-o", "groups.csv")
    assert (status, "Read 103 documents (unit poem)" in err) == (0, True)


def test_a_poem_headed_by_a_number_is_named_with_its_sequence():
    body = div("<head>Odes.</head>" + headed("I.", "Rain")) + headed("2")
    found = docsim_xml.load(tei(body), unit="poem", names="title")
    assert [each.title for each in found] == ["Odes. I.", "Rain", "2"]


def test_a_poem_of_an_anthology_can_be_named_alone(cli, write):
    path = write({"a.xml": tei(headed("Rain", "Snow", "Hail"))}) / "a.xml"
    for command in ("text", "catalogue", "features --transform words"):
        status, out, _ = cli(*command.split(), f"{path}#2")
        assert (status, "snow" in out.lower(), "hail" in out.lower()) == (0, True, False)
    assert "has no part '4'. It has: 1, 2, 3" in cli("text", f"{path}#4").err
    assert "only alone" in cli("text", f"{path}#1", f"{path}#2").err
