"""Scanning a poem: the syllables, stress and metre of each line, and the metre of the whole."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docsim_xml.verse import accentual, quantitative, syllabic
from docsim_xml.verse.language import ACCENTUAL, QUANTITATIVE, SYLLABIC, Language
from docsim_xml.verse.lexicon import (
    HALF_STRESSED,
    SLURRED,
    STRONG_WORD,
    UNKNOWN,
    WEAK_STRESS,
    WEAK_WORD,
    Pronunciation,
    Word,
    lexicon_of,
)
from docsim_xml.verse.metres import Metre, poem_metre, prevailing

_HEARERS = {SYLLABIC: syllabic.hear, ACCENTUAL: accentual.hear, QUANTITATIVE: quantitative.hear}
_AS_SPOKEN = str.maketrans(
    {STRONG_WORD: "+"} | dict.fromkeys([HALF_STRESSED, WEAK_WORD, WEAK_STRESS, SLURRED], "-")
)
_NUMERAL = re.compile(r"\d(?<=[^\W\d] \d)\d*\W+[^\W\d]")
"""Figures among a line's words are spoken, and we cannot tell how. At its edges they number it."""


class Line(NamedTuple):
    syllables: int
    """As the language's prosody counts them; 0 where nothing could be read."""
    stress: str
    """+ or - for each syllable spoken; empty where the language's file does not place stress."""
    metre: Metre
    doubtful: bool
    words: Sequence[Word]
    ending: Pronunciation | None
    """The last word, as this line has it spoken."""


class Scansion(NamedTuple):
    language: Language
    lines: list[Line]
    """Of all stanzas, in order."""
    metre: str
    metres: tuple[Metre, ...]
    """The few that make up the poem, the longest first; none in free or mixed verse."""
    is_strained: bool
    """Whether its feet are in doubt."""


_SILENT = Line(0, "", Metre(), False, (), None)


def scan(stanzas: Sequence[Sequence[str]], language: Language) -> Scansion:
    """What is heard in a poem, whatever its edition states."""
    words_of = lexicon_of(language).words
    texts = [text for stanza in stanzas for text in stanza]
    worded = [[words_of(text) for text in stanza] for stanza in stanzas]
    every = [words for stanza in worded for words in stanza]
    spoken = [words for words in every if words]
    sizes = [size for stanza in worded if (size := sum(map(bool, stanza)))]
    heard = _HEARERS[language.prosody](spoken, sizes, language) if spoken else []
    is_strained = accentual.is_strained(heard, spoken)
    lines, in_turn = [], iter(heard)
    for text, words in zip(texts, every, strict=True):
        if not words:
            lines.append(_SILENT)
            continue
        reading, metre, is_doubtful = next(in_turn)
        stress = "" if UNKNOWN in reading.accents else reading.accents.translate(_AS_SPOKEN)
        is_doubtful = is_doubtful or not reading.syllables or bool(_NUMERAL.search(text))
        lines.append(
            Line(reading.syllables, stress, metre, is_doubtful, words, reading.steps[-1][0])
        )
    metres = [line.metre for line in lines if line.syllables]
    return Scansion(language, lines, poem_metre(metres), prevailing(metres), is_strained)
