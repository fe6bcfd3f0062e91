"""The ways of encoding overlap, brought to one: each element whole, where it starts.

A verse line that two speakers share ends up as one `l` in the first speech, whether it was split
by @part, by @next and @prev, or marked by sID and eID milestones.
"""

from collections import Counter, defaultdict

from docsim_xml.errors import UnreadableError
from docsim_xml.read.elements import (
    Element,
    append_text,
    identifier,
    is_empty,
    local_name,
    remove,
    replace,
)

_LINKS = ("part", "next", "prev")
_MILESTONES = ("sID", "eID")
# What stands between the halves of a shared line is no part of the line.
_INTERRUPTIONS = {"speaker", "stage", "head"}
_FRAMES = {"sp", "div", "body"}
_WRAPPERS = {"p", "ab", "lg"}


def join_overlap(root: Element) -> None:
    """Join the fragments of each split element, in place."""
    marked = [
        (element, key)
        for element in root.iterdescendants()
        for key in element.keys()  # noqa: SIM118 (an element iterates over its children)
        if key in _LINKS or key.rpartition("}")[2] in _MILESTONES
    ]
    if not marked:
        return
    chains = _by_attributes(root, [each for each in marked if each[1] in _LINKS])
    chains = _from_milestones([each for each in marked if each[1] not in _LINKS]) + chains
    for first, *rest in chains:
        for name in _LINKS:
            first.attrib.pop(name, None)
        for fragment in rest:
            holder = fragment.getparent()
            within_word = local_name(first) in ("w", "m", "c")
            append_text(first, " " * (not within_word) + (fragment.text or ""))
            first.extend(fragment)
            remove(fragment)
            if holder is not None and local_name(holder) in _WRAPPERS and is_empty(holder):
                remove(holder)


def _by_attributes(root: Element, marked: list[tuple[Element, str]]) -> list[list[Element]]:
    by_id = {identifier(element): element for element in root.iter()}
    following: dict[Element, Element] = {}
    unfinished: dict[str, list[Element]] = defaultdict(list)
    for element, key in marked:
        value = element.attrib[key]
        target = by_id.get(value.rpartition("#")[2])
        if key == "part":
            part, waiting = value.upper(), unfinished[local_name(element)]
            if part in ("M", "F") and waiting:
                following.setdefault(waiting.pop(), element)
            if part in ("I", "M"):
                waiting.append(element)
        elif target is not None and target.tag == element.tag:
            earlier, later = (element, target) if key == "next" else (target, element)
            following[earlier] = later
    later_ones, taken = set(following.values()), set()
    chains = [[start] for start in following if start not in later_ones]
    for chain in chains:
        while (after := following.get(chain[-1])) is not None and after not in taken:
            if chain[0] in after.iterdescendants() or after in chain[0].iterdescendants():
                break
            taken.add(after)
            chain.append(after)
    return chains


def _from_milestones(marked: list[tuple[Element, str]]) -> list[list[Element]]:
    """Turn each pair of milestones into fragments, one for each stretch of content between them."""
    starts: dict[str, Element] = {}
    spans, marks = [], Counter(marker for marker, _ in marked)
    for marker, key in marked:
        value = marker.attrib[key]
        if key.endswith("sID"):
            starts[value] = marker
            del marker.attrib[key]
        elif value in starts:
            if not is_empty(marker) or marks[marker] > 1 or starts[value] in marker.iterancestors():
                cause = f"the milestone eID='{value}' must be empty, with no sID on it or around it"
                raise UnreadableError(cause, marker.sourceline)
            spans.append((starts.pop(value), marker))
    for name, marker in starts.items():
        raise UnreadableError(f"the milestone sID='{name}' has no eID after it", marker.sourceline)
    chains = [_fragments(start, end) for start, end in spans]
    for chain in chains:
        for fragment in chain:
            _unwrap_carrier(fragment)
    return chains


def _fragments(start: Element, end: Element) -> list[Element]:
    """Gather all from `start` to `end` into fragments, the first of which is `start` itself."""
    holds_end = set(end.iterancestors())
    frames = _FRAMES | _WRAPPERS if local_name(start) == "l" else _FRAMES
    fragments = [start]

    def opened(parent: Element, after: Element | None) -> Element:
        fragment = start.makeelement(start.tag)
        if after is None:
            fragment.text, parent.text = parent.text, None
            parent.insert(0, fragment)
        else:
            fragment.text, after.tail = after.tail, None
            after.addnext(fragment)
        fragments.append(fragment)
        return fragment

    append_text(start, start.tail)
    start.tail, current = None, start
    while (after := current.getnext()) is not end:
        parent = current.getparent()
        assert parent is not None
        if after is None:
            current = opened(parent, parent)
        elif after in holds_end or local_name(after) in frames:
            current = opened(after, None)
        elif local_name(after) in _INTERRUPTIONS and (current is not start and is_empty(current)):
            current = opened(parent, after)
        else:
            current.append(after)
    remove(end)
    for fragment in fragments[1:]:
        if is_empty(fragment):
            fragments.remove(fragment)
            remove(fragment)
    return fragments


def _unwrap_carrier(fragment: Element) -> None:
    """Drop a `p` or `ab` that is there only because a speech may not hold bare text."""
    holder = fragment.getparent()
    if (
        holder is not None
        and local_name(fragment) == "l"
        and local_name(holder) in ("p", "ab")
        and not any((text or "").strip() for text in [holder.text, *(each.tail for each in holder)])
    ):
        replace(holder, None, list(holder))
