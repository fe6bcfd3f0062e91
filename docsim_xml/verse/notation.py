"""What an edition says of its metre in `met` and `real`, and whether we hear the same.

A value is a pattern, as in the TEI Guidelines' chapter on verse, or the name of a metre.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from docsim_xml.verse.language import ACCENTUAL, QUANTITATIVE, SYLLABIC, Language
from docsim_xml.verse.metres import (
    FEET,
    MEASURES,
    SYLLABIC_LINES,
    Metre,
    beats_in,
    in_feet,
    in_syllables,
)
from docsim_xml.verse.scansion import Line
from docsim_xml.verse.schemes import EITHER, LONG, SHORT, best_fillings, named_line

STRONG, WEAK, FREE = "+", "-", "x"
_USUAL_SYMBOLS = (
    dict.fromkeys("+Ss1´'/–—¯_Ll", STRONG)
    | dict.fromkeys("-UuWw0˘⏑◡∪v.", WEAK)
    | dict.fromkeys("xX×⏓⏒?", FREE)
)
_BOUNDARIES = set("|‖¦,;:()[] \t\n")
_MEANINGS = (
    (
        "/",
        re.compile(r"line (?:bound|div|break|end)|end of (?:a |the )?line|vers(?:e|grenze)? ?end"),
    ),
    ("", re.compile("bound|divi|caesura|cesura|césure|zäsur|pause|break|grenze")),
    (FREE, re.compile("anceps|either")),
    (WEAK, re.compile(r"\b(?:un|non|not )|weak|short|light|brev|brève|[aá]ton|senkung|kurz|slack")),
    (STRONG, re.compile("stress|promin|accent|strong|long|heavy|ict|t[oó]ni|betont|hebung|lang")),
)
"""What a `metSym` may say of its symbol, in the order of testing: 'unstressed' holds 'stressed'."""
_FOOT_NAMES = {
    "iambic": "[ij]amb", "trochaic": "tro[ck]h?[aeä]", "dactylic": "da[ck]t[yi]l",
    "amphibrachic": "amphibra", "anapaestic": "anap",
}  # fmt: skip
_MEASURE_NAMES = {
    measure.removesuffix("meter"): beats for beats, measure in enumerate(MEASURES, 1)
}  # fmt: skip
_MEASURE = re.compile(f"({'|'.join(_MEASURE_NAMES)})(?:met|\\b)|([1-8])")
_SYLLABIC_NAME = re.compile("(h?endeca|dodeca|[a-z]+?)s[yi]l+ab")
_OTHER_NUMERALS = {"endeca": 11, "otto": 8, "enea": 9}
_COUNT = re.compile(r"[1-9]\d?(?:\s*[+=]\s*[1-9]\d?)*")
_LONGEST_PATTERN = 10_000
_FALSE_QUANTITY = 9.0
"""More than a line's licences cost, so that a stated pattern must fit place for place."""
_STRESS_OFF_BEAT, _BEAT_UNSTRESSED, _IN_OPENING = 1.0, 0.4, 0.3
"""What each clash with a foot costs, and the share of that in the first two places."""
_MOST_CLASHES = 0.15
"""For each syllable. A pattern that costs more keeps no foot."""


class Stated(NamedTuple):
    """The metre that an edition gives one line."""

    text: str
    """As it is written."""
    pattern: str
    """+, - or x for each syllable; empty if the value is a name."""
    syllables: int
    """As the language's prosody counts them; 0 if the value does not tell."""
    metre: Metre
    """A name that we do not know is kept as it is."""
    is_understood: bool = True
    """Whether it can be checked against what we hear."""


def stated_metres(
    value: str, lines: int, language: Language, symbols: Mapping[str, str] | None = None
) -> list[Stated]:
    """The metre of each of the lines that one value covers.

    A pattern of fewer lines than that begins again. `symbols` has the text of each `metSym`, by
    its value; a symbol that is not terminal has the pattern for which it stands.
    """
    each = _parsed(value.strip(), language, tuple(symbols.items()) if symbols else ())
    return list(islice(cycle(each), lines))


def disagrees(stated: Stated, line: Line) -> bool:
    """Whether a line has another length or metre than the stated. Stresses may differ at will."""
    if not line.syllables or not stated.is_understood:
        return False
    if stated.syllables == line.syllables:
        return bool(stated.metre.foot and line.metre.foot) and _differ(stated.metre, line.metre)
    # A pattern in feet leaves out feminine endings and extra syllables.
    return _differ(stated.metre, line.metre) or not stated.metre.name


def _differ(stated: Metre, heard: Metre) -> bool:
    if stated.foot and heard.foot:
        are_akin = stated.foot == heard.foot or heard.foot not in FEET
        return not are_akin or stated.beats != heard.beats
    return stated.name != heard.name


@lru_cache(maxsize=1 << 14)
def _parsed(
    value: str, language: Language, symbols: tuple[tuple[str, str], ...]
) -> tuple[Stated, ...]:
    declared = _declared(dict(symbols))
    marks = _marks(value, declared)
    # 10 and 11 are numbers of syllables, though 0101 is a pattern.
    if marks is not None and not _COUNT.fullmatch(value):
        patterns = [pattern for pattern in marks.split("/") if pattern]
        written = [part.strip() for part in value.split("/") if part.strip()]
        texts = written if len(written) == len(patterns) else [value] * len(patterns)
        if patterns:
            return tuple(_of_pattern(*each, language) for each in zip(texts, patterns, strict=True))
    parts = [part.strip() for part in value.split("/") if part.strip()] or [""]
    return tuple(stated for part in parts for stated in _of_name(part, language))


