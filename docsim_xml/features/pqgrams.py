"""pq-grams (Augsten, Böhlen and Gamper, 2005), whose overlap stands in for tree edit distance.

With p = 2 and q = 3, a gram is a node, its parent, and three of its children in a row. The rows of
children are padded at both ends, and `*` is a node that is not there.
"""

from collections.abc import Sequence

import numpy as np

from docsim_xml.arrays import Ints, number_keys
from docsim_xml.features import nodes
from docsim_xml.features.tokens import Tokens, Walk
from docsim_xml.features.vocabulary import Kinds, Runs
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family

_NODES = nodes.WALKS["nodes"]


def parents_of(depths: Ints) -> Ints:
    """The parent of each node of some trees in preorder, or -1: the last node one level up."""
    by_level = np.argsort(depths, kind="stable")
    keys = depths[by_level].astype(np.int64) * len(depths) + by_level
    parents = np.empty_like(by_level)
    parents[by_level] = by_level[np.searchsorted(keys, keys - len(depths)) - 1]
    return np.where(depths > 0, parents, -1)


def _pq_grams(documents: Sequence[Document], family: Family, located: bool) -> Tokens:
    tree = _NODES.run(documents, family, located)
    assert tree.depths is not None
    parents = parents_of(tree.depths)
    children = np.flatnonzero(parents >= 0)
    children = children[np.argsort(parents[children], kind="stable")]
    is_last = np.diff(parents[children], append=-1) != 0
    # A last entry for the node that is not there, so that -1 leads to it.
    elder = np.full(len(parents) + 1, -1)
    elder[children[1:]] = np.where(is_last[:-1], -1, children[:-1])
    lasts = children[is_last]
    leaves = np.flatnonzero(np.diff(tree.depths, append=0) <= 0)
    windows = (
        (parents[children], elder[elder[children]], elder[children], children),
        (parents[lasts], elder[lasts], lasts, -1),
        (parents[lasts], lasts, -1, -1),
        (leaves, -1, -1, -1),
    )
    grams = np.concatenate([np.broadcast_arrays(*window) for window in windows], axis=1)
    grams = grams[:, np.argsort(grams[0], kind="stable")]
    anchors, absent = grams[0], len(tree.vocabulary)
    labels = np.append(tree.ids, absent)[np.vstack((parents[anchors], grams))]
    ids = labels[0]
    for part in labels[1:]:
        ids, examples = number_keys(ids.astype(np.int64) * (absent + 1) + part)
    spellings, length = labels[:, examples].T.ravel(), len(labels)
    following, firsts = np.arange(len(spellings)) + 1, np.arange(0, len(spellings), length)
    runs = Runs(Kinds(tree.vocabulary, ["*"]), spellings, following, {length: firsts}, _spelt)
    places = None if tree.nodes is None else tree.nodes[anchors]
    return Tokens(ids, np.searchsorted(anchors, tree.starts), runs, nodes=places)


def _spelt(names: list[str]) -> str:
    return "{}/{}({} {} {})".format(*names)


WALKS = {"pq-grams": Walk(_pq_grams, uses=_NODES.uses)}
