"""A document's verse as it is heard. What its edition states comes first."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise

from docsim_xml.model import Document
from docsim_xml.verse.identify import language_of
from docsim_xml.verse.language import SYLLABIC, Language, language_named
from docsim_xml.verse.markup import Markup
from docsim_xml.verse.metres import Metre
from docsim_xml.verse.notation import Stated, stated_metres
from docsim_xml.verse.outline import Passage
from docsim_xml.verse.rhyme import (
    Kind,
    Rhyme,
    hear_rhymes,
    settled_rhymes,
    stated_rhymes,
    would_rhyme,
)
from docsim_xml.verse.rhyme.chance import is_rhymed
from docsim_xml.verse.rhyme.endings import close_pairs, ear_of
from docsim_xml.verse.rhyme.stated import Label
from docsim_xml.verse.scansion import Scansion, scan
from docsim_xml.verse.unit import LONGEST_STANZA

_LETTER = re.compile(r"[^\W\d_]")
_is_numeral = re.compile(r"\W*(?!I\W?$(?<!\.))L?X{0,3}(?:I[VX]|V?I{0,3})(?<=[IVXL])\W*").fullmatch
"""A Roman one. Without a full stop, I may be a word."""
_NO_LETTERS = re.compile(r"[\W\d_]+")
_REFRAIN_SHARE, _REPEATED_SHARE = 0.1, 0.33
"""Of a poem's lines: so many repeat a line, or an end-word, only by design."""
_REFRAIN_LINES, _LONGEST_TURN = 4, 16
"""The most lines in a ballata's ripresa, and from one return of its rhyme to the next."""


