"""Speakers, pages and samples, against counts made with plain lxml."""

import random
import re
from collections import Counter, defaultdict

import pytest
from lxml import etree

import docsim_xml
from docsim_xml.errors import UsageError
from docsim_xml.features.extract import extract
from docsim_xml.recipe.options import Family
from docsim_xml.text.located import LocatedText

TEI = "{http://www.tei-c.org/ns/1.0}"


def tei(body):
    return f"<TEI><teiHeader/><text><body>{body}</body></text></TEI>"


def words_in(documents):
    tokens = extract(list(documents), Family(walk="words"))
    return [[tokens.vocabulary[each] for each in ids] for ids in tokens]


def cut(body, unit, **options):
    corpus = docsim_xml.load(tei(body), unit=unit, **options)
    names = [each.name.partition("#")[2] for each in corpus]
    return dict(zip(names, map(" ".join, words_in(corpus)), strict=True))


def assert_sound(document):
    for node, parent in enumerate(document.parents):
        assert node < document.ends[node] <= len(document.names)
        assert node == 0 or parent < node < document.ends[node] <= document.ends[parent]
        assert node == 0 or document.names[parent][0] != "#"
        assert all(document.parents[child] == node for child in document.children(node))


def random_play(seed):
    """Each word is spelt with its source line and its number."""
    rng, lines, count = random.Random(seed), ["<TEI><text><body><div>"], 0

    def phrase():
        nonlocal count
        count += 1
        word = f"l{len(lines) + 1}w{count}"
        shapes = ["{}", "{},", "“{}”", "<hi>{}</hi>", "<pb/>{}", "{}<note>no <pb/>no</note>"]
        shapes += ["<choice><sic>no no</sic><corr>{}</corr></choice>", "<del>no</del>{}"]
        return rng.choice([*shapes, word[0] + "<hi>" + word[1:] + "</hi>"]).format(word)

    for _ in range(25):
        who = " ".join(rng.sample(["#a", "#b", "#c"], rng.choice([1, 1, 2])))
        lines.append(f'<sp who="{who}"><p>')
        for _ in range(rng.randint(1, 4)):
            lines.append(" ".join(phrase() for _ in range(rng.randint(1, 6))))
        lines.append("</p></sp>" + rng.choice(["", "<pb/>", "</div><div>"]))
    return "\n".join([*lines, "</div></body></text></TEI>"])


def plain_words(element):
    return re.findall(r"\w+", "".join(element.itertext()))


@pytest.mark.parametrize("seed", range(8))
def test_parts_agree_with_plain_counts_and_keep_their_lines(seed):
    source = random_play(seed)
    root = etree.fromstring(source)
    etree.strip_elements(root, "note", "sic", "del", with_tail=False)
    everything, speakers = plain_words(root), defaultdict(list)
    for speech in root.iter("sp"):
        for who in speech.get("who").split():
            speakers[who] += plain_words(speech)
    for page in root.iter("pb"):
        page.text = " PAGE "
    pages = [each.split() for each in " ".join(plain_words(root)).split("PAGE")]
    expected = {
        "@who": list(speakers.values()),
        "pb": list(filter(None, pages)),
        "7-words": [everything[n : n + 7] for n in range(0, len(everything) - 6, 7)],
        "10 words every 3": [everything[n : n + 10] for n in range(0, len(everything) - 9, 3)],
    }
    for unit, right in expected.items():
        corpus = docsim_xml.load(source, unit=unit)
        assert words_in(corpus) == right
        for document, words in zip(corpus, right, strict=True):
            assert_sound(document)
            text = LocatedText(document)
            lines = [int(word[1:].partition("w")[0]) for word in words]
            assert text.lines_at(text.words[:, 0]).tolist() == lines
            assert lines[0] - 3 <= document.line <= lines[0]


def test_a_speaker_has_shared_speeches_and_no_stage_directions_of_others():
    body = """<sp who="#a"><speaker>A.</speaker><l>one</l></sp><stage who="#a">exit</stage>
    <sp who="#b #a"><speaker>Both.</speaker><l>two</l></sp><sp><l>nobody</l></sp>"""
    assert cut(body, "@who") == {"a": "a one both two", "b": "both two"}
    assert cut(body, "sp/@who", paratext="omit") == {"a": "one two", "b": "two"}
    (notice,) = docsim_xml.load(tei(body), unit="@who").notices
    assert "1 <sp> without @who" in notice.text


def test_quoted_speech_goes_to_the_inner_speaker_and_no_words_fuse():
    body = (
        '<p><said who="Old Tom">a<said who="Ann">b</said>c</said>x<said who="Old Tom">d</said></p>'
    )
    assert cut(body, "@who") == {"Old Tom": "a c d", "Ann": "b"}


@pytest.mark.parametrize(
    "middle",
    [
        'cur<pb n="2"/>few,',
        'cur-<lb/>\n<fw>9</fw><pb n="2"/>\nfew,',
        'cur\n<pb n="2" break="no"/>\n<hi>f</hi>ew',
        '<choice><sic>cru<pb n="2"/>few</sic><corr>curfew</corr></choice>',
        '<choice><sic>cru<pb n="2"/>few</sic><corr>cur<pb n="2"/>few</corr></choice>',
    ],
)
def test_a_word_broken_over_the_page_counts_once(middle):
    pages = cut(f'<pb n="1"/><p>the {middle} bell</p>', "pb")
    assert list(pages) == ["1", "2"]
    assert " ".join(pages.values()) == "the curfew bell"


