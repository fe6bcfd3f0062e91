"""The `classify` command."""

from typing import Any

from docsim_xml.cli.common import (
    LabelsOption,
    Outputs,
    Paths,
    RecipeOption,
    SaveRecipe,
    check_outputs,
    deliver,
    shared_options,
)


@shared_options(without=("scheduler",))
def command(
    paths: Paths,
    labels: LabelsOption = None,
    output: Outputs = None,
    recipe: RecipeOption = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Give each unlabelled document the label of its nearest neighbour.

    Example: docsim-xml classify testbed:poems testbed:paragraphs --labels testbed:poems/labels.csv
    """
    from docsim_xml.api.classify import Classification, classify

    check_outputs(output, Classification, save_recipe)
    deliver(classify(paths, labels, recipe, **options), output, save_recipe)
