"""All the checks, and one finding for each slip that they see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docsim_xml.errors import counted
from docsim_xml.explain.slips import placement, presence, spelling
from docsim_xml.explain.slips.causes import one_for_each_slip, with_causes, without_consequences
from docsim_xml.explain.slips.departure import Departure, times
from docsim_xml.explain.slips.ids import Ids
from docsim_xml.explain.slips.numbering import numbering_breaks
from docsim_xml.explain.slips.odds import Case, cases
from docsim_xml.explain.slips.pointers import Pointers
from docsim_xml.explain.slips.survey import FEWEST_PEERS, IDS, Survey
from docsim_xml.explain.slips.values import odd_values
from docsim_xml.model import Document

LEAST_SCORE = 6.0
"""Below about this, what is rare in an edition is mostly meant."""


class Place(NamedTuple):
    file: str
    line: int


class Finding(NamedTuple):
    """A likely slip, or a habit."""

    document: str
    file: str
    line: int
    kind: str
    evidence: str
    cure: str
    score: float
    """In bits: one more means half as likely to be sound."""
    places: tuple[Place, ...]
    """Every place that it stands for, its own first."""

    @property
    def text(self) -> str:
        return f"{self.evidence}. {self.cure}."

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


def find_slips(documents: Sequence[Document], least: float = LEAST_SCORE) -> list[Finding]:
    """The findings that score at least so much, the likeliest slip first."""
    if not documents:
        return []
    survey = Survey(list({(each.file, each.name): each for each in documents}.values()))
    found = [case for each in _departures(survey) for case in cases(survey, each)]
    found = list(without_consequences(survey, list(with_causes(survey, found))))
    found = [case for case in found if case.score >= least]
    found.sort(key=lambda case: (-round(case.score, 6), case.places[0]))
    return [_finding(survey, case) for case in one_for_each_slip(survey, found)]


def _departures(survey: Survey) -> Iterator[Departure]:
    yield from spelling.misspelt_elements(survey)
    yield from spelling.misspelt_attributes(survey)
    ids = Ids(survey)
    pointers = Pointers(survey, ids)
    yield from spelling.misspelt_values(survey, pointers.attributes)
    yield from pointers.dead_pointers()
    yield from presence.missing_attributes(survey)
    yield from presence.rare_attributes(survey)
    yield from presence.empty_elements(survey)
    yield from presence.child_counts(survey)
    yield from placement.unusual_places(survey)
    yield from placement.misplaced_types(survey)
    yield from placement.stray_texts(survey)
    yield from placement.out_of_order(survey)
    yield from placement.repeated_elements(survey)
    for column in survey.columns():
        if column.attribute in IDS:
            yield from ids.duplicates(column)
        if (column.element, column.attribute) not in pointers.attributes:
            yield from numbering_breaks(survey, column)
            yield from odd_values(survey, column)


def _finding(survey: Survey, case: Case) -> Finding:
    departure, first = case.departure, case.places[0]
    places = tuple(
        Place(survey.located(node)[0].file, survey.line(node, departure.attribute))
        for node in case.places
    )
    what, cure = departure.wording.get(first, (departure.what, ""))
    files = len({each.file for each in places})
    where = f"in {counted(files, 'file')}" if files > 1 else "in this file"
    if not departure.is_counted:
        extent = f" (and {len(places) - 1:,} more {where})" if len(places) > 1 else ""
    elif len(places) in (1, case.in_all):
        extent = f" {times(case.in_all)}" + (f" {where}" if len(places) > 1 else "")
    else:
        extent = f" {times(case.in_all)} ({len(places):,} {where})"
    cure = cure or departure.cure
    is_widespread = case.in_all > FEWEST_PEERS and (files > 1 or case.in_all > len(places))
    if is_widespread and departure.slip.may_be_meant:
        cure = "Check whether it is meant"
    if case.instead_of and case.instead_of.wanted:
        cure = f"It stands where {case.instead_of.wanted} is missing"
    return Finding(
        survey.located(first)[0].name, *places[0], departure.slip.title,
        f"{what}{extent}; {departure.usual}", cure, case.score, places,
    )  # fmt: skip
