"""The rhymes that an edition states, in the notation of the TEI Guidelines' chapter on verse."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from docsim_xml.verse.rhyme.rhymes import UNRHYMED, Groups, Kind, Rhyme

_NONE = "-"
_SEPARATORS = re.compile(r"[\s|/,;.:'′’*()\[\]]")
_DASHES = re.compile("[_–—]")
_LATEST = 16
"""Lines of a group that can share a stanza with a newcomer, however long the group has run."""


class Scheme(NamedTuple):
    """The `@rhyme` of an `lg` or a `div`, and the lines under it, counted from 0 in the poem."""

    notation: str
    lines: range


class Label(NamedTuple):
    """What is stated of one line. It rhymes with the lines that have the same label."""

    scope: int
    """The first line of the stretch in which the letter holds."""
    letter: str


def scheme_letters(notation: str) -> str:
    """A letter for each line from a scheme such as 'abba cdc'; none from a name such as 'cross'."""
    letters = _DASHES.sub(_NONE, _SEPARATORS.sub("", notation))
    if not any(map(str.isalpha, letters)):
        return letters if set(letters) <= set("0123456789" + _NONE) else ""
    # Figures number the refrains, as in A1bA2, and an R stands for one.
    letters = "".join(letter for letter in letters if not letter.isdigit())
    used = sorted(set(letters.replace("R", "").lower()) - {_NONE, "x"})
    # Schemes take their letters in a run, with a gap at most. So does the word "no".
    is_run = len(used) < 2 or ord(used[-1]) - ord(used[0]) <= len(used) + 1
    return letters if is_run and all(map(str.isalpha, used)) and letters.lower() != "no" else ""


def stated_rhymes(
    sizes: Sequence[int], schemes: Sequence[Scheme] = (), labels: Sequence[str] = ()
) -> list[Label | None]:
    """What an edition states of each line, or None.

    `sizes` has the number of lines in each stanza. `labels` has each line's own `@rhyme`, or the
    label of its `rhyme` element, or ''.
    """
    starts = [0, *accumulate(sizes)]
    letters = [""] * starts[-1]
    turns = [start for start, size in zip(starts, sizes, strict=False) for _ in range(size)]
    # The innermost scheme is written last, and so holds.
    for notation, lines in sorted(schemes, key=lambda scheme: -len(scheme.lines)):
        if scheme := scheme_letters(notation):
            for turn in _turns(len(scheme), lines, starts):
                letters[turn.start : turn.stop] = scheme[: len(turn)]
                turns[turn.start : turn.stop] = [turn.start] * len(turn)
    for line, label in enumerate(labels):
        letters[line] = label.strip() or letters[line]
    letters = _plain(letters)
    scopes = _scopes(letters, turns)
    return [
        Label(scopes[turn], letter) if letter else None
        for letter, turn in zip(letters, turns, strict=True)
    ]


def _turns(length: int, lines: range, starts: Sequence[int]) -> list[range]:
    """The stretches over which a scheme repeats.

    One that fits most stanzas begins again in each, so that a defective stanza shifts no other.
    """
    inner = starts[bisect_right(starts, lines.start) : bisect_left(starts, lines.stop)]
    parts = [range(*bounds) for bounds in pairwise([lines.start, *inner, lines.stop])]
    if 2 * sum(len(part) % length == 0 for part in parts) <= len(parts):
        parts = [lines]
    return [part[at : at + length] for part in parts for at in range(0, len(part), length)]


def _scopes(letters: Sequence[str], turns: Sequence[int]) -> dict[int, int]:
    """For each stanza, or turn of a scheme, the first of those through which its letters run on.

    They start afresh in each if all open alike, as in abab abab. Otherwise they run on, as in
    abba abba cde cde, until the first comes round again, as in abab cc abab cc.
    """
    lettered: dict[int, list[str]] = {turn: [] for turn in turns}
    for letter, turn in zip(letters, turns, strict=True):
        if letter and letter != _NONE:
            lettered[turn].append(letter)
    written = list(filter(None, lettered.values()))
    if len({own[0] for own in written}) < 2:
        return {turn: turn for turn in lettered}
    scopes, scope, has_moved_on = {}, 0, False
    for turn, own in lettered.items():
        if has_moved_on and own == written[0]:
            scope, has_moved_on = turn, False
        elif own and own[0] not in written[0]:
            has_moved_on = True
        scopes[turn] = scope
    return scopes


def settled_rhymes(stated: Sequence[Label | None], heard: Sequence[Rhyme] = ()) -> list[Rhyme]:
    """The stated rhymes, and those `heard` where nothing is stated.

    Letters that start afresh say nothing of rhymes between stanzas, so those are heard too. So is
    whether a stated rhyme is assonance.
    """
    heard = heard or [UNRHYMED] * len(stated)
    groups = Groups(len(stated))
    first_with: dict[Label, int] = {}
    last_heard: dict[int | None, int] = {}
    for line, label in enumerate(stated):
        if label and label.letter != _NONE:
            groups.join(first_with.setdefault(label, line), line)
    for line, (label, rhyme) in enumerate(zip(stated, heard, strict=True)):
        if rhyme.group is None or (label and label.letter == _NONE):
            continue
        before = last_heard.get(rhyme.group, line)
        last_heard[rhyme.group] = line
        if groups.of[before] is not groups.of[line] and not _stated_apart(
            groups.of[before], groups.of[line], stated
        ):
            groups.join(before, line)
    return [
        UNRHYMED
        if number is None
        else Rhyme(
            number,
            Kind.RHYME if rhyme.group is None else rhyme.kind,
            rhyme.doubtful and not label,
        )
        for number, label, rhyme in zip(groups.numbers(), stated, heard, strict=True)
    ]


def _stated_apart(one: Sequence[int], other: Sequence[int], stated: Sequence[Label | None]) -> bool:
    """Whether the latest lines of two groups have different letters in one scope."""
    ours, theirs = (
        {label for line in lines[-_LATEST:] if (label := stated[line])} for lines in (one, other)
    )
    return any(a.scope == b.scope and a != b for a in ours for b in theirs)


def disagreements(stated: Sequence[Label | None], heard: Sequence[Rhyme]) -> list[int]:
    """The lines that are heard with none of their stated partners, or surely with another."""
    partners: dict[Label, Counter[int | None]] = {}
    together: dict[tuple[int, int | None], int] = Counter()
    for label, rhyme in zip(stated, heard, strict=True):
        if label:
            partners.setdefault(label, Counter())[rhyme.group] += 1
            together[label.scope, rhyme.group] += 1
    found = []
    for line, (label, rhyme) in enumerate(zip(stated, heard, strict=True)):
        if not label:
            continue
        if label.letter == _NONE or partners[label].total() == 1:
            is_sure = rhyme.group is not None and not rhyme.doubtful
            differs = is_sure and together[label.scope, rhyme.group] > 1
        else:
            differs = rhyme.group is None or partners[label][rhyme.group] == 1
        if differs:
            found.append(line)
    return found


def _plain(letters: list[str]) -> list[str]:
    """Capitals mark a refrain, a long line or a cadence, never another rhyme."""
    letters = [letter.lower() for letter in letters]
    x_is_a_letter = "w" in letters
    return [_NONE if letter == "x" and not x_is_a_letter else letter for letter in letters]
