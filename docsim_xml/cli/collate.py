"""The `collate` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import (
    FOR_VERSE,
    Outputs,
    Paths,
    WidthOption,
    check_outputs,
    deliver,
    shared_options,
)
from docsim_xml.recipe.options import FIGURE_WIDTH, Intake, Reading


@shared_options(
    Reading, Intake, without=("label_by", "scheduler", *FOR_VERSE), also=("equate", "spellings")
)
def command(
    paths: Paths,
    output: Outputs = None,
    root: Annotated[
        list[str] | None,
        Option(metavar="SIGLA", help="Root the stemma at this witness, or where these meet."),
    ] = None,
    width: WidthOption = FIGURE_WIDTH,
    **options: Any,
) -> None:
    """Align the witnesses of one text, and find their stemma.

    Give a file for each witness, or one file with an apparatus. -o writes the table (.html .csv
    .xlsx .json), a TEI apparatus (.xml), the stemma (.svg .pdf .eps .png .tif .jpg .nwk), or
    the variants for SplitsTree (.nex).

    Example: docsim-xml collate testbed:witnesses -o table.html -o stemma.pdf
    """
    from docsim_xml.api.collate import Collation, collate_witnesses

    check_outputs(output, Collation)
    given = {name: value for name, value in options.items() if value is not None}
    deliver(collate_witnesses(paths, root=root or (), width=width, **given), output, show=True)
