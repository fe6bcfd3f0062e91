"""Every measure, one entry each. Help, the manual's table and the law tests follow from these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from docsim_xml.errors import UsageError, unknown

if TYPE_CHECKING:
    from docsim_xml.measures.scorer import Scorer


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    scorer: "Callable[..., Scorer]"
    """Makes its scorer from the documents, their `Tokens` and the `Family`."""
    default_transform: str = "words"
    uses: frozenset[str] = frozenset()
    """The options that it heeds."""
    needs_corpus: bool = False
    """Whether it is meaningless for two documents alone."""
    needs_order: bool = False
    needs_tree: bool = False
    needs_model: bool = False
    """Whether it looks words up in a model, and so needs them plain."""
    embeds: bool = False
    """Whether each document has a vector of its own, which is slow to make and worth keeping."""
    counts_shared: bool = False
    """Whether its score follows from two sizes and their intersection."""
    counts_once: bool = False
    """Whether a feature counts once, however often a document has it."""
    compares_vectors: bool = False
    aligns: bool = False
    """Whether it looks for the same run of features anywhere in the other document."""
    averages_shares: bool = False
    """Whether it is the mean of the share of each document that is in the other."""
    folds_spelling: bool = False
    """Whether it takes words by their skeletons, and pairs them itself."""
    stand_in: str = ""
    """If it is only for words, the measure that a recipe turns to for other features."""
    sure_of: float = 1
    """A score that unrelated texts of some length never reach, even where all others do."""


def _lazy(path: str, **keywords: Any) -> "Callable[..., Scorer]":
    """A function of this package, imported only when it is called, so that help stays quick."""
    module, name = f"{__package__}.{path}".rsplit(".", 1)
    return lambda *inputs: getattr(import_module(module), name)(*inputs, **keywords)


def _overlaps(letter: str, title: str, **traits: Any) -> list[Measure]:
    """One formula, on sets and on bags."""
    traits |= {"default_transform": "e", "counts_shared": True}
    scorer = partial(_lazy, "sparse.overlap", letter=letter)
    return [
        Measure(f"{letter}s", f"{title} on sets", scorer(bags=False), counts_once=True, **traits),
        Measure(f"{letter}b", f"{title} on bags", scorer(bags=True), **traits),
    ]


_vector = partial(Measure, compares_vectors=True, uses=frozenset({"weighting"}))
_delta = partial(Measure, compares_vectors=True, needs_corpus=True)
_sequence = partial(Measure, needs_order=True, uses=frozenset({"costs", "substitutions"}))
_alignment = partial(_sequence, aligns=True)
_meaning = partial(Measure, needs_model=True, uses=frozenset({"model"}))

MEASURES = {
    measure.name: measure
    for measure in (
        *_overlaps("J", "Jaccard"),
        *_overlaps("H", "symmetric subsumption", averages_shares=True),
        *_overlaps("O", "Szymkiewicz-Simpson overlap"),
        *_overlaps("D", "Sørensen-Dice"),
        *_overlaps("C", "Ochiai cosine"),
        Measure(
            "wording",
            "shared wording in any spelling",
            _lazy("wording.wording"),
            needs_order=True,
            aligns=True,
            folds_spelling=True,
            stand_in="Hs",
            sure_of=0.45,
        ),
        _vector("cosine", "cosine of vectors", _lazy("vector.cosine")),
        _vector("euclidean", "Euclidean distance", _lazy("vector.euclidean")),
        _vector("manhattan", "Manhattan distance", _lazy("vector.manhattan")),
        _delta("delta", "Burrows's Delta", _lazy("vector.delta")),
        _delta("cosine-delta", "Cosine Delta", _lazy("vector.cosine_delta")),
        _alignment("levenshtein", "Levenshtein distance", _lazy("sequence.edits")),
        _alignment("damerau", "Damerau-Levenshtein distance", _lazy("sequence.edits", swaps=True)),
        _sequence("hamming", "Hamming distance", _lazy("sequence.hamming.hamming")),
        Measure("tree-edit", "tree edit distance", _lazy("tree.tree_edits"), "e", needs_tree=True),
        _meaning("wmd", "Word Mover's Distance", _lazy("meaning.word_movers")),
        _meaning(
            "embedding", "cosine of document embeddings", _lazy("meaning.embedding"), embeds=True
        ),
    )
}


def measure_named(name: str) -> Measure:
    """The measure of that name, in any letter case."""
    for measure in MEASURES.values():
        if measure.name.lower() == name.lower():
            return measure
    titled = [each for each in MEASURES.values() if name.lower() in each.title.lower()]
    if titled and len(name) > 3:
        offered = " or ".join(f"'{each.name}' ({each.title})" for each in titled[:2])
        raise UsageError(f"There is no measure '{name}'. Did you mean {offered}?")
    raise unknown("measure", name, MEASURES)
