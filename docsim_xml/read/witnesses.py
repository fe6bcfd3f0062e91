"""The witnesses that a critical apparatus cites."""

from docsim_xml.errors import UnreadableError
from docsim_xml.read.parse import Element
from docsim_xml.read.surgery import identifier, local_name


def _cited(element: Element) -> list[str]:
    return [pointer.rpartition("#")[2] for pointer in element.get("wit", "").split()]


def witnesses_of(root: Element) -> list[str]:
    """Those that the header declares or a reading cites. One never cited reads the lemma."""
    declared = {identifier(each) or each.get("sigil") or "" for each in root.iter("{*}witness")}
    readings = root.iter("{*}lem", "{*}rdg", "{*}rdgGrp")
    return sorted((declared | {siglum for each in readings for siglum in _cited(each)}) - {""})


def refuse_stand_off(root: Element, witness: str) -> None:
    """Fail if the witness has readings that stand apart from the text: they would be ignored."""
    for reading in root.iter("{*}rdg", "{*}rdgGrp"):
        if witness in _cited(reading) and any(
            local_name(above) in ("listApp", "standOff")
            or above.get("from")
            or (local_name(above) == "div" and above.get("type") == "apparatus")
            for above in reading.iterancestors()
        ):
            raise UnreadableError(
                f"the readings of witness {witness} are in a stand-off apparatus, which is not "
                "applied; move them into the text, or leave out --witness",
                reading.sourceline,
            )
