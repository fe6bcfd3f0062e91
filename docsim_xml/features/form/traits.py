"""A document's form in an editor's words. These describe groups; they take no part in scores."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from docsim_xml.errors import counted
from docsim_xml.features.form.layout import passage_sizes
from docsim_xml.features.form.rhyme import rhymed, scheme
from docsim_xml.features.form.shape import Poem, Shape
from docsim_xml.features.form.sounds import is_english, plain_words, syllables
from docsim_xml.features.form.verse import LONGEST_STANZA, compared, windows

Traits = Iterator[tuple[str, str]]
"""Topics, each with a phrase. Of several on one topic, the more exact come first."""

TOPICS = (
    "kind", "size", "stanzas", "lines", "pattern", "metre", "rhyme", "refrain", "passages",
    "stage", "divisions",
)  # fmt: skip

_RHYMES = {1: "rhymed in couplets", 2: "rhymes two lines apart", 3: "rhymes three lines apart"}
_LINES = ("very short lines", "short lines", "lines of 10 or 11 syllables", "long lines")
_LINE_LIMITS = (5.5, 9.2, 11.9)


def traits(shape: Shape) -> Traits:
    if shape.poem:
        yield from _of_stanzas(shape.poem)
        yield from _of_lines(shape.poem.syllables)
        yield from _of_rhymes(shape.poem)
        yield "kind", "verse"
    if shape.is_play or shape.is_prose:
        yield from _of_layout(shape)


def exact_traits(shape: Shape) -> dict[str, str]:
    """The most exact phrase on each topic."""
    return dict(reversed(list(traits(shape))))


def _of_stanzas(poem: Poem) -> Traits:
    lines, sizes = len(poem.nodes), poem.stanzas
    yield "size", counted(lines, "line")
    spans = ("up to 12 lines", "13 to 20 lines", "21 to 40 lines", "over 40 lines")
    yield "size", spans[bisect((12.5, 20.5, 40.5), lines)]
    if lines <= 20:
        yield "size", "up to 20 lines"
    usual, times = Counter(sizes).most_common(1)[0]
    if len(sizes) == 1:
        yield "stanzas", "one stanza"
    elif usual * times > 0.75 * lines and usual <= LONGEST_STANZA:
        yield "stanzas", f"stanzas of {counted(usual, 'line')}"
    else:
        if len(sizes) <= 4:
            yield "stanzas", f"stanzas of {'+'.join(map(str, sizes))} lines"
        yield "stanzas", "stanzas of uneven length"


def _of_lines(lengths: Sequence[float]) -> Traits:
    yield "lines", _LINES[bisect(_LINE_LIMITS, median(lengths))]
    runs = [(compared(b, a), compared(c, a)) for a, b, c in windows(lengths, 3)]
    if 2 * sum(second != "even" and third == "even" for second, third in runs) > len(runs):
        yield "pattern", "long and short lines in turn"
    elif 5 * sum(second != "even" for second, _ in runs) > 2 * len(runs):
        yield "pattern", "lines of mixed length"
    else:
        yield "pattern", "lines of even length"


def _of_rhymes(poem: Poem) -> Traits:
    lines, distances = len(poem.nodes), [distance for distance in poem.rhymes if distance]
    if sum(map(bool, poem.repeated_lines)) > lines / 10:
        yield "refrain", "a refrain"
    elif sum(map(bool, poem.repeated_words)) > lines / 3:
        yield "refrain", "repeated end-words"
    if stated := [metre for metre in poem.metres if metre]:
        usual_metre, times = Counter(stated).most_common(1)[0]
        if 2 * times > lines:
            yield "metre", f"metre {usual_metre}"
    if sum(rhymed(poem.rhymes)) < 0.4 * lines:
        yield "rhyme", "unrhymed"
        return
    if lines <= LONGEST_STANZA:
        yield "rhyme", f"rhymed {scheme(poem.rhymes)}"
    usual, times = Counter(distances).most_common(1)[0]
    if usual in _RHYMES and times > 0.7 * len(distances):
        yield "rhyme", _RHYMES[usual]
    else:
        for length in (8, 4):
            if lines > length:
                yield "rhyme", f"rhymes that open {scheme(poem.rhymes[:length])}"
        yield "rhyme", "interlaced rhymes"
    yield "rhyme", "rhymed"


def _of_layout(shape: Shape) -> Traits:
    total, verse, prose = shape.sizes.total(), shape.sizes["verse"], shape.sizes["prose"]
    medium = ("prose", "prose and verse", "verse")[bisect((0.1, 0.9), verse / (verse + prose or 1))]
    yield "kind", f"drama in {medium}" if shape.is_play else medium
    if shape.is_play:
        yield "kind", "drama"
        if medium != "prose":
            lines = [plain_words(each.text) for each in shape.passages if each.kind == "verse"]
            english = is_english(lines)
            yield from _of_lines([syllables(words, english) for words in lines])
        amount = ("few", "some", "many")[bisect((0.04, 0.15), shape.sizes["stage"] / total)]
        yield "stage", f"{amount if shape.sizes['stage'] else 'no'} stage directions"
    if sizes := [size for _, size in passage_sizes(shape)]:
        noun, limits = ("speeches", (60, 120)) if shape.is_play else ("paragraphs", (150, 400))
        yield "passages", f"{('short', 'middling', 'long')[bisect(limits, median(sizes))]} {noun}"
    spans = ("undivided", "2 to 10 divisions", "over 10 divisions")
    yield "divisions", spans[bisect((1.5, 10.5), shape.divisions)]
    spans = ("under 10,000", "10,000 to 500,000", "over 500,000")
    yield "size", f"{spans[bisect((10_000, 500_000), total)]} characters"
