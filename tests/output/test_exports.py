"""Each export is read back by a library that had no part in writing it."""

import ast
import io
import json
import random
import struct
import time
import zipfile
from itertools import combinations
from xml.etree import ElementTree

import commonnexus
import dendropy
import gexfpy
import igraph
import numpy as np
import pytest
import skbio
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import squareform
from xsdata.formats.dataclass.parsers import XmlParser
from xsdata.formats.dataclass.parsers.config import ParserConfig

import docsim_xml
from docsim_xml.groups.grouping import Group
from docsim_xml.output import exports
from docsim_xml.output.figures import Subject

TEXTS = {
    'a&b"': "red sky at night",
    "<p> =1+1": "red sky at dawn",
    "Gray's Elegy, 1751": "red sky at night",
    "Été (brouillon); [v2]": "grey sea at dawn and noon",
    "tei:p_a\\Nb": "grey sea at dusk and noon",
    "1855/詩": "one word more",
}
NAMES = sorted(TEXTS)
QUOTED = [name.replace("'", "\u2019") for name in NAMES]
SUFFIXES = [*exports.GRAPH_WRITERS, *exports.MATRIX_WRITERS, *exports.TREE_WRITERS]


def jaccard(a, b):
    a, b = set(TEXTS[a].split()), set(TEXTS[b].split())
    return len(a & b) / len(a | b)


SIMILARITY = np.array([[jaccard(a, b) for b in NAMES] for a in NAMES])


def clustered(texts, **options):
    documents = {name: f"<p>{text}</p>" for name, text in texts.items()}
    return docsim_xml.cluster(documents, transform="words", measure="Js", **options)


@pytest.fixture(scope="module")
def result():
    return clustered(dict(sorted(TEXTS.items())), groups=3, labels={NAMES[0]: "odd & <end>"})


@pytest.fixture
def saved(result, tmp_path):
    return lambda suffix, result=result: result.save(tmp_path / f"out{suffix}")


def check_graph(result, groups, weights):
    assert groups == dict(result.table().rows)
    assert len(weights) == 3
    for (a, b), weight in weights.items():
        assert weight == pytest.approx(jaccard(a, b))
    assert sorted(weights.values()) == pytest.approx([3 / 5, 5 / 7, 1])


def test_igraph_reads_graphml(result, saved):
    graph = igraph.Graph.Read_GraphML(str(saved(".graphml")))
    # igraph leaves libxml2's spelling of an ampersand in ids, though not in labels.
    names = graph.vs["label"]
    assert [name.replace("&#38;", "&") for name in graph.vs["id"]] == names
    weights = {(names[edge.source], names[edge.target]): edge["weight"] for edge in graph.es}
    check_graph(result, dict(zip(names, graph.vs["group"], strict=True)), weights)
    assert graph.vs.find(label=NAMES[0])["category"] == "odd & <end>"
    assert len(set(zip(graph.vs["x"], graph.vs["y"], strict=True))) == len(NAMES)
    assert graph["recipe"] == "Js on words"


def test_gexfpy_reads_gexf(result, saved):
    # gexfpy looks for positions and colours in the wrong namespace, so it must pass them over.
    parser = XmlParser(ParserConfig(fail_on_unknown_properties=False))
    graph = parser.from_path(saved(".gexf"), gexfpy.Gexf).graph
    nodes = graph.nodes[0].node
    column = next(each.id for each in graph.attributes[0].attribute if each.title == "group")
    groups = {
        node.id: int(each.value)
        for node in nodes
        for each in node.attvalues[0].attvalue
        if each.for_value == column
    }
    check_graph(result, groups, {(e.source, e.target): e.weight for e in graph.edges[0].edge})
    assert sorted(node.label for node in nodes) == NAMES
    places = ElementTree.parse(saved(".gexf")).iter("{http://www.gexf.net/1.2draft/viz}position")
    assert len({(place.get("x"), place.get("y")) for place in places}) == len(NAMES)


