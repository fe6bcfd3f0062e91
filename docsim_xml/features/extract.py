"""From a family's settings to its features."""

import pkgutil
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import pairwise

import numpy as np

from docsim_xml import features
from docsim_xml.arrays import Ints
from docsim_xml.errors import unknown
from docsim_xml.features import nodes, relations, words
from docsim_xml.features.edges import with_edges
from docsim_xml.features.ngrams import ngrams
from docsim_xml.features.tokens import Tokens, Walk
from docsim_xml.features.word_lists import is_share
from docsim_xml.model import Document
from docsim_xml.recipe.options import Family
from docsim_xml.text.located import LocatedText


@cache
def walk_named(name: str) -> Walk:
    """The walk of that name in the WALKS of any module of this package."""
    walks = nodes.WALKS | relations.WALKS | words.WALKS
    for module in pkgutil.iter_modules(features.__path__):
        if name in walks:
            break
        walks |= getattr(import_module(f"{features.__name__}.{module.name}"), "WALKS", {})
    if name not in walks:
        raise unknown("walk", name, walks)
    return walks[name]


def extract(documents: Sequence[Document], family: Family, *, located: bool = False) -> Tokens:
    """The features of the documents under a family's transform, with their places if `located`."""
    walk = walk_named(family.walk)
    tokens = walk.run(documents, family, located)
    if walk.order == "sequence" and family.lengths != range(1, 2):
        tokens = ngrams(
            with_edges(tokens) if family.edges else tokens, family.lengths, walk.separator
        )
    return most_frequent(tokens, family.most_frequent)


def depends_on_corpus(family: Family) -> bool:
    """Whether a document's features change with the other documents, `most_frequent` apart."""
    return is_share(family.stop_words)


def source_lines(documents: Sequence[Document], tokens: Tokens) -> Ints:
    """The source line on which each of the documents' located tokens starts."""
    lines = []
    for document, (first, last) in zip(documents, pairwise(tokens.starts), strict=True):
        if tokens.spans is None:
            lines.append(np.array(document.node_lines())[np.asarray(tokens.nodes)[first:last]])
        else:
            lines.append(LocatedText(document).lines_at(tokens.spans[first:last, 0]))
    return np.concatenate(lines)


def most_frequent(tokens: Tokens, most: int) -> Tokens:
    """Only the commonest features, renumbered. Ties go by spelling, so file order is no matter."""
    if not most:
        return tokens
    counts, columns, _ = tokens.count_arrays
    totals = np.bincount(columns, counts, len(tokens.vocabulary))
    floor = np.partition(totals, -most)[-most] if most < len(totals) else 1
    candidates = np.flatnonzero(totals >= max(floor, 1)).tolist()
    kept = sorted(candidates, key=lambda each: (-totals[each], tokens.vocabulary[each]))[:most]
    ranks = np.full(len(totals), -1, np.int32)
    ranks[kept] = np.arange(len(kept))
    ranked = replace(tokens, ids=ranks[tokens.ids], vocabulary=[tokens.vocabulary[k] for k in kept])
    return replace(ranked.where(ranked.ids >= 0), totals=tokens.lengths)
