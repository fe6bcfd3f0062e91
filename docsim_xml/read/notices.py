"""What the options matched in each file, and what a run must say of that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from docsim_xml.errors import UsageError, counted, shortened, some
from docsim_xml.model import Document, Notice
from docsim_xml.read.elements import Element
from docsim_xml.read.fields import FIELDS
from docsim_xml.read.parts import gathering, sampling
from docsim_xml.read.select import element_names, names_in, plain_name
from docsim_xml.read.units import POEM
from docsim_xml.recipe.options import Intake, Reading
from docsim_xml.text.tagged import word_attribute

Choice = tuple[str, str]
"""An option, as the command line spells it, and one of its values."""

_MOST_ELEMENTS_LISTED = 60
_LEAST_LIKENESS = 0.7
"""Of a misspelt name to the right one. Below it, short names such as `lb` resemble too many."""
_LEAST_ATTRIBUTE_LIKENESS = 0.6
"""A text has few attributes, and one wrong letter in `who` or `pos` leaves 2/3."""
_MUCH_UNTAGGED = 0.05
"""Of the words. Headings and numbers that a tagger passes over come to less."""


@dataclass
class Matches:
    """What the options found in some files."""

    matched: set[Choice] = field(default_factory=set)
    missed: dict[Choice, set[str]] = field(default_factory=dict)
    """With the elements, or the @attributes, that were there instead."""
    empty: dict[str, list[str]] = field(default_factory=dict)
    """The texts that gave no document, by the option that found nothing in them."""
    hidden_units: Counter[str] = field(default_factory=Counter)
    """By the element, left out of the reading, in which they lie."""
    titles: dict[str, list[str]] = field(default_factory=dict)
    """By document, every title that it gives itself."""
    removed: Counter[str] = field(default_factory=Counter)
    """See `Corpus.removed`."""
    words: Counter[str] = field(default_factory=Counter)
    """How many are 'tagged' and 'untagged', and how many a 'remainder' that fills no sample."""
    lacking: Counter[str] = field(default_factory=Counter)
    """The elements that lack the attribute by which their like are gathered."""
    holes: dict[str, list[str]] = field(default_factory=dict)
    """By text, why something is missing from what is not read."""

    def record(self, option: str, value: str, root: Element, *, found: object) -> None:
        if found:
            self.matched.add((option, value))
        elif (option, value) not in self.matched:
            is_attribute = option == "words-from" or (option == "unit" and gathering(value))
            there = _attribute_names(root) if is_attribute else element_names(root)
            self.missed.setdefault((option, value), set()).update(there)

    @classmethod
    def of_all(cls, several: Iterable["Matches"]) -> "Matches":
        total = cls()
        for each in several:
            total.matched |= each.matched
            for choice, elements in each.missed.items():
                total.missed.setdefault(choice, set()).update(elements)
            for option, names in each.empty.items():
                total.empty.setdefault(option, []).extend(names)
            if each.hidden_units or each.removed or each.words or each.lacking:  # Few have any.
                total.hidden_units.update(each.hidden_units)
                total.removed.update(each.removed)
                total.words.update(each.words)
                total.lacking.update(each.lacking)
            total.titles |= each.titles
            total.holes |= each.holes
        return total

    def unmatched(self) -> dict[Choice, set[str]]:
        """What matched in no file."""
        return {key: names for key, names in self.missed.items() if key not in self.matched}


def _attribute_names(root: Element) -> set[str]:
    return {f"@{key.rpartition('}')[2]}" for element in root.iter() for key in element.attrib}


def nothing_to_read(matches: Matches, reading: Reading) -> UsageError:
    """The error for a --unit, --only or --words-from that left no document at all."""
    if matches.hidden_units:
        return UsageError(_hidden_units(matches, reading))
    option = next(each for each in ("unit", "words-from", "only") if each in matches.empty)
    if option == "unit" and (asked := sampling(reading.unit)):
        return UsageError(f"No text has {counted(asked.size, 'word')}. Give --unit fewer.")
    if option == "words-from" and (option, reading.words_from) in matches.matched:
        return UsageError(
            f"--words-from {reading.words_from} is on no word that is read. If the tagged words "
            "are in a second copy of the text, select that with --only."
        )
    missed = {value: names for (key, value), names in matches.missed.items() if key == option}
    elements = set().union(*missed.values())
    subject = "the unit" if option == "unit" else f"--{option}"
    kind = "attributes" if option == "words-from" or gathering(min(missed)) else "elements"
    return UsageError(
        f"Nothing matches {subject} '{', '.join(missed)}'.{_suggestion(min(missed), elements)} "
        f"The {kind} there are: {some(sorted(elements), _MOST_ELEMENTS_LISTED) or 'none'}."
    )


def notices(
    matches: Matches, documents: Sequence[Document], reading: Reading, intake: Intake
) -> Iterator[Notice]:
    unmatched = matches.unmatched()
    for (option, value), elements in unmatched.items():
        yield Notice(_unmatched(option, value, elements), is_failure=True, option=(option, value))
    for option, names in matches.empty.items():
        values = {"unit": reading.unit, "words-from": reading.words_from}
        value = values.get(option, ",".join(reading.only))
        fault = "finds too few words" if option == "unit" and sampling(value) else "matches nothing"
        yield Notice(
            f"--{option} {value} {fault} in {counted(len(names), 'file')}, left out: "
            f"{some(names)}.",
            is_failure=True,
        )
    yield from map(Notice, _on_what_is_left(matches, reading))
    if matches.hidden_units:
        yield Notice(_hidden_units(matches, reading))
    for option, asked, found in (
        ("names", intake.names, (each.title for each in documents)),
        ("label-by", intake.label_by, (each.label for each in documents)),
    ):
        if (option, asked) in matches.matched:
            yield from _on_field(f"--{option} {asked}", documents, list(found))


def _on_what_is_left(matches: Matches, reading: Reading) -> Iterator[str]:
    if holes := [f"{name}: {causes[0]}" for name, causes in matches.holes.items() if causes]:
        yield (
            f"In {counted(len(holes), 'file')}, something is missing outside the reading text, "
            f"where only scores of the markup would see it ({holes[0]})."
        )
    untagged, remainder = matches.words["untagged"], matches.words["remainder"]
    share = untagged / max(1, untagged + matches.words["tagged"])
    if share >= _MUCH_UNTAGGED:
        asked = word_attribute(reading.words_from)
        fate = "left out" if asked.holds_tags else "read as written"
        yield f"About {share:.0%} of the words have no @{asked.name}, and are {fate}."
    if remainder:
        yield f"Left out {counted(remainder, 'word')} at the ends of texts: too few for a sample."
    if (sampled := sampling(reading.unit)) and sampled.step < sampled.size:
        yield "These samples overlap, so neighbours are alike for that reason alone."
    if gathered := gathering(reading.unit):
        for name, count in matches.lacking.most_common():
            yield f"No unit has the {count:,} <{name}> without @{gathered.attribute}."


def _unmatched(option: str, value: str, elements: set[str]) -> str:
    if option == "witness":
        return f"--witness {value} changes nothing: no file has an apparatus or lists witnesses."
    if option == "keep" and not plain_name(value):
        return f"--keep {value} changes nothing: it takes names of elements, and no XPath."
    if option in ("names", "label-by"):
        elements = elements | set(FIELDS)
    return f"--{option} {value} matches nothing.{_suggestion(value, elements)}"


def _suggestion(selector: str, elements: set[str]) -> str:
    """The selector with the nearest spelling for each name in it that no element has."""
    spellings = {name.casefold().lstrip("@"): name for name in sorted(elements)}
    if any(name.startswith("@") for name in elements):
        asked = word_attribute(selector).name
        near = get_close_matches(asked.casefold(), spellings, 1, _LEAST_ATTRIBUTE_LIKENESS)
        right = spellings[near[0]][1:] if near else asked
        return f" Did you mean '{selector.removesuffix(asked)}{right}'?" if right != asked else ""
    mended = selector
    for name in reversed(names_in(selector)):
        if name[0] not in elements and name[0] != POEM:
            for each in get_close_matches(name[0].casefold(), spellings, 1, _LEAST_LIKENESS):
                mended = mended[: name.start()] + spellings[each] + mended[name.end() :]
    return f" Did you mean '{mended}'?" if mended != selector else ""


def _hidden_units(matches: Matches, reading: Reading) -> str:
    hiding = [name for name, _ in matches.hidden_units.most_common()]
    return (
        f"Left out {counted(matches.hidden_units.total(), 'match', 'matches')} of --unit "
        f"{reading.unit} in what is not read ({some(hiding, 4)}); see --keep."
    )


def _on_field(option: str, documents: Sequence[Document], values: list[str]) -> Iterator[Notice]:
    lacking = [each.name for each, value in zip(documents, values, strict=True) if not value]
    if lacking:
        how_many = counted(len(lacking), "document")
        yield Notice(f"{option} finds nothing in {how_many}: {some(lacking)}.")
    elif len(values) > 1 and len(set(values)) == 1:
        yield Notice(
            f"{option} is '{shortened(values[0])}' in every document; an XPath picks another field."
        )
