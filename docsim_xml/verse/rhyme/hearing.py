"""The rhymes that are heard in a poem, whatever its edition states."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from docsim_xml.verse.language import Language
from docsim_xml.verse.rhyme.endings import Ending, close_pairs, ear_of
from docsim_xml.verse.rhyme.pairing import REACH, Link, links
from docsim_xml.verse.rhyme.pattern import Pattern
from docsim_xml.verse.rhyme.repeats import assonant_runs, returning_words
from docsim_xml.verse.rhyme.rhymes import UNRHYMED, Groups, Kind, Rhyme
from docsim_xml.verse.rhyme.rules import Grade, Rules
from docsim_xml.verse.scansion import Scansion, scan

_NEARLY_ALL = 0.8
"""Where this share of the lines at a place have a rhyme, one that has none may be misheard."""
_FEWEST_FELLOWS = 3


def hear_rhymes(
    stanzas: Sequence[Sequence[str]], language: Language, scansion: Scansion | None = None
) -> list[Rhyme]:
    """The rhyme of each line, through all stanzas. A `scansion` at hand only saves time."""
    ear = ear_of(language)
    texts = [text for stanza in stanzas for text in stanza]
    if ear.rules.stress_from_metre:
        scanned = (scansion or scan(stanzas, language)).lines
        spoken = [line.ending.sounds if line.ending else "" for line in scanned]
        endings = list(map(ear.ending, texts, spoken))
    else:
        endings = list(map(ear.ending, texts))
    # A line without words, be it blank or lost, parts no rhyme.
    bounds = pairwise([0, *accumulate(map(len, stanzas))])
    sizes = [
        size for start, stop in bounds if (size := stop - start - endings[start:stop].count(None))
    ]
    worded = list(filter(None, endings))
    rhymes = iter(_rhymes(worded, sizes, ear.rules) if worded else ())
    return [next(rhymes) if ending else UNRHYMED for ending in endings]


def would_rhyme(line: str, other: str, language: Language) -> bool:
    """Whether two lines end in a full or an allowed rhyme, wherever they stand."""
    own, others = map(ear_of(language).ending, (line, other))
    return own is not None and others is not None and own.grade(others, Grade.ALLOWED) is not None


def _rhymes(endings: Sequence[Ending], sizes: Sequence[int], rules: Rules) -> list[Rhyme]:
    if returns := returning_words(endings):
        found = [Link(*pair, Grade.FULL, False) for lines in returns for pair in pairwise(lines)]
        return [
            rhyme if rhyme.group is None else rhyme._replace(kind=Kind.SAME_WORD)
            for rhyme in _grouped(found, endings)
        ]
    close = close_pairs(endings, REACH)
    runs = assonant_runs(endings, close) if rules.likenesses[Grade.ASSONANCE] else []
    if not runs:
        found, pattern = links(endings, close, sizes, rules.seldom)
        return _with_gaps_doubted(_grouped(found, endings), pattern)
    found = [Link(*pair, Grade.ASSONANCE, False) for run in runs for pair in pairwise(run)]
    return _grouped(found + _links_outside(runs, endings, sizes, rules), endings)


def _links_outside(
    runs: Sequence[list[int]], endings: Sequence[Ending], sizes: Sequence[int], rules: Rules
) -> list[Link]:
    """The rhymes before and after a romance. Whatever else chimes within it does so by chance."""
    within = {line for run in runs for line in range(run[0] - (run[1] - run[0] > 1), run[-1] + 1)}
    stanza_of = [stanza for stanza, size in enumerate(sizes) for _ in range(size)]
    found = []
    for is_within, stretch in groupby(range(len(endings)), within.__contains__):
        if not is_within:
            lines = list(stretch)
            part = [endings[line] for line in lines]
            part_sizes = list(Counter(stanza_of[line] for line in lines).values())
            close = close_pairs(part, REACH)
            found += [
                link._replace(first=lines[link.first], second=lines[link.second])
                for link in links(part, close, part_sizes, rules.seldom)[0]
            ]
    return found


def _grouped(found: Sequence[Link], endings: Sequence[Ending]) -> list[Rhyme]:
    groups = Groups(len(endings))
    doubts = [True] * len(endings)
    for first, second, _, doubtful in found:
        groups.join(first, second)
        if not doubtful:
            doubts[first] = doubts[second] = False
    numbers = groups.numbers()
    assonances = [numbers[link.first] for link in found if link.grade == Grade.ASSONANCE]
    tally = Counter(assonances) if assonances else {}
    kinds: dict[int, Kind] = {}
    for number, lines in zip(numbers, groups.of, strict=True):
        if number is not None and number not in kinds:
            if len({endings[line].word for line in lines}) == 1:
                kinds[number] = Kind.SAME_WORD
            else:
                is_assonance = 2 * tally.get(number, 0) > len(lines) - 1
                kinds[number] = Kind.ASSONANCE if is_assonance else Kind.RHYME
    return [
        UNRHYMED if number is None else Rhyme(number, kinds[number], doubtful)
        for number, doubtful in zip(numbers, doubts, strict=True)
    ]


def _with_gaps_doubted(rhymes: list[Rhyme], pattern: Pattern) -> list[Rhyme]:
    """Marks the lines that have no rhyme where the poem leads one to expect it."""
    if UNRHYMED not in rhymes:
        return rhymes
    lone = [rhyme.group is None for rhyme in rhymes]
    in_poem = 1 - sum(lone) / len(lone)
    for lines in pattern.fellows():
        gaps = [line for line in lines if lone[line]]
        at_place = (len(lines) - len(gaps)) / max(len(lines) - 1, 1)
        if (at_place if len(lines) >= _FEWEST_FELLOWS else in_poem) >= _NEARLY_ALL:
            for line in gaps:
                rhymes[line] = UNRHYMED._replace(doubtful=True)
    return rhymes
