"""A misreading of an unknown vocabulary or habit is noticed, and its remedy works."""

import random
import re
import textwrap

import pytest

import docsim_xml
from docsim_xml.api.corpus import corpus_for
from docsim_xml.read.inspection import SAMPLE
from docsim_xml.recipe.options import Reading

_random = random.Random(1)
LEXICON = [
    "".join(_random.choices("abcdefghiklmnoprstu", k=_random.randint(3, 9))) for _ in range(90)
]
WORDS = _random.choices(LEXICON, k=500)
TEXT, OTHER = " ".join(WORDS), " ".join(_random.choices(LEXICON, k=500))
CUT = textwrap.wrap(TEXT.replace(" ", "_"), 37)


def said(source, **options):
    return [str(each) for each in docsim_xml.load(source, **options).notices]


def read(source, **options):
    return str(docsim_xml.read_text(source, **options)).split()


def test_text_that_is_taken_for_the_editors():
    source = f"<TEI><text><p>lemma</p><note>{TEXT}</note></text></TEI>"
    (notice,) = said(source)
    assert "Most of the text is not read (1: 100%, chiefly in note)" in notice
    assert "--keep note" in notice
    assert said(source, keep="note") == []


def test_words_in_attributes(tmp_path):
    tokens = (f"<tok id='t{n}' pos='noun-singular' surface='{w}'/>" for n, w in enumerate(WORDS))
    source = f"<bank><name>A treebank</name><sent>{''.join(tokens)}</sent></bank>"
    (notice,) = said(source)
    assert "--words-from tok/@surface" in notice
    assert read(source, words_from="tok/@surface")[2:] == WORDS
    assert said(source, words_from="tok/@surface") == []


@pytest.mark.parametrize(
    "body",
    [
        f"<raw>{TEXT}</raw><tidy>{TEXT.replace('u', 'v')}</tidy>",
        f"<layer type='a'>{TEXT}</layer><layer type='b'>{TEXT.upper()}</layer>",
        "".join(f"<tok><a>{word}</a><b>{word}</b></tok>" for word in WORDS),
        f"<sent>{TEXT}{''.join(f' <tok>{word}</tok>' for word in WORDS)}</sent>",
    ],
    ids=["spellings", "types", "word by word", "text and tokens"],
)
def test_text_that_is_read_twice(body):
    source = f"<doc>{body}</doc>"
    (notice,) = said(source)
    assert "read twice" in notice
    assert len(read(source, remove=re.search(r'--remove "(.+)"', notice)[1])) == len(WORDS)


def test_the_header_and_notes_of_an_unknown_vocabulary():
    source = f"<doc><myHeader>{OTHER[:400]}</myHeader><sent>{TEXT}</sent></doc>"
    source = source.replace("</sent>", f"<footnote>{OTHER[400:800]}</footnote></sent>")
    (notice,) = said(source)
    assert "--remove footnote,myHeader" in notice
    assert read(source, remove="footnote,myHeader") == WORDS


@pytest.mark.parametrize("hyphen", ["-", ""])
def test_words_cut_at_line_ends(hyphen):
    rows = "".join(f"<row>{line}{hyphen}</row>".replace("_", " ") for line in CUT)
    (notice,) = said(f"<page>{rows}</page>")
    assert "cut at line ends" in notice


@pytest.mark.parametrize(
    "body",
    [
        f"<p>{TEXT}</p><note>{OTHER}</note>",
        f"<p><choice><sic>{TEXT * 9}</sic><corr>{TEXT}</corr></choice></p>",
        f"<p>{TEXT}</p><ab>{OTHER}</ab>",
        "".join(f"<lg><l>{word}</l><l>{TEXT[:80]}</l></lg>" for word in LEXICON),
        "".join(f"<w lemma='{word}{word}{word}x'>{word}</w>" for word in WORDS),
        f"<p>a</p><witDetail>{''.join(f'<ptr to={word * 2!r}/>' for word in WORDS)}</witDetail>",
        f"<p>a</p><listPlace>{''.join(f'<place>{word}</place>' for word in WORDS)}</listPlace>",
        "<lb/>".join(textwrap.wrap(TEXT, 37)),
    ],
    ids=["notes", "choice", "two texts", "refrain", "lemmas", "pointers", "index", "whole words"],
)
def test_ordinary_habits_raise_no_alarm(body):
    assert said(f"<TEI><text><body>{body}</body></text></TEI>") == []


def test_the_start_of_a_long_witness_can_be_looked_at():
    entries = (f"<l><app><lem>{w}</lem><rdg wit='#B'>{w}s</rdg></app></l>" for w in WORDS * 2)
    source = f"<TEI><text><body>{''.join(entries)}</body></text></TEI>"
    assert said(source, witness="B") == []


def test_one_line_for_many_files_and_none_where_no_text_is_read():
    sources = {f"f{n}": f"<doc><a>{TEXT}</a><b>{TEXT}</b></doc>" for n in range(20)}
    (notice,) = said(sources)
    assert "in 8 of 8 files sampled" in notice
    assert notice in docsim_xml.matrix(sources, transform="words").notes_with_flags()
    assert len(docsim_xml.matrix(sources, transform="p").notes()) == 1


@pytest.mark.parametrize(
    "name", ["forms-english", "forms-petrarch", "versions-whitman", "witnesses-florilegium"]
)
def test_no_alarm_on_real_corpora(shared, name):
    assert corpus_for(shared(name), Reading(), {}, effort=SAMPLE._replace(files=60)).notices == ()
