"""Every command writes each format that its help names, again and again, and text stays text."""

import csv
import json
import re
from importlib import import_module
from pathlib import Path

import openpyxl
import pytest
from lxml import etree

from docsim_xml.cli.help import COMMANDS

NAMES = ["=1+1", "-Éowyn & 'co'", "@μῆνιν, ἄειδε;", "007", "#N-A", "+[red]ספר"]
WORDS = '=SUM(A1) &lt;script&gt;alert(1)&lt;/script&gt; "née" +1 $x$ #let -- \\ 1e5'
VERSES = """the miller keeps a lantern burning by the weir|and counts the barges as they labour through the night
|his daughter mends the nets and sings of yesteryear|until the heron lifts and drags away the light"""
JOBS = {
    "cluster": "cluster corpus --recipe versions",
    "pairs": "pairs corpus --min 0.1 --text",
    "search": "search corpus/007.xml corpus",
    "matrix": "matrix corpus",
    "compare": "compare corpus/=1+1.xml corpus/007.xml",
    "collate": "collate corpus",
    "reuse": "reuse corpus",
    "catalogue": "catalogue corpus",
    "lines": "catalogue corpus --lines",
    "disagreements": "catalogue corpus --disagreements",
    "classify": "classify corpus --labels labels.csv --unit 20-words",
    "diff": "diff corpus/=1+1.xml corpus/007.xml",
    "oddities": "oddities corpus",
    "text": "text corpus",
    "account": "text corpus --account",
    "features": "features corpus --transform m",
    "evaluate": "evaluate corpus --labels labels.csv",
}
SYNONYMS = {".jpeg", ".tiff", ".htm", ".tei", ".nexus", ".phylip", ".newick", ".tre"}
PICTURES = {".pdf", ".eps", ".png", ".tif", ".jpg"}


@pytest.fixture
def corpus(write):
    files = {}
    for number, name in enumerate(NAMES):
        lines = [WORDS, *VERSES.replace(VERSES.split()[3 + 2 * number], "=other").split("|")]
        body = "".join(f'<l met="-+" xml:id="l{n % (9 if number else 4)}">{line}</l>\n' for n, line in enumerate(lines))  # fmt: skip
        files[f"{name}.xml"] = f"<lg>{body}</lg>"
    write(files)
    with open("labels.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(zip(NAMES, ["=A1", "=A1", "<b>é", "<b>é"], strict=False))


def formats_of(cli, job):
    refusal = cli(*job.split(), "-o", "out.unknown").err
    return set(re.findall(r"\.[a-z]+", refusal.partition("Use one of:")[2])) - SYNONYMS


def test_every_command_is_tried():
    assert {job.split()[0] for job in JOBS.values()} == set(COMMANDS) - {"options"}


@pytest.mark.parametrize("command", sorted(set(COMMANDS) - {"options"}))
def test_help_names_the_formats_that_there_are(cli, command):
    about = import_module(f"docsim_xml.cli.{command}").command.__doc__.partition("Example")[0]
    assert set(re.findall(r"(?<=[( ])\.[a-z]+", about)) == formats_of(cli, JOBS[command])


@pytest.mark.parametrize("name", JOBS)
def test_each_format_twice_over(cli, corpus, name):
    formats = formats_of(cli, JOBS[name])
    command = [*JOBS[name].split(), *(f"--output=out{each}" for each in sorted(formats))]
    command += ["--width", "60"] if formats & PICTURES else []
    runs = []
    for _ in range(2):
        status, _, err = cli(*command)
        assert status == (name == "diff"), err
        runs.append({each: Path(f"out{each}").read_bytes() for each in formats - {".xlsx"}})
    assert all(runs[0].values())
    assert [each for each in runs[0] if runs[0][each] != runs[1][each]] == []

    json.loads(runs[0][".json"])
    for ending in formats & {".svg", ".xml", ".graphml", ".gexf"}:
        assert not etree.fromstring(runs[0][ending]).xpath("//*[local-name() = 'script']")
    assert b"<script>alert" not in runs[0].get(".html", b"")

    with open("out.csv", encoding="utf-8", newline="") as file:
        table = list(csv.reader(file))
    sheet = list(openpyxl.load_workbook("out.xlsx").active.rows)
    assert len(sheet) == len(table) > 1
    for cells, row in zip(sheet, table, strict=True):
        for cell, text in zip(cells, row, strict=True):
            assert not text.startswith(("=", "+", "@"))
            if isinstance(cell.value, str):
                assert (cell.data_type, text in (cell.value, f"'{cell.value}")) == ("s", True)
            elif cell.value is None:
                assert not text
            else:
                assert (cell.value, text != "007") == (pytest.approx(float(text), abs=1e-6), True)


@pytest.mark.parametrize(
    ("job", "header"),
    [
        ("cluster corpus", "document,group"),
        ("matrix corpus", "document,#N-A"),
        ("pairs corpus", "a,b,similarity"),
        ("search corpus/007.xml corpus", "document,similarity"),
        ("classify corpus --labels labels.csv", "document,label,similarity"),
        ("features corpus", "feature,count"),
        ("catalogue corpus", "document,title,author,date,words,lines,stanzas,rhyme,syllables,metre,form"),
        ("catalogue corpus --lines", "document,line,stanza,rhyme,syllables,stress,text"),
        ("collate corpus", "#N-A"),
        ("reuse corpus", "a,a_from,a_to,b,b_from,b_to,similarity"),
        ("oddities corpus", "document,line,finding"),
    ],
)  # fmt: skip
def test_the_columns_that_scripts_rely_on(cli, corpus, job, header):
    cli(*job.split(), "-o", "out.csv")
    assert f"{Path('out.csv').read_text('utf-8').splitlines()[0]},".startswith(f"{header},")
