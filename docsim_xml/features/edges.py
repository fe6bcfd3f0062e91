"""Marks for where a document starts and ends."""

import numpy as np

from docsim_xml.arrays import offsets
from docsim_xml.features.tokens import Tokens
from docsim_xml.features.vocabulary import Kinds


def with_edges(tokens: Tokens) -> Tokens:
    """Each sequence between a start and an end mark.

    "Yes." then has bigrams, and "He said." is no longer wholly within every text with those words.
    """
    filled = tokens.lengths > 0
    places = np.column_stack((tokens.starts[:-1], tokens.starts[1:]))[filled].ravel()
    is_end = np.arange(len(places)) % 2
    ids = np.insert(tokens.ids, places, len(tokens.vocabulary) + is_end)
    spans, nodes = tokens.spans, tokens.nodes
    if nodes is not None:
        nodes = np.insert(nodes, places, nodes[places - is_end])
    if spans is not None:
        spans = np.insert(spans, places, spans[places - is_end, is_end, np.newaxis], axis=0)
    starts = offsets(tokens.lengths + 2 * filled)
    vocabulary = Kinds(tokens.vocabulary, ["(start)", "(end)"])
    return Tokens(ids, starts, vocabulary, spans=spans, nodes=nodes)
