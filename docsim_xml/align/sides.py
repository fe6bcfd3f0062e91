"""A sequence to be aligned, with the few hints that let an alignment read naturally."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Sequence
from enum import IntEnum
from typing import NamedTuple

from docsim_xml.align.runs import Run


class Pause(IntEnum):
    """How well a passage can start or end at a joint."""

    NONE = 0
    SHORT = 1
    LONG = 2
    BLOCK = 4


class Side(NamedTuple):
    """Items, numbered from 0 up and alike on all sides, and the joints before and after each."""

    items: list[int]
    spellings: Sequence[str]
    """Of each item. Unequal items that are spelt much alike may still be paired."""
    joints: Sequence[Hashable]
    """What stands at each joint, such as punctuation."""
    pauses: Sequence[Pause]
    lacunae: Sequence[int] = ()
    """The joints, in order, at which an unknown number of items is lost."""

    def lacunae_in(self, first: int, last: int) -> Sequence[int]:
        """Those among the joints from `first` to `last`."""
        return self.lacunae[bisect_left(self.lacunae, first) : bisect_right(self.lacunae, last)]


def ends_of(a: Side, b: Side) -> tuple[Run, Run]:
    return Run(0, 0), Run(len(a.items), len(b.items))


def is_whole(run: Run, a: Side, b: Side) -> bool:
    """Whether a run is of whole blocks on both sides."""
    return (
        a.pauses[run.a] == a.pauses[run.a_end] == Pause.BLOCK
        and b.pauses[run.b] == b.pauses[run.b_end] == Pause.BLOCK
    )
