import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pygraphviz
import pytest
from figure_tools import (
    AWKWARD_NAMES,
    SVG,
    clouds,
    corpus_of,
    faults,
    node_places,
    numbers,
    of_class,
    parse,
    rank_correlation,
    share_kept,
    subject_of,
    words,
)
from lxml import etree
from scipy.spatial.distance import pdist

from docsim_xml.errors import UsageError
from docsim_xml.groups.grouping import Group
from docsim_xml.output.figures import Style, build_map, draw_map, to_dot
from docsim_xml.output.figures.geometry import DIRECTIONS
from docsim_xml.output.figures.links import style_of
from docsim_xml.output.figures.palette import label_marks
from docsim_xml.output.figures.placing import Board, Label


def drawn(subject, **style):
    return parse(draw_map(build_map(subject, Style(**style))))


def positions(chart):
    return np.column_stack([chart.places.real, chart.places.imag])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_link_styles_agree_with_exact_fractions(dtype):
    thresholds = (0.9, 0.8, 0.7, 0.5, 0.3)
    for whole in range(1, 120):
        parts = np.arange(whole + 1)
        exact = [
            (part < whole) + sum(Fraction(part, whole) <= Fraction(str(t)) for t in thresholds)
            for part in parts.tolist()
        ]
        for scores in (parts / whole, 1 - (whole - parts) / whole, parts / whole**0.5 / whole**0.5):
            assert style_of(scores.astype(dtype), thresholds).tolist() == exact


def six_styles():
    similarity = np.eye(8)
    similarity[0, 1:] = similarity[1:, 0] = [1, 0.91, 0.9, 0.8, 0.7, 0.5, 0.3]
    return subject_of(similarity, 1)


def test_the_six_styles_are_drawn_and_explained():
    svg = drawn(six_styles())
    names = [edge.get("class").split()[1] for edge in of_class(svg, "edge")]
    assert names == ["dotted", "dashed", "grey", "black", "bold", "red"]
    assert "1 > 0.9 > 0.8 > 0.7 > 0.5 > 0.3" in words(svg)


def test_thresholds_can_be_changed():
    svg = drawn(six_styles(), thresholds=(0.99, 0.98, 0.97, 0.9, 0.85))
    assert [e.get("class") for e in of_class(svg, "edge")] == [
        "edge dotted",
        "edge dashed",
        "edge red",
    ]
    assert "> 0.85" in words(svg)


def test_the_styles_stay_distinct_in_greyscale():
    edges = of_class(drawn(six_styles(), greyscale=True), "edge")
    looks = {(e.get("stroke"), e.get("stroke-width"), e.get("stroke-dasharray")) for e in edges}
    assert len(looks) == 6
    assert edges[-1].getnext().get("stroke") == "#ffffff"  # the strongest is a double line


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"width": 10}, "mm wide, not 10"),
        ({"width": float("nan")}, "mm wide, not nan"),
        ({"thresholds": (0.9, 0.8)}, "five falling numbers"),
        ({"thresholds": (0.3, 0.5, 0.7, 0.8, 0.9)}, "five falling numbers"),
        ({"thresholds": (90, 80, 70, 50, 30)}, "five falling numbers"),
        ({"thresholds": (0.9, 0.8, 0.7, 0.5, -1)}, "five falling numbers"),
        ({"links": "some"}, "'auto' or 'all'"),
    ],
)
def test_an_impossible_style_is_refused(choice, message):
    with pytest.raises(UsageError, match=message):
        Style(**choice)


@pytest.mark.parametrize("width", [85, 170])
@pytest.mark.parametrize(
    ("size", "groups"), [(2, 1), (5, 2), (30, 5), (166, 6), (330, 70), (900, 8)]
)
def test_maps_are_fit_to_print(size, groups, width):
    svg = drawn(corpus_of(size, groups), width=width)
    assert faults(svg, width) == []
    assert len(of_class(svg, "node")) == size


