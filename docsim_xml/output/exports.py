"""Files for other programs: graphs for Gephi, distances for SplitsTree, trees and arrays."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, BinaryIO
from unicodedata import normalize

import numpy as np

from docsim_xml import __version__
from docsim_xml.output.scores import score_cells
from docsim_xml.output.tables import distinct
from docsim_xml.read.discover import OWN_OUTPUT
from docsim_xml.scoring.matrix import matrix_rows
from docsim_xml.scoring.study import Study

if TYPE_CHECKING:
    from docsim_xml.output.figures import SimilarityMap, Subject

_GENERATOR = f"{OWN_OUTPUT} {__version__}"
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
_GEPHI_SCALE = 3  # Gephi's units to a point
_STRICT_PHYLIP_WIDTH = 10


def _printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def _distinct(names: Iterable[str], key: Callable[[str], str] = str) -> list[str]:
    return distinct(map(_printable, names), key)


def quoted(names: Iterable[str]) -> list[str]:
    """As NEXUS and Newick quote them. Their readers ignore letter case.

    SplitsTree ends a name at a doubled quote, so an apostrophe becomes a typographic one.
    """
    plain = (name.replace("'", "\u2019") for name in names)
    return [f"'{name}'" for name in _distinct(plain, str.casefold)]


def document_graph(chart: SimilarityMap) -> Any:
    """The map as a networkx graph with a node for each document, keyed by its name.

    Documents that share a node of the map lie within it, each linked to the first. On a map
    of groups, each group is a node under the name of its typical member.
    """
    import networkx as nx

    subject = chart.subject
    names = _distinct(subject.names)
    numbers = (subject.group_of + 1).tolist()
    graph = nx.Graph(generator=_GENERATOR, recipe=_printable(subject.recipe))
    for node, members in enumerate(chart.members):
        shown = members[:1] if subject.node_is_group else members
        for rank, document in enumerate(shown):
            offset = (rank / len(shown)) ** 0.5 * np.exp(1j * _GOLDEN_ANGLE * rank)
            place = _GEPHI_SCALE * complex(chart.places[node] + chart.radii[node] * offset)
            graph.add_node(
                names[document],
                label=_printable(subject.titles[document]),
                typical=document in subject.typical,
                x=round(place.real, 2),
                y=round(-place.imag, 2),  # Gephi's y runs upwards.
                size=round(_GEPHI_SCALE * float(chart.radii[node]) / len(shown) ** 0.5, 2),
            )
            if numbers[document]:
                graph.nodes[names[document]]["group"] = numbers[document]
            if subject.node_is_group:
                graph.nodes[names[document]]["documents"] = len(members)
            elif subject.labels and (label := subject.labels[document]):
                graph.nodes[names[document]]["category"] = _printable(label)
            if rank:
                graph.add_edge(names[members[0]], names[document], weight=1.0)
    for link in chart.links:
        ends = (names[chart.members[end][0]] for end in (link.a, link.b))
        graph.add_edge(*ends, weight=round(link.similarity, 9))
    return graph


def _colour(node: dict[str, Any]) -> dict[str, int]:
    from docsim_xml.output.figures.palette import group_colours

    colour = group_colours(node.get("group", 0) - 1).node
    return dict(zip("rgb", bytes.fromhex(colour[1:]), strict=True))


def write_graphml(chart: SimilarityMap, stream: BinaryIO) -> None:
    from networkx import write_graphml_xml

    graph = document_graph(chart)
    for node in graph.nodes.values():
        node |= _colour(node)
    write_graphml_xml(graph, stream, named_key_ids=True)


def write_gexf(chart: SimilarityMap, stream: BinaryIO) -> None:
    from xml.etree.ElementTree import SubElement

    from networkx.readwrite.gexf import GEXFWriter

    graph = document_graph(chart)
    for node in graph.nodes.values():
        node["viz"] = {
            "position": {"x": node.pop("x"), "y": node.pop("y"), "z": 0.0},
            "size": node.pop("size"),
            "color": _colour(node) | {"a": 1.0},
        }
    writer = GEXFWriter(graph)
    meta = writer.xml.find("meta")
    meta.attrib.clear()  # Today's date would make each day's file differ.
    meta.find("creator").text = _GENERATOR
    SubElement(meta, "description").text = graph.graph["recipe"]
    writer.xml.find("graph").attrib.pop("name", None)  # networkx adds it, against the schema.
    writer.write(stream)


def _write_distances(study: Study, names: Iterable[str], stream: BinaryIO) -> None:
    for name, row in zip(names, matrix_rows(study), strict=True):
        stream.write(name.encode() + score_cells(1 - row, b" ").tobytes() + b"\n")


def nexus_taxa(remark: str, labels: Collection[str]) -> list[str]:
    """The lines with which a NEXUS file opens."""
    taxa = ["BEGIN TAXA;", f"DIMENSIONS NTAX={len(labels)};", "TAXLABELS", *labels, ";", "END;"]
    return ["#NEXUS", f"[{_GENERATOR}. {remark}]", *taxa]


def write_nexus(study: Study, stream: BinaryIO) -> None:
    names = quoted(study.names)
    recipe = _printable(str(study.recipe)).translate(str.maketrans("[]", "()"))
    head = nexus_taxa(f"Distances are 1 - similarity under {recipe}.", names)
    head += ["BEGIN DISTANCES;", f"DIMENSIONS NTAX={len(names)};"]
    head += ["FORMAT LABELS DIAGONAL TRIANGLE=BOTH;", "MATRIX\n"]
    stream.write("\n".join(head).encode())
    _write_distances(study, names, stream)
    stream.write(b";\nEND;\n")


def _bare(name: str) -> str:
    """A name that SplitsTree reads whole. It stops at NEXUS punctuation and at Latin-1 letters."""
    unaccented = re.sub("[\xc0-\xff]", lambda letter: normalize("NFD", letter[0])[0], name)
    return re.sub(r"""^#|[\s()\[\]{}/\\,;:=*'"`+<>\x7f-\xff-]""", "_", unaccented)


