"""Figures of real documents, made as users make them."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from figure_tools import faults, node_places, of_class, parse, rank_correlation, share_kept, words
from lxml import etree
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import pdist, squareform

import docsim_xml
from docsim_xml.output.figures import build_map, draw_map

PAPER_RECIPE = {"transform": "p", "measure": "Os"}


def faults_at_both_widths(result):
    """The corpus is scored and grouped only once."""
    narrow = draw_map(build_map(result._subject, replace(result._style, width=85)))
    return faults(parse(result.figure), 170) + faults(parse(narrow), 85)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("testbed:poems", {}),
        ("testbed:poems", {"links": "all", "greyscale": True}),
        ("testbed:articles", {"recipe": "versions"}),
        ("forms-petrarch", PAPER_RECIPE),
        ("versions-whitman", PAPER_RECIPE),
        ("versions-whitman", {"recipe": "versions"}),
    ],
)
def test_real_maps_are_fit_to_print(shared, name, options):
    source = name if name.startswith("testbed:") else shared(name) / "docs"
    assert faults_at_both_widths(docsim_xml.cluster(source, **options)) == []


@pytest.mark.parametrize("name", ["forms-english", "forms-petrarch"])
def test_real_maps_keep_neighbours_together_and_far_things_far(shared, name):
    result = docsim_xml.cluster(shared(name) / "docs", "form")
    places, similarity = node_places(parse(result.figure)), result.grouping.similarity
    assert share_kept(similarity, places) >= 0.6
    assert rank_correlation(similarity, places) >= 0.65
    assert faults_at_both_widths(result) == []


def test_random_words_are_drawn_as_one_cloud_of_unstable_groups(tmp_path):
    random, vocabulary = (
        np.random.default_rng(0),
        ["".join(w) for w in product("abcdefg", repeat=3)],
    )
    for number in range(120):
        text = " ".join(random.choice(vocabulary, 600))
        (tmp_path / f"{number:03}.xml").write_text(f"<p>{text}</p>")
    svg = parse(docsim_xml.cluster(tmp_path, "style", groups=5).figure)
    assert not of_class(svg, "group") and "The groups are unstable" in words(svg)
    # In one cloud, no step of the shortest tree through the nodes is much longer than the rest.
    steps = minimum_spanning_tree(squareform(pdist(node_places(svg)))).data
    assert steps.max() < 3 * np.median(steps)
    assert "No groups stand out." in words(parse(docsim_xml.cluster(tmp_path, "style").figure))


@pytest.mark.parametrize("figure", ["map", "heatmap", "dendrogram", "scores"])
def test_a_figure_says_when_the_recipe_is_blind(tmp_path, figure):
    for number, inner in enumerate(["", "<hi/>", "<hi/><lb/>", "<hi/><lb/><pb/>", "<hi/><pb/>"]):
        (tmp_path / f"{number}.xml").write_text(f"<lg><l>{'a ' * (number + 1)}{inner}</l></lg>")
    blind = docsim_xml.cluster(tmp_path, figure=figure, **PAPER_RECIPE)
    assert "can hardly tell these documents apart: 90% of pairs" in words(parse(blind.figure))
    sighted = docsim_xml.cluster(tmp_path, figure=figure, transform="p", measure="Js")
    assert "hardly" not in words(parse(sighted.figure))


def test_the_run_says_when_neato_cannot_load(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    result = docsim_xml.cluster("testbed:poems")
    assert "t-SNE" in result.figure.caption and "neato" not in result.figure.caption
    assert any("instead of neato" in note for note in result.notes())
    assert faults(parse(result.figure), 170) == []


def test_the_main_job_needs_no_fonts_and_says_nothing_of_them(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    done = subprocess.run(
        [sys.executable, "-m", "docsim_xml", "cluster", "testbed:poems", "-oa.svg", "-oa.pdf"],
        cwd=tmp_path,
        env=os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "font" not in done.stderr.replace(str(tmp_path), "").lower()
    assert "limerick" in words(etree.parse(tmp_path / "a.svg").getroot())
    assert (tmp_path / "a.svg").read_bytes() == docsim_xml.cluster("testbed:poems").figure.render(
        ".svg"
    )
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
