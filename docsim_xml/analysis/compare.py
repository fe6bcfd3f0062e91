"""Two documents: their score, and the features behind it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.candidates import Choice, plain
from docsim_xml.analysis.study import Study
from docsim_xml.arrays import offsets
from docsim_xml.features.extract import extract
from docsim_xml.measures.scorer import Scorer
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family

SEVERAL: tuple[Choice, ...] = (
    *({"recipe": name} for name in ("versions", "topic", "form", "encoding")),
    plain("Js", "words"),
    plain("Jb", "e"),
    plain("Os", "p"),
)
MOST_LINES = 10
_A, _B = np.array([0]), np.array([1])


class Score(NamedTuple):
    recipe: str
    similarity: float | None
    """None where a document has no features."""
    distance: float | None = None
    """For a measure that begins as a distance."""


class Feature(NamedTuple):
    feature: str
    count_a: int
    count_b: int
    lines_a: list[int]
    lines_b: list[int]
    """The first few source lines on which it stands."""


class Edit(NamedTuple):
    operation: str
    old: str
    new: str
    line_a: int | None
    line_b: int | None


def score(studied: Study) -> Score:
    if studied.unscored:
        return Score(str(studied.recipe), None)
    return _score(str(studied.recipe), studied.scorer)


def family_scores(studied: Study) -> Iterator[tuple[Family, Score]]:
    """The score of each family that counts for the two."""
    for family, tokens, scorer in studied.parts:
        if tokens.lengths.all():
            yield family, _score(family.transform, scorer)
        elif tokens.lengths.any() and not family.optional:
            yield family, Score(family.transform, 0.0)


def _score(name: str, scorer: Scorer) -> Score:
    distances = scorer.distances(_A, _B)
    distance = None if distances is None else float(distances[0, 0])
    return Score(name, float(scorer.block(_A, _B)[0, 0]), distance)


def edits(studied: Study) -> list[Edit]:
    """Under a tree edit distance, a shortest list of edits from the first tree to the second."""
    for family, _, scorer in studied.parts:
        if script := getattr(scorer, "script", None):
            located = extract(studied.documents, family, located=True)
            lines, middle = np.asarray(located.lines).tolist(), located.starts[1]
            return [
                Edit(
                    each.operation,
                    each.old,
                    each.new,
                    None if each.a is None else lines[each.a],
                    None if each.b is None else lines[middle + each.b],
                )
                for each in script(0, 1)
            ]
    return []


def features(a: Document, b: Document, family: Family, most: int | None = None) -> list[Feature]:
    """Those in both, in `a` alone and in `b` alone; of each kind the `most` commonest first."""
    tokens = extract([a, b], family, located=True)
    counts = np.array([np.bincount(ids, minlength=len(tokens.vocabulary)) for ids in tokens])
    # Each feature's tokens together: those of a, then those of b.
    order, starts = np.argsort(tokens.ids, kind="stable"), offsets(counts.T.ravel())
    lines = order[:0] if tokens.lines is None else tokens.lines[order]

    def places(feature: int, side: int) -> list[int]:
        start, end = starts[2 * feature + side : 2 * feature + side + 2]
        return sorted(set(lines[start:end].tolist()))[:MOST_LINES]

    shared = counts.min(axis=0)
    found = []
    for amounts in (shared, *(counts * (shared == 0))):
        present = np.flatnonzero(amounts)
        ranked = present[np.lexsort((order[starts[2 * present]], -amounts[present]))]
        found += [
            Feature(
                tokens.vocabulary[f],
                int(counts[0, f]),
                int(counts[1, f]),
                places(f, 0),
                places(f, 1),
            )
            for f in ranked[:most].tolist()
        ]
    return found
