"""The entry point: the commands, and what happens when one fails."""

import gc
import os
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Annotated, Any

import typer

from docsim_xml import __version__, progress
from docsim_xml.cli.common import say, with_force
from docsim_xml.cli.help import COMMANDS, Command, Program
from docsim_xml.cli.streams import guarded
from docsim_xml.errors import DocsimError, UsageError

_PATIENCE_SECONDS = 1.0

app = typer.Typer(
    cls=Program,
    epilog="For a command's options and an example: docsim-xml COMMAND --help",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _name in COMMANDS:
    _epilog = "" if _name in ("options", "oddities") else "More options: docsim-xml options"
    app.command(_name, cls=Command, epilog=_epilog)(
        with_force(import_module(f"docsim_xml.cli.{_name}").command)
    )


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"docsim-xml {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """How alike are these XML documents? Scores, groups and maps that see the markup.

    Try: docsim-xml cluster testbed:poems
    """


def _with_bar(steps: Iterable[Any], description: str, total: int) -> Iterator[Any]:
    """The steps, with a bar once they have taken long enough to need one."""
    start, remaining = time.monotonic(), iter(steps)
    for done, step in enumerate(remaining, 1):
        yield step
        if time.monotonic() - start > _PATIENCE_SECONDS:
            from rich.console import Console
            from rich.progress import track

            console = Console(stderr=True)
            yield from track(remaining, description, total, done, console=console, transient=True)


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        app(arguments, prog_name="docsim-xml")
    except SystemExit as stop:
        return int(stop.code or 0)
    except (DocsimError, MemoryError) as error:
        say(f"Error: {error.with_flags if isinstance(error, DocsimError) else 'out of memory.'}")
        return 2 if isinstance(error, UsageError) else _failure_status(arguments)
    return 0


def _failure_status(arguments: list[str]) -> int:
    """From `diff`, 1 would say that the files differ."""
    return 2 if arguments[:1] == ["diff"] else 1


def main() -> None:
    sys.stdout = output = guarded(sys.stdout)
    sys.stderr = guarded(sys.stderr)
    if sys.stderr.isatty():
        progress.tracker.set(_with_bar)
    # These end the run as Ctrl-C does, which removes half-written files. nohup still holds.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    # A run makes millions of objects and hardly a cycle.
    gc.set_threshold(1_000_000, 50, 50)
    try:
        status = run(sys.argv[1:])
    except Exception as error:  # A fault of ours. Python's own status would be 1.
        sys.excepthook(type(error), error, error.__traceback__)
        status = _failure_status(sys.argv[1:])
    if status == 128 + signal.SIGINT:
        os._exit(status)  # Half-written files are gone by now; do not wait for busy threads.
    output.flush()
    if output.trouble:
        say(f"Error: Cannot write to standard output: {output.trouble}.")
        status = max(status, _failure_status(sys.argv[1:]))
    gc.freeze()
    sys.exit(status)
