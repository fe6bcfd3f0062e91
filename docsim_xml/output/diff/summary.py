"""What every format says about a comparison as a whole."""

from typing import NamedTuple

from docsim_xml.analysis.diff.difference import Counts

COLUMNS = (
    ("purity", "added"), ("completeness", "omitted"), ("type identity", "changed"),
    ("order", "moved"),
)  # fmt: skip
"""The rule that each field of Counts breaks."""


class Summary(NamedTuple):
    verdict: str
    counts: dict[str, Counts]
    """At each level that was compared."""
    conventions: str
