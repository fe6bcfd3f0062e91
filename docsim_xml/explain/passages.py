"""The runs of words that two documents share, and those that they do not."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from docsim_xml.align.shared import shared_runs, unshared
from docsim_xml.arrays import Ints
from docsim_xml.features.extract import extract, source_lines
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family

_OPENING_WORDS, _CLOSING_WORDS = 10, 4
"""So many stand for a longer passage."""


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
    """Those in both, in `a` alone and in `b` alone, longest first."""
    every_word = replace(family, ngrams="", edges=False, stop_words="", most_frequent=0)
    words = extract([a, b], every_word, located=True)
    ours, theirs = words
    our_lines, their_lines = np.split(source_lines([a, b], words), [len(ours)])
    # One word is a passage only where it is a whole document.
    shortest = max(1, min(max(2, family.lengths[0]), len(ours), len(theirs)))
    runs = shared_runs(ours, theirs, shortest)
    found: list[tuple[Ints, int | None, int | None]] = [
        (ours[run.a : run.a_end], int(our_lines[run.a]), int(their_lines[run.b])) for run in runs
    ]
    if not shared_only:
        for start, end in unshared(runs, len(ours)):
            found.append((ours[start:end], int(our_lines[start]), None))
        for start, end in unshared(shared_runs(theirs, ours, shortest), len(theirs)):
            found.append((theirs[start:end], None, int(their_lines[start])))
    found.sort(key=lambda each: -len(each[0]))
    return [
        Passage([words.vocabulary[each] for each in ids.tolist()], line_a, line_b)
        for ids, line_a, line_b in found
    ]
