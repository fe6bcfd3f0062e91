"""The map in Graphviz's DOT language, for those who want to restyle it."""

from docsim_xml.output.figures.lettering import clean
from docsim_xml.output.figures.map_words import map_notes
from docsim_xml.output.figures.palette import group_colours
from docsim_xml.output.figures.scene import provenance
from docsim_xml.output.figures.similarity_map import SimilarityMap

_EDGES = {
    "red": {"color": "red"},
    "bold": {"color": "black", "style": "bold"},
    "black": {"color": "black"},
    "grey": {"color": "grey"},
    "dashed": {"color": "grey", "style": "dashed"},
    "dotted": {"color": "grey", "style": "dotted"},
}
_INCH = 72


def to_dot(chart: SimilarityMap) -> str:
    """DOT source whose nodes are pinned to their places on the map."""
    import graphviz

    def literal(text: str) -> object:
        lines = (clean(line).replace("&", "&amp;") for line in text.split("\n"))
        return graphviz.nohtml("\\n".join(map(graphviz.escape, lines)))

    dot = graphviz.Graph(
        "similarity",
        graph_attr={
            "layout": "neato",
            "outputorder": "edgesfirst",
            "fontname": "Arial",
            "fontsize": "8",
            "label": literal("\n".join(map_notes(chart, printed=False))),
            "comment": literal(provenance(chart.subject.recipe_toml)),
        },
        node_attr={"shape": "point", "fontname": "Arial", "fontsize": "8"},
    )
    graph = chart.graph()
    for node, about in graph.nodes(data=True):
        dot.node(
            f"n{node}",
            xlabel=literal(about["label"]),
            tooltip=literal(about["documents"]),
            group=str(about["group"]),
            color=group_colours(about["group"] - 1, chart.style.greyscale).node,
            width=f"{2 * chart.radii[node] / _INCH:.3f}",
            pos=f"{about['x'] / _INCH:.3f},{-about['y'] / _INCH:.3f}!",
        )
    for a, b, about in graph.edges(data=True):
        dot.edge(f"n{a}", f"n{b}", tooltip=f"{about['similarity']:.6f}", **_EDGES[about["style"]])
    return str(dot.source)
