"""What is said to mark a group out."""

from random import Random

from fixed_forms import poem, verse

from docsim_xml.api.corpus import study_of
from docsim_xml.explain.marks import group_marks
from docsim_xml.groups.find import find_groups


def marks(documents, count=2, recipe=None, **options):
    """The marks of each group, in the order of the groups' first members."""
    study = study_of({f"d{n:02}": xml for n, xml in enumerate(documents)}, recipe, options, "")
    grouping = find_groups(study.distinct_matrix, study.distinct.index, count)
    return [
        found
        for _, found in sorted(zip(grouping.groups, group_marks(study, grouping), strict=True))
    ]


def test_forms_are_marked_by_what_they_do_not_share():
    random = Random(0)
    poems = [verse(poem(form, random)) for form in ("sonnet", "couplets") for _ in range(8)]
    sonnets, couplets = marks(poems, recipe="form")
    assert "14 lines" in sonnets
    assert (sonnets[0].partition(" (")[0][-7:], couplets[0]) == ("sonnets", "couplets")
    assert "no stanza breaks" not in sonnets + couplets


def test_a_mark_that_is_not_true_of_all_gives_its_share():
    def stanzas(scheme, times):
        labels = (f"{letter}{turn}" for turn in range(times) for letter in scheme)
        lines = (f"<l met='8' rhyme='{each}'>{chr(0x430 + n)}</l>" for n, each in enumerate(labels))
        return f"<lg xml:lang='fr'>{''.join(lines)}</lg>"

    poems = [stanzas("aabba", 3), stanzas("aabba", 4), stanzas("aabba", 5), stanzas("ababa", 4)]
    fives, _ = marks(poems + [stanzas("aa", n) for n in (6, 8, 9)], recipe="form")
    assert fives[0] == "five-line stanzas rhymed aabba (3 of 4)"


def test_no_mark_repeats_part_of_an_earlier_one():
    def stanza(scheme, turn):
        lines = (f"<l met='8' rhyme='{r}{turn}'>{chr(0x430 + n)}</l>" for n, r in enumerate(scheme))
        return f"<lg>{''.join(lines)}</lg>"

    poems = [
        f"<lg xml:lang='fr'>{''.join(stanza(scheme, turn) for turn in range(times))}</lg>"
        for scheme in ("aaa", "abbaccc")
        for times in (3, 5, 8)
    ]
    assert marks(poems, recipe="form")[1] == ["seven-line stanzas rhymed abbaccc"]


def test_a_word_that_most_members_have_gives_its_share():
    texts = ["mill race pond wheel"] * 3 + ["mill race pond"] + ["sea gull"] * 4
    mill, _ = marks([f"<p>{text}</p>" for text in texts], transform="words", measure="Js")
    assert set(mill) == {"“mill”", "“race”", "“pond”", "“wheel” (3 of 4)"}


def test_words_that_all_have_or_one_has_are_no_marks():
    texts = ["the mill wheel", "the mill wheel once", "the mill wheel", "the sea gull", "the sea"]
    mill, sea = marks([f"<p>{text}</p>" for text in texts], transform="words", measure="Js")
    assert (mill, sea) == (["“wheel”", "“mill”"], ["“sea”"])


def test_markup_is_marked_by_presence_and_absence():
    documents = ["<text><lg><l/></lg></text>"] * 2 + ["<text><lg><l/></lg><p/></text>"] * 2
    assert marks(documents, transform="p", measure="Js") == [["no text/p"], ["has text/p"]]


def test_frequency_is_a_mark_only_under_a_measure_that_counts():
    texts = ["upon " * 9 + "on", "upon " * 8 + "on", "upon " + "on " * 9, "upon " + "on " * 8]
    documents = [f"<p>{text} {extra}</p>" for text, extra in zip(texts, "aabb", strict=True)]
    assert "more “upon”" in marks(documents, transform="words", measure="cosine")[0]
    assert marks(documents, transform="words", measure="Js") == [["“a”"], ["“b”"]]


def test_one_group_has_nothing_to_stand_out_from():
    assert marks(["<p>a b</p>", "<p>a c</p>"], 1, transform="words") == [[]]
