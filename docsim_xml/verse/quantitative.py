"""Verse of long and short syllables, as far as position, diphthongs and endings tell them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import cycle
from math import inf
from statistics import fmean

from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import PRIMARY, STRESSED, UNSTRESSED, Word
from docsim_xml.verse.metres import Heard, in_syllables, prevailing
from docsim_xml.verse.readings import Reading, reading_of, readings
from docsim_xml.verse.regularity import settle
from docsim_xml.verse.schemes import EITHER, LONG, SHORT, best_fillings, named_line

_FALSE_QUANTITY = 4.0
_NO_METRE = 7.0
"""The cost of calling a line unmetrical: a little under that of two false quantities."""
_RHYTHMIC = 2.0
"""A poem whose lines cost more on average is not quantitative. Horace's odes cost under 1."""
_KNOWN_STANZA = 3.0
"""What such a stanza may cost more than unrelated lines: as much as a spondaic fifth foot."""
_FEWEST_RHYTHMIC_LINES = 4
_CONSONANT = "t"
"""Stands for whichever consonant begins the next word."""


def hear(lines: Sequence[list[Word]], stanzas: Sequence[int], language: Language) -> list[Heard]:
    choices = [_choices(words, language) for words in lines]
    costs = [{name: each.cost for name, (each, _) in line.items()} for line in choices]
    heard = []
    for line, (name, is_doubtful) in zip(choices, _settled(costs, stanzas, language), strict=True):
        reading, places = line[name]
        is_doubtful = is_doubtful or reading.cost >= _NO_METRE
        heard.append(Heard(_with_stress(reading, places), named_line(name, language), is_doubtful))
    metres = prevailing([line.metre for line in heard])
    is_strained = fmean(min(line.reading.cost, _NO_METRE) for line in heard) > _RHYTHMIC
    if len(lines) < _FEWEST_RHYTHMIC_LINES or (len(metres) == 1 and not is_strained):
        return heard
    # Among so many metres, a line that is in none will often fit one by chance.
    rhythmic = [_rhythmic(words, language) for words in lines]
    lengths = [line.metre for line in rhythmic]
    is_even = len(set(lengths)) == 1
    return rhythmic if is_even or (is_strained and prevailing(lengths)) else heard


def _settled(
    costs: Sequence[dict[str, float]], stanzas: Sequence[int], language: Language
) -> list[tuple[str, bool]]:
    """A known stanza wins where it fits about as well. A lone couplet has no habits to show it."""
    settled = settle(costs, stanzas)
    least = sum(line[name] for line, (name, _) in zip(costs, settled, strict=True))
    for stanza in language.table.get("stanzas", {}).values():
        names = stanza.split(", ")
        if len(names) > 1 and not len(costs) % len(names):
            due = list(zip(costs, cycle(names)))
            if sum(line.get(name, inf) for line, name in due) <= least + _KNOWN_STANZA:
                return [(name, False) for _, name in due]
    return settled


def _rhythmic(words: list[Word], language: Language) -> Heard:
    """A line of the medieval kind, which counts its syllables and has no elision."""
    reading = reading_of([(word.usual, False) for word in words], 0.0, language)
    return Heard(reading, in_syllables(reading.syllables, language), False)


def _choices(words: list[Word], language: Language) -> dict[str, tuple[Reading, str]]:
    """By the name of each line that the words can be: their reading, and its quantities."""
    found: dict[str, tuple[Reading, str]] = {}
    for reading in readings(words, language).values():
        quantities = _quantities(reading, language)
        fits = [("", quantities, _NO_METRE)]
        fits += best_fillings(quantities, _FALSE_QUANTITY, language).values()
        for name, places, cost in fits:
            if name not in found or reading.cost + cost < found[name][0].cost:
                found[name] = (reading._replace(cost=reading.cost + cost), places)
    return found


def _quantities(reading: Reading, language: Language) -> str:
    quantities = ""
    following = [spoken.sounds for spoken, _ in reading.steps[1:]] + [""]
    for (spoken, is_joined), after in zip(reading.steps, following, strict=False):
        is_closed = after[:1] not in language.vowels + PRIMARY
        own = _of_word(spoken.sounds, is_closed, language)
        quantities = (quantities[:-1] if is_joined else quantities) + own
    return quantities


@lru_cache(maxsize=1 << 17)
def _of_word(sounds: str, before_consonant: bool, language: Language) -> str:
    sounds = sounds.replace(PRIMARY, "") + " " + _CONSONANT * before_consonant
    return "".join(
        LONG if match["long"] else SHORT if match["short"] else EITHER
        for match in _syllable(language).finditer(sounds)
    )


@cache
def _syllable(language: Language) -> re.Pattern[str]:
    long, short = (language.table.get(key, "(?!)") for key in ("long", "short"))
    return language.pattern(f"(?x)(?P<long>(?={long}\n)<V>)|(?P<short>(?={short}\n)<V>)|<V>")


def _with_stress(reading: Reading, places: str) -> Reading:
    """A penult that the metre shows to be long takes the stress."""
    accents, end = list(reading.accents), 0
    for spoken, is_joined in reading.steps:
        end += len(spoken.accents) - is_joined
        if spoken.tail == 2 and places[end - 2] == LONG:
            accents[end - 3 : end - 1] = UNSTRESSED, STRESSED
    return reading._replace(accents="".join(accents))
