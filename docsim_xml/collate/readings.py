"""At each place, which witnesses read alike, however they spell."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.collate.habits import Habits
from docsim_xml.collate.table import LOST, OMITTED, AlignmentTable
from docsim_xml.features.spelling import plain_forms
from docsim_xml.text.words import MISSING_LETTER, normalised, without_editorial_signs


def _form(word: str) -> str:
    """Not case-folded, which would write an iota subscript as a letter."""
    return normalised(without_editorial_signs(word), fold=False).lower()


class Readings:
    """Each matrix has a row for each witness and a column for each place.

    A word that is damaged is no evidence, and counts as LOST in them.
    """

    def __init__(self, table: AlignmentTable) -> None:
        self.table = table
        types = table.witnesses[0].types
        words = {word for witness in table.witnesses for word in witness.words}
        form_of = {word: _form(types.key(word)) for word in words}
        self.forms = sorted(set(form_of.values()))
        """The words as they are spelt, but in lower case."""
        self._plain = plain_forms(self.forms)
        number_of = {form: number for number, form in enumerate(self.forms)}
        self.spellings: Ints = np.array([
            np.array([*(number_of[form_of[word]] for word in witness.words), LOST, OMITTED])[row]
            for witness, row in zip(table.witnesses, table.places, strict=True)
        ])  # fmt: skip
        """The number of the form, or OMITTED or LOST."""
        for witness, place in list(self._damaged()):
            self.spellings[witness, place] = LOST
        self.habits = Habits(map(self._plain_words, self.spellings.T.tolist()))
        self._keys = cache(self.habits.keys)
        self.written = self.spellings.copy()
        """As `spellings`, which parts the words of all witnesses alike, but as each parts them."""
        self._part_alike()
        self.readings: Ints = np.array(list(map(self._classes, self.spellings.T.tolist()))).T
        """The number of the commonest form of the same reading, or OMITTED or LOST."""

    @cached_property
    def differ_in_substance(self) -> Flags:
        """At each place."""
        found: Flags = ((self.readings != LOST) & (self.readings != self.readings.max(0))).any(0)
        return found

    def _plain_words(self, forms: list[int]) -> set[str]:
        return {self._plain[form] for form in set(forms) if form >= 0}

    def _damaged(self) -> Iterator[tuple[int, int]]:
        """The words with a hole, and those by a lacuna that may be the stump of another's word."""
        has_hole = [number for number, form in enumerate(self.forms) if MISSING_LETTER in form]
        yield from zip(*np.nonzero(np.isin(self.spellings, has_hole)), strict=True)
        for number, witness in enumerate(self.table.witnesses):
            place_of = self.table.place_of_word(number)
            for joint in witness.lacunae:
                for word, step in ((joint - 1, 1), (joint, -1)):
                    if 0 <= word < len(place_of):
                        forms = self.spellings[:, place_of[word]].tolist()
                        stump = self._plain[forms[number]][::step]
                        longer = (
                            each for each in self._plain_words(forms) if len(each) > len(stump)
                        )
                        if any(each[::step].startswith(stump) for each in longer):
                            yield number, place_of[word]

    def _part_alike(self) -> None:
        """Where one witness writes as one word what another writes as two, give it the two."""
        spellings, numbers = self.spellings, range(len(self.spellings))
        in_turn = [self.table.place_of_word(number) for number in numbers]
        count = spellings.shape[1]
        first, second = np.divmod(
            np.unique(np.concatenate([each[:-1] * count + each[1:] for each in in_turn])), count
        )
        lacks_one = (spellings[:, first] == OMITTED) != (spellings[:, second] == OMITTED)
        for places in np.column_stack((first, second))[lacks_one.any(axis=0)].tolist():
            found = list(map(tuple, spellings[:, places].tolist()))
            parted = {
                key: (one, other)
                for (one, other), _ in reversed(Counter(found).most_common())
                if one >= 0 and other >= 0
                for key in self._keys_of_both(one, other)
            }
            for witness, forms in enumerate(found):
                has_one = min(forms) == OMITTED < max(forms)
                if has_one and (keys := self._keys(self._plain[max(forms)]) & parted.keys()):
                    spellings[witness, places] = parted[min(keys)]

    def _keys_of_both(self, one: int, other: int) -> set[str]:
        """Where the first ends with the letter that begins the second, it may be written once."""
        head, tail = self._plain[one], self._plain[other]
        if (head[-1] + tail[0]).isdigit():
            return set()
        return self._keys(head + tail) | self._keys(head + tail.removeprefix(head[-1]))

    def _classes(self, forms: list[int]) -> list[int]:
        counts = Counter(form for form in forms if form >= 0)
        if len(counts) < 2:
            return forms
        classes: list[tuple[set[str], list[int]]] = []
        for form in counts:
            keys, members = set(self._keys(self._plain[form])), [form]
            for other in [each for each in classes if keys & each[0]]:
                classes.remove(other)
                keys, members = keys | other[0], members + other[1]
            classes.append((keys, members))
        commonest = {
            form: min(members, key=lambda each: (-counts[each], each))
            for _, members in classes
            for form in members
        }
        return [commonest.get(form, form) for form in forms]
