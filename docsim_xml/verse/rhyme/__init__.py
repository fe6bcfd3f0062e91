"""Which lines of a poem rhyme: as they are heard, and as an edition states."""

from docsim_xml.verse.rhyme.hearing import hear_rhymes, would_rhyme
from docsim_xml.verse.rhyme.rhymes import Kind, Rhyme, letters
from docsim_xml.verse.rhyme.stated import Scheme, disagreements, settled_rhymes, stated_rhymes

__all__ = [
    "Kind", "Rhyme", "Scheme", "disagreements", "hear_rhymes", "letters", "settled_rhymes",
    "stated_rhymes", "would_rhyme",
]  # fmt: skip
