"""The formats in which a collation is a document, and no table."""

from collections.abc import Callable

from docsim_xml.collate.diff import Collation
from docsim_xml.output.diff.summary import Summary
from docsim_xml.output.diff.terminal import report, without_colour
from docsim_xml.read.discover import OWN_OUTPUT


def _page(collation: Collation, summary: Summary) -> str:
    from docsim_xml.output.diff.page import page

    return page(collation, summary)


def _apparatus(collation: Collation, summary: Summary) -> str:
    from docsim_xml.output.diff.apparatus import apparatus

    return apparatus(collation, summary.conventions)


def _plain(collation: Collation, summary: Summary) -> str:
    return f"{OWN_OUTPUT}\n\n{without_colour(report(collation, summary, brief=False))}\n"


DOCUMENTS: dict[str, Callable[[Collation, Summary], str]] = {
    ".html": _page,
    ".htm": _page,
    ".xml": _apparatus,
    ".tei": _apparatus,
    ".txt": _plain,
}
