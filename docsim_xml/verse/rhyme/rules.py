"""The [rhyme] section of a language file. transforms/languages/es.toml explains its keys."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import Any

from docsim_xml.errors import unknown
from docsim_xml.verse.language import FALLBACK, Language, language_named
from docsim_xml.verse.lexicon import PRIMARY, SECONDARY


class Grade(IntEnum):
    """How alike two endings are, the likest first."""

    FULL = 0
    ALLOWED = 1
    NEAR = 2
    ASSONANCE = 3
    FAINT = 4


SPELLING, SPOKEN, SOUNDS, LICENCES = "spelling", "spoken", "sounds", "licences"
GRADE_NAMES = [grade.name.lower() for grade in Grade]
_SECTION_KEYS = {
    "from": str, "vowels": str, "sounds": list, "leaning": str, "seldom": bool,
    "stress_from_metre": bool, **dict.fromkeys(GRADE_NAMES, list),
}  # fmt: skip
_LIKENESS_KEYS = {"of": str, "ending": list, "rules": list, "with_full": bool}
_MOST_READINGS = 16
_MOST_REMEMBERED = 1 << 15


class Rules:
    """What makes a rhyme in one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        section = language.table.get("rhyme") or language_named(FALLBACK).table["rhyme"]
        self._check(section, _SECTION_KEYS)
        self._vowels = re.escape(section.get("vowels", language.vowels))
        self.seldom: bool = section.get("seldom", False)
        self.stress_from_metre: bool = section.get("stress_from_metre", False)
        self.source = self._one_of(section, "from", [SPELLING, SPOKEN])
        self.sounds = self._rewriting(section.get("sounds", ()))
        self.leaning = self._pattern(section.get("leaning", "(?!)"))
        self.likenesses = [
            [self._likeness(table, grade, number) for number, table in enumerate(tables)]
            for grade, tables in zip(
                Grade, (section.get(name, ()) for name in GRADE_NAMES), strict=True
            )
        ]

    def _likeness(self, table: Any, grade: Grade, number: int) -> "Likeness":
        self._check(table, _LIKENESS_KEYS)
        if not _all_text(table.get("ending", ())):
            raise self._language.fault("each 'ending' must be a pattern in quotes")
        with_full = table.get("with_full", False)
        return Likeness(
            self._one_of(table, "of", [SOUNDS, SPELLING, LICENCES, *GRADE_NAMES[:grade]]),
            [self._pattern(each) for each in table.get("ending", ())],
            self._rewriting(table.get("rules", ())),
            with_full,
            tag="" if with_full or grade == Grade.FULL else f"{grade}.{number}:",
        )

    def _with_vowels(self, pattern: str) -> str:
        consonant = f"[^{self._vowels}{PRIMARY}{SECONDARY}]"
        return pattern.replace("<V>", f"[{self._vowels}]").replace("<C>", consonant)

    def _pattern(self, source: str) -> re.Pattern[str]:
        return self._language.pattern(self._with_vowels(source))

    def _rewriting(self, rules: Sequence[Any]) -> "Rewriting":
        compiled = []
        for rule in rules:
            if not isinstance(rule, list) or len(rule) < 2 or not _all_text(rule):
                cause = f"a rule under [rhyme] must be [pattern, replacement], not {rule}"
                raise self._language.fault(cause)
            pattern = self._with_vowels(rule[0])
            checked = self._language.rewrites([(pattern, each) for each in rule[1:]])
            compiled.append((checked[0][0], rule[1:]))
        return Rewriting(compiled)

    def _one_of(self, table: Mapping[str, Any], key: str, allowed: Sequence[str]) -> str:
        """The key's value, by default the first that is allowed."""
        value: str = table.get(key, allowed[0])
        if value not in allowed:
            choices = ", ".join(allowed)
            raise self._language.fault(f"'{key}' under [rhyme] can be {choices}; not '{value}'")
        return value

    def _check(self, table: object, kinds: Mapping[str, type]) -> None:
        if not isinstance(table, dict):
            raise self._language.fault("each grade must be a table, as in [[rhyme.full]]")
        for key, value in table.items():
            if key not in kinds:
                cause = str(unknown("key", key, kinds)).rstrip(".")
                raise self._language.fault(f"under [rhyme]: {cause}")
            if not isinstance(value, kinds[key]):
                called = {str: "text in quotes", list: "a list", bool: "true or false"}[kinds[key]]
                raise self._language.fault(f"'{key}' under [rhyme] must be {called}")


class Rewriting:
    """Rules in order. One with several replacements gives a reading for each."""

    def __init__(self, rules: Sequence[tuple[re.Pattern[str], Sequence[str]]]) -> None:
        self._rules = [
            (pattern.search, pattern.sub, replacements, number + 1)
            for number, (pattern, replacements) in enumerate(rules)
        ]

    def __call__(self, form: str, start: int = 0) -> list[str]:
        for search, substitute, replacements, following in self._rules[start:]:
            if search(form):
                if len(replacements) > 1:
                    forks = dict.fromkeys(substitute(each, form) for each in replacements)
                    readings = (reading for fork in forks for reading in self(fork, following))
                    return list(islice(readings, _MOST_READINGS))
                form = substitute(replacements[0], form)
        return [form]


class Likeness:
    """One way to be alike: what a form comes to, once its ending is cut off and rewritten."""

    def __init__(
        self,
        of: str,
        endings: Sequence[re.Pattern[str]],
        rewriting: Rewriting,
        with_full: bool,
        tag: str,
    ) -> None:
        self.of, self.with_full = of, with_full
        self.tag = tag
        """Keeps its outcomes apart from those of other likenesses."""
        self._endings = endings
        # Many words have one ending.
        self._rewritten = lru_cache(_MOST_REMEMBERED)(rewriting)

    def outcomes(self, forms: Iterable[str]) -> list[str]:
        if self._endings:
            forms = [
                "".join(match.groups("")) or match[0]
                for form in forms
                for pattern in self._endings
                if (match := pattern.search(form))
            ]
        return [outcome for form in forms for outcome in self._rewritten(form) if outcome]


def _all_text(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)