def test_pages_are_named_by_their_numbers_where_those_are_unique():
    body = '<p>a <pb n="i"/>b <pb n="2"/>c <pb n="2" xml:id="x"/>d <pb n="3"/><pb/>e</p>'
    assert cut(body, "pb") == {"start": "a", "i": "b", "pb2": "c", "x": "d", "pb5": "e"}


def test_a_page_has_the_elements_that_are_open_on_it():
    body = '<div><pb n="1"/><p>a <hi>b <pb n="2"/>c</hi></p></div><div><pb n="3"/><p>d</p></div>'
    corpus = docsim_xml.load(tei(body), unit="pb")
    names = [" ".join(each.names[3:]) for each in corpus]
    assert names == ["div pb p #text hi #text", "div p hi pb #text", "div pb p #text"]


def test_parts_respect_witnesses_and_deleted_spans():
    body = """<pb n="1"/><sp who="#x"><p>a <app><lem wit="#A">b</lem><rdg wit="#B">c d</rdg></app>
    <delSpan spanTo="#end"/>gone <pb n="2"/>gone<anchor xml:id="end"/> e</p></sp>"""
    assert cut(body, "pb", witness="B") == {"1": "a c d", "2": "e"}
    assert cut(body, "2-words", witness="B") == {"1-2": "a c", "3-4": "d e"}
    assert cut(body, "@who", witness="A") == {"x": "a b e"}


@pytest.mark.parametrize(
    "text",
    [
        "我们在图书馆看书，他们在学校学习。" * 3,
        "l’hiver don't well-known 1,000 cur[few] e\u0301te\u0301 «a» b—c 한국어 문장 하나 둘",
        "the cur-<lb/>\nfew be<gap unit='chars' quantity='1'/>l is<lb/>high and mor<lb break='no'/>e",
    ],
)
@pytest.mark.parametrize("size", [1, 2, 3])
def test_samples_count_words_as_the_transform_does(text, size):
    (whole,) = words_in(docsim_xml.load(tei(f"<p>{text}</p>")))
    samples = words_in(docsim_xml.load(tei(f"<p>{text}</p>"), unit=f"{size}-words"))
    assert samples == [whole[n : n + size] for n in range(0, len(whole) - size + 1, size)]


def test_the_remainder_and_short_texts_are_said():
    corpus = docsim_xml.load({"long": tei("<p>a b c d e</p>"), "short": tei("<p>a</p>")}, unit="2")
    assert [each.name for each in corpus] == ["long#1-2", "long#3-4"]
    said = " ".join(map(str, corpus.notices))
    assert "too few words in 1 file, left out: short" in said
    assert "Left out 1 word at the ends" in said


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ("0-words", "a word or more"),
        ("100-words-every-1", "1/20 of its length"),
        ("50-wrods", "5000-words"),
        ("1-word", "the limit for one text is 20,000"),
        ("90000-words", "No text has 90,000 words"),
        ("@woh", "Did you mean '@who'"),
    ],
)
def test_refusals(unit, message):
    with pytest.raises(UsageError, match=message):
        docsim_xml.load(tei(f"<sp who='#a'><p>{'a ' * 20_001}</p></sp>"), unit=unit)


@pytest.mark.parametrize("unit", ["@who", "pb", "20-words-every-10"])
def test_a_folder_in_a_saved_recipe_with_labels_by_file(tmp_path, unit):
    (tmp_path / "plays").mkdir()
    for seed in range(2):
        (tmp_path / "plays" / f"{seed}x.xml").write_text(random_play(seed), encoding="utf-8")
    first = docsim_xml.matrix(tmp_path / "plays", unit=unit, transform="tags")
    again = docsim_xml.matrix(tmp_path / "plays", first.save_recipe(tmp_path / "saved.toml"))
    assert list(again.table().rows) == list(first.table().rows)
    judged = docsim_xml.classify(tmp_path / "plays", {"0x.xml": "A"}, tmp_path / "saved.toml")
    assert list(judged.labels) == [name for name in first.study.names if name.startswith("1x#")]


def test_the_speakers_of_real_plays(shared):
    plays = sorted(shared("drama-gerdracor").rglob("*.xml"))[::8]
    assert plays
    for path in plays:
        root, letters = etree.parse(path), Counter()
        unread = [TEI + each for each in ("speaker", "stage", "note", "head", "figure")]
        etree.strip_elements(root, *unread, with_tail=False)
        for speech in root.iterfind(f"{TEI}text/{TEI}body//{TEI}sp[@who]"):
            for who in set(speech.get("who").split()):
                letters[who[1:]] += sum(map(str.isalpha, "".join(speech.itertext())))
        texts = docsim_xml.read_text(path, unit="@who", paratext="omit").texts
        found = {
            name.partition("#")[2]: sum(map(str.isalpha, text)) for name, text in texts.items()
        }
        assert found == +letters
