"""What cannot be had refuses a file only where it may be part of the text."""

import pytest

import docsim_xml
from docsim_xml import DocsimError

MISSING = "<include xmlns='http://www.w3.org/2001/XInclude' href='books.xml'/>"


def edition(write, back):
    text = f"<TEI><text><body><p>The rain falls.</p></body><back>{back}</back></text></TEI>"
    return write({"a.xml": text}) / "a.xml"


@pytest.mark.parametrize(
    "back",
    [
        f"<div type='bibliography'><head>Books</head>{MISSING}</div>",
        f"<listBibl>{MISSING}</listBibl>",
        "<note resp='&editor;'>by &editor;</note>",
    ],
)
def test_a_hole_in_what_is_not_read_is_said_and_leaves_no_trace(write, back):
    path = edition(write, back)
    corpus = docsim_xml.load(path)
    assert list(docsim_xml.read_text(path).texts.values()) == ["The rain falls."]
    assert "missing outside the reading text" in str(*corpus.notices)
    assert "\\ufdd0" not in repr(corpus[0].attributes)
    assert "\ufdd0".encode() not in b"".join(corpus[0].texts)


@pytest.mark.parametrize(
    ("back", "options"),
    [
        (MISSING, {}),
        (f"<p><note>n</note>{MISSING}</p>", {}),
        (f"<listBibl>{MISSING}</listBibl>", {"keep": "listBibl"}),
        (f"<listBibl>{MISSING}</listBibl>", {"strict": True}),
        (f"<listApp>{MISSING}</listApp>", {"witness": "all"}),
    ],
)
def test_a_hole_in_what_may_be_read_refuses_the_file(write, back, options):
    with pytest.raises(DocsimError, match=r"it needs books\.xml"):
        docsim_xml.load(edition(write, back), **options)


def test_diff_compares_notes_and_so_needs_them_whole(write):
    path = edition(write, f"<note>{MISSING}</note>")
    with pytest.raises(DocsimError, match=r"it needs books\.xml"):
        docsim_xml.diff(path, path)
