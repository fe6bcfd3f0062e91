"""A document's form in an editor's words. These describe groups; they take no part in scores."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from statistics import median

from docsim_xml.errors import counted
from docsim_xml.features.form.drama import GAUGES
from docsim_xml.features.form.layout import passage_sizes
from docsim_xml.verse.language import QUANTITATIVE
from docsim_xml.verse.metres import FREE_VERSE, plural, prevailing
from docsim_xml.verse.naming import Form, scheme, unit_scheme
from docsim_xml.verse.poem import Poem
from docsim_xml.verse.shape import Shape
from docsim_xml.verse.unit import marked_size
from docsim_xml.verse.wording import UNRHYMED, metre_in_words, rhyme_in_words, syllables_in_words

Traits = Iterator[tuple[str, str]]
"""Topics, each with a phrase. Of several on one topic, the more exact come first."""

FORM = "form"
TOPICS = (
    FORM, "kind", "size", "stanzas", "metre", "lines", "rhyme", "refrain", *GAUGES, "passages",
    "stage", "divisions",
)  # fmt: skip

_RHYMES = {
    "abab": "interlaced rhymes", "abba": "enclosed rhymes", "abcb": "every other line rhymed",
    "aabccb": "tail rhymes",
}  # fmt: skip
_LINES = ("very short lines", "short lines", "lines of 10 or 11 syllables", "long lines")
_LINE_LIMITS = (5.5, 9.5, 11.5)
_STAGE_LIMITS = (0.04, 0.15)
"""Shares of a play's text, between few, some and many stage directions."""
_SPEECH_LIMITS, _PARAGRAPH_LIMITS = (60, 120), (150, 400)
"""Characters in the median one, between short, middling and long."""
_SAMPLED_LINES = 200
"""Of a play, to hear its metre."""


def traits(shape: Shape) -> Traits:
    """As they would be said of several documents, without what the form's name implies."""
    if shape.poem and shape.form:
        poem, form = shape.poem, shape.form
        yield from dict.fromkeys([(FORM, form.plural), (FORM, form.kind)])
        if not form.unit or len(form.unit.starts) == 1:
            yield from _of_size(len(poem.lines))
        if not form.unit or form.unit.size not in (1, marked_size(poem.stanzas)):
            yield from _of_stanzas(poem.stanzas)
        if poem.language.prosody != QUANTITATIVE:
            yield from _of_lines(poem, form)
        elif form.unit and form.unit.size > 1:
            yield "lines", f"{syllables_in_words(poem, form)} syllables"
        yield from _of_rhymes(poem, form)
        yield "kind", "verse"
    if shape.is_play or shape.is_prose:
        yield from _of_layout(shape)


def exact_traits(shape: Shape) -> dict[str, str]:
    """The most exact phrase on each topic, as the catalogue has it."""
    found = dict(reversed(list(traits(shape))))
    if shape.poem and shape.form:
        poem, form = shape.poem, shape.form
        found |= [next(_of_size(len(poem.lines))), next(_of_stanzas(poem.stanzas))]
        found[FORM] = form.name + "?" * form.is_doubtful
        found["metre"] = metre_in_words(poem)
        found["lines"] = f"{syllables_in_words(poem, form)} syllables"
        found["rhyme"] = rhyme_in_words(poem, form)
    return found


def _of_size(lines: int) -> Traits:
    yield "size", counted(lines, "line")
    spans = ("up to 12 lines", "13 to 20 lines", "21 to 40 lines", "over 40 lines")
    yield "size", spans[bisect((12.5, 20.5, 40.5), lines)]
    if lines <= 20:
        yield "size", "up to 20 lines"


def _of_stanzas(sizes: Sequence[int]) -> Traits:
    if len(sizes) == 1:
        yield "stanzas", "no stanza breaks"
    elif usual := marked_size(sizes):
        yield "stanzas", f"stanzas of {usual} lines"
    else:
        if len(sizes) <= 4:
            yield "stanzas", f"stanzas of {'+'.join(map(str, sizes))} lines"
        yield "stanzas", "stanzas of uneven length"


def _of_lines(poem: Poem, form: Form | None = None) -> Traits:
    words, few = metre_in_words(poem), prevailing(poem.metres)
    if few and words == few[0].name:
        words = plural(words)
    if not (form and form.name == words == FREE_VERSE):
        yield "metre", words
    if len(feet := {metre.foot for metre in few}) == 1 and few[0].foot:
        yield "metre", f"{feet.pop()} verse"
    if len(few) != 1:
        yield "lines", _LINES[bisect(_LINE_LIMITS, median(poem.syllables))]


def _of_rhymes(poem: Poem, form: Form) -> Traits:
    if poem.has_refrain:
        yield "refrain", "a refrain"
    elif poem.has_repeated_words:
        yield "refrain", "repeated end-words"
    if not any(poem.scheme):
        yield "rhyme", UNRHYMED
        return
    if poem.has_assonance:
        yield "rhyme", "assonance"
        return
    if form.unit and not form.unit.varies:
        rhymes = form.unit.rhymes
        if 2 < len(rhymes) <= 14:
            yield "rhyme", f"rhymed {unit_scheme(form.unit)}"
        # A sonnet's rhymes are called after those of its quatrains.
        opening = scheme(rhymes[:4] if len(rhymes) == 14 else rhymes)
        if opening in _RHYMES and not form.unit.is_chained:
            yield "rhyme", _RHYMES[opening]
    yield "rhyme", "rhymed"


def _of_layout(shape: Shape) -> Traits:
    total = shape.sizes.total()
    yield "kind", shape.genre
    if shape.is_play:
        yield "kind", "drama"
        if shape.verse and shape.has_verse:
            lines = shape.verse.lines
            middle = max(len(lines) - _SAMPLED_LINES, 0) // 2
            yield from _of_lines(Poem(shape.verse.document, lines[middle:][:_SAMPLED_LINES]))
        yield from (
            (topic, words) for topic, each in GAUGES.items() if (words := each.phrase(shape))
        )
        amount = ("few", "some", "many")[bisect(_STAGE_LIMITS, shape.sizes["stage"] / total)]
        yield "stage", f"{amount if shape.sizes['stage'] else 'no'} stage directions"
    if sizes := [size for _, size in passage_sizes(shape)]:
        noun = "speeches" if shape.is_play else "paragraphs"
        limits = _SPEECH_LIMITS if shape.is_play else _PARAGRAPH_LIMITS
        yield "passages", f"{('short', 'middling', 'long')[bisect(limits, median(sizes))]} {noun}"
    spans = ("undivided", "2 to 10 divisions", "over 10 divisions")
    yield "divisions", spans[bisect((1.5, 10.5), shape.divisions)]
    spans = ("under 10,000", "10,000 to 500,000", "over 500,000")
    yield "size", f"{spans[bisect((10_000, 500_000), total)]} characters"
