import pytest

from docsim_xml.verse.language import language_named
from docsim_xml.verse.notation import disagrees, stated_metres
from docsim_xml.verse.scansion import scan


@pytest.mark.parametrize(
    ("language", "value", "names"),
    [
        ("en", "-+|-+|-+|-+|-+/", ["iambic pentameter"] * 2),
        ("de", "-+-+-+-+/-+-+-+", ["iambic tetrameter", "iambic trimeter"] * 2),
        ("en", "+--+-+-+-+", ["iambic pentameter"]),
        ("en", "x/x/x/x/", ["iambic tetrameter"]),
        ("en", "SUSUSUS", ["trochaic tetrameter"]),
        ("en", "0101010101", ["iambic pentameter"]),
        ("en", "Iambic_Pentameter", ["iambic pentameter"]),
        ("en", "sprung  rhythm", ["sprung rhythm"]),
        ("de", "trochaic.tetra", ["trochaic tetrameter"]),
        ("la", "-uu|--|-uu|--|-uu|-x", ["dactylic hexameter"]),
        ("la", "Elegiacs", ["dactylic hexameter", "dactylic pentameter", "dactylic hexameter"]),
        ("fr", "6+6", ["alexandrine"]),
        ("fr", "décasyllabe", ["decasyllable"]),
        ("es", "endecasílabo", ["hendecasyllable"]),
        ("es", "-+---+---+", ["hendecasyllable"]),
        ("it", "11/7", ["hendecasyllable", "heptasyllable"]),
    ],
)
def test_stated_metres(language, value, names):
    stated = stated_metres(value, len(names), language_named(language))
    assert [each.metre.name for each in stated] == names


def test_declared_symbols():
    symbols = {"I": "os", "o": "unstressed syllable", "s": "stressed syllable", "#": "metrical line boundary"}  # fmt: skip
    stated = stated_metres("IIII#III", 2, language_named("en"), symbols)
    assert [each.pattern for each in stated] == ["-+-+-+-+", "-+-+-+"]


def test_a_symbol_is_free_only_if_it_may_be_strong_or_weak():
    symbols = {"S": "stressed or long", "U": "unstressed or short", "X": "long or short"}
    trochees, free = stated_metres("SUSUSUSX/XXXXXXXX", 2, language_named("en"), symbols)
    assert (trochees.pattern, trochees.metre.name) == ("+-+-+-+x", "trochaic tetrameter")
    assert not free.metre.foot


def test_symbols_that_stand_for_themselves_end():
    [stated] = stated_metres("A", 1, language_named("en"), {"A": "AAAA"})
    assert not stated.is_understood


@pytest.mark.parametrize(
    ("value", "expected"),
    [("-+-+-+-+-+", False), ("iambic pentameter", False), ("11", False), ("sprung rhythm", False),
     ("-+-+-+-+", True), ("+-+-+-+-+-+", True), ("dactylic pentameter", True), ("8", True)],
)  # fmt: skip
def test_disagreement(value, expected):
    english = language_named("en")
    [line] = scan([["A thing of beauty is a joy for ever"]], english).lines
    assert disagrees(stated_metres(value, 1, english)[0], line) is expected
