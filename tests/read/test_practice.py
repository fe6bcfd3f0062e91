"""Breaks with no space round them, and words that only a DITA map could give."""

import docsim_xml

WORDS = "charitas est rectitudo voluntatis et potest"


def read(body):
    return str(docsim_xml.read_text(f"<TEI><text><body><p>{body}</p></body></text></TEI>"))


def test_line_breaks_fall_inside_words_where_spaces_mark_the_others():
    body = f"{WORDS} <lb/>cha<lb/>ritas est <lb/>recti<lb/>tudo volun<lb/>tatis <lb/>de<lb/>us"
    assert read(body) == f"{WORDS} charitas est rectitudo voluntatis deus"


def test_line_breaks_that_merely_lack_a_space_still_part_words():
    body = f"{WORDS} <lb/>into in<lb/>to est<lb/>et potest<lb/>charitas <lb/>et<lb/>est"
    assert read(body) == f"{WORDS} into in to est et potest charitas et est"


def test_a_column_parts_words_where_the_edition_marks_those_that_run_on():
    column = '<milestone unit="column"/>'
    assert read(f'po<lb break="no"/>test vraḥ{column}thama') == "potest vraḥ thama"
    assert read(f"{WORDS} est{column}et potest{column}est et{column}et").count(" ") == 11


def test_a_column_may_fall_inside_a_word():
    assert read("acti<cb/>ve") == "active"
    assert read('active po<lb break="no"/>test acti<cb/>ve') == "active potest active"


def test_words_behind_dita_keys_are_said_to_be_missing():
    topic = "<concept><conbody><p>It ships with {}.</p></conbody></concept>"
    (notice,) = docsim_xml.load(topic.format('<keyword keyref="gradle"/>')).notices
    assert '<keyword keyref="gradle"/>' in notice.text
    assert not docsim_xml.load(topic.format('<xref keyref="g">Gradle</xref>')).notices
