"""The named forms, as their files define them. transforms/forms/verse.toml explains each key."""

import re
from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from docsim_xml.errors import UsageError, unknown
from docsim_xml.recipe.files import load_table
from docsim_xml.verse.metres import Metre
from docsim_xml.verse.unit import TIMES_THAT_TELL, commonest, first_lines

ANY, NONE = "any", "none"
_FREE = "."
_KEYS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("name", "plural", "kind", "end_words", "foot"), (str,)),
    **dict.fromkeys(("lines", "times", "stanzas", "syllables", "feet"), (str, int)),
    **dict.fromkeys(("rhyme", "metres", "languages"), (list, str)),
    **dict.fromkeys(("even", "mixed", "assonance", "returns", "irregular"), (bool,)),
}
_LINES_A_DOUBT = 10
"""One odd line in so many casts doubt on a form that is known by its lines alone."""
_NUMBERS = re.compile(r"([0-9]{1,6})(?:([-–])([0-9]{1,6})?)?")
_LINES_A_MISSED_RHYME, _LINES_A_MISCOUNT = 7, 5
"""One line in so many may be misheard. Where lines repeat often enough to tell, no rhyme is, and
lengths are as seldom as rhymes elsewhere."""


class Pattern(NamedTuple):
    """A whole poem, or the usual one of its stanzas, with an entry for each line."""

    rhymes: Sequence[int]
    """How far back its rhyme stands, or 0; likewise its last word."""
    end_words: Sequence[int]
    syllables: Sequence[int]
    metres: Sequence[Metre]
    stanzas: Sequence[int]
    """Their sizes, as the edition marks them in a whole poem."""
    times: int
    language: str
    facts: frozenset[str]
    """Which are true of: rhymed, even, mixed, assonance, returns, irregular."""


@dataclass(frozen=True)
class Numbers:
    """Such as '7/11', '6-8' or '20-'."""

    ranges: tuple[range, ...]

    def __contains__(self, number: object) -> bool:
        return any(number in each for each in self.ranges)