@pytest.mark.parametrize("seed", range(12))
def test_random_maps_are_fit_to_print(seed):
    random = np.random.default_rng(seed)
    size, width = int(random.integers(1, 70)), int(random.integers(60, 200))
    index = np.r_[np.arange(size), random.integers(size, size=random.integers(40))]
    subject = subject_of(
        clouds(size, random.integers(1, 20), random.uniform(0.05, 1.5), seed),
        index=index,
        titles=[f"{random.choice(AWKWARD_NAMES)} {n}" for n in range(len(index))],
        labels=[random.choice([None, *AWKWARD_NAMES]) for _ in index] if seed % 2 else None,
    )
    assert faults(drawn(subject, width=width), width) == []


@pytest.mark.parametrize("width", [85, 170])
def test_thirty_documents_are_all_named_on_the_map_or_in_its_key(width):
    subject = corpus_of(30, 5)
    assert set(subject.titles) <= set(words(drawn(subject, width=width)).split())


def test_a_large_map_names_its_groups_and_their_typical_members():
    subject = corpus_of(166, 6)
    svg = drawn(subject)
    assert len(of_class(svg, "group")) == 6
    assert "Group 6" in words(svg) and "lines of even length" in words(svg)
    assert all(subject.titles[group.typical] in words(svg) for group in subject.groups)


def test_identical_documents_share_a_node_but_a_score_of_one_does_not_merge():
    subject = subject_of([[1.0, 1, 0.4], [1, 1, 0.6], [0.4, 0.6, 1]], index=[0, 0, 0, 0, 1, 2])
    svg = drawn(subject)
    assert len(of_class(svg, "node")) == 3
    assert "4 documents: poem-0000, poem-0001, …" in words(svg)
    assert len(of_class(svg, "red")) == 2  # one link, and the legend's sample


def test_documents_that_are_all_alike_make_one_node():
    svg = drawn(subject_of([[1.0]], index=[0] * 166, skipped=2))
    assert len(of_class(svg, "node")) == 1 and faults(svg, 170) == []
    assert "166 documents:" in words(svg)
    assert "Recipe: Jb on e." in words(svg) and "2 files skipped." in words(svg)


def test_few_links_are_all_drawn():
    subject = corpus_of(9, 2)
    wanted = {pair for pair in combinations(range(9), 2) if subject.similarity[pair] > 0.3}
    chart = build_map(subject, Style())
    assert {link[:2] for link in chart.links} == wanted
    assert "links are drawn" not in words(parse(draw_map(chart)))


@pytest.mark.parametrize("size", [60, 200])
def test_of_many_links_the_strongest_and_the_joining_ones_are_drawn(size):
    subject = subject_of(clouds(size, 4, seed=size) ** 0.6, 4)
    chart = build_map(subject, Style())
    graph, scores = nx.empty_graph(size), subject.similarity - np.eye(size)
    graph.add_edges_from(link[:2] for link in chart.links)
    whole = nx.from_numpy_array(scores * (scores > 0.3))
    assert graph.number_of_edges() <= 3 * size < whole.number_of_edges()
    assert all(graph.has_edge(node, scores[node].argmax()) for node in graph)
    assert list(nx.connected_components(graph)) == list(nx.connected_components(whole))
    assert all(graph.has_edge(*edge) for edge in nx.maximum_spanning_tree(whole).edges)
    count = f"{graph.number_of_edges():,} of {whole.number_of_edges():,} links are drawn"
    assert count in words(parse(draw_map(chart)))


def test_all_links_gives_a_node_to_each_document():
    svg = drawn(subject_of([[1, 0.6], [0.6, 1]], index=[0] * 20 + [1] * 10), links="all")
    assert len(of_class(svg, "node")) == 30 and len(of_class(svg, "edge")) == 30 * 29 // 2
    assert faults(svg, 170) == []


