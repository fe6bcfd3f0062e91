"""Every score as a shade, with rows and columns in cluster order."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Floats
from docsim_xml.errors import DocsimError
from docsim_xml.output.figures.axes import LABEL_GAP, NAMES_SHARE, scale_start
from docsim_xml.output.figures.corpus_legend import CorpusLegend
from docsim_xml.output.figures.corpus_words import corpus_notes
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import ABOVE_LEGEND, Sample, mark_sample
from docsim_xml.output.figures.lettering import CENTRE, LINE, ROUNDING, clean, shorten, width_of
from docsim_xml.output.figures.palette import INK, NEW_ROW, WHITE
from docsim_xml.output.figures.scene import (
    MARGIN,
    Item,
    Raster,
    Shape,
    Text,
    marker,
    polyline,
    rectangle,
)
from docsim_xml.output.figures.style import Style
from docsim_xml.output.figures.subject import Subject
from docsim_xml.output.figures.tree import Tree
from docsim_xml.output.figures.wording import Wording

# Each ramp darkens steadily, so it reads the same without colour.
_BLUES = [(255, 255, 255), (205, 229, 240), (120, 184, 216), (38, 120, 178), (10, 40, 95)]
_GREYS = [(255, 255, 255), (20, 20, 20)]
_PIXELS = 1000  # viewers blur a smaller picture, and a press shows no more
_PAGE_SHARE = 0.72  # of its height; the rest is the legend's
_RAMP_SHARE = 0.3  # of the width, at most, so that it fits beside any heading
_DARK = 0.6  # Past this share of the ramp, a score is written in white.
_FRAME = "#999999"

# Lengths in points.
_WIDEST_CELL = 34
_NARROWEST_NAMES = 60  # Cut shorter, names no longer tell rows apart.
_FRAME_LINE = 0.4
_NEW_COLUMN, _NEW_RADIUS = 8, 2
_LEADER_RUN = 10  # from a chosen name to its row
_BOX_LINE_BETWEEN, _BOX_LINE_SHARE = (0.25, 0.7), 1 / 20  # A small box has a thin line.
_EDGED_FROM, _EDGE = 8, 2.5  # A white edge, so many lines wide, shows a box on dark cells.
_RAMP_LENGTH, _RAMP_HEIGHT, _RAMP_STEPS = 96, 6, 24


def draw_heatmap(subject: Subject, style: Style) -> Figure:
    """A row and a column for each distinct document; rows are named while there is room."""
    tree, say = Tree(subject), subject.wording
    tips = tree.tips(tree.root)
    # An outlier may hang in the midst of a group's branch; it is listed after the groups.
    places = {group: place for place, group in enumerate(tree.group[row] for row in tips)}
    order = sorted(tips, key=lambda row: (tree.group[row] < 0, places[tree.group[row]]))
    size, page = len(order), style.page_width - 2 * MARGIN - _NEW_COLUMN * bool(subject.new)
    members = [subject.rows[row] for row in order]
    scores = _in_order(subject.similarity, order)
    low = scale_start(scores.min())

    names = list(map(subject.name_of, members)) if size < page / LINE else []
    longest = max(map(width_of, names), default=0)
    gutter = min(longest, NAMES_SHARE * page, page - LABEL_GAP - LINE * size) + LABEL_GAP
    if not names or gutter < min(longest, _NARROWEST_NAMES):
        names, gutter = [], width_of(str(len(subject.groups)), bold=True) + LABEL_GAP
    chosen = {} if names else _chosen_names(subject, members, NAMES_SHARE * page)
    if chosen:
        gutter = max(map(width_of, chosen.values())) + _LEADER_RUN + LABEL_GAP
    cell = min((page - gutter) / size, _WIDEST_CELL, _PAGE_SHARE * style.page_height / size)
    side = cell * size
    corner = complex(MARGIN + gutter + (page - gutter - side) / 2, MARGIN + LINE + 1)

    zoom = max(1, _PIXELS // len(scores))
    pixels = _shade((scores - low) / (1 - low), style).repeat(zoom, axis=0).repeat(zoom, axis=1)
    items: list[Item] = [Raster(corner, side, pixels), _square(corner, side, _FRAME, _FRAME_LINE)]
    items += _groups(
        subject, [tree.group[row] for row in order], corner, cell, not (names or chosen)
    )
    items += _pointers(chosen, corner, cell, side)
    for row, documents in enumerate(members):
        if not subject.new.isdisjoint(documents):
            at = corner + complex(side + _NEW_COLUMN / 2, (row + 0.5) * cell)
            items.append(marker(NEW_ROW, at, _NEW_RADIUS, "new"))
    for row, name in enumerate(names):
        at = corner + complex(-LABEL_GAP, (row + 0.5) * cell + CENTRE)
        items.append(Text(at, shorten(name, gutter - LABEL_GAP + ROUNDING), "end", kind="name"))
    if cell >= width_of("0.00") + LABEL_GAP:
        for (row, column), score in np.ndenumerate(scores):
            at = corner + complex(column + 0.5, row + 0.5) * cell + CENTRE * 1j
            colour = WHITE if (score - low) / (1 - low) > _DARK else INK
            items.append(Text(at, say.number(score, ".2f"), "middle", colour))

    legend = CorpusLegend(subject, style, corner.imag + side + ABOVE_LEGEND)
    legend.samples(say("similarity"), [_ramp(low, style, say)])
    legend.new_documents(members, partial(mark_sample, mark=NEW_ROW))
    explained = ["rows-and-columns"] + ["rows-averaged"] * (len(scores) < size)
    notes, english = (corpus_notes(each, explained) for each in (subject, subject.in_english))
    legend.groups_and_notes(notes)
    method = "Each cell's shade is the similarity of two documents, in cluster order."
    return legend.finish("heatmap", items, [method, *english])


def _chosen_names(
    subject: Subject, members: Sequence[Sequence[int]], width: float
) -> dict[int, str]:
    return {
        row: shorten(subject.name_of(documents), width)
        for row, documents in enumerate(members)
        if not subject.chosen.isdisjoint(documents)
    }


def _pointers(names: dict[int, str], corner: complex, cell: float, side: float) -> Iterator[Item]:
    """Names of single rows, moved apart where they would touch, with a line to each row."""
    if len(names) * LINE > side:
        raise DocsimError(f"The heat map has room to name {int(side / LINE)} rows. Raise --width.")
    y = -LINE / 2
    for rank, (row, name) in enumerate(names.items()):
        middle, lowest = (row + 0.5) * cell, side - (len(names) - rank - 0.5) * LINE
        y = min(max(middle, y + LINE), lowest)
        end = corner + complex(-_LEADER_RUN, y)
        yield Shape(polyline([corner + middle * 1j, end]), None, INK, _FRAME_LINE, kind="leader")
        yield Text(end + complex(-LABEL_GAP / 2, CENTRE), name, "end", kind="name")


def _in_order(similarity: Floats, order: Sequence[int]) -> Floats:
    """The matrix in this order, averaged in blocks if it has more rows than the picture."""
    if len(order) <= _PIXELS:
        return similarity[np.ix_(order, order)]
    edges = np.linspace(0, len(order), _PIXELS + 1).astype(int)
    rows = np.array(
        [similarity[block].mean(axis=0) for block in np.split(np.array(order), edges[1:-1])]
    )
    return np.asarray(np.add.reduceat(rows[:, order], edges[:-1], axis=1) / np.diff(edges))


def _shade(shares: Floats, style: Style) -> NDArray[np.uint8]:
    ramp = np.array(_GREYS if style.greyscale else _BLUES)
    stops = np.linspace(0, 255, len(ramp))
    table = np.column_stack([np.interp(np.arange(256), stops, part) for part in ramp.T])
    return np.asarray(table.round().astype(np.uint8)[(shares.clip(0, 1) * 255).round().astype(int)])


def _square(corner: complex, side: float, colour: str, width: float) -> Shape:
    path = rectangle(corner.real, corner.imag, corner.real + side, corner.imag + side)
    return Shape(path, None, colour, width)


def _groups(
    subject: Subject, groups: Sequence[int], corner: complex, cell: float, at_left: bool
) -> Iterator[Item]:
    """A box round each group, with its number above, and at the left, where there is room."""
    start, taken = 0.0, -np.inf
    for group, rows in groupby(groups):
        side = cell * len(list(rows))
        number, middle = subject.number_of(group), start + side / 2
        half = max(width_of(number, bold=True) + LABEL_GAP, LINE) / 2
        if group >= 0:
            width = float(np.clip(_BOX_LINE_SHARE * side, *_BOX_LINE_BETWEEN))
            if side > _EDGED_FROM:
                yield _square(corner + start * (1 + 1j), side, WHITE, _EDGE * width)
            yield _square(corner + start * (1 + 1j), side, INK, width)
            if taken <= middle - half and middle + half <= cell * len(groups) + MARGIN:
                taken = middle + half
                name = clean(subject.group_names.get(group, number))
                above = name if width_of(name, bold=True) + LABEL_GAP < side else number
                if above != number:
                    taken = start + side
                yield Text(corner + middle - LABEL_GAP * 1j, above, "middle", bold=True)
                if at_left:
                    at = corner + complex(-LABEL_GAP, middle + CENTRE)
                    yield Text(at, number, "end", bold=True)
        start += side


def _ramp(low: float, style: Style, say: Wording) -> Sample:
    steps, label = _RAMP_STEPS, say.number(low)
    length = min(_RAMP_LENGTH, _RAMP_SHARE * style.page_width)
    indent = width_of(label) + LABEL_GAP

    def draw(at: complex) -> Iterator[Item]:
        yield Text(at + CENTRE * 1j, label, kind="legend")
        left, top = at.real + indent, at.imag - _RAMP_HEIGHT / 2
        bottom = top + _RAMP_HEIGHT
        for step, shade in enumerate(_shade(np.linspace(0, 1, steps), style)):
            path = rectangle(left + length * step / steps, top, left + length, bottom)
            yield Shape(path, "#" + shade.tobytes().hex())
        yield Shape(rectangle(left, top, left + length, bottom), None, _FRAME, _FRAME_LINE)
        yield Text(
            complex(left + length + LABEL_GAP, at.imag + CENTRE), say.number(1), kind="legend"
        )

    return Sample("", indent + length + LABEL_GAP + width_of(say.number(1)), draw)
