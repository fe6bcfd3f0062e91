"""What any picture of a corpus says about it and its groups."""

import re
from collections.abc import Iterator, Sequence

from docsim_xml.groups.grouping import ALIKE, STABLE
from docsim_xml.output.figures.lettering import shorten
from docsim_xml.output.figures.subject import FEW_GROUPS, Subject

_LONGEST_TITLE = 140  # points, in a key; about thirty-five letters
_GROUPS_IN_A_SENTENCE = _GROUPS_IN_ALT_TEXT = 8
_SMALL_GROUP = 6  # documents
_IN_QUOTES = re.compile('["“”„«»「『]')  # Editors put a first line in quotes of their own.


def size_of(subject: Subject) -> str:
    say, size = subject.wording, len(subject.names)
    documents, groups = say.counted("documents", size), say.counted("groups", len(subject.groups))
    if rest := len(subject.outliers):
        return say(
            "size-with-rest", documents=documents, grouped=size - rest, groups=groups, rest=rest
        )
    return say("size", documents=documents, groups=groups) if subject.has_groups else documents


def corpus_notes(subject: Subject, phrases: Sequence[str] = (), merged: bool = True) -> list[str]:
    """What every figure of a corpus says about it, and then some phrases, by their keys."""
    say, rows = subject.wording, len(subject.similarity)
    notes = [say("corpus", size=size_of(subject)), say("recipe", recipe=say.inset(subject.recipe))]
    if subject.node_is_group and rows < len(subject.groups):
        notes.append(say("first-groups-as-nodes", n=rows))
    elif subject.node_is_group:
        notes.append(say("groups-as-nodes"))
    elif rows < len(subject.names) and merged:
        notes.append(say("merged"))
    if subject.skipped:
        notes.append(say.counted("skipped", subject.skipped))
    return [*notes, *doubts(subject), *map(say, phrases)]


def doubts(subject: Subject) -> Iterator[str]:
    """What the scores do not support."""
    say = subject.wording
    if subject.share_alike is not None:
        yield say(
            "recipe-is-blind", share=say.percent(subject.share_alike), score=say.number(ALIKE)
        )
    if not subject.found and len(subject.similarity) > 1:
        yield say("no-groups")
    if not subject.has_groups:
        return
    groups = list(enumerate(subject.groups))
    if by_chance := [number for number, group in groups if not group.beats_chance]:
        yield about_groups("by-chance", by_chance, subject)
    measured = {n: group.stability for n, group in groups if group.stability is not None}
    if unstable := [number for number, stability in measured.items() if stability < STABLE]:
        yield about_groups("unstable", unstable, subject)


def about_groups(key: str, places: Sequence[int], subject: Subject) -> str:
    """A warning about some groups. The map may show only a group's name, so that is given too."""
    say, names = subject.wording, subject.group_names
    *others, last = (
        say("group-with-name", number=subject.number_of(place), name=say.inset(names[place]))
        if place in names
        else subject.number_of(place)
        for place in places
    )
    if not others:
        groups = say("group", number=last)
    elif len(places) == len(subject.groups):
        groups = say("all-groups")
    elif len(places) > _GROUPS_IN_A_SENTENCE:
        groups = say("many-groups", n=len(places))
    else:
        groups = say("some-groups", numbers=say("comma").join(others), last=last)
    return say.counted(key, len(places), groups=groups)


def describe_group(subject: Subject, number: int) -> list[str]:
    """Its typical member, its size and what marks it out; then the same ever more briefly."""
    say, group = subject.wording, subject.groups[number]
    size, others = say.counted("documents", len(group.members)), len(group.members) - 1
    title = say.inset(shorten(subject.titles[group.typical], _LONGEST_TITLE))
    members = brief = title if _IN_QUOTES.search(title) else say("quoted", title=title)
    if number in subject.group_names:
        name = say.inset(subject.group_names[number])
        members = brief = size = say("named-members", name=name, members=size)
    else:
        size = say("size-in-key", documents=size)  # Bare, it would run into the group's number.
        if others:
            members = say.counted("members", others, typical=members)
            brief = say("and-more", name=title, n=others)  # Cut short, it would lose a quote.
    marks = list(map(say.inset, subject.described(number)))
    if not marks:
        return [members] * 3 + [brief]
    described = [
        say("described", group=start, description=say("semicolon").join(marks[:count]))
        for count in (2, 1)
        for start in (members, size)
    ]
    return (
        [described[0], members, members, brief] if _goes_by_member(subject, number) else described
    )


def _goes_by_member(subject: Subject, number: int) -> bool:
    """Many small groups, such as the versions of poems, are best known by their members."""
    are_small = len(subject.groups) > max(FEW_GROUPS, len(subject.names) / _SMALL_GROUP)
    return not subject.described(number) or (are_small and number not in subject.descriptions)


def may_be_shortened(subject: Subject, number: int) -> bool:
    """True if its briefest description is a title; a share or an editor's name must stay whole."""
    return number not in subject.group_names and _goes_by_member(subject, number)


def key_in_words(subject: Subject, left_over: Sequence[int]) -> Iterator[str]:
    """For the caption: the editor's groups, and those that the figure's key had no room for."""
    own = sorted({*subject.group_names, *subject.descriptions}.difference(left_over))
    for heading, places in (("Groups", own), ("The key, continued", left_over)):
        if told := [f"{n + 1} {describe_group(subject, n)[-2]}" for n in places]:
            yield f"{heading}: {'; '.join(told)}."


def groups_in_words(subject: Subject) -> str:
    """For the alternative text."""
    say, count = subject.wording, len(subject.groups) if subject.has_groups else 0
    told = [
        f"{say('group', number=subject.number_of(n))}{say('comma')}{describe_group(subject, n)[0]}."
        for n in range(min(count, _GROUPS_IN_ALT_TEXT))
    ]
    if count > len(told):
        told.append(say("more", n=count - len(told)))
    return " ".join([*told, *doubts(subject)])
