"""The documents nearest to a query, as the terminal shows them."""

from collections.abc import Iterable

from rich.console import Group, RenderableType

from docsim_xml.explain.explanation import Explanation
from docsim_xml.output.comparison import in_common
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table
from docsim_xml.scoring.search import Nearest


def shown_nearest(found: Nearest, explanations: Iterable[Explanation]) -> RenderableType:
    """Those that score above 0; the first few with a brief explanation."""
    documents, reasons = found.study.documents, map(in_common, explanations)
    rows = [
        (documents[number].shown_name, similarity, next(reasons, ""))
        for number, similarity in zip(found.documents, found.similarities, strict=True)
        if similarity > 0
    ]
    subject = f"{documents[found.query].shown_name} under {found.study.recipe}"
    if not rows:
        return safe(f"No document has anything in common with {subject}.")
    header = ("document", "similarity", "in common")
    table = shown_table(Table(header, rows), f"Nearest to {subject}")
    if len(rows) < len(found.documents):
        return Group(table, "No other has anything in common.")
    return table
