"""The `pairs` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import (
    AgainstOption,
    Outputs,
    Paths,
    SaveRecipe,
    check_outputs,
    deliver,
    recipe_option,
    shared_options,
)


@shared_options()
def command(
    paths: Paths,
    min: Annotated[
        float | None,
        Option(metavar="S", help="Leave out scores below S; by default, what chance gives."),
    ] = None,
    top: Annotated[int | None, Option(metavar="K", help="List each document's K nearest.")] = None,
    against: AgainstOption = None,
    across_files: Annotated[
        bool, Option("--across-files", help="Leave out pairs within one file.")
    ] = False,
    min_words: Annotated[int, Option(metavar="N", help="Leave out shorter documents.")] = 0,
    places: Annotated[bool, Option("--places", help="Add files and lines to the CSV.")] = False,
    text: Annotated[bool, Option("--text", help="Add the places and the whole texts.")] = False,
    output: Outputs = None,
    recipe: Annotated[str | None, recipe_option("versions")] = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """List every similar pair, exactly, even in a whole archive.

    With --unit p it finds repeated paragraphs. -o writes all pairs (.csv .xlsx .json).

    Example: docsim-xml pairs testbed:articles --unit p --min 0.8
    """
    from docsim_xml.api.pairs import Pairs, pairs

    check_outputs(output, Pairs, save_recipe)
    found = pairs(
        paths, recipe, min=min, top=top, against=against or None, across_files=across_files,
        min_words=min_words, places=places, text=text, **options,
    )  # fmt: skip
    deliver(found, output, save_recipe)
