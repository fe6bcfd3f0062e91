"""Every score as a shade, with rows and columns in cluster order."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from docsim_xml.arrays import Floats
from docsim_xml.output.figures.axes import LABEL_GAP, NAMES_SHARE, scale_start
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.legend import ABOVE_LEGEND, Legend, Sample, corpus_notes, figure_of
from docsim_xml.output.figures.lettering import CENTRE, LINE, shorten, width_of
from docsim_xml.output.figures.palette import INK, WHITE
from docsim_xml.output.figures.scene import MARGIN, Item, Raster, Shape, Text, rectangle
from docsim_xml.output.figures.subject import Style, Subject
from docsim_xml.output.figures.tree import Tree

# Each ramp darkens steadily, so it reads the same without colour.
_BLUES = [(255, 255, 255), (205, 229, 240), (120, 184, 216), (38, 120, 178), (10, 40, 95)]
_GREYS = [(255, 255, 255), (20, 20, 20)]
_PIXELS = 1000  # viewers blur a smaller picture, and a press shows no more
_PAGE_SHARE = 0.72  # of its height; the rest is the legend's
_DARK = 0.6  # Past this share of the ramp, a score is written in white.
_FRAME = "#999999"

# Lengths in points.
_WIDEST_CELL = 34
_NARROWEST_NAMES = 60  # Cut shorter, names no longer tell rows apart.
_FRAME_LINE = 0.4
_BOX_LINE_BETWEEN, _BOX_LINE_SHARE = (0.25, 0.7), 1 / 20  # A small box has a thin line.
_EDGED_FROM, _EDGE = 8, 2.5  # A white edge, so many lines wide, shows a box on dark cells.
_RAMP_LENGTH, _RAMP_HEIGHT, _RAMP_STEPS = 96, 6, 24


def draw_heatmap(subject: Subject, style: Style) -> Figure:
    """A row and a column for each distinct document; rows are named while there is room."""
    tree = Tree(subject)
    tips = tree.tips(tree.root)
    # An outlier may hang in the midst of a group's branch; it is listed after the groups.
    places = {group: place for place, group in enumerate(tree.group[row] for row in tips)}
    order = sorted(tips, key=lambda row: (tree.group[row] < 0, places[tree.group[row]]))
    size, page = len(order), style.page_width - 2 * MARGIN
    scores = _in_order(subject.similarity, order)
    low = scale_start(scores.min())

    names = [subject.name_of(subject.rows[row]) for row in order] if size < page / LINE else []
    longest = max(map(width_of, names), default=0)
    gutter = min(longest, NAMES_SHARE * page, page - LABEL_GAP - LINE * size) + LABEL_GAP
    if not names or gutter < min(longest, _NARROWEST_NAMES):
        names, gutter = [], width_of(str(len(subject.groups)), bold=True) + LABEL_GAP
    cell = min((page - gutter) / size, _WIDEST_CELL, _PAGE_SHARE * style.page_height / size)
    side = cell * size
    corner = complex(MARGIN + gutter + (page - gutter - side) / 2, MARGIN + LINE + 1)

    zoom = max(1, _PIXELS // len(scores))
    pixels = _shade((scores - low) / (1 - low), style).repeat(zoom, axis=0).repeat(zoom, axis=1)
    items: list[Item] = [Raster(corner, side, pixels), _square(corner, side, _FRAME, _FRAME_LINE)]
    items += _groups([tree.group[row] for row in order], corner, cell, not names)
    for row, name in enumerate(names):
        at = corner + complex(-LABEL_GAP, (row + 0.5) * cell + CENTRE)
        items.append(Text(at, shorten(name, gutter - LABEL_GAP + 0.01), "end", kind="name"))
    if cell >= width_of("0.00") + LABEL_GAP:
        for (row, column), score in np.ndenumerate(scores):
            at = corner + complex(column + 0.5, row + 0.5) * cell + CENTRE * 1j
            colour = WHITE if (score - low) / (1 - low) > _DARK else INK
            items.append(Text(at, f"{score:.2f}", "middle", colour))

    legend = Legend(style, corner.imag + side + ABOVE_LEGEND)
    legend.samples("Similarity", [_ramp(low, style)])
    notes = [*corpus_notes(subject), "Rows and columns are in the same order; groups are boxed."]
    if len(scores) < size:
        notes.append("Neighbouring rows are averaged.")
    legend.groups_and_notes(subject, notes)
    method = "Each cell's shade is the similarity of two documents, in cluster order."
    return figure_of("Heat map", subject, items, legend, [method, *notes])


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


def _groups(groups: Sequence[int], corner: complex, cell: float, at_left: bool) -> Iterator[Item]:
    """A box round each group, with its number above, and at the left, where there is room."""
    start, taken = 0.0, -np.inf
    for group, rows in groupby(groups):
        side = cell * len(list(rows))
        number, middle = str(group + 1), start + side / 2
        half = max(width_of(number, bold=True) + LABEL_GAP, LINE) / 2
        if group >= 0:
            width = float(np.clip(_BOX_LINE_SHARE * side, *_BOX_LINE_BETWEEN))
            if side > _EDGED_FROM:
                yield _square(corner + start * (1 + 1j), side, WHITE, _EDGE * width)
            yield _square(corner + start * (1 + 1j), side, INK, width)
            if taken <= middle - half and middle + half <= cell * len(groups) + MARGIN:
                taken = middle + half
                yield Text(corner + middle - LABEL_GAP * 1j, number, "middle", bold=True)
                if at_left:
                    yield Text(
                        corner - LABEL_GAP + (middle + CENTRE) * 1j, number, "end", bold=True
                    )
        start += side


def _ramp(low: float, style: Style) -> Sample:
    steps, length, label = _RAMP_STEPS, _RAMP_LENGTH, f"{low:g}"
    indent = width_of(label) + LABEL_GAP

    def draw(at: complex) -> Iterator[Item]:
        yield Text(at + CENTRE * 1j, label, kind="legend")
        left, top = at.real + indent, at.imag - _RAMP_HEIGHT / 2
        bottom = top + _RAMP_HEIGHT
        for step, shade in enumerate(_shade(np.linspace(0, 1, steps), style)):
            path = rectangle(left + length * step / steps, top, left + length, bottom)
            yield Shape(path, "#" + shade.tobytes().hex())
        yield Shape(rectangle(left, top, left + length, bottom), None, _FRAME, _FRAME_LINE)

    return Sample("1", indent + length, draw)
