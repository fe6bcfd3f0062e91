"""The `catalogue` command."""

from typing import Annotated, Any

import typer

from docsim_xml.cli.common import (
    FOR_VERSE,
    Outputs,
    Paths,
    ReadAs,
    check_outputs,
    deliver,
    shared_options,
)
from docsim_xml.recipe.options import Intake, Reading


@shared_options(Reading, Intake, without=("names", "label_by", "scheduler"), shown=FOR_VERSE)
def command(
    paths: Paths,
    output: Outputs = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="A row a line: its rhyme, syllables and stress.")
    ] = False,
    disagreements: Annotated[
        bool,
        typer.Option("--disagreements", help="List where @met or @rhyme is not what is heard."),
    ] = False,
    recipe: ReadAs = None,
    **options: Any,
) -> None:
    """List each poem's rhyme, metre and form.

    -o writes the whole catalogue, with titles, authors and dates (.csv .xlsx .json).

    Example: docsim-xml catalogue testbed:poems
    """
    from docsim_xml.api.catalogue import Catalogue, catalogue

    check_outputs(output, Catalogue)
    found = catalogue(paths, recipe, lines=lines, disagreements=disagreements, **options)
    deliver(found, output, show=True)
