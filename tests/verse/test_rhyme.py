import random
import tomllib
import unicodedata
from collections import Counter
from pathlib import Path

import pytest
from rhyme_tools import RHYME_SETS, chance_share, gold_poems, heard_groups, pairwise_f1

from docsim_xml.errors import UsageError
from docsim_xml.verse.language import built_in_languages, language_named
from docsim_xml.verse.rhyme import Kind, hear_rhymes, letters

POEMS = tomllib.loads(Path(__file__).with_name("rhymes.toml").read_text(encoding="utf-8"))["poem"]
known_poems = pytest.mark.parametrize("poem", POEMS, ids=[poem["by"] for poem in POEMS])


def heard(words, language):
    stanzas = [[line.replace("_", " ") for line in part.split()] for part in words.split(" / ")]
    return hear_rhymes(stanzas, language_named(language))


def scheme(words, language):
    rhymes = heard(words, language)
    return "".join(
        (letter.upper() if rhyme.kind == Kind.ASSONANCE else letter) or "-"
        for rhyme, letter in zip(rhymes, letters(rhyme.group for rhyme in rhymes), strict=True)
    )


@known_poems
def test_known_poems(poem):
    assert scheme(poem["words"], poem["language"]) == poem["scheme"].replace(" ", "")


@known_poems
def test_known_poems_without_their_stanzas(poem):
    undivided = poem["words"].replace(" / ", " ")
    assert scheme(undivided, poem["language"]) == poem["scheme"].replace(" ", "")


@known_poems
def test_typing_changes_nothing(poem):
    typed = " ".join(word if word == "/" else f"«_{word}_!_»_" for word in poem["words"].split())
    typed = unicodedata.normalize("NFD", typed.replace("'", "’"))
    assert heard(typed, poem["language"]) == heard(poem["words"], poem["language"])


FRAMES = {
    "en": ("night", "light"), "de": ("Nacht", "wacht"), "fr": ("jour", "amour"),
    "es": ("luna", "fortuna"), "it": ("luna", "fortuna"), "pt": ("mundo", "profundo"),
    "cs": ("voda", "škoda"), "und": ("katt", "natt"),
}  # fmt: skip


def in_a_quatrain(language, pair):
    one, other = pair.split()
    first, third = FRAMES[language]
    return scheme(f"{first} {one} {third} {other}", language)


@pytest.mark.parametrize(
    ("language", "pair"),
    [
        (language, pair)
        for language, pairs in {
            "en": "laws cause, know_it poet, breast exprest, deckt erect, heaven giv'n, join line, "
            "Kildare chair, sea Parthenope, hour flow'r, dawn morn, good blood, away civility, war far",
            "de": "Ruh dazu, Blick Glück, Freude Leide, Gluth Blut, giebt unbetruͤbt, Tag sprach, "
            "Propheten Nöten, schawen vertrauen, dich inniglich, Hertz Schmerz",
            "fr": "vous doux, nous doulx, d'ailes fidèles, teste conquête, honte compte, doigts voix, "
            "femme âme, chantent tourmentent, vent souvent, apres cyprès, seul linceul, boeufs noueux",
            "es": "perfecto secreto, dixo hijo, Dios vos, vio perdió, cabeça grandeza, corazon razón, dia alegría, caza pasa",
            "it": "desio ch'io, umile gentile, gratia ringrazia, voi altrui, virtù più, amor cor",
            "pt": "luz azuis, beijo desejo, ouro tesoiro, mesa beleza, céo véu, escripto infinito, "
            "vê-lo cabelo, historia memória, irman manhã, rio partiu, bella estrela, taes mais",
            "cs": "hlad brát, svých očích, mnou dojemnou, lesů nesu, zhled květ",
            "und": "graue soave, किताब जवाब, θάλασσα χάλασα, νερό καιρό",
        }.items()
        for pair in pairs.split(", ")
    ],
)
def test_endings_that_rhyme(language, pair):
    assert in_a_quatrain(language, pair) == "abab"


@pytest.mark.parametrize(
    ("language", "pair"),
    [
        (language, pair)
        for language, pairs in {
            "en": "morning singing, shore sea, table little, wanted parted, father mirror",
            "de": "Besen Willen, Liebe Sonne, Vater Mutter, ewig traurig",
            "fr": "condamné pardonne, chantent portent, aiment souvent, aimer mère, rose chasse",
            "es": "mesa cosa, vida nada",
            "it": "vita rota, amore mare, occhio mio",
            "pt": "mesa coisa, vida nada, cidade verde",
        }.items()
        for pair in pairs.split(", ")
    ],
)
def test_endings_that_do_not(language, pair):
    assert in_a_quatrain(language, pair) == "a-a-"


def test_assonance_is_told_from_rhyme():
    assert scheme("niña pequeño ojos fuego", "es") == "-A-A"
    assert scheme("niña pequeño ojos sueño", "es") == "-a-a"
    seguidillas = "niña pequeño ojos fuego mira calle nunca tarde"
    assert scheme(seguidillas, "es") == "-A-A-B-B"
    assert in_a_quatrain("pt", "graça casa") == "aBaB"


def test_a_romance_ignores_its_chance_rhymes_but_not_the_quatrain_after_it():
    romance = "mayo calor cielo flor suelo prisión campo voz noche sol río amor tierra son"
    assert scheme(f"{romance} / vida muerte suerte herida", "es") == "-A" * 7 + "bccb"


def test_a_romance_outlasts_a_lost_line():
    before = "mayo calor cielo prisión torre voz campo sol"
    after = "amor noche son río dos tierra reloj vida flor"
    assert scheme(f"{before} {after}", "es") == "-A-A-A-A" + "A-A-A-A-A"


