import io
from datetime import datetime

import openpyxl
import pytest
from samples import zipped

import docsim_xml
from docsim_xml import UsageError
from docsim_xml.read.labels import in_column, read_labels
from docsim_xml.read.tables import read_rows

FILES = dict.fromkeys(
    ["1855/a.xml", "1860/a.xml", "é, b.xml", "=c.xml"], "<lg><l>x</l><l>y</l></lg>"
)
CLEAN = 'document,label\n1855/a,ode\n1860/a.xml,song\n"é, b",ode\n'


@pytest.fixture
def labelled(write):
    def call(table, column=None, files=FILES, **options):
        documents = docsim_xml.load(write(files), **options).documents
        path = write({"labels.csv": table}, "tables") / "labels.csv"
        return read_labels(in_column(path, column), documents)

    return call


def workbook(*sheets, merged=()):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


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
        CLEAN.encode("cp1252"),
        CLEAN.replace('",ode', '",\uff2fde.'),
        workbook([["Made in", "May"]], [["1855/a", "ode"], ["1860/a", "song"], ["é, b", "ode"]]),
        workbook(
            [["Poems"], [], ["file", "form"], ["1855/a", "ode"], ["é, b"], ["1860/a", "song"]],
            merged=["B4:B5"],
        ),
    ],
    ids=lambda table: type(table).__name__,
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
        (b"\xd0\xcf\x11\xe0\0\0", "Save it again as .xlsx"),
        (zipped({"content.xml": "<a/>"}), "Save it as .xlsx"),
        ('file,form\n1855/a,"ode\n1860/a,song\n', "line 2: a quotation mark"),
        ('file,form\n1855/a,"ode\n1860/a,song\n"é, b",ode\n', "line 2: a quotation mark"),
        ('1855/a,"ode\n' + "1860/a,song\n" * 20_000, "line 1: a quotation mark"),
        ("file,author\n1855/a,Sand\n1860/a,Eliot, George\n", "line 3: .* a cell too many"),
        ("1855/a,Sand\n1860/a,Eliot,George\n", "line 2: .* a cell too many"),
        ("1855/a,Sand, George\n1860/a,Eliot, George\n", "line 1: .* a cell too many"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_table_that_cannot_be_used_says_why(labelled, table, message):
    with pytest.raises(UsageError, match=message):
        labelled(table)


@pytest.mark.parametrize(
    ("table", "heading"),
    [
        ("no,file,genre\n1,1855/a,ode\n2,1860/a,song\n", "genre"),
        ("file,title,genre\n1855/a,Rain,ode\n1860/a,Snow,song\n", "genre"),
        ("file,year,label\n1855/a,1855,ode\n1860/a,1860,song\n", "label"),
        ('genre,file,notes\node,1855/a,"two\nlines"\nsong,1860/a,\n', "genre"),
        ("1,1855/a,ode\n2,1860/a,song\n", "3"),
    ],
)
def test_among_further_columns_the_one_used_is_named(labelled, table, heading):
    labels = labelled(table)
    assert labels.values[:2] == ("ode", "song")
    assert f"The labels are column '{heading}'" in labels.notes[0]


def test_a_column_in_which_all_differ_gives_way(labelled):
    files = {f"{n:03}.xml": "<p>a</p>" for n in range(1, 13)}
    rows = [[n, 13 - n, f"Vers {n}", "ab"[n % 2]] for n in range(1, 13)]
    table = "Nr,Datei,Anfang,Art\n" + "".join(f"{n},{m:03},{t},{k}\n" for n, m, t, k in rows)
    assert "".join(labelled(table, files=files).values) == "ab" * 6
    without_zeros = workbook([row[1:] for row in rows])
    assert "".join(labelled(without_zeros, files=files).values) == "ab" * 6


@pytest.mark.parametrize("command", ["cluster", "classify", "evaluate"])
def test_the_column_can_be_chosen(cli, write, command):
    folder = write({f"{name}.xml": f"<lg><l>{name} x</l></lg>" for name in "abcde"})
    table = write({"l.csv": "file,kind,hand\na,k,A\nb,k,A\nc,l,B\nd,l,B\n"}, "tables") / "l.csv"
    arguments = (command, folder, "--transform", "words", "--labels", table)
    assert "column 'kind'" in cli(*arguments).err
    chosen = cli(*arguments, "--label-column", "Hand")
    assert (chosen.status, "column 'kind'" in chosen.err) == (0, False)
    wrong = cli(*arguments, "--label-column", "hands")
    assert (wrong.status, "Did you mean 'hand'?" in wrong.err) == (2, True)


@pytest.mark.parametrize("column", ["title", "TITLE", 2, "2"])
def test_a_column_by_heading_or_number(labelled, column):
    assert labelled("file,title,genre\n1855/a,Rain,ode\n", column).values[0] == "Rain"


@pytest.mark.parametrize("row", ["{};Eliot, George", "{}\tEliot, George", '{},"Eliot, George"'])
def test_a_comma_in_every_row_is_not_thereby_the_separator(labelled, row):
    table = "\n".join(map(row.format, ["1855/a", "1860/a"]))
    assert labelled(table).values[:2] == ("Eliot, George",) * 2


def test_a_path_never_stands_for_a_file_in_another_folder(labelled):
    files = dict.fromkeys(["1818/ch1.xml", "1831/ch1.xml", "1831/ch2.xml"], "<p>a</p>")
    labels = labelled("1818/ch1.xml,first\n1818/ch2.xml,first\n", files=files)
    assert labels.values == ("first", None, None)
    assert labels.notes[0].endswith("matched no document: 1818/ch2.xml.")
    with pytest.raises(UsageError, match="No name"):
        labelled("1818/ch2.xml,first\n", files=files)


def test_the_paths_of_a_corpus_that_has_moved_still_match(labelled):
    labels = labelled("C:\\Texts\\1855\\a.xml,ode\nC:\\Texts\\1860\\a.xml,song\n")
    assert labels.values[:2] == ("ode", "song")
    assert "without their folder c:/texts/" in labels.notes[0]


def test_any_table_may_be_a_workbook_or_in_windows_1252(write, caplog):
    cells = [["œuvre", 0.1 + 0.2, 1855.0, datetime(1855, 7, 4)]]
    folder = write({"a.xlsx": workbook(cells), "a.csv": "œuvre;oeuvre;0,2".encode("cp1252")})
    assert read_rows(folder / "a.xlsx", "table") == [(1, ["œuvre", "0.3", "1855", "1855-07-04"])]
    assert read_rows(folder / "a.csv", "table") == [(1, ["œuvre", "oeuvre", "0,2"])]
    assert "read as Windows-1252, as Excel saves CSV. If 'œuvre'" in caplog.text


def test_row_numbers_never_stand_in_for_files_that_are_not_there(labelled):
    files = dict.fromkeys(["001.xml", "002.xml"], "<p>a</p>")
    with pytest.raises(UsageError, match="No name"):
        labelled("no,file,genre\n1,x.xml,ode\n2,y.xml,song\n", files=files)
