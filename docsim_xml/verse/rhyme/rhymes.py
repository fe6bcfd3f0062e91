"""A line's rhyme, and the letters that editors write for it."""

from collections.abc import Iterable
from enum import Enum
from string import ascii_lowercase
from typing import NamedTuple


class Kind(Enum):
    NONE = "unrhymed"
    RHYME = "rhyme"
    ASSONANCE = "assonance"
    SAME_WORD = "same word"


class Rhyme(NamedTuple):
    group: int | None
    """Shared by the lines that rhyme together, anywhere in the poem; counts from 0, in order."""
    kind: Kind
    doubtful: bool = False


UNRHYMED = Rhyme(None, Kind.NONE)


class Groups:
    """Lines joined into groups, a pair at a time."""

    def __init__(self, count: int) -> None:
        self.of = [[line] for line in range(count)]

    def join(self, first: int, second: int) -> None:
        larger, smaller = self.of[first], self.of[second]
        if larger is not smaller:
            if len(larger) < len(smaller):
                larger, smaller = smaller, larger
            larger += smaller
            for line in smaller:
                self.of[line] = larger

    def numbers(self) -> list[int | None]:
        """Each line's group, in order of appearance; None for a line that stands alone."""
        seen: dict[int, int] = {}
        return [
            seen.setdefault(group[0], len(seen)) if len(group) > 1 else None for group in self.of
        ]


def letters(groups: Iterable[int | None]) -> list[str]:
    """a to z, then aa, ab and so on, in order of appearance; '' for a line that has no rhyme."""
    seen: dict[int, int] = {}
    return [
        "" if group is None else _letters(seen.setdefault(group, len(seen))) for group in groups
    ]


def _letters(number: int) -> str:
    rest, last = divmod(number, len(ascii_lowercase))
    return (_letters(rest - 1) if rest else "") + ascii_lowercase[last]
