"""The runs of words that two documents share, and those that they do not."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from docsim_xml.align.runs import Run
from docsim_xml.align.shared import shared_runs, unshared
from docsim_xml.features.extract import extract, source_lines
from docsim_xml.features.spelling import folded
from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.catalogue import measure_named
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family

_OPENING_WORDS, _CLOSING_WORDS = 10, 4
"""So many stand for a longer passage."""
_BEYOND_CHANCE = 4
"""Fewer skeletons in a row are often alike by chance: 'the man', 'to mine'."""


class Passage(NamedTuple):
    words: list[str]
    line_a: int | None
    line_b: int | None
    """Where it starts in each document; None in the one that lacks it."""

    def __str__(self) -> str:
        words = self.words
        if len(words) > _OPENING_WORDS + _CLOSING_WORDS:
            words = [*words[:_OPENING_WORDS], "…", *words[-_CLOSING_WORDS:]]
        return " ".join(words)


def passages(a: Document, b: Document, family: Family, *, shared_only: bool) -> list[Passage]:
    """Those in both, in `a` alone and in `b` alone, longest first.

    A shared passage is in the spelling of `a`. Words that share only a skeleton read 'man/men'.
    """
    every_word = replace(family, ngrams="", edges=False, stop_words="", most_frequent=0)
    words = extract([a, b], every_word, located=True)
    plain = keys = words.ids
    if measure_named(family.measure).folds_spelling:
        both = folded(words.vocabulary, family.case == "keep")
        plain, keys = (Tokens.of([each]).ids[words.ids] for each in both)
    lines, middle = source_lines([a, b], words).tolist(), int(words.starts[1])
    written = [words.vocabulary[each] for each in words.ids.tolist()]
    # One word is a passage only where it is a whole document.
    shortest = max(1, min(max(2, family.lengths[0]), *words.lengths))

    def runs_between(ours: slice, theirs: slice) -> list[Run]:
        runs = shared_runs(keys[ours], keys[theirs], shortest)
        return [
            run
            for run in runs
            if run.size >= min(_BEYOND_CHANCE, *words.lengths)
            or np.array_equal(plain[ours][run.a : run.a_end], plain[theirs][run.b : run.b_end])
        ]

    def in_both(run: Run) -> Passage:
        places = zip(range(run.a, run.a_end), count(middle + run.b))
        shown = [written[i] + f"/{written[j]}" * bool(plain[i] != plain[j]) for i, j in places]
        return Passage(shown, lines[run.a], lines[middle + run.b])

    first, second = slice(middle), slice(middle, None)
    runs = runs_between(first, second)
    found = list(map(in_both, runs))
    if not shared_only:
        for start, end in unshared(runs, middle):
            found.append(Passage(written[start:end], lines[start], None))
        for start, end in unshared(runs_between(second, first), len(keys) - middle):
            theirs = slice(middle + start, middle + end)
            found.append(Passage(written[theirs], None, lines[theirs.start]))
    return sorted(found, key=lambda each: -len(each.words))
