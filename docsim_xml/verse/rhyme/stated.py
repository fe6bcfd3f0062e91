"""The rhymes that an edition states, in the notation of the TEI Guidelines' chapter on verse."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from docsim_xml.verse.rhyme.rhymes import UNRHYMED, Groups, Kind, Rhyme

_NONE = "-"
_SEPARATORS = re.compile(r"[\s|/,;.:'′’*()\[\]\d]")
_DASHES = re.compile("[_–—]")
_LATEST = 16
"""Lines of a group that can share a stanza with a newcomer, however long the group has run."""


class Scheme(NamedTuple):
    """The `@rhyme` of an `lg` or a `div`, and the lines under it, counted from 0 in the poem."""

    notation: str
    lines: range


class Label(NamedTuple):
    """What is stated of one line. It rhymes with the lines that have the same label."""

    scope: Hashable
    """The stanza, or the turn of a scheme, in which the letter holds."""
    letter: str


def scheme_letters(notation: str) -> str:
    """A letter for each line from a scheme such as 'abba cdc'; none from a name such as 'cross'."""
    letters = _DASHES.sub(_NONE, _SEPARATORS.sub("", notation))
    used = sorted(set(letters.lower()) - {_NONE, "x"})
    if not all(map(str.isalpha, used)):
        return ""
    # Schemes take their letters in a run, perhaps with a gap or an R for the refrain.
    run = [letter for letter in used if letter != "r" or "q" in used]
    return letters if len(run) < 2 or ord(run[-1]) - ord(run[0]) <= len(run) + 1 else ""


def stated_rhymes(
    sizes: Sequence[int], schemes: Sequence[Scheme] = (), labels: Sequence[str] = ()
) -> list[Label | None]:
    """What an edition states of each line, or None.

    `sizes` has the number of lines in each stanza. `labels` has each line's own `@rhyme`, or the
    label of its `rhyme` element, or ''.
    """
    stanza_of = [stanza for stanza, size in enumerate(sizes) for _ in range(size)]
    stated: list[Label | None] = [None] * len(stanza_of)
    # The innermost scheme is written last, and so holds.
    for notation, lines in sorted(schemes, key=lambda scheme: -len(scheme.lines)):
        letters = _plain(list(scheme_letters(notation)))
        for offset, line in enumerate(lines if letters else ()):
            turn, place = divmod(offset, len(letters))
            stated[line] = Label((lines.start, lines.stop, turn), letters[place])
    letters = _plain([label.strip() for label in labels])
    afresh = _start_afresh(letters, stanza_of)
    for line, letter in enumerate(letters):
        if letter:
            under = stated[line]
            stated[line] = Label(under.scope if under else stanza_of[line] if afresh else 0, letter)
    return stated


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
    together: dict[tuple[Hashable, int | None], int] = Counter()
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


def _start_afresh(letters: Sequence[str], stanza_of: Sequence[int]) -> bool:
    """Whether the lines' labels begin again in every stanza."""
    openings: dict[int, str] = {}
    for letter, stanza in zip(letters, stanza_of, strict=False):
        if letter and letter != _NONE:
            openings.setdefault(stanza, letter)
    return len(set(openings.values())) == 1
