"""All that it takes to explain any pair on a map, away from the corpus: the report's content."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints
from docsim_xml.explain.explanation import Explainer
from docsim_xml.explain.lines import answering_lines
from docsim_xml.explain.neighbours import ScoredPairs, neighbour_links, scored_pairs
from docsim_xml.explain.openings import Opening, openings
from docsim_xml.explain.placed_features import PlacedFamily, placed_families
from docsim_xml.features.ngrams import ngrams
from docsim_xml.features.tokens import Tokens
from docsim_xml.groups.grouping import Grouping
from docsim_xml.groups.routes import too_short
from docsim_xml.measures.scorer import Links
from docsim_xml.scoring.study import Study

MOST_CARRIED = 8000  # documents
_FEW_OF_A_GROUP = 20


class Evidence(NamedTuple):
    links: Links
    """Between nodes."""
    pairs: ScoredPairs
    """Of documents."""
    openings: dict[int, Opening]
    """Of the documents that are carried, by their numbers."""
    traits: list[dict[str, str]]
    families: list[PlacedFamily]
    answering: dict[tuple[int, int], Ints]
    """For the pairs that have any, the lines that answer to each other: a row for each side."""
    caveat: str
    """Why the scores mean little, if they do."""


def gather_evidence(
    study: Study,
    grouping: Grouping,
    nodes: Sequence[Sequence[int]],
    similarity: Floats,
    drawn: Sequence[tuple[int, int]],
) -> Evidence:
    """`nodes` has the documents of each row of `similarity`, and `drawn` the rows with a link."""
    firsts = np.array([documents[0] for documents in nodes])
    carried, links = _carried(grouping, firsts), neighbour_links(similarity, drawn)
    behind = links._replace(a=firsts[links.a], b=firsts[links.b])
    # A map of groups knows only the scores between them.
    pairs = scored_pairs(study, behind, among=carried if grouping.node_is_group else ())
    shown = openings(study, carried)
    families = list(placed_families(study, shown))
    wording = next((each for each in families if each.is_wording), None)
    answering = _answering(wording, shown, pairs.links) if wording else {}
    traits = Explainer(study).forms(carried)
    return Evidence(links, pairs, shown, traits, families, answering, too_short(study))


def _carried(grouping: Grouping, firsts: Ints) -> list[int]:
    """The documents whose text there is room for.

    If not all, one for each node comes first, then a few of each group, largest group first,
    then one more of each in turn, and last those in no group.
    """
    size = len(grouping.labels)
    turns, group_of = np.full(size, size), np.full(size, -1)
    for place, group in enumerate(grouping.groups):
        members = list(group.members)
        turns[members] = np.maximum(np.arange(len(members)), _FEW_OF_A_GROUP)
        group_of[members] = place
    turns[firsts] = 0
    chosen = np.lexsort((group_of, turns))[:MOST_CARRIED]
    # Versions of one text compress well only if they stand together.
    return list(map(int, chosen[np.lexsort((chosen, group_of[chosen]))]))


def _answering(
    wording: PlacedFamily, shown: Mapping[int, Opening], pairs: Links
) -> dict[tuple[int, int], Ints]:
    assert isinstance(wording.places, Tokens)
    runs = ngrams(wording.places, wording.family.lengths, " ")
    starts = np.split(np.asarray(runs.spans)[:, 0], runs.starts[1:-1])
    lines = np.concatenate(list(map(Opening.lines_at, shown.values(), starts)))
    carried, ends = np.array(list(shown)), np.sort([pairs.a, pairs.b], axis=0)
    a, b = ends[:, np.isin(ends, carried).all(axis=0)]
    places = np.zeros(carried.max() + 1, int)
    places[carried] = np.arange(len(carried))
    return {
        (a[pair], b[pair]): np.array(sides)
        for pair, *sides in answering_lines(runs, lines, places[a], places[b])
    }
