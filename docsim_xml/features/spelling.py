"""Keys that the spellings of one word share, in any alphabet and with no language named.

Each rule works on many words at once, a line each, so that a whole vocabulary is one pass.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from docsim_xml.features.equivalences import without_accents

_Rules = list[tuple[re.Pattern[str], str]]
_REMEMBERED_WORDS = 2**16


def _rules(*pairs: tuple[str, str]) -> _Rules:
    return [(re.compile(pattern, re.MULTILINE), new) for pattern, new in pairs]


def _letters(pairs: str) -> _Rules:
    """'æ:ae ꝛ:r' replaces those letters."""
    return _rules(*(pair.partition(":")[::2] for pair in pairs.split()))


_LATIN_SCRIPT = [
    *_letters("æ:ae œ:oe ø:o ł:l đ:d ı:i [þð]:th ȝ:gh ƿ:w ꝛ:r [⁊&]:et v:u [jy]:i"),
    *_letters("ph:f gh:g ^uu:w ae$:e cq:q c(?![eih]):k"),
]
# Folding case writes out an iota subscript, as many scribes did.
_GREEK = _letters("ϲ:σ (?<=[ηω])ι: ου:ȣ (?<=[αεη])υ:β [εου]ι|[ηυ]:ι αι:ε ω:ο ȣ:ου (?<=σι)ν$:")
_CYRILLIC = _letters("[ѣєэ]:е [іѵ]:и ѳ:ф ѡ:о оу|[ѹꙋѫ]:у [ѧꙗ]:я [ѕꙁ]:з ѯ:кс ѱ:пс (?<=.)ъ$:")
_HEBREW = _letters("ך:כ ם:מ ן:נ ף:פ ץ:צ װ:וו ױ:וי ײ:יי [׳״]:")
_ARABIC = _letters("ٱ:ا ة:ه [ىی]:ي ک:ك")
_DEVANAGARI = _letters("\u093c: \u0901|[ङञणनम]\u094d(?=[क-घच-झट-ढत-धप-भ]):\u0902")
_IN_ANY_SCRIPT = _rules(
    ("['’ʼ\u200c\u200d-](?<=..)(?=.)(?!(?<=[0-9].)[0-9])", ""),  # But 1-2 is not 12.
    # A consonant is doubled or not at will, but MM, CC and XX are numbers.
    (r"([bdfghlnp-twzβγδζθκλμνξπρστφχбвгджзклмнпрстфх]|(?<=[^\nmdk])[mk])\1+", r"\1"),
)
_PLAIN = [
    (re.compile(script), rules)
    for script, rules in (
        ("[a-zà-ɏ⁊&ꝛ]", _LATIN_SCRIPT),
        ("[α-ϲ]", _GREEK),
        ("[а-ѵꙁ-ꙗ]", _CYRILLIC),
        ("[א-ײ]", _HEBREW),
        ("[ء-ی]", _ARABIC),
        ("[ऀ-ॿ]", _DEVANAGARI),
        (".", _IN_ANY_SCRIPT),
    )
]
_NUMERAL = re.compile("^(?:͵?[α-ϡΑ-Ω]{1,4}\u02b9|.[\u0305\u0483])$", re.MULTILINE)
"""Letters with a keraia, an overline or a titlo. Eta, 8, only sounds like iota, 10."""
_SKELETON = [
    *_letters("sch:sk [cq]:k x:ks z:s d:t (?<=.)h:"),
    *_rules((r"([a-z])\1+", r"\1")),
    *_letters("(?<=..)e$: [aeiou]+:a [αειουȣ]+:α [аеиоуыюяъь]+:а (?<=...)[aαа]:"),
    *_letters("(?<=.)[ויاوي]:"),  # Hebrew and Arabic write these vowels or not at will.
]


def _applied(rules: _Rules, lines: str) -> str:
    for pattern, new in rules:
        lines = pattern.sub(new, lines)
    return lines


def _plain_lines(words: Sequence[str]) -> str:
    text = unicodedata.normalize("NFKC", "\n".join(word.replace("\n", " ") for word in words))
    lines = letters = without_accents(text).casefold()
    for script, rules in _PLAIN:
        if script.search(lines):
            lines = _applied(rules, lines)
    if not _NUMERAL.search(text):
        return lines
    stages = zip(*(each.split("\n") for each in (text, letters, lines)), strict=True)
    return "\n".join(kept if _NUMERAL.match(word) else key for word, kept, key in stages)


def _keys(lines: str, words: Sequence[str]) -> list[str]:
    """A word of which the rules leave nothing is its own key."""
    return [key or word for key, word in zip(lines.split("\n"), words, strict=bool(words))]


def plain_forms(words: Sequence[str]) -> list[str]:
    """Each word less what is mere spelling: case, accents, points, and letters that sound alike."""
    return _keys(_plain_lines(words), words)


def skeletons(words: Sequence[str]) -> list[str]:
    """Each plain form with its vowels levelled and like consonants merged, to outlast dialect.

    'Man' and 'men' have one skeleton: it finds a passage, but does not say that two readings agree.
    """
    return folded(words)[1]


def folded(words: Sequence[str], keeps_case: bool = False) -> tuple[list[str], list[str]]:
    """The plain forms and the skeletons. With `keeps_case`, a capital sets a word apart in both."""
    lines = _plain_lines(words)
    both = _keys(lines, words), _keys(_applied(_SKELETON, lines), words)
    for keys in both if keeps_case else ():
        keys[:] = (k if w == w.lower() else k.upper() for k, w in zip(keys, words, strict=True))
    return both


@lru_cache(_REMEMBERED_WORDS)
def skeleton(word: str) -> str:
    return skeletons([word])[0]
