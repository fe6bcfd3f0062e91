"""The form of a poem: what it repeats, and what that is called."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from docsim_xml.verse.forms import Definition, Pattern, definitions
from docsim_xml.verse.language import QUANTITATIVE
from docsim_xml.verse.metres import ACCENTUAL_FOOT, FREE_VERSE, Metre, plural, poem_metre
from docsim_xml.verse.poem import Poem
from docsim_xml.verse.rhyme import letters
from docsim_xml.verse.unit import (
    LONGEST_STANZA,
    TIMES_THAT_TELL,
    Unit,
    commonest,
    first_lines,
    marked_size,
    opening_run,
    repeating_unit,
    unit_of,
)

IRREGULAR = "irregular rhyme"
_UNEVEN, _UNKNOWN_METRE = "unrhymed lines of mixed length", "unrhymed, in no known metre"
STANZAS = {
    2: "couplets", 3: "tercets", 4: "quatrains", 5: "five-line stanzas", 6: "sixains",
    7: "seven-line stanzas", 8: "octaves",
}  # fmt: skip
_LONGEST_LONE_STANZA = 10
"""A longer poem that repeats nothing is no stanza of a kind, but irregular."""
_FEWEST_UNRHYMED = 8
"""Fewer lines of free verse often fall into one metre by chance, and any number into beats."""
_OTHER_LENGTH = 1 / 6
"""Lines differ if they do by so much and by two syllables, since one may be miscounted."""
_MOSTLY, _EVEN, _REGULAR = 0.5, 0.75, 0.85
"""Shares of a poem's lines: of one classical metre, of one length, and in like stanzas."""
_ALL_BUT_SLIPS = 0.95
"""A poem with fewer lines of its usual length mixes them by design."""
_BEYOND_CHANCE = 0.6
"""Of a poem's lines, so many must keep an unmarked stanza's scheme. Rhymes placed at will seldom
let more than half do so."""
_MOST_STRAY_LINES, _LEAST_BESIDE_STRAYS = 3, 14
"""A title or a date set as verse hides a fixed form, if the form is too long to fit by chance."""
_CLASSICAL_SIZES, _USUAL_SIZES = (2, 4), (3, 4, 5, 7, 8, 9, 10)
"""Those of the named stanzas, unrhymed and rhymed."""
_TIMES_THAT_COUNT = 100
"""No file of forms need tell more repeats apart, and like poems are then named once."""


class Form(NamedTuple):
    name: str
    """'Petrarchan sonnet'; for a form with no name, its pattern: 'abababcc × 40'."""
    plural: str
    """What several such poems are: 'Petrarchan sonnets', 'octaves rhymed abababcc'."""
    kind: str
    """The wider form, likewise: 'sonnets'."""
    unit: Unit | None
    """What the poem repeats. A fixed form is its own unit, once."""
    is_doubtful: bool = False
    is_named: bool = False
    has_scheme: bool = False
    """Whether its definition says which lines rhyme."""


def form_of(poem: Poem) -> Form:
    rhymes, odd_lines = poem.scheme, _odd_lines(poem)
    unit = repeating_unit(rhymes, odd_lines, poem.stanzas)
    if unit and not _is_by_design(poem, unit, odd_lines):
        unit = None
    size = len(rhymes)
    # A poem that keeps going back to its opening lines has them as a refrain, however short.
    least = size if poem.returns else _REGULAR * size
    is_regular = unit and not (unit.starts[0] or unit.varies) and unit.lines >= least
    truths = {
        "rhymed": any(rhymes),
        "even": odd_lines.count(0) >= _EVEN * size,
        "mixed": odd_lines.count(0) < _ALL_BUT_SLIPS * size,
        "assonance": poem.has_assonance,
        "returns": poem.returns,
        "irregular": not is_regular,
    }
    facts = frozenset(fact for fact, is_true in truths.items() if is_true)
    others = (each for each in _other_units(poem, unit) if _is_by_design(poem, each, odd_lines))
    units = [*([unit] if unit else []), *_wholes(poem, odd_lines), *others]
    patterns = tuple(_pattern(poem, each, facts) for each in units)
    known = definitions(poem.document.origin.forms)
    if not (found := _first_fit(patterns, known)):
        return _unnamed(poem, unit)
    definition, place, misfits = found
    kind = next((each.plural for each in known if each.name == definition.kind), definition.kind)
    unit = units[place]
    is_doubtful = (
        bool(misfits)
        or _is_loosely_kept(poem, unit)
        or (definition.has_lengths and unit.keeping(odd_lines) < _EVEN)
        or (any(rhymes) and not definition.schemes and sum(poem.is_rhymed) < _EVEN * size)
    )
    is_free = len(unit.starts) == 1 and not definition.has_a_shape
    return Form(
        definition.name, definition.plural, kind, None if is_free else unit, is_doubtful,
        is_named=True, has_scheme=bool(definition.schemes),
    )  # fmt: skip


