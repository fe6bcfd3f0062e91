"""An encoder's habits in one bag: which elements, inside which, with which attributes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from docsim_xml.arrays import number_keys
from docsim_xml.features.forest import Forest
from docsim_xml.features.relations import attribute_tokens
from docsim_xml.features.tokens import Tokens, Walk
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family


def _markup(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    forest = Forest(documents, family.equivalence, located)
    names, labels, children = forest.vocabulary, forest.labels, forest.children
    elements, parents = np.flatnonzero(forest.is_element), labels[forest.parents[children]]
    pair_ids, examples = number_keys(parents.astype(np.int64) * len(names) + labels[children])
    pairs = [f"{names[parents[each]]}/{names[labels[children[each]]]}" for each in examples]
    owners, attribute_ids, attributes = attribute_tokens(
        forest, replace(family, attribute_values=False)
    )
    nodes = np.concatenate((elements, children, owners))
    ids = np.concatenate(
        (labels[elements], len(names) + pair_ids, len(names) + len(pairs) + attribute_ids)
    )
    order = np.argsort(nodes, kind="stable")
    return forest.tokens(nodes[order], ids[order], names + pairs + attributes)


WALKS = {"markup": Walk(_markup, uses=frozenset({"equivalence"}), shows_practice=True)}
