"""The results of a search as bars."""

from collections.abc import Sequence

import numpy as np

from docsim_xml.errors import DocsimError, counted
from docsim_xml.output.figures.axes import AXIS_HEIGHT, LABEL_GAP, NAMES_SHARE, Scale, grid_across
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import Legend
from docsim_xml.output.figures.lettering import ASCENT, CENTRE, LINE, shorten, width_of
from docsim_xml.output.figures.palette import group_colours
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Shape,
    Text,
    rectangle,
)
from docsim_xml.output.figures.scores import GAP_SHADE, gap_note, widest_gap
from docsim_xml.output.figures.style import Style

_BARS_UP_TO = 40  # Any page holds so many.
_PITCH, _HALF_BAR, _SCORE_COLUMN = LINE + 1.5, 3.2, 24  # points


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
    name_width = min(max(map(width_of, shown)), NAMES_SHARE * style.page_width)
    scale = Scale(0, 1, MARGIN + name_width + LABEL_GAP, style.page_width - MARGIN - _SCORE_COLUMN)
    top = MARGIN + LINE + LABEL_GAP
    gap = widest_gap(ranked)
    bottom = top + _PITCH * len(order)
    heading = shorten(f"Most like {query}", style.page_width - 2 * MARGIN, bold=True)
    items: list[Item] = [Text(complex(MARGIN, MARGIN + ASCENT), heading, bold=True)]
    if gap:
        band = rectangle(scale(ranked[gap]), top, scale(ranked[gap - 1]), bottom)
        items.append(Shape(band, GAP_SHADE, kind="gap"))
    items += grid_across(scale, top, bottom, "Similarity")
    colours = group_colours(0, style.greyscale)
    for line, (name, score) in enumerate(zip(shown, ranked.tolist(), strict=True)):
        y = top + _PITCH * (line + 0.5)
        bar = rectangle(scale.start, y - _HALF_BAR, scale(score), y + _HALF_BAR)
        colour, baseline = colours.rim if 0 < gap <= line else colours.node, 1j * (y + CENTRE)
        items += [
            Shape(bar, colour, kind="bar", tip=name),
            Text(scale.start - LABEL_GAP + baseline, shorten(name, name_width), "end", kind="name"),
            Text(style.page_width - MARGIN + baseline, f"{score:.2f}", "end"),
        ]
    notes = [f"Recipe: {recipe}.", *gap_note(ranked, gap)]
    if len(names) > len(order):
        notes.append(f"The best {len(order)} of {len(names):,} are shown.")
    if skipped:
        notes.append(f"{counted(skipped, 'file')} skipped.")
    legend = Legend(style, bottom + AXIS_HEIGHT)
    legend.notes(notes)
    alt = f"Bar chart of similarity to {query}. The best is {shown[0]}, at {ranked[0]:.2f}."
    caption = [f"Documents by similarity to {query}.", *notes]
    return legend.figure(items, "Ranked scores", alt, caption, recipe_toml)
