"""The `compare` command."""

from typing import Annotated, Any

from typer import Argument

from docsim_xml.cli.common import (
    Outputs,
    SaveRecipe,
    check_outputs,
    deliver,
    recipe_option,
    shared_options,
)


@shared_options(without=("label_by", "scheduler"))
def command(
    a: Annotated[str, Argument(metavar="A", help="A file, or with --unit FILE#ID.")],
    b: Annotated[str, Argument(metavar="B", help="Another.")],
    output: Outputs = None,
    recipe: Annotated[str | None, recipe_option()] = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Score two documents, and show what they share and what not.

    With no recipe, transform or measure it shows several. -o writes the scores (.csv .xlsx), or
    the scores with all their evidence (.json).

    Example: docsim-xml compare testbed:articles/tide-1 testbed:articles/tide-2
    """
    from docsim_xml.api.compare import Comparison, compare

    check_outputs(output, Comparison, save_recipe)
    deliver(compare(a, b, recipe, **options), output, save_recipe)
