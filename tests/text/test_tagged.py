"""Words from an attribute."""

import pytest

import docsim_xml
from docsim_xml.errors import UsageError
from docsim_xml.features.extract import extract
from docsim_xml.recipe.options import Family
from docsim_xml.text.located import LocatedText

TAGGED = """<p><s><w lemma="Sie" pos="Pp">Sie</w> <w lemma="gehen" pos="VV.fin" join="right">ging</w>
<pc lemma="," pos="$,">,</pc> <w lemma="z.B." pos="PP">z. B.</w>
<w lemma="New York" pos="NE">New <pb n="2"/>York</w> <w>so-so</w><note><w lemma="no" pos="no">no</w></note>
<pc pos="$.">.</pc></s> <s><w lemma="-que" pos="NE">Que</w></s></p>"""


def tei(body):
    return f"<TEI><text><body>{body}</body></text></TEI>"


def features(body, attribute, ngrams="", **options):
    documents = docsim_xml.load(tei(body), words_from=attribute, **options).documents
    plain, located = (
        extract(documents, Family(walk="words", ngrams=ngrams), located=each)
        for each in (False, True)
    )
    found = [[plain.vocabulary[each] for each in ids] for ids in plain]
    assert found == [[located.vocabulary[each] for each in ids] for ids in located]
    return found if options.get("unit") else found[0]


def test_a_lemma_is_one_word_and_a_word_without_one_is_read_as_written():
    assert features(TAGGED, "@lemma") == ["sie", "gehen", "z.b.", "new_york", "so", "so", "-que"]


def test_tags_keep_case_and_punctuation_and_never_mix_with_words():
    assert features(TAGGED, "pos") == ["Pp", "VV.fin", "$,", "PP", "NE", "$.", "NE"]
    assert features(TAGGED, "pos", "2")[:2] == ["Pp VV.fin", "VV.fin $,"]
    assert features(TAGGED, "w/@pos") == ["Pp", "VV.fin", "PP", "NE", "NE"]


def test_the_located_text_has_the_same_words_on_their_lines():
    text = LocatedText(docsim_xml.load(tei(TAGGED), words_from="pos")[0])
    assert [text.text_of(*each) for each in text.words] == features(TAGGED, "pos")
    assert text.lines_at(text.words[:, 0]).tolist() == [1, 1, 2, 2, 3, 4, 4]
    assert str(docsim_xml.read_text(tei(TAGGED), words_from="pos")) == "Pp VV.fin $, PP NE $. NE"


@pytest.mark.parametrize(
    ("body", "right"),
    [
        ('<w>du<w lemma="de"/><w lemma="le"/></w>', "de le"),
        ('<w lemma="undo"><m lemma="un">un</m><m lemma="do">done</m></w>', "undo"),
        ('<w lemma="de" join="right">d’</w><w lemma="eau">eau</w>', "de eau"),
        ('<w lemma="a"><del>as</del></w><del><w lemma="b">bs</w></del><w lemma="c">cs</w>', "c"),
        ('<w lemma="go" part="I">go</w> <w lemma="go" part="F">ing</w>', "go"),
        ('<w lemma="go">go<lb break="no"/>ing</w><w lemma="on">on</w>', "go on"),
        ('<s lemma="x"><w lemma="go">went</w></s> un<hi>tagged</hi>', "go untagged"),
    ],
)
def test_each_word_counts_once(body, right):
    assert " ".join(features(f"<p>{body}</p>", "lemma")) == right


def test_units_of_every_kind():
    tags = features(TAGGED, "pos")
    assert features(TAGGED, "pos", unit="3-words") == [tags[:3], tags[3:6]]
    assert features(TAGGED, "pos", unit="pb") == [tags[:5], tags[5:]]
    assert features(TAGGED, "pos", unit="s") == [tags[:6], tags[6:]]
    assert features(TAGGED, "pos", unit="w")[0] == ["Pp"]
    assert features(TAGGED, "pos", unit="sentence")[-1] == ["NE"]
    assert features(TAGGED, "lemma", unit="3-words")[1] == ["new_york", "so", "so"]


def test_what_lacks_the_attribute_is_said():
    corpus = docsim_xml.load({"a": tei(TAGGED), "b": tei("<p>plain</p>")}, words_from="pos")
    assert list(map(str, corpus.notices)) == [
        "--words-from pos matches nothing in 1 file, left out: b.",
        "About 12% of the words have no @pos, and are left out.",
    ]
    with pytest.raises(UsageError, match="Did you mean '@lemma'"):
        docsim_xml.load(tei(TAGGED), words_from="@lema")
    with pytest.raises(UsageError, match="on no word that is read"):
        docsim_xml.load(tei(f"<p>plain<note>{TAGGED}</note></p>"), words_from="lemma")


@pytest.mark.parametrize("transform", ["m", "e", "p"])
def test_the_markup_transforms_are_unchanged(transform):
    sources = {"a": tei(TAGGED), "b": tei(TAGGED.replace("ging", "<hi>geht</hi>"))}
    plain = docsim_xml.matrix(sources, transform=transform)
    tagged = docsim_xml.matrix(sources, transform=transform, words_from="lemma")
    assert list(plain.table().rows) == list(tagged.table().rows)
    assert "changes no score" in " ".join(tagged.notes())


def test_a_typed_query_is_read_as_tags():
    sources = {"a": tei(TAGGED), "b": tei(TAGGED.replace("$,", "$("))}
    best, other = docsim_xml.search("Pp VV.fin $,", sources, words_from="pos").hits
    assert best == ("a", 1.0)
    assert other.similarity < 1


def test_counts_diff_and_reuse_take_the_same_words():
    counted = docsim_xml.count_features(tei(TAGGED), transform="words", words_from="pos")
    assert set(counted.vocabulary) == set(features(TAGGED, "pos"))
    other = tei(TAGGED.replace("VV.fin", "VV.inf"))
    (found,) = docsim_xml.diff(tei(TAGGED), other, words_from="pos", ignore_markup="w").differences
    assert (found.exemplar.text, found.transcript.text) == ("VV.fin", "VV.inf")
    words = "".join(f'<w lemma="{a}.{b}-x">{a}</w>' for a in "abcdef" for b in "ghijkl")
    sources = {"a": tei(f"<p>{words}</p>"), "b": tei(f"<p>so</p><p>{words}</p>")}
    (passage,) = docsim_xml.reuse(sources, words_from="lemma")
    assert (len(passage.b.words), passage.b.text[:11]) == (36, "a.g-x a.h-x")
