"""How true the maps are, the map's speed against neato, and each picture's against the map."""

import pygraphviz
from common import DOCSIM, corpus, race, report
from figure_tools import node_places, parse, rank_correlation, share_kept

import docsim_xml
from docsim_xml.output import figures


def as_drawn():
    """From the nodes in the SVG, and not by the product's own count."""
    verse = [
        docs for docs in sorted(corpus("verse").glob("*/docs")) if len([*docs.iterdir()]) > 100
    ]
    forms = [corpus(name) / "docs" for name in ("forms-english", "forms-petrarch")]
    for docs in [*forms, *verse]:
        result = docsim_xml.cluster(docs, "form")
        drawn = result.grouping.similarity, node_places(parse(result.figure))
        report(f"map of {docs.parent.name}: five nearest kept", share_kept(*drawn), 0.6)
        report(f"map of {docs.parent.name}: rank correlation", rank_correlation(*drawn), 0.65)


def against_neato():
    """Both start from the scores of 300 distinct sonnets, and end with SVG."""
    files = sorted(corpus("sonnets-spanish").rglob("*.xml"))[:300]
    subject = docsim_xml.cluster(files, transform="chars", ngrams=2, measure="Js")._subject
    scores = subject.similarity
    assert len(scores) == 300
    nodes = [f'{node} [label="{name}"]' for node, name in enumerate(subject.names)]
    edges = [
        f"{a} -- {b} [len={1 + 5 * (1 - scores[a, b]):.3f}"
        + ("]" if scores[a, b] > 0.3 else ", style=invis]")
        for a in range(300)
        for b in range(a)
    ]
    source = "\n".join(["graph {", *nodes, *edges, "}"])

    def ours():
        figures.draw_map(figures.build_map(subject, figures.Style())).render(".svg")

    def neato(*options):
        graph = pygraphviz.AGraph(string=source)
        return lambda: graph.draw(format="svg", prog="neato", args=" ".join(options))

    seconds = race({"ours": ours}, 5)["ours"]
    peers = {"labels apart, as ours are": neato("-Goverlap=false"), "labels overlapping": neato()}
    for name, theirs in race(peers, 1).items():
        detail = f"{seconds:.2f} s against {theirs:.1f} s"
        report(f"map of 300, times faster than neato ({name})", theirs / seconds, 20, detail=detail)


def against_the_plain_command():
    plain = [*DOCSIM, "cluster", corpus("versions-whitman") / "docs"]
    jobs = {
        f"map{suffix}": ["-o", f"map{suffix}"]
        for suffix in (".svg", ".pdf", ".eps", ".png", ".tif", ".jpg")
    }
    for picture in ("heatmap", "dendrogram", "scores"):
        for name in (f"{picture}.svg", f"{picture}.png"):
            jobs[name] = ["--figure", picture, "-o", name]
    best = race({name: [*plain, *options] for name, options in jobs.items()}, 2)
    base = best.pop("map.svg")
    for name, seconds in best.items():
        detail = f"{seconds:.2f} s against {base:.2f} s"
        report(f"{name} of 330, times map.svg", seconds / base, 2, at_most=True, detail=detail)


if __name__ == "__main__":
    as_drawn()
    against_neato()
    against_the_plain_command()
