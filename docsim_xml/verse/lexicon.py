"""Words as they are spoken: a language's rules applied to each word once."""

import gzip
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple

from docsim_xml.errors import UsageError
from docsim_xml.verse.language import Language

PRIMARY, SECONDARY = "ˈ", "ˌ"
"""In a word's sounds, these stand just before the vowel."""
SLUR = "˘"
"""So does this, where a vowel is spoken but takes no place in the metre: rad˘iant."""

# A word's `accents` has one of these for each syllable.
STRESSED, HALF_STRESSED, UNSTRESSED = "+", "=", "-"
STRONG_WORD, WEAK_WORD = "!", "."
"""Monosyllables, which a metre may promote or demote."""
WEAK_STRESS = ":"
"""The stress of a longer word that leans on its neighbour: 'upon', 'para'."""
SLURRED, UNKNOWN = "~", "?"

_TIE = "‿"
_APOSTROPHES = str.maketrans("’‘ʼ`´᾽", "''''''", "[]⟨⟩()\u00ad\u200c\u200d")
_TO_REPLACE = re.compile(f"[{re.escape(''.join(map(chr, _APOSTROPHES)))}]")
"""Searching for them is far quicker than translating."""
_WORD = re.compile(f"[&⁊]|'?(?:[^\\W\\d_][\u0300-\u036f\u0900-\u0963{_TIE}]{{0,3}}'?){{1,60}}")
"""No word is longer, and a user's patterns may be slow on what is."""
_OTHER_ENTRY = 0.7
"""The cost of each pronunciation that a dictionary gives after the first."""
_DEAREST = 8.0
_MOST_VARIANTS = 8
_DEEPEST_DERIVATION = 3
_MOST_REMEMBERED = 500_000


class Pronunciation(NamedTuple):
    sounds: str
    """Each of the language's `vowels` in it is one syllable."""
    accents: str
    cost: float
    tail: int
    """How many syllables follow the last stress."""
    ends: int
    starts: int
    """Bit i is set if the word's end, or start, suits the language's i-th elision."""
    one_sided: bool


class Word:
    """A word's folded spelling, its usual pronunciation, and the others that verse allows."""

    __slots__ = (
        "_distinct",
        "_lexicon",
        "_stressings",
        "_variants",
        "entries",
        "spelling",
        "usual",
    )

    def __init__(self, spelling: str, entries: list[tuple[str, float]], lexicon: "Lexicon") -> None:
        self.spelling, self.entries, self._lexicon = spelling, entries, lexicon
        self.usual = lexicon.pronunciation(spelling, entries[0][0], 0.0)
        self._variants: tuple[Pronunciation, ...] = ()
        self._distinct: tuple[Pronunciation, ...] = ()
        self._stressings: tuple[tuple[str, float], ...] = ()

    def __repr__(self) -> str:
        return f"<Word {self.spelling} /{self.usual.sounds}/>"

    @property
    def variants(self) -> tuple[Pronunciation, ...]:
        """Every pronunciation, the usual one first."""
        if not self._variants:
            others = self._lexicon.licensed(self)[1:]
            self._variants = (
                self.usual,
                *(self._lexicon.pronunciation(self.spelling, *other) for other in others),
            )
        return self._variants

    @property
    def distinct(self) -> tuple[Pronunciation, ...]:
        """Of the variants that would scan alike, the cheapest."""
        if not self._distinct:
            kinds: dict[tuple[str, int, int, int], Pronunciation] = {}
            for each in self.variants:
                kinds.setdefault((each.accents, each.tail, each.ends, each.starts), each)
            self._distinct = tuple(kinds.values())
        return self._distinct

    @property
    def stressings(self) -> tuple[tuple[str, float], ...]:
        """The accents, with their costs, that the word can have with its usual syllables."""
        if not self._stressings:
            costs: dict[str, float] = {}
            for spoken in self.variants:
                if len(spoken.accents) == len(self.usual.accents) and SLUR not in spoken.sounds:
                    costs.setdefault(spoken.accents, spoken.cost)
            self._stressings = tuple(costs.items())
        return self._stressings


