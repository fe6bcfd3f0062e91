"""A measure or a walk is added in one place. (For a format, see tests/cli/test_outputs.py.)"""

import csv
import sys

import numpy as np

from docsim_xml import features
from docsim_xml.measures.catalogue import MEASURES, Measure
from docsim_xml.measures.scorer import Scorer

TEXTS = {
    "a.xml": "<p>one two</p>",
    "b.xml": "<p>one and two and</p>",
    "c.xml": "<l><l/>go</l>",
}
WALK = """
import numpy as np
from docsim_xml.features.tokens import Tokens, Walk

def initials(documents, family, located):
    letters = [document.name[0] for document in documents]
    vocabulary, ids = np.unique([["x", each] for each in letters], return_inverse=True)
    return Tokens(ids.ravel(), 2 * np.arange(len(letters) + 1), vocabulary.tolist())

WALKS = {"initials": Walk(initials)}
"""


class LengthRatio(Scorer):
    def __init__(self, documents, tokens, family):
        self.size, self.lengths = len(tokens), tokens.lengths

    def block(self, rows, columns):
        a, b = self.lengths[rows, None], self.lengths[columns]
        return np.minimum(a, b) / np.maximum(a, b)

    def identities(self):
        return self.lengths


def first_row(path):
    with open(path) as file:
        return [round(float(cell), 2) for cell in list(csv.reader(file))[1][1:]]


def test_a_measure_is_added_in_one_place(cli, write, monkeypatch):
    monkeypatch.setitem(MEASURES, "ratio", Measure("ratio", "ratio of lengths", LengthRatio))
    write(TEXTS)
    commands = (
        "matrix corpus -o m.csv",
        "pairs corpus",
        "search a corpus",
        "compare corpus/a.xml corpus/b.xml",
        "cluster corpus -o r.html",
    )
    for command in commands:
        assert cli(*command.split(), "--measure", "ratio").status == 0
    assert first_row("m.csv") == [1, 0.5, 0.5]
    assert "ratio of lengths" in cli("options").out


def test_a_walk_is_added_in_one_place(cli, write, monkeypatch):
    folder = write(TEXTS | {"walks/initials.py": WALK, "mine.toml": 'walk = "initials"'})
    monkeypatch.setattr(features, "__path__", [*features.__path__, str(folder / "walks")])
    try:
        assert (
            cli("matrix", "corpus", "--transform", folder / "mine.toml", "-o", "m.csv").status == 0
        )
    finally:
        sys.modules.pop("docsim_xml.features.initials", None)
    assert first_row("m.csv") == [1, 0.33, 0.33]
