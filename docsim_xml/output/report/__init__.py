"""The report: one HTML file in which to explore a map, with no server and no network."""

import json
import zlib
from base64 import b64encode
from typing import BinaryIO

from docsim_xml.explain.evidence import Evidence
from docsim_xml.explain.labels import LabelContrast
from docsim_xml.explain.neighbours import EVERY_PAIR_UP_TO, NEIGHBOURS
from docsim_xml.output.figures import SimilarityMap
from docsim_xml.output.figures.corpus_words import doubts
from docsim_xml.output.figures.map_words import place_notes
from docsim_xml.output.labels import label_summary, verdict
from docsim_xml.output.pages import render
from docsim_xml.output.report.families import family_data
from docsim_xml.output.report.network import map_data, pair_data
from docsim_xml.scoring.study import Study

_ASSETS = (
    "map.css", "panel.css", "parts.js", "text.js", "corpus.js", "evidence.js", "labels.js",
    "map.js", "gestures.js", "slider.js", "panels.js", "pair.js", "main.js",
)  # fmt: skip
_COMPRESSION = 4
"""Higher levels take longer and save little."""


def write_report(
    study: Study,
    chart: SimilarityMap,
    evidence: Evidence,
    contrast: LabelContrast | None,
    stream: BinaryIO,
) -> None:
    """Write the page. It names documents as every result does, and holds no path of a file."""
    subject, shown = chart.subject, evidence.openings
    data = map_data(chart, evidence.links) | family_data(evidence)
    data |= {
        "pairs": pair_data(evidence.pairs),
        "carried": list(shown),
        "traits": ["; ".join(each.values()) for each in evidence.traits],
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
        findings=filter(None, [*doubts(subject), evidence.caveat, contrast and verdict(contrast)]),
        labels=contrast and label_summary(contrast),
        map_notes=place_notes(chart),
        neighbours=NEIGHBOURS,
        every_pair=len(chart.members) <= EVERY_PAIR_UP_TO,
        carried=len(shown),
        cut=sum(each.share < 1 for each in shown.values()),
        data=b64encode(zlib.compress(text.encode(), _COMPRESSION)).decode(),
    )
    stream.write(page.encode())
