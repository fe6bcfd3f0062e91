import pytest

import docsim_xml
from docsim_xml import UsageError
from docsim_xml.read.labels import read_labels

FILES = dict.fromkeys(
    ["1855/a.xml", "1860/a.xml", "é, b.xml", "=c.xml"], "<lg><l>x</l><l>y</l></lg>"
)
CLEAN = 'document,label\n1855/a,ode\n1860/a.xml,song\n"é, b",ode\n'


@pytest.fixture
def labelled(write):
    def call(table, **options):
        documents = docsim_xml.load(write(FILES), **options).documents
        return read_labels(write({"labels.csv": table}, "tables") / "labels.csv", documents)

    return call


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "My poems\n\n" + CLEAN.replace("\n", "\n,\n"),
        "My poems, by form\nMade in May,2020\n" + CLEAN,
        'label,document\node,1855/a\nsong,1860/a\node,"é, b"\n',
        "sep=;\nFile;Form\n1855/A;ode\ncorpus\\1860\\a.XML ; song\nÉ, b;Ode\n",
        "\tdocument\tlabel\n\t1855/a\tode\n\t1860/a\tsong\n\te\u0301, b\tode\n",
    ],
)
def test_a_table_however_saved_gives_the_same_labels(labelled, table):
    labels = labelled(table)
    assert labels.values == ("ode", "song", None, "ode")
    assert labels.notes == ()


def test_names_that_match_none_or_several_are_listed(labelled):
    labels = labelled("name,form\nzz,ode\na.xml,ode\n'=c,song\n")
    assert labels.values == (None, None, "song", None)
    assert [note.partition("matched ")[2] for note in labels.notes] == [
        "no document: zz.",
        "several documents: a.xml.",
    ]


def test_a_files_label_covers_its_units_but_for_their_own(labelled):
    assert labelled("1855/a#2,song\n1855/a.xml,ode\n", unit="l").values[:3] == ("ode", "song", None)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("x,y\n", "No name in .* matches a document"),
        ("1855/a,ode\n1855/a.xml,song\n", "is both 'ode' and 'song'"),
        ("é, b;ode".encode("latin-1"), "not text in UTF-8"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(labelled, table, message):
    with pytest.raises(UsageError, match=message):
        labelled(table)
