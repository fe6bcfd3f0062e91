"""Similar pairs as the terminal shows them."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from docsim_xml.errors import counted, shortened, some
from docsim_xml.model import Document
from docsim_xml.output.terminal import safe
from docsim_xml.scoring.pairs import Digest
from docsim_xml.text.reading import reading_text

EXCERPT = 160
"""So many characters of a unit are shown."""
_NAMED_COPIES = 4


def shown_digest(
    digest: Digest, documents: Sequence[Document], wanted: str, text_length: int | None
) -> RenderableType:
    """The findings side by side, with so many characters of text, or with None all of it."""
    title = safe(f"{counted(digest.pairs, 'pair')} {wanted}", "bold")
    if not digest.findings:
        return Group(title, Text("Try a lower --min, or --top 1 for each document's nearest."))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, leading=text_length != 0)
    table.add_column("similarity", justify="right", min_width=10)
    for side in "ab":
        table.add_column(side, overflow="fold", max_width=72)
    for finding in digest.findings:
        a, b = ([documents[each] for each in side] for side in finding[:2])
        if b:
            sides = _side(a, text_length), _side(b, text_length)
        elif len(a) == 2:
            sides = _side(a[:1], text_length), _side(a[1:], text_length)
        else:
            sides = _side(a[:1], text_length), _copies(a)
        table.add_row(f"{finding.similarity:.3f}", *sides)
    about = []
    if digest.identical:
        about.append(f"Of identical documents: {digest.identical:,}; each family is shown once.")
    if not digest.is_whole:
        about.append(f"The {len(digest.findings)} that share most follow; -o FILE.csv has all.")
    return Group(title, *map(Text, about), table)


def _side(identical: Sequence[Document], text_length: int | None) -> Text:
    first = identical[0]
    lines = [safe(first.shown_name, "bold"), safe(f"{first.file}:{first.line}", "dim")]
    if len(identical) > 1:
        lines.append(_copies(identical))
    if text_length != 0:
        text = reading_text(first)
        lines.append(safe(text if text_length is None else shortened(text, text_length)))
    return Text("\n").join(lines)


def _copies(identical: Sequence[Document]) -> Text:
    others = some((each.shown_name for each in identical[1:]), _NAMED_COPIES)
    return safe(f"{len(identical):,} identical, also {others}", "italic")
