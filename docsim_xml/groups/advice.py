"""Noticing that a recipe is nearly blind on a corpus, and finding one that is not."""

from dataclasses import replace

from docsim_xml.errors import DocsimError
from docsim_xml.features.extract import walk_named
from docsim_xml.groups.grouping import ALIKE, Grouping, share_alike
from docsim_xml.groups.routes import too_short
from docsim_xml.scoring.recipes import choose_recipe
from docsim_xml.scoring.study import Study, study

_FEWEST_DOCUMENTS = 8
_SAMPLE_DOCUMENTS, _SAMPLE_NODES = 30, 20_000
"""Enough to see whether most pairs score alike, and few enough not to slow the run."""
_CANDIDATES: tuple[dict[str, str], ...] = (
    {"recipe": "form"},
    {"transform": "e", "measure": "Jb"},
    {"transform": "words", "measure": "Jb"},
)


def advice(studied: Study, grouping: Grouping) -> str:
    """One line if the recipe can hardly tell the documents apart; otherwise nothing."""
    if reason := too_short(studied):
        return f"{reason} Compare longer stretches of text, as with --unit 2000-words."
    if any(walk_named(family.walk).shows_practice for family in studied.recipe.families):
        return ""  # Files that are encoded alike are good news.
    if not grouping.is_blind:
        return ""
    share = grouping.share_alike
    finding = (
        f"{studied.recipe} can hardly tell these documents apart: "
        f"{share:.0%} of pairs score above {ALIKE}."
    )
    sample = replace(studied.corpus, documents=tuple(studied.documents[:: _stride(studied)]))
    for candidate in _CANDIDATES:
        try:
            other = study(sample, choose_recipe(candidate.get("recipe"), candidate, ""))
            theirs = share_alike(other.distinct_matrix, other.distinct.index)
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
    wanted = max(_FEWEST_DOCUMENTS, min(_SAMPLE_DOCUMENTS, size * _SAMPLE_NODES // nodes))
    return max(1, size // wanted)
