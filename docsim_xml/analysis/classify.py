"""The label of a document's nearest labelled neighbour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.analysis.study import Study
from docsim_xml.arrays import Floats, Ints
from docsim_xml.measures.scorer import BLOCK_CELLS, track_blocks

_MOST_CHECKED = 500


class Verdict(NamedTuple):
    document: int
    label: str | None
    """None if it has nothing in common with any labelled document."""
    similarity: float
    nearest: int
    runner_up: str | None
    runner_up_similarity: float | None


def labels_in(studied: Study, labels: Sequence[str | None]) -> list[str | None]:
    """From the labels of a corpus, those of the documents that have a score."""
    return [label for label, scored in zip(labels, studied.has_score, strict=True) if scored]


class Classifier:
    def __init__(self, studied: Study, labels: Sequence[str | None]) -> None:
        self.study, self.labels = studied, labels
        known = sorted((label, number) for number, label in enumerate(labels) if label)
        self.examples = np.array([number for _, number in known])
        names, self._starts, self._sizes = np.unique(
            [label for label, _ in known], return_index=True, return_counts=True
        )
        self._names: list[str] = names.tolist()

    def verdicts(self, documents: Ints) -> Iterator[Verdict]:
        """No document is its own example."""
        for part in track_blocks(len(documents), BLOCK_CELLS // len(self.examples)):
            rows = documents[part]
            scores = self.study.scorer.block(rows, self.examples)
            scores[rows[:, None] == self.examples] = 0
            yield from map(self._verdict, rows.tolist(), scores)

    def check(self) -> tuple[int, int]:
        """How many labelled documents would get their label from the others, of how many tried."""
        tried = self.examples[np.repeat(self._sizes > 1, self._sizes)]
        tried = tried[:: len(tried) // _MOST_CHECKED + 1]
        right = sum(each.label == self.labels[each.document] for each in self.verdicts(tried))
        return right, len(tried)

    def _verdict(self, document: int, scores: Floats) -> Verdict:
        best = np.maximum.reduceat(scores, self._starts)
        # Between labels that are equally near, the one with more such examples wins.
        votes = np.add.reduceat(scores == best.max(), self._starts)
        first, *rest = np.lexsort((-votes, -best))[:2].tolist()
        start = self._starts[first]
        nearest = int(self.examples[start + scores[start : start + self._sizes[first]].argmax()])
        label = self._names[first] if best[first] > 0 else None
        if not rest or not best[rest[0]]:
            return Verdict(document, label, float(best[first]), nearest, None, None)
        runner_up = self._names[rest[0]], float(best[rest[0]])
        return Verdict(document, label, float(best[first]), nearest, *runner_up)
