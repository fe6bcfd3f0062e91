"""What the map says about itself: in its legend, and in its caption."""

from docsim_xml.output.figures.layout import NEATO_UP_TO
from docsim_xml.output.figures.legend import corpus_notes
from docsim_xml.output.figures.links import link_styles, strongest_count
from docsim_xml.output.figures.similarity_map import SimilarityMap


def map_notes(chart: SimilarityMap, printed: bool = True) -> list[str]:
    subject, nodes = chart.subject, len(chart.members)
    notes = corpus_notes(subject, merged=nodes < len(subject.names))
    if nodes == 1:
        return notes
    if not chart.links:
        notes.append(f"No pair scores above {chart.style.thresholds[-1]:g}.")
    elif printed and len(chart.printed_links) < len(chart.links):
        notes.append("Of the links, only each large group's strongest to another is drawn.")
    elif len(chart.links) < chart.possible_links:
        strongest = "two strongest" if strongest_count(nodes) == 2 else "strongest"
        notes.append(
            f"{len(chart.links):,} of {chart.possible_links:,} links are drawn: "
            f"each node's {strongest}, and those that keep groups joined."
        )
    if chart.groups_parted:
        notes.append("Groups are moved apart.")
    return [*notes, f"Stress {chart.stress:.2f}."]


def map_method(chart: SimilarityMap) -> list[str]:
    styles = link_styles(chart.style.thresholds)
    looks = [style.name for style in styles]
    if chart.style.greyscale:
        looks[0] = "double"
    meanings = ", ".join(f"{look} {s.meaning}" for look, s in zip(looks, styles, strict=True))
    method = "stress majorisation"
    if len(chart.members) <= NEATO_UP_TO:
        method += ", as in Graphviz's neato,"
    return [
        f"Nodes are placed by {method} so that their distances grow with 1 - similarity.",
        f"Lines show similarity, after Huitfeldt and Sperberg-McQueen (2020): {meanings}.",
        *map_notes(chart),
        "(Stress is Kruskal's stress-1 against 1 - similarity; 0 would be exact.)",
    ]
