"""The report: one HTML file in which to explore a map, with no server and no network."""

import json
import zlib
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import BinaryIO

import numpy as np
from jinja2 import StrictUndefined, Template

from docsim_xml import __version__
from docsim_xml.errors import counted
from docsim_xml.explain.explanation import Explainer
from docsim_xml.output.figures import SimilarityMap
from docsim_xml.output.figures.legend import doubts
from docsim_xml.output.figures.map_words import place_notes
from docsim_xml.output.report.families import family_data
from docsim_xml.output.report.network import (
    EVERY_PAIR_UP_TO,
    NEIGHBOURS,
    carried_documents,
    map_data,
    neighbour_links,
    scored_pairs,
)
from docsim_xml.output.report.texts import excerpts
from docsim_xml.read.discover import OWN_OUTPUT
from docsim_xml.scoring.study import Study

_STYLES = ("page", "panel", "media")
_SCRIPTS = (
    "dom",
    "text",
    "corpus",
    "evidence",
    "labels",
    "map",
    "gestures",
    "panels",
    "pair",
    "main",
)


def write_report(study: Study, chart: SimilarityMap, stream: BinaryIO) -> None:
    """Write the page. It names documents as every result does, and holds no path of a file."""
    carried, links = carried_documents(chart), neighbour_links(chart)
    shown = excerpts(study, carried)
    pairs = scored_pairs(study, chart, links, carried)
    data = map_data(chart, links)
    data |= family_data(study, shown, np.array(pairs["a"], int), np.array(pairs["b"], int))
    data |= {
        "pairs": pairs,
        "carried": carried,
        "traits": ["; ".join(each.values()) for each in Explainer(study).forms(carried)],
        "shares": [each.share for each in shown.values()],
    }
    # In base64 no document's text can be taken for markup, and deflated it is a third as long.
    packed = zlib.compress(json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(), 4)
    script = "\n".join(['"use strict";', *(_source(f"{name}.js") for name in _SCRIPTS)])
    page = Template(_source("page.html"), autoescape=True, undefined=StrictUndefined).render(
        generator=f"{OWN_OUTPUT} {__version__}",
        chart=chart,
        map_notes=[*place_notes(chart), *doubts(chart.subject)],
        subject=chart.subject,
        study=study,
        counted=counted,
        neighbours=NEIGHBOURS,
        every_pair=len(chart.members) <= EVERY_PAIR_UP_TO,
        carried=len(carried),
        cut=sum(each.share < 1 for each in shown.values()),
        style="\n".join(_source(f"{name}.css") for name in _STYLES),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=b64encode(packed).decode(),
    )
    stream.write(page.encode())


def _source(name: str) -> str:
    return (files(__name__) / "assets" / name).read_text("utf-8")
