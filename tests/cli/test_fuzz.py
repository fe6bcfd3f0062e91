"""Whatever is typed or saved, the outcome is a sound result, or a message that names the cause.

FUZZ_ROUNDS asks for more rounds, and FUZZ_SEED for other ones.
"""

import csv
import io
import json
import os
import random
import re
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl
import pytest
import tomli_w
import typer
from fuzz_tools import ODD, WORD, mutated, random_edition
from samples import tei, zipped

from docsim_xml.cli.main import app
from docsim_xml.measures.catalogue import MEASURES
from docsim_xml.recipe.files import built_in

SEED = int(os.environ.get("FUZZ_SEED", 0))
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 8))
DOCUMENT = tei(
    '<head>T</head><sp who="#x"><speaker>A</speaker><lg><l part="I" n="1">one <choice><sic>to</sic>'
    '<corr>two</corr></choice></l><l part="F">three <app><lem wit="#A">a</lem><rdg wit="#B">b</rdg>'
    '</app></l></lg></sp><pb/><p>Four. Five <w lemma="6">six</w> and a few words that all have</p>'
)
VERSE = tei("<lg><l>la noche está serena</l><l>y canta el ruiseñor</l><l>mi pena</l><l>de amor</l></lg>")  # fmt: skip
CORPUS = {
    "a.xml": DOCUMENT,
    "b.xml": DOCUMENT.replace("one", "seven"),
    "c.xml": DOCUMENT.replace("Four.", "eight, nine").replace("<pb/>", "<l>ten</l>"),
}
LABELS = "document,label\na,verse\nc.xml,prose\n"
JOBS = [
    "cluster corpus", "matrix corpus", "pairs corpus", "features corpus/a.xml", "text corpus",
    "compare corpus/a.xml corpus/b.xml", "search corpus/a.xml corpus", "catalogue corpus",
    "classify corpus --labels corpus/labels.csv", "diff corpus/a.xml corpus/b.xml",
    "collate corpus", "reuse corpus", "oddities corpus",
]  # fmt: skip
READINGS = [
    "", "", "--reading original", "--witness A", "--witness B", "--witness all", "--join-overlap",
    "--unit l", "--unit sentence", "--unit poem", "--unit @who", "--unit pb", "--unit 5-words",
    "--only lg", "--remove app", "--keep note", "--words-from lemma", "--paratext omit",
]  # fmt: skip
NOTHING_TO_WORK_ON = (
    r"needs at least|no features|has no (words|text)|[Nn]o words|share too little|needs two or more"
    r"|two documents alone|nothing to search|has a label already"
)
COMMANDS = typer.main.get_command(app).commands


@pytest.fixture(params=range(SEED, SEED + ROUNDS))
def rng(request):
    return random.Random(request.param)


def names(message, cause):
    """A short value, such as a full stop, must stand by itself."""
    if len(cause) > 2:
        return cause in message
    return re.search(rf"[ ']{re.escape(cause)}[ '.:,]", message) is not None


@pytest.fixture
def rows(cli):
    """The table of a command, or None if it refuses and names one of the `causes`."""

    def call(arguments, *causes):
        arguments = arguments.split() if isinstance(arguments, str) else arguments
        status, _, err = cli(*arguments, "-o", "out.json")
        if status > (arguments[0] == "diff"):
            message = err.partition("Error:")[2]
            is_named = any(names(message, each.strip()) for each in causes)
            assert is_named or re.search(NOTHING_TO_WORK_ON, message), (arguments, message)
            return None
        saved = json.loads(Path("out.json").read_text("utf-8"))
        table = saved.get("rows", saved.get("differences"))
        assert all(0 <= (row.get("similarity") or 0) <= 1 for row in table), arguments
        return table

    return call


def words(cells):
    return WORD.findall(re.sub("[-\u00ad]", "", " ".join(filter(None, cells))))


def test_the_text_of_any_edition(rows, write, rng):
    edition = random_edition(rng)
    write({"a.xml": edition})
    reading = rng.choice(READINGS).split()
    table = rows(["text", "corpus", *reading], "a.xml", *reading)
    source = edition.split("\n")
    for row in table or ():
        assert 1 <= row["line"] <= len(source)
        assert set(words([row["text"]])) <= set(WORD.findall(edition))
    if table and "copyOf" not in edition and not {"all", "@who"} & set(reading):
        assert max(Counter(words(row["text"] for row in table)).values(), default=1) == 1
    rows(["text", "corpus", "--account", *reading], "a.xml", *reading)


