"""The `classify` command."""

from typing import Annotated, Any

from docsim_xml.cli.common import (
    GreyscaleOption,
    LabelColumnOption,
    LabelsOption,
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


@shared_options(without=("scheduler",))
def command(
    paths: Paths,
    labels: LabelsOption = None,
    label_column: LabelColumnOption = None,
    output: Outputs = None,
    width: WidthOption = FIGURE_WIDTH,
    greyscale: GreyscaleOption = False,
    recipe: Annotated[str | None, recipe_option("form")] = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Attribute documents to your labels: authors, hands, genres.

    Those that --labels leaves out get a label, where the evidence allows. For authorship, give
    --recipe style. -o writes the table (.csv .xlsx .json) or, with --unit 5000-words, a figure of
    the labels along each text (.svg .pdf .eps .png .tif .jpg).

    Example: docsim-xml classify testbed:poems testbed:paragraphs --labels testbed:poems/labels.csv
    """
    from docsim_xml.api.classify import Classification, classify

    check_outputs(output, Classification, save_recipe)
    result = classify(
        paths,
        labels,
        recipe,
        label_column=label_column,
        width=width,
        greyscale=greyscale,
        **options,
    )
    deliver(result, output, save_recipe, show=True)
