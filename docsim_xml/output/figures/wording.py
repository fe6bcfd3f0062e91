"""Puts a figure's phrases and numbers in English, or in an editor's own words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from docsim_xml.errors import UsageError
from docsim_xml.output.figures.lettering import directed, has_right_to_left, isolated
from docsim_xml.output.figures.phrases import NOTES, PHRASES, SIGNS
from docsim_xml.read.figure_file import misspelt

_SLOT = re.compile(r"\{([^{}]*)\}")
_LONGEST_PHRASE = 400  # characters; a longer one would push the legend off the page
_FEWEST_LETTERS = 9  # Singly and in pairs, so many can tag the 80 nodes of a lettered map.


@dataclass(frozen=True)
class Wording:
    """`own` replaces phrases by their keys; any other stays in English."""

    own: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, phrase in self.own.items():
            _check(key, phrase)
        if self._phrase("decimal-point") == self._phrase("thousands"):
            raise UsageError("'decimal-point' and 'thousands' must differ. Change both.")

    @cached_property
    def right_to_left(self) -> bool:
        """Whether most of the editor's phrases are in a script such as Hebrew or Arabic."""
        changed = [text for key, text in self.own.items() if text and text != PHRASES[key]]
        return 2 * sum(map(has_right_to_left, changed)) > len(changed)

    def __call__(self, key: str, /, **slots: str | int) -> str:
        """The phrase with its slots filled."""

        def filled(slot: re.Match[str]) -> str:
            value = slots[slot[1]]
            return value if isinstance(value, str) else self.number(value, ",")

        return _SLOT.sub(filled, self._phrase(key))

    def counted(self, key: str, n: int, /, **slots: str | int) -> str:
        """The phrase for one, or for more."""
        return self(f"{key}-one" if n == 1 else key, n=n, **slots)

    def number(self, value: float, form: str = "g") -> str:
        return self.numerals(format(value, form))

    def numerals(self, text: str) -> str:
        """A number in English notation, put in this one."""
        signs = [*self._phrase("digits"), self._phrase("decimal-point"), self._phrase("thousands")]
        return text.translate(dict(zip(b"0123456789.,", signs, strict=True)))

    def percent(self, share: float) -> str:
        return self("percent", n=round(100 * share))

    def inset(self, text: str) -> str:
        """A title or a name, such that it keeps to itself in a phrase of the other direction."""
        return directed(text, right_to_left=True) if self.right_to_left else isolated(text)

    def _phrase(self, key: str) -> str:
        return self.own.get(key, PHRASES[key])


ENGLISH = Wording()


def _check(key: str, phrase: str) -> None:
    if key not in PHRASES:
        raise UsageError(f"There is no phrase {misspelt(key, PHRASES)}")
    english = PHRASES[key]
    if not phrase.strip() and key not in (*NOTES, "thousands"):
        raise UsageError(f"'{key}' can be reworded, but not left empty. In English: {english}")
    if len(phrase) > _LONGEST_PHRASE:
        raise UsageError(f"'{key}' is longer than {_LONGEST_PHRASE} characters.")
    slots, given = set(_SLOT.findall(english)), set(_SLOT.findall(phrase))
    if strange := sorted(given - slots):
        raise UsageError(f"'{key}' has no slot {{{strange[0]}}}. In English: {english}")
    if re.search("[{}]", _SLOT.sub("", phrase)):
        raise UsageError(f"'{key}' has a brace without its fellow. In English: {english}")
    spelt_out = {"n"} if key.endswith("-one") else set()
    if (lost := sorted(slots - given - spelt_out)) and key not in NOTES:
        raise UsageError(f"'{key}' must keep its slot {{{lost[0]}}}. In English: {english}")
    if key == "digits" and not len(phrase) == len(set(phrase)) == len(SIGNS[key]):
        raise UsageError("'digits' takes the ten digits, from zero to nine.")
    if key == "letters" and not (
        phrase.isalpha() and len(phrase) == len(set(phrase)) >= _FEWEST_LETTERS
    ):
        raise UsageError(f"'letters' takes at least {_FEWEST_LETTERS} letters, each once.")
