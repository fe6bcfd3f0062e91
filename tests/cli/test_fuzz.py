"""Whatever is typed or saved, the outcome is a result or a message. FUZZ_ROUNDS asks for more."""

import os
import random
import re

import pytest
from samples import tei

from docsim_xml.measures.catalogue import MEASURES
from docsim_xml.recipe.files import built_in
from docsim_xml.recipe.options import Family, Intake, Reading, options_of

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 60))
ODD = [
    "", " ", "0", "-1", "1", "3", "1e9", "99999999999999999999", "0.5", "nan", "inf", "1-3", "1,1,2",
    "true", "[]", "[1]", "{}", '"', "'", "\\", "/", ".", "..", "*", "//", "@n", "l", "lg", "//l[1]",
    "/*", "text()", "all", "é", "\t", "\n", "%", "<", "&", "x" * 300, "#A", "sentence", "en", "a:b",
]  # fmt: skip
MARKUP = [
    "<lb/>", '<lb break="no"/>', "<choice/>", "<app/>", "<app><rdgGrp/></app>", "<l/>", "<lg/>",
    '<l part="F">a</l>', '<l sID="a"/>', '<l eID="a"/>', '<l next="#a" xml:id="a"/>', "&x;", "<sp/>",
    "<expan/>", "<abbr>a</abbr>", "\u00ad", "<note><l>n</l></note>", "<teiHeader/>", "<w>a</w>",
    '<l met="" rhyme="">…</l>', "<stage>x</stage>", "<subst><del>a</del></subst>", "<p>\u0301</p>",
]  # fmt: skip
DOCUMENT = tei(
    '<head>T</head><sp><speaker>A</speaker><lg><l part="I" n="1">one <choice><sic>to</sic><corr>two'
    '</corr></choice></l><l part="F">three <app><lem wit="#A">a</lem><rdg wit="#B">b</rdg></app></l>'
    "</lg></sp><p>Four. Five <hi>six</hi></p>"
)
CORPUS = {
    "a.xml": DOCUMENT,
    "b.xml": DOCUMENT.replace("one", "<l>seven</l>"),
    "c.xml": tei("<p>Five six</p><p>eight</p>"),
}
COMMANDS = [
    "cluster corpus", "matrix corpus", "pairs corpus --top 2", "features corpus/a.xml",
    "compare corpus/a.xml corpus/b.xml", "search corpus/a.xml corpus",
    "classify corpus --labels corpus/labels.csv",
]  # fmt: skip
LABELS = "document,label\na,verse\nc.xml,prose\n"


def mutated(text, rng, inserts):
    parts = re.findall(r"<[^>]*>|\w+|.", text, re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(parts))
        parts[place : place + (rng.random() < 0.3)] = [rng.choice(inserts)]
    return "".join(parts)


def assert_answers(cli, *arguments):
    status, _, err = cli(*arguments)
    assert status == 0 or "Error" in err or (arguments[0], status) == ("diff", 1), arguments


def test_mutated_documents(cli, write):
    rng = random.Random(1)
    commands = [
        *COMMANDS,
        "diff corpus/a.xml corpus/b.xml",
        "evaluate corpus --labels corpus/labels.csv",
    ]
    for _ in range(ROUNDS):
        write({name: mutated(text, rng, MARKUP) for name, text in CORPUS.items()})
        write({"labels.csv": LABELS})
        option = rng.choice(["", "--join-overlap", "--witness B", "--unit l", "--unit sentence"])
        assert_answers(cli, *rng.choice(commands).split(), *option.split())


def test_option_values(cli, write):
    rng = random.Random(2)
    write(CORPUS | {"labels.csv": LABELS})
    declared = options_of(Family, Reading, Intake)
    # These two would look for a cluster or a model on the network.
    names = sorted(declared.keys() - {"scheduler", "model"})
    measures = [name for name, each in MEASURES.items() if not each.needs_model]
    for _ in range(3 * ROUNDS):
        options = ["--transform", rng.choice([*built_in("transform"), *["words"] * 9])]
        options += ["--measure", rng.choice(measures)]
        for name in rng.sample(names, rng.randint(0, 2)):
            values = declared[name].metadata["choices"] or ODD
            options.append(f"--{name.replace('_', '-')}")
            options += [] if declared[name].default is False else [rng.choice(values)]
        assert_answers(cli, *rng.choice(COMMANDS).split(), *options)


@pytest.mark.parametrize("kind", ["recipe", "transform", "vocabulary"])
def test_mutated_toml(cli, write, kind):
    rng = random.Random(3)
    write(CORPUS)
    originals = [re.sub("#.*", "", path.read_text()) for path in built_in(kind).values()]
    for _ in range(ROUNDS):
        text = rng.choice(originals)
        value = rng.choice(list(re.finditer(r"(?<== )\S.*", text)))
        odd = rng.choice(ODD)
        swapped = text[: value.start()] + rng.choice([odd, f"'{odd}'"]) + text[value.end() :]
        write({"own.toml": rng.choice([swapped, mutated(text, rng, ODD)])})
        assert_answers(cli, "matrix", "corpus", f"--{kind}", "corpus/own.toml")


def test_mutated_labels(cli, write):
    rng = random.Random(4)
    write(CORPUS)
    for _ in range(ROUNDS):
        write({"labels.csv": mutated(LABELS, rng, [*ODD, ",", ";", "\0", "\r"])})
        command = rng.choice(["cluster", "classify"])
        assert_answers(cli, command, "corpus", "--transform", "e", "--labels", "corpus/labels.csv")
