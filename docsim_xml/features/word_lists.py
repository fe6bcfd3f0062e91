"""Stop lists and stems."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from docsim_xml.arrays import Flags
from docsim_xml.errors import UsageError, unknown
from docsim_xml.features.tokens import Tokens
from docsim_xml.recipe.files import read_text
from docsim_xml.text.words import normalised
from docsim_xml.text.words import words as words_in

# The stopwords-iso list for English takes "man", "world" and "home", which poems are about.
_ENGLISH = """
a about above after again against all am an and any are art as at be because been before being
below between both but by can could did do does doing dost doth down during each few for from
further had has hast hath have having he her here hers herself him himself his how i if in into is
it its itself may me might more most must my myself no nor not of off on once only or other our
ours ourselves out over own same shall shalt she should so some such than that the thee their
theirs them themselves then there these they thine this those thou through thy to too under until
unto up upon us very was we were what when where which while who whom whose why will wilt with
would ye yet you your yours yourself yourselves
can't couldn't didn't doesn't don't hadn't hasn't haven't he's i'd i'll i'm i've isn't it's she's
shouldn't that's there's they're wasn't we're weren't won't wouldn't you'll you're you've
"""
LANGUAGES = {
    "afrikaans": "af", "arabic": "ar", "armenian": "hy", "basque": "eu", "bengali": "bn",
    "breton": "br", "bulgarian": "bg", "catalan": "ca", "chinese": "zh", "croatian": "hr",
    "czech": "cs", "danish": "da", "dutch": "nl", "english": "en", "esperanto": "eo",
    "estonian": "et", "finnish": "fi", "french": "fr", "galician": "gl", "german": "de",
    "greek": "el", "gujarati": "gu", "hausa": "ha", "hebrew": "he", "hindi": "hi",
    "hungarian": "hu", "indonesian": "id", "irish": "ga", "italian": "it", "japanese": "ja",
    "korean": "ko", "kurdish": "ku", "latin": "la", "latvian": "lv", "lithuanian": "lt",
    "malay": "ms", "marathi": "mr", "nepali": "ne", "norwegian": "no", "persian": "fa",
    "polish": "pl", "portuguese": "pt", "romanian": "ro", "russian": "ru", "serbian": "sr",
    "sesotho": "st", "slovak": "sk", "slovenian": "sl", "somali": "so", "spanish": "es",
    "swahili": "sw", "swedish": "sv", "tagalog": "tl", "tamil": "ta", "thai": "th",
    "turkish": "tr", "ukrainian": "uk", "urdu": "ur", "vietnamese": "vi", "yiddish": "yi",
    "yoruba": "yo", "zulu": "zu",
}  # fmt: skip
"""Each language that has a stop list or a stemmer. Both go by its name or its ISO 639-1 code."""
_NAMES = {code: name for name, code in LANGUAGES.items()}


def is_share(stop_words: str) -> bool:
    """Whether the list is of the words that more than some share of the documents have."""
    return bool(re.fullmatch(r"[0-9]*[.,]?[0-9]+\s*%?", stop_words))


def stop_flags(words: Tokens, stop_words: str, key: Callable[[str], str] = str) -> Flags:
    """Which words of the vocabulary are on the list: a language's, a file's, or the commonest.

    `key` respells the list as the vocabulary has been respelt.
    """
    if is_share(stop_words):
        share = float(stop_words.rstrip("%").replace(",", ".")) / (100 if "%" in stop_words else 1)
        if share > 1:
            raise UsageError(f"--stop-words takes a share such as 0.8 or 80%, not {stop_words}.")
        if len(words) < 3:
            raise UsageError(
                f"--stop-words {stop_words} finds the commonest words of a corpus, so it has no "
                "meaning for two documents alone: it would drop all that they share. Give more "
                "documents, or name a language or a file."
            )
        holders = np.bincount(words.count_arrays[1], minlength=len(words.vocabulary))
        return holders > share * len(words) + 1e-9
    listed = set(map(key, words_in(_listed(stop_words)))) if stop_words else set()
    return np.array([normalised(word) in listed for word in words.vocabulary], bool)


def _listed(name: str) -> str:
    if Path(name).suffix or "/" in name:
        return re.sub(r"#.*|[,;]", " ", read_text(name, "stop list"))
    import stopwordsiso

    code = LANGUAGES.get(name.lower(), name.lower())
    if not stopwordsiso.has_lang(code):
        raise _lacking("stop list", name, [_NAMES.get(each, each) for each in stopwordsiso.langs()])
    return _ENGLISH if code == "en" else " ".join(stopwordsiso.stopwords(code))


def stems(words: Sequence[str], language: str) -> list[str]:
    """Each word's Snowball stem."""
    import Stemmer

    try:
        stemmer = Stemmer.Stemmer(_NAMES.get(language.lower(), language.lower()), 0)
    except (KeyError, UnicodeError):
        raise _lacking("stemmer", language, Stemmer.algorithms()) from None
    return list(stemmer.stemWords(words))


def _lacking(what: str, language: str, available: Sequence[str]) -> UsageError:
    """A language that we know is no misspelling of another."""
    if language.lower() in LANGUAGES or language.lower() in _NAMES:
        others = ", ".join(sorted(available))
        return UsageError(f"There is no {what} for the language '{language}'. Try: {others}.")
    return unknown(f"{what} for the language", language, sorted(available))
