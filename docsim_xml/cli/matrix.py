"""The `matrix` command."""

from typing import Annotated, Any

from docsim_xml.cli.common import (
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
    output: Outputs = None,
    recipe: Annotated[str | None, recipe_option("form")] = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Score every document against every other.

    -o writes the whole table (.csv .xlsx .json), distances for SplitsTree (.nex .phy), or an array
    (.npy .npz).

    Example: docsim-xml matrix testbed:poems -o scores.csv
    """
    from docsim_xml.api.matrix import Matrix, matrix

    check_outputs(output, Matrix, save_recipe)
    deliver(matrix(paths, recipe, **options), output, save_recipe)
