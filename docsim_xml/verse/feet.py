"""How well stresses suit a foot."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter

from docsim_xml.verse.lexicon import (
    HALF_STRESSED,
    SLURRED,
    STRESSED,
    STRONG_WORD,
    UNSTRESSED,
    WEAK_STRESS,
    WEAK_WORD,
    Pronunciation,
    Word,
)
from docsim_xml.verse.metres import ACCENTUAL_FOOT, FEET
from docsim_xml.verse.readings import Pace

_OFF_BEAT = {STRESSED: 2.0, STRONG_WORD: 0.6, WEAK_STRESS: 0.8, HALF_STRESSED: 0.3}
_ON_BEAT = {2: {UNSTRESSED: 0.4, WEAK_WORD: 0.25}, 3: {UNSTRESSED: 1.6, WEAK_WORD: 0.7}}
"""What a syllable costs off the beat, and on it, by the syllables in a foot. Feet of two leave
many beats unstressed, and feet of three hardly any."""
_OPENING = 0.25
"""The share of those costs that falls on a line's first syllable, where every metre is free."""
_WEAK_CLOSE = 1.0
"""The further cost of a last stress that is off the beat."""
_OTHER_OPENING = {2: 3.0, 3: 1.0}
"""The cost of a line that has more or fewer syllables before its first beat than the foot has."""
_LOOSE_SYLLABLE = 0.3
"""In accentual verse, the cost of a second syllable between two beats."""
_SLIGHT = (UNSTRESSED, WEAK_WORD)
_CYCLE = 6
"""Syllables after which feet of two and of three both begin again."""
_FIELD_BITS, _HUNDREDTHS = 24, 100


def _misfit(accents: str, place: int, is_first: bool, is_last: bool, foot: str) -> float:
    shape = FEET.get(foot, FEET["iambic"])
    on_beat = _ON_BEAT[3 if foot == ACCENTUAL_FOOT else len(shape)]
    beats = [shape[at % len(shape)] == "+" for at in range(place, place + len(accents))]
    costs = [
        (on_beat if is_beat else _OFF_BEAT).get(accent, 0.0)
        for accent, is_beat in zip(accents, beats, strict=True)
    ]
    if costs and is_first:
        costs[0] *= _OPENING
    if is_last and not any(
        is_beat and (accent != UNSTRESSED or number > 1)
        for number, (accent, is_beat) in enumerate(zip(accents, beats, strict=True))
    ):
        costs.append(_WEAK_CLOSE)
    return sum(costs)


@cache
def pace_of(foot: str, extra_syllable: float | None) -> Pace:
    """Lines in this foot, in a language that gives this cost to a syllable too many or too few."""
    shape = FEET.get(foot, FEET["iambic"])
    size, is_loose = len(shape), foot == ACCENTUAL_FOOT
    price = _LOOSE_SYLLABLE if is_loose else extra_syllable

    def ways(accents: str, place: int) -> Iterator[tuple[str, float]]:
        yield accents, 0.0
        for number, accent in enumerate(accents if price is not None else ""):
            is_due = shape[(place + number) % size] == "+"
            if size == 2 and is_due and accent in _SLIGHT:
                # The beat waits for the next syllable.
                yield accents[:number] + accents[number + 1 :], price or 0.0
            if size == 3 and shape[(place + number + 1) % size] == "+" and accent != UNSTRESSED:
                # The beat comes a syllable early.
                yield accents[:number] + UNSTRESSED + accents[number:], price or 0.0

    @lru_cache(maxsize=1 << 16)
    def advance(
        accents: str, place: int, is_first: bool, is_last: bool
    ) -> tuple[tuple[int, float], ...]:
        reached: dict[int, float] = {}
        accents = accents.replace(SLURRED, "")
        for filled, cost in ways(accents, place):
            if (
                is_last
                and len(filled) < len(accents)
                and accents.rstrip(UNSTRESSED) == filled.rstrip(UNSTRESSED)
            ):
                continue
            cost += _misfit(filled, place, is_first, is_last, foot)
            reached[place + len(filled)] = min(cost, reached.get(place + len(filled), cost))
        return tuple(reached.items())

    # Each opening puts the first beat in the same place, so that places tell the number of beats.
    first_beat = shape.index("+")
    other = 0.0 if is_loose else _OTHER_OPENING[size]
    starts = range(first_beat - size + 1, first_beat + 1) if price is not None else [0]
    return Pace(tuple((start, other if start else 0.0) for start in starts), advance)


def strains(words: Sequence[Word]) -> tuple[list[float], int]:
    """What a line costs in each of FEET with no syllable added or lost; and its syllables."""
    packed = place = 0
    for word in words[:-1]:
        packed += _packed(word, place % _CYCLE, not place, False)
        place += len(word.usual.accents)
    packed += _packed(words[-1], place % _CYCLE, not place, True)
    fields = range(0, len(FEET) * _FIELD_BITS, _FIELD_BITS)
    costs = [(packed >> field & (1 << _FIELD_BITS) - 1) / _HUNDREDTHS for field in fields]
    return costs, place + len(words[-1].usual.accents)


@lru_cache(maxsize=1 << 18)
def _packed(word: Word, place: int, is_first: bool, is_last: bool) -> int:
    """A word's cost in every foot, as one number, so that one addition serves for all."""
    return _packed_accents(word.stressings, place, is_first, is_last)


@lru_cache(maxsize=1 << 16)
def _packed_accents(
    stressings: tuple[tuple[str, float], ...], place: int, is_first: bool, is_last: bool
) -> int:
    return sum(
        round(_HUNDREDTHS * _best(stressings, place, is_first, is_last, foot)[0]) << _FIELD_BITS * n
        for n, foot in enumerate(FEET)
    )


@lru_cache(maxsize=1 << 16)
def _best(
    stressings: tuple[tuple[str, float], ...], place: int, is_first: bool, is_last: bool, foot: str
) -> tuple[float, int]:
    costs = (
        (cost + _misfit(accents, place, is_first, is_last, foot), number)
        for number, (accents, cost) in enumerate(stressings)
    )
    return min(costs, key=itemgetter(0))


def stressed_for(words: Sequence[Word], foot: str) -> list[Pronunciation]:
    """Each word with its usual syllables, and of its possible stresses the best for the foot."""
    spoken, place = [], 0
    for number, word in enumerate(words, 1):
        if len(word.stressings) == 1:
            spoken.append(word.usual)
        else:
            _, best = _best(word.stressings, place % _CYCLE, not place, number == len(words), foot)
            accents = word.stressings[best][0]
            spoken.append(next(each for each in word.variants if each.accents == accents))
        place += len(word.usual.accents)
    return spoken
