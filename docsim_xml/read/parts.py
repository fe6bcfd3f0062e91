"""Units that are not one element: a speaker's words, the stretch after a milestone, a sample."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from docsim_xml.errors import UsageError
from docsim_xml.model import Document, Reason
from docsim_xml.read.elements import Element, attribute, identifier, is_empty, local_name
from docsim_xml.read.select import select
from docsim_xml.recipe.vocabulary import Vocabulary
from docsim_xml.text.excerpts import Excerpts, Place
from docsim_xml.text.nodes import ancestors
from docsim_xml.text.roles import is_paratext

MOST_SAMPLES = 20_000
"""Of one text."""
MOST_OVERLAP = 20
"""In so many samples at most may one word lie: each holds its own copy."""
_NUMBER = r"([0-9][0-9,]{0,11})"
_SAMPLES = re.compile(rf"(?i){_NUMBER}[ -]*(?:words?)?(?:[ ,-]*every[ -]*{_NUMBER})?")
_GATHERED = re.compile(r"(?:(.*[^/])/+|/*)@(?:[\w.-]+:)?([\w.-]+)")
_MILESTONE_ROLES = ("break", "page-break", "join")
_OTHER_MILESTONES = ("anchor", "handShift", "shift")


class Part(NamedTuple):
    suffix: str
    document: Document
    element: Element | None = None
    """Its milestone or first element, from which --names and --label-by look."""


class Sampling(NamedTuple):
    size: int
    step: int


class Gathering(NamedTuple):
    elements: str
    """A name or XPath; empty for any."""
    attribute: str

    def candidates(self, root: Element) -> list[Element]:
        """The elements asked for, or else those of each kind that has the attribute somewhere."""
        if self.elements:
            return select(root, self.elements)
        kinds = {
            str(each.tag) for each in select(root, f"//*[@*[local-name()='{self.attribute}']]")
        }
        return list(root.iter(*kinds)) if kinds else []


def sampling(unit: str) -> Sampling | None:
    """From `500-words` or `500-words-every-100`."""
    if not (found := _SAMPLES.fullmatch(unit)):
        if re.match(r"[0-9]+[ -]*[^\W\d]", unit):
            raise UsageError(
                f"Samples are spelt --unit 5000-words or 5000-words-every-1000, not '{unit}'."
            )
        return None
    size, step = (int(each.replace(",", "")) for each in (found[1], found[2] or found[1]))
    if not size or step * MOST_OVERLAP < size:
        raise UsageError(
            f"--unit {unit}: a sample needs a word or more, and must start at least "
            f"1/{MOST_OVERLAP} of its length after the one before."
        )
    return Sampling(size, step)


def gathering(unit: str) -> Gathering | None:
    """From `@who` or `sp/@who`."""
    found = _GATHERED.fullmatch(unit)
    return Gathering(found[1] or "", found[2]) if found else None


def samples(excerpts: Excerpts, asked: Sampling) -> Iterator[Part]:
    """Whole samples only: a shorter one would not score as the others do."""
    starts = range(0, excerpts.word_count - asked.size + 1, asked.step)
    if len(starts) > MOST_SAMPLES:
        raise UsageError(
            f"{excerpts.document.name} would give {len(starts):,} samples, and the limit for one "
            f"text is {MOST_SAMPLES:,}. Give --unit longer samples, or a longer step."
        )
    bounds = {*starts, *(start + asked.size for start in starts)}
    places = {number: excerpts.before_word(number) for number in bounds}
    for start in starts:
        words = range(start, start + asked.size)
        part = excerpts.between(places[start], places[words.stop])
        origin = part.origin._replace(sample=words)
        yield Part(f"{start + 1}-{words.stop}", part._replace(origin=origin))


def are_milestones(elements: Sequence[Element], vocabulary: Vocabulary) -> bool:
    """Whether they mark places, and hold nothing. An empty paragraph is no milestone."""
    if not elements or not all(map(is_empty, elements)):
        return False
    names = set(map(local_name, elements)).difference(_OTHER_MILESTONES)
    return names.isdisjoint(vocabulary.contents) and all(
        vocabulary.roles.get(name, "break") in _MILESTONE_ROLES for name in names
    )


def between_milestones(excerpts: Excerpts, milestones: dict[int, Element]) -> Iterator[Part]:
    """From each milestone, given by its node, to the next. A blank page is none."""
    nodes = [node for node in milestones if excerpts.is_in_the_text(node)]
    repeats = {
        after if excerpts.is_read[before] or not excerpts.is_read[after] else before
        for before, after in pairwise(nodes)
        if _are_one_place(excerpts, before, after)
    }
    nodes = [node for node in nodes if node not in repeats]
    elements = [milestones[node] for node in nodes]
    bounds = pairwise([Place(0), *map(excerpts.at_milestone, nodes), excerpts.end])
    parts = zip(["start", *_numbers(elements)], [None, *elements], bounds, strict=True)
    for suffix, element, (start, end) in parts if nodes else ():
        if start < end and excerpts.has_words(start, end):
            yield Part(suffix, excerpts.between(start, end), element)


def _are_one_place(excerpts: Excerpts, first: int, second: int) -> bool:
    """As in both branches of a choice."""
    document = excerpts.document
    if excerpts.is_read[first] and excerpts.is_read[second]:
        return False
    return document.attributes[first] == document.attributes[second] and any(
        excerpts.left_out.get(each) == Reason.OTHER_READING
        and document.parents[each] < other < document.ends[document.parents[each]]
        and document.names[document.parents[each]] in ("choice", "subst")
        for node, other in ((first, second), (second, first))
        for each in ancestors(document, node)
    )


def _numbers(milestones: Sequence[Element]) -> list[str]:
    """Each one's n if no other has it, or else its identifier, or its name and position."""
    names = [" ".join(each.get("n", "").replace("#", "").split()) for each in milestones]
    by_position = [f"{local_name(each)}{n}" for n, each in enumerate(milestones, 1)]
    for fallback in ([identifier(each) or "" for each in milestones], by_position):
        uses = Counter([*names, "start", "", ""])
        names = [a if uses[a] == 1 else b for a, b in zip(names, fallback, strict=True)]
    return names if len(set(names)) == len(names) else by_position