def test_sentences_hold_the_text_once_and_in_order(rows, write, rng):
    write({"a.xml": random_edition(rng)})
    whole, cut = rows("text corpus"), rows("text corpus --unit sentence")
    assert words(row["text"] for row in cut) == words(row["text"] for row in whole)


def test_the_verse_of_any_edition(rows, write, rng):
    edition = random_edition(rng)
    write({"a.xml": edition})
    language = ["--language", rng.choice(list(built_in("language")))] * (rng.random() < 0.5)
    entries, lines, disagreements = (
        rows(["catalogue", "corpus", *language, *view], "a.xml, line")
        for view in ([], ["--lines"], ["--disagreements"])
    )
    if entries is None:
        return
    for entry in entries:
        numbers = [line["line"] for line in lines if line["document"] == entry["document"]]
        assert numbers == sorted(set(numbers))
        assert entry["form"] and len(numbers) <= (entry["lines"] or len(numbers))
    assert all((line["syllables"] or 0) < 1000 for line in lines)
    numbered = {(line["document"], line["line"]) for line in lines}
    assert all((each["document"], each["line"]) in numbered for each in disagreements)


def test_any_edition_against_its_copy(rows, write, rng):
    edition = random_edition(rng)
    changed = WORD.sub(lambda word: "other" if rng.random() < 0.1 else word[0], edition)
    write({"a.xml": edition, "b.xml": edition, "c.xml": changed})
    reading = rng.choice(READINGS[:5]).split()
    assert not rows(["diff", "corpus/a.xml", "corpus/b.xml", *reading], "a.xml")
    for row in rows(["collate", "corpus", *reading], "a.xml") or ():
        assert row["a"] == row["b"]
    last_line = edition.count("\n") + 1
    for row in rows(["reuse", "corpus", *reading], "a.xml") or ():
        assert all(1 <= row[f"{side}_from"] <= row[f"{side}_to"] <= last_line for side in "ab")
    assert all(1 <= row["line"] <= last_line for row in rows("oddities corpus"))
    for row in rows(["pairs", "corpus", "--min", "0.01", *reading], "a.xml") or ():
        assert (row["a"], row["b"]) != ("a", "b") or row["similarity"] == 1


def test_any_apparatus_is_collated_as_its_witnesses_read(rows, write, rng):
    write({"a.xml": random_edition(rng)})
    table = rows("collate corpus", "a.xml", "witness")
    for siglum in sorted(set(table[0] if table else ()) - {"transposed"}):
        text = rows(["text", "corpus", "--witness", siglum]) if siglum in ("A", "B") else None
        if text is not None:
            assert words(row[siglum] for row in table) == words(row["text"] for row in text)


def test_any_command_on_any_editions(rows, write, rng):
    write({name: random_edition(rng) for name in CORPUS} | {"labels.csv": LABELS})
    job = rng.choice(JOBS[:-1]).split()
    reading = rng.choice(READINGS).split()
    rows([*job, *reading], ".xml", *reading)


def test_option_values(rows, write, rng):
    write(CORPUS | {"labels.csv": LABELS})
    for _ in range(6):
        job = rng.choice(JOBS).split()
        # The first two would look for a cluster or a model on the network; the rest write files.
        untried = {"scheduler", "model", "output", "save_recipe", "force", "help", "check"}
        options = [each for each in COMMANDS[job[0]].params if each.opts[0].startswith("--")]
        option = rng.choice([each for each in options if each.name not in untried])
        value = [] if option.is_flag else [rng.choice(ODD)]
        if any(each.name == "measure" for each in options) and rng.random() < 0.5:
            transforms = [*built_in("transform"), *["words"] * 16]
            measures = [name for name, each in MEASURES.items() if not each.needs_model]
            job += ["--transform", rng.choice(transforms), "--measure", rng.choice(measures)]
        flag = option.opts[0]
        rows([*job, flag, *value], flag[2:], flag[2:].replace("-", " ").replace("width", "mm wide"), *value, *"".join(value).split(","), *[f"{job[-1]} on", f"{job[-1]} needs"] * ("--measure" in job))  # fmt: skip


