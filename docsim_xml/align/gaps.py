"""Filling the gaps of a chain, in close to linear time however long or repetitive they are."""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import cdist

from docsim_xml.align.anchors import anchors
from docsim_xml.align.chains import in_order
from docsim_xml.align.runs import Alignment, Run, gaps_between, joined, runs_of, shifted
from docsim_xml.align.sides import Side

_SHORT = 60
"""Up to so many items, a plain longest common subsequence does not stray."""
_WINDOW = 2000
"""Items aligned at once where there is no anchor. Time grows with its square."""
_DEEPEST = 4
"""How often gaps are searched for anchors of their own; it bounds the time on hostile input."""

ALIKE = 0.65
"""The least Indel similarity of two spellings of one item. 'Lights' and 'lit' just have it."""
_FEW_ITEMS, _ALIKE_GAP = 4, 0.55
"""Among more items some look alike by chance, so the two sides must also be so alike as wholes."""
_MOST_PAIRS_TRIED = 2500
"""A gap of over 50 items a side has been rewritten, not respelled."""


def equal_runs(a: list[int], b: list[int], chain: Sequence[Run] = (), depth: int = 0) -> list[Run]:
    """Runs of equal items, in order, that include those of the `chain`."""
    found: list[Run] = []
    for left, right in gaps_between(chain, Run(0, 0), Run(len(a), len(b))):
        i, j = left.a_end, left.b_end
        if i < right.a and j < right.b:
            found += shifted(_within_gap(a[i : right.a], b[j : right.b], depth), i, j)
        found.append(right)
    return joined(found)


def _within_gap(a: list[int], b: list[int], depth: int) -> list[Run]:
    if a == b:
        return [Run(0, 0, len(a))]
    if max(len(a), len(b)) > _SHORT and depth < _DEEPEST:
        # A phrase that is common in the whole may be rare in this gap.
        chain = in_order(runs_of(anchors(np.array(a), np.array(b))))
        if chain:
            return equal_runs(a, b, chain, depth + 1)
    if len(a) * len(b) <= _SHORT * _WINDOW:
        return [Run(*block) for block in Indel.editops(a, b).as_matching_blocks()]
    return list(_windowed(a, b))


def _windowed(a: list[int], b: list[int]) -> Iterator[Run]:
    """Align a window at a time, and keep the half of each that its end cannot have bent."""
    i = j = 0
    while i < len(a) and j < len(b):
        is_last = i + _WINDOW >= len(a) and j + _WINDOW >= len(b)
        kept = _WINDOW if is_last else _WINDOW // 2
        edits = Levenshtein.editops(a[i : i + _WINDOW], b[j : j + _WINDOW])
        a_reached = b_reached = 0
        for here, there, size in edits.as_matching_blocks():
            room = kept - max(here, there)
            if room <= 0:
                break
            size = min(size, room)
            yield Run(i + here, j + there, size)
            a_reached, b_reached = here + size, there + size
        unpaired = kept - max(a_reached, b_reached)
        i, j = i + a_reached + unpaired, j + b_reached + unpaired


def with_respelled(alignment: Alignment, a: Side, b: Side) -> Alignment:
    """Also pair the items that are spelt alike, in the short gaps between runs."""
    found = []
    for left, right in alignment.gaps():
        i, j = left.a_end, left.b_end
        if 1 < (right.a - i) * (right.b - j) <= _MOST_PAIRS_TRIED:
            alike = _alike(a.spellings[i : right.a], b.spellings[j : right.b])
            found += in_order(shifted(alike, i, j))
        found.append(right)
    return alignment._replace(runs=joined(found))


def _alike(ours: Sequence[str], theirs: Sequence[str]) -> Iterator[Run]:
    """Each item with the one most like it, unless it is a part of that one: barn yard, barnyard."""
    likeness = Indel.normalized_similarity
    are_many = min(len(ours), len(theirs)) > _FEW_ITEMS
    if are_many and likeness(" ".join(ours), " ".join(theirs)) < _ALIKE_GAP:
        return
    scores = cdist(ours, theirs, scorer=likeness, dtype=np.float64)
    taken = set()
    for here, there in enumerate(scores.argmax(axis=1).tolist()):
        score = scores[here, there]
        if score < ALIKE or there in taken or score < scores[:, there].max():
            continue
        rivals = [likeness(each, theirs[there]) for each in _compounds(ours, here)]
        rivals += [likeness(ours[here], each) for each in _compounds(theirs, there)]
        if score >= max(rivals):
            taken.add(there)
            yield Run(here, there, 1)


def _compounds(spellings: Sequence[str], item: int) -> tuple[str, str]:
    """An item joined to the one before it, and to the one after."""
    return "".join(spellings[max(0, item - 1) : item + 1]), "".join(spellings[item : item + 2])
