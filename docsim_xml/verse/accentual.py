"""Verse of stressed and unstressed syllables: in feet, in classical lines, or in beats alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from statistics import fmean, median, pstdev

from docsim_xml.verse.feet import pace_of, strains, stressed_for
from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import (
    HALF_STRESSED,
    SLURRED,
    STRESSED,
    STRONG_WORD,
    UNKNOWN,
    UNSTRESSED,
    WEAK_STRESS,
    WEAK_WORD,
    Word,
)
from docsim_xml.verse.metres import (
    ACCENTUAL_FOOT,
    FEET,
    Heard,
    Metre,
    beats_in,
    in_feet,
    in_syllables,
    prevailing,
    recur,
)
from docsim_xml.verse.readings import Reading, reading_of, readings, usual_reading
from docsim_xml.verse.regularity import settle
from docsim_xml.verse.schemes import EITHER, LONG, SHORT, best_fillings, named_line

# These limits part metrical poems from the same poems with their words shuffled, and from Whitman.
_PLAIN_CONTRAST = 0.45
"""A foot that costs at most this share of what the others do is plainly the poem's."""
_PLAIN, _REGULAR, _ROUGH = 0.17, 0.21, 0.26
"""Costs a syllable: of a line that needs no second look, and of poems in feet."""
_REGULAR_BEATS = 0.19
"""The same for a poem in beats alone."""
_MOST_LOOSE_BEATS, _FEWEST_LOOSE_LINES = 5, 4
_FEWEST_MIXED_LINES = 8
"""Fewer lines of unequal length may keep a foot by chance."""
_SURE_LEAD = 4.0
"""What any other foot must cost more in so few. Below it, one Russian poem in four is misheard."""
_WORST_LINE = 0.6
"""No line counts for more against a foot, since one misheard word upsets all that follow."""
_LOOSE = {2: 0.35, 3: 0.8}
"""By the size of a foot: the syllables too many or too few in a line, on average, at which feet
give way to beats."""
_SYLLABIC_LINES = 6
"""For each of its lengths, the lines from which a poem with no feet is called syllabic."""
_USUAL_SHARE = 0.15
"""Of a poem's lines, for their length to be one of its own."""
_CLASSICAL_SYLLABLES, _CLASSICAL_CLASHES = 10, 0.6
"""A poem in classical lines has at least these syllables in a line, and at most these clashes."""
_UNFIT_CLASHES = 2.0
"""What a line counts for that has the length of no classical one."""
_HEXAMETER_SYLLABLES = 13
"""The fewest, on average, in a poem of hexameters or elegiacs."""
_SPRAWLING_SYLLABLES, _SPRAWLING_SPREAD = 12, 4
"""A mean and a deviation that even an irregular ode stays under."""
_AS_QUANTITIES = str.maketrans(
    {STRESSED: LONG, UNSTRESSED: SHORT}
    | dict.fromkeys([HALF_STRESSED, STRONG_WORD, WEAK_WORD, WEAK_STRESS, UNKNOWN], EITHER)
)


def hear(lines: Sequence[list[Word]], stanzas: Sequence[int], language: Language) -> list[Heard]:
    measured = [strains(words) for words in lines]
    syllables = sum(length for _, length in measured) or 1
    strain = {
        foot: sum(min(costs[number], _WORST_LINE * length) for costs, length in measured)
        / syllables
        for number, foot in enumerate(FEET)
    }
    best, *others = sorted(FEET, key=strain.__getitem__)
    is_plain = strain[best] <= _PLAIN_CONTRAST * fmean(strain[foot] for foot in others)
    # Hexameters and elegiacs would pass for rough dactyls.
    is_long = syllables >= _HEXAMETER_SYLLABLES * len(lines)
    if is_long and not (is_plain and len(FEET[best]) == 2):
        usual = [usual_reading(words, language) for words in lines]
        if classical := _in_classical_lines(usual, language):
            return classical
    in_foot = partial(_in_foot, lines, measured, stanzas, language)
    if is_plain:
        return in_foot(best)
    if _is_sprawling([length for _, length in measured]):
        return [Heard(usual_reading(words, language), Metre(), False) for words in lines]
    # Extra syllables hide a foot, and most often the iamb.
    rival = next(foot for foot in others if len(FEET[foot]) != len(FEET[best]))
    return _in_rough_verse(lines, in_foot, dict.fromkeys([best, rival, "iambic"]), language)


def _is_sprawling(lengths: list[int]) -> bool:
    """Long lines of every length. To try each foot on them is slow, and fits only by chance."""
    return fmean(lengths) >= _SPRAWLING_SYLLABLES and pstdev(lengths) >= _SPRAWLING_SPREAD