def plain_words(text: str) -> list[str]:
    """The words of a text in lower case, with one kind of apostrophe and no punctuation."""
    text = text.lower()
    if _TO_REPLACE.search(text):
        text = text.translate(_APOSTROPHES)
    return _WORD.findall(unicodedata.normalize("NFKC", text))


class Lexicon(dict[str, tuple[Word, ...]]):
    """The words in each run of characters between spaces."""

    def __init__(self, language: Language) -> None:
        table = language.table
        self.language = language
        self._words: dict[str, Word] = {}
        self._spelling = language.rewrites(table.get("spelling", ()))
        self._sounds = language.rewrites(table.get("sounds", ()))
        self._stress = [(language.pattern(rule), cost) for rule, cost in table.get("stress", ())]
        self._licences, self._respellings = self._rules("licences"), self._rules("respellings")
        self._derivations = self._rules("derivations")
        self._listed: dict[str, str] = table.get("words", {})
        self._weak, self._one_sided = language.listed("weak_words"), language.listed("one_sided")
        self._vowel = language.pattern("<V>")
        self._nucleus = language.pattern(f"([{PRIMARY}{SECONDARY}{SLUR}]?)<V>")
        takers = "|".join(map(re.escape, sorted(language.listed("stress_takers"))))
        self._taker = re.compile(f"(?<!\\S)(\\W?(?:{takers})) +(?=\\w)", re.I) if takers else None

    def words(self, line: str) -> list[Word]:
        if self._taker:
            line = self._taker.sub(lambda match: match[1] + _TIE, line)
        return list(chain.from_iterable(map(self.__getitem__, line.split())))

    def __missing__(self, token: str) -> tuple[Word, ...]:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
            self._words.clear()
        words = self[token] = tuple(map(self._word, plain_words(token)))
        return words

    def _word(self, written: str) -> Word:
        if written not in self._words:
            spelling = rewritten(written.replace(_TIE, ""), self._spelling)
            self._words[written] = Word(spelling, self._entries(spelling), self)
        return self._words[written]

    def _entries(self, spelling: str) -> list[tuple[str, float]]:
        found = self._looked_up(spelling, _DEEPEST_DERIVATION)
        entries = [(sounds, _OTHER_ENTRY if rank else 0.0) for rank, sounds in enumerate(found)]
        return entries or self._by_rule(spelling)

    def _looked_up(self, spelling: str, depth: int) -> list[str]:
        """The word's sounds as they are listed, or as they follow from those of a listed word."""
        found = self._entry(spelling)
        if found or not self._derivations:
            return found
        forms, seen = [(spelling, "~")], {spelling}
        for _ in range(depth):
            forms = list(self._stems(forms, seen))
            for stem, affixes in forms:
                if found := self._entry(stem):
                    return [affixes.replace("~", sounds) for sounds in found]
        return []

    def _stems(self, forms: list[tuple[str, str]], seen: set[str]) -> Iterator[tuple[str, str]]:
        for form, outer in forms:
            for pattern, replacement, affixes in self._derivations:
                if pattern.search(form) and (stem := pattern.sub(replacement, form)) not in seen:
                    seen.add(stem)
                    yield stem, outer.replace("~", affixes)

    def _entry(self, spelling: str) -> list[str]:
        if spelling in self._listed:
            return self._listed[spelling].split()
        rows = self._dictionary
        if not rows:
            return []
        place = bisect_left(rows, spelling + " ")
        row = rows[place].split() if place < len(rows) else []
        return row[1:] if row and row[0] == spelling else []

    def _by_rule(self, spelling: str) -> list[tuple[str, float]]:
        sounds = rewritten(spelling, self._sounds)
        if PRIMARY in sounds:
            return [(sounds, 0.0)]
        for pattern, elsewhere in self._stress:
            if match := pattern.search(sounds):
                usual = match.start(match.lastindex or 0)
                entries = [(_stressed(sounds, usual), 0.0)]
                if elsewhere < _DEAREST:
                    places = (vowel.start() for vowel in self._vowel.finditer(sounds))
                    entries += [(_stressed(sounds, at), elsewhere) for at in places if at != usual]
                return entries
        return [(sounds, 0.0)]

    def licensed(self, word: Word) -> list[tuple[str, float]]:
        """A word's entries, and what one or two licences make of them, the cheapest first."""
        entries = word.entries + [
            (self._entries(pattern.sub(replacement, word.spelling))[0][0], cost)
            for pattern, replacement, cost in self._respellings
            if pattern.search(word.spelling)
        ]
        if len(entries) == 1 and not any(rule[0].search(entries[0][0]) for rule in self._licences):
            return entries
        costs = dict(entries[::-1])
        fresh = entries
        for _ in range(2):
            changed = [
                (sounds[: match.start()] + match.expand(to) + sounds[match.end() :], cost + price)
                for sounds, cost in fresh
                for pattern, to, price in self._licences
                if cost + price < _DEAREST and pattern.search(sounds)
                for match in pattern.finditer(sounds)
            ]
            fresh = []
            for sounds, cost in changed:
                if cost < costs.get(sounds, _DEAREST):
                    costs[sounds] = cost
                    fresh.append((sounds, cost))
        del costs[entries[0][0]]
        return [entries[0], *sorted(costs.items(), key=lambda entry: entry[1])[:_MOST_VARIANTS]]

    def pronunciation(self, spelling: str, sounds: str, cost: float) -> Pronunciation:
        accents = "".join(map(_ACCENTS.__getitem__, self._nucleus.findall(sounds)))
        last = max(accents.rfind(STRESSED), accents.rfind(HALF_STRESSED))
        tail = len(accents) - 1 - last if last >= 0 else 0
        is_weak = spelling in self._weak
        if len(accents) == 1:
            if last < 0 and self.language.past_last_stress is not None:
                tail = 1  # It leans on the word before: 'dis-je'.
            accents = WEAK_WORD if is_weak or last < 0 else STRONG_WORD
        elif last < 0:
            accents = UNKNOWN * len(accents)
        elif is_weak:
            accents = accents.replace(STRESSED, WEAK_STRESS)
        ends = starts = 0
        if accents:
            heard = sounds.replace(PRIMARY, "") if is_weak else sounds
            for number, elision in enumerate(self.language.elisions):
                if elision.end.search(heard):
                    ends |= 1 << number
                if elision.start.match(heard):
                    starts |= 1 << number
        return Pronunciation(sounds, accents, cost, tail, ends, starts, spelling in self._one_sided)

    def _rules(self, key: str) -> list[tuple[re.Pattern[str], str, Any]]:
        rules = self.language.table.get(key, ())
        compiled = self.language.rewrites(rules)
        return [(*rewrite, rule[2]) for rewrite, rule in zip(compiled, rules, strict=True)]

    @cached_property
    def _dictionary(self) -> list[str]:
        """Sorted rows of a word and its pronunciations. Bisecting them spares building a dict."""
        name = self.language.table.get("dictionary")
        if not name:
            return []
        path = self.language.path.parent / name
        try:
            data = path.read_bytes()
            data = gzip.decompress(data) if path.suffix == ".gz" else data
            return sorted(data.decode("utf-8-sig").splitlines())
        except (OSError, ValueError, EOFError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UsageError(
                f"Cannot read the dictionary {path}, which {self.language.path} names: {cause}."
            ) from None


_ACCENTS = {PRIMARY: STRESSED, SECONDARY: HALF_STRESSED, SLUR: SLURRED, "": UNSTRESSED}


def rewritten(word: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        # Searching first is quicker: `sub` prepares its replacement even where nothing matches.
        if pattern.search(word):
            word = pattern.sub(replacement, word)
    return word


def _stressed(sounds: str, place: int) -> str:
    return sounds[:place].removesuffix(SECONDARY) + PRIMARY + sounds[place:]


@cache
def lexicon_of(language: Language) -> Lexicon:
    return Lexicon(language)
