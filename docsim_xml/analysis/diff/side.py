"""The words of two witnesses as numbers, and the pairs among them that are beyond doubt."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.diff.conventions import BLOCK, Types, outline
from docsim_xml.analysis.diff.sequences import (
    Run,
    anchors,
    items_of,
    rare_partners,
    runs_of,
)
from docsim_xml.analysis.diff.witness import Witness
from docsim_xml.arrays import Ints

_SURELY_KIN = 8
"""So many equal words in a row are no accident."""


class Side(NamedTuple):
    """A witness's words as the alignment sees them."""

    outlines: list[str]
    numbers: list[int]
    """Equal where the outlines are."""
    gaps: list[str]
    blocks: list[int]
    """The first word of each block, and then the number of words."""


def sides(exemplar: Witness, transcript: Witness, types: Types) -> tuple[Side, Side]:
    outlines = {word: outline(types.key(word)) for word in {*exemplar.words, *transcript.words}}
    by_outline = {each: number for number, each in enumerate(sorted(set(outlines.values())))}

    def side(witness: Witness) -> Side:
        found = list(map(outlines.__getitem__, witness.words))
        blocks = [word for word, gap in enumerate(witness.gaps) if BLOCK in gap]
        return Side(found, list(map(by_outline.__getitem__, found)), witness.gaps, blocks)

    return side(exemplar), side(transcript)


def seeds(a: Side, b: Side, x: Ints, y: Ints) -> list[Run]:
    """Sure pairs, in any order: the blocks, and then the phrases, that `x` and `y` share."""
    partners = anchors(x, y)
    ours, theirs = (
        np.array([hash(tuple(items[i:j])) for i, j in pairwise(side.blocks)], np.int64)
        for items, side in ((x.tolist(), a), (y.tolist(), b))
    )
    same = [
        Run(a.blocks[here], b.blocks[there], a.blocks[here + 1] - a.blocks[here])
        for here, there in enumerate(rare_partners(ours, theirs, most=1)[0].tolist())
        if there >= 0
    ]
    words, others = items_of(same)
    partners[np.isin(partners, others)] = -1
    partners[words] = others
    return runs_of(partners)


def is_whole(run: Run, a: Side, b: Side) -> bool:
    """Whether a run is of whole blocks on both sides."""
    edges = a.gaps[run.a], a.gaps[run.a_end], b.gaps[run.b], b.gaps[run.b_end]
    return all(BLOCK in gap for gap in edges)


def is_sure(run: Run, a: Side, b: Side) -> bool:
    return run.size >= _SURELY_KIN or is_whole(run, a, b)


def ends_of(a: Side, b: Side) -> tuple[Run, Run]:
    return Run(0, 0, 0), Run(len(a.numbers), len(b.numbers), 0)
