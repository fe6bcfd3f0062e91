"""Every measure, one entry each. Help, the manual's table and the law tests follow from these."""

from dataclasses import dataclass
from typing import Literal

from docsim_xml.errors import UsageError, unknown

Kind = Literal["overlap", "vector", "sequence", "tree", "meaning"]


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    kind: Kind
    """Also the module whose `scorer(documents, tokens, family)` computes it."""
    uses: frozenset[str] = frozenset()
    """The options that it heeds."""
    needs_corpus: bool = False
    """Whether it is meaningless for two documents alone."""
    counts_once: bool = False
    """Whether a feature counts once, however often a document has it."""
    aligns: bool = False
    """Whether it looks for the same run of features anywhere in the other document."""
    averages_shares: bool = False
    """Whether it is the mean of the share of each document that is in the other."""

    @property
    def default_transform(self) -> str:
        return "e" if self.kind in ("overlap", "tree") else "words"


_OVERLAPS = {
    "J": "Jaccard",
    "H": "symmetric subsumption",
    "O": "Szymkiewicz-Simpson overlap",
    "D": "Sørensen-Dice",
    "C": "Ochiai cosine",
}
_WEIGHTED, _COSTED = frozenset({"weighting"}), frozenset({"costs", "substitutions"})
_MODELLED = frozenset({"model"})

MEASURES = {
    measure.name: measure
    for measure in (
        *(
            Measure(
                letter + of[0],
                f"{title} on {of}",
                "overlap",
                counts_once=of == "sets",
                averages_shares=letter == "H",
            )
            for of in ("sets", "bags")
            for letter, title in _OVERLAPS.items()
        ),
        Measure("cosine", "cosine of vectors", "vector", _WEIGHTED),
        Measure("euclidean", "Euclidean distance", "vector", _WEIGHTED),
        Measure("manhattan", "Manhattan distance", "vector", _WEIGHTED),
        Measure("delta", "Burrows's Delta", "vector", needs_corpus=True),
        Measure("cosine-delta", "Cosine Delta", "vector", needs_corpus=True),
        Measure("levenshtein", "Levenshtein distance", "sequence", _COSTED, aligns=True),
        Measure("damerau", "Damerau-Levenshtein distance", "sequence", _COSTED, aligns=True),
        Measure("hamming", "Hamming distance", "sequence", _COSTED),
        Measure("tree-edit", "tree edit distance", "tree"),
        Measure("wmd", "Word Mover's Distance", "meaning", _MODELLED),
        Measure("embedding", "cosine of document embeddings", "meaning", _MODELLED),
    )
}


def measure_named(name: str) -> Measure:
    """The measure of that name, in any letter case."""
    for measure in MEASURES.values():
        if measure.name.lower() == name.lower():
            return measure
    titled = [
        each for each in MEASURES.values() if len(name) > 3 and name.lower() in each.title.lower()
    ]
    if titled:
        offered = " or ".join(f"'{each.name}' ({each.title})" for each in titled[:2])
        raise UsageError(f"There is no measure '{name}'. Did you mean {offered}?")
    raise unknown("measure", name, MEASURES)
