"""Units and names. The poems state their rhymes and lengths, so no ear is needed."""

import re
from itertools import cycle
from random import Random

import pytest

import docsim_xml
from docsim_xml import UsageError


def poem(stanzas, syllables="10", language="en", marked=True, words=None):
    """Each stanza is a list of labels. A label that no other line has is unrhymed."""
    lengths, numbers = cycle(syllables.split()), iter(range(10_000))

    def line(label):
        number = next(numbers)
        word = words[number] if words else "".join("bdfgklmnps"[int(d)] + "o" for d in str(number))
        return f"<l rhyme='{label}' met='{next(lengths)}'>{word}</l>"

    groups = ["".join(map(line, stanza)) for stanza in stanzas]
    body = "".join(f"<lg>{each}</lg>" for each in groups) if marked else "".join(groups)
    return f"<div xml:lang='{language}'>{body}</div>"


def times(scheme, number):
    return [[f"{letter}{turn}" for letter in scheme] for turn in range(number)]


def terza(number):
    return [[f"r{n}", f"r{n + 1}", f"r{n}"] for n in range(number)] + [[f"r{number}"]]


def entry(xml, **options):
    return docsim_xml.catalogue(xml, **options).entries[0]


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize(
    ("name", "stanzas", "syllables", "language"),
    [
        ("Petrarchan sonnet", ["abba", "abba", "cde", "dce"], "11", "it"),
        ("French sonnet", ["abba", "abba", "ccd", "eed"], "12", "fr"),
        ("Shakespearean sonnet", ["abab", "cdcd", "efef", "gg"], "10", "en"),
        ("Spenserian sonnet", ["abab", "bcbc", "cdcd", "ee"], "10", "en"),
        ("sonnet", ["abba", "cdcd", "eef", "ggf"], "12", "fr"),
        ("tailed sonnet", ["abba", "abba", "cdc", "dcd", "dee"], "11", "it"),
        ("terza rima", terza(4), "11", "it"),
        ("terza rima", terza(30), "10", "en"),
        ("ottava rima", times("abababcc", 1), "11", "it"),
        ("ottava rima", times("abababcc", 12), "11", "es"),
        ("rhyme royal", times("ababbcc", 3), "10", "en"),
        ("Spenserian stanza", times("ababbcbcc", 4), "10 " * 8 + "12", "en"),
        ("limerick", ["aabba"], "8 8 5 5 8", "en"),
        ("ballad stanza", times("abcb", 5), "8 6", "en"),
        ("alexandrine couplets", times("aa", 7), "12", "fr"),
        ("canzone", [*times("abcabccdeedff", 4), "zyy"], "7 7 11 7 7 11 7 7 7 7 11 7 11", "it"),
        ("ballata", ["zyyz", "abcbaccddz"], "11", "it"),
        ("ballata", ["zz", "ababbz", "cdcddz", "efeffz"], "11", "it"),
        ("madrigal", ["abb", "cdd", "ee"], "11", "it"),
        ("romance", [[f"u{n}", "a", f"v{n}", "a"] for n in range(6)], "8", "es"),
        ("redondilla", times("abba", 5), "8", "es"),
        ("quintilla", ["ababa", "cdcdc", "effef", "gghhg"], "8", "es"),
        ("décima", times("abbaaccddc", 1), "8", "es"),
        ("lira", times("ababb", 4), "7 11 7 7 11", "es"),
        ("seguidilla", times("abcb", 3), "7 5", "es"),
        ("silva", ["abbacdcdee", "fgfhhgij", "ijkk"], "7 11 11 7 7 11 11", "es"),
        ("Sapphics", [["-"] * 4] * 2, "11 11 11 5", "la"),
        ("Alcaics", [["-"] * 4] * 9, "11 11 9 10", "la"),
        ("blank verse", [["-"] * 9, ["-"] * 14], "11", "it"),
        ("aabccb × 5", times("aabccb", 5), "12", "fr"),
        ("abab × 40", times("abab", 40), "12", "fr"),
    ],
)
def test_forms_are_named_with_or_without_stanzas(name, stanzas, syllables, language, marked):
    # In feet a number of syllables is only the norm, so there it is given as what is spoken.
    xml = poem(stanzas, syllables, language, marked)
    found = entry(xml if language in ("it", "es", "fr") else xml.replace("met=", "real="))
    assert found.form == name
    assert "form" not in found.doubtful


def test_a_sestina_and_a_villanelle_are_known_by_their_end_words():
    order = "abcdef faebdc cfdabe ecbfad deacfb bdfeca ace".split()  # noqa: SIM905
    words = [f"wor{letter}" for letter in "".join(order)]
    assert entry(poem(order, "11", "it", words=words)).form == "sestina"
    words = [f"w{letter}" for letter in "acb dea fgb hia jkb lmab".replace(" ", "")]
    scheme = ["aba"] * 5 + ["abaa"]
    assert entry(poem(scheme, words=words)).form == "villanelle"


