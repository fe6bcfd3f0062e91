"""Which reading of each apparatus entry is a witness's."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from docsim_xml.model import BLANK, TEXT, Amendment, Document, Reason
from docsim_xml.text.nodes import enclosing, identifier, letters, named
from docsim_xml.text.sigla import Sigla, pointed_at

LOST = -1
"""In place of a reading: nothing is known of the witness's text here."""
OMITTED = -2
"""In place of a reading: the witness has no words here."""
UNCITED = -3
"""In place of a reading: the entry says nothing of the witness."""

SURVIVES_AFTER = {"witStart": True, "lacunaEnd": True, "witEnd": False, "lacunaStart": False}
_LOST_TYPE = re.compile(r"lac\b|lacun|lost|illegible|damage|deficit", re.IGNORECASE)
_BEFORE_CORRECTION = re.compile(r"a\.? ?c\b|ante.?corr|orig", re.IGNORECASE)
_AFTER_CORRECTION = re.compile(r"p\.? ?c\b|post.?corr|corr(ector)?$|s\.? ?l\b|supra", re.IGNORECASE)
_BESIDE_THE_LINE = re.compile(r"marg|mg\b|alt\b|gloss|comm", re.IGNORECASE)
REMARKS = {"om.": OMITTED, "omisit": OMITTED, "deest": OMITTED, "lac.": LOST}
"""An editor's words in place of a reading, unless a `seg` marks them as the witness's own."""
_HEADED_ENTRIES = 3
"""So many entries must repeat their lemma as a reading before that counts as a habit."""
LOSS = Amendment(Reason.LOST)
OTHER_WITNESS = Amendment(Reason.OTHER_WITNESS)


class ApparatusEntry(NamedTuple):
    readings: list[int]
    """Each `lem` and `rdg`, those in groups among them."""
    citing: dict[str, list[int]]
    """By siglum, the readings that cite it."""
    details: dict[str, int]
    """By siglum, the reading (or LOST) that a `witDetail` gives it."""
    nested: dict[str, int]
    """By siglum, the reading that holds an entry which cites it."""
    default: int
    """What a witness reads that is not cited."""


def readings_of(document: Document, entry: int) -> Iterator[int]:
    for child in document.children(entry):
        if document.names[child] == "rdgGrp":
            yield from readings_of(document, child)
        elif document.names[child] in ("lem", "rdg"):
            yield child


def editors_reading(document: Document, entry: int) -> int:
    """The lemma, or else the first reading that is not just the edge of a lacuna."""
    names = document.names

    def rank(reading: int) -> tuple[bool, bool]:
        if names[reading] == "lem":
            return False, document.parents[reading] != entry
        return True, is_edge(document, reading)

    return min(readings_of(document, entry), key=rank, default=OMITTED)


def all_but(document: Document, entry: int, reading: int) -> Iterator[int]:
    """What an entry holds besides one of its readings."""
    for child in document.children(entry):
        if child < reading < document.ends[child]:
            yield from all_but(document, child, reading)
        elif child != reading and document.names[child] != TEXT:
            yield child


def is_edge(document: Document, reading: int) -> bool:
    """Whether a reading only says that a witness stops or resumes."""
    inside = document.names[reading : document.ends[reading]]
    return not SURVIVES_AFTER.keys().isdisjoint(inside) and not letters(document, reading)


