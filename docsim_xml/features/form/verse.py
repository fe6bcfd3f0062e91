"""The features of a poem's form."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import TypeVar

from docsim_xml.errors import counted
from docsim_xml.features.form.ranges import Placed, Ranges
from docsim_xml.verse.metres import FREE_VERSE, Metre
from docsim_xml.verse.naming import IRREGULAR, Form, scheme, stanzas_of
from docsim_xml.verse.poem import Poem

T = TypeVar("T")

LONGEST_MARKED_STANZA = 14
_UNEVEN = 1.16
"""Lines within this ratio count as equally long, so that a feminine ending changes nothing."""
_POEM_SIZES = Ranges("{} lines", 2.7, 4, most=60)
_LINE_LENGTHS = Ranges("line of {} syllables", 1.65, 4, least=2, most=20)
_RUN = 5
"""Runs of so many lines tell terza rima from quatrains."""


def form_kind(poem: Poem, form: Form) -> Placed:
    """A few rhymes that follow no pattern, as chance gives them, make no other kind."""
    yield poem.nodes[0], ["no regular form" if form.kind in (FREE_VERSE, IRREGULAR) else form.kind]


def form_name(poem: Poem, form: Form) -> Placed:
    yield poem.nodes[0], [form.plural]


def unit(poem: Poem, form: Form) -> Placed:
    """A lone stanza has the features of many. A long fixed form is known by its length."""
    size = form.unit.size if form.unit else 0
    if not form.unit:
        features = ["no stanza repeats"]
    elif size <= 2:
        features = ["line by line" if size == 1 else "in pairs of lines"]
    elif len(form.unit.starts) == 1 and size >= LONGEST_MARKED_STANZA:
        features = [f"fixed at {size} lines"]
    else:
        features = ["in stanzas", f"in {stanzas_of(size)}"]
    yield poem.nodes[0], features


def line_count(poem: Poem, _: Form) -> Placed:
    yield poem.nodes[0], [counted(len(poem.nodes), "line")]


def poem_size(poem: Poem, _: Form) -> Placed:
    yield poem.nodes[0], _POEM_SIZES(len(poem.nodes))


def stanzas(poem: Poem, _: Form) -> Placed:
    sizes = (size for size in poem.stanzas for _ in range(size))
    for node, size in zip(poem.nodes, sizes, strict=True):
        is_stanza = len(poem.stanzas) > 1 and size <= LONGEST_MARKED_STANZA
        yield node, [f"in a stanza of {size}" if is_stanza else "in continuous verse"]


def line_lengths(poem: Poem, _: Form | None) -> Placed:
    return zip(poem.nodes, map(_lengths, poem.syllables), strict=True)


_lengths = cache(_LINE_LENGTHS.__call__)


def syllables(poem: Poem, _: Form | None) -> Placed:
    return zip(poem.nodes, map(_exact_length, poem.syllables), strict=True)


@lru_cache(maxsize=1 << 8)
def _exact_length(syllables: int) -> list[str]:
    return [f"line of {counted(syllables, 'syllable')}"]


def line_pattern(poem: Poem, _: Form) -> Placed:
    return zip(poem.nodes, map(_next_lines, _windows(poem.syllables, 3)), strict=True)


@lru_cache(maxsize=1 << 12)
def _next_lines(lengths: tuple[int, ...]) -> list[str]:
    own, *others = lengths
    second, third = (
        "longer" if each > own * _UNEVEN else "shorter" if own > each * _UNEVEN else "as long"
        for each in others
    )
    return [f"next line {second}, the one after {third}"]


def line_metres(poem: Poem, _: Form | None) -> Placed:
    """An edition's own name counts even if it means nothing to us."""
    lines = zip(poem.met, poem.metres, strict=True)
    metres = (met.metre if met and not met.is_understood else each for met, each in lines)
    return zip(poem.nodes, map(_line_metre, metres, poem.syllables), strict=True)


@lru_cache(maxsize=1 << 12)
def _line_metre(metre: Metre, syllables: int) -> list[str]:
    return [metre.name or f"unmetrical line of {counted(syllables, 'syllable')}"]


def feet(poem: Poem, _: Form | None) -> Placed:
    lines = zip(poem.nodes, poem.metres, strict=True)
    return ((node, [f"{metre.foot} line"]) for node, metre in lines if metre.foot)


def rhyme_scheme(poem: Poem, _: Form) -> Placed:
    """One line's rhyme survives a miss nearby; a run's tells one scheme from another."""
    runs = _windows(poem.scheme, _RUN) if any(poem.scheme) else ()
    return zip(poem.nodes, map(_rhyme_features, runs), strict=False)


def rhyme(poem: Poem, form: Form) -> Placed:
    if any(poem.scheme):
        return rhyme_scheme(poem, form)
    return zip(poem.nodes, repeat(["unrhymed line"]), strict=False)


@lru_cache(maxsize=1 << 14)
def _rhyme_features(run: tuple[int, ...]) -> list[str]:
    own = {0: "new rhyme", 1: "rhymes with the line before"}
    return [
        own.get(run[0], f"rhymes with the line {run[0]} above"),
        f"{_RUN} lines rhymed {scheme(run)}",
    ]


def opening(poem: Poem, _: Form) -> Placed:
    """Forms that vary later, as sonnets do in the sestet, still open alike."""
    letters = scheme(poem.scheme[:8])
    yield poem.nodes[0], [f"opens {letters[:length]}" for length in (2, 4, 6, 8)]


def refrains(poem: Poem, _: Form) -> Placed:
    """Nothing for a poem that has none, so that two such do not count as alike in it."""
    if poem.has_refrain or poem.has_repeated_words:
        columns = zip(poem.nodes, poem.repeated_lines, poem.repeated_words, strict=True)
        for node, line, word in columns:
            yield node, ["refrain" if line else "repeated end-word" if word else "new end-word"]


def metre(poem: Poem, _: Form) -> Placed:
    lines = zip(poem.nodes, poem.met, strict=True)
    return ((node, _stated_features(met.text, met.pattern)) for node, met in lines if met)


@lru_cache(maxsize=1 << 12)
def _stated_features(text: str, pattern: str) -> list[str]:
    """A pattern of stresses is taken apart, so that two hendecasyllables share something."""
    if not pattern:
        return [f"metre {text}"]
    stresses = [f"stress on {place}" for place, sign in enumerate(pattern, 1) if sign == "+"]
    return [f"metre of {len(pattern)} positions", *stresses]


def _windows(items: Sequence[T], size: int) -> Iterator[tuple[T, ...]]:
    """The run that starts at each item. Runs wrap round, so one stanza gives those of many."""
    ring = [*items, *(items[place % len(items)] for place in range(size - 1))]
    return zip(*(ring[start:] for start in range(size)), strict=False)