def test_all_links_is_refused_past_its_limit():
    with pytest.raises(UsageError, match="at most 400 documents, and there are 401"):
        build_map(subject_of([[1.0]], index=[0] * 401), Style(links="all"))


@pytest.mark.parametrize("size", [25, 150])
def test_the_legend_and_caption_say_how_true_the_drawn_map_is(size):
    subject = corpus_of(size, 3)
    figure = draw_map(build_map(subject, Style()))
    svg = parse(figure)
    kept = share_kept(subject.similarity, node_places(svg))
    said = re.search(r"5 nearest neighbours, (\d+)% are also among its 5", words(svg))
    assert int(said[1]) == pytest.approx(100 * kept, abs=1)
    correlation = re.search(r"rank correlation .*? is (0.\d+)", figure.caption)
    drawn_correlation = rank_correlation(subject.similarity, node_places(svg))
    assert float(correlation[1]) == pytest.approx(drawn_correlation, abs=0.006)
    assert ("neato" in figure.caption) == (size == 25)


@pytest.mark.parametrize("size", [40, 130])
def test_no_node_or_link_changes_with_the_groups_or_labels(size):
    similarity = clouds(size, 5, spread=1.2)
    subjects = [subject_of(similarity, count) for count in (1, 5, size - 10)]
    subjects.append(replace(subjects[1], labels=[f"label {n % 20}" for n in range(size)]))
    first, *others = (build_map(subject, Style()) for subject in subjects)
    places = node_places(parse(draw_map(first)))
    for chart in others:
        assert np.array_equal(node_places(parse(draw_map(chart))), places)
        assert chart.links == first.links


@pytest.mark.parametrize("size", [40, 166])
def test_the_width_only_turns_and_scales_a_map_and_it_fills_the_page(size):
    narrow, wide = (build_map(corpus_of(size, 6), Style(width)) for width in (85, 170))
    ratios = pdist(positions(wide)) / pdist(positions(narrow))
    assert ratios == pytest.approx(ratios[0])
    for chart in (narrow, wide):
        assert np.ptp(chart.places.real) > 0.7 * chart.style.page_width
        assert pdist(positions(chart)).min() > 2 * chart.radii.max()


def test_only_a_stable_group_that_lies_together_is_shaded():
    sound = corpus_of(30, 5)
    groups = list(sound.groups)
    groups[0] = groups[0]._replace(stability=0.5)
    groups[1] = groups[1]._replace(beats_chance=False)
    mixed = groups[2].members + groups[3].members
    for number, members in ((2, mixed[::2]), (3, mixed[1::2])):
        groups[number] = Group(members, members[0], 1.0, None)
    assert len(of_class(drawn(sound), "group")) == 5
    svg = drawn(replace(sound, groups=groups))
    assert len(of_class(svg, "group")) == 1
    assert len({node.get("fill") for node in of_class(svg, "node")}) == 5
    assert "Group 1 is unstable" in words(svg)
    assert "Group 2 is no better than chance." in words(svg)
    assert "Groups 3 and 4 are not shaded" in words(svg)


def test_groups_without_a_shade_differ_by_shape_in_greyscale():
    subject = corpus_of(30, 5)
    unstable = replace(subject, groups=[group._replace(stability=0.2) for group in subject.groups])
    svg = drawn(unstable, greyscale=True)
    assert len({node.get("d").partition("m")[2] for node in of_class(svg, "node")}) == 5
    assert "Nodes group 1 group 2 group 3 group 4 group 5" in words(svg)


def test_a_key_entry_reads_well_whatever_the_names():
    titles = [str(number) for number in range(30)]
    subject = replace(corpus_of(30, 5), titles=titles)
    entry = f"1 “{subject.groups[0].typical}” and 5 others: lines of even length"
    assert entry in words(drawn(subject))


def test_two_hebrew_marks_do_not_run_into_each_other():
    subject = replace(corpus_of(30, 5), marks=[("שלום", "עולם")] * 5)
    assert "\u200eשלום\u200e; \u200eעולם\u200e" in words(drawn(subject))


