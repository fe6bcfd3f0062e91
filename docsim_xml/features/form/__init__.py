"""The walks of the `form` recipe. docs/form.md describes them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from weakref import WeakValueDictionary

import numpy as np

from docsim_xml.features.form import layout, verse
from docsim_xml.features.form.ranges import Placed
from docsim_xml.features.form.shape import Poem, Shape, shape
from docsim_xml.features.tokens import Tokens, Walk
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family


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


_surveys: WeakValueDictionary[tuple[int, ...], Survey] = WeakValueDictionary()


def survey(documents: Sequence[Document]) -> Survey:
    key = tuple(map(id, documents))
    if (found := _surveys.get(key)) is None:
        found = _surveys[key] = Survey(tuple(documents), list(map(shape, documents)))
    return found


def _walk(
    features: Callable[[Shape], Placed], documents: Sequence[Document], _: Family, located: bool
) -> Tokens:
    found = survey(documents)
    tokens = Tokens.of(
        chain.from_iterable(run for _, run in features(each)) for each in found.shapes
    )
    lines = []
    for document, each in zip(documents, found.shapes if located else (), strict=False):
        source = document.node_lines()
        lines += [source[node] for node, run in features(each) for _ in run]
    where = np.array(lines, np.int32) if located else None
    return _SurveyedTokens(tokens.ids, tokens.starts, tokens.vocabulary, where, survey=found)


def _of_poem(features: Callable[[Poem], Placed], whole: Shape) -> Placed:
    return features(whole.poem) if whole.poem else ()


_VERSE = (
    verse.line_count, verse.poem_size, verse.stanzas, verse.line_lengths, verse.line_pattern,
    verse.rhyme, verse.opening, verse.refrains, verse.metre,
)  # fmt: skip
_LAYOUT = (
    layout.proportions, layout.dramatic_verse, layout.passage_lengths, layout.succession,
    layout.divisions,
)  # fmt: skip
_FEATURES: dict[str, Callable[[Shape], Placed]] = {
    **{each.__name__: partial(_of_poem, each) for each in _VERSE},
    **{each.__name__: each for each in _LAYOUT},
}
WALKS = {name.replace("_", "-"): Walk(partial(_walk, each)) for name, each in _FEATURES.items()}
