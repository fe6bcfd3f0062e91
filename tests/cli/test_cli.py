import csv
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import typer
from samples import tei

import docsim_xml
from docsim_xml.cli.help import COMMANDS
from docsim_xml.cli.main import app

POEMS = {f"{n}.xml": tei("<lg>" + "<l>a line</l>" * n + "</lg>") for n in (2, 3, 12, 13)}
PLAIN = ("--transform", "e")


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def test_the_main_job_writes_a_map_and_prints_the_groups(cli, write):
    status, out, err = cli("cluster", write(POEMS), *PLAIN, "--groups", 2)
    assert status == 0
    assert re.search(r"members +12, 13\n", out)
    assert re.search(r"members +2, 3\n", out)
    assert "Wrote similarity-map.svg (Jb on e)" in out
    assert err == "Read 4 documents from 4 files (4 XML).\n"
    assert "Jb on e" in Path("similarity-map.svg").read_text()


def test_a_retouched_map_is_never_replaced(cli, write):
    command = ("cluster", write(POEMS), *PLAIN)
    cli(*command)
    assert "Wrote similarity-map.svg" in cli(*command).out
    Path("similarity-map.svg").write_text("retouched")
    assert "Wrote similarity-map-2.svg" in cli(*command).out
    assert "Wrote similarity-map-2.svg" in cli(*command).out
    assert Path("similarity-map.svg").read_text() == "retouched"


