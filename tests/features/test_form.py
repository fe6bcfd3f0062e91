"""What the form recipe reads, what it must not read, and what it finds there."""

import re
from random import Random

import numpy as np
import pytest
from fixed_forms import poem, verse

import docsim_xml
from docsim_xml.api.corpus import study_of
from docsim_xml.features.extract import extract, source_lines
from docsim_xml.features.form.traits import traits
from docsim_xml.recipe.options import Family
from docsim_xml.verse.naming import scheme
from docsim_xml.verse.shape import shape

LINES = [
    "The miller shut the gate at night",
    "And let the water go,",
    "The wheel stood still, the weir ran white",
    "Above the pool below.",
]
QUATRAIN = verse(LINES)
PLAY = "<stage>A mill.</stage>" + "".join(
    f"<sp><speaker>M</speaker><p>{line}</p></sp>" for line in LINES
)


def tei(body, around=""):
    return f"<TEI><text>{around}<body>{body}</body></text></TEI>"


def scores(*documents):
    study = study_of({f"d{n:03}": xml for n, xml in enumerate(documents)}, "form", {}, "")
    return study.scorer.matrix(np.arange(len(documents)))


def shape_of(xml):
    return shape(docsim_xml.load(xml, join_overlap=True).documents[0])


def phrases(xml):
    return {phrase for _, phrase in traits(shape_of(xml))}


def tagged_words(line):
    return "\n".join(f"<w lemma='x'>{word}</w>" for word in line.split()) + "<pc>!</pc>"


@pytest.mark.parametrize(
    "variant",
    [
        tei(QUATRAIN.replace("<lg>", "<lg type='sonnet' subtype='a' ana='#b'>")),
        tei(f"<div><head>A Sonnet</head>{QUATRAIN}<trailer>Finis</trailer></div>"),
        tei(QUATRAIN, f"<front><titlePage>Odes</titlePage>{verse(LINES[:2])}</front>"),
        tei(f"<epigraph>{verse(LINES[:1])}</epigraph>{QUATRAIN}"),
        tei(QUATRAIN.replace("<lg>", "").replace("</lg>", "")),
        tei(verse(map(tagged_words, LINES))),
        tei(QUATRAIN.replace("white", "wh<choice><orig>yy</orig><reg>i</reg></choice>te")),
        tei(QUATRAIN.replace("go,", "go,<note><l>A line in a note</l></note>")),
        tei(QUATRAIN.replace("<l>And let the ", "<l part='I'>And let the</l><l part='F'>")),
        tei(verse(["12", *LINES, "* * *"])),
        tei("<lg>" + "<lb/>".join(LINES).lower() + "</lg>"),
        tei("<p>" + ",<lb/>".join(LINES).lower() + "</p>"),
        tei(f"<sp><speaker>Miller</speaker>{QUATRAIN}</sp>"),
        "<html><body><h1>Ode</h1><p>" + "<br/>".join(LINES) + "</p></body></html>",
    ],
)  # fmt: skip
def test_the_encoding_and_the_labels_of_a_poem_change_nothing(variant):
    assert scores(tei(QUATRAIN), variant)[0, 1] == 1


def test_a_title_page_does_not_change_a_play():
    front = (
        "<front><docTitle>A Comedy</docTitle><castList><castItem>M</castItem></castList></front>"
    )
    assert scores(tei(PLAY), tei(PLAY, front))[0, 1] == 1


def test_another_alphabet_gives_the_same_rhymes():
    lines = poem("sonnet", Random(1))
    cyrillic = str.maketrans("bdgklmnprstvzaeiou", "бдгклмнпрствзаеиоу")
    assert scores(verse(lines), verse(line.translate(cyrillic) for line in lines))[0, 1] > 0.97


def unrhymed(attributes, words=("kat", "dim", "sol", "mur")):
    return "".join(f"<l {each}>{word}</l>" for each, word in zip(attributes, words, strict=True))


PLAIN = unrhymed([""] * 4)
OTHER = unrhymed([""] * 4, ("zeb", "fig", "hop", "lux"))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (unrhymed(f"rhyme='{label}'" for label in "AbBa"), "abba"),
        (unrhymed(f"rhyme='{label}'" for label in "xaxa"), "abcb"),
        (f"<lg rhyme='abab'>{PLAIN}</lg><lg rhyme='abab'>{OTHER}</lg>", "ababcdcd"),
        (f"<lg rhyme='aa'>{PLAIN}{OTHER}</lg>", "aabbccdd"),
        (QUATRAIN.replace("<lg>", "<lg rhyme='couplet'>"), "abab"),
        (QUATRAIN.replace("<lg>", "<lg rhyme='(AB){2}'>"), "abab"),
        (f"<div rhyme='abba cddc'><lg>{PLAIN}</lg><lg>{OTHER}</lg></div>", "abbacddc"),
        (
            "".join(f"<l>la <rhyme label='{x[0]}'>{x}</rhyme></l>" for x in ("ak", "bo", "an")),
            "aba",
        ),
    ],
)
def test_an_editions_rhymes_overrule_spelling(body, expected):
    assert scheme(shape_of(tei(body)).poem.scheme) == expected


