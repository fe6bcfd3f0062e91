"""Shared passages, in generated books whose parallels are known."""

import csv
import json
import random
from itertools import accumulate
from pathlib import Path

import pytest
from figure_tools import faults, of_class, parse

import docsim_xml
from docsim_xml.collate import reuse as finding

SCRIPTS = {
    "latin": ("bdfgklmnprst", "aeo", " "),
    "hebrew": ("בגדזחטכלמנסעפצקרשת", "\u05b0\u05b4\u05b5\u05b7\u05b8", " "),
    "greek": ("βγδθκλμνπρτφ", "άὰεέόο", " "),
    "chinese": ([chr(0x4E00 + each) for each in range(1500)], [""], ""),
}


class Author:
    """Writes verses from a vocabulary whose frequencies follow Zipf's law."""

    def __init__(self, script="latin", seed=1):
        self.rng = rng = random.Random(seed)
        consonants, self.vowels, self.space = SCRIPTS[script]
        sizes = (2, 3, 4, 5) if self.space else (1,)
        self.stems = [rng.choices(consonants, k=rng.choice(sizes)) for _ in range(3000)]
        self.ranks = list(accumulate(1 / rank for rank in range(2, 3002)))

    def words(self, count):
        return self.rng.choices(self.stems, cum_weights=self.ranks, k=count)

    def verses(self, count):
        return [self.words(self.rng.randint(12, 22)) for _ in range(count)]

    def reworded(self, verse, share):
        changes = ([], self.words(1), self.words(2))
        kept = ([each] if self.rng.random() > share else self.rng.choice(changes) for each in verse)
        return [word for words in kept for word in words]

    def spelt(self, word):
        """With other vowels or points each time."""
        return "".join(letter + self.rng.choice(self.vowels) for letter in word)

    def book(self, verses, markup="<ab>{}</ab>", word="{}"):
        """Verse n is on line n."""
        lines = (self.space.join(word.format(self.spelt(w)) for w in verse) for verse in verses)
        return "<TEI>" + "\n".join(map(markup.format, lines)) + "</TEI>"

    def shared(self, a, b, **markup):
        return lines(docsim_xml.reuse({"a": self.book(a, **markup), "b": self.book(b, **markup)}))


def lines(found):
    return [(a.first_line, a.last_line, b.first_line, b.last_line) for a, b, _ in found]


@pytest.mark.parametrize("script", SCRIPTS)
def test_parallel_verses_through_rewording_among_formulae(script):
    author = Author(script, seed=7)
    source, copy, truth, formulae = author.verses(400), [], set(), author.verses(3)
    for row in range(9, 400, 10):
        source[row] = author.reworded(formulae[row % 3], 0.1)
    for first in author.rng.sample(range(0, 400, 10), 15):
        copy += [*author.verses(5), author.reworded(formulae[first % 3], 0.1), *author.verses(2)]
        for row in range(first + 1, first + author.rng.randint(3, 8)):
            copy.append(author.reworded(source[row], 0.3))
            truth.add((row + 1, len(copy)))
            copy += author.verses(author.rng.random() < 0.15)
    found = {
        (a + k, b + k)
        for a, a_last, b, b_last in author.shared(source, copy)
        for k in range(max(a_last - a, b_last - b) + 1)
    }
    assert 2 * len(found & truth) / (len(found) + len(truth)) > 0.93


@pytest.mark.parametrize("markup", ["<ab>{}</ab>", "<milestone/>{}", "<lb/>{}"])
def test_a_passage_is_split_at_an_inserted_verse_and_where_verses_change_places(markup):
    author = Author()
    a = author.verses(100)
    b = [*author.verses(30), *a[10:14], author.words(9), *a[14:17], *a[60:63], *a[57:60]]
    expected = [(11, 14, 31, 34), (15, 17, 36, 38), (58, 60, 42, 44), (61, 63, 39, 41)]
    assert author.shared(a, b, markup=markup) == expected


