"""One slip trips several checks. The case that names its cause speaks for the others."""

from collections.abc import Iterator

import numpy as np

from docsim_xml.explain.slips.departure import Slip
from docsim_xml.explain.slips.odds import Case
from docsim_xml.explain.slips.survey import Survey

_FEW = 2
"""More places than this are a habit."""
_SMALL_PARENT = 60
"""In an element of no more nodes, two faults of content are taken for one."""
_CONFIRMED_BITS = 2.0
"""For an unusual thing that stands just where a usual one is missing."""
_STANDS_IN = {
    Slip.MISSING_CHILD: (Slip.PLACE, Slip.STRAY_TEXT),
    Slip.COUNT: (Slip.PLACE, Slip.STRAY_TEXT, Slip.DOUBLED_CHILD),
    Slip.MISSING_ATTRIBUTE: (Slip.RARE_ATTRIBUTE,),
}
"""For each sign of a slip, those that would show its cause."""
_OF_A_WRONG_NAME = (
    Slip.STRAY_TEXT,
    Slip.MISSING_ATTRIBUTE,
    Slip.MISSING_CHILD,
    Slip.RARE_ATTRIBUTE,
)
"""What else looks wrong with an element that has the name of another."""
_LEFT_BEHIND = (Slip.EMPTY, Slip.MISSING_CHILD, Slip.COUNT)
"""How an element looks that was closed before its last child."""
_OF_THE_PARENT = (Slip.PLACE, Slip.STRAY_TEXT, Slip.DOUBLED_CHILD, Slip.ORDER)


def _holders(survey: Survey, case: Case) -> list[int]:
    """The element in which each place is a fault."""
    is_of_parent = case.departure.slip in _OF_THE_PARENT
    return survey.parent[case.places].tolist() if is_of_parent else case.places


def with_causes(survey: Survey, found: list[Case]) -> Iterator[Case]:
    """The cases, where one that explains another takes over its score, and so comes first."""
    lacks: dict[tuple[Slip, int], Case] = {}
    faults: dict[int, float] = {}
    for case in sorted((each for each in found if each.score > 0), key=lambda each: each.score):
        slip = case.departure.slip
        for cause in _STANDS_IN.get(slip, ()):
            lacks.update({(cause, node): case for node in case.places})
        if slip in _OF_A_WRONG_NAME and len(case.places) == 1:
            faults[_holders(survey, case)[0]] = case.score
        if slip in _LEFT_BEHIND and len(case.places) == 1:
            faults.update(dict.fromkeys(survey.next_sibling(case.places[0]), case.score))
    for case in found:
        holders, slip = _holders(survey, case), case.departure.slip
        lack, score = lacks.get((slip, holders[0])), case.score
        if slip is Slip.PLACE and case.in_all <= _FEW and case.places[0] in faults:
            score = max(score, faults[case.places[0]]) + _CONFIRMED_BITS
        shared = sum(lacks.get((slip, each)) is lack for each in holders) if lack else 0
        # An alternative that several files use, as @notBefore for @when, is meant.
        is_own = case.in_all <= len(case.places) + _FEW - 1
        if lack and is_own and score > 0 and shared > max(len(holders), len(lack.places)) / 2:
            score = max(score, lack.score) + _CONFIRMED_BITS
            yield case._replace(score=score, instead_of=lack.departure)
        else:
            yield case._replace(score=score)


def without_consequences(survey: Survey, found: list[Case]) -> Iterator[Case]:
    """The cases, less those within a copied element and those of a misnamed one's children."""
    has_old_id = np.zeros(len(survey.name), bool)
    for case in found:
        has_old_id[case.places] |= case.departure.slip is Slip.DUPLICATE_ID
    causes = np.full(len(survey.name), -1)
    for number, case in enumerate(found):
        node, slip = case.places[0], case.departure.slip
        if len(case.places) > 1:
            continue
        if slip is Slip.DOUBLED_CHILD and has_old_id[node : survey.end[node]].any():
            causes[node : survey.end[node]] = number
        elif slip is Slip.PLACE and case.in_all <= _FEW and case.score > 0:
            inside = np.arange(node + 1, survey.end[node])
            causes[inside[survey.parent[inside] == node]] = number
    scores, kept = [case.score for case in found], []
    for number, case in enumerate(found):
        cause = int(causes[case.places[0]])
        is_within = cause not in (-1, number) and (causes[case.places] == cause).all()
        is_copied = is_within and found[cause].departure.slip is Slip.DOUBLED_CHILD
        if is_copied or (is_within and case.departure.slip in _OF_THE_PARENT):
            scores[cause] = max(scores[cause], case.score)
        else:
            kept.append(number)
    return (found[number]._replace(score=scores[number]) for number in kept)


def one_for_each_slip(survey: Survey, found: list[Case]) -> Iterator[Case]:
    """The cases that are not mostly about what a likelier one has dealt with."""
    taken: set[tuple[int, object]] = set()
    for case in found:
        departure, is_habit = case.departure, len(case.places) > _FEW
        marks = [_marks(survey, case, node) for node in case.places]
        # A habit in many elements must not hide another slip in one of them.
        scopes = (None, "habit") if is_habit else (None, departure.slip)
        dealt_with = sum(
            any((each, scope) in taken for each in some for scope in scopes) for some in marks
        )
        if dealt_with > len(marks) / 2 or (not is_habit and dealt_with):
            continue
        claims = ("habit", departure.slip) if is_habit else (None,)
        taken.update((each, scope) for some in marks for each in some for scope in claims)
        yield case


def _marks(survey: Survey, case: Case, node: int) -> list[int]:
    """What a slip at this node touches: elements by their numbers, their content by the inverse."""
    departure = case.departure
    marks = [node, *departure.involved.get(node, ())]
    if departure.slip in _LEFT_BEHIND:
        marks += [~node, *(~each for each in survey.next_sibling(node) if len(case.places) == 1)]
    elif departure.slip in _OF_THE_PARENT:
        parent = int(survey.parent[node])
        if case.instead_of or survey.end[parent] - parent <= _SMALL_PARENT:
            marks.append(~parent)
        if departure.slip is Slip.PLACE:  # Its neighbour and content may have come with it.
            marks += [~node, *survey.next_sibling(node)]
    return marks
