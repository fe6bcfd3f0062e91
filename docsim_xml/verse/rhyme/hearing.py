"""The rhymes that are heard in a poem, whatever its edition states."""

from collections.abc import Sequence
from itertools import pairwise

from docsim_xml.verse.language import Language
from docsim_xml.verse.rhyme.endings import Ear, Ending, Grade, ear_of
from docsim_xml.verse.rhyme.pairing import Link, links
from docsim_xml.verse.rhyme.repeats import assonant_runs, returning_words
from docsim_xml.verse.rhyme.rhymes import UNRHYMED, Groups, Kind, Rhyme
from docsim_xml.verse.scansion import Scansion, scan


def hear_rhymes(
    stanzas: Sequence[Sequence[str]], language: Language, scansion: Scansion | None = None
) -> list[Rhyme]:
    """The rhyme of each line, through all stanzas. A `scansion` at hand only saves time."""
    ear = ear_of(language)
    texts = [text for stanza in stanzas for text in stanza]
    if ear.stress_from_metre:
        scanned = (scansion or scan(stanzas, language)).lines
        spoken = [line.ending.sounds if line.ending else "" for line in scanned]
        endings = list(map(ear.ending, texts, spoken))
    else:
        endings = list(map(ear.ending, texts))
    if not endings:
        return []
    groups = Groups(len(endings))
    doubts = [True] * len(endings)
    assonant = set()
    for first, second, grade, doubtful in _links(endings, list(map(len, stanzas)), ear):
        groups.join(first, second)
        if not doubtful:
            doubts[first] = doubts[second] = False
        if grade == Grade.ASSONANCE:
            assonant.add(first)
    numbers = groups.numbers()
    kinds: dict[int, Kind] = {}
    for number, lines in zip(numbers, groups.of, strict=True):
        if number is not None and number not in kinds:
            kinds[number] = _kind(lines, endings, assonant)
    return [
        UNRHYMED if number is None else Rhyme(number, kinds[number], doubtful)
        for number, doubtful in zip(numbers, doubts, strict=True)
    ]


def _links(endings: list[Ending], sizes: list[int], ear: Ear) -> list[Link]:
    found = [Link(*pair, Grade.FULL, False) for pair in returning_words(endings)]
    runs = assonant_runs(endings) if ear.hears_assonance and not found else []
    if runs:
        endings, silent = list(endings), ear.ending("")
        for run in runs:
            found += [Link(*pair, Grade.ASSONANCE, False) for pair in pairwise(run)]
            # Whatever else chimes within a romance does so by chance.
            for line in range(max(run[0] - 1, 0), run[-1] + 1):
                endings[line] = silent
    elif found:
        return found
    return found + links(endings, [size for size in sizes if size], ear)


def _kind(lines: Sequence[int], endings: Sequence[Ending], assonant: set[int]) -> Kind:
    if len({endings[line].word for line in lines}) == 1:
        return Kind.SAME_WORD
    is_assonance = 2 * len(assonant.intersection(lines)) >= len(lines) - 1
    return Kind.ASSONANCE if is_assonance else Kind.RHYME
