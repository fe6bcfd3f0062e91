"""The ways to read one line: each word's pronunciations, with elision or hiatus between them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import STRESSED, STRONG_WORD, WEAK_STRESS, Pronunciation, Word

_DEAREST = 9.0
"""How much more than the best a reading may cost, and still be followed."""
_STRONG = (STRESSED, STRONG_WORD)
_MOST_WORDS = 40
"""A longer line is prose, and is read in the usual way alone."""

Step = tuple[Pronunciation, bool]
"""A word as it is spoken, and whether its first syllable is one with the last before it."""
Misfit = Callable[[str, int], float]
"""The cost of a word's accents when so many syllables go before them."""


class Reading(NamedTuple):
    syllables: int
    """As the language's prosody counts them."""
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
        return Reading(len(accents), cost, accents, steps)
    # The line's last word bears a stress, however slight a word it is.
    last = len(accents) - 1 - tail
    accents = accents[:last] + STRESSED + accents[last + 1 :].replace(WEAK_STRESS, "-")
    return Reading(last + 1 + past, cost, accents, steps)


def readings(
    words: Sequence[Word], language: Language, misfit: Misfit | None = None
) -> dict[int, Reading]:
    """The cheapest reading for each number of syllables that the line can have."""
    if len(words) > _MOST_WORDS:
        usual = usual_reading(words, language)
        return {usual.syllables: usual}
    elisions = language.elisions
    heeds_tail = language.past_last_stress is not None
    # By syllables so far, the elisions that the last word's end suits, and its tail.
    paths: dict[tuple[int, int, int], tuple[float, tuple[Step, ...]]] = {(0, 0, 0): (0.0, ())}
    for word in words:
        longer: dict[tuple[int, int, int], tuple[float, tuple[Step, ...]]] = {}
        limit = min(paths.values(), key=_cost)[0] + _DEAREST if len(paths) > 1 else float("inf")
        for spoken in word.variants:
            _, accents, price, tail, ends, starts, one_sided = spoken
            tail = tail if heeds_tail and word is words[-1] else 0
            for (length, before, _), (cost, steps) in paths.items():
                if cost > limit:
                    continue
                suited = before & starts
                ways: tuple[tuple[bool, float], ...] = ((False, 0.0),)
                if suited:
                    elision = elisions[(suited & -suited).bit_length() - 1]
                    ways = ((True, elision.joined), (False, elision.apart))
                for is_joined, toll in ways:
                    start = length - is_joined
                    total = cost + price + toll + (misfit(accents, start) if misfit else 0.0)
                    key = (start + len(accents), 0 if is_joined and one_sided else ends, tail)
                    if key not in longer or total < longer[key][0]:
                        longer[key] = (total, (*steps, (spoken, is_joined)))
        paths = longer
    found: dict[int, Reading] = {}
    for cost, steps in sorted(paths.values(), key=_cost):
        reading = reading_of(steps, cost, language)
        found.setdefault(reading.syllables, reading)
    return found


def _cost(path: tuple[float, tuple[Step, ...]]) -> float:
    return path[0]
