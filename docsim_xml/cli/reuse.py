"""The `reuse` command."""

from typing import Any

from docsim_xml.cli.common import (
    FOR_VERSE,
    AgainstOption,
    GreyscaleOption,
    Outputs,
    Paths,
    WidthOption,
    check_outputs,
    deliver,
    say,
    shared_options,
)
from docsim_xml.recipe.options import FIGURE_WIDTH, Intake, Reading


@shared_options(Reading, Intake, without=("label_by", "scheduler", *FOR_VERSE))
def command(
    paths: Paths,
    against: AgainstOption = None,
    output: Outputs = None,
    width: WidthOption = FIGURE_WIDTH,
    greyscale: GreyscaleOption = False,
    **options: Any,
) -> None:
    """Find the passages that long texts share, even reworded.

    -o writes them all (.csv .xlsx .json) or a dot plot (.svg .pdf .eps .png .tif .jpg).

    Example: docsim-xml reuse testbed:articles
    """
    from docsim_xml.api.reuse import Reuse, reuse

    check_outputs(output, Reuse)
    found = reuse(paths, against=against or None, width=width, greyscale=greyscale, **options)
    if output:
        say(found.summary, error=False)
    deliver(found, output)
