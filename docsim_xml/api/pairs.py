"""`pairs`: every similar pair in a corpus, or between two."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from numbers import Integral, Real
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from rich.console import RenderableType

from docsim_xml.api.corpus import Sources, corpus_for, heeding_strict, prepare, settings_for
from docsim_xml.api.result import StudyResult
from docsim_xml.errors import DocsimError, UsageError, counted
from docsim_xml.features.extract import extract
from docsim_xml.measures.scorer import Wanted
from docsim_xml.model import Corpus, Document
from docsim_xml.output.scores import SCORE_BYTES, refuse_if_no_room, write_pairs
from docsim_xml.output.tables import Table
from docsim_xml.read.discover import resolved
from docsim_xml.recipe.options import Family
from docsim_xml.scoring.pairs import Digest, Finding, PairSearch, file_numbers
from docsim_xml.scoring.recipes import RecipeSource
from docsim_xml.scoring.study import study
from docsim_xml.scoring.workers import on_workers
from docsim_xml.text.reading import reading_text

DEFAULT_MIN = 0.5
SHOWN_PASSAGES, SHOWN_DOCUMENTS = 20, 100
"""So many findings are shown in the terminal."""
SHOWN_NEAREST = 200
"""With `top`, up to so many pairs are shown one by one."""


class Pair(NamedTuple):
    """Two documents, each with its `name`, `file` and `line`."""

    a: Document
    b: Document
    similarity: float


class Pairs(StudyResult):
    """Iterate for each Pair. None is kept: they are found anew each time that they are read."""

    def __init__(
        self, search: PairSearch, left_out: list[str], *, places: bool, text: bool
    ) -> None:
        super().__init__(search.study)
        self._search, self._left_out = search, left_out
        self._places, self._text = places or text, text

    def __iter__(self) -> Iterator[Pair]:
        documents = self.study.documents
        return (Pair(documents[a], documents[b], score) for a, b, score in self._numbered())

    def _numbered(self) -> Iterator[tuple[int, int, float]]:
        for a, b, similarity in self._search:
            yield from zip(a.tolist(), b.tolist(), similarity.tolist(), strict=True)

    def _details(self, document: int) -> tuple[object, ...]:
        each = self.study.documents[document]
        return (each.file, each.line, *([reading_text(each)] if self._text else []))

    def _header(self, *, places: bool) -> list[str]:
        details = ["file", "line"] * places + ["text"] * self._text
        return ["a", "b", "similarity", *(f"{side}_{each}" for side in "ab" for each in details)]

    def table(self) -> Table:
        names, details = self.study.names, cache(self._details)
        rows = (
            (names[a], names[b], similarity, *details(a), *details(b))
            for a, b, similarity in self._numbered()
        )
        return Table(self._header(places=True), rows)

    def write(self, suffix: str, stream: BinaryIO) -> None:
        if suffix != ".csv":
            return super().write(suffix, stream)
        header, details = self._header(places=self._places), self._details if self._places else None
        return write_pairs(header, self._search, self.study.names, details, stream)

    def check_room(self, path: Path) -> None:
        fewest, names = self._search.fewest_pairs(), self.study.names
        refuse_if_no_room(
            path,
            f"The {fewest:,} pairs of identical documents",
            fewest * (2 * min(map(len, names)) + SCORE_BYTES + 2),
            "Add --top 10 or --min-words 5, or leave out -o to see each family once.",
        )

    def notes(self) -> list[str]:
        read, *rest = super().notes()
        return [read, *self._left_out, *rest]

    @cached_property
    def _digest(self) -> Digest:
        return self._search.digest(SHOWN_PASSAGES if self.recipe.reading.unit else SHOWN_DOCUMENTS)

    def __rich__(self) -> RenderableType:
        from docsim_xml.output.pairs import EXCERPT, shown_digest

        minimum, top, _, files = self._search.wanted
        wanted = [f"from each document's {top} nearest"] * bool(top)
        wanted += [f"at {minimum:g} or above"] * bool(minimum)
        wanted += ["across files"] * (files is not None) + [f"under {self.recipe}"]
        length = None if self._text else EXCERPT if self.recipe.reading.unit else 0
        if 0 < top * len(self._search.rows) <= SHOWN_NEAREST:
            findings = [Finding([a], [b], similarity) for a, b, similarity in self._numbered()]
            digest = Digest(findings, len(findings), identical=0, is_whole=True)
        else:
            digest = self._digest
        return shown_digest(digest, self.study.documents, " ".join(wanted), length)


def pairs(
    sources: Sources,
    recipe: RecipeSource = None,
    *,
    min: float | None = None,
    top: int | None = None,
    against: Sources = None,
    across_files: bool = False,
    min_words: int = 0,
    places: bool = False,
    text: bool = False,
    **options: Any,
) -> Pairs:
    """Each pair at or above `min` once, or each document's `top` nearest, or those that are both.

    The recipe is `versions` unless told otherwise. With `against`, `a` is from the sources and `b`
    from there. `places` adds files and lines to the CSV, and `text` the two texts as well.

    >>> len(list(pairs("testbed:articles", transform="words", measure="Js", top=2)))
    24
    """
    wanted = _wanted(min, top)
    if not isinstance(min_words, Integral) or min_words < 0:
        raise UsageError(f"min-words takes a whole number from 0, not {min_words!r}.")
    corpus, chosen = prepare(sources, recipe, options, "versions", is_partial=against is not None)
    settings, own = settings_for(sources, options), len(corpus)
    left_out: list[str] = []
    if against is not None:
        others = corpus_for(against, chosen.reading, settings, is_partial=True)
        corpus = heeding_strict(_joined(corpus, others, left_out), settings)
    studied = study(corpus, chosen)
    numbers = np.arange(len(studied.documents))
    if min_words:
        words = extract(studied.documents, Family(transform="words", walk="words")).lengths
        numbers = numbers[words >= min_words]
        short = counted(len(words) - len(numbers), "document")
        left_out.append(f"Left out {short} of fewer than {min_words} words.")
    rows = columns = numbers
    if against is not None:
        own = int(studied.has_score[:own].sum())
        rows, columns = numbers[numbers < own], numbers[numbers >= own]
    if not len(rows) or not len(columns):
        cause = f"{min_words} words or more" if min_words else f"a score under {chosen}"
        where = "" if against is None else " on one side" if len(numbers) else ""
        raise DocsimError(f"There is nothing to pair: no document{where} has {cause}.")
    if against is None:
        files = file_numbers(studied) if across_files else None
        if files is not None and not files.any():
            raise UsageError("--across-files needs at least two files, and there is one.")
        wanted = wanted._replace(once=not wanted.top, files=files)
    scorer = on_workers(studied.scorer, settings.get("scheduler", ""))
    search = PairSearch(studied, scorer, rows, columns, wanted)
    return Pairs(search, left_out, places=places, text=text)


def _wanted(minimum: Any, top: Any) -> Wanted:
    if minimum is None:
        minimum = DEFAULT_MIN if top is None else 0
    if not isinstance(minimum, Real) or not 0 <= float(minimum) <= 1:
        raise UsageError(f"min takes a similarity from 0 to 1, such as 0.8, not {minimum!r}.")
    if top is not None and (not isinstance(top, Integral) or top < 1):
        raise UsageError(f"top takes a whole number from 1, not {top!r}.")
    return Wanted(float(minimum), int(top or 0))


def _joined(first: Corpus, second: Corpus, left_out: list[str]) -> Corpus:
    """Both as one corpus, with names kept distinct. A file in both belongs to the first."""
    ours, theirs = _paths(first), _paths(second)
    shared = set(ours.values()) & set(theirs.values())
    others = [each for each in second if theirs.get(each.file) not in shared]
    if not others:
        raise UsageError("--against names no other files. Leave it out to pair within a corpus.")
    if shared:
        left_out.append(f"Left out of --against: {counted(len(shared), 'file')} on both sides.")
    sides = [list(first), others]
    if twice := set(map(_stem, first)) & set(map(_stem, others)):
        folders = [_folder(side, paths) for side, paths in zip(sides, (ours, theirs), strict=True)]
        folders = folders if all(folders) and len(set(folders)) == 2 else ["a", "b"]
        sides = [
            [d._replace(name=f"{folder}/{d.name}") if _stem(d) in twice else d for d in side]
            for folder, side in zip(folders, sides, strict=True)
        ]
    return replace(first.joined(second), documents=(*sides[0], *sides[1]))


def _stem(document: Document) -> str:
    return document.name.rpartition("#")[0] or document.name


def _paths(corpus: Corpus) -> dict[str, Path]:
    """Where the documents' files really are, unless they came from memory."""
    files = {each.file for each in corpus} if corpus.inputs else set()
    return {file: Path(resolved(file)).resolve() for file in files}


def _folder(documents: list[Document], paths: dict[str, Path]) -> str:
    parents = {paths[each.file].parent for each in documents if each.file in paths}
    return Path(os.path.commonpath(parents)).name if parents else ""