def lettered(rhymes: Sequence[int]) -> list[str]:
    """A letter for each line, given how far back its rhyme stands. An unrhymed line has its own."""
    return letters(first_lines(rhymes))


@lru_cache(maxsize=1 << 14)
def scheme(rhymes: tuple[int, ...]) -> str:
    """Such as 'abba', for up to 26 lines."""
    return "".join(lettered(rhymes))


def unit_scheme(unit: Unit) -> str:
    """'abab'; or, where rhymes run on from one stanza to the next, 'aba bcb…'."""
    if not unit.is_chained:
        return scheme(unit.rhymes)
    times = 3 if unit.size <= 3 else 2
    run = lettered(unit.rhymes * times)
    stanzas = (run[start : start + unit.size] for start in range(0, len(run), unit.size))
    return (" " * (unit.size > 2)).join(map("".join, stanzas)) + "…"


def stanzas_of(size: int) -> str:
    return STANZAS.get(size, f"stanzas of {size} lines")


def _odd_lines(poem: Poem) -> tuple[Hashable, ...]:
    """How each line differs from the poem's usual one, or 0."""
    lines = list(zip(poem.metres, poem.syllables, strict=True))
    metre = commonest(poem.metres)
    syllables = commonest(count for each, count in lines if each == metre)
    is_by_name = poem.language.prosody == QUANTITATIVE

    def difference(own: Metre, count: int) -> Hashable:
        if is_by_name and own.name and metre.name:
            return own.name if own != metre else 0
        if own.beats and metre.beats:
            return (own.beats > metre.beats) - (own.beats < metre.beats)
        if abs(count - syllables) < max(2, _OTHER_LENGTH * max(count, syllables)):
            return 0
        return 1 if count > syllables else -1

    differences = {line: difference(*line) for line in set(lines)}
    return tuple(map(differences.__getitem__, lines))


def _wholes(poem: Poem, odd_lines: Sequence[Hashable]) -> Iterator[Unit]:
    """The poem as one unit; and likewise without stray lines at its start or its end."""
    rhymes, size = poem.scheme, len(odd_lines)
    yield Unit(size, (0,), rhymes)
    if not _LEAST_BESIDE_STRAYS < size <= 2 * LONGEST_STANZA or not any(rhymes):
        return
    edges = set(accumulate(poem.stanzas))
    for strays in range(1, min(_MOST_STRAY_LINES, size - _LEAST_BESIDE_STRAYS) + 1):
        kept = size - strays
        for start, edge, left in ((strays, strays, slice(strays)), (0, kept, slice(kept, size))):
            is_apart = edge in edges or all(odd_lines[left])
            if is_apart and sum(poem.is_rhymed[left]) <= (strays == 1 and edge in edges):
                yield Unit(kept, (start,), rhymes[start : start + kept])


