"""Which documents are encoded unlike the rest, each with the findings that weigh most in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.explain.slips.findings import LEAST_SCORE, Finding
from docsim_xml.explain.slips.odds import TWICE
from docsim_xml.features.extract import walk_named
from docsim_xml.scoring.study import Study

_FEWEST_DOCUMENTS = 4
_MOST_DOCUMENTS, _MOST_DEPARTURES = 3, 3
_NOTICEABLE = 0.01
"""How far below the median a document's mean similarity must be."""


class Oddity(NamedTuple):
    document: str
    similarity: float
    """Its mean similarity to the others."""
    departures: list[str]
    """The markup that hardly another has, and that which nearly all have and it lacks."""

    def __str__(self) -> str:
        return "\n       ".join([f"{self.document} ({self.similarity:.2f})", *self.departures])


def is_of_practice(study: Study) -> bool:
    """Whether its recipe compares encoders' habits."""
    return any(walk_named(family.walk).shows_practice for family in study.recipe.families)


def odd_documents(study: Study, findings: Sequence[Finding]) -> list[Oddity]:
    """The documents least like the rest, the oddest first.

    After them come those with the largest single departures, such as a missing attribute, which
    hardly move a score.
    """
    size = len(study.documents)
    if size < _FEWEST_DOCUMENTS:
        return []
    index = study.distinct.index
    means = ((study.distinct_matrix @ np.bincount(index) - 1) / (size - 1)).round(9)[index]
    unlike = np.argsort(means, kind="stable")[:_MOST_DOCUMENTS]
    departures = _by_document(study, findings)
    habits = sorted(
        (-places, number)
        for number, found in departures.items()
        for places, finding in found
        if places > TWICE and finding.score >= LEAST_SCORE
    )
    listed = unlike[means[unlike] < np.median(means) - _NOTICEABLE].tolist()
    listed += list(dict.fromkeys(number for _, number in habits))[:_MOST_DOCUMENTS]
    return [
        Oddity(
            study.names[each],
            float(means[each]),
            [finding.evidence for _, finding in departures[each][:_MOST_DEPARTURES]],
        )
        for each in dict.fromkeys(listed)
    ]


def _by_document(study: Study, findings: Sequence[Finding]) -> dict[int, list[tuple[int, Finding]]]:
    """Each finding after the number of its places in that document, the largest first."""
    in_file = defaultdict(list)
    for number, document in enumerate(study.documents):
        in_file[document.file].append((document.line, number))
    starts = {file: np.array(sorted(some)).T for file, some in in_file.items()}
    found = defaultdict(list)
    for finding in findings:
        owners: Counter[int] = Counter()
        for file, line in finding.places:
            if file in starts:
                lines, numbers = starts[file]
                owners[int(numbers[max(0, np.searchsorted(lines, line, "right") - 1)])] += 1
        for number, places in owners.items():
            if places > len(finding.places) / 2:
                found[number].append((places, finding))
    for some in found.values():
        some.sort(key=lambda each: -each[0])
    return found