def test_several_outputs_and_labels_that_change_no_group(cli, write):
    labels = write({"l.csv": "2,a\n12,a\n3,b\n13,b\n"}, "tables") / "l.csv"
    options = ("--groups", 2, "--labels", labels, "-o", "g.CSV", "-o", "g.json", "-o", "g.dot")
    assert cli("cluster", write(POEMS), *PLAIN, *options).status == 0
    header, *body = rows("g.CSV")
    group = dict(body)
    assert header == ["document", "group"]
    assert group["2"] == group["3"] != group["12"] == group["13"]
    assert json.loads(Path("g.json").read_text())["recipe"] == "Jb on e"
    assert not Path("similarity-map.svg").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("nowhere", 1, "There is no file or folder nowhere"),
        ("empty", 1, "The folder empty holds no documents"),
        ("corpus/2.xml", 1, "Found 1 document, but this needs at least 2"),
        ("bad", 1, "bad/a.xml, line 1: it is not well-formed XML"),
        ("testbed:poem", 2, "Did you mean 'poems'?"),
        ("corpus --measure Oss", 2, "Did you mean 'Os'?"),
        ("corpus --measure jaccard", 2, "Did you mean 'J"),
        ("corpus --transform word", 2, "Did you mean 'words'?"),
        ("corpus --recipe from", 2, "Did you mean 'form'?"),
        ("corpus --transform p --measure levenshtein", 2, "Use --transform words"),
        ("corpus --transform p --stem english", 2, "--stem does not apply to Jb on p"),
        ("corpus --transform e --ngrams 5-1", 2, "ngrams takes a length"),
        ("corpus --groups 0", 2, "--groups takes a whole number from 1"),
        ("corpus --groups 9", 2, "4 documents cannot make 9 groups"),
        ("corpus --thresholds high", 2, "five numbers"),
        ("corpus -o no/map.svg", 1, "Cannot write no/map.svg: there is no folder no"),
        ("corpus -o map.doc", 2, "Cannot tell the format of map.doc"),
        ("corpus -o empty/d.svg", 1, "it is a folder"),
        ("corpus --labels l.csv -o l.csv", 2, "l.csv is one of the inputs"),
    ],
)
def test_each_mistake_gets_one_clear_message(cli, write, arguments, status, message):
    write(POEMS)
    write({"a.xml": "<l><hi></l>"}, "bad")
    Path("empty/d.svg").mkdir(parents=True)
    Path("l.csv").write_text("2,a\n")
    outcome = cli("cluster", *arguments.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert outcome.err.count("Error:") == 1
    assert message in outcome.err
    assert Path("l.csv").read_text() == "2,a\n"


def test_a_nearly_blind_recipe_names_one_that_is_not(cli, write):
    files = {f"{n}.xml": tei("<lg>" + "<l>a line</l>" * n**2 + "</lg>") for n in range(1, 7)}
    advice = cli("cluster", write(files), "--transform", "p", "--measure", "Os").err.splitlines()[
        -1
    ]
    assert advice.startswith("Os on p can hardly tell these documents apart: 100% of pairs")
    better = re.search(r"Try (.*) \(", advice)[1].split()
    assert "hardly" not in cli("cluster", "corpus", *better).err


def test_names_and_words_stay_text(cli, write):
    names = ["=1+1", 'a&b", c', "[red]x", "e\x1b[31mf"]
    folder = write({f"{name}.xml": f"<p>=SUM(A1) {n}</p>" for n, name in enumerate(names)})
    out = cli("cluster", folder, "--transform", "words", "-o", "g.csv").out
    assert all(name in out for name in names[:3])
    assert "\x1b" not in out
    assert {row[0] for row in rows("g.csv")[1:]} == {"'=1+1", *names[1:]}
    options = ("--transform", "words", "--split", "space", "--punctuation", "keep")
    cli("features", folder, *options, "-o", "f.csv")
    assert rows("f.csv")[1] == ["'=sum(a1)", "4"]


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    result = docsim_xml.count_features("<p>a</p>")
    (tmp_path / "f.csv").write_text("old")

    def disk_full(suffix, stream):
        stream.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(result, "write", disk_full)
    with pytest.raises(docsim_xml.DocsimError, match="No space left"):
        result.save(tmp_path / "f.csv", force=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"f.csv": "old"}


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_leaves_no_half_written_file(write, tmp_path):
    folder = write({"a.xml": "<div>" + "<p>the same</p>" * 20_000 + "</div>"})
    (out := tmp_path / "out").mkdir()
    command = ["pairs", folder, "--unit", "p", "--min", "0.5", "-o", out / "pairs.csv"]
    with subprocess.Popen(
        [sys.executable, "-m", "docsim_xml", *command],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(out.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 130
    assert list(out.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("on_terminal", [True, False])
def test_the_progress_bar_is_for_terminals_only(on_terminal):
    impatient = "import docsim_xml.cli.main as m; m._PATIENCE_SECONDS = 0; m.main()"
    reader, writer = os.openpty() if on_terminal else os.pipe()
    command = [sys.executable, "-c", impatient, "features", "testbed:poems"]
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=writer, env=environment, check=True)
    assert (b"Reading" in os.read(reader, 1000)) == on_terminal


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_short_and_its_example_runs(cli, command):
    out = cli(command, "--help").out
    assert out.count("\n") <= 50
    example = " ".join(re.search(r"Example: docsim-xml (.*?)\n\n", out, re.DOTALL)[1].split())
    assert cli(*shlex.split(example)).status == (1 if command == "diff" else 0)


def test_help_loads_nothing_heavy():
    check = (
        "import sys, docsim_xml.cli.main as m; m.run(['cluster', '--help']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout
    assert "docsim_xml.cli.cluster" in loaded
    assert not {"numpy", "lxml", "scipy"} & set(loaded.split())


def test_version_and_completion(cli, monkeypatch):
    assert cli("--version").out == f"docsim-xml {docsim_xml.__version__}\n"
    monkeypatch.setenv("_DOCSIM_XML_COMPLETE", "complete_bash")
    for typed, offered in [("cl", "cluster"), ("cluster --recipe ve", "versions")]:
        monkeypatch.setenv("COMP_WORDS", f"docsim-xml {typed}")
        monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
        assert offered in cli().out.split()


def test_among_many_groups_the_most_revised_comes_first(cli, write):
    files = {}
    for work in range(12):
        words = [f"w{work}x{n}" for n in range(60)]
        revised = ["new" if n % (6 if work == 7 else 30) == 0 else w for n, w in enumerate(words)]
        files |= {f"{work}a.txt": " ".join(words), f"{work}b.txt": " ".join(revised)}
    out = cli("cluster", write(files), "--recipe", "versions").out
    assert re.search(r"differ most.*\n +0\.[78]\d +Group \d+, around 7[ab]\n", out)


def test_help_puts_every_command_under_a_question_on_one_screen(cli):
    out = cli("--help").out
    listed = re.findall(r"^  ([a-z]+)  +[A-Z].*\.$", out, re.MULTILINE)
    modules = {path.stem for path in Path(docsim_xml.cli.__path__[0]).glob("*.py")}
    assert set(listed) == modules - {"__init__", "main", "common", "help", "streams"}
    assert re.search(r"\nIs my edition right\?\n  diff .*\n  oddities ", out)
    assert out.count("\n") <= 40


@pytest.mark.parametrize(
    "job",
    ["cluster", "matrix", "pairs", "search song-thaw", "classify testbed:paragraphs --labels testbed:poems/labels.csv"],
)  # fmt: skip
def test_help_names_the_recipe_that_is_used(cli, job):
    (default,) = re.findall(r"(\w+)\s+\(default\)", cli(job.split()[0], "--help").out)
    assert f"Wrote out.csv ({default})" in cli(*job.split(), "testbed:poems", "-o", "out.csv").out


def test_an_option_is_spelt_and_explained_alike_in_every_command():
    differ_in_sense = {"min", "top", "recipe", "case", "punctuation", "strict"}
    commands = typer.main.get_command(app).commands
    seen = {}
    for name, command in commands.items():
        options = {each.name: each for each in command.params if each.opts[0].startswith("-")}
        assert ("width" in options) == (".svg" in command.help), name
        for key, each in options.items():
            said = "" if key in differ_in_sense or name == "evaluate" else each.help
            earlier = seen.setdefault(key, (each.opts, said))
            assert each.opts == earlier[0] and said in ("", earlier[1]), (name, key)


def test_notes_name_flags_here_and_keywords_in_python(cli):
    assert "--min sets another level" in cli("pairs", "testbed:poems").err
    assert "`min` sets another level" in " ".join(docsim_xml.pairs("testbed:poems").notes())
