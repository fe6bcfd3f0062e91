"""What spelling tells of a line's sound: its length, and the ending that would rhyme."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

_ENGLISH_WORDS = {
    "the", "and", "of", "that", "with", "his", "you", "thy", "thou", "which", "from", "when",
    "but", "not", "they", "it",
}  # fmt: skip
_ENGLISH_SHARE = 0.03
_LETTERS_PER_SYLLABLE = 3.1

# Vowels of other alphabets become Latin ones, so that one set of patterns finds them all.
_VOWELS = {
    "a": "αаяաა", "e": "æœəεеэєեէըე", "i": "ıηιиыіїիი", "o": "øοωоոօო", "u": "υуюъւუ", "s": "σ",
}  # fmt: skip
_UNSPOKEN = "'’‘ʼ`´[]()⟨⟩\u00ad\u200c\u200dь"
_SYLLABLE = re.compile("[aeiouy]+")
_MUTE_ENGLISH = re.compile(r"[aeiouy][^aeiouy ]+e[sd]?\b")
_DOUBLED = re.compile(r"(.)\1")
_DEVOICED = str.maketrans("bdgzбвгджз", "ptksпфктшс")
_CONSONANT_U = re.compile("(?<=[aeiou])u(?=[aeio])")
# An open or weak last syllable rhymes only together with the one before it.
_ENDING = re.compile(
    "[aeiou][^aeiou]+(?:i?[aeiou]s?|e[^aeiou])$|[aeiou]{2}s?$|[aeiou][^aeiou]*$|..?$"
)
_LAST_SYLLABLE = re.compile("[aeiou][^aeiou]+$|.?[aeiou]$|.$")

# English spells one sound in many ways. In order; capitals stand for the long vowels.
_ENGLISH_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"([^aeiou])\1", r"\1"),
    ("c(?=e)|z", "s"),
    ("ck|c(?!h)", "k"),
    ("^([^aeiou]*)(?:ye?|ie|uy|eye)(?=[sd]?$)", r"\1I"),
    ("eigh|aigh|ei(?=g?n)", "A"),
    ("ie(?=[sd]$)|igh|i(?=gn|[nl]d$)", "I"),
    ("g(?=nd?$)|(?<=m)b$|(?<=g)u(?=[aei])", ""),
    ("ower(?=s?$)", "our"),
    ("ear(?=th|[ln])", "er"),
    ("(?<=^[dt])o$|i?ew|ieu", "U"),
    ("^(th|wh)ere$", "Ar"),
    (
        "(?<![aeiou])([aeiouy])([^aeiouwxyAI]|th|st)e(?=[sd]?$)",
        lambda match: match[1].upper().replace("Y", "I") + match[2],
    ),
    ("(?<=[aeiou])([^aeiou]+)e(?=[sd]?$)", r"\1"),
    ("ai|ay|ey", "A"),
    ("ee|ea|ie|ei|e$|y$", "E"),
    ("ough(?=t)|augh|aw", "o"),
    ("oo(?!r)|ue|ou$|ui", "U"),
    ("oa|oo|oe|ow|ough|ou|o$", "O"),
    ("Er", "Ar"),
    ("[iu]r", "er"),
    ("(?<=[skpf])d$", "t"),
)


class _Letters(dict[int, str]):
    """A table for str.translate: letters lose their accents, and all else becomes a space."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        latin = [vowel for vowel, others in _VOWELS.items() if character in others]
        if character in _UNSPOKEN or unicodedata.combining(character):
            plain = ""
        elif latin:
            plain = latin[0]
        else:
            plain = character if unicodedata.category(character)[0] in "LM" else " "
        self[code] = plain
        return plain


_LETTERS = _Letters()


def plain_words(text: str) -> list[str]:
    """The words of a line, without case, accents, digits or punctuation."""
    return unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS).split()


def is_english(lines: list[list[str]]) -> bool:
    hits = sum(word in _ENGLISH_WORDS for words in lines for word in words)
    return hits > _ENGLISH_SHARE * sum(map(len, lines))


def syllables(words: list[str], english: bool) -> float:
    """The mean of two rough counts, by vowels and by letters, which err independently."""
    text = " ".join(words)
    by_letters = (len(text) - len(words) + 1) / _LETTERS_PER_SYLLABLE
    by_vowels = len(_SYLLABLE.findall(text)) - (len(_MUTE_ENGLISH.findall(text)) if english else 0)
    return (by_letters + (by_vowels or by_letters)) / 2


@lru_cache(maxsize=1 << 16)
def endings(word: str) -> tuple[str, str, str]:
    """What must match for a full rhyme, for one of the last syllable alone, and for assonance."""
    word = _CONSONANT_U.sub("v", word).replace("y", "i").replace("h", "") or word
    word = _DOUBLED.sub(r"\1", word)
    word = word[:-1] + word[-1].translate(_DEVOICED)
    full = _ENDING.findall(word)[0]
    vowels = "".join(group[-1] for group in _SYLLABLE.findall(word)[-2:])
    return full, _LAST_SYLLABLE.findall(word)[0], vowels or full


@lru_cache(maxsize=1 << 16)
def english_ending(word: str) -> str:
    """The sound from the last vowel on: the same for 'white' and 'delight'."""
    for spelling, sound in _ENGLISH_SPELLINGS:
        word = re.sub(spelling, sound, word)
    return str(re.findall("[aeiouy][^aeiouy]*$|.?$", word.lower())[0])
