"""The measure `wording`: the share of two texts that is in both, whatever their spelling.

docs/recipes.md defines it.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints, first_of_each, ranges, run_sums
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.formulas import OVERLAP
from docsim_xml.measures.scorer import Links, Scorer, Wanted, cached_parts, equal_runs
from docsim_xml.measures.sparse import SparseScorer
from docsim_xml.measures.wording import weights
from docsim_xml.measures.wording.formula import in_context, likeness
from docsim_xml.measures.wording.terms import Terms
from docsim_xml.model import VERSE_LINES, Document
from docsim_xml.recipe.options import Family

LARGE_JOB = 4_000_000
"""From so many pairs, passing over most of them repays loading the kernel."""
_FEW_ROWS = 300
"""So many, as for a level of chance, do not repay compiling the overlap engine as well."""


def wording(documents: Sequence[Document], tokens: Tokens, family: Family) -> "Wording":
    return Wording(tokens, _neighbours(documents), keeps_case=family.case == "keep")


def _neighbours(documents: Sequence[Document]) -> Ints:
    """A row of the line of verse before each document, and one of the line after; -1 for none."""
    poems = [(d.file, d.origin.witness) if d.names[0] in VERSE_LINES else None for d in documents]
    firsts = np.flatnonzero([a is not None and a == b for a, b in pairwise(poems)])
    neighbours = np.full((2, len(documents)), -1)
    neighbours[0, firsts + 1], neighbours[1, firsts] = firsts, firsts + 1
    return neighbours


class Wording(Scorer):
    """Copies of a document count once in every weight, so adding one changes no score."""

    def __init__(self, words: Tokens, neighbours: Ints, *, keeps_case: bool) -> None:
        self.size, self.neighbours, self._keeps_case = len(words), neighbours, keeps_case
        self.has_neighbours = bool((neighbours >= 0).any())
        self._terms = Terms(words, keeps_case=keeps_case)
        counts, terms, starts = self._terms.counts
        width, lengths = len(self._terms.worths), np.diff(starts)
        self._kinds = equal_runs(starts, terms, counts)
        self._is_first = np.zeros(self.size, bool)
        self._is_first[first_of_each(self._kinds)] = True
        self._is_first &= lengths > 0

        def entries(documents: Flags) -> Ints:
            return ranges(starts[:-1][documents], lengths[documents])

        self._holders = np.bincount(terms, minlength=width).astype(np.float64)
        self.is_unshared = self._holders < 2
        self._holders -= np.bincount(terms[entries(~self._is_first)], minlength=width)
        stretches = weights.stretches(words.lengths)
        is_long = self._is_first & (stretches > 1)
        further = np.minimum(counts[entries(is_long)], stretches[is_long].repeat(lengths[is_long]))
        self._spreads = self._holders + np.bincount(terms[entries(is_long)], further - 1, width)
        self._rarities = weights.rarities(self._terms.worths, self._spreads)

        amounts = self._rarities[terms] * weights.repeats(counts)
        self.rows = SparseScorer(OVERLAP, amounts, terms, starts, width)
        self._met = run_sums(weights.met_by_chance(self._rarities, self._holders)[terms], starts)
        self.chance_roots = weights.chance_roots(self._met, self._is_first)

    def identities(self) -> Ints:
        if not self.has_neighbours:
            return self._kinds
        around = np.vstack((self._kinds, np.append(self._kinds, -1)[self.neighbours]))
        return np.unique(around, axis=1, return_inverse=True)[1].ravel()

    def block(self, rows: Ints, columns: Ints) -> Floats:
        if not self.has_neighbours:
            return self._own(rows, columns)
        (these, at_rows), (those, at_columns) = map(self._with_neighbours, (rows, columns))
        own = np.pad(self._own(these, those), (0, 1))  # A missing neighbour scores 0.
        same, before, after = (own[a][:, b] for a, b in zip(at_rows, at_columns, strict=True))
        return np.asarray(in_context(same, before, after))

    def _with_neighbours(self, documents: Ints) -> tuple[Ints, Ints]:
        """Them and their neighbours; and where each is there, the one before, and the one after."""
        around = np.vstack((documents, self.neighbours[:, documents]))
        needed = np.unique(around[around >= 0])
        return needed, np.where(around < 0, -1, needed.searchsorted(around))

    def _own(self, rows: Ints, columns: Ints) -> Floats:
        scores, sizes, roots = self._shared(rows, columns), self.rows.sizes, self.chance_roots
        b, roots_b = sizes[columns], roots[columns]
        for part in cached_parts(*scores.shape):
            a, roots_a = sizes[rows[part], None], roots[rows[part], None]
            scores[part] = likeness(scores[part], a, b, roots_a * roots_b)
        return scores

    def _shared(self, rows: Ints, columns: Ints) -> Floats:
        if 1 < len(rows) <= _FEW_ROWS and len(columns) ** 2 > LARGE_JOB:
            from docsim_xml.measures.wording.selecting import shared_weights

            return shared_weights(self.rows, rows, columns)
        shares, sizes = self.rows.block(rows, columns), self.rows.sizes
        for part in cached_parts(*shares.shape):
            smaller = np.minimum(sizes[rows[part], None], sizes[columns])
            shares[part] = np.rint(shares[part] * smaller)
        return shares

    def select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        if wanted.is_selective and len(rows) > 1 and len(rows) * len(columns) > LARGE_JOB:
            from docsim_xml.measures.wording.selecting import Selection

            return Selection(self, columns, wanted).of(rows)
        return super().select(rows, columns, wanted)

    def with_query(self, words: Tokens) -> Floats:
        """Each document's score with one more, just as if that were of the corpus.

        It changes only the weights of its own terms, so one pass over the entries will do.
        """
        query = Terms(words, keeps_case=self._keeps_case)
        own_counts, own_terms, _ = query.counts
        numbers = self._terms.numbers_of(query)[own_terms]
        places = np.full(len(self._rarities) + 1, -1, np.int32)
        places[numbers] = np.arange(len(numbers))
        counts, terms, starts = self._terms.counts
        entries = np.flatnonzero((places >= 0).take(terms))
        counts, places = counts[entries], places[terms[entries]]
        owners = np.repeat(np.arange(self.size), np.diff(entries.searchsorted(starts)))

        def summed(values: Ints | Floats) -> Floats:
            return np.bincount(owners, values, self.size).astype(np.float64)

        has_all = summed(counts == own_counts[places]) == len(numbers)
        is_new = not np.any(has_all & (self.rows.lengths == len(numbers)))
        holders, spreads, old = (
            np.where(numbers < 0, 0, each[numbers])
            for each in (self._holders, self._spreads, self._rarities)
        )
        spreads += is_new * np.minimum(own_counts, weights.stretches(words.lengths))
        rarities = weights.rarities(query.worths[own_terms], spreads)
        met = weights.met_by_chance(rarities, holders + is_new)
        theirs, ours = weights.repeats(counts), weights.repeats(own_counts)
        sizes = self.rows.sizes + summed((rarities - old)[places] * theirs)
        size = float((rarities * ours).sum())
        all_met = self._met + summed((met - weights.met_by_chance(old, holders))[places])
        roots = weights.chance_roots(
            np.append(all_met, met.sum()), np.append(self._is_first, is_new)
        )
        shared = summed(rarities[places] * np.minimum(theirs, ours[places]))
        return np.asarray(likeness(shared, size, sizes, roots[-1] * roots[:-1]))
