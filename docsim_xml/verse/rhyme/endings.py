"""How line-ends sound, by the [rhyme] section of a language file. es.toml explains its keys."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import count, islice
from typing import Any

from docsim_xml.errors import unknown
from docsim_xml.verse.language import FALLBACK, Language, language_named
from docsim_xml.verse.lexicon import Word, lexicon_of


class Grade(IntEnum):
    """How alike two endings are, the likest first."""

    FULL = 0
    ALLOWED = 1
    NEAR = 2
    ASSONANCE = 3
    FAINT = 4


_GRADES = {grade.name.lower(): grade for grade in Grade}
_SECTION_KEYS = {
    "from": str, "sounds": list, "leaning": str, "seldom": bool, "stress_from_metre": bool,
    **dict.fromkeys(_GRADES, list),
}  # fmt: skip
_LIKENESS_KEYS = {"of": str, "ending": list, "rules": list}
_SPELLING, _SPOKEN, _SOUNDS, _LICENCES = "spelling", "spoken", "sounds", "licences"
_USUAL_COST = 1.0
"""A pronunciation that costs less is as good for a rhyme as the first."""
_MOST_READINGS = 16
_MOST_REMEMBERED = 200_000

_Key = tuple[int, str]


class _Rules:
    """Rewritings in order. A rule with several replacements gives a reading for each."""

    def __init__(self, rules: Sequence[Any], language: Language) -> None:
        self._rules = []
        for rule in rules:
            if not isinstance(rule, list) or len(rule) < 2 or not _all_text(rule):
                raise language.fault(
                    f"a rule of [rhyme] must be [pattern, replacement], not {rule}"
                )
            pattern = language.rewrites([(rule[0], each) for each in rule[1:]])[0][0]
            self._rules.append((pattern.search, pattern.sub, rule[1:]))

    def __call__(self, form: str, start: int = 0) -> list[str]:
        for number, (search, substitute, replacements) in enumerate(self._rules[start:], start):
            if search(form):
                if len(replacements) > 1:
                    forks = dict.fromkeys(substitute(each, form) for each in replacements)
                    readings = (reading for fork in forks for reading in self(fork, number + 1))
                    return list(islice(readings, _MOST_READINGS))
                form = substitute(replacements[0], form)
        return [form]


class _Likeness(dict[str, tuple[_Key, ...]]):
    """One way to be alike: what a form comes to, once its ending is cut off and rewritten."""

    def __init__(self, number: int, table: Mapping[str, Any], language: Language) -> None:
        _check(table, _LIKENESS_KEYS, language)
        if not _all_text(table.get("ending", ())):
            raise language.fault("each 'ending' must be a pattern in quotes")
        self.of: str = table.get("of", _SOUNDS)
        self._number = number
        self._endings = [language.pattern(each) for each in table.get("ending", ())]
        self._rules = _Rules(table.get("rules", ()), language)

    def __missing__(self, form: str) -> tuple[_Key, ...]:
        matches = filter(None, [pattern.search(form) for pattern in self._endings])
        cut = ["".join(match.groups("")) or match[0] for match in matches]
        rewritten = [
            key for part in (cut if self._endings else [form]) for key in self._rules(part)
        ]
        keys = self[form] = tuple([(self._number, key) for key in rewritten if key])
        return keys


class Ending:
    """The end of a line. Two are alike in a grade if they share one of its keys."""

    __slots__ = ("_ear", "_forms", "_words", "close", "keys", "loose", "word")

    def __init__(self, words: Sequence[Word], spoken: str, ear: "Ear") -> None:
        self.word = words[-1].spelling if words else ""
        self._words, self._ear = words, ear
        self._forms: dict[str, Iterable[str]] = {
            _SPELLING: [" ".join([word.spelling for word in words])] if words else [],
            _SOUNDS: ear.sounds(words, [spoken] if spoken else []) if words else [],
        }
        self.keys: list[frozenset[_Key]] = []
        self._add_keys(Grade.ALLOWED)
        self.close = self.keys[Grade.FULL] | self.keys[Grade.ALLOWED]
        self.loose: frozenset[_Key] | None = None

    def widened(self) -> frozenset[_Key]:
        """The keys of all grades. Most poems need only the close ones, so the rest wait."""
        if self.loose is None:
            self._add_keys(Grade.FAINT)
            self.loose = self.close.union(*self.keys)
        return self.loose

    def grade(self, other: "Ending") -> Grade | None:
        for grade, own, others in zip(_ORDER, self.keys, other.keys, strict=False):
            if not own.isdisjoint(others):
                return grade
        return None

    def _add_keys(self, last: Grade) -> None:
        forms = self._forms
        for name, likenesses in self._ear.grades[len(self.keys) : last + 1]:
            keys: list[_Key] = []
            for likeness in likenesses if self._words else ():
                if likeness.of not in forms:
                    spoken = [each.sounds for each in self._words[-1].variants]
                    forms[_LICENCES] = self._ear.sounds(self._words, spoken)
                for form in forms[likeness.of]:
                    keys += likeness[form]
            forms[name] = {key for _, key in keys}
            self.keys.append(frozenset(keys))


_ORDER = tuple(Grade)


class Ear:
    """A language's rules of rhyme, applied to each ending once."""

    def __init__(self, language: Language) -> None:
        section = language.table.get("rhyme") or language_named(FALLBACK).table["rhyme"]
        _check(section, _SECTION_KEYS, language)
        self.seldom: bool = section.get("seldom", False)
        self.stress_from_metre: bool = section.get("stress_from_metre", False)
        self._lexicon = lexicon_of(language)
        self._from = section.get("from", _SPELLING)
        if self._from not in (_SPELLING, _SPOKEN):
            raise language.fault(f"[rhyme] must be from '{_SPELLING}' or '{_SPOKEN}'")
        self._sounds = _Rules(section.get("sounds", ()), language)
        self._leaning = language.pattern(section.get("leaning", "(?!)"))
        self._endings: dict[tuple[str, str, str], Ending] = {}
        self._by_token: dict[str, Ending] = {}
        self.grades: list[tuple[str, list[_Likeness]]] = []
        sources, numbers = [_SPELLING, _SOUNDS, _LICENCES], count()
        for name in _GRADES:
            likenesses = [
                _Likeness(next(numbers), each, language) for each in section.get(name, ())
            ]
            if strange := [each.of for each in likenesses if each.of not in sources]:
                raise language.fault(f"'{name}' can be of {', '.join(sources)}, not '{strange[0]}'")
            self.grades.append((name, likenesses))
            sources.append(name)
        self.hears_assonance = bool(section.get("assonance"))

    def ending(self, line: str, spoken: str = "") -> Ending:
        """The end of a line, given how its last word is spoken there if the metre has told."""
        token = line[line.rfind(" ") + 1 :]
        if not spoken and token in self._by_token:
            return self._by_token[token]
        if len(self._endings) + len(self._by_token) > _MOST_REMEMBERED:
            self._forget()
        words: tuple[Word, ...] = ()
        for each in reversed(line.split()):
            words = self._lexicon[each] + words
            leans = bool(words and self._leaning.fullmatch(words[-1].spelling))
            if len(words) > leans:
                words = words[-1 - leans :]
                break
        key = (words[0].spelling, words[-1].spelling * (len(words) - 1), spoken) if words else _NONE
        if key not in self._endings:
            self._endings[key] = Ending(words, spoken, self)
        if words and not spoken and not leans and self._lexicon[token][-1:] == words:
            self._by_token[token] = self._endings[key]
        return self._endings[key]

    def sounds(self, words: Sequence[Word], spoken: Sequence[str]) -> list[str]:
        """The readings of the last words, with a space between them."""
        if self._from == _SPELLING:
            return self._sounds(" ".join([word.spelling for word in words]))
        lead = "".join([word.usual.sounds + " " for word in words[:-1]])
        spoken = spoken or [sounds for sounds, cost in words[-1].entries if cost < _USUAL_COST]
        return [reading for sounds in spoken for reading in self._sounds(lead + sounds)]

    def _forget(self) -> None:
        self._endings.clear()
        self._by_token.clear()
        for _, likenesses in self.grades:
            for likeness in likenesses:
                likeness.clear()


_NONE = ("", "", "")
ear_of = cache(Ear)


def _all_text(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)


def _check(table: object, kinds: Mapping[str, type], language: Language) -> None:
    if not isinstance(table, dict):
        raise language.fault("each grade of rhyme must be a table, as in [[rhyme.full]]")
    for key, value in table.items():
        if key not in kinds:
            raise language.fault(f"under [rhyme]: {unknown('key', key, kinds)}".rstrip("."))
        if not isinstance(value, kinds[key]):
            called = {str: "text in quotes", list: "a list", bool: "true or false"}[kinds[key]]
            raise language.fault(f"'{key}' under [rhyme] must be {called}")
