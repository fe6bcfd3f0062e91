"""The `features` command."""

from typing import Annotated, Any

import typer

from docsim_xml.cli.common import Outputs, RecipeOption, check_outputs, deliver, shared_options


@shared_options(without=("names", "label_by", "scheduler"))
def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file, or a folder to sum up.")],
    output: Outputs = None,
    recipe: RecipeOption = None,
    **options: Any,
) -> None:
    """List what a transform sees in a document.

    Example: docsim-xml features testbed:poems/drama-gate-part --transform p
    """
    from docsim_xml.api.features import FeatureCounts, count_features

    check_outputs(output, FeatureCounts)
    deliver(count_features(file, recipe, **options), output)