def test_labels_change_the_marks_and_nothing_else():
    plain = corpus_of(30, 5)
    labelled = replace(plain, labels=[None, *["ode", "sonnet", "ballad"] * 9, "ode", "ode"])
    nodes = [of_class(drawn(subject), "node") for subject in (plain, labelled)]
    assert len({tuple(tuple(numbers(n.get("d"))[:2]) for n in some) for some in nodes}) == 1
    assert len({node.get("fill") for node in nodes[1]}) == 4
    assert len({node.get("d").partition("m")[2] for node in nodes[1][1:]}) == 3
    assert "Labels ode ballad sonnet none" in words(drawn(labelled))


def test_any_two_labels_differ_in_more_than_colour():
    marks = label_marks(map(str, range(40))).values()
    assert len({(mark.shape, mark.hollow) for mark in marks}) == len(marks) == 15


@pytest.mark.parametrize("size", [6, 100])
def test_a_map_of_groups_has_a_node_for_each(size):
    index = np.repeat(np.arange(size), np.arange(size, 0, -1) // 20 + 2)
    members = [np.flatnonzero(index == row) for row in range(size)]
    subject = replace(
        subject_of(clouds(size, 3), 1, index),
        groups=[Group(tuple(some), int(some[0]), None, None) for some in members],
        marks=[()] * size,
        node_is_group=True,
    )
    svg = drawn(subject)
    assert len(of_class(svg, "node")) == size and faults(svg, 170) == []
    assert "Each group is drawn as one, so the picture changes with the grouping." in words(svg)


def test_names_stay_text_in_svg_and_dot():
    subject = subject_of(clouds(len(AWKWARD_NAMES), 2), 2, titles=AWKWARD_NAMES)
    chart = build_map(subject, Style(width=250))
    printable = [*AWKWARD_NAMES[:5], "bell\ufffd and \ufffd", *AWKWARD_NAMES[6:]]
    shown = words(parse(draw_map(chart))).replace(" ", "")
    assert all(name.replace(" ", "") in shown for name in printable)
    by_graphviz = pygraphviz.AGraph(string=to_dot(chart)).draw(format="svg", prog="neato")
    assert set(printable) <= {
        text.text for text in etree.fromstring(by_graphviz).iter(f"{SVG}text")
    }


def test_dot_holds_the_links_and_places():
    chart = build_map(six_styles(), Style())
    graph = pygraphviz.AGraph(string=to_dot(chart))
    assert sorted((e.attr["color"], e.attr["style"] or "") for e in graph.edges()) == [
        ("black", ""),
        ("black", "bold"),
        ("grey", ""),
        ("grey", "dashed"),
        ("grey", "dotted"),
        ("red", ""),
    ]
    graph.layout("neato")
    placed = [numbers(graph.get_node(f"n{node}").attr["pos"]) for node in range(8)]
    assert pdist(placed) == pytest.approx(pdist(positions(chart)), abs=0.5)


def test_a_map_of_the_largest_groups_says_so():
    groups = [Group((2 * n, 2 * n + 1), 2 * n, None, None) for n in range(5)]
    subject = replace(
        subject_of(clouds(11, 3)),
        similarity=clouds(3, 2),
        index=np.array([0, 0, 1, 1, 2, 2, -1, -1, -1, -1, -1]),
        groups=groups,
        marks=[()] * 5,
        outliers=[10],
        node_is_group=True,
    )
    chart = build_map(subject, Style())
    assert chart.members == [[0, 1], [2, 3], [4, 5]]
    assert "The first 3 groups are drawn" in words(parse(draw_map(chart)))


def test_a_dense_map_prints_no_links():
    chart = build_map(subject_of(clouds(1300, 5), 1), Style(85))
    svg = parse(draw_map(chart))
    assert not of_class(svg, "edge") and len(chart.links) > 1000
    assert "too close for links to be drawn" in words(svg) and faults(svg, 85) == []


@pytest.mark.parametrize("size", [45, 100])
def test_the_narrowest_page_holds_every_doubt(size):
    subject = subject_of(clouds(size, 3, spread=1.5), 9, skipped=3, share_alike=0.7)
    doubtful = [
        group._replace(beats_chance=number % 3 > 0, stability=0.5 + number % 2 / 2)
        for number, group in enumerate(subject.groups)
    ]
    svg = drawn(replace(subject, groups=doubtful), width=60)
    assert faults(svg, 60) == []
    assert all(doubt in words(svg) for doubt in ("hardly", "chance", "unstable", "skipped"))


def test_a_crowded_key_leaves_groups_out_rather_than_cut_their_shares():
    subject = subject_of(clouds(300, 45), 45)
    svg = drawn(replace(subject, marks=[("rhymed abbaabbacdcdcd (1,107 of 1,620)",)] * 45))
    assert "The key lists" in words(svg) and "…" not in words(svg)
    assert faults(svg, 170) == []


def many_poems():
    titles = [f"Out of the Cradle Endlessly Rocking, number {n}" for n in range(280)]
    return subject_of(clouds(280, 70, spread=0.05), 70, titles=titles)


def keyed(svg):
    return {each.text for each in of_class(svg, "legend")} & set(map(str, range(1, 71)))


def test_a_long_key_does_not_move_the_nodes():
    few = subject_of(clouds(280, 70, spread=0.05), 2)
    places = [np.sort(node_places(drawn(each)), axis=0) for each in (few, many_poems())]
    np.testing.assert_allclose(*places)


@pytest.mark.parametrize("width", [85, 170])
def test_a_long_key_goes_on_in_the_caption_and_missing_numbers_are_counted(width):
    figure = draw_map(build_map(many_poems(), Style(width)))
    svg = parse(figure)
    in_caption = set(re.findall(r"[:;] (\d+) “Out of", figure.caption))
    assert in_caption and in_caption.isdisjoint(keyed(svg))
    assert len(in_caption | keyed(svg)) == 70 and "goes on in the caption" in words(svg)
    missing = 70 - len(of_class(svg, "group-name"))
    assert (f"no room to number {missing} of" in words(svg)) == (missing > 0)
    assert faults(svg, width) == []


def test_among_many_groups_a_large_one_is_still_named_on_the_map():
    subject = subject_of(clouds(130, 13, spread=0.05), 13)
    first, second, *rest = subject.groups
    groups = [first._replace(members=[*first.members, *second.members[:5]])]
    groups += [second._replace(members=second.members[5:], typical=second.members[5]), *rest]
    marks = [("couplets",), *[("rare",)] * 12]
    names = " ".join(
        each.text
        for each in of_class(drawn(replace(subject, groups=groups, marks=marks)), "group-name")
    )
    assert "couplets" in names and "rare" not in names


def test_a_long_name_of_a_group_does_not_run_over_to_another_group():
    own, other = 300 + 100j, 220 + 118j
    no_links = np.empty(0, complex), np.empty(0, complex)
    # The page ends at the right of the group, so the name would rather lie to its left.
    board = Board(330, 300, (np.array([own, other]), np.full(2, 3.0)), no_links, [])
    assert board.place(
        Label(["Group 5: octaves rhymed ababccdd"], bold=True), own + 8 * DIRECTIONS, 60
    )
    middle = complex(*board.boxes[0].reshape(2, 2).mean(axis=0))
    assert abs(middle - own) - 8 < abs(middle - other) + 15


def test_a_title_in_quotes_gets_no_second_pair():
    svg = drawn(subject_of(clouds(12, 2), 2, titles=[f'"Line {n}"' for n in range(12)]))
    assert '" and 5 others' in words(svg) and "“" not in words(svg)
