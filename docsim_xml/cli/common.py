"""What the commands share: their options, and how a result reaches the user."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

import typer

from docsim_xml.recipe.files import built_in
from docsim_xml.recipe.options import Family, Intake, Reading, options_of

if TYPE_CHECKING:
    from docsim_xml.api.result import Result

Command = TypeVar("Command", bound=Callable[..., None])


def _offering(option: str, choices: Sequence[str] = ()) -> Callable[[], list[str]] | None:
    """What the shell may complete an option's value to. Typer is slow to take in each of these."""
    if not choices and option not in ("recipe", "transform", "vocabulary", "measure"):
        return None

    def offered() -> list[str]:
        from docsim_xml.measures.catalogue import MEASURES

        if option in ("recipe", "transform", "vocabulary"):
            return list(built_in(option))
        return list(MEASURES if option == "measure" else choices)

    return offered


def recipe_option(default: str = "") -> Any:
    """`default` is only shown: the API chooses it, where no transform or measure is given."""
    names = (f"{name} (default)" if name == default else name for name in built_in("recipe"))
    summary = f"{', '.join(names)}, or a saved file."
    return typer.Option(metavar="NAME", help=summary, autocompletion=_offering("recipe"))


Paths = Annotated[list[str], typer.Argument(metavar="PATH", help="Files, folders or testbed:NAME.")]
Outputs = Annotated[
    list[Path] | None,
    typer.Option("-o", "--output", metavar="FILE", help="Write here; the ending picks the format."),
]
ReadAs = Annotated[
    str | None, typer.Option(metavar="FILE", help="Read the files as this saved recipe does.")
]
SaveRecipe = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Save these choices as a .toml recipe.")
]
LabelsOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="Document names and labels, as CSV or .xlsx.")
]
LabelColumnOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The labels' column, by heading or number.")
]
AgainstOption = Annotated[
    list[str] | None, typer.Option(metavar="PATH", help="Compare with these, not with each other.")
]
WidthOption = Annotated[float, typer.Option(metavar="MM", help="The figure's width in print.")]
GreyscaleOption = Annotated[bool, typer.Option("--greyscale", help="Draw without colour.")]

FOR_VERSE = ("language", "forms")
_EVERYDAY = ("transform", "measure", "ngrams", "unit", "names", "strict")


def shared_options(
    *groups: type, without: Iterable[str] = (), shown: Sequence[str] = (), also: Iterable[str] = ()
) -> Callable[[Command], Command]:
    """Give a command that takes `**options` the options of these groups, or of all three.

    Help has the everyday ones and those `shown`; `docsim-xml options` has the rest. `also` names
    some of a family's, which are shown too. Those not given are None.
    """
    declared = options_of(*(groups or (Family, Reading, Intake)))
    borrowed = {name: options_of(Family)[name] for name in also}
    left_out, visible = set(without), {*_EVERYDAY, *shown, *borrowed}

    def decorated(command: Command) -> Command:
        signature = inspect.signature(command, eval_str=True)
        parameters = [
            each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD
        ]
        for name, field in (borrowed | declared).items():
            if name not in left_out:
                kind: Any = list[str] if field.default == () else type(field.default)
                option = typer.Option(
                    f"--{name.replace('_', '-')}", metavar=field.metadata["metavar"] or None,
                    help=field.metadata["summary"], hidden=name not in visible,
                    autocompletion=_offering(name, field.metadata["choices"]),
                )  # fmt: skip
                annotation = Annotated[kind | None, option]
                parameters.append(
                    inspect.Parameter(
                        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
                    )
                )
        _set_parameters(command, parameters)
        return command

    return decorated


class _Call(NamedTuple):
    """What the command being run may replace."""

    force: bool
    arguments: list[str]
    """Those that may name inputs."""


_call: ContextVar[_Call] = ContextVar("call")


def with_force(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command that has `-o` its `--force`, which `check_outputs` and `deliver` heed."""
    signature = inspect.signature(command, eval_str=True)
    if "output" not in signature.parameters:
        return command

    @wraps(command)
    def forcible(*, force: bool, **given: Any) -> None:
        values = [each if isinstance(each, list) else [each] for each in given.values()]
        _call.set(_Call(force, [each for each in chain(*values) if isinstance(each, str)]))
        command(**given)

    option = typer.Option("--force", help="Replace even a file that docsim-xml did not write.")
    force = inspect.Parameter(
        "force", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Annotated[bool, option]
    )
    _set_parameters(forcible, [*signature.parameters.values(), force])
    return forcible


def _set_parameters(command: Callable[..., None], parameters: list[inspect.Parameter]) -> None:
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}


def check_outputs(
    outputs: Sequence[Path] | None, kind: type[Result], save_recipe: Path | None = None
) -> None:
    """Refuse outputs that could not or should not be written, before any work is done."""
    from docsim_xml.output.files import check_output, check_replaceable

    call = _call.get()
    for path in outputs or ():
        check_output(path, kind.formats())
        check_replaceable(path, call.arguments, force=call.force)
    if save_recipe:
        check_output(save_recipe, (".toml",))
        check_replaceable(save_recipe, call.arguments, force=call.force)


def deliver(
    result: Result,
    outputs: Sequence[Path] | None,
    save_recipe: Path | None = None,
    *,
    show: bool | None = None,
) -> None:
    """Save the result, show it (unless saved, or as `show` says), and end with the notes."""
    from rich.console import Console

    from docsim_xml.api.result import StudyResult

    force = _call.get().force
    written = [result.save(path, force=force) for path in outputs or ()]
    named = f" ({result.recipe})" if isinstance(result, StudyResult) else ""
    if save_recipe and isinstance(result, StudyResult):
        written.append(result.save_recipe(save_recipe, force=force))
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, 160)
    if show or (show is None and not outputs):
        console.print(result, crop=False)
    for path in written:
        say(f"Wrote {path}{named}", error=False)
    for note in result.notes_with_flags():
        say(note)


def say(message: str, *, error: bool = True) -> None:
    """Print a line that may quote the user's files."""
    from docsim_xml.output.terminal import safe

    typer.echo(safe(message).plain, err=error)
