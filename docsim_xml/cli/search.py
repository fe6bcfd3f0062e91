"""The `search` command."""

from typing import Annotated, Any

from typer import Argument, Option

from docsim_xml.cli.common import (
    GreyscaleOption,
    Outputs,
    Paths,
    SaveRecipe,
    WidthOption,
    check_outputs,
    deliver,
    recipe_option,
    shared_options,
)
from docsim_xml.recipe.options import FIGURE_WIDTH


@shared_options(without=("label_by", "scheduler"))
def command(
    query: Annotated[
        str, Argument(metavar="QUERY", help="A file, with --unit FILE#ID, or a passage in quotes.")
    ],
    paths: Paths,
    output: Outputs = None,
    top: Annotated[int, Option(metavar="K", help="List the K nearest.")] = 10,
    width: WidthOption = FIGURE_WIDTH,
    greyscale: GreyscaleOption = False,
    recipe: Annotated[str | None, recipe_option("versions")] = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Find the documents most like a file or a typed passage.

    -o writes the list (.csv .xlsx .json) or a chart of it (.svg .pdf .eps .png .tif .jpg).

    Example: docsim-xml search "soaked in lime for several days" testbed:articles
    """
    from docsim_xml.api.search import Search, search

    check_outputs(output, Search, save_recipe)
    found = search(query, paths, recipe, top=top, width=width, greyscale=greyscale, **options)
    deliver(found, output, save_recipe)
