"""The map as data: nodes with their places on the page, links, and the groups that are shaded."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from docsim_xml.arrays import Floats, Ints, Points
from docsim_xml.errors import UsageError
from docsim_xml.groups.places import Layout, lay_out
from docsim_xml.groups.territories import territories
from docsim_xml.output.figures.fitting import fit
from docsim_xml.output.figures.links import Link, choose_links, count_links
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.subject import Subject

ALL_LINKS_UP_TO = 400  # documents; neato then takes seconds, and the lines hide the nodes
_DENSE = 1200  # nodes; more lie too close for a link between neighbours to be seen
_LINKS_WHEN_DENSE = 300  # So few still show.


@dataclass(frozen=True, eq=False)
class SimilarityMap:
    """Every array has a row a node. Lengths are in points, and y runs down the page."""

    subject: Subject
    style: Style
    members: list[list[int]]
    similarity: Floats
    layout: Layout
    places: Points
    radii: Floats

    @cached_property
    def group(self) -> Ints:
        """Each node's place in the subject's groups, or -1."""
        return self.subject.group_of[[documents[0] for documents in self.members]]

    @cached_property
    def new_nodes(self) -> list[int]:
        return self.nodes_with(self.subject.new)

    def nodes_with(self, documents: frozenset[int]) -> list[int]:
        return [node for node, own in enumerate(self.members) if not documents.isdisjoint(own)]

    @cached_property
    def shaded(self) -> dict[int, Ints]:
        """The groups that are stable and do lie together, each with the nodes in its shade."""
        if self.subject.node_is_group or not self.subject.has_groups:
            return {}
        together, groups = territories(self.layout.places, self.group), self.subject.groups
        return {number: nodes for number, nodes in together.items() if groups[number].is_stable}

    @property
    def nodes_in_shades(self) -> int:
        return sum(map(len, self.shaded.values()))

    @cached_property
    def unshaded(self) -> list[int]:
        """The other groups, which only their nodes show."""
        if self.subject.node_is_group or not self.subject.has_groups:
            return []
        return sorted(set(range(len(self.subject.groups))) - set(self.shaded))

    @cached_property
    def possible_links(self) -> int:
        """The number of pairs above the last threshold."""
        return count_links(self.similarity, self.style.thresholds)

    @cached_property
    def links(self) -> list[Link]:
        every = self.style.links == "all"
        return choose_links(self.similarity, self.layout.places, self.style.thresholds, every)

    @cached_property
    def printed_links(self) -> list[Link]:
        """Empty if the map is too dense for them."""
        too_dense = len(self.members) > _DENSE and self.possible_links > _LINKS_WHEN_DENSE
        return [] if too_dense else self.links

    @cached_property
    def link_ends(self) -> tuple[Points, Points]:
        a, b = [link.a for link in self.printed_links], [link.b for link in self.printed_links]
        return self.places[a], self.places[b]


def check_size(documents: int, style: Style) -> None:
    """Refuse to draw every link of a large corpus; call it early to spare the scoring."""
    if style.links == "all" and documents > ALL_LINKS_UP_TO:
        raise UsageError(
            f"--links all draws at most {ALL_LINKS_UP_TO} documents, and there are {documents:,}. "
            "Leave it out to see each document's strongest links."
        )


def build_map(subject: Subject, style: Style) -> SimilarityMap:
    """A node for each distinct document, or with `links="all"` for each document."""
    check_size(len(subject.names), style)
    every = style.links == "all"
    members, similarity = subject.rows, subject.similarity
    if every:
        members = [[document] for document in range(len(subject.names))]
        similarity = similarity[np.ix_(subject.index, subject.index)]
    copies = np.array([len(documents) for documents in members])
    layout = lay_out(similarity, copies, always_neato=every)
    places, radii = fit(layout, style)
    return SimilarityMap(subject, style, members, similarity, layout, places, radii)
