"""On a terminal of 80 columns, each command answers at once and prints two screens at most."""

import random
import re
from math import ceil

import pytest
from rich.cells import cell_len

from docsim_xml.cli.help import COMMANDS

TWO_SCREENS = 80
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprst" for vowel in "aeiou"]
ANSWERS = {
    "cluster poems": r"\d+ groups among|No groups",
    "cluster poems --recipe versions --labels all.csv": r"\d+ groups among|No groups",
    "cluster poems --recipe encoding --labels all.csv": r"\d+ groups among|No groups",
    "pairs poems": r"[\d,]+ pairs? ",
    "pairs poems --top 3": r"[\d,]+ pairs ",
    "pairs poems --unit lg --min 0.3": r"[\d,]+ pairs ",
    "search poems/a-poem-with-a-long-name-0.xml poems": "Nearest to",
    "matrix poems": "Similarity under",
    "compare copies/0.xml copies/1.xml": r"A: 0\nB: 1\n\nrecipe +similarity",
    "compare copies/0.xml copies/1.xml --transform tags --measure levenshtein": r"A: 0\nB: 1\n\nrecipe +similarity",
    "collate copies": r"\d+ witnesses",
    "reuse copies": r"[\d,]+ shared passages",
    "catalogue poems": "documents +form",
    "catalogue poems --lines": r"a-poem.*\nline +",
    "catalogue poems --disagreements": r"[\d,]+ disagreements",
    "classify poems --labels some.csv --recipe topic": r"Labels for \d+ of",
    "classify poems --labels some.csv --unit 20-words": r"a-poem.*: labels for",
    "diff copies/0.xml copies/1.xml": "Not t-similar",
    "oddities poems": r"poems/.*:\d+: |Nothing departs",
    "text poems --account": r"Read: [\d,]+ characters",
    "features poems --transform words": r"[\d,]+ features",
    "evaluate poems --labels all.csv --sample 40": "Recipes against",
}  # fmt: skip


def word(rng):
    return "".join(rng.choices(SYLLABLES, k=rng.randint(1, 4)))


def revised(lines, rng):
    return [[word(rng) if rng.random() < 0.06 else each for each in line] for line in lines]


def poem(lines, size, rng):
    marked = [
        '<l met="-+-+">{} <x{n}>la</x{n}></l>\n'.format(" ".join(line), n=rng.randrange(40))
        for line in lines
    ]
    stanzas = ("".join(marked[start : start + size]) for start in range(0, len(lines), size))
    return f"<div>{''.join(f'<lg>{each}</lg>' for each in stanzas)}</div>"


@pytest.fixture(scope="module", params=[10, 160])
def corpus(request, tmp_path_factory):
    """Works in five versions, each with its own label; and copies of one long poem."""
    size, folder, rng = request.param, tmp_path_factory.mktemp("screens"), random.Random(1)
    works = [[[word(rng) for _ in range(7)] for _ in range(6)] for _ in range(size // 5)]
    long = [[word(rng) for _ in range(7)] for _ in range(size // 2)]
    names = [f"a-poem-with-a-long-name-{n}" for n in range(size)]
    files = {
        f"poems/{name}.xml": poem(revised(works[n // 5], rng), 2 + n // 5 % 3, rng)
        for n, name in enumerate(names)
    }
    files |= {f"copies/{n}.xml": poem(revised(long, rng), 4, rng) for n in range(3 + size // 8)}
    labels = [f"{name},The author of work number {n // 5}\n" for n, name in enumerate(names)]
    files |= {"all.csv": "".join(labels), "some.csv": "".join(labels[::2])}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def screen(cli, corpus, monkeypatch):
    monkeypatch.chdir(corpus)
    monkeypatch.setenv("COLUMNS", "80")

    def call(command, is_terminal=True):
        monkeypatch.setenv("TTY_COMPATIBLE", str(int(is_terminal)))
        status, out, err = cli(*command.split())
        assert status == command.startswith("diff"), err
        return re.sub(" +\n", "\n", re.sub("\x1b.*?m", "", out + err))

    return call


def test_every_command_is_held_to_it():
    assert {each.split()[0] for each in ANSWERS} == set(COMMANDS) - {"options"}


@pytest.mark.parametrize("command", ANSWERS)
def test_the_answer_comes_first_and_all_fits_two_screens(screen, command):
    shown = screen(command)
    assert re.match(ANSWERS[command], shown), shown
    assert sum(ceil(cell_len(line) / 80) or 1 for line in shown.splitlines()) <= TWO_SCREENS, shown


def test_a_file_or_a_pipe_gets_the_whole_of_a_diff(screen, corpus):
    command = "diff copies/0.xml copies/1.xml"
    piped = screen(command, is_terminal=False)
    screen(f"{command} -o all.txt")
    assert (corpus / "all.txt").read_text("utf-8").endswith(piped)
    shown = screen(command)
    assert shown == piped or "-o FILE.html or .txt has all" in shown


def test_the_text_is_whole_even_on_a_terminal(screen, corpus):
    lines = (corpus / "copies/0.xml").read_text().count("<l ")
    assert screen("text copies/0.xml").count(" la\n") == lines
