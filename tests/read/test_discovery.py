"""Nothing that might be a document is passed over in silence."""

import os
from pathlib import PureWindowsPath

import pytest
from samples import texts, zipped

import docsim_xml
from docsim_xml import DocsimError, UsageError
from docsim_xml.errors import UnreadableError
from docsim_xml.features.word_lists import LANGUAGES
from docsim_xml.read.sandbox import Sandbox


def skipped(source):
    return {each.file.rpartition("/")[2]: each.cause for each in docsim_xml.load(source).skipped}


def test_a_linked_subfolder_is_named_unless_it_is_read_anyway(write, link):
    folder, other = write({"a.xml": "<p>a</p>"}), write({"b.xml": "<p>b</p>"}, "other")
    link(folder / "away", other)
    link(folder / "loop", folder)
    assert skipped(folder) == {"away": "it is a link to a folder elsewhere; give it as a path too"}
    assert texts([folder, folder / "away"], strict=True) == {"a": "a", "b": "b"}


def test_an_unreadable_subfolder_is_named(write, monkeypatch):
    folder, scandir = write({"a.xml": "<p>a</p>", "shut/b.xml": "<p>b</p>"}), os.scandir

    def refusing(path):
        if str(path).endswith("shut"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert skipped(folder) == {"shut": "the folder cannot be opened: Permission denied"}
    with pytest.raises(DocsimError, match="shut"):
        docsim_xml.load(folder, strict=True)


def test_a_zip_in_a_zip_is_named(write):
    folder = write({"z.zip": zipped({"a.xml": "<p>a</p>", "in.zip": zipped({"b.xml": "<p/>"})})})
    assert skipped(folder) == {"in.zip": "it is a zip inside a zip; unzip the outer one"}


def test_a_tools_file_is_known_by_its_root(write):
    files = {
        "catalog.xml": "<?xml version='1.0'?><TEI><text>books</text></TEI>",
        "dtd/catalog.xml": "<catalog/>",
        "build.xml": "<project><echo>ant</echo></project>",
        "mets.xml": '<mets xmlns="http://www.loc.gov/METS/"><name>scan</name></mets>',
        "song.MEI": """<mei xmlns="http://www.music-encoding.org/ns/mei"><meiHead>about</meiHead>
            <music><note><verse><syl>la</syl></verse></note></music></mei>""",
    }
    assert texts(write(files)) == {"catalog": "books", "song": "la"}
    assert texts(write({"build.xml": "<project/>", "a.txt": "a"}, "plain")) == {"a": "a"}


def test_a_pattern_that_no_shell_expanded(write):
    folder = write(dict.fromkeys(["a.xml", "b.xml", "c.tei"], "<p>x</p>"), "poems [new]")
    assert list(texts(f"{folder}/*.xml")) == ["a", "b"]
    with pytest.raises(DocsimError, match="There is no file"):
        texts(f"{folder}/*.html")


@pytest.mark.parametrize(
    ("reference", "is_reached"),
    [
        ("part.xml", True),
        ("file://SERVER/texts/plays/part.xml", True),
        ("//server/other/part.xml", False),
        ("file:////elsewhere/texts/part.xml", False),
    ],
)
def test_only_the_share_that_was_given_is_reached(monkeypatch, reference, is_reached):
    monkeypatch.setattr(Sandbox, "_read", lambda _, path, __: (path, b""))
    sandbox, base = (
        Sandbox([PureWindowsPath(r"\\server\texts\plays")]),
        "file://server/texts/plays/a",
    )
    if is_reached:
        assert sandbox.fetch(reference, base)[0].lower() == "//server/texts/plays/part.xml"
    else:
        with pytest.raises(UnreadableError, match="nothing is fetched from the network"):
            sandbox.fetch(reference, base)


def test_stop_lists_and_stemmers_share_their_languages():
    import Stemmer
    import stopwordsiso

    assert stopwordsiso.langs() <= set(LANGUAGES.values())
    assert {each for each in Stemmer.algorithms() if "porter" not in each} <= LANGUAGES.keys()
    for language in ("Turkish", "tr"):
        options = {"transform": "words", "stop_words": language, "stem": language}
        assert docsim_xml.count_features("<p>ve kitaplar</p>", **options).counts == {"kitap": 1}
    with pytest.raises(UsageError, match=r"language 'latin'\. Try: arabic"):
        docsim_xml.count_features("<p>arma</p>", transform="words", stem="latin")
