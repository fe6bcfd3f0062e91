"""A language as its file describes it. transforms/languages/es.toml explains each key."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from docsim_xml.errors import UsageError, unknown
from docsim_xml.recipe.files import built_in, load_table

FALLBACK = "und"
ACCENTUAL, SYLLABIC, QUANTITATIVE = "accentual-syllabic", "syllabic", "quantitative"
_PAST_LAST_STRESS = {"all": None, "to the last stress": 0, "one past the last stress": 1}
_RULE_KEYS = {
    "spelling": (str, str), "sounds": (str, str), "stress": (str, float),
    "licences": (str, str, float), "respellings": (str, str, float),
    "elisions": (str, str, float, float), "derivations": (str, str, str),
}  # fmt: skip
_OTHER_KEYS = {
    "name": str, "codes": list, "prosody": str, "count": str, "alphabet": str, "vowels": str,
    "common_words": str, "typical": str, "weak_words": str, "stress_takers": str,
    "one_sided": str, "dictionary": str, "halves": list, "extra_syllable": float, "long": str,
    "short": str, "classes": dict, "words": dict, "lines": dict, "stanzas": dict,
    "line_names": dict, "rhyme": dict,
}  # fmt: skip
_CALLED: dict[type, str] = {str: "text in quotes", list: "a list", dict: "a table", float: "a cost"}
_LOOK_BEHIND = re.compile(r"\(\?<([=!])([^()]*\|[^()]*)\)")


class Elision(NamedTuple):
    """Where one word's end and the next one's start may make a single syllable."""

    end: re.Pattern[str]
    start: re.Pattern[str]
    joined: float
    apart: float
    """Costs, here and elsewhere, are natural logarithms of the odds against a reading."""


class Language:
    """The rules of one file, each compiled when it is first needed."""

    def __init__(self, path: Path, table: Mapping[str, Any]) -> None:
        self.path, self.table = path, table
        self._check()
        self.name: str = table.get("name", path.stem)
        self.codes: list[str] = table.get("codes") or [path.stem]
        self.code = self.codes[0]
        self.prosody: str = table.get("prosody", SYLLABIC)
        self.past_last_stress = _PAST_LAST_STRESS[table.get("count", "all")]
        self.vowels: str = table["vowels"]
        self.halves: list[int] = table.get("halves", [])

    def __repr__(self) -> str:
        return f"<Language {self.name}>"

    def pattern(self, source: str) -> re.Pattern[str]:
        """A regular expression of the file, where <V> is a vowel, <C> a consonant, and so on."""
        try:
            expanded = re.sub(r"<([A-Z]\w*)>", lambda name: self._classes[name[1]], source)
            return re.compile(_LOOK_BEHIND.sub(_each_alternative, expanded))
        except (re.error, KeyError) as error:
            cause = f"no class is called {error}" if isinstance(error, KeyError) else error
            raise self.fault(f"'{source}' is no valid pattern: {cause}") from None

    def rewrites(self, rules: Sequence[Sequence[Any]]) -> list[tuple[re.Pattern[str], str]]:
        """Rules that begin [pattern, replacement], compiled."""
        compiled = [(self.pattern(rule[0]), rule[1]) for rule in rules]
        for pattern, replacement in compiled:
            try:
                pattern.sub(replacement, "")
            except (re.error, IndexError) as error:
                raise self.fault(f"'{replacement}' is no valid replacement: {error}") from None
        return compiled

    def listed(self, key: str) -> frozenset[str]:
        """The words that a key lists, with spaces between them."""
        return frozenset(self.table.get(key, "").split())

    @cached_property
    def elisions(self) -> list[Elision]:
        return [
            Elision(self.pattern(f"(?:{end})$"), self.pattern(start), joined, apart)
            for end, start, joined, apart in self.table.get("elisions", ())
        ]

    @cached_property
    def _classes(self) -> dict[str, str]:
        vowels = re.escape(self.vowels)
        return {"V": f"[{vowels}]", "C": f"[^{vowels}ˈˌ˘]", **self.table.get("classes", {})}

    def fault(self, cause: str) -> UsageError:
        return UsageError(f"In the language file {self.path}, {cause}.")

    def _check(self) -> None:
        for key, value in self.table.items():
            if key not in _RULE_KEYS and key not in _OTHER_KEYS:
                raise UsageError(f"{self.path}: {unknown('key', key, _OTHER_KEYS | _RULE_KEYS)}")
            kind = _OTHER_KEYS.get(key, list)
            if _kind(value) is not kind:
                called = _CALLED[kind]
                raise self.fault(f"'{key}' must be {called}")
        for key, kinds in _RULE_KEYS.items():
            for rule in self.table.get(key, ()):
                if not isinstance(rule, list) or tuple(map(_kind, rule)) != kinds:
                    shape = ", ".join("text" if kind is str else "cost" for kind in kinds)
                    raise self.fault(f"each rule of '{key}' must be [{shape}], not {rule}")
        for key in ("codes", "classes", "words", "lines", "stanzas", "line_names"):
            values = self.table.get(key, [])
            if any(_kind(each) is not str for each in _values(values)):
                raise self.fault(f"each value of '{key}' must be text in quotes")
        if not all(isinstance(half, int) for half in self.table.get("halves", ())):
            raise self.fault("'halves' must be numbers of syllables")
        if not self.table.get("vowels"):
            raise self.fault("'vowels' must give the letters that make a syllable")
        choices = {"prosody": [SYLLABIC, ACCENTUAL, QUANTITATIVE], "count": [*_PAST_LAST_STRESS]}
        for key, allowed in choices.items():
            if self.table.get(key, allowed[0]) not in allowed:
                raise UsageError(f"{self.path}: {unknown(key, self.table[key], allowed)}")


def _each_alternative(behind: re.Match[str]) -> str:
    """Python looks behind for one length only, so (?<=a|bc) becomes two tests."""
    tests = [f"(?<{behind[1]}{alternative})" for alternative in behind[2].split("|")]
    return f"(?:{('|' if behind[1] == '=' else '').join(tests)})"


def _kind(value: object) -> type:
    return float if isinstance(value, int) else type(value)


def _values(values: list[Any] | dict[str, Any]) -> list[Any]:
    return list(values.values()) if isinstance(values, dict) else values


@cache
def built_in_languages() -> tuple[Language, ...]:
    return tuple(Language(*load_table("language", code)) for code in built_in("language"))


def language_tagged(tag: str) -> Language | None:
    """The built-in language of a name or a tag such as `de-1901` or `lat`, if there is one."""
    primary = re.split("[-_]", tag.strip().lower())[0]
    for language in built_in_languages():
        if primary in language.codes or primary == language.name.lower():
            return language
    return None


def language_named(name: str) -> Language:
    """What `--language` asks for: a name, a code, or a user's file."""
    path = Path(name)
    if path.suffix:
        return _from_file(name, path.stat().st_mtime_ns if path.is_file() else 0)
    language = language_tagged(name)
    if language is None:
        error = unknown("language", name, sorted(each.name for each in built_in_languages()))
        raise UsageError(f"{error} Or give a language file of your own.")
    return language


@cache
def _from_file(name: str, _modified: int) -> Language:
    return Language(*load_table("language", name))
