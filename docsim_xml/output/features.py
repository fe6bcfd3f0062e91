"""Features and their counts, as the terminal shows them."""

from collections.abc import Sequence

from rich.console import RenderableType

from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import shown_table
from docsim_xml.recipe.options import Recipe

HEADER = ("feature", "count")
_MOST_SHOWN = 200


def shown_features(totals: Sequence[tuple[str, int]], recipe: Recipe) -> RenderableType:
    transforms = recipe.name or recipe.families[0].transform
    total = sum(count for _, count in totals)
    title = f"{total:,} features under {transforms}, {len(totals):,} distinct"
    if len(totals) > _MOST_SHOWN:
        title += f" (the first {_MOST_SHOWN}; -o FILE.csv has all)"
    return shown_table(Table(HEADER, totals), title, _MOST_SHOWN)
