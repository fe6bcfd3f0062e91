"""Words and sentences, by Unicode's boundaries."""

import re
import unicodedata
from collections.abc import Iterator

from icu4py.breakers import SentenceBreaker, WordBreaker

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_PUNCTUATION_AT_START = re.compile(r"^[\W_]+")
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u2060\ufeff]")
# Unicode's rules end a sentence at any full stop before a capital.
_ABBREVIATED = re.compile(
    r"(?:\b(?:Mrs?|Messrs|Ms|Dr|St|Prof|Rev|Capt|Col|Gen|Mme|Mlle|Hr|Fr|Sr|Sra|Sig)|\b[A-HJ-Z])"
    r"\.\s*$"
)


def is_word(segment: str) -> bool:
    """Whether a segment is more than punctuation and space."""
    return segment.isalnum() or bool(_LETTER_OR_DIGIT.search(segment))


def normalised(text: str, *, fold: bool = True) -> str:
    """Text as its words are compared: NFC, one apostrophe, no invisible marks, case folded."""
    text = _INVISIBLE.sub("", text).replace("’", "'").replace("ʼ", "'")
    return unicodedata.normalize("NFC", text.casefold() if fold else text)


def segments(text: str) -> Iterator[str]:
    """Words, punctuation marks and spaces, which joined give the text back."""
    return iter(WordBreaker(text, "root"))


def trimmed(word: str) -> str:
    """A word without the punctuation at its ends."""
    word = _PUNCTUATION_AT_START.sub("", word)
    # \W would also take a final vowel sign or accent.
    while unicodedata.category(word[-1])[0] not in "LMN":
        word = word[:-1]
    return word


def words(text: str, *, fold: bool = True) -> list[str]:
    """The words of a text, without punctuation."""
    return [trimmed(each) for each in segments(normalised(text, fold=fold)) if is_word(each)]


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """The sentences of a block of running text, each after its offset."""
    start, sentence = 0, ""
    for part in SentenceBreaker(text, "root"):
        sentence += part
        if not _ABBREVIATED.search(part[-12:]):
            yield start, sentence.strip()
            start, sentence = start + len(sentence), ""
    if sentence:
        yield start, sentence.strip()
