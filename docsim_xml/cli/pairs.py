"""The `pairs` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import (
    Outputs,
    Paths,
    RecipeOption,
    SaveRecipe,
    check_outputs,
    deliver,
    shared_options,
)


@shared_options()
def command(
    paths: Paths,
    min: Annotated[
        float | None, Option(metavar="S", help="Each pair from S up; by default, above chance.")
    ] = None,
    top: Annotated[int | None, Option(metavar="K", help="Each document's K nearest.")] = None,
    against: Annotated[
        list[str] | None, Option(metavar="PATH", help="Pair with this corpus, not each other.")
    ] = None,
    across_files: Annotated[
        bool, Option("--across-files", help="Leave out pairs within one file.")
    ] = False,
    min_words: Annotated[int, Option(metavar="N", help="Leave out shorter documents.")] = 0,
    places: Annotated[bool, Option("--places", help="Add files and lines to the CSV.")] = False,
    text: Annotated[bool, Option("--text", help="Add the places and the whole texts.")] = False,
    output: Outputs = None,
    recipe: RecipeOption = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """List every similar pair, exactly, even in a whole archive.

    Example: docsim-xml pairs testbed:articles --unit p --min 0.8
    """
    from docsim_xml.api.pairs import Pairs, pairs

    check_outputs(output, Pairs, save_recipe)
    found = pairs(
        paths, recipe, min=min, top=top, against=against or None, across_files=across_files,
        min_words=min_words, places=places, text=text, **options,
    )  # fmt: skip
    deliver(found, output, save_recipe)
