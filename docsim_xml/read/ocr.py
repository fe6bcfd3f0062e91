"""What ALTO and PAGE say by reference: the order of regions, their kinds, and broken words."""

import re
from collections.abc import Iterator

from docsim_xml.read.parse import Element
from docsim_xml.read.surgery import attribute, local_name, remove


def arrange_page(root: Element) -> None:
    """Of the transcriptions of one line or word, the first by index that is not empty stays."""
    for owner in {each.getparent() for each in root.iter("{*}TextEquiv")}:
        assert owner is not None
        versions = sorted(owner.iterchildren("{*}TextEquiv"), key=_index)
        best = next((each for each in versions if "".join(each.itertext()).strip()), None)
        for version in versions:
            if version is not best:
                remove(version)
    _put_in_reading_order(root, "id", "regionRef")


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
    whole_word = None
    for part in root.iter("{*}String", "{*}HYP"):
        if whole_word and (local_name(part) == "HYP" or part.get("SUBS_TYPE") == "HypPart2"):
            part.set("SUBS_CONTENT", whole_word)
        else:
            whole_word = part.get("SUBS_CONTENT") if part.get("SUBS_TYPE") == "HypPart1" else None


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