def with_odd_value(table, rng):
    """Replaces or removes one value, at any depth."""
    key = rng.choice(list(table) if isinstance(table, dict) else range(len(table)))
    if table[key] and isinstance(table[key], dict | list) and rng.random() < 0.8:
        with_odd_value(table[key], rng)
    elif rng.random() < 0.15:
        del table[key]
    else:
        odd = rng.choice(ODD)
        table[key] = rng.choice(
            [odd, odd, odd, [odd], [[odd]], {odd: odd}, [], 0, -1, 2**62, 0.5, True]
        )


@pytest.mark.parametrize(
    ("kind", "job"),
    [
        ("recipe", "matrix corpus --recipe"),
        ("transform", "matrix corpus --transform"),
        ("vocabulary", "text corpus --vocabulary"),
        ("language", "catalogue corpus --lines --language"),
        ("file of forms", "catalogue corpus --forms"),
    ],
)
def test_files_of_settings(rows, write, rng, kind, job):
    text = rng.choice(list(built_in(kind).values())).read_text("utf-8")
    table = tomllib.loads(text)
    with_odd_value(table, rng)
    own = tomli_w.dumps(table) if rng.random() < 0.8 else mutated(text, rng, ODD)
    write(CORPUS | {"verse.xml": VERSE, "own.toml": own})
    rows(f"{job} corpus/own.toml", "own.toml", " on own ")


def workbook(table, rng):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in table:
        book.active.append(row)
    book.active.cell(rng.randint(1, 5), rng.randint(1, 3), rng.choice([1.5, True, "=A1", "#N/A", None]))  # fmt: skip
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    name = rng.choice([*parts, *["xl/worksheets/sheet1.xml"] * 9])
    values = list(re.finditer(r'(?<==")[^"]*|(?<=<v>)[^<]*', parts[name]))
    if rng.random() < 0.7:
        value, odd = rng.choice(values), rng.choice([*ODD, "XFD1048576", "A1:XFD1048576"])
        parts[name] = parts[name][: value.start()] + odd + parts[name][value.end() :]
    return zipped(parts)[: rng.choice([None] * 9 + [1000])]


@pytest.mark.parametrize("name", ["labels.csv", "labels.xlsx"])
def test_labels(rows, write, rng, name):
    if name.endswith("csv"):
        text = mutated(LABELS, rng, [*ODD, ",", ";", "\0", "\r"])
        content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]), "replace")
    else:
        content = workbook(csv.reader(LABELS.split()), rng)
    write(CORPUS | {name: content})
    table = rows(f"classify corpus --transform words --labels corpus/{name}", name, "--labels")
    assert table is None or 0 < len(table) < len(CORPUS)


def test_a_lemma_of_many_ellipses_is_sought_once(cli, write):
    entry = f'<app loc="1"><lem>{"et … " * 9}finis</lem><rdg wit="#B">x</rdg></app>'
    for end, text in ((" finis.", "x."), (".", "")):
        write({"a.xml": tei(f'<p n="1">{"et " * 300}{end}</p><listApp>{entry}</listApp>')})
        _, out, err = cli("text", "corpus", "--witness", "B")
        assert (out.strip(), "does not point to its words" in err) == (text, not text)


@pytest.mark.parametrize("tag", ["mergeCell", "hyperlink"])
def test_a_workbook_that_joins_a_whole_sheet_is_refused_at_once(cli, write, tag):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["a", "verse"])
    book.save(saved)
    joined = f'</sheetData><{tag}s><{tag} ref="C1:XFD1048576"/></{tag}s>'.encode()
    with zipfile.ZipFile(saved) as archive:
        parts = {n: archive.read(n).replace(b"</sheetData>", joined) for n in archive.namelist()}
    write(CORPUS | {"labels.xlsx": zipped(parts)})
    err = cli("classify", "corpus", "--labels", "corpus/labels.xlsx").err
    assert "labels.xlsx cannot be read: it merges or links over 200,000 cells" in err


def test_an_endless_word_is_one_word(rows, write):
    text = f"<p>the {'ai' * 100_000} of a word that has no end</p>"
    write({"a.xml": text, "b.xml": text.replace("ai", "au")})
    assert [row["a_words"] for row in rows("reuse corpus")] == [9]