@pytest.mark.parametrize("seed", range(40))
def test_any_stanza_is_found_in_unmarked_lines(seed):
    random = Random(seed)
    size, number = random.randint(5, 12), random.randint(4, 9)
    # One rhyme holds its first and last lines together, so it has no smaller unit.
    inner = [letter for letter in "bcdef" for _ in range(2)][: size - 2]
    inner[-1] = inner[-1] if size % 2 == 0 else "b"
    random.shuffle(inner)
    letters = {}
    scheme = "".join(letters.setdefault(x, "abcdefg"[len(letters)]) for x in ["a", *inner, "a"])
    assert (
        entry(poem(times(scheme, number), "9", "fr", marked=False)).rhyme == f"{scheme} × {number}"
    )


def test_a_title_set_as_a_line_makes_a_sonnet_doubtful_and_leaves_couplets_couplets():
    sonnet = entry(poem([["-"], "abbaabba", "cdecde"], "11", "it"))
    assert (sonnet.form, sonnet.doubtful) == ("Petrarchan sonnet", "form")
    stanzas = [["-"], *times("aa", 9), "zzz", *times("bb", 9)]
    couplets = entry(poem(stanzas, "12", "fr", marked=False))
    assert (couplets.form, couplets.rhyme) == ("alexandrine couplets", "aa × 19 + 2 lines")


def test_a_missed_rhyme_is_marked_and_a_wrong_one_gets_no_such_name():
    missed, wrong = (entry(poem([each], "10", "fr")) for each in ("ababxbcc", "ababcbcc"))
    assert (missed.form, missed.doubtful) == ("ottava rima", "form")
    assert wrong.form == "ababcbcc"


def test_a_poem_is_known_by_its_unit_whatever_its_length():
    poems = {
        f"{scheme}{number}": poem(times(scheme, number), "11", "it", marked=number > 2)
        for scheme in ("abababcc", "abba")
        for number in (2, 30)
    }
    scores = docsim_xml.matrix(poems, "form")
    same = [[a[:4] == b[:4] for b in scores.names] for a in scores.names]
    assert ((scores.similarity > 0.99) == same).all()
    assert ((scores.similarity < 0.5) != same).all()
    assert (docsim_xml.matrix(poems, "metre").similarity == 1).all()


def test_a_users_forms_come_first_and_name_groups_too(write):
    own = '[[form]]\nname = "sixain coué"\nplural = "sixains coués"\nlines = 6\nrhyme = "aabccb"'
    file = write({"mine.toml": own}) / "mine.toml"
    poems = {f"a{n}": poem(times("aabccb", n), "12", "fr") for n in (3, 4, 5)}
    poems |= {f"b{n}": poem(times("aa", n), "12", "fr") for n in (3, 4, 5)}
    forms = docsim_xml.catalogue(poems, forms=file).forms
    assert forms == {"sixains coués": 3, "alexandrine couplets": 3}
    assert "sixains coués" in repr(docsim_xml.cluster(poems, forms=file, groups=2))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name = "x"', r"\[\[form\]\]"),
        ('[[form]]\nname = "x"', "form 1: It needs 'lines'"),
        ('[[form]]\nname = "x"\nlines = "four"', "'four' is no number"),
        ('[[form]]\nname = "x"\nlines = 4\nrhymes = "abab"', "Did you mean 'rhyme'"),
        ('[[form]]\nname = "x"\nlines = 4\nrhyme = [1]', "'rhyme' takes text"),
        ('[[form]]\nname = "x"\nlines = 4\nrhyme = "a1"', "no scheme"),
        ('[[form]]\nname = "x"\nlines = 4\neven = "yes"', "true or false"),
    ],
)
def test_a_mistake_in_a_file_of_forms_is_named_even_for_prose(write, text, message):
    with pytest.raises(UsageError, match=message):
        docsim_xml.catalogue("<p>Prose.</p>", forms=write({"f.toml": text}) / "f.toml")


def test_any_rhymes_lengths_and_stanzas_get_a_row_that_adds_up():
    random, poems, sizes = Random(0), {}, {}
    for number in range(300):
        labels = "-abcde"[: random.randint(1, 6)]
        stanzas = [
            random.choices(labels, k=random.choice([1, 2, 3, 4, 4, 7, 14]))
            for _ in range(random.randint(1, 6))
        ] * random.choice([1, 1, 3])
        lengths = " ".join(random.choices(["5", "7", "8", "11"], k=random.randint(1, 5)))
        poems[f"p{number}"] = poem(stanzas, lengths, random.choice(["es", "it", "fr"]))
        sizes[f"p{number}"] = sum(map(len, stanzas)), len(stanzas)
    for each in docsim_xml.catalogue(poems).entries:
        assert (each.lines, each.stanzas) == sizes[each.document]
        if repeats := re.fullmatch(r"([a-z]+) × (\d+)(?: \+ (\d+) lines?)?", each.rhyme):
            assert len(repeats[1]) * int(repeats[2]) + int(repeats[3] or 0) == each.lines


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("Nuper erat medicus, nunc est vispillo Diaulus:", "quod vispillo facit, fecerat et medicus.", "elegiacs"),
        ("Conticuere omnes intentique ora tenebant;", "inde toro pater Aeneas sic orsus ab alto.", "hexameters"),
    ],
    ids=["Martial", "Virgil"],
)  # fmt: skip
def test_two_lines_of_latin_are_enough(first, second, name):
    assert entry(f"<lg><l>{first}</l><l>{second}</l></lg>").form == name


