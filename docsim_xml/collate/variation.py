"""The points at which witnesses part, each as near as may be to one act of one scribe."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Ints
from docsim_xml.collate.habits import alternation
from docsim_xml.collate.readings import Readings
from docsim_xml.collate.table import LOST, OMITTED

UNKNOWN = -1
"""The state of a witness that is lost, or that lacks the words in question."""
_ONE_PHRASE, _ONE_SWAP = 2, 4
"""Within so many places, the same witnesses parting again is the same change."""
_BEYOND_GUESSING = 4
"""No scribe restores so many omitted words by himself."""
_SPELLING_WEIGHT, _WORDING_WEIGHT = 0.5, 2.0
"""Of an alternation that occurs once; but nothing weighs more than 1."""


class Change(StrEnum):
    WORDING = "wording"
    OMISSION = "omission"
    ADDITION = "addition"
    ORDER = "order"
    TRANSPOSITION = "transposition"
    """Of a passage, where ORDER is that of a few words."""
    SPELLING = "spelling"


class Variation(NamedTuple):
    change: Change
    places: range
    states: tuple[int, ...]
    """For each witness, the number of its reading, from 0 for the commonest; or UNKNOWN."""
    weight: float = 1.0

    @property
    def is_substantive(self) -> bool:
        return self.change != Change.SPELLING


def usual_places(readings: Readings) -> Flags:
    """Those at which at least half of the surviving witnesses have a word."""
    found: Flags = (readings.readings >= 0).sum(0) >= (readings.readings == OMITTED).sum(0)
    return found


def variations(readings: Readings) -> list[Variation]:
    """In the order of the text. What most witnesses have is the norm for omission and addition."""
    is_usual = usual_places(readings)
    found = [*_wordings(readings), *_omissions(readings, is_usual), *_additions(readings, is_usual)]
    found = [*_joined(found, readings), *_transpositions(readings), *_spellings(readings)]
    return sorted((each for each in found if 1 in each.states), key=_in_text_order)


def skips(readings: Readings, found: Sequence[Variation]) -> Flags:
    """For each witness and variation, whether it omits more than a copyist could make good."""
    is_omitted = (readings.readings == OMITTED) & usual_places(readings)
    before = np.pad(is_omitted.cumsum(axis=1), ((0, 0), (1, 0)))
    starts, stops = np.array(list(map(_in_text_order, found)), int).reshape(-1, 2).T
    return np.asarray(before[:, stops] - before[:, starts] >= _BEYOND_GUESSING)


def _in_text_order(variation: Variation) -> tuple[int, int]:
    return variation.places.start, variation.places.stop


def _states(values: Sequence[int]) -> tuple[int, ...]:
    """Renumbered by frequency. Negative values are UNKNOWN."""
    ranked = Counter(value for value in values if value >= 0).most_common()
    numbers = {value: number for number, (value, _) in enumerate(ranked)}
    return tuple([numbers.get(value, UNKNOWN) for value in values])


def _wordings(readings: Readings) -> Iterator[Variation]:
    matrix = readings.readings
    differ = ((matrix >= 0) & (matrix != matrix.max(axis=0))).any(axis=0)
    places = np.flatnonzero(differ).tolist()
    return _weighed(Change.WORDING, [(place, matrix[:, place]) for place in places], readings)


def _omissions(readings: Readings, is_usual: Flags) -> Iterator[Variation]:
    """One for each run of words, however long. One that lacks much of it says nothing."""
    places = np.flatnonzero(is_usual)
    matrix, omitting = readings.readings[:, places], defaultdict(list)
    for witness, row in enumerate(matrix):
        edges = np.flatnonzero(np.diff(row == OMITTED, prepend=False, append=False))
        for start, stop in edges.reshape(-1, 2).tolist():
            omitting[start, stop].append(witness)
    for (start, stop), witnesses in omitting.items():
        states = np.where((matrix[:, start:stop] >= 0).mean(axis=1) > 1 / 2, 0, UNKNOWN)
        states[witnesses] = 1
        run = range(places[start], places[stop - 1] + 1)
        yield Variation(Change.OMISSION, run, _states(states.tolist()))


def _additions(readings: Readings, is_usual: Flags) -> Iterator[Variation]:
    """Between two usual places, witnesses that begin to add at the same place add alike."""
    edges = np.flatnonzero(np.diff(~is_usual, prepend=False, append=False))
    for start, stop in edges.reshape(-1, 2).tolist():
        within = readings.readings[:, start:stop]
        states = np.where((within >= 0).any(axis=1), 1 + (within >= 0).argmax(axis=1), 0)
        # One that lacks the words on both sides could not have had these.
        around = readings.readings[:, max(0, start - 1) : stop + 1]
        states[(around < 0).all(axis=1) | ((states == 0) & (within == LOST).any(axis=1))] = UNKNOWN
        yield Variation(Change.ADDITION, range(start, stop), _states(states.tolist()))


def _joined(found: list[Variation], readings: Readings) -> list[Variation]:
    done: list[Variation] = []
    latest: dict[tuple[int, ...], int] = {}
    for each in sorted(found, key=_in_text_order):
        if each.states in latest and (both := _as_one(done[latest[each.states]], each, readings)):
            done[latest[each.states]] = both
        else:
            latest[each.states] = len(done)
            done.append(each)
    return done


def _as_one(earlier: Variation, later: Variation, readings: Readings) -> Variation | None:
    between = later.places.start - earlier.places.stop
    if between >= _ONE_SWAP or 1 not in later.states:
        return None
    places = range(earlier.places.start, max(earlier.places.stop, later.places.stop))
    a, b = (readings.readings[later.states.index(state), places] for state in (0, 1))
    if sorted(a) == sorted(b):
        return Variation(Change.ORDER, places, later.states)
    return Variation(Change.WORDING, places, later.states) if between < _ONE_PHRASE else None


def _transpositions(readings: Readings) -> Iterator[Variation]:
    """Witnesses that have moved much the same passage agree."""
    groups: list[tuple[range, list[int]]] = []
    for witness, _, places in readings.table.transpositions:
        for passage, witnesses in groups:
            shared = min(passage.stop, places.stop) - max(passage.start, places.start)
            if 2 * shared > max(len(passage), len(places)):
                witnesses.append(witness)
                break
        else:
            groups.append((places, [witness]))
    for places, witnesses in groups:
        states = np.where((readings.readings[:, places] >= 0).any(axis=1), 0, UNKNOWN)
        states[witnesses] = 1
        yield Variation(Change.TRANSPOSITION, places, _states(states.tolist()))


def _spellings(readings: Readings) -> Iterator[Variation]:
    found = []
    for place in np.flatnonzero((readings.spellings != readings.readings).any(axis=0)).tolist():
        forms, classes = readings.spellings[:, place], readings.readings[:, place]
        for reading in sorted(set(classes[forms != classes].tolist())):
            found.append((place, np.where(classes == reading, forms, UNKNOWN)))
    return _weighed(Change.SPELLING, found, readings)


def _weighed(
    change: Change, forms_at: list[tuple[int, Ints]], readings: Readings
) -> Iterator[Variation]:
    """An oddity is copied, but any scribe may exchange what is exchanged all through the text.

    So the weight falls with the square root of the number of places with the same alternation.
    """
    found = []
    for place, forms in forms_at:
        states = _states(forms.tolist())
        commonest = (readings.forms[forms[states.index(state)]] for state in (0, 1))
        found.append((place, states, alternation(*commonest)))
    times = Counter(pair for _, _, pair in found)
    scale = _SPELLING_WEIGHT if change == Change.SPELLING else _WORDING_WEIGHT
    for place, states, pair in found:
        weight = min(1.0, scale / times[pair] ** 0.5)
        yield Variation(change, range(place, place + 1), states, weight)
