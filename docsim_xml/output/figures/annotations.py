"""Applies a figure file to a subject. No score, group or place changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from docsim_xml.errors import UsageError, counted, some
from docsim_xml.groups.names import Claim, match_groups
from docsim_xml.model import Document
from docsim_xml.output.figures.subject import Subject, short_names
from docsim_xml.output.figures.wording import Wording
from docsim_xml.read.figure_file import FigureFile, NamedGroup, Register


class Annotated(NamedTuple):
    subject: Subject
    notes: Sequence[str] = ()
    """Where each name went, and what could not be done."""


def wording_of(file: FigureFile) -> Wording:
    try:
        return Wording(file.words)
    except UsageError as error:
        raise UsageError(f"{file.path}: {error}") from None


def annotate(subject: Subject, documents: Sequence[Document], file: FigureFile) -> Annotated:
    register = Register(documents, subject.titles)
    titles = list(subject.titles if file.header_titles else short_names(documents))
    try:
        for name, title in file.titles.items():
            found = register.find(name)
            for document in found:
                _, sign, unit = documents[document].name.partition("#")
                titles[document] = title if len(found) == 1 else title + sign + unit
        chosen = {document for name in file.named for document in register.find(name)}
        new, notes = _new_documents(register, file)
    except UsageError as error:
        raise UsageError(f"{file.path}: {error}") from None
    if undrawn := [subject.names[each] for each in sorted(chosen | new) if subject.index[each] < 0]:
        notes.append(f"In no group that is drawn, so neither named nor marked: {some(undrawn)}.")
    groups = _named_groups(subject, register, file.groups, new, notes)
    own = replace(
        subject,
        titles=titles,
        marks=subject.marks if file.marks else [()] * len(subject.marks),
        wording=wording_of(file),
        group_names={n: each.name for n, each in groups.items() if each.name.strip()},
        descriptions={n: each.description for n, each in groups.items() if each.description},
        looks=_looks(len(subject.groups), groups, file.groups),
        chosen=frozenset(each for each in chosen if subject.index[each] >= 0),
        new=frozenset(each for each in new if subject.index[each] >= 0),
    )
    return Annotated(own, notes)


def _looks(
    groups: int, placed: Mapping[int, NamedGroup], listed: Sequence[NamedGroup]
) -> dict[int, int]:
    """A group's look follows its place in the file, so that it is the same on every map."""
    looks = {place: listed.index(group) for place, group in placed.items()}
    taken = set(looks.values())
    spare = (look for look in count() if look not in taken)
    return looks | {place: next(spare) for place in range(groups) if place not in placed}


def _new_documents(register: Register, file: FigureFile) -> tuple[set[int], list[str]]:
    new, notes = register.added_since(file.earlier_table) if file.earlier_table else (set(), [])
    for name in file.new:
        new.update(register.in_folder(name, file.path.parent) or register.find(name))
    if file.new or file.since:
        notes.append(f"Marked {counted(len(new), 'document')} as new.")
    return new, notes


def _named_groups(
    subject: Subject,
    register: Register,
    named: Sequence[NamedGroup],
    new: set[int],
    notes: list[str],
) -> dict[int, NamedGroup]:
    """By their places among the subject's groups. What became of each is added to `notes`."""
    claims = []
    for group in named:
        members: list[int] = []
        for name in group.members:
            try:
                members += register.find(name)
            except UsageError as error:  # It may have left the corpus; the others still tell.
                notes.append(f"Among the members of '{group.name}': {error}")
        claims.append(Claim(members, group.size))
    matches = match_groups(claims, subject.groups if subject.found else (), new)
    placed = {}
    for group, claim, (place, reason) in zip(named, claims, matches, strict=True):
        name = group.name or group.description
        if place is None:
            notes.append(f"The name '{name}' is NOT drawn: {reason}.")
            continue
        placed[place] = group
        if left := [subject.names[m] for m in claim.members if subject.group_of[m] != place]:
            notes.append(f"No longer in '{name}': {some(left)}.")
    if names := [f"{n + 1} {each.name}" for n, each in sorted(placed.items()) if each.name]:
        notes.append(f"Named groups: {some(names, 12)}.")
    return placed
