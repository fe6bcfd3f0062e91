"""What `wording` counts: words in plain spelling, their skeletons, and pairs of skeletons."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from docsim_xml.arrays import Floats, Ints, number_keys
from docsim_xml.features.spelling import folded
from docsim_xml.features.tokens import Tokens

PLAIN_WORTH = 0.25
"""Just enough that only texts which differ in mere spelling score 1."""
SKELETON_WORTH = 1.5
"""Against 1 for a pair. Oral versions keep their words better than their order."""
TELLING_LETTERS = 4
"""A shorter word counts for less: it is likely to be common, which no small corpus can show."""


class Terms:
    """Terms are numbered by kind: plain words, skeletons, first skeletons, then pairs.

    A text's end is the second of its last pair. So "He said." is not wholly within every text
    that has those words.
    """

    def __init__(self, words: Tokens, *, keeps_case: bool) -> None:
        plain, skeletons = (Tokens.of([each]) for each in folded(words.vocabulary, keeps_case))
        self._plain, self._skeletons = plain.vocabulary, skeletons.vocabulary
        size, filled = len(self._skeletons), words.lengths > 0
        self._bases = np.cumsum([0, len(self._plain), size, size]).tolist()

        ids = skeletons.ids[words.ids]
        following = np.roll(ids, -1)
        following[words.starts[1:][filled] - 1] = size
        keys = ids * np.int64(size + 1) + following
        pairs, examples = number_keys(keys)
        self._pairs = keys[examples]

        each_word = (plain.ids[words.ids], ids + self._bases[1], pairs + self._bases[3])
        firsts = words.starts[:-1][filled]
        found = np.insert(
            np.column_stack(each_word).ravel(), 3 * firsts, ids[firsts] + self._bases[2]
        )
        starts = 3 * words.starts + np.append(0, filled.cumsum())
        of_words = PLAIN_WORTH * _telling(self._plain), SKELETON_WORTH * _telling(self._skeletons)
        self.worths: Floats = np.concatenate([*of_words, np.ones(size + len(self._pairs))])
        self.counts = Tokens(found, starts, [""] * len(self.worths)).count_arrays

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        return [{key: n for n, key in enumerate(keys)} for keys in (self._plain, self._skeletons)]

    def numbers_of(self, other: "Terms") -> Ints:
        """For each term of `other`, its number here, or -1."""
        plain, skeletons = (
            np.array([numbers.get(key, -1) for key in keys], np.int64)
            for numbers, keys in zip(self._numbers, (other._plain, other._skeletons), strict=True)
        )
        size = len(self._skeletons)
        ours = np.append(skeletons, size)  # The last stands for the end of a text.
        first, second = (ours[each] for each in np.divmod(other._pairs, len(ours)))
        keys = np.where((first < 0) | (second < 0), -1, first * (size + 1) + second)
        pairs = self._pairs.searchsorted(keys)
        pairs[self._pairs.take(pairs, mode="clip") != keys] = -1
        kinds = zip((plain, skeletons, skeletons, pairs), self._bases, strict=True)
        return np.concatenate([np.where(found < 0, -1, found + base) for found, base in kinds])


def _telling(keys: Sequence[str]) -> Floats:
    letters = np.fromiter(map(len, keys), float, len(keys))
    return np.asarray(np.minimum(letters / TELLING_LETTERS, 1) ** 3)