def _other_units(poem: Poem, found: Unit | None) -> Iterator[Unit]:
    """The usual stanzas that the poem also fits. A few misheard lines can hide its own period."""
    rhymes, lines = poem.scheme, len(poem.lines)
    if not any(rhymes) and (marked := marked_size(poem.stanzas)):
        yield unit_of(marked, rhymes, poem.stanzas)
    for size in _CLASSICAL_SIZES if poem.language.prosody == QUANTITATIVE else ():
        yield opening_run(size, poem.metres)
    is_unsure = found and (found.varies or found.size <= 2 or len(found.starts) < TIMES_THAT_TELL)
    for size in _USUAL_SIZES if any(rhymes) else _CLASSICAL_SIZES:
        if found and found.size == marked_size(poem.stanzas) > 2 and found.size % size:
            continue
        is_open = not found or is_unsure or (size == 3 and not found.size % size)
        times, rest = divmod(lines, size)
        fewest = 2 if size > 4 or not any(rhymes) else TIMES_THAT_TELL
        if is_open and times >= fewest and rest <= (size == 3):  # Terza rima ends in a lone line.
            unit = unit_of(size, rhymes, poem.stanzas)
            if not unit.varies and unit.starts == tuple(range(0, lines - rest, size)):
                yield unit


def _pattern(poem: Poem, unit: Unit, facts: frozenset[str]) -> Pattern:
    end_words, syllables = unit.usual(poem.repeated_words), unit.usual(poem.syllables)
    metres = unit.usual(poem.metres, unless=Metre())
    times = min(len(unit.starts), _TIMES_THAT_COUNT)
    stanzas = poem.stanzas if unit.size == len(poem.lines) else ()
    language = poem.language.code
    return Pattern(unit.rhymes, end_words, syllables, metres, stanzas, times, language, facts)


@lru_cache(maxsize=1 << 12)
def _first_fit(
    patterns: tuple[Pattern, ...], known: tuple[Definition, ...]
) -> tuple[Definition, int, int] | None:
    """The first form that fits a pattern, with the pattern's place and the lines that do not fit.

    A near fit gives way to a later form of its kind whose own scheme fits better.
    """
    best = None
    for definition in known:
        if best and (definition.kind != best[0].kind or not definition.schemes):
            continue
        for place, pattern in enumerate(patterns):
            misfits = definition.misfits(pattern)
            if misfits is not None and (best is None or misfits < best[2]):
                best = definition, place, misfits
        if best and not best[2]:
            break
    return best


def _is_by_design(poem: Poem, unit: Unit, odd_lines: Sequence[Hashable]) -> bool:
    """Whether the poem repeats the unit better than chance would."""
    times = len(unit.starts)
    marked = set(zip(accumulate(poem.stanzas, initial=0), poem.stanzas, strict=False))
    is_marked = unit.size > 2 and marked.issuperset((start, unit.size) for start in unit.starts)
    if times > 1 and (is_marked or unit.size == marked_size(poem.stanzas)):
        return True
    is_free = poem_metre(poem.metres) == FREE_VERSE
    if any(poem.scheme) and is_free:  # Lines in no metre need more than a few rhymes.
        least = _BEYOND_CHANCE if unit.size == 2 else _REGULAR
        is_enough = times > TIMES_THAT_TELL or all(poem.is_rhymed)
        return is_enough and unit.rhyming(poem.scheme) >= least
    if any(poem.scheme):
        has_shape = len(set(unit.usual(odd_lines))) > 1 and unit.keeping(odd_lines) >= _REGULAR
        least = _BEYOND_CHANCE if times >= TIMES_THAT_TELL else _EVEN
        return (has_shape and unit.size > 2) or unit.rhyming(poem.scheme) >= least
    if is_free or commonest(poem.metres).foot == ACCENTUAL_FOOT:
        return unit.size == 1 and unit.keeping(poem.syllables) > _MOSTLY
    least = _EVEN if poem.language.prosody == QUANTITATIVE else _ALL_BUT_SLIPS
    return unit.size == 1 or (times > 1 and unit.keeping(odd_lines) >= least)


def _is_loosely_kept(poem: Poem, unit: Unit) -> bool:
    """Whether lines are left over, other than an envoy, or many stray from the unit's rhymes."""
    size = len(poem.lines)
    if len(unit.starts) == 1:
        return unit.size < size
    if unit.varies and len(unit.starts) < TIMES_THAT_TELL and len(poem.stanzas) == 1:
        return True
    openings = [[line.text for line in poem.lines[start : start + 2]] for start in unit.starts]
    if unit.size > 1 and all(" " not in first and " " in second for first, second in openings):
        return True  # Speakers' names may have been set as lines.
    if size - unit.lines > max(unit.size, (1 - _REGULAR) * size):
        return True
    if unit.starts[0] and len(unit.starts) <= TIMES_THAT_TELL:
        return True
    times = len(unit.starts)
    usual = _ALL_BUT_SLIPS if times == 2 else _EVEN if times > 2 * TIMES_THAT_TELL else _REGULAR
    least = _REGULAR if unit.size == 2 else usual * unit.lines / size
    return any(poem.scheme) and unit.rhyming(poem.scheme) < least


