"""The ten set and bag measures: five formulas over one intersection count."""

from collections.abc import Sequence

from docsim_xml.features.tokens import Tokens
from docsim_xml.measures.formulas import FORMULAS
from docsim_xml.measures.scorer import Scorer
from docsim_xml.measures.sparse import SparseScorer
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family


def scorer(documents: Sequence[Document], tokens: Tokens, family: Family) -> Scorer:
    counts, features, starts = tokens.count_arrays
    formula, is_bag = FORMULAS[family.measure[0]], family.measure[1] == "b"
    weights = counts if is_bag else None
    return SparseScorer(formula, weights, features, starts, len(tokens.vocabulary))
