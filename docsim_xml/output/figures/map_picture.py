"""Draws the map: shaded groups, links, nodes, names and the legend."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np

from docsim_xml.errors import counted
from docsim_xml.output.figures import palette
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.geometry import cut_around, hull
from docsim_xml.output.figures.legend import Legend, Sample, figure_of, mark_sample
from docsim_xml.output.figures.links import LinkStyle, link_styles
from docsim_xml.output.figures.map_words import map_method, map_notes
from docsim_xml.output.figures.naming import key_room, name_map
from docsim_xml.output.figures.palette import GroupColours, Mark
from docsim_xml.output.figures.scene import MARGIN, Item, Shape, marker, polygon, polyline
from docsim_xml.output.figures.similarity_map import SimilarityMap
from docsim_xml.output.figures.subject import Floats, Points

_NAMES_IN_A_TIP = 30
_TIPS_UP_TO = 1000  # links
_THINNEST = 0.25  # points; presses lose thinner lines


def draw_map(chart: SimilarityMap) -> Figure:
    subject, style = chart.subject, chart.style
    # Colour means one thing at a time: the label if there are labels, else the group.
    plain_groups = style.greyscale or subject.labels is not None
    colours = {n: palette.group_colours(n, plain_groups) for n in range(-1, len(subject.groups))}
    hulls = _hulls(chart)
    naming = name_map(chart, hulls, colours)
    marks, meanings = _node_marks(chart, colours)
    board = naming.board
    items: list[Item] = [
        *(Shape(polygon(h), colours[n].shade, kind="group") for n, h in hulls.items()),
        *(Shape(_rim(h, board.boxes), None, colours[n].rim, 0.4) for n, h in hulls.items()),
        *_links(chart, board.boxes),
        *_nodes(chart, marks),
        *(Shape(polyline(ends), None, "#666666", 0.3, kind="leader") for ends in board.leaders),
        *(_ring(chart, node) for node in naming.chosen or ()),
        *board.texts,
    ]
    heights = np.concatenate(
        [
            chart.places.imag - 1.4 * chart.radii,
            chart.places.imag + 1.4 * chart.radii,
            board.boxes[:, 1::2].ravel(),
            *(outline.imag for outline in hulls.values()),
        ]
    )
    top = math.floor(heights.min() - MARGIN)
    legend = Legend(style, top, heights.max() + 8)
    notes = map_notes(chart)
    if chart.links:
        legend.samples("Similarity", _link_samples(chart))
    if meanings:
        legend.samples("Labels", meanings)
    legend.key(naming.key, key_room(chart))
    if naming.chosen is not None:
        notes.append("The table of groups names every document.")
    legend.groups_and_notes(subject, notes, colour=not plain_groups)
    return figure_of("Similarity map", subject, items, legend, map_method(chart))


def _hulls(chart: SimilarityMap) -> dict[int, Points]:
    if chart.subject.node_is_group or len(chart.members) == 1 or not chart.subject.has_groups:
        return {}
    padding = np.clip(1.7 * chart.radii.min(), 2, 5)
    return {
        number: hull(
            chart.places[chart.group == number], chart.radii[chart.group == number] + padding
        )
        for number in np.unique(chart.group[chart.group >= 0]).tolist()
    }


def _rim(outline: Points, boxes: Floats) -> str:
    """The outline, broken where it would pass through a label."""
    runs: list[list[complex]] = []
    for start, end in chain.from_iterable(cut_around(outline, np.roll(outline, -1), boxes)):
        if not runs or abs(runs[-1][-1] - start) > 0.01:
            runs.append([start])
        runs[-1].append(end)
    return "".join(map(polyline, runs))


def _node_marks(
    chart: SimilarityMap, colours: dict[int, GroupColours]
) -> tuple[list[Mark], list[Sample]]:
    """Each node's mark, and what the marks mean if they show labels."""
    labels = chart.subject.labels
    if labels is None:
        return [Mark("circle", colours[group].node) for group in chart.group.tolist()], []
    known = palette.label_marks(labels, chart.style.greyscale)

    def mark_of(documents: Sequence[int]) -> Mark:
        found = {label for document in documents if (label := labels[document])}
        if len(found) > 1:
            return palette.MIXED_LABELS
        return known.get(found.pop(), palette.OTHER_LABEL) if found else palette.NO_LABEL

    marks = [mark_of(documents) for documents in chart.members]
    meanings = [
        *known.items(),
        (counted(len(set(filter(None, labels))) - len(known), "other"), palette.OTHER_LABEL),
        ("mixed", palette.MIXED_LABELS),
        ("none", palette.NO_LABEL),
    ]
    return marks, [mark_sample(meaning, mark) for meaning, mark in meanings if mark in marks]


