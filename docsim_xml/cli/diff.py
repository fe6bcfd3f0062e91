"""The `diff` command."""

import os
from typing import Annotated, Any

import typer

from docsim_xml.cli.common import FOR_VERSE, Outputs, check_outputs, deliver, shared_options
from docsim_xml.recipe.options import Reading


def _option(metavar: str, summary: str) -> Any:
    return typer.Option(metavar=metavar, help=summary)


_Special = Annotated[
    list[str] | None, _option("NAMES", "Exempt these elements and their text: pb,note,del.")
]
_IgnoreMarkup = Annotated[
    list[str] | None,
    _option("NAMES", "Exempt tags but not their text: hi,lb,@n, or attributes, or all."),
]


@shared_options(Reading, without=FOR_VERSE, also=("equate", "spellings"))
def command(
    exemplar: Annotated[str, typer.Argument(metavar="EXEMPLAR", help="The file that was copied.")],
    transcript: Annotated[str, typer.Argument(metavar="TRANSCRIPT", help="The copy.")],
    output: Outputs = None,
    special: _Special = None,
    ignore_markup: _IgnoreMarkup = None,
    case: Annotated[str | None, _option("HOW", "Letter case: keep (default) or fold.")] = None,
    punctuation: Annotated[
        str | None, _option("HOW", "Punctuation: keep (default) or drop.")
    ] = None,
    **options: Any,
) -> None:
    """Show where a transcript departs from its exemplar.

    Exits with 0 if it is t-similar, 1 if not, and 2 on trouble. For changes of wording alone, give
    --ignore-markup all --case fold --punctuation drop. -o writes the two side by side (.html), a
    TEI apparatus (.xml), or the differences (.txt .csv .xlsx .json).

    Example: docsim-xml diff testbed:paragraphs/copy-1 testbed:paragraphs/copy-2 --special del
    """
    from rich.console import Console

    from docsim_xml.api.diff import Diff, diff

    check_outputs(output, Diff)
    options |= {"special": special, "ignore_markup": ignore_markup}
    options |= {"case": case, "punctuation": punctuation}
    result = diff(exemplar, transcript, **options)
    colour = False if os.environ.get("NO_COLOR") else bool(os.environ.get("FORCE_COLOR")) or None
    console = Console()
    columns = console.width if console.is_terminal else 0  # A file or a pipe gets all.
    typer.echo(result.report(brief=bool(output), columns=columns), color=colour)
    deliver(result, output, show=False)
    raise typer.Exit(0 if result.t_similar else 1)
