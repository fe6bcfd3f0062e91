"""The features of a poem's form."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from docsim_xml.errors import counted
from docsim_xml.features.form.ranges import Placed, Ranges
from docsim_xml.features.form.rhyme import scheme
from docsim_xml.features.form.shape import Poem

T = TypeVar("T")

LONGEST_STANZA = 14
_UNEVEN = 1.16
"""Syllables are only estimated: lines within this ratio count as equally long."""
_POEM_SIZES = Ranges("{} lines", 2.7, 4, most=60)
_LINE_LENGTHS = Ranges("line of {} syllables", 1.65, 4, least=2, most=20)
_STRESSED, _UNSTRESSED = "+1S", "-0xUu"


def line_count(poem: Poem) -> Placed:
    yield poem.nodes[0], [counted(len(poem.nodes), "line")]


def poem_size(poem: Poem) -> Placed:
    yield poem.nodes[0], _POEM_SIZES(len(poem.nodes))


def stanzas(poem: Poem) -> Placed:
    sizes = (size for size in poem.stanzas for _ in range(size))
    for node, size in zip(poem.nodes, sizes, strict=True):
        is_stanza = len(poem.stanzas) > 1 and size <= LONGEST_STANZA
        yield node, [f"in a stanza of {size}" if is_stanza else "in continuous verse"]


def line_lengths(poem: Poem) -> Placed:
    return zip(poem.nodes, map(_LINE_LENGTHS, poem.syllables), strict=True)


def line_pattern(poem: Poem) -> Placed:
    for node, (own, second, third) in zip(poem.nodes, windows(poem.syllables, 3), strict=True):
        yield node, [f"next lines {compared(second, own)}, {compared(third, own)}"]


def rhyme(poem: Poem) -> Placed:
    """Runs of two lines survive a missed rhyme; runs of five tell terza rima from quatrains."""
    steps = [str(distance or "–") for distance in poem.rhymes]
    for node, run in zip(poem.nodes, windows(steps, 5), strict=True):
        yield node, [f"rhymes back by {run[0]} {run[1]}", "rhymes back by " + " ".join(run)]


def opening(poem: Poem) -> Placed:
    """Forms that vary later, as sonnets do in the sestet, still open alike."""
    letters = scheme(poem.rhymes[:8])
    yield poem.nodes[0], [f"opens {letters[:length]}" for length in (2, 4, 6, 8)]


def refrains(poem: Poem) -> Placed:
    for node, line, word in zip(poem.nodes, poem.repeated_lines, poem.repeated_words, strict=True):
        yield node, ["repeated line" if line else "repeated end-word" if word else "new end-word"]


def metre(poem: Poem) -> Placed:
    return zip(poem.nodes, map(_metre_features, poem.metres), strict=True)


@lru_cache(maxsize=1 << 12)
def _metre_features(stated: str) -> list[str]:
    """A pattern of stresses is taken apart, so that two hendecasyllables share something."""
    beats = [sign in _STRESSED for sign in stated if sign in _STRESSED + _UNSTRESSED]
    if len(beats) < 4 or stated.strip(_STRESSED + _UNSTRESSED + "| "):
        return [f"metre {stated}"] if stated else []
    stresses = [f"stress on {place}" for place, beat in enumerate(beats, 1) if beat]
    return [f"metre of {len(beats)} positions", *stresses]


def compared(length: float, other: float) -> str:
    return (
        "longer" if length > other * _UNEVEN else "shorter" if other > length * _UNEVEN else "even"
    )


def windows(items: Sequence[T], size: int) -> Iterator[tuple[T, ...]]:
    """The run that starts at each item. Runs wrap round, so one stanza gives those of many."""
    ring = [*items, *(items[place % len(items)] for place in range(size - 1))]
    return zip(*(ring[start:] for start in range(size)), strict=False)
