"""Verse of stressed and unstressed syllables: in feet, in classical lines, or in beats alone."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median

from docsim_xml.verse.feet import pace_of, strains, stressed_for
from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import (
    HALF_STRESSED,
    STRESSED,
    STRONG_WORD,
    UNKNOWN,
    UNSTRESSED,
    WEAK_STRESS,
    WEAK_WORD,
    Word,
)
from docsim_xml.verse.metres import ACCENTUAL_FOOT, FEET, Heard, Metre, in_feet, prevailing
from docsim_xml.verse.readings import Reading, reading_of, readings, usual_reading
from docsim_xml.verse.regularity import settle
from docsim_xml.verse.schemes import EITHER, LONG, SHORT, best_fillings, named_line

# Costs a syllable.
_PLAIN = 0.17
"""A line or poem that costs no more in some foot needs no second look."""
_REGULAR = 0.27
"""The most that a poem in feet costs. Prose costs more."""
_REGULAR_IF_EVEN = 0.36
"""The same for a poem whose lines have equal beats, which prose has not."""
_WORST_LINE = 0.6
"""No line counts for more against a foot, since one misheard word upsets all that follow."""

_LOOSE_SHARE = 0.7
"""Syllables too many or too few in a line, on average, from which feet give way to beats."""
_USUAL_SHARE = 0.15
"""Of a poem's lines, for their length to be one of its own."""
_CLASSICAL_SYLLABLES, _CLASSICAL_CLASHES = 10, 0.6
"""A poem in classical lines has at least these syllables in a line, and at most these clashes."""
_AS_QUANTITIES = str.maketrans(
    {STRESSED: LONG, UNSTRESSED: SHORT}
    | dict.fromkeys([HALF_STRESSED, STRONG_WORD, WEAK_WORD, WEAK_STRESS, UNKNOWN], EITHER)
)


def hear(lines: Sequence[list[Word]], stanzas: Sequence[int], language: Language) -> list[Heard]:
    measured = [strains(words) for words in lines]
    syllables = sum(length for _, length in measured) or 1
    strain = {
        foot: sum(min(costs[number], _WORST_LINE * length) for costs, length in measured) / syllables
        for number, foot in enumerate(FEET)
    }
    ranked = sorted(FEET, key=strain.__getitem__)
    if strain[ranked[0]] <= _PLAIN:
        return _in_foot(lines, measured, stanzas, ranked[0], language)
    rival = next(foot for foot in ranked if len(FEET[foot]) != len(FEET[ranked[0]]))
    tried = [_in_foot(lines, measured, stanzas, foot, language) for foot in (ranked[0], rival)]
    heard = min(tried, key=_cost)
    is_strict = _looseness(heard) < _LOOSE_SHARE
    if is_strict and _cost(heard) <= _REGULAR:
        return heard
    usual = [usual_reading(words, language) for words in lines]
    if classical := _in_classical_lines(usual, language):
        return classical
    if is_strict and _cost(heard) <= _REGULAR_IF_EVEN and _is_even(heard):
        return heard
    if "extra_syllable" in language.table:
        heard = _in_foot(lines, measured, stanzas, ACCENTUAL_FOOT, language)
        if _cost(heard) <= _REGULAR and _is_even(heard):
            return heard
    return [Heard(reading, Metre(), False) for reading in usual]


def _cost(heard: list[Heard]) -> float:
    syllables = sum(line.reading.syllables for line in heard)
    return sum(line.reading.cost for line in heard) / max(syllables, 1)


def _looseness(heard: list[Heard]) -> float:
    return fmean(abs(line.reading.syllables - line.reading.places) for line in heard)


def _is_even(heard: list[Heard]) -> bool:
    return 0 < len(prevailing([line.metre for line in heard])) <= 2


def _in_foot(
    lines: Sequence[list[Word]],
    measured: list[tuple[list[float], int]],
    stanzas: Sequence[int],
    foot: str,
    language: Language,
) -> list[Heard]:
    pace = pace_of(foot, language.table.get("extra_syllable"))
    number = list(FEET).index(foot) if foot in FEET else None
    lengths = Counter(length for _, length in measured)
    choices = []
    for words, (costs, length) in zip(lines, measured, strict=True):
        is_usual = lengths[length] > max(1.0, _USUAL_SHARE * len(lines))
        if number is not None and is_usual and costs[number] <= _PLAIN * length:
            steps = [(spoken, False) for spoken in stressed_for(words, foot)]
            choices.append({length: reading_of(steps, costs[number], language)})
        else:
            choices.append(readings(words, language, pace))
    settled = settle([{places: each.cost for places, each in line.items()} for line in choices], stanzas)
    shape = FEET.get(foot, FEET["iambic"])
    return [
        Heard(
            line[places],
            in_feet(foot, len(range(shape.index("+"), places, len(shape))), language),
            is_doubtful,
        )
        for line, (places, is_doubtful) in zip(choices, settled, strict=True)
    ]


def _in_classical_lines(usual: list[Reading], language: Language) -> list[Heard]:
    """The poem as hexameters or an ode, with stress in the place of length; empty if it is none."""
    if median(reading.syllables for reading in usual) < _CLASSICAL_SYLLABLES:
        return []
    heard, clashes = [], 0.0
    for reading in usual:
        fits = best_fillings(reading.accents.translate(_AS_QUANTITIES), 1.0, language).values()
        best = min(fits, key=lambda filling: filling.cost, default=None)
        clashes += best.cost if best else 2.0
        metre = named_line(best.name, language) if best else Metre()
        heard.append(Heard(reading, metre, not best or best.cost > 1))
    is_regular = clashes <= _CLASSICAL_CLASHES * len(usual)
    return heard if is_regular and prevailing([line.metre for line in heard]) else []
