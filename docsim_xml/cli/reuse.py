"""The `reuse` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import Outputs, Paths, check_outputs, deliver, say, shared_options
from docsim_xml.recipe.options import Intake, Reading


@shared_options(Reading, Intake, without=("label_by", "scheduler"))
def command(
    paths: Paths,
    against: Annotated[
        list[str] | None, Option(metavar="PATH", help="Compare with these, not each other.")
    ] = None,
    output: Outputs = None,
    width: Annotated[float, Option(metavar="MM", help="The dot plot's width.")] = 170,
    **options: Any,
) -> None:
    """Find the passages that long texts share, even reworded.

    -o writes them all (.csv .xlsx .json) or a dot plot (.svg .pdf .eps .png .tif .jpg).

    Example: docsim-xml reuse testbed:articles
    """
    from docsim_xml.api.reuse import Reuse, reuse

    check_outputs(output, Reuse)
    found = reuse(paths, against=against or None, width=width, **options)
    if output:
        say(found.summary, error=False)
    deliver(found, output)
