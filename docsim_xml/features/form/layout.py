"""The features of a play's or a prose work's form."""

from collections import Counter
from itertools import groupby, pairwise
from math import ceil

from docsim_xml.features.form.ranges import Placed, Ranges
from docsim_xml.verse.outline import Passage
from docsim_xml.verse.shape import Shape

_SPOKEN_LINES = Ranges("spoken line of {} letters", 1.5, 3, least=6, most=38)
"""Pentameters and all longer lines count alike, as lines for declaiming."""
_SPEECHES = Ranges("speech of {} characters", 4.5, 8)
_PARAGRAPHS = Ranges("paragraph of {} characters", 4.5, 8)
_DIVISIONS = Ranges("{} divisions", 8, 8)
_EXTENTS = Ranges("{} characters in all", 8, 8)
_PROSE_PER_LINE = 1000
"""So many characters of prose weigh as one verse line: a few songs change a play's kind."""


def proportions(shape: Shape) -> Placed:
    """A feature for each hundredth of the text."""
    sizes: Counter[str] = Counter()
    for passage in shape.passages:
        sizes[_described(passage, shape)] += len(passage.text)
    for kind, size in sizes.items():
        yield 0, [f"per cent of the text that is {kind}"] * round(100 * size / sizes.total())


def dramatic_verse(shape: Shape) -> Placed:
    """Line lengths tell sung verse from declaimed, and both from none."""
    if shape.is_play:
        for line in shape.passages:
            if line.kind == "verse":
                yield line.node, _SPOKEN_LINES(sum(map(str.isalpha, line.text)))
        yield 0, ["spoken prose"] * ceil(shape.sizes["prose"] / _PROSE_PER_LINE)


def passage_lengths(shape: Shape) -> Placed:
    ranges = _SPEECHES if shape.is_play else _PARAGRAPHS
    return ((node, ranges(size)) for node, size in passage_sizes(shape))


def succession(shape: Shape) -> Placed:
    if shape.is_play or shape.is_prose:
        turns = groupby(shape.passages, lambda each: (_described(each, shape), each.speech))
        kinds = [(next(run).node, kind) for (kind, _), run in turns]
        for (node, before), (_, after) in pairwise([*kinds, (0, "the end")]):
            yield node, [f"{before}, then {after}"]


def divisions(shape: Shape) -> Placed:
    if shape.is_play or shape.is_prose:
        yield 0, _DIVISIONS(shape.divisions) + _EXTENTS(shape.sizes.total())


def passage_sizes(shape: Shape) -> list[tuple[int, int]]:
    """The node and the characters of each speech of a play, or each paragraph of prose."""
    sizes: Counter[int] = Counter()
    for kind, text, node, _, speech in shape.passages:
        if shape.is_play and speech is not None and kind != "stage":
            sizes[speech] += len(text)
        elif shape.is_prose and kind == "prose":
            sizes[node] += len(text)
    return list(sizes.items())


def _described(passage: Passage, shape: Shape) -> str:
    if passage.kind == "stage":
        return "stage direction"
    return f"spoken {passage.kind}" if shape.is_play else passage.kind
