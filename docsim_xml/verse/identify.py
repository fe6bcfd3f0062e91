"""Which language a poem is in: what its markup says, unless its words plainly say otherwise."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice

from docsim_xml.verse.language import (
    FALLBACK,
    Language,
    built_in_languages,
    language_named,
    language_tagged,
)
from docsim_xml.verse.lexicon import plain_words

_SAMPLED_LINES = (5, 40)
"""Most poems show their language in the first few."""
_SAMPLED_WORDS = 60
"""Of a line, which may be a paragraph."""
_WORD_VOTES, _TYPICAL_VOTES, _FOREIGN_VOTES = 12, 6, 12
"""For a common word, a typical spelling, and a letter that the alphabet lacks. Languages that
share a word or spelling share its votes."""
_LEAST_VOTES_A_WORD = 0.6
"""Poems in the built-in languages get two to four."""
_OVERRULING_LEAD, _OVERRULING_VOTES = 2.5, 3 * _WORD_VOTES
_ENOUGH_WORDS = 30
"""So many words of a language always include some that show it."""
_FIELD_BITS = 24
_MOST_REMEMBERED = 500_000
_SAYS_NOTHING = {"", "und", "mul", "mis", "zxx"}


class _Ballots(dict[str, int]):
    """A token's votes for each language and then against each, packed so that `sum` adds all."""

    def __init__(self) -> None:
        self.languages = built_in_languages()
        self._common: dict[str, list[int]] = {}
        for number, language in enumerate(self.languages):
            for word in language.listed("common_words"):
                self._common.setdefault(word, []).append(number)
        self._typical = [re.compile(each.table.get("typical", "(?!)")) for each in self.languages]
        self._foreign = [
            frozenset(each.table["alphabet"] + "'⁊") if "alphabet" in each.table else None
            for each in self.languages
        ]
        self._words: dict[str, int] = {}

    def __missing__(self, token: str) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
            self._words.clear()
        ballot = self[token] = sum(map(self._ballot, plain_words(token)[:_SAMPLED_WORDS]))
        return ballot

    def _ballot(self, word: str) -> int:
        if word not in self._words:
            favoured, votes = self._common.get(word), _WORD_VOTES
            if not favoured:
                favoured = [
                    number for number, sign in enumerate(self._typical) if sign.search(word)
                ]
                votes = _TYPICAL_VOTES
            ballot = sum(votes // len(favoured) << _FIELD_BITS * number for number in favoured)
            if not word.isascii():
                for number, letters in enumerate(self._foreign, len(self.languages)):
                    if letters and not letters.issuperset(word):
                        ballot += _FOREIGN_VOTES << _FIELD_BITS * number
            self._words[word] = ballot
        return self._words[word]

    def count(self, tokens: Iterable[str]) -> Counter[Language]:
        total = sum(map(self.__getitem__, tokens))
        size = len(self.languages)
        fields = [total >> _FIELD_BITS * n & (1 << _FIELD_BITS) - 1 for n in range(2 * size)]
        return Counter(
            {each: fields[n] - fields[size + n] for n, each in enumerate(self.languages)}
        )


_ballots = cache(_Ballots)


def _outvotes(votes: int, others: int) -> bool:
    return votes >= max(_OVERRULING_LEAD * others, others + _OVERRULING_VOTES)


def language_of(lines: Sequence[str], stated: Iterable[str] = ()) -> Language:
    """The language of a poem, given the tags that its markup states, the nearest first.

    A tag holds unless the words are plainly of another language, since `xml:lang` on a TEI root
    often describes the header alone. A language that has no file gets the fallback.
    """
    for size in _SAMPLED_LINES:
        sample = lines[:: len(lines) // size + 1]
        tokens = list(chain.from_iterable(islice(line.split(), _SAMPLED_WORDS) for line in sample))
        votes = _ballots().count(tokens)
        (likeliest, most), (_, second) = votes.most_common(2)
        if _outvotes(most, second) and most > 2 * _LEAST_VOTES_A_WORD * len(tokens):
            break
    fallback = language_named(FALLBACK)
    for tag in stated:
        if tag.strip().lower() not in _SAYS_NOTHING:
            language = language_tagged(tag)
            if language is None:
                # Catalan has many of Spanish's words, so no count of them can overrule its tag.
                return fallback
            own = votes[language]
            is_unseen = len(tokens) >= _ENOUGH_WORDS and own < _LEAST_VOTES_A_WORD * len(tokens) / 2
            if not _outvotes(most, own) and not is_unseen:
                return language
    return likeliest if most > _LEAST_VOTES_A_WORD * len(tokens) else fallback
