"""What two documents, A and B, share and do not share, as the terminal shows it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from rich.console import Group, RenderableType

from docsim_xml.errors import shortened
from docsim_xml.explain.explanation import Edit, Explanation, Score
from docsim_xml.explain.features import Feature
from docsim_xml.explain.passages import Passage
from docsim_xml.output.tables import Table
from docsim_xml.output.terminal import Screenful, safe, shown_table
from docsim_xml.recipe.options import Recipe

_MOST_SHOWN = 6
FEATURES_WANTED = _MOST_SHOWN + 1
"""One more than are shown, to tell whether there are more."""
_LINES_SHOWN, _EDITS_SHOWN, _LONGEST_FEATURE = 3, 40, 70
_WHERE = {(True, True): "both", (True, False): "A only", (False, True): "B only"}


def shown_comparison(
    names: Sequence[str],
    recipes: Sequence[Recipe],
    scores: Sequence[Score],
    explanations: Iterable[Explanation],
) -> RenderableType:
    """The score under each recipe, and below them the evidence."""
    explained = list(explanations)
    most = _EDITS_SHOWN if any(each.edits for each in explained) else _MOST_SHOWN
    return Screenful(partial(_view, names, recipes, scores, explained), most)


def _view(
    names: Sequence[str],
    recipes: Sequence[Recipe],
    scores: Sequence[Score],
    explanations: Iterable[Explanation],
    most: int,
) -> RenderableType:
    tables = [_score_table(recipes, scores)]
    for explanation in explanations:
        if explanation.parts and len(recipes) == 1:
            rows = [(f.transform, f"{f.weight:g}", s.similarity) for f, s in explanation.parts]
            table = Table(("family", "weight", "similarity"), rows)
            tables.append(shown_table(table, "The weighted mean of"))
        tables += _evidence_tables(explanation, most)
    sides = (safe(f"{side}: {name}", "bold") for side, name in zip("AB", names, strict=True))
    return Group(*sides, *(part for table in tables for part in ("", table)))


def in_common(brief: Explanation) -> str:
    """A brief explanation, for a table's cell. A source line, where one is given, is of B."""
    phrases = [f"“{passage}” (line {passage.line_b})" for passage in brief.passages or ()]
    phrases += [trait.a for trait in brief.traits or () if trait.a]
    for features in (brief.features or {}).values():
        phrases += [shortened(each.feature) for each in features]
    return ", ".join(phrases)


def _score_table(recipes: Sequence[Recipe], scores: Sequence[Score]) -> RenderableType:
    columns = {
        "recipe": [each.recipe for each in scores],
        "similarity": ["none" if s is None else f"{s:.6f}" for _, s, _ in scores],
        "distance": ["" if d is None else f"{d:.8g}" for _, _, d in scores],
        "asks": ["".join(each.description.partition("?")[:2]) for each in recipes],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    return shown_table(Table(list(columns), zip(*columns.values(), strict=True)))


def _evidence_tables(explanation: Explanation, most: int) -> Iterator[RenderableType]:
    if explanation.traits is not None:
        yield shown_table(Table(("", "A", "B"), explanation.traits), "Form")
    if explanation.passages is not None:
        yield _passage_table(explanation.passages, most)
    if explanation.edits is not None:
        yield _edit_table(explanation.edits, most)
    for transform, features in (explanation.features or {}).items():
        yield _feature_table(features, transform, most)


def _feature_table(features: Iterable[Feature], transform: str, most: int) -> RenderableType:
    rows = (
        (
            (f.count_a > 0, f.count_b > 0),
            [_short(f.feature), _places(f.count_a, f.lines_a), _places(f.count_b, f.lines_b)],
        )
        for f in features
    )
    header = ("in", "feature", "times in A", "times in B")
    return shown_table(_by_side(header, rows, most), f"Features under {transform}, commonest first")


def _passage_table(passages: Iterable[Passage], most: int) -> RenderableType:
    rows = (
        ((p.line_a is not None, p.line_b is not None), [str(p), len(p.words), p.line_a, p.line_b])
        for p in passages
    )
    header = ("in", "passage", "words", "line in A", "line in B")
    return shown_table(_by_side(header, rows, most), "Wording, longest first")


def _edit_table(edits: Sequence[Edit], most: int) -> RenderableType:
    rows = [(e.operation, _short(e.old), e.line_a, _short(e.new), e.line_b) for e in edits]
    title = "The edits that turn A into B"
    if len(rows) > most:
        title += f" (the first {most}; -o FILE.json has all)"
    return shown_table(Table(("edit", "A", "line", "B", "line"), rows), title, most)


def _short(feature: str) -> str:
    return shortened(feature, _LONGEST_FEATURE)


def _places(count: int, lines: Sequence[int]) -> str:
    if not lines:
        return f"{count:,}" if count else ""
    listed = ", ".join(map(str, lines[:_LINES_SHOWN])) + "…" * (len(lines) > _LINES_SHOWN)
    return f"{count:,} (line{'s' * (len(lines) > 1)} {listed})"


def _by_side(
    header: Sequence[str], rows: Iterable[tuple[tuple[bool, bool], list[Any]]], most: int
) -> Table:
    """The first few rows of those in both, in A only and in B only."""
    sides, most = defaultdict(list), min(most, _MOST_SHOWN)
    for side, row in rows:
        sides[side].append(row)
    shown = []
    for side, where in _WHERE.items():
        blank = [None] * (len(header) - 2)
        found = sides[side][:most] or [["(none)", *blank]]
        found += [["…", *blank]] * (len(sides[side]) > most)
        shown += [["" if number else where, *row] for number, row in enumerate(found)]
    return Table(header, shown)
