import csv
import random
import tomllib
import unicodedata
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

import pytest
from lxml import etree

from docsim_xml.verse.identify import language_of
from docsim_xml.verse.language import built_in_languages, language_named
from docsim_xml.verse.scansion import scan

POEMS = tomllib.loads(Path(__file__).with_name("poems.toml").read_text(encoding="utf-8"))["poem"]


def heard(text, language=None):
    stanzas = [stanza.split("\n") for stanza in text.split("\n\n")]
    return scan(stanzas, language_named(language) if language else language_of(text.split("\n")))


@pytest.mark.parametrize("poem", POEMS, ids=lambda poem: poem["by"])
def test_known_poems(poem):
    scansion = heard(poem["text"])
    assert (scansion.language.code, scansion.metre) == (poem["language"], poem["metre"])
    counts = [line.syllables for line in scansion.lines]
    assert counts == [count for count, _ in zip(cycle(poem["syllables"]), counts)]


@pytest.mark.parametrize("poem", POEMS, ids=lambda poem: poem["by"])
def test_typing_changes_nothing(poem):
    numbered = [
        f"{n}\u00a0{line}" if line else "" for n, line in enumerate(poem["text"].split("\n"))
    ]
    retyped = unicodedata.normalize("NFD", "\n".join(numbered)).replace("'", "’")
    first, second = ([line[:4] for line in heard(text).lines] for text in (poem["text"], retyped))
    assert first == second


@pytest.mark.parametrize(
    ("language", "line", "syllables", "stress"),
    [
        ("es", "Cerrar podrá mis ojos la postrera", 11, "-+-+-+---+-"),
        ("es", "cuando hace la calor", 7, "-+---+"),
        ("es", "con un cantar süave", 7, "-+-+-+-"),
        ("it", "mi ritrovai per una selva oscura", 11, "---+-+-+-+-"),
        ("pt", "Minha terra tem palmeiras", 7, "+-+-+-+-"),
        ("fr", "Le navire glissant sur les gouffres amers", 12, "--+--+--+--+"),
        ("fr", "Que dis-je", 2, "-+-"),
        ("fr", "la honte hautaine", 5, "-+--+-"),
        ("de", "Wir betreten feuertrunken", 8, "--+-+-+-"),
        ("de", "Verschwunden das Gebet zurück", 8, "-+---+-+"),
        ("de", "JCh weiß wol/ daß ich neider habe", 9, "-++--+-+-"),
        ("en", "The curfew tolls the knell of parting day", 10, "-+-+-+-+-+"),
        ("en", "My lov'd and wingèd friend", 6, "-+-+-+"),
        ("cs", "na vrchu vlk spí", 5, "+--++"),
        ("ru", "Бу́ря мгло́ю не́бо кро́ет", 8, "+-+-+-+-"),
        ("la", "Arma virumque cano, Troiae qui primus ab oris", 15, "+--+-+-+-++--+-"),
    ],
)
def test_a_line_alone(language, line, syllables, stress):
    [found] = heard(line, language).lines
    assert (found.syllables, found.stress) == (syllables, stress)


def test_the_poem_settles_a_line():
    line = "con sed insaciable"
    assert heard(line, "es").lines[0].syllables == 6
    among_sevens = (
        f"y tanta confusión\nla noche sosegada\n{line}\nla música callada\nla soledad sonora"
    )
    assert heard(among_sevens, "es").lines[2].syllables == 7


def test_the_same_place_in_other_stanzas_settles_a_line():
    stanza = "la noche sosegada\n{}\nla música callada"
    line = "con sed insaciable"
    for short, expected in (("la dulce mañana", 6), ("la soledad sonora", 7)):
        poem = "\n\n".join(stanza.format(middle) for middle in [short] * 5 + [line])
        assert heard(poem, "es").lines[-2].syllables == expected


@pytest.mark.parametrize("odd", ["la noche tan sosegada", "las 7 noches claras"])
def test_what_stays_odd_is_doubtful(odd):
    lines = heard("la noche sosegada\n" * 9 + odd, "es").lines
    assert [line.doubtful for line in lines] == [False] * 9 + [True]


def test_lines_without_words_keep_their_places():
    scansion = scan([["la noche sosegada", "* * *"], [], [""]], language_named("es"))
    assert [line.syllables for line in scansion.lines] == [7, 0, 0]
    assert scansion.metre == "heptasyllable"
    assert scan([], language_named("es")).metre == ""


@pytest.mark.parametrize("language", built_in_languages(), ids=lambda language: language.code)
def test_any_text_can_be_scanned(language):
    chance = random.Random(14)
    letters = language.table.get("alphabet", "aeioubcd") + "aeiou    '-.&ˈˌ˘‿~!字א7"
    for _ in range(40):
        sizes = chance.choices([0, 1, 3, 20, 40, 400], k=chance.randint(1, 6))
        lines = ["".join(chance.choices(letters, k=size)) for size in sizes]
        scansion = scan([lines], language)
        assert len(scansion.lines) == len(lines)
        assert all(set(line.stress) <= set("+-") for line in scansion.lines)


@pytest.mark.parametrize(
    ("name", "floor"),
    [("metre-cs-ccv", 0.98), ("metre-en-4b4v", 0.90), ("metre-es-lirica", 0.98), ("verse-fr-mel", 0.95), ("rhyme-ru-rifma", 0.99)],
)  # fmt: skip
def test_exact_syllables_in_real_poems(shared, name, floor):
    folder, gold = shared("verse") / name, defaultdict(list)
    with (folder / "gold.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            gold[row["file"]].append(row["syllables"])
    exact = Counter()
    for file in list(gold)[2::3]:
        groups = etree.parse(folder / "docs" / file).iter("{*}lg")
        text = "\n\n".join("\n".join(line.text or "*" for line in group) for group in groups)
        pairs = zip(heard(text).lines, gold[file], strict=True)
        exact.update(line.syllables == int(true) for line, true in pairs if true)
    assert exact[True] / exact.total() >= floor
