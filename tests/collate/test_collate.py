"""`collate`: the table, and what it takes for spelling, loss and transposition."""

import csv
import random

import pytest
from traditions import invented_word, simulate

from docsim_xml import DocsimError, UsageError, collate_witnesses

RNG = random.Random(0)
WORDS = list(dict.fromkeys(invented_word(RNG) + invented_word(RNG) for _ in range(400)))


def collated(**texts):
    joined = {
        name: text if isinstance(text, str) else " ".join(text) for name, text in texts.items()
    }
    return collate_witnesses(
        {name: f"<TEI><text><p>{text}</p></text></TEI>" for name, text in joined.items()}
    )


def columns(result):
    header, rows = result.table()
    return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))


def changes(result):
    return [(each.change, *(reading.text for reading in each.readings)) for each in result.variants]


def test_words_face_those_that_they_answer_to():
    result = collated(
        A="The old king, they say, rode north.",
        B="The king, they said, rides north.",
        C="The olde king rode far north.",
    )
    assert columns(result) == {
        "A": ["The", "old", "king,", "they", "say,", "rode", "", "north."],
        "B": ["The", "", "king,", "they", "said,", "rides", "", "north."],
        "C": ["The", "olde", "king", "", "", "rode", "far", "north."],
    }


@pytest.mark.parametrize("seed", range(3))
def test_each_column_is_its_witness_and_words_keep_their_places(seed):
    tradition = simulate(seed, copies=14, words=300)
    table = columns(collate_witnesses(tradition.files))
    rows_of = {}
    for name, text in tradition.texts.items():
        filled = [(row, cell) for row, cell in enumerate(table[name]) if cell not in ("", "[lost]")]
        assert [cell for _, cell in filled] == [word for _, word in text]
        for (row, _), (place, _) in zip(filled, text, strict=True):
            rows_of.setdefault(place, []).append(row)
    rows_of.pop(None, None)
    together = sum(max(map(rows.count, rows)) for rows in rows_of.values())
    assert together / sum(map(len, rows_of.values())) > 0.98


def test_neither_order_nor_names_matter():
    files = simulate(5, copies=14, words=200).files
    other_names = {name: f"X{999 - int(name[1:])}" for name in files}
    first = collate_witnesses(files)
    second = collate_witnesses({other_names[name]: files[name] for name in reversed(files)})
    assert {other_names[name]: cells for name, cells in columns(first).items()} == columns(second)
    families = {frozenset(map(other_names.get, each.witnesses)) for each in first.stemma.walk()}
    assert families == {frozenset(each.witnesses) for each in second.stemma.walk()}


@pytest.mark.parametrize(
    ("start", "stop", "cell"),
    [(0, 2, ""), (0, 30, "[lost]"), (170, 200, "[lost]"), (90, 105, ""), (60, 140, "[lost]")],
)
def test_a_long_stretch_is_lost_and_a_short_one_omitted(start, stop, cell):
    text = WORDS[:200]
    result = collated(A=text, B=text, C=text[:start] + text[stop:])
    assert columns(result)["C"] == text[:start] + [cell] * (stop - start) + text[stop:]
    assert len(result.variants) == (cell == "")


def test_a_marked_gap_is_lost_however_short_and_a_stump_is_no_variant():
    result = collated(A="one two three four five six", B="one two thr<gap/> five six")
    assert columns(result)["B"] == ["one", "two", "thr", "[lost]", "five", "six"]
    assert not result.variants


def test_a_strip_with_no_whole_phrase_finds_its_place():
    lines = [WORDS[start : start + 6] for start in range(180, 300, 6)]
    strip = " ".join(f"{line[0]} {line[1][:3]}<gap/>" for line in lines)
    cells = columns(collated(A=WORDS, B=WORDS, C=strip))["C"]
    assert cells[180:300:6] == WORDS[180:300:6]


def test_what_one_alone_adds_is_not_lost_in_the_rest():
    result = collated(A=WORDS[:50], B=WORDS[:50], C=WORDS[:70])
    assert columns(result)["A"][50:] == [""] * 20
    assert changes(result) == [("addition", "", " ".join(WORDS[50:70]))]


def test_fragments_that_do_not_overlap_meet_in_a_whole_witness():
    table = columns(collated(A=WORDS[:60], B=WORDS[:200], C=WORDS[120:200]))
    assert table["A"] == WORDS[:60] + ["[lost]"] * 140
    assert table["C"] == ["[lost]"] * 120 + WORDS[120:200]