def _declared(symbols: dict[str, str]) -> dict[str, str]:
    """What each declared symbol stands for: a mark, a line's end, nothing, or other symbols."""
    declared = {}
    for values, text in symbols.items():
        # 'long or short' is free, but 'stressed or long' is strong.
        meanings = [_meaning(each) for each in re.split(r"\bor\b", text.lower())]
        meaning = FREE if {STRONG, WEAK} <= set(meanings) else _meaning(text.lower())
        for symbol in values.split():
            declared[symbol] = meaning if meaning is not None else f"={text.strip()}"
    return declared


def _meaning(text: str) -> str | None:
    return next((mark for mark, sign in _MEANINGS if sign.search(text)), None)


def _marks(value: str, declared: dict[str, str], depth: int = 4) -> str | None:
    """The value as +, -, x and /; None if it is no pattern."""
    usual = _USUAL_SYMBOLS | {"/": "/"}
    if not declared and not set(value) & set("+Ss1´'–—¯_Ll"):
        # With no other strong sign, -uu is the classical notation and x/ the English.
        if set(value) & set("Uu˘⏑◡∪v"):
            usual["-" if "-" in value else "/"] = STRONG
        elif "-" not in value:
            usual |= {"/": STRONG, "x": WEAK, "×": WEAK}
    marks, longest_first = "", sorted(declared, key=len, reverse=True)
    for symbol in re.findall("|".join([*map(re.escape, longest_first), "(?s:.)"]), value):
        mark = declared.get(symbol, "" if symbol in _BOUNDARIES else usual.get(symbol))
        if mark and mark.startswith("="):
            mark = _marks(mark[1:], declared, depth - 1) if depth else None
            mark = usual.get(symbol) if mark is None else mark
        if mark is None or len(marks) > _LONGEST_PATTERN:
            return None
        marks += mark
    return marks


def _of_pattern(text: str, pattern: str, language: Language) -> Stated:
    syllables, metre = len(pattern), Metre()
    if language.prosody == SYLLABIC:
        if language.past_last_stress is not None and STRONG in pattern:
            syllables = pattern.rindex(STRONG) + 1 + language.past_last_stress
        metre = in_syllables(syllables, language)
    elif language.prosody == ACCENTUAL:
        metre = _foot_of(pattern, language)
    if not metre.name:
        places = pattern.translate(str.maketrans({STRONG: LONG, WEAK: SHORT, FREE: EITHER}))
        fillings = best_fillings(places, _FALSE_QUANTITY, language).values()
        if fits := [fit for fit in fillings if fit.cost < _FALSE_QUANTITY]:
            metre = named_line(min(fits, key=lambda fit: fit.cost).name, language)
    return Stated(text, pattern, syllables, metre)


def _foot_of(pattern: str, language: Language) -> Metre:
    """The foot that a pattern keeps, allowing for beats without stress and an inverted opening."""

    def clashes(foot: str) -> float:
        pairs = enumerate(zip(pattern, cycle(FEET[foot])))
        return sum(
            (_STRESS_OFF_BEAT if mark == STRONG else _BEAT_UNSTRESSED)
            * (1.0 if place > 1 else _IN_OPENING)
            for place, (mark, due) in pairs
            if mark not in (due, FREE)
        )

    foot = min(FEET, key=clashes)
    if set(pattern) == {FREE} or clashes(foot) > _MOST_CLASHES * len(pattern):
        return Metre()
    return in_feet(foot, beats_in(len(pattern), foot), language)


def _of_name(text: str, language: Language) -> list[Stated]:
    name = " ".join(re.split(r"[\s_.#-]+", text.lower())).strip()
    if _COUNT.fullmatch(text):
        syllables = sum(map(int, re.findall(r"\d+", text)))
        by_count = in_syllables(syllables, language) if language.prosody == SYLLABIC else Metre()
        return [Stated(text, "", syllables, by_count)]
    for other, lines in language.table.get("stanzas", {}).items():
        if name.startswith(other.lower()):
            return [Stated(text, "", 0, named_line(line, language)) for line in lines.split(", ")]
    if metre := _known(name, language):
        return [Stated(text, "", metre.syllables if language.prosody == SYLLABIC else 0, metre)]
    return [Stated(text, "", 0, Metre(" ".join(text.split())), is_understood=False)]


def _known(name: str, language: Language) -> Metre | None:
    for line in language.table.get("lines", {}):
        is_short_for = language.prosody == QUANTITATIVE and line.endswith(f" {name.rstrip('s')}")
        if name.rstrip("s") == line.lower().rstrip("s") or is_short_for:
            return named_line(line, language)
    if language.prosody == SYLLABIC:
        for syllables, line in language.table.get("line_names", {}).items():
            if name.replace("j", "x").startswith(line[:-1]) and syllables.isdigit():
                return in_syllables(int(syllables), language)
        numerals = {line.removesuffix("syllable"): size for size, line in SYLLABIC_LINES.items()}
        match = _SYLLABIC_NAME.fullmatch(name.replace("í", "i").replace("é", "e").rstrip("eilos"))
        syllables = (numerals | _OTHER_NUMERALS).get(match[1]) if match else None
        return in_syllables(syllables, language) if syllables else None
    feet = [foot for foot, sign in _FOOT_NAMES.items() if re.search(sign, name)]
    measures = _MEASURE.findall(name)
    if len(feet) == len(measures) == 1 and language.prosody == ACCENTUAL:
        [(numeral, figure)] = measures
        return in_feet(feet[0], _MEASURE_NAMES[numeral] if numeral else int(figure), language)
    return None