def test_gexf_has_only_the_schemas_attributes_on_its_graph(saved):
    root = ElementTree.parse(saved(".gexf")).getroot()
    assert set(root.find("{*}graph").attrib) == {"defaultedgetype", "mode"}
    assert root.findtext("{*}meta/{*}description") == "Js on words"


def test_names_are_single_words_to_splitstree(saved):
    result = clustered({"l'aube": "a b", "lighthouse-1": "a c", "lighthouse_1": "a d"})
    rows = saved(".phy", result).read_text().splitlines()[1:]
    assert [row.split()[0] for row in rows] == ["l_aube", "lighthouse_1", "lighthouse_1~2"]
    assert "\n'l\u2019aube'\n'lighthouse-1'\n" in saved(".nex", result).read_text("utf-8")


def test_commonnexus_reads_nexus(saved):
    matrix = commonnexus.Nexus.from_file(saved(".nex")).DISTANCES.get_matrix()
    assert list(matrix) == QUOTED
    read = [[float(matrix[a][b]) for b in QUOTED] for a in QUOTED]
    assert read == pytest.approx(1 - SIMILARITY, abs=5e-7)


def test_scikit_bio_reads_phylip(saved):
    matrix = skbio.DistanceMatrix.read(str(saved(".phy")), format="phylip_dm")
    assert list(matrix.ids) == [
        "1855_詩",
        "_p___1_1",
        "Gray_s_Elegy__1751",
        "a&b_",
        "tei_p_a_Nb",
        "Ete__brouillon____v2_",
    ]
    assert matrix.data == pytest.approx(1 - SIMILARITY, abs=5e-7)


def test_dendropy_reads_newick(result, saved):
    tree = dendropy.Tree.get(data=saved(".nwk").read_text("utf-8"), schema="newick")
    taxa = {taxon.label: taxon for taxon in tree.taxon_namespace}
    assert sorted(taxa) == QUOTED
    apart = tree.phylogenetic_distance_matrix()
    heights, row = squareform(cophenet(result.grouping.linkage)), result.study.distinct.index
    for a, b in combinations(range(len(NAMES)), 2):
        read = apart(taxa[QUOTED[a]], taxa[QUOTED[b]])
        assert read == pytest.approx(2 * heights[row[a], row[b]], abs=1e-5)


def test_newick_of_a_tree_deeper_than_the_recursion_limit():
    size = 1500
    names = [f"d{n}" for n in range(size)]
    chain = np.array([[n and size + n - 1, n + 1, n + 1, n + 2] for n in range(size - 1)], float)
    group = Group(tuple(range(size)), 0, None, None)
    subject = Subject(
        names, names, np.eye(size), np.arange(size), [group], [()], "", "", linkage=chain
    )
    exports.write_newick(subject, stream := io.BytesIO())
    tree = skbio.TreeNode.read([stream.getvalue().decode()])
    assert sorted(tip.name for tip in tree.tips()) == sorted(names)
    assert tree.find("d0").depth() == size - 1


def test_npy_follows_its_specification(saved):
    data = saved(".npy").read_bytes()
    magic, length = struct.unpack_from("<8sH", data)
    assert magic == b"\x93NUMPY\x01\x00"
    header = ast.literal_eval(data[10 : 10 + length].decode())
    assert header == {"descr": "<f8", "fortran_order": False, "shape": (6, 6)}
    assert struct.unpack("<36d", data[10 + length :]) == pytest.approx(SIMILARITY.ravel())


def test_npz_holds_the_names_and_needs_no_pickle(saved):
    with np.load(saved(".npz"), allow_pickle=False) as arrays:
        assert arrays["names"].tolist() == NAMES
        assert arrays["recipe"] == "Js on words"
        assert arrays["similarity"] == pytest.approx(SIMILARITY)
    with zipfile.ZipFile(saved(".npz")) as archive:
        assert archive.read("similarity.npy") == saved(".npy").read_bytes()