def _unnamed(poem: Poem, unit: Unit | None) -> Form:
    size = len(poem.scheme)
    if not any(poem.scheme):
        return _unrhymed(poem, unit)
    is_twice = unit and len(unit.starts) == 2 and len(poem.stanzas) == 1
    if unit is None or (is_twice and (unit.varies or unit.lines < size <= _LONGEST_LONE_STANZA)):
        is_lone = size <= (4 if poem_metre(poem.metres) == FREE_VERSE else _LONGEST_LONE_STANZA)
        unit = Unit(size, (0,), poem.scheme) if is_lone else None
    if unit is None or unit.size == 1:
        return Form(IRREGULAR, IRREGULAR, IRREGULAR, None)
    # Lines that rhyme two apart make quatrains, though the rhyme goes on.
    kind, times = stanzas_of(4 if unit.size == 2 else unit.size), len(unit.starts)
    if unit.varies:
        name = f"{kind}, variously rhymed"
        return Form(name, name, kind, unit, unit.size != marked_size(poem.stanzas))
    # That its stanzas share a refrain's rhyme is for the rhyme column to say.
    is_linked = unit.is_chained and unit.size <= 3
    pattern = unit_scheme(unit) if is_linked else scheme(unit.rhymes)
    name = pattern if is_linked or times == 1 else f"{pattern} × {times}"
    is_doubtful = _is_loosely_kept(poem, unit)
    return Form(name, f"{kind} rhymed {pattern}", kind, unit, is_doubtful)


def _unrhymed(poem: Poem, unit: Unit | None) -> Form:
    """Verse with no rhyme is known by its lines."""
    is_classical = poem.language.prosody == QUANTITATIVE
    if unit and unit.size > 1 and len(unit.starts) < TIMES_THAT_TELL:
        unit = unit if unit.size == marked_size(poem.stanzas) or unit.size == 2 else None
    if unit and unit.size > 1:
        if not is_classical and unit.size == 2 and not len(poem.lines) % 4:
            unit = unit_of(4, poem.scheme, poem.stanzas)  # As in a ballad, whose rhymes are faint.
        metres, syllables = unit.usual(poem.metres, unless=Metre()), unit.usual(poem.syllables)
        if is_classical and all(each.name for each in metres):
            runs = Counter(each.name for each in metres).items()
            name = " + ".join(f"{n} {plural(each)}" if n > 1 else each for each, n in runs)
        else:
            name = f"unrhymed {' '.join(map(str, syllables))}"
        kind = name if is_classical else stanzas_of(unit.size)
        kind = "unrhymed pairs of lines" if unit.size == 2 and not is_classical else kind
        is_doubtful = len(unit.starts) < TIMES_THAT_TELL
        return Form(f"{name} × {len(unit.starts)}", name, kind, unit, is_doubtful)
    usual, times = Counter(poem.metres).most_common(1)[0]
    share = times / len(poem.metres)
    if usual.name and share >= (_MOSTLY if is_classical else _EVEN):
        name = plural(usual.name) if is_classical else f"unrhymed {plural(usual.name)}"
        is_loose = usual.foot == ACCENTUAL_FOOT or poem.has_doubtful_feet
        if not is_classical and (is_loose or len(poem.lines) < _FEWEST_UNRHYMED):
            name = FREE_VERSE if is_loose else name
            return Form(name, name, FREE_VERSE, None, is_doubtful=True)
        return Form(name, name, name, unit, is_doubtful=share < _EVEN)
    if is_classical:
        return Form(_UNKNOWN_METRE, _UNKNOWN_METRE, _UNKNOWN_METRE, None, is_doubtful=True)
    name = FREE_VERSE if poem_metre(poem.metres) == FREE_VERSE else _UNEVEN
    return Form(name, name, FREE_VERSE, None)
