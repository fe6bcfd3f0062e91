"""The names by which a reader of the evidence knows features."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256

from docsim_xml.features.extract import walk_named
from docsim_xml.features.tokens import Tokens
from docsim_xml.recipe.options import Family

_SHOWN = 64
"""The page shows fewer letters of a name than this."""
_DIGEST_LENGTH = 12
_INVISIBLE = "\u2060"


def feature_names(tokens: Tokens, features: Iterable[int], family: Family) -> Iterator[str]:
    """Short names, of which no two are equal: not even those of the element l and the word l."""
    seen: Counter[str] = Counter()
    for feature in features:
        name = tokens.vocabulary[feature]
        # The page strings words and letters into n-grams itself, and spells them in full.
        if len(name) > _SHOWN and not walk_named(family.walk).reads_text:
            name = name[:_SHOWN] + sha256(name.encode()).hexdigest()[:_DIGEST_LENGTH]
        yield name + _INVISIBLE * seen[name]
        seen[name] += 1
