"""An editor's own figure: names for groups, chosen and new documents, and the legend's words."""

import re
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from figure_tools import corpus_of, faults, node_places, numbers, of_class, parse, text_boxes, words

import docsim_xml
from docsim_xml.errors import UsageError
from docsim_xml.groups.grouping import Group
from docsim_xml.groups.names import Claim, match_groups
from docsim_xml.output import figures
from docsim_xml.output.figures.phrases import PHRASES, SIGNS, WARNINGS
from docsim_xml.output.figures.wording import Wording

PICTURES = {
    "map": lambda subject, style: figures.draw_map(figures.build_map(subject, style)),
    "heatmap": figures.draw_heatmap,
    "dendrogram": figures.draw_dendrogram,
    "scores": figures.draw_scores,
}


def add(folder, kind, serials):
    """Documents of one kind share their elements, and differ a little in how many they have."""
    folder.mkdir(exist_ok=True)
    for n in serials:
        body = f"<{kind}/>" * (20 + n) + f"<{kind}2/>" * 20
        (folder / f"{kind}-{'abcdefghij'[n]}.xml").write_text(f"<doc>{body}</doc>")


@pytest.fixture
def edition(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    add(tmp_path / "poems", "ode", range(5))
    add(tmp_path / "poems", "song", range(4))
    return tmp_path


def run(toml=None, sources="poems", **options):
    if toml is not None:
        with open("own.toml", "w", encoding="utf-8") as file:
            file.write(toml)
        options["figure_file"] = "own.toml"
    return docsim_xml.cluster(sources, transform="e", measure="Jb", groups=2, **options)


def test_the_starter_has_every_group_and_phrase_and_changes_nothing(edition):
    plain = run()
    starter = plain.save("starter.toml").read_text("utf-8")
    table = tomllib.loads(starter)
    assert table["format"] == 1 and table["words"] == PHRASES
    assert [each["size"] for each in table["group"]] == [5, 4]
    assert run(starter).figure.render(".svg") == plain.figure.render(".svg")


def test_next_month_the_names_follow_their_members_and_the_new_are_framed(edition):
    march = run()
    march.save("march.csv")
    own = march.save("starter.toml").read_text("utf-8").replace('since = ""', 'since = "march.csv"')
    own = own.replace('name = ""', 'name = "Oden"', 1).replace('name = ""', 'name = "Lieder"', 1)
    add(edition / "april", "song", range(4, 10))
    april = run(own, ["poems", "april"])
    assert all("song" in name for name in april.groups[0])
    svg = parse(april.figure)
    assert "1 Lieder (10 documents)" in words(svg) and "2 Oden (5 documents)" in words(svg)
    assert "6 new documents" in words(svg)
    places, nodes = node_places(svg), of_class(svg, "node")
    corners = [numbers(each.get("d"))[:4] for each in of_class(svg, "new")]
    middles = np.array(corners, float).reshape(-1, 2, 2).mean(axis=1)
    framed = {nodes[np.abs(places - at).sum(axis=1).argmin()][0].text for at in middles}
    assert framed == {f"song-{letter}" for letter in "efghij"}
    assert (places == node_places(parse(run(None, ["poems", "april"]).figure))).all()


@pytest.mark.parametrize("new", ['"april"', '["april/"]', '["song-e", "april/song-f.xml"]'])
def test_new_documents_are_given_by_folder_or_name(edition, new):
    add(edition / "april", "song", (4, 5))
    assert "2 new documents" in words(parse(run(f"new = {new}", ["poems", "april"]).figure))


def test_a_name_that_fits_no_group_is_left_off_and_that_is_said(edition):
    result = run('[[group]]\nname = "Oden"\nmembers = ["ode-a", "song-a", "ode-bb"]')
    assert "Oden" not in words(parse(result.figure))
    notes = " ".join(result.notes())
    assert "'Oden' is NOT drawn" in notes and "Did you mean 'ode-b'?" in notes


@pytest.mark.parametrize(
    ("claims", "new", "places"),
    [
        ([Claim([10, 11, 0], 4)], (), [1]),
        ([Claim([0, 10])], (), [None]),  # split
        ([Claim([0, 1], 4)], (), [None]),  # merged with a group that had no name
        ([Claim([0, 1], 4)], range(4, 10), [0]),  # grown by new documents
        ([Claim([10, 11], 12)], (), [None]),  # a splinter
        ([Claim([0]), Claim([1]), Claim([10])], (), [None, None, 1]),
        ([Claim([99]), Claim([])], (), [None, None]),
    ],
)
def test_a_name_holds_only_while_its_group_does(claims, new, places):
    groups = [Group(tuple(range(10)), 0, None, None), Group(tuple(range(10, 14)), 10, None, None)]
    assert [each.place for each in match_groups(claims, groups, new)] == places


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("format = 2", "has format 2"),
        ('nmaed = ["ode-a"]', "Did you mean 'named'"),
        ('named = ["ode-aa"]', "Did you mean 'ode-a'"),
        ("named = [1]", "'named' takes a list"),
        ('new = "arpil"', "no document 'arpil'"),
        ('since = "none.csv"', "Cannot read the table"),
        ('marks = "no"', "true or false"),
        ('[words]\nnamed = ["ode-a"]', "belongs at the top"),
        ('[group]\nname = "Oden"', "needs 'members'"),
        ('[titles]\node-a.xml = "Ode"', "write each line as"),
        ('[words]\nsimilarty = "x"', "Did you mean 'similarity'"),
        ('[words]\ndocuments = "{m} Texte"', "no slot {m}"),
        ('[words]\ndocuments = "{n Texte"', "brace"),
        ('[words]\nunstable = "Instabil."', "must keep its slot {groups}"),
        ('[words]\ndecimal-point = ","', "must differ"),
        ('[words]\nletters = "ab"', "at least 9 letters"),
    ],
)
def test_a_slip_in_the_file_is_named(edition, toml, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        run(toml)


@pytest.mark.parametrize("key", WARNINGS)
def test_no_warning_can_be_emptied(key):
    with pytest.raises(UsageError, match="not left empty"):
        Wording({key: " "})


def test_the_figure_file_is_never_written_over(edition):
    with pytest.raises(UsageError, match="one of the inputs"):
        run("").save("own.toml", force=True)


def translated(letter):
    """Every phrase with each English letter replaced, and its slots kept."""
    own = {
        key: re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or letter, phrase)
        for key, phrase in PHRASES.items()
        if key not in SIGNS
    }
    return Wording(own | {"letters": "абвгдежзик", "decimal-point": ",", "thousands": "'"})