def verse(text, language=""):
    lines = "".join(f"<l>{line.strip()}</l>" for line in text.split("/"))
    return f"<lg xml:lang='{language}'>{lines}</lg>"


def test_a_lost_line_leaves_elegiacs_elegiacs():
    catullus = """Multas per gentes et multa per aequora vectus /
    advenio has miseras, frater, ad inferias, / ut te postremo donarem munere mortis /
    et mutam nequiquam alloquerer cinerem, / . . . / heu miser indigne frater adempte mihi. /
    nunc tamen interea haec, prisco quae more parentum / tradita sunt tristi munere ad inferias, /
    accipe fraterno multum manantia fletu / atque in perpetuum, frater, ave atque vale."""
    assert entry(verse(catullus, "la")).form == "elegiacs"


def test_trochaic_septenarii_are_known():
    text = """Cras amet qui numquam amavit quique amavit cras amet /
    ver novum, ver iam canorum, vere natus orbis est /
    vere concordant amores, vere nubunt alites /
    et nemus comam resolvit de maritis imbribus"""
    assert entry(verse(text, "la")).metre == "trochaic septenarius"


def test_rhymes_placed_at_will_seldom_get_a_sure_stanza():
    random = Random(0)
    poems = [
        poem([[f"r{line // 3 + random.randrange(3)}" for line in range(random.randint(16, 40))]])
        for _ in range(200)
    ]
    rows = docsim_xml.catalogue(poems).entries
    sure = [row for row in rows if row.form != "irregular rhyme" and "form" not in row.doubtful]
    assert len(sure) <= 2


def test_numerals_set_as_lines_are_no_part_of_a_stanza():
    first, second = times("abababcc", 2)
    words = ["I.", *"abcdefgh", "II", *"ijklmnop"]
    row = entry(poem([["-", *first], ["-", *second]], "11", "es", words=words))
    assert (row.lines, row.form, row.doubtful) == (18, "ottava rima", "")


def test_rhyming_end_words_that_return_are_no_sestina():
    stanzas = ["day night light way", "rain sea tree plain"] * 3
    text = "/".join(f"and then we saw the {word}" for each in stanzas for word in each.split())
    assert entry(verse(text, "en")).rhyme.startswith("abba")


def test_the_feet_of_a_few_lines_without_marked_stress_are_doubtful():
    text = "Мы с дядею Володею / Полковник, папин брат"
    assert "metre" in entry(verse(text, "ru")).doubtful


def test_a_portuguese_pronoun_leans_on_its_verb_at_the_end_of_a_line():
    assert entry(verse("Quem me dera poder vê-la / quem me dera poder ver", "pt")).syllables == "7"


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("<publicationStmt><date when='2019'/></publicationStmt>", ""),
        ("<sourceDesc><bibl type='digital-source'><date>2006</date></bibl></sourceDesc>", ""),
        ("<sourceDesc><bibl><date>1919</date></bibl></sourceDesc>", "1919 (source)"),
        ("<sourceDesc><date>1919</date></sourceDesc><creation><date>1609</date></creation>", "1609"),
    ],
)  # fmt: skip
def test_an_editions_date_is_not_given_as_the_works(header, date):
    assert entry(f"<TEI><teiHeader>{header}</teiHeader><text><l>a</l></text></TEI>").date == date


def test_lines_of_random_words_seldom_fall_into_groups():
    words = """the of a and to in is that it with river stone morning over under letter golden
    window carry remember garden winter bread slowly harbour candle forest another silver mountain
    evening broken thread market station paper distant hollow answer field copper shadow wind
    lantern orchard engine pocket measure thunder village ladder ribbon basket music"""

    def has_groups(random):
        def line():
            return " ".join(random.choices(words.split(), k=random.randint(5, 8)))

        poems = [verse("/".join(line() for _ in range(12))) for _ in range(20)]
        return bool(docsim_xml.cluster(poems).groups)

    assert sum(has_groups(Random(seed)) for seed in range(5)) <= 1


def test_the_editions_stanzas_overrule_couplets_that_they_cut():
    assert entry(poem(times("aabbccddd", 3))).form == "aabbccddd × 3"


def test_a_last_stanza_with_a_line_more_leaves_the_form_doubtful_but_named():
    row = entry("testbed:poems/song-thaw.xml")
    assert (row.form, "form" in row.doubtful) == ("common metre", True)
