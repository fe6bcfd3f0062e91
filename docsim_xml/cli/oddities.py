"""The `oddities` command."""

from typing import Annotated

from typer import Exit, Option

from docsim_xml.cli.common import Outputs, Paths, check_outputs, deliver


def command(
    paths: Paths,
    output: Outputs = None,
    min: Annotated[float, Option(metavar="S", help="Leave out scores below S.")] = 6,
    top: Annotated[int, Option(metavar="K", help="Show the K likeliest.")] = 20,
    check: Annotated[
        bool, Option("--check", help="Exit with 1 if there is a finding or an unreadable file.")
    ] = False,
    strict: Annotated[bool, Option("--strict", help="Fail if a file is skipped.")] = False,
) -> None:
    """List likely slips in the markup, each with its line.

    A slip is where an edition departs from its own practice. The likeliest come first, each with
    its score in brackets. -o writes them all (.csv .xlsx .json).

    Example: docsim-xml oddities testbed:poems
    """
    from docsim_xml.api.oddities import Oddities, oddities

    check_outputs(output, Oddities)
    found = oddities(paths, min=min, top=top, strict=strict)
    deliver(found, output, show=True)
    if check and (found.findings or found.corpus.skipped):
        raise Exit(1)
