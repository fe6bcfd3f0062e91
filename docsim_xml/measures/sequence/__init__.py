"""Edit distances between sequences: levenshtein, damerau and hamming."""

from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.sequence.scorers import EditScorer
from docsim_xml.recipe.options import Family


def edits(documents: object, tokens: Tokens, family: Family, swaps: bool = False) -> EditScorer:
    return EditScorer(tokens, family, swaps=swaps)