class Definition:
    """One entry of a file of forms."""

    def __init__(self, entry: Mapping[str, Any]) -> None:
        _check(entry)
        self.name: str = entry["name"]
        self.plural: str = entry.get("plural", f"{self.name}s")
        self.kind: str = entry.get("kind", self.name)
        self.lines, self._times = _numbers(entry["lines"]), _numbers(entry.get("times", "1-"))
        self._languages = _listed(entry.get("languages", []))
        rhyme = _listed(entry.get("rhyme", []))
        self.schemes = [_scheme(each) for each in rhyme if each not in (ANY, NONE)]
        self._end_words = _scheme(entry["end_words"]) if "end_words" in entry else ""
        self._stanzas, self._syllables, self._feet = (
            list(map(_numbers, str(entry.get(key, "")).split()))
            for key in ("stanzas", "syllables", "feet")
        )
        self._foot: str = entry.get("foot", "")
        self._metres = [{name} for name in _listed(entry.get("metres", []))]
        self._facts = {key: value for key, value in entry.items() if isinstance(value, bool)}
        self.has_a_shape = bool(self.schemes or self._end_words) or str(entry["lines"]).isdigit()
        """Not so the silva or the madrigal, which leave length and scheme to the poet."""
        self.has_lengths = bool(self._feet) or len(self._syllables) > 1
        if rhyme:
            self._facts["rhymed"] = NONE not in rhyme

    def misfits(self, pattern: Pattern) -> int | None:
        """How many lines must have been misheard, if the pattern is of this form; else None."""
        if pattern.times not in self._times or len(pattern.rhymes) not in self.lines:
            return None
        if self._languages and pattern.language not in self._languages:
            return None
        if any((fact in pattern.facts) != wanted for fact, wanted in self._facts.items()):
            return None
        if self._stanzas and (not pattern.stanzas or _outside(pattern.stanzas, self._stanzas)):
            return None
        size, may_err = len(pattern.rhymes), pattern.times < TIMES_THAT_TELL
        miscounted = self._miscounted(pattern)
        # Half of a classical couplet names it, if the other half will not scan at all.
        unscanned = pattern.metres.count(Metre()) if self._metres and size > 1 else 0
        allowed = size // (_LINES_A_MISCOUNT if may_err else _LINES_A_MISSED_RHYME)
        if miscounted > allowed + min(unscanned, size // 2):
            return None
        # Long and short lines in their places vouch for a form as much as its rhymes do.
        vouching = size if len(self._syllables) > 2 and not miscounted else 0
        wanted = ((self.schemes, pattern.rhymes), ([self._end_words], pattern.end_words))
        missed = 0
        for schemes, heard in wanted:
            if any(schemes):
                off, scheme = min((_lines_off(each, heard), each) for each in schemes)
                evidence = len(scheme) - scheme.count(_FREE) + vouching
                if off > may_err * evidence // _LINES_A_MISSED_RHYME:
                    return None
                missed += off
        # A form that has a scheme is known by that, and an odd line casts no doubt on it.
        return missed if self.schemes or self._end_words else miscounted * _LINES_A_DOUBT // size

    def _miscounted(self, pattern: Pattern) -> int:
        metres = pattern.metres
        return max(
            _outside(pattern.syllables, self._syllables),
            _outside((each.beats for each in metres), self._feet),
            _outside((each.foot for each in metres), [{self._foot}] if self._foot else []),
            _outside((each.name for each in metres), self._metres),
        )


def _outside(values: Iterable[Hashable], allowed: Sequence[Container[Any]]) -> int:
    """How many values are not among those allowed in their turn."""
    return sum(each not in these for each, these in zip(values, cycle(allowed)))


def _lines_off(scheme: str, heard: Sequence[int]) -> int:
    """How many lines do not fit the scheme. One that has another of its rhymes counts twice."""
    groups = first_lines(islice(cycle(heard), len(scheme)))
    places: dict[str, list[int]] = defaultdict(list)
    for line, letter in enumerate(scheme):
        if letter != _FREE:
            places[letter].append(line)
    usual = [commonest(groups[line] for line in lines) for lines in places.values()]
    off, ends = 0, dict[int, int]()
    for group, lines in zip(usual, places.values(), strict=True):
        others = [groups[line] for line in lines if groups[line] != group]
        off += len(others) + sum(each in usual for each in others)
        # A rhyme may come back once it is done with, but two that cross must differ.
        if group in ends and (ends[group] >= lines[0] - 2 or others):
            off += 2 * (len(lines) - len(others))
        ends[group] = lines[-1]
    return off


def _check(entry: Mapping[str, Any]) -> None:
    for key, value in entry.items():
        if key not in _KEYS:
            raise unknown("key", key, _KEYS)
        is_mixed = isinstance(value, list) and not all(isinstance(each, str) for each in value)
        if type(value) not in _KEYS[key] or is_mixed:
            wanted = "true or false" if bool in _KEYS[key] else "text in quotes"
            raise UsageError(f"'{key}' takes {wanted}, not {value!r}.")
    for key in ("name", "lines"):
        if not entry.get(key):
            raise UsageError(f"It needs '{key}'.")


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _scheme(written: str) -> str:
    scheme = "".join(written.lower().split())
    if not scheme.replace(_FREE, "").isalpha():
        raise UsageError(f"'{written}' is no scheme, such as 'abab' or 'a.b ..a'.")
    return scheme


def _numbers(written: str | int) -> Numbers:
    ranges = []
    for part in str(written).split("/"):
        if not (match := _NUMBERS.fullmatch(part.strip())):
            raise UsageError(f"'{written}' is no number, such as '8', '7/11', '6-8' or '20-'.")
        least, dash, most = match.groups()
        ranges.append(range(int(least), int(most or (10**9 if dash else least)) + 1))
    return Numbers(tuple(ranges))


def definitions(own_file: str = "") -> tuple[Definition, ...]:
    """The forms of a user's file, if one is named, and then the built-in ones."""
    path = Path(own_file)
    own = _read(own_file, path.stat().st_mtime_ns if path.is_file() else 0) if own_file else ()
    return own + _read("verse", 0)


@cache
def _read(name: str, _modified: int) -> tuple[Definition, ...]:
    path, table = load_table("file of forms", name)
    entries = table.get("form")
    if set(table) != {"form"} or not isinstance(entries, list):
        raise UsageError(f"{path} must consist of forms, each under a line that reads [[form]].")
    found = []
    for number, entry in enumerate(entries, 1):
        try:
            found.append(Definition(entry if isinstance(entry, dict) else {}))
        except UsageError as error:
            raise UsageError(f"{path}, form {number}: {error}") from None
    return tuple(found)
