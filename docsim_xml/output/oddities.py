"""Findings as lines that an editor can open, and as a table."""

from collections.abc import Iterator, Sequence

from rich.segment import Segment, Segments
from rich.style import Style

from docsim_xml.errors import counted, some
from docsim_xml.explain.slips.findings import Finding
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe

_MOST_PLACES = 500
"""In one cell, which a spreadsheet limits. The JSON has all."""
_CHARACTERS_A_PLACE = 60


def findings_table(findings: Sequence[Finding], most: int | None = _MOST_PLACES) -> Table:
    rows = (
        (
            each.document, each.line, each.text, each.kind, each.score, len(each.places), each.file,
            _also(each, most),
        )
        for each in findings
    )  # fmt: skip
    return Table(("document", "line", "finding", "kind", "score", "places", "file", "also"), rows)


def _also(finding: Finding, most: int | None) -> str:
    listed = some(_other_places(finding), most or len(finding.places))
    return listed[: most * _CHARACTERS_A_PLACE] if most else listed


def _other_places(finding: Finding) -> Iterator[str]:
    """A file is named once, before its first line."""
    for before, place in zip(finding.places, finding.places[1:], strict=False):
        yield str(place.line) if place.file == before.file else f"{place.file}:{place.line}"


def shown_findings(
    findings: Sequence[Finding], most: int, for_all: str = "add: -o oddities.csv"
) -> Segments:
    """Never wrapped, since a `file:line:` that is broken opens nothing."""
    parts = []
    for each in findings[:most]:
        parts += [
            Segment(safe(f"{each.file}:{each.line}:").plain, Style(bold=True)),
            Segment(safe(f" {each.text} [{each.score:.0f}]").plain),
            Segment.line(),
        ]
    if len(findings) > most:
        rest = counted(len(findings) - most, "less likely finding")
        parts.append(Segment(f"And {rest}. For all, {for_all}\n"))
    return Segments(parts or [Segment("Nothing departs from the practice of these files.\n")])
