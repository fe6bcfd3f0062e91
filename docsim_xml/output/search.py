"""The documents nearest to a query, for the terminal and as a chart."""

from collections.abc import Iterable

from rich.console import Group, RenderableType

from docsim_xml.explain.explanation import Explanation
from docsim_xml.output.comparison import in_common
from docsim_xml.output.figures import Figure, Style, draw_ranking
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table
from docsim_xml.recipe.files import recipe_toml
from docsim_xml.scoring.search import Nearest


def ranking_picture(found: Nearest, style: Style) -> Figure:
    study, query = found.study, found.query.shown_name
    names = [study.documents[each].shown_name for each in found.documents]
    recipe, skipped = (str(study.recipe), recipe_toml(study.recipe)), len(study.corpus.skipped)
    return draw_ranking(query, names, found.similarities, *recipe, style, skipped)


def shown_nearest(found: Nearest, explanations: Iterable[Explanation]) -> RenderableType:
    """Those that score above 0; the first few with a brief explanation."""
    documents, reasons = found.study.documents, map(in_common, explanations)
    rows = [
        (documents[number].shown_name, similarity, next(reasons, ""))
        for number, similarity in zip(found.documents, found.similarities, strict=True)
        if similarity > 0
    ]
    subject = f"{found.query.shown_name} under {found.study.recipe}"
    if not rows:
        return safe(f"No document has anything in common with {subject}.")
    header = ("document", "similarity", "in common")
    table = shown_table(Table(header, rows), f"Nearest to {subject}")
    if len(rows) < len(found.documents):
        return Group(table, "No other has anything in common.")
    return table
