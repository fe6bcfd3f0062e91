"""Similar pairs: all of them as a stream, and the few that are worth reading first."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from docsim_xml.arrays import Floats, Ints, first_of_each
from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.features.extract import extract
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.measures.scorer import BLOCK_CELLS, TOLERANCE, Links, Scorer, Wanted
from docsim_xml.recipe.options import Family
from docsim_xml.scoring.chance import Chance, chance_in
from docsim_xml.scoring.study import Study
from docsim_xml.scoring.workers import on_workers


class Match(NamedTuple):
    """Two documents, each with those identical to it. With no `b`, just identical ones."""

    a: list[int]
    b: list[int]
    similarity: float


class Digest(NamedTuple):
    matches: list[Match]
    """The closest first or, among units, the long and close."""
    pairs: int
    identical: int
    """How many of the pairs are of identical documents."""
    is_whole: bool
    """Whether the matches hold every pair that has anything in common."""


def feature_counts(study: Study) -> Ints:
    """Each document's length, in features of any family."""
    return np.asarray(np.sum([tokens.lengths for tokens in study.tokens], axis=0))


def file_numbers(study: Study) -> Ints:
    """A number for each document's file. A file's documents follow each other."""
    sizes = [len(list(run)) for _, run in groupby(each.file for each in study.documents)]
    return np.repeat(np.arange(len(sizes)), sizes)


