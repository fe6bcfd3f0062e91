"""The `collate` command."""

from typing import Annotated, Any

from typer import Option

from docsim_xml.cli.common import Outputs, Paths, check_outputs, deliver, shared_options
from docsim_xml.cli.diff import EquateOption, SpellingsOption
from docsim_xml.recipe.options import Intake, Reading


@shared_options(Reading, Intake, without=("label_by", "scheduler"))
def command(
    paths: Paths,
    output: Outputs = None,
    root: Annotated[
        list[str] | None,
        Option(metavar="SIGLA", help="Root the stemma at this witness, or where these meet."),
    ] = None,
    equate: EquateOption = None,
    spellings: SpellingsOption = None,
    width: Annotated[float, Option(metavar="MM", help="The figure's width in print.")] = 170,
    **options: Any,
) -> None:
    """Align the witnesses of one text, and find their stemma.

    Give a file for each witness, or one file with an apparatus. -o writes the table (.html .csv
    .xlsx .json), a TEI apparatus (.xml), the stemma (.svg .pdf .png .nwk), or NEXUS (.nex).

    Example: docsim-xml collate testbed:witnesses -o table.html -o stemma.pdf
    """
    from docsim_xml.api.collate import Collation, collate_witnesses

    check_outputs(output, Collation)
    result = collate_witnesses(
        paths, root=root or (), equate=equate or (), spellings=spellings or "", width=width,
        **options,
    )  # fmt: skip
    deliver(result, output)
