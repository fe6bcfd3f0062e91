"""What a check reports: one way of departing from practice, with every place where it is done."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from math import log2

from docsim_xml.arrays import Ints

NEVER_SEEN = 0.5
"""The count given to what has not been seen, as in Krichevsky and Trofimov's estimator."""
RARE_SHARE = 0.1
"""What more of its peers do is a second practice."""
_PLENTY, _DOUBLINGS_A_BIT = 100, 3
"""Past so many peers, sound exceptions grow more varied too: eight times the peers add one bit."""
_MOSTLY_MEANT_ALONE, _OFTEN_MEANT_ALONE, _SELDOM_MEANT_ALONE = 3, 5, 12
"""Findings of one departure. The likelier it is to be meant, the sooner they become a habit."""


def support(peers: int) -> float:
    """The bits by which so many peers establish a practice."""
    return log2(min(peers, _PLENTY)) + log2(max(peers / _PLENTY, 1)) / _DOUBLINGS_A_BIT


class Slip(Enum):
    """A kind of slip, with the bits that it adds to a departure's rarity.

    They are the log of how much likelier a mistake is to take this form than a sound exception is.
    Nobody means a dead pointer, but a rare attribute is mostly meant.
    """

    DUPLICATE_ID = "duplicate id", 9
    DEAD_POINTER = "dead pointer", 8
    MISSPELT_ELEMENT = "misspelt element", 8
    MISSPELT_ATTRIBUTE = "misspelt attribute", 8
    MISSPELT_VALUE = "misspelt value", 7
    WRONG_NUMBER = "wrong number", 5
    BLANK = "blank value", 3
    STRAY_TEXT = "stray text", 2
    EMPTY = "empty element", 2
    MISSING_ATTRIBUTE = "missing attribute", 2
    MISSING_CHILD = "missing child", 2
    DOUBLED_CHILD = "doubled child", 2
    ORDER = "order", 2
    NUMBERING = "break in numbering", 1
    GAP = "gap in numbering", 1
    SHARED_ID = "id in two files", 1
    PLACE = "unusual place", 1
    PATTERN = "broken pattern", 2
    COUNT = "number of children", -1
    RARE_VALUE = "unusual value", 0
    RARE_ATTRIBUTE = "unusual attribute", 0

    def __init__(self, title: str, bits: int) -> None:
        self.title, self.bits = title, bits

    @property
    def most_alone(self) -> int:
        """How many files may each have a finding for it, before it is a habit of the edition."""
        if self.bits <= 0:
            return _MOSTLY_MEANT_ALONE
        return _OFTEN_MEANT_ALONE if self in (Slip.PATTERN, Slip.PLACE) else _SELDOM_MEANT_ALONE

    @property
    def may_be_meant(self) -> bool:
        """Whether it is sound in some editions, as a misspelling or a dead pointer never is."""
        return self.bits < Slip.BLANK.bits

    @property
    def is_a_lack(self) -> bool:
        return self in (Slip.MISSING_ATTRIBUTE, Slip.MISSING_CHILD, Slip.EMPTY, Slip.GAP)


@dataclass
class Departure:
    slip: Slip
    places: Ints
    """The nodes to be shown."""
    among: Ints
    """The nodes that might have departed in this way, these among them; for a lack, in order."""
    what: str
    usual: str
    """The practice, with its count."""
    cure: str
    novelty: float = NEVER_SEEN
    """How many other rare things these peers do: Good and Turing's count for one more."""
    bits: float = 0.0
    """Evidence that the counts do not hold."""
    subjects: Ints | None = None
    """For each place its node in `among`, where that is another, such as its parent."""
    settings: Ints | None = None
    """By node, a circumstance that may excuse it."""
    attribute: str = ""
    wanted: str = ""
    """What is missing."""
    has_one_cause: bool = False
    """Whether all its places in a file are one slip."""
    is_counted: bool = True
    """Whether the finding says how often it is done."""
    wording: Mapping[int, tuple[str, str]] = field(default_factory=dict)
    """`what` and `cure` for the places that have their own."""
    involved: Mapping[int, list[int]] = field(default_factory=dict)
    """By place, the other nodes that the same slip would make look odd."""


def times(number: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(number, f"{number:,} times")
