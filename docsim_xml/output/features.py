"""Features and their counts, as the terminal shows them."""

from collections.abc import Sequence

from rich.console import RenderableType

from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, shown_table
from docsim_xml.recipe.options import Recipe

HEADER = ("feature", "count")
_MOST_SHOWN = 200


def shown_features(totals: Sequence[tuple[str, int]], recipe: Recipe) -> RenderableType:
    transforms = recipe.name or recipe.families[0].transform
    total = sum(count for _, count in totals)
    title = f"{total:,} features under {transforms}, {len(totals):,} distinct"

    def view(count: int) -> RenderableType:
        rest = f" (the first {count}; -o FILE.csv has all)" if len(totals) > count else ""
        return shown_table(Table(HEADER, totals), title + rest, count)

    return Screenful(view, min(len(totals), _MOST_SHOWN), is_data=True)
