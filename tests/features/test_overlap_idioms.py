import pytest
from samples import sequence, tei

import docsim_xml
from docsim_xml import DocsimError

SCENE = "<sp><speaker>A</speaker>{}</sp><stage>Thunder.</stage><sp><speaker>B</speaker>{}</sp>"
SCENE += "<sp><speaker>A</speaker>{}</sp>"
ENCODINGS = {
    "part": ('<l>One</l><l part="I">Who</l>', '<l part="M"><hi>I</hi></l>', '<l part="F">You?</l><l>End</l>'),
    "next": ('<l>One</l><l next="#b">Who</l>', '<l xml:id="b" next="#c"><hi>I</hi></l>',
             '<l xml:id="c">You?</l><l>End</l>'),
    "prev": ('<l>One</l><l xml:id="a">Who</l>', '<l xml:id="b" prev="#a"><hi>I</hi></l>',
             '<l prev="#b">You?</l><l>End</l>'),
    "milestones": ('<l>One</l><l sID="a"/>Who', "<hi>I</hi>", 'You?<l eID="a"/><l>End</l>'),
    "in carriers": ('<p><l sID="o"/>One<l eID="o"/> <l sID="a"/>Who</p>', "<p><hi>I</hi></p>",
                    '<p>You?<l eID="a"/> <l sID="e"/>End<l eID="e"/></p>'),
}  # fmt: skip


@pytest.mark.parametrize("name", ENCODINGS)
def test_each_idiom_gives_the_same_tree(name):
    source = tei(SCENE.format(*ENCODINGS[name]))
    whole = tei(SCENE.format("<l>One</l><l>Who <hi>I</hi> You?</l>", "", "<l>End</l>"))
    assert sequence(source, "tags", join_overlap=True) == sequence(whole, "tags")
    assert sequence(source, "tags") != sequence(whole, "tags")


def test_the_testbeds_scenes_score_alike_however_encoded():
    result = docsim_xml.matrix("testbed:poems", transform="m", join_overlap=True)
    for scene in ("gate", "will", "tower"):
        rows = [n for n, name in enumerate(result.names) if name.startswith(f"drama-{scene}")]
        assert len(rows) == 3
        assert (result.similarity[rows][:, rows] == 1).all()


def test_pointers_in_a_circle_and_stray_parts_lose_no_text():
    lines = '<l xml:id="a" next="#b">a</l><l xml:id="b" next="#a">b</l><l part="F">c</l><l part="I">d</l>'
    assert sequence(tei(lines), join_overlap=True) == list("abcd")


def test_a_milestone_that_never_ends_is_named():
    with pytest.raises(DocsimError, match="sID='x' has no eID"):
        sequence(tei('<l sID="x"/>a'), join_overlap=True)


@pytest.mark.parametrize(
    "body",
    [
        '<l sID="x"/>a<l eID="x">lost</l>',
        '<l sID="x">a<l eID="x"/></l>',
        '<l sID="x"/>a<l eID="x" sID="y"/>b<l eID="y"/>',
    ],
)
def test_an_end_that_is_no_plain_milestone_is_refused(body):
    with pytest.raises(DocsimError, match="line 2: the milestone eID='x' must be empty"):
        sequence(tei(body), join_overlap=True)
