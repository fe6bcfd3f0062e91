"""The `matrix` command."""

from typing import Any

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
    output: Outputs = None,
    recipe: RecipeOption = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Score every document against every other.

    Example: docsim-xml matrix testbed:poems -o scores.csv
    """
    from docsim_xml.api.matrix import Matrix, matrix

    check_outputs(output, Matrix, save_recipe)
    deliver(matrix(paths, recipe, **options), output, save_recipe)
