"""The failures that users are told about, and the small phrases that messages are made of."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_FLAG = re.compile(r"(docsim-xml [a-z]+ --)|(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(?=[.,;:)]*(?:\s|$))")


class DocsimError(Exception):
    """A job that cannot be done. The message names the cause and, where known, the remedy.

    It is written with `--flags`, which its `str` turns into keywords.
    """

    @property
    def with_flags(self) -> str:
        """The message for the command line."""
        return super().__str__()

    def __str__(self) -> str:
        return with_keywords(self.with_flags)


class UsageError(DocsimError):
    """A mistake in the options or arguments."""


class UnreadableError(DocsimError):
    """A file that yields no document."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def unknown(kind: str, name: str, known: Iterable[str]) -> UsageError:
    """The error for a name that is not among `known`, with the nearest one suggested."""
    spellings = {choice.casefold(): choice for choice in known}
    nearest = get_close_matches(name.casefold(), spellings, n=1, cutoff=0.5)
    hint = f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""
    choices = f" Choose from: {', '.join(spellings.values())}." if spellings else ""
    return UsageError(f"There is no {kind} '{name}'.{hint}{choices}")


def with_keywords(message: str) -> str:
    """A message for Python, in which each `--flag` is a keyword, except in a whole command."""
    return _FLAG.sub(lambda match: match[1] or f"`{match[2].replace('-', '_')}`", message)


def flag(keyword: str) -> str:
    """An option as the command line and messages spell it."""
    return f"--{keyword.replace('_', '-')}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """'1 file', '1,200 files'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some(names: Iterable[str], most: int = 8) -> str:
    """The first few names, and how many more there are."""
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def shortened(text: str, most: int = 40) -> str:
    """The text, or its start and an ellipsis."""
    return text if len(text) <= most else text[:most] + "…"
