"""Titles that stand for opaque file names in figures."""

import pytest

import docsim_xml
from docsim_xml.read.titles import stand_in_titles


def tei(*titles, body="<p>Words.</p>"):
    listed = "".join(f"<title>{title}</title>" for title in titles)
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>{listed}'
        f"</titleStmt></fileDesc></teiHeader><text><body>{body}</body></text></TEI>"
    )


def shown(sources, **options):
    documents = docsim_xml.load(sources, **options).documents
    return stand_in_titles(documents, [each.name for each in documents])


@pytest.mark.parametrize(
    ("names", "titles", "expected"),
    [
        ("L001 L002", ["Dawn", "Dusk"], ["Dawn", "Dusk"]),
        ("dawn dusk", ["Ode I", "Ode II"], None),
        ("A1 B2", ["Paris, lat. 7", "Oxford, Bodl. 3"], None),
        ("L001 L002", ["Letter", "Letter"], None),
        ("L001 L002", ["Works/Dawn", "Works/Dusk"], ["Dawn", "Dusk"]),
        ("L001 L002", ["Odes: Dawn (TEI)", "Odes: Dusk (TEI)"], ["Dawn", "Dusk"]),
        ("01 02", ["源氏・桐壺", "源氏・帚木"], ["桐壺", "帚木"]),
        ("L001 L002", ["To the Sun", "To the Moon"], ["To the Sun", "To the Moon"]),
        ("L1855 L1860", ["Leaves of Grass 1855", "Leaves of Grass 1860"], ["1855", "1860"]),
        ("oclc_644997575-i_1.P5 oclc_644997575-i_12.P5", ["Al-Haqaiq"] * 2, ["1", "12"]),
        ("01 02 03 04", ["A", "B", "C", ""], ["A", "B", "C", "04"]),
    ],
)
def test_titles_stand_in_only_where_they_say_more(names, titles, expected):
    texts = [tei(*each.split("/")) for each in titles]
    assert shown(dict(zip(names.split(), texts, strict=True))) == (expected or names.split())


def test_a_unit_has_its_own_heading_and_never_the_title_of_its_file():
    headed = "<div><head>Dawn</head><p>a</p></div><div><head>Dusk</head><p>b</p></div>"
    assert shown({"odes": tei("Odes", body=headed)}, unit="div") == ["Dawn", "Dusk"]
    assert shown({"odes": tei("Odes", body=headed)}, unit="p") == ["odes#1", "odes#2"]


def test_the_figure_shows_titles_and_the_table_names():
    sources = {f"L00{n}": tei(f"Ode {n}", body="<p>a</p>" * n) for n in (1, 2, 3)}
    result = docsim_xml.cluster(sources, transform="e", measure="Jb")
    assert {"Ode 1", "Ode 2", "Ode 3"} <= {text.text for text in result.figure.scene.texts}
    assert [row[0] for row in result.table().rows] == list(sources)
