"""The formats in which a collation is a document, and no table."""

from collections.abc import Callable

from docsim_xml.collate.tradition import Tradition
from docsim_xml.output.collation.apparatus import apparatus
from docsim_xml.output.collation.exports import newick, nexus
from docsim_xml.output.exports import NEWICK_SUFFIXES, NEXUS_SUFFIXES


def _page(tradition: Tradition) -> str:
    from docsim_xml.output.collation.page import page

    return page(tradition)


DOCUMENTS: dict[str, Callable[[Tradition], str]] = {
    **dict.fromkeys((".html", ".htm"), _page),
    **dict.fromkeys((".xml", ".tei"), apparatus),
    **dict.fromkeys(NEWICK_SUFFIXES, newick),
    **dict.fromkeys(NEXUS_SUFFIXES, nexus),
}
