"""Floors for the quality of groups, with one unchanged recipe for each question."""

from pathlib import Path

import numpy as np
import pytest
from form_tools import agreement, halves, invented, labelled, nearest_neighbour

from docsim_xml.api.corpus import study_of

POEMS = Path(__file__).parents[2] / "testbeds" / "poems"


@pytest.mark.parametrize(
    ("name", "recipe", "floor", "neighbour_floor", "floor_of_halves"),
    [
        ("forms-english", "form", 0.85, 0.90, 0.80),
        ("forms-petrarch", "form", 0.90, 0.95, 0.80),
        ("forms-horace", "form", 0.90, 0.95, 0.80),
        ("verse/metre-cs-ccv", "metre", 0.90, 0.95, 0.80),
        ("drama-gerdracor", "form", 0.50, 0.75, 0.50),
        ("versions-whitman", "versions", 0.99, 1, 0.98),
    ],
)
def test_real_corpora(shared, name, recipe, floor, neighbour_floor, floor_of_halves):
    archive, _, part = name.partition("/")
    matrix, labels = labelled(shared(archive) / part, recipe)
    told = agreement(matrix, labels)
    assert told >= floor
    assert agreement(matrix, labels, told=False) >= told - 0.10
    assert nearest_neighbour(matrix, labels) >= neighbour_floor
    assert np.mean([agreement(*half) for half in halves(matrix, labels, 12)]) >= floor_of_halves


def test_the_poems_testbed_falls_into_its_five_forms():
    matrix, labels = labelled(POEMS)
    assert agreement(matrix, labels) == agreement(matrix, labels, told=False) == 1
    assert nearest_neighbour(matrix, labels) == 1


def test_the_encodings_of_overlap_cannot_be_told_apart():
    study = study_of(sorted(POEMS.glob("drama-*.xml")), "form", {}, "")
    assert study.distinct.index.tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize("seed", range(3))
def test_nine_fixed_forms_without_stanzas(seed):
    matrix, labels = invented(seed)
    assert agreement(matrix, labels) >= 0.7
    assert nearest_neighbour(matrix, labels) >= 0.9
