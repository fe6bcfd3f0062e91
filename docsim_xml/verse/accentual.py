"""Verse in feet of stressed and unstressed syllables."""

from collections.abc import Sequence
from functools import cache, lru_cache

from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import (
    HALF_STRESSED,
    STRESSED,
    STRONG_WORD,
    UNSTRESSED,
    WEAK_STRESS,
    WEAK_WORD,
    Word,
)
from docsim_xml.verse.metres import FEET, Heard, Metre, in_feet
from docsim_xml.verse.readings import Misfit, Reading, readings, usual_reading
from docsim_xml.verse.regularity import settle

_OFF_BEAT = {STRESSED: 2.0, STRONG_WORD: 0.6, WEAK_STRESS: 0.8, HALF_STRESSED: 0.3}
_ON_BEAT = {
    2: {UNSTRESSED: 0.3, WEAK_WORD: 0.3},
    3: {UNSTRESSED: 1.3, WEAK_WORD: 0.8},
}
"""What a syllable costs off the beat, and on it, by the syllables in a foot. Feet of two leave
many beats unstressed, and feet of three hardly any."""
_OPENING = 0.25
"""The share of those costs that falls on a line's first syllable, where every metre is free."""
_WEAK_CLOSE = 1.0
"""The cost of a line whose last stress is off the beat."""
_OTHER_FOOT = 3.0
"""How much better another foot must suit a line than the poem's does."""
_SAMPLED_LINES = 24
_REGULAR = 0.235
"""The most that a poem in feet costs a syllable."""
_LONGEST_LINE = 24


def hear(lines: Sequence[list[Word]], stanzas: Sequence[int], language: Language) -> list[Heard]:
    sample = lines[:: len(lines) // _SAMPLED_LINES + 1]
    syllables = sum(usual_reading(words, language).syllables for words in sample) or 1
    strain = {
        foot: sum(_least(_fitted(words, foot, language)) for words in sample) / syllables
        for foot in FEET
    }
    foot = min(strain, key=strain.__getitem__)
    is_regular = strain[foot] <= _REGULAR
    choices = [
        _fitted(words, foot, language) if is_regular else readings(words, language)
        for words in lines
    ]
    costs = [{length: each.cost for length, each in line.items()} for line in choices]
    return [
        Heard(
            line[length],
            in_feet(foot, _beats(line[length], foot)) if is_regular else Metre(),
            doubt,
        )
        for line, (length, doubt) in zip(choices, settle(costs, stanzas), strict=True)
    ]


def _least(choices: dict[int, Reading]) -> float:
    return min(reading.cost for reading in choices.values())


def _fitted(words: list[Word], foot: str, language: Language) -> dict[int, Reading]:
    return readings(words, language, _misfit(foot))


def _beats(reading: Reading, foot: str) -> int:
    shape = FEET[foot]
    return len(range(shape.index("+"), len(reading.accents), len(shape)))


@cache
def _misfit(foot: str) -> Misfit:
    shape = FEET[foot]
    on_beat = _ON_BEAT[len(shape)]

    @lru_cache(maxsize=1 << 16)
    def misfit(accents: str, start: int) -> float:
        return sum(
            (on_beat if shape[place % len(shape)] == "+" else _OFF_BEAT).get(accent, 0.0)
            * (1.0 if place else _OPENING)
            for place, accent in enumerate(accents, start)
        )

    return misfit
