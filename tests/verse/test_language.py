import pytest

from docsim_xml.errors import UsageError
from docsim_xml.verse.identify import language_of
from docsim_xml.verse.language import language_named
from docsim_xml.verse.scansion import scan

GERMAN = ["Ich weiß nicht, was soll es bedeuten,", "Daß ich so traurig bin;"]
OWN = """
name = "Esperanto"
vowels = "aeiou"
count = "to the last stress"
stress = [['(<V>)<C>*<V><C>*$', 9]]
"""


@pytest.mark.parametrize(
    ("lines", "stated", "code"),
    [
        (GERMAN, [], "de"),
        (GERMAN, ["en"], "de"),
        (GERMAN, ["", "und", "de-1901"], "de"),
        (GERMAN, ["nl"], "und"),
        (["Amor"], ["lat", "en"], "la"),
        (["Amor"], ["Italian"], "it"),
        (["Een nieuwe lente en een nieuw geluid:", "Ik wil dat dit lied klinkt als het gefluit,"], ["en"], "und"),
        (["μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος", "οὐλομένην, ἣ μυρί᾽ Ἀχαιοῖς"], ["en"], "und"),
        ([], [], "und"),
    ],
)  # fmt: skip
def test_a_tag_holds_unless_the_words_contradict_it(lines, stated, code):
    assert language_of(lines, stated).code == code


def own(tmp_path, text):
    (tmp_path / "eo.toml").write_text(text, encoding="utf-8")
    return scan([["En la mondon venis nova sento"]], language_named(str(tmp_path / "eo.toml")))


def test_a_users_own_language(tmp_path):
    scansion = own(tmp_path, OWN)
    assert (scansion.language.name, scansion.metre) == ("Esperanto", "enneasyllable")
    assert scansion.lines[0].stress == "--+-+-+-+-"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("licenses = []", "Did you mean 'licences'"),
        ("sounds = [['(', 'x']]", "no valid pattern"),
        ("sounds = [['<X>', 'x']]", "no class is called 'X'"),
        ("sounds = [['a', '\\2']]", "no valid replacement"),
        ("licences = [['a', 'b']]", r"must be \[text, text, cost\]"),
        ("weak_words = ['la']", "must be text"),
        ("prosody = 'tonal'", "Choose from"),
        ("dictionary = 'lost.txt'", "Cannot read the dictionary"),
        ("prosody = 'quantitative'\n[lines]\nodd = '-q'", "the line 'odd'"),
    ],
)
def test_a_slip_in_a_language_file_is_named(tmp_path, more, said):
    with pytest.raises(UsageError, match=said):
        own(tmp_path, OWN + more)


def test_an_unknown_language_is_refused():
    with pytest.raises(UsageError, match="Did you mean 'German'"):
        language_named("Germn")
