"""The names by which the page knows features."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256

from docsim_xml.features.extract import walk_named
from docsim_xml.features.tokens import Tokens
from docsim_xml.recipe.options import Family

_SHOWN = 64
"""The page shows fewer letters of a name than this."""
_INVISIBLE = "\u2060"


def spellings(tokens: Tokens, features: Iterable[int], family: Family) -> Iterator[str]:
    """Short names, of which no two are equal: not even those of the element l and the word l."""
    seen: Counter[str] = Counter()
    for feature in features:
        name = tokens.vocabulary[feature]
        # The page strings words and letters into n-grams itself, and spells them in full.
        if len(name) > _SHOWN and not walk_named(family.walk).reads_text:
            name = name[:_SHOWN] + sha256(name.encode()).hexdigest()[:12]
        yield name + _INVISIBLE * seen[name]
        seen[name] += 1
