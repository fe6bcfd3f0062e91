"""Words and sentences: Unicode's boundaries, mended where editions differ from plain text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from icu4py.breakers import SentenceBreaker, WordBreaker

from docsim_xml.arrays import Ints, offsets

UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60"
    "\U00020000-\U000323af"
)
"""Scripts that put no space between words, so that a line may break anywhere."""
MISSING_LETTER = "□"
"""Stands for the hole in a damaged word."""
EDITORIAL_SIGNS = "[](){}|⟨⟩〈〉\u2329\u232a⟦⟧〚〛⸢⸣⸤⸥⌈⌉⌊⌋‖¦"
"""Brackets and bars that an editor may put inside a word: gar[den, pe|re|gri|no."""

_PRIVATE_USE = "\ue000-\uf8ff\U000f0000-\U0010fffd"
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f{_PRIVATE_USE}{MISSING_LETTER}])"
_SIGNS = f"[{re.escape(EDITORIAL_SIGNS)}]"
LETTER_OR_DIGIT = re.compile(rf"[^\W_]|[{_PRIVATE_USE}⁊]")
_PUNCTUATION_AT_START = re.compile(rf"^(?:[^\w{_PRIVATE_USE}{MISSING_LETTER}⁊]|_)+")
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u2060\ufeff]")
_POINT, _HEBREW = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]", "[\u05d0-\u05ea]"
_AFTER_A_POINT = f"(?<={_POINT}/)|(?<={_POINT}{_HEBREW}/)"
_BETWEEN_MORPHEMES = f"/(?={_HEBREW})(?:{_AFTER_A_POINT}|(?<={_HEBREW}/)(?=.{_POINT}))"
"""In pointed Hebrew a slash parts a prefix or suffix from its word, and not two words."""
_EDITORIAL_SIGN = re.compile(f"{_SIGNS}|{_BETWEEN_MORPHEMES}")

# Articles, pronouns and particles of French, Italian, Catalan, Occitan and Irish.
_ELIDED = """
b c ch d gl j l m n s t v qu un all anch bell coll com cos dagl dall degl dell dov jusqu lorsqu negl
nell nessun pell puisqu quand quell quest quoiqu senz sull tutt"""
_APOSTROPHE = "['’ʼ]"
_ELIDED_ENDS = "|".join(rf"(?<=\b{each}{_APOSTROPHE})" for each in _ELIDED.split())
_VOWEL = "[aeiouyhàáâäæèéêëìíîïòóôöœùúûü]"
_GREEK = "[\u0386-\u03ff\u1f00-\u1ffc]"


class _StandIn(NamedTuple):
    """Characters that the word breaker would misjudge, and one that it judges rightly."""

    characters: str
    context: str
    """Slow to compile, so that waits for a text that has the characters."""
    replacement: str

    def applied(self, text: str) -> str:
        if not re.search(self.characters, text):
            return text
        pattern = self.characters + self.context
        return re.sub(pattern, lambda found: self.replacement * len(found[0]), text)


_STAND_INS = (
    _StandIn(f"[{_PRIVATE_USE}{MISSING_LETTER}]", "", "a"),
    _StandIn(_SIGNS, f"(?<={_LETTER}.){_SIGNS}*+(?={_LETTER})", "\u2060"),
    _StandIn(_BETWEEN_MORPHEMES, "", "\u2060"),
    _StandIn("\u202f", "(?![\u1800-\u18af])", " "),  # In Mongolian it binds a suffix.
    _StandIn("·", "(?!(?<=[lL]·)[lL])", "!"),  # Catalan has l·l.
    _StandIn("_", f"(?<={_LETTER}.)_*+(?={_LETTER})", "!"),  # Typed for a dash.
    _StandIn(r"\.(?=\S\S)", f"(?<={_LETTER}{{2}}.)(?={_LETTER}{{2}})", "!"),  # Lacks its space.
    _StandIn(f"{_APOSTROPHE}(?i:(?={_VOWEL}))", f"(?i:{_ELIDED_ENDS})", "!"),
    _StandIn(f"{_APOSTROPHE}(?={_GREEK})", f"(?<={_GREEK}.)", "!"),
)
# Unicode's rules end a sentence at any full stop before a capital.
_ABBREVIATED = re.compile(
    r"(?:\b(?:Mrs?|Messrs|Ms|Dr|St|Prof|Rev|Capt|Col|Gen|Mme|Mlle|Hr|Fr|Sr|Sra|Sig)|\b[A-HJ-Z])"
    r"\.\s*$"
)
_LONGEST_ABBREVIATION = 12
"""In characters, with the space round it."""


def is_word(segment: str) -> bool:
    """Whether a segment is more than punctuation and space."""
    return segment.isalnum() or bool(LETTER_OR_DIGIT.search(segment))


def normalised(text: str, *, fold: bool = True) -> str:
    """Text as its words are compared: NFC, one apostrophe, no invisible marks, case folded."""
    text = _INVISIBLE.sub("", text).replace("’", "'").replace("ʼ", "'")
    return unicodedata.normalize("NFC", text.casefold() if fold else text)


def segments(text: str) -> Iterator[str]:
    """Words, punctuation marks and spaces, which joined give the text back."""
    masked = text
    for stand_in in _STAND_INS:
        masked = stand_in.applied(masked)
    found = iter(WordBreaker(masked, "root"))
    if masked == text:
        return found
    return (text[start:end] for start, end in pairwise(accumulate(map(len, found), initial=0)))


def without_editorial_signs(word: str) -> str:
    return _EDITORIAL_SIGN.sub("", word)


def trimmed(word: str) -> str:
    """A word without the punctuation at its ends, or an editor's signs inside it."""
    word = without_editorial_signs(_PUNCTUATION_AT_START.sub("", word))
    # \W would also take a final vowel sign or accent.
    while unicodedata.category(word[-1])[0] in "PSZC" and _PUNCTUATION_AT_START.match(word[-1]):
        word = word[:-1]
    return word


def words(text: str, *, fold: bool = True) -> list[str]:
    """The words of a text, without punctuation."""
    return [trimmed(each) for each in segments(normalised(text, fold=fold)) if is_word(each)]


def word_spans(text: str, counts: Callable[[str], bool] = is_word) -> Ints:
    """The start and end of each segment that `counts` as a word, a row each."""
    return spans_among(list(segments(text)), counts)


def spans_among(found: list[str], counts: Callable[[str], bool]) -> Ints:
    bounds = offsets(np.fromiter(map(len, found), np.int64, len(found)))
    wordlike = set(filter(counts, set(found)))
    chosen = np.flatnonzero(np.fromiter(map(wordlike.__contains__, found), bool, len(found)))
    return np.column_stack((bounds[chosen], bounds[chosen + 1]))


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """The sentences of a block of running text, each after its offset."""
    start, sentence = 0, ""
    for part in SentenceBreaker(text, "root"):
        sentence += part
        if not _ABBREVIATED.search(part[-_LONGEST_ABBREVIATION:]):
            yield start, sentence.strip()
            start, sentence = start + len(sentence), ""
    if sentence:
        yield start, sentence.strip()
