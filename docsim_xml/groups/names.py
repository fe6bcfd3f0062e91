"""Which of today's groups an editor's name belongs to, when the numbering may have changed."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from docsim_xml.groups.grouping import Group

_MOST_CHANGE = 1.5
"""A group that has grown or shrunk by this factor, new documents aside, has merged or split."""
_FEW_CHANGED = 1  # document, which may come or go in a group of any size


class Claim(NamedTuple):
    """Some members of a group, and its size when it was named, or 0."""

    members: Sequence[int]
    size: int = 0


class Match(NamedTuple):
    """The group's place, or else None and the reason."""

    place: int | None
    reason: str = ""


def match_groups(
    claims: Sequence[Claim], groups: Sequence[Group], new: Collection[int]
) -> list[Match]:
    """A claim holds if most of its members share a group of about its size, and no other does."""
    place_of = {member: place for place, group in enumerate(groups) for member in group.members}
    matches = []
    for claim in claims:
        votes = Counter(place_of[each] for each in claim.members if each in place_of)
        place, count = votes.most_common(1)[0] if votes else (0, 0)
        if 2 * count > len(claim.members):
            matches.append(_by_size(place, claim.size, groups[place].members, new))
        else:
            matches.append(Match(None, "no group holds most of its members"))
    claimed = Counter(each.place for each in matches)
    return [
        Match(None, f"another name also fits group {each.place + 1}")
        if each.place is not None and claimed[each.place] > 1
        else each
        for each in matches
    ]


def _by_size(place: int, size: int, members: Sequence[int], new: Collection[int]) -> Match:
    old = sum(each not in new for each in members)
    has_grown = old > max(_MOST_CHANGE * size, size + _FEW_CHANGED)
    has_shrunk = len(members) < min(size / _MOST_CHANGE, size - _FEW_CHANGED)
    if size and (has_grown or has_shrunk):
        return Match(
            None,
            f"it had {size:,} documents, and its members are now in group {place + 1}, of "
            f"{len(members):,}. If the name still fits, set size = {len(members)}"
            + ", or mark the added documents with new or since"
            * has_grown,
        )
    return Match(place)