def doubtful(wording, size=100):
    subject = corpus_of(size, 4)
    first, second, *others = subject.groups
    return replace(
        subject,
        groups=[first._replace(stability=0.3), second._replace(beats_chance=False), *others],
        titles=[f"№{n}" for n in range(size)], marks=[()] * 4, recipe="§", skipped=2,
        share_alike=0.8, group_names={0: "Оды"}, descriptions={1: "песни"},
        chosen=frozenset({7, 11, 15}), new=frozenset({1, 2}), wording=wording,
    )  # fmt: skip


@pytest.mark.parametrize("picture", PICTURES)
def test_every_word_can_be_replaced(picture):
    figure = PICTURES[picture](doubtful(translated("г")), figures.Style(85))
    svg = parse(figure)
    assert not re.search(r"[A-Za-z]|\d\.\d", words(svg) + figure.alt)
    assert "(Оды)" in words(svg) and "is unstable" in figure.caption
    assert faults(svg, 85) == []
    if picture != "scores":
        names = " ".join(each.text for each in of_class(svg, "name"))
        assert {"№7", "№11", "№15"} <= set(re.findall(r"№\d+", names))
        assert of_class(svg, "new") and "песни" in words(svg)


def test_a_hebrew_legend_runs_from_the_right():
    svg = parse(PICTURES["map"](doubtful(translated("ו"), 20), figures.Style(85)))
    lines = of_class(svg, "legend")
    assert all(each.text.startswith("\u202b") for each in lines)
    assert text_boxes(svg)[lines[0]][2] == pytest.approx(85 * 72 / 25.4 - 3, abs=0.1)


def test_a_long_warning_is_never_cut():
    long = Wording({"skipped": "{n} " + "warning " * 48 + "end."})
    assert "warning " * 48 + "end." in words(
        parse(figures.draw_scores(doubtful(long, 20), figures.Style(60)))
    )


def test_an_old_document_does_not_name_a_folded_branch_that_is_marked_as_new():
    subject = replace(corpus_of(100, 4), chosen=frozenset({0}), new=frozenset(range(4, 100, 8)))
    svg = parse(figures.draw_dendrogram(subject, figures.Style(85)))
    (name,) = (each for each in of_class(svg, "name") if each.text.startswith("poem-0000"))
    heights = [numbers(each.get("d"))[1] for each in of_class(svg, "new")]
    assert min(abs(float(name.get("y")) - height) for height in heights) > 5


def test_an_archive_names_and_marks_documents_at_their_groups(edition, monkeypatch):
    monkeypatch.setattr("docsim_xml.groups.routes.is_archive", lambda _: True)
    result = run('named = "song-d"\nnew = "ode-e"\n[[group]]\nname = "Oden"\nmembers = "ode-a"')
    svg = parse(result.figure)
    assert len(of_class(svg, "node")) == 2 and len(of_class(svg, "new")) == 1
    assert "Oden" in [each.text for each in of_class(svg, "group-name")]
    assert "song-d +3" in words(svg) and "changes with the grouping" in words(svg)


def test_the_command_reads_the_figure_file_and_says_what_it_did(edition, cli):
    (edition / "own.toml").write_text('new = "ode-a"')
    done = cli("cluster", "poems", "--transform", "e", "--figure-file", "own.toml", "-o", "m.dot")
    assert "Marked 1 document as new." in done.err


def test_names_reach_the_caption_and_the_terminal_and_keep_their_colours(edition):
    march = run()
    own = march.save("starter.toml").read_text("utf-8")
    own = own.replace('name = ""', 'name = "Oden"', 1).replace('name = ""', 'name = "Lieder"', 1)
    add(edition / "april", "song", range(4, 10))
    april = run(own.replace("new = []", 'new = ["april"]'), ["poems", "april"])
    assert re.search(r"Groups: 1 Lieder \(10 documents\).*; 2 Oden \(5 doc", april.figure.caption)
    assert "Group 2 (Oden): 5 documents" in str(april)

    def colours(result):
        return {node[0].text: node.get("fill") for node in of_class(parse(result.figure), "node")}

    assert len(set(colours(march).values())) == 2
    assert colours(march).items() <= colours(april).items()
