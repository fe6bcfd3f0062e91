"""The passages that documents share: seeded, chained, aligned, and weighed against chance."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import compress
from typing import NamedTuple

import numpy as np

from docsim_xml.align.clusters import Clusters, clustered
from docsim_xml.align.evidence import Evidence
from docsim_xml.align.local import Pairs
from docsim_xml.align.seeds import indexed
from docsim_xml.arrays import Flags, Ints
from docsim_xml.collate.reuse_edges import extents
from docsim_xml.collate.reuse_search import SEEDED_SHARE, Search, significance_needed
from docsim_xml.collate.reuse_stock import stock
from docsim_xml.collate.running_text import Excerpt, RunningText
from docsim_xml.errors import DocsimError, some
from docsim_xml.model import Document
from docsim_xml.progress import track

MOST_WORDS = 30_000_000
"""To be searched, and again to be aligned: about 3 GB, and a few minutes."""


class SharedPassage(NamedTuple):
    """Each of its sides has a `document`, `first_line`, `last_line` and `text`."""

    a: Excerpt
    b: Excerpt
    similarity: float
    """The share of their words that pair off. Words that are only spelt alike count in part."""

    @property
    def words(self) -> int:
        """Of the longer side."""
        return max(len(self.a.words), len(self.b.words))


class Findings(NamedTuple):
    couples: list[list[SharedPassage]]
    """The passages of each two documents that have any, in the order of the first."""
    stock: Excerpt | None = None
    """The weightiest of the passages that were left out because many texts have them."""
    wordless: Sequence[str] = ()
    """The names of the documents that have no words."""
    too_common: Excerpt | None = None
    """The commonest of the phrases that stand in too many places to be followed up."""

    def closest(self, count: int) -> list[list[SharedPassage]]:
        """The couples that share the most words."""
        return nlargest(count, self.couples, key=lambda couple: sum(each.words for each in couple))


def coverage(couple: Sequence[SharedPassage]) -> tuple[float, float]:
    """The share of each of two documents' words that lie in their passages."""

    def share(excerpts: list[Excerpt]) -> float:
        is_inside = np.zeros(excerpts[0].document_words, bool)
        for each in excerpts:
            is_inside[each.words.start : each.words.stop] = True
        return float(is_inside.mean())

    return share([each.a for each in couple]), share([each.b for each in couple])


def shared_passages(documents: Sequence[Document], first_side: int | None = None) -> Findings:
    """Between any two documents, or between the first so many and the rest, or within the one."""
    whole = RunningText(documents)
    size = len(whole.items)
    wordless = [each.name for each in compress(documents, np.diff(whole.starts) == 0)]
    second = None if first_side is None else int(whole.starts[first_side])
    if size == 0 or second in (0, size):
        raise DocsimError(f"There are no words to compare in {some(wordless)}.")
    _check_size(size, "The texts have")
    seeds, counts, too_common = indexed(whole.items, whole.starts, second)
    evidence = Evidence(whole.items, whole.starts, counts, whole.forms, whole.spellings)
    lightest = SEEDED_SHARE * float(significance_needed(0))
    clusters = clustered(seeds, whole.starts, evidence, lightest)
    del seeds, counts
    places = size * size / 2 if second is None else second * (size - second)
    needed = float(significance_needed(places))
    is_strong = clusters.weights >= SEEDED_SHARE * needed
    is_stock = stock(clusters, is_strong, whole)
    starts, ends = clusters.spans[:2]
    _check_size(int(np.sum(ends - starts, where=is_strong & ~is_stock)), "The pairs of texts share")
    couples = _by_couple(clusters, is_strong, ~is_stock, whole)
    found = []
    for (a, b), own in track(couples.items(), "Aligning", len(couples)):
        if aligned := Search(a, b, whole, evidence, needed).passages(clusters, own):
            found.append([_passage(pairs, whole) for pairs in aligned])
    weightiest = _weightiest(clusters, is_stock & is_strong)
    return Findings(found, _example(weightiest, whole), wordless, _example(too_common, whole))


def _by_couple(
    clusters: Clusters, is_strong: Flags, is_wanted: Flags, whole: RunningText
) -> dict[tuple[int, int], Ints]:
    """The wanted clusters, heaviest first, of each two documents that have a strong one."""
    a, b = whole.document_at(clusters.spans[::2])
    couples = a * len(whole.documents) + b
    wanted = np.flatnonzero(np.isin(couples, couples[is_strong & is_wanted]) & is_wanted)
    wanted = wanted[np.lexsort((-clusters.weights[wanted], couples[wanted]))]
    firsts = np.flatnonzero(np.diff(couples[wanted], prepend=-1))
    return {(int(a[own[0]]), int(b[own[0]])): own for own in np.split(wanted, firsts)[1:]}


def _check_size(words: int, subject: str) -> None:
    if words > MOST_WORDS:
        raise DocsimError(
            f"{subject} {words:,} words in all, and the limit is {MOST_WORDS:,}. "
            "Search a part of them, or set a few against the rest with --against."
        )


def _passage(pairs: Pairs, whole: RunningText) -> SharedPassage:
    here, there = extents(pairs, whole)
    ours, theirs = Excerpt(whole, here, pairs.a), Excerpt(whole, there, pairs.b)
    words = len(ours.words) + len(theirs.words)
    return SharedPassage(ours, theirs, 2 * float(pairs.likeness.sum()) / words)


def _weightiest(clusters: Clusters, among: Flags) -> range:
    if not among.any():
        return range(0)
    return range(*clusters.spans[:2, np.argmax(clusters.weights * among)])


def _example(places: range, whole: RunningText) -> Excerpt | None:
    return Excerpt(whole, places, np.array(places)) if places else None
