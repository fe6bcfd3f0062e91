"""The build of a play, on plays whose numbers can be counted by hand."""

import pytest

from docsim_xml import cluster, load, matrix
from docsim_xml.features.form.drama import GAUGES
from docsim_xml.verse.shape import shape

SONG = "<l>Row the boat ashore</l>"


def speech(who, text):
    return f'<sp who="{who}"><speaker>{who}</speaker>{text}</sp>'


def prose(characters):
    return f"<p>{'word ' * (characters // 5 - 1)}ends.</p>"


def play(acts, *speeches):
    act = f'<div type="act"><stage>A quay.</stage>{"".join(speeches)}</div>'
    return f"<text>{act * acts}</text>"


def numbers(text):
    whole = shape(load({"play": text})[0])
    return {name: gauge.read(whole) for name, gauge in GAUGES.items()}


def test_the_numbers_of_a_play():
    lines = [speech("#a", prose(700)), speech("#b", prose(100)), speech("#a #c", SONG * 2)]
    spoken = 2 * (700 + 100 + 2 * 19)
    assert numbers(play(2, *lines)) == pytest.approx(
        {
            "acts": 2,
            "cast": 3,
            "monologues": 100 * 1400 / spoken,
            "ensembles": 1000 / 3,
            "reprises": 100_000 * 3 / spoken,
        }
    )


@pytest.mark.parametrize(
    ("attribute", "acts"), [('type="scene"', 1), ('type="Act"', 3), ("", None)]
)
def test_what_the_encoding_does_not_tell_is_not_guessed(attribute, acts):
    talk = "".join(f"<sp><speaker>{who}</speaker><p>Yes.</p></sp>" for who in ("ANN.", "Ann", "Bo"))
    found = numbers(f"<text>{f'<div {attribute}>{talk}</div>' * 3}</text>")
    assert (found["acts"], found["cast"], found["ensembles"]) == (acts, 2, None)


def test_an_edition_without_who_is_the_same_play():
    text = play(2, speech("#a", prose(700)), speech("#b", prose(100)))
    scores = matrix({"with": text, "without": text.replace("who=", "n=")}, "form").similarity
    assert scores[0, 1] == pytest.approx(1)


def test_prose_plays_are_told_apart_by_their_build_in_an_editors_words():
    plays = {}
    for n in range(4):
        plays[f"farce{n}"] = play(1, *(speech(f"#{i % 4}", prose(50 + 20 * n)) for i in range(30)))
        grave = (speech(f"#{i}", prose(900 if i % 4 else 50 + 20 * n)) for i in range(26 + n))
        plays[f"grave{n}"] = play(5, *grave)
    result = cluster(plays, "form", groups=2)
    marks = {group[0][:5]: marks for group, marks in zip(result.groups, result.marks, strict=True)}
    assert sorted(map(sorted, result.groups)) == [sorted(plays)[:4], sorted(plays)[4:]]
    assert {"five acts or more", "a large cast", "many monologues"} <= set(marks["grave"])
