"""Where the nodes of a map lie. Only the scores are known here: no group, label or page."""

from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints, Points
from docsim_xml.groups.distances import distances_between
from docsim_xml.groups.fidelity import Fidelity, fidelity
from docsim_xml.groups.neato import NeatoUnavailable, run_neato
from docsim_xml.groups.overlaps import remove_overlaps
from docsim_xml.groups.tsne import NODE_RADIUS, tsne_places

NEATO_UP_TO = 60
"""Among more nodes, the many far pairs outweigh the near, and neato loses who is near whom."""
_NEATO_STARTS = 3  # One start in three or so ends in a poor local minimum.
_INCHES = 10  # for a long edge, so that neato's rounding does not matter

_GROWTH, _LARGEST_SIZE = 0.3, 4  # A node's radius grows by this power of its documents, so far.
_TSNE_RADIUS = 0.8 * NODE_RADIUS  # To part the nodes as fully as they ask would lose neighbours.

# The next are shares of a long edge, times the root of the number of nodes.
_SHORTEST_EDGE = 0.6
_NEATO_RADIUS = 0.16
_NEIGHBOURS_BETWEEN = 0.3, 2.5  # Nearer, they make a clot; further, an even disc.
_POWERS_BETWEEN = 0.6, 5
_LONG = 0.9  # the quantile of the distances that makes a long edge

_BY_NEATO = (
    "Nodes are placed by Graphviz's neato, from the scores of all pairs, "
    "with edge lengths that grow with 1 − similarity."
)
_BY_TSNE = (
    "Nodes are placed from the scores alone, by t-SNE on each node's nearest neighbours, "
    "with a term of stress that keeps dissimilar nodes far apart."
)


class Layout(NamedTuple):
    """Places on an arbitrary scale. A picture may turn, scale and shift them, and no more."""

    places: Points
    sizes: Floats
    """Each node's radius, as a multiple of the radius of a node of one document."""
    radius: float
    """The radius of such a node, for which the places leave room."""
    fidelity: Fidelity | None
    method: str
    """What was run, in a sentence for a caption."""
    notes: tuple[str, ...] = ()
    """What the user should be told about the run."""


def lay_out(similarity: Floats, copies: Ints, *, always_neato: bool = False) -> Layout:
    """Place nodes of so many documents each, so that the similar lie together."""
    size = len(similarity)
    sizes = copies ** min(_GROWTH, np.log(_LARGEST_SIZE) / np.log(copies.max() + 1))
    if size < 3:
        return Layout(np.arange(size).astype(complex), sizes, 1 / sizes.sum(), None, "")
    # In an order that the scores give, so that renaming a file moves nothing.
    order = np.argsort(similarity.sum(axis=1).round(6), kind="stable")
    distance = distances_between(similarity, order)
    usual_size = np.sqrt(np.mean(sizes**2))
    room = sizes[order] / usual_size

    places, notes = None, []
    if size <= NEATO_UP_TO or always_neato:
        try:
            places, radius, method = _neato_places(distance), _NEATO_RADIUS / size**0.5, _BY_NEATO
        except NeatoUnavailable as error:
            notes.append(f"The map was laid out by t-SNE instead of neato. {error}")
    if places is None:
        places, radius, method = tsne_places(distance, room), _TSNE_RADIUS, _BY_TSNE
    places = _levelled(remove_overlaps(places, radius * room))
    measured = fidelity(distance, places)
    return Layout(places[order.argsort()], sizes, radius / usual_size, measured, method, (*notes,))


def _neato_places(distance: Floats) -> Points:
    """neato's layout of the complete graph; of several, the one with the least stress."""
    import networkx as nx

    lengths = edge_lengths(distance)
    a, b = np.triu_indices(len(lengths), 1)
    graph: nx.Graph[str] = nx.Graph(
        graph={"splines": "none", "epsilon": "0.00001"},
        node={"shape": "point", "label": ""},  # A label would make Graphviz look for fonts.
    )
    graph.add_edges_from(
        (str(one), str(other), {"len": f"{_INCHES * length:.4f}"})
        for one, other, length in zip(a.tolist(), b.tolist(), lengths[a, b].tolist(), strict=True)
    )

    def stress(places: Points) -> float:
        return float(((np.abs(places[a] - places[b]) / lengths[a, b] - 1) ** 2).sum())

    seeds = range(_NEATO_STARTS if len(lengths) <= NEATO_UP_TO else 1)
    return min((places / _INCHES for places in run_neato(graph, seeds)), key=stress)


def edge_lengths(distance: Floats) -> Floats:
    """Lengths that grow with distance from a minimum; a long one is about 1.

    Where even neighbours are far apart, as under any measure of words, a plane would show an
    even disc; where they are nearly equal, a clot. A power of the distance mends both.
    The longest level off at half as much again, lest one stray document take most of the page.
    """
    root = np.sqrt(len(distance))
    scaled = distance / (np.quantile(distance[distance > 0], _LONG) if distance.any() else 1)
    nearest = np.clip(np.median(np.partition(scaled, 1, axis=1)[:, 1]), 1e-4, 0.99)
    wanted = min(np.clip(nearest * root, *_NEIGHBOURS_BETWEEN) / root, 0.99)
    power = np.clip(np.log(wanted) / np.log(nearest), *_POWERS_BETWEEN)
    beyond_long = (1 - 1 / np.maximum(scaled, 1)) / 2
    return np.asarray(_SHORTEST_EDGE / root + np.minimum(scaled, 1) ** power + beyond_long)


def _levelled(places: Points) -> Points:
    """Centred, with the longest axis level and the last node towards the top left."""
    places = places - places.mean()
    places = places * np.exp(-0.5j * np.angle((places**2).sum()))
    x, y = (axis * (-1 if axis[-1] > 0 else 1) for axis in (places.real, places.imag))
    return np.asarray(x + 1j * y)
