"""Figures of real documents, made as users make them."""

import os
import subprocess
import sys

import numpy as np
import pytest
from figure_tools import faults, numbers, of_class, parse, words
from lxml import etree
from scipy.spatial import KDTree

import docsim_xml

PAPER_RECIPE = {"transform": "p", "measure": "Os"}


@pytest.mark.parametrize("width", [85, 170])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("testbed:poems", {}),
        ("testbed:poems", {"links": "all", "greyscale": True}),
        ("testbed:articles", {"recipe": "versions"}),
        ("forms-english", {}),
        ("forms-petrarch", PAPER_RECIPE),
        ("versions-whitman", PAPER_RECIPE),
        ("versions-whitman", {"recipe": "versions"}),
    ],
)
def test_real_maps_are_fit_to_print(shared, name, options, width):
    source = name if name.startswith("testbed:") else shared(name) / "docs"
    assert faults(parse(docsim_xml.cluster(source, width=width, **options).figure), width) == []


@pytest.mark.parametrize("groups", [None, 6])
def test_an_english_poems_nearest_node_is_in_its_own_group(shared, groups):
    result = docsim_xml.cluster(shared("forms-english") / "docs", "form", groups=groups)
    group_of = {name: number for number, names in enumerate(result.groups) for name in names}
    nodes = of_class(parse(result.figure), "node")
    places = np.array([numbers(node.get("d"))[:2] for node in nodes])
    names = [node[0].text.split("\n") for node in nodes]
    nearest = KDTree(places).query(places, 2)[1][:, 1]
    right = sum(
        group_of.get(name, -1) == group_of.get(names[other][0])
        for own, other in zip(names, nearest, strict=True)
        for name in own
    )
    assert right >= 0.9 * 166


def test_the_main_job_needs_no_fonts_and_says_nothing_of_them(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "docsim_xml",
            "cluster",
            "testbed:poems",
            "-o",
            "a.svg",
            "-o",
            "a.pdf",
        ],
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
