"""What a metre is, and what it is called."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from operator import sub
from typing import NamedTuple

from docsim_xml.verse.language import Language
from docsim_xml.verse.readings import Reading
from docsim_xml.verse.unit import LONGEST_STANZA

FEET = {
    "iambic": "-+", "trochaic": "+-", "dactylic": "+--", "amphibrachic": "-+-", "anapaestic": "--+",
}  # fmt: skip
ACCENTUAL_FOOT = "accentual"
"""Lines that keep their beats, with one or two syllables between them at will."""
MEASURES = (
    "monometer", "dimeter", "trimeter", "tetrameter", "pentameter", "hexameter", "heptameter",
    "octameter",
)  # fmt: skip
SYLLABIC_LINES = {
    2: "disyllable", 3: "trisyllable", 4: "tetrasyllable", 5: "pentasyllable", 6: "hexasyllable",
    7: "heptasyllable", 8: "octosyllable", 9: "enneasyllable", 10: "decasyllable",
    11: "hendecasyllable", 12: "dodecasyllable",
}  # fmt: skip
FREE_VERSE, MIXED_LINES = "free verse", "mixed lines"

_ONE_METRE = 0.8
_FEW_METRES, _MOST_METRES, _LEAST_SHARE = 0.85, 3, 0.1
"""Shares of a poem's lines: of one metre, or of a few, for the poem to be called by them."""
_ODD_LINES = 0.05
"""So few may be miscounted."""
_MOST_BEATS, _MOST_SYLLABLES = 10, 24
"""A longer line is prose."""


class Metre(NamedTuple):
    """The metre of a line. One that has none has no name."""

    name: str = ""
    """'iambic pentameter', 'octosyllable', 'glyconic'."""
    foot: str = ""
    """A key of FEET or ACCENTUAL_FOOT, in verse that has feet."""
    beats: int = 0
    syllables: int = 0
    """Of a line that has no feet; the fewest, if they vary."""


class Heard(NamedTuple):
    """What a way of scanning makes of a line."""

    reading: Reading
    metre: Metre
    doubtful: bool


def beats_in(places: int, foot: str) -> int:
    """How many beats fall in so many places. Accentual verse is laid out as iambs."""
    shape = FEET.get(foot, FEET["iambic"])
    return len(range(shape.index("+"), places, len(shape)))


@cache
def in_feet(foot: str, beats: int, language: Language) -> Metre:
    foot = language.table.get("line_names", {}).get(foot, foot)
    if not 0 < beats <= _MOST_BEATS:
        return Metre()
    measure = MEASURES[beats - 1] if beats <= len(MEASURES) else f"line of {beats} feet"
    return Metre(f"{foot} {measure}", foot, beats)


@cache
def in_syllables(syllables: int, language: Language) -> Metre:
    own = language.table.get("line_names", {}).get(str(syllables))
    name = own or SYLLABIC_LINES.get(syllables, f"{syllables}-syllable line")
    return Metre(name, syllables=syllables) if 0 < syllables <= _MOST_SYLLABLES else Metre()


def prevailing(metres: Sequence[Metre]) -> tuple[Metre, ...]:
    """The few metres that make up a poem, the longest first; none if it has no such few."""
    ranked = [(metre, count) for metre, count in Counter(metres).most_common() if metre.name]
    if ranked and ranked[0][1] >= _ONE_METRE * len(metres):
        return (ranked[0][0],)
    # In a couplet or quatrain a metre may come once, but not every line may have its own.
    is_short = len(metres) <= 4 and (len(ranked) <= 2 or not any(each.foot for each in metres))
    least = max(1.0 if is_short else 2.0, _LEAST_SHARE * len(metres))
    few = [(metre, count) for metre, count in ranked[:_MOST_METRES] if count >= least]
    if sum(count for _, count in few) < _FEW_METRES * len(metres):
        return ()
    return tuple(sorted((metre for metre, _ in few), key=_longest_first))


def _longest_first(metre: Metre) -> tuple[int, int, str]:
    return -metre.beats, -metre.syllables, metre.name


def poem_metre(metres: Sequence[Metre]) -> str:
    """'iambic tetrameter and trimeter', 'hendecasyllable', 'mixed iambic lines', 'free verse'."""
    few = prevailing(metres)
    if len(few) == 1:
        few = _with_second(few[0], metres)
    if few:
        names = [few[0].name]
        for metre in few[1:]:
            shares_foot = metre.foot and all(each.foot == metre.foot for each in few)
            names.append(metre.name.removeprefix(f"{metre.foot} ") if shares_foot else metre.name)
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    for foot, count in Counter(metre.foot for metre in metres).most_common(1):
        if foot and count >= _ONE_METRE * len(metres):
            return f"mixed {foot} lines"
    if recur(metres):
        return MIXED_LINES
    return FREE_VERSE if metres else ""


def _with_second(chief: Metre, metres: Sequence[Metre]) -> tuple[Metre, ...]:
    """And a rarer one, such as the adonic of Sapphics, if it is no likely slip."""
    for metre, count in Counter(metres).most_common(2)[1:]:
        apart = max(abs(metre.beats - chief.beats), abs(metre.syllables - chief.syllables))
        places = [line for line, each in enumerate(metres) if each == metre]
        is_in_place = count > 2 and len(set(map(sub, places[1:], places))) == 1
        # A title or a half line often opens or closes a passage.
        inner = metres[1 : -1 if len(metres) > LONGEST_STANZA else None].count(metre)
        is_unlike = apart > (1 if count > 1 else 2) and inner > _ODD_LINES * len(metres)
        if metre.name and (is_in_place or is_unlike):
            return tuple(sorted((chief, metre), key=_longest_first))
    return (chief,)


def recur(metres: Sequence[Metre]) -> bool:
    """Whether the lines, however various, come round again as in stanzas."""
    return any(
        sum(
            bool(one.name) and one == other
            for one, other in zip(metres, metres[period:], strict=False)
        )
        >= _ONE_METRE * (len(metres) - period)
        for period in range(2, min(LONGEST_STANZA, len(metres) // 2) + 1)
    )


def plural(name: str) -> str:
    """'octosyllables', 'lesser Asclepiads'."""
    if name.endswith("us"):
        return name.removesuffix("us") + "i"
    return name if name.endswith(("s", "verse")) or " of " in name else name + "s"
