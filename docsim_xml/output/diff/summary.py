"""What every format says about a comparison as a whole."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docsim_xml.collate.diff import Collation
from docsim_xml.collate.difference import ROLES, Counts, Loss
from docsim_xml.collate.rules import Conventions
from docsim_xml.errors import counted
from docsim_xml.recipe.options import Reading, spelled


class Summary(NamedTuple):
    verdict: str
    counts: dict[str, Counts]
    """At each level that was compared."""
    lost: list[str]
    """A sentence for each side that does not survive whole."""
    conventions: str


def summary(collation: Collation, settings: Mapping[str, object]) -> Summary:
    """`settings` are the options that were given."""
    defaults = vars(Conventions()) | vars(Reading())
    declared = [spelled(name, value) for name, value in settings.items() if value != defaults[name]]
    if collation.differences:
        number = counted(len(collation.differences), "difference")
        holds = "holds" if collation.reciprocity else "does not hold"
        verdict = f"Not t-similar: {number}. Reciprocity {holds}."
    elif collation.losses:
        verdict = "Where both survive, the transcript is t-similar to its exemplar."
    else:
        verdict = "The transcript is t-similar to its exemplar."
    conventions = "No special tokens or equivalences are declared."
    if declared:
        conventions = f"Declared: {'; '.join(declared)}."
    if collation.rules.formats_differ:
        conventions += " Markup is not compared, since the files are in different formats."
    elif collation.witnesses[0].is_word_processed:
        conventions += " Paragraphs and tables are compared, but not their formatting."
    by_side = ([each for each in collation.losses if each.lost_in == role] for role in ROLES)
    return Summary(verdict, collation.counts, list(map(_lost, filter(None, by_side))), conventions)


def _lost(losses: Sequence[Loss]) -> str:
    amount = counted(sum(each.words for each in losses), "word")
    if damaged := sum(each.is_partial for each in losses):
        amount += f", and part of {counted(damaged, 'word')}"
    return f"Lost in the {losses[0].lost_in}, and so not compared: {amount}."
