"""The `text` command."""

from typing import Annotated, Any

import typer

from docsim_xml.cli.common import (
    FOR_VERSE,
    Outputs,
    Paths,
    ReadAs,
    check_outputs,
    deliver,
    say,
    shared_options,
)
from docsim_xml.recipe.options import Intake, Reading


@shared_options(Reading, Intake, without=("label_by", "scheduler", *FOR_VERSE))
def command(
    paths: Paths,
    output: Outputs = None,
    account: Annotated[
        bool, typer.Option("--account", help="Show what each element gave, and what is left out.")
    ] = False,
    recipe: ReadAs = None,
    **options: Any,
) -> None:
    """Show the text that is read from the files.

    -o writes the text (.txt), or a table with each block's source line (.csv .xlsx .json).

    Example: docsim-xml text testbed:paragraphs/copy-1 --account
    """
    from docsim_xml.api.text import Account, Texts, read_text

    check_outputs(output, Account if account else Texts)
    texts = read_text(paths, recipe, **options)
    if account:
        deliver(texts.account(), output)
        return
    if not output:
        say(str(texts), error=False)  # Unwrapped, so that a block stays one line for grep.
    deliver(texts, output, show=False)
