"""The TOML files in transforms/, and users' own files of the same forms."""

import os
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from docsim_xml.errors import UsageError, unknown
from docsim_xml.recipe.options import Family, Reading, Recipe, changed, checked, options_of

FORMAT = 1
LARGEST_FILE = 50_000_000
_FILE_OPTIONS = {key for key, each in options_of(Reading, Family).items() if each.metadata["file"]}
MAY_NAME_FILES = _FILE_OPTIONS | {"transform"}
_FOLDERS = {
    "transform": ".", "recipe": "recipes", "vocabulary": "vocabularies", "language": "languages",
    "file of forms": "forms",
}  # fmt: skip


def read_text(path: str | Path, kind: str) -> str:
    """A user's small text file: a recipe, a word list, a table."""
    try:
        if Path(path).stat().st_size > LARGEST_FILE:
            raise UsageError(f"The {kind} {path} is over {LARGEST_FILE // 10**6} MB.")
        return decoded(Path(path).read_bytes())
    except OSError as error:
        raise UsageError(f"Cannot read the {kind} {path}: {error.strerror}.") from None
    except UnicodeError:
        raise UsageError(
            f"The {kind} {path} is not text in UTF-8. Save it again as UTF-8."
        ) from None


def decoded(data: bytes) -> str:
    """Text in UTF-8, or in UTF-16 with its byte-order mark, with plain line ends."""
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    if "\0" in text:
        raise UnicodeError("NUL in text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def data_folder(name: str) -> Path:
    """One that ships with the package. importlib.resources would slow --help by a tenth."""
    return Path(import_module(f"docsim_xml.{name}").__path__[0])


@cache
def built_in(kind: str) -> dict[str, Path]:
    """The transforms, recipes or vocabularies that ship with the package, by name."""
    folder = data_folder("transforms") / _FOLDERS[kind]
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def load_table(kind: str, name: str) -> tuple[Path, dict[str, Any]]:
    """Where the built-in or user's file `name` is, and what it says."""

    path = built_in(kind).get(name.lower(), Path(name))
    if not path.suffix and not os.path.isfile(path):
        raise unknown(kind, name, built_in(kind))
    return path, read_toml(path, kind)


def read_toml(path: Path, kind: str) -> dict[str, Any]:
    """What a file says, less its format number, which is checked."""
    import tomllib

    try:
        table = tomllib.loads(read_text(path, kind))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The {kind} {path} is not valid TOML: {error}.") from None
    table = {key.lower(): value for key, value in table.items()}
    version = table.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        raise UsageError(
            f"The {kind} {path} has format {version!r}; this docsim-xml reads format {FORMAT}. "
            "Upgrade docsim-xml."
        )
    return table


def settings_in(path: Path, table: Mapping[str, Any], *groups: type) -> dict[str, Any]:
    """A file's checked settings. Files that they name are found beside it."""
    try:
        settings = checked(table, *groups)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    for key in MAY_NAME_FILES:
        value = settings.get(key, "")
        if ("." in value or "/" in value) and os.path.exists(path.parent / value):
            settings[key] = str(path.parent / value)
    return settings


def recipe_toml(recipe: Recipe, folder: Path = Path()) -> str:
    """The recipe as a file for `folder`. Transforms are spelt out, so it needs none of theirs."""
    import tomli_w

    def stored(settings: Mapping[str, Any]) -> dict[str, Any]:
        return {
            key.replace("_", "-"): _seen_from(folder, value)
            if key in _FILE_OPTIONS and value and Path(value).exists()
            else value
            for key, value in settings.items()
        }

    about = {"name": recipe.name, "description": recipe.description, "grouping": recipe.grouping}
    head = {"format": FORMAT} | {key: value for key, value in about.items() if value}
    parts = [tomli_w.dumps(head | stored(changed(recipe.reading)))]
    for family in recipe.families:
        always = {key: getattr(family, key) for key in ("transform", "walk", "measure")}
        parts.append("[[family]]\n" + tomli_w.dumps(stored(always | changed(family))))
    return "\n".join(parts)


def _seen_from(folder: Path, file: str) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return Path(file).absolute().as_posix()


def only_for(group: type, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the settings that are fields of `group`."""
    return {each.name: settings[each.name] for each in fields(group) if each.name in settings}


def files_named_in(recipe: Recipe) -> list[Path]:
    """The files that a recipe comes from or may read: stop lists, stylesheets, tables."""
    settings = [changed(recipe.reading), *map(changed, recipe.families)]
    named = [each[key] for each in settings for key in _FILE_OPTIONS & each.keys()]
    return list(map(Path, (*recipe.files, *named)))