def write_phylip(study: Study, stream: BinaryIO) -> None:
    """The format has no quoting, so what would end a name becomes an underscore."""
    names = _distinct(map(_bare, study.names), str.casefold)
    stream.write(f"{len(names)}\n".encode())
    _write_distances(study, (name.ljust(_STRICT_PHYLIP_WIDTH) for name in names), stream)


def write_npy(study: Study, stream: BinaryIO) -> None:
    header = {"descr": "<f8", "fortran_order": False, "shape": (len(study.names),) * 2}
    np.lib.format.write_array_header_1_0(stream, header)
    stream.writelines(row.astype("<f8").tobytes() for row in matrix_rows(study))


def write_npz(study: Study, stream: BinaryIO) -> None:
    from zipfile import ZipFile, ZipInfo

    with ZipFile(stream, "w") as archive:
        for name, value in (("names", study.names), ("recipe", str(study.recipe))):
            with archive.open(ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, np.array(value))
        with archive.open(ZipInfo("similarity.npy"), "w", force_zip64=True) as member:
            write_npy(study, member)  # type: ignore[arg-type]


def write_newick(subject: Subject, stream: BinaryIO) -> None:
    """The dendrogram. On a map of groups, each tip is a group's typical member."""
    from docsim_xml.output.figures.tree import Tree

    tree, names = Tree(subject), quoted(subject.names)
    parts = []
    # A stack, since a tree may be deeper than Python can recurse.
    waiting: list[str | int] = [";\n", tree.root]
    while waiting:
        branch = waiting.pop()
        if isinstance(branch, str):
            parts.append(branch)
        elif children := tree.children[branch]:
            left, right = (max(0, tree.height[branch] - tree.height[each]) for each in children)
            waiting += [f":{right:.6f})", children[1], f":{left:.6f},", children[0], "("]
        elif len(documents := subject.rows[branch]) == 1 or subject.node_is_group:
            parts.append(names[documents[0]])
        else:
            parts.append("(" + ",".join(f"{names[each]}:0" for each in documents) + ")")
    stream.write("".join(parts).encode())


NEWICK_SUFFIXES, NEXUS_SUFFIXES = (".nwk", ".newick", ".tre"), (".nex", ".nexus")
GRAPH_WRITERS = {".graphml": write_graphml, ".gexf": write_gexf}
TREE_WRITERS = dict.fromkeys(NEWICK_SUFFIXES, write_newick)
MATRIX_WRITERS = {
    **dict.fromkeys(NEXUS_SUFFIXES, write_nexus),
    **dict.fromkeys((".phy", ".phylip"), write_phylip),
    ".npy": write_npy,
    ".npz": write_npz,
}