@dataclass(frozen=True)
class PairSearch:
    """The wanted pairs of some rows and some columns: the same documents, or none of the same."""

    study: Study
    scorer: Scorer
    rows: Ints
    columns: Ints
    wanted: Wanted
    min_words: int = 0
    too_short: int = 0
    """How many documents have fewer words than that, and so are on neither side."""
    chance: Chance | None = None
    """Where the floors of `wanted` come from, if it has any."""

    def __iter__(self) -> Iterator[Links]:
        return self._select(self.rows, self.columns, self.wanted)

    def _select(self, rows: Ints, columns: Ints, wanted: Wanted) -> Iterator[Links]:
        for links in self.scorer.select(rows, columns, wanted):
            floors = np.maximum(wanted.least(links.a), wanted.least(links.b)) - TOLERANCE
            yield links if wanted.floors is None else links.only(links.similarity >= floors)

    def numbered(self) -> Iterator[tuple[int, int, float]]:
        """The pairs one by one."""
        for a, b, similarity in self:
            yield from zip(a.tolist(), b.tolist(), similarity.tolist(), strict=True)

    def fewest_pairs(self) -> int:
        """How many pairs there are at least, known without scoring any."""
        if self.wanted.top:
            return 0
        return int(self._pair_counts(*self._of_shared_kinds).sum())

    def digest(self, most: int) -> Digest:
        """Count all pairs and keep the best matches, in constant memory."""
        kinds, is_cut = self._kinds, self.study.recipe.reading.unit
        lengths = feature_counts(self.study) if is_cut else np.ones_like(kinds)

        def worth(a: Ints, b: Ints, similarity: Floats) -> Floats:
            """About how much two passages have in common, with the closer pair preferred."""
            return np.asarray(np.minimum(lengths[a], lengths[b]) * similarity**2)

        best = Links(self.rows[:0], self.rows[:0], np.empty(0))
        pairs = identical = 0
        for links, counts in self._counted_links():
            pairs += int(counts.sum())
            identical += int(counts[kinds[links.a] == kinds[links.b]].sum())
            to_beat = worth(*best)[most] if len(best.a) > most else 0
            best = Links.joined([best, links.only((counts > 0) & (worth(*links) > to_beat))])
            best = best.only(np.argsort(-worth(*best), kind="stable"))
            lower, higher = np.sort([kinds[best.a], kinds[best.b]], axis=0)
            best = best.only(first_of_each(lower * len(kinds) + higher)[: most + 1])
        matches = [self._match(*each) for each in zip(*best, strict=True)]
        return Digest(matches[:most], pairs, identical, len(matches) <= most)

    @property
    def _kinds(self) -> Ints:
        return self.study.distinct.index

    @cached_property
    def _of_shared_kinds(self) -> tuple[Ints, Ints]:
        """A row and a column for each kind that is among both."""
        _, a, b = np.intersect1d(
            self._kinds[self.rows], self._kinds[self.columns], return_indices=True
        )
        return self.rows[a], self.columns[b]

    def _counted_links(self) -> Iterator[tuple[Links, Ints]]:
        """Pairs, and how many each stands for: identical documents are scored but once."""
        if self.wanted.top:
            yield from ((links, np.ones_like(links.a)) for links in self)
            return
        if self.wanted.once:
            a, b = self._of_shared_kinds
            yield Links(a, b, np.ones(len(a))), self._pair_counts(a, b)
        rows, columns = map(self.study.distinct.among, (self.rows, self.columns))
        for links in self._select(rows, columns, self.wanted._replace(files=None)):
            yield links, self._pair_counts(links.a, links.b)

    @cached_property
    def _copies(self) -> list[Ints]:
        """How many rows, and how many columns, are of each kind."""
        sides = self.rows, self.columns
        return [np.bincount(self._kinds[side], minlength=len(self._kinds)) for side in sides]

    def _pair_counts(self, a: Ints, b: Ints) -> Ints:
        """How many wanted pairs join the rows identical to a with the columns identical to b."""
        a, b = self._kinds[a], self._kinds[b]
        counts = self._copies[0][a] * self._copies[1][b]
        if not self.wanted.once:
            return counts
        if self.wanted.files is None:
            counts -= (a == b) * self._copies[0][a]
        else:
            step = BLOCK_CELLS // int(np.diff(self._by_file.indptr).max()) + 1
            for part in (slice(start, start + step) for start in range(0, len(a), step)):
                counts[part] -= (self._by_file[a[part]] * self._by_file[b[part]]).sum(axis=1)
        return np.where(a == b, counts // 2, counts)

    @cached_property
    def _by_file(self) -> Any:
        """How many rows of each kind each file has."""
        from scipy.sparse import csr_array

        places = self._kinds[self.rows], file_numbers(self.study)[self.rows]
        return csr_array((np.ones(len(self.rows), np.int64), places))

    def _match(self, a: int, b: int, similarity: float) -> Match:
        kinds, files = self._kinds, self.wanted.files
        left, right = (
            side[kinds[side] == kinds[each]] for side, each in ((self.rows, a), (self.columns, b))
        )
        if np.array_equal(left, right):
            return Match(left.tolist(), [], 1.0)
        if files is not None:  # Lead with two from different files.
            left = left[np.argsort(files[left] == files[right[0]], kind="stable")]
            right = right[np.argsort(files[right] == files[left[0]], kind="stable")]
        return Match(left.tolist(), right.tolist(), float(similarity))


def pair_search(
    study: Study,
    wanted: Wanted | None,
    *,
    first_side: int | None,
    across_files: bool,
    min_words: int,
    scheduler: str,
) -> PairSearch:
    """Within the corpus or, if `first_side` counts its first documents, from those to the rest.

    With nothing `wanted`, the pairs that stand out from chance.
    """
    numbers = np.arange(len(study.documents))
    if min_words:
        words = extract(study.documents, Family(transform="words", walk="words")).lengths
        numbers = numbers[words >= min_words]
    rows = columns = numbers
    if first_side is not None:
        is_first = numbers < study.has_score[:first_side].sum()
        rows, columns = numbers[is_first], numbers[~is_first]
    if not len(rows) or not len(columns):
        cause = f"{min_words} words or more" if min_words else f"a score under {study.recipe}"
        where = " on one side" if len(numbers) else ""
        raise DocsimError(f"There is nothing to pair: no document{where} has {cause}.")
    files = file_numbers(study) if across_files and first_side is None else None
    if files is not None and not files.any():
        raise UsageError("--across-files needs at least two files, and there is one.")
    chance = None
    if wanted is None:
        chance, floors = _chance(study, numbers, files)
        wanted = Wanted(min(chance.levels.values()), floors=floors)
    if first_side is None:
        wanted = wanted._replace(once=not wanted.top, files=files)
    scorer, too_short = on_workers(study.scorer, scheduler), len(study.documents) - len(numbers)
    return PairSearch(study, scorer, rows, columns, wanted, min_words, too_short, chance)


def _chance(study: Study, documents: Ints, files: Ints | None) -> tuple[Chance, Floats]:
    """The corpus's chance levels, and each document's. Identical documents have the same."""
    distinct = study.distinct
    lengths = np.full(len(distinct.firsts), np.iinfo(np.int64).max)
    np.minimum.at(lengths, distinct.index, feature_counts(study))
    lengths = lengths[distinct.index]
    sure_of = max(measure_named(family.measure).sure_of for family in study.recipe.families)
    chance = chance_in(study.scorer, distinct.among(documents), lengths, files, sure_of)
    return chance, chance.floors(lengths)
