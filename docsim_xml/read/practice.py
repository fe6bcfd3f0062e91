"""What an edition means by a break with no space round it, as its own words show."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from docsim_xml.read.elements import Element, local_name, text_before
from docsim_xml.recipe.vocabulary import Vocabulary
from docsim_xml.text.words import UNSPACED

_BREAKS = ("{*}lb", "{*}pb", "{*}cb", "{*}milestone")
_WORD = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])+"
"""Letters, with their accents and Indic vowel signs."""
_LONGEST_WORD = 40
_FEWEST_SIGNS = 3
"""Fewer may be slips, and no habit."""
_CLEAR_MAJORITY = 3
"""So many times more signs one way than the other. 'in|to' and 'a|way' point both ways."""
_LEAST_SPACED = 0.25
"""Of the line breaks, where a space tells those between words from those within."""


def as_practised(root: Element, vocabulary: Vocabulary) -> Vocabulary:
    """The vocabulary, with another role for the breaks that this text plainly uses otherwise."""
    if vocabulary.roles.get("pb") != "page-break":
        return vocabulary
    halves: dict[str, list[tuple[str, str]]] = defaultdict(list)
    plain: Counter[str] = Counter()
    marked, columns = 0, {"cb"}
    for element in root.iter(*_BREAKS):
        name = local_name(element)
        if element.get("break"):
            marked += 1
            continue
        plain[name] += 1
        if (element.tail or " ")[0].isalpha() and (found := _halves(element)):
            halves[name].append(found)
            if element.get("unit") == "column":
                columns.add(name)
    # An edition that marks where a word runs on means something by leaving it off a column.
    stated = columns if marked else set()
    doubtful = [name for name in halves if name in stated or len(halves[name]) >= _FEWEST_SIGNS]
    if not doubtful:
        return vocabulary
    words = Counter(re.findall(_WORD, " ".join(map(str, root.itertext())).casefold()))
    words.subtract(half for found in halves.values() for pair in found for half in pair)
    roles = {}
    for name in doubtful:
        pairs = set(halves[name])
        whole = sum(words[head + tail] > 0 for head, tail in pairs)
        apart = sum(words[a] > 0 and words[b] > 0 and words[a + b] <= 0 for a, b in pairs)
        if name == "lb":
            is_spaced = len(halves[name]) <= (1 - _LEAST_SPACED) * plain[name]
            is_habit = is_spaced and len(pairs) > marked
            if is_habit and whole >= max(_FEWEST_SIGNS, _CLEAR_MAJORITY * apart):
                roles[name] = "page-break"
        elif apart >= _CLEAR_MAJORITY * whole and (name in stated or 2 * apart > len(pairs)):
            roles[name] = "break"
    return replace(vocabulary, roles={**vocabulary.roles, **roles}) if roles else vocabulary


def _halves(element: Element) -> tuple[str, str] | None:
    """The letters that touch it on each side."""
    head = re.match(_WORD, text_before(element)[:-_LONGEST_WORD:-1])
    tail = re.match(_WORD, element.tail or "")
    return (head[0][::-1].casefold(), tail[0].casefold()) if head and tail else None
