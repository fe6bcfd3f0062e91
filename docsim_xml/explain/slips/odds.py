"""The one score: how unlikely a departure is to be sound, in bits.

It is -log2 of the chance that a peer would do the same, judged by all the other places, plus what
the kind of slip is worth. A sound exception tends to recur, above all in its own file.
"""

from collections.abc import Iterator
from math import log2
from typing import NamedTuple

import numpy as np

from docsim_xml.arrays import Flags, Floats, Ints, offsets
from docsim_xml.explain.slips.departure import NEVER_SEEN, Departure, support
from docsim_xml.explain.slips.survey import FEWEST_PEERS, Survey, grouped

_HEADER_BITS = -2.0
"""A header is filled in freely, from whatever is known about each text."""
_RARE_SETTING_BITS = -2.0
"""An element of a rare type, or in a rare parent, may well differ in other ways."""
_ONLY_ONE_BITS = 1.0
"""For what is done once in the whole corpus, as most slips are."""
_OPENING_BITS = -1.5
"""For a lack in the first of a file's many peers: a title page has no number."""
_ONE_FILE_BITS = 2.0
"""A habit that no other file has is an encoder's more often than a text's."""
_EXCUSING_SHARE = 0.25
"""If so many in its setting do the same, it is the practice there."""
_BURST = 0.6
"""Uses in one file are not independent: n of them in another file count as n to this power."""
TWICE, _SCATTERED, _SCATTERED_SHARE = 2, 6, 0.01
"""A file has a habit from three uses, or from seven if they are under this share of the peers."""
_MANY_FILES = 25
"""Among so many, the very same slip hardly comes twice in one by chance."""
_MOST_HABITS = 3
"""A habit that more files show is one finding."""


class _Part(NamedTuple):
    score: float
    rows: Ints


class Case(NamedTuple):
    """The places of a departure that make one finding, the likeliest slip first."""

    score: float
    departure: Departure
    places: list[int]
    in_all: int
    """How often the corpus departs in this way."""
    instead_of: Departure | None = None
    """What is missing in the same place."""


def cases(survey: Survey, departure: Departure) -> Iterator[Case]:
    places = departure.places
    is_odd, doubts = _in_their_settings(departure)
    if departure.slip.is_a_lack and len(places) > FEWEST_PEERS:
        is_odd &= ~_excused_by_a_value(survey, departure)
    if not len(rows := np.flatnonzero(is_odd)):
        return
    if not departure.has_one_cause:
        rows = rows[np.argsort(places[rows])]
    bits = departure.slip.bits + departure.bits + doubts + _HEADER_BITS * survey.in_header[places]
    bits += _ONLY_ONE_BITS * (len(places) == 1)
    single: list[_Part] = []
    several: list[_Part] = []
    habits: list[_Part] = []
    for rarity, some, sites in _rarities(survey, departure, rows):
        if sites is None:
            habits.append(_Part(rarity + bits[some].mean(), some))
        else:
            parts = [_Part(rarity + bits[each[0]], each) for _, each in grouped(sites, some)]
            (single if len(parts) == 1 else several).extend(parts)
    most = departure.slip.most_alone
    if several and len(single) + len(several) > most:
        habits, several = [_joined(habits + several)], []
    if len(single) > most:
        habits, single = [_joined(habits + single)], []
    if habits and len(habits) + len(single) > _MOST_HABITS:
        habits = [_joined(habits)]
    for score, some in single + several + habits:
        yield Case(float(score), departure, places[some].tolist(), len(places))


