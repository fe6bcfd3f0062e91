"""The runs of words that two documents share, and those that they do not."""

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


def passages(a: Document, b: Document, family: Family) -> list[Passage]:
    """Those in both, in `a` alone and in `b` alone, longest first."""
    plain = replace(family, ngrams="", edges=False, stop_words="", most_frequent=0)
    words = extract([a, b], plain, located=True)
    lines, middle = np.asarray(words.lines).tolist(), int(words.starts[1])
    shortest = max(1, min(max(2, family.lengths[0]), int(words.lengths.min())))
    twins = _twins(words, shortest)
    ids, covered = words.ids.tolist(), np.zeros(len(words.ids), bool)
    found, reached = [], 0

    def spelt(start: int, end: int) -> list[str]:
        return [words.vocabulary[each] for each in ids[start:end]]

    for start in np.flatnonzero(twins >= 0).tolist():
        covered[start : start + shortest] = True
        if reached <= start < middle:
            twin, reached = int(twins[start]), start + shortest
            shift = twin - start
            while reached < min(middle, len(ids) - shift) and ids[reached] == ids[reached + shift]:
                reached += 1
            found.append(Passage(spelt(start, reached), lines[start], lines[twin]))
    found += [Passage(spelt(s, e), lines[s], None) for s, e in _runs(~covered[:middle])]
    found += [Passage(spelt(s, e), None, lines[s]) for s, e in _runs(~covered[middle:]) + middle]
    return sorted(found, key=lambda each: -len(each.words))


def _twins(words: Tokens, shortest: int) -> Ints:
    """For each word, where the longest run tried from it starts in the other document, or -1."""
    twins = np.full(len(words.ids), -1)
    for length in (shortest, 2 * shortest, 4 * shortest):
        runs = ngrams(words, range(length, length + 1), " ")
        for here, there in ((0, 1), (1, 0)):
            firsts = np.full(len(runs.vocabulary), -1)
            distinct, places = np.unique(runs[there], return_index=True)
            firsts[distinct] = words.starts[there] + places
            met = firsts[runs[here]]
            np.copyto(twins[words.starts[here] :][: len(met)], met, where=met >= 0)
    return twins


def _runs(flags: Flags) -> Ints:
    """The start and end of each run of flags."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
