"""What two documents, A and B, share and do not share, as the terminal shows it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import RenderableType

from docsim_xml.analysis.compare import Edit, Feature
from docsim_xml.analysis.passages import Passage
from docsim_xml.errors import shortened
from docsim_xml.features.form.shape import Shape
from docsim_xml.features.form.traits import TOPICS, exact_traits
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import shown_table

MOST_SHOWN = 6
_LINES_SHOWN, _EDITS_SHOWN, _LONGEST_FEATURE = 3, 40, 70
_WHERE = {(True, True): "both", (True, False): "A only", (False, True): "B only"}


def feature_table(features: Iterable[Feature], transform: str) -> RenderableType:
    rows = (
        (
            (f.count_a > 0, f.count_b > 0),
            [_short(f.feature), _places(f.count_a, f.lines_a), _places(f.count_b, f.lines_b)],
        )
        for f in features
    )
    header = ("in", "feature", "times in A", "times in B")
    return shown_table(_by_side(header, rows), f"Features under {transform}, commonest first")


def passage_table(passages: Iterable[Passage]) -> RenderableType:
    rows = (
        ((p.line_a is not None, p.line_b is not None), [str(p), len(p.words), p.line_a, p.line_b])
        for p in passages
    )
    header = ("in", "passage", "words", "line in A", "line in B")
    return shown_table(_by_side(header, rows), "Wording, longest first")


def trait_table(a: Shape, b: Shape) -> RenderableType:
    left, right = exact_traits(a), exact_traits(b)
    rows = [(t, left.get(t), right.get(t)) for t in TOPICS if t in left or t in right]
    return shown_table(Table(("", "A", "B"), rows), "Form")


def edit_table(edits: Sequence[Edit]) -> RenderableType:
    rows = [(e.operation, _short(e.old), e.line_a, _short(e.new), e.line_b) for e in edits]
    title = "The edits that turn A into B"
    if len(rows) > _EDITS_SHOWN:
        title += f" (the first {_EDITS_SHOWN}; -o FILE.json has all)"
    return shown_table(Table(("edit", "A", "line", "B", "line"), rows), title, _EDITS_SHOWN)


def _short(feature: str) -> str:
    return shortened(feature, _LONGEST_FEATURE)


def _places(count: int, lines: Sequence[int]) -> str:
    if not lines:
        return f"{count:,}" if count else ""
    listed = ", ".join(map(str, lines[:_LINES_SHOWN])) + "…" * (len(lines) > _LINES_SHOWN)
    return f"{count:,} (line{'s' * (len(lines) > 1)} {listed})"


def _by_side(header: Sequence[str], rows: Iterable[tuple[tuple[bool, bool], list[Any]]]) -> Table:
    """The first few rows of those in both, in A only and in B only."""
    sides = defaultdict(list)
    for side, row in rows:
        sides[side].append(row)
    shown = []
    for side, where in _WHERE.items():
        blank = [None] * (len(header) - 2)
        found = sides[side][:MOST_SHOWN] or [["(none)", *blank]]
        found += [["…", *blank]] * (len(sides[side]) > MOST_SHOWN)
        shown += [["" if number else where, *row] for number, row in enumerate(found)]
    return Table(header, shown)
