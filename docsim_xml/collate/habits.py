"""The spelling habits of one tradition: letters that its scribes exchange in word after word."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations

from rapidfuzz.distance import Postfix, Prefix

from docsim_xml.features.spelling import skeleton

Alternation = tuple[str, str]
"""The letters that two spellings have at the one point where they part, the longer first."""

_MOST_LETTERS = 2
_FEWEST_WORDS = 10
_LEAST_RATE = 0.25
"""Of the places that give the chance. Slips and inflections exchange letters far more rarely."""


def alternation(a: str, b: str) -> Alternation:
    """An added letter is given with the one before it.

    >>> alternation("salt", "saelt"), alternation("trouwe", "trauwe")
    (('ae', 'a'), ('o', 'a'))
    """
    head = Prefix.similarity(a, b)
    tail = Postfix.similarity(a[head:], b[head:])
    if head and head + tail == min(len(a), len(b)):
        head -= 1
    parts = (a[head : len(a) - tail], b[head : len(b) - tail])
    longer, shorter = sorted(parts, key=lambda part: (len(part), part), reverse=True)
    return longer, shorter


class Habits:
    """Learnt from the plain words at each place. A last vowel may inflect, and is left alone."""

    def __init__(self, places: Iterable[Collection[str]]) -> None:
        seen: Counter[Alternation] = Counter()
        words: defaultdict[Alternation, set[str]] = defaultdict(set)
        chances: Counter[str] = Counter()
        for spellings, times in Counter(map(frozenset, places)).items():
            found = {
                alternation(a[:-1], b[:-1]): a
                for a, b in combinations(sorted(spellings), 2)
                if a[-1] == b[-1]
            }
            for pair, word in found.items():
                seen[pair] += times
                words[pair].add(word)
            chances.update(dict.fromkeys(_letter_groups(spellings), times))
        self.alternations = sorted(
            (longer, shorter)
            for (longer, shorter), times in seen.items()
            if (longer + shorter).isalpha() and len(shorter) == 1 and len(longer) <= _MOST_LETTERS
            and len(words[longer, shorter]) >= _FEWEST_WORDS
            and times >= _LEAST_RATE * min(chances[longer], chances[shorter])
        )  # fmt: skip
        self._patterns = [
            (re.compile(old if _are_consonants(old, new) else f"{old}(?=.)"), new)
            for old, new in self.alternations
        ]

    def keys(self, spelling: str) -> set[str]:
        """Two plain words that share a key differ in spelling alone."""
        found = {spelling}
        for pattern, shorter in self._patterns:
            found |= {pattern.sub(shorter, each) for each in found}
        return found


def _are_consonants(a: str, b: str) -> bool:
    """Whether each has a letter that outlasts a skeleton, so that neither is merely an ending."""
    return len(a) == len(b) == 1 and all(len(skeleton(f"b{each}")) > 1 for each in (a, b))


def _letter_groups(spellings: Iterable[str]) -> set[str]:
    return {
        spelling[start : start + size]
        for spelling in spellings
        for size in range(1, _MOST_LETTERS + 1)
        for start in range(len(spelling) - size)
    }
