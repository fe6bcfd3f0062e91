"""The ways to read one line: each word's pronunciations, with elision or hiatus between them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import STRESSED, STRONG_WORD, WEAK_STRESS, Pronunciation, Word

_DEAREST = 8.0
"""How much more than the best a reading may cost, and still be followed."""
_STRONG = (STRESSED, STRONG_WORD)
_MOST_WORDS = 40
"""A longer line is prose, and is read in the usual way alone."""
_PROSE = 0.4
"""What that costs a syllable."""

Step = tuple[Pronunciation, bool]
"""A word as it is spoken, and whether its first syllable is one with the last before it."""
_Paths = dict[tuple[int, int, int], tuple[float, tuple[Step, ...]]]
"""The cheapest way so far: by places filled, the elisions that its end suits, and its tail."""
_APART: tuple[tuple[bool, float], ...] = ((False, 0.0),)
_COST, _NEVER = itemgetter(0), (float("inf"), ())


class Pace(NamedTuple):
    """How words fill the places of a metre."""

    openings: tuple[tuple[int, float], ...]
    """The places at which a line may begin, with their costs."""
    advance: Callable[[str, int, bool, bool], tuple[tuple[int, float], ...]]
    """From a word's accents, its place, and whether it is first and last in the line, to the
    places that it may reach, with their costs."""


_FREELY = Pace(
    ((0, 0.0),), lru_cache(1 << 14)(lambda accents, place, *_: ((place + len(accents), 0.0),))
)


class Reading(NamedTuple):
    syllables: int
    """As the language's prosody counts them."""
    places: int
    """The same, but in verse with feet less the extra syllables and plus the missing ones."""
    cost: float
    accents: str
    steps: Sequence[Step]


def usual_reading(words: Sequence[Word], language: Language) -> Reading:
    """The line with no licence taken."""
    steps, ends, elisions = [], 0, language.elisions
    for word in words:
        spoken = word.usual
        suited = ends & spoken.starts
        if suited:
            elision = elisions[(suited & -suited).bit_length() - 1]
            is_joined = elision.joined <= elision.apart
            ends = 0 if is_joined and spoken.one_sided else spoken.ends
            steps.append((spoken, is_joined))
        else:
            ends = spoken.ends
            steps.append((spoken, False))
    return reading_of(steps, 0.0, language)


def reading_of(steps: Sequence[Step], cost: float, language: Language) -> Reading:
    accents, tail = "", 0
    for spoken, is_joined in steps:
        if not is_joined:
            accents += spoken.accents
        elif accents[-1] in _STRONG:
            accents += spoken.accents[1:]
        else:
            accents = accents[:-1] + spoken.accents
        if spoken.accents:
            tail = spoken.tail
    past = language.past_last_stress
    if past is None or not accents:
        return Reading(len(accents), len(accents), cost, accents, steps)
    if tail and len(steps) > 1 and len(steps[-1][0].accents) == 1:
        tail += steps[-2][0].tail  # The last word leans on the one before: 'ama-se'.
    # The line's last word bears a stress, however slight a word it is.
    last = max(len(accents) - 1 - tail, 0)
    accents = accents[:last] + STRESSED + accents[last + 1 :].replace(WEAK_STRESS, "-")
    return Reading(last + 1 + past, last + 1 + past, cost, accents, steps)


def readings(words: Sequence[Word], language: Language, pace: Pace = _FREELY) -> dict[int, Reading]:
    """The cheapest reading for each number of places that the line can fill."""
    if len(words) > _MOST_WORDS:
        usual = usual_reading(words, language)
        return {usual.places: usual._replace(cost=_PROSE * usual.syllables)}
    paths: _Paths = {(place, 0, 0): (cost, ()) for place, cost in pace.openings}
    for number, word in enumerate(words, 1):
        paths = _continued(paths, word, number == len(words), language, pace)
    found: dict[int, Reading] = {}
    for (place, _, _), (cost, steps) in sorted(paths.items(), key=lambda path: path[1][0]):
        reading = reading_of(steps, cost, language)
        if pace is not _FREELY:
            reading = reading._replace(places=place)
        found.setdefault(reading.places, reading)
    return found


def _continued(paths: _Paths, word: Word, is_last: bool, language: Language, pace: Pace) -> _Paths:
    longer: _Paths = {}
    limit = min(paths.values(), key=_COST)[0] + _DEAREST
    advance = pace.advance
    for spoken in word.distinct:
        _, accents, price, tail, ends, starts, one_sided = spoken
        for (place, before, _), (cost, steps) in paths.items():
            cost += price
            if cost > limit:
                continue
            ways = _APART
            if suited := before & starts:
                elision = language.elisions[(suited & -suited).bit_length() - 1]
                ways = ((True, elision.joined), (False, elision.apart))
            for is_joined, toll in ways:
                for reached, strain in advance(accents, place - is_joined, not steps, is_last):
                    total = cost + toll + strain
                    key = (reached, 0 if is_joined and one_sided else ends, tail if is_last else 0)
                    if cost + toll <= limit and total < longer.get(key, _NEVER)[0]:
                        longer[key] = (total, (*steps, (spoken, is_joined)))
    return longer
