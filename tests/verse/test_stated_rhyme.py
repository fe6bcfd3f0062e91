import pytest

from docsim_xml.verse.language import language_named
from docsim_xml.verse.rhyme import (
    Kind,
    Scheme,
    disagreements,
    hear_rhymes,
    letters,
    settled_rhymes,
    stated_rhymes,
)


def heard(words, language="en"):
    return hear_rhymes([part.split() for part in words.split("/")], language_named(language))


def written(rhymes):
    return "".join(letter or "-" for letter in letters(rhyme.group for rhyme in rhymes))


def on_stanzas(notations):
    """What is stated where each stanza has its own scheme."""
    schemes, start = [], 0
    for notation in notations.split():
        schemes.append(Scheme(notation, range(start, start := start + len(notation))))
    return stated_rhymes([len(scheme.lines) for scheme in schemes], schemes)


def on_lines(notations):
    return stated_rhymes(list(map(len, notations.split())), labels=list(notations.replace(" ", "")))


@pytest.mark.parametrize("stated", [on_stanzas, on_lines])
@pytest.mark.parametrize(
    ("notations", "expected"),
    [
        ("abab abab", "ababcdcd"),
        ("abab aabb", "ababccdd"),
        ("xaxa -a-a", "-a-a-b-b"),
        ("aba bcb cdc", "ababcbc-c"),
        ("ABBA ABBA CDE CDE", "abbaabbacdecde"),
        ("abab cc abab cc", "ababccdedeff"),
        ("aBabB", "ababb"),
        ("uvuv wxwx", "ababcdcd"),
    ],
)
def test_letters_start_afresh_or_run_on(stated, notations, expected):
    assert written(settled_rhymes(stated(notations))) == expected


@pytest.mark.parametrize(
    ("notation", "sizes", "expected"),
    [
        ("aa", [6], "aabbcc"),
        ("abab", [4, 4], "ababcdcd"),
        ("abab", [4, 3, 4], "ababc-cdede"),
        ("abba abba cde cde", [4, 4, 3, 3], "abbaabbacdecde"),
        ("AB-BBA", [6], "ab-bba"),
        ("A1bA2 abA1", [3, 3], "abaaba"),
        ("1212", [4], "abab"),
        ("aabR", [4], "aa--"),
    ],
)
def test_a_scheme_repeats_over_its_lines(notation, sizes, expected):
    stated = stated_rhymes(sizes, [Scheme(notation, range(sum(sizes)))])
    assert written(settled_rhymes(stated)) == expected


@pytest.mark.parametrize("name", ["cross", "Kreuzreim", "free", "no", "none", "blank", "", "a?b"])
def test_a_name_states_no_letters(name):
    assert stated_rhymes([4], [Scheme(name, range(4))]) == [None] * 4


def test_the_innermost_statement_holds():
    schemes = [Scheme("abba", range(4, 8)), Scheme("abab", range(12))]
    labels = [""] * 10 + ["b", "a"]
    assert written(settled_rhymes(stated_rhymes([4] * 3, schemes, labels))) == "ababcddceffe"


def test_the_edition_comes_first_and_the_ear_supplies_the_rest():
    rhymes = heard("day night way light / sea land free hand")
    stated = stated_rhymes([4, 4], [Scheme("aabb", range(4))])
    assert written(settled_rhymes(stated, rhymes)) == "aabbcdcd"
    assert disagreements(stated, rhymes) == [0, 1, 2, 3]


def test_the_ear_links_stanzas_whose_letters_start_afresh():
    rhymes = heard("day night way / light sea bright / free land tree")
    assert written(settled_rhymes(on_stanzas("aba aba aba"), rhymes)) == "ababcbc-c"


def test_stated_assonance_is_named():
    rhymes = settled_rhymes(on_stanzas("-a-a"), heard("niña pequeño ojos fuego", "es"))
    assert [rhyme.kind for rhyme in rhymes] == [Kind.NONE, Kind.ASSONANCE] * 2


@pytest.mark.parametrize(
    ("notation", "words", "expected"),
    [
        ("abab", "day night way light", []),
        ("xaxa", "sun night hill light", []),
        ("xaxa", "day night way light", [0, 2]),
        ("abab", "day night way orange", [1, 3]),
        ("aaabb", "day way orange night light", [2]),
        ("aabbcc", "day way night light play say", []),
    ],
)
def test_disagreements(notation, words, expected):
    assert disagreements(on_stanzas(notation), heard(words)) == expected
