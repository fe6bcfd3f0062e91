"""The one gateway to Graphviz: a networkx graph as DOT, and neato's places for its nodes."""

from typing import TYPE_CHECKING

import numpy as np

from docsim_xml.arrays import Points
from docsim_xml.errors import DocsimError

if TYPE_CHECKING:
    import networkx as nx


class NeatoUnavailable(DocsimError):
    """Graphviz cannot be loaded on this machine."""


def dot_source(graph: "nx.Graph[str]") -> str:
    """DOT for a graph whose attributes are Graphviz's.

    As in networkx's own writers, `graph.graph` may hold defaults under "graph" and "node".
    """
    import graphviz

    dot = graphviz.Graph(
        graph.name, graph_attr=graph.graph.get("graph"), node_attr=graph.graph.get("node")
    )
    for node, attributes in graph.nodes(data=True):
        dot.node(node, **attributes)
    for a, b, attributes in graph.edges(data=True):
        dot.edge(a, b, **attributes)
    return str(dot.source)


def run_neato(graph: "nx.Graph[str]", seeds: range) -> list[Points]:
    """The places of the nodes, in inches: a layout from each seed's random start."""
    try:
        from pygraphviz import AGraph
    except ImportError as error:
        raise NeatoUnavailable(
            f"Graphviz's neato could not be loaded ({error}). "
            "Reinstall pygraphviz; on Linux it also needs the X11 and GLib libraries."
        ) from error
    source, layouts = dot_source(graph), []
    for seed in seeds:
        drawn = AGraph(string=source).draw(format="plain", prog="neato", args=f"-Gstart={seed}")
        nodes = (line.split() for line in drawn.decode().splitlines() if line.startswith("node"))
        places = {name: complex(float(x), float(y)) for _, name, x, y, *_ in nodes}
        layouts.append(np.array([places[node] for node in graph]))
    return layouts
