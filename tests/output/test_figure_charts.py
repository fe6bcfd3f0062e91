import base64
import io
from dataclasses import replace

import numpy as np
import pytest
from figure_tools import (
    AWKWARD_NAMES,
    SVG,
    clouds,
    corpus_of,
    faults,
    numbers,
    of_class,
    parse,
    subject_of,
    words,
)
from PIL import Image
from scipy.cluster.hierarchy import leaves_list

from docsim_xml.errors import DocsimError
from docsim_xml.output.figures import (
    Style,
    draw_dendrogram,
    draw_heatmap,
    draw_ranking,
    draw_scores,
)

CHARTS = [draw_heatmap, draw_dendrogram, draw_scores]


def names_in(svg):
    return [text.text for text in of_class(svg, "name")]


@pytest.mark.parametrize("draw", CHARTS)
@pytest.mark.parametrize("width", [60, 85, 170])
@pytest.mark.parametrize(("size", "groups"), [(2, 1), (5, 2), (30, 5), (330, 70)])
def test_charts_are_fit_to_print(draw, size, groups, width):
    assert faults(parse(draw(corpus_of(size, groups), Style(width))), width) == []


@pytest.mark.parametrize("draw", CHARTS)
@pytest.mark.parametrize("width", [60, 170])
def test_charts_hold_awkward_names(draw, width):
    subject = subject_of(clouds(len(AWKWARD_NAMES), 3), titles=AWKWARD_NAMES, skipped=1)
    svg = parse(draw(subject, Style(width)))
    assert faults(svg, width) == [] and "1 file skipped." in words(svg)


def test_documents_that_are_all_alike():
    subject = subject_of([[1.0]], index=[0] * 9)
    for draw in (draw_heatmap, draw_dendrogram):
        svg = parse(draw(subject, Style()))
        assert faults(svg, 170) == [] and names_in(svg) == ["poem-0000 +8"]
    with pytest.raises(DocsimError, match="cannot tell the documents apart"):
        draw_scores(subject, Style())


def shades(svg):
    address = svg.find(f"{SVG}image").get("{http://www.w3.org/1999/xlink}href")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("L"))


def test_the_heat_map_shows_each_score_in_the_order_of_the_groups():
    subject = corpus_of(20, 4)
    svg = parse(draw_heatmap(subject, Style()))
    order = [subject.titles.index(name) for name in names_in(svg)]
    assert sorted(order) == list(range(20))
    assert np.count_nonzero(np.diff(subject.group_of[order])) == 3
    cell = len(shades(svg)) // 20
    by_score = np.argsort(subject.similarity[np.ix_(order, order)], axis=None)
    lightness = shades(svg)[::cell, ::cell].ravel()[by_score].astype(int)
    assert (np.diff(lightness) <= 0).all() and lightness[0] - lightness[-1] > 180


def test_a_large_heat_map_averages_its_rows():
    subject = corpus_of(1200, 2)
    picture = shades(parse(draw_heatmap(subject, Style())))
    assert picture.shape == (1000, 1000)
    assert picture[:500, :500].mean() < picture[:500, 500:].mean() - 50


def test_the_dendrogram_has_the_heights_of_the_linkage_and_each_groups_stability():
    subject = corpus_of(20, 4)
    svg = parse(draw_dendrogram(subject, Style()))
    assert sorted(names_in(svg)) == sorted(
        subject.titles[leaf] for leaf in leaves_list(subject.linkage)
    )
    forks = [numbers(branch.get("d"))[2] for branch in of_class(svg, "branch")]
    assert np.corrcoef(forks, subject.linkage[:, 2])[0, 1] == pytest.approx(-1, abs=1e-6)
    groups = [group._replace(stability=0.11 * (n + 1)) for n, group in enumerate(subject.groups)]
    shown = words(parse(draw_dendrogram(replace(subject, groups=groups), Style())))
    assert all(f"{n} {11 * n}%" in shown for n in (1, 2, 3, 4))


def test_a_folded_dendrogram_accounts_for_every_document():
    svg = parse(draw_dendrogram(corpus_of(166, 6), Style()))
    assert sum(1 + int(name.partition(" +")[2] or 0) for name in names_in(svg)) == 166
    assert len(of_class(svg, "wedge")) == sum("+" in name for name in names_in(svg))


def test_ranked_scores_show_the_gap_between_related_and_other_pairs():
    similarity = np.eye(4)
    for (a, b), score in {(0, 1): 0.95, (2, 3): 0.5, (0, 2): 0.3, (1, 3): 0.1}.items():
        similarity[a, b] = similarity[b, a] = score
    svg = parse(draw_scores(subject_of(similarity, 2), Style()))
    assert "in one group (2)" in words(svg) and "others (4)" in words(svg)
    assert "after rank 2, from 0.50 down to 0.30" in words(svg)
    x, y = np.array(sorted(numbers(pair.get("d"))[:2] for pair in of_class(svg, "pair"))).T
    assert np.corrcoef(y, [0.95, 0.5, 0.3, 0.1, 0, 0])[0, 1] < -0.9999
    assert np.corrcoef(x, range(6))[0, 1] > 0.9999


@pytest.mark.parametrize("width", [60, 170])
def test_a_search_is_drawn_as_bars_with_its_gap(width):
    names = [*AWKWARD_NAMES, *map(str, range(50))]
    scores = [0.9, 0.1, 0.8, *np.linspace(0.3, 0, 57)]
    svg = parse(draw_ranking("query " * 30, names, scores, "Hs on words", "", Style(width)))
    assert faults(svg, width) == []
    assert names_in(svg)[:2] == ["<p>", "a\\Nb"]
    assert "after rank 2, from 0.80 down to 0.30" in words(svg) and "best 40 of 60" in words(svg)
    lengths = [numbers(bar.get("d"))[2] - numbers(bar.get("d"))[0] for bar in of_class(svg, "bar")]
    assert lengths[0] / lengths[2] == pytest.approx(3, abs=0.01)
