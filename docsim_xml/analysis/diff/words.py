"""Which word of the transcript answers to which of the exemplar, as a reader would pair them."""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from docsim_xml.analysis.diff.chance import without_chance
from docsim_xml.analysis.diff.conventions import BLOCK
from docsim_xml.analysis.diff.sequences import (
    Run,
    aligned,
    gaps_between,
    in_order,
    items_of,
    joined,
)
from docsim_xml.analysis.diff.side import Side, ends_of, is_sure, seeds

_LONGEST_SLIDE = 100
_ALIKE = 0.65
_ALIKE_STRETCH = 0.55
_MOST_PAIRS_TRIED = 2500


def pair_in_order(a: Side, b: Side) -> list[Run]:
    """The words that answer to each other without having moved."""
    if a.numbers == b.numbers:
        return joined([Run(0, 0, len(a.numbers))])
    x, y = np.array(a.numbers, np.int64), np.array(b.numbers, np.int64)
    sure = seeds(a, b, x, y)
    fixed = in_order(sure)
    # Keep what has plainly moved from being paired, by chance, with what took its place.
    strays = set(sure).difference(fixed)
    here, there = items_of([run for run in strays if is_sure(run, a, b)])
    x[here], y[there] = len(x) + len(y), len(x) + len(y) + 1
    runs = _slid(aligned(x.tolist(), y.tolist(), fixed), a, b)
    return without_chance(with_respelled(runs, a, b, *ends_of(a, b)), a, b)


def _slid(runs: list[Run], a: Side, b: Side) -> list[Run]:
    """Where a passage on one side alone could be placed in several ways, choose the natural one."""
    start, end = ends_of(a, b)
    done = [start]
    for right in [*runs, end]:
        left = done.pop()
        if left.b_end == right.b:
            shift = _best_shift(left, right, a, b)
        elif left.a_end == right.a:
            flipped = (Run(run.b, run.a, run.size) for run in (left, right))
            shift = _best_shift(next(flipped), next(flipped), b, a)
        else:
            shift = 0
        if left.size + shift or not done:
            done.append(Run(left.a, left.b, left.size + shift))
        done.append(Run(right.a + shift, right.b + shift, right.size - shift))
    return joined(done)


def _best_shift(left: Run, right: Run, longer: Side, other: Side) -> int:
    """How far to move the words between two runs, which `longer` alone has."""
    numbers, gaps, i, j = longer.numbers, longer.gaps, left.a_end, right.a
    back = on = 0
    while back < min(left.size, _LONGEST_SLIDE) and numbers[i - back - 1] == numbers[j - back - 1]:
        back += 1
    while on < min(right.size, _LONGEST_SLIDE) and numbers[i + on] == numbers[j + on]:
        on += 1
    if not back and not on:
        return 0
    scores, agreed = {}, 0
    for shift in range(-back, on + 1):
        first, last, facing = gaps[i + shift], gaps[j + shift], other.gaps[right.b + shift]
        closes_a_gap = (shift < 0 and -shift == left.size and left.a + left.b > 0) or (
            shift > 0
            and shift == right.size
            and right.a_end + right.b_end < len(numbers) + len(other.numbers)
        )
        agreed -= last == facing
        scores[shift] = (
            2 * (agreed + (facing in (first, last)))
            + _pause(first)
            + _pause(last)
            + 5 * closes_a_gap
        )
        agreed += first == facing
    return max(scores, key=lambda shift: (scores[shift], shift))


def _pause(gap: str) -> int:
    return 4 if BLOCK in gap else 0 if not gap.strip() else 1 if "," in gap else 2


def with_respelled(runs: Sequence[Run], a: Side, b: Side, start: Run, end: Run) -> list[Run]:
    """Also pair the words that look alike, in the short stretches between runs."""
    found = []
    for left, right in gaps_between(runs, start, end):
        i, j = left.a_end, left.b_end
        if 1 < (right.a - i) * (right.b - j) <= _MOST_PAIRS_TRIED:
            alike = _alike(a.outlines[i : right.a], b.outlines[j : right.b])
            found += in_order([Run(i + x, j + y, 1) for x, y in alike])
        found.append(right)
    return joined(found)


def _alike(here: list[str], there: list[str]) -> Iterator[tuple[int, int]]:
    """Each word with the one most like it, unless it is a part of that one: barn yard, barnyard."""
    likeness = Indel.normalized_similarity
    if (
        min(len(here), len(there)) > 4
        and likeness(" ".join(here), " ".join(there)) < _ALIKE_STRETCH
    ):
        return
    scores = cdist(here, there, scorer=likeness, dtype=np.float64)
    taken = set()
    for x, y in enumerate(scores.argmax(axis=1).tolist()):
        if (score := scores[x, y]) >= _ALIKE and y not in taken:
            longer = [(each, there[y]) for each in _with_neighbour(here, x)]
            longer += [(here[x], each) for each in _with_neighbour(there, y)]
            if score >= scores[:, y].max() and all(likeness(*each) <= score for each in longer):
                taken.add(y)
                yield x, y


def _with_neighbour(words: list[str], word: int) -> tuple[str, str]:
    return "".join(words[max(0, word - 1) : word + 1]), "".join(words[word : word + 2])
