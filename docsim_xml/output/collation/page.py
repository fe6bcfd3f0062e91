"""The table of a collation, under its stemma, as one HTML file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docsim_xml.collate.table import LOST
from docsim_xml.collate.tradition import Tradition
from docsim_xml.output.collation import summary
from docsim_xml.output.collation.figure import draw_stemma
from docsim_xml.output.figures.lettering import SIZE, width_of
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.svg import to_svg
from docsim_xml.output.pages import VARIANTS, render

_MOST_GROUNDS = 25
_SERIF_ALLOWANCE = 1.25  # The widest bold serif, DejaVu's, against the figures' Arial.


class Row(NamedTuple):
    number: int
    kind: str
    """The greatest difference in it: variant, spelling or same."""
    cells: list[tuple[str, str]]
    """Each witness's classes and text."""


def page(tradition: Tradition) -> str:
    table = tradition.table
    return render(
        "collation/page.html.jinja",
        VARIANTS,
        headline=summary.headline(tradition),
        findings=summary.findings(tradition),
        figure=to_svg(draw_stemma(tradition.stemma, Style()).scene),
        grounds=list(_grounds(tradition)),
        has_moves=bool(table.transpositions),
        names=sorted(table.names),
        widths=[_column_ems({table.names[each], *table.cells[each]}) for each in table.by_name],
        rows=_rows(tradition),
    )


def _column_ems(texts: Iterable[str]) -> float:
    """Given this, a browser can lay out the rows in view without measuring all the others."""
    return round(_SERIF_ALLOWANCE * max(map(width_of, texts)) / SIZE, 1)


def _grounds(tradition: Tradition) -> Iterator[tuple[str, list[summary.Ground]]]:
    stemma = tradition.stemma
    for branch in stemma.top.walk():
        if branch.variants:
            support = "" if branch.support is None else f"support {branch.support:.0%}; "
            title = f"{', '.join(branch.witnesses)}: {support}{summary.tally(tradition, branch)}"
            yield title, summary.grounds(tradition, branch, _MOST_GROUNDS)
    for witness, branch, numbers in stemma.contaminations:
        variants = map(tradition.variant, numbers[:_MOST_GROUNDS])
        title = f"{witness}, where it reads with {', '.join(branch.witnesses)}"
        yield title, [summary.ground(each, [witness]) for each in variants]


def _rows(tradition: Tradition) -> Iterator[Row]:
    """A row for each place. A transposed word stands with those that it answers to."""
    table, readings, order = tradition.table, tradition.readings, tradition.table.by_name
    moved = {(witness, word) for witness, words, _ in table.transpositions for word in words}
    matrices = (
        each[order].T.tolist() for each in (table.places, readings.readings, readings.written)
    )
    for row, words, classes, forms in zip(table.row_of_place.tolist(), *matrices, strict=True):
        attested = Counter(each for each in zip(classes, forms, strict=True) if each[0] != LOST)
        usual = max(
            attested, default=None, key=lambda each: (classes.count(each[0]), attested[each])
        )
        cells, kinds = [], set()
        for witness, word, reading, form in zip(order, words, classes, forms, strict=True):
            if reading == LOST or not usual:
                kind = "lost"
            else:
                kind = "variant" if reading != usual[0] else "spelling" if form != usual[1] else ""
            kinds.add(kind)
            kind += " moved" * ((witness, word) in moved)
            cells.append((kind.strip(), table.cells[witness][word]))
        greatest = next((each for each in ("variant", "spelling") if each in kinds), "same")
        yield Row(row + 1, greatest, cells)
