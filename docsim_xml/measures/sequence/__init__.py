"""Edit distances between sequences: levenshtein, damerau and hamming."""

from collections.abc import Sequence

from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.scorer import Scorer
from docsim_xml.measures.sequence.hamming import PlainHamming
from docsim_xml.measures.sequence.scorers import AligningScorer, HammingScorer
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family


def scorer(documents: Sequence[Document], tokens: Tokens, family: Family) -> Scorer:
    if family.measure == "hamming" and not (family.costs or family.substitutions):
        return PlainHamming(tokens)
    return (HammingScorer if family.measure == "hamming" else AligningScorer)(tokens, family)