def _in_rough_verse(
    lines: Sequence[list[Word]],
    in_foot: Callable[[str], list[Heard]],
    feet: Iterable[str],
    language: Language,
) -> list[Heard]:
    """A poem that has no plain foot, in the strictest kind of verse that it keeps."""
    tried = {foot: in_foot(foot) for foot in feet}
    foot = min(tried, key=lambda foot: _cost(tried[foot]))
    strict = tried[foot]
    is_strict = _looseness(strict) < _LOOSE[len(FEET[foot])]
    limit = _REGULAR if _is_even(strict) else _PLAIN if len(lines) >= _FEWEST_MIXED_LINES else 0
    if is_strict and _cost(strict) <= limit:
        return strict
    usual = [usual_reading(words, language) for words in lines]
    if classical := _in_classical_lines(usual, language):
        return classical
    lengths = prevailing([in_syllables(each.syllables, language) for each in usual])
    if is_strict and _cost(strict) <= _ROUGH and len(lengths) == 1:
        return strict
    if "extra_syllable" in language.table:
        loose = in_foot(ACCENTUAL_FOOT)
        if _cost(loose) <= _REGULAR_BEATS and _keeps_its_beats(loose):
            return loose
    if is_strict and _cost(strict) <= _ROUGH and _is_even(strict):
        return strict
    if lengths and len(lines) >= _SYLLABIC_LINES * len(lengths):
        return [Heard(each, in_syllables(each.syllables, language), False) for each in usual]
    return [Heard(reading, Metre(), False) for reading in usual]


def is_strained(heard: list[Heard], lines: Sequence[list[Word]]) -> bool:
    """Whether lines in feet keep them so roughly, or are so few, that others might be heard."""
    foot = next(filter(None, (line.metre.foot for line in heard)), "")
    if foot not in FEET:
        return foot == ACCENTUAL_FOOT and _cost(heard) > _PLAIN
    if len(lines) <= _FEWEST_MIXED_LINES:
        costs = zip(*(strains(words)[0] for words in lines), strict=True)
        totals = dict(zip(FEET, map(sum, costs), strict=True))
        if totals.pop(foot) + _SURE_LEAD > min(totals.values()):
            return True
    unfit = sum(line.reading.cost > _WORST_LINE * line.reading.syllables for line in heard)
    if unfit > _USUAL_SHARE * len(heard):
        return True
    # Feet of three pass for each other by a syllable more or less at the start.
    may_be_rough = len(FEET[foot]) == 2 and len(lines) > _FEWEST_MIXED_LINES
    return _cost(heard) > (_REGULAR if may_be_rough else _PLAIN) or _looseness(heard) >= _LOOSE[2]


def _cost(heard: list[Heard]) -> float:
    syllables = sum(line.reading.syllables for line in heard)
    return sum(line.reading.cost for line in heard) / max(syllables, 1)


def _looseness(heard: list[Heard]) -> float:
    return fmean(
        abs(reading.syllables - reading.accents.count(SLURRED) - reading.places)
        for reading, _, _ in heard
    )


def _is_even(heard: list[Heard]) -> bool:
    return 0 < len(prevailing([line.metre for line in heard])) <= 2


def _keeps_its_beats(heard: list[Heard]) -> bool:
    """Any words can be read in loose beats, so only short lines in a steady order count."""
    metres = [line.metre for line in heard]
    few = prevailing(metres)
    is_steady = len(few) == 1 or (len(few) == 2 and recur(metres))
    return is_steady and few[0].beats <= _MOST_LOOSE_BEATS and len(heard) >= _FEWEST_LOOSE_LINES


def _in_foot(
    lines: Sequence[list[Word]],
    measured: list[tuple[list[float], int]],
    stanzas: Sequence[int],
    language: Language,
    foot: str,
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
    settled = settle(
        [{places: each.cost for places, each in line.items()} for line in choices], stanzas
    )
    return [
        Heard(
            _promoted(line[places], foot),
            in_feet(foot, beats_in(places, foot), language),
            is_doubtful and _is_open(line, places),
        )
        for line, (places, is_doubtful) in zip(choices, settled, strict=True)
    ]


def _is_open(choices: dict[int, Reading], places: int) -> bool:
    """Whether there is anything to doubt: a line that fills its feet with a sure count has not."""
    return any(reading.syllables != places for reading in choices.values())


def _promoted(reading: Reading, foot: str) -> Reading:
    """Lesser stresses count where they fall on a beat, and so does a slight word at the end."""
    accents = reading.accents
    if accents.endswith(WEAK_WORD) and _is_beat(reading.places - 1, foot):
        accents = accents[:-1] + STRESSED
    if reading.places == reading.syllables and (HALF_STRESSED in accents or WEAK_STRESS in accents):
        accents = "".join(
            STRESSED if accent in (HALF_STRESSED, WEAK_STRESS) and _is_beat(place, foot) else accent
            for place, accent in enumerate(accents)
        )
    return reading._replace(accents=accents)


def _is_beat(place: int, foot: str) -> bool:
    return beats_in(place + 1, foot) > beats_in(place, foot)


def _in_classical_lines(usual: list[Reading], language: Language) -> list[Heard]:
    """The poem as hexameters or an ode, with stress in the place of length; empty if it is none."""
    if median(reading.syllables for reading in usual) < _CLASSICAL_SYLLABLES:
        return []
    heard, clashes = [], 0.0
    for reading in usual:
        fits = best_fillings(reading.accents.translate(_AS_QUANTITIES), 1.0, language).values()
        best = min(fits, key=lambda filling: filling.cost, default=None)
        clashes += best.cost if best else _UNFIT_CLASHES
        metre = named_line(best.name, language) if best else Metre()
        heard.append(Heard(reading, metre, not best or best.cost > 1))
    is_regular = clashes <= _CLASSICAL_CLASHES * len(usual)
    return heard if is_regular and prevailing([line.metre for line in heard]) else []
