"""What `-o` may replace, and what happens when output cannot be delivered."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pytest

import docsim_xml
from docsim_xml.output import tables

TEXTS = {f"{n}.xml": f"<p>{text}</p>" for n, text in enumerate(["a b c", "a b d", "x y z", "x y"])}
WORDS = ("--transform", "words")
PROGRAM = [sys.executable, "-m", "docsim_xml"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's files and signals")


@pytest.fixture(params=["record", "attribute"])
def one_memory(request, monkeypatch, tmp_path):
    """Leaves only one of the two ways of knowing our files."""
    if request.param == "record":
        monkeypatch.setattr(os, "setxattr", lambda *_: None, raising=False)
        return
    (tmp_path / "no-folder").touch()
    try:
        os.setxattr(tmp_path / "no-folder", "user.test", b"1")
    except (OSError, AttributeError):
        pytest.skip("this file system has no extended attributes")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "no-folder"))


def test_a_second_run_replaces_each_format(cli, write, one_memory):
    endings = "csv json xlsx npy npz nwk phy nex gexf dot svg png tif"
    outputs = [f"--output=out.{ending}" for ending in endings.split()]
    command = ("cluster", write(TEXTS), *WORDS, *outputs, "--save-recipe", "r.toml", "--width", 60)
    assert cli(*command).status == 0
    first = Path("out.phy").read_text()
    assert cli(*command, "--measure", "Os").status == 0
    assert Path("out.phy").read_text() != first
    outputs = [f"--output=d.{ending}" for ending in ("txt", "xml", "html", "csv", "xlsx")]
    for _ in range(2):
        assert cli("diff", "corpus/0.xml", "corpus/1.xml", *outputs).status == 1


def test_our_file_is_the_users_once_they_change_it(cli, write, one_memory):
    command = ("cluster", write(TEXTS), *WORDS, "-o", "groups.csv")
    cli(*command)
    edited = Path("groups.csv").read_text().replace(",1", ",7")
    Path("groups.csv").write_text(edited)
    status, _, err = cli(*command)
    assert (status, "--force" in err) == (2, True)
    assert Path("groups.csv").read_text() == edited


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("diff corpus/1.xml corpus/2.xml -o", "corpus/0.xml"),
        ("cluster corpus -o", "corpus/labels.csv"),
        ("matrix corpus --save-recipe", "corpus/mine.toml"),
    ],
)
def test_a_users_file_is_replaced_only_by_force(cli, write, command, file):
    write(TEXTS | {"labels.csv": "document,group\n0,1\n1,1\n", "mine.toml": "format = 1\n"})
    before = Path(file).read_bytes()
    status, out, err = cli(*command.split(), file)
    assert (status, out, Path(file).read_bytes()) == (2, "", before)
    assert "--force" in err
    assert cli(*command.split(), file, "--force").status < 2
    assert Path(file).read_bytes() != before


def test_the_refusal_comes_before_anything_is_read_or_written(cli):
    Path("mine.csv").write_text("mine")
    assert "mine.csv exists" in cli("matrix", "nowhere", "-o", "new.csv", "-o", "mine.csv").err
    assert not Path("new.csv").exists()


def test_force_spares_inputs(cli, write):
    write(TEXTS)
    status, _, err = cli("diff", "corpus/0.xml", "corpus/1.xml", "-o", "corpus/0.xml", "--force")
    assert (status, "one of the inputs" in err) == (2, True)
    with pytest.raises(docsim_xml.UsageError, match="one of the inputs"):
        docsim_xml.diff("corpus/0.xml", "corpus/1.xml").save("corpus/1.xml", force=True)
    assert Path("corpus/0.xml").read_text() == TEXTS["0.xml"]


def test_python_replaces_an_empty_file_and_another_by_force(tmp_path):
    result, path = docsim_xml.matrix(TEXTS), tmp_path / "m.csv"
    path.touch()
    written = result.save(path).read_text()
    path.write_text("mine")
    with pytest.raises(docsim_xml.UsageError, match="force"):
        result.save(path)
    assert result.save(path, force=True).read_text() == written


def test_a_format_of_tables_is_added_in_one_place(cli, write, monkeypatch):
    def write_header(table, about, stream):
        stream.write(" ".join(table.header).encode())

    monkeypatch.setitem(tables.TABLE_WRITERS, ".head", write_header)
    write(TEXTS)
    for command in ("cluster corpus", "matrix corpus", "pairs corpus", "features corpus",
                    "search a corpus", "diff corpus/0.xml corpus/1.xml"):  # fmt: skip
        cli(*command.split(), "-o", "t.head", "-o", "t.csv")
        with open("t.csv") as file:
            assert Path("t.head").read_text().startswith(" ".join(next(csv.reader(file))))


def test_a_workbook_keeps_text_as_text_and_scores_as_numbers(tmp_path):
    names = ["#N/A", "007", "=1+1", "a\x01"]
    result = docsim_xml.matrix(dict(zip(names, TEXTS.values(), strict=True)), transform="words")
    header, *rows = openpyxl.load_workbook(result.save(tmp_path / "m.xlsx")).active.rows
    assert [cell.value for cell in header] == ["document", "#N/A", "007", "=1+1", "a\ufffd"]
    assert {cell.data_type for cell in (*header, *(row[0] for row in rows))} == {"s"}
    assert [cell.value for cell in rows[0][1:]] == [1, 0.5, 0, 0]


def test_what_a_workbook_cannot_hold_is_refused_not_cut(tmp_path):
    result = docsim_xml.count_features(f"<p>{'long ' * 7000}</p>", transform="m")
    with pytest.raises(docsim_xml.DocsimError, match="32,767 characters"):
        result.save(tmp_path / "f.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_a_document_called_document_keeps_the_rows_named(tmp_path):
    result = docsim_xml.matrix({"a": "<p>a b</p>", "document": "<p>a</p>"}, transform="words")
    assert json.loads(result.save(tmp_path / "m.json").read_text())["rows"] == [
        {"document": "a", "a": 1, "document~2": 0.5},
        {"document": "document", "a": 0.5, "document~2": 1},
    ]


@linux_only
def test_file_names_in_latin_1(cli, write):
    write(TEXTS | {os.fsdecode(b"caf\xe9.xml"): "<p>a b c</p>", os.fsdecode(b"\xe9.xml"): "<p"})
    outputs = ("-o", "p.json", "-o", "p.csv", "-o", "p.xlsx")
    assert cli("pairs", "corpus", "--places", *outputs).status == 0
    assert json.loads(Path("p.json").read_text())["skipped"][0]["file"] == "corpus/?.xml"


@linux_only
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space"), (">&-", "closed")])
def test_lost_output_is_trouble_and_no_difference(write, redirection, cause):
    file = write(TEXTS) / "0.xml"
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *PROGRAM, "diff", file, file]
    done = subprocess.run(command, capture_output=True, text=True)
    (message,) = done.stderr.splitlines()
    assert (done.returncode, cause in message) == (2, True)


@linux_only
def test_a_reader_that_stops_early_costs_no_note(write):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*PROGRAM, "matrix", write(TEXTS | {"bad.xml": "<p"}), *WORDS]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, "bad.xml" in done.stderr) == (0, True)


@linux_only
def test_a_closed_terminal_leaves_no_half_written_file(write, tmp_path):
    folder = write({"a.xml": "<div>" + "<p>the same</p>" * 10_000 + "</div>"})
    (out := tmp_path / "out").mkdir()
    command = [*PROGRAM, "pairs", folder, "--unit", "p", "-o", out / "pairs.csv"]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as process:
        # Until rows are written: a library that is still loading may swallow a signal.
        while not any(each.stat().st_size for each in out.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, list(out.iterdir())) == (130, [])


def test_redirected_greek_is_utf_8_whatever_the_code_page(write):
    command = [*PROGRAM, "features", write({"a.xml": "<p>μῆνιν</p>"}), *WORDS]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "μῆνιν" in subprocess.check_output(command, env=environment).decode()
