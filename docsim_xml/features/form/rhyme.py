"""Which lines rhyme, told as each line's distance back to the last line that it rhymes with."""

import re
from collections.abc import Hashable, Iterable, Sequence
from string import ascii_lowercase

from docsim_xml.features.form.sounds import endings, english_ending

REACH = 7
"""Further apart than this, like endings are more often chance than rhyme."""
_NEAR = 3
_ASSONANT_RUN = 4


def distances_back(keys: Iterable[Iterable[Hashable]], reach: int) -> list[int]:
    """How far back the nearest item with one of the same keys stands; 0 if not within reach."""
    last: dict[Hashable, int] = {}
    distances = []
    for place, own in enumerate(keys):
        nearest = reach + 1
        for key in own:
            if key in last and place - last[key] < nearest:
                nearest = place - last[key]
            last[key] = place
        distances.append(nearest if nearest <= reach else 0)
    return distances


def rhymed(distances: Sequence[int]) -> list[bool]:
    """Whether each line rhymes with any other, earlier or later."""
    flags = [bool(distance) for distance in distances]
    for place, distance in enumerate(distances):
        flags[place - distance] |= bool(distance)
    return flags


def spelled_rhymes(words: Sequence[str], english: bool) -> list[int]:
    """The rhymes among the last words of some lines, judged by spelling."""
    full, last_syllables, vowels = zip(*map(endings, words), strict=True)
    keys = [
        (ending, "/" + english_ending(word)) if english else (ending,)
        for word, ending in zip(words, full, strict=True)
    ]
    distances = distances_back(keys, REACH)
    if not english:
        _add_assonance(distances, vowels)
        _add_weak_rhymes(distances, last_syllables)
    return distances


def _add_assonance(distances: list[int], vowels: Sequence[str]) -> None:
    """The same vowels on every other line, for too long to be chance, as in a Spanish romance."""
    span = 2 * _ASSONANT_RUN
    for start in range(len(vowels) - span + 2):
        if len(set(vowels[start : start + span : 2])) == 1:
            for place in range(start + 2, start + span, 2):
                distances[place] = 1 if distances[place] == 1 else 2


def _add_weak_rhymes(distances: list[int], last_syllables: Sequence[str]) -> None:
    """In a poem that plainly rhymes, a line left over needs only a like last syllable nearby."""
    done = rhymed(distances)
    if all(done) or 3 * sum(done) < len(done):
        return
    for place, syllable in enumerate(last_syllables):
        for earlier in range(place - 1, max(place - _NEAR, 0) - 1, -1):
            free = not distances[place] and not (done[place] and done[earlier])
            if free and last_syllables[earlier] == syllable:
                distances[place] = place - earlier
                done[place] = done[earlier] = True


def rhymes(
    words: Sequence[str], labels: Sequence[str], stanzas: Sequence[int], english: bool
) -> list[int]:
    """The rhymes among the last words of some lines: by an edition's labels, or else by spelling.

    Where every stanza opens with the same label, labels are taken to start afresh in each, and
    only spelling links one stanza to the next.
    """
    if not any(labels):
        return spelled_rhymes(words, english)
    openings = dict(zip(reversed(stanzas), reversed(labels), strict=True))
    afresh = len(set(openings.values())) == 1
    blank = {"", "-"} if "w" in labels else {"", "-", "x"}
    keys = [
        () if label in blank else ((label, stanza if afresh else 0),)
        for label, stanza in zip(labels, stanzas, strict=True)
    ]
    distances = distances_back(keys, REACH)
    if all(labels) and not afresh:
        return distances
    for place, distance in enumerate(spelled_rhymes(words, english)):
        across = afresh and stanzas[place - distance] != stanzas[place]
        if not labels[place] or (across and keys[place] and not distances[place]):
            distances[place] = distance
    return distances


def scheme_letters(stated: str) -> list[str]:
    """A label for each line from a scheme such as 'abba cdc'; none from a name, such as 'cross'."""
    letters = re.sub(r"[\s|/,;.'′]", "", stated.lower())
    used = "".join(sorted(set(letters) - set("-x")))
    runs_on = len(used) < 2 or ord(used[-1]) - ord(used[0]) <= len(used) + 1
    return list(letters) if used.isalpha() and runs_on else []


def scheme(distances: Sequence[int]) -> str:
    """The usual letters, such as 'abba', for up to 26 lines."""
    letters, unused = "", iter(ascii_lowercase)
    for place, distance in enumerate(distances):
        letters += letters[place - distance] if 0 < distance <= place else next(unused)
    return letters