def _rarities(
    survey: Survey, departure: Departure, rows: Ints
) -> Iterator[tuple[float, Ints, Ints | None]]:
    """For each file: the bits, its rows and, unless it has a habit, the site of each row."""
    places = departure.places[rows]
    sites = _sites(survey, places, has_one_cause=departure.has_one_cause)
    by_file = dict(grouped(survey.file[places]))
    files = np.array(list(by_file))
    all_peers = np.bincount(survey.file[departure.among], minlength=survey.files)
    peers, uses = all_peers[files], np.bincount(survey.file[places])[files]
    again = np.array([sites[some[-1]] - sites[some[0]] for some in by_file.values()])
    # A file that often does otherwise has another practice, which says little about a lone case.
    has_own_way = uses > np.maximum(TWICE, _EXCUSING_SHARE * peers)
    is_scattered = again < np.clip(_SCATTERED_SHARE * peers, TWICE, _SCATTERED).astype(int)
    voices = np.select([has_own_way, is_scattered], [NEVER_SEEN, (again + 1) ** _BURST], 1.0)
    elsewhere = voices.sum() - voices + departure.novelty
    twice_is_habit = np.count_nonzero(all_peers) >= _MANY_FILES and not departure.wording
    openers = departure.among.take(offsets(all_peers)[files], mode="clip")
    practice = support(len(departure.among))
    among_files = support(int(np.count_nonzero(all_peers))) - log2(len(files) - NEVER_SEEN)
    if departure.slip.bits > 0 and survey.are_of_one_file(places, among=departure.among):
        among_files += _ONE_FILE_BITS
    for number, some in enumerate(by_file.values()):
        others, repeats = float(elsewhere[number]), int(again[number])
        if is_scattered[number]:
            rarity = practice - log2(others + repeats)
            if departure.slip.is_a_lack:  # Where other files allow it, its own may still be strict.
                in_file = support(max(1, peers[number])) - log2(NEVER_SEEN + repeats)
                rarity = max(rarity, (rarity + in_file) / 2)
                if peers[number] > 2 * FEWEST_PEERS and places[some[0]] == openers[number]:
                    rarity += _OPENING_BITS
            yield rarity, rows[some], None if repeats and twice_is_habit else sites[some]
        else:
            as_places = practice - log2(others + repeats**2)
            yield max(as_places, min(among_files, practice - log2(others))), rows[some], None


def _sites(survey: Survey, places: Ints, *, has_one_cause: bool) -> Ints:
    """A number for each place, the same for those that follow each other in one parent."""
    before, after = places[:-1], places[1:]
    if has_one_cause:
        is_apart = survey.file[before] != survey.file[after]
    else:
        is_apart = survey.parent[before] != survey.parent[after]
        is_apart |= after - survey.end[before] > 1
    return offsets(is_apart)


def _joined(parts: list[_Part]) -> _Part:
    parts = sorted(parts, key=lambda each: -each.score)
    return _Part(parts[0].score, np.concatenate([each.rows for each in parts]))


def _in_their_settings(departure: Departure) -> tuple[Flags, Floats]:
    """Whether each is still odd among those of its type and parent, and the bits of doubt."""
    subjects = departure.places if departure.subjects is None else departure.subjects
    if departure.settings is None:
        return np.ones(len(subjects), bool), np.zeros(len(subjects))
    own, which, departing = np.unique(
        departure.settings[subjects], return_inverse=True, return_counts=True
    )
    settings = np.sort(departure.settings[departure.among])
    sizes = np.searchsorted(settings, own, "right") - np.searchsorted(settings, own)
    is_excused = (
        (departing > TWICE) & (departing > _EXCUSING_SHARE * sizes) & (sizes < len(settings) / 2)
    )
    return ~is_excused[which], np.where(sizes < FEWEST_PEERS, _RARE_SETTING_BITS, 0.0)[which]


def _excused_by_a_value(survey: Survey, departure: Departure) -> Flags:
    """Whether each has a value that goes with the lack, as rhyme="-" with no rhyme word."""
    is_peer, lacks, is_excused = np.zeros((3, len(survey.name)), bool)
    is_peer[departure.among] = lacks[departure.places] = True
    rows = np.flatnonzero(is_peer[survey.owner])
    owners, values = survey.owner[rows], survey.value[rows]
    having, lacking = np.bincount(values), np.bincount(values, lacks[owners])
    excuses = (
        (lacking >= FEWEST_PEERS) & (lacking > having / 2) & (having < len(departure.among) / 2)
    )
    is_excused[owners[excuses[values]]] = not survey.are_of_one_file(
        departure.places, departure.among
    )
    return is_excused.take(departure.places)