class Poem:
    """Columns with an entry for each line that has words, each worked out when first needed."""

    def __init__(self, document: Document, every_line: Sequence[Passage]) -> None:
        self.document, self.every_line = document, every_line
        self.lines = [
            line for line in every_line if _LETTER.search(line.text) and not _is_numeral(line.text)
        ]
        """Without those that are lost, or hold only a number or a row of stars."""
        self.nodes = [line.node for line in self.lines]

    @cached_property
    def _markup(self) -> Markup:
        return Markup(self.document, self.lines)

    @cached_property
    def stanzas(self) -> tuple[int, ...]:
        """The number of lines in each that the edition marks."""
        return self._markup.stanzas()

    @cached_property
    def stanza_numbers(self) -> list[int]:
        """For `every_line`, counted from 1."""
        is_all = len(self.lines) == len(self.every_line)
        sizes = self.stanzas if is_all else Markup(self.document, self.every_line).stanzas()
        return [number for number, size in enumerate(sizes, 1) for _ in range(size)]

    @property
    def has_headings(self) -> bool:
        """Whether several stand among its lines, as in a book of poems."""
        return self.document.names[self.nodes[0] : self.nodes[-1]].count("head") > 1

    @cached_property
    def _texts(self) -> list[list[str]]:
        texts = [line.text for line in self.lines]
        return [texts[start:end] for start, end in pairwise(accumulate(self.stanzas, initial=0))]

    @cached_property
    def language(self) -> Language:
        if chosen := self.document.origin.language:
            return language_named(chosen)
        return language_of([line.text for line in self.lines], self._markup.language_tags())

    @cached_property
    def scansion(self) -> Scansion:
        """Whatever the edition states."""
        return scan(self._texts, self.language)

    @cached_property
    def met(self) -> Sequence[Stated | None]:
        return self._stated("met")

    @cached_property
    def real(self) -> Sequence[Stated | None]:
        return self._stated("real")

    def _stated(self, attribute: str) -> Sequence[Stated | None]:
        if not self._markup.states(attribute):
            return [None] * len(self.lines)
        read = partial(stated_metres, language=self.language, symbols=self._markup.symbols())
        around: list[Stated | None] = []
        for value, lines, is_outside in self._markup.values_around(attribute):
            twice = read(value, 2 * lines) if value else []
            # A unit that holds only a part of a pattern may hold any part.
            fits = twice and not (is_outside and twice[:lines] != twice[lines:])
            around += twice[:lines] if fits else [None] * lines
        own = map(str.strip, self._markup.own_values(attribute))
        return [
            read(value, 1)[0] if value else each for value, each in zip(own, around, strict=True)
        ]

    @cached_property
    def spoken(self) -> Sequence[Stated | None]:
        """What the edition says of each line's very syllables. In feet, @met is only the norm."""
        is_syllabic = self.language.prosody == SYLLABIC
        norms = (met if met and met.syllables and is_syllabic else None for met in self.met)
        return [
            real if real and real.syllables else norm
            for norm, real in zip(norms, self.real, strict=True)
        ]

    @cached_property
    def syllables(self) -> tuple[int, ...]:
        return tuple(
            stated.syllables if stated else self.scansion.lines[line].syllables
            for line, stated in enumerate(self.spoken)
        )

    @cached_property
    def metres(self) -> tuple[Metre, ...]:
        """A name that we do not know leaves the lines to the ear."""
        return tuple(
            met.metre
            if met and met.metre.name and met.is_understood
            else self.scansion.lines[line].metre
            for line, met in enumerate(self.met)
        )

    @property
    def has_doubtful_feet(self) -> bool:
        return not all(self.met) and self.scansion.is_strained

    @cached_property
    def heard_rhymes(self) -> list[Rhyme]:
        """Whatever the edition states."""
        needs_stress = ear_of(self.language).rules.stress_from_metre
        return hear_rhymes(self._texts, self.language, self.scansion if needs_stress else None)

    @cached_property
    def stated_rhymes(self) -> Sequence[Label | None]:
        markup = self._markup
        if not markup.states("rhyme") and "rhyme" not in self.document.names:
            return [None] * len(self.lines)
        return stated_rhymes(self.stanzas, markup.rhyme_schemes(), markup.rhyme_labels())

    @cached_property
    def rhymes(self) -> list[Rhyme]:
        stated = self.stated_rhymes
        if not any(stated):
            return self.heard_rhymes
        scopes = {label and label.scope for label in stated}
        letters = [label.letter for label in stated if label]
        # Only the ear can tell rhymes between stanzas, and assonance, which leaves lines unrhymed.
        is_all_said = all(stated) and len(scopes) == 1 and 2 * len(set(letters)) <= len(letters)
        is_all_said = is_all_said and "-" not in letters
        return settled_rhymes(stated, () if is_all_said else self.heard_rhymes)

    @cached_property
    def is_rhymed(self) -> list[bool]:
        return [rhyme.group is not None for rhyme in self.rhymes]

    @cached_property
    def scheme(self) -> tuple[int, ...]:
        """How far back each line's rhyme stands, or 0. A song in blank verse makes no scheme."""
        is_meant = any(self.stated_rhymes) or is_rhymed(self.is_rhymed)
        return self._rhymes_back if is_meant else (0,) * len(self.lines)

    @cached_property
    def _rhymes_back(self) -> tuple[int, ...]:
        return distances_back((rhyme.group for rhyme in self.rhymes), LONGEST_STANZA)

    @property
    def chiming(self) -> float:
        """The share of lines that rhyme, on another word, with one of the three before."""
        ear = ear_of(self.language)
        if ear.rules.seldom or any(self.stated_rhymes):
            return 0.0
        endings = list(filter(None, (ear.ending(line.text) for line in self.lines)))
        pairs = close_pairs(endings, 3)
        later = {second for first, second in pairs if endings[first].word != endings[second].word}
        later.update(line for line, back in enumerate(self._rhymes_back) if back)
        return (len(later) if len(later) > 1 else 0) / len(self.lines)

    @property
    def has_assonance(self) -> bool:
        """Whether it has that in place of rhyme."""
        kinds = [rhyme.kind for rhyme in self.rhymes]
        return any(self.scheme) and 2 * kinds.count(Kind.ASSONANCE) > sum(self.is_rhymed)

    @cached_property
    def returns(self) -> bool:
        """Whether a rhyme of its first few lines keeps coming back, to the very last."""
        lines = range(len(self.lines))
        if not any(self.scheme) or len(lines) <= _REFRAIN_LINES:
            return False
        if not any(map(self._rhymes_with_last, lines[:_REFRAIN_LINES])):
            return False
        echoes = filter(self._rhymes_with_last, lines)
        return all(later - line <= _LONGEST_TURN for line, later in pairwise(echoes))

    def _rhymes_with_last(self, line: int) -> bool:
        """However far away that is."""
        if any(self.stated_rhymes):
            return self.is_rhymed[line] and self.rhymes[line].group == self.rhymes[-1].group
        return would_rhyme(self.lines[line].text, self.lines[-1].text, self.language)

    @property
    def has_refrain(self) -> bool:
        return sum(map(bool, self.repeated_lines)) > _REFRAIN_SHARE * len(self.lines)

    @property
    def has_repeated_words(self) -> bool:
        return sum(map(bool, self.repeated_words)) > _REPEATED_SHARE * len(self.lines)

    @cached_property
    def repeated_words(self) -> tuple[int, ...]:
        """How far back a line ended in the same word, or 0."""
        return distances_back(self._last_words, LONGEST_STANZA)

    @cached_property
    def _last_words(self) -> list[str]:
        return [_last_word(line.text) for line in self.lines]

    @cached_property
    def repeated_lines(self) -> tuple[int, ...]:
        """How far back the same line stood, or 0."""
        size = len(self.lines)
        if len(set(self._last_words)) == size:
            return (0,) * size
        return distances_back((_NO_LETTERS.sub("", each.text.lower()) for each in self.lines), size)


def _last_word(line: str) -> str:
    """Without an article that is elided before it, but with its own 's or 'd."""
    for token in reversed(line.lower().split()):
        if token.isalpha():
            return token
        if parts := _NO_LETTERS.sub(" ", token).split():
            return parts[-1] if len(parts[-1]) > 2 else "".join(parts)
    return ""


def distances_back(keys: Iterable[Hashable], reach: int) -> tuple[int, ...]:
    """How far back the same key last stood; 0 for None, or if it is not within reach."""
    last: dict[Hashable, int] = {}
    distances = []
    for place, key in enumerate(keys):
        distance = place - last.get(key, place)
        distances.append(distance if key is not None and distance <= reach else 0)
        last[key] = place
    return tuple(distances)