def _nodes(chart: SimilarityMap, marks: Sequence[Mark]) -> Iterator[Shape]:
    subject = chart.subject
    nodes = zip(chart.members, marks, chart.places.tolist(), chart.radii.tolist(), strict=True)
    for documents, mark, place, radius in nodes:
        tip = [subject.names[document] for document in documents[:_NAMES_IN_A_TIP]]
        if len(documents) > _NAMES_IN_A_TIP:
            tip.append(f"and {len(documents) - _NAMES_IN_A_TIP:,} more")
        if mark == palette.MIXED_LABELS and subject.labels:
            counts = Counter(subject.labels[document] or "none" for document in documents)
            tip.append(", ".join(f"{label}: {count}" for label, count in counts.most_common()))
            yield marker(Mark("circle", palette.WHITE), place, radius)
        yield marker(mark, place, radius, "node", "\n".join(tip))


def _ring(chart: SimilarityMap, node: int) -> Shape:
    """Singles out a named node among nameless ones."""
    disc = marker(Mark("circle", palette.INK), chart.places[node], chart.radii[node] + 1)
    return Shape(disc.path, None, palette.INK, 0.45)


def _strokes(
    chart: SimilarityMap, look: LinkStyle, path: str, kind: str, tip: str = ""
) -> list[Shape]:
    """Lines grow thinner with the nodes, in the legend too."""
    scale = min(1.0, 0.2 + float(chart.radii.min()) / 3.3)
    if len(chart.links) > 6 * len(chart.members):
        scale *= 0.6
    scale = max(scale, _THINNEST / 0.65)
    dash = tuple(length * max(scale, 0.7) for length in look.dash)
    line = Shape(path, None, look.colour, look.width * scale, dash, f"{kind} {look.name}", tip)
    if look.name == "red" and chart.style.greyscale:
        double = line._replace(stroke="#000000", width=1.1 * scale + 1)
        return [double, Shape(path, None, palette.WHITE, 0.4 * scale + 0.5)]
    return [line]


def _links(chart: SimilarityMap, boxes: Floats) -> Iterator[Shape]:
    """Each link is broken where it would pass through a label."""
    looks, names = link_styles(chart.style.thresholds), chart.subject.name_of
    pieces = cut_around(*chart.link_ends, boxes + np.array([-1.2, -0.6, 1.2, 0.6]))
    for (a, b, similarity, style), its_pieces in zip(chart.links, pieces, strict=True):
        tip = ""
        if len(chart.links) <= _TIPS_UP_TO:
            tip = f"{names(chart.members[a])}\n{names(chart.members[b])}\n{similarity:.3f}"
        yield from _strokes(chart, looks[style], "".join(map(polyline, its_pieces)), "edge", tip)


def _link_samples(chart: SimilarityMap) -> list[Sample]:
    def line(look: LinkStyle, at: complex) -> list[Shape]:
        return _strokes(chart, look, polyline([at, at + 15]), "sample")

    looks = link_styles(chart.style.thresholds)
    return [Sample(look.meaning, 15, partial(line, look)) for look in looks]
