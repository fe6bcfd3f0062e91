"""Scores in falling order, which show whether a gap parts the related from the unrelated."""

import math
from collections.abc import Iterator

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints
from docsim_xml.errors import DocsimError
from docsim_xml.output.figures.axes import (
    AXIS_HEIGHT,
    LABEL_GAP,
    Scale,
    axis_across,
    axis_up,
    scale_start,
)
from docsim_xml.output.figures.corpus_legend import CorpusLegend
from docsim_xml.output.figures.corpus_words import corpus_notes
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import mark_sample
from docsim_xml.output.figures.lettering import ASCENT, LINE, width_of
from docsim_xml.output.figures.palette import GREY, INK, Mark, group_colours
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Shape,
    Text,
    marker,
    rectangle,
)
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.subject import Subject
from docsim_xml.output.figures.wording import ENGLISH, Wording

GAP_SHADE = "#ececec"
_NARROWEST_GAP = 0.02  # of a score; a narrower one means nothing
_RANKS_SHOWN = 1200  # No page has room for more.
_MANY_PAIRS = 200
_FEW_RELATED = 0.1  # of many pairs; an even scale would squeeze so few against the axis

# Lengths in points.
_VALUE_COLUMN, _VALUES_APART = 20, 16
_INSET = 6  # of the first and the last mark
_TALLEST, _HEIGHT, _HEIGHT_SHARE = 0.62, 95, 0.25  # The chart flattens as the page widens.
_RADIUS, _RADIUS_OF_MANY = 2.2, 1.4
_GAP_BLEED = 0.3  # so that the narrowest gap still shows


def draw_scores(subject: Subject, style: Style) -> Figure:
    """The score of every pair of distinct documents, by whether the two share a group."""
    if len(subject.similarity) < 2:
        raise DocsimError(
            "There are no scores to rank: the recipe cannot tell the documents apart."
        )
    related, ranked = _sorted_scores(subject)
    parted = 0 < len(related) < len(ranked) and related[-1] > ranked[len(related)]
    gap = len(related) if parted else widest_gap(ranked[: len(ranked) // 2 + 2])

    width, say = style.page_width, subject.wording
    top, left, right = MARGIN + 2 * LINE, MARGIN + _VALUE_COLUMN, width - MARGIN - LABEL_GAP
    bottom = top + min(_TALLEST * width, _HEIGHT + _HEIGHT_SHARE * width)
    up = Scale(scale_start(ranked[-1]), 1, bottom, top)
    logarithmic = len(ranked) > _MANY_PAIRS / 2 and len(related) < _FEW_RELATED * len(ranked)
    ranks, xs, ticks = _rank_axis(ranked, logarithmic, left + _INSET, right - _INSET)

    items: list[Item] = [Text(complex(MARGIN, MARGIN + ASCENT), say("similarity"))]
    if gap:
        above, below = up(ranked[gap - 1]) - _GAP_BLEED, up(ranked[gap]) + _GAP_BLEED
        items.append(Shape(rectangle(left, above, right, below), GAP_SHADE, kind="gap"))
    items += axis_up({say.number(v): up(v) for v in up.ticks(_VALUES_APART)}, left, right)
    ticks = {
        say.numerals(label): x for label, x in ticks.items() if x + width_of(label) / 2 < width - 1
    }
    items += axis_across(ticks, (left + right) / 2, top, bottom + _RADIUS, say("rank"))

    marks = [
        Mark("diamond", GREY if style.greyscale else group_colours(1).node),
        Mark("circle", INK if style.greyscale else group_colours(0).node),
    ]
    spots = zip(xs, ranked[ranks], _are_related(ranks, related, ranked).tolist(), strict=True)
    # Marks within half a point of each other are drawn once.
    seen = {(round(2 * x), round(2 * up(score)), kind): None for x, score, kind in spots}
    radius = _RADIUS if len(ranked) < _MANY_PAIRS else _RADIUS_OF_MANY
    items += [marker(marks[kind], complex(x, y) / 2, radius, "pair") for x, y, kind in seen]

    legend = CorpusLegend(subject, style, bottom + _RADIUS + AXIS_HEIGHT)
    meanings = (
        say("pairs-in-group", n=len(related)),
        say("other-pairs", n=len(ranked) - len(related)),
    )
    if len(related):
        legend.samples(say("pairs"), map(mark_sample, meanings, reversed(marks)))
    legend.notes([*corpus_notes(subject), *gap_note(ranked, gap, say)])
    notes = [*corpus_notes(subject.in_english), *gap_note(ranked, gap)]
    method = "The similarity of each pair of distinct documents, highest first."
    return legend.finish("scores", items, [method, *notes])


def widest_gap(ranked: Floats) -> int:
    """How many scores lie above the widest gap; 0 if it is too narrow to mean anything."""
    drops = -np.diff(ranked)
    return int(drops.argmax()) + 1 if len(drops) and drops.max() >= _NARROWEST_GAP else 0


def gap_note(ranked: Floats, gap: int, say: Wording = ENGLISH) -> Iterator[str]:
    if gap:
        high, low = (say.number(score, ".2f") for score in ranked[gap - 1 : gap + 1])
        yield say("gap", rank=gap, high=high, low=low)


def _sorted_scores(subject: Subject) -> tuple[Floats, Floats]:
    """The scores of the pairs in one group, and of all pairs, falling."""
    group = subject.group_of_row
    rows = [subject.similarity[row, :row] for row in range(len(group))]
    related = [
        scores[(group[:row] == group[row]) & (group[row] >= 0)] for row, scores in enumerate(rows)
    ]
    return np.sort(np.concatenate(related))[::-1], np.sort(np.concatenate(rows))[::-1]


def _are_related(ranks: Ints, related: Floats, ranked: Floats) -> Flags:
    """Which ranks (from 0) fall to pairs in one group; among equal scores these come first."""
    scores = ranked[ranks]
    higher = len(ranked) - np.searchsorted(ranked[::-1], scores, "right")
    tied = np.searchsorted(related[::-1], scores, "right") - np.searchsorted(related[::-1], scores)
    return np.asarray(ranks - higher < tied)


def _rank_axis(
    ranked: Floats, logarithmic: bool, left: float, right: float
) -> tuple[Ints, list[float], dict[str, float]]:
    """As many ranks (from 0) as can be told apart, their places, and the places of the ticks."""
    count = len(ranked)
    spaced = np.geomspace if logarithmic else np.linspace
    # Where scores fall steeply, a sample by rank alone would show gaps that are not there.
    by_score = count - np.searchsorted(
        ranked[::-1], np.linspace(ranked[-1], ranked[0], _RANKS_SHOWN)
    )
    ranks = np.union1d(spaced(1, count, _RANKS_SHOWN).round().astype(int), by_score.clip(1))
    room = width_of(f"{count:,}") + 2 * LABEL_GAP
    if logarithmic:
        scale = Scale(0, math.log10(count), left, right)
        stride = math.ceil(room / (scale(1) - left))
        ticks = {f"{10**k:,}": scale(k) for k in range(0, int(scale.high) + 1, stride)}
        return ranks - 1, [scale(math.log10(rank)) for rank in ranks], ticks
    scale = Scale(0, count, left, right)
    return ranks - 1, [scale(rank) for rank in ranks.tolist()], scale.whole_ticks(room)