def gathered(excerpts: Excerpts, holders: dict[int, Element], asked: Gathering) -> Iterator[Part]:
    """A part for each value. What several share counts for each; an inner holder takes its own."""
    document = excerpts.document
    is_of_speech = asked == Gathering("", "who")  # A stage direction names who acts, not speaks.
    stated = {
        node: attribute(element, asked.attribute).split()
        for node, element in holders.items()
        if excerpts.is_read[node] and not (is_of_speech and is_paratext(document, node))
    }
    alone = {value[0].lstrip("#") for value in stated.values() if len(value) == 1}
    values = {node: _values(value, alone) for node, value in stated.items() if value}
    own, others = defaultdict(list), defaultdict(list)
    for node, found in values.items():
        outer = next((values[each] for each in ancestors(document, node) if each in values), [])
        for value in found:
            own[value].append(node)
        for value in set(outer) - set(found):
            others[value].append(node)
    for value, nodes in own.items():
        if any(excerpts.has_words(Place(node), Place(document.ends[node])) for node in nodes):
            yield Part(value, excerpts.gathered(nodes, others[value]), holders[nodes[0]])


def lacking(excerpts: Excerpts, holders: dict[int, Element], asked: Gathering) -> Iterator[str]:
    """The name of each element without the attribute, of a kind that mostly has it."""
    counts = Counter(
        (local_name(element), bool(attribute(element, asked.attribute).strip()))
        for node, element in holders.items()
        if excerpts.is_read[node]
    )
    for (name, has_it), count in counts.items():
        if not has_it and (
            counts[name, True] >= count or (name == "sp" and asked.attribute == "who")
        ):
            yield from [name] * count


def _values(words: list[str], alone: set[str]) -> list[str]:
    """Pointers are a list, and so are names that also stand alone. 'First Witch' is one name."""
    names = [word.rpartition("#")[2] or word for word in words]
    is_list = any("#" in word for word in words) or all(":" in word for word in words)
    return list(dict.fromkeys(names)) if is_list or alone.issuperset(names) else [" ".join(words)]