def test_a_shared_opening_phrase_does_not_draw_in_the_next_verse():
    author = Author()
    a, b = author.verses(100), author.verses(100)
    b[50:53] = a[20:23]
    a[23][:2] = b[53][:2] = author.stems[:2]
    assert author.shared(a, b) == [(21, 23, 51, 53)]


def test_words_that_are_each_a_block_are_not_taken_for_verses():
    author = Author()
    a = author.verses(50)
    b = [a[10] + author.words(6), *a[11:13]]
    assert author.shared(a, b, word="<p>{}</p>") == [(11, 13, 1, 3)]


@pytest.mark.parametrize("size", [1, 20, 1000])
def test_unrelated_texts_share_nothing(size):
    author = Author(seed=size)
    found = docsim_xml.reuse({name: author.book(author.verses(size)) for name in "abc"})
    assert not found
    assert found.summary.startswith("No shared passage")
    with pytest.raises(docsim_xml.DocsimError, match="nothing to draw"):
        found.dot_plot()


def test_one_text_gives_what_it_repeats():
    author = Author()
    verses = author.verses(200)
    assert "repeats no passage" in docsim_xml.reuse(author.book(verses)).summary
    repeating = [*verses[:104], *verses[100:], *verses[20:23]]
    found = docsim_xml.reuse({"a": author.book(repeating)})
    assert lines(found) == [(21, 23, 205, 207), (101, 104, 105, 108)]
    assert found.summary.startswith("a repeats 2 passages")


