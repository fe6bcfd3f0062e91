"""Verse that counts its syllables."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import Word
from docsim_xml.verse.metres import Heard, in_syllables
from docsim_xml.verse.readings import Reading, readings, usual_reading
from docsim_xml.verse.regularity import settle, stray_lengths

_PLAIN_SHARE = 0.6
"""Where so many lines have one length with no licence, those lines need no second look."""
_WHOLE_LINE = 1.0
"""The cost of reading straight through a line that might have been in two halves."""
_NEAR_MISS = 1.5
"""The cost of being one syllable off the poem's chief length, which poets avoid."""
_STRAINED = 6.0
"""A reading so costly is doubtful, however well it suits the poem."""


def hear(lines: Sequence[list[Word]], stanzas: Sequence[int], language: Language) -> list[Heard]:
    usual = [usual_reading(words, language) for words in lines]
    [(length, count)] = Counter(reading.syllables for reading in usual).most_common(1)
    halves = [half for half in language.halves if abs(2 * half - length) <= (length > 11)]
    is_plain = count >= _PLAIN_SHARE * len(lines) and (not halves or length % 2 == 0)
    choices = [
        {length: reading}
        if is_plain and reading.syllables == length
        else _choices(words, halves, language)
        for words, reading in zip(lines, usual, strict=True)
    ]
    if not is_plain:
        length = _likeliest_length(choices)
    costs = [
        {size: each.cost + _NEAR_MISS * (abs(size - length) == 1) for size, each in line.items()}
        for line in choices
    ]
    settled = settle(costs, stanzas)
    strays = stray_lengths([length for length, _ in settled])
    return [
        Heard(
            line[length],
            in_syllables(length, language),
            is_doubtful or length in strays or line[length].cost >= _STRAINED,
        )
        for line, (length, is_doubtful) in zip(choices, settled, strict=True)
    ]


def _likeliest_length(choices: list[dict[int, Reading]]) -> int:
    support: dict[int, float] = defaultdict(float)
    for line in choices:
        for length, reading in line.items():
            support[length] += 1 / (1 + reading.cost / _NEAR_MISS)
    return max(support, key=support.__getitem__)


def _choices(words: list[Word], halves: list[int], language: Language) -> dict[int, Reading]:
    found = readings(words, language)
    if not halves:
        return found
    found = {length: each._replace(cost=each.cost + _WHOLE_LINE) for length, each in found.items()}
    for half in halves:
        for cut in range(1, len(words)):
            excess = usual_reading(words[:cut], language).syllables - half
            if excess > 1:
                break
            if excess < -1:
                continue
            # Each half is counted as a line is, and no elision crosses the break.
            first = readings(words[:cut], language).get(half)
            second = first and readings(words[cut:], language).get(half)
            if first and second:
                cost = first.cost + second.cost
                if 2 * half not in found or cost < found[2 * half].cost:
                    steps = [*first.steps, *second.steps]
                    found[2 * half] = Reading(
                        2 * half, 2 * half, cost, first.accents + second.accents, steps
                    )
    return found
