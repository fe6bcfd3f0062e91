"""What the editor declares: which tokens are special, and what counts as one type."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from docsim_xml.errors import UsageError
from docsim_xml.features.equivalences import BREAK_IN_UNSPACED as BREAK_IN_UNSPACED
from docsim_xml.features.equivalences import (
    Equivalences,
    listed,
    without_accents,
)
from docsim_xml.features.equivalences import is_punctuation as is_punctuation
from docsim_xml.text.reading import BLOCK as BLOCK
from docsim_xml.text.reading import BREAK as BREAK
from docsim_xml.text.reading import SEPARATORS as SEPARATORS
from docsim_xml.text.words import UNSPACED as UNSPACED


@dataclass(frozen=True)
class Conventions:
    """By default nothing is special, and no two characters are of one type."""

    special: tuple[str, ...] = ()
    ignore_markup: tuple[str, ...] = ()
    case: str = field(default="keep", metadata={"choices": ("keep", "fold")})
    punctuation: str = field(default="keep", metadata={"choices": ("keep", "drop")})
    equate: tuple[str, ...] = ()
    spellings: str = ""


def element_names(values: Iterable[str]) -> frozenset[str]:
    """Local names, however they were typed: `tei:pb`, `<pb/>`, `@xml:lang`."""
    names = set()
    for item in listed(values):
        if not (match := re.fullmatch(r"<?(@?)(?:[\w.-]+:)?([\w.-]+)/?>?", item)):
            raise UsageError(f"'{item}' is not an element's name. For an XPath, use --remove.")
        names.add(match[1] + match[2])
    return frozenset(names)


class Types(Equivalences):
    def __init__(self, conventions: Conventions) -> None:
        super().__init__(
            conventions.equate,
            conventions.spellings,
            folds_case=conventions.case == "fold",
            drops_punctuation=conventions.punctuation == "drop",
        )


_ROUGH = str.maketrans({"v": "u", "j": "i", "'": "", "’": "", "æ": "ae", "œ": "oe"})


def outline(key: str) -> str:
    """What is likely to survive from one printing to the next. It guides the alignment only."""
    return (key if key.isascii() else without_accents(key)).casefold().translate(_ROUGH)
