"""What `evaluate` found, in words."""

from collections.abc import Sequence

from rich.console import Group, RenderableType

from docsim_xml.attribution.agreement import SCORES, Agreement
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import safe, shown_table

_KEY = """
ARI: do the groups match the labels? 1 if exactly, about 0 by chance.
nearest: the share of documents whose nearest neighbour has their label.
MAP: mean average precision; 1 if those with a document's label all come before the rest.
A score in brackets is no better than chance: shuffled labels reach it too."""


def shown_ranking(
    ranking: Sequence[Agreement], judged: Sequence[str], labelled: int
) -> RenderableType:
    """`judged` has the label of each document that took part."""
    number = f"a sample of {len(judged):,} of " if len(judged) < labelled else ""
    title = f"Recipes against {len(set(judged))} labels on {number}{labelled:,} documents"
    width = 4 + any(each.unscored for each in ranking)
    header = ("recipe", "ARI", "nearest", "MAP", "no score")[:width]
    rows = [(each.recipe, *_scores(each), each.unscored)[:width] for each in ranking]
    return Group(shown_table(Table(header, rows), title), safe(_KEY))


def _scores(row: Agreement) -> list[str]:
    by_chance = row.no_better_than_chance.split()
    return [
        f"({getattr(row, name):.3f})" if name in by_chance else f" {getattr(row, name):.3f}"
        for name in SCORES
    ]


def sample_notes(judged: int, labelled: int) -> list[str]:
    note = (
        f"The figures are for a sample of {judged:,} of the {labelled:,} labelled documents. "
        f"--sample {labelled} takes all."
    )
    return [note] if judged < labelled else []