def test_a_stated_metre_comes_first_and_costs_nothing_if_it_is_what_is_heard():
    iambic, trochaic = (
        QUATRAIN.replace("<lg>", f"<lg met='{x}'>") for x in ("-+-+-+-+/-+-+-+", "+-+-+-+-/+-+-+-")
    )
    matrix = scores(QUATRAIN, iambic, trochaic)
    assert matrix[0, 1] == 1 > matrix[0, 2] == matrix[1, 2]


def test_a_score_depends_on_the_two_documents_alone():
    random = Random(0)
    poems = [verse(poem(form, random)) for form in ("sonnet", "ghazal", "rondel", "sestina")]
    assert scores(*poems[:2])[0, 1] == pytest.approx(scores(*poems, tei(PLAY))[0, 1], abs=1e-9)


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (QUATRAIN, {"4 lines", "no stanza breaks", "interlaced rhymes", "rhymed abab"}),
        (tei(QUATRAIN * 3), {"iambic tetrameter and trimeter", "a refrain"}),
        (verse(poem("sestina", Random(0))), {"39 lines", "repeated end-words"}),
        (verse(poem("couplets", Random(0))), {"couplets"}),
        (tei(PLAIN + OTHER), {"unrhymed"}),
        (tei(PLAY), {"drama in prose", "short speeches"}),
        (tei(f"<stage>A mill.</stage><sp>{QUATRAIN}</sp>"), {"drama in verse", "iambic verse"}),
        (verse([" ".join(LINES * 2)]), {"prose"}),
        (tei("<p>The miller shut<lb/>the gate at night.</p>"), {"prose"}),
        (tei("<p>Der<lb/>Müller</p><p>Er schloss<lb/>das Tor<lb/>am Abend.</p>"), {"prose"}),
        ("<article><title>T</title><para>A <emphasis>mill</emphasis>.</para></article>", {"prose"}),
        ("<record><field>A mill.</field><field>A weir.</field></record>", {"prose"}),
    ],
)
def test_forms_are_described(xml, expected):
    assert expected <= phrases(xml)


def test_prose_is_nearer_to_prose_of_another_vocabulary_than_to_verse_or_drama():
    prose = tei("".join(f"<p>{line}</p>" for line in LINES))
    docbook = "<article>" + "".join(f"<para>{line}</para>" for line in LINES) + "</article>"
    same, poetry, drama = scores(prose, docbook, QUATRAIN, tei(PLAY))[0, 1:]
    assert same == 1
    assert max(poetry, drama) < 0.2


def test_a_document_of_headings_alone_has_no_score():
    documents = {"a": QUATRAIN, "b": tei(PLAY), "c": tei("<head>Ode</head>"), "d": "<l/>"}
    assert [each.name for each in study_of(documents, "form", {}, "").unscored] == ["c", "d"]


def test_features_know_their_source_lines():
    documents = docsim_xml.load(QUATRAIN.replace("<l>", "\n<l>")).documents
    tokens = extract(documents, Family(walk="line-metres"), located=True)
    assert source_lines(documents, tokens).tolist() == [2, 3, 4, 5]


def stated(scheme):
    return tei(f"<lg rhyme='{scheme}'>{PLAIN}</lg><lg rhyme='{scheme}'>{OTHER}</lg>")


def test_abba_is_enclosed_and_abab_interlaced():
    assert phrases(stated("abba")) & {"enclosed rhymes", "interlaced rhymes"} == {"enclosed rhymes"}
    assert phrases(stated("abab")) & {"enclosed rhymes", "interlaced rhymes"} == {
        "interlaced rhymes"
    }


def test_a_seguidilla_has_assonance():
    lines = [
        "Aunque tienes el alma",
        "de amor pequeño,",
        "en tus ojos de noche",
        "se esconde el fuego.",
    ]
    assert {"seguidillas", "assonance"} <= phrases(f"<div xml:lang='es'>{verse(lines)}</div>")


@pytest.mark.parametrize(
    ("language", "first", "second", "rhyme"),
    [
        ("de", "Besen", "Willen", False), ("fr", "condamné", "pardonne", False),
        ("de", "Ruh", "dazu", True), ("fr", "vous", "doux", True), ("en", "laws", "cause", True),
    ],
)  # fmt: skip
def test_rhymes_are_heard_and_not_spelt(language, first, second, rhyme):
    assert (
        any(shape_of(f"<div xml:lang='{language}'>{verse([first, second])}</div>").poem.scheme)
        == rhyme
    )


def test_explanations_are_in_an_editors_words(cli):
    poems = "testbed:poems/song-thaw", "testbed:poems/limerick-baker"
    out = cli("compare", *poems, "--recipe", "form").out
    assert "limerick" in out.partition("Form")[2]
    assert "refrains" not in out
    study = study_of("testbed:poems", "form", {}, "")
    features = [feature for tokens in study.tokens for feature in tokens.vocabulary]
    assert "5 lines rhymed aabba" in features
    assert [each for each in features if re.search(r"\d\.\d|%|–|back by", each)] == []


def test_metre_hears_a_plays_lines_as_a_poems_and_says_that_prose_has_none(cli):
    play = tei(f"<stage>A mill.</stage><sp>{QUATRAIN}</sp>")
    assert docsim_xml.compare(play, QUATRAIN, "metre").similarity == 1
    refused = cli(
        "compare", "testbed:poems/prose-maps", "testbed:poems/song-thaw", "--recipe", "metre"
    )
    assert "with no verse: prose-maps" in refused.err
