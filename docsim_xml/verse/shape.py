"""Whether a document is a poem, a play or prose, and the passages that make it so."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from docsim_xml.model import Document, Origin
from docsim_xml.recipe.options import Reading
from docsim_xml.verse.forms import definitions
from docsim_xml.verse.language import language_named
from docsim_xml.verse.naming import Form, form_of
from docsim_xml.verse.outline import Passage, outline
from docsim_xml.verse.poem import Poem

_MEDIA, _MIXED = ("prose", "prose and verse", "verse"), (0.1, 0.9)
"""A text is of both between these shares of verse."""
_LONGEST_DIALOGUE_POEM = 150
"""Lines. A longer dialogue is a play, though it has no stage directions."""
_LONGEST_LINE = 160
"""Characters. Whitman's lines are mostly shorter, and a prose poem's paragraphs longer."""


@dataclass
class Shape:
    document: Document
    passages: list[Passage]
    divisions: int
    sizes: Counter[str]
    """The characters in each kind of passage."""
    is_play: bool
    """Whether most of it is speeches."""
    verse: Poem | None
    """All its lines, even a play's or those that prose quotes."""

    @cached_property
    def poem(self) -> Poem | None:
        """Its verse, if it is no play and much of it is verse."""
        is_poem = not self.is_play and 3 * self.sizes["verse"] > self.sizes.total()
        return self.verse if is_poem else None

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is no play, and much of it is prose. A prosimetrum has a poem too."""
        is_much = not self.poem or 3 * self.sizes["prose"] > self.sizes.total()
        return not self.is_play and bool(self.passages) and is_much

    @cached_property
    def form(self) -> Form | None:
        """Its poem's."""
        return form_of(self.poem) if self.poem else None

    @property
    def has_verse(self) -> bool:
        """Whether it has more than a few quoted lines."""
        return self.sizes["verse"] > _MIXED[0] * (self.sizes["verse"] + self.sizes["prose"])

    @property
    def genre(self) -> str:
        """'verse', 'prose and verse', 'drama in prose'; or 'no text'."""
        verse, prose = self.sizes["verse"], self.sizes["prose"]
        medium = _MEDIA[bisect(_MIXED, verse / (verse + prose or 1))]
        return f"drama in {medium}" if self.is_play else medium if self.passages else "no text"


def check_options(reading: Reading | Origin) -> None:
    """Refuse a wrong language or file of forms, even where no poem would have needed it."""
    if reading.language:
        language_named(reading.language)
    definitions(reading.forms)


def shape(document: Document) -> Shape:
    passages, divisions, empty_lines = outline(document)
    lines = [passage for passage in passages if passage.kind == "verse"]
    if _are_paragraphs([len(line.text) for line in lines]):
        lines = []
        passages = [
            each._replace(kind="prose") if each.kind == "verse" else each for each in passages
        ]
    sizes: Counter[str] = Counter()
    spoken = 0
    for kind, text, _, _, speech in passages:
        sizes[kind] += len(text)
        spoken += 0 if speech is None else len(text)
    total = sizes.total()
    is_play = 2 * (spoken + sizes["stage"]) > total
    if is_play:  # A short dialogue with nothing but verse is a poem in voices.
        is_play = len(lines) < len(passages) or len(lines) > _LONGEST_DIALOGUE_POEM
    verse = Poem(document, sorted(lines + empty_lines, key=attrgetter("node")))
    return Shape(document, passages, divisions, sizes, is_play, verse if verse.lines else None)


def _are_paragraphs(lines: list[int]) -> bool:
    """Whether lines of these lengths are a prose poem's paragraphs, encoded as verse."""
    return 2 * sum(length for length in lines if length > _LONGEST_LINE) > sum(lines)
