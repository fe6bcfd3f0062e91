"""Many witnesses in one table, with a row for each place in the text."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docsim_xml.align.multiple import align_all
from docsim_xml.arrays import Ints
from docsim_xml.collate.losses import lost_columns
from docsim_xml.collate.witness import Witness, opening_of, sides
from docsim_xml.errors import DocsimError, some
from docsim_xml.features.spelling import plain_forms
from docsim_xml.text.reading import SEPARATORS
from docsim_xml.text.words import EDITORIAL_SIGNS

OMITTED, LOST = -1, -2
"""In place of a word's number."""
LOST_SIGN = "[lost]"
_BRACKETS = frozenset(EDITORIAL_SIGNS)
_SEPARATOR = re.compile(f"[{SEPARATORS}]")


class Transposition(NamedTuple):
    """A passage that a witness has elsewhere than most."""

    witness: int
    words: range
    places: range


class AlignmentTable:
    """Witnesses are numbered in the order of their texts, so that no result hangs on a name."""

    def __init__(self, named: Sequence[tuple[str, Witness]]) -> None:
        named = sorted(named, key=lambda each: (each[1].text, each[1].lacunae, each[0]))
        placed = align_all(sides(*(witness for _, witness in named), outlined=plain_forms))
        self.unrelated = sorted(name for n, (name, _) in enumerate(named) if n not in placed)
        """Those that are left out, since they share too little with the rest."""
        if len(placed) < 2:
            raise DocsimError(
                f"{some(sorted(name for name, _ in named))} share too little to be witnesses of "
                "one text. To see how alike they are, use pairs or compare."
            )
        self.names = [named[number][0] for number in placed]
        self.witnesses = [named[number][1] for number in placed]
        self._placements = list(placed.values())
        count = 1 + max(int(each.columns.max()) for each in self._placements)
        self.places: Ints = np.full((len(placed), count), OMITTED, np.int32)
        """For each witness and place, the number of its word there, wherever that is written."""
        for row, each in zip(self.places, self._placements, strict=True):
            row[each.columns] = np.arange(len(each.columns))
        lacunae = [witness.lacunae for witness in self.witnesses]
        self.places[lost_columns(self._placements, lacunae, self.places >= 0)] = LOST

    @cached_property
    def by_name(self) -> list[int]:
        """The witnesses in the order in which they are shown."""
        return sorted(range(len(self.names)), key=self.names.__getitem__)

    def named(self, witnesses: Sequence[int]) -> list[str]:
        return sorted(self.names[each] for each in witnesses)

    @cached_property
    def transpositions(self) -> list[Transposition]:
        return [
            Transposition(witness, move, range(columns[move[0]], columns[move[-1]] + 1))
            for witness, (columns, moves) in enumerate(self._placements)
            for move in moves
        ]

    @cached_property
    def _row_keys(self) -> tuple[Ints, list[Ints]]:
        """The row of each place, and for each witness the row of each word.

        A transposed passage has rows of its own where it stands, which those share who agree.
        """
        count = self.places.shape[1]
        keys = [np.column_stack((np.arange(count), np.zeros((count, 2), int)))]
        for placement in self._placements:
            in_order, turn = placement.in_order(), np.zeros(len(placement.columns), int)
            for move in placement.moves:
                turn[move] = 1 + turn[move.start - 1] * (move.start > 0)
            after = np.maximum.accumulate(np.where(in_order, placement.columns, -1))
            keys.append(np.column_stack((after, turn, np.where(in_order, 0, placement.columns))))
        joined = np.concatenate(keys)
        shape = joined.max(axis=0) + 2
        rows = np.unique(np.ravel_multi_index(tuple(joined.T + 1), shape), return_inverse=True)[1]
        of_places, *of_words = np.split(rows, np.cumsum([len(each) for each in keys[:-1]]))
        return of_places, of_words

    @property
    def row_of_place(self) -> Ints:
        return self._row_keys[0]

    def place_of_word(self, witness: int) -> Ints:
        return self._placements[witness].columns

    def row_of_word(self, witness: int, word: int) -> int:
        return int(self._row_keys[1][witness][word])

    @cached_property
    def rows(self) -> Ints:
        """As `places`, but with each witness's words in the order in which it has them."""
        of_places, of_words = self._row_keys
        count = 1 + max(int(each.max()) for each in (of_places, *of_words))
        place_before = (of_places.searchsorted(np.arange(count), "right") - 1).clip(0)
        place_after = of_places.searchsorted(np.arange(count)).clip(0, len(of_places) - 1)
        is_lost = self.places == LOST
        found = np.where(is_lost[:, place_before] & is_lost[:, place_after], LOST, OMITTED)
        for row, words in zip(found, of_words, strict=True):
            row[words] = np.arange(len(words))
        return found

    @cached_property
    def cells(self) -> list[list[str]]:
        """Each witness's words as written, and then the cells for LOST and OMITTED."""
        return [[*_as_written(witness), LOST_SIGN, ""] for witness in self.witnesses]

    def text(self, witness: int, places: range) -> str:
        """What a witness reads at some places, without its punctuation."""
        words, cells = self.witnesses[witness].words, self.cells[witness]
        numbers = (number for number in self.places[witness, places].tolist() if number >= 0)
        # A bracket that opens within a word may close after it.
        return " ".join(words[n] if _BRACKETS.isdisjoint(words[n]) else cells[n] for n in numbers)


def _as_written(witness: Witness) -> list[str]:
    """Each word with the punctuation that touches it."""
    joints = witness.joints
    opening = {joint: opening_of(joint) for joint in set(joints)}
    ending = {joint: _SEPARATOR.split(joint)[0] for joint in opening}
    return [
        opening[before] + word + ending[after]
        for before, word, after in zip(joints, witness.words, joints[1:], strict=False)
    ]
