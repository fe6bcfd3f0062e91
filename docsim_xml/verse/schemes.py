"""Named lines of long and short places, such as the hexameter, and how well a line fills them."""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from docsim_xml.errors import UsageError
from docsim_xml.verse.language import Language
from docsim_xml.verse.metres import Metre

LONG, SHORT, EITHER = "-", "u", "x"
_PLACES = {
    LONG: [(LONG, 0.0)],
    SHORT: [(SHORT, 0.0)],
    EITHER: [(EITHER, 0.0)],
    "U": [("uu", 0.0), (LONG, 0.0)],
    "D": [("uu", 0.0), (LONG, 3.0)],
    "R": [(LONG, 0.0), ("uu", 2.5)],
    "A": [("uu-", 0.0), ("--", 0.6), ("-uu", 0.3)],
    "X": [(EITHER, 0.0), ("uu", 2.5)],
    "W": [("uu", 0.0), (SHORT, 0.0)],
}
"""What may fill each place, and at what cost. la.toml and de.toml say what the capitals mean."""
_RARE = 0.5
"""The cost of a line that is marked as rare, so that it loses where another fits as well."""
_MOST_FREE_PLACES = 8


class Filling(NamedTuple):
    name: str
    places: str
    cost: float


@cache
def fillings(language: Language) -> dict[int, list[Filling]]:
    """Every way to fill each of the language's named lines, by its number of syllables."""
    found: dict[int, list[Filling]] = {}
    for name, scheme in language.table.get("lines", {}).items():
        places = scheme.replace(" ", "").removesuffix("?")
        if not set(places) <= set(_PLACES) or sum(map(str.isupper, places)) > _MOST_FREE_PLACES:
            raise UsageError(
                f"In the language file {language.path}, the line '{name}' must consist of "
                f"{' '.join(_PLACES)}, with at most {_MOST_FREE_PLACES} capitals."
            )
        for parts in product(*(_PLACES[place] for place in places)):
            filled = "".join(part for part, _ in parts)
            cost = sum(cost for _, cost in parts) + _RARE * scheme.endswith("?")
            found.setdefault(len(filled), []).append(Filling(name, filled, cost))
    return found


@cache
def named_line(name: str, language: Language) -> Metre:
    lengths = [
        size for size, each in fillings(language).items() for line in each if line.name == name
    ]
    return Metre(name, syllables=min(lengths, default=0))


@lru_cache(maxsize=1 << 14)
def _bits(places: str, wanted: str) -> int:
    return sum(1 << number for number, place in enumerate(places) if place == wanted)


@cache
def _masks(language: Language, length: int) -> list[tuple[Filling, int, int]]:
    return [
        (filling, _bits(filling.places, LONG), _bits(filling.places, SHORT))
        for filling in fillings(language).get(length, ())
    ]


def best_fillings(syllables: str, clash: float, language: Language) -> dict[str, Filling]:
    """For each named line of this length, its filling that clashes least with the syllables."""
    longs, shorts = _bits(syllables, LONG), _bits(syllables, SHORT)
    best: dict[str, Filling] = {}
    for filling, long_places, short_places in _masks(language, len(syllables)):
        cost = filling.cost + clash * (longs & short_places | shorts & long_places).bit_count()
        if filling.name not in best or cost < best[filling.name].cost:
            best[filling.name] = Filling(filling.name, filling.places, cost)
    return best
