"""The typed options say what the declaration says, and a type checker can use them."""

import ast
import inspect
import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

import docsim_xml
from docsim_xml import DiffOptions, Options, ReadingOptions
from docsim_xml.api.keywords import File, Names
from docsim_xml.collate.rules import Conventions
from docsim_xml.recipe.options import Family, Intake, Reading, options_of

ROOT = Path(__file__).parents[2]
RIGHT = """
from pathlib import Path
import docsim_xml as d
from lxml import etree

corpus = d.load([Path("a.xml"), "b.xml", b"<p/>", etree.Element("p")], unit="p", remove=["note"])
options: d.Options = {"transform": "words", "ngrams": 2, "stop_words": 0.8, "case": "keep"}
hits: list[d.Hit] = d.search(corpus[0], corpus, top=3, **options).hits
score: float = d.compare(d.passage("a"), etree.parse("a.xml"), "versions").similarity
groups: list[list[str]] = d.cluster({"a": "<p/>"}, groups=2, xslt=Path("a.xsl")).groups
d.evaluate(corpus, "labels.csv", measure=["Js", "Jb"], ngrams="1-2")
same: bool = d.diff("a.xml", "b.xml", special="del", equate=["u-v"]).t_similar
"""
WRONG = [
    'd.matrix("a", mesure="Js")',
    'd.matrix("a", case="lower")',
    'd.matrix("a", most_frequent="many")',
    "d.matrix(3)",
    'd.load("a", measure="Js")',
    'd.cluster("a", groups="3")',
    'd.diff("a", "b", stem="english")',
    'd.search("a", "b").hit',
    'd.clustre("a")',
]


@pytest.mark.parametrize(
    ("typed", "declared"),
    [
        (ReadingOptions, options_of(Reading, Intake)),
        (Options, options_of(Family, Reading, Intake)),
        (DiffOptions, options_of(Reading) | {each.name: each for each in fields(Conventions)}),
    ],
)
def test_the_typed_options_are_the_declared_ones(typed, declared):
    assert set(typed.__annotations__) == set(declared)
    assert not typed.__required_keys__
    for name, kind in typed.__annotations__.items():
        about, default = declared[name].metadata, declared[name].default
        if about.get("choices"):
            assert (get_origin(kind), set(get_args(kind))) == (Literal, set(about["choices"])), name
        elif about.get("file"):
            assert set(get_args(File)) <= set(get_args(kind)), name
        elif default == ():
            assert kind == Names, name
        else:
            assert type(default) in (kind, *get_args(kind)), name


def test_type_checkers_see_each_public_name():
    source = ast.parse(inspect.getsource(docsim_xml))
    (block,) = (each for each in source.body if isinstance(each, ast.If))
    seen = {(line.module, each.asname) for line in block.body for each in line.names}
    public = docsim_xml._PUBLIC.items()
    assert seen == {(f"docsim_xml.{module}", name) for module, names in public for name in names}


def test_mypy_passes_a_right_program_and_finds_each_mistake(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(RIGHT + "\n".join(WRONG))
    done = subprocess.run(
        [sys.executable, "-m", "mypy", program],
        cwd=ROOT, env=os.environ | {"MYPYPATH": str(ROOT)}, capture_output=True, text=True,
    )  # fmt: skip
    faulted = {int(line) for line in re.findall(r"program\.py:(\d+): error", done.stdout)}
    first = RIGHT.count("\n") + 1
    assert faulted == set(range(first, first + len(WRONG))), done.stdout + done.stderr
