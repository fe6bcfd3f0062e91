"""Noticing that a recipe is nearly blind on a corpus, and finding one that is not."""

from dataclasses import replace

import numpy as np

from docsim_xml.analysis.recipes import choose_recipe
from docsim_xml.analysis.study import Study, study
from docsim_xml.errors import DocsimError

ALIKE = 0.9
BLIND_SHARE = 2 / 3
"""A recipe is nearly blind when more than this share of all pairs score above ALIKE."""
_FEWEST_DOCUMENTS = 4
_SAMPLE_DOCUMENTS, _SAMPLE_NODES = 100, 50_000
_CANDIDATES: tuple[dict[str, str], ...] = (
    {"recipe": "form"},
    {"transform": "e", "measure": "Jb"},
    {"transform": "words", "measure": "Jb"},
)


def share_alike(studied: Study) -> float:
    """The share of all pairs of documents that score above ALIKE."""
    copies, size = np.bincount(studied.distinct.index), len(studied.documents)
    alike = sum(
        int(number * copies[row > ALIKE].sum())
        for number, row in zip(copies, studied.distinct_matrix, strict=True)
    )
    return (alike - size) / (size * (size - 1))


def advice(studied: Study) -> str:
    """One line if the recipe can hardly tell the documents apart; otherwise nothing."""
    if any(family.walk == "markup" for family in studied.recipe.families):
        return ""  # Files that are encoded alike are good news.
    share = share_alike(studied)
    if share <= BLIND_SHARE or len(studied.documents) < _FEWEST_DOCUMENTS:
        return ""
    finding = (
        f"{studied.recipe} can hardly tell these documents apart: "
        f"{share:.0%} of pairs score above {ALIKE}."
    )
    sample = replace(studied.corpus, documents=tuple(studied.documents[:: _stride(studied)]))
    for candidate in _CANDIDATES:
        try:
            theirs = share_alike(
                study(sample, choose_recipe(candidate.get("recipe"), candidate, ""))
            )
        except DocsimError:
            continue
        if theirs < share / 2:
            options = " ".join(f"--{key} {value}" for key, value in candidate.items())
            tried = "here" if len(sample) == len(studied.documents) else f"on {len(sample)} of them"
            return f"{finding} Try {options} ({theirs:.0%} {tried})."
    return f"{finding} No other recipe tried did much better."


def _stride(studied: Study) -> int:
    """Every so-manyth document makes a sample that is quick to score."""
    size = len(studied.documents)
    nodes = sum(len(document.names) for document in studied.documents)
    wanted = max(2 * _FEWEST_DOCUMENTS, min(_SAMPLE_DOCUMENTS, size * _SAMPLE_NODES // nodes))
    return max(1, size // wanted)
