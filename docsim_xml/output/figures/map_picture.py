"""Draws the map: shaded groups, links, nodes, names and the legend."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, starmap

import numpy as np

from docsim_xml.arrays import Floats, Points
from docsim_xml.output.figures import palette
from docsim_xml.output.figures.corpus_legend import CorpusLegend
from docsim_xml.output.figures.figure import Figure
from docsim_xml.output.figures.geometry import cut_around
from docsim_xml.output.figures.legend import ABOVE_LEGEND, Sample, mark_sample
from docsim_xml.output.figures.lettering import LINE, ROUNDING
from docsim_xml.output.figures.links import LinkStyle, link_styles
from docsim_xml.output.figures.map_marks import (
    FRAME_GAP,
    colours_of,
    group_hulls,
    node_marks,
    plain_groups,
)
from docsim_xml.output.figures.map_words import map_method, map_notes
from docsim_xml.output.figures.naming import Naming, key_room, name_map
from docsim_xml.output.figures.palette import Mark
from docsim_xml.output.figures.placing import LINK_CLEARANCE
from docsim_xml.output.figures.scene import Item, Shape, marker, polygon, polyline, rectangle
from docsim_xml.output.figures.similarity_map import SimilarityMap

_NAMES_IN_A_TIP = 30
_TIPS_UP_TO = 1000  # links; more tooltips would only swell the file
_GROUPS_SURE_OF_A_LINE = 6  # A key of names leaves room in the legend for so many.

# Lengths in points.
_LETTERS = np.array([0, 1.2, 0, -0.6])  # the part of a label's box that holds ink
_LEADER, _LEADER_EDGE = 0.35, 1.1  # The white edge lifts a leader line above the links.
_RIM = 0.4
_RING, _RING_GAP = 0.45, 1
_FRAME, _SAMPLE_RADIUS = 0.7, 2
_SAMPLE_LENGTH = 15  # of a link in the legend
_DOUBLE_LINE, _DOUBLE_GAP = (1, 1.1), (0.5, 0.4)  # a fixed width, and one that thins with the rest

# Links grow thinner as nodes grow small and as links grow many.
_FULL_WIDTH_RADIUS, _FULL_WIDTH_LINKS = 2.6, 30
_THINNEST = 0.5  # of a line's full width; a press would lose a thinner one
_SHORTEST_DASH = 0.7  # of its full length


def draw_map(chart: SimilarityMap) -> Figure:
    """The page begins at the same height whatever is written on it, so that no node moves."""
    hulls = group_hulls(chart)
    naming = name_map(chart, hulls)
    marks, meanings = node_marks(chart)
    board = naming.board
    pointed_at = [] if naming.complete else chart.nodes_with(chart.subject.chosen)
    items: list[Item] = [
        *_shades(chart, hulls, board.boxes),
        *_links(chart, board.boxes),
        *_nodes(chart, marks),
        *(Shape(polyline(ends), None, palette.WHITE, _LEADER_EDGE) for ends in board.leaders),
        *(
            Shape(polyline(ends), None, palette.INK, _LEADER, kind="leader")
            for ends in board.leaders
        ),
        *(_ring(chart, node) for node in naming.ringed),
        *(_edge(chart, node, marks[node]) for node in pointed_at),
        *(_frame(chart.places[node], chart.radii[node]) for node in chart.new_nodes),
        *board.texts,
    ]
    depths = [
        chart.places.imag + chart.radii,
        board.boxes[:, -1],
        *(outline.imag for outline in hulls.values()),
    ]
    say = chart.subject.wording
    legend = CorpusLegend(chart.subject, chart.style, np.concatenate(depths).max() + ABOVE_LEGEND)
    if chart.printed_links:
        legend.samples(say("similarity"), _link_samples(chart))
    if meanings:
        heading = say("nodes" if chart.subject.labels is None else "labels")
        legend.samples(heading, starmap(mark_sample, meanings))
    legend.new_documents(chart.members, _frame_sample)
    _add_keys(legend, chart, naming)
    return legend.finish("map", items, map_method(chart))


def _add_keys(legend: CorpusLegend, chart: SimilarityMap, naming: Naming) -> None:
    notes = map_notes(chart)
    if naming.ringed:
        notes.append(legend.wording("ringed"))
    if not naming.complete:
        notes.append(legend.wording("not-all-named"))
    if (unnumbered := len(chart.shaded) + len(chart.unshaded) - naming.board.groups_named) > 0:
        notes.append(legend.wording("unnumbered", n=unnumbered))
    groups_height = LINE * min(len(chart.subject.groups), _GROUPS_SURE_OF_A_LINE)
    legend.key(naming.key, max(key_room(chart), legend.room_above(notes) - groups_height))
    legend.groups_and_notes(notes, colour=not plain_groups(chart))


def _shades(chart: SimilarityMap, hulls: dict[int, Points], boxes: Floats) -> Iterator[Shape]:
    """All the rims lie above all the shades, so that no group hides another."""
    for group, outline in hulls.items():
        yield Shape(polygon(outline), colours_of(chart, group).shade, kind="group")
    for group, outline in hulls.items():
        yield Shape(_rim(outline, boxes + _LETTERS), None, colours_of(chart, group).rim, _RIM)


def _rim(outline: Points, boxes: Floats) -> str:
    """The outline, broken where it would pass through a label."""
    runs: list[list[complex]] = []
    for start, end in chain.from_iterable(cut_around(outline, np.roll(outline, -1), boxes)):
        if not runs or abs(runs[-1][-1] - start) > ROUNDING:
            runs.append([start])
        runs[-1].append(end)
    return "".join(map(polyline, runs))


def _nodes(chart: SimilarityMap, marks: Sequence[Mark]) -> Iterator[Shape]:
    subject = chart.subject
    nodes = zip(chart.members, marks, chart.places.tolist(), chart.radii.tolist(), strict=True)
    for documents, mark, place, radius in nodes:
        tip = [subject.names[document] for document in documents[:_NAMES_IN_A_TIP]]
        if len(documents) > _NAMES_IN_A_TIP:
            tip.append(subject.wording("more", n=len(documents) - _NAMES_IN_A_TIP))
        if mark == palette.MIXED_LABELS and subject.labels:
            counts = Counter(
                subject.labels[document] or subject.wording("no-label") for document in documents
            )
            tip.append(", ".join(f"{label}: {count}" for label, count in counts.most_common()))
            yield marker(Mark("circle", palette.WHITE), place, radius)
        yield marker(mark, place, radius, "node", "\n".join(tip))


def _ring(chart: SimilarityMap, node: int) -> Shape:
    disc = marker(Mark("circle", palette.INK), chart.places[node], chart.radii[node] + _RING_GAP)
    return Shape(disc.path, None, palette.INK, _RING)


def _edge(chart: SimilarityMap, node: int, mark: Mark) -> Shape:
    """Among many small nodes, a leader line alone does not show which is meant."""
    return Shape(
        marker(mark, chart.places[node], chart.radii[node]).path, None, palette.INK, _FRAME
    )


def _frame(at: complex, radius: float, kind: str = "new") -> Shape:
    half = radius + FRAME_GAP
    path = rectangle(at.real - half, at.imag - half, at.real + half, at.imag + half)
    return Shape(path, None, palette.INK, _FRAME, kind=kind)


def _frame_sample(meaning: str) -> Sample:
    half, dot = _SAMPLE_RADIUS + FRAME_GAP, Mark("circle", palette.NEUTRAL.node)

    def draw(at: complex) -> list[Shape]:
        return [marker(dot, at + half, _SAMPLE_RADIUS), _frame(at + half, _SAMPLE_RADIUS, "sample")]

    return Sample(meaning, 2 * half, draw)


def _strokes(
    chart: SimilarityMap, look: LinkStyle, path: str, kind: str, tip: str = ""
) -> list[Shape]:
    for_nodes = float(chart.radii.min()) / _FULL_WIDTH_RADIUS
    for_links = (_FULL_WIDTH_LINKS / len(chart.printed_links)) ** (1 / 4)
    scale = max(_THINNEST, min(1.0, for_nodes, for_links))
    dash = tuple(length * max(scale, _SHORTEST_DASH) for length in look.dash)
    line = Shape(path, None, look.colour, look.width * scale, dash, f"{kind} {look.name}", tip)
    if look.needs_colour and chart.style.greyscale:
        width, gap = (fixed + scale * rest for fixed, rest in (_DOUBLE_LINE, _DOUBLE_GAP))
        return [line._replace(stroke="#000000", width=width), Shape(path, None, palette.WHITE, gap)]
    return [line]


def _links(chart: SimilarityMap, boxes: Floats) -> Iterator[Shape]:
    """Each link is broken where it would pass through a label."""
    looks, names = link_styles(chart.style.thresholds), chart.subject.name_of
    pieces = cut_around(*chart.link_ends, boxes + LINK_CLEARANCE)
    for (a, b, similarity, style), its_pieces in zip(chart.printed_links, pieces, strict=True):
        tip = ""
        if len(chart.printed_links) <= _TIPS_UP_TO:
            tip = f"{names(chart.members[a])}\n{names(chart.members[b])}\n{similarity:.3f}"
        yield from _strokes(chart, looks[style], "".join(map(polyline, its_pieces)), "edge", tip)


def _link_samples(chart: SimilarityMap) -> list[Sample]:
    def line(look: LinkStyle, at: complex) -> list[Shape]:
        return _strokes(chart, look, polyline([at, at + _SAMPLE_LENGTH]), "sample")

    looks, numerals = link_styles(chart.style.thresholds), chart.subject.wording.numerals
    drawn = [looks[style] for style in sorted({link.style for link in chart.printed_links})]
    return [Sample(numerals(look.meaning), _SAMPLE_LENGTH, partial(line, look)) for look in drawn]
