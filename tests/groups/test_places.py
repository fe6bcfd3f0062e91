import numpy as np
import pygraphviz
import pytest
from figure_tools import clouds, rank_correlation, share_kept
from scipy.spatial.distance import pdist, squareform

from docsim_xml.groups.fidelity import fidelity
from docsim_xml.groups.places import edge_lengths, lay_out
from docsim_xml.groups.territories import territories


def laid_out(similarity, **options):
    return lay_out(similarity, np.ones(len(similarity), int), **options)


def plane(places):
    return np.column_stack([places.real, places.imag])


@pytest.mark.parametrize("size", [25, 150, 600])
def test_points_of_a_plane_are_put_back_where_they_were(size):
    similarity = 1 - squareform(pdist(np.random.default_rng(1).random((size, 2)))) / 1.5
    places = plane(laid_out(similarity).places)
    assert rank_correlation(similarity, places) > 0.9 and share_kept(similarity, places) > 0.7


@pytest.mark.parametrize(("size", "always"), [(20, False), (70, True)])
def test_the_places_are_those_that_neato_returned(monkeypatch, size, always):
    draw, returned = pygraphviz.AGraph.draw, []

    def spy(graph, **options):
        assert options["prog"] == "neato" and graph.number_of_edges() == size * (size - 1) // 2
        assert not any(node.attr.get("pos") for node in graph)
        output = draw(graph, **options)
        nodes = [line.split() for line in output.decode().splitlines() if line.startswith("node")]
        returned.append(np.sort(pdist([(float(node[2]), float(node[3])) for node in nodes])))
        return output

    monkeypatch.setattr(pygraphviz.AGraph, "draw", spy)
    ours = np.sort(pdist(plane(laid_out(clouds(size, 3, 1), always_neato=always).places)))
    assert any(np.allclose(ours / ours[-1], theirs / theirs[-1], atol=0.01) for theirs in returned)


def test_an_edge_grows_with_distance_from_a_minimum():
    distance = 1 - clouds(30, 3)
    lengths = edge_lengths(distance).ravel()[distance.argsort(axis=None)]
    assert lengths[0] > 0 and (np.diff(lengths) >= 0).all() and lengths[-1] > 5 * lengths[0]


@pytest.mark.parametrize("size", [30, 100])
def test_the_order_of_the_documents_moves_no_node(size):
    similarity, order = clouds(size, 4), np.random.default_rng(0).permutation(size)
    shuffled = laid_out(similarity[np.ix_(order, order)])
    assert np.array_equal(shuffled.places, laid_out(similarity).places[order])


@pytest.mark.parametrize("size", [1, 2, 3, 4, 61, 501])
@pytest.mark.parametrize("scores", ["all 0", "all 1", "two blocks"])
def test_no_nodes_overlap_even_where_scores_tie(size, scores):
    block = np.arange(size) % {"all 0": size, "all 1": 1, "two blocks": 2}[scores]
    copies = np.random.default_rng(size).zipf(2, size)
    layout = lay_out((block[:, None] == block).astype(float), copies)
    a, b = np.triu_indices(size, 1)
    touching = layout.radius * (layout.sizes[a] + layout.sizes[b])
    assert (np.abs(layout.places[a] - layout.places[b]) >= 0.999 * touching).all()


@pytest.mark.parametrize(("size", "count"), [(4, 1), (8, 3), (200, 5), (500, 5)])
def test_fidelity_agrees_with_brute_force(size, count):
    random = np.random.default_rng(size)
    points = random.random((size, 3))
    distance, places = squareform(pdist(points)), points[:, 0] + 1j * points[:, 1]
    measured = fidelity(distance, places)
    assert measured.nearest == count
    assert measured.kept == pytest.approx(share_kept(1 - distance, plane(places), count))
    wanted = rank_correlation(1 - distance, plane(places))
    assert measured.correlation == pytest.approx(wanted, abs=0.005)


def test_equal_scores_do_not_count_as_neighbours_kept():
    places = np.random.default_rng(0).random((101, 2)) @ [1, 1j]
    assert fidelity(1 - np.eye(101), places) == (5, pytest.approx(5 / 100), 0)


def test_a_territory_may_leave_out_a_stray_but_not_hold_a_mixture():
    patch = (np.arange(5)[:, None] + 1j * np.arange(4)).ravel()
    places = np.concatenate([patch, patch + 10, patch + 20, [12.5 + 1.5j]])
    group = np.array([0] * 20 + [1] * 20 + [2, 3] * 10 + [0])
    found = {number: nodes.tolist() for number, nodes in territories(places, group).items()}
    assert found == {0: list(range(20)), 1: list(range(20, 40))}


def test_a_ring_round_another_group_has_no_territory():
    ring = np.exp(2j * np.pi * np.arange(30) / 30)
    assert list(territories(np.r_[10 * ring, ring], np.repeat([0, 1], 30))) == [1]
