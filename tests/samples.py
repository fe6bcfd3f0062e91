"""Small documents, and short ways to ask what is seen in them."""

import io
import zipfile

import docsim_xml
from docsim_xml.text.reading import reading_text

TEI_NAMESPACE = "http://www.tei-c.org/ns/1.0"
TRANSFORMS = [
    "m",
    "e",
    "p",
    "siblings",
    "ancestors",
    "descendants",
    "axes",
    "attributes",
    "nodes",
    "tags",
    "words",
    "chars",
]


def tei(body, header="<fileDesc><titleStmt><title>A</title></titleStmt></fileDesc>"):
    return (
        f'<TEI xmlns="{TEI_NAMESPACE}"><teiHeader>{header}</teiHeader>\n'
        f"<text><body>{body}</body></text></TEI>"
    )


def sequence(source, transform="words", **options):
    """A document's features, in order."""
    tokens = docsim_xml.count_features(source, transform=transform, **options).study.tokens[0]
    return [tokens.vocabulary[each] for each in tokens.ids]


def words(source, **options):
    return " ".join(sequence(source, **options))


def texts(source, **options):
    return {each.name: reading_text(each) for each in docsim_xml.load(source, **options)}


def score(a, b, **options):
    return docsim_xml.matrix([a, b], **options).similarity[0, 1]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