@pytest.mark.parametrize("odd", "ABC")
def test_a_transposed_passage_stays_in_its_witness_and_is_compared_where_it_belongs(odd):
    text = WORDS[:150]
    moved = [*text[:20], *text[50:120], *text[20:30], "other", *text[31:50], *text[120:]]
    result = collated(**{name: moved if name == odd else text for name in "ABC"})
    table = columns(result)
    assert list(filter(None, table[odd])) == moved
    assert table["transposed"][30] == f"{odd}: other (row 131)"
    assert [(each.change, each.readings[1].witnesses) for each in result.variants] == [
        ("transposition", [odd]), ("wording", [odd]),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (
            "he spake unto the citie there",
            "he spake vnto the cytie there",
            ["spelling", "spelling"],
        ),
        ("the bad man came home", "the bad men came home", ["wording"]),
        ("μὴ κρίνετε ἵνα μὴ κριθῆτε", "μη κρίνεται ινα μη κριθητε", ["spelling"] * 5),
        ("ἐν ἀπιστίᾳ τὸν βίον", "ἐν ἀπιστεία τὸν βίον", ["spelling"]),
        ("בְּרֵאשִׁית בָּרָא אֱלֹהִים", "בראשית ברא אלהים", ["spelling"] * 3),
        ("we came over against the town", "we came overagainst the town", []),
        ("One, two. Three four", "one two three; four", []),
        ("and then said he to them all", "and then he said to them all", ["order"]),
    ],
)
def test_spelling_is_told_from_substance(a, b, expected):
    assert [each.change for each in collated(A=a, B=b).variants] == expected


@pytest.mark.parametrize(
    "numerals", ["x xx", "c cc", "mc mcc", "vi vii", "1-2 12", "ηʹ ιʹ", "ωʹ οʹ", "η̅ ι̅", "и҃ і҃"]
)
def test_numerals_differ_in_substance(numerals):
    files = {each: f"<p>they came in the year {each} to the town</p>" for each in numerals.split()}
    assert [each.change for each in collate_witnesses(files).variants] == ["wording"]


def test_changes_some_words_apart_are_two_variants():
    line = "we asked {} whether all learning shares {} and seeks it"
    files = {"A": line.format("further", "truths"), "B": line.format("", "truth")}
    variants = collate_witnesses({name: f"<p>{text}</p>" for name, text in files.items()}).variants
    assert len(variants) == 2


def test_a_habit_is_learnt_but_not_for_an_ending():
    text = [f"{word}ol" for word in WORDS[:30]]
    result = collated(
        A=[*text, "bono", "end"], B=[*(f"{word[:-2]}oel" for word in text), "bonoe", "end"]
    )
    assert [each.change for each in result.variants] == ["spelling"] * 30 + ["wording"]
    assert "oe/o" in repr(result)


def test_declared_spellings_are_no_variants(tmp_path):
    texts = {"A": "<p>they say it is so</p>", "B": "<p>they seye it is so</p>"}
    spellings = tmp_path / "spellings.csv"
    spellings.write_text("say,seye\n")
    assert collate_witnesses(texts).variants
    assert not collate_witnesses(texts, spellings=spellings).variants


def test_what_cannot_be_collated_is_said():
    with pytest.raises(UsageError, match="two or more witnesses; found 1"):
        collated(A="a text alone", B="")
    with pytest.raises(DocsimError, match="A, B share too little"):
        collated(A=WORDS[:100], B=WORDS[100:200])
    with pytest.raises(DocsimError, match="at most 200 witnesses"):
        collated(**{f"W{number}": "the same text" for number in range(201)})
    result = collated(A=WORDS[:100], B=WORDS[:100], C=WORDS[100:], D="")
    assert result.witnesses == ["A", "B"]
    assert [note[-2:] for note in result.notes() if note.startswith("Left out")] == ["C.", "D."]


def test_the_florilegium_is_lost_where_its_editors_say(shared):
    folder = shared("witnesses-florilegium")
    theirs = list(csv.DictReader((folder / "alignment.csv").read_text("utf-8").splitlines()))
    for source in ("docs", "apparatus.xml"):
        table = columns(collate_witnesses(folder / source))
        assert list(table) == list(theirs[0])
        for name, cells in table.items():
            assert cells.count("[lost]") == pytest.approx(
                sum(row[name] == "#LACUNA#" for row in theirs), abs=3
            )


def test_an_apparatus_of_thousands_is_refused_before_its_witnesses_are_read():
    readings = "".join(f'<rdg wit="#w{n}">b</rdg>' for n in range(1500))
    with pytest.raises(DocsimError, match="cites 1,500 sigla, and collate takes at most 200"):
        collate_witnesses(f"<p>a <app><lem>a</lem>{readings}</app></p>")
