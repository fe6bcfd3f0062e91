"""The character entities that a missing DTD would have declared."""

import unicodedata
from functools import cache
from html.entities import html5

PREDEFINED = ("amp", "lt", "gt", "quot", "apos")
_GREEK = {
    "a": "ALPHA", "b": "BETA", "g": "GAMMA", "d": "DELTA", "e": "EPSILON", "z": "ZETA",
    "ee": "ETA", "th": "THETA", "i": "IOTA", "k": "KAPPA", "l": "LAMDA", "m": "MU", "n": "NU",
    "x": "XI", "o": "OMICRON", "p": "PI", "r": "RHO", "s": "SIGMA", "t": "TAU", "u": "UPSILON",
    "ph": "PHI", "kh": "CHI", "ps": "PSI", "oh": "OMEGA",
}  # fmt: skip
_VOWELS = ("a", "e", "ee", "i", "o", "u", "oh")
_ACCENTS = {
    "ac": ("\u0301", _VOWELS),
    "di": ("\u0308", ("i", "u")),
    "dia": ("\u0308\u0301", ("i", "u")),
}


@cache
def standard_entities() -> dict[str, str]:
    """The ISO sets as character references. HTML took over all of them but the Greek letters."""
    texts = {name[:-1]: text for name, text in html5.items() if name.endswith(";")}
    for short, letter in _GREEK.items():
        texts[f"{short}gr"] = unicodedata.lookup(f"GREEK SMALL LETTER {letter}")
        texts[f"{short.upper()}gr"] = unicodedata.lookup(f"GREEK CAPITAL LETTER {letter}")
    for infix, (accent, vowels) in _ACCENTS.items():
        for vowel in (*vowels, *map(str.upper, vowels)):
            letter = unicodedata.normalize("NFC", texts[f"{vowel}gr"] + accent)
            texts[f"{vowel}{infix}gr"] = letter
    texts["sfgr"] = "ς"
    return {name: references(text) for name, text in texts.items() if name not in PREDEFINED}


@cache
def standard_declarations() -> str:
    return "".join(
        f'<!ENTITY {name} "{text.replace("&", "&#38;")}">'
        for name, text in standard_entities().items()
    )


def references(text: str) -> str:
    return "".join(f"&#{ord(character)};" for character in text)
