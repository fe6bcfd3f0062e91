"""The report: one HTML file in which to explore a map, with no server and no network."""

import json
import zlib
from base64 import b64encode
from typing import BinaryIO

import numpy as np

from docsim_xml.explain.explanation import Explainer
from docsim_xml.explain.labels import LabelContrast
from docsim_xml.explain.neighbours import (
    EVERY_PAIR_UP_TO,
    NEIGHBOURS,
    neighbour_links,
    scored_pairs,
)
from docsim_xml.output.figures import SimilarityMap
from docsim_xml.output.figures.corpus_words import doubts
from docsim_xml.output.figures.map_words import place_notes
from docsim_xml.output.labels import label_summary, verdict
from docsim_xml.output.pages import render
from docsim_xml.output.report.families import family_data
from docsim_xml.output.report.network import carried_documents, map_data, pair_data
from docsim_xml.output.report.texts import excerpts
from docsim_xml.scoring.study import Study

_ASSETS = (
    "map.css", "panel.css", "parts.js", "text.js", "corpus.js", "evidence.js", "labels.js",
    "map.js", "gestures.js", "slider.js", "panels.js", "pair.js", "main.js",
)  # fmt: skip
_COMPRESSION = 4
"""Higher levels take longer and save little."""


def write_report(
    study: Study, chart: SimilarityMap, contrast: LabelContrast | None, stream: BinaryIO
) -> None:
    """Write the page. It names documents as every result does, and holds no path of a file."""
    subject, carried = chart.subject, carried_documents(chart)
    links = neighbour_links(chart.similarity, [(link.a, link.b) for link in chart.links])
    firsts = np.array([members[0] for members in chart.members])
    behind = links._replace(a=firsts[links.a], b=firsts[links.b])
    # A map of groups knows only the scores between them.
    pairs = scored_pairs(study, behind, among=carried if subject.node_is_group else ())
    shown = excerpts(study, carried)
    data = map_data(chart, links) | family_data(study, shown, pairs.links.a, pairs.links.b)
    data |= {
        "pairs": pair_data(pairs),
        "carried": carried,
        "traits": ["; ".join(each.values()) for each in Explainer(study).forms(carried)],
        "shares": [each.share for each in shown.values()],
    }
    # In base64 no document's text can be taken for markup, and deflated it is a third as long.
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    page = render(
        "report/page.html.jinja",
        [f"report/assets/{name}" for name in _ASSETS],
        chart=chart,
        subject=subject,
        study=study,
        findings=[*doubts(subject), *([verdict(contrast)] if contrast else [])],
        labels=contrast and label_summary(contrast),
        map_notes=place_notes(chart),
        neighbours=NEIGHBOURS,
        every_pair=len(chart.members) <= EVERY_PAIR_UP_TO,
        carried=len(carried),
        cut=sum(each.share < 1 for each in shown.values()),
        data=b64encode(zlib.compress(text.encode(), _COMPRESSION)).decode(),
    )
    stream.write(page.encode())
