"""Settling doubtful lines by the poem's own habits: its commonest lines, and where they stand."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import exp, log
from typing import TypeVar

from docsim_xml.verse.unit import commonest, period

Kind = TypeVar("Kind", bound=Hashable)

_ROUNDS = 3
_NOVELTY = 0.001
"""The chance of a kind of line that the rest of a long poem does not have."""
_CONFORMITY = 1.5
"""The power to which a kind's share is raised, lest two misheard lines vouch for each other."""
_OUT_OF_REACH = 1 - log(_NOVELTY)
_POEM_AS_LINES = 2.0
"""The whole poem counts for as much as this many lines at the same place in other stanzas."""
_SURE = 0.8
_ISOLATED_SHARE, _REGULAR_SHARE = 0.1, 0.75
"""A kind this rare, in a poem so much of one kind, is as likely misheard as irregular."""


def settle(
    costs: Sequence[Mapping[Kind, float]], stanzas: Sequence[int]
) -> list[tuple[Kind, bool]]:
    """The likeliest kind of each line, and whether it stays doubtful.

    `costs` has what each line can be, and `stanzas` the number of lines in each stanza.
    """
    costs = [_within_reach(line) for line in costs]
    kinds = [min(line, key=line.__getitem__) for line in costs]
    odds = {
        number: {kind: exp(line[kinds[number]] - cost) for kind, cost in line.items()}
        for number, line in enumerate(costs)
        if len(line) > 1
    }
    beliefs = {number: _shares(line) for number, line in odds.items()}
    places = _places(kinds, stanzas) if odds else []
    sizes, others = Counter(places), max(len(costs) - 1, 1)
    in_poem: dict[Kind, float] = defaultdict(float)
    in_place: dict[tuple[Hashable, Kind], float] = defaultdict(float)

    def tally(number: int, belief: Mapping[Kind, float], sign: int) -> None:
        for kind, share in belief.items():
            in_poem[kind] += sign * share
            in_place[places[number], kind] += sign * share

    for number in range(len(places)):
        tally(number, beliefs.get(number) or {kinds[number]: 1.0}, 1)
    for _ in range(_ROUNDS if len(odds) > 2 else 1):
        for number, line in odds.items():
            tally(number, beliefs[number], -1)
            place = places[number]
            fellows = sizes[place] - 1 + _POEM_AS_LINES
            weighed = {}
            for kind, own in line.items():
                usual = in_place[place, kind] + _POEM_AS_LINES * in_poem[kind] / others
                weighed[kind] = own * (
                    (max(usual, 0.0) / fellows) ** _CONFORMITY + _NOVELTY * (1 + 10 / others)
                )
            beliefs[number] = _shares(weighed)
            tally(number, beliefs[number], 1)
    doubts = [False] * len(costs)
    for number, belief in beliefs.items():
        kinds[number] = max(belief, key=belief.__getitem__)
        doubts[number] = belief[kinds[number]] < _SURE
    return list(zip(kinds, doubts, strict=True))


def stray_lengths(lengths: Sequence[int]) -> set[int]:
    """Rare lengths that just miss the one that the poem otherwise keeps."""
    counts = Counter(lengths)
    if len(counts) < 2:
        return set()
    [(usual, most)] = counts.most_common(1)
    if most < _REGULAR_SHARE * len(lengths):
        return set()
    rare = max(1.0, _ISOLATED_SHARE * len(lengths))
    return {length for length in (usual - 1, usual + 1) if counts[length] <= rare}


def _within_reach(line: Mapping[Kind, float]) -> Mapping[Kind, float]:
    """Without the kinds that no habit of the poem could make likely."""
    if len(line) < 2:
        return line
    limit = min(line.values()) + _OUT_OF_REACH
    return {kind: cost for kind, cost in line.items() if cost <= limit}


def _shares(weights: dict[Kind, float]) -> dict[Kind, float]:
    total = sum(weights.values())
    return {kind: weight / total for kind, weight in weights.items()}


def _places(kinds: Sequence[Kind], stanzas: Sequence[int]) -> list[Hashable]:
    """For each line, a value that it shares with the lines that should be like it."""
    if len(stanzas) > 2 * len(set(stanzas)) - 1:
        return [(size, place) for size in stanzas for place in range(size)]
    usual = commonest(kinds)
    turn = period([0 if kind == usual else kind for kind in kinds])
    if turn > 1:
        return [number % turn for number in range(len(kinds))]
    return list(range(len(kinds)))
