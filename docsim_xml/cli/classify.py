"""The `classify` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import (
    LabelColumnOption,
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
    label_column: LabelColumnOption = None,
    output: Outputs = None,
    width: Annotated[float, Option(metavar="MM", help="The figure's width in print.")] = 170,
    greyscale: Annotated[bool, Option("--greyscale", help="Draw without colour.")] = False,
    recipe: RecipeOption = None,
    save_recipe: SaveRecipe = None,
    **options: Any,
) -> None:
    """Label the unlabelled documents, where the evidence allows.

    For authorship, give --recipe style. With --unit 5000-words the attribution rolls along each
    text, and -o FILE.svg (.pdf, .png...) draws it.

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
    deliver(result, output, save_recipe)
