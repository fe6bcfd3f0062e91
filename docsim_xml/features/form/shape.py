"""What the features of form are drawn from: a document's passages, and its poem if it is one."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from docsim_xml.features.form.outline import Passage, outline
from docsim_xml.features.form.rhyme import distances_back, rhymes, scheme_letters
from docsim_xml.features.form.sounds import is_english, plain_words, syllables
from docsim_xml.model import Document

_LONGEST_DIALOGUE_POEM = 150
_LONGEST_LINE = 160
_REPEATED_WORD_REACH = 14


class Poem(NamedTuple):
    """Columns with an entry for each line, but for `stanzas`."""

    nodes: list[int]
    stanzas: list[int]
    """The number of lines in each."""
    syllables: list[float]
    rhymes: list[int]
    """How many lines back its rhyme stands, or 0; likewise the next two."""
    repeated_words: list[int]
    repeated_lines: list[int]
    metres: list[str]


class Shape(NamedTuple):
    passages: list[Passage]
    divisions: int
    sizes: Counter[str]
    """The characters in each kind of passage."""
    is_play: bool
    """Whether most of it is speeches."""
    is_prose: bool
    """Whether it is no play, and much of it is prose. A prosimetrum has a poem too."""
    poem: Poem | None


def shape(document: Document) -> Shape:
    passages, divisions = outline(document)
    if _are_paragraphs([len(each.text) for each in passages if each.kind == "verse"]):
        passages = [
            each._replace(kind="prose") if each.kind == "verse" else each for each in passages
        ]
    sizes: Counter[str] = Counter()
    spoken = 0
    for passage in passages:
        sizes[passage.kind] += len(passage.text)
        spoken += 0 if passage.speech is None else len(passage.text)
    lines = [passage for passage in passages if passage.kind == "verse"]
    total = sizes.total()
    is_play = 2 * (spoken + sizes["stage"]) > total
    if is_play:  # A short dialogue with nothing but verse is a poem in voices.
        is_play = len(lines) < len(passages) or len(lines) > _LONGEST_DIALOGUE_POEM
    poem = _poem(document, lines) if not is_play and 3 * sizes["verse"] > total else None
    is_prose = not is_play and bool(passages) and (not poem or 3 * sizes["prose"] > total)
    return Shape(passages, divisions, sizes, is_play, is_prose, poem)


def _are_paragraphs(lines: list[int]) -> bool:
    """Whether lines of these lengths are a prose poem's paragraphs, encoded as verse."""
    return 2 * sum(length for length in lines if length > _LONGEST_LINE) > sum(lines)


def _poem(document: Document, lines: list[Passage]) -> Poem | None:
    spelt = [(line, found) for line in lines if (found := plain_words(line.text))]
    if not spelt:
        return None
    lines, words = [line for line, _ in spelt], [found for _, found in spelt]
    english = is_english(words)
    last_words = [each[-1] for each in words]
    labels, stanzas = _rhyme_labels(document, lines), [line.stanza for line in lines]
    return Poem(
        nodes=[line.node for line in lines],
        stanzas=[len(list(run)) for _, run in groupby(stanzas)],
        syllables=[syllables(each, english) for each in words],
        rhymes=rhymes(last_words, labels, stanzas, english),
        repeated_words=distances_back(zip(last_words), _REPEATED_WORD_REACH),
        repeated_lines=distances_back(zip(map(tuple, words)), len(words)),
        metres=[_stated(document, line.node, "met")[1] for line in lines],
    )


def _rhyme_labels(document: Document, lines: Sequence[Passage]) -> list[str]:
    """Each line's label: from its own @rhyme, its `rhyme` element, or its place in a scheme."""
    labels = []
    places: Counter[int] = Counter()
    for line in lines:
        holder, label = _stated(document, line.node, "rhyme")
        if holder != line.node:
            # A scheme shorter than its poem is one stanza's pattern, and links no two stanzas.
            letters = scheme_letters(label) or [""]
            turn, place = divmod(places[holder], len(letters))
            label = letters[place] + (str(turn) if turn and letters[place] not in "-xX" else "")
            places[holder] += 1
        if "rhyme" in (inner := document.names[line.node : document.ends[line.node]]):
            last = line.node + len(inner) - 1 - list(reversed(inner)).index("rhyme")
            label = label or document.attribute(last, "label") or ""
        labels.append(label.lower())
    return labels


def _stated(document: Document, node: int, attribute: str) -> tuple[int, str]:
    """The nearest element from `node` upwards that has the attribute, and its value."""
    while (value := document.attribute(node, attribute)) is None and node:
        node = document.parents[node]
    return node, (value or "").strip()
