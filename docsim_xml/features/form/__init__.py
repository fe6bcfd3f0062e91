"""The walks of the `form` recipe. transforms/recipes/form.toml describes them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from operator import itemgetter
from weakref import WeakValueDictionary

import numpy as np

from docsim_xml.features.form import drama, layout, verse
from docsim_xml.features.form.ranges import Placed
from docsim_xml.features.tokens import Tokens, Walk
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family
from docsim_xml.verse.naming import Form
from docsim_xml.verse.poem import Poem
from docsim_xml.verse.shape import Shape, check_options, shape


@dataclass
class Survey:
    """The shapes of some documents, found once for all the families of a recipe."""

    documents: Sequence[Document]
    """Held so that their ids, which are this survey's key, stay theirs."""
    shapes: list[Shape]


@dataclass(frozen=True)
class _SurveyedTokens(Tokens):
    survey: Survey | None = None
    """Keeps the survey for as long as its features are in use, and no longer."""


_surveys: WeakValueDictionary[tuple[tuple[int, int], ...], Survey] = WeakValueDictionary()


def survey(documents: Sequence[Document]) -> Survey:
    key = tuple((id(document.texts), id(document.origin)) for document in documents)
    if (found := _surveys.get(key)) is None:
        known = {k: s for ks, old in _surveys.items() for k, s in zip(ks, old.shapes, strict=True)}
        shapes = [known.get(k) or shape(each) for k, each in zip(key, documents, strict=True)]
        for document in documents[:1]:
            check_options(document.origin)
        found = _surveys[key] = Survey(tuple(documents), shapes)
    return found


def _walk(
    features: Callable[[Shape], Placed], documents: Sequence[Document], _: Family, located: bool
) -> Tokens:
    found = survey(documents)
    nodes: list[int] = []

    def of_document(whole: Shape) -> Iterator[str]:
        placed = list(features(whole))
        if located:
            nodes.extend(node for node, run in placed for _ in run)
        return chain.from_iterable(map(itemgetter(1), placed))

    tokens = Tokens.of(map(of_document, found.shapes))
    where = np.array(nodes, np.int32) if located else None
    return _SurveyedTokens(tokens.ids, tokens.starts, tokens.vocabulary, nodes=where, survey=found)


def _of_poem(features: Callable[[Poem, Form], Placed], whole: Shape) -> Placed:
    return features(whole.poem, whole.form) if whole.poem and whole.form else ()


def _of_any_verse(features: Callable[[Poem, None], Placed], whole: Shape) -> Placed:
    return features(whole.verse, None) if whole.verse and whole.has_verse else ()


_ANY_VERSE: dict[str, tuple[Callable[[Poem, None], Placed], str]] = {
    "verse-metres": (verse.line_metres, "Each line's metre"),
    "feet": (verse.feet, "Each line's foot"),
    "syllables": (verse.syllables, "Each line's syllables, exactly"),
    "verse-lengths": (verse.line_lengths, "Each line's length in syllables, roughly"),
}
"""These hear a play's lines as well as a poem's."""
_VERSE: dict[Callable[[Poem, Form], Placed], str] = {
    verse.form_kind: "The kind of form: sonnets, couplets, quatrains",
    verse.form_name: "The form's own name, or else its pattern",
    verse.unit: "What the poem repeats: a line, a pair of lines or a stanza",
    verse.line_count: "The number of lines",
    verse.poem_size: "The number of lines, roughly",
    verse.stanzas: "For each line, the size of its stanza",
    verse.line_lengths: "Each line's length in syllables, roughly",
    verse.line_pattern: "For each line, whether the next two are longer, shorter or as long",
    verse.line_metres: "Each line's metre",
    verse.rhyme_scheme: "Where each line finds its rhyme, and the scheme of each run of five",
    verse.rhyme: "The rhyme scheme, or that there is none",
    verse.opening: "The rhyme scheme of the first two, four, six and eight lines",
    verse.refrains: "In a poem that repeats lines or end-words, the lines that do",
    verse.metre: "The metre that the edition states",
}
_LAYOUT: dict[Callable[[Shape], Placed], str] = {
    layout.proportions: "The shares of verse, prose, speeches and stage directions",
    layout.dramatic_verse: "The lengths of a play's verse lines, beside the amount of its prose",
    layout.passage_lengths: "The lengths of speeches, or of paragraphs",
    layout.succession: "Which kind of passage follows which",
    layout.divisions: "The number of divisions, and the length of the whole",
}


def _name(features: Callable[..., Placed]) -> str:
    return features.__name__.replace("_", "-")


def _of_form(features: Callable[[Shape], Placed], description: str) -> Walk:
    return Walk(partial(_walk, features), reads="form", description=description)


WALKS = {_name(each): _of_form(partial(_of_poem, each), text) for each, text in _VERSE.items()}
WALKS |= {_name(each): _of_form(each, text) for each, text in _LAYOUT.items()}
WALKS |= {name: _of_form(each.features, each.description) for name, each in drama.GAUGES.items()}
WALKS |= {
    name: replace(_of_form(partial(_of_any_verse, each), text), needs="verse")
    for name, (each, text) in _ANY_VERSE.items()
}
