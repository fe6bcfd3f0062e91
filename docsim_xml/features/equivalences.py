"""The spellings that an editor declares to be one type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from docsim_xml.errors import UsageError, unknown
from docsim_xml.read.tables import read_rows
from docsim_xml.text.reading import BLOCK, BREAK
from docsim_xml.text.words import UNSPACED

_LETTERS = {
    "long-s": {"ſ": "s"},
    "u-v": {"v": "u", "V": "U"},
    "i-j": {"j": "i", "J": "I"},
    "ligatures": {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe"}
    | {each: unicodedata.normalize("NFKC", each) for each in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"},
    "quotes": dict.fromkeys("‘’‚‛‹›ʼ", "'") | dict.fromkeys("“”„‟«»", '"'),
    "dashes": dict.fromkeys("‐‑‒–—―−", "-"),
}
EQUIVALENCES = (*_LETTERS, "accents", "spacing")
# Indic vowel signs are letters, and so are not among these.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0483-\u0487\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f"  # Latin, Greek, Cyrillic
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # Hebrew
    "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4\u06ea-\u06ed"  # Arabic
    "\u0730-\u074a]"  # Syriac
)
BREAK_IN_UNSPACED = re.compile(f"[{BREAK}{BLOCK}](?<=[{UNSPACED}].)(?=[{UNSPACED}])", re.DOTALL)


def listed(values: Iterable[str]) -> list[str]:
    return [item for value in values for item in re.findall(r"[^\s,]+", value)]


class Equivalences:
    """Gives texts of one type the same key."""

    def __init__(
        self,
        equate: Iterable[str] = (),
        spellings: str = "",
        *,
        folds_case: bool = False,
        drops_punctuation: bool = False,
    ) -> None:
        self.are_declared = bool(equate or spellings)
        self.folds_case, self.drops_punctuation = folds_case, drops_punctuation
        self.named: set[str] = set()
        self.letters: dict[str, str] = {}
        for item in listed(equate):
            self._equate(unicodedata.normalize("NFC", item))
        longest_first = sorted(self.letters, key=len, reverse=True)
        self._letter = re.compile("|".join(map(re.escape, longest_first)))
        self.forms: list[str] = []
        self._standard: dict[str, str] = {}
        if spellings:
            self._read_spellings(spellings)

    def _equate(self, item: str) -> None:
        if "=" in item.strip("="):
            *variants, standard = (self._lettered(each) for each in item.split("=") if each)
            pairs = {each.capitalize(): standard.capitalize() for each in variants}
            pairs |= dict.fromkeys(variants, standard)
        elif (name := _equivalence_name(item)) in EQUIVALENCES:
            self.named.add(name)
            pairs = {old: self._lettered(new) for old, new in _LETTERS.get(name, {}).items()}
        else:
            raise unknown("equivalence", item, EQUIVALENCES)
        self.letters = {old: pairs.get(new, new) for old, new in self.letters.items()} | pairs

    def _lettered(self, letters: str) -> str:
        return self.letters.get(letters, letters)

    def _read_spellings(self, path: str) -> None:
        """Rows that share a form are one type."""
        families: dict[str, set[str]] = {}
        for line, row in read_rows(path, "table of spellings"):
            forms = list(filter(None, row))
            if len(forms) > 1:
                self.forms += forms
                keys = {self._characters(form).casefold() for form in forms}
                family = keys.union(*(families.get(key, ()) for key in keys))
                families |= dict.fromkeys(family, family)
            elif families:
                raise UsageError(f"{path}, line {line}: '{forms[0]}' has no other spelling.")
        if not families:
            raise UsageError(f"{path} needs two or more spellings in a row, such as: vnto,unto")
        self._standard = {key: min(family) for key, family in families.items()}

    @cached_property
    def phrases(self) -> re.Pattern[str] | None:
        """Finds the listed spellings that would otherwise be several words: to-day, any one."""
        several = sorted((each for each in self.forms if not each.isalnum()), key=len, reverse=True)
        choices = "|".join(re.escape(each).replace(r"\ ", f"[ {BREAK}]") for each in several)
        return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE) if several else None

    def key(self, text: str) -> str:
        key = self._characters(text)
        if not (standard := self._standard.get(key.casefold())):
            return key
        if self.folds_case or not key[0].isupper():
            return standard
        return standard.upper() if key.isupper() and len(key) > 1 else standard.capitalize()

    def _characters(self, text: str) -> str:
        if not text.isascii():
            text = BREAK_IN_UNSPACED.sub("", text)
        if self.drops_punctuation and not text.isalnum():
            text = re.sub(r"\s+", " ", "".join(each for each in text if not is_punctuation(each)))
        if self.letters:
            text = self._letter.sub(lambda found: self.letters[found[0]], text)
        if "accents" in self.named and (bare := without_accents(text)) != text:
            return self._characters(bare)
        space = "" if "spacing" in self.named else " "
        text = text.replace(BLOCK, " ").replace(BREAK, " ").replace(" ", space)
        return text.casefold() if self.folds_case else text


def _equivalence_name(item: str) -> str:
    name = item.lower().replace("/", "-").replace("_", "-")
    return "accents" if name in ("points", "vowel-points", "diacritics") else name


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] == "P" and character not in "&⁊%"


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))
