"""Documents and stylesheets stay inside their folders, offline, and within the limits."""

import http.server
import subprocess
import sys
import threading
import zipfile

import pytest
from samples import tei, texts, zipped

import docsim_xml
from docsim_xml import DocsimError
from docsim_xml.read import limits

XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'
XSL = '<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" {}>{}</xsl:stylesheet>'
OUTSIDE = {
    "a.xml": "<p>private</p>",
    "a.dtd": '<!ENTITY e "private">',
    "a.xsl": XSL.format("", '<xsl:template match="/"><p>private</p></xsl:template>'),
}


@pytest.fixture(scope="module")
def server():
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def handle(self):
            requests.append(self.client_address)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}", requests
        listening.shutdown()


@pytest.fixture(params=["relative", "absolute", "file", "link", "http"])
def elsewhere(request, write, server, link):
    """An address, for a document in corpus/, of a place that it may not read."""
    outside = write(OUTSIDE, "outside")
    folder = write({"good.xml": "<p>good</p>"})
    if request.param == "link":
        link(folder / "link", outside)
    places = {
        "relative": "../outside",
        "absolute": outside.as_posix(),
        "file": outside.as_uri(),
        "link": "link",
    }
    yield places.get(request.param, server[0])
    assert server[1] == []


DOCUMENTS = [
    '<!DOCTYPE p [<!ENTITY e SYSTEM "{}/a.xml">]><p>&e;</p>',
    '<!DOCTYPE p SYSTEM "{}/a.dtd"><p>&e;</p>',
    '<!DOCTYPE p [<!ENTITY % d SYSTEM "{}/a.dtd"> %d;]><p>&e;</p>',
    f'<p {XI}><xi:include href="{{}}/a.xml"/></p>',
    f'<p {XI}><xi:include href="{{}}/a.xml" parse="text"><xi:fallback/></xi:include></p>',
]


def test_documents_reach_nothing_outside(write, elsewhere):
    folder = write({f"{n}.xml": each.format(elsewhere) for n, each in enumerate(DOCUMENTS)})
    assert texts(folder) == {"good": "good"}
    assert len(docsim_xml.load(folder).skipped) == len(DOCUMENTS) + (elsewhere == "link")


def test_the_same_documents_do_reach_what_is_inside(write):
    write(OUTSIDE, "corpus/inside")
    folder = write({f"{n}.xml": each.format("inside") for n, each in enumerate(DOCUMENTS)})
    assert ["private" in text for text in texts(folder).values()] == [True] * len(DOCUMENTS)


STYLESHEETS = [
    '<xsl:import href="{}/a.xsl"/>',
    '<xsl:include href="{}/a.xsl"/>',
    """<xsl:template match="/"><p><xsl:value-of select="document('{}/a.xml')"/></p></xsl:template>""",
]


@pytest.mark.parametrize("body", STYLESHEETS)
def test_stylesheets_reach_nothing_outside(write, elsewhere, body):
    folder = write({"s.xsl": XSL.format("", body.format(elsewhere))})
    with pytest.raises(DocsimError, match="stylesheet"):
        texts(folder, xslt=folder / "s.xsl")


@pytest.mark.parametrize("body", STYLESHEETS)
def test_stylesheets_do_reach_what_is_beside_them(write, body):
    beside = write(OUTSIDE | {"s.xsl": XSL.format("", body.format("."))}, "styles")
    assert texts(write({"a.xml": "<p/>"}), xslt=beside / "s.xsl") == {"a": "private"}


def test_stylesheets_write_nothing(write, tmp_path):
    body = f'<xsl:template match="/"><e:document href="{tmp_path}/made"><p/></e:document></xsl:template>'
    extension = 'xmlns:e="http://exslt.org/common" extension-element-prefixes="e"'
    folder = write({"s.xsl": XSL.format(extension, body), "a.xml": "<p/>"})
    with pytest.raises(DocsimError, match="stylesheet"):
        texts(folder, xslt=folder / "s.xsl")
    assert not (tmp_path / "made").exists()


def too_large(folder):
    with (folder / "a.xml").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)


def zip_bomb(folder):
    with (
        zipfile.ZipFile(folder / "a.docx", "w", zipfile.ZIP_DEFLATED) as package,
        package.open("word/document.xml", "w") as member,
    ):
        member.writelines([b"<p>", *[b"<a/>" * 250_000] * 60, b"</p>"])


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
PAST_THE_LIMITS = {
    "over the limit of 500 MB": too_large,
    "unzips to over": zip_bomb,
    "nested over 500": {"a.xml": "<a>" * 501 + "</a>" * 501},
    "nested over 500 deep": {"a.xml": "<a>" * 100_000 + "</a>" * 100_000},
    "are nested over 500": {"a.html": "<div>" * 5000 + "lost"},
    "entities expand": {"a.xml": f'<!DOCTYPE p [<!ENTITY e0 "ha">{LAUGHS}]><p>&e10;</p>'},
    "its entities expand": {
        "a.xml": f'<!DOCTYPE p [<!ENTITY e "{"a" * 99_999}">]><p>{"&e;" * 99_999}</p>'
    },
    "includes itself": {"a.xml": f'<p {XI}><xi:include href="a.xml"/></p>'},
    "multiply past": {"a.xml": f'<p {XI}><xi:include href="0.part"/></p>', "9.part": "<p>ha</p>"}
    | {
        f"{n}.part": f"<p {XI}>" + f'<xi:include href="{n + 1}.part"/>' * 10 + "</p>"
        for n in range(9)
    },
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("message", PAST_THE_LIMITS)
def test_input_past_a_limit_is_refused_under_a_memory_cap(write, message):
    make = PAST_THE_LIMITS[message]
    folder = write({".keep": ""} if callable(make) else make)
    if callable(make):
        make(folder)
    capped = (
        "import resource as r; r.setrlimit(r.RLIMIT_AS, (2**30, 2**30)); import docsim_xml.__main__"
    )
    done = subprocess.run(
        [sys.executable, "-c", capped, "features", folder],
        capture_output=True,
        text=True,
        timeout=20,
    )
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_input_at_the_limits_is_read(write):
    deep = "<a>" * limits.DEPTH + "x" + "</a>" * limits.DEPTH
    found = texts(write({"deep.xml": deep, "long.xml": tei(f"<p>{'a' * 11_000_000}</p>")}))
    assert [len(text) for text in found.values()] == [1, 11_000_000]
    assert texts(write({"z.zip": zipped({"a.xml": deep})}, "other"), unit="a") == {"z/a#1": "x"}
