"""A collation on a screen or two."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text
from rich.tree import Tree

from docsim_xml.collate.stemma.stemma import Branch
from docsim_xml.collate.tradition import Tradition
from docsim_xml.errors import some
from docsim_xml.output.collation import summary
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, safe, shown_table

_MOST_VARIANTS = 12
_MOST_GROUNDS = 2
_MOST_IN_A_TREE = 30
"""Witnesses; with the lost copies they take up to twice as many lines."""
_MOST_SIGLA = 10


def shown_collation(tradition: Tradition) -> RenderableType:
    opening = Group(
        safe(summary.headline(tradition), "bold"), *map(safe, summary.findings(tradition)),
        "", *_stemma(tradition), "",
    )  # fmt: skip
    return Screenful(lambda most: Group(opening, *_variants(tradition, most)), _MOST_VARIANTS)


def _stemma(tradition: Tradition) -> Iterator[RenderableType]:
    stemma = tradition.stemma
    yield safe(summary.rooting(stemma), "bold")
    if len(stemma.top.witnesses) > _MOST_IN_A_TREE:
        yield safe("It is too large for the screen: write it with -o stemma.pdf or -o page.html.")
    elif len(stemma.top.witnesses) > 2:
        yield _tree(tradition, stemma.top)
        yield safe(
            "○ is a lost copy. A branch has its support, then its reading : the rest's (row).",
            "dim",
        )
    yield from map(safe, summary.cautions(stemma))


def _tree(tradition: Tradition, branch: Branch) -> Tree:
    label = Text.assemble(safe(branch.name or "○", "bold"), no_wrap=True, overflow="ellipsis")
    if branch.support is not None:
        label.append(f" {branch.support:.0%}")
    if branch.variants:
        label.append(f"  {summary.tally(tradition, branch)}", "dim")
    if branch.children or branch.support is not None:
        label += safe("  " + "; ".join(map(str, summary.grounds(tradition, branch, _MOST_GROUNDS))))
    tree = Tree(label)
    tree.children = [_tree(tradition, child) for child in branch.children]
    return tree


def _variants(tradition: Tradition, most: int) -> Iterator[RenderableType]:
    numbers = [n for n, each in enumerate(tradition.variations) if each.is_substantive]
    rows = []
    for variant in map(tradition.variant, numbers[:most]):
        readings = [
            f"{summary.worded(variant, number)}  {some(each.witnesses, _MOST_SIGLA)}"
            for number, each in enumerate(variant.readings)
        ]
        rows.append((variant.row, readings[0], "\n".join(readings[1:])))
    if rows:
        yield shown_table(Table(("row", "most have", "others have"), rows))
    if len(numbers) > len(rows):
        more = len(numbers) - len(rows)
        yield safe(f"… and {more:,} more. For the whole table, give -o with .html, .xlsx or .csv.")
