"""The map in Graphviz's DOT language, for those who want to restyle it."""

from docsim_xml.groups.neato import dot_source
from docsim_xml.output.figures.lettering import FONTS, SIZE, clean
from docsim_xml.output.figures.links import link_styles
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
    import networkx as nx

    def literal(text: str) -> object:
        lines = (clean(line).replace("&", "&amp;") for line in text.split("\n"))
        return graphviz.nohtml("\\n".join(map(graphviz.escape, lines)))

    subject, font = chart.subject, {"fontname": FONTS[0], "fontsize": str(SIZE)}
    about = {
        "layout": "neato",
        "outputorder": "edgesfirst",
        "label": literal("\n".join(map_notes(chart, printed=False))),
        "comment": literal(provenance(subject.recipe_toml)),
    }
    graph: nx.Graph[str] = nx.Graph(
        name="similarity", graph=about | font, node={"shape": "point"} | font
    )
    for node, documents in enumerate(chart.members):
        group, place = int(chart.group[node]), chart.places[node] / _INCH
        graph.add_node(
            f"n{node}",
            xlabel=literal(subject.name_of(documents)),
            tooltip=literal("\n".join(subject.names[document] for document in documents)),
            group=str(group + 1),
            color=group_colours(subject.look_of(group), chart.style.greyscale).node,
            width=f"{2 * chart.radii[node] / _INCH:.3f}",
            pos=f"{place.real:.3f},{-place.imag:.3f}!",
        )
    styles = link_styles(chart.style.thresholds)
    for a, b, similarity, style in chart.links:
        graph.add_edge(f"n{a}", f"n{b}", tooltip=f"{similarity:.6f}", **_EDGES[styles[style].name])
    return dot_source(graph)
