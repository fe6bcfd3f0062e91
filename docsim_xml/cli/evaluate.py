"""The `evaluate` command."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import (
    LabelColumnOption,
    LabelsOption,
    Outputs,
    Paths,
    check_outputs,
    deliver,
    shared_options,
)

_Several = list[str] | None


@shared_options(without=("transform", "measure", "names", "scheduler"))
def command(
    paths: Paths,
    labels: LabelsOption = None,
    label_column: LabelColumnOption = None,
    output: Outputs = None,
    recipe: Annotated[_Several, Option(metavar="NAME", help="Rank this recipe too.")] = None,
    transform: Annotated[_Several, Option(metavar="NAME", help="Rank this transform too.")] = None,
    measure: Annotated[_Several, Option(metavar="NAME", help="Rank this measure too.")] = None,
    sample: Annotated[int | None, Option(metavar="N", help="Judge by at most N documents.")] = None,
    save_recipe: Annotated[
        Path | None, Option(metavar="FILE", help="Save the best as a .toml recipe.")
    ] = None,
    **options: Any,
) -> None:
    """Rank recipes by how well they agree with your labels.

    The named recipes, the paper's and plain TF-IDF are always ranked. Repeat --recipe, --transform
    or --measure to add each combination. -o writes the ranking (.csv .xlsx .json).

    Example: docsim-xml evaluate testbed:poems --labels testbed:poems/labels.csv
    """
    from docsim_xml.api.evaluate import Evaluation, evaluate

    check_outputs(output, Evaluation, save_recipe)
    result = evaluate(
        paths,
        labels,
        recipe,
        label_column=label_column,
        transform=transform,
        measure=measure,
        sample=sample,
        **options,
    )
    deliver(result, output, save_recipe, show=True)
