"""What OCR formats say by reference: the order and kinds of regions, layers, broken words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from docsim_xml.read.elements import Element, attribute, local_name, remove
from docsim_xml.text.marks import HYPHENS

_LINE_TEXT = "{*}TextLine/{*}TextEquiv/{*}Unicode"


def arrange_page(root: Element) -> None:
    """Keep each line's first transcription that is not empty, and give initials to their words."""
    for owner in {each.getparent() for each in root.iter("{*}TextEquiv")}:
        assert owner is not None
        versions = sorted(owner.iterchildren("{*}TextEquiv"), key=_index)
        best = next((each for each in versions if "".join(each.itertext()).strip()), None)
        for version in versions:
            if version is not best:
                remove(version)
    _put_in_reading_order(root, "id", "regionRef")
    for region, following in pairwise(list(root.iter("{*}TextRegion"))):
        if region.get("type") == "drop-capital":
            initial, rest = region.find(_LINE_TEXT), following.find(_LINE_TEXT)
            if initial is not None and rest is not None:
                rest.text = (initial.text or "").strip() + (rest.text or "").lstrip()
                remove(region)


def arrange_alto(root: Element) -> None:
    _put_in_reading_order(root, "ID", "REF")
    # A zone's label may go on with a subtype or a number: NumberingZone:page, MainZone#2.
    labels = {
        tag.get("ID"): re.split("[:#]", tag.get("LABEL", ""))[0]
        for tags in root.iterchildren("{*}Tags")
        for tag in tags
    }
    for block in root.iter("{*}TextBlock"):
        if named := [labels[each] for each in block.get("TAGREFS", "").split() if each in labels]:
            block.set("LABEL", " ".join(named))
    for line in root.iter("{*}TextLine"):  # Some give a line's last hyphen a String of its own.
        ending = list(line.iterchildren("{*}String", "{*}SP"))[-2:]
        is_unspaced = list(map(local_name, ending)) == ["String", "String"]
        if is_unspaced and ending[1].get("CONTENT") in set(HYPHENS):
            ending[1].set("SUBS_TYPE", "Hyphen")
    whole_word = None
    for part in root.iter("{*}String", "{*}HYP"):
        if whole_word and (local_name(part) == "HYP" or part.get("SUBS_TYPE") == "HypPart2"):
            part.set("SUBS_CONTENT", whole_word)
        else:
            whole_word = part.get("SUBS_CONTENT") if part.get("SUBS_TYPE") == "HypPart1" else None


def arrange_folia(root: Element) -> None:
    """Where there is no current text, as straight after OCR, the first class stands in for it."""
    classes = [each.get("class", "current") for each in root.iter("{*}t")]
    if "current" not in classes:
        for text in root.iter("{*}t"):
            if text.get("class") == classes[0]:
                text.set("class", "current")


def _put_in_reading_order(root: Element, identifier: str, reference: str) -> None:
    """Sort the regions that the order lists among the places that they have. The rest stay put."""
    listed = [
        name for order in root.iter("{*}ReadingOrder") for name in _references(order, reference)
    ]
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(listed))}
    regions = {
        each: ranks[name]
        for each in (root.iter() if ranks else ())
        if (name := each.get(identifier)) in ranks
    }
    for region, rank in list(regions.items()):
        for group in region.iterancestors():  # A table, say, goes where its first cell does.
            regions[group] = min(rank, regions.get(group, rank))
    for parent in regions:
        in_order = iter(
            sorted((each for each in parent if each in regions), key=regions.__getitem__)
        )
        if any(each in regions for each in parent):
            parent[:] = [next(in_order) if each in regions else each for each in parent]


def _references(group: Element, reference: str) -> Iterator[str]:
    yield from group.get(reference, "").split()
    for member in sorted(group, key=_index):
        yield from _references(member, reference)


def _index(element: Element) -> int:
    index = attribute(element, "index")
    return int(index) if re.fullmatch("-?[0-9]{1,9}", index) else 0
