"""The witnesses that a file declares or cites, and which of them are asked for."""

from docsim_xml.errors import UnreadableError, some
from docsim_xml.read.elements import Element, identifier
from docsim_xml.text.sigla import Declared, Sigla, pointed_at

_CITING = ("lem", "rdg", "rdgGrp", "witDetail", "witStart", "witEnd", "lacunaStart", "lacunaEnd")
_HANDS = ("corrector", "hand")
_NO_SIGLA = Sigla((), (), {})


class Tradition:
    """What a file says of its apparatus, taken before its header is removed."""

    def __init__(self, root: Element, asked: str) -> None:
        self.sigla, self.method = _NO_SIGLA, ""
        """`method` says how the apparatus is linked to the text."""
        # With no apparatus, "all" would give the same text under each siglum.
        signs = ["{*}app"] if asked in ("", "all") else ["{*}app", "{*}witness"]
        if next(root.iter(*signs), None) is not None:
            declared = root.find("{*}teiHeader/{*}encodingDesc/{*}variantEncoding")
            self.method = "" if declared is None else declared.get("method", "")
            self.sigla = _sigla_of(root)
        self.witnesses = _asked_for(asked, self.sigla) if asked else [""]
        """Those to read. The editor's text, and a file with no apparatus, have the siglum ''."""


def _sigla_of(root: Element) -> Sigla:
    declared, aliases = [], {}
    for element in root.iter("{*}witness"):
        if not (siglum := _siglum(element)):
            continue
        holders = element.iterancestors("{*}listWit", "{*}witness")
        groups = tuple(filter(None, map(_siglum, holders)))
        declared.append(Declared(siglum, groups, element.get("type") in _HANDS))
        declared += [Declared(each, (siglum,)) for each in pointed_at(element.get("included"))]
        for shown in (element.get("n"), element.findtext("{*}abbr"), element.findtext("{*}idno")):
            aliases[(shown or siglum).strip()] = siglum
    citing = root.iter(*(f"{{*}}{name}" for name in _CITING))
    pointers = {element.get("wit") for element in citing}
    pointers.update(each.get("target") for wit in root.iter("{*}wit") for each in wit)
    return Sigla(declared, (siglum for each in pointers for siglum in pointed_at(each)), aliases)


def _siglum(element: Element) -> str:
    """A member of a group may only point to a witness that is described elsewhere."""
    same = pointed_at(element.get("sameAs") or element.get("copyOf") or element.get("corresp"))
    own = identifier(element) or element.get("sigil")
    return own or (same[0] if len(same) == 1 else element.get("n", ""))


def _asked_for(asked: str, sigla: Sigla) -> list[str]:
    wanted = sigla.canonical(asked.lstrip("#"))
    if not sigla.known:
        return [""]
    if wanted == "all":
        return sigla.witnesses()
    if wanted in sigla.known:
        return [wanted]
    matches = [each for each in sigla.known if each.casefold() == wanted.casefold()]
    if len(matches) != 1:
        raise UnreadableError(
            f"it has no witness {wanted}; its witnesses are {some(sigla.witnesses())}"
        )
    return matches