def test_a_sestina_repeats_its_words():
    [sestina] = [poem for poem in POEMS if "Al poco giorno" in poem["by"]]
    assert {rhyme.kind for rhyme in heard(sestina["words"], "it")} == {Kind.SAME_WORD}


def test_a_song_rhymes_amid_blank_verse():
    speech = "fruit taste woe man seat top inspire seed earth hill flowed thence song soar pursues"
    song = "day night way light"
    assert scheme(f"{speech} / {song} / {speech}", "en") == "-" * 15 + "abab" + "-" * 15


def test_repeated_words_count_by_design_only():
    assert scheme("you you river me stone you city me world window", "en") == "-" * 10
    assert scheme("rose rose wine rose dust rose morning rose", "en") == "aa-a-a-a"


def test_other_stanzas_vouch_for_a_poor_rhyme_which_stays_doubtful():
    poor = "stone crept bone stopped"
    others = "day night way light / sea land free hand / tree hill see still"
    assert scheme(poor, "en") == "a-a-"
    rhymes = heard(f"{others} / {poor} / stone spirit bone merit", "en")
    assert rhymes[13].group == rhymes[15].group is not None
    assert [line for line, rhyme in enumerate(rhymes) if rhyme.doubtful] == [13, 15]


def test_a_gap_in_the_pattern_is_doubtful_but_a_regular_one_is_not():
    assert not any(rhyme.doubtful for rhyme in heard("sun day hill way / moon sea rock free", "en"))
    rhymes = heard("day night way light / sea land free hand / tree hill see orange", "en")
    assert [line for line, rhyme in enumerate(rhymes) if rhyme.doubtful] == [9, 11]


def test_a_chance_echo_between_stanzas_is_left_out():
    words = "day night way light / sea land free hand / tree hill see still / go rest know best"
    assert scheme(words, "en") == "ababcdcdefefghgh"


def test_a_rival_wins():
    assert scheme("love prove above move", "en") == "abab"
    assert scheme("night love light move", "en") == "abab"


def test_a_last_line_may_return_to_the_first():
    words = "ombra sole viole mente gente vita partita core amore bella stella canto tanto sgombra"
    assert scheme(words, "it") == "abbccddeeffgga"


def test_a_ballata_returns_to_its_burden():
    words = "spento male mortale ombra sole sgombra viole parole vale tale canto mente tanto gente"
    assert scheme(f"{words} sente ale sale", "it") == "-aabcbccaadedeeaa"


def test_lines_without_words_part_no_rhyme():
    stanzas = [["day", "", "night", "* * *"], [], ["", "way", "12", "light"]]
    groups = [rhyme.group for rhyme in hear_rhymes(stanzas, language_named("en"))]
    assert groups == [0, None, 1, None, None, 0, None, 1]
    assert hear_rhymes([], language_named("en")) == []


def test_letters_run_past_z():
    assert letters([5, None, *range(6, 33), 5])[-4:] == ["z", "aa", "ab", "a"]


@pytest.mark.parametrize("language", built_in_languages(), ids=lambda language: language.code)
def test_any_text_gives_sound_groups_whatever_was_heard_before(language):
    draw = random.Random(7)
    signs = "aeiouyéěãəˈ'-!. bcmnrstаеойкт́άς中ा1\\"
    poems = [
        [
            ["".join(draw.choices(signs, k=draw.randrange(7))) for _ in range(draw.randrange(20))]
            for _ in range(draw.randrange(4))
        ]
        for _ in range(25)
    ]
    results = [hear_rhymes(poem, language) for poem in poems]
    for poem, rhymes in zip(poems, results, strict=True):
        assert len(rhymes) == sum(map(len, poem))
        sizes = Counter(rhyme.group for rhyme in rhymes if rhyme.group is not None)
        assert list(sizes) == list(range(len(sizes)))
        assert 1 not in sizes.values()
        assert hear_rhymes(poem, language) == rhymes


def own_language(tmp_path, rules):
    path = tmp_path / "own.toml"
    path.write_text(f'format = 1\nvowels = "aeiou"\n{rules}', encoding="utf-8")
    return str(path)


def test_a_users_file_may_have_its_own_rules_or_none(tmp_path):
    words = "bad kal bod kil"
    assert scheme(words, own_language(tmp_path, "[[rhyme.full]]\nending = ['<C>$']")) == "abab"
    (tmp_path / "plain").mkdir()
    assert scheme("bad kal mad sal", own_language(tmp_path / "plain", "")) == "abab"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("[rhyme]\nsound = []", "sounds"),
        ("[rhyme]\nsounds = [['a']]", "pattern, replacement"),
        ("[rhyme]\nsounds = [['(', '']]", "no valid pattern"),
        ("[rhyme]\nsounds = [['a', 'b', '\\2']]", "no valid replacement"),
        ("[rhyme]\nseldom = 'yes'", "true or false"),
        ("[rhyme]\nfull = ['a']", "must be a table"),
        ("[[rhyme.full]]\nending = [1]", "in quotes"),
        ("[[rhyme.full]]\nof = 'near'", "not 'near'"),
    ],
)
def test_a_faulty_file_is_explained(tmp_path, rules, message):
    with pytest.raises(UsageError, match=message):
        heard("day way", own_language(tmp_path, rules))


@pytest.mark.parametrize(
    ("code", "floor"), [("cs", 0.97), ("de", 0.96), ("en", 0.95), ("fr", 0.95), ("ru", 0.91)]
)
def test_real_poems(shared, code, floor):
    poems = gold_poems(shared("verse") / RHYME_SETS[code])
    assert pairwise_f1(poems, map(heard_groups, poems)) >= floor
    assert chance_share(poems, language_named(code), 30, trials=10) < 0.02
