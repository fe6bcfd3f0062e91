"""What users wrote for 0.1.0, or saved with it, still works. Its files here never change."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pandas
import pytest
from manual_tools import run_examples

from docsim_xml import count_features, matrix
from docsim_xml.recipe.vocabulary import load_vocabulary

SAVED = Path(__file__).parent / "saved-with-0.1.0"
PAGES = re.split(r"^## (?=\S+$)", (SAVED / "manual.txt").read_text("utf-8"), flags=re.M)[1:]
SAMPLE = """<text><body>
<p>un<hi>done</hi> mor<lb break="no"/>ning<lb/>one<w>two</w><note>aside</note>
<choice><sic>teh</sic> <corr>the</corr></choice> <subst><del>old</del> <add>new</add></subst>
<app><lem>base</lem><rdg wit="#A">variant</rdg></app> <span type="rt">ruby</span></p><p>last</p>
</body></text>"""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.split()[0])
def test_the_examples_of_its_manual_run(page, cli):
    assert run_examples(page, cli)


@pytest.mark.parametrize("option", ["recipe", "transform"])
def test_a_saved_file_gives_the_scores_that_it_gave(option):
    found = matrix("testbed:articles", **{option: SAVED / f"{option}.toml"})
    then = pandas.read_csv(SAVED / f"by-{option}.csv", index_col=0)
    assert found.names == list(then.index)
    assert np.abs(found.similarity - then.to_numpy()).max() < 1e-6


@pytest.mark.parametrize("option", ["recipe", "transform"])
def test_every_setting_of_a_saved_file_is_heeded(option):
    recipe = matrix("testbed:articles", **{option: SAVED / f"{option}.toml"}).recipe
    saved = tomllib.loads((SAVED / f"{option}.toml").read_text("utf-8"))
    saved |= saved.pop("family", [{}])[0]
    now = vars(recipe) | vars(recipe.reading) | vars(recipe.families[0])
    now |= {"remove": list(now["remove"]), "stop_words": Path(now["stop_words"]).name}
    for key in saved.keys() - {"format", "description"}:
        assert now[key.replace("-", "_")] == saved[key]


@pytest.mark.parametrize(("reading", "own"), [("edited", "the new"), ("original", "teh old")])
def test_a_saved_vocabulary_reads_as_it_did(reading, own):
    options = {"vocabulary": SAVED / "vocabulary.toml", "reading": reading}
    found = count_features(SAMPLE, transform="words", **options)
    assert sorted(found.counts.elements()) == sorted(
        f"undone morning one two {own} base last".split()
    )


def test_every_element_of_a_saved_vocabulary_keeps_its_role():
    saved = tomllib.loads((SAVED / "vocabulary.toml").read_text("utf-8"))
    now = load_vocabulary(str(SAVED / "vocabulary.toml"))
    for key in saved.keys() - {"format", "description"}:
        items = saved[key].split() if isinstance(saved[key], str) else saved[key]
        if hasattr(now, key):
            assert list(getattr(now, key)) == items
            continue
        for name, _, condition in (item.partition("@") for item in items):
            roles = [role for _, role in now.exceptions[name]] if condition else [now.roles[name]]
            assert key in roles
