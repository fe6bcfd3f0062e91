"""What the sigla of an edition stand for: witnesses, groups of them, and their hands."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

_FIRST_HAND = r"\*|a\.?c\.?|p\.?m\.?|txt|vid"
_CORRECTOR = r"p\.?c\.?|corr\.?\d?"
_CERTAIN_HAND = re.compile(rf"[-_.^]?(?:{_FIRST_HAND}|{_CORRECTOR})")
_LIKELY_HAND = re.compile(
    rf"[-_.^]?(?:{_FIRST_HAND}|{_CORRECTOR}|[cC]\d?[a-c]?|mg|mr|marg|s\.?l\.?|(?<!\d)\d|[¹²³ᶜ])"
)
"""Pc and P2 may be manuscripts of their own, so these need a further sign."""
_IS_FIRST_HAND = re.compile(rf"[-_.^]?(?:{_FIRST_HAND}|[1¹])")
_POINTER = re.compile(r"(?:[^\s#,;]++#|#)?([^\s#,;]+)")
"""Editors also part their sigla with commas, or with nothing but the next #."""


class Declared(NamedTuple):
    """An entry of the list of witnesses."""

    siglum: str
    groups: tuple[str, ...] = ()
    """The groups that hold it, innermost first."""
    is_hand: bool = False


def pointed_at(pointers: str | None) -> list[str]:
    """The identifiers in a list of pointers, with or without their `#` and file."""
    return _POINTER.findall(pointers) if pointers else []


class Sigla:
    """The witnesses that an edition declares or cites, and how they are related."""

    def __init__(
        self, declared: Sequence[Declared], cited: Iterable[str], aliases: Mapping[str, str]
    ) -> None:
        self._declared = {each.siglum: each for each in declared}
        self._aliases = {name: to for name, to in aliases.items() if name not in self._declared}
        self._groups: dict[str, list[str]] = {}
        for each in declared:
            self._groups.setdefault(each.siglum, []).extend(each.groups)
        self._cited = set(map(self.canonical, cited))
        groups = {group for each in declared for group in each.groups}
        self.known = (self._declared.keys() | groups | self._cited) - {""}
        self._manuscripts = {
            each: manuscript for each in self.known if (manuscript := self._manuscript_of(each))
        }
        self.known |= set(self._manuscripts.values())
        self._members: dict[str, list[str]] = {}
        for siglum, holders in self._groups.items():
            for group in holders if siglum not in self._manuscripts else ():
                self._members.setdefault(group, []).append(siglum)

    def canonical(self, name: str) -> str:
        """The siglum, given it or the name that is displayed for it."""
        unprefixed = name.rpartition(":")[2]
        if name not in self._declared and unprefixed in self._declared:
            return unprefixed
        return self._aliases.get(name, name)

    def witnesses(self) -> list[str]:
        """Each manuscript, and each declared corrector; no groups."""
        return sorted(
            each
            for each in self.known - self._members.keys()
            if each not in self._manuscripts
            or (each in self._declared and not self.is_first_hand(each))
        )

    def members(self, group: str) -> list[str]:
        return [each for each in self._members.get(group, ()) if each not in self._members]

    def is_first_hand(self, siglum: str) -> bool:
        manuscript = self._manuscripts.get(siglum)
        return bool(manuscript and _IS_FIRST_HAND.fullmatch(siglum, len(manuscript)))

    def is_corrector(self, siglum: str) -> bool:
        return siglum in self._manuscripts and not self.is_first_hand(siglum)

    def hands(self, siglum: str) -> list[str]:
        """All the hands of this siglum's manuscript; numbered correctors are in their order."""
        manuscript = self._manuscripts.get(siglum, siglum)
        return sorted(hand for hand, of in self._manuscripts.items() if of == manuscript)

    def own(self, siglum: str) -> list[str]:
        """The sigla that name this witness itself, the most specific first."""
        manuscript, hands = self._manuscripts.get(siglum, siglum), self.hands(siglum)
        earlier = [
            hand
            for hand in reversed(hands)
            if self.is_corrector(siglum) and self.is_corrector(hand)
            and hand < siglum and siglum[-1].isdigit() and hand[-1].isdigit()
        ]  # fmt: skip
        first = filter(self.is_first_hand, hands)
        return list(dict.fromkeys([siglum, *earlier, manuscript, *first]))

    def groups(self, siglum: str) -> list[str]:
        """The groups that hold a witness, innermost first."""
        own = self.own(siglum)
        return [group for each in own for group in self._groups.get(each, ()) if group not in own]

    def _manuscript_of(self, siglum: str) -> str | None:
        """B, if the siglum is one of B's hands: B*, Bac, Bc, B2."""
        entry = self._declared.get(siglum)
        for length in range(len(siglum) - 1, 0, -1):
            manuscript = siglum[:length]
            if siglum[length:] == "*":
                return manuscript
            is_known = manuscript in self.known or f"{manuscript}*" in self.known
            if _CERTAIN_HAND.fullmatch(siglum, length) and (is_known or not entry):
                is_paired = f"{manuscript}ac" in self.known and f"{manuscript}pc" in self.known
                if is_known or is_paired:
                    return manuscript
            if is_known and _LIKELY_HAND.fullmatch(siglum, length):
                if entry:
                    is_hand = entry.is_hand or manuscript in entry.groups
                else:
                    is_hand = manuscript in self._declared or f"{manuscript}*" in self.known
                if is_hand:
                    return manuscript
        return None
