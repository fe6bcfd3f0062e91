"""What a comparison reports."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

ROLES = ("exemplar", "transcript")
"""Of side 0 and side 1."""
LEVELS = ("elements", "words", "characters")


class Kind(StrEnum):
    """What happened to a token. Each is a field of Counts."""

    ADDED = "added"
    OMITTED = "omitted"
    CHANGED = "changed"
    MOVED = "moved"

    __repr__ = str.__repr__

    @classmethod
    def only_on(cls, side: int) -> "Kind":
        return cls.ADDED if side else cls.OMITTED

    @property
    def rule(self) -> str:
        """The rule of t-similarity that it violates."""
        return ("purity", "completeness", "type identity", "order")[list(Kind).index(self)]

    @property
    def is_one_sided(self) -> bool:
        return self in (Kind.ADDED, Kind.OMITTED)

    @property
    def is_move(self) -> bool:
        return self is Kind.MOVED

    @property
    def side(self) -> int:
        """The first side that has the token."""
        return int(self is Kind.ADDED)

    def times(self, count: int) -> "Counts":
        return Counts(**{self.value: count})


class Counts(NamedTuple):
    """Violations at one level."""

    added: int = 0
    omitted: int = 0
    changed: int = 0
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
    kind: Kind
    exemplar: Place
    transcript: Place
    elements: Counts = NONE
    words: Counts = NONE
    characters: Counts = NONE
    detail: str = ""
    """For markup, what happened, as in '<l> split'."""
    within: str = ""
    """The aside that it lies in, such as a note, if not in the reading text."""
    is_split_or_join: bool = False

    @property
    def is_markup(self) -> bool:
        return self.level == LEVELS[0]


class Loss(NamedTuple):
    """Text that one side has where the other does not survive. It violates no rule."""

    lost_in: str
    """One of ROLES."""
    exemplar: Place
    transcript: Place
    words: int
    """Those that are lost whole."""
    within: str = ""

    @property
    def is_partial(self) -> bool:
        """Whether it is one word, of which some letters survive."""
        return bool(self.exemplar.text and self.transcript.text)
