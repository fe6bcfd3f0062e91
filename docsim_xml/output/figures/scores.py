"""Scores in falling order, which show whether a gap parts the related from the unrelated."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from docsim_xml.errors import DocsimError, counted
from docsim_xml.output.figures.axes import Scale, grid_across
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import Legend, corpus_notes, figure_of, mark_sample
from docsim_xml.output.figures.lettering import CENTRE, LINE, shorten, width_of
from docsim_xml.output.figures.palette import INK, QUIET_INK, RULE, Mark, group_colours
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Scene,
    Shape,
    Text,
    marker,
    polyline,
    rectangle,
    software,
)
from docsim_xml.output.figures.subject import Floats, Style, Subject

_BARS_UP_TO = 40
_GAP_SHADE = "#ececec"
_RANKS_SHOWN = 1500


def draw_scores(subject: Subject, style: Style) -> Figure:
    """The score of every pair of distinct documents, by whether the two share a group."""
    similarity, group = subject.similarity, subject.group_of_row
    if len(similarity) < 2:
        raise DocsimError(
            "There are no scores to rank: this recipe cannot tell the documents apart."
        )
    within, between = [], []
    for row in range(len(similarity) - 1):
        same = (group[row + 1 :] == group[row]) & (group[row] >= 0)
        within.append(similarity[row, row + 1 :][same])
        between.append(similarity[row, row + 1 :][~same])
    kinds = [np.sort(np.concatenate(scores))[::-1] for scores in (within, between)]
    ranked = np.sort(np.concatenate(kinds))[::-1]
    marks = [
        Mark("circle", INK if style.greyscale else group_colours(0).node),
        Mark("diamond", "#8c8c8c" if style.greyscale else group_colours(1).node),
    ]
    parted = all(map(len, kinds)) and kinds[0][-1] > kinds[1][0]
    gap = len(kinds[0]) if parted else _widest_gap(ranked)
    items, bottom = _curve(ranked, gap, kinds, marks, style)
    legend = Legend(style, 0, bottom)
    meanings = (f"{m} ({len(k):,})" for m, k in zip(("in one group", "others"), kinds, strict=True))
    legend.samples("Pairs", map(mark_sample, meanings, marks))
    notes = [*corpus_notes(subject), *_gap_note(ranked, gap)]
    legend.notes(notes)
    method = "The similarity of each pair of distinct documents, highest first."
    return figure_of("Ranked scores", subject, items, legend, [method, *notes])


def draw_ranking(
    query: str,
    names: Sequence[str],
    scores: Sequence[float],
    recipe: str,
    recipe_toml: str,
    style: Style,
    skipped: int = 0,
) -> Figure:
    """A bar for each of the documents most like a query, the best first."""
    if not len(names):
        raise DocsimError("There are no scores to rank: the search found no document.")
    order = np.argsort(-np.asarray(scores), kind="stable")[:_BARS_UP_TO]
    ranked = np.asarray(scores, dtype=float)[order]
    shown = [names[place] for place in order]
    name_width = min(max(map(width_of, shown)), 0.42 * style.page_width)
    scale = Scale(0, 1, MARGIN + name_width + 4, style.page_width - MARGIN - 24)
    pitch, top = LINE + 1.5, MARGIN + LINE + 4
    gap = _widest_gap(ranked)
    bottom = top + pitch * len(order)
    heading = shorten(f"Most like {query}", style.page_width - 2 * MARGIN, bold=True)
    items: list[Item] = [Text(complex(MARGIN, MARGIN + 8), heading, bold=True)]
    if gap:
        band = rectangle(scale(ranked[gap]), top, scale(ranked[gap - 1]), bottom)
        items.append(Shape(band, _GAP_SHADE, kind="gap"))
    items += grid_across(scale, top, bottom, "Similarity")
    colours = group_colours(0, style.greyscale)
    for line, (name, score) in enumerate(zip(shown, ranked.tolist(), strict=True)):
        y = top + pitch * (line + 0.5)
        bar = rectangle(scale.start, y - 3.2, scale(score), y + 3.2)
        items += [
            Shape(bar, colours.rim if 0 < gap <= line else colours.node, kind="bar", tip=name),
            Text(
                complex(scale.start - 4, y + CENTRE), shorten(name, name_width), "end", kind="name"
            ),
            Text(complex(style.page_width - MARGIN, y + CENTRE), f"{score:.2f}", "end"),
        ]
    notes = [f"Recipe: {recipe}.", *_gap_note(ranked, gap)]
    if len(names) > len(order):
        notes.append(f"The best {len(order)} of {len(names):,} are shown.")
    if skipped:
        notes.append(f"{counted(skipped, 'file')} skipped.")
    legend = Legend(style, 0, bottom + 30)
    legend.notes(notes)
    alt = f"Bar chart of similarity to {query}. The best is {shown[0]}, at {ranked[0]:.2f}."
    caption = " ".join([f"Documents by similarity to {query}.", *notes, f"Made with {software()}."])
    words = "Ranked scores", alt, caption, recipe_toml
    return Figure(Scene(style.page_width, 0, legend.bottom, [*items, *legend.items], *words))


def _widest_gap(ranked: Floats) -> int:
    """How many scores lie above the widest gap; 0 if it is too narrow to mean anything."""
    drops = -np.diff(ranked)
    return int(drops.argmax()) + 1 if len(drops) and drops.max() >= 0.02 else 0


def _gap_note(ranked: Floats, gap: int) -> Iterator[str]:
    if gap:
        yield (
            f"The shaded gap lies after rank {gap:,}, "
            f"from {ranked[gap - 1]:.2f} down to {ranked[gap]:.2f}."
        )


def _curve(
    ranked: Floats, gap: int, kinds: Sequence[Floats], marks: Sequence[Mark], style: Style
) -> tuple[list[Item], float]:
    """Rank runs on a logarithmic scale, since the few related pairs are the ones to be seen."""
    top = MARGIN + LINE + 8
    bottom = top + min(0.62 * style.page_width, 0.25 * style.page_width + 95)
    left, right = MARGIN + 20, style.page_width - MARGIN - 4
    across = Scale(0, math.log10(max(len(ranked), 2)), left + 6, right - 3)
    up = Scale(min(math.floor(ranked[-1] * 10) / 10, 0.9), 1, bottom, top)
    items: list[Item] = [
        Text(complex(MARGIN, MARGIN + 8), "Similarity"),
        Text(complex((left + right) / 2, bottom + 25), "Rank of the pair", "middle"),
    ]
    if gap:
        band = rectangle(left, up(ranked[gap - 1]), right, up(ranked[gap]))
        items.append(Shape(band, _GAP_SHADE, kind="gap"))
    for value in up.ticks(16):
        ends = complex(left, up(value)), complex(right, up(value))
        items.append(Shape(polyline(ends), None, RULE, 0.4))
        items.append(Text(ends[0] - 3 + CENTRE * 1j, f"{value:g}", "end", QUIET_INK))
    taken = 0.0
    for rank in (f * 10**k for k in range(10) for f in ((1, 2, 5) if across.high < 2.5 else (1,))):
        x, half = across(math.log10(rank)), width_of(f"{rank:,}") / 2
        if rank <= len(ranked) and taken < x - half and x + half <= style.page_width - 1:
            items.append(
                Shape(polyline([complex(x, top), complex(x, bottom + 4)]), None, RULE, 0.4)
            )
            items.append(Text(complex(x, bottom + 13), f"{rank:,}", "middle", QUIET_INK))
            taken = x + half + 4
    radius = 2.2 if len(ranked) < 200 else 1.4
    for scores, others, mark in [(kinds[1], kinds[0], marks[1]), (kinds[0], kinds[1], marks[0])]:
        if len(scores):
            own = np.unique(np.geomspace(1, len(scores), _RANKS_SHOWN).round().astype(int))
            own = np.union1d(own, np.linspace(1, len(scores), _RANKS_SHOWN).astype(int))
            # Among equal scores, pairs in one group rank first.
            ahead = np.searchsorted(
                -others, -scores[own - 1], "left" if mark is marks[0] else "right"
            )
            ranks = own + ahead
            spots = zip(np.log10(ranks).tolist(), scores[own - 1].tolist(), strict=True)
            seen = {(round(across(x) * 2), round(up(y) * 2)): None for x, y in spots}
            items += [marker(mark, complex(x, y) / 2, radius, "pair") for x, y in seen]
    return items, bottom + 33
