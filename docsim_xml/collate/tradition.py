"""A corpus as the witnesses of one text: their table, their variants and their stemma."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from docsim_xml.collate.readings import Readings
from docsim_xml.collate.stemma.stemma import Stemma
from docsim_xml.collate.table import LOST, AlignmentTable
from docsim_xml.collate.variation import Change, Variation, usual_places, variations
from docsim_xml.collate.witness import Witness
from docsim_xml.errors import DocsimError, UsageError, unknown
from docsim_xml.features.equivalences import Equivalences, listed
from docsim_xml.model import Corpus, Document
from docsim_xml.text.nodes import named as nodes_named
from docsim_xml.text.sigla import pointed_at

MOST_WITNESSES = 200
"""The search for a stemma grows with the cube of their number."""
_SIGLA_A_WITNESS = 5
"""At most, on average: an apparatus cites hands and groups too."""


class Reading(NamedTuple):
    text: str
    """As most of its witnesses spell it; "" for an omission."""
    witnesses: list[str]


class Variant(NamedTuple):
    """A point at which the witnesses part. Those that are lost there have no reading."""

    row: int
    """Its first in the table, counted from 1."""
    change: Change
    readings: list[Reading]
    """The commonest first."""
    weight: float
    """What it counts for in the stemma, before its fit with the others is known."""


def refuse_if_too_many_cited(edition: Document) -> None:
    """Before each witness of an apparatus is read, which for thousands would take minutes."""
    values = {edition.attribute(node, "wit") for node in nodes_named(edition, "lem", "rdg")}
    cited = {siglum for each in values for siglum in pointed_at(each)}
    if len(cited) > _SIGLA_A_WITNESS * MOST_WITNESSES:
        raise DocsimError(
            f"{edition.file} cites {len(cited):,} sigla, and collate takes at most "
            f"{MOST_WITNESSES} witnesses."
        )


class Tradition:
    def __init__(self, corpus: Corpus, types: Equivalences, root: Sequence[str] = ()) -> None:
        if len(corpus) > MOST_WITNESSES:
            raise DocsimError(
                f"{len(corpus):,} documents were read, and collate takes at most {MOST_WITNESSES} "
                "witnesses of one text. To find those that belong together, use: "
                "cluster --recipe versions"
            )
        named = [
            (name, Witness(document, types, set()))
            for name, document in zip(_sigla(corpus), corpus, strict=True)
        ]
        self.empty = sorted(name for name, witness in named if not witness.words)
        """Those that are left out, since they have no words."""
        named = [(name, witness) for name, witness in named if witness.words]
        if len(named) < 2:
            raise UsageError(
                f"A collation needs two or more witnesses; found {len(named)} with any words. "
                "Give a file for each witness, or one file with an apparatus."
            )
        self.table = AlignmentTable(named)
        self._root = _chosen(root, self.table.names)

    @cached_property
    def readings(self) -> Readings:
        return Readings(self.table)

    @cached_property
    def variations(self) -> list[Variation]:
        return variations(self.readings)

    @cached_property
    def stemma(self) -> Stemma:
        return Stemma(self.readings, self.variations, self._root)

    @cached_property
    def surviving(self) -> dict[str, float]:
        """For each witness, the share of the text for which it survives."""
        shares = (self.table.places[:, usual_places(self.readings)] != LOST).mean(axis=1)
        return {self.table.names[each]: float(shares[each]) for each in self.table.by_name}

    @cached_property
    def words(self) -> int:
        """The length of the text as most have it."""
        return int(usual_places(self.readings).sum())

    def variant(self, number: int) -> Variant:
        change, places, states, weight = self.variations[number]
        readings = []
        for state in range(max(states) + 1):
            witnesses = np.flatnonzero(np.equal(states, state)).tolist()
            readings.append(Reading(self._text(witnesses, places), self.table.named(witnesses)))
        return Variant(int(self.table.row_of_place[places.start]) + 1, change, readings, weight)

    def _text(self, witnesses: Sequence[int], places: range) -> str:
        texts = Counter(self.table.text(witness, places) for witness in witnesses)
        if text := max(texts, key=lambda each: (bool(each), texts[each])):
            return text
        # They may have written it as one word with its neighbour.
        forms = self.readings.spellings[witnesses[0], places].tolist()
        return " ".join(self.readings.forms[form] for form in forms if form >= 0)


def _sigla(corpus: Corpus) -> list[str]:
    """The witnesses of an apparatus go by their sigla alone, if those tell them apart."""
    sigla = [each.origin.witness or each.shown_name for each in corpus]
    return sigla if len(set(sigla)) == len(sigla) else [each.name for each in corpus]


def _chosen(root: Sequence[str], names: Sequence[str]) -> list[str]:
    """A name may itself hold a comma or a space."""
    found = [name for each in root for name in ([each] if each in names else listed([each]))]
    for name in found:
        if name not in names:
            raise unknown("witness", name, sorted(names))
    return sorted(set(found))
