"""A poem's rhyme, syllables and metre in an editor's words."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, cycle, pairwise
from statistics import fmean

from docsim_xml.errors import counted
from docsim_xml.verse.language import ACCENTUAL
from docsim_xml.verse.metres import FREE_VERSE, poem_metre
from docsim_xml.verse.naming import Form, lettered, scheme, unit_scheme
from docsim_xml.verse.poem import Poem
from docsim_xml.verse.unit import TIMES_THAT_TELL, Unit, commonest, marked_size

UNRHYMED = "unrhymed"
_LONGEST_SCHEME = 26
"""Lines, since each may need a letter of its own."""
LONGEST_LISTED = 8
"""Lines of a poem of one stanza, for the length of each to be given."""
_MOST, _MOST_OF_TWO = 0.75, 0.85
"""The share of a poem's lines that must have one length, or two, for it to be called by them."""
_MOSTLY_RHYMED = 0.65
"""Where so many lines rhyme, the rest may well have a rhyme that was not heard."""
_FAINT_RHYMES = 0.1
"""Of its lines, so many may lack the rhyme that the poem's other stanzas have."""
_BY_CHANCE = 0.1
"""The share of lines that may have a rhyme just before them in verse that means none."""
_ODD_LINES = 0.05
"""So many of the shortest and of the longest lines are left out of a range."""


def rhyme_in_words(poem: Poem, form: Form) -> str:
    """'abba abba cde cde', 'abab × 5', 'aba bcb cdc…', 'irregular' or 'unrhymed'."""
    if not any(poem.scheme):
        return UNRHYMED
    unit, size = form.unit, len(poem.scheme)
    if unit and _is_summed_up(unit, poem.scheme):
        words = _repeats(unit, size, marked_size(poem.stanzas))
    elif _is_spelt_out(poem, form):
        letters = lettered(poem.scheme)
        joints = list(accumulate(poem.stanzas, initial=0))
        if len(poem.stanzas) == 1 or max(poem.stanzas) <= 2:
            joints = sorted({0, size, *(unit.starts if unit and unit.size > 2 else ())})
        words = " ".join("".join(letters[start:end]) for start, end in pairwise(joints))
    else:
        words = "irregular"
    return f"{words} (assonance)" if poem.has_assonance else words


def is_rhyme_doubtful(poem: Poem, form: Form) -> bool:
    """A scheme that is spelt out is as doubtful as any line; a stanza's, if many stray from it."""
    if all(poem.stated_rhymes):
        return False
    if not any(poem.scheme):
        # Quatrains of long and short lines, unless classical, mostly have rhymes too faint for us.
        is_stanzaic = form.unit and form.unit.size > 1 and poem.language.prosody == ACCENTUAL
        return poem.chiming > _BY_CHANCE or bool(is_stanzaic and not form.is_named)
    if form.unit and _is_summed_up(form.unit, poem.scheme):
        lines = form.unit.rhyming(poem.scheme) * len(poem.scheme)
        return form.is_doubtful or lines < _MOST * form.unit.lines
    # A form's name vouches for the poor rhymes that it calls for.
    is_vouched = form.has_scheme and not form.is_doubtful
    unsure = (each for each in poem.rhymes if each.doubtful)
    if (
        (form.is_doubtful or not form.is_named)
        and form.unit
        and _MOSTLY_RHYMED <= fmean(poem.is_rhymed) < 1
    ):
        return form.is_doubtful or len(form.unit.starts) == 1 or any(unsure)
    return _is_spelt_out(poem, form) and any(
        each.group is None or not is_vouched for each in unsure
    )


def _is_spelt_out(poem: Poem, form: Form) -> bool:
    has_letters = len(set(lettered(poem.scheme))) <= _LONGEST_SCHEME
    return len(poem.scheme) <= _LONGEST_SCHEME or (has_letters and bool(form.unit or form.is_named))


def _is_summed_up(unit: Unit, rhymes: Sequence[int]) -> bool:
    """Whether the poem is long, or every line rhymes as the unit says, but for faint rhymes."""
    if len(unit.starts) == 1 or len(rhymes) > _LONGEST_SCHEME:
        return len(unit.starts) > 1
    places = list(range(unit.size)) * len(unit.starts)
    heard = zip(places, rhymes, cycle(unit.rhymes))
    inside = [(back * (back <= place), usual * (usual <= place)) for place, back, usual in heard]
    others = [back for back, usual in inside if back != usual]
    most = _FAINT_RHYMES * len(rhymes) if len(unit.starts) >= TIMES_THAT_TELL else 0
    return unit.lines == len(rhymes) and not any(others) and len(others) <= most


def _repeats(unit: Unit, lines: int, marked: int) -> str:
    if unit.is_chained:
        return unit_scheme(unit)
    if unit.varies:
        return f"{unit_scheme(unit)} and others"
    # Couplets that the edition sets in quatrains are aabb.
    is_grouped = 0 < marked <= LONGEST_LISTED and not (marked % unit.size or unit.lines % marked)
    together = marked // unit.size if is_grouped else 1
    rest = f" + {counted(lines - unit.lines, 'line')}" if lines > unit.lines else ""
    return f"{scheme(unit.rhymes * together)} × {len(unit.starts) // together}{rest}"


def syllables_in_words(poem: Poem, form: Form) -> str:
    """'11'; '8 6 8 6' for the lines of its stanza in turn; '7 and 11'; '4 to 15'."""
    counts, unit = poem.syllables, form.unit
    if unit and len(unit.starts) > 1:
        usual = unit.usual(counts)
        # Feminine endings make a pattern only if they keep to it.
        is_plain = max(usual) - min(usual) > 1 and len(unit.starts) >= TIMES_THAT_TELL
        least = _MOST if is_plain else 1 - _ODD_LINES
        if len(set(usual)) > 1 and unit.keeping(counts) * len(counts) >= least * unit.lines:
            return " ".join(map(str, usual))
    if len(counts) <= LONGEST_LISTED and max(counts) - min(counts) > 1:
        return " ".join(map(str, counts))
    return lengths_in_words(counts)


def lengths_in_words(counts: Sequence[int]) -> str:
    (first, firsts), (second, seconds), *_ = [*Counter(counts).most_common(2), (0, 0)]
    is_other_length = abs(first - second) > (1 if seconds > 1 else 2)
    if firsts >= _MOST * len(counts) and not (is_other_length and seconds > _ODD_LINES * firsts):
        return str(first)
    if firsts + seconds >= _MOST_OF_TWO * len(counts):
        return f"{min(first, second)} and {max(first, second)}"
    odd = int(_ODD_LINES * len(counts))
    ordered = sorted(counts)
    return f"{ordered[odd]} to {ordered[-1 - odd]}"


def metre_in_words(poem: Poem) -> str:
    """The name that the edition gives it, or else that of its lines."""
    named = commonest(met.text if met and not met.pattern else "" for met in poem.met)
    is_for_all = all(met.text == named for met in poem.met if met)
    if is_for_all and any(map(str.isalpha, named)):
        return named
    heard = poem_metre(poem.metres)
    return "irregular" if heard == FREE_VERSE and any(poem.scheme) else heard