def test_distances_are_rounded_as_python_rounds_them(saved):
    draw = random.Random(7)
    texts = {f"d{n:02}": " ".join(f"w{draw.randrange(90)}" for _ in range(60)) for n in range(40)}
    result = clustered(texts)
    read = np.loadtxt(saved(".phy", result), skiprows=1, usecols=range(1, 41))
    index = result.study.distinct.index
    assert np.abs(1 - result.study.distinct_matrix[np.ix_(index, index)] - read).max() < 5.001e-7


def test_names_that_a_format_would_confuse_stay_apart(saved):
    names = ["A b", "a b", "a b~2", "a_b", "x\x01", "x\n"]
    result = clustered({name: f"word{n} shared" for n, name in enumerate(names)})
    tree = dendropy.Tree.get(data=saved(".nwk", result).read_text("utf-8"), schema="newick")
    assert {"A b", "a b~2", "a b~3", "a_b"} < {taxon.label for taxon in tree.taxon_namespace}
    assert len(tree.taxon_namespace) == 6
    assert len(commonnexus.Nexus.from_file(saved(".nex", result)).DISTANCES.get_matrix()) == 6
    assert skbio.DistanceMatrix.read(str(saved(".phy", result)), "phylip_dm").shape == (6, 6)
    for suffix in exports.GRAPH_WRITERS:
        assert len(ElementTree.parse(saved(suffix, result)).findall(".//{*}node")) == 6


def test_the_graph_numbers_groups_and_outliers_as_the_table_does():
    result = clustered(TEXTS | {"zero": "nothing alike"})
    assert len(result.outliers) == 2
    assert dict(result.graph().nodes(data="group")) == dict(result.table().rows)


def test_documents_that_are_all_alike(saved):
    result = clustered({"a": "same", "b": "same"})
    assert saved(".nwk", result).read_text() == "('a':0,'b':0);\n"
    assert igraph.Graph.Read_GraphML(str(saved(".graphml", result))).es["weight"] == [1]


def test_same_input_same_bytes_on_another_day(cli, tmp_path, monkeypatch):
    def written(stem):
        outputs = [part for suffix in SUFFIXES for part in ("-o", stem + suffix)]
        assert cli("cluster", "testbed:poems", "--transform", "p", *outputs).status == 0
        return [(tmp_path / (stem + suffix)).read_bytes() for suffix in SUFFIXES]

    first, next_year, strftime = written("first"), time.localtime(time.time() + 4e7), time.strftime
    monkeypatch.setattr(time, "localtime", lambda *_: next_year)
    monkeypatch.setattr(time, "strftime", lambda form, *_: strftime(form, next_year))
    assert written("second") == first


def test_matrix_writes_the_same_distances_as_cluster(cli, tmp_path):
    for command in ("matrix", "cluster"):
        assert cli(command, "testbed:poems", "--transform", "p", "-o", f"{command}.nex").status == 0
    assert (tmp_path / "matrix.nex").read_bytes() == (tmp_path / "cluster.nex").read_bytes()


def test_json(result, saved):
    read = json.loads(saved(".json").read_text("utf-8"))
    assert [(row["document"], row["group"]) for row in read["rows"]] == list(result.table().rows)
    assert [group["size"] for group in read["groups"]] == [3, 2, 1]
    assert read["recipe"] == "Js on words"


def test_pandas(result):
    frame = result.to_pandas()
    assert frame["document"].tolist() == NAMES
    assert frame.groupby("group")["document"].agg(list).tolist() == result.groups


def test_jupyter_shows_names_as_text(result):
    import lxml.html

    page = lxml.html.fragment_fromstring(result._repr_html_(), create_parent=True)
    assert page.find(".//svg") is not None
    assert all(name in page.text_content() for name in NAMES)
    assert page.find(".//p") is None