class Apparatus:
    """The entries of a text, indexed once for all its witnesses."""

    def __init__(self, document: Document, sigla: Sigla) -> None:
        self.document, self.sigla = document, sigla
        self.entries: dict[int, ApparatusEntry] = {}
        inner: dict[int, set[str]] = {}
        for node in reversed(named(document, "app")):  # So that nested entries come first.
            entry = self.entries[node] = self._entry(node, inner)
            if (holder := enclosing(document, node, "lem", "rdg")) is not None:
                inner.setdefault(holder, set()).update(entry.citing, entry.details, entry.nested)

    def choices(self, witness: str) -> dict[int, int]:
        """For each entry, the witness's reading, or LOST, OMITTED or UNCITED."""
        own, groups = self.sigla.own(witness), self.sigla.groups(witness)
        hands = self.sigla.hands(witness) if self.sigla.is_corrector(witness) else []
        if self.document.origin.reading == "original" and witness not in self.sigla.hands(witness):
            own = own[1:] + own[:1]  # Where both are cited, B* is older than B.
        found = {
            node: self._choice(entry, own + groups, hands) for node, entry in self.entries.items()
        }
        of_members = [self.choices(member) for member in self.sigla.members(witness)]
        for node, entry in self.entries.items() if of_members else ():
            if witness not in entry.citing:
                theirs = {each[node] for each in of_members} - {LOST}
                found[node] = theirs.pop() if len(theirs) == 1 else LOST
        return found

    def amendments(self, choices: dict[int, int]) -> dict[int, Amendment]:
        """Each entry, with only the chosen reading left."""
        found = {}
        for node, choice in choices.items():
            if choice == LOST or (choice == UNCITED and self._lemmas_are_headings):
                found[node] = LOSS
            else:
                others = all_but(self.document, node, self.taken(node, choice))
                found.update({node: Amendment(), **dict.fromkeys(others, OTHER_WITNESS)})
        return found

    def taken(self, entry: int, choice: int) -> int:
        """The reading that a choice comes to."""
        return self.entries[entry].default if choice == UNCITED else choice

    def _choice(self, entry: ApparatusEntry, lineage: list[str], hands: list[str]) -> int:
        for siglum in lineage:
            if siglum not in entry.citing:
                if siglum in entry.details:
                    return entry.details[siglum]
            elif siglum in hands and self.sigla.is_first_hand(siglum):
                # That the first hand alone is cited means that it was corrected to the lemma.
                if any(self.sigla.is_corrector(hand) and hand in entry.citing for hand in hands):
                    return self._layer(entry.citing[siglum])
            else:
                return self._layer(entry.citing[siglum])
        return next((entry.nested[each] for each in lineage if each in entry.nested), UNCITED)

    def _layer(self, readings: list[int]) -> int:
        """Of the readings that cite one witness, the last or the first state of its main text."""
        document = self.document
        later = -1 if document.origin.reading == "edited" else 1

        def rank(reading: int) -> tuple[bool, int, bool, int]:
            kind, sequence = self._kind(reading), self._inherited(reading, "varSeq")
            stage = bool(_AFTER_CORRECTION.match(kind)) - bool(_BEFORE_CORRECTION.match(kind))
            return (
                is_edge(document, reading),
                later * stage,
                bool(_BESIDE_THE_LINE.match(kind)),
                later * int(sequence) if sequence.isdecimal() else 0,
            )

        reading = min(readings, key=rank) if len(readings) > 1 else readings[0]
        text = letters(document, reading)
        if not text and _LOST_TYPE.match(self._kind(reading)):
            return LOST
        name, *inside = document.names[reading : document.ends[reading]]
        return REMARKS.get(text, reading) if name == "rdg" and "seg" not in inside else reading

    def _kind(self, reading: int) -> str:
        return self._inherited(reading, "type") or self._inherited(reading, "cause")

    def _inherited(self, reading: int, attribute: str) -> str:
        document = self.document
        value, parent = document.attribute(reading, attribute), document.parents[reading]
        if value is None and document.names[parent] == "rdgGrp":
            return self._inherited(parent, attribute)
        return value or ""

    def cited(self, node: int) -> list[str]:
        """The sigla in `wit`, in a `wit` element in or after the reading, or those of its group."""
        document, names = self.document, self.document.names
        cited, parent = pointed_at(document.attribute(node, "wit")), document.parents[node]
        if not cited and names[node] in ("lem", "rdg", "rdgGrp"):
            after = document.ends[node]
            while after < document.ends[parent] and names[after].startswith("#"):
                after += 1
            beside = [after] if after < document.ends[parent] else []
            for each in (*document.children(node), *beside):
                cited += self._transcribed(each) if names[each] == "wit" else []
            if not cited and names[parent] == "rdgGrp":
                return self.cited(parent)
        return list(map(self.sigla.canonical, cited))

    def _transcribed(self, wit: int) -> list[str]:
        document, inside = self.document, range(wit, self.document.ends[wit])
        targets = [each for n in inside for each in pointed_at(document.attribute(n, "target"))]
        words = re.findall(r"[\w*]+", b" ".join(document.texts[wit : inside.stop]).decode())
        return [each for each in targets or words if self.sigla.canonical(each) in self.sigla.known]

    def _entry(self, node: int, inner: dict[int, set[str]]) -> ApparatusEntry:
        document = self.document
        readings = list(readings_of(document, node))
        citing: dict[str, list[int]] = {}
        of_the_rest = []
        for reading in readings:
            cited = self.cited(reading)
            for siglum in cited:
                citing.setdefault(siglum, []).append(reading)
            if not (cited or any(self._inherited(reading, each) for each in ("resp", "source"))):
                of_the_rest.append(reading)
        details = {
            siglum: reading
            for detail in document.children(node)
            if document.names[detail] == "witDetail"
            and (reading := self._detailed(detail, readings)) != UNCITED
            for siglum in self.cited(detail)
        }
        nested = {siglum: each for each in reversed(readings) for siglum in inner.get(each, ())}
        default = editors_reading(document, node)
        if default == OMITTED or document.names[default] != "lem":
            default = of_the_rest[0] if of_the_rest else OMITTED
        return ApparatusEntry(readings, citing, details, nested, default)

    def _detailed(self, detail: int, readings: list[int]) -> int:
        document = self.document
        if _LOST_TYPE.match(document.attribute(detail, "type") or ""):
            return LOST
        targets = set(pointed_at(document.attribute(detail, "target")))
        meant = [
            each
            for each in readings
            if targets & {identifier(document, each), document.attribute(each, "n")}
        ]
        # A witness that may support either of two readings is evidence for neither.
        return UNCITED if not meant else meant[0] if len(meant) == 1 else LOST

    @cached_property
    def _lemmas_are_headings(self) -> bool:
        """Whether each lemma comes again as a reading with its witnesses, as collation tools write.

        There every witness that was collated is cited, and silence is no agreement.
        """
        document = self.document

        def content(reading: int) -> tuple[str, list[str]]:
            inside = document.names[reading + 1 : document.ends[reading]]
            return letters(document, reading), [name for name in inside if name != BLANK]

        headed = [
            entry
            for entry in self.entries.values()
            if entry.default >= 0 and document.names[entry.default] == "lem"
        ]
        repeated = sum(
            not self.cited(entry.default)
            and any(
                content(each) == content(entry.default) and self.cited(each)
                for each in entry.readings
            )
            for entry in headed
        )
        return repeated >= _HEADED_ENTRIES and 2 * repeated > len(headed)
