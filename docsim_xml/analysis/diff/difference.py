"""What a comparison reports."""

from collections.abc import Iterable
from typing import NamedTuple

LEVELS = ("elements", "words", "characters")


class Counts(NamedTuple):
    """Violations at one level."""

    added: int = 0
    """Of purity."""
    omitted: int = 0
    """Of completeness."""
    changed: int = 0
    """Of type identity."""
    moved: int = 0


NONE = Counts()


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


class Place(NamedTuple):
    """Where something stands in one file, or would stand."""

    line: int
    start: int
    """An offset in the reading text, as is `end`. An aside takes up none of that text."""
    end: int
    text: str


class Difference(NamedTuple):
    """One thing that an editor would mark, and the violations that it amounts to."""

    level: str
    """The highest of LEVELS that it belongs to."""
    kind: str
    """A field of Counts."""
    exemplar: Place
    transcript: Place
    elements: Counts = NONE
    words: Counts = NONE
    characters: Counts = NONE
    detail: str = ""
    """For markup, what happened, as in '<l> split'."""
    within: str = ""
    """The aside that it lies in, such as a note, if not in the reading text."""
