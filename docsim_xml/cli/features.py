"""The `features` command."""

from typing import Annotated, Any

import typer

from docsim_xml.cli.common import Outputs, check_outputs, deliver, recipe_option, shared_options


@shared_options(without=("names", "label_by", "scheduler"))
def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file, or a folder to sum up.")],
    output: Outputs = None,
    recipe: Annotated[str | None, recipe_option()] = None,
    **options: Any,
) -> None:
    """List what a transform sees in a document.

    -o writes every feature and its count (.csv .xlsx .json).

    Example: docsim-xml features testbed:poems/drama-gate-part --transform p
    """
    from docsim_xml.api.features import FeatureCounts, count_features

    check_outputs(output, FeatureCounts)
    deliver(count_features(file, recipe, **options), output)