def test_boilerplate_is_left_out_and_named_but_witnesses_are_not():
    author = Author()
    licence, quoted = author.verses(6), author.verses(2)
    texts = {f"t{k}": author.verses(100) + licence for k in range(9)}
    texts["t2"][5:7] = texts["t7"][40:42] = quoted
    found = docsim_xml.reuse({name: author.book(each) for name, each in texts.items()})
    assert lines(found) == [(6, 7, 41, 42)]
    assert "Left out as stock" in found.notes()[1]

    work = author.verses(30)
    witnesses = {f"w{k}": author.book(work) for k in range(9)}
    witnesses |= {"early": author.book(work[:17]), "late": author.book(work[13:])}
    found = docsim_xml.reuse(witnesses)
    assert (len(found), len(found.notes())) == (11 * 10 // 2, 1)


def test_a_source_is_found_in_all_the_texts_that_quote_it():
    author = Author()
    source = author.verses(50)
    sermons = {f"s{k}": author.book(author.verses(40) + source[10:16]) for k in range(9)}
    found = docsim_xml.reuse(sermons, against={"source": author.book(source)})
    assert lines(found) == [(41, 46, 11, 16)] * 9


def test_the_sides_can_be_swapped():
    author = Author(seed=3)
    verses = author.verses(150)
    copy = [author.reworded(each, 0.3) for each in verses[90:100] + verses[20:30]]
    a, b = {"a": author.book(verses)}, {"b": author.book(copy)}
    forth, back = lines(docsim_xml.reuse(a, against=b)), lines(docsim_xml.reuse(b, against=a))
    assert (
        forth
        == sorted(each[2:] + each[:2] for each in back)
        == [(21, 30, 11, 20), (91, 100, 1, 10)]
    )


OLD = """<TEI><teiHeader>Ferry</teiHeader>
<p>Nobody remembers who built it.</p>
<p>The ferryman vnloosed his <note>sic</note>rope at dawn,
and seven pilgrims crossed the swollen riuer singing.</p></TEI>"""
NEW = """<TEI><p>The ferryman unloosed his rope at dawn, and twelve pilgrims
crossed the swollen river singing!</p>
<p>They came later.</p></TEI>"""


def test_the_table_has_lines_texts_and_the_share_of_paired_words(cli, write):
    folder = write({"old.xml": OLD, "new.xml": NEW})
    outputs = "-o", "p.csv", "-o", "p.json", "-o", "p.xlsx"
    status, out, _ = cli("reuse", folder / "old.xml", "--against", folder, *outputs)
    assert (status, out.splitlines()[0]) == (
        0,
        "old and new share 1 passage: 75% of old, 83% of new.",
    )
    header, row = csv.reader(Path("p.csv").read_text(encoding="utf-8").splitlines())
    assert header[:7] == ["a", "a_from", "a_to", "b", "b_from", "b_to", "similarity"]
    assert row[:9] == ["old", "3", "4", "new", "1", "2", f"{14 / 15:.6f}", "15", "15"]
    assert row[9].startswith("The ferryman vnloosed his rope at dawn, and seven")
    assert json.loads(Path("p.json").read_bytes())["rows"][0]["b_text"].endswith("river singing!")


def test_the_terminal_marks_the_words_that_one_side_lacks():
    found = docsim_xml.reuse({"old": OLD, "new": NEW})
    [passage] = found
    assert [passage.a.text[slice(*span)] for span in passage.a.unpaired(99)] == ["seven"]
    assert "old, lines 3-4, 15 words" in repr(found)
    assert 'underline">seven<' in found._repr_html_()


def test_a_word_that_folding_splits_is_still_located():
    [passage] = docsim_xml.reuse(dict.fromkeys("ab", NEW.replace("later", "İl’é")))
    assert passage.b.text.endswith("came İl’é.")


def test_a_passage_too_long_for_a_cell_is_abridged_there_only(tmp_path):
    author = Author()
    found = docsim_xml.reuse(dict.fromkeys("ab", author.book(author.verses(400))))
    [passage], [row] = found, found.table().rows
    assert passage.similarity == 1
    assert len(row[-1]) < 32_767 < len(passage.b.text)
    saved = json.loads(found.save(tmp_path / "p.json").read_bytes())
    assert saved["rows"][0]["b_text"] == passage.b.text


@pytest.mark.parametrize("width", [60, 170])
def test_the_dot_plot_is_fit_to_print(width):
    author = Author()
    a = author.verses(300)
    texts = {"a <&>" * 20: author.book(a), "ספר": author.book(a[200:260] + a[10:12] + a[90:99])}
    svg = parse(docsim_xml.reuse(texts, width=width).dot_plot())
    assert len(of_class(svg, "passage")) == 3
    assert faults(svg, width) == []


def test_what_is_too_common_to_follow_up_is_said():
    author = Author()
    refrain = " ".join(map(author.spelt, author.words(8)))
    lines = (f"<l>{refrain} n{number}</l>" for number in range(1100))
    found = docsim_xml.reuse({"litany": f"<lg>{''.join(lines)}</lg>"})
    assert any("too many places" in note and refrain[:12] in note for note in found.notes())


def test_no_words_and_too_many_are_refused(monkeypatch):
    with pytest.raises(docsim_xml.DocsimError, match="no words to compare in blank"):
        docsim_xml.reuse({"old": OLD}, against={"blank": "<p/>"})
    monkeypatch.setattr(finding, "MOST_WORDS", 30)
    with pytest.raises(docsim_xml.DocsimError, match="the limit is 30"):
        docsim_xml.reuse({"old": OLD, "new": NEW})


def test_two_manuscripts_share_nearly_all(shared):
    folder = shared("witnesses-martijn") / "docs"
    found = docsim_xml.reuse(folder / "A.xml", against=folder / "O.xml")
    assert sum(len(each.a.words) for each in found) > 0.9 * next(iter(found)).a.document_words
    assert len(found) < 40


def test_a_formula_of_one_book_is_no_passage_between_others():
    author = Author()
    formula = author.words(30)
    books = {name: [*author.verses(100), formula] for name in "abc"}
    assert len(docsim_xml.reuse({name: author.book(each) for name, each in books.items()})) == 3
    books["c"][10] = books["c"][40] = books["c"][70] = formula
    assert not docsim_xml.reuse({name: author.book(each) for name, each in books.items()})
