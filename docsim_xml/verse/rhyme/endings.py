"""How line-ends sound, and how alike two of them are."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from docsim_xml.verse.language import Language
from docsim_xml.verse.lexicon import Word, lexicon_of
from docsim_xml.verse.rhyme.rules import GRADE_NAMES, LICENCES, SOUNDS, SPELLING, Grade, Rules

Pair = tuple[int, int]

_AFTER_ELISION = re.compile(r"\w['’]([aeiouh]\w\w+)\W*$")
_STOPS = " ,.;:!?»”/"
"""Taken off before the look-up, so that a word is met anew less often."""
_LONGEST_WORD = 60
_USUAL_COST = 1.0
"""A pronunciation that costs less is as good for a rhyme as the first."""
_MOST_REMEMBERED = 100_000


class _Keys(NamedTuple):
    grade: Grade
    shared: frozenset[str]
    """Two endings are alike if they have one of these in common,"""
    with_full: frozenset[str]
    """or if one of these is the other's full rhyme."""


class Ending:
    """The end of a line."""

    __slots__ = ("_forms", "_keys", "_loose", "_rules", "_words", "close", "full", "word")

    def __init__(self, word: str, words: Sequence[Word], spoken: str, rules: Rules) -> None:
        self._words, self._rules = words, rules
        self.word = word
        """The last, without what is elided before it."""
        usual = (
            [spoken]
            if spoken
            else [sounds for sounds, cost in words[-1].entries if cost < _USUAL_COST]
        )
        self._forms = {SOUNDS: self._sounds(usual)}
        self._keys: list[_Keys] = []
        self._loose: frozenset[str] | None = None
        self.close = self._keys_up_to(Grade.ALLOWED)
        """Endings that share none of these are no closer than near."""
        self.full = self._keys[Grade.FULL].shared

    @property
    def loose(self) -> frozenset[str]:
        """The same for all grades. Most poems need only the close ones, so the rest wait."""
        if self._loose is None:
            self._loose = self.close | self._keys_up_to(Grade.FAINT)
        return self._loose

    @property
    def vowels(self) -> frozenset[str]:
        """What it shares with the endings that it assonates with."""
        return self.loose and self._keys[Grade.ASSONANCE].shared

    def grade(self, other: "Ending", loosest: Grade) -> Grade | None:
        if not self.full.isdisjoint(other.full):
            return Grade.FULL
        for own, others in zip(self._keys[1 : loosest + 1], other._keys[1:], strict=False):
            if (
                own.shared & others.shared
                or own.with_full & other.full
                or others.with_full & self.full
            ):
                return own.grade
        return None

    def _sounds(self, spoken: Sequence[str]) -> list[str]:
        if self._rules.source == SPELLING:
            return self._rules.sounds(self._spelling())
        lead = self._words[0].usual.sounds + " " if len(self._words) > 1 else ""
        return [reading for sounds in spoken for reading in self._rules.sounds(lead + sounds)]

    def _spelling(self) -> str:
        return " ".join([word.spelling for word in self._words])

    def _keys_up_to(self, last: Grade) -> frozenset[str]:
        forms, keys, every = self._forms, self._keys[: Grade.NEAR], []
        for grade in _GRADES[len(keys) : last + 1]:
            outcomes: list[str] = []
            shared: list[str] = []
            with_full: list[str] = []
            for likeness in self._rules.likenesses[grade]:
                found = likeness.outcomes(self._forms_called(likeness.of))
                outcomes += found
                tagged = [likeness.tag + each for each in found] if likeness.tag else found
                (with_full if likeness.with_full else shared).extend(tagged)
            forms[GRADE_NAMES[grade]] = outcomes
            keys.append(_Keys(grade, frozenset(shared), frozenset(with_full)))
            every += shared + with_full
        self._keys = keys
        return frozenset(every)

    def _forms_called(self, name: str) -> list[str]:
        if name == SPELLING:
            return [self._spelling()]
        if name == LICENCES and name not in self._forms:
            self._forms[name] = self._sounds([each.sounds for each in self._words[-1].variants])
        return self._forms[name]


_GRADES = tuple(Grade)


def close_pairs(endings: Sequence[Ending], reach: int) -> dict[Pair, Grade]:
    """The lines within reach of each other that end in a full or an allowed rhyme."""
    keys = [each.close for each in endings]
    return {
        (first, first + gap): grade
        for gap in range(1, min(reach + 1, len(keys)))
        for first, apart in enumerate(map(frozenset.isdisjoint, keys, keys[gap:]))
        if not apart
        and (grade := endings[first].grade(endings[first + gap], Grade.ALLOWED)) is not None
    }


def loose_pairs(endings: Sequence[Ending], line: int, reach: int) -> Iterator[tuple[Pair, Grade]]:
    """A line with each of those within reach that it is like in any grade."""
    own = endings[line]
    keys = own.loose
    for other in range(max(line - reach, 0), min(line + reach + 1, len(endings))):
        if other != line and not keys.isdisjoint(endings[other].loose):
            grade = own.grade(endings[other], Grade.FAINT)
            if grade is not None:
                yield (min(line, other), max(line, other)), grade


class Ear:
    """A language's rules of rhyme, applied to each ending once."""

    def __init__(self, language: Language) -> None:
        self.rules = Rules(language)
        self._lexicon = lexicon_of(language)
        self._endings: dict[tuple[str, ...], Ending] = {}
        self._by_token: dict[str, Ending] = {}

    def ending(self, line: str, spoken: str = "") -> Ending | None:
        """The end of a line, if it has words. `spoken` is its last word as the metre has it."""
        line = line.rstrip(_STOPS)
        token = line[line.rfind(" ") + 1 :]
        if not spoken and token in self._by_token:
            return self._by_token[token]
        if len(self._endings) + len(self._by_token) > _MOST_REMEMBERED:
            self._endings.clear()
            self._by_token.clear()
        words: tuple[Word, ...] = ()
        written, leans = "", False
        for each in reversed(line.split()):
            written = written if words else each
            words = self._lexicon[each] + words
            leans = bool(words and self.rules.leaning.fullmatch(words[-1].spelling))
            if len(words) > leans:
                break
        if not words:
            return None
        words = words[-1 - leans :]
        elided = _AFTER_ELISION.search(written[-_LONGEST_WORD:])
        last = elided[1].lower() if elided else words[-1].spelling
        key = (last, spoken, *[word.spelling for word in words])
        if key not in self._endings:
            self._endings[key] = Ending(last, words, spoken, self.rules)
        if not spoken and not leans and self._lexicon[token]:
            self._by_token[token] = self._endings[key]
        return self._endings[key]


ear_of = cache(Ear)
