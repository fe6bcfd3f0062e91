"""The runs of words that two documents share, and those that they do not."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.features.extract import extract
from docsim_xml.features.ngrams import ngrams
from docsim_xml.features.tokens import Tokens
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family

_SHOWN_WORDS = 14


class Passage(NamedTuple):
    words: list[str]
    line_a: int | None
    line_b: int | None
    """Where it starts in each document; None in the one that lacks it."""

    def __str__(self) -> str:
        words = self.words
        if len(words) > _SHOWN_WORDS:
            words = [*words[: _SHOWN_WORDS - 4], "…", *words[-4:]]
        return " ".join(words)


def compares_wording(family: Family) -> bool:
    """Whether passages say more than its features, which are runs of words or their order."""
    return family.walk == "words" and (
        family.lengths[-1] > 1 or family.measure in ("levenshtein", "damerau")
    )


class Wording:
    """The words of two documents end to end, and where each run of them recurs in the other."""

    def __init__(self, a: Document, b: Document, family: Family) -> None:
        plain = replace(family, ngrams="", edges=False, stop_words="", most_frequent=0)
        self._words = words = extract([a, b], plain, located=True)
        self._lines, self._middle = np.asarray(words.lines), int(words.starts[1])
        self._shortest = max(1, min(max(2, family.lengths[0]), int(words.lengths.min())))
        self._twins = _twins(words, self._shortest)

    def passages(self) -> list[Passage]:
        """Those in both, in `a` alone and in `b` alone, longest first."""
        covered = np.convolve(self._twins >= 0, np.ones(self._shortest, bool))[: len(self._twins)]
        middle, found = self._middle, [self._passage(*each) for each in self._shared()]
        found += [self._passage(e - s, s, None) for s, e in _runs(~covered[:middle])]
        found += [self._passage(e - s, None, s) for s, e in _runs(~covered[middle:]) + middle]
        return sorted(found, key=lambda each: -len(each.words))

    def longest_shared(self) -> Passage | None:
        longest = max(self._shared(), key=lambda each: each[0], default=None)
        return self._passage(*longest) if longest else None

    def _shared(self) -> Iterator[tuple[int, int, int]]:
        """The length and the two starts of each, going through `a` once."""
        ids, middle, reached = self._words.ids.tolist(), self._middle, 0
        for start, twin in enumerate(self._twins[:middle].tolist()):
            if twin >= 0 and start + self._shortest > reached:
                length, most = self._shortest, min(middle - start, len(ids) - twin)
                while length < most and ids[start + length] == ids[twin + length]:
                    length += 1
                reached = start + length
                yield length, start, twin

    def _passage(self, length: int, *starts: int | None) -> Passage:
        first = next(start for start in starts if start is not None)
        ids = self._words.ids[first : first + length].tolist()
        line_a, line_b = (None if start is None else int(self._lines[start]) for start in starts)
        return Passage([self._words.vocabulary[each] for each in ids], line_a, line_b)


def _twins(words: Tokens, shortest: int) -> Ints:
    """For each word, where the longest run tried from it starts in the other document, or -1."""
    twins = np.full(len(words.ids), -1)
    for length in (shortest, shortest + 1, shortest + 3):
        runs = ngrams(words, range(length, length + 1), " ")
        for here, there in ((0, 1), (1, 0)):
            firsts = np.full(len(runs.vocabulary), len(twins))
            np.minimum.at(firsts, runs[there], words.starts[there] + np.arange(len(runs[there])))
            met = firsts[runs[here]]
            np.copyto(twins[words.starts[here] :][: len(met)], met, where=met < len(twins))
    return twins


def _runs(flags: Flags) -> Ints:
    """The start and end of each run of flags."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
