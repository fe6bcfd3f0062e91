"""The map as data: nodes with their places, and links."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from docsim_xml.errors import UsageError
from docsim_xml.output.figures.fitting import LINKS_UP_TO, fit
from docsim_xml.output.figures.layout import lay_out, stress
from docsim_xml.output.figures.links import Link, choose_links, link_styles
from docsim_xml.output.figures.subject import FEW_GROUPS, Floats, Integers, Points, Style, Subject

if TYPE_CHECKING:
    import networkx as nx

ALL_LINKS_UP_TO = 400  # documents


@dataclass(frozen=True, eq=False)
class SimilarityMap:
    """Every array has a row a node. Lengths are in points, and y runs down the page."""

    subject: Subject
    style: Style
    members: list[list[int]]
    group: Integers
    similarity: Floats
    places: Points
    radii: Floats
    links: list[Link]
    possible_links: int
    groups_parted: bool
    stress: float

    @property
    def positions(self) -> Floats:
        return np.column_stack([self.places.real, self.places.imag])

    @cached_property
    def printed_links(self) -> list[Link]:
        """Of a map too dense for `links`, only each large group's strongest to another group."""
        if len(self.members) <= LINKS_UP_TO or len(self.links) <= LINKS_UP_TO / 4:
            return self.links
        strongest: dict[int, Link] = {}
        for link in sorted(self.links, key=lambda link: link.similarity):
            one, other = self.group[[link.a, link.b]].tolist()
            if one != other and min(one, other) >= 0:
                strongest |= {group: link for group in (one, other) if group < FEW_GROUPS}
        return sorted(set(strongest.values()), key=lambda link: (-link.style, link))

    @cached_property
    def link_ends(self) -> tuple[Points, Points]:
        a, b = [link.a for link in self.printed_links], [link.b for link in self.printed_links]
        return self.places[a], self.places[b]

    def graph(self) -> "nx.Graph[int]":
        """The nodes and the drawn links, with attributes that any graph format can hold."""
        import networkx as nx

        subject = self.subject
        graph: nx.Graph[int] = nx.Graph(recipe=subject.recipe, stress=round(self.stress, 4))
        for node, documents in enumerate(self.members):
            graph.add_node(
                node,
                label=subject.name_of(documents),
                documents="\n".join(subject.names[document] for document in documents),
                count=len(documents),
                group=int(self.group[node]) + 1,
                x=round(float(self.places[node].real), 2),
                y=round(float(self.places[node].imag), 2),
            )
        styles = link_styles(self.style.thresholds)
        for a, b, similarity, style in self.links:
            graph.add_edge(a, b, similarity=similarity, style=styles[style].name)
        return graph


def check_size(documents: int, style: Style) -> None:
    """Refuse to draw every link of a large corpus; call it early to spare the scoring."""
    if style.links == "all" and documents > ALL_LINKS_UP_TO:
        raise UsageError(
            f"--links all draws at most {ALL_LINKS_UP_TO} documents, and there are {documents:,}. "
            "Leave it out to see each document's strongest links."
        )


def build_map(subject: Subject, style: Style) -> SimilarityMap:
    """Lay out a node for each distinct document, or with `links="all"` for each document."""
    check_size(len(subject.names), style)
    every = style.links == "all"
    members, similarity = subject.rows, subject.similarity
    if every:
        members = [[document] for document in range(len(subject.names))]
        similarity = similarity[np.ix_(subject.index, subject.index)]
    group = subject.group_of[[documents[0] for documents in members]]
    # An outlier is a group of its own; on a map of groups there are none to keep together.
    kin = np.where(group < 0, len(subject.groups) + np.arange(len(group)), group)
    kin *= not subject.node_is_group
    places, parted = lay_out(similarity, kin, part_groups=not every)
    parted |= len(subject.groups) > FEW_GROUPS and bool(kin.any()) and not every
    counts = np.array([len(documents) for documents in members])
    places, radii = fit(places, counts, kin, style.page_width, parted)
    links, possible = choose_links(similarity, kin, places, style.thresholds, every)
    return SimilarityMap(
        subject,
        style,
        members,
        group,
        similarity,
        places,
        radii,
        links,
        possible,
        parted,
        stress(similarity, places),
    )
